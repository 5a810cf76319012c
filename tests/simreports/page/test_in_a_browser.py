"""The page in Chromium, which is found on the PATH or named by GRANDLINE_CHROMIUM."""

import contextlib
import functools
import os
import re
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from pages import AWKWARD, fighters, full_page, heatmap, other_charts, page_of, rate
from simcore.result import Table
from simcore.stats.estimates import Estimate
from simreports.page import as_html

PHONE, DESK, A4_INSIDE_ITS_MARGINS = 390, 1280, 688  # pixels
OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    named = os.environ.get("GRANDLINE_CHROMIUM")
    path = (named and (shutil.which(named) or named)) or shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("No Chromium: put it on the PATH, or name it with GRANDLINE_CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture(scope="module")
def tab_with(browser):
    """Tests share a tab of each kind, since a new one takes longer than most of them."""
    return functools.cache(lambda **options: browser.new_page(offline=True, **options))


@pytest.fixture
def show(tab_with, tmp_path):
    """Opens a page, alone in its folder. It must ask for nothing else, and complain of nothing."""
    file, requests, complaints = tmp_path / "page.html", set(), []
    listeners = dict.fromkeys(("console", "pageerror", "dialog"), lambda complaint: complaints.append(complaint))
    listeners["request"] = lambda request: requests.add(request.url)

    def opened(page, width=DESK, **options):
        file.write_bytes(as_html(page))
        tab = tab_with(**options)
        tab.mouse.move(0, 0)
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(media="null")
        for kind, listener in listeners.items():
            tab.on(kind, listener)
            undo.callback(tab.remove_listener, kind, listener)
        tab.goto(file.as_uri())
        return tab

    with contextlib.ExitStack() as undo:
        yield opened
    assert {url for url in requests if not url.startswith("data:")} == {file.as_uri()}
    assert not complaints


def cell(tab, row, column):
    return tab.locator(".heatmap tbody tr").nth(row).locator("td").nth(column)


def tip(tab):
    return tab.locator("#tip:visible div").all_text_contents()


def hover(tab, mark):
    """Once scrolling is over, since that puts a tooltip away."""
    mark.scroll_into_view_if_needed()
    settle(tab)
    mark.hover()


def settle(tab):
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def names(tab, part):
    return tab.locator(f".heatmap {part} th").all_text_contents()


def test_a_square_gives_its_figure_to_a_mouse_and_to_the_keys(show):
    tab = show(page_of(heatmap(list("ABC"))))
    hover(tab, cell(tab, 0, 2))
    assert tip(tab) == ["Fighter: A", "Opponent: C", "Chance to win: 50.4%", "95% interval: 49.4% to 51.4%"]
    tab.locator("h1").hover()
    assert tip(tab) == []
    for key in ("Tab", "Tab", "Tab", "ArrowDown", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowRight"):
        tab.keyboard.press(key)
    assert tip(tab)[:3] == ["Fighter: C", "Opponent: B", "Chance to win: 49.8%"]
    tab.keyboard.press("Escape")
    assert tip(tab) == []


def test_on_a_phone_the_names_stay_in_view_and_a_tap_gives_the_figure(show):
    everyone = fighters(38)
    tab = show(page_of(heatmap(everyone)), PHONE, has_touch=True)
    tab.locator(".scroll").evaluate("(box) => { box.scrollIntoView({block: `center`}); box.scrollTo(9999, 9999); }")
    settle(tab)
    cell(tab, 36, 37).tap()
    assert tip(tab)[:3] == [f"Fighter: {everyone[36]}", f"Opponent: {everyone[37]}", "Chance to win: 50.2%"]
    shown = tab.locator("th.pointed, #tip").all()
    assert len(shown) == 3
    for box in (each.bounding_box() for each in shown):
        assert 0 <= box["x"] <= PHONE - box["width"]
        assert 0 <= box["y"] <= 800 - box["height"]


def test_the_filter_keeps_each_figure_with_its_names(show):
    tab = show(page_of(heatmap(list("ABCDE"))))
    whole = tab.locator(".heatmap table").inner_text()
    tab.select_option("[name=rows]", label="Straw Hat")
    tab.select_option("[name=columns]", label="Marine")
    assert (names(tab, "tbody"), names(tab, "thead")) == (["B", "D"], ["A", "C", "E"])
    assert tab.get_by_role("status").inner_text() == "The table shows 2 of 5 rows and 3 of 5 columns."
    hover(tab, cell(tab, 1, 0))
    assert tip(tab)[:3] == ["Fighter: D", "Opponent: A", "Chance to win: 49.4%"]
    for axis in ("rows", "columns"):
        tab.select_option(f"[name={axis}]", label="All crews")
    assert tab.locator(".heatmap table").inner_text() == whole


def test_two_hundred_fighters_make_a_small_page_on_which_any_pair_can_be_found(show, tmp_path):
    everyone = fighters(200)
    tab = show(page_of(heatmap(everyone)))
    assert (tmp_path / "page.html").stat().st_size < 400_000
    tab.locator(".overview").hover(position={"x": 3 * 150 + 1, "y": 3 * 50 + 1})  # three pixels to a fighter
    assert tip(tab)[:3] == [f"Fighter: {everyone[50]}", f"Opponent: {everyone[150]}", "Chance to win: 70.0%"]
    tab.select_option("[name=columns]", label="161 to 200 of 200")
    assert (names(tab, "thead")[-1], cell(tab, 0, 39).inner_text()) == (everyone[199], "90")


def test_a_table_sorts_up_and_down_by_value_and_then_goes_back(show):
    wins = {"a": rate(0.1), "b": None, "c": rate(0.09), "d": "<0.1%"}
    tab = show(page_of(summaries=[Table("T", [{"Name": name, "Wins": each} for name, each in wins.items()])]))
    for order, state in (("dcab", "ascending"), ("acdb", "descending"), ("abcd", None)):
        tab.get_by_role("button", name="Wins").press("Enter")
        assert "".join(tab.get_by_role("rowheader").all_inner_texts()) == order
        assert tab.get_by_role("columnheader", name="Wins").get_attribute("aria-sort") == state


def test_a_long_table_shows_the_top_of_its_order_until_asked_and_prints_whole(show):
    tab = show(page_of(summaries=[Table("T", [{"Name": f"n{number}", "Wins": -number} for number in range(30)])]))
    rows = tab.locator("tbody th:visible")
    tab.get_by_role("button", name="Wins").click()
    assert rows.all_inner_texts() == [f"n{number}" for number in range(29, 17, -1)]
    tab.emulate_media(media="print")
    assert (rows.count(), tab.locator(".more").is_visible()) == (30, False)
    tab.emulate_media(media="screen")
    tab.get_by_role("button", name="Show all 30 rows").click()
    assert rows.count() == 30


def test_awkward_names_stay_text(show):
    tab, said = show(full_page(AWKWARD, crews=AWKWARD)), " ".join(AWKWARD)
    assert tab.title() == said
    for place in ("h1", ".lead", ".opening p", "dd", "code", "nav a", ".findings li", ".summary h3"):
        assert tab.locator(place).first.text_content() == said
    for place in (".heatmap tbody th", ".summary tbody th", ".bars .name", ".legend li", ".panels h4", ".broad text"):
        assert sorted(tab.locator(place).all_text_contents()) == sorted(AWKWARD)
    for name in AWKWARD:
        tab.select_option("[name=rows]", label=name)
        cell(tab, 0, 0).focus()
        assert (names(tab, "tbody"), tip(tab)[:2]) == ([name], [f"Fighter: {name}", f"Opponent: {AWKWARD[0]}"])


def test_a_point_gives_its_figure(show):
    tab = show(page_of(other_charts(AWKWARD)[1]))
    hover(tab, tab.locator("[data-tip] circle").first.locator(".."))
    assert tip(tab) == [AWKWARD[0], "Opponent: 1", "10.0%", "95% interval: 9.0% to 11.0%"]


@pytest.mark.parametrize("width", [PHONE, DESK])
def test_the_page_never_scrolls_sideways_and_its_charts_stay_legible(show, width):
    tab = show(full_page([*fighters(37), "W" * 80]), width)
    settle(tab)
    assert tab.evaluate("document.documentElement.scrollWidth") == width
    heights = "(all) => all.map((each) => each.getBoundingClientRect().height).filter(Boolean)"
    assert min(tab.locator(".chart text").evaluate_all(heights)) >= 11


def test_without_a_script_all_can_be_read_and_no_dead_control_shows(show):
    tab = show(full_page(list("ABCD")), PHONE, java_script_enabled=False)
    assert cell(tab, 0, 3).inner_text() == "51%"
    assert tab.locator("figure:visible").count() == 6
    assert tab.locator("select:visible, button, .hint:visible").count() == 0
    tab.locator(".assumed summary").click()
    assert tab.get_by_text("D is a stand-in.").is_visible()


@pytest.mark.parametrize("count", [12, 38])
def test_in_print_nothing_is_cut_off_or_folded_away(show, count):
    tab = show(full_page(fighters(count)), A4_INSIDE_ITS_MARGINS)
    folded = [tab.get_by_text(text) for text in ("no. 7 is a stand-in.", "By the way.")]
    assert not any(line.is_visible() for line in folded)
    tab.emulate_media(media="print")
    assert all(line.evaluate("(line) => line.checkVisibility()") for line in folded)
    assert tab.locator("select:visible, .hint:visible, .back:visible").count() == 0
    edges = tab.locator("table, li, .chart").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().right)"
    )
    assert max(edges) <= A4_INSIDE_ITS_MARGINS + 0.5
    assert cell(tab, 0, 1).evaluate("(cell) => getComputedStyle(cell).printColorAdjust") == "exact"
    assert re.search(rb"/MediaBox \[0 0 59[45]\.\d+ 84[12]\.\d+\]", tab.pdf(prefer_css_page_size=True))


def test_a_printed_heatmap_of_the_whole_roster_can_be_read(show):
    chart, nearly_sure = heatmap(fighters(38)), Estimate(0.999, 0.998, 0.9995, is_rate=True)
    chart = replace(chart, values=[[*line[:-1], nearly_sure] for line in chart.values])
    tab = show(page_of(chart), A4_INSIDE_ITS_MARGINS)
    tab.emulate_media(media="print")
    points = "(each) => parseFloat(getComputedStyle(each).fontSize) * 0.75"
    assert min(each.evaluate(points) for each in (cell(tab, 0, 1), tab.locator("tbody th").first)) >= 7
    assert (cell(tab, 0, 37).inner_text(), cell(tab, 0, 37).evaluate(points) >= 6) == (">99", True)
    assert tab.locator("tbody td").evaluate_all("(all) => all.every((td) => td.scrollWidth <= td.offsetWidth + 1)")


def test_on_a_phone_a_target_is_seen_beside_its_proposal(show):
    figure = Estimate(0.97, 0.95, 0.99)
    row = {"Figure": "Brook's wins in fair shares (5 players, skilled bots)", "Wanted": "0.85 to 1.15"}
    tab = show(page_of(summaries=[Table("The targets", [row | {"Now": figure, "Proposal 1": figure}])]), PHONE)
    assert tab.locator(".scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")
