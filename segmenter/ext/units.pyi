from .characters import Characters

MOST_SYMBOLS: int

class Alphabet:
    """A model's symbols: the fixed ones, then one for each name. Each has a byte of `Trait`s."""

    def __init__(self, characters: Characters, names: list[str], traits: bytes) -> None: ...
    @property
    def characters(self) -> Characters: ...
    @property
    def names(self) -> list[str]: ...
    @property
    def traits(self) -> bytes: ...
