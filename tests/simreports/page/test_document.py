"""The page as text."""

import math
import re
from dataclasses import replace

from pages import WORDS, heatmap, other_charts, page_of
from simcore.result import Bars, Line, Lines, Page, Point, Result, Scatter, Table
from simcore.stats.estimates import Estimate
from simreports.page import as_html

UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def body(page, partial=False):
    return as_html(page, partial).decode().partition("<body>")[2].partition("<script>")[0]


def test_empty_and_unknown_figures_leave_no_trace():
    endless = Estimate(1, -math.inf, math.inf)
    charts = [
        heatmap([]),
        replace(heatmap(["a"]), values=[[UNKNOWN]]),
        *other_charts([]),
        Bars(labels=["a"], values=[UNKNOWN], **WORDS),
        Lines(lines=[Line("a", [1, 2], [UNKNOWN, endless]), Line("b", [], [])], **WORDS),
        Scatter(points=[Point("a", 1, UNKNOWN), Point("b", 1, Estimate.known(0))], **WORDS),
    ]
    assert not re.search(r"\bnan|None", body(page_of(*charts, summaries=[Table("T", []), Table("", [{"a": None}])])))


def test_a_partial_result_says_so_above_the_title():
    whole = page_of()
    cut = replace(whole, sections=[Result("Part", partial=True)])
    assert "Partial" not in body(whole)
    assert all("Partial result" in text.partition("<h1>")[0] for text in (body(cut), body(whole, partial=True)))


def test_long_assumptions_are_folded_and_given_once():
    many = [f"Guess {letter}." for letter in "ABCDE"]
    sections = [Result("One", assumed=many), Result("Two", assumed=[*many, "Own."]), Result("Three", assumed=many[:2])]
    _, one, two, three = body(Page("p", "", "", sections)).split("<details")
    assert ["open" in part.partition(">")[0] for part in (one, two, three)] == [False, True, True]
    assert re.findall("<li>(.*)</li>", two) == ["All that is assumed in “One”.", "Own."]
    assert re.findall("<li>(.*)</li>", three) == many[:2]
