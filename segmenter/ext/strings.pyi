from typing import NamedTuple

class Token(NamedTuple):
    """A word and its place in the text: `text[start:end] == word`."""

    word: str
    start: int
    end: int
