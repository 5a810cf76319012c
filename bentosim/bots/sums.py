"""Arithmetic on whole records of floats, in a fixed order, so that every computer gets the same digits."""

import functools
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.extending import lower_builtin

from simcore.compiled.bits import WORD
from simcore.compiled.jit import inlined, typed_as
from simcore.compiled.records import Array

_FLOAT = ir.DoubleType()
_FOUR = ir.VectorType(_FLOAT, 4)
_STEEPEST = 40.0


def floats_of(record: Any) -> Array:
    """A record's own memory, as plain numbers."""
    return np.asarray(record.getfield((np.float64, record.itemsize // 8)))


def _over_fields(emit: Callable[..., Any]) -> Callable[[Any], Any]:
    """`emit(builder, pairs, *factors)` gets pairs of pointers into two like records: to four fields, then to one."""

    def declare(function: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            records = [builder.bitcast(record, _FLOAT.as_pointer()) for record in arguments[:2]]
            fields = signature.args[0].size // 8
            pieces = [(place, _FOUR) for place in range(0, fields - 3, 4)]
            pieces += [(place, _FLOAT) for place in range(fields - fields % 4, fields)]
            pairs = [
                [builder.bitcast(builder.gep(record, [WORD(place)]), kind.as_pointer()) for record in records]
                for place, kind in pieces
            ]
            return emit(builder, pairs, *arguments[2:]) or _FLOAT(0)

        typed_as(function, lambda given: types.float64(given[0], given[0], *[types.float64] * (len(given) - 2)))
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return declare


def _scaled(builder: Any, source: Any, factor: Any) -> Any:
    values = builder.load(source, align=8)
    if values.type == _FOUR:
        alone = builder.insert_element(_FOUR(None), factor, WORD(0))
        factor = builder.shuffle_vector(alone, alone, ir.VectorType(ir.IntType(32), 4)(None))
    return builder.fmul(values, factor)


def _emit_weighed(builder: Any, pairs: Any) -> Any:
    products = [builder.fmul(builder.load(a, align=8), builder.load(b, align=8)) for a, b in pairs]
    terms = [each for each in products if each.type == _FLOAT]
    if fours := [each for each in products if each.type == _FOUR]:
        lanes = functools.reduce(builder.fadd, fours)
        terms += [builder.extract_element(lanes, WORD(lane)) for lane in range(4)]
    return functools.reduce(builder.fadd, terms)


def _emit_set(builder: Any, pairs: Any, factor: Any) -> None:
    for target, source in pairs:
        builder.store(_scaled(builder, source, factor), target, align=8)


def _emit_add(builder: Any, pairs: Any, factor: Any) -> None:
    for target, source in pairs:
        builder.store(builder.fadd(builder.load(target, align=8), _scaled(builder, source, factor)), target, align=8)


@_over_fields(_emit_weighed)
def weighed(weights: Any, seen: Any) -> float:
    """The sum of each weight times what is seen."""
    products = floats_of(weights) * floats_of(seen)
    fours, rest = np.split(products, [len(products) // 4 * 4])
    return float(functools.reduce(operator.add, [*rest, *sum(fours.reshape(-1, 4), np.zeros(4))]))


@_over_fields(_emit_set)
def set_scaled(target: Any, source: Any, factor: float) -> None:
    floats_of(target)[:] = floats_of(source) * factor


@_over_fields(_emit_add)
def add_scaled(target: Any, source: Any, factor: float) -> None:
    floats_of(target)[:] += floats_of(source) * factor


def nth_float(record: Any, place: int) -> float:
    return float(floats_of(record)[place])


typed_as(nth_float, lambda given: types.float64(given[0], types.int64))


@lower_builtin(nth_float, types.Record, types.int64)  # type: ignore[untyped-decorator]
def _lower_nth_float(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(builder.gep(builder.bitcast(arguments[0], _FLOAT.as_pointer()), [arguments[1]]))


@inlined
def odds_of(appeal: float) -> float:
    """Very nearly e to that power, by squaring alone. Bounded, so that a few of them can be multiplied."""
    odds = 1.0 + max(-_STEEPEST, min(appeal, _STEEPEST)) * (1 / 256)
    for _ in range(8):
        odds *= odds
    return odds
