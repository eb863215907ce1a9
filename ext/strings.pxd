from .text cimport Span, Text


cdef list words_of(object string, const Text* text, const Span* spans, Py_ssize_t count)
cdef list tokens_of(object string, const Text* text, const Span* spans, Py_ssize_t count)
