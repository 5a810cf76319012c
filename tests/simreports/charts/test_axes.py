"""The axis rules, and that a picture and a page both follow them."""

import math

import pytest

from pages import WORDS, fighters, other_charts, rate
from simcore.result import Bars
from simcore.stats.estimates import Estimate
from simreports.charts import as_figure
from simreports.charts.axes import bar_axis, tick_label
from simreports.page.plots import BarsView, LinesView, ScatterView


@pytest.mark.parametrize(
    ("values", "reference", "ends", "labels"),
    [
        ([Estimate(90, 80, 100)], None, (0, 105), "0 50 100"),
        ([Estimate.known(-10), Estimate.known(30)], None, (-12, 32), "0 20"),
        ([Estimate.known(1)], (2000, "fair"), (0, 2100), "0 1,000 2,000"),
        ([Estimate.known(1)], None, (0, 1.05), "0 1"),
        ([rate(0.98)], None, (0, 1), "0% 50% 100%"),
        ([Estimate(20, -math.inf, math.inf)], None, (0, 21), "0 10 20"),
        ([Estimate(math.nan, math.nan, math.nan)], None, (0, 1), "0 1"),
    ],
)
def test_an_axis_covers_zero_and_all_that_is_known(values, reference, ends, labels):
    axis = bar_axis(Bars(labels=fighters(len(values)), values=values, reference=reference, **WORDS))
    assert (axis.low, axis.high) == pytest.approx(ends)
    assert [tick_label(tick, axis.rates) for tick in axis.ticks(3)] == labels.split()


@pytest.mark.parametrize(("place", "view_of"), list(enumerate([BarsView, LinesView, LinesView, ScatterView])))
def test_a_picture_and_a_page_cover_the_same_range(place, view_of):
    chart = other_charts(fighters(3))[place]
    plot, view = as_figure(chart).axes[0], view_of(chart)
    assert plot.get_xlim() == (view.x.axis.low, view.x.axis.high)
    if view_of is not BarsView:
        assert plot.get_ylim() == (view.y.axis.low, view.y.axis.high)
