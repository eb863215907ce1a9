import math
import random

import numpy as np
import pytest

from segmenter import InputError, Segmenter, evaluate, train
from segmenter.model import Model
from segmenter.training.alphabet import blank_alphabet
from segmenter.training.evidence import Schedule
from segmenter.training.packing import pack
from segmenter.training.trainer import Data, Settings, estimate
from segmenter.training.unpacking import unpack


def assert_sums_to_one(model):
    estimates = unpack(model)
    language, spelling = estimates.language, estimates.spelling
    rows = np.bincount(language.first, language.shares, len(language.lower))
    rows += language.backoff * language.lower.sum()
    for total in (language.unigram.sum(), rows, spelling.lengths.sum(), spelling.positions.sum(0)):
        assert total == pytest.approx(1, abs=0.005)


@pytest.mark.parametrize("smoothing", ["mle", "map", "kn"])
@pytest.mark.parametrize("words", [None, {"显微镜": 3, "研究": 9}])
def test_stored_distributions_sum_to_one(corpus, smoothing, words):
    assert_sums_to_one(train(corpus, words=words, smoothing=smoothing))


def test_the_default_and_an_adapted_model_sum_to_one(corpus, small_model):
    assert_sums_to_one(Model.load())
    assert_sums_to_one(train([["新", "词", "研究"]] * 20, prior=small_model))


def test_pruning_keeps_a_distribution(corpus):
    lines = corpus.read_text("utf-8").splitlines()
    data = Data.read(blank_alphabet(Model.load().characters), lines, {})
    settings = Settings(least_count=2, most_pairs=5, schedule=Schedule(least_count=2, most_rows=40))
    model = pack(estimate(data, settings), {})
    assert model.info["bigrams"] == 5
    assert "研究" in model.lexicon
    assert "茶叶" not in model.lexicon
    assert_sums_to_one(model)


def test_a_model_fits_its_corpus_and_is_reproducible(corpus, small_model):
    assert evaluate(corpus, small_model).f1 == 1
    assert train(corpus).data == small_model.data


def test_a_corpus_as_people_save_it(corpus, small_model, tmp_path):
    text = corpus.read_text("utf-8")
    path = tmp_path / "corpus.txt"
    for messy, encoding in [
        (text.replace("\n", " \r\n\r\n"), "utf-8-sig"),
        (text.replace(" ", "\t"), "utf-16"),
        (text.replace(" ", "\u3000 ").rstrip(), "utf-8"),
    ]:
        path.write_bytes(messy.encode(encoding))
        assert train(path).data == small_model.data
    path.write_bytes(text.encode("gb18030"))
    assert train(path, encoding="gb18030").data == small_model.data


def test_a_word_list_alone_is_a_unigram_model(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("研究 30\n研究生 10\n生命 20\n命 1\n没有 0\n研究 30\nNew York 4\n", "utf-8")
    engine = Segmenter(train(words=path))
    assert not engine.evidence
    assert not engine.knows("没有")
    assert engine.cut("研究生命") == ["研究", "生命"]
    assert engine.score(["研究"]) - engine.score(["生命"]) == pytest.approx(math.log(3), abs=0.003)


def test_a_word_list_adds_to_a_corpus(corpus, small_model):
    assert not Segmenter(small_model).knows("显微镜")
    model = train(corpus, words={"显微镜": 5})
    assert Segmenter(model).cut("研究显微镜的起源") == ["研究", "显微镜", "的", "起源"]


def test_a_corpus_sets_the_standard_for_numbers():
    joined = Segmenter(train([["1998年", "到", "了"], ["在", "2001年"]] * 5))
    assert joined.cut("在2077年") == ["在", "2077年"]


def test_any_words_can_be_trained_on():
    odd = [
        "\ud800",
        "a\0b",
        "长" * 200,
        "。。",
        "a。b",
        "https://a.b/c好",
        "\u0301",
        "👩好",
        "1.5万",
    ]
    model = train([odd], words=dict.fromkeys([*odd, " ", "a\nb"], 2))
    assert "".join(Segmenter(model).cut("".join(odd))) == "".join(odd)
    assert "0.0万" in model.lexicon


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "needs a corpus"),
        ({"corpus": [[" "]]}, "empty"),
        ({"words": {"好": 0}}, "empty"),
        ({"words": {"好": -1}}, "negative"),
        ({"words": {"好": 1}, "prior": "default"}, "needs a corpus"),
        ({"corpus": [["好"]], "smoothing": "best"}, "must be one of"),
    ],
)
def test_what_cannot_be_trained_on(arguments, cause):
    with pytest.raises(InputError, match=cause):
        train(**arguments)


class Language:
    """Invented text in which stems take suffixes, written under one of two standards."""

    def __init__(self):
        self.random = random.Random(0)
        characters = [chr(code) for code in range(0x5000, 0x5050)]
        self.stems = ["".join(self.random.sample(characters, 2)) for _ in range(600)]

    def sentences(self, count, split):
        def word():
            stem = self.stems[int(len(self.stems) * self.random.random() ** 2)]
            suffix = self.random.choice(["", "", *"局院厂"])
            return [stem, suffix] if split and suffix else [stem + suffix]

        return [[part for _ in range(8) for part in word()] for _ in range(count)]


@pytest.mark.parametrize("other_standard", [False, True])
def test_adapting_beats_both_the_prior_and_the_corpus(other_standard, tmp_path):
    language = Language()
    train(language.sentences(3000, False), tmp_path / "prior.model")
    own, unseen = (language.sentences(count, other_standard) for count in (40, 300))
    adapted = train(own, prior=tmp_path / "prior.model")
    assert adapted.info["adaptation"]["restated"] == other_standard
    rivals = [evaluate(unseen, model).f1 for model in (tmp_path / "prior.model", train(own))]
    assert evaluate(unseen, adapted).f1 >= max(*rivals, 0.98) - 0.002


def test_adapting_to_one_sentence_learns_its_words_and_keeps_the_rest():
    engine = Segmenter(train([["岚溪云盒", "很", "好用"]], prior="default"))
    assert engine.knows("岚溪云盒")
    assert engine.cut("我们在图书馆讨论问题") == ["我们", "在", "图书馆", "讨论", "问题"]


def test_a_word_list_model_can_be_a_prior(corpus):
    model = train(corpus, prior=train(words={"显微镜": 5, "望远镜": 2}))
    assert {"显微镜", "望远镜", "起源"} < set(model.lexicon)
    assert evaluate(corpus, model).f1 == 1
