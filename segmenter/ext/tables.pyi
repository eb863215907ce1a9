from collections.abc import Mapping

from .units import Alphabet

class Tables:
    """The kernel's view of a model's sections. Raises ValueError for an impossible one."""

    def __init__(self, alphabet: Alphabet, sections: Mapping[str, memoryview]) -> None: ...
    @property
    def alphabet(self) -> Alphabet: ...
    @property
    def has_evidence(self) -> bool: ...
