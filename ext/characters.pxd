from libc.stdint cimport uint32_t

from .text cimport Text, read


# Model files store these numbers.
cdef enum:
    PUNCTUATION = 0  # and every other sign
    HAN = 1
    LETTER = 2  # Latin, Greek and Cyrillic
    DIGIT = 3
    OTHER_LETTER = 4
    MARK = 5  # belongs to the grapheme cluster before it
    PICTOGRAPH = 6
    FLAG_LETTER = 7
    PREFIX = 8  # belongs to the grapheme cluster after it
    CONTROL = 9
    FULL_STOP = 10
    SPACE = 11
    LINE_BREAK = 12

cdef enum:
    PLANE = 0x10000
    KIND_SHIFT = 24
    CODE_MASK = 0xFFFFFF


cdef struct CharacterTable:
    uint32_t* basic  # kind << KIND_SHIFT | folded form, for the basic plane
    const uint32_t* kinds  # sorted pairs: first code point of a range, kind
    const uint32_t* folds  # sorted pairs: code point, folded form
    Py_ssize_t kind_count
    Py_ssize_t fold_count


cdef struct Character:
    uint32_t raw
    uint32_t folded
    uint32_t kind
    Py_ssize_t end


cdef class Characters:
    cdef CharacterTable table
    cdef readonly object kinds, folds


cdef inline const uint32_t* last_pair_up_to(
    const uint32_t* pairs, Py_ssize_t count, uint32_t code
) noexcept nogil:
    cdef Py_ssize_t half
    while count > 1:
        half = count >> 1
        pairs += 2 * half * (pairs[2 * half] <= code)
        count -= half
    return pairs


cdef inline uint32_t describe(const CharacterTable* table, uint32_t code) noexcept nogil:
    if code < PLANE:
        return table.basic[code]
    cdef const uint32_t* fold = last_pair_up_to(table.folds, table.fold_count, code)
    cdef uint32_t kind = last_pair_up_to(table.kinds, table.kind_count, code)[1]
    return kind << KIND_SHIFT | (fold[1] if fold[0] == code else code)


cdef inline uint32_t read_folded(
    const CharacterTable* table, const Text* text, Py_ssize_t* position
) noexcept nogil:
    return describe(table, read(text, position)) & CODE_MASK


cdef inline Character peek(
    const CharacterTable* table, const Text* text, Py_ssize_t position
) noexcept nogil:
    """The character at `position`. The end of the text reads as a line break of no width."""
    cdef Character found
    found.end = position
    if position >= text.length:
        return Character(0, 0, LINE_BREAK, position)
    found.raw = read(text, &found.end)
    cdef uint32_t description = describe(table, found.raw)
    found.folded = description & CODE_MASK
    found.kind = description >> KIND_SHIFT
    return found
