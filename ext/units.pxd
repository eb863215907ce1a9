from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t

from .characters cimport Characters, CharacterTable
from .text cimport Text
from .wordset cimport Words, WordSet


# A symbol's traits, as model files store them.
cdef enum:
    TYPE_MASK = 15  # its type, a feature of the evidence
    ALONE = 16  # it is never part of a longer word

cdef enum:
    GLUED = 32  # the second half of a break
    RESERVED = 64  # part of a forced user word

    MOST_UNITS = 16384
    BLOCK_ROOM = MOST_UNITS + 32  # for the unit that fills a block, its breaks and padding
    FIRST_UNIT = 2  # a block starts and ends with a break of no width

    # Verdicts on a gap.
    JOIN = 0
    CUT = 1
    OPEN = 2
    CONTESTED = 3  # open beside a user word, where nothing is pruned

    CERTAIN = 16000  # odds that stand for a rule; learned odds stay far below


cdef struct SymbolTable:
    const CharacterTable* characters
    const Words* names
    const uint8_t* traits
    uint32_t* basic  # kind << 24 | traits << 16 | symbol, for the basic plane
    Py_ssize_t count


# Gap i lies before unit i. A break takes two units, so that no evidence reaches across it.
cdef struct Block:
    int count
    bint full  # it ends for lack of room, perhaps inside a word
    uint16_t[BLOCK_ROOM] symbols
    uint8_t[BLOCK_ROOM] traits
    Py_ssize_t[BLOCK_ROOM] offsets  # unit i is text[offsets[i]:offsets[i + 1]]
    int16_t[BLOCK_ROOM] odds  # log-odds that gap i is a boundary
    uint8_t[BLOCK_ROOM] verdicts


cdef class Alphabet:
    cdef SymbolTable table
    cdef readonly Characters characters
    cdef readonly list names
    cdef readonly bytes traits
    cdef WordSet index


cdef void scan_block(
    const SymbolTable* table,
    const Text* text,
    Py_ssize_t start,
    int least,
    uint32_t final_kinds,
    Block* block,
) noexcept nogil
