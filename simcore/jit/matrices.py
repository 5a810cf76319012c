"""Products of a row and a matrix in 32-bit floats, for small networks. Rows and matrices are records of such floats.

Each sum is taken in the order of the row, with no fused multiply-add, so every processor gets the same digits, which a
linear algebra library does not promise. Zeros in the row are skipped, and so cost nothing.
"""

from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin

from simcore.jit.bits import WORD
from simcore.jit.decorators import Function, typed_as
from simcore.jit.records import Array, Record, stored

_SINGLE = ir.FloatType()
_WIDTH = 16  # numbers in a vector


class Singles(Record):
    """A record whose every number is a 32-bit float."""

    _real = np.float32


class Matrix(Singles):
    weights: Array = stored(np.float32, 0, 0)


def matrix(inputs: type[Singles], outputs: type[Singles], *shape: int) -> Any:
    """Declares a field that holds a `Matrix` from each number of one record to each of another, or an array of them."""
    weights = stored(np.float32, inputs.dtype.itemsize // 4, outputs.dtype.itemsize // 4)
    return stored(type("Matrix", (Singles,), {"__annotations__": {"weights": Array}, "weights": weights}), *shape)


def singles_of(record: Any) -> Array:
    """A record's own memory, as plain numbers."""
    return cast(Array, record.getfield((np.float32, (record.dtype.itemsize // 4,))))


class _Row:
    """Some floats in memory, as LLVM's vectors."""

    def __init__(self, builder: Any, address: Any, length: int) -> None:
        self.builder, self.address, self.length = builder, builder.bitcast(address, _SINGLE.as_pointer()), length

    def _pointers(self) -> Iterator[Any]:
        for start in range(0, self.length, _WIDTH):
            vector = ir.VectorType(_SINGLE, min(_WIDTH, self.length - start))
            yield self.builder.bitcast(self.builder.gep(self.address, [WORD(start)]), vector.as_pointer())

    def load(self) -> list[Any]:
        return [self.builder.load(pointer, align=4) for pointer in self._pointers()]

    def store(self, vectors: list[Any]) -> None:
        for pointer, vector in zip(self._pointers(), vectors, strict=True):
            self.builder.store(vector, pointer, align=4)

    def part(self, start: Any, length: int) -> "_Row":
        return _Row(self.builder, self.builder.gep(self.address, [start]), length)


def _on_rows(emit: Callable[..., None]) -> Callable[[Function], Function]:
    """Like `primitive`, where `emit` gets each record as a `_Row`."""

    def lower(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        emit(builder, *(_Row(builder, each, kind.size // 4) for kind, each in zip(signature.args, given, strict=True)))
        return context.get_dummy_value()

    def declare(function: Function) -> Function:
        typed_as(function, lambda *given: types.none(*given))
        lower_builtin(function, types.VarArg(types.Any))(lower)
        return function

    return declare


def _for_each_nonzero(builder: Any, row: _Row, carried: list[Any], step: Callable[..., list[Any]]) -> list[Any]:
    """Loops over the numbers that are not 0. `step(place, number, carried)` gives the next turn's `carried`."""
    for first in range(0, row.length, WORD.width):
        places = WORD(0)
        for nth, vector in enumerate(row.part(WORD(first), min(WORD.width, row.length - first)).load()):
            flags = builder.bitcast(
                builder.fcmp_ordered("!=", vector, vector.type(None)), ir.IntType(vector.type.count)
            )
            places = builder.or_(places, builder.shl(builder.zext(flags, WORD), WORD(nth * _WIDTH)))
        before, head, body, after = builder.block, *(builder.append_basic_block() for _ in range(3))
        builder.branch(head)
        builder.position_at_end(head)
        left, *now = phis = [builder.phi(each.type) for each in (places, *carried)]
        builder.cbranch(builder.icmp_unsigned("!=", left, WORD(0)), body, after)
        builder.position_at_end(body)
        place = builder.add(builder.cttz(left, ir.IntType(1)(1)), WORD(first))
        later = step(place, builder.load(builder.gep(row.address, [place])), now)
        rest = builder.and_(left, builder.sub(left, WORD(1)))
        for phi, at_first, then in zip(phis, (places, *carried), (rest, *later), strict=True):
            phi.add_incoming(at_first, before)
            phi.add_incoming(then, body)
        builder.branch(head)
        builder.position_at_end(after)
        carried = now
    return carried


def _plus_times(builder: Any, totals: list[Any], number: Any, vectors: list[Any]) -> list[Any]:
    def spread(kind: Any) -> Any:
        alone = builder.insert_element(kind(None), number, WORD(0))
        return builder.shuffle_vector(alone, alone, ir.VectorType(ir.IntType(32), kind.count)(None))

    pairs = zip(totals, vectors, strict=True)
    return [builder.fadd(total, builder.fmul(spread(vector.type), vector)) for total, vector in pairs]


def _line(builder: Any, weights: _Row, place: Any, inputs: _Row, outputs: _Row) -> _Row:
    if weights.length != inputs.length * outputs.length:
        raise TypeError(f"This is no matrix from {inputs.length} numbers to {outputs.length}")
    return weights.part(builder.mul(place, WORD(outputs.length)), outputs.length)


def _emit_add_product(builder: Any, total: _Row, row: _Row, weights: _Row) -> None:
    def step(place: Any, number: Any, sums: list[Any]) -> list[Any]:
        return _plus_times(builder, sums, number, _line(builder, weights, place, row, total).load())

    total.store(_for_each_nonzero(builder, row, total.load(), step))


@_on_rows(_emit_add_product)
def add_product(total: Singles, row: Singles, weights: Matrix) -> None:
    """`total += row @ weights`."""
    sums, numbers = singles_of(total), singles_of(row)
    for place in np.flatnonzero(numbers):
        sums += numbers[place] * weights.weights[place]


def _emit_add_outer(builder: Any, weights: _Row, column: _Row, row: _Row) -> None:
    vectors = row.load()

    def step(place: Any, number: Any, _: list[Any]) -> list[Any]:
        line = _line(builder, weights, place, column, row)
        line.store(_plus_times(builder, line.load(), number, vectors))
        return []

    _for_each_nonzero(builder, column, [], step)


@_on_rows(_emit_add_outer)
def add_outer(weights: Matrix, column: Singles, row: Singles) -> None:
    """Adds each number of `column` times `row` to that line of `weights`."""
    numbers = singles_of(column)
    for place in np.flatnonzero(numbers):
        weights.weights[place] += numbers[place] * singles_of(row)


def _emit_keep_where_positive(builder: Any, row: _Row, tested: _Row) -> None:
    kept = []
    for vector, test in zip(row.load(), tested.load(), strict=True):
        kept.append(builder.select(builder.fcmp_ordered(">", test, test.type(None)), vector, vector.type(None)))
    row.store(kept)


@_on_rows(_emit_keep_where_positive)
def keep_where_positive(row: Singles, tested: Singles) -> None:
    """Sets the other numbers of `row` to 0. With one record as both, it is a network's rectifier."""
    singles_of(row)[:] = np.where(singles_of(tested) > 0, singles_of(row), 0)


@_on_rows(lambda builder, total, row: total.store(list(map(builder.fadd, total.load(), row.load()))))
def add_row(total: Singles, row: Singles) -> None:
    singles_of(total)[:] += singles_of(row)


@_on_rows(lambda builder, target, source: target.store(source.load()))
def copy_row(target: Singles, source: Singles) -> None:
    singles_of(target)[:] = singles_of(source)


@_on_rows(lambda builder, row: row.store([vector.type(None) for vector in row.load()]))
def clear_row(row: Singles) -> None:
    singles_of(row)[:] = 0
