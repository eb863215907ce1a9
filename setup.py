"""Build the Cython kernel. Everything else is in pyproject.toml.

SEGMENTER_SANITIZE=1 builds with bounds checks, AddressSanitizer and UBSan, and without SSE2.
"""

import os
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SANITIZE = os.environ.get("SEGMENTER_SANITIZE") == "1"
# Cython finds a module's declarations by its dotted name, so it compiles a copy laid out that way.
STAGE = Path("build/cython")
JOBS = os.cpu_count() or 1


class BuildKernel(build_ext):
    def run(self) -> None:
        self.parallel = JOBS
        super().run()
        # Python started in a clone imports the clone, not the installed copy.
        self.copy_extensions_to_source()


def extensions() -> list[Extension]:
    staged = STAGE / "segmenter" / "ext"
    shutil.copytree("ext", staged, dirs_exist_ok=True)
    for package in (staged, staged.parent):
        (package / "__init__.py").touch()
    compile_flags = [] if sys.platform == "win32" else ["-O3", "-g0", "-fno-math-errno"]
    link_flags = []
    if SANITIZE:
        link_flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=undefined"]
        compile_flags = [*link_flags, "-O1", "-g1", "-fno-wrapv", "-DSEGMENTER_PLAIN_C"]
    elif sys.platform != "win32":
        compile_flags.append("-ffp-contract=off")  # training gives the same weights on Arm
    return [
        Extension(
            f"segmenter.ext.{source.stem}",
            [(staged / source.name).as_posix()],
            include_dirs=["ext"],
            depends=[header.as_posix() for header in Path("ext").glob("*.h")],
            extra_compile_args=compile_flags,
            extra_link_args=link_flags,
        )
        for source in sorted(Path("ext").glob("*.pyx"))
    ]


if __name__ == "__main__":
    setup(
        cmdclass={"build_ext": BuildKernel},
        ext_modules=cythonize(
            extensions(),
            include_path=[str(STAGE)],
            compiler_directives={
                "language_level": 3,
                "boundscheck": SANITIZE,
                "wraparound": False,
                "initializedcheck": False,
                "cdivision": True,
                "auto_pickle": False,
                "binding": False,
                "embedsignature": True,
                "embedsignature.format": "clinic",
            },
        ),
    )
