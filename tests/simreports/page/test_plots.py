"""Where a page puts bars and lines."""

import pytest

from pages import WORDS
from simcore.result import Bars, Line, Lines
from simcore.stats.estimates import Estimate
from simreports.page.plots import BarsView, LinesView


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
