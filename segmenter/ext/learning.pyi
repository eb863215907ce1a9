from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .units import Alphabet

def scan_units(alphabet: Alphabet, string: str) -> tuple[NDArray[np.uint16], NDArray[np.int64]]:
    """The units' symbols, and their offsets followed by the string's length."""

def patterns(symbols: NDArray[np.uint16], alphabet: Alphabet) -> NDArray[np.int32]:
    """The pattern of types and repeats that ends at each unit."""

class GapModel:
    """A logistic model of gaps. Each unit names some rows of a table of weights."""

    def __init__(
        self,
        rows: NDArray[np.int32],
        taps: Sequence[tuple[int, int, int]],
        table: NDArray[np.float32],
    ) -> None:
        """A tap (shift, column, lane) adds table[rows[gap + shift, column], lane] to a gap.

        The second half of a table row holds the sums of its weights' squared gradients.
        """

    def odds(self) -> NDArray[np.float32]: ...
    def descend(
        self,
        labels: NDArray[np.int8],
        prior_odds: NDArray[np.float32],
        passes: int,
        rate: float,
        dropout: Sequence[float],
    ) -> None:
        """Update the table by AdaGrad. A negative label is skipped; each tap has its dropout."""
