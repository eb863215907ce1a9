from collections.abc import Iterable

from .decoder import Decoder

def log_probabilities(decoder: Decoder, words: Iterable[str]) -> list[float]:
    """Each word's log-probability after those before it.

    A word that the rules would split, as at a comma, is priced as its parts.
    """

def knows(decoder: Decoder, word: str) -> bool: ...
