"""The axis rules that pictures and pages share: ranges, ticks, their labels, and colours.

Whoever draws a chart says only how many ticks it has room for.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import matplotlib
import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize, TwoSlopeNorm
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from simcore.result import Bars, Chart, Heatmap, Line, Lines, Scatter
from simcore.stats.estimates import Estimate

# ColorBrewer scales that people of every kind of colour vision can read, without their darkest ends.
DIVERGING = ListedColormap(matplotlib.colormaps["RdBu"](np.linspace(0.06, 0.94, 255)), "diverging")
SEQUENTIAL = ListedColormap(matplotlib.colormaps["YlGnBu"](np.linspace(0.03, 0.85, 255)), "sequential")
# Okabe and Ito's colours, chosen to the same end.
LINE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#4d4d4d")
FAIR_COLOUR = "#d5ecd4"
BAR_COLOUR = "#6ba3d1"
MOST_MARKED_POINTS = 40  # a line with more has no markers

_MOST_BARS, _MOST_LINES = 48, 20
_MARGIN = 0.05  # to spare at each end of an axis, as a share of its span
_SCATTER_X_MARGIN, _SCATTER_Y_MARGIN = 0.1, 0.07  # wider, for the names


@dataclass(frozen=True)
class Axis:
    """The range that an axis covers, and the kind of number along it."""

    low: float
    high: float
    rates: bool  # labelled in per cent
    whole: bool  # no tick falls between whole numbers

    def locator(self, most: int) -> MaxNLocator:
        """Gives matplotlib's finder of ticks, for at most `most` steps of 1, 2 or 5 times a power of ten."""
        return MaxNLocator(most, integer=self.whole, steps=[1, 2, 5, 10], min_n_ticks=1 if self.whole else 2)

    def ticks(self, most: int) -> list[float]:
        """Gives the round numbers that `locator` finds within the range."""
        return _within(self.locator(most).tick_values(self.low, self.high), self.low, self.high)

    def share(self, value: float) -> float:
        """Gives a value's place, from 0 at the low end to 1 at the high. One beyond the range is put at its edge."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)


def cut_to_size(chart: Chart) -> Chart:
    """Gives a chart with no more bars or lines than can be read: its first and last ones. The caption says so."""
    match chart:
        case Bars(labels=labels, values=values) if len(labels) > _MOST_BARS:
            half, gap = _MOST_BARS // 2, Estimate(math.nan, math.nan, math.nan)
            return replace(
                chart,
                labels=[*labels[:half], f"… {len(labels) - _MOST_BARS:,} more …", *labels[-half:]],
                values=[*values[:half], gap, *values[-half:]],
                bands=chart.bands and [*chart.bands[:half], (0, 0), *chart.bands[-half:]],
                caption=f"Only the first and the last {half} of {len(labels):,} are drawn. {chart.caption}",
            )
        case Lines(lines=lines) if len(lines) > _MOST_LINES:
            half = _MOST_LINES // 2
            caption = f"Only the first and the last {half} of {len(lines):,} are drawn. {chart.caption}"
            return replace(chart, lines=[*lines[:half], *lines[-half:]], caption=caption)
    return chart


def tick_label(value: float, rates: bool) -> str:
    """Writes a tick's value as `12.5%` or `1,200`."""
    return f"{100 * value:zg}%" if rates else f"{value:z,.10g}"


def bar_axis(chart: Bars) -> Axis:
    """Gives the axis along the bars, which covers 0, every interval and band, and the reference line."""
    values = [end for estimate in chart.values for end in (estimate.value, *interval_ends(estimate))]
    values += [end for ends in chart.bands for end in ends]
    if chart.reference:
        values.append(chart.reference[0])
    return _axis(values, _any_rate(chart.values), from_zero=True)


def line_axes(chart: Lines) -> tuple[Axis, Axis]:
    """Gives the x and y axes, which all panels share. The y axis covers 0, every line and every band."""
    estimates = [estimate for line in chart.lines for estimate in line.y]
    heights = [estimate.value for estimate in estimates]
    heights += [end for line in chart.lines for ends in band(line) for end in ends]
    return _axis(x for line in chart.lines for x in line.x), _axis(heights, _any_rate(estimates), from_zero=True)


def scatter_axes(chart: Scatter) -> tuple[Axis, Axis]:
    """Gives the x and y axes, which cover every known point and its interval."""
    points = [point for point in chart.points if math.isfinite(point.y.value)]
    heights = [end for point in points for end in (point.y.value, *interval_ends(point.y))]
    return (
        _axis((point.x for point in points), margin=_SCATTER_X_MARGIN),
        _axis(heights, _any_rate(point.y for point in points), margin=_SCATTER_Y_MARGIN),
    )


def interval_ends(estimate: Estimate) -> tuple[float, float]:
    """Gives the ends of an estimate's interval, with its value in place of an unknown end."""
    low, high = (estimate.value if math.isnan(end) else end for end in (estimate.low, estimate.high))
    return low, high


def band(line: Line) -> Sequence[tuple[float, float]]:
    """Gives the low and high edge of the shading at each point of a line."""
    return line.band or [interval_ends(estimate) for estimate in line.y]


def _axis(values: Iterable[float], rates: bool = False, margin: float = _MARGIN, from_zero: bool = False) -> Axis:
    """Covers the finite values, with a margin. On an axis from zero, the margin passes neither 0 nor 100%."""
    known = [value for value in values if math.isfinite(value)]
    if from_zero or not known:
        known.append(0)
    least, greatest = min(known), max(known)
    room = margin * (greatest - least) or (0.01 if rates else 1)
    low, high = least - room, greatest + room
    if from_zero and least == 0:
        low = 0
    if from_zero and rates and greatest <= 1:
        high = min(high, 1)
    return Axis(low, high, rates, whole=not rates and all(value == int(value) for value in known))


def _any_rate(estimates: Iterable[Estimate | None]) -> bool:
    return any(estimate is not None and estimate.is_rate for estimate in estimates)


def _within(numbers: Iterable[float], low: float, high: float) -> list[float]:
    slack = (high - low) * 1e-9  # or rounding could lose a tick at the very end
    return [float(number) for number in numbers if low - slack <= number <= high + slack]


def values_of(chart: Heatmap) -> NDArray[np.float64]:
    """Gives a heatmap's values by row and column, with NaN where a cell is empty."""
    lines = [[math.nan if estimate is None else estimate.value for estimate in line] for line in chart.values]
    values = np.array(lines, dtype=float).reshape(len(chart.rows), len(chart.columns))
    return np.where(np.isfinite(values), values, np.nan)


def are_rates(chart: Heatmap) -> bool:
    """Says whether a heatmap's values are written in per cent."""
    return _any_rate(estimate for line in chart.values for estimate in line)


def colour_scale(chart: Heatmap) -> ScalarMappable:
    """Gives the map from a heatmap's values to colours: diverging if it has a centre, or else sequential."""
    values, rates = values_of(chart), are_rates(chart)
    known = values[~np.isnan(values)]
    low, high = (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)
    least_span = 0.01 if rates else 10.0**-chart.decimals  # or the scale would make much of nothing
    if chart.centre is None:
        low = min(0, low) if rates else low
        return ScalarMappable(Normalize(low, max(high, low + least_span)), SEQUENTIAL)
    reach = 0.5 if chart.centre == 0.5 else max(least_span, high - chart.centre, chart.centre - low)
    if low >= 0 > chart.centre - reach and chart.centre > 0:  # a ratio, whose scale must not run below 0
        return ScalarMappable(TwoSlopeNorm(chart.centre, 0, chart.centre + reach), DIVERGING)
    return ScalarMappable(Normalize(chart.centre - reach, chart.centre + reach), DIVERGING)


def is_dark(colour: Sequence[float]) -> bool:
    """Says whether white stands out better than ink on an RGB colour, by its luminance (Rec. 709 weights)."""
    return bool(0.2126 * colour[0] ** 2.2 + 0.7152 * colour[1] ** 2.2 + 0.0722 * colour[2] ** 2.2 < 0.25)


def key_ticks(scale: ScalarMappable) -> list[float]:
    """Gives the numbers to mark on a colour scale's key, among them the centre of one whose halves differ."""
    low, high = scale.get_clim()
    numbers = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)
    centre = [scale.norm.vcenter] if isinstance(scale.norm, TwoSlopeNorm) else []
    return sorted({*centre, *_within(numbers, low, high)})
