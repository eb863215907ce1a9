from libc.stdint cimport uint32_t

from .lattice cimport Settings
from .tables cimport Model, Tables
from .text cimport Text
from .matching cimport UserWords
from .workspace cimport Workspace


cdef struct Engine:
    const Model* model
    Settings settings
    bint weighs_evidence
    UserWords users
    uint32_t final_kinds  # the kinds of break that no user word spans
    int margin  # units at the end of a full block that are decided again with the next


cdef class Decoder:
    cdef Engine _engine
    cdef Tables _tables
    cdef tuple _layers


cdef inline const Engine* engine_of(Decoder decoder) except NULL:
    if decoder is None or decoder._engine.model == NULL:
        raise TypeError("the segmenter was not initialised")
    return &decoder._engine


cdef int judge_block(const Engine* engine, const Text* text, Workspace* work) except -1 nogil

cdef Py_ssize_t cut_block(
    const Engine* engine, const Text* text, Py_ssize_t start, int least, bint search,
    Workspace* work,
) except -1 nogil

cdef Py_ssize_t cut_some(
    const Engine* engine, const Text* text, Py_ssize_t start, bint search, Workspace* work
) except -1 nogil

cdef int cut_all(
    const Engine* engine, const Text* text, bint search, Workspace* work
) except -1 nogil
