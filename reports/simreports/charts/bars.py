"""Bars lying down, each with its interval, and the figures in a column beside them."""

from typing import Any

from matplotlib.axes import Axes

from simcore.charts import Bars
from simreports.charts.canvas import GREY, INK, POINT, TEXT_SIZE, Canvas, label, number_ticks

_FILL = "#6ba3d1"
_PLOT_WIDTH, _TALLEST = 5.2, 60.0
_ROW, _CLOSE_ROW, _FEW_BARS = 0.38, 0.24, 15


def draw_bars(canvas: Canvas, chart: Bars) -> None:
    labels = [label(each) for each in chart.labels]
    figures = [format(estimate, f".{chart.decimals}") for estimate in chart.values]
    count = max(len(labels), 1)
    row = min(_ROW if count <= _FEW_BARS else _CLOSE_ROW, _TALLEST / count)
    size = min(TEXT_SIZE, 0.75 * row / POINT)
    left = canvas.widest(labels, size) + 0.12 + 0.32 * bool(chart.y_title)
    top, height = 0.22 * bool(chart.reference), row * count
    canvas.make_room(left + _PLOT_WIDTH + canvas.widest(figures, size) + 0.15, top + height + 0.6)

    axes = canvas.axes(left, top, _PLOT_WIDTH, height)
    places = range(len(labels))
    axes.barh(places, [estimate.value for estimate in chart.values], height=0.66, color=_FILL)
    lows, highs = [estimate.low for estimate in chart.values], [estimate.high for estimate in chart.values]
    axes.hlines(places, lows, highs, color=INK, lw=1.4, zorder=3)
    beside: dict[str, Any] = {"size": size, "va": "center_baseline", "transform": axes.get_yaxis_transform()}
    for place, name, figure in zip(places, labels, figures, strict=True):
        axes.text(-0.016, place, name, ha="right", **beside)
        axes.text(1.025, place, figure, **beside)
    if chart.reference:
        _draw_reference(axes, *chart.reference)

    axes.yaxis.set_visible(False)
    axes.set_ylim(count - 0.5, -0.5)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    number_ticks(axes.xaxis, any(estimate.is_rate for estimate in chart.values))
    canvas.axis_title(chart.x_title, left + _PLOT_WIDTH / 2, top + height + 0.48)
    canvas.axis_title(chart.y_title, 0.1, top + height / 2, upright=True)


def _draw_reference(axes: Axes, value: float, name: str) -> None:
    axes.axvline(value, color=GREY, lw=1.1, linestyle=(0, (4, 3)))
    place = {"xycoords": axes.get_xaxis_transform(), "xytext": (0, 4), "textcoords": "offset points"}
    axes.annotate(label(name), (value, 1), size=9, color=GREY, ha="center", va="bottom", **place)  # type: ignore[arg-type]
