"""Spelling correction: the words that maximise P(words) · P(typed text | words)."""

from .corrector import Correction, Corrector, Edit

__all__ = ["Correction", "Corrector", "Edit"]
