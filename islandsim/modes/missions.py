"""The mission cards."""

from islandsim.modes import events
from islandsim.modes.board import has
from islandsim.modes.crew import score
from islandsim.modes.limits import SQUARES
from islandsim.modes.luck import any_of
from islandsim.modes.rules import THE_BOSS
from islandsim.modes.state import MISSIONS, Crew, Game
from simcore.jit.bits import lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note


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
