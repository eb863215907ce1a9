"""The segmenters that a comparison runs, and which of them it sets against each other."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..api import Segmenter

ORDER_NAMES = {1: "unigram", 2: "bigram"}


@dataclass(frozen=True)
class System:
    name: str
    segmenter: Segmenter


Pair = tuple[System, System]


def setting_name(order: int, evidence: bool) -> str:
    return ORDER_NAMES[order] + (" + evidence" if evidence else "")


class Lineup:
    """Each model at both orders, without evidence and, if its segmenter uses any, with it."""

    def __init__(self, models: Mapping[str, Segmenter]) -> None:
        self._by_model = [
            [
                System(
                    (f"{name}: " if len(models) > 1 else "") + setting_name(order, evidence),
                    segmenter.with_options(order=order, evidence=evidence),
                )
                for evidence in sorted({False, segmenter.evidence})
                for order in ORDER_NAMES
            ]
            for name, segmenter in models.items()
        ]
        self.systems = [system for systems in self._by_model for system in systems]
        self.baseline = self._by_model[0][-1]  # what `cut` would use with the first model

    def rivals(self) -> list[Pair]:
        """Whose cuts to show side by side: the orders of one model, or the first and each other."""
        return self._models() or [(self._by_model[0][-2], self.baseline)]

    def steps(self) -> list[Pair]:
        """The pairs that differ in one respect: order, evidence or model."""
        pairs: list[Pair] = []
        for systems in self._by_model:
            pairs += zip(systems[::2], systems[1::2], strict=True)
            pairs += zip(systems, systems[2:], strict=False)
        return pairs + self._models()

    def _models(self) -> list[Pair]:
        return [(self.baseline, systems[-1]) for systems in self._by_model[1:]]
