from collections import Counter

import pytest

from segmenter import Segmenter, discover
from segmenter.analysis import discovery

TEMPLATES = [
    "我们在{}讨论问题。",
    "{}的老板喜欢聊天。",
    "他去{}看朋友。",
    "科学家关心{}。",
    "{}很美。",
]


@pytest.fixture
def text(tmp_path, corpus):
    lines = [line.format(word) for line in TEMPLATES for word in ("岚溪", "岚溪", "鲁肽格")]
    path = tmp_path / "text.txt"
    path.write_text("\n".join(lines) + corpus.read_text("utf-8").replace(" ", "") * 5, "utf-8")
    return path


def test_new_words_are_ranked_with_their_counts(text, small_model):
    found = discover(text, small_model)
    assert [new[:2] for new in found] == [("岚溪", 10), ("鲁肽格", 5)]
    assert [new.word for new in discover(text, small_model, least_count=6)] == ["岚溪"]
    assert [new.word for new in discover([text], Segmenter(small_model, user_words=["岚溪"]))] == [
        "鲁肽格"
    ]


def test_a_word_that_is_always_cut_apart_is_found(tmp_path):
    word = "猫砂碗锤"
    path = tmp_path / "text.txt"
    path.write_text("".join(line.format(word) for line in TEMPLATES) * 3, "utf-8")
    engine = Segmenter(unknown_words=False)
    assert word not in engine.cut(path.read_text("utf-8"))
    assert [new[:2] for new in discover(path, engine)] == [(word, 15)]


def test_counting_is_bounded_and_keeps_the_frequent(monkeypatch):
    monkeypatch.setattr(discovery, "MOST_COUNTED", 10)
    counter = Counter({"常": 9, **dict.fromkeys("甲乙丙丁戊己庚辛壬癸", 1)})
    discovery._forget_rarest(counter)
    assert counter == {"常": 9}


def test_the_command_writes_a_user_dictionary(command, text, small_model, tmp_path):
    small_model.save(tmp_path / "m")
    assert command("discover", text, "--model", "m", "--top", 1, "-o", "new.txt").returncode == 0
    assert (tmp_path / "new.txt").read_text("utf-8") == "岚溪\t10\n"
    assert Segmenter(user_dict=tmp_path / "new.txt").is_user_word("岚溪")
