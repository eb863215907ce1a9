"""Options that several subcommands share."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from ..api import Segmenter
from ..files import STANDARD_INPUT, write_whole


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number above zero, not {text!r}")
    return int(text)


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        default="utf-8",
        help="of the files that have no BOM: utf-8 (default), gb18030, gbk, big5",
    )


def add_files(parser: argparse.ArgumentParser) -> None:
    """Text in, text out."""
    parser.add_argument(
        "files", nargs="*", default=[STANDARD_INPUT], metavar="FILE", help="default: standard input"
    )
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="write here, whole or not at all; may be an input"
    )
    add_encoding(parser)


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=positive, metavar="N", help="cores to use (default: all)"
    )


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="M", help="a model file (default: the built-in one)")
    add_user_dict(parser)


def add_user_dict(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--user-dict",
        action="append",
        default=[],
        metavar="FILE",
        help="your own words in jieba's format; may be repeated",
    )


def add_decoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--order", type=int, choices=(1, 2), default=2, help="unigram or bigram (default: 2)"
    )
    parser.add_argument(
        "--no-evidence", action="store_true", help="decode by the language model alone"
    )


def load_segmenter(options: argparse.Namespace, model: str | None) -> Segmenter:
    """`model` with the user dictionaries, and the decoding options if the command has them."""
    segmenter = Segmenter(
        model,
        order=getattr(options, "order", 2),
        evidence=not getattr(options, "no_evidence", False),
    )
    for path in options.user_dict:
        segmenter = segmenter.with_words(user_dict=path, encoding=options.encoding)
    return segmenter


@contextmanager
def open_output(path: str | None) -> Iterator[BinaryIO]:
    if path is None or path == STANDARD_INPUT:
        yield sys.stdout.buffer
    else:
        with write_whole(path) as file:
            yield file
