"""The page as text, and the files beside it."""

import math
import re
from dataclasses import replace

import pytest

from pages import AWKWARD, WORDS, full_page, heatmap, other_charts, page_of, rate
from simcore.charts import Bars, Line, Lines, Point, Scatter
from simcore.estimates import Estimate
from simcore.result import Page, Result, Table
from simreports import files
from simreports.page import as_html
from simreports.page.heatmap import HeatmapView
from simreports.page.plots import BarsView, LinesView
from simreports.page.tables import ranks

UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def body(page, partial=False):
    return as_html(page, partial).decode().partition("<body>")[2].partition("<script>")[0]


@pytest.mark.parametrize(
    "rising",
    [
        ["<0.1%", "0.1%", rate(0.09), rate(0.1), "99.9%", ">99.9%", "100%"],
        [-10, "-9.5", "−2", 0, "+3", 9.5, "[12]", "1,200"],
        [Estimate.known(-20), Estimate(-3, -90, 90), "2.04+", "11 ±2"],
        ["6 to 9", "6 to 11", "10 to 12"],
        ["7.6-9.6", "7.6-10.2", "13.5-17.8"],
        ["3? (19.4)", "10! (7.6)", "Aim"],
        ["about 90", "1,000", "over 10,000", "never"],
        ["brook", "Luffy", "Seat 9", "Seat 10"],
        [False, True],
    ],
)
def test_a_column_is_ordered_by_value(rising):
    assert ranks(rising[::-1]) == list(reversed(range(len(rising))))


def test_blanks_have_no_rank_and_equals_share_one():
    assert ranks([None, 0, "", math.nan, "-", UNKNOWN, 0.0]) == [None, 0, None, None, None, None, 0]


def test_bars_run_from_zero_in_proportion():
    view = BarsView(Bars(labels=list("ab"), values=[Estimate(-1, -2, 0), Estimate.known(3)], **WORDS))
    (zero, end, low, high), (_, three, _, _) = ([float(each[:-1]) for each in bar.places] for bar in view.bars)
    unit = (three - zero) / 3
    assert (end, low, high) == pytest.approx((zero - unit, zero - 2 * unit, zero), abs=0.02)
    assert dict(view.x.ticks)[view.bars[0].places[0]] == "0"


def test_a_line_rises_from_the_foot_of_its_plot():
    view = LinesView(Lines(lines=[Line("a", [1, 2], [Estimate.known(0), Estimate.known(20)])], **WORDS))
    first, second = view.curves[0].marks
    assert (first.y, dict(view.y.ticks)[second.y], dict(view.x.ticks)[second.x]) == ("100.00%", "20", "2")


def test_shades_run_from_never_to_always_and_only_certainty_reads_as_such():
    never, unseen = Estimate.known(0, is_rate=True), Estimate(1, 0.9996, 1, is_rate=True)
    chart = replace(heatmap(list("ab")), values=[[never, rate(0.5)], [rate(0.5), unseen]], outlined=[(1, 0)])
    first, second = HeatmapView(chart).grid
    assert [cell.look for cell in first + second] == ["d0", "d25", "d25 outlined", "d50"]
    assert (first[0][1:], second[1][1:3]) == (("0%", "0.0%", "Exact"), (">99%", ">99.9%"))


def test_the_key_of_a_lopsided_scale_marks_its_centre():
    chart = replace(heatmap(list("ab")), values=[[Estimate.known(0.1), Estimate.known(4.9)]] * 2, centre=1)
    assert ("50.0%", "1") in HeatmapView(chart).ticks()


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


def test_a_page_brings_a_workbook_and_svg_files_and_always_the_same_bytes(tmp_path):
    page = full_page(AWKWARD)
    section = replace(page.sections[0], charts=page.sections[0].charts[:1], texts={"cards.xlsx": b"\xff"})
    plain = ["cards.xlsx", "fighters.csv", "chart.png"]
    assert files.save([section], tmp_path / "plain", "run") == plain
    for folder in ("a", "b"):
        written = files.save([section, Result("", page=page)], tmp_path / folder, "run")
    assert sorted(written) == sorted([*plain, "report.html", "report.xlsx", "chart.svg"])
    assert all((tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes() for name in written)
    assert (tmp_path / "a/cards.xlsx").read_bytes() == b"\xff"
    assert "dc:date" not in (tmp_path / "a/chart.svg").read_text(encoding="utf-8")
