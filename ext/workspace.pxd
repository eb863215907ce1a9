from .lattice cimport Lattice
from .text cimport Spans
from .units cimport Block
from .matching cimport Matches
from .viterbi cimport Trellis


# All the scratch memory of one call.
cdef struct Workspace:
    Block block
    Matches matches
    Lattice lattice
    Trellis trellis
    Spans spans
    void* next_idle


cdef Workspace* borrow() except NULL
cdef void give_back(Workspace* work) noexcept
