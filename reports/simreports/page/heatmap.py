"""A heatmap as a table of coloured cells. A very large one is a small picture, and a table of any part of it."""

import base64
import io
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.image import imsave

from simcore.result import Heatmap
from simcore.stats.estimates import Estimate
from simcore.words import printable
from simreports.charts import axes
from simreports.page.plots import Tick, interval

_SHADES = 51  # odd, so that the centre of a scale has its own
_MOST_WHOLE, _PART = 50, 40  # rows or columns
_SOME_COLUMNS = 22
# Column names stand level if all of them, each as long as the longest word, have no more letters than this.
_LEVEL_LETTERS = {"upright": 95, "upright-on-a-phone": 36}
_SHORT_NAME = 4
_TIGHT = " tight"


class Cell(NamedTuple):
    look: str  # its classes
    text: str
    figure: str
    interval: str
    value: float | None = None  # for the averages of a narrowed table


_EMPTY = Cell("", "", "", "")


class HeatmapView:
    kind = "heatmap"

    def __init__(self, chart: Heatmap) -> None:
        self.chart = chart
        self.rows, self.columns = ([printable(name) for name in names] for names in (chart.rows, chart.columns))
        self.shown_rows, self.shown_columns = (_shown_at_first(names) for names in (self.rows, self.columns))
        self.whole = (self.shown_rows, self.shown_columns) == (len(self.rows), len(self.columns))
        self.wide = self.shown_columns > _SOME_COLUMNS
        longest = max((len(word) for name in self.columns for word in name.split()), default=0)
        needed = longest * self.shown_columns if longest > _SHORT_NAME else 0
        self.stance = next((stance for stance, room in _LEVEL_LETTERS.items() if needed > room), "level")
        self.row_choices, self.column_choices = self._choices(chart.rows), self._choices(chart.columns)
        self._scale = axes.colour_scale(chart)
        self._is_of_wins = chart.centre == 0.5 and self.rows == self.columns
        self.shades = [f"{self._scale.cmap.name[0]}{shade}" for shade in range(_SHADES)]
        self.grid = self._grid()
        # The style sheet fits the figures to the page by these numbers.
        cells = {cell for line in self.grid for cell in line}
        letters = max((len(cell.text) for cell in cells), default=1)
        usual = max((len(cell.text) for cell in cells if not cell.look.endswith(_TIGHT)), default=1)
        self.size = f"size-{self.shown_columns}-{letters}-{usual}"
        self.size_style = f".{self.size}{{--columns:{self.shown_columns};--letters:{letters};--usual-letters:{usual}}}"

    def data(self) -> dict[str, Any]:
        """Gives what the page's script needs to redraw the table. Cells that read alike are given once."""
        numbers: dict[Cell, int] = {}
        grid = [[numbers.setdefault(cell, len(numbers)) for cell in line] for line in self.grid]
        titles = [printable(title) for title in (self.chart.y_title, self.chart.x_title, self.chart.scale_title)]
        names = {"titles": titles, "rows": self.rows, "columns": self.columns}
        return {**names, "cells": list(numbers), "grid": grid, "isOfWins": self._is_of_wins}

    def ticks(self) -> list[Tick]:
        """Gives the marks under the colour key."""
        values, rates = axes.key_ticks(self._scale), axes.are_rates(self.chart)
        places = (f"{share:.1%}" for share in np.clip(self._scale.norm(np.array(values)), 0, 1))
        return [Tick(place, axes.tick_label(value, rates)) for place, value in zip(places, values, strict=True)]

    def overview(self) -> str:
        """Gives a data URL of a picture with one dot for each cell."""
        picture = io.BytesIO()
        colours = self._scale.to_rgba(axes.values_of(self.chart), bytes=True)
        imsave(picture, colours, format="png", origin="upper", metadata={"Software": "Grandline"})
        return f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"

    def _grid(self) -> list[list[Cell]]:
        shares = np.ma.filled(self._scale.norm(np.nan_to_num(axes.values_of(self.chart))))
        shades = np.rint(np.clip(shares, 0, 1) * (_SHADES - 1)).astype(int).tolist()
        outlined, made = set(self.chart.outlined), dict[tuple[Estimate | None, bool], Cell]()

        def cell(row: int, column: int) -> Cell:
            key = estimate, singled_out = self.chart.values[row][column], (row, column) in outlined
            if key not in made:
                shade = self.shades[shades[row][column]]
                made[key] = self._cell(estimate, f"{shade} outlined" if singled_out else shade)
            if (row, column) in self.chart.starred:
                return made[key]._replace(text=f"{made[key].text}*")
            return made[key]

        return [[cell(row, column) for column in range(len(self.columns))] for row in range(len(self.rows))]

    def _cell(self, estimate: Estimate | None, look: str) -> Cell:
        if estimate is None or not math.isfinite(estimate.value):
            return _EMPTY
        text, decimals = estimate.brief(self.chart.decimals), max(self.chart.decimals, 1)
        text = text.removesuffix("%") if self.wide else text
        if self.wide and text.startswith((">", "100")):
            look += _TIGHT
        return Cell(look, text, estimate.brief(decimals), interval(estimate, decimals), round(estimate.value, 4))

    def _choices(self, names: Sequence[str]) -> list[tuple[str, Sequence[int]]]:
        """What the filter offers: everyone, or each part of a multitude, and then each crew."""
        everyone = range(len(names))
        parts = [everyone[start : start + _PART] for start in everyone[::_PART]] if len(names) > _MOST_WHOLE else []
        crews: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            if crew := self.chart.crews.get(name):
                crews.setdefault(printable(crew), []).append(place)
        first = [(f"{part[0] + 1} to {part[-1] + 1} of {len(names)}", part) for part in parts]
        return [*(first or [("All crews", everyone)]), *sorted(crews.items(), key=lambda crew: crew[0].casefold())]


def shade_styles() -> Iterator[str]:
    """Gives a CSS rule for each shade of both colour scales."""
    for colours in (axes.DIVERGING, axes.SEQUENTIAL):
        for shade in range(_SHADES):
            colour = colours(shade / (_SHADES - 1))
            ink = ";color:#fff" if axes.is_dark(colour) else ""
            yield f".{colours.name[0]}{shade}{{--shade:{to_hex(colour)}{ink}}}"


def _shown_at_first(names: Sequence[str]) -> int:
    return len(names) if len(names) <= _MOST_WHOLE else _PART
