"""The channel: what it costs, in nats, to read typed characters as other ones."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import pinyin
from .glyphs import Glyphs
from .protection import SURNAMES

# The characters of each group are all correct, and no bigram can tell which one the writer meant.
_INTERCHANGEABLE = ("他她它牠祂", "你妳您", "著着")
_PARTICLES = {"的": "particle_de", "得": "particle_dei", "地": "particle_di"}


class Weights(NamedTuple):
    """A cost is a weighted sum of features. `benchmarks/correction.py --fit` chooses these."""

    edit: float = 5.2  # every changed word pays it, so it sets the operating point
    # For each changed character.
    other_tone: float = 1.26
    fuzzy: float = 2.38
    one_edit: float = 6.14
    unrelated_sound: float = 7.74
    minor_reading: float = 1.37
    same_phonetic: float = -3.49
    same_corners: float = -1.55
    near_cangjie: float = -0.80
    typed_rarity: float = 0.57  # an input method offers common characters first
    meant_rarity: float = -0.38
    particle_de: float = -4.67  # 的 for 地 or 得
    particle_dei: float = -3.46  # 得 for 的 or 地
    particle_di: float = 0.52  # 地 for 的 or 得
    # For the word that is written.
    word_rarity: float = 0.33
    one_character: float = 1.47
    long_word: float = -1.07
    two_changes: float = 6.81
    # For the text that is replaced.
    common_word: float = 0.44  # by how far it is a common word as it stands
    long_word_typed: float = 2.79
    long_unknown: float = -0.36
    short_name: float = 4.0
    used_nearby: float = -3.66  # the sentence has the new word elsewhere
    strangeness: float = 2.26  # the model knows less about text unlike its own


SHARPNESS = 0.5  # scales costs into probabilities, as a bigram model is overconfident

Features = dict[str, float]  # by the name of the weight

_SOUNDS = {
    pinyin.OTHER_TONE: "other_tone",
    pinyin.FUZZY: "fuzzy",
    pinyin.ONE_EDIT: "one_edit",
    pinyin.UNRELATED: "unrelated_sound",
}
_SHAPES = {"p": "same_phonetic", "f": "same_corners", "c": "near_cangjie"}
# Rarities are measured from here, so that their weights leave the other costs readable.
_USUAL_CHARACTER, USUAL_WORD, RAREST_CHARACTER = 7.0, 9.0, 17.0
_COMMON_WORD = 12.0
_USUAL_COST, _STRANGEST, _PADDING = 4.5, 12.0, 8


def interchangeable(typed: str) -> str:
    """The characters that `typed` is never corrected to."""
    return "".join(group for group in _INTERCHANGEABLE if typed in group)


def character_features(
    typed: str, meant: str, glyphs: Glyphs, rarities: Mapping[str, float]
) -> Features:
    sound, minor_readings, shared_codes = glyphs.likeness(typed, meant)
    features = {
        "minor_reading": minor_readings,
        "typed_rarity": rarities.get(typed, RAREST_CHARACTER) - _USUAL_CHARACTER,
        "meant_rarity": rarities[meant] - _USUAL_CHARACTER,
    }
    if sound != pinyin.SAME_TONE:
        features[_SOUNDS[sound]] = 1
    for code in shared_codes:
        features[_SHAPES[code]] = 1
    if typed in _PARTICLES and meant in _PARTICLES:
        features[_PARTICLES[typed]] = 1
    return features


def word_features(word: str, rarity: float) -> Features:
    return {
        "edit": 1,
        "word_rarity": rarity - USUAL_WORD,
        "one_character": len(word) == 1,
        "long_word": len(word) > 2,
    }


def token_features(token: str, rarity: float | None) -> Features:
    """Of changing a character in a typed word. Only common words have a `rarity`."""
    if len(token) == 1:
        return {}
    if rarity is None:
        return {"short_name": len(token) == 2 and token[0] in SURNAMES, "long_unknown": len(token) > 2}
    return {"common_word": max(_COMMON_WORD - rarity, 0), "long_word_typed": len(token) > 2}


def strangeness(tokens: Sequence[str], costs: Sequence[float]) -> float:
    """How much more than usual a character of the sentence costs under the language model."""
    length = sum([len(token) for token in tokens if token >= "\u4e00"])
    # The padding keeps a short sentence from looking strange for its one mistake alone.
    excess = sum([
        min(cost, _STRANGEST * len(token)) - _USUAL_COST * len(token)
        for token, cost in zip(tokens, costs, strict=True)
        if token >= "\u4e00"
    ])
    return excess / (length + _PADDING)


def cost(weights: Weights, features: Features) -> float:
    total = 0.0
    for name, value in features.items():
        total += getattr(weights, name) * value
    return total
