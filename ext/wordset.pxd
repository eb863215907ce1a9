from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from .characters cimport Characters, CharacterTable
from .text cimport Text

cdef enum:
    # What the filter says of a string. It may wrongly say yes, never no.
    MAY_CONTINUE = 1
    MAY_BE_WORD = 2


cdef struct Words:
    uint32_t* pool  # the folded characters of every word
    uint32_t* starts  # word i is pool[starts[i]:starts[i + 1]]
    uint16_t* values
    uint32_t* slots  # open addressing: index of a word plus one
    uint8_t* filter  # two bits for each hashed prefix
    Py_ssize_t count
    int slot_shift
    int filter_shift
    uint32_t kinds  # one bit for each kind of character in any word
    uint32_t longest


cdef class WordSet:
    cdef Words words
    cdef Characters characters
    cdef Py_ssize_t pool_capacity, start_capacity, value_capacity
    cdef int add(self, const Text* word, uint16_t value) except -1
    cdef int index(self) except -1


cdef uint16_t find_value(
    const Words* words,
    const CharacterTable* table,
    const Text* text,
    Py_ssize_t start,
    Py_ssize_t end,
) noexcept nogil


cdef inline uint64_t hash_step(uint64_t state, uint32_t folded) noexcept nogil:
    return (state + folded + 1) * 0x9E3779B97F4A7C15ULL


cdef inline uint32_t consult_filter(const Words* words, uint64_t state) noexcept nogil:
    cdef uint64_t cell = state >> words.filter_shift
    return words.filter[cell >> 2] >> 2 * (cell & 3) & 3
