"""A small pool of scratch memory, guarded by the GIL."""

from .lattice cimport Edge, Link
from .memory cimport PyMem_RawFree, zeroed
from .text cimport Span
from .matching cimport Match

cdef enum:
    MOST_IDLE = 8
    MOST_BYTES_KEPT = 1 << 20

cdef Workspace* idle = NULL
cdef int idle_count = 0


cdef Workspace* borrow() except NULL:
    global idle, idle_count
    cdef Workspace* work = idle
    if work == NULL:
        return <Workspace*>zeroed(sizeof(Workspace), 1)
    idle = <Workspace*>work.next_idle
    idle_count -= 1
    work.spans.count = 0
    return work


cdef void give_back(Workspace* work) noexcept:
    global idle, idle_count
    cdef size_t grown = (
        work.lattice.edge_capacity * sizeof(Edge)
        + work.lattice.link_capacity * sizeof(Link)
        + work.matches.capacity * sizeof(Match)
        + work.spans.capacity * sizeof(Span)
    )
    if idle_count < MOST_IDLE and grown <= MOST_BYTES_KEPT:
        work.next_idle = idle
        idle = work
        idle_count += 1
        return
    PyMem_RawFree(work.lattice.edges)
    PyMem_RawFree(work.lattice.links)
    PyMem_RawFree(work.matches.items)
    PyMem_RawFree(work.spans.items)
    PyMem_RawFree(work)
