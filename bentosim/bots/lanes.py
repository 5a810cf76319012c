"""Records side by side: each field is a row, with a lane for each seat or pile, so one operation serves several.

Code that works on such rows is `vectorised`, and reads as if it worked on one seat. Sums over a record are taken in a
fixed order, so that every computer gets the same digits.
"""

import functools
import operator
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, cast

import numpy as np

from simcore.jit.records import Array, Record, stored
from simcore.jit.vectors import vectorised

ABREAST = 4  # the seats that are worked on at once
Fields = TypeVar("Fields")
_STEEPEST = 40.0
_PIECE = 16


def side_by_side(record: type[Record], lanes: int, *shape: int) -> Any:
    """Declares a field that holds `lanes` of these records, number by number."""
    return stored(_widened(record.dtype, lanes), *shape)


def _widened(layout: np.dtype[Any], lanes: int) -> np.dtype[Any]:
    if not layout.base.names:
        return np.dtype((layout.base, (*layout.shape, lanes)))
    fields = [(name, _widened(layout.base[name], lanes)) for name in layout.base.names]
    return np.dtype((np.dtype((np.record, np.dtype(fields, align=True))), layout.shape))


def abreast(records: Fields, first: int) -> Fields:
    """A view of `ABREAST` of some records that lie side by side."""
    rows = cast(Any, records)
    is_row = not rows.dtype.names and len(rows.shape) == 1
    return cast(Fields, rows[first:][:ABREAST] if is_row else _Lanes(rows, first))


class _Lanes:
    def __init__(self, records: Any, first: int) -> None:
        vars(self).update(dtype=records.dtype, _part=lambda key: abreast(records[key], first))

    def __getattr__(self, name: str) -> Any:
        return self._part(name)

    def __getitem__(self, key: str | int) -> Any:
        return self._part(key)

    def __setattr__(self, name: str, numbers: Any) -> None:
        self._part(name)[:] = numbers


class LocalRecord:
    """Stands for a record within a `vectorised` function, where what is put in it need never be stored."""

    def __init__(self, layout: np.dtype[Any], **numbers: Any) -> None:
        self.dtype = layout
        for name in layout.names or ():
            if (field := layout[name]).base.names:
                numbers[name] = (
                    [LocalRecord(field.base) for _ in range(*field.shape)] if field.shape else LocalRecord(field)
                )
        vars(self).update(numbers)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)


def fields(record: Any) -> Iterator[Any]:
    """Each number of a record, or each row of records side by side, in order."""
    for name in record.dtype.names:
        layout = record.dtype[name]
        is_array = layout.ndim > (0 if layout.base.names else 1)
        for part in (record[name][place] for place in range(layout.shape[0])) if is_array else [record[name]]:
            yield from fields(part) if layout.base.names else [part]


def scaled(record: Fields, factor: float) -> Fields:
    given = cast(Any, record)
    return cast(Fields, LocalRecord(given.dtype, **{name: given[name] * factor for name in given.dtype.names}))


@vectorised
def set_lane(records: Any, lane: int, record: Any) -> None:
    for row, number in zip(fields(records), fields(record), strict=True):
        row[lane] = number


def least(a: float, b: float) -> float:
    return cast(float, np.minimum(a, b))


def most(a: float, b: float) -> float:
    return cast(float, np.maximum(a, b))


def floats_of(record: Any) -> Array:
    """A record's own memory, as plain numbers."""
    return cast(Array, record.getfield((np.float64, (record.dtype.itemsize // 8,))))


def weighed(weights: Any, seen: Any) -> float:
    """The sum of each weight times what is seen. It is kept as four running sums, which need not wait on each other."""
    products = [weight * each for weight, each in zip(fields(weights), fields(seen), strict=True)]
    in_fours = len(products) // 4 * 4
    return _total(products[in_fours:] + [_total(products[start:in_fours:4]) for start in range(min(4, in_fours))])


def _total(terms: Sequence[float]) -> float:
    return functools.reduce(operator.add, terms)


def _in_pieces(record: Any) -> list[Array]:
    """Each small enough for the processor to hold at once."""
    floats = floats_of(record)
    return [floats[start:][: min(_PIECE, floats.shape[0] - start)] for start in range(0, floats.shape[0], _PIECE)]


@vectorised
def set_scaled(target: Any, source: Any, factor: float) -> None:
    for into, given in zip(_in_pieces(target), _in_pieces(source), strict=True):
        into[:] = given * factor


@vectorised
def add_scaled(target: Any, source: Any, factor: float) -> None:
    for into, given in zip(_in_pieces(target), _in_pieces(source), strict=True):
        into[:] = into + given * factor


@vectorised
def add_lane_scaled(target: Any, sources: Any, lane: int, factor: float) -> None:
    """The source is one of some records side by side."""
    lanes = sources.dtype.itemsize // target.dtype.itemsize
    floats_of(target)[:] = floats_of(target) + floats_of(sources)[lane:][::lanes] * factor


@vectorised
def nth_float(record: Any, place: int) -> float:
    return cast(float, floats_of(record)[place])


@vectorised
def set_nth_float(record: Any, place: int, number: float) -> None:
    floats_of(record)[place] = number


@vectorised
def odds_of(appeal: Any) -> float:
    """Very nearly e to that power, by squaring alone. Bounded, so that a few of them can be multiplied."""
    odds = 1.0 + most(least(appeal, _STEEPEST), -_STEEPEST) * (1 / 256)
    for _ in range(8):
        odds = odds * odds
    return odds
