"""An inverted index from typed text to the words of the lexicon that it may stand for."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from math import inf, log
from typing import NamedTuple

from ..model import Model
from . import channel, pinyin
from .channel import Features, Weights
from .glyphs import Glyphs
from .protection import HAN

LONGEST_WORD = 4
_BLANK = "_"
# Only so many of the likeliest words are ever written: names and misspellings fill the rest.
_MOST_WORDS = 70_000
_MOST_SINGLES = 1000  # words of one character
# A far guess pays too much to win, unless its word is long or among this many.
_MOST_EVERYDAY_WORDS = 8000
_COMMON = 12.5  # the rarity of a word used about four times in a million
_MOST_CACHED = 1 << 16


class Candidate(NamedTuple):
    total: float  # `cost`, and that of the word out of context
    word: str
    cost: float  # of the channel
    changes: tuple[int, ...]  # offsets into the word


class Index:
    """Works on folded text. It keeps bounded caches, which threads may share."""

    def __init__(self, model: Model, weights: Weights) -> None:
        self.weights, self.fold = weights, model.characters.fold
        probabilities = {
            word: probability
            for word, probability in model.word_probabilities().items()
            if probability and len(word) <= LONGEST_WORD and HAN.fullmatch(word)
        }
        words = sorted(probabilities, key=probabilities.__getitem__, reverse=True)[:_MOST_WORDS]
        self.rarities = {word: -log(probabilities[word]) for word in words}
        self._character_rarities = _character_rarities(self.rarities, probabilities)
        self._writable = list(self._character_rarities)
        self._glyphs = Glyphs(self.fold, self._writable)
        self._spelling = {ord(c): f"{syllable} " for c, syllable in self._glyphs.syllables.items()}

        singles = "".join([word for word in words if len(word) == 1][:_MOST_SINGLES])
        # Both give, for a word with a blank in it, the set of characters that fill the blank.
        self._fillers: dict[str, int] = defaultdict(int, {_BLANK: self._glyphs.set_of(singles)})
        self._far_fillers: dict[str, int] = defaultdict(int)
        self._homophones: dict[str, list[str]] = defaultdict(list)
        self._halves = {half for word in words if len(word) == 4 for half in _halves(word)}
        for rank, word in enumerate(words):
            if len(word) > 1:
                self._add(word, far=rank < _MOST_EVERYDAY_WORDS or len(word) > 2)

        self._alike = cache(self._find_alike)  # there are only so many characters
        self._character_cost = lru_cache(_MOST_CACHED)(self._price_character)
        self._word_cost = cache(self._price_word)
        self.token_cost = lru_cache(_MOST_CACHED)(self._price_token)
        self._short = lru_cache(_MOST_CACHED)(self._search)

    def _add(self, word: str, far: bool) -> None:
        self._homophones[word.translate(self._spelling)].append(word)
        fillers = self._far_fillers if far else self._fillers
        for i, character in enumerate(word):
            fillers[word[:i] + _BLANK + word[i + 1 :]] |= self._glyphs.bits[character]

    def candidates(self, typed: str) -> list[Candidate]:
        """The words with one character like the typed one, or two with the same pinyin.

        They come cheapest first.
        """
        if len(typed) <= 2:
            return self._short(typed)
        if len(typed) == 4 and self._halves.isdisjoint(_halves(typed)):
            return []  # a quick answer, at the price of words with a mistake in each half
        return self._search(typed)

    def features(self, typed: str, candidate: Candidate) -> Features:
        """What the candidate's cost is made of."""
        word = candidate.word
        total = Counter(channel.word_features(word, self.rarities[word]))
        total["two_changes"] = len(candidate.changes) > 1
        for i in candidate.changes:
            total.update(self._character_features(typed[i], word[i]))
        return dict(total)

    def token_features(self, token: str) -> Features:
        return channel.token_features(token, token in self.rarities)

    def _search(self, typed: str) -> list[Candidate]:
        found = []
        for i, character in enumerate(typed):
            blanked = typed[:i] + _BLANK + typed[i + 1 :]
            fillers, far_fillers = self._fillers.get(blanked, 0), self._far_fillers.get(blanked, 0)
            if not (fillers or far_fillers):
                continue
            near, far = self._alike(character)
            matches = fillers & near | far_fillers & far
            while matches:
                number = matches.bit_length() - 1
                matches ^= 1 << number
                meant = self._writable[number]
                word = blanked.replace(_BLANK, meant)
                cost = self._word_cost(word) + self._character_cost(character, meant)
                found.append(Candidate(cost + self.rarities[word], word, cost, (i,)))
        homophones = self._homophones.get(typed.translate(self._spelling), ())
        if homophones and self.rarities.get(typed, inf) < _COMMON:
            # Between two such words, as 想象 and 想像, the model knows only its text's habit.
            return sorted([candidate for candidate in found if candidate.word not in homophones])
        for word in homophones:
            changes = tuple([i for i in range(len(word)) if word[i] != typed[i]])
            if len(changes) == 2 and (len(word) > 2 or self.rarities[word] < _COMMON):
                cost = self._word_cost(word) + self.weights.two_changes
                cost += sum([self._character_cost(typed[i], word[i]) for i in changes])
                found.append(Candidate(cost + self.rarities[word], word, cost, changes))
        found.sort()
        return found

    def _find_alike(self, typed: str) -> tuple[int, int]:
        """The near guesses at what was meant, and those together with the far ones."""
        glyphs = self._glyphs
        phonetic, corners, cangjie = (glyphs.looking_like(typed, code) for code in "pfc")
        near = glyphs.sounding_like(typed, pinyin.FUZZY) | phonetic | corners & cangjie
        far = near | glyphs.sounding_like(typed, pinyin.ONE_EDIT) | corners | cangjie
        allowed = ~glyphs.set_of(typed + channel.interchangeable(typed))
        return near & allowed, far & allowed

    def _character_features(self, typed: str, meant: str) -> Features:
        return channel.character_features(typed, meant, self._glyphs, self._character_rarities)

    def _price_character(self, typed: str, meant: str) -> float:
        return channel.cost(self.weights, self._character_features(typed, meant))

    def _price_token(self, token: str) -> float:
        return channel.cost(self.weights, self.token_features(token))

    def _price_word(self, word: str) -> float:
        return channel.cost(self.weights, channel.word_features(word, self.rarities[word]))


def _halves(word: str) -> tuple[str, str]:
    return word[:2] + _BLANK, _BLANK + word[2:]


def _character_rarities(
    words: Mapping[str, float], probabilities: Mapping[str, float]
) -> dict[str, float]:
    """The characters of the words. Those of likely words come first, which keeps sets small."""
    shares: dict[str, float] = defaultdict(float)
    for word in words:
        for character in word:
            shares[character] += probabilities[word]
    return {c: min(-log(share), channel.RAREST_CHARACTER) for c, share in shares.items()}
