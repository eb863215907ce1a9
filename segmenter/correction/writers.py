"""Write corrected batches as plain text or as JSON lines."""

import json
import re
from collections.abc import Callable

from .corrector import Edit, apply_edits
from .streams import Corrected

_LINE_END = re.compile(r"\r\n|\r|\n")
_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class TextWriter:
    """Writes the text with its corrections, and nothing else changed."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._in_line = self._file_ended = False

    def add(self, corrected: Corrected) -> None:
        (text, start), edits = corrected
        separator = "\n" if self._in_line and self._file_ended else ""
        self._write(separator + apply_edits(text, edits)[start:])
        self._in_line, self._file_ended = text[-1] not in "\r\n", False

    def end_file(self) -> None:
        self._file_ended = True


class JsonWriter:
    """Writes an object for each line: its corrected text, and edits with offsets into it."""

    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self._column = 0
        self._edits: list[Edit] = []  # of the unfinished line

    def add(self, corrected: Corrected) -> None:
        (text, start), edits = corrected
        text, waiting = apply_edits(text, edits), edits[::-1]
        parts: list[str] = []
        if start and text[start - 1 : start + 1] == "\r\n":
            start += 1
        while start < len(text):
            line_end = _LINE_END.search(text, start)
            end = line_end.start() if line_end else len(text)
            shift = self._column - start
            while waiting and waiting[-1].start < end:
                edit = waiting.pop()
                self._edits.append(edit._replace(start=edit.start + shift, end=edit.end + shift))
            parts += "" if self._column else '{"text":"', _to_json(text[start:end])[1:-1]
            self._column += end - start
            if not line_end:
                break
            parts.append(self._close_line())
            start = line_end.end()
        self._write("".join(parts))

    def end_file(self) -> None:
        if self._column:
            self._write(self._close_line())

    def _close_line(self) -> str:
        edits = [e._replace(probability=round(e.probability, 4))._asdict() for e in self._edits]
        self._column, self._edits = 0, []
        return f'","edits":{_to_json(edits)}}}\n'
