"""Cut many texts on several threads."""

from collections.abc import Iterable, Iterator

from .ext.cutter import Cutter, cut_batch
from .parallel import in_order

# Long enough to outweigh a change of threads, short enough for the spans to stay in cache.
BATCH_CHARACTERS = 48_000


def cut_many(
    cutter: Cutter, texts: Iterable[str], threads: int | None, search: bool
) -> list[list[str]]:
    if isinstance(texts, str | bytes):
        raise TypeError("expected an iterable of texts, not a single string; use cut() for one")

    def cut(batch: tuple[str, ...]) -> list[list[str]]:
        if len(batch) == 1:  # a long text, which `cut` takes in interruptible steps
            return [cutter.cut(batch[0], search=search)]
        return cut_batch(cutter, batch, search)

    found: list[list[str]] = []
    in_order(cut, _batches(texts), found.extend, threads)
    return found


def _batches(texts: Iterable[str]) -> Iterator[tuple[str, ...]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"expected a str, not {type(text).__name__}")
        size += len(text) + 1
        if size > BATCH_CHARACTERS and batch:
            yield tuple(batch)
            batch.clear()
            size = len(text)
        batch.append(text)
    if batch:
        yield tuple(batch)
