class Characters:
    """Each character's `Kind`, and its folded form: plain width, lower case, simplified."""

    def __init__(self, kinds: bytes | memoryview, folds: bytes | memoryview) -> None:
        """Both tables are sorted pairs of 32-bit numbers, the first of each a code point."""

    @property
    def kinds(self) -> memoryview: ...
    @property
    def folds(self) -> memoryview: ...
    def fold(self, string: str) -> str:
        """The folded text, which has the same length."""

    def kind(self, character: str) -> int: ...
