"""The page as text."""

import math
import re
from dataclasses import replace

from pages import WORDS, heatmap, other_charts, page_of
from simcore.result import Bars, Headline, Line, Lines, Page, Point, Result, Scatter, Table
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


def test_only_a_headline_that_is_not_firm_has_its_doubt_outside_the_fold():
    headlines = [Headline("Found.", "For some.", "", "", "", is_firm=is_firm) for is_firm in (True, False)]
    _, *items = body(Page("p", "", "", [], headlines)).split("<li")
    assert ["For some." in item.partition("<details")[0] for item in items] == [False, True]


def test_each_part_lists_all_that_it_assumes():
    many = [f"Guess {number}." for number in range(50)]
    sections = [Result("One", assumed=many), Result("Two", assumed=[*many, "Own."])]
    parts = body(Page("p", "", "", sections)).split("<details")[1:]
    assert [re.findall("<li>(.*)</li>", part) for part in parts] == [many, [*many, "Own."]]
