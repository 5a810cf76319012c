"""Bars and lines for a page. Every place is in per cent of its plot, which can so take any width while its words keep
their size."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from simcore.charts import Bars, Line, Lines
from simcore.estimates import CONFIDENCE, Estimate
from simcore.words import printable
from simreports.charts.scales import LINE_COLOURS, round_numbers, tick_label

_MOST_MARKED_POINTS = 40


class Tick(NamedTuple):
    place: str
    text: str


class Axis:
    """From the least of the values to the greatest, with a share of that span to spare at each end."""

    def __init__(self, values: Iterable[float], most_ticks: int, spare: float, rates: bool, upward: bool) -> None:
        known = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(known), max(known)
        room = spare * (high - low) or (0.01 if rates else 1)
        self.low, self.high = low if low == 0 and upward else low - room, high + room
        self._upward = upward
        whole = not rates and all(value == int(value) for value in known)
        numbers = round_numbers(most_ticks, whole).tick_values(self.low, self.high)
        self.ticks = [Tick(self(each), tick_label(each, rates)) for each in numbers if self.low <= each <= self.high]

    def share(self, value: float) -> float:
        """From the left or from the top. An interval with no end runs to the edge."""
        share = min(max((value - self.low) / (self.high - self.low), 0), 1)
        return 1 - share if self._upward else share

    def __call__(self, value: float) -> str:
        return f"{self.share(value):.2%}"


def interval(estimate: Estimate, decimals: int = 1) -> str:
    if estimate.exact:
        return "Exact"
    low, high = (Estimate.known(end, estimate.is_rate).brief(decimals) for end in (estimate.low, estimate.high))
    return f"{CONFIDENCE:.0%} interval: {low} to {high}"


def tip(names: Iterable[str], estimate: Estimate) -> str:
    """The lines that show when a mark is pointed at."""
    decimals = 2 if not estimate.is_rate and abs(estimate.value) < 10 else 1
    return "\n".join([*map(printable, filter(None, names)), estimate.brief(decimals), interval(estimate, decimals)])


def ends(estimate: Estimate) -> tuple[float, float]:
    """Of its interval, or its value where that is unknown."""
    low, high = (estimate.value if math.isnan(end) else end for end in (estimate.low, estimate.high))
    return low, high


class Bar(NamedTuple):
    label: str
    figure: str
    margin: str
    places: tuple[str, ...]  # the ends of the bar, then those of its whisker; none if it is unknown


class BarsView:
    kind, wide = "bars", False

    def __init__(self, chart: Bars) -> None:
        self.chart = chart
        reached = [0, *(end for each in chart.values for end in ends(each)), *(chart.reference or ())[:1]]
        self.x = Axis(reached, 4, 0.03, any(each.is_rate for each in chart.values), upward=False)
        self.bars = [self._bar(*each) for each in zip(chart.labels, chart.values, strict=True)]
        self.widest_margin = max((bar.margin for bar in self.bars), key=len, default="")

    def _bar(self, label: str, estimate: Estimate) -> Bar:
        figure, sign, margin = f"{estimate:.{self.chart.decimals}}".partition(" ±")
        if not math.isfinite(estimate.value):
            return Bar(label, figure, "", ())
        return Bar(label, figure, sign + margin, tuple(map(self.x, (0, estimate.value, *ends(estimate)))))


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
        estimates = [estimate for line in chart.lines for estimate in line.y]
        heights = [0, *(each.value for each in estimates), *(y for line in chart.lines for b in _band(line) for y in b)]
        self.x = Axis((x for line in chart.lines for x in line.x), 5 if self.apart else 8, 0.04, False, upward=False)
        self.y = Axis(heights, 4 if self.apart else 6, 0.05, any(each.is_rate for each in estimates), upward=True)
        looks = itertools.cycle(range(1 if self.apart else len(LINE_COLOURS)))
        self.curves = [self._curve(line, look) for line, look in zip(chart.lines, looks, strict=False)]

    def _curve(self, line: Line, look: int) -> Curve:
        points = [point for point in zip(line.x, line.y, _band(line), strict=True) if math.isfinite(point[1].value)]
        marks = [
            Mark(self.x(x), self.y(y.value), self.y(low), self.y(high), self._tip(line, x, y), x in line.ringed)
            for x, y, (low, high) in points
        ]
        around = [*((x, low) for x, _, (low, _) in points), *((x, high) for x, _, (_, high) in reversed(points))]
        path = self._path((x, y.value) for x, y, _ in points)
        return Curve(line.label, look, path, self._path(around), marks, len(points) <= _MOST_MARKED_POINTS)

    def _tip(self, line: Line, x: float, y: Estimate) -> str:
        return tip([line.label, f"{self.chart.x_title}: {tick_label(x, False)}".removeprefix(": ")], y)

    def _path(self, points: Iterable[tuple[float, float]]) -> str:
        return " ".join(f"{100 * self.x.share(x):.2f},{100 * self.y.share(y):.2f}" for x, y in points)


def line_styles() -> Iterator[str]:
    return (f".look-{look}{{color:{colour}}}" for look, colour in enumerate(LINE_COLOURS))


def _band(line: Line) -> Sequence[tuple[float, float]]:
    return line.band or [ends(estimate) for estimate in line.y]
