"""Taking a pile from a neighbour's plate, as a STEAL and several SPECIALs do."""

from bentosim.kernel.decisions import ask_loot
from bentosim.kernel.events import BY_LENDING, BY_STEALING, FOUND_NOTHING, TOOK_PILE
from bentosim.kernel.plates import Plate, count, just, move, piles_on
from bentosim.kernel.seats import only
from bentosim.kernel.state import Game
from bentosim.rules import ANY_LOSS
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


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
        game.losers |= only(victim)
