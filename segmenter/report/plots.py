"""Plots as SVG elements for a page."""

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator, NullFormatter

from ..analysis.comparison import Comparison
from ..analysis.curves import LearningCurves
from ..analysis.disagreement import Disagreement
from ..analysis.systems import ORDER_NAMES
from .tables import curve_name
from .text import printable

WIDTH = 4.8  # inches: still legible when scaled to a phone
ORANGE, BLUE, GREEN, GREY = "#c2570c", "#1565c0", "#2e7d32", "#6b7280"
ESTIMATOR_STYLES = {"mle": (ORANGE, "^", 5), "map": (GREEN, "s", 7), "kn": (BLUE, "o", 4)}
LONGEST_LABEL = 66
SETTINGS: dict[Any, Any] = {
    "svg.fonttype": "none",  # the browser sets the text, in whatever script
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


@contextmanager
def _plot(found: list[str], title: str, height: float) -> Iterator[Axes]:
    """Add to `found` what the block draws."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({**SETTINGS, "svg.hashsalt": title})
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((WIDTH, height), layout="constrained")
        axes = figure.add_subplot(title=title)
        yield axes
        output = io.StringIO()
        metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(output, format="svg", metadata=metadata)
    svg = output.getvalue()
    found.append(f'<svg role="img" aria-label="{title}"' + svg.partition("<svg")[2])


def _label(text: str) -> str:
    text = printable(text)
    half = LONGEST_LABEL // 2
    return text if len(text) <= LONGEST_LABEL else f"{text[:half]}…{text[-half:]}"


def differences(comparison: Comparison) -> list[str]:
    found: list[str] = []
    count = len(comparison.differences)
    for measure, title in enumerate(("Difference in F1", "Difference in crossings")):
        with _plot(found, title, 0.9 + 0.45 * count) as axes:
            axes.axvline(0, color=GREY, linewidth=0.8, alpha=0.5)
            for row, each in enumerate(comparison.differences):
                interval = each.intervals[measure]
                color = BLUE if interval.excludes_zero else GREY
                axes.plot([interval.low, interval.high], [row, row], color=color, linewidth=2)
                axes.plot(interval.value, row, "o", color=color)
                label = _label(f"{each.first} → {each.second}")
                place = axes.get_yaxis_transform()
                axes.text(0, row - 0.25, label, transform=place, size=9, in_layout=False)
            axes.set(ylim=(count - 0.5, -0.8), yticks=[])
            axes.spines["left"].set_visible(False)
    return found


def margins(disagreement: Disagreement) -> list[str]:
    found: list[str] = []
    values = [
        [margin for each in disagreement.kept if math.isfinite(margin := each.margin(side))]
        for side in (0, 1)
    ]
    if any(values):
        with _plot(found, "How strongly each prefers its own cut", 3.4) as axes:
            # The space keeps a name that starts with an underscore in the legend.
            labels = [f" {_label(system.name)}" for system in disagreement.pair]
            axes.hist(values, bins=15, color=[ORANGE, BLUE], label=labels)
            axes.figure.legend(loc="outside lower center")
            axes.set(xlabel="margin in nats", ylabel="lines listed")
            axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    return found


def curves(learning: LearningCurves) -> list[str]:
    found: list[str] = []
    scores = [100 * f1 for curve in learning.curves for f1 in curve.f1]
    for order, name in ORDER_NAMES.items():
        with _plot(found, f"Learning curves: {name}", 4) as axes:
            for curve in (curve for curve in learning.curves if curve.order == order):
                color, marker, size = ESTIMATOR_STYLES[curve.estimator]
                axes.plot(
                    learning.sizes,
                    [100 * f1 for f1 in curve.f1],
                    "--" if curve.evidence else "-",
                    color=color,
                    marker=marker,
                    markersize=size,
                    label=curve_name(curve),
                )
            axes.set(xscale="log", xlabel="words of training text", ylabel="F1")
            axes.set_ylim(min(scores) - 2, max(scores) + 2)  # the same for both orders
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.xaxis.set_minor_formatter(NullFormatter())
            axes.grid(alpha=0.25)
            axes.figure.legend(loc="outside lower center", ncols=2)
    return found
