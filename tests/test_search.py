import pytest

import segmenter
from segmenter import Segmenter, train


def test_lexicon_words_inside_long_ones():
    counts = {"图书馆员": 100, "图书馆": 5, "图书": 5, "馆员": 5, "来": 5, "书": 5}
    tokens = Segmenter(train(words=counts)).tokenize("来图书馆员", search=True)
    assert tokens == [
        ("来", 0, 1),
        ("图书", 1, 3),
        ("图书馆", 1, 4),
        ("馆员", 3, 5),
        ("图书馆员", 1, 5),
    ]


@pytest.mark.parametrize(
    ("atom", "parts"),
    [
        ("https://example.org/a", "https example org a"),
        ("ann.lee@example.org", "ann lee example org"),
        ("2030-11-05", "2030 11 05"),
        ("iPhone15", "iPhone 15"),
        ("GPT-4o", "GPT 4 o 4o"),
        ("3.14", ""),
        ("naïve", ""),
        ("👩‍🔬", ""),
    ],
)
def test_parts_of_atoms(atom, parts):
    assert segmenter.cut(atom, search=True) == [*parts.split(), atom]


def test_user_words_and_their_parts():
    engine = Segmenter(user_words=["Red Kite耳机", "青岚", "青岚书院"])
    assert {"Red", "Kite", "耳机"} < set(engine.cut("Red Kite耳机", search=True))
    assert {"青岚", "书院", "青岚书院"} <= set(engine.cut("青岚书院", search=True))
