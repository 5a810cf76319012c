"""The picture of a heatmap: a grid whose cells, labels and numbers are sized to suit 4 rows or 400."""

import functools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.cm import ScalarMappable
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from simcore.result import Heatmap
from simcore.stats.estimates import Estimate
from simreports.charts.axes import are_rates, colour_scale, is_dark, key_ticks, tick_label, values_of
from simreports.charts.canvas import INK, POINT, TEXT_SIZE, USUAL_FONT, Canvas
from simreports.charts.labels import label

_USUAL_GRID, _LARGEST_GRID = 8.0, 11.0
_LARGEST_CELL, _SMALLEST_NUMBERED_CELL, _SMALLEST_NAMED_CELL = 0.85, 0.25, 0.11
_MOST_NUMBERED = 45  # rows or columns
_SMALLEST_TEXT = 5.0
_GAP = 4 * POINT  # between the grid and its names
_SLANT = 50  # degrees, for column names too wide to stand level
_HALF_A_DIGIT = 0.365  # in height, as a share of the size of the type


@dataclass(frozen=True)
class _Cells:
    width: float
    height: float
    numbered: bool

    @property
    def name_size(self) -> float:
        room = max(_SMALLEST_NAMED_CELL, self.height if self.numbered else min(self.width, self.height))
        return min(TEXT_SIZE + 1, 0.85 * room / POINT, 5 + 16 * room)


def _name_step(cell: float) -> int:
    """When cells of this size leave no room for every name, every so many are shown."""
    return math.ceil(_SMALLEST_NAMED_CELL / cell - 1e-9)


def draw_heatmap(canvas: Canvas, chart: Heatmap) -> None:
    """Sizes the canvas for a heatmap, and draws its grid, names and key."""
    cells = _cells(chart)
    rows, columns = ([label(name) for name in names] for names in (chart.rows, chart.columns))
    width, height = cells.width * len(columns), cells.height * len(rows)
    canvas.zoom = max(1, width / 9)
    title_room = 0.32 * canvas.zoom

    longest = canvas.widest(columns, cells.name_size)
    slant = 0 if longest < 0.92 * cells.width else _SLANT if cells.numbered else 90
    left = canvas.widest(rows, cells.name_size) + 0.1 + (title_room if chart.y_title else 0)
    top = longest * math.sin(math.radians(slant)) + 0.22 + (title_room if chart.x_title else 0)
    right = _overhang(canvas, columns, cells) if slant == _SLANT else 0
    canvas.make_room(left + width + right, top + height + 0.85 * canvas.zoom)

    axes, scale = canvas.axes(left, top, width, height), colour_scale(chart)
    _paint(axes, chart, scale, cells)
    _write_names(axes, rows, columns, cells, slant)
    if cells.numbered:
        _write_numbers(canvas, axes, chart, scale, cells)
    for row, column in chart.outlined:
        axes.add_patch(Rectangle((column, row), 1, 1, fill=False, edgecolor="white", lw=4.5, clip_on=False, zorder=4))
        axes.add_patch(Rectangle((column, row), 1, 1, fill=False, edgecolor=INK, lw=2.2, clip_on=False, zorder=5))
    canvas.axis_title(chart.x_title, left + width / 2, title_room / 3)
    canvas.axis_title(chart.y_title, title_room / 3, top + height / 2, upright=True)
    length = max(2.4, min(width, 3.6 * canvas.zoom))
    key = canvas.axes(left + (width - length) / 2, top + height + 0.22 * canvas.zoom, length, 0.13 * canvas.zoom)
    _draw_key(canvas, key, chart, scale)
    canvas.axis_title(chart.scale_title, left + width / 2, top + height + 0.68 * canvas.zoom)


def _cells(chart: Heatmap) -> _Cells:
    count = max(len(chart.rows), len(chart.columns), 1)
    if count > _MOST_NUMBERED:
        width, height = (min(_LARGEST_GRID / len(names), _LARGEST_CELL) for names in (chart.columns, chart.rows))
        return _Cells(width, height, numbered=False)
    side = max(_SMALLEST_NUMBERED_CELL, min(_LARGEST_CELL, _USUAL_GRID / count))
    if len(chart.rows) == len(chart.columns):
        return _Cells(side, side, numbered=True)
    width = max(_SMALLEST_NUMBERED_CELL + 0.1 * chart.decimals, min(_LARGEST_CELL, _USUAL_GRID / len(chart.columns)))
    return _Cells(width, min(side, 0.5), numbered=True)


def _overhang(canvas: Canvas, columns: Sequence[str], cells: _Cells) -> float:
    """How far the slanting names reach past the last column."""
    reaches = (
        canvas.widest([name], cells.name_size) * math.cos(math.radians(_SLANT)) - (place + 0.5) * cells.width
        for place, name in enumerate(reversed(columns))
    )
    return max(0, *reaches)


def _known(chart: Heatmap) -> list[tuple[int, int, Estimate]]:
    return [
        (row, column, estimate)
        for row, line in enumerate(chart.values)
        for column, estimate in enumerate(line)
        if estimate is not None and math.isfinite(estimate.value)
    ]


def _paint(axes: Axes, chart: Heatmap, scale: ScalarMappable, cells: _Cells) -> None:
    joint = 2.5 * cells.height if cells.numbered else 0
    look: dict[str, Any] = {"norm": scale.norm, "edgecolors": "white" if joint else "none", "linewidth": joint}
    # In an SVG file, a shape for each of a multitude of cells would take megabytes.
    axes.pcolormesh(values_of(chart), cmap=scale.cmap, rasterized=not cells.numbered, **look)
    axes.set(xlim=(0, len(chart.columns)), ylim=(len(chart.rows), 0))
    axes.set_axis_off()


def _write_names(axes: Axes, rows: Sequence[str], columns: Sequence[str], cells: _Cells, slant: int) -> None:
    """As plain texts, which cost a fraction of what an axis's labelled ticks do."""
    leaning: dict[str, Any] = {"va": "center", "rotation": slant, "rotation_mode": "anchor"}
    alignment = leaning if slant else {"ha": "center", "va": "bottom"}
    for row in range(0, len(rows), _name_step(cells.height)):
        axes.text(-_GAP / cells.width, row + 0.5, rows[row], size=cells.name_size, ha="right", va="center_baseline")
    for column in range(0, len(columns), _name_step(cells.width)):
        axes.text(column + 0.5, -_GAP / cells.height, columns[column], size=cells.name_size, **alignment)


def _write_numbers(canvas: Canvas, axes: Axes, chart: Heatmap, scale: ScalarMappable, cells: _Cells) -> None:
    """Small cells leave out the per cent sign. If the numbers still do not fit, the colours must do."""
    known = _known(chart)
    texts = [each.brief(chart.decimals) + ("*" if tuple(place) in chart.starred else "") for *place, each in known]
    size, room = min(TEXT_SIZE + 3, 4 + 13 * cells.height), 0.84 * cells.width
    if canvas.widest(texts, size) > room:
        texts = [text.removesuffix("%") for text in texts]
    size *= min(1, room / (canvas.widest(texts, size) or room))
    if size < _SMALLEST_TEXT:
        return
    colours = scale.to_rgba(np.array([estimate.value for _, _, estimate in known]))
    centres: dict[_CellText, list[tuple[float, float]]] = {}
    for (row, column, _), text, colour in zip(known, texts, colours.tolist(), strict=True):
        cell_text = _CellText(text, "white" if is_dark(colour) else INK, (row, column) in chart.outlined)
        centres.setdefault(cell_text, []).append((column + 0.5, row + 0.5))
    axes.add_artist(_CellTexts(centres, size))


def _draw_key(canvas: Canvas, axes: Axes, chart: Heatmap, scale: ScalarMappable) -> None:
    canvas.figure.colorbar(scale, cax=axes, orientation="horizontal")
    axes.spines[:].set_visible(False)
    axes.tick_params(labelsize=9 * canvas.zoom, length=2 * canvas.zoom)
    ticks, rates = key_ticks(scale), are_rates(chart)
    axes.set_xticks(ticks, [tick_label(tick, rates) for tick in ticks])


class _CellText(NamedTuple):
    text: str
    ink: str
    bold: bool


class _CellTexts(Artist):
    """Shapes each text once, and draws it at all its centres: a `Text` for every cell would take seconds."""

    zorder = 6

    def __init__(self, centres: Mapping[_CellText, Sequence[tuple[float, float]]], size: float) -> None:
        super().__init__()
        self.centres, self._size = centres, size

    def draw(self, renderer: RendererBase) -> None:
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_snap(False)
        size = Affine2D().scale(renderer.points_to_pixels(self._size))  # type: ignore[arg-type]
        for (text, ink, bold), centres in self.centres.items():
            renderer.draw_markers(pen, _outline(text, bold), size, Path(centres), self.get_transform(), to_rgba(ink))
        pen.restore()


@functools.lru_cache(maxsize=4096)
def _outline(text: str, bold: bool) -> Path:
    """At size 1, about its centre."""
    path = TextPath((0, 0), text, 1, FontProperties(family=[USUAL_FONT], weight="bold" if bold else "normal"))
    xs = np.asarray(path.vertices)[path.codes != Path.CLOSEPOLY, 0]
    return path.transformed(Affine2D().translate(-(xs.min() + xs.max()) / 2, -_HALF_A_DIGIT))
