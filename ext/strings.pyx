"""Turn spans into Python strings and tokens, which costs as much as finding them."""

from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF, Py_XDECREF, Py_XINCREF
from libc.stdint cimport uint32_t, uint64_t

from .memory cimport prefetch
from .text cimport PyUnicode_DATA, PyUnicode_KIND, character_at

from collections import namedtuple


cdef extern from "Python.h":
    PyObject* PyUnicode_New(Py_ssize_t size, Py_UCS4 largest) except NULL
    PyObject* PyUnicode_Substring(object string, Py_ssize_t start, Py_ssize_t end) except NULL
    void PyUnicode_WRITE(int kind, void* data, Py_ssize_t index, Py_UCS4 character)
    PyObject* PyLong_FromSsize_t(Py_ssize_t number) except NULL
    list PyList_New(Py_ssize_t size)
    PyObject* PyList_GET_ITEM(object items, Py_ssize_t index)
    void PyList_SET_ITEM(object items, Py_ssize_t index, PyObject* item)
    void PyTuple_SET_ITEM(PyObject* items, Py_ssize_t index, PyObject* item)
    PyObject* PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t size) except NULL
    void PyObject_GC_UnTrack(void* item)

cdef enum:
    CACHE_BITS = 15
    LONGEST_CACHED = 3
    STRIDE = 64


cdef struct Cached:
    uint64_t key  # the length and the characters themselves
    PyObject* string


# Shared by all segmenters, since it holds only strings. The GIL guards it.
cdef Cached[1 << CACHE_BITS] cache

Token = namedtuple("Token", "word start end", module="segmenter")
Token.__doc__ = "A word and its place in the text: `text[start:end] == word`."
cdef object token_type = Token


cdef inline uint64_t key_of(const Text* text, Span span) noexcept:
    """63 bits of characters, each raised by one so that NUL is not mistaken for none."""
    cdef Py_ssize_t length = span.end - span.start
    cdef uint64_t second = character_at(text, span.start + (length > 1)) + 1
    cdef uint64_t third = character_at(text, span.end - 1) + 1
    return (
        character_at(text, span.start) + 1
        | (second & -<uint64_t>(length > 1)) << 21
        | (third & -<uint64_t>(length > 2)) << 42
        | <uint64_t>(length > LONGEST_CACHED) << 63
    )


cdef inline Cached* place_of(uint64_t key) noexcept:
    return &cache[key * 0x9E3779B97F4A7C15ULL >> 64 - CACHE_BITS]


cdef inline PyObject* short_string(const Text* text, Span span) except NULL:
    cdef Py_ssize_t i
    cdef uint32_t bits = 0
    for i in range(span.start, span.end):
        bits |= character_at(text, i)
    cdef PyObject* string = PyUnicode_New(span.end - span.start, min(bits, <uint32_t>0x10FFFF))
    cdef int width = PyUnicode_KIND(<object>string)
    cdef void* data = PyUnicode_DATA(<object>string)
    for i in range(span.start, span.end):
        PyUnicode_WRITE(width, data, i - span.start, character_at(text, i))
    return string


cdef list words_of(object string, const Text* source, const Span* spans, Py_ssize_t count):
    cdef list words = PyList_New(count)
    cdef Text text = source[0]
    cdef uint64_t[STRIDE] keys
    cdef Py_ssize_t i, first = 0, size
    cdef Cached* cached
    cdef PyObject* word
    while first < count:
        size = min(count - first, <Py_ssize_t>STRIDE)
        for i in range(size):
            keys[i] = key_of(&text, spans[first + i])
            prefetch(place_of(keys[i]))
        for i in range(size):
            prefetch(place_of(keys[i]).string)
        for i in range(size):
            cached = place_of(keys[i])
            if cached.key == keys[i]:
                word = cached.string
                Py_INCREF(<object>word)
            elif keys[i] >> 63:
                word = PyUnicode_Substring(string, spans[first + i].start, spans[first + i].end)
            else:
                word = short_string(&text, spans[first + i])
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
        token = PyType_GenericAlloc(<PyTypeObject*>token_type, 3)
        PyObject_GC_UnTrack(token)  # it can be in no cycle, and the collector is slow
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
