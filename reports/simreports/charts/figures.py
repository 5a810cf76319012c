"""The figures in a heatmap's cells. Each is shaped once and stamped wherever it stands: a `Text` for every cell of a
large heatmap would take seconds."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from simreports.charts.fonts import USUAL

_HALF_A_DIGIT = 0.365  # in height, as a share of the size of the type


class Stamp(NamedTuple):
    text: str
    ink: str
    bold: bool


class Figures(Artist):
    zorder = 6

    def __init__(self, centres: Mapping[Stamp, Sequence[tuple[float, float]]], size: float) -> None:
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
    path = TextPath((0, 0), text, 1, FontProperties(family=[USUAL], weight="bold" if bold else "normal"))
    xs = np.asarray(path.vertices)[path.codes != Path.CLOSEPOLY, 0]
    return path.transformed(Affine2D().translate(-(xs.min() + xs.max()) / 2, -_HALF_A_DIGIT))
