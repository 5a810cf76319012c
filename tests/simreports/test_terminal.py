"""Results as text."""

from pathlib import Path

import pytest
from rich.cells import cell_len

from simcore.result import Result, Table
from simcore.stats.estimates import Estimate
from simcore.stats.intervals import share
from simreports.terminal import render, render_ending


def test_the_answer_comes_first_and_figures_line_up():
    rows = [
        {"Fighter": "ルフィ", "Wins": Estimate(0.416, 0.413, 0.419, is_rate=True), "Fights": 20000, "Assumed": True},
        {"Fighter": "Nami", "Wins": share(0, 10**6), "Fights": 7, "Assumed": False},
    ]
    result = Result("Fights", ["Luffy wins."], Table("Who", rows, "A note."), assumed=["Decks."], method="Seed 1.")
    assert render(result, details=True).split("\n") == [
        "Fights",
        "",
        "Luffy wins.",
        "",
        "Who",
        "Fighter        Wins  Fights  Assumed",
        "─" * 36,
        "ルフィ   41.6% ±0.3  20,000  yes",
        "Nami     <0.1%            7  no",
        "A note.",
        "",
        "Our guesses, where the rulebook is silent",
        "• Decks.",
        "",
        "Seed 1.",
    ]


@pytest.mark.parametrize("width", [40, 80])
def test_a_table_too_wide_goes_on_below_and_loses_no_figure(width):
    figures = {f"Start {start}": Estimate(100 + start, 99 + start, 101 + start) for start in range(14)}
    text = render(Result("T", table=Table("Wide", [{"Who": "Tony Tony Chopper", **figures}])), width)
    assert max(map(cell_len, text.split("\n"))) <= width
    assert all(str(figure) in text for figure in figures.values())


def test_long_words_and_sentences_wrap_and_lose_nothing():
    long = {"Setting": "q" * 100, "Meaning": "zz " * 60}
    text = render(Result("T", ["j" * 200], Table("", [long]), story=["    " + "kk " * 50]))
    assert max(map(len, text.split("\n"))) <= 80
    assert [text.count(letter) for letter in "qzjk"] == [100, 120, 200, 100]
    assert all(line.startswith("    k") for line in text.split("\n") if "k" in line)


@pytest.mark.parametrize("name", ["[red]x[/red]", "[/]", ":smile:", "<script>", "=1+1", "$x$", "ルフィ"])
def test_a_name_stays_text_everywhere(name):
    result = Result(name, [name], Table(name, [{name: name}], name), [name], assumed=[name], method=name)
    assert render(result, details=True).count(name) == 9
    assert render_ending(name, Path(name), has_more=False).count(name) == 2


def test_a_name_cannot_steer_the_terminal():
    name = "\x1b[2J\r\x07\x9b"
    text = render(Result(name, [name], Table(name, [{name: name}]), [name]))
    assert text.replace("\n", "").isprintable()


def test_a_margin_stays_on_the_line_of_its_figure():
    assert render(Result("T", ["x" * 73 + " 19.1% ±0.6"])).endswith("\n19.1% ±0.6")


def test_colour_only_when_asked_for():
    assert ["\x1b[" in render(Result("T"), colour=colour) for colour in (False, True)] == [False, True]


def test_a_partial_result_says_so_before_its_findings():
    text = render(Result("T", ["Luffy wins."], partial=True))
    assert text.index("Partial result") < text.index("Luffy wins.")
