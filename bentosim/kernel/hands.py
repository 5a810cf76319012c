"""Step 1: everyone shows an action with each hand, all at once, or SPECIAL with both."""

from typing import NamedTuple

from bentosim.kernel.decisions import ask_hands, ask_look
from bentosim.kernel.events import ASLEEP, LOOKED, SHOWED, USED_SPECIAL
from bentosim.kernel.state import Game
from bentosim.table.seats import (
    Counts,
    Seats,
    action_of,
    among,
    at,
    doing,
    each,
    hand,
    having,
    may_use_special,
    only,
    outside,
    stuck_hands,
)
from bentosim.table.view import BAG, GRAB, LEFT, POSE, RIGHT, Table
from simcore.jit.bits import either
from simcore.jit.decorators import inlined
from simcore.jit.tape import is_followed, note


class Hands(NamedTuple):
    left: Counts
    right: Counts
    special: Seats
    looks: Counts  # where those with a `look_hands` power look, packed like a hand


@inlined
def show_hands(game: Game) -> Hands:
    table = game.table
    left = right = special = looks = 0
    for seat in range(table.players):
        left_action, right_action, wants_special = ask_hands(game, seat)
        left |= hand(seat, left_action)
        right |= hand(seat, right_action)
        special |= only(seat) * wants_special
    special &= may_use_special(table)
    for seat in each(special & having(table.powers.look_hands)):
        looks |= hand(seat, ask_look(game, seat))

    # Only now does the table change, so that nobody has seen another's choice.
    table.left_hands = _as_shown(left, table.frozen_left | table.asleep_left, stuck_hands(table, LEFT), special)
    table.right_hands = _as_shown(right, table.frozen_right | table.asleep_right, stuck_hands(table, RIGHT), special)
    hands = Hands(table.left_hands, table.right_hands, special, looks)
    if is_followed(game):
        _note_hands(game, hands)
    return hands


@inlined
def _as_shown(chosen: Counts, stuck: Seats, stuck_on: Counts, special: Seats) -> Counts:
    """A frozen hand repeats itself. One frozen in the pose does nothing, unless its owner uses SPECIAL again."""
    return outside(outside(chosen, stuck) | stuck_on, special) | special << POSE


@inlined
def hands_doing(hands: Hands, action: int) -> Counts:
    return doing(hands.left, action) + doing(hands.right, action)


@inlined
def either_hand(hands: Hands, action: int) -> Seats:
    return doing(hands.left | hands.right, action)


@inlined
def in_use(hands: Hands, power: Counts) -> Counts:
    """A power's number for those who use SPECIAL this round, and 0 for all others."""
    return among(power, hands.special)


@inlined
def looking_hands(table: Table, hands: Hands, where: int) -> Counts:
    return among(table.powers.look_hands, doing(hands.looks, where))


@inlined
def grabs(table: Table, hands: Hands) -> Counts:
    return hands_doing(hands, GRAB) + looking_hands(table, hands, BAG) + in_use(hands, table.powers.grabs)


@inlined
def _note_hands(game: Game, hands: Hands) -> None:
    table = game.table
    for seat in range(table.players):
        if not at(hands.special, seat):
            left, right = action_of(hands.left, seat), action_of(hands.right, seat)
            left_is = either(at(table.asleep_left, seat), ASLEEP, at(table.frozen_left, seat))
            right_is = either(at(table.asleep_right, seat), ASLEEP, at(table.frozen_right, seat))
            note(game, SHOWED, seat, left, right, left_is, right_is)
        else:
            note(game, USED_SPECIAL, seat)
            if at(hands.looks, seat):
                note(game, LOOKED, seat, action_of(hands.looks, seat))
