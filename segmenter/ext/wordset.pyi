from collections.abc import Iterable

from .characters import Characters

class WordSet:
    """An immutable map from folded strings to numbers from 1 to 65,535."""

    def __init__(
        self,
        characters: Characters,
        entries: Iterable[tuple[str, int]],
        inherited: Iterable[WordSet] = (),
    ) -> None:
        """Take the inherited entries, then the new ones. The last entry for a word wins."""

    def __len__(self) -> int:
        """The number of entries, replaced ones included."""

    def items(self) -> list[tuple[str, int]]: ...
    def get(self, string: str) -> int:
        """The string's value, or 0."""
