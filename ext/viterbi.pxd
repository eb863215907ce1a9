from libc.stdint cimport int64_t

from .lattice cimport Lattice
from .units cimport BLOCK_ROOM


# The best way into each node, as it matters to the word that follows.
cdef struct Arrival:
    int64_t backed_off
    int64_t plain  # before a break


cdef struct Trellis:
    Arrival[BLOCK_ROOM] nodes


cdef int best_path(Lattice* lattice, Trellis* trellis) noexcept nogil
