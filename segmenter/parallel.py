"""Run work that releases the GIL on several threads, in order and in bounded memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def thread_count(threads: int | None) -> int:
    """The number asked for, or that of the cores which this process may use."""
    if threads is None:
        if hasattr(os, "sched_getaffinity"):
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads


def in_order(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    consume: Callable[[Result], object],
    threads: int | None,
) -> None:
    """Consume each item's result in turn, without waiting for later items to arrive."""
    threads = thread_count(threads)
    items = iter(items)
    # The first item runs here, so that a small job starts no thread.
    for item in items if threads == 1 else islice(items, 1):
        consume(work(item))
    second = list(islice(items, 1))
    if not second:
        return

    from concurrent.futures import Future, ThreadPoolExecutor

    def deliver(result: Future[Result], previous: Future[None] | None) -> None:
        if previous:
            previous.result()  # nothing is consumed after a failure
        consume(result.result())

    pending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(threads) as workers, ThreadPoolExecutor(1) as consumer:
        for item in chain(second, items):
            previous = pending[-1] if pending else None
            pending.append(consumer.submit(deliver, workers.submit(work, item), previous))
            while len(pending) > 2 * threads or (pending and pending[0].done()):
                pending.popleft().result()
        for delivery in pending:
            delivery.result()
