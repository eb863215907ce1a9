import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import segmenter

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    return ROOT / "examples" / "segmented.txt"


@pytest.fixture(scope="session")
def small_model(corpus):
    return segmenter.train(corpus)


@pytest.fixture
def command(tmp_path):
    """Run `segmenter` in a scratch folder, under a locale that knows no Chinese."""

    def run(*arguments, given=b"", **options):
        environment = {**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
        options = {"capture_output": "stdout" not in options, **options}
        return subprocess.run(
            [sys.executable, "-m", "segmenter", *map(str, arguments)],
            input=given,
            cwd=tmp_path,
            env=environment,
            **options,
        )

    return run
