"""Bars, lines and scatter plots, worked out for the page's templates.

Every place is in per cent of its plot, which can so take any width while its words keep their size.
"""

import itertools
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len

from simcore.result import Bars, Line, Lines, Scatter
from simcore.stats.estimates import CONFIDENCE, Estimate
from simcore.words import printable
from simreports.charts.axes import (
    BAR_COLOUR,
    FAIR_COLOUR,
    LINE_COLOURS,
    MOST_MARKED_POINTS,
    Axis,
    band,
    bar_axis,
    interval_ends,
    line_axes,
    scatter_axes,
    tick_label,
)
from simreports.charts.labels import MOST_NAMES, WITHOUT_LEADER, find_spots, label, naming_order

# In pixels, as charts.css has them: the least width of each plot, and the most names in it.
_PLOTS = {"narrow": (290, 16), "broad": (620, MOST_NAMES)}
_HEIGHT, _NAME_HEIGHT, _LETTER_WIDTH, _INCH = 520, 13, 6.2, 96


class Tick(NamedTuple):
    place: str
    text: str


class AxisView:
    """An axis as SVG measures it: from the left or, if it runs upward, from the top."""

    def __init__(self, axis: Axis, most_ticks: int, upward: bool = False) -> None:
        self.axis, self._upward = axis, upward
        self.ticks = [Tick(self(value), tick_label(value, axis.rates)) for value in axis.ticks(most_ticks)]

    def share(self, value: float) -> float:
        """Gives a value's place, from 0 to 1."""
        return 1 - self.axis.share(value) if self._upward else self.axis.share(value)

    def __call__(self, value: float) -> str:
        """Gives a value's place as an SVG length, such as `12.50%`."""
        return f"{self.share(value):.2%}"


def interval(estimate: Estimate, decimals: int = 1) -> str:
    """Words an estimate's interval, or says that it is exact."""
    if estimate.exact:
        return "Exact"
    low, high = (Estimate.known(end, estimate.is_rate).brief(decimals) for end in (estimate.low, estimate.high))
    return f"{CONFIDENCE:.0%} interval: {low} to {high}"


def tip(names: Iterable[str], estimate: Estimate) -> str:
    """Gives the lines that show when a mark is pointed at: its names, its figure and its interval."""
    decimals = 2 if not estimate.is_rate and abs(estimate.value) < 10 else 1
    return "\n".join([*map(printable, filter(None, names)), estimate.brief(decimals), interval(estimate, decimals)])


class Bar(NamedTuple):
    label: str
    figure: str
    margin: str
    places: tuple[str, ...]  # the ends of the bar, then those of its whisker; none if it is unknown


class BarsView:
    kind, wide = "bars", False

    def __init__(self, chart: Bars) -> None:
        self.chart = chart
        self.x = AxisView(bar_axis(chart), 4)
        self.bars = [self._bar(*each) for each in zip(chart.labels, chart.values, strict=True)]
        axis = self.x.axis
        self.bands = [(self.x(max(low, axis.low)), self.x(min(high, axis.high))) for low, high in chart.bands]
        self.widest_margin = max((bar.margin for bar in self.bars), key=len, default="")

    def _bar(self, label: str, estimate: Estimate) -> Bar:
        figure, sign, margin = f"{estimate:.{self.chart.decimals}}".partition(" ±")
        if not math.isfinite(estimate.value):
            return Bar(label, figure, "", ())
        return Bar(label, figure, sign + margin, tuple(map(self.x, (0, estimate.value, *interval_ends(estimate)))))


class Mark(NamedTuple):
    x: str
    y: str
    low: str
    high: str
    tip: str
    ringed: bool


class Curve(NamedTuple):
    label: str
    look: int
    path: str
    band: str
    marks: list[Mark]
    marked: bool


class LinesView:
    kind, wide = "lines", False

    def __init__(self, chart: Lines) -> None:
        self.chart = chart
        self.apart = chart.apart and len(chart.lines) > 1
        x, y = line_axes(chart)
        self.x = AxisView(x, 5 if self.apart else 8)
        self.y = AxisView(y, 4 if self.apart else 6, upward=True)
        looks = itertools.cycle(range(1 if self.apart else len(LINE_COLOURS)))
        self.curves = [self._curve(line, look) for line, look in zip(chart.lines, looks, strict=False)]

    def _curve(self, line: Line, look: int) -> Curve:
        points = [point for point in zip(line.x, line.y, band(line), strict=True) if math.isfinite(point[1].value)]
        marks = [
            Mark(self.x(x), self.y(y.value), self.y(low), self.y(high), self._tip(line, x, y), x in line.ringed)
            for x, y, (low, high) in points
        ]
        around = [*((x, low) for x, _, (low, _) in points), *((x, high) for x, _, (_, high) in reversed(points))]
        path = self._path((x, y.value) for x, y, _ in points)
        return Curve(line.label, look, path, self._path(around), marks, len(points) <= MOST_MARKED_POINTS)

    def _tip(self, line: Line, x: float, y: Estimate) -> str:
        return tip([line.label, f"{self.chart.x_title}: {tick_label(x, False)}".removeprefix(": ")], y)

    def _path(self, points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{100 * self.x.share(x):.2f},{100 * self.y.share(y):.2f}" for x, y in points)


class Name(NamedTuple):
    point: int
    text: str
    anchor: tuple[int, int]  # from the point, as is the next
    start: tuple[int, int]
    to_the_left: bool
    leader: bool


class ScatterView:
    """The names are placed twice: a few for a phone, and all that fit for a wider plot."""

    kind, wide = "scatter", False

    def __init__(self, chart: Scatter) -> None:
        self.chart = chart
        self.points = naming_order(chart)
        x_axis, y_axis = scatter_axes(chart)
        self.x = x = AxisView(x_axis, 8)
        self.y = y = AxisView(y_axis, 8, upward=True)
        self.marks = []
        for point in self.points:
            low, high = map(y, interval_ends(point.y))
            words = tip([point.label, point.group, f"{chart.x_title}: {point.x:g}"], point.y)
            self.marks.append(Mark(x(point.x), y(point.y.value), low, high, words, ringed=False))
        self.looks = [chart.groups.index(point.group) if point.group else None for point in self.points]
        self.names = {plot: self._names(width, most) for plot, (width, most) in _PLOTS.items()}

    def band(self) -> str:
        """Gives the corners of the band around the fitted line, in a square of 100."""
        above, below = (self.fitted(way * self.chart.band) for way in (1, -1))
        return " ".join(f"{x},{y[:-1]}" for x, y in zip((0, 100, 100, 0), (*above, *reversed(below)), strict=True))

    def fitted(self, raised: float = 0.0) -> list[str]:
        """Gives the heights of the fitted line at the two edges, which may lie outside the plot."""
        intercept, slope = self.chart.line or (0, 0)
        x, y = self.x.axis, self.y.axis
        heights = (raised + intercept + slope * edge for edge in (x.low, x.high))
        return [f"{(y.high - height) / (y.high - y.low):.2%}" for height in heights]

    def _names(self, pixels: int, most: int) -> list[Name]:
        plot = width, height = pixels / _INCH, _HEIGHT / _INCH
        places = [(self.x.axis.share(p.x) * width, self.y.axis.share(p.y.value) * height) for p in self.points]
        texts = [label(point.label) for point in self.points[:most]]
        widths = {number: (cell_len(text) + 0.5) * _LETTER_WIDTH / _INCH for number, text in enumerate(texts)}
        names = []
        for number, spot in find_spots(places, widths, _NAME_HEIGHT / _INCH, plot).items():
            x, y = places[number]
            anchor = round((spot.anchor[0] - x) * _INCH), round((y - spot.anchor[1]) * _INCH)
            start = anchor[0], round((y - spot.centre[1]) * _INCH)
            names.append(Name(number, texts[number], anchor, start, anchor[0] < 0, spot.distance > WITHOUT_LEADER))
        return names


def plot_styles() -> Iterator[str]:
    """Gives the CSS rules that colour bars and lines."""
    yield f".chart :is(line,polygon).fair{{fill:{FAIR_COLOUR};stroke:{FAIR_COLOUR};opacity:1}}"
    yield f".bar{{stroke:{BAR_COLOUR}}}"
    for look, colour in enumerate(LINE_COLOURS):
        yield f".look-{look}{{color:{colour}}}"
