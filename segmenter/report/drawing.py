"""Lay out a lattice: a box under its characters for each word, and a line to each next word."""

from dataclasses import dataclass
from itertools import accumulate, count, pairwise

from rich.cells import cell_len

from ..analysis.explanation import Candidate, Explanation
from .text import visible

ROW_CHARACTERS = 8
MARGIN, GUTTER, HEADING = 16, 26, 36
LEAST_WIDTH, CELL_WIDTH = 90, 10
BOX_HEIGHT, LANE_HEIGHT = 76, 88
LEGEND_WIDTH, LEGEND_HEIGHT = 400, 52


@dataclass(frozen=True)
class Box:
    candidate: Candidate
    x: int
    y: int
    width: int


@dataclass(frozen=True)
class Link:
    path: str  # in SVG's notation
    best: tuple[int, ...]  # the orders whose best path takes it


@dataclass(frozen=True)
class Label:
    text: str
    x: int
    y: int


class Drawing:
    """A long text is wrapped into rows, at gaps that no candidate spans."""

    def __init__(self, explanation: Explanation) -> None:
        self.boxes: list[Box] = []
        self.links: list[Link] = []
        self.labels: list[Label] = []
        self.width, self.height = LEGEND_WIDTH, LEGEND_HEIGHT
        for part in explanation.parts(ROW_CHARACTERS):
            self._add_row(explanation.text, part)
        self.links.sort(key=lambda link: link.best)  # the best paths are drawn on top

    def _add_row(self, text: str, part: list[Candidate]) -> None:
        gaps = sorted({gap for each in part for gap in (each.start, each.end)})
        units = [visible(text[start:end]) for start, end in pairwise(gaps)]
        widths = [max(LEAST_WIDTH, CELL_WIDTH * (cell_len(unit) + 1)) + GUTTER for unit in units]
        left = dict(zip(gaps, accumulate(widths, initial=MARGIN), strict=True))
        self.labels += [
            Label(unit, left[gap] + (width - GUTTER) // 2, self.height + HEADING - 12)
            for unit, gap, width in zip(units, gaps, widths, strict=False)
        ]
        taken: set[tuple[int, int]] = set()  # lanes at offsets
        boxes = []
        for each in sorted(part, key=lambda each: (-max(each.best, default=0), -each.probability)):
            offsets = range(each.start, each.end)
            lane = next(n for n in count() if taken.isdisjoint((n, at) for at in offsets))
            taken.update((lane, at) for at in offsets)
            x, y = left[each.start], self.height + HEADING + lane * LANE_HEIGHT
            boxes.append(Box(each, x, y, left[each.end] - x - GUTTER))
        self.boxes += boxes
        self.links += _links(boxes)
        self.width = max(self.width, left[gaps[-1]] - GUTTER + MARGIN)
        self.height = max(box.y for box in boxes) + BOX_HEIGHT + MARGIN


def _links(boxes: list[Box]) -> list[Link]:
    starting: dict[int, list[Box]] = {}
    for box in boxes:
        starting.setdefault(box.candidate.start, []).append(box)
    found = []
    for first in boxes:
        for second in starting.get(first.candidate.end, []):
            middle = second.x - GUTTER // 2
            top, bottom = first.y + BOX_HEIGHT // 2, second.y + BOX_HEIGHT // 2
            path = f"M{second.x - GUTTER} {top}"
            path += f"C{middle} {top} {middle} {bottom} {second.x} {bottom}"
            best = tuple(order for order in first.candidate.best if order in second.candidate.best)
            found.append(Link(path, best))
    return found
