from .decoder import Decoder
from .strings import Token

class Cutter(Decoder):
    def cut(self, text: str, *, search: bool = False) -> list[str]:
        """Return the words of `text`. With `search`, each follows the words inside it."""

    def tokenize(self, text: str, *, search: bool = False) -> list[Token]:
        """Return the words of `cut` with their offsets."""

def cut_batch(decoder: Decoder, strings: tuple[str, ...], search: bool) -> list[list[str]]:
    """Cut all the strings in one release of the GIL."""
