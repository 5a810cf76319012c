"""The page in Chromium."""

import contextlib
import functools
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from chromium import launched, printed_pages
from pages import AWKWARD, brief_page, fighters, full_page, heatmap, other_charts, page_of, rate
from simcore.result import Table
from simcore.stats.estimates import Estimate
from simreports.page import as_html

PHONE, DESK, A4_INSIDE_ITS_MARGINS = 390, 1280, 688  # pixels


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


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
    assert (names(tab, "tbody"), names(tab, "thead")) == (["B", "D"], ["A", "C", "E", "Average"])
    hover(tab, cell(tab, 1, 0))
    assert tip(tab)[:3] == ["Fighter: D", "Opponent: A", "Chance to win: 49.4%"]
    for axis in ("rows", "columns"):
        tab.select_option(f"[name={axis}]", label="All crews")
    assert tab.locator(".heatmap table").inner_text() == whole


def test_a_narrowed_heatmap_names_the_strongest_of_those_shown_and_gives_their_averages(show):
    wins = {"AB": 0.9, "AC": 0.95, "AD": 0.3, "BC": 0.2, "BD": 0.6, "CD": 0.7}
    wins |= {pair[::-1]: 1 - chance for pair, chance in wins.items()}
    values = [[rate(wins[a + b]) if a != b else None for b in "ABCD"] for a in "ABCD"]
    tab = show(page_of(replace(heatmap(list("ABCD")), values=values)))

    def told():
        return re.findall(r"\b[A-D]\b|\d+%", tab.get_by_role("status").inner_text())

    tab.select_option("[name=rows]", label="Straw Hat")
    tab.select_option("[name=columns]", label="Marine")
    assert tab.locator("td.average").all_inner_texts() == ["15%", "50%"]  # B and D, against A and C
    assert told() == ["D", "50%", "C", "75%"]  # though A is the strongest of all
    tab.select_option("[name=columns]", label="Straw Hat")
    assert (tab.locator("td.average").all_inner_texts(), told()) == (["60%", "40%"], ["B", "60%"])


def test_a_headline_leads_to_its_part_and_back_and_its_command_is_copied(show):
    page = brief_page()
    tab = show(page, permissions=("clipboard-read", "clipboard-write"))
    tab.locator("#finding-2 .topic").click()
    part = tab.locator(":target")
    assert part.locator("h2").inner_text() == page.sections[3].title
    part.get_by_role("button", name="Copy").click()
    assert tab.evaluate("navigator.clipboard.readText()") == page.headlines[1].command
    part.locator(".back a").click()
    assert tab.locator(":target > p").inner_text() == page.headlines[1].sentence
    assert tab.locator(":target b").evaluate("(figure) => figure.previousSibling.data") == "Of 130 fights, "


def test_the_browsers_search_reaches_the_last_row_of_a_folded_table(show):
    """A link to a piece of text is followed as Find is, by the HTML standard."""
    tab = show(brief_page())
    row = tab.locator("#part-1").get_by_text("Row 59")
    assert not row.is_visible()
    tab.goto(f"{tab.url}#:~:text=Row%2059")
    expect(row).to_be_in_viewport()


def test_a_brief_page_prints_only_the_folds_that_are_open(show):
    tab = show(brief_page())
    shut = printed_pages(tab)
    tab.locator("#part-1 .figures > summary").click()
    assert printed_pages(tab) > shut
    tab.emulate_media(media="print")
    assert tab.get_by_text("Row 59").locator("visible=true").count() == 1


@pytest.mark.parametrize("count", [3, 22, 38, 50, 120])
def test_the_findings_and_the_pictures_fit_the_first_screen_and_a_phones_width(show, count):
    tab = show(brief_page(count))
    assert tab.locator(".cover").bounding_box()["height"] <= 800
    tab.set_viewport_size({"width": PHONE, "height": 800})
    settle(tab)
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE


def test_two_hundred_fighters_make_a_small_page_on_which_any_pair_can_be_found(show, tmp_path):
    everyone = fighters(200)
    tab = show(page_of(heatmap(everyone)))
    assert (tmp_path / "page.html").stat().st_size < 400_000
    tab.locator(".overview").hover(position={"x": 3 * 150 + 1, "y": 3 * 50 + 1})  # three pixels to a fighter
    assert tip(tab)[:3] == [f"Fighter: {everyone[50]}", f"Opponent: {everyone[150]}", "Chance to win: 70.0%"]
    tab.select_option("[name=columns]", label="161 to 200 of 200")
    assert (names(tab, "thead")[39], cell(tab, 0, 39).inner_text()) == (everyone[199], "90")


def test_a_table_sorts_up_and_down_by_value_and_then_goes_back(show):
    wins = {"a": rate(0.1), "b": None, "c": rate(0.09), "d": "<0.1%"}
    tab = show(page_of(summaries=[Table("T", [{"Name": name, "Wins": each} for name, each in wins.items()])]))
    for order, state in (("dcab", "ascending"), ("acdb", "descending"), ("abcd", None)):
        tab.get_by_role("button", name="Wins").press("Enter")
        assert "".join(tab.get_by_role("rowheader").all_inner_texts()) == order
        assert tab.get_by_role("columnheader", name="Wins").get_attribute("aria-sort") == state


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
    assert tab.get_by_text("D is a guess.").is_visible()


@pytest.mark.parametrize("count", [12, 38])
def test_in_print_nothing_is_cut_off_or_folded_away(show, count):
    tab = show(full_page(fighters(count)), A4_INSIDE_ITS_MARGINS)
    folded = [tab.get_by_text(text) for text in ("no. 7 is a guess.", "By the way.")]
    assert not any(line.is_visible() for line in folded)
    tab.emulate_media(media="print")
    assert all(line.evaluate("(line) => line.checkVisibility()") for line in folded)
    assert tab.locator("select:visible, .hint:visible, button.copy:visible").count() == 0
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
