from libc.stdint cimport int32_t, uint32_t, uint64_t

from .characters cimport CharacterTable
from .text cimport Text
from .units cimport BLOCK_ROOM, Block
from .wordset cimport Words

cdef enum:
    DROPPED = 0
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
    uint32_t slot  # of its word
    int edge  # that the lattice made for it


# Reading a unit turns a hash into hash * factor + term.
cdef struct UnitHash:
    uint64_t factor
    uint64_t term


cdef struct Prefix:
    uint64_t state
    Py_ssize_t start


cdef struct Matches:
    Match* items
    Py_ssize_t count
    Py_ssize_t capacity
    # Scratch memory for finding them.
    UnitHash[BLOCK_ROOM] hashes
    Prefix[BLOCK_ROOM] prefixes
    Prefix[BLOCK_ROOM] hits


cdef int add_match(Matches* matches, Match match) except -1 nogil
cdef void drop_others(Matches* matches) noexcept nogil
cdef void sort_by_end(Matches* matches) noexcept nogil

cdef int rule_for(
    const UserWords* users, const CharacterTable* table, const Text* text,
    Py_ssize_t start, Py_ssize_t end,
) noexcept nogil

cdef int find_user_words(
    const UserWords* users, const CharacterTable* table, const Text* text,
    const Block* block, Matches* matches,
) except -1 nogil
