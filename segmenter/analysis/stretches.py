"""Line up several cuts of one text."""

from collections.abc import Iterator, Sequence

from ..uncertainty import ends_of

Words = tuple[str, ...]


def stretches(*cuts: Sequence[str]) -> Iterator[tuple[int, tuple[Words, ...]]]:
    """Yield each stretch between two boundaries that all cuts share: its start, and their words."""
    counts = [{end: count for count, end in enumerate([0, *ends_of(words)])} for words in cuts]
    start = 0
    for end in sorted(set(counts[0]).intersection(*counts[1:]))[1:]:
        pairs = zip(cuts, counts, strict=True)
        yield start, tuple(tuple(words[count[start] : count[end]]) for words, count in pairs)
        start = end
