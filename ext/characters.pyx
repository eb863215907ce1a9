"""What kind each character is, and the form that it folds to."""

from .memory cimport PyMem_RawFree, view_of, zeroed
from .text cimport LAST_CODE_POINT, view_text


cdef const uint32_t* sorted_pairs(view, uint32_t largest, Py_ssize_t* count) except NULL:
    cdef const uint32_t* pairs = <const uint32_t*>view_of(view, 8, count)
    cdef Py_ssize_t i
    if count[0] == 0:
        raise ValueError("a character table is empty")
    for i in range(count[0]):
        if pairs[2 * i + 1] > largest or i and pairs[2 * i] <= pairs[2 * i - 2]:
            raise ValueError("a character table is out of order")
    return pairs


cdef class Characters:
    def __cinit__(self, kinds, folds):
        cdef CharacterTable* table = &self.table
        cdef Py_ssize_t i
        cdef uint32_t code, stop = PLANE
        self.kinds, self.folds = memoryview(kinds), memoryview(folds)
        table.kinds = sorted_pairs(self.kinds, LINE_BREAK, &table.kind_count)
        table.folds = sorted_pairs(self.folds, LAST_CODE_POINT, &table.fold_count)
        table.basic = <uint32_t*>zeroed(PLANE, sizeof(uint32_t))
        for i in reversed(range(table.kind_count)):
            for code in range(table.kinds[2 * i], stop):
                table.basic[code] = table.kinds[2 * i + 1] << KIND_SHIFT | code
            stop = min(stop, table.kinds[2 * i])
        for i in range(table.fold_count):
            code = table.folds[2 * i]
            if code < PLANE:
                table.basic[code] ^= (table.basic[code] & CODE_MASK) ^ table.folds[2 * i + 1]

    def __dealloc__(self):
        PyMem_RawFree(self.table.basic)

    def fold(self, string):
        cdef Text text
        cdef Py_ssize_t position = 0
        view_text(string, &text)
        return "".join([chr(read_folded(&self.table, &text, &position)) for _ in string])

    def kind(self, Py_UCS4 character):
        return describe(&self.table, character) >> KIND_SHIFT
