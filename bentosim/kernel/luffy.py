"""Step 10: Luffy attacks."""

from bentosim.kernel.bag import pour_into_bag
from bentosim.kernel.events import KEPT_PLATE, LAST_CALL, LOST_PLATE, LUFFY_ATTACKED, note_each
from bentosim.kernel.meals import eat
from bentosim.kernel.state import Game
from bentosim.rules import MAX_POINTS, ONLY_MEAT, WHOLE_PLATE
from bentosim.table.plates import (
    ALL_PILES,
    MEAT,
    Piles,
    Plate,
    any_of,
    clear,
    just,
    largest,
    move,
    piles_of_size,
    tokens_in,
)
from bentosim.table.seats import Seats, each, only
from bentosim.table.view import Table, is_last_call, temptation
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


@inlined
def luffy_attacks(game: Game) -> None:
    """Those with the most meat return their plates to the bag, all others EAT, and the tracker starts again.

    House rules may change whom he attacks and what he takes, and two of a designer's own powers act here.
    """
    table, taken = game.table, game.luffys_helping
    table.attacks += 1
    note(game, LUFFY_ATTACKED, 0, table.attacks)
    attacked = _most_tempting(table)
    spared = attacked & table.ready & table.powers.keeps_plate
    table.ready &= ~spared
    note_each(game, KEPT_PLATE, spared)
    for seat in each(attacked & ~spared):
        plate = table.plates[seat]
        piles = _piles_taken(game, plate)
        note(game, LOST_PLATE, seat, tokens_in(plate, piles), temptation(table, seat), piles)
        move(plate, taken, piles)
        pour_into_bag(game, taken)
        clear(taken)
    for seat in each(table.everyone & ~attacked):
        eat(game, seat, 0)
    table.tracker = table.tracker_start
    game.roused |= table.powers.ready_after_luffy
    if is_last_call(table):
        note(game, LAST_CALL)


@inlined
def _most_tempting(table: Table) -> Seats:
    most, seats = -MAX_POINTS, 0
    for seat in range(table.players):
        own = temptation(table, seat)
        seats = seats * (own <= most) | only(seat) * (own >= most)
        most = max(most, own)
    return seats


@inlined
def _piles_taken(game: Game, plate: Plate) -> Piles:
    """Chance decides between piles that are tied for the largest."""
    if game.table.rules.luffy_takes == WHOLE_PLATE:
        return ALL_PILES
    if game.table.rules.luffy_takes == ONLY_MEAT:
        return just(MEAT)
    return just(any_of(piles_of_size(plate, largest(plate, ALL_PILES)), game.bag_luck))
