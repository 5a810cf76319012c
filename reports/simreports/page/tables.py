"""A summary as a table that sorts. The order of each column is worked out here, from the values behind its text."""

import math
import numbers
import re
from collections.abc import Sequence
from dataclasses import dataclass

from simcore.result import Entry, Ordered, Table
from simcore.stats.estimates import Estimate
from simcore.stats.ratings import TIERS
from simreports.entries import are_figures, by_column, written

_DIGITS = r"\d+(?:,\d{3}(?!\d))*(?:\.\d+)?"
# A hyphen after a letter or a digit joins words or makes a range, and is no minus sign.
_NUMBER = re.compile(rf"([<>]?)((?<![\w%])[-−+])?({_DIGITS})")
_BEFORE_A_FIGURE = re.compile(r"(about|over|under)? ?[<\[(×x~≈±*† ]*")
_NUDGES = {"<": -1, "": 0, ">": 1}
_GAP = 4  # letters
_LONG_TEXT = 28  # letters, beyond which a column needs room for sentences
_LETTERS_BESIDE_A_CAPTION, _LETTERS_ON_PAPER = 105, 115
_MOST_ROWS_UNBROKEN = 20  # on paper, a longer table may run over a page

_Key = tuple[tuple[str, float, int], ...]


@dataclass(frozen=True)
class Cell:
    text: str
    margin: str
    rank: int | None  # in its column; a blank has none, and stays last


@dataclass(frozen=True)
class Column:
    heading: str
    kind: str
    cells: list[Cell]
    widest_margin: str  # for which every cell leaves room, so that the figures line up
    letters: int  # about how wide it is


class TableView:
    def __init__(self, table: Table) -> None:
        self.columns = [_column(heading, entries) for heading, entries in by_column(table).items()]
        letters = sum(column.letters for column in self.columns)
        self.wide, self.crowded = letters > _LETTERS_BESIDE_A_CAPTION, letters > _LETTERS_ON_PAPER
        self.long = len(table.rows) > _MOST_ROWS_UNBROKEN
        # The column that names each row, and stays in view: the first, unless that only counts them off.
        counted = [column.kind for column in self.columns[:2]] == ["figures", "words"]
        self.names = int(counted and self.columns[0].cells[0].text == "1")


def ranks(entries: Sequence[Entry]) -> list[int | None]:
    """Gives each entry's place when its column is sorted. Equals share one, and a blank has None."""
    keys = [_key(entry) for entry in entries]
    places = {key: place for place, key in enumerate(sorted(set(filter(None, keys))))}
    return [places.get(key) for key in keys]


def _column(heading: str, entries: Sequence[Entry]) -> Column:
    texts = [written(entry) for entry in entries]
    if are_figures(entries):
        kind, halves = "figures", [text.partition(" ±") for text in texts]
    else:
        kind, halves = "sentences" if max(map(len, texts)) > _LONG_TEXT else "words", [(text, "", "") for text in texts]
    is_of_tiers = heading.casefold() == "tier" and all(text[0] in TIERS for text in texts if text)
    order = [[*TIERS].index(text[0]) if text else None for text in texts] if is_of_tiers else entries
    ranked = zip(halves, ranks(order), strict=True)
    cells = [Cell(text, sign + margin, rank) for (text, sign, margin), rank in ranked]
    letters = min(max(map(len, [*texts, *heading.split()])), _LONG_TEXT) + _GAP
    return Column(heading, kind, cells, max((cell.margin for cell in cells), key=len), letters)


def _key(entry: Entry) -> _Key:
    """Words and the numbers among them, in turn: so figures come before words, and `9 players` before `10 players`."""
    if isinstance(entry, Ordered):
        entry = entry.place
    if isinstance(entry, Estimate):
        entry = entry.value * (100 if entry.is_rate else 1)  # to stand among rates that are text
    if isinstance(entry, numbers.Real) and not isinstance(entry, bool):
        return () if math.isnan(entry) else (("", float(entry), 0),)
    text = written(entry).strip().casefold()
    if text in ("", "-", "–"):
        return ()
    pieces, end = [], 0
    for number in _NUMBER.finditer(text):
        words, end = text[end : number.start()], number.end()
        bound, sign, digits = number.groups()
        value = float(digits.replace(",", "")) * (-1 if sign in ("-", "−") else 1)
        pieces.append(("" if _BEFORE_A_FIGURE.fullmatch(words) else words, value, _NUDGES[bound]))
    return (*pieces, (text[end:], -math.inf, 0))
