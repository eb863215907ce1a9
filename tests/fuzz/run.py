"""Run one target under atheris: run.py TARGET [libFuzzer's arguments]."""

import sys

import atheris

with atheris.instrument_imports(include=["segmenter"]):
    from targets import TARGETS

atheris.Setup([sys.argv[0], *sys.argv[2:]], TARGETS[sys.argv[1]])
atheris.Fuzz()
