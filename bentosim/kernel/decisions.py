"""Where the rules ask a pirate to decide. A script answers if it can; if not, the seat's bot, from the table."""

from collections.abc import Sequence

from bentosim.bots import picking, weighing, yardsticks
from bentosim.bots.features import summarise_table
from bentosim.bots.network import Network, Thoughts, think
from bentosim.bots.prospects import NEAR_MISS, guess_prospects
from bentosim.bots.records import NO_MEAT, WEIGHING, Learning
from bentosim.kernel.events import FAVOURITES_KEPT, HANDS, LOOKS, PICKS, VICTIMS
from bentosim.kernel.state import Game
from bentosim.table.plates import MEAT, Piles, Plate, just
from simcore.jit.decorators import compiled_form_of, inlined, shared
from simcore.jit.matrices import copy_row
from simcore.jit.tape import UNSCRIPTED, scripted


def _learning_of(game: Game) -> Learning | None:
    return getattr(game, "learning", None)


@compiled_form_of(_learning_of)
def _compiled_learning_of(game):  # type: ignore[no-untyped-def]  # Numba wants the very signature of the lambdas
    return (lambda game: game.learning) if "learning" in game.fields else (lambda game: None)


@inlined
def let_bots_look(game: Game, networks: Sequence[Network], thoughts: Thoughts) -> None:
    """Before each round, the bots weigh what they see. All do so at once, since much of it is the same for each."""
    if game.scratch.weighers:
        _look(game, networks, thoughts)


@shared
def _look(game: Game, networks: Sequence[Network], thoughts: Thoughts) -> None:
    table, scratch, mind = game.table, game.scratch, game.mind
    summarise_table(table, scratch)
    if mind.seats:
        if not scratch.rounds_seen:
            for seat in range(table.players):
                copy_row(mind.powers[seat], mind.characters[game.line_up[seat]])
        guess_prospects(table, True, NEAR_MISS, scratch.prospects)
        think(table, game.bots, networks, mind, thoughts, scratch)
    weighing.weigh_round(table, scratch, _learning_of(game))
    scratch.rounds_seen += 1


@inlined
def ask_hands(game: Game, seat: int) -> tuple[int, int, int]:
    """The left action, the right action, and 1 if the pirate would use SPECIAL instead."""
    left, bot, luck = scripted(game, HANDS), game.bots[seat], game.bot_luck[seat]
    if left != UNSCRIPTED:
        return left, scripted(game, HANDS), scripted(game, HANDS)
    if bot.style == WEIGHING:
        return weighing.hands(game.table, seat, bot, game.scratch, _learning_of(game), luck)
    return yardsticks.hands(game.table, seat, bot, luck)


@inlined
def ask_look(game: Game, seat: int) -> int:
    look, bot, luck = scripted(game, LOOKS), game.bots[seat], game.bot_luck[seat]
    if look != UNSCRIPTED:
        return look
    if bot.style == WEIGHING:
        return picking.look(game.table, seat, bot, game.scratch, _learning_of(game), luck)
    return yardsticks.look(game.table, seat, bot, luck)


@inlined
def ask_loot(game: Game, seat: int, plate: Plate) -> int:
    """A pile of someone else's plate, which is not empty."""
    pile, bot, luck = scripted(game, PICKS), game.bots[seat], game.bot_luck[seat]
    if pile != UNSCRIPTED:
        return pile
    if bot.style == WEIGHING:
        return picking.loot(game.table, seat, bot, game.scratch, _learning_of(game), luck, plate)
    return yardsticks.loot(game.table, seat, bot, luck, plate)


@inlined
def ask_gift(game: Game, seat: int) -> int:
    """A pile of the pirate's own plate, which is not empty, to give away."""
    pile = scripted(game, PICKS)
    return pile if pile != UNSCRIPTED else yardsticks.gift(game.table, seat, game.bots[seat], game.bot_luck[seat])


@inlined
def ask_victim(game: Game, seat: int) -> int:
    """The side to take one pile from, when both neighbours have some."""
    side, bot = scripted(game, VICTIMS), game.bots[seat]
    if side != UNSCRIPTED:
        return side
    if bot.style == WEIGHING:
        return picking.victim(game.table, seat, game.scratch)
    return yardsticks.victim(game.table, seat, bot, game.bot_luck[seat])


@inlined
def ask_appetite(game: Game, seat: int, allowed: Piles) -> Piles:
    """Those of the allowed piles that the pirate is willing to eat."""
    return allowed & ~just(MEAT) if game.bots[seat].barred & NO_MEAT else allowed


@inlined
def ask_meal(game: Game, seat: int, allowed: Piles, favourites: Piles) -> int:
    pile, bot, luck = scripted(game, PICKS), game.bots[seat], game.bot_luck[seat]
    if pile != UNSCRIPTED:
        return pile
    if bot.style == WEIGHING:
        return picking.meal(game.table, seat, bot, game.scratch, _learning_of(game), luck, allowed, favourites)
    return yardsticks.meal(game.table, seat, bot, luck, allowed, favourites)


@inlined
def ask_favourites_kept(game: Game) -> int:
    """How many favourites stay out of a meal. Every bot adds all that it can."""
    return max(0, scripted(game, FAVOURITES_KEPT))
