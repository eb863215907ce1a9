import math
import pickle

import numpy as np
import pytest

from segmenter import Average, InputError, Segmenter, train


@pytest.fixture(scope="module")
def joiner():
    return Segmenter(train(words={"甲": 1, "乙": 1, "甲乙": 2}))


@pytest.fixture(scope="module")
def splitter():
    return Segmenter(train(words={"甲": 10, "乙": 10, "甲乙": 1}))


def test_weights_are_the_posterior(joiner, splitter):
    [p], [q] = (member.boundary_probabilities("甲乙") for member in (joiner, splitter))
    assert p < 0.5 < q
    average = Average([joiner, splitter], [["甲", "乙"], ["甲乙"], ["甲乙"]])
    likelihoods = np.array([p * (1 - p) ** 2, q * (1 - q) ** 2])
    weights = likelihoods / likelihoods.sum()
    assert average.weights == pytest.approx(weights)
    assert average.boundary_probabilities("甲乙") == pytest.approx([weights @ [p, q]])


def test_without_held_out_text_the_weights_are_equal(joiner, splitter):
    assert Average([joiner, splitter]).weights == (0.5, 0.5)


def test_the_cut_follows_the_held_out_text(joiner, splitter):
    assert Average([joiner, splitter], [["甲乙"]] * 5000).cut("甲乙") == ["甲乙"]
    assert Average([joiner, splitter], [["甲", "乙"]] * 3).cut("甲乙") == ["甲", "乙"]


def test_gold_that_breaks_a_rule_rules_nobody_out(joiner, splitter):
    average = Average([joiner, splitter], [["ab", "c"], ["甲"]])
    assert average.weights == (0.5, 0.5)


@pytest.mark.parametrize("text", ["", "甲", "甲乙 abc\r\n甲乙。\ud800\0"])
def test_tokens_rejoin(joiner, splitter, text):
    average = Average([joiner, splitter, Segmenter()], [["甲", "乙"]])
    tokens = average.tokenize(text)
    assert "".join(average.cut(text)) == text
    assert [text[start:end] for _, start, end in tokens] == average.cut(text)
    assert all(0 <= gap <= 1 for gap in average.boundary_probabilities(text))
    assert ("\r\n" in average.cut(text)) == ("abc" in average.cut(text)) == ("abc" in text)


def test_members_and_held_out_text_may_be_files(joiner, splitter, tmp_path):
    joiner.model.save(tmp_path / "a.model")
    (tmp_path / "gold.txt").write_bytes("甲 乙\r\n\r\n".encode("gbk"))
    average = Average([tmp_path / "a.model", splitter.model], tmp_path / "gold.txt", encoding="gbk")
    assert average.weights == Average([joiner, splitter], [["甲", "乙"]]).weights
    assert math.fsum(average.weights) == pytest.approx(1)
    assert pickle.loads(pickle.dumps(average)).cut("甲乙") == ["甲", "乙"]


def test_bad_arguments(joiner):
    with pytest.raises(InputError, match="at least one"):
        Average([])
    with pytest.raises(InputError, match="empty"):
        Average([joiner], [])
    with pytest.raises(TypeError, match="single string"):
        Average("a.model")
