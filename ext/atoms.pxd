from .characters cimport CharacterTable
from .text cimport Text


# The symbols that every model has; a model's own characters and words follow them.
cdef enum:
    UNKNOWN = 0  # names the unknown word; no unit has it
    BREAK = 1  # whitespace, and the start and end of a sentence
    RARE_HAN = 2
    SIGN = 3
    WORD = 4
    EMOJI = 5
    ADDRESS = 6  # URL or e-mail
    CODE = 7  # date, time, version, fraction
    ONE_DIGIT = 8  # two to four digits follow
    MANY_DIGITS = 12
    DECIMAL = 13
    PERCENTAGE = 14
    FIRST_NAMED = 15

cdef enum:
    LOOKAHEAD = 512  # no rule reads this many characters past the end of its atom


cdef struct Atom:
    Py_ssize_t end
    int symbol


cdef Atom scan_atom(
    const CharacterTable* table, const Text* text, Py_ssize_t start
) noexcept nogil
