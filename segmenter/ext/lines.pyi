from .decoder import Decoder

def write_lines(
    decoder: Decoder,
    string: str,
    delimiter: bytes | None,
    search: bool,
    column: int,
    line_has_words: bool,
    whole: bool,
    closes: bool,
) -> tuple[bytes, int]:
    """Return the output, as JSON if there is no delimiter, and how many characters it covers.

    `column` and `line_has_words` describe the line that the string continues. Unless it is
    `whole`, what later text could change is left. If it `closes`, its last line is ended.
    """

def last_break(decoder: Decoder, string: str, start: int) -> int:
    """The last place from `start` on where a split changes no token, or 0."""
