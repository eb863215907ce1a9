"""The default model's training data: model-labelled lines and a prior word list."""

import lzma
from collections import Counter
from math import isqrt
from pathlib import Path
from random import Random

from .conventions import conform
from .names import name_lines
from .teacher import label, simplified
from .vocabulary import Vocabulary
from .word_lists import lettered_words, listed_words

# Statutes and press releases repeat themselves, and would fill the model with their formulas.
_HALVED_SOURCES = ("law-", "gov-press-")
_SEED = 0
_INVENTED_NAMES = 150_000
_OVERLAPS = 300_000
_LETTERED_EXAMPLES = 12


def labelled_lines(text_dir: Path, cache: Path | None) -> list[str]:
    """Return the training lines, with one space between words; the same on every run.

    `text_dir` has a subfolder for each source, holding `text.txt.xz`. Its lines come first, in
    their own characters, and synthetic fragments follow. `cache` keeps the teacher's labels.
    """
    text = label(_read_sources(text_dir), cache)
    sentences = [simplified(line).split() for line in text]
    entries = listed_words()
    random = Random(_SEED)
    vocabulary = Vocabulary(sentences, entries, random)
    fragments = label([*vocabulary.rare_words(), *vocabulary.overlaps(_OVERLAPS)], cache)
    # A long word that nobody has written is the teacher's attempt at a senseless fragment.
    real = {*entries, *(word for sentence in sentences for word in sentence)}
    fragments = [
        line for line in fragments if all(len(word) < 6 or word in real for word in line.split())
    ]
    names = name_lines(sentences, entries, _INVENTED_NAMES, random)
    lettered = lettered_words()
    placed = vocabulary.as_nouns(lettered * _LETTERED_EXAMPLES)
    listed = set(lettered)
    return [conform(line, listed) for line in (*text, *fragments, *names, *placed)]


def word_counts(cache: Path | None) -> dict[str, int]:
    """Return the listed words, cut as the teacher cuts them, with their weights in the prior."""
    entries = listed_words()
    counts: Counter[str] = Counter()
    for entry, line in zip(entries.values(), label(list(entries), cache), strict=True):
        for word in line.split():
            counts[word] += entry.frequency
    # The text already knows the frequent words; the square root moves the prior to the rare.
    return {word: isqrt(count) for word, count in sorted(counts.items())}


def _read_sources(text_dir: Path) -> list[str]:
    lines: list[str] = []
    for path in sorted(text_dir.glob("*/text.txt.xz")):
        step = 2 if path.parent.name.startswith(_HALVED_SOURCES) else 1
        source = lzma.decompress(path.read_bytes()).decode().splitlines()
        lines.extend(line for line in source[::step] if line.strip())
    if not lines:
        raise ValueError(f"{text_dir}: no subfolder holds a text.txt.xz with text in it")
    return lines
