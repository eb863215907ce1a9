import math

import pytest

from segmenter import Segmenter, evaluate, train
from segmenter.analysis.evaluation import Evaluation, tally, total


def test_counts_worked_by_hand():
    gold = [["甲乙", "丙", "丁戊", "己"], ["庚", "辛", "壬癸"]]
    # 乙丙 crosses; 庚辛 only merges, and 壬 and 癸 only split.
    output = [["甲", "乙丙", "丁戊", "己"], ["庚辛", "壬", "癸"]]
    tallies = tally(gold, output, lambda word: word not in ("丁戊", "壬癸"))
    assert tallies.tolist() == [[4, 4, 2, 1, 1, 1], [3, 3, 0, 0, 1, 0]]
    found = total(tallies)
    assert (found.precision, found.recall, found.f1) == (2 / 7, 2 / 7, 2 / 7)
    assert (found.known_recall, found.unknown_recall) == (1 / 5, 1 / 2)
    assert found.crossings == pytest.approx(1000 / 7)


def test_evaluate_takes_models_segmenters_and_sentences():
    model = train(words={"甲乙": 5, "丙": 5})
    gold = [["甲", "乙丙"], ["丙"]]
    assert evaluate(gold, model) == Evaluation(3, 3, 1, 1, 2, 0)
    assert evaluate(gold, Segmenter(model, force_words=["乙丙"])).f1 == 1
    assert math.isnan(evaluate([["丙"]], model).unknown_recall)
