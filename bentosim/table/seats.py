"""A small number for every seat, packed in one word, so that one operation counts or cancels the hands of a table.

Each seat has seven bits. A word of *counts* holds 0 to 63 for each seat; a word of *seats* holds 1 for each member of
a set, so `&`, `|` and `~` work as on sets, and `+` turns sets into counts.
"""

from collections.abc import Iterator
from typing import Any

from llvmlite import ir

from bentosim.rules import MAX_PLAYERS, Powers
from bentosim.table.view import LEFT, POSE, Table
from simcore.jit.bits import WORD, lowest_bit
from simcore.jit.decorators import inlined, primitive, word_loop

Seats = int
Counts = int

BITS = 7
_FULL = (1 << BITS) - 1
_SIGN = 1 << BITS - 1
_ONES: int = sum(1 << BITS * seat for seat in range(MAX_PLAYERS))
_TOPS = _ONES << BITS - 1
_PER_BIT = 256 // BITS + 1  # seats, in 256ths: quicker than dividing, and exact within a word


@inlined
def only(seat: int) -> Seats:
    return 1 << BITS * seat


@inlined
def first_seats(players: int) -> Seats:
    return _ONES >> BITS * (MAX_PLAYERS - players)


@inlined
def at(counts: Counts, seat: int) -> int:
    return counts >> BITS * seat & _FULL


@inlined
def signed_at(counts: Counts, seat: int) -> int:
    """For a power that may be negative, and so is no count to the other functions here."""
    return (at(counts, seat) ^ _SIGN) - _SIGN


@inlined
def first(seats: Seats) -> int:
    return lowest_bit(seats) * _PER_BIT >> 8


@inlined
def having(counts: Counts) -> Seats:
    """The seats whose count is not 0."""
    return ((counts + (_TOPS - _ONES)) & _TOPS) >> BITS - 1


@inlined
def among(counts: Counts, seats: Seats) -> Counts:
    return counts & seats * _FULL


@inlined
def outside(counts: Counts, seats: Seats) -> Counts:
    return counts & ~(seats * _FULL)


@inlined
def less(counts: Counts, others: Counts) -> Counts:
    """Each seat's count less its other count, but not below 0."""
    difference = (counts | _TOPS) - others
    not_negative = difference & _TOPS
    return difference & (not_negative - (not_negative >> BITS - 1))


@inlined
def passed_left(table: Table, counts: Counts) -> Counts:
    """Each seat's count, handed to its left neighbour. Of a set: the left neighbours of its members."""
    last = BITS * (table.players - 1)
    return (counts & (1 << last) - 1) << BITS | counts >> last


@inlined
def passed_right(table: Table, counts: Counts) -> Counts:
    return counts >> BITS | (counts & _FULL) << BITS * (table.players - 1)


@inlined
def hand(seat: int, action: int) -> Counts:
    """One seat's part in a word of hands, where each of the seven bits stands for an action."""
    return only(seat) << action


@inlined
def doing(hands: Counts, action: int) -> Seats:
    return hands >> action & _ONES


@inlined
def action_of(hands: Counts, seat: int) -> int:
    return lowest_bit(at(hands, seat))


@inlined
def may_use_special(table: Table) -> Seats:
    """Those who are READY, and have no hand asleep, or frozen on an ordinary action."""
    tied_up = table.frozen_left & ~doing(table.left_hands, POSE) | table.frozen_right & ~doing(table.right_hands, POSE)
    return table.ready & ~(tied_up | table.asleep_left | table.asleep_right)


@inlined
def stuck_hands(table: Table, side: int) -> Counts:
    """What the frozen and sleeping hands on one side will show. A sleeping hand is in the pose, and does nothing."""
    if side == LEFT:
        return outside(among(table.left_hands, table.frozen_left), table.asleep_left) | table.asleep_left << POSE
    return outside(among(table.right_hands, table.frozen_right), table.asleep_right) | table.asleep_right << POSE


def _emit_seat_powers(builder: Any, table: Any, character: Any, seat: Any) -> None:
    table, character = (builder.bitcast(record, WORD.as_pointer()) for record in (table, character))
    for field in range(Powers.dtype.itemsize // 8):
        counts, own = (builder.gep(record, [WORD(field)]) for record in (table, character))
        earlier = builder.select(builder.icmp_signed("!=", seat, WORD(0)), builder.load(counts), WORD(0))
        own = builder.and_(builder.load(own), WORD(_FULL))
        builder.store(builder.or_(earlier, builder.shl(own, builder.mul(seat, WORD(BITS)))), counts)


@primitive(_emit_seat_powers, returns=False)
def seat_powers(table: Any, character: Any, seat: int) -> None:
    """Adds a character's powers to those of a table, whose every field is a word of counts. Seat 0 starts afresh."""
    for power in character.dtype.names:
        table[power] = (table[power] if seat else 0) | (character[power] & _FULL) << BITS * seat


def _emit_first(builder: Any, counts: Any) -> Any:
    return builder.lshr(builder.mul(builder.cttz(counts, ir.IntType(1)(1)), WORD(_PER_BIT)), WORD(8))


def _emit_next_member(builder: Any, seats: Any) -> tuple[Any, Any]:
    return _emit_first(builder, seats), builder.and_(seats, builder.sub(seats, WORD(1)))


def _emit_next_time(builder: Any, counts: Any) -> tuple[Any, Any]:
    seat = _emit_first(builder, counts)
    return seat, builder.sub(counts, builder.shl(WORD(1), builder.mul(seat, WORD(BITS))))


@word_loop(_emit_next_member)
def each(seats: Seats) -> Iterator[int]:
    """The members of a set, from the Captain on."""
    return (seat for seat in range(MAX_PLAYERS) if at(seats, seat))


@word_loop(_emit_next_time)
def each_time(counts: Counts) -> Iterator[int]:
    """Each seat as many times as its count, from the Captain on."""
    return (seat for seat in range(MAX_PLAYERS) for _ in range(at(counts, seat)))
