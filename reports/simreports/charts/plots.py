"""The pictures of bars, lines and scatter plots. All lengths are inches."""

import itertools
import math
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from simcore.result import Bars, Line, Lines, Scatter
from simcore.words import printable
from simreports.charts.axes import (
    BAR_COLOUR,
    FAIR_COLOUR,
    LINE_COLOURS,
    MOST_MARKED_POINTS,
    Axis,
    band,
    bar_axis,
    line_axes,
    scatter_axes,
    tick_label,
)
from simreports.charts.canvas import GREY, INK, POINT, TEXT_SIZE, Canvas
from simreports.charts.labels import MOST_NAMES, WITHOUT_LEADER, find_spots, label, naming_order

_LEFT, _BELOW = 0.85, 0.6  # room for numbers and an axis title
# Bars
_BARS_WIDTH = 5.2
_ROW, _CLOSE_ROW, _FEW_BARS = 0.38, 0.24, 15
# Lines
_MARKERS = "osD^vPXh"  # they tell lines apart in black and white
_PLOT_WIDTH, _PLOT_HEIGHT, _LEGEND_LINE = 6.4, 4.0, 0.22
_PANEL_WIDTH, _PANEL_HEIGHT, _PANEL_GAP, _PANEL_TITLE, _PANEL_NUMBERS = 2.15, 1.9, 0.25, 0.3, 0.38
_MOST_ACROSS = 4
# Scatter plots
_GROUP_LOOKS = ((LINE_COLOURS[0], "^"), (LINE_COLOURS[1], "v"))
_KEY_HEIGHT = 0.35
_SMALL_PLOT, _LARGE_PLOT, _FEW_POINTS = (6.4, 4.4), (9.0, 7.5), 15
_NAME_SIZE = 8.5


def draw_bars(canvas: Canvas, chart: Bars) -> None:
    """Sizes the canvas, and draws bars lying down, each with its interval and its figure."""
    labels = [label(each) for each in chart.labels]
    figures = [format(estimate, f".{chart.decimals}") for estimate in chart.values]
    count = max(len(labels), 1)
    row = _ROW if count <= _FEW_BARS else _CLOSE_ROW
    left = canvas.widest(labels) + 0.12 + (0.32 if chart.y_title else 0)
    top, height = (0.22 if chart.reference else 0), row * count
    canvas.make_room(left + _BARS_WIDTH + canvas.widest(figures) + 0.15, top + height + 0.6)

    axes = canvas.axes(left, top, _BARS_WIDTH, height)
    places = range(len(labels))
    axis = bar_axis(chart)
    for place, (low, high) in enumerate(chart.bands):
        low, high = max(low, axis.low), min(high, axis.high)
        axes.barh(place, high - low, left=low, height=1, color=FAIR_COLOUR, zorder=0)
    axes.barh(places, [estimate.value for estimate in chart.values], height=0.66, color=BAR_COLOUR)
    lows, highs = [estimate.low for estimate in chart.values], [estimate.high for estimate in chart.values]
    axes.hlines(places, lows, highs, color=INK, lw=1.4, zorder=3)
    beside: dict[str, Any] = {"va": "center_baseline", "transform": axes.get_yaxis_transform()}
    for place, name, figure in zip(places, labels, figures, strict=True):
        axes.text(-0.016, place, name, ha="right", **beside)
        axes.text(1.025, place, figure, **beside)
    if chart.reference:
        _draw_reference(axes, *chart.reference)

    axes.yaxis.set_visible(False)
    axes.set_ylim(count - 0.5, -0.5)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")
    _set_axis(axes.xaxis, axis, 6)
    canvas.axis_title(chart.x_title, left + _BARS_WIDTH / 2, top + height + 0.48)
    canvas.axis_title(chart.y_title, 0.1, top + height / 2, upright=True)


def _draw_reference(axes: Axes, value: float, name: str) -> None:
    axes.axvline(value, color=GREY, lw=1.1, linestyle=(0, (4, 3)))
    place = {"xycoords": axes.get_xaxis_transform(), "xytext": (0, 4), "textcoords": "offset points"}
    axes.annotate(label(name), (value, 1), size=9, color=GREY, ha="center", va="bottom", **place)  # type: ignore[arg-type]


def draw_lines(canvas: Canvas, chart: Lines) -> None:
    """Sizes the canvas, and draws lines with their bands: under one legend, or in small panels on shared axes."""
    draw = _draw_apart if chart.apart and len(chart.lines) > 1 else _draw_together
    width, height = draw(canvas, chart)
    canvas.axis_title(chart.x_title, _LEFT + width / 2, height + _BELOW - 0.12)
    canvas.axis_title(chart.y_title, 0.1, height / 2, upright=True)


def _draw_together(canvas: Canvas, chart: Lines) -> tuple[float, float]:
    lines = chart.lines
    labels = [label(line.label) for line in lines]
    legend = canvas.widest(labels) + 0.7 if len(lines) > 1 else 0
    height = max(_PLOT_HEIGHT, _LEGEND_LINE * len(lines))
    canvas.make_room(_LEFT + _PLOT_WIDTH + legend, height + _BELOW)
    axes = canvas.axes(_LEFT, 0, _PLOT_WIDTH, height)
    looks = zip(lines, itertools.cycle(LINE_COLOURS), itertools.cycle(_MARKERS))
    drawn = [_draw_line(axes, line, colour, marker) for line, colour, marker in looks]
    _set_line_axes(axes, chart, most_x_ticks=14)
    if legend:
        axes.legend(drawn, labels, loc="upper left", bbox_to_anchor=(1.01, 1), borderaxespad=0)
    return _PLOT_WIDTH, height


def _draw_apart(canvas: Canvas, chart: Lines) -> tuple[float, float]:
    lines = chart.lines
    down = math.ceil(len(lines) / _MOST_ACROSS)
    across = math.ceil(len(lines) / down)
    step_x, step_y = _PANEL_WIDTH + _PANEL_GAP, _PANEL_TITLE + _PANEL_HEIGHT + _PANEL_NUMBERS
    width, height = across * step_x - _PANEL_GAP, down * step_y - _PANEL_NUMBERS
    canvas.make_room(_LEFT + width, height + _BELOW)
    titles = [label(line.label) for line in lines]
    size = TEXT_SIZE * min(1, _PANEL_WIDTH / (canvas.widest(titles, bold=True) or 1))
    panels: list[Axes] = []
    for place, line in enumerate(lines):
        row, column = divmod(place, across)
        shared = {"sharex": panels[0], "sharey": panels[0]} if panels else {}
        axes = canvas.axes(_LEFT + column * step_x, _PANEL_TITLE + row * step_y, _PANEL_WIDTH, _PANEL_HEIGHT, **shared)
        axes.set_title(titles[place], loc="left", size=size, weight="bold")
        axes.tick_params(labelleft=column == 0, labelsize=9)
        _draw_line(axes, line, LINE_COLOURS[0], "o")
        panels.append(axes)
    for axes in panels:
        _set_line_axes(axes, chart, most_x_ticks=6)
    return width, height


def _draw_line(axes: Axes, line: Line, colour: str, marker: str) -> Line2D:
    values = [estimate.value for estimate in line.y]
    edges = band(line)
    lows, highs = [low for low, _ in edges], [high for _, high in edges]
    if len(values) == 1:  # a band would have no width
        axes.vlines(line.x, lows, highs, color=colour, alpha=0.25, lw=8)
    else:
        axes.fill_between(line.x, lows, highs, color=colour, alpha=0.16, lw=0)
    for x, value in zip(line.x, values, strict=True):
        if x in line.ringed:
            axes.plot(x, value, "o", ms=11, mfc="none", mec=INK, mew=1.5, zorder=4, clip_on=False)
    marker = marker if len(values) <= MOST_MARKED_POINTS else ""
    return axes.plot(line.x, values, color=colour, lw=1.8, marker=marker, ms=4, clip_on=False, zorder=3)[0]


def _set_line_axes(axes: Axes, chart: Lines, most_x_ticks: int) -> None:
    x, y = line_axes(chart)
    _set_axis(axes.xaxis, x, most_x_ticks)
    _set_axis(axes.yaxis, y, 6)
    axes.grid(axis="y")
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)


def draw_scatter(canvas: Canvas, chart: Scatter) -> None:
    """Sizes the canvas, and draws named points with their intervals, about the fitted line."""
    width, height = plot = _SMALL_PLOT if len(chart.points) <= _FEW_POINTS else _LARGE_PLOT
    groups = dict(zip(chart.groups, _GROUP_LOOKS, strict=False))
    top = _KEY_HEIGHT if any(point.group for point in chart.points) else 0
    canvas.make_room(_LEFT + width, top + height + _BELOW)
    axes = canvas.axes(_LEFT, top, width, height)
    for group, (colour, marker) in {"": (GREY, "o"), **groups}.items():
        if points := [point for point in chart.points if point.group == group]:
            xs, ys = [point.x for point in points], [point.y for point in points]
            axes.vlines(xs, [y.low for y in ys], [y.high for y in ys], color=colour, lw=1.2, alpha=0.6)
            axes.plot(xs, [y.value for y in ys], marker, color=colour, ms=6 if group else 4.5, label=printable(group))
    if top:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1.01), ncols=2, borderaxespad=0, handletextpad=0.2)
    x, y = scatter_axes(chart)
    _set_axis(axes.xaxis, x, 20)
    _set_axis(axes.yaxis, y, 9)
    axes.grid(axis="y")
    if chart.line and chart.band:
        heights = [chart.line[0] + chart.line[1] * edge for edge in (x.low, x.high)]
        below, above = ([height + way * chart.band for height in heights] for way in (-1, 1))
        axes.fill_between([x.low, x.high], below, above, color=FAIR_COLOUR, lw=0, zorder=0)
    if chart.line:
        axes.axline((0, chart.line[0]), slope=chart.line[1], color=GREY, lw=1, alpha=0.6, ls=(0, (4, 3)), zorder=1)
    _name_points(canvas, axes, chart, plot, {group: colour for group, (colour, _) in groups.items()})
    canvas.axis_title(chart.x_title, _LEFT + width / 2, top + height + _BELOW - 0.12)
    canvas.axis_title(chart.y_title, 0.1, top + height / 2, upright=True)


def _name_points(
    canvas: Canvas, axes: Axes, chart: Scatter, plot: tuple[float, float], colours: dict[str, str]
) -> None:
    inches = canvas.figure.dpi_scale_trans.inverted()
    corner = inches.transform(axes.transAxes.transform((0, 0)))
    points = naming_order(chart)
    places = [tuple(inches.transform(axes.transData.transform((p.x, p.y.value))) - corner) for p in points]
    names = {number: label(point.label) for number, point in enumerate(points[:MOST_NAMES])}
    widths = {number: canvas.widest([name], _NAME_SIZE) + 0.04 for number, name in names.items()}
    for number, spot in find_spots(places, widths, 1.2 * _NAME_SIZE * POINT, plot).items():
        colour = colours.get(points[number].group, INK)
        x, y = spot.centre
        axes.text(
            x / plot[0],
            y / plot[1],
            names[number],
            size=_NAME_SIZE,
            color=colour,
            ha="center",
            va="center",
            path_effects=[withStroke(linewidth=2.5, foreground="white")],
            transform=axes.transAxes,
        )
        if spot.distance > WITHOUT_LEADER:
            xs, ys = ([end[axis] / plot[axis] for end in (places[number], spot.anchor)] for axis in (0, 1))
            axes.plot(xs, ys, color=colour, lw=0.5, alpha=0.6, transform=axes.transAxes, zorder=1)


def _set_axis(drawn: XAxis | YAxis, axis: Axis, most_ticks: int) -> None:
    """Ticks are found as the figure is drawn, so that they follow a user who changes its limits."""
    set_limits = drawn.axes.set_xlim if isinstance(drawn, XAxis) else drawn.axes.set_ylim
    set_limits(axis.low, axis.high)
    drawn.set_major_locator(axis.locator(most_ticks))
    drawn.set_major_formatter(lambda value, _: tick_label(value, axis.rates))
