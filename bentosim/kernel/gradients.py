"""Games played for training: which way each weight should move, for its bot to win more.

This is the REINFORCE estimate of the policy gradient (Williams, 1992). The reward of a round is the change in a rough
guess at who will win, and earlier choices share in it by a decaying trace, as in generalised advantage estimation
(Schulman et al., 2016).
"""

import numpy as np

from bentosim.bots.lanes import add_scaled, nth_float, set_scaled
from bentosim.bots.prospects import NEAR_MISS, guess_prospects
from bentosim.bots.records import Learning
from bentosim.bots.weights import NAMES, Weights
from bentosim.kernel.decisions import let_bots_look
from bentosim.kernel.game import lay_table, start_game
from bentosim.kernel.round import play_round
from bentosim.kernel.state import STILL_PLAYING, Game
from bentosim.rules import MAX_PLAYERS
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Row, stored

SCALE = 256  # a row holds whole numbers, so a gradient is multiplied by this
_LARGEST = 2**20 - 1


class TrainingGame(Game):
    memory: float  # how much of a round's gradient still answers for what happens a round later
    impatience: float  # what a learner would give, in fair shares, for the game to be a round shorter
    prospects: Array = stored(np.float64, MAX_PLAYERS)
    earlier_prospects: Array = stored(np.float64, MAX_PLAYERS)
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
            game.earlier_prospects[seat] = 1.0
        playing = True
        while playing:
            let_bots_look(game, game.networks, game.thoughts)
            playing = play_round(game) == STILL_PLAYING and table.round_number < table.rules.stall_rounds
            _learn_from_round(game, playing)
        for weight in range(len(rows[played].slope)):
            rows[played].slope[weight] = _scaled(nth_float(game.gathered, weight))
            rows[played].direction[weight] = _scaled(nth_float(gradients[0], weight))


@inlined
def _learn_from_round(game: TrainingGame, playing: bool) -> None:
    guess_prospects(game.table, playing, NEAR_MISS, game.prospects)
    for seat in range(game.table.players):
        gain, game.earlier_prospects[seat] = game.prospects[seat] - game.earlier_prospects[seat], game.prospects[seat]
        if game.bots[seat].learns:
            gradient = game.learning.gradients[seat]
            add_scaled(game.gathered, gradient, gain - game.impatience)
            set_scaled(gradient, gradient, game.memory)


@inlined
def _scaled(amount: float) -> int:
    return int(np.rint(max(-_LARGEST, min(amount * SCALE, _LARGEST))))
