"""Print tables. Text never passes through markup, so users' text stays text."""

import sys

import rich.box
import rich.table
from rich.console import Console
from rich.text import Text

from .text import Cell, Table, printable

STYLES = {"": "", "first": "bold yellow", "second": "bold cyan", "strong": "bold", "dim": "dim"}
PIPE_WIDTH = 10_000  # so that nothing is folded for a file


class Terminal(Console):
    def __init__(self) -> None:
        width = None if sys.stdout.isatty() else PIPE_WIDTH
        super().__init__(width=width, markup=False, emoji=False, highlight=False)

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # the command has its own exit status for this

    def show(self, table: Table) -> None:
        self.print(Text(printable(table.title), "bold"))
        grid = rich.table.Table(box=rich.box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
        for index, name in enumerate(table.columns):
            right = index in table.figures
            grid.add_column(_text(name), justify="right" if right else "left", overflow="fold")
        for row in table.rows:
            grid.add_row(*map(_text, row))
        if self.measure(grid, options=self.options.update_width(PIPE_WIDTH)).maximum > self.width:
            grid.padding = (0, 0, 0, 0)  # narrow gaps read better than folded cells
        if table.rows:
            self.print(grid)
        self.print(Text(table.note, "dim"), end="\n\n")

    def show_dispute(self, table: Table, *, legend: bool) -> None:
        """Plain lines, as there may be very many: each cut after its two scores."""
        names = [_text(row[0]) for row in table.rows]
        if legend:
            self.print(Text(f"Each cut follows its score by {names[0]} and by {names[1]}.", "dim"))
        lines = [Text(printable(table.title), "bold")]
        for name, (_, words, first, second) in zip(names, table.rows, strict=True):
            name.align("left", max(each.cell_len for each in names))
            lines.append(Text.assemble("  ", name, f" {first:>9} {second:>9}  ", _text(words)))
        self.print(Text("\n").join(lines), soft_wrap=True)


def _text(cell: Cell) -> Text:
    if isinstance(cell, str):
        return Text(printable(cell))
    return Text.assemble(*((span.text, STYLES[span.style]) for span in cell))
