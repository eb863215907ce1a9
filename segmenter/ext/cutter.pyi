from collections.abc import Callable

from ..api import Segmenter
from .decoder import Decoder
from .strings import Token

class Cutter(Decoder):
    def cut(self, text: str, *, search: bool = False) -> list[str]:
        """Return the words of `text`. With `search`, each follows the words inside it."""

    def tokenize(self, text: str, *, search: bool = False) -> list[Token]:
        """Return the words of `cut` with their offsets."""

def set_default(load: Callable[[], Segmenter]) -> None:
    """Say how to make the default segmenter, which happens on first use."""

def default_segmenter() -> Segmenter: ...
def cut(text: str, *, search: bool = False) -> list[str]:
    """Return the words of `text` by the default model. They rejoin to it."""

def tokenize(text: str, *, search: bool = False) -> list[Token]:
    """Return the words of `cut` as `(word, start, end)` named tuples."""

def cut_batch(decoder: Decoder, strings: tuple[str, ...], search: bool) -> list[list[str]]:
    """Cut all the strings in one release of the GIL."""
