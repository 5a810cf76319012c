"""Where the rules ask a pirate to decide. A script answers if it can; if not, the seat's bot, from the table."""

from bentosim.bots import play
from bentosim.kernel.events import FAVOURITES_KEPT, HANDS, LOOKS, PICKS, VICTIMS
from bentosim.kernel.plates import Piles, Plate
from bentosim.kernel.state import Game
from simcore.compiled.jit import inlined
from simcore.compiled.tape import UNSCRIPTED, scripted


@inlined
def ask_hands(game: Game, seat: int) -> tuple[int, int, int]:
    """The left action, the right action, and 1 if the pirate would use SPECIAL instead."""
    left = scripted(game, HANDS)
    if left != UNSCRIPTED:
        return left, scripted(game, HANDS), scripted(game, HANDS)
    return play.hands(game.table, seat, game.bots[seat], game.bot_luck[seat])


@inlined
def ask_look(game: Game, seat: int) -> int:
    look = scripted(game, LOOKS)
    return look if look != UNSCRIPTED else play.look(game.table, seat, game.bots[seat], game.bot_luck[seat])


@inlined
def ask_loot(game: Game, seat: int, plate: Plate) -> int:
    """A pile of someone else's plate, which is not empty."""
    pile = scripted(game, PICKS)
    return pile if pile != UNSCRIPTED else play.loot(game.table, seat, game.bots[seat], game.bot_luck[seat], plate)


@inlined
def ask_victim(game: Game, seat: int) -> int:
    """The side to take one pile from, when both neighbours have some."""
    side = scripted(game, VICTIMS)
    return side if side != UNSCRIPTED else play.victim(game.table, seat, game.bots[seat], game.bot_luck[seat])


@inlined
def ask_meal(game: Game, seat: int, allowed: Piles, favourites: Piles) -> int:
    pile = scripted(game, PICKS)
    if pile != UNSCRIPTED:
        return pile
    return play.meal(game.table, seat, game.bots[seat], game.bot_luck[seat], allowed, favourites)


@inlined
def ask_favourites_kept(game: Game) -> int:
    """How many favourites stay out of a meal. Every bot adds all that it can."""
    return max(0, scripted(game, FAVOURITES_KEPT))
