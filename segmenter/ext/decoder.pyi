from .tables import Tables
from .wordset import WordSet

LONGEST_USER_WORD: int

class Decoder:
    """A model with options and layers of user words. It can be initialised only once."""

    def __init__(
        self,
        tables: Tables,
        order: int,
        evidence: bool,
        unknown_words: bool,
        layers: tuple[WordSet, ...],
    ) -> None: ...
