"""Arithmetic on whole records of floats, in a fixed order, so that every computer gets the same digits."""

import functools
import operator
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from bentosim.bots.lanes import fields, least, most
from simcore.jit.records import Array
from simcore.jit.vectors import vectorised

_STEEPEST = 40.0
_PIECE = 16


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
def odds_of(appeal: Any) -> float:
    """Very nearly e to that power, by squaring alone. Bounded, so that a few of them can be multiplied."""
    odds = 1.0 + most(least(appeal, _STEEPEST), -_STEEPEST) * (1 / 256)
    for _ in range(8):
        odds = odds * odds
    return odds
