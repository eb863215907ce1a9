"""Time every interface beside the fastest peer, as ratios.

Usage: python benchmarks/speed.py DATA [--only calls|processes|spark] [--match TEXT]
"""

import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import rjieba
from common import GENRES, PEAK_MEMORY, genre_lines, parser_for, print_table, race, read_lines

import segmenter
import segmenter.jieba
from segmenter import Segmenter

Job = Callable[[], object]

CORES = 2
FILE_BYTES = 100_000_000
RJIEBA_SCRIPT = """
import sys, rjieba
with open(sys.argv[1], encoding="utf-8") as text, open(sys.argv[2], "w", encoding="utf-8") as out:
    for line in text:
        out.write(" ".join(rjieba.cut(line.rstrip("\\n"))) + "\\n")
"""
FIRST_CUT = "import {0}; list({0}.cut('我们在图书馆讨论问题'))"


def each(function: Callable[[str], object], texts: Iterable[str]) -> Job:
    return lambda: deque(map(function, texts), 0)


def calls(lines: list[str], with_words: Segmenter) -> dict[str, tuple[Job, Job]]:
    document = "\n".join(lines)
    snippets = [document[start : start + 10] for start in range(0, len(document), 10)]
    column = pa.array(lines)
    peer = each(rjieba.cut, lines)
    return {
        "`cut`, line by line": (each(segmenter.cut, lines), peer),
        "`cut`, 10 characters a call": (each(segmenter.cut, snippets), each(rjieba.cut, snippets)),
        "`cut`, one long document": (
            partial(segmenter.cut, document),
            partial(rjieba.cut, document),
        ),
        "`tokenize`": (each(segmenter.tokenize, lines), each(rjieba.tokenize, lines)),
        "search mode": (
            each(lambda line: segmenter.cut(line, search=True), lines),
            each(rjieba.cut_for_search, lines),
        ),
        "`cut` with 100,000 user words": (each(with_words.cut, lines), peer),
        "`segmenter.jieba.lcut`": (each(segmenter.jieba.lcut, lines), peer),
        "`evidence=False`, unigram": (each(Segmenter(order=1, evidence=False).cut, lines), peer),
        "`evidence=False`, bigram": (each(Segmenter(evidence=False).cut, lines), peer),
        "`cut_many`, two cores": (
            partial(segmenter.cut_many, lines, CORES),
            lambda: [rjieba.cut(line) for line in lines],
        ),
        "`cut_arrow`, two cores": (partial(segmenter.cut_arrow, column, CORES), peer),
    }


def call_rows(data: Path, match: str) -> Iterator[list[str]]:
    listed = [line.split("\t")[0] for line in read_lines(data / "words/thuocl/words.tsv.xz")]
    with_words = Segmenter(user_words=random.Random(0).sample(listed, 100_000))
    texts = [genre_lines(data, genre) for genre in GENRES]
    jobs = [calls(lines, with_words) for lines in texts]
    for name in jobs[0]:
        if match in name:
            results = [race(*genre[name]) for genre in jobs]
            speed = sum(map(len, texts[0])) / results[0][1] / 1e6
            yield [name, *(f"{ratio:.1f}" for ratio, _, _ in results), f"{speed:.0f}"]


def process(*arguments: object) -> Job:
    return partial(subprocess.run, list(map(str, arguments)), check=True, capture_output=True)


def peak_memory(module: str) -> str:
    command = [sys.executable, "-c", FIRST_CUT.format(module) + PEAK_MEMORY]
    peaks = [int(subprocess.check_output(command).split()[-1]) for _ in range(3)]
    return f"{statistics.median(peaks) / 1024:.0f} MiB"


def row(name: str, result: tuple[float, float, float]) -> list[str]:
    return [name, f"{result[1]:.3f} s", f"{result[2]:.3f} s", f"{result[0]:.1f}"]


def all_lines(data: Path) -> list[str]:
    return [line for genre in GENRES for line in genre_lines(data, genre)]


def process_rows(data: Path) -> Iterator[list[str]]:
    first = [
        process(sys.executable, "-c", FIRST_CUT.format(m)) for m in ("segmenter", "jieba_fast_dat")
    ]
    yield row("start, import and first cut; `jieba_fast_dat`", race(first[0], first[1], rounds=31))
    yield ["peak memory of that; `rjieba`", peak_memory("segmenter"), peak_memory("rjieba"), ""]
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "text"), Path(folder, "words")
        text = "\n".join([*all_lines(data), ""]).encode()
        source.write_bytes(text * round(FILE_BYTES / len(text)))
        command = shutil.which("segmenter", path=Path(sys.executable).parent)
        ours = process(command, "cut", source, "-o", output, "--jobs", CORES)
        theirs = process(sys.executable, "-c", RJIEBA_SCRIPT, source, output)
        yield row("`segmenter cut` on 100 MB; an `rjieba` script", race(ours, theirs, rounds=5))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--only", choices=("calls", "processes", "spark"))
    parser.add_argument("--match", default="", help="only the calls with this in their name")
    options = parser.parse_args()
    if options.only in (None, "calls"):
        columns = ["Interface", *GENRES, "M characters/s, news"]
        print_table("Times as fast as rjieba", columns, call_rows(options.data, options.match))
    columns = ["Job; peer", "segmenter", "peer", "ratio"]
    if options.only in (None, "processes"):
        print_table("Whole processes", columns, process_rows(options.data))
    if options.only in (None, "spark"):
        from spark_speed import race_on_spark

        result = race_on_spark(all_lines(options.data))
        print_table("Spark", columns, [row("Spark; a pandas UDF over `rjieba`", result)])


if __name__ == "__main__":
    main()
