"""Rebuild the default model from a folder of open text. The result is the same on every run."""

import argparse
from pathlib import Path

from segmenter.training.alphabet import blank_alphabet
from segmenter.training.estimates import Weighting
from segmenter.training.evidence import Schedule
from segmenter.training.packing import pack
from segmenter.training.trainer import Data, Settings, estimate

from .characters import build_characters
from .corpus import labelled_lines, word_counts

# Chosen on People's Daily and the UD files outside the five test sets. Larger tables and a wider
# threshold cost speed, and gain under 0.05 F1.
SETTINGS = Settings(
    schedule=Schedule(passes=6, rate=0.3, least_count=2, most_rows=600_000),
    weighting=Weighting(language=1.0, threshold=2.5),
    least_count=2,
    most_pairs=600_000,
)
INFO = {
    "smoothing": "kn",
    "licence": "CC BY-SA 4.0",
    "credits": (
        "Learned from open text, model-labelled by wapic. See CREDITS.md in segmenter/dicts."
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m dicts.recipe", description=__doc__)
    parser.add_argument("text", type=Path, help="a folder of folders, each with a text.txt.xz")
    parser.add_argument("-o", "--output", default=Path(__file__).parent.parent / "default.model")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the teacher's labels")
    options = parser.parse_args()
    lines, words = labelled_lines(options.text, options.cache), word_counts(options.cache)
    data = Data.read(blank_alphabet(build_characters()), lines, words)
    model = pack(estimate(data, SETTINGS), {**INFO, "sentences": len(lines)})
    model.save(options.output)
    print(f"{options.output}: {len(model.data) / 1e6:.1f} MB, {model.info}")


if __name__ == "__main__":
    main()
