"""Turn spans into Python strings and tokens, which costs as much as finding them."""

from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF, Py_XDECREF, Py_XINCREF
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from .memory cimport prefetch
from .text cimport PyUnicode_DATA, character_at

from collections import namedtuple


cdef extern from "Python.h":
    PyObject* PyUnicode_New(Py_ssize_t size, Py_UCS4 largest) except NULL
    PyObject* PyUnicode_Substring(object string, Py_ssize_t start, Py_ssize_t end) except NULL
    bint PyUnicode_IS_COMPACT(object string)
    PyObject* PyLong_FromSsize_t(Py_ssize_t number) except NULL
    list PyList_New(Py_ssize_t size)
    PyObject* PyList_GET_ITEM(object items, Py_ssize_t index)
    void PyList_SET_ITEM(object items, Py_ssize_t index, PyObject* item)
    void PyTuple_SET_ITEM(PyObject* items, Py_ssize_t index, PyObject* item)

cdef extern from "tokens.h":
    PyObject* new_token "segmenter_new_token"(PyTypeObject* kind) except NULL
    void speed_up_disposal "segmenter_speed_up_disposal"(PyTypeObject* kind)

cdef enum:
    CACHE_BITS = 14
    LONGEST_CACHED = 3
    UNCACHED = 1  # no key has a length of zero
    STRIDE = 64


cdef struct Cached:
    uint64_t key  # the length and the characters themselves, and USED
    PyObject* string


cdef uint64_t USED = 1ULL << 63  # since another word last wanted its place

# Shared by all segmenters, since it holds only strings. The GIL guards it.
cdef Cached[1 << CACHE_BITS] cache

Token = namedtuple("Token", "word start end", module="segmenter")
Token.__doc__ = "A word and its place in the text: `text[start:end] == word`."
cdef object token_type = Token
speed_up_disposal(<PyTypeObject*>token_type)


cdef inline uint64_t key_of(const Text* text, Span span) noexcept:
    """The length and then the characters, 16 bits each; or UNCACHED."""
    cdef Py_ssize_t length = span.end - span.start
    cdef uint64_t first = character_at(text, span.start)
    cdef uint64_t second = character_at(text, span.start + (length > 1)) * (length > 1)
    cdef uint64_t third = character_at(text, span.end - 1) * (length > 2)
    if length > LONGEST_CACHED or first | second | third > 0xFFFF:
        return UNCACHED
    return <uint64_t>length << 48 | third << 32 | second << 16 | first


cdef inline uint64_t compact_key_of(const uint16_t* characters, Span span) noexcept:
    """The same in one read, which may start in the header that precedes a compact string."""
    cdef uint64_t last_four, length = span.end - span.start
    memcpy(&last_four, characters + span.end - 4, 8)
    last_four = last_four >> (16 * (4 - length) & 63) | length << 48
    return last_four if length <= LONGEST_CACHED else <uint64_t>UNCACHED


cdef inline Cached* place_of(uint64_t key) noexcept:
    return &cache[key * 0x9E3779B97F4A7C15ULL >> 64 - CACHE_BITS]


cdef inline PyObject* string_of(uint64_t key) except NULL:
    cdef Py_ssize_t i, length = key >> 48
    cdef uint16_t bits = <uint16_t>(key | key >> 16 | key >> 32)
    cdef PyObject* string = PyUnicode_New(length, bits)
    cdef uint32_t pair = <uint32_t>key
    cdef uint8_t* data = <uint8_t*>PyUnicode_DATA(<object>string)
    if bits > 0xFF:  # the terminator leaves room for two units in any string
        memcpy(data, &pair, 4)
        (<uint16_t*>data)[length - 1] = <uint16_t>(key >> 16 * (length - 1))
    else:
        for i in range(length):
            data[i] = <uint8_t>(key >> 16 * i)
    return string


cdef list words_of(object string, const Text* source, const Span* spans, Py_ssize_t count):
    cdef list words = PyList_New(count)
    cdef Text text = source[0]
    cdef bint compact = text.width == 2 and PyUnicode_IS_COMPACT(string)
    cdef uint64_t[STRIDE] keys
    cdef Py_ssize_t i, first = 0, size
    cdef Cached* cached
    cdef PyObject* word
    while first < count:
        size = min(count - first, <Py_ssize_t>STRIDE)
        for i in range(size):
            if compact:
                keys[i] = compact_key_of(<const uint16_t*>text.data, spans[first + i])
            else:
                keys[i] = key_of(&text, spans[first + i])
            prefetch(place_of(keys[i]).string)
        for i in range(size):
            cached = place_of(keys[i])
            if cached.key & ~USED == keys[i]:
                cached.key |= USED
                word = cached.string
                Py_INCREF(<object>word)
            elif keys[i] == UNCACHED:
                word = PyUnicode_Substring(string, spans[first + i].start, spans[first + i].end)
            elif cached.key & USED:  # a rare word does not drive out a busy one
                cached.key &= ~USED
                word = string_of(keys[i])
            else:
                word = string_of(keys[i])
                Py_XDECREF(cached.string)
                Py_INCREF(<object>word)
                cached.key, cached.string = keys[i], word
            PyList_SET_ITEM(words, first + i, word)
        first += size
    return words


cdef list tokens_of(object string, const Text* text, const Span* spans, Py_ssize_t count):
    cdef list tokens = words_of(string, text, spans, count)
    cdef PyObject* token
    cdef PyObject* end = NULL
    cdef Py_ssize_t i
    for i in range(count):
        token = new_token(<PyTypeObject*>token_type)
        PyTuple_SET_ITEM(token, 0, PyList_GET_ITEM(tokens, i))
        PyList_SET_ITEM(tokens, i, token)
        if i and spans[i].start == spans[i - 1].end:
            Py_XINCREF(end)
            PyTuple_SET_ITEM(token, 1, end)
        else:
            PyTuple_SET_ITEM(token, 1, PyLong_FromSsize_t(spans[i].start))
        end = PyLong_FromSsize_t(spans[i].end)
        PyTuple_SET_ITEM(token, 2, end)
    return tokens
