"""Build `dicts/glyphs.tsv`: the readings and shape codes of the characters that people type.

Usage: python -m dicts.recipe.glyphs /usr/share/unicode
"""

import argparse
import bz2
from collections import Counter
from pathlib import Path

from pypinyin.constants import PHRASES_DICT, PINYIN_DICT
from pypinyin.contrib.tone_convert import to_tone3

TABLE = Path(__file__).parent.parent / "glyphs.tsv"
# Dictionaries list many archaic readings. One is in use if this many phrases have it.
_LEAST_PHRASES = 3


def typeable_characters() -> list[str]:
    """The characters of GB 2312 and Big5 that have a reading."""
    return [
        character
        for character in map(chr, sorted(PINYIN_DICT))
        if "\u4e00" <= character <= "\u9fff"
        and (character.encode("gb2312", "ignore") or character.encode("big5", "ignore"))
    ]


def readings(characters: list[str]) -> dict[str, list[str]]:
    """Numbered pinyin, the main reading first."""
    uses = Counter(
        (character, syllables[0])
        for phrase, pinyin in PHRASES_DICT.items()
        for character, syllables in zip(phrase, pinyin, strict=False)
    )
    found = {}
    for character in characters:
        main, *others = PINYIN_DICT[ord(character)].split(",")
        # A toneless reading is that of a particle, which dictionary phrases seldom hold.
        in_use = [r for r in others if uses[character, r] >= _LEAST_PHRASES or r.isascii()]
        found[character] = [to_tone3(r, neutral_tone_with_five=True) for r in (main, *in_use)]
    return found


def unihan_fields(folder: Path) -> dict[tuple[str, str], list[str]]:
    """The values of each character and field."""
    found = {}
    with bz2.open(folder / "Unihan_DictionaryLikeData.txt.bz2", "rt", encoding="utf-8") as file:
        for line in file:
            if line.startswith("U+"):
                code, field, values = line.split("\t")
                found[chr(int(code[2:], 16)), field] = values.split()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unihan", type=Path, help="the folder of Debian's unicode-data")
    fields = unihan_fields(parser.parse_args().unihan)
    rows = []
    for character, pinyin in readings(typeable_characters()).items():
        columns = (
            [character],
            pinyin,
            [series.rstrip("*x") for series in fields.get((character, "kPhonetic"), ())],
            [code[:4] for code in fields.get((character, "kFourCornerCode"), ())],
            fields.get((character, "kCangjie"), []),
        )
        rows.append("\t".join(" ".join(dict.fromkeys(column)) for column in columns) + "\n")
    TABLE.write_text("".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
