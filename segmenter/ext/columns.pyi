from typing import Any

from .decoder import Decoder

def cut_column(
    decoder: Decoder, offsets: Any, data: Any, large: bool
) -> tuple[bytearray, bytes, int]:
    """Given a column's buffers, return the offsets of the lists and of the words, and their count.

    Offsets have 64 bits if `large`, else 32. The words' offsets point into `data`.
    """
