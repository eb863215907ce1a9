"""Propose the words of unsegmented text that the model lacks, as a user dictionary."""

import argparse

from . import options as shared
from .progress import progress_bar, size_of


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_files(parser, rewrites=False)
    shared.add_model(parser)
    parser.add_argument("--top", type=shared.positive, metavar="N", help="only the best N")
    parser.add_argument(
        "--min-count",
        type=shared.positive,
        default=2,
        metavar="N",
        help="how often a word must occur (default: 2)",
    )


def run(options: argparse.Namespace) -> None:
    from ..analysis.discovery import discover

    total = size_of(options.files)
    segmenter = shared.load_segmenter(options, options.model)
    with progress_bar("Reading", total) as advance:
        found = discover(
            options.files,
            segmenter,
            least_count=options.min_count,
            encoding=options.encoding,
            progress=advance,
        )
    with shared.open_output(options.output) as output:
        lines = (f"{new.word}\t{new.occurrences}\n" for new in found[: options.top])
        output.write("".join(lines).encode())
