"""Find users' words in a block, and settle or reopen the gaps around them."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport qsort

from .atoms cimport BREAK
from .characters cimport read_folded
from .memory cimport reserve
from .tables cimport NAT, ODDS_STEPS
from .units cimport CERTAIN, CONTESTED, CUT, FIRST_UNIT, JOIN, RESERVED
from .wordset cimport MAY_BE_WORD, MAY_CONTINUE, consult_filter, find_value, hash_step

FORBIDDEN, PREFERRED, FORCED = FORBID, PREFER, FORCE

cdef enum:
    DROPPED = 0
    REACH = 2  # gaps reopened on each side of a contested edge

# For a preferred word of one unit, two, and more: the most that it costs, and the odds against
# its edges at which the context clearly reads across it. Short words often match by accident.
cdef int[3] CEILINGS = [9 * NAT, 2 * NAT, -4 * NAT]
cdef int[3] HOPELESS = [ODDS_STEPS, 9 * ODDS_STEPS, 18 * ODDS_STEPS]


cdef int add_match(Matches* matches, Match match) except -1 nogil:
    matches.items = <Match*>reserve(matches.items, &matches.capacity, matches.count, sizeof(Match))
    matches.items[matches.count] = match
    matches.count += 1
    return 0


cdef int by_start(const void* left, const void* right) noexcept nogil:
    cdef const Match* a = <const Match*>left
    cdef const Match* b = <const Match*>right
    return a.start - b.start or a.end - b.end or a.rank - b.rank


cdef int by_end(const void* left, const void* right) noexcept nogil:
    cdef const Match* a = <const Match*>left
    cdef const Match* b = <const Match*>right
    return a.end - b.end or a.rule - b.rule or a.start - b.start or a.rank - b.rank


cdef void sort_by_end(Matches* matches) noexcept nogil:
    if matches.count > 1:
        qsort(matches.items, matches.count, sizeof(Match), by_end)


cdef int rule_for(
    const UserWords* users, const CharacterTable* table, const Text* text,
    Py_ssize_t start, Py_ssize_t end,
) noexcept nogil:
    cdef int layer, rule
    for layer in reversed(range(users.count)):
        rule = find_value(users.layers[layer], table, text, start, end)
        if rule:
            return rule
    return 0


cdef int find_in_layer(
    const Words* layer, int rank, const CharacterTable* table, const Text* source,
    const Block* block, Matches* matches,
) except -1 nogil:
    """Add each word that starts and ends at a gap, so none inside an atom."""
    cdef Words words = layer[0]
    cdef Text text = source[0]
    cdef Py_ssize_t position, limit = block.offsets[block.count]
    cdef uint64_t state
    cdef uint32_t answer
    cdef int start, end, rule
    for start in range(FIRST_UNIT, block.count - 2):
        if block.symbols[start] == BREAK:
            continue
        position, state, end = block.offsets[start], 0, start
        for _ in range(words.longest):
            state = hash_step(state, read_folded(table, &text, &position))
            answer = consult_filter(&words, state)
            if answer & MAY_BE_WORD:
                while block.offsets[end] < position:
                    end += 1
                if block.offsets[end] == position:
                    rule = find_value(layer, table, source, block.offsets[start], position)
                    if rule:
                        add_match(matches, Match(start, end, rule, rank, 0, 0, 0))
            if not answer & MAY_CONTINUE or position >= limit:
                break
    return 0


cdef inline bint same_start_follows(const Matches* matches, Py_ssize_t i) noexcept nogil:
    return i + 1 < matches.count and matches.items[i + 1].start == matches.items[i].start


cdef void settle(Block* block, const Match* match) noexcept nogil:
    cdef int gap
    for gap in range(match.start + 1, match.end):
        block.odds[gap], block.verdicts[gap] = -CERTAIN, JOIN
    block.odds[match.start], block.verdicts[match.start] = CERTAIN, CUT
    block.odds[match.end], block.verdicts[match.end] = CERTAIN, CUT


cdef void reopen(Block* block, int first, int last) noexcept nogil:
    cdef int gap
    for gap in range(max(first, 0), min(last, block.count) + 1):
        if -CERTAIN < block.odds[gap] < CERTAIN:
            block.verdicts[gap] = CONTESTED


cdef void contest(Block* block, const Match* match) noexcept nogil:
    """Leave it to the lattice whether the word stands."""
    cdef int gap
    if block.verdicts[match.start] != CUT:
        reopen(block, match.start - REACH, match.start + REACH)
    if block.verdicts[match.end] != CUT:
        reopen(block, match.end - REACH, match.end + REACH)
    for gap in range(match.start + 1, match.end):
        if block.verdicts[gap] == CUT:
            block.verdicts[gap] = CONTESTED


cdef void drop_others(Matches* matches) noexcept nogil:
    cdef Py_ssize_t i, kept = 0
    for i in range(matches.count):
        matches.items[kept] = matches.items[i]
        kept += matches.items[i].rule != DROPPED
    matches.count = kept


cdef void force(Block* block, Matches* matches) noexcept nogil:
    """Settle forced words, leftmost and then longest first, and drop all that touch them."""
    cdef Py_ssize_t i
    cdef const Match* longest = NULL
    cdef int unit, covered = 0
    for i in range(matches.count):
        if matches.items[i].rule == FORCE and matches.items[i].start >= covered:
            longest = &matches.items[i]
        if longest != NULL and not same_start_follows(matches, i):
            settle(block, longest)
            for unit in range(longest.start, longest.end):
                block.traits[unit] |= RESERVED
            covered, longest = longest.end, NULL
    if covered:
        for i in range(matches.count):
            for unit in range(matches.items[i].start, matches.items[i].end):
                if block.traits[unit] & RESERVED:
                    matches.items[i].rule = DROPPED
                    break


cdef void choose_preferred(const Block* block, Matches* matches) noexcept nogil:
    """Drop the preferred words that the context rules out, then those inside longer ones."""
    cdef Match* match
    cdef Match* last = NULL
    cdef Py_ssize_t i
    cdef int size, against
    for i in range(matches.count):
        match = &matches.items[i]
        if match.rule != PREFER:
            continue
        size = min(match.end - match.start, 3) - 1
        against = -min(block.odds[match.start], 0) - min(block.odds[match.end], 0)
        if against > HOPELESS[size] or last != NULL and match.end <= last.end:
            match.rule = DROPPED
            continue
        if last != NULL and last.start == match.start:
            last.rule = DROPPED
        match.cost = CEILINGS[size]
        last = match


cdef bint overlaps_next(const Matches* matches, Py_ssize_t i) noexcept nogil:
    cdef int end = matches.items[i].end
    for i in range(i + 1, matches.count):
        if matches.items[i].start >= end:
            break
        if matches.items[i].rule == PREFER:
            return True
    return False


cdef int apply_user_words(
    const UserWords* users, const CharacterTable* table, const Text* text,
    Block* block, Matches* matches,
) except -1 nogil:
    """Revise the block's verdicts, and leave in `matches` what the lattice has to act on."""
    cdef Py_ssize_t i
    cdef Match* match
    cdef int layer, covered = 0
    for layer in range(users.count):
        find_in_layer(users.layers[layer], layer, table, text, block, matches)
    if not matches.count:
        return 0
    if users.count > 1:
        qsort(matches.items, matches.count, sizeof(Match), by_start)
        for i in range(matches.count):
            if same_start_follows(matches, i) and matches.items[i + 1].end == matches.items[i].end:
                matches.items[i].rule = DROPPED
    force(block, matches)
    choose_preferred(block, matches)
    drop_others(matches)
    for i in range(matches.count):
        match = &matches.items[i]
        if match.rule == FORBID:
            if match.end - match.start == 1:  # a single unit has no other reading
                match.rule = DROPPED
            else:
                reopen(block, match.start, match.end)
            continue
        if (
            block.verdicts[match.start] == CUT == block.verdicts[match.end]
            and match.start >= covered
            and not overlaps_next(matches, i)
        ):
            settle(block, match)
            match.rule = DROPPED
        else:
            contest(block, match)
        covered = match.end
    drop_others(matches)
    sort_by_end(matches)
    return 0
