import numpy as np
from numpy.typing import NDArray

from .units import Alphabet

def scan_units(alphabet: Alphabet, string: str) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
    """The units' symbols, and their offsets followed by the string's length."""

def patterns(symbols: NDArray[np.uint16], alphabet: Alphabet) -> NDArray[np.int32]:
    """The pattern of types and repeats that ends at each unit."""

def descend(
    rows: NDArray[np.int32],
    labels: NDArray[np.int8],
    table: NDArray[np.float32],
    starts: NDArray[np.int64],
    run: int,
    rate: float,
    dropout: NDArray[np.float32],
    seed: int,
) -> None:
    """Update `table` on the `run` gaps from each start. A negative label is skipped."""
