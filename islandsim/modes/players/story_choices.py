"""The choices of Story mode. A sensible crew plays for the win, and not for the margin."""

from islandsim.modes import events
from islandsim.modes.board import NEW_WORLD_PART, has
from islandsim.modes.limits import SQUARES
from islandsim.modes.missions import missions_on
from islandsim.modes.pieces import NEW_WORLD_CREW, NONE
from islandsim.modes.players.options import NO, RESCUE, SAIL, THINK, YES, unthought
from islandsim.modes.players.prospects import by_rescue, by_sailing, likely_pair, outlook, prospects
from islandsim.modes.state import Crew, Game
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined

_FEW = 3  # characters still free
_WORTH_A_TURN = 0.5  # prisoners freed by a rescue, on average


@inlined
def hiding_place(game: Game, bare: int) -> int:
    """The Gamemaster's: where the crew is likeliest to come."""
    choice = unthought(game, game.rivals_policy, events.MOVES, bare)
    if choice != THINK:
        return choice
    best = lowest_bit(bare)
    for square in range(SQUARES):
        if has(bare, square) and game.lore.lure[square] > game.lore.lure[best]:
            best = square
    return best


@inlined
def enters(game: Game, crew: Crew) -> bool:
    """The New World, if its stronger crew and new missions promise more than the missions that are left here."""
    if game.story.entry_round:
        return game.round_number >= game.story.entry_round
    choice = unthought(game, crew.policy, events.MOVES, 1 << NO | 1 << YES)
    if choice != THINK:
        return choice == YES
    here, there = prospects(game, crew, crew.kind, game.waters), prospects(game, crew, NEW_WORLD_CREW, NEW_WORLD_PART)
    return by_sailing(game, crew, there) > max(by_sailing(game, crew, here), by_rescue(game, crew, here))


@inlined
def way(game: Game, crew: Crew, options: int) -> int:
    """A rescue is tried only for the prisoners' sake, and a repair waits until the ship is full.

    A crew that hid in port would gain by arrests, cannonballs and failed rescues, and so by stronger enemies.
    """
    choice = unthought(game, crew.policy, events.MOVES, options)
    if choice != THINK:
        return choice
    if not has(options, RESCUE):
        return SAIL
    here = prospects(game, crew, crew.kind, game.waters)
    needs_fighters = count_bits(crew.free) <= _FEW and game.round_number < game.last_round
    if needs_fighters and here.rescues * here.prisoners >= _WORTH_A_TURN:
        return RESCUE
    is_late = game.round_number + game.rounds_down > game.last_round  # till then, a rescue for the count can wait
    return RESCUE if is_late and by_rescue(game, crew, here) > by_sailing(game, crew, here) else SAIL


@inlined
def destination(game: Game, crew: Crew, offered: int) -> int:
    choice = unthought(game, crew.policy, events.MOVES, offered)
    if choice != THINK:
        return choice
    best, most, pair = NONE, 0.0, likely_pair(game, crew)
    while offered:
        square, offered = lowest_bit(offered), without_lowest_bit(offered)
        success, losses = outlook(game, crew, crew.kind, pair, square)
        worth = success * (missions_on(game, crew, square) > 0) - losses
        if best == NONE or worth > most:
            best, most = square, worth
    return best
