"""Read segmented text: one sentence a line, with whitespace between words."""

import os
from collections.abc import Iterable
from typing import TypeAlias

from .errors import InputError
from .files import Path, Progress, display_name, read_lines

# A path, or any mix of paths and sentences. A sentence is a list of words.
Source: TypeAlias = Path | Iterable[Path | Iterable[str]]


def read_segmented(
    source: Source, encoding: str = "utf-8", progress: Progress | None = None
) -> list[str]:
    """The lines that hold words. A source without any is an error."""
    lines: list[str] = []
    for item in [source] if isinstance(source, str | os.PathLike) else source:
        if isinstance(item, str | os.PathLike):
            lines += _read_file(item, encoding, progress)
        elif line := " ".join(item).strip():
            lines.append(line)
    if not lines:
        raise InputError("the corpus is empty")
    return lines


def _read_file(path: Path, encoding: str, progress: Progress | None) -> list[str]:
    # Files that were concatenated keep their BOMs.
    stripped = (line.lstrip("\ufeff").strip() for line in read_lines(path, encoding, progress))
    lines = [line for line in stripped if line]
    if not lines:
        raise InputError(f"{display_name(path)}: the corpus is empty")
    # No word holds a comma or full stop between other characters, but running text does.
    if all(len(line.split(None, 1)) == 1 for line in lines) and any(
        "，" in line[1:-1] or (len(line) > 4 and line.endswith("。")) for line in lines
    ):
        raise InputError(f"{display_name(path)}: the corpus has no spaces between its words")
    return lines
