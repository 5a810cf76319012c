"""A real report as its reader meets it: on the terminal, in a browser and on paper."""

import contextlib
import io
import re
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest
from rich.cells import cell_len

from chromium import launched, printed_pages
from simcli.main import main
from simcore.judging import report
from simcore.result import Page
from simreports import charts, page
from snapshots import MOST_COLUMNS, MOST_LINES

MOST_WORDS, MOST_PAGES, SCREEN = 1500, 6, {"width": 1280, "height": 800}
SMALL = ["-n", "400", "--seed", "7", "--players", "3,9", "--bots", "skilled", "--crew", "Straw Hat,Marine"]


class Run(NamedTuple):
    printed: str
    page: Page
    file: Path


def printed_by(arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert main(arguments) == 0
    return out.getvalue()


@pytest.fixture(scope="module")
def patch(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("report"))
        patch.setenv("COLUMNS", str(MOST_COLUMNS))
        patch.setattr(charts, "as_pictures", lambda *_, **__: [])
        yield patch


def run(patch, out, *options):
    pages, as_html = [], page.as_html
    patch.setattr(page, "as_html", lambda each, partial: pages.append(each) or as_html(each, partial))
    return Run(printed_by(["report", "--out", out, *options]), pages[0], Path(out, "report.html").resolve())


@pytest.fixture(scope="module")
def quick(patch):
    return run(patch, "quick", "--quick")


@pytest.fixture(scope="module")
def with_every_finding(patch):
    with patch.context() as unlimited:
        unlimited.setattr(report, "MOST_HEADLINES", 99)
        unlimited.setattr(report, "MOST_FROM_A_CHAPTER", 99)
        return run(unlimited, "small", "--quick", *SMALL)


@pytest.fixture(scope="module")
def tab():
    with launched() as browser:
        yield browser.new_page(offline=True, viewport=SCREEN)


def has_figure(text, figure):
    """13 is not found in 130 or 2.13."""
    return bool(figure and re.search(rf"(?<![\d.]){re.escape(figure)}(?!\.?\d)", " ".join(text.split())))


def test_the_terminal_gets_one_screen(quick):
    lines = quick.printed.splitlines()
    assert len(lines) <= MOST_LINES
    assert [line for line in lines if cell_len(line) > MOST_COLUMNS] == []


def test_the_findings_and_both_pictures_are_on_the_first_screen(quick, tab):
    tab.goto(quick.file.as_uri())
    assert [chart.name.split("-")[:2] for chart in quick.page.pictures] == [
        ["island", "matchups"],
        ["tracker", "length"],
    ]
    boxes = [each.bounding_box() for each in tab.locator(".opening li, .glance").all()]
    assert len(boxes) == report.MOST_HEADLINES + 2
    assert max(box["y"] + box["height"] for box in boxes) <= SCREEN["height"]


def test_few_words_show_before_a_fold_is_opened(quick, tab):
    """Only the figures in tables and charts go uncounted. A word has a letter or a digit."""
    tab.goto(quick.file.as_uri())
    everything = re.findall(r"\S*\w\S*", tab.inner_text("body"))
    in_figures = " ".join(tab.locator(":is(table, .rows, .plot, .key):visible").all_inner_texts())
    figures = [word for word in re.findall(r"\S*\w\S*", in_figures) if not any(map(str.isalpha, word))]
    assert len(everything) - len(figures) <= MOST_WORDS


def test_it_prints_on_few_pages(quick, tab):
    tab.goto(quick.file.as_uri())
    assert 1 <= printed_pages(tab) <= MOST_PAGES


@pytest.mark.parametrize("which", ["quick", "with_every_finding"])
def test_each_headlines_figure_is_plain_to_see_in_the_part_that_it_links_to(request, tab, which):
    written = request.getfixturevalue(which)
    tab.goto(written.file.as_uri())
    assert len(written.page.headlines) >= report.MOST_HEADLINES
    for number, headline in enumerate(written.page.headlines, start=1):
        tab.locator(f"#finding-{number} .topic").click()
        shown = " ".join(tab.locator(":target .answer :is(.findings, figure)").all_inner_texts())
        assert has_figure(headline.sentence, headline.figure), headline
        assert has_figure(shown, headline.figure), (headline, shown)


@pytest.mark.parametrize("which", ["quick", "with_every_finding"])
def test_each_headlines_figure_is_printed_by_the_command_beside_it(request, which):
    headlines = request.getfixturevalue(which).page.headlines
    printed = {command: printed_by(shlex.split(command)[1:]) for command in {each.command for each in headlines}}
    for headline in headlines:
        answer = printed[headline.command].partition("\nNext:")[0].partition("\nFiles:")[0]
        assert has_figure(answer, headline.figure), (headline, answer)
