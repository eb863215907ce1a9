"""Fast, accurate Chinese word segmentation."""

from __future__ import annotations

from .api import Segmenter, boundary_probabilities, cut_arrow, cut_many, nbest
from .errors import InputError, ModelError
from .ext.cutter import cut, tokenize
from .ext.strings import Token

TYPE_CHECKING = False  # importing `typing` would slow every start
if TYPE_CHECKING:
    from .analysis.averaging import Average
    from .analysis.discovery import discover
    from .analysis.evaluation import evaluate
    from .correction import Corrector
    from .training import train

__version__ = "0.1.0"
__all__ = [
    "Average",
    "Corrector",
    "InputError",
    "ModelError",
    "Segmenter",
    "Token",
    "boundary_probabilities",
    "cut",
    "cut_arrow",
    "cut_many",
    "discover",
    "evaluate",
    "nbest",
    "tokenize",
    "train",
]

# These need numpy or more, which cutting must not wait for.
_LAZY = {
    "Average": ".analysis.averaging",
    "Corrector": ".correction",
    "discover": ".analysis.discovery",
    "evaluate": ".analysis.evaluation",
    "train": ".training",
}


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_LAZY[name], __name__), name)
