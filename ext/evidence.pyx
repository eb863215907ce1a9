"""Give each gap the log-odds of being a boundary, and settle the clear ones."""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from .atoms cimport BREAK
from .memory cimport prefetch
from .tables cimport Bucket, SymbolWeights, home_of, pattern_of
from .units cimport ALONE, CERTAIN, CUT, FIRST_UNIT, GLUED, JOIN, OPEN, TYPE_MASK

cdef extern from "machine.h":
    uint64_t pick_rows "segmenter_pick_rows"(
        const uint32_t* a, const uint32_t* b, uint32_t tag
    ) noexcept nogil

cdef enum:
    STRIDE = 64  # units whose rows are fetched together
    BIAS = 128 * (4 * 4 + 2)  # each gap sums four lanes of four rows, and two far lanes


cdef inline uint64_t sum_rows(const Bucket* a, const Bucket* b, uint32_t tag) noexcept nogil:
    """The same as adding the two rows once each is spread."""
    cdef uint64_t rows = pick_rows(a.tags, b.tags, tag) ^ 0x8080808080808080ULL
    cdef uint64_t even = rows & 0x00FF00FF00FF00FFULL, odd = rows >> 8 & 0x00FF00FF00FF00FFULL
    return <uint32_t>(even + (even >> 32)) | (odd + (odd >> 32)) << 32


cdef void weigh_gaps(const Model* model, Block* block) noexcept nogil:
    cdef const uint16_t* symbols = block.symbols
    cdef const Bucket* buckets = model.buckets
    cdef const SymbolWeights* symbol_weights = model.symbol_weights
    cdef const uint64_t* pattern_weights = model.pattern_weights
    cdef const Bucket* homes[STRIDE]
    cdef const Bucket* home
    cdef uint64_t span = model.bucket_span
    cdef Py_ssize_t i, start = FIRST_UNIT, stop
    # The running sums of the next four gaps, one to a 16-bit lane, and of the two after them.
    # Gaps 0 to 2 lie at the opening break, so only its far lanes matter.
    cdef uint64_t near = 0, far = symbol_weights[BREAK].far
    far += far >> 16
    cdef uint32_t types = (block.traits[0] & TYPE_MASK) * 0x11
    cdef uint32_t tag = BREAK << 16 | BREAK, ahead = tag, leading
    cdef uint16_t symbol
    while start < block.count:
        stop = min(start + STRIDE, <Py_ssize_t>block.count)
        for i in range(start, stop):
            leading = ahead >> 16
            ahead = ahead << 16 | symbols[i]
            home = buckets + home_of(ahead, span)
            homes[i - start] = home
            prefetch(home)
            prefetch(home + leading)
        for i in range(start, stop):
            home, symbol, leading = homes[i - start], symbols[i], tag >> 16
            types = types << 4 | block.traits[i] & TYPE_MASK
            near = (near >> 16) + (far << 48) + symbol_weights[symbol].near
            near += pattern_weights[pattern_of(types, leading, <uint16_t>tag, symbol)]
            tag = tag << 16 | symbol
            near += sum_rows(home, home + leading, tag)
            far = (far >> 16) + symbol_weights[symbol].far
            block.odds[i - 2] = <int16_t>(<uint16_t>near - BIAS)
        start = stop


cdef void judge_gaps(Block* block, bint weighed, int threshold) noexcept nogil:
    """Let the rules overrule the odds, and give every gap its verdict."""
    # Whole vectors need no scalar tail, and a block has room to spare.
    cdef Py_ssize_t i, count = (block.count + 15) & -16
    cdef int16_t odds, limit = <int16_t>threshold
    cdef uint8_t traits
    if not weighed:
        memset(block.odds, 0, (count + 1) * sizeof(int16_t))
    for i in range(1, count + 1):
        traits = block.traits[i]
        odds = block.odds[i]
        odds = CERTAIN if (traits | block.traits[i - 1]) & ALONE else odds
        odds = -CERTAIN if traits & GLUED else odds
        block.odds[i] = odds
        block.verdicts[i] = CUT if odds > limit else JOIN if odds < -limit else OPEN
    block.odds[0] = CERTAIN
    block.verdicts[0] = CUT
