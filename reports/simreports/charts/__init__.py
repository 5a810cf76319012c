"""Draws the charts that studies describe, on plain figures: no pyplot, so no window and no global state."""

import contextlib
import io
from collections.abc import Iterator

import matplotlib.style
from matplotlib.figure import Figure

from simcore.charts import Bars, Chart, Heatmap, Lines, Scatter
from simreports.charts.bars import draw_bars
from simreports.charts.fonts import families_for, without_font_complaints
from simreports.charts.heatmap import draw_heatmap
from simreports.charts.lines import draw_lines
from simreports.charts.page import STYLE, Page
from simreports.charts.scatter import draw_scatter


def as_figure(chart: Chart, partial: bool = False) -> Figure:
    with _styled(chart):
        page = Page(chart, partial)
        match chart:
            case Heatmap():
                draw_heatmap(page, chart)
            case Lines():
                draw_lines(page, chart)
            case Bars():
                draw_bars(page, chart)
            case Scatter():
                draw_scatter(page, chart)
            case _:
                raise TypeError(f"{type(chart).__name__} is not a kind of chart that can be drawn")
    return page.figure


def as_png(chart: Chart, partial: bool = False) -> bytes:
    picture = io.BytesIO()
    with _styled(chart):
        as_figure(chart, partial).savefig(picture, format="png", metadata={"Software": "Grandline"})
    return picture.getvalue()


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
