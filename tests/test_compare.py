import math
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from rich.cells import cell_len

from segmenter import Segmenter, evaluate, train
from segmenter.analysis import bootstrap
from segmenter.analysis.comparison import compare
from segmenter.analysis.curves import learning_curves
from segmenter.analysis.systems import Lineup
from segmenter.cli import main

CORPUS = Path(__file__).parent.parent / "examples" / "segmented.txt"
# 把手 is the commoner reading, but never after 请.
HANDLES = ["门 把手 坏 了"] * 8 + ["请 把 手 举 起来"] * 3
GOLD = ["请 把 手 举 起来", "门 把手 坏 了", "请 把 手 举", "请 把手 坏 了", "门 坏 了"]


def sentences(lines):
    return [line.split() for line in lines]


@pytest.fixture(scope="module")
def handles():
    return Segmenter(train(sentences(HANDLES)), evidence=False)


@pytest.fixture
def run(handles, tmp_path, monkeypatch, capsys):
    """Run `compare` in a folder with a model, gold text and raw text. Return what it prints."""
    monkeypatch.chdir(tmp_path)
    handles.model.save("a.model")
    Path("gold.txt").write_text("\n".join(GOLD), "utf-8")
    Path("raw.txt").write_text("门把手坏了\n\n请把手举起来\n", "utf-8")

    def run(*arguments, status=0):
        assert main(["compare", *map(str, arguments)]) == status
        output = capsys.readouterr()
        return output.err if status else output.out

    return run


def test_rows_agree_with_evaluate_and_score(handles):
    lineup = Lineup({"a": handles.with_options(evidence=True)})
    *rows, average = compare(lineup, GOLD).rows
    names = ["unigram", "bigram", "unigram + evidence", "bigram + evidence"]
    assert [row.name for row in rows] == names
    for row, system in zip(rows, lineup.systems, strict=True):
        assert row.measures.words == evaluate(sentences(GOLD), system.segmenter)
        nats = -sum(map(system.segmenter.score, sentences(GOLD)))
        assert row.measures.surprise.perplexity == pytest.approx(math.exp(nats / 20))
        assert row.speed > 0
    assert sum(row.weight for row in rows) == pytest.approx(1)
    assert average.measures.words.gold_words == 20


def test_the_average_is_never_weighted_on_the_sentence_it_cuts():
    joins = Segmenter(train(words={"甲": 1, "乙": 1, "甲乙": 50}))
    parts = Segmenter(train(words={"甲": 500, "乙": 500, "甲乙": 1}))
    found = compare(Lineup({"joins": joins, "parts": parts}), ["甲乙", "甲 乙"])
    assert found.rows[-1].measures.words.correct == 0


def test_wins_are_grouped_by_the_words_at_stake(handles):
    bigram, unigram = compare(Lineup({"a": handles}), GOLD).wins
    assert (bigram.winner, bigram.sentences, bigram.places) == ("bigram", 2, 2)
    [stake] = bigram.stakes
    assert (stake.right, stake.wrong) == (("把", "手"), ("把手",))
    assert stake.examples == [("请", "举起来"), ("请", "举")]
    assert all(stake.right == ("把手",) for stake in unigram.stakes)
    assert unigram.places == (handles.cut("请把手坏了") != GOLD[3].split())


def test_intervals_are_paired_and_narrow_with_more_text(handles):
    def gain(lines):
        return compare(Lineup({"a": handles}), lines).differences[0].intervals[0]

    few, many = gain(GOLD), gain(GOLD * 100)
    scores = [evaluate(sentences(GOLD), handles, order=order).f1 for order in (1, 2)]
    assert few.value == pytest.approx(100 * (scores[1] - scores[0]))
    assert few.low < many.low < many.value < many.high < few.high
    assert many.excludes_zero and not few.excludes_zero
    twins = compare(Lineup({"a": handles, "b": handles}), GOLD).differences[2]
    assert (twins.first, twins.second) == ("a: bigram", "b: bigram")
    assert twins.intervals[0] == bootstrap.Interval(0, 0, 0)


@pytest.mark.parametrize("size", [400, 50_000])
def test_the_bootstrap_matches_the_normal_interval_of_a_mean(size):
    values = np.random.RandomState(1).normal(3, 2, (size, 1))
    [totals] = bootstrap.resampled_totals([values])
    found = bootstrap.Interval.of(values.mean(), (totals[:, 0] / size).tolist())
    assert found.high - found.low == pytest.approx(2 * 1.96 * 2 / math.sqrt(size), rel=0.12)
    assert found.low < values.mean() < found.high


def test_learning_curves_end_at_the_model_of_the_whole_corpus():
    lines = CORPUS.read_text("utf-8").splitlines()
    found = learning_curves(lines, lines[:6], evidence=False)
    assert found.sizes == sorted(set(found.sizes))
    assert found.sizes[-1] == sum(map(len, sentences(lines)))
    assert len(found.curves) == 6
    for curve in found.curves:
        model = train(CORPUS, smoothing=curve.estimator, evidence=False)
        assert curve.f1[0] < curve.f1[-1]
        assert curve.f1[-1] == evaluate(sentences(lines[:6]), model, order=curve.order).f1


def test_learning_curves_do_not_train_on_what_they_hold_out():
    lines = [f"{chr(0x4E00 + n)} {chr(0x5E00 + n)}" for n in range(20)]
    found = learning_curves(lines)
    assert (found.test_sentences, found.sizes[-1], len(found.curves)) == (2, 36, 8)
    assert found.curves[0].surprise[-1].impossible_share == 1


def test_gold_in_the_terminal(run, handles):
    output = run("--gold", "gold.txt", "--model", "a.model", "--no-evidence")
    for name, order in (("unigram", 1), ("bigram", 2)):
        f1 = evaluate("gold.txt", handles, order=order).f1
        assert re.search(rf"^{name} +{100 * f1:.2f} ", output, re.M)
    assert "evidence" not in output
    assert re.search(r"^average +\d", output, re.M)
    heading, row = (
        next(line for line in output.splitlines() if mark in line) for mark in ("example", "举起来")
    )
    assert cell_len(heading.partition("example")[0]) == cell_len(row.partition("请")[0])


def test_raw_text_shows_the_lines_that_differ_with_both_scores(run, handles):
    output = run("raw.txt", "--model", "a.model", "--no-evidence")
    assert "raw.txt:3\n" in output and "raw.txt:1" not in output
    for name, cut in (("unigram", "请 把手 举 起来"), ("bigram", "请 把 手 举 起来")):
        one, two = (handles.with_options(order=order).score(cut.split()) for order in (1, 2))
        assert re.search(rf"^  {name} +{one:.2f} +{two:.2f}  {cut}$", output, re.M)
    assert "Lines: 1 of 2 (50.0%). Characters: 2 of 11 (18.2%). Places: 1." in output


def test_a_long_line_is_shortened_around_its_differences(run):
    Path("long.txt").write_text("门坏了。" * 3000 + "请把手举起来。" + "门坏了。" * 3000, "utf-8")
    output = run("long.txt", "--model", "a.model", "--no-evidence")
    assert "请 把 手 举" in output and len(output) < 2000


def test_empty_raw_text(run):
    Path("empty.txt").touch()
    assert "Lines: 0 of 0." in run("empty.txt", "--html", "out.html")


def test_mle_and_word_list_models(run):
    train(CORPUS, "mle.model", smoothing="mle")
    train(None, "list.model", words={"门": 1, "把手": 2})
    models = ["--model", "mle.model", "--model", "list.model", "--model", "default"]
    output = run("raw.txt", "--gold", "gold.txt", *models, "--html", "out.html")
    assert re.search(r"^mle.model: bigram .* inf \(\d+\.\d% impossible\)", output, re.M)
    assert "list.model: bigram" in output and "list.model: bigram + evidence" not in output
    assert "Right by default: bigram + evidence, wrong by mle.model: bigram + evidence" in output
    assert not re.search(r"\bnan\b", output + Path("out.html").read_text("utf-8"))


def test_one_word_of_gold_text(run):
    Path("one.txt").write_text("好", "utf-8")
    assert re.search(r"^average +100.00", run("--gold", "one.txt", "--html", "out.html"), re.M)


def test_untidy_files_give_the_same_report(run):
    def report():
        output = run("raw.txt", "--gold", "gold.txt", "--model", "a.model", "--no-evidence")
        return re.sub(r"Gold text.*?Crossings", "", output, flags=re.S)  # speeds vary

    clean = report()
    Path("gold.txt").write_bytes("\r\n\r\n".join(GOLD).replace(" ", "\t").encode("utf-8-sig"))
    Path("raw.txt").write_bytes("门把手坏了\r\n \r\n请把手举起来".encode("utf-16"))
    assert report() == clean


def test_text_cannot_steer_the_terminal(run):
    Path("raw.txt").write_text("请把手举起来\x1b[2J[bold]:smile:\u202e", "utf-8")
    output = run("raw.txt", "--model", "a.model", "--no-evidence").replace(" ", "")
    assert r"\x1b[2J[bold]:smile:\u202e" in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: No such file"),
        (["--gold", "gold.txt", "--model", "raw.txt"], "raw.txt: "),
        (["--gold", os.devnull], "the corpus is empty"),
        (["--train", "one.txt"], "nothing to test on"),
        (["-", "--gold", "-"], "only once"),
        (["raw.txt", "--html", "no/out.html"], "no/out.html: No such file"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, message):
    Path("one.txt").write_text("门 坏 了", "utf-8")
    error = run(*arguments, status=1)
    assert message in error and error.count("\n") == 1


def test_only_the_page_needs_the_extra(run):
    script = "import sys; sys.modules['jinja2'] = sys.modules['matplotlib'] = None\n"
    script += "from segmenter.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", script, "compare", "--model", "a.model", "--no-evidence"]
    plain, page = (
        subprocess.run(command + more, input="请把手举起来", capture_output=True, encoding="utf-8")
        for more in ([], ["--html", "out.html"])
    )
    assert "standard input:1" in plain.stdout
    assert page.returncode == 1 and "`report` extra" in page.stderr
    assert not Path("out.html").exists()
