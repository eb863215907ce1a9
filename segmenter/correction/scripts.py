"""Write a folded word in the script of the text around it."""

from collections.abc import Callable
from functools import cache

from .protection import HAN

try:
    from opencc import OpenCC
except ModuleNotFoundError as error:
    raise ImportError(
        "spelling correction needs OpenCC: install segmenter with its `correct` extra"
    ) from error

REACH = 400  # characters on each side that can tell a sentence's script


def is_traditional(text: str, start: int, end: int) -> bool:
    """Judge by the sentence, then by what precedes it, then by the rest of its line."""
    rest = text[end : end + REACH] if text[end - 1] not in "\r\n" else ""
    for part in (
        text[start:end],
        text[max(start - REACH, 0) : start],
        rest.partition("\n")[0].partition("\r")[0],
    ):
        han = "".join(HAN.findall(part))
        if lead := len(han.encode("big5", "ignore")) - len(han.encode("gb2312", "ignore")):
            return lead > 0
    return False


def unfold(word: str, offset: int, traditional: bool, fold: Callable[[str], str]) -> str:
    """The usual form of one character of a folded word."""
    simplify = _converter("t2s")
    # Folding merges a few characters that both scripts tell apart, such as 乾 in 乾坤.
    for rare in _KEPT_IN_SOME_WORDS:
        if len(word) > 1 and fold(rare) == word[offset]:
            spelled = word[:offset] + rare + word[offset + 1 :]
            if simplify(rare) != rare and simplify(spelled) == spelled:
                return rare
    written = _converter("s2tw")(word)
    if not traditional:
        # Only 著 and 着, which folding keeps apart, need the way there and back.
        written = _converter("tw2s")(written) if word[offset] == "著" else word
    return written[offset] if len(written) == len(word) else word[offset]


_KEPT_IN_SOME_WORDS = "乾徵藉瞭著"


@cache
def _converter(conversion: str) -> Callable[[str], str]:
    convert: Callable[[str], str] = OpenCC(conversion).convert
    return convert
