"""Self-contained pages and pictures: no scripts, and nothing to fetch."""

from collections.abc import Sequence

from ..analysis.comparison import Comparison
from ..analysis.contrast import EXAMPLES
from ..analysis.curves import LearningCurves
from ..analysis.disagreement import Disagreement
from ..analysis.explanation import Explanation
from . import drawing, tables
from .text import figure, printable, visible

try:
    import jinja2

    from . import plots
except ModuleNotFoundError as error:
    raise ImportError(
        "--html and --svg need jinja2 and matplotlib: install segmenter with its `report` extra"
    ) from error

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_templates.filters.update(figure=figure, printable=printable, visible=visible)
_templates.globals.update(tables=tables, plots=plots, layout=drawing)


def _render(template: str, **values: object) -> bytes:
    return _templates.get_template(template).render(values).encode()


def comparison_page(
    sources: Sequence[tuple[str, str]],
    comparison: Comparison | None,
    disagreements: Sequence[Disagreement],
    curves: LearningCurves | None,
    top: int,
) -> bytes:
    """`sources` says what was compared, as labels and names."""
    return _render(
        "compare.html",
        sources=sources,
        comparison=comparison,
        disagreements=disagreements,
        curves=curves,
        top=top,
        examples=EXAMPLES,
    )


def explanation_page(explanation: Explanation) -> bytes:
    return _render("explain.html", explanation=explanation, drawing=drawing.Drawing(explanation))


def lattice_picture(explanation: Explanation) -> bytes:
    return _render("lattice.svg", explanation=explanation, drawing=drawing.Drawing(explanation))
