from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t

from .atoms cimport BREAK
from .tables cimport Model
from .units cimport BLOCK_ROOM, Block
from .matching cimport Matches

cdef enum:
    EDGE_BITS = 22  # a lattice has fewer edges than this many bits can count


cdef struct Settings:
    int order
    int threshold  # in steps of odds
    int longest_unknown


# A candidate word. Its full cost is a transition plus `spelling` plus `payment`.
cdef struct Edge:
    uint64_t key
    int64_t total  # the decoder's
    uint16_t start, end  # in units
    uint16_t source, target  # nodes
    uint32_t slot  # in the lexicon, or UNKNOWN
    int32_t cost  # of the word without a bigram
    int32_t backoff  # what the next word adds to its cost without a bigram
    int32_t spelling  # of an unknown word; also a user word's discount or a proposal's price
    int32_t payment  # for the evidence that it contradicts
    int32_t back  # the decoder's
    bint pruned  # only a complete lattice holds such edges


# A bigram that the model has, between two edges.
cdef struct Link:
    int32_t previous
    int32_t edge
    int32_t cost


# Edges are sorted by target node, shortest first, and links by edge and then previous edge.
cdef struct Lattice:
    Edge* edges
    Link* links  # ends with a link to no edge
    Py_ssize_t edge_count, edge_capacity, link_count, link_capacity
    int node_count
    int32_t[BLOCK_ROOM] first_edge  # the edges into node n are first_edge[n]:first_edge[n + 1]
    uint16_t[BLOCK_ROOM] node_at  # by gap
    int stop_count
    uint16_t[BLOCK_ROOM] stops  # the gaps that are not settled as joins


cdef int build_lattice(
    const Model* model, const Settings* settings, const Block* block, Matches* matches,
    bint complete, Lattice* lattice,
) except -1 nogil

cdef int32_t bigram_cost(const Model* model, const Edge* first, const Edge* second) noexcept nogil


cdef inline int32_t backed_off(const Edge* first, const Edge* second) noexcept nogil:
    """The transition where no link applies. The end of a sentence is free."""
    return 0 if second.slot == BREAK else first.backoff + second.cost
