from libc.stdint cimport uint16_t, uint32_t, uint64_t

from .characters cimport Characters, CharacterTable
from .text cimport Text


cdef struct Words:
    uint32_t* pool  # for each word, value << 16 | length and then its folded characters
    uint32_t* slots  # open addressing: a word's place in the pool, which is never 0
    uint32_t* filter  # Bloom filters of words and prefixes: they may wrongly say yes, never no
    Py_ssize_t pool_size
    Py_ssize_t count
    int slot_shift
    int filter_shift
    uint32_t kinds  # one bit for each kind of character in any word
    uint32_t longest
    bint has_single_characters


cdef class WordSet:
    cdef Words words
    cdef Characters characters
    cdef Py_ssize_t capacity
    cdef int add(self, const Text* word, uint16_t value) except -1
    cdef int index(self) except -1


cdef uint16_t find_value(
    const Words* words,
    const CharacterTable* table,
    const Text* text,
    Py_ssize_t start,
    Py_ssize_t end,
) noexcept nogil


cdef inline Text word_at(const Words* words, Py_ssize_t place) noexcept nogil:
    return Text(words.pool + place + 1, words.pool[place] & 0xFFFF, 4)


cdef inline uint16_t value_at(const Words* words, Py_ssize_t place) noexcept nogil:
    return words.pool[place] >> 16


cdef inline uint64_t hash_step(uint64_t state, uint64_t added) noexcept nogil:
    """Linear, so that the hashes of two strings give that of both. Add a character plus one."""
    return (state + added) * 0x9E3779B97F4A7C15ULL


cdef inline uint32_t prefix_bit(uint64_t state) noexcept nogil:
    return 1U << (state >> 24 & 15)


cdef inline uint32_t word_bits(uint64_t state) noexcept nogil:
    return prefix_bit(state) << 16 | 0x10000U << (state >> 28 & 15)


cdef inline bint may_continue(const Words* words, uint64_t state) noexcept nogil:
    return words.filter[state >> words.filter_shift] & prefix_bit(state) != 0


cdef inline bint may_be_word(const Words* words, uint64_t state) noexcept nogil:
    return word_bits(state) & ~words.filter[state >> words.filter_shift] == 0


cdef inline uint64_t first_slot(const Words* words, uint64_t state) noexcept nogil:
    return (state ^ state >> 29) * 0xBF58476D1CE4E5B9ULL >> words.slot_shift
