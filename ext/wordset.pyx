"""An immutable map from folded strings to small numbers, searched in place in a text."""

from libc.string cimport memcmp

from .characters cimport CODE_MASK, KIND_SHIFT, describe, read_folded
from .memory cimport PyMem_RawFree, reserve, zeroed
from .text cimport character_at, view_text


cdef inline int shift_for(uint64_t cells) noexcept:
    """The shift that turns a 64-bit hash into one of at least `cells` cells."""
    cdef int shift = 56
    while <uint64_t>1 << 64 - shift < cells:
        shift -= 1
    return shift


cdef inline uint64_t first_slot(const Words* words, uint64_t state) noexcept nogil:
    return (state ^ state >> 29) * 0xBF58476D1CE4E5B9ULL >> words.slot_shift


cdef inline uint64_t next_slot(const Words* words, uint64_t slot) noexcept nogil:
    return slot + 1 & ~(<uint64_t>0) >> words.slot_shift


cdef inline Text stored_word(const Words* words, Py_ssize_t i) noexcept nogil:
    return Text(words.pool + words.starts[i], words.starts[i + 1] - words.starts[i], 4)


cdef uint16_t find_value(
    const Words* words,
    const CharacterTable* table,
    const Text* text,
    Py_ssize_t start,
    Py_ssize_t end,
) noexcept nogil:
    """The value of text[start:end], or 0."""
    cdef uint64_t state = 0
    cdef Py_ssize_t position = start, length = 0, i
    cdef Text word
    while position < end:
        state = hash_step(state, read_folded(table, text, &position))
        length += 1
        if length > words.longest:
            return 0
    cdef uint64_t slot = first_slot(words, state)
    while words.slots[slot]:  # at least half of the slots are empty
        word = stored_word(words, words.slots[slot] - 1)
        if word.length == length:
            position, i = start, 0
            while i < length and read_folded(table, text, &position) == character_at(&word, i):
                i += 1
            if i == length:
                return words.values[words.slots[slot] - 1]
        slot = next_slot(words, slot)
    return 0


cdef class WordSet:
    def __cinit__(self, Characters characters not None, entries, inherited=()):
        cdef WordSet earlier
        cdef Text word
        cdef Py_ssize_t i
        cdef size_t slot
        self.characters = characters
        for earlier in inherited:
            if earlier is None:
                raise TypeError("expected a WordSet")
            # Going by slot leaves replaced entries behind.
            for slot in range(<size_t>1 << 64 - earlier.words.slot_shift):
                i = <Py_ssize_t>earlier.words.slots[slot] - 1
                if i >= 0:
                    word = stored_word(&earlier.words, i)
                    self.add(&word, earlier.words.values[i])
        for string, value in entries:
            view_text(string, &word)
            self.add(&word, value)
        self.index()

    def __dealloc__(self):
        PyMem_RawFree(self.words.pool)
        PyMem_RawFree(self.words.starts)
        PyMem_RawFree(self.words.values)
        PyMem_RawFree(self.words.slots)
        PyMem_RawFree(self.words.filter)

    def __len__(self):
        return self.words.count

    def items(self):
        cdef Text word
        cdef Py_ssize_t i, k
        found = []
        for i in range(self.words.count):
            word = stored_word(&self.words, i)
            string = "".join([chr(character_at(&word, k)) for k in range(word.length)])
            found.append((string, self.words.values[i]))
        return found

    def get(self, string):
        cdef Text text
        view_text(string, &text)
        return find_value(&self.words, &self.characters.table, &text, 0, text.length)

    cdef int add(self, const Text* word, uint16_t value) except -1:
        cdef Words* words = &self.words
        cdef Py_ssize_t i, start = words.starts[words.count] if words.count else 0
        cdef uint32_t description
        if start + word.length >= 0x7FFFFFFF:
            raise ValueError("the words hold more than two billion characters")
        words.pool = <uint32_t*>reserve(words.pool, &self.pool_capacity, start + word.length, 4)
        words.starts = <uint32_t*>reserve(words.starts, &self.start_capacity, words.count + 1, 4)
        words.values = <uint16_t*>reserve(words.values, &self.value_capacity, words.count, 2)
        for i in range(word.length):
            description = describe(&self.characters.table, character_at(word, i))
            words.pool[start + i] = description & CODE_MASK
            words.kinds |= 1 << (description >> KIND_SHIFT)
        words.longest = max(words.longest, <uint32_t>word.length)
        words.starts[words.count] = <uint32_t>start
        words.starts[words.count + 1] = <uint32_t>(start + word.length)
        words.values[words.count] = value
        words.count += 1
        return 0

    cdef int index(self) except -1:
        cdef Words* words = &self.words
        cdef Py_ssize_t i, k
        cdef uint64_t state, cell, slot
        cdef Text word, other
        words.slot_shift = shift_for(2 * words.count)
        words.filter_shift = shift_for(4096 + (6 * <uint64_t>words.starts[words.count]
                                               if words.count else 0))
        words.slots = <uint32_t*>zeroed(<size_t>1 << 64 - words.slot_shift, 4)
        words.filter = <uint8_t*>zeroed(<size_t>1 << 62 - words.filter_shift, 1)
        for i in range(words.count):
            word = stored_word(words, i)
            state = 0
            for k in range(word.length):
                state = hash_step(state, character_at(&word, k))
                cell = state >> words.filter_shift
                words.filter[cell >> 2] |= (
                    MAY_BE_WORD if k == word.length - 1 else MAY_CONTINUE
                ) << 2 * (cell & 3)
            slot = first_slot(words, state)
            while words.slots[slot]:
                other = stored_word(words, words.slots[slot] - 1)
                if other.length == word.length:
                    if memcmp(other.data, word.data, 4 * word.length) == 0:
                        break  # a later entry replaces an earlier one
                slot = next_slot(words, slot)
            words.slots[slot] = <uint32_t>(i + 1)
        return 0
