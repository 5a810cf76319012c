"""Games played for training: which way each weight should move, for its bot to win more.

This is the REINFORCE estimate of the policy gradient (Williams, 1992). The reward of a round is the change in a rough
guess at who will win, and earlier choices share in it by a decaying trace, as in generalised advantage estimation
(Schulman et al., 2016).
"""

import math

import numpy as np

from bentosim.bots.lanes import add_scaled, nth_float, odds_of, set_scaled
from bentosim.bots.records import Learning
from bentosim.bots.weights import NAMES, Weights
from bentosim.kernel.game import lay_table, start_game
from bentosim.kernel.round import play_round
from bentosim.kernel.state import STILL_PLAYING, Game
from bentosim.rules import MAX_PLAYERS
from bentosim.table.plates import ALL_PILES
from bentosim.table.seats import at
from bentosim.table.view import points, score
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Row, stored

SCALE = 256  # a row holds whole numbers, so a gradient is multiplied by this
_LARGEST = 2**20 - 1

# A rough guess at who will win, in tokens. It only steadies the gradients: a choice is judged by what follows it.
_NEAR_MISS, _LUCK_TO_COME, _READY_WORTH, _PLATE_SHARE = 1.5, 5.0, 1.0, 0.7


class TrainingGame(Game):
    memory: float  # how much of a round's gradient still answers for what happens a round later
    impatience: float  # what a learner would give, in fair shares, for the game to be a round shorter
    has_intruder: int  # in the last seat; if so, the learners gain what it loses
    gains: Array = stored(np.float64, MAX_PLAYERS)
    prospects: Array = stored(np.float64, MAX_PLAYERS)
    odds: Array = stored(np.float64, MAX_PLAYERS)
    gathered: Weights
    learning: Learning


class GradientRow(Row):
    slope: Array = stored(np.int32, len(NAMES))  # each learner's gradients times how its prospects then changed
    direction: Array = stored(np.int32, len(NAMES))  # the Captain's gradient, for the Fisher matrix


@kernel
def play_training_games(game: TrainingGame, key: int, first: int, rows: Array) -> None:
    """Plays games `first`, `first + 1`, ... on the luck of `key`, and fills one `GradientRow` for each."""
    lay_table(game)
    table, gradients = game.table, game.learning.gradients
    for played in range(len(rows)):
        start_game(game, key, first + played)
        set_scaled(game.gathered, game.gathered, 0.0)
        for seat in range(table.players):
            set_scaled(gradients[seat], gradients[seat], 0.0)
            game.prospects[seat] = 1.0
        playing = True
        while playing:
            playing = play_round(game) == STILL_PLAYING and table.round_number < table.rules.stall_rounds
            _learn_from_round(game, playing)
        for weight in range(len(rows[played].slope)):
            rows[played].slope[weight] = _scaled(nth_float(game.gathered, weight))
            rows[played].direction[weight] = _scaled(nth_float(gradients[0], weight))


@inlined
def _learn_from_round(game: TrainingGame, playing: bool) -> None:
    players, all_odds = game.table.players, _guess_odds(game, playing)
    for seat in range(players):
        prospect = players * game.odds[seat] / all_odds
        game.gains[seat], game.prospects[seat] = prospect - game.prospects[seat], prospect
    for seat in range(players):
        if game.bots[seat].is_learning:
            gradient = game.learning.gradients[seat]
            gain = -game.gains[players - 1] if game.has_intruder else game.gains[seat]
            add_scaled(game.gathered, gradient, gain - game.impatience)
            set_scaled(gradient, gradient, game.memory)


@inlined
def _guess_odds(game: TrainingGame, playing: bool) -> float:
    """Each seat's odds of winning, and their sum. Even at the end, a near miss earns part of a win."""
    table = game.table
    token = max(1, table.rules.food_points + table.rules.meat_points) / 2.5  # in points
    attacks_left = table.rules.attacks - table.attacks - 1 + table.tracker / table.tracker_start
    to_come = playing * attacks_left / table.rules.attacks
    best, all_odds = -1e9, 0.0
    for seat in range(table.players):
        on_plate = _PLATE_SHARE * points(table, table.plates[seat], ALL_PILES) / token
        unsafe = on_plate + _READY_WORTH * at(table.ready, seat)
        game.odds[seat] = score(table, seat) / token + playing * unsafe
        best = max(best, game.odds[seat])
    doubt = _NEAR_MISS + _LUCK_TO_COME * math.sqrt(to_come)
    for seat in range(table.players):
        game.odds[seat] = odds_of((game.odds[seat] - best) / doubt)
        all_odds += game.odds[seat]
    return all_odds


@inlined
def _scaled(amount: float) -> int:
    return int(np.rint(max(-_LARGEST, min(amount * SCALE, _LARGEST))))
