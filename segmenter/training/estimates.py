"""Everything that training learns, before it is packed for the kernel."""

from dataclasses import dataclass

from ..ext.units import Alphabet
from .evidence import Evidence
from .smoothing import LanguageModel
from .spelling import Spelling


@dataclass(frozen=True)
class Weighting:
    """How the decoder combines the evidence with the language model."""

    language: float = 1.0  # the weight of log P(words) against the evidence's log-odds
    threshold: float = 4.0  # in nats: an edge that contradicts more than this is pruned


@dataclass(frozen=True)
class Estimates:
    alphabet: Alphabet
    words: list[str]  # of symbols, numbered as in `language`
    language: LanguageModel
    spelling: Spelling
    evidence: Evidence | None
    weighting: Weighting
