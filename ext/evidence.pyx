"""Give each gap the log-odds of being a boundary, and settle the clear ones."""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from .memory cimport prefetch
from .tables cimport BUCKET_ROWS, Bucket, SymbolWeights, home_of, pattern_of, spread
from .units cimport ALONE, CERTAIN, CUT, FIRST_UNIT, GLUED, JOIN, OPEN, TYPE_MASK

cdef enum:
    STRIDE = 64  # units whose rows are fetched together
    BIAS = 128 * (4 * 4 + 2)  # each gap sums four lanes of four rows, and two far lanes


cdef inline uint32_t row_in(const Bucket* bucket, uint32_t tag) noexcept nogil:
    # Masks, because a branch on each tag would be unpredictable.
    cdef uint32_t row = 0
    cdef int i
    for i in range(BUCKET_ROWS):
        row |= bucket.rows[i] & -<uint32_t>(bucket.tags[i] == tag)
    return row


cdef void weigh_gaps(const Model* model, Block* block) noexcept nogil:
    cdef const uint16_t* symbols = block.symbols
    cdef const Bucket* buckets = model.buckets
    cdef const SymbolWeights* symbol_weights = model.symbol_weights
    cdef const uint64_t* pattern_weights = model.pattern_weights
    cdef const Bucket* homes[STRIDE]
    cdef const Bucket* home
    cdef uint64_t span = model.bucket_span
    cdef Py_ssize_t i, start = FIRST_UNIT, stop
    cdef uint32_t tag
    # The running sums of the next four gaps, one to a 16-bit lane, and of the two after them.
    # Gaps 0 to 2 lie at the opening break, so only its far lanes matter.
    cdef uint64_t near = 0, far = symbol_weights[symbols[0]].far
    far += far >> 16
    cdef uint32_t types = (block.traits[0] & TYPE_MASK) * 0x11
    while start < block.count:
        stop = min(start + STRIDE, <Py_ssize_t>block.count)
        for i in range(start, stop):
            home = buckets + home_of(<uint32_t>symbols[i - 1] << 16 | symbols[i], span)
            homes[i - start] = home
            prefetch(home)
            prefetch(home + symbols[i - 2])
            prefetch(symbol_weights + symbols[i])
        for i in range(start, stop):
            home = homes[i - start]
            tag = <uint32_t>symbols[i - 1] << 16 | symbols[i]
            types = types << 4 | block.traits[i] & TYPE_MASK
            near = (near >> 16) + (
                spread(row_in(home, tag))
                + spread(row_in(home + symbols[i - 2], tag))
                + symbol_weights[symbols[i]].near
                + pattern_weights[pattern_of(types, symbols[i - 2], symbols[i - 1], symbols[i])]
                + (far << 48)
            )
            far = (far >> 16) + symbol_weights[symbols[i]].far
            block.odds[i - 2] = <int16_t>(<uint16_t>near - BIAS)
        start = stop


cdef void judge_gaps(Block* block, bint weighed, int threshold) noexcept nogil:
    """Let the rules overrule the odds, and give every gap its verdict."""
    cdef Py_ssize_t i, count = block.count
    cdef int16_t odds, limit = <int16_t>threshold
    cdef uint8_t traits
    if not weighed:
        memset(block.odds, 0, count * sizeof(int16_t))
    for i in range(1, count + 1):
        traits = block.traits[i]
        odds = block.odds[i]
        odds = CERTAIN if (traits | block.traits[i - 1]) & ALONE else odds
        odds = -CERTAIN if traits & GLUED else odds
        block.odds[i] = odds
        block.verdicts[i] = CUT if odds > limit else JOIN if odds < -limit else OPEN
    block.odds[0] = CERTAIN
    block.verdicts[0] = CUT
