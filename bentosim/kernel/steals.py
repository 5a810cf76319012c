"""Steps 3 to 6: the stealing hands are counted, cancelled, and take their piles, as several SPECIALs do too."""

from typing import NamedTuple

from bentosim.kernel.decisions import ask_loot, ask_victim
from bentosim.kernel.events import (
    BY_LENDING,
    BY_STEALING,
    FACED_LEFT,
    FOUND_NOTHING,
    FROM_ATTACKER,
    SCUFFLED_OVER,
    TOOK_PILE,
    WAS_BLOCKED,
    WAS_LENT,
    note_each,
)
from bentosim.kernel.hands import Hands, either_hand, hands_doing, in_use, looking_hands
from bentosim.kernel.state import Game
from bentosim.rules import AFTER_CANCEL, ANY_LOSS, ONE_PILE_IN_ALL
from bentosim.table.plates import ALL_PILES, Plate, count, just, move, piles_on
from bentosim.table.seats import (
    Counts,
    Seats,
    among,
    at,
    each,
    first,
    having,
    less,
    only,
    outside,
    passed_left,
    passed_right,
)
from bentosim.table.view import BLOCK_LEFT, BLOCK_RIGHT, LEFT, RIGHT, STEAL_LEFT, STEAL_RIGHT, Table, neighbour
from simcore.jit.bits import either
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


class Attempts(NamedTuple):
    """Each seat's hands on its left and right neighbours, and the seats who were lent some of them."""

    at_left: Counts
    at_right: Counts
    lent_at_left: Seats
    lent_at_right: Seats


class Thieves(NamedTuple):
    """Those who still have a hand on that neighbour when all cancelling is done."""

    of_left: Seats
    of_right: Seats


@inlined
def count_stealing_hands(game: Game, hands: Hands) -> Attempts:
    table = game.table
    at_each_side = in_use(hands, table.powers.steal_hands)
    at_left = hands_doing(hands, STEAL_LEFT) + at_each_side + looking_hands(table, hands, LEFT)
    at_right = hands_doing(hands, STEAL_RIGHT) + at_each_side + looking_hands(table, hands, RIGHT)

    # Robin lends to a neighbour who has a hand on their other neighbour.
    lending = in_use(hands, table.powers.lent_hands)
    lent_at_left = among(passed_left(table, lending), having(at_left))
    lent_at_right = among(passed_right(table, lending), having(at_right))
    note_each(game, WAS_LENT, having(lent_at_left), LEFT)
    note_each(game, WAS_LENT, having(lent_at_right), RIGHT)
    return Attempts(at_left + lent_at_left, at_right + lent_at_right, having(lent_at_left), having(lent_at_right))


@inlined
def attacked_from(table: Table, attempts: Attempts, side: int) -> Seats:
    """Those whose neighbour on this side attempted a steal on them, whatever came of it."""
    if side == LEFT:
        return passed_right(table, having(attempts.at_right))
    return passed_left(table, having(attempts.at_left))


@inlined
def cancel_hands(game: Game, hands: Hands, attempts: Attempts) -> Thieves:
    at_left, at_right = attempts.at_left, attempts.at_right
    if game.table.rules.block_order == AFTER_CANCEL:
        at_left, at_right = _cancel_facing(game, at_left, at_right)
        at_left, at_right = _block(game, hands, at_left, at_right)
    else:
        at_left, at_right = _block(game, hands, at_left, at_right)
        at_left, at_right = _cancel_facing(game, at_left, at_right)
    return _scuffle(game, at_left, at_right)


@inlined
def _block(game: Game, hands: Hands, at_left: Counts, at_right: Counts) -> tuple[Counts, Counts]:
    """A BLOCK stops every hand from its side, and a shield every hand from both."""
    table = game.table
    shielded = in_use(hands, table.powers.shield)
    stopped_at_left = passed_right(table, either_hand(hands, BLOCK_RIGHT) | shielded)
    stopped_at_right = passed_left(table, either_hand(hands, BLOCK_LEFT) | shielded)
    note_each(game, WAS_BLOCKED, stopped_at_left & having(at_left), LEFT)
    note_each(game, WAS_BLOCKED, stopped_at_right & having(at_right), RIGHT)
    return outside(at_left, stopped_at_left), outside(at_right, stopped_at_right)


@inlined
def _cancel_facing(game: Game, at_left: Counts, at_right: Counts) -> tuple[Counts, Counts]:
    """Hands that two neighbours point at each other cancel one for one."""
    from_left, from_right = passed_right(game.table, at_right), passed_left(game.table, at_left)
    note_each(game, FACED_LEFT, having(at_left) & having(from_left))
    return less(at_left, from_left), less(at_right, from_right)


@inlined
def _scuffle(game: Game, at_left: Counts, at_right: Counts) -> Thieves:
    """Hands on one pirate from the two sides cancel one for one."""
    table = game.table
    from_left, from_right = passed_right(table, at_right), passed_left(table, at_left)
    note_each(game, SCUFFLED_OVER, having(from_left) & having(from_right))
    robbed_from_left, robbed_from_right = having(less(from_left, from_right)), having(less(from_right, from_left))
    return Thieves(passed_right(table, robbed_from_right), passed_left(table, robbed_from_left))


@inlined
def steal(game: Game, thieves: Thieves, attempts: Attempts) -> None:
    """A thief picks after whoever steals from them. In a full circle the Captain starts."""
    table = game.table
    of_left, of_right = thieves
    while of_left | of_right:
        waiting = of_left | of_right
        free = waiting & ~(passed_left(table, of_left) | passed_right(table, of_right))
        thief = first(either(free, free, waiting))
        left_first = of_left & only(thief)
        of_left, of_right = of_left ^ left_first, of_right ^ either(left_first, 0, only(thief))
        side = either(left_first, LEFT, RIGHT)
        victim = neighbour(table, thief, side)
        if either(left_first, attempts.lent_at_left, attempts.lent_at_right) & only(thief):
            lender = neighbour(table, thief, LEFT + RIGHT - side)
            take_pile(game, lender, victim, game.borrowed[lender], BY_LENDING)
        else:
            take_pile(game, thief, victim, table.plates[thief], BY_STEALING)

    for lender in each(passed_right(table, attempts.lent_at_left) | passed_left(table, attempts.lent_at_right)):
        move(game.borrowed[lender], table.plates[lender], ALL_PILES)


@inlined
def take_from_attackers(game: Game, hands: Hands, attempts: Attempts) -> None:
    """Jinbe takes a pile from each neighbour who attempted a steal on him, left first."""
    table = game.table
    piles = in_use(hands, table.powers.piles_per_attacker)
    for seat in each(having(piles)):
        by_left = at(attacked_from(table, attempts, LEFT), seat)
        by_right = at(attacked_from(table, attempts, RIGHT), seat)
        one_in_all = by_left & by_right & (table.rules.jinbe_takes == ONE_PILE_IN_ALL)
        for turn in range(at(piles, seat) * (by_left + by_right - one_in_all)):
            side = LEFT if turn < at(piles, seat) * by_left else RIGHT
            if one_in_all:
                side = side_to_take_from(game, seat)
            take_pile(game, seat, neighbour(table, seat, side), table.plates[seat], FROM_ATTACKER)


@inlined
def side_to_take_from(game: Game, seat: int) -> int:
    table = game.table
    if not piles_on(table.plates[neighbour(table, seat, RIGHT)]):
        return LEFT
    if not piles_on(table.plates[neighbour(table, seat, LEFT)]):
        return RIGHT
    return ask_victim(game, seat)


@inlined
def take_pile(game: Game, taker: int, victim: int, onto: Plate, why: int) -> None:
    """The taker picks the pile. An empty plate gives nothing, and its owner has lost nothing."""
    plate = game.table.plates[victim]
    if not piles_on(plate):
        note(game, FOUND_NOTHING, taker, victim)
        return
    pile = ask_loot(game, taker, plate)
    note(game, TOOK_PILE, taker, victim, pile, count(plate, pile), why)
    move(plate, onto, just(pile))
    count_loss(game, victim, (why == BY_STEALING) | (why == BY_LENDING))


@inlined
def count_loss(game: Game, victim: int, stolen: bool) -> None:
    if stolen or game.table.rules.ready_on == ANY_LOSS:
        game.roused |= only(victim)
