"""The pages as a browser shows them. Needs Chromium on the PATH."""

import shutil
from contextlib import chdir
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from segmenter import train
from segmenter.cli import main

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on the PATH")

CORPUS = Path(__file__).parent.parent / "examples" / "segmented.txt"
MARKUP = "<i>&amp;<script>document.title=1</script>"
MODEL = "_<i>$x^$模型"  # markup to HTML, to matplotlib's formulas and to its legends
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    with chdir(folder):
        train([["把手", "坏", "了"]] * 5, MODEL)
        train([["把", "手", "举", "起来"]] * 5, "other")
        Path("gold.txt").write_text("<i> 把 手 举 起来\n把手 坏 了 <i>\n" * 5, "utf-8")
        Path("raw.txt").write_text(f"把手举起来{MARKUP}\n" + "把手坏了" * 60, "utf-8")
        texts = ["raw.txt", "--gold", "gold.txt", "--train", str(CORPUS)]
        models = ["--model", MODEL, "--model", "other"]
        assert main(["compare", *texts, *models, "--html", "compare.html"]) == 0
        assert (
            main(["explain", f"把手坏了{MARKUP}", "--model", MODEL, "--html", "explain.html"]) == 0
        )
    return folder


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(params=[1280, 360], ids=["desktop", "phone"])
def visit(request, browser, folder):
    """Open a page, and check what holds for every page."""
    page = browser.new_page(viewport={"width": request.param, "height": 800})
    requests, complaints = [], []
    page.on("request", lambda sent: requests.append(sent.url))
    page.on("console", lambda message: complaints.append(message.text))

    def visit(name):
        address = (folder / name).as_uri()
        page.goto(address)
        assert (requests, complaints) == ([address], [])
        assert page.locator("script, i, img, link").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= request.param
        assert MARKUP in page.inner_text("main").replace(" ", "")
        return page

    yield visit
    page.close()


def test_compare(visit):
    page = visit("compare.html")
    names = page.locator("table").first.locator("td:first-child").all_inner_texts()
    assert (len(names), names[0], names[-1]) == (9, f"{MODEL}: unigram", "average")
    plots = page.locator(".plots svg").all()
    assert len(plots) == 5
    for plot in plots:
        box = plot.bounding_box()
        assert box["width"] > 300 and box["x"] + box["width"] <= page.viewport_size["width"]
    assert MODEL in plots[0].text_content() and MODEL in plots[-1].text_content()


def test_explain(visit):
    page = visit("explain.html")
    words = page.locator("svg .word").evaluate_all(
        """groups => groups.map(group => {
            const box = group.querySelector("rect").getBBox(), all = group.getBBox();
            return [group.querySelector("text").textContent, all.width - box.width];
        })"""
    )
    listed = page.locator("table").last.locator("td:first-child").all_inner_texts()
    assert sorted(word for word, _ in words) == sorted(listed)
    assert "把手" in listed
    assert all(overflow < 0.5 for _, overflow in words)
