"""Where the default model's standard departs from its teacher's.

The teacher cuts at every change of character type. These joins are the ones on which corpora
segmented by people agree. They disagree on dates (1998年), which therefore stay apart.
"""

import re
from collections.abc import Collection

from .teacher import simplified

_LETTER_AND_WORD = re.compile(r"(?<![^ ])(?<![\d.-] )[A-Za-z] [\u4e00-\u9fff]+(?![^ ])")
_JOINS = re.compile(
    "|".join(
        (
            r"(?<=\d) (?=[万亿萬億]+(?: |$))",  # A number and its magnitude: 3万.
            r"(?<![^ ]第)(?<=第) (?=\d)",  # An ordinal: 第3.
            r"(?<=\d) (?=[.．] \d)|(?<=\d [.．]) (?=\d)",  # A decimal: 3.5.
            r"(?<=\d) (?=[%％‰])",
            *(f"(?<={mark}) (?={mark})" for mark in "—─…⋯"),  # One dash or ellipsis, typed twice.
        )
    )
)


def conform(line: str, lettered: Collection[str]) -> str:
    """Return a line that the teacher labelled, in the default model's standard."""

    def join(found: re.Match[str]) -> str:
        word = found[0].replace(" ", "")
        return word if simplified(word).upper() in lettered else found[0]

    return _LETTER_AND_WORD.sub(join, _JOINS.sub("", line))
