"""What every picture is drawn on: a title, a body and a caption, in fonts that have their letters.

All lengths are inches, from the top left.
"""

import contextlib
import functools
import logging
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from simcore.inputs.errors import notices
from simcore.result import Chart
from simcore.words import listed, printable

INK, GREY, _FAINT, _RED = "#1c2530", "#5a6572", "#e3e7eb", "#b2182b"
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
    "grid.color": _FAINT,
    "xtick.color": "#b4bcc5",
    "ytick.color": "#b4bcc5",
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "svg.fonttype": "none",  # words stay words, to search and to edit
    "svg.hashsalt": "grandline",  # or the ids would be random
}
_PARTIAL = "Partial result: the run was interrupted."

_DOTS_PER_INCH = 150
_MARGIN, _NARROWEST, _GAP = 0.4, 6.4, 0.22
_LINE_SPACING = 1.4
_WORD = re.compile(r"(?:[*†] )?\S+")  # a footnote mark stays with the word after it
USUAL_FONT = "DejaVu Sans"


class Canvas:
    """A figure for one chart. Measure words with `widest`, call `make_room` once, and then add axes and titles."""

    def __init__(self, chart: Chart, partial: bool) -> None:
        self.figure = Figure(dpi=_DOTS_PER_INCH, facecolor="white")
        FigureCanvasAgg(self.figure)
        self.zoom = 1.0  # a poster needs larger headings than a postcard
        self._chart, self._partial = chart, partial
        self._left = self._top = 0.0
        self._families = tuple(matplotlib.rcParams["font.family"])

    def widest(self, texts: Iterable[str], size: float = TEXT_SIZE, bold: bool = False) -> float:
        """Gives the width of the widest text, at a size in points."""
        return max((self._width(text, size, bold) for text in texts), default=0)

    def make_room(self, width: float, height: float) -> None:
        """Sizes the canvas for a body, and writes the words above and below it."""
        room = max(width, _NARROWEST)
        title_size, caption_size = 15 * self.zoom, 9.5 * self.zoom
        above = [(line, title_size, INK, True) for line in self._wrapped(self._chart.title, room, title_size, True)]
        if self._partial:
            above.append((_PARTIAL, TEXT_SIZE * self.zoom, _RED, True))
        below = [(line, caption_size, GREY, False) for line in self._wrapped(self._chart.caption, room, caption_size)]
        gap = _GAP * self.zoom
        self._left, self._top = _MARGIN + (room - width) / 2, _MARGIN + _height(above) + gap
        foot = self._top + height + gap
        self.figure.set_size_inches(room + 2 * _MARGIN, foot + _height(below) + _MARGIN * 0.7)
        self._write_lines(above, _MARGIN)
        self._write_lines(below, foot)

    def axes(self, left: float, top: float, width: float, height: float, **options: Any) -> Axes:
        """Adds axes at a place in the body, and gives them."""
        x, y = self._fraction(self._left + left, self._top + top + height)
        box = x, y, width / self.figure.get_figwidth(), height / self.figure.get_figheight()
        axes = self.figure.add_axes(box, **options)
        for axis in (axes.xaxis, axes.yaxis):  # or each drawing would measure every name again, to place a title
            axis.set_label_coords(0.5, 0)
        return axes

    def axis_title(self, text: str, x: float, y: float, upright: bool = False) -> None:
        """Writes a title, centred on a place in the body."""
        place, size = self._fraction(self._left + x, self._top + y), TEXT_SIZE * self.zoom
        self.figure.text(
            *place, printable(text), size=size, color=GREY, ha="center", va="center", rotation=90 if upright else 0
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


@functools.lru_cache(maxsize=16)
def families_for(letters: frozenset[str]) -> list[str]:
    """Gives the font families that these letters need: matplotlib's own, then installed ones for what it lacks."""
    families = [USUAL_FONT]
    missing = {letter for letter in letters if letter.isprintable()} - _letters_in(USUAL_FONT, letters)
    for family in _installed_families() if missing else ():
        if missing and (found := _letters_in(family, frozenset(missing))):
            families.append(family)
            missing -= found
    if missing:
        notices.warning(
            f"No installed font has the letters {listed(sorted(missing), most=8)}, so the charts show boxes "
            "in their place. The other files are not affected."
        )
    return families


@contextlib.contextmanager
def without_font_complaints() -> Iterator[None]:
    """Matplotlib warns of each missing letter and each font with no bold face. One notice of ours says enough."""
    log = logging.getLogger(font_manager.__name__)
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", r"Glyph \d+|Matplotlib currently does not support")
            yield
    finally:
        log.setLevel(level)


def _installed_families() -> list[str]:
    """Plain faces first. The "Last Resort" font claims every letter, and draws a box for each."""
    families = {font.name for font in font_manager.fontManager.ttflist if "lastresort" not in _normalised(font.name)}
    return sorted(families, key=lambda name: ("sans" not in _normalised(name), "mono" in _normalised(name), name))


def _normalised(name: str) -> str:
    return name.replace(" ", "").lower()


def _letters_in(family: str, letters: frozenset[str]) -> set[str]:
    try:
        path = font_manager.findfont(font_manager.FontProperties(family=[family]), fallback_to_default=False)
        font = font_manager.get_font(path)
        font.set_size(10, 72)  # fails for a font of fixed-size pictures, as drawing with it would
    except (OSError, RuntimeError, ValueError):
        return set()
    return {letter for letter in letters if font.get_char_index(ord(letter))}
