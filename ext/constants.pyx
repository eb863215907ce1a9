"""The kernel's constants, for the Python that reads and writes its tables."""

cimport segmenter.ext.atoms as atoms
cimport segmenter.ext.characters as characters
cimport segmenter.ext.tables as tables
cimport segmenter.ext.units as units


class Kind:
    PUNCTUATION = characters.PUNCTUATION
    HAN = characters.HAN
    LETTER = characters.LETTER
    DIGIT = characters.DIGIT
    OTHER_LETTER = characters.OTHER_LETTER
    MARK = characters.MARK
    PICTOGRAPH = characters.PICTOGRAPH
    FLAG_LETTER = characters.FLAG_LETTER
    PREFIX = characters.PREFIX
    CONTROL = characters.CONTROL
    FULL_STOP = characters.FULL_STOP
    SPACE = characters.SPACE
    LINE_BREAK = characters.LINE_BREAK


class Symbol:
    UNKNOWN = atoms.UNKNOWN
    BREAK = atoms.BREAK
    RARE_HAN = atoms.RARE_HAN
    SIGN = atoms.SIGN
    WORD = atoms.WORD
    EMOJI = atoms.EMOJI
    ADDRESS = atoms.ADDRESS
    CODE = atoms.CODE
    ONE_DIGIT = atoms.ONE_DIGIT
    FIRST_NAMED = atoms.FIRST_NAMED


class Trait:
    TYPE_MASK = units.TYPE_MASK
    ALONE = units.ALONE


class Cost:
    NAT = tables.NAT
    IMPOSSIBLE = tables.IMPOSSIBLE
    STORED_IMPOSSIBLE = tables.STORED_IMPOSSIBLE
    NOT_A_WORD = tables.NOT_A_WORD


class Layout:
    PACKED_UNITS = tables.PACKED_UNITS
    LONGEST_UNKNOWN = tables.LONGEST_UNKNOWN
    LONGEST_WORD = tables.LONGEST_WORD
    ID_MASK = tables.ID_MASK
    EXTENDS = tables.EXTENDS
    PATTERNS = tables.PATTERNS
    BUCKET_ROWS = tables.BUCKET_ROWS
    ODDS_STEPS = tables.ODDS_STEPS
