"""The calls that return Python strings: one text, or a batch of them."""

from cpython.exc cimport PyErr_CheckSignals

from .decoder cimport Decoder, Engine, cut_all, cut_some, engine_of
from .memory cimport PyMem_RawFree, prefetch, zeroed
from .strings cimport tokens_of, words_of
from .text cimport Span, Text, view_text
from .workspace cimport Workspace, borrow, give_back

cdef enum:
    WORTH_RELEASING = 2048  # characters; for less, winning the GIL back costs more than it frees


cdef struct Row:
    Text text
    Py_ssize_t first, count  # of its spans


ctypedef list (*Maker)(object, const Text*, const Span*, Py_ssize_t)


cdef inline list cut_string(Decoder decoder, string, bint search, Maker make):
    cdef const Engine* engine = engine_of(decoder)
    cdef Text text
    cdef Py_ssize_t start = 0
    view_text(string, &text)
    prefetch(<const char*>text.data + 32)
    prefetch(<const char*>text.data + 96)
    cdef Workspace* work = borrow()
    try:
        if text.length < WORTH_RELEASING:
            cut_all(engine, &text, search, work)
            return make(string, &text, work.spans.items, work.spans.count)
        found = []
        while start < text.length:
            work.spans.count = 0
            with nogil:
                start = cut_some(engine, &text, start, search, work)
            found += make(string, &text, work.spans.items, work.spans.count)
            PyErr_CheckSignals()
        return found
    finally:
        give_back(work)


cdef class Cutter(Decoder):
    def cut(self, text, *, bint search=False):
        """Return the words of `text`. They rejoin to it.

        With `search`, each word is preceded by the shorter words and parts inside it.
        """
        return cut_string(self, text, search, words_of)

    def tokenize(self, text, *, bint search=False):
        """Return the words of `cut` as `(word, start, end)` named tuples."""
        return cut_string(self, text, search, tokens_of)


# The default segmenter's calls are compiled, as a Python wrapper would add a tenth to a short one.
cdef Decoder default = None
cdef object load_default = None


def set_default(load):
    global default, load_default
    default, load_default = None, load


cpdef Decoder default_segmenter():
    global default
    if default is None:
        default = load_default()
    return default


def cut(text, *, bint search=False):
    """Return the words of `text` by the default model. They rejoin to it.

    With `search`, each word is preceded by the shorter words and parts inside it.
    """
    return cut_string(default_segmenter(), text, search, words_of)


def tokenize(text, *, bint search=False):
    """Return the words of `cut` as `(word, start, end)` named tuples."""
    return cut_string(default_segmenter(), text, search, tokens_of)


def cut_batch(Decoder decoder, tuple strings not None, bint search):
    cdef const Engine* engine = engine_of(decoder)
    cdef Py_ssize_t i, count = len(strings)
    cdef Row* rows = <Row*>zeroed(count, sizeof(Row))
    cdef Workspace* work = NULL
    try:
        work = borrow()
        for i in range(count):
            view_text(strings[i], &rows[i].text)
        with nogil:
            for i in range(count):
                rows[i].first = work.spans.count
                cut_all(engine, &rows[i].text, search, work)
                rows[i].count = work.spans.count - rows[i].first
        return [
            words_of(strings[i], &rows[i].text, work.spans.items + rows[i].first, rows[i].count)
            for i in range(count)
        ]
    finally:
        PyMem_RawFree(rows)
        if work != NULL:
            give_back(work)
