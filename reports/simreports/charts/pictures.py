"""A chart as a matplotlib figure, a PNG file or an SVG file. No pyplot, so no window and no global state."""

import contextlib
import functools
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import replace

import matplotlib.style
from matplotlib.figure import Figure

from simcore.result import Bars, Chart, Heatmap, Lines, Scatter
from simreports.charts.axes import cut_to_size
from simreports.charts.canvas import STYLE, Canvas, families_for, without_font_complaints
from simreports.charts.heatmap import draw_heatmap
from simreports.charts.plots import draw_bars, draw_lines, draw_scatter

_PIXELS_PER_INCH = 96  # of a web page
_MOST_PIXELS = 1600  # from top to foot


def as_figure(chart: Chart, partial: bool = False) -> Figure:
    """Draws a chart on a new figure. If `partial`, a line under the title says that the run was interrupted."""
    chart = cut_to_size(chart)
    if isinstance(chart, Heatmap) and chart.pictured:
        chart = _narrowed(chart)
    with _styled(chart):
        canvas = Canvas(chart, partial)
        match chart:
            case Heatmap():
                draw_heatmap(canvas, chart)
            case Lines():
                draw_lines(canvas, chart)
            case Bars():
                draw_bars(canvas, chart)
            case Scatter():
                draw_scatter(canvas, chart)
            case _:
                raise TypeError(f"{type(chart).__name__} is not a kind of chart that can be drawn")
    return canvas.figure


def _narrowed(chart: Heatmap) -> Heatmap:
    rows, columns = (
        [place for place, name in enumerate(names) if name in chart.pictured] for names in (chart.rows, chart.columns)
    )

    def moved(cells: Collection[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(rows.index(row), columns.index(column)) for row, column in cells if row in rows and column in columns]

    return replace(
        chart,
        caption=f"{chart.caption} The picture shows {len(rows)} of the {len(chart.rows)}; the middle is left out.",
        rows=[chart.rows[row] for row in rows],
        columns=[chart.columns[column] for column in columns],
        values=[[chart.values[row][column] for column in columns] for row in rows],
        outlined=moved(chart.outlined),
        starred=moved(chart.starred),
    )


def as_shown_figure(chart: Chart, partial: bool = False) -> Figure:
    """Gives a figure for a user to keep: it shows in a notebook, and keeps our style under any later settings."""
    with _styled(chart):
        figure = as_figure(chart, partial)
        figure.draw_without_rendering()  # ticks are made when first drawn, and take the style in force
    # A notebook asks for this. It knows a figure by itself only once pyplot has chosen a backend.
    vars(figure)["_repr_png_"] = functools.partial(_for_a_notebook, figure)
    return figure


def _for_a_notebook(figure: Figure) -> tuple[bytes, dict[str, int]]:
    with without_font_complaints():
        return _png(figure), {"width": round(figure.get_figwidth() * _PIXELS_PER_INCH)}


def as_pictures(chart: Chart, partial: bool = False, with_svg: bool = False) -> list[tuple[str, bytes]]:
    """Gives a chart's PNG file, and its SVG file if asked, each as its ending and its bytes."""
    with _styled(chart):
        figure = as_figure(chart, partial)
        return [(".png", _png(figure)), *([(".svg", _svg(figure))] if with_svg else [])]


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    dpi = min(figure.dpi, _MOST_PIXELS // figure.get_figheight())
    figure.savefig(picture, format="png", dpi=dpi, metadata={"Software": "Grandline"}, pil_kwargs={"compress_level": 3})
    return picture.getvalue()


def _svg(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    # Most viewers lack matplotlib's font. Verdana is nearly as wide.
    return re.sub(rb"(<text [^>]*?font-family: [^;\"]*)", rb"\1, Verdana, sans-serif", picture.getvalue())


@contextlib.contextmanager
def _styled(chart: Chart) -> Iterator[None]:
    """Our style alone, whatever the user's own matplotlib settings are."""
    with without_font_complaints():
        style = {**STYLE, "font.family": families_for(frozenset("".join(_words(chart))))}
        with matplotlib.style.context(["default", style]):
            yield


def _words(chart: Chart) -> list[str]:
    words = [chart.title, chart.caption, chart.x_title, chart.y_title]
    match chart:
        case Heatmap():
            words += [*chart.rows, *chart.columns, chart.scale_title]
        case Lines():
            words += [line.label for line in chart.lines]
        case Bars():
            words += [*chart.labels, chart.reference[1] if chart.reference else ""]
        case Scatter():
            words += [*chart.groups, *(point.label for point in chart.points)]
    return words
