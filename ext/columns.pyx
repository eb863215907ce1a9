"""Cut an Arrow string column. The words share its bytes, so only offsets are made."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from .decoder cimport Decoder, Engine, cut_all, engine_of
from .memory cimport PyMem_RawFree, reserve, view_of
from .text cimport UTF8, Text
from .workspace cimport Workspace, borrow, give_back

ctypedef fused offset_t:
    int32_t
    int64_t


cdef tuple cut_rows(
    const Engine* engine, const offset_t* offsets, Py_ssize_t rows, const uint8_t* data,
    Py_ssize_t size,
):
    cdef offset_t* words = NULL
    cdef Py_ssize_t row, i, start, end, count = 0, capacity = 0
    cdef Text text
    row_offsets = bytearray((rows + 1) * sizeof(offset_t))
    cdef offset_t* lists = <offset_t*><char*>row_offsets
    cdef Workspace* work = borrow()
    try:
        with nogil:
            words = <offset_t*>reserve(words, &capacity, 0, sizeof(offset_t))
            end = words[0] = offsets[0]
            for row in range(rows):
                start, end = end, offsets[row + 1]
                if not 0 <= start <= end <= size:
                    with gil:
                        raise ValueError("the column's offsets lie outside its data")
                text = Text(data + start, end - start, UTF8)
                work.spans.count = 0
                cut_all(engine, &text, False, work)
                words = <offset_t*>reserve(
                    words, &capacity, count + work.spans.count, sizeof(offset_t)
                )
                for i in range(work.spans.count):
                    words[count + 1 + i] = <offset_t>(start + work.spans.items[i].end)
                count += work.spans.count
                lists[row + 1] = <offset_t>count
        return row_offsets, (<char*>words)[:(count + 1) * sizeof(offset_t)], count
    finally:
        give_back(work)
        PyMem_RawFree(words)


def cut_column(Decoder decoder, offsets, data, bint large):
    cdef const Engine* engine = engine_of(decoder)
    cdef Py_ssize_t count = 0, size = 0
    offsets, data = memoryview(offsets), memoryview(data)
    cdef const void* bounds = view_of(offsets, 8 if large else 4, &count)
    cdef const uint8_t* utf8 = <const uint8_t*>view_of(data, 1, &size)
    if not count:
        raise ValueError("the column has no offsets")
    if large:
        return cut_rows(engine, <const int64_t*>bounds, count - 1, utf8, size)
    return cut_rows(engine, <const int32_t*>bounds, count - 1, utf8, size)
