"""Correct mistyped characters."""

import argparse
import math
import sys

from ..files import STANDARD_INPUT, read_text
from . import options as shared
from .progress import progress_bar, size_of


def configure(parser: argparse.ArgumentParser) -> None:
    shared.add_files(parser)
    shared.add_model(parser)
    parser.add_argument(
        "--caution",
        type=number,
        default=0.0,
        metavar="NATS",
        help="above 0 for fewer and surer edits, below for more (default: 0)",
    )
    parser.add_argument(
        "--format",
        choices=("text", "jsonl"),
        default="text",
        help="jsonl lists each line's edits",
    )
    shared.add_jobs(parser)


def number(text: str) -> float:
    if not math.isfinite(value := float(text)):
        raise ValueError(text)
    return value


def run(options: argparse.Namespace) -> None:
    from ..correction import Corrector
    from ..correction.streams import Workers
    from ..correction.writers import JsonWriter, TextWriter

    total = size_of(options.files)
    corrector = Corrector(shared.load_segmenter(options, options.model), caution=options.caution)
    typed = STANDARD_INPUT in options.files and sys.stdin.isatty()
    with (
        progress_bar("Correcting", total, prints=typed or not options.output) as advance,
        shared.open_output(options.output) as output,
        Workers(corrector, options.jobs) as workers,
    ):

        def write(text: str) -> None:
            output.write(text.encode())
            output.flush()

        writer = JsonWriter(write) if options.format == "jsonl" else TextWriter(write)
        for path in options.files:
            workers.correct(read_text(path, options.encoding, advance), writer.add)
            writer.end_file()
