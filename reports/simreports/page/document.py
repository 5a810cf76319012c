"""Fills the templates with a page's sections, and puts the styles and scripts inside the file."""

import base64
import functools
import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import jinja2

from simcore.result import PARTIAL, Bars, Chart, Headline, Heatmap, Lines, Page, Scatter
from simcore.words import UNOFFICIAL, printable
from simreports.charts.axes import cut_to_size
from simreports.entries import particulars
from simreports.page.heatmap import HeatmapView, shade_styles
from simreports.page.plots import BarsView, LinesView, ScatterView, plot_styles
from simreports.page.tables import TableView

_LOADER = jinja2.PackageLoader("simreports.page")
_STYLES = ("page.css", "charts.css", "print.css")
_SCRIPTS = ("page.js", "heatmap.js")
# No line ends inside an option, a figure with its margin, or a footnote mark with its word.
_TIED = re.compile(r"(?<!\S)(\(?--\w\S*|\S+ ±\d\S*|[*†±] \S+)")
_VIEWS: Mapping[type[Chart], Any] = {Heatmap: HeatmapView, Bars: BarsView, Lines: LinesView, Scatter: ScatterView}


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=_LOADER, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters |= {"line": printable, "pieces": lambda text: _TIED.split(printable(text))}
    templates.tests["chart"] = lambda shown: isinstance(shown, Chart)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def as_html(page: Page, partial: bool = False, live_version: str = "") -> bytes:
    """Gives a page as one HTML file in UTF-8. If it or any section is `partial`, it says so above the title.

    With a `live_version`, it loads itself again once its server has another.
    """
    templates = _templates()

    def joined(names: Iterable[str], *more: str) -> str:
        """A browser drops each carriage return before it checks the hash, and a copy made on Windows may have them."""
        return "\n".join([*(_LOADER.get_source(templates, name)[0] for name in names), *more]).replace("\r\n", "\n")

    views = {id(chart): _VIEWS[type(chart)](cut_to_size(chart)) for chart in _charts(page)}
    sizes = sorted({view.size_style for view in views.values() if isinstance(view, HeatmapView)})
    style = joined(_STYLES, *shade_styles(), *plot_styles(), *sizes)
    script = joined([*_SCRIPTS, "live.js"] if live_version else _SCRIPTS)
    html = templates.get_template("page.html").render(
        page=page,
        version=live_version,
        partial=PARTIAL if partial or any(section.partial for section in page.sections) else "",
        chart_view=lambda chart: views[id(chart)],
        around_figure=_around_figure,
        particulars=particulars,
        table_view=TableView,
        unofficial=UNOFFICIAL,
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'" + "; connect-src 'self'" * bool(live_version),
    )
    return html.encode(errors="replace")


def _charts(page: Page) -> Iterator[Chart]:
    yield from page.pictures
    for section in page.sections:
        yield from (each for each in (section.table, *section.charts) if isinstance(each, Chart))


def _around_figure(headline: Headline) -> list[str]:
    """A headline's sentence before its key figure, the figure, and the rest. 13 is not found in 130 or 2.13."""
    figure = rf"(?<![\d.])({re.escape(headline.figure)})(?!\.?\d)"
    pieces = re.split(figure, headline.sentence, maxsplit=1) if headline.figure else [headline.sentence]
    return [*pieces, "", ""][:3]


def _digest(source: str) -> str:
    """By which the browser knows the page's own style and script, and refuses any other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
