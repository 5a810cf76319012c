"""A page to send round: one HTML file, which needs neither the network nor, to be read, JavaScript."""

import base64
import hashlib
from collections.abc import Iterable, Mapping
from typing import Any

import jinja2

from simcore.charts import Bars, Chart, Heatmap, Lines, Scatter
from simcore.result import Page
from simcore.words import printable
from simreports.entries import PARTIAL
from simreports.page.heatmap import HeatmapView, shade_styles
from simreports.page.plots import BarsView, LinesView, line_styles
from simreports.page.scatter import ScatterView
from simreports.page.tables import TableView

_STYLES = ("page.css", "charts.css", "print.css")
_SCRIPTS = ("page.js", "heatmap.js")
_VIEWS: Mapping[type[Chart], Any] = {Heatmap: HeatmapView, Bars: BarsView, Lines: LinesView, Scatter: ScatterView}


def as_html(page: Page, partial: bool = False) -> bytes:
    loader = jinja2.PackageLoader(__name__)
    templates = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["line"] = printable
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}

    def joined(names: Iterable[str], *more: str) -> str:
        return "\n".join([*(loader.get_source(templates, name)[0] for name in names), *more])

    views = [[_VIEWS[type(chart)](chart) for chart in section.charts] for section in page.sections]
    sizes = sorted({view.size_style for each in views for view in each if isinstance(view, HeatmapView)})
    style, script = joined(_STYLES, *shade_styles(), *line_styles(), *sizes), joined(_SCRIPTS)
    html = templates.get_template("page.html").render(
        page=page,
        partial=PARTIAL * (partial or any(section.partial for section in page.sections)),
        views=views,
        table_view=TableView,
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'",
    )
    return html.encode(errors="replace")


def _digest(source: str) -> str:
    """By which the browser knows the page's own style and script, and refuses any other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
