"""What search mode adds to a token: the words inside it, and the parts of its atoms."""

from .atoms cimport BREAK, EMOJI, ONE_DIGIT, PERCENTAGE
from .characters cimport DIGIT, LETTER, MARK, OTHER_LETTER, Character, CharacterTable, peek
from .tables cimport LONGEST_WORD, find_word
from .text cimport Span, make_room
from .matching cimport FORBID, rule_for


cdef struct Terms:
    const CharacterTable* table
    const UserWords* users
    const Text* text
    Spans* spans


cdef inline int rule_of(const Terms* terms, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    return terms.users.count and rule_for(terms.users, terms.table, terms.text, start, end)


cdef int add_term(const Terms* terms, Py_ssize_t start, Py_ssize_t end) except -1 nogil:
    if rule_of(terms, start, end) != FORBID:
        make_room(terms.spans, 1)
        terms.spans.items[terms.spans.count] = Span(start, end)
        terms.spans.count += 1
    return 0


cdef int add_parts(const Terms* terms, Py_ssize_t start, Py_ssize_t end) except -1 nogil:
    """Add the runs between an atom's signs and, of a mixed run, its letters and digits."""
    cdef Py_ssize_t position = start, part = start, run = start
    cdef unsigned int kind, previous = MARK
    cdef Character character
    while True:
        character = peek(terms.table, terms.text, position)
        kind = character.kind if position < end else 0
        if kind != MARK and kind != previous:
            if kind != LETTER and kind != DIGIT:
                if part < run < position:
                    add_term(terms, run, position)
                if part < position and position - part < end - start:
                    add_term(terms, part, position)
                if position >= end:
                    return 0
                part = run = character.end
                kind = MARK
            elif previous != MARK:
                add_term(terms, run, position)
                run = position
            previous = kind
        position = character.end


cdef int add_search_terms(
    const Model* model, const UserWords* users, const Text* text, const Block* block,
    int start, int end, Spans* spans,
) except -1 nogil:
    """Add the terms of the token that covers units start:end, but not the token itself."""
    cdef Terms terms = Terms(model.alphabet.characters, users, text, spans)
    cdef const Py_ssize_t* offsets = &block.offsets[0]
    cdef int first, last, symbol, kind
    for first in range(start, end):
        symbol = block.symbols[first]
        if symbol == BREAK:
            continue
        if offsets[first + 1] - offsets[first] > 1 and symbol != EMOJI:
            kind = peek(terms.table, text, offsets[first]).kind
            if (kind == LETTER or kind == DIGIT) and not ONE_DIGIT <= symbol <= PERCENTAGE:
                add_parts(&terms, offsets[first], offsets[first + 1])
            if LETTER <= kind <= OTHER_LETTER and end - start > 1:
                add_term(&terms, offsets[first], offsets[first + 1])
        for last in range(first + 2, min(end + (first > start), first + LONGEST_WORD + 1)):
            if block.symbols[last - 1] != BREAK and (
                find_word(model, &block.symbols[first], last - first)
                or rule_of(&terms, offsets[first], offsets[last])
            ):
                add_term(&terms, offsets[first], offsets[last])
    return 0
