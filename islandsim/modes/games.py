"""The entries from Python: many whole games, each reported in a row, or one on tape."""

import numpy as np

from islandsim.modes import battle, story
from islandsim.modes.board import has
from islandsim.modes.crew import total_points
from islandsim.modes.rules import MAX_CREWS, MAX_PLAYERS, MAX_ROUNDS, SQUARES
from islandsim.modes.state import NONE, PILES, SOURCE_COUNT, Game, TapedGame
from islandsim.modes.story import AHEAD, UNDECIDED, VERDICTS
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Row, stored
from simcore.run.tally import WHOLE_WIN


class StoryRow(Row):
    crew_wins: int
    verdicts: Array = stored(np.int32, len(VERDICTS))  # 1 for the way that it ended
    rounds: int
    missions: int
    face_down: int  # at the end, like those in prison
    in_prison: int
    entered: int  # the New World
    entered_in: int  # the round, or 0
    fights: int
    repairs: int
    rescues: int
    missions_by: Array = stored(np.int32, MAX_ROUNDS)  # the end of each round; they stay once the game is over
    visits: Array = stored(np.int32, SQUARES)
    fights_with: Array = stored(np.int32, PILES)
    beaten_by: Array = stored(np.int32, PILES)


class BattleRow(Row):
    """Wins are in shares of `WHOLE_WIN`."""

    played: Array = stored(np.int32, MAX_CREWS)  # this and the next three go by crew
    wins: Array = stored(np.int32, MAX_CREWS)
    points: Array = stored(np.int32, MAX_CREWS)
    points_from: Array = stored(np.int32, MAX_CREWS, SOURCE_COUNT)
    all_points: int
    all_points_from: Array = stored(np.int32, SOURCE_COUNT)
    seat_wins: Array = stored(np.int32, MAX_PLAYERS)
    own_wins: int  # of the one player whose policy may differ from the others'
    had_leader: int  # just one, at half-time
    leader_wins: int
    fights: int


@kernel
def play_stories(game: Game, key: int, first: int, rows: Array) -> None:
    """Plays a game of Story mode for each row, numbered from `first`. Its luck follows from `key` and its number."""
    for index in range(len(rows)):
        story.set_up(game, key, first + index)
        _play_story(game, MAX_ROUNDS, rows[index])


@kernel
def play_battles(game: Game, key: int, first: int, rows: Array) -> None:
    """As `play_stories`, for Battle Crews."""
    for index in range(len(rows)):
        battle.set_up(game, key, first + index)
        _play_battle(game, MAX_ROUNDS, rows[index])


@kernel
def play_taped_story(game: TapedGame, key: int, number: int, until: int, rows: Array) -> None:
    """To the end of round `until`. A game that has no crew yet is first set up, and any other goes on."""
    if not game.crew_count:
        story.set_up(game, key, number)
    _play_story(game, until, rows[0])


@kernel
def play_taped_battle(game: TapedGame, key: int, number: int, until: int, rows: Array) -> None:
    """As `play_taped_story`."""
    if not game.crew_count:
        battle.set_up(game, key, number)
    _play_battle(game, until, rows[0])


@inlined
def _play_story(game: Game, until: int, row: StoryRow) -> None:
    crew = game.crews[0]
    for round_index in range(game.round_number, min(until, game.last_round)):
        if game.verdict == UNDECIDED:
            story.play_round(game)
        row.missions_by[round_index] = count_bits(crew.missions_done)
    if game.verdict != UNDECIDED:
        _report_story(game, row)


@inlined
def _report_story(game: Game, row: StoryRow) -> None:
    crew, counts = game.crews[0], game.counts
    row.crew_wins, row.verdicts[game.verdict], row.rounds = game.verdict <= AHEAD, 1, game.round_number
    row.missions = count_bits(crew.missions_done)
    row.face_down, row.in_prison = count_bits(crew.face_down), count_bits(crew.in_prison)
    row.entered, row.entered_in = game.entered_in > 0, game.entered_in
    row.fights, row.repairs, row.rescues = counts.fights, counts.repairs, counts.rescues
    for square in range(SQUARES):
        row.visits[square] = counts.visits[square]
    for pile in range(PILES):
        row.fights_with[pile], row.beaten_by[pile] = counts.fights_with[pile], counts.beaten_by[pile]


@inlined
def _play_battle(game: Game, until: int, row: BattleRow) -> None:
    for _ in range(game.round_number, min(until, game.last_round)):
        battle.play_round(game)
        if game.round_number == game.last_round:
            _report_battle(game, row)


@inlined
def _report_battle(game: Game, row: BattleRow) -> None:
    winners = battle.leaders(game)
    for seat in range(game.crew_count):
        crew = game.crews[seat]
        row.seat_wins[seat] = row.wins[crew.kind] = WHOLE_WIN // count_bits(winners) * has(winners, seat)
        row.played[crew.kind], row.points[crew.kind] = 1, total_points(crew)
        row.all_points += total_points(crew)
        for source in range(SOURCE_COUNT):
            row.points_from[crew.kind, source] = crew.points[source]
            row.all_points_from[source] += crew.points[source]
    row.own_wins, row.fights = row.seat_wins[game.own_seat], game.counts.fights
    if game.leader != NONE:
        row.had_leader, row.leader_wins = 1, row.seat_wins[game.leader]
