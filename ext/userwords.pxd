from .characters cimport CharacterTable
from .matching cimport Matches, UserWords
from .text cimport Text
from .units cimport Block


cdef int apply_user_words(
    const UserWords* users, const CharacterTable* table, const Text* text,
    bint weighed, Block* block, Matches* matches,
) except -1 nogil
