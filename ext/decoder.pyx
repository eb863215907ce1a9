"""Cut text into spans, a block at a time: units, evidence, user words, lattice, Viterbi."""

from .characters cimport FULL_STOP, LINE_BREAK, SPACE
from .evidence cimport judge_gaps, weigh_gaps
from .lattice cimport Edge, Lattice, build_lattice
from .matching cimport MOST_LAYERS
from .search cimport add_search_terms
from .tables cimport LONGEST_UNKNOWN, LONGEST_WORD
from .text cimport Span, make_room
from .units cimport CERTAIN, CUT, FIRST_UNIT, Block, scan_block
from .userwords cimport apply_user_words
from .viterbi cimport best_path
from .wordset cimport WordSet

LONGEST_USER_WORD = 1024

cdef enum:
    BLOCK_UNITS = 384  # enough to overlap memory reads, and few enough to stay in cache
    SPANS_AT_ONCE = 8192


cdef class Decoder:
    def __init__(
        self, Tables tables not None, int order, bint evidence, bint unknown_words, tuple layers
    ):
        cdef Engine* engine = &self._engine
        cdef WordSet layer
        cdef uint32_t longest = 0
        if engine.model != NULL:
            raise TypeError("a segmenter cannot be changed; make a new one")
        if len(layers) > MOST_LAYERS or None in layers:
            raise ValueError("too many layers of user words")
        engine.weighs_evidence = evidence and tables.model.has_evidence
        engine.settings.order = order
        engine.settings.threshold = tables.model.parameters.threshold
        engine.settings.longest_unknown = LONGEST_UNKNOWN
        if not unknown_words:  # pruning could settle a stretch that is no word
            engine.settings.threshold, engine.settings.longest_unknown = CERTAIN - 1, 1
        engine.final_kinds = 1 << FULL_STOP | 1 << SPACE | 1 << LINE_BREAK
        engine.users.count = 0
        for layer in layers:
            engine.users.layers[engine.users.count] = &layer.words
            engine.users.count += 1
            engine.final_kinds &= ~layer.words.kinds
            longest = max(longest, layer.words.longest)
        if longest > LONGEST_USER_WORD:
            raise ValueError("a user word is too long")
        engine.margin = LONGEST_WORD + 3 * longest  # a full stop takes three units
        self._tables, self._layers = tables, layers
        engine.model = &tables.model


cdef int judge_block(const Engine* engine, const Text* text, Workspace* work) except -1 nogil:
    if engine.weighs_evidence:
        weigh_gaps(engine.model, &work.block)
    judge_gaps(&work.block, engine.weighs_evidence, engine.settings.threshold)
    work.matches.count = 0
    if engine.users.count:
        apply_user_words(
            &engine.users, engine.model.alphabet.characters, text, engine.weighs_evidence,
            &work.block, &work.matches,
        )
    return 0


cdef int last_trusted_gap(const Block* block, int margin) noexcept nogil:
    """Where a full block hands over: at a boundary clear of its end, a certain one if any."""
    cdef int gap, found = block.count
    for gap in range(block.count - margin, block.count // 2, -1):
        if block.verdicts[gap] == CUT:
            if block.odds[gap] == CERTAIN:
                return gap
            if found == block.count:
                found = gap
    return found


cdef inline int add_spans(Workspace* work) except -1 nogil:
    cdef const Block* block = &work.block
    cdef Py_ssize_t i, end, previous = block.offsets[0], count = work.lattice.stop_count
    make_room(&work.spans, count)
    cdef Span* span = work.spans.items + work.spans.count
    span.start = previous
    for i in range(2, count):
        end = block.offsets[work.lattice.stops[i]]
        span[0].end = span[1].start = end
        # Without a branch, step past a boundary unless it ends a break of no width.
        span += (block.verdicts[work.lattice.stops[i]] == CUT) & (end > previous)
        previous = end
    work.spans.count = span - work.spans.items
    return 0


cdef int add_search_spans(const Engine* engine, const Text* text, Workspace* work) except -1 nogil:
    cdef const Block* block = &work.block
    cdef int i, gap, previous = FIRST_UNIT
    cdef Py_ssize_t width
    for i in range(2, work.lattice.stop_count):
        gap = work.lattice.stops[i]
        if block.verdicts[gap] != CUT:
            continue
        width = block.offsets[gap] - block.offsets[previous]
        if width > min(gap - previous, 2):  # three units, or an atom
            add_search_terms(engine.model, &engine.users, text, block, previous, gap, &work.spans)
        make_room(&work.spans, 1)
        work.spans.items[work.spans.count] = Span(block.offsets[previous], block.offsets[gap])
        work.spans.count += width > 0
        previous = gap
    return 0


cdef Py_ssize_t cut_block(
    const Engine* engine, const Text* text, Py_ssize_t start, int least, bint search,
    Workspace* work,
) except -1 nogil:
    """Append the spans of the block at `start`, and return where the next begins."""
    cdef Block* block = &work.block
    cdef Lattice* lattice = &work.lattice
    cdef const Edge* edge
    scan_block(engine.model.alphabet, text, start, least, engine.final_kinds, block)
    if block.full and least:
        # An overlong sentence starts its own block, so what precedes it cannot matter.
        return cut_block(engine, text, start, 0, search, work)
    judge_block(engine, text, work)
    build_lattice(engine.model, &engine.settings, block, &work.matches, False, lattice)
    if lattice.edge_count:
        edge = &lattice.edges[best_path(lattice, &work.trellis)]
        while edge.source:
            block.verdicts[edge.start] = CUT
            edge = &lattice.edges[edge.back]

    cdef int last = last_trusted_gap(block, engine.margin) if block.full else block.count
    while lattice.stops[lattice.stop_count - 1] > last:
        lattice.stop_count -= 1
    if search:
        add_search_spans(engine, text, work)
    else:
        add_spans(work)
    return block.offsets[last]


cdef Py_ssize_t cut_some(
    const Engine* engine, const Text* text, Py_ssize_t start, bint search, Workspace* work
) except -1 nogil:
    """Append a cache's worth of spans, and return where to go on."""
    cdef Py_ssize_t enough = work.spans.count + SPANS_AT_ONCE
    while start < text.length and work.spans.count < enough:
        start = cut_block(engine, text, start, BLOCK_UNITS, search, work)
    return start


cdef int cut_all(
    const Engine* engine, const Text* text, bint search, Workspace* work
) except -1 nogil:
    cdef Py_ssize_t start = 0
    while start < text.length:
        start = cut_some(engine, text, start, search, work)
    return 0
