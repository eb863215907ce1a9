"""Learning curves: accuracy against the size of the corpus, by estimator and order."""

import random
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..api import Segmenter
from ..errors import InputError
from ..training import train
from ..training.smoothing import ESTIMATORS
from .evaluation import tally, total
from .perplexity import Surprise, tally_surprise
from .systems import ORDER_NAMES

SIZE_RATIO = 3  # between one sample and the next
SMALLEST_WORDS = 1000
LEAST_SIZES = 4
MOST_HELD_OUT = 2000  # sentences
WITH_EVIDENCE = "kn"  # evidence is slow to learn, so only the default estimator gets it


@dataclass(frozen=True)
class Curve:
    estimator: str
    order: int
    evidence: bool
    f1: list[float]
    surprise: list[Surprise]


@dataclass(frozen=True)
class LearningCurves:
    sizes: list[int]  # in words
    curves: list[Curve]
    test_sentences: int
    held_out: bool  # the test sentences come from the corpus


def learning_curves(
    corpus: Sequence[str], gold: Sequence[str] | None = None, *, evidence: bool = True
) -> LearningCurves:
    """Train on nested random samples of segmented lines. Without `gold`, hold out a tenth."""
    lines, held_out = list(corpus), gold is None
    random.Random(0).shuffle(lines)
    if gold is None:
        if len(lines) < 2:
            raise InputError("a corpus of one line leaves nothing to test on; give gold text too")
        count = min(max(len(lines) // 10, 1), MOST_HELD_OUT)
        gold, lines = lines[:count], lines[count:]
    test = [line.split() for line in gold]
    texts = ["".join(words) for words in test]
    words_so_far = list(accumulate(len(line.split()) for line in lines))
    counts = _sample_sizes(words_so_far)

    curves = [Curve(name, order, False, [], []) for name in ESTIMATORS for order in ORDER_NAMES]
    curves += [Curve(WITH_EVIDENCE, order, True, [], []) for order in ORDER_NAMES if evidence]
    for count in counts:
        for name in ESTIMATORS:
            sample = ([line] for line in lines[:count])  # a bare string would be a path
            model = train(sample, smoothing=name, evidence=evidence and name == WITH_EVIDENCE)
            for curve in (curve for curve in curves if curve.estimator == name):
                segmenter = Segmenter(model, order=curve.order, evidence=curve.evidence)
                curve.f1.append(total(tally(test, segmenter.cut_many(texts))).f1)
                surprise = tally_surprise(segmenter, test).sum(axis=0)
                curve.surprise.append(Surprise(*surprise.tolist()))
    sizes = [words_so_far[count - 1] for count in counts]
    return LearningCurves(sizes, curves, len(test), held_out)


def _sample_sizes(words_so_far: list[int]) -> list[int]:
    """How many lines each sample takes, from the smallest to all."""
    sizes = [float(words_so_far[-1])]
    while len(sizes) < LEAST_SIZES or sizes[-1] / SIZE_RATIO >= SMALLEST_WORDS:
        sizes.append(sizes[-1] / SIZE_RATIO)
    return sorted({bisect_left(words_so_far, size) + 1 for size in sizes})
