"""When a SPECIAL counts as successful. It is judged by its powers, so a new character needs no rule of its own.

A SPECIAL succeeds, once at most, if it brings its user food (a pile, a token, a draw or a meal), if its shield stops a
stealing hand, or if its freeze costs a neighbour something in the next round.
"""

from bentosim.kernel.events import (
    ATE,
    BY_STEALING,
    DREW,
    LUFFY_ATTACKED,
    TOOK_PILE,
    TOOK_TOKEN,
    USED_SPECIAL,
    WAS_BLOCKED,
    WENT_HUNGRY,
)
from bentosim.kernel.seats import Counts, Seats, doing, hand, having, only, passed_left, passed_right
from bentosim.kernel.table import (
    BLOCK_LEFT,
    BLOCK_RIGHT,
    EAT,
    GRAB,
    LEFT,
    POSE,
    STEAL_LEFT,
    STEAL_RIGHT,
    Table,
    neighbour,
)
from simcore.jit.decorators import inlined
from simcore.jit.records import Record


class RoundNotes(Record):
    """Sets of seats, but for `paid`, which is packed like a word of hands."""

    ready: int  # as the round began
    freezers: int  # of the round before
    special: int
    gained: int  # got food, or stopped a thief
    paid: int  # the actions that came to something
    luffy_came: int  # his meal is nobody's doing


@inlined
def begin_round(notes: RoundNotes, table: Table) -> None:
    notes.ready = table.ready
    notes.freezers = notes.special & table.powers.freeze & ~notes.gained  # one that has succeeded is not judged again
    notes.special = notes.gained = notes.luffy_came = 0
    notes.paid = table.everyone << GRAB | table.everyone << EAT


@inlined
def note_effect(notes: RoundNotes, table: Table, what: int, who: int, a: int, why: int) -> None:
    if what == USED_SPECIAL:
        notes.special |= only(who)
        notes.paid |= hand(who, POSE)
    elif what == WAS_BLOCKED:
        guard = neighbour(table, who, a)
        notes.gained |= only(guard)
        notes.paid |= hand(guard, BLOCK_RIGHT if a == LEFT else BLOCK_LEFT)
    elif what == TOOK_PILE:
        notes.gained |= only(who)
        if why == BY_STEALING:
            notes.paid |= hand(who, STEAL_LEFT if a == neighbour(table, who, LEFT) else STEAL_RIGHT)
    elif (what == DREW) | (what == TOOK_TOKEN) | (what == ATE and not notes.luffy_came):
        notes.gained |= only(who)
    elif what == WENT_HUNGRY and not notes.luffy_came:
        notes.paid &= ~hand(who, EAT)
    elif what == LUFFY_ATTACKED:
        notes.luffy_came = 1


@inlined
def successes(notes: RoundNotes, table: Table) -> Counts:
    """At the end of a round: for each seat, its SPECIAL of this round and its freeze of the last."""
    hurt_on_left = passed_right(table, _hampered(notes, table.right_hands))
    hurt_on_right = passed_left(table, _hampered(notes, table.left_hands))
    return (notes.special & notes.gained) + (notes.freezers & (hurt_on_left | hurt_on_right))


@inlined
def _hampered(notes: RoundNotes, hands: Counts) -> Seats:
    """Those whose hand, if frozen, came to nothing or kept them from a SPECIAL that was READY."""
    return having(hands & ~notes.paid) | notes.ready & ~doing(hands, POSE)
