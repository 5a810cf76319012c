"""The board: its two parts, which squares touch, and the Log Pose cards and mission cards that lead to them."""

import numpy as np

from islandsim.modes import events
from islandsim.modes.crew import score
from islandsim.modes.luck import any_of, draw
from islandsim.modes.rules import NEW_WORLD, NUMBERS, SQUARES, THE_BOSS
from islandsim.modes.state import MISSIONS, NONE, Crew, Game
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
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


@inlined
def missions_in(game: Game, waters: int) -> int:
    missions = 0
    for square in range(SQUARES):
        missions |= game.pieces.missions_at[square] * has(waters, square)
    return missions


@shared
def draw_missions(game: Game, crew: Crew, waters: int, cards: int) -> None:
    deck = missions_in(game, waters)
    for _ in range(cards):
        if deck & game.missions_left:
            mission = any_of(deck & game.missions_left, game.sea_luck)
            game.missions_left &= ~(1 << mission)
            crew.missions |= 1 << mission
            note(game, events.TAKES_MISSION, crew.seat, mission)


@inlined
def missions_on(game: Game, crew: Crew, square: int) -> int:
    return int(crew.missions & game.pieces.missions_at[square])


@inlined
def is_enough_for_mission(game: Game, square: int, beaten: int) -> bool:
    """Under one ruling, the island's boss must be among the beaten."""
    boss = game.pieces.piles[square].boss
    return game.shared.mission_needs != THE_BOSS or beaten & boss == boss


@inlined
def complete_missions(game: Game, crew: Crew) -> None:
    done = missions_on(game, crew, crew.square)
    crew.missions &= ~done
    crew.missions_done |= done
    while done:
        mission, done = lowest_bit(done), without_lowest_bit(done)
        note(game, events.COMPLETES_MISSION, crew.seat, mission)
        score(game, crew, MISSIONS, game.pieces.mission_points[mission])
