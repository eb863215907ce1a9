"""The `segmenter` command. Each subcommand is a module with `configure` and `run`.

A subcommand imports what is slow to load inside `run`, so that `cut` starts quickly.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence

from .. import __version__
from ..errors import InputError
from . import compare, correct, cut, discover, evaluate, explain, train
from .options import protect_inputs

COMMANDS = (cut, train, evaluate, compare, explain, correct, discover)

CLOSED_PIPE, INTERRUPTED = 141, 130  # what a shell reports for those signals


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("segmenter", description="Chinese word segmentation.")
    parser.add_argument("--version", action="version", version=f"segmenter {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.set_defaults(run=module.run)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Unwinding lets an unfinished output file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    options = build_parser().parse_args(arguments)
    try:
        protect_inputs(options)
        options.run(options)
        sys.stdout.flush()
    except BrokenPipeError:
        _discard_output()
        return CLOSED_PIPE
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if error.filename is None:
            _discard_output()
        name = "standard output" if error.filename is None else error.filename
        return _fail(f"{name}: {error.strerror or error}")
    except (InputError, ImportError) as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory")
    return 0


def _fail(message: str) -> int:
    print(f"segmenter: {message}", file=sys.stderr)
    return 1


def _discard_output() -> None:
    """Keep Python from failing again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
