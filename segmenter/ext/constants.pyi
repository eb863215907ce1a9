"""The kernel's constants. Each is explained where it is declared, in `ext/*.pxd`."""

class Kind:
    PUNCTUATION: int
    HAN: int
    LETTER: int
    DIGIT: int
    OTHER_LETTER: int
    MARK: int
    PICTOGRAPH: int
    FLAG_LETTER: int
    PREFIX: int
    CONTROL: int
    FULL_STOP: int
    SPACE: int
    LINE_BREAK: int

class Symbol:
    UNKNOWN: int
    BREAK: int
    RARE_HAN: int
    SIGN: int
    WORD: int
    EMOJI: int
    ADDRESS: int
    CODE: int
    ONE_DIGIT: int
    FIRST_NAMED: int

class Trait:
    TYPE_MASK: int
    ALONE: int

class Cost:
    NAT: int
    IMPOSSIBLE: int
    STORED_IMPOSSIBLE: int
    NOT_A_WORD: int

class Layout:
    PACKED_UNITS: int
    LONGEST_UNKNOWN: int
    LONGEST_WORD: int
    ID_MASK: int
    EXTENDS: int
    PATTERNS: int
    BUCKET_ROWS: int
    ODDS_STEPS: int
