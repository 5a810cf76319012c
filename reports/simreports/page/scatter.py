"""Named points for a page. The names are placed twice: a few for a phone, and all that fit for a wider plot."""

import math
from typing import NamedTuple

from rich.cells import cell_len

from simcore.charts import Scatter
from simreports.charts.canvas import label
from simreports.charts.labels import WITHOUT_LEADER, find_spots, naming_order
from simreports.page.plots import Axis, Mark, ends, tip

# In pixels, as charts.css has them: the least width of each plot, and the most names in it.
_PLOTS = {"narrow": (290, 16), "broad": (620, 60)}
_HEIGHT, _NAME_HEIGHT, _LETTER_WIDTH, _INCH = 520, 13, 6.2, 96


class Name(NamedTuple):
    point: int
    text: str
    anchor: tuple[int, int]  # from the point, as is the next
    start: tuple[int, int]
    to_the_left: bool
    leader: bool


class ScatterView:
    kind, wide = "scatter", False

    def __init__(self, chart: Scatter) -> None:
        self.chart = chart
        self.points = [point for point in naming_order(chart) if math.isfinite(point.y.value)]
        rates = any(point.y.is_rate for point in self.points)
        self.x = x = Axis((point.x for point in self.points), 8, 0.1, False, upward=False)
        self.y = y = Axis((end for point in self.points for end in ends(point.y)), 8, 0.07, rates, upward=True)
        self.marks = []
        for point in self.points:
            low, high = map(y, ends(point.y))
            words = tip([point.label, point.group, f"{chart.x_title}: {point.x:g}"], point.y)
            self.marks.append(Mark(x(point.x), y(point.y.value), low, high, words, ringed=False))
        self.looks = [chart.groups.index(point.group) if point.group else None for point in self.points]
        self.names = {plot: self._names(width, most) for plot, (width, most) in _PLOTS.items()}

    def fitted(self) -> list[str]:
        """The heights of the fitted line at the two edges, which may lie outside the plot."""
        intercept, slope = self.chart.line or (0, 0)
        heights = (intercept + slope * x for x in (self.x.low, self.x.high))
        return [f"{(self.y.high - height) / (self.y.high - self.y.low):.2%}" for height in heights]

    def _names(self, pixels: int, most: int) -> list[Name]:
        plot = width, height = pixels / _INCH, _HEIGHT / _INCH
        places = [(self.x.share(each.x) * width, (1 - self.y.share(each.y.value)) * height) for each in self.points]
        texts = [label(point.label) for point in self.points[:most]]
        widths = {number: (cell_len(text) + 0.5) * _LETTER_WIDTH / _INCH for number, text in enumerate(texts)}
        names = []
        for number, spot in find_spots(places, widths, _NAME_HEIGHT / _INCH, plot).items():
            x, y = places[number]
            anchor = round((spot.anchor[0] - x) * _INCH), round((y - spot.anchor[1]) * _INCH)
            start = anchor[0], round((y - spot.centre[1]) * _INCH)
            names.append(Name(number, texts[number], anchor, start, anchor[0] < 0, spot.distance > WITHOUT_LEADER))
        return names
