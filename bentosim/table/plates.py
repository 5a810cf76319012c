"""A plate as one 16-byte vector, so that one operation looks at or moves all its piles.

Piles 0 to 8 are the foods and pile 9 is the meat. The foods are alike, so food *i* is simply the favourite of seat *i*.
A further count says how much of the meat is juicy. A set of piles is a word with one bit for each.
"""

from typing import Any

import numpy as np
from llvmlite import ir

from simcore.jit.bits import WORD, count_bits, never_negative
from simcore.jit.decorators import inlined, primitive
from simcore.jit.numba_internals.own_types import tag_entries
from simcore.jit.records import Array, Record, stored
from simcore.jit.streams import Stream, below

Piles = int

FOODS = 9
MEAT, JUICY = 9, 10  # as kinds of token, MEAT is the plain meat
KINDS = 11
ALL_PILES = (1 << MEAT + 1) - 1
ALL_FOODS = (1 << FOODS) - 1
LANES = 16
EVERYTHING = (1 << LANES) - 1  # where the lanes past the meat do no harm, this spares the work of leaving them out


class Plate(Record):
    counts: Array = stored(np.uint8, LANES)


class Prices(Record):
    points: Array = stored(np.uint16, LANES)


_BYTES, _SHORTS, _FLAGS = (ir.VectorType(ir.IntType(bits), LANES) for bits in (8, 16, 1))
_ONE_TOKEN = np.eye(KINDS, LANES, dtype=np.uint8)
_ONE_TOKEN[JUICY, MEAT] = 1
_NTH_PILE = np.argsort(~np.arange(ALL_PILES + 1)[:, None] >> np.arange(MEAT + 1) & 1, stable=True).astype(np.uint8)


def _read(builder: Any, address: Any, vector: Any) -> Any:
    return builder.load(builder.bitcast(address, vector.as_pointer()), align=1)


def _load(builder: Any, plate: Any) -> Any:
    counts = _read(builder, plate, _BYTES)
    tag_entries(builder, counts, Plate.dtype["counts"])
    return counts


def _store(builder: Any, plate: Any, value: Any) -> None:
    tag_entries(
        builder, builder.store(value, builder.bitcast(plate, _BYTES.as_pointer()), align=1), Plate.dtype["counts"]
    )


def _spread(builder: Any, number: Any, vector: Any) -> Any:
    alone = builder.insert_element(vector(None), builder.trunc(number, vector.element), WORD(0))
    return builder.shuffle_vector(alone, alone, ir.VectorType(ir.IntType(32), LANES)(None))


def _keep(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.select(builder.bitcast(builder.trunc(lanes, ir.IntType(LANES)), _FLAGS), vector, vector.type(None))


def _equal(builder: Any, vector: Any, number: Any) -> Any:
    flags = builder.icmp_unsigned("==", vector, _spread(builder, number, vector.type))
    return builder.and_(builder.zext(builder.bitcast(flags, ir.IntType(LANES)), WORD), WORD(ALL_PILES))


def _reduce(builder: Any, how: str, vector: Any) -> Any:
    kind = ir.FunctionType(vector.type.element, [vector.type])
    name = f"llvm.vector.reduce.{how}.v{LANES}{vector.type.element}"
    return builder.zext(builder.call(builder.module.declare_intrinsic(name, fnty=kind), [vector]), WORD)


def _chosen(lanes: int) -> Array:
    return (int(lanes) >> np.arange(LANES) & 1).astype(np.uint8)


def _as_piles(flags: Array) -> Piles:
    return int(flags @ (1 << np.arange(LANES))) & ALL_PILES


@primitive(lambda builder, plate, tokens: _equal(builder, _load(builder, plate), tokens))
def piles_of_size(plate: Plate, tokens: int) -> Piles:
    return _as_piles(plate.counts == tokens)


@primitive(lambda builder, plate, piles: _reduce(builder, "umax", _keep(builder, _load(builder, plate), piles)))
def largest(plate: Plate, piles: Piles) -> int:
    """The size of the largest of some piles."""
    return int((plate.counts * _chosen(piles)).max())


def _emit_second_largest(builder: Any, plate: Any, piles: Any) -> Any:
    counts = _keep(builder, _load(builder, plate), piles)
    most = _reduce(builder, "umax", counts)
    is_most = builder.icmp_unsigned("==", counts, _spread(builder, most, _BYTES))
    is_tied = builder.icmp_unsigned(
        ">", builder.ctpop(builder.bitcast(is_most, ir.IntType(LANES))), ir.IntType(LANES)(1)
    )
    return builder.select(is_tied, most, _reduce(builder, "umax", builder.select(is_most, _BYTES(None), counts)))


@primitive(_emit_second_largest)
def second_largest(plate: Plate, piles: Piles) -> int:
    """As large as the largest, if two are tied."""
    return int(np.sort(plate.counts * _chosen(piles))[-2])


def _emit_largest_merged(builder: Any, plate: Any, other: Any, piles: Any) -> Any:
    theirs = _keep(builder, _load(builder, other), piles)
    is_empty = builder.icmp_unsigned("==", theirs, _BYTES(None))
    return _reduce(builder, "umax", builder.select(is_empty, theirs, builder.add(theirs, _load(builder, plate))))


@primitive(_emit_largest_merged)
def largest_merged(plate: Plate, other: Plate, piles: Piles) -> int:
    """The largest pile that a plate could get by taking one of some piles from another."""
    theirs = other.counts * _chosen(piles)
    return int(((plate.counts + theirs) * (theirs > 0)).max())


def _emit_tokens_in(builder: Any, plate: Any, piles: Any) -> Any:
    return _reduce(builder, "add", builder.zext(_keep(builder, _load(builder, plate), piles), _SHORTS))


@primitive(_emit_tokens_in)
def tokens_in(plate: Plate, piles: Piles) -> int:
    return int((plate.counts * _chosen(piles)).sum())


def _emit_richest(builder: Any, plate: Any, prices: Any, counted: Any) -> Any:
    tokens = builder.zext(_load(builder, plate), _SHORTS)
    worth = _keep(builder, builder.mul(tokens, _read(builder, prices, _SHORTS)), counted)
    return _equal(builder, worth, _reduce(builder, "umax", worth))


@primitive(_emit_richest)
def richest(plate: Plate, prices: Prices, counted: Piles) -> Piles:
    """The piles tied for the most points, where those not `counted` are worth nothing. Empty ones may be among them."""
    worth = plate.counts * prices.points * _chosen(counted)
    return _as_piles(worth == worth.max())


def _emit_move(builder: Any, source: Any, target: Any, lanes: Any) -> None:
    had = _load(builder, source)
    moved = _keep(builder, had, lanes)
    _store(builder, source, builder.sub(had, moved))
    _store(builder, target, builder.add(_load(builder, target), moved))


@primitive(_emit_move, returns=False)
def _move(source: Plate, target: Plate, lanes: int) -> None:
    moved = source.counts * _chosen(lanes)
    source.counts -= moved
    target.counts += moved


def _emit_add(builder: Any, plate: Any, kind: Any, tokens: Any) -> None:
    rows = ir.ArrayType(_BYTES.element, _ONE_TOKEN.size)(bytearray(_ONE_TOKEN))
    table = ir.GlobalVariable(builder.module, rows.type, builder.module.get_unique_name("one_token"))
    table.linkage, table.global_constant, table.initializer = "internal", True, rows
    one = _read(builder, builder.gep(builder.bitcast(table, _BYTES.as_pointer()), [kind]), _BYTES)
    _store(builder, plate, builder.add(_load(builder, plate), builder.mul(one, _spread(builder, tokens, _BYTES))))


@primitive(_emit_add, returns=False)
def add(plate: Plate, kind: int, tokens: int) -> None:
    """Puts tokens of one kind on a plate; a negative number takes them off."""
    plate.counts[:] = plate.counts + _ONE_TOKEN[kind].astype(np.int64) * tokens


@primitive(lambda builder, target, source: _store(builder, target, _load(builder, source)), returns=False)
def copy(target: Plate, source: Plate) -> None:
    target.counts[:] = source.counts


@primitive(lambda builder, plate: _store(builder, plate, _BYTES(None)), returns=False)
def clear(plate: Plate) -> None:
    plate.counts[:] = 0


def _emit_lay_row(builder: Any, bag: Any, place: Any, kind: Any) -> None:
    start = builder.gep(builder.bitcast(bag, _BYTES.element.as_pointer()), [place])
    builder.store(_spread(builder, kind, _BYTES), builder.bitcast(start, _BYTES.as_pointer()), align=1)


@primitive(_emit_lay_row, returns=False)
def lay_row(bag: Any, place: int, kind: int) -> None:
    """Writes `LANES` tokens of one kind in a bag, which must have that much room beyond its last token."""
    bag.tokens[place : place + LANES] = kind


@inlined
def just(pile: int) -> Piles:
    return 1 << pile


@inlined
def count(plate: Plate, pile: int) -> int:
    return int(np.int64(plate.counts[pile]))


@inlined
def piles_on(plate: Plate) -> Piles:
    return piles_of_size(plate, 0) ^ ALL_PILES


@inlined
def move(source: Plate, target: Plate, piles: Piles) -> None:
    """Moves whole piles. Juicy meat goes with its pile, and stays juicy."""
    _move(source, target, piles | (piles & just(MEAT)) << 1)


@inlined
def nth_of(piles: Piles, place: int) -> int:
    return int(np.int64(_NTH_PILE[never_negative(piles), never_negative(place)]))


@inlined
def any_of(piles: Piles, luck: Stream) -> int:
    """One of some piles, each with the same chance."""
    return nth_of(piles, below(luck, count_bits(piles)))
