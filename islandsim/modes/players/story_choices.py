"""The choices of Story mode. A sensible crew plays for the win, and not for the margin."""

from islandsim.modes import events
from islandsim.modes.board import NEW_WORLD_PART, has
from islandsim.modes.limits import SQUARES
from islandsim.modes.missions import missions_on
from islandsim.modes.pieces import NEW_WORLD_CREW, NONE
from islandsim.modes.players.options import NO, REPAIR, RESCUE, SAIL, THINK, YES, unthought
from islandsim.modes.players.prospects import (
    chance_to_win,
    is_loss_lasting,
    likely_pair,
    outlook,
    prospects,
    sail_or_rescue,
)
from islandsim.modes.state import Crew, Game
from simcore.compiled.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.compiled.jit import inlined

_FEW = 3  # characters still free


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
    return max(sail_or_rescue(game, crew, there, there)) > max(sail_or_rescue(game, crew, here, there))


@inlined
def way(game: Game, crew: Crew, options: int) -> int:
    """While the beaten would be back in time, sailing is cheap: the crew stays in port only if few are left."""
    choice = unthought(game, crew.policy, events.MOVES, options)
    if choice != THINK:
        return choice
    if not is_loss_lasting(game):
        return RESCUE if has(options, RESCUE) and count_bits(crew.free) <= _FEW else SAIL
    here = prospects(game, crew, crew.kind, game.waters)
    later = here if game.entered_in else prospects(game, crew, NEW_WORLD_CREW, NEW_WORLD_PART)
    sailing, rescuing = sail_or_rescue(game, crew, here, later)
    if has(options, RESCUE):
        return RESCUE if rescuing > sailing else SAIL
    return REPAIR if chance_to_win(game, crew, here, game.last_round - game.round_number, 0) > sailing else SAIL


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
