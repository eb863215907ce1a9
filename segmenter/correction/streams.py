"""Correct a stream of text on several processes, in flat memory."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from signal import SIG_IGN, SIGINT, signal
from threading import Lock
from typing import NamedTuple, Self

from ..parallel import in_order, thread_count
from .corrector import Corrector, Edit, apply_edits
from .scripts import REACH

BATCH = 1 << 13  # characters, and the most of a line that is corrected at once
# A process takes a second or two to start, which a shorter text would not repay.
SOLO = 1 << 17

_LINE_END = re.compile(r"\r\n|\r|\n")
_BREAKS = ("\r\n", "。！？ \t", "，；、")  # where a batch may end, best first


class Batch(NamedTuple):
    text: str
    start: int  # what precedes it has been corrected already


Corrected = tuple[Batch, list[Edit]]


def batches(pieces: Iterable[str]) -> Iterator[Batch]:
    """Yield whole lines as soon as they arrive, and an overlong line in parts."""
    before = rest = ""
    for piece in pieces:
        rest += piece
        start = 0
        while length := _batch_length(rest[start : start + BATCH]):
            batch = Batch(before + rest[start : start + length], len(before))
            yield batch
            before, start = batch.text[-REACH:], start + length
        rest = rest[start:]
    if rest:
        yield Batch(before + rest, len(before))


def _batch_length(text: str) -> int:
    full = len(text) == BATCH
    for marks in _BREAKS if full else _BREAKS[:1]:
        if length := max(map(text.rfind, marks)) + 1:
            return length
    return BATCH if full else 0


class Workers:
    """Corrects batches here at first, and on other processes once the text proves long."""

    def __init__(self, corrector: Corrector, jobs: int | None) -> None:
        self._corrector, self._jobs = corrector, thread_count(jobs)
        self._pool: ProcessPoolExecutor | None = None
        self._seen = 0
        self._lock = Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def correct(self, pieces: Iterable[str], consume: Callable[[Corrected], object]) -> None:
        in_order(self._work, batches(pieces), consume, self._jobs)

    def _work(self, batch: Batch) -> Corrected:
        with self._lock:
            self._seen += len(batch.text) - batch.start
            if not self._pool and self._jobs > 1 and self._seen > SOLO:
                # Proposing holds the GIL, so threads would not help; and forking them is unsafe.
                self._pool = ProcessPoolExecutor(
                    self._jobs, get_context("spawn"), _start_worker, (self._corrector,)
                )
        if self._pool:
            return batch, self._pool.submit(_edits_in_worker, batch).result()
        return batch, self._corrector.edits(*batch)


_worker_corrector: Corrector


def _start_worker(corrector: Corrector) -> None:
    global _worker_corrector
    signal(SIGINT, SIG_IGN)  # the parent answers Ctrl-C
    _worker_corrector = corrector


def _edits_in_worker(batch: Batch) -> list[Edit]:
    return _worker_corrector.edits(*batch)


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
        text, waiting, parts = apply_edits(text, edits), edits[::-1], []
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


_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
