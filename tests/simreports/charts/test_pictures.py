"""Charts: what they say, and that it all lies on the page without overlapping."""

import itertools
import math
from xml.etree import ElementTree

import pytest
from matplotlib.text import Text

from simcore.result import Bars, Heatmap, Line, Lines
from simcore.stats.estimates import Estimate
from simcore.stats.intervals import share
from simreports.charts import as_figure, as_pictures

WORDS = {"name": "chart", "title": "A title", "caption": "How to read it. " * 20, "x_title": "X", "y_title": "Y"}


def heatmap(names, values=None, **options):
    places = range(len(names))
    values = values or [[None if a == b else share(500 + b - a, 1000) for b in places] for a in places]
    return Heatmap(rows=names, columns=names, values=values, scale_title="Wins", **{"centre": 0.5, **WORDS, **options})


def fighters(count):
    return [f"Tony Tony Chopper no. {number}" for number in range(count)]


def lines(count, points=12, **options):
    rounds = [Estimate(x + 1, x, x + 2) for x in range(points)]
    return Lines(lines=[Line(name, range(points), rounds, ringed=[0]) for name in fighters(count)], **WORDS, **options)


def bars(names):
    return Bars(labels=names, values=[share(1, 4)] * len(names), reference=(0.2, "fair"), **WORDS)


@pytest.mark.parametrize(
    "chart",
    [*(heatmap(fighters(n)) for n in (1, 4, 40, 70)), lines(7), lines(7, apart=True), lines(1, 1), bars(fighters(20))],
)
def test_words_lie_on_the_page_and_clear_of_each_other(chart):
    figure = as_figure(chart, partial=True)
    figure.draw_without_rendering()
    plot = figure.axes[0]
    names = [text for text in plot.texts if not text.get_rotation()]
    level = [text.get_window_extent() for text in (*figure.texts, *names) if text.get_text()]
    for box in (*level, *(axes.get_tightbbox() for axes in figure.axes)):
        assert figure.bbox.contains(*box.min)
        assert figure.bbox.contains(*box.max)
    assert not any(a.overlaps(b) for a, b in itertools.combinations(level, 2))
    assert any("Partial" in text.get_text() for text in figure.texts)


def numbers(chart):
    return [stamp.text for stamp, centres in as_figure(chart).axes[0].artists[0].centres.items() for _ in centres]


def test_cells_say_never_or_always_only_if_it_is_certain():
    sure, unknown = Estimate.known(1, is_rate=True), Estimate(math.nan, math.nan, math.nan, is_rate=True)
    values = [[None, share(0, 9000), share(9000, 9000)], [sure, unknown, share(1, 4)], [None] * 3]
    assert numbers(heatmap(list("abc"), values)) == ["<1%", ">99%", "100%", "25%"]


def test_forty_fighters_keep_their_numbers_and_a_hundred_their_names():
    assert len(numbers(heatmap(fighters(40)))) == 40 * 39
    plot = as_figure(heatmap(fighters(100), [[share(1, 2)] * 100] * 100)).axes[0]
    assert (len(plot.artists), len(plot.texts)) == (0, 100 + 100)


def even(count):
    return heatmap(fighters(count), [[share(1, 2)] * count] * count)


@pytest.mark.parametrize(
    "chart", [even(45), even(100), even(400), bars(fighters(400)), lines(400, 2), lines(400, 2, apart=True)]
)
def test_no_picture_is_over_1600_pixels_tall_and_its_words_can_be_read(chart):
    height = int.from_bytes(dict(as_pictures(chart))[".png"][20:24])  # in the PNG header
    figure = as_figure(chart)
    smallest = min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text())
    assert height <= 1600
    assert smallest / 72 * height / figure.get_figheight() >= 9  # pixels


def test_of_too_many_bars_the_first_and_last_are_drawn_and_the_rest_counted():
    names = [text.get_text() for text in as_figure(bars(fighters(100))).axes[0].texts[:-1:2]]
    assert names == [*fighters(100)[:24], "… 52 more …", *fighters(100)[76:]]


@pytest.mark.parametrize(
    ("values", "centre", "ends"),
    [
        ([share(45, 100), share(60, 100)], 0.5, (0, 1)),
        ([Estimate.known(8), Estimate.known(14)], 10, (6, 14)),
        ([Estimate.known(8), Estimate.known(14)], None, (8, 14)),
    ],
)
def test_the_scale(values, centre, ends):
    (mesh,) = as_figure(heatmap(["a", "b"], [values, values], centre=centre)).axes[0].collections
    assert mesh.get_clim() == ends


def test_an_outline_is_on_its_row_and_column():
    plot = as_figure(heatmap(list("abc"), outlined=[(0, 2)])).axes[0]
    assert {patch.get_xy() for patch in plot.patches} == {(2, 0)}
    assert plot.yaxis_inverted()


def test_panels_share_their_scales():
    small, large = (Line("", [1, 2], [Estimate.known(y)] * 2) for y in (1, 50))
    first, second = as_figure(Lines(lines=[small, large], apart=True, **WORDS)).axes
    assert first.get_ylim() == second.get_ylim()
    assert first.get_ylim()[1] >= 50


@pytest.mark.parametrize("draw", [heatmap, bars, lambda names: Lines(lines=[Line(n, [], []) for n in names], **WORDS)])
def test_a_name_stays_text(draw):
    names = [r"$\nonsense$", "_hidden", "[red]"]
    assert set(names) <= {text.get_text() for text in as_figure(draw(names)).findobj(Text)}
    pictures = dict(as_pictures(draw(names), with_svg=True))
    assert pictures[".png"].startswith(b"\x89PNG")
    assert set(names) <= set(ElementTree.fromstring(pictures[".svg"]).itertext())


def test_letters_that_no_font_has_get_one_notice_and_no_warnings(caplog):
    as_pictures(bars(["\U00013000\U00018b00"] * 3))
    assert [record.name for record in caplog.records] == ["grandline"]


def test_a_letter_that_the_usual_font_lacks_comes_from_another(caplog):
    figure = as_figure(bars(["\N{SCRIPT SMALL G}"]))  # in the STIX fonts, which come with matplotlib
    assert len(figure.axes[0].texts[0].get_fontfamily()) == 2
    assert not caplog.records
