"""Colours and numbers along a scale, alike in a picture and on a page."""

import math
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize, TwoSlopeNorm
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from simcore.charts import Heatmap

# ColorBrewer scales that people of every kind of colour vision can read, without their darkest ends.
DIVERGING = ListedColormap(matplotlib.colormaps["RdBu"](np.linspace(0.06, 0.94, 255)), "diverging")
SEQUENTIAL = ListedColormap(matplotlib.colormaps["YlGnBu"](np.linspace(0.03, 0.85, 255)), "sequential")
# Okabe and Ito's colours, chosen to the same end.
LINE_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#4d4d4d")


def values_of(chart: Heatmap) -> NDArray[np.float64]:
    """NaN where a cell is empty."""
    lines = [[math.nan if estimate is None else estimate.value for estimate in line] for line in chart.values]
    values = np.array(lines, dtype=float).reshape(len(chart.rows), len(chart.columns))
    return np.where(np.isfinite(values), values, np.nan)


def are_rates(chart: Heatmap) -> bool:
    return any(estimate is not None and estimate.is_rate for line in chart.values for estimate in line)


def colour_scale(chart: Heatmap) -> ScalarMappable:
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
    """Whether white stands out on it better than ink, by its luminance."""
    return bool(0.2126 * colour[0] ** 2.2 + 0.7152 * colour[1] ** 2.2 + 0.0722 * colour[2] ** 2.2 < 0.25)


def round_numbers(most: int, whole: bool = False) -> MaxNLocator:
    return MaxNLocator(most, integer=whole, steps=[1, 2, 5, 10], min_n_ticks=1 if whole else 2)


def key_numbers(scale: ScalarMappable) -> list[float]:
    """To mark on its key. 50% is among them, and so is the centre of a scale whose two halves differ."""
    low, high = scale.get_clim()
    slack = (high - low) * 1e-9
    numbers = MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high)
    centre = [scale.norm.vcenter] if isinstance(scale.norm, TwoSlopeNorm) else []
    return sorted({*centre, *(float(each) for each in numbers if low - slack <= each <= high + slack)})


def tick_label(value: float, rates: bool) -> str:
    return f"{100 * value:zg}%" if rates else f"{value:z,.10g}"
