"""Named points with their intervals, about a fitted line."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from simcore.charts import Scatter
from simcore.words import printable
from simreports.charts.canvas import GREY, INK, POINT, Canvas, label, number_ticks
from simreports.charts.labels import WITHOUT_LEADER, find_spots, naming_order
from simreports.charts.scales import round_numbers

_LOOKS = (("#0072b2", "^"), ("#c25400", "v"))
_LEFT, _BELOW, _KEY = 0.85, 0.6, 0.35
_SMALL_PLOT, _LARGE_PLOT, _FEW_POINTS = (6.4, 4.4), (9.0, 7.5), 15
_NAME_SIZE, _MOST_NAMES = 8.5, 60


def draw_scatter(canvas: Canvas, chart: Scatter) -> None:
    width, height = plot = _SMALL_PLOT if len(chart.points) <= _FEW_POINTS else _LARGE_PLOT
    groups = dict(zip(chart.groups, _LOOKS, strict=False))
    top = _KEY * any(point.group for point in chart.points)
    canvas.make_room(_LEFT + width, top + height + _BELOW)
    axes = canvas.axes(_LEFT, top, width, height)
    for group, (colour, marker) in {"": (GREY, "o"), **groups}.items():
        if points := [point for point in chart.points if point.group == group]:
            xs, ys = [point.x for point in points], [point.y for point in points]
            axes.vlines(xs, [y.low for y in ys], [y.high for y in ys], color=colour, lw=1.2, alpha=0.6)
            axes.plot(xs, [y.value for y in ys], marker, color=colour, ms=6 if group else 4.5, label=printable(group))
    if top:
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1.01), ncols=2, borderaxespad=0, handletextpad=0.2)
    _rule(axes, chart)
    _name(canvas, axes, chart, plot, {group: colour for group, (colour, _) in groups.items()})
    canvas.axis_title(chart.x_title, _LEFT + width / 2, top + height + _BELOW - 0.12)
    canvas.axis_title(chart.y_title, 0.1, top + height / 2, upright=True)


def _rule(axes: Axes, chart: Scatter) -> None:
    xs = [point.x for point in chart.points]
    axes.set_xlim(_roomy(xs, 0.1))
    axes.set_ylim(_roomy([end for point in chart.points for end in (point.y.low, point.y.high)], 0.07))
    if chart.line:
        axes.axline((0, chart.line[0]), slope=chart.line[1], color=GREY, lw=1, alpha=0.6, ls=(0, (4, 3)), zorder=1)
    whole = all(x == int(x) for x in xs)
    axes.xaxis.set_major_locator(round_numbers(20, whole))
    number_ticks(axes.yaxis, any(point.y.is_rate for point in chart.points))
    axes.yaxis.set_major_locator(round_numbers(9))
    axes.grid(axis="y")


def _roomy(values: Sequence[float], share: float) -> tuple[float, float]:
    room = share * (max(values) - min(values)) or 1
    return min(values) - room, max(values) + room


def _name(canvas: Canvas, axes: Axes, chart: Scatter, plot: tuple[float, float], colours: dict[str, str]) -> None:
    inches = canvas.figure.dpi_scale_trans.inverted()
    corner = inches.transform(axes.transAxes.transform((0, 0)))
    points = naming_order(chart)
    places = [tuple(inches.transform(axes.transData.transform((p.x, p.y.value))) - corner) for p in points]
    names = {number: label(point.label) for number, point in enumerate(points[:_MOST_NAMES])}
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
