from libc.stdint cimport int32_t, uint16_t, uint32_t, uint64_t

from .units cimport Alphabet, SymbolTable


cdef enum:
    NAT = 512  # a cost is -log P in these units
    IMPOSSIBLE = 1 << 20  # the cost of probability zero
    STORED_IMPOSSIBLE = 0xFFFE  # the same in 16 bits
    NOT_A_WORD = 0xFFFF

cdef enum:
    PACKED_UNITS = 4  # a word up to this long is its own key
    LONGEST_UNKNOWN = 8
    LONGEST_WORD = 64
    ID_MASK = 0xFFFFFF
    EXTENDS = 1 << 24  # a longer word ends with this one
    PATTERNS = 1 << 14
    BUCKET_ROWS = 4
    ODDS_STEPS = 16  # evidence weights count in these parts of a nat


# Each bucket's low 16 bits are its pilot. The high ones are a Bloom filter of its keys, which
# spares most lookups of an absent key the wait for memory.
cdef struct PerfectHash:
    const uint32_t* pilots
    uint64_t buckets
    uint64_t slots


cdef struct Word:
    uint64_t key
    uint32_t id  # with EXTENDS; only ever part of a key, never an index
    uint16_t cost  # under the distribution that bigrams back off to
    uint16_t backoff  # 0 if no bigram starts with the word


cdef struct Spelling:
    uint16_t alone, first, inner, last


# A row holds an n-gram's weights for four gaps, from two before its last unit to the one after.
cdef struct Bucket:
    uint32_t[BUCKET_ROWS] tags
    uint32_t[BUCKET_ROWS] rows


cdef struct SymbolWeights:
    uint64_t near  # four biased 16-bit lanes, for the same gaps as a row
    uint64_t far  # two more, for the gaps after those


cdef struct Parameters:
    int32_t threshold  # in steps of odds
    int32_t payment  # the cost of one step
    int32_t[LONGEST_UNKNOWN + 2] length_costs  # the last serves every longer word


cdef struct Model:
    const SymbolTable* alphabet
    Parameters parameters
    const Word* words  # one for each symbol, then those placed by word_hash
    const uint16_t* unigrams  # beside words
    const Spelling* spellings
    const uint64_t* pairs  # first id << 40 | second id << 16 | cost
    PerfectHash word_hash
    PerfectHash pair_hash
    bint has_evidence
    const Bucket* buckets
    uint64_t bucket_span
    SymbolWeights* symbol_weights
    uint64_t* pattern_weights


cdef class Tables:
    cdef Model model
    cdef readonly Alphabet alphabet
    cdef list views
    cdef const void* section(self, sections, str name, size_t size, Py_ssize_t least,
                             Py_ssize_t* count) except? NULL
    cdef int load_evidence(self, sections) except -1


cdef inline uint64_t scale(uint64_t mixed, uint64_t size) noexcept nogil:
    """A number below `size`, which is at most 2^32, from the high bits of a hash."""
    return (mixed >> 32) * size >> 32


cdef inline uint64_t mix(uint64_t key) noexcept nogil:
    key *= 0x9E3779B97F4A7C15ULL
    return (key ^ key >> 32) * 0xD6E8FEB86659FD93ULL


cdef inline uint64_t piloted(uint64_t mixed, uint64_t pilot, uint64_t slots) noexcept nogil:
    return scale((mixed ^ pilot * 0x9E3779B97F4A7C15ULL) * 0xBF58476D1CE4E5B9ULL, slots)


cdef inline uint32_t filter_bits(uint64_t mixed) noexcept nogil:
    return 0x10000U << (mixed >> 24 & 15) | 0x10000U << (mixed >> 28 & 15)


cdef inline uint32_t slot_of(const PerfectHash* table, uint64_t key) noexcept nogil:
    cdef uint64_t mixed = mix(key)
    cdef uint32_t pilot = table.pilots[scale(mixed, table.buckets)]
    cdef uint32_t possible = -<uint32_t>(filter_bits(mixed) & ~pilot == 0)
    return <uint32_t>piloted(mixed, <uint16_t>pilot, table.slots) & possible


cdef inline uint32_t word_slot(const Model* model, uint64_t key) noexcept nogil:
    """Where the word is if the lexicon has it. Its key there says whether it does."""
    return <uint32_t>model.alphabet.count + slot_of(&model.word_hash, key)


# Keys hold a word's symbols from last to first, 16 bits each. A word too long for that is keyed
# by the id of its remainder and its first symbol, so no two words share a key.
cdef inline uint64_t chained_key(uint32_t remainder, uint16_t symbol) noexcept nogil:
    return 0xFFFF000000000000ULL | <uint64_t>(remainder & ID_MASK) << 16 | symbol


cdef inline uint64_t pair_key(uint32_t first, uint32_t second) noexcept nogil:
    return <uint64_t>first << 24 | second


cdef inline int32_t widen(uint16_t cost) noexcept nogil:
    return <int32_t>cost if cost < STORED_IMPOSSIBLE else <int32_t>IMPOSSIBLE


# An n-gram's tag is its last two symbols. Its bucket is the tag's home plus the symbol before
# them (0 for a bigram), so bucket and tag together identify it exactly.
cdef inline uint64_t home_of(uint32_t tag, uint64_t span) noexcept nogil:
    return scale(tag * 0xD6E8FEB86659FD93ULL, span)


cdef inline uint32_t pattern_of(
    uint32_t types, uint16_t first, uint16_t second, uint16_t third
) noexcept nogil:
    """The last three types, and whether the last unit repeats either one before it."""
    return (types & 0xFFF) << 2 | (third == first) << 1 | (third == second)


cdef inline uint64_t spread(uint32_t row) noexcept nogil:
    """A row's signed bytes, stored for lanes 0, 2, 1 and 3, as 16-bit lanes raised by 128."""
    cdef uint64_t lanes = row ^ 0x80808080U
    return (lanes | lanes << 24) & 0x00FF00FF00FF00FFULL


cdef uint32_t find_word(const Model* model, const uint16_t* symbols, int length) noexcept nogil
