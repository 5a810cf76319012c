"""Step 10: Luffy attacks."""

from bentosim.kernel.bag import pour_into_bag
from bentosim.kernel.events import LAST_CALL, LOST_PLATE, LUFFY_ATTACKED
from bentosim.kernel.meals import eat
from bentosim.kernel.state import Game
from bentosim.table.plates import ALL_PILES, MEAT, clear, count, tokens_in
from bentosim.table.seats import Seats, each, only
from bentosim.table.view import Table, is_last_call
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


@inlined
def luffy_attacks(game: Game) -> None:
    """Those with the most meat return their plates to the bag, all others EAT, and the tracker starts again."""
    table = game.table
    table.attacks += 1
    note(game, LUFFY_ATTACKED, 0, table.attacks)
    attacked = _most_meat(table)
    for seat in each(attacked):
        plate = table.plates[seat]
        note(game, LOST_PLATE, seat, tokens_in(plate, ALL_PILES), count(plate, MEAT))
        pour_into_bag(game, plate)
        clear(plate)
    for seat in each(table.everyone & ~attacked):
        eat(game, seat, 0)
    table.tracker = table.tracker_start
    if is_last_call(table):
        note(game, LAST_CALL)


@inlined
def _most_meat(table: Table) -> Seats:
    most = seats = 0
    for seat in range(table.players):
        most = max(most, count(table.plates[seat], MEAT))
    for seat in range(table.players):
        seats |= only(seat) * (count(table.plates[seat], MEAT) == most)
    return seats
