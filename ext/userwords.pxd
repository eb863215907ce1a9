from libc.stdint cimport int32_t, uint32_t

from .characters cimport CharacterTable
from .text cimport Text
from .units cimport Block
from .wordset cimport Words


cdef enum:
    FORBID = 1
    PREFER = 2
    FORCE = 3
    PROPOSE = 4  # another word may have been meant here
    MOST_LAYERS = 32


# Later layers overrule earlier ones.
cdef struct UserWords:
    const Words* layers[MOST_LAYERS]
    int count


cdef struct Match:
    int start  # in units
    int end
    int rule
    int rank  # its layer, or its place among the proposals
    int32_t cost  # the most that a preferred word costs; what a proposal adds
    uint32_t slot  # of a proposed word
    int edge  # that the lattice made for it


cdef struct Matches:
    Match* items
    Py_ssize_t count
    Py_ssize_t capacity


cdef int add_match(Matches* matches, Match match) except -1 nogil
cdef void sort_by_end(Matches* matches) noexcept nogil

cdef int rule_for(
    const UserWords* users, const CharacterTable* table, const Text* text,
    Py_ssize_t start, Py_ssize_t end,
) noexcept nogil

cdef int apply_user_words(
    const UserWords* users, const CharacterTable* table, const Text* text,
    Block* block, Matches* matches,
) except -1 nogil
