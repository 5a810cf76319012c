"""Games played in order to learn from them: which way each weight should move, for its bot to win more."""

import numpy as np

from bentosim.bots.sums import add_scaled, nth_float, odds_of, set_scaled
from bentosim.bots.weights import NAMES, Weights
from bentosim.kernel.game import play_on
from bentosim.kernel.set_up import lay_table, start_game
from bentosim.kernel.state import Game, Outcome
from bentosim.rules import MAX_PLAYERS
from simcore.compiled.jit import inlined, kernel
from simcore.compiled.records import Array, Row, stored

GRAIN = 256  # a row holds whole numbers, so a lesson is counted in these parts of 1
_LARGEST = 2**20 - 1
_NEAR_MISS_TOKENS = 1.5


class LessonGame(Game):
    outcome: Outcome
    rewards: Array = stored(np.float64, MAX_PLAYERS)
    gathered: Weights


class Lesson(Row):
    slope: Array = stored(np.int32, len(NAMES))  # each learner's lesson times how well it did, added up
    direction: Array = stored(np.int32, len(NAMES))  # one learner's lesson, which tells how the weights go together


@kernel
def play_lessons(game: LessonGame, key: int, first: int, rows: Array) -> None:
    lay_table(game)
    table, lessons = game.table, game.mind.lessons
    for played in range(len(rows)):
        start_game(game, key, first + played)
        for seat in range(table.players):
            set_scaled(lessons[seat], lessons[seat], 0.0)
        play_on(game, table.rules.stall_rounds, game.outcome)
        _reward(game)
        set_scaled(game.gathered, game.gathered, 0.0)
        for seat in range(table.players):
            if game.bots[seat].is_learning:
                add_scaled(game.gathered, lessons[seat], game.rewards[seat])
        for weight in range(len(rows[played].slope)):
            rows[played].slope[weight] = _grains(nth_float(game.gathered, weight))
            rows[played].direction[weight] = _grains(nth_float(lessons[0], weight))


@inlined
def _reward(game: LessonGame) -> None:
    """Wins beyond the fair share, in fair shares. A near miss earns part of a win, which makes for steadier lessons."""
    players, scores = game.table.players, game.outcome.scores
    token = max(1, game.table.rules.food_points)
    best, all_odds = scores[0], 0.0
    for seat in range(players):
        best = max(best, scores[seat])
    for seat in range(players):
        game.rewards[seat] = odds_of((scores[seat] - best) / (_NEAR_MISS_TOKENS * token))
        all_odds += game.rewards[seat]
    for seat in range(players):
        game.rewards[seat] = players * game.rewards[seat] / all_odds - 1


@inlined
def _grains(amount: float) -> int:
    return int(np.rint(max(-_LARGEST, min(amount * GRAIN, _LARGEST))))
