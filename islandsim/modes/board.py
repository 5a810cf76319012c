"""The board: its two parts, which squares touch, and the Log Pose cards that lead to them."""

import numpy as np

from islandsim.modes import events
from islandsim.modes.limits import NEW_WORLD, NUMBERS, SQUARES
from islandsim.modes.luck import draw
from islandsim.modes.pieces import NONE
from islandsim.modes.state import Crew, Game
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import UNSCRIPTED, note, scripted

EVERYWHERE = (1 << SQUARES) - 1
FIRST_PART = (1 << NEW_WORLD) - 1
NEW_WORLD_PART = EVERYWHERE & ~FIRST_PART


def _touch(square: int, other: int) -> bool:
    return abs(square // NUMBERS - other // NUMBERS) <= 1 and abs(square % NUMBERS - other % NUMBERS) <= 1


_AROUND = np.array([sum(_touch(a, b) << b for b in range(SQUARES)) for a in range(SQUARES)], np.int64)


@inlined
def around(square: int) -> int:
    """The square and its neighbours, corners too. The board does not wrap."""
    return int(_AROUND[square])


@inlined
def has(some: int, place: int) -> bool:
    return bool(some >> place & 1)


@inlined
def wins_needed(game: Game, square: int) -> int:
    """To take a square in Battle Crews. It is never more than there are cards left."""
    usual = game.battle.colosseum_fights if has(game.pieces.colosseums, square) else 1
    needed = game.shared.base_fights if has(game.pieces.bases, square) else usual
    return min(needed, count_bits(game.foes_left[square]))


@shared
def draw_log_pose(game: Game, crew: Crew, waters: int, cards: int) -> int:
    """The squares on so many cards of the deck for these waters. A drawn card is set aside until the deck runs out."""
    for square in range(SQUARES):
        game.copies[square] = game.log_pose_left[square] * has(waters, square)
    squares = 0
    for _ in range(cards):
        square = draw(game.copies, 0, SQUARES, game.sea_luck, scripted(game, events.PLACES))
        if square == NONE:
            _shuffle_log_pose(game, waters)
            square = draw(game.copies, 0, SQUARES, game.sea_luck, UNSCRIPTED)
        if square != NONE:
            squares |= 1 << square
            note(game, events.DRAWS_LOG_POSE, crew.seat, square)
    for square in range(SQUARES):
        if has(waters, square):
            game.log_pose_left[square] = max(0, game.copies[square])  # a script may name a card that is set aside
    return squares


@inlined
def _shuffle_log_pose(game: Game, waters: int) -> None:
    """Those that were set aside in earlier turns make the new deck, without the ones now in hand."""
    for square in range(SQUARES):
        if has(waters, square):
            game.copies[square] = game.pieces.log_pose[square] - game.log_pose_left[square]
            game.log_pose_left[square] = game.pieces.log_pose[square]
