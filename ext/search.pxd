from .tables cimport Model
from .text cimport Spans, Text
from .units cimport Block
from .matching cimport UserWords


cdef int add_search_terms(
    const Model* model, const UserWords* users, const Text* text, const Block* block,
    int start, int end, Spans* spans,
) except -1 nogil
