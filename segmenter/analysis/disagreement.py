"""Where two segmenters differ on text that has no gold cut."""

from collections import Counter
from dataclasses import dataclass, field

from ..uncertainty import path_scores
from .stretches import Words, stretches
from .systems import Pair


@dataclass(frozen=True)
class Dispute:
    """A line that the two cut differently."""

    where: str
    stretches: list[tuple[Words, ...]]  # each system's words
    scores: list[list[float]]  # scores[judge][cut]

    def margin(self, judge: int) -> float:
        """By how much a system prefers its own cut."""
        return self.scores[judge][judge] - self.scores[judge][1 - judge]


@dataclass
class Disagreement:
    """Running counts, so that text of any length can pass through."""

    pair: Pair
    lines: int = 0
    differing_lines: int = 0
    characters: int = 0
    differing_characters: int = 0
    places: Counter[tuple[Words, ...]] = field(default_factory=Counter)
    kept: list[Dispute] = field(default_factory=list)

    def add(self, line: str) -> list[tuple[Words, ...]] | None:
        """Count a line. Return its stretches if the two differ on it."""
        self.lines += 1
        self.characters += len(line)
        first, second = (system.segmenter.cut(line) for system in self.pair)
        if first == second:
            return None
        found = [words for _, words in stretches(first, second)]
        differing = [words for words in found if words[0] != words[1]]
        self.differing_lines += 1
        self.differing_characters += sum(len(word) for words in differing for word in words[0])
        self.places.update(differing)
        return found

    def judge(self, where: str, found: list[tuple[Words, ...]]) -> Dispute:
        """Let each system score both cuts."""
        cuts = [[word for words in found for word in words[side]] for side in (0, 1)]
        return Dispute(where, found, [path_scores(system.segmenter, cuts) for system in self.pair])
