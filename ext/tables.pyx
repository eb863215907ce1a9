"""A model's tables, read in place.

Loading checks every size. After that any content is harmless: all indices come from a hash
scaled to its table, or from a symbol of the alphabet.
"""

from libc.string cimport memcpy

from .atoms cimport UNKNOWN
from .memory cimport PyMem_RawFree, view_of, zeroed
from .units cimport CERTAIN


cdef uint32_t find_word(const Model* model, const uint16_t* symbols, int length) noexcept nogil:
    """The slot of the lexicon word with these symbols, or UNKNOWN."""
    cdef uint64_t key = 0
    cdef int i, packed_from = max(length - PACKED_UNITS, 0)
    for i in reversed(range(packed_from, length)):
        key = key << 16 | symbols[i]
    cdef uint32_t slot = symbols[0] if length == 1 else word_slot(model, key)
    for i in reversed(range(packed_from)):
        if model.words[slot].key != key:
            return UNKNOWN
        key = chained_key(model.words[slot].id, symbols[i])
        slot = word_slot(model, key)
    return slot if model.words[slot].key == key and model.words[slot].cost != NOT_A_WORD else 0


cdef class Tables:
    def __cinit__(self, Alphabet alphabet not None, sections):
        cdef Model* model = &self.model
        cdef Py_ssize_t count, symbols = alphabet.table.count
        self.alphabet, self.views = alphabet, []
        model.alphabet = &alphabet.table

        memcpy(
            &model.parameters,
            self.section(sections, "parameters", sizeof(Parameters), 1, &count),
            sizeof(Parameters),
        )
        if not (
            0 <= model.parameters.threshold < CERTAIN // 2
            and 0 <= model.parameters.payment <= NAT
            and all([0 <= cost <= 16 * IMPOSSIBLE for cost in model.parameters.length_costs])
        ):
            raise ValueError("its parameters are out of range")

        model.words = <Word*>self.section(sections, "words", sizeof(Word), symbols + 1, &count)
        model.word_hash.slots = count - symbols
        model.unigrams = <uint16_t*>self.section(sections, "unigrams", 2, count, &count)
        model.word_hash.pilots = <uint32_t*>self.section(sections, "word_pilots", 4, 1, &count)
        model.word_hash.buckets = count
        model.spellings = <Spelling*>self.section(
            sections, "spellings", sizeof(Spelling), symbols, &count
        )
        model.pairs = <uint64_t*>self.section(sections, "pairs", 8, 1, &count)
        model.pair_hash.slots = count
        model.pair_hash.pilots = <uint32_t*>self.section(sections, "pair_pilots", 4, 1, &count)
        model.pair_hash.buckets = count
        model.has_evidence = "ngram_rows" in sections
        if model.has_evidence:
            self.load_evidence(sections)

    def __dealloc__(self):
        PyMem_RawFree(self.model.symbol_weights)
        PyMem_RawFree(self.model.pattern_weights)

    @property
    def has_evidence(self):
        return self.model.has_evidence

    cdef const void* section(self, sections, str name, size_t size, Py_ssize_t least,
                             Py_ssize_t* count) except? NULL:
        if name not in sections:
            raise ValueError(f"it has no table of {name}")
        self.views.append(memoryview(sections[name]))
        cdef const void* data = view_of(self.views[len(self.views) - 1], size, count)
        if not least <= count[0] < 1 << 30 or <size_t>data % min(size, <size_t>8):
            raise ValueError(f"its table of {name} has an impossible size or place")
        return data

    cdef int load_evidence(self, sections) except -1:
        cdef Model* model = &self.model
        cdef Py_ssize_t i, count, symbols = model.alphabet.count
        model.buckets = <Bucket*>self.section(
            sections, "ngram_rows", sizeof(Bucket), symbols + 1, &count
        )
        model.bucket_span = count - symbols

        cdef const uint32_t* rows = <uint32_t*>self.section(
            sections, "symbol_rows", 8, symbols, &count
        )
        model.symbol_weights = <SymbolWeights*>zeroed(symbols, sizeof(SymbolWeights))
        for i in range(symbols):
            model.symbol_weights[i].near = spread(rows[2 * i])
            model.symbol_weights[i].far = spread(rows[2 * i + 1]) & 0xFFFFFFFFU

        rows = <uint32_t*>self.section(sections, "pattern_rows", 4, PATTERNS, &count)
        model.pattern_weights = <uint64_t*>zeroed(PATTERNS, sizeof(uint64_t))
        for i in range(PATTERNS):
            model.pattern_weights[i] = spread(rows[i])
        return 0
