"""Lines with their bands: together under one legend, or apart in small panels on shared axes."""

import itertools
import math
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from simcore.charts import Line, Lines
from simreports.charts.canvas import BLUE, INK, TEXT_SIZE, Canvas, label, number_ticks
from simreports.charts.scales import LINE_COLOURS, round_numbers

_MARKERS = "osD^vPXh"  # they tell lines apart in black and white
_MOST_MARKED_POINTS = 40
_LEFT, _BELOW = 0.85, 0.6  # room for numbers and an axis title
_PLOT_WIDTH, _PLOT_HEIGHT, _LEGEND_LINE = 6.4, 4.0, 0.22
_PANEL_WIDTH, _PANEL_HEIGHT, _PANEL_GAP, _PANEL_TITLE, _PANEL_NUMBERS = 2.15, 1.9, 0.25, 0.3, 0.38
_MOST_ACROSS = 4


def draw_lines(canvas: Canvas, chart: Lines) -> None:
    draw = _draw_apart if chart.apart and len(chart.lines) > 1 else _draw_together
    width, height = draw(canvas, chart.lines)
    canvas.axis_title(chart.x_title, _LEFT + width / 2, height + _BELOW - 0.12)
    canvas.axis_title(chart.y_title, 0.1, height / 2, upright=True)


def _draw_together(canvas: Canvas, lines: Sequence[Line]) -> tuple[float, float]:
    labels = [label(line.label) for line in lines]
    legend = canvas.widest(labels) + 0.7 if len(lines) > 1 else 0
    height = max(_PLOT_HEIGHT, _LEGEND_LINE * len(lines))
    canvas.make_room(_LEFT + _PLOT_WIDTH + legend, height + _BELOW)
    axes = canvas.axes(_LEFT, 0, _PLOT_WIDTH, height)
    looks = zip(lines, itertools.cycle(LINE_COLOURS), itertools.cycle(_MARKERS))
    drawn = [_draw_line(axes, line, colour, marker) for line, colour, marker in looks]
    _rule(axes, lines, most_ticks=14)
    if legend:
        axes.legend(drawn, labels, loc="upper left", bbox_to_anchor=(1.01, 1), borderaxespad=0)
    return _PLOT_WIDTH, height


def _draw_apart(canvas: Canvas, lines: Sequence[Line]) -> tuple[float, float]:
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
        _draw_line(axes, line, BLUE, "o")
        panels.append(axes)
    for axes in panels:
        _rule(axes, lines, most_ticks=6)
    return width, height


def _draw_line(axes: Axes, line: Line, colour: str, marker: str) -> Line2D:
    values = [estimate.value for estimate in line.y]
    band = line.band or [(estimate.low, estimate.high) for estimate in line.y]
    lows, highs = [low for low, _ in band], [high for _, high in band]
    if len(values) == 1:  # a band would have no width
        axes.vlines(line.x, lows, highs, color=colour, alpha=0.25, lw=8)
    else:
        axes.fill_between(line.x, lows, highs, color=colour, alpha=0.16, lw=0)
    for x, value in zip(line.x, values, strict=True):
        if x in line.ringed:
            axes.plot(x, value, "o", ms=11, mfc="none", mec=INK, mew=1.5, zorder=4, clip_on=False)
    marker = marker if len(values) <= _MOST_MARKED_POINTS else ""
    return axes.plot(line.x, values, color=colour, lw=1.8, marker=marker, ms=4, clip_on=False, zorder=3)[0]


def _rule(axes: Axes, lines: Sequence[Line], most_ticks: int) -> None:
    """The grid and the numbers. The scale starts at 0 unless something lies below it."""
    estimates = [estimate for line in lines for estimate in line.y]
    rates = any(estimate.is_rate for estimate in estimates)
    if not any(estimate.low < 0 for estimate in estimates):
        axes.set_ylim(0, min(axes.get_ylim()[1], 1 if rates else math.inf))
    whole = all(x == int(x) for line in lines for x in line.x)
    axes.xaxis.set_major_locator(round_numbers(most_ticks, whole))
    number_ticks(axes.yaxis, rates)
    axes.grid(axis="y")
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)
