"""What every picture is drawn on: a title, a body, and a caption. All lengths are inches, from the top left."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ticker import FuncFormatter

from simcore.charts import Chart
from simcore.words import printable
from simreports.charts.scales import round_numbers, tick_label

INK, GREY, FAINT, BLUE, RED = "#1c2530", "#5a6572", "#e3e7eb", "#2b6ca8", "#b2182b"
TEXT_SIZE = 10.0
POINT = 1 / 72
STYLE: dict[str, Any] = {
    "text.parse_math": False,
    "text.hinting": "no_hinting",  # quicker, and words are then as wide in an SVG file as in a PNG file
    "axes.titley": 1,
    "font.size": TEXT_SIZE,
    "text.color": INK,
    "axes.labelcolor": GREY,
    "axes.edgecolor": "#b4bcc5",
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": FAINT,
    "xtick.color": "#b4bcc5",
    "ytick.color": "#b4bcc5",
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "svg.fonttype": "none",  # words stay words, to search and to edit
    "svg.hashsalt": "grandline",  # or the ids would be random
}
PARTIAL = "Partial result: the run was interrupted."

_DOTS_PER_INCH = 150
_MARGIN, _NARROWEST, _GAP = 0.4, 6.4, 0.22
_LINE_SPACING = 1.4
_LONGEST_LABEL = 40
_WORD = re.compile(r"(?:[*†] )?\S+")  # a footnote mark stays with the word after it


class Canvas:
    def __init__(self, chart: Chart, partial: bool) -> None:
        self.figure = Figure(dpi=_DOTS_PER_INCH, facecolor="white")
        FigureCanvasAgg(self.figure)
        self.zoom = 1.0  # a poster needs larger headings than a postcard
        self._chart, self._partial = chart, partial
        self._left = self._top = 0.0
        self._families = tuple(matplotlib.rcParams["font.family"])

    def widest(self, texts: Iterable[str], size: float = TEXT_SIZE, bold: bool = False) -> float:
        return max((self._width(text, size, bold) for text in texts), default=0)

    def make_room(self, width: float, height: float) -> None:
        """Sizes the canvas for a body, and writes the words above and below it."""
        room = max(width, _NARROWEST)
        title_size, caption_size = 15 * self.zoom, 9.5 * self.zoom
        above = [(line, title_size, INK, True) for line in self._wrapped(self._chart.title, room, title_size, True)]
        if self._partial:
            above.append((PARTIAL, TEXT_SIZE * self.zoom, RED, True))
        below = [(line, caption_size, GREY, False) for line in self._wrapped(self._chart.caption, room, caption_size)]
        gap = _GAP * self.zoom
        self._left, self._top = _MARGIN + (room - width) / 2, _MARGIN + _height(above) + gap
        foot = self._top + height + gap
        self.figure.set_size_inches(room + 2 * _MARGIN, foot + _height(below) + _MARGIN * 0.7)
        self._write_lines(above, _MARGIN)
        self._write_lines(below, foot)

    def axes(self, left: float, top: float, width: float, height: float, **options: Any) -> Axes:
        """Axes at a place in the body."""
        x, y = self._fraction(self._left + left, self._top + top + height)
        box = x, y, width / self.figure.get_figwidth(), height / self.figure.get_figheight()
        axes = self.figure.add_axes(box, **options)
        for axis in (axes.xaxis, axes.yaxis):  # or each drawing would measure every name again, to place a title
            axis.set_label_coords(0.5, 0)
        return axes

    def axis_title(self, text: str, x: float, y: float, upright: bool = False) -> None:
        """Centred on a place in the body."""
        place, size = self._fraction(self._left + x, self._top + y), TEXT_SIZE * self.zoom
        self.figure.text(
            *place, printable(text), size=size, color=GREY, ha="center", va="center", rotation=90 * upright
        )

    def _width(self, text: str, size: float, bold: bool) -> float:
        """Letter by letter, which is quick, and errs a little on the wide side."""
        return size * POINT * sum(_advance(letter, bold, self._families) for letter in text)

    def _fraction(self, x: float, y: float) -> tuple[float, float]:
        return x / self.figure.get_figwidth(), 1 - y / self.figure.get_figheight()

    def _write_lines(self, lines: list[tuple[str, float, str, bool]], top: float) -> None:
        for text, size, colour, bold in lines:
            place = self._fraction(_MARGIN, top + size * POINT)
            self.figure.text(*place, text, size=size, color=colour, weight="bold" if bold else "normal")
            top += size * POINT * _LINE_SPACING

    def _wrapped(self, text: str, room: float, size: float, bold: bool = False) -> Iterator[str]:
        space = self._width(" ", size, bold)
        for paragraph in text.split("\n"):
            line, used = list[str](), 0.0
            for word in _WORD.findall(printable(paragraph)):
                width = self._width(word, size, bold)
                if line and used + width > room:
                    yield " ".join(line)
                    line, used = [], 0.0
                line.append(word)
                used += width + space
            yield " ".join(line)


@functools.cache
def _advance(letter: str, bold: bool, families: tuple[str, ...]) -> float:
    """As a share of the size of the type."""
    font = FontProperties(family=families, weight="bold" if bold else "normal", size=100)
    ruler: RendererBase = RendererAgg(1, 1, 72)  # type: ignore[no-untyped-call]
    around, alone = (ruler.get_text_width_height_descent(text, font, False)[0] for text in (f"|{letter}|", "||"))
    return float(around - alone) / 100


def _height(lines: list[tuple[str, float, str, bool]]) -> float:
    return sum(size for _, size, _, _ in lines) * POINT * _LINE_SPACING


def label(name: str) -> str:
    """A name on one line. A very long one loses its middle, since a mark or a number may stand at its end."""
    name = printable(name)
    return name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 9]}…{name[-8:]}"


def number_ticks(axis: Axis, rates: bool) -> None:
    axis.set_major_locator(round_numbers(6))
    axis.set_major_formatter(FuncFormatter(lambda value, _: tick_label(value, rates)))
