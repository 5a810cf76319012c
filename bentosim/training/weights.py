"""Training a bot's weights, as `bento train` does: by self-play, or against a table of another bot.

A choice is judged by how a rough guess at the winner changes after it, which is steadier than the win alone. Each round
costs a learner a little, or it would dawdle. A bot's network, if it has one, stays as it is.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bentosim.bots.catalogue import find_bot
from bentosim.bots.player import Player
from bentosim.bots.records import LEARNS_WEIGHTS
from bentosim.bots.weights import NAMES
from bentosim.kernel.gradients import SCALE, GradientRow, TrainingGame, play_training_games
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from simcore.jit.records import Array
from simcore.run.budget import Budget
from simcore.run.tally import GAMES, Setup
from simcore.stats.samples import Cell, Played
from simcore.study import Case, play_cases

_SLOPES = [GradientRow.column("slope", weight) for weight in range(len(NAMES))]
_DIRECTIONS = [GradientRow.column("direction", weight) for weight in range(len(NAMES))]
_SLOPE_SUMS = tuple(itertools.product(_SLOPES, [GAMES]))
_DIRECTION_PRODUCTS = tuple(itertools.combinations_with_replacement(_DIRECTIONS, 2))
_DECIMALS = 3
_LEAST_BATCH = 2500  # games to a step: with fewer, a step is mostly noise


@dataclass(frozen=True)
class Schedule:
    """How to learn. Each pair is the value at the first step and at the last."""

    most_steps: int
    rate: tuple[float, float]
    most_change: tuple[float, float]  # the most that a step may change a game's play (Kullback-Leibler)
    mixing: tuple[float, float]  # the pull towards playing at random
    impatience: float = 0.0  # what the learner would give, in fair shares, for a game to be a round shorter
    memory: float = 0.93  # how much a choice answers for each further round (the λ of advantage estimation)
    averaged: float = 0.5  # the share of the last steps whose weights are averaged


@dataclass(frozen=True)
class TrainingTable:
    """A table to learn at: in every seat, or as the Captain among `opponent`s."""

    players: int
    opponent: Player | None = None
    share: float = 1.0  # of the games

    @property
    def learners(self) -> int:
        return 1 if self.opponent else self.players


Band = tuple[int, ...]
_Luck = tuple[str | int, ...]

# Tables that share their weights. Three is a game of its own, since there everyone is everyone's neighbour.
BANDS: tuple[Band, ...] = ((4, 5, 6), (3,), (7, 8, 9))
FULL_GAMES = 1_600_000

_IMPATIENCE = 0.004
_FIRST_STEPS = Schedule(60, rate=(12, 5), most_change=(1, 0.1), mixing=(0.01, 0.004), impatience=_IMPATIENCE)
_SELF_PLAY = Schedule(100, rate=(6, 3), most_change=(0.2, 0.05), mixing=(0.004, 0.003), impatience=_IMPATIENCE)
_FRESH_REPLY = Schedule(100, rate=(20, 6), most_change=(1, 0.1), mixing=(0.002, 0.0005), averaged=0.25)
_WARM_REPLY = Schedule(100, rate=(8, 4), most_change=(0.3, 0.05), mixing=(0.002, 0.0005))


def train(
    learner: Player, tables: Sequence[TrainingTable], variant: Variant, budget: Budget, schedule: Schedule, stage: str
) -> Player:
    """Gives the learner with new weights for the player counts of these tables, after `budget.games` games in all.

    The method is natural policy gradient (Kakade, 2001), with each step capped in Kullback-Leibler divergence, and the
    late steps averaged (Polyak and Juditsky, 1992). `stage` keys the games' luck.
    """
    counts, games = tuple(dict.fromkeys(table.players for table in tables)), budget.games or 0
    steps = max(1, min(schedule.most_steps, games // _LEAST_BATCH))
    shares = np.array([table.share for table in tables]) / sum(table.share for table in tables)
    weights, fisher, late = learner.weights_for(counts[0]), np.zeros((len(NAMES),) * 2), []
    for step in range(steps):
        budget.progress(games * step // steps, games)
        so_far, slope, seen = learner.with_weights(weights, counts), np.zeros_like(weights), np.zeros_like(fisher)
        for place, (table, share) in enumerate(zip(tables, shares, strict=True)):
            batch = budget.aside(max(1, round(games * share / steps)))
            luck = ("training", stage, step, place, table.players)
            slope += share * _slope(_setup(so_far, table, variant, schedule), luck, batch) / table.learners
            seen += share * _fisher_matrix(_setup(so_far, table, variant, replace(schedule, memory=1.0)), luck, batch)
        fisher += (seen - fisher) * max(0.25, 1 / (step + 1))
        weights = weights + _step(weights, slope, fisher, schedule, step / max(1, steps - 1))
        weights = weights.round(2 * _DECIMALS)  # or the last digits of one computer's algebra would grow
        if step >= steps * (1 - schedule.averaged) - 1:
            late.append(weights)
    return learner.with_weights(np.mean(late, axis=0).round(_DECIMALS), counts)


def _step(weights: Array, slope: Array, fisher: Array, schedule: Schedule, progress: float) -> Array:
    """The change to the weights, at `progress` from 0 to 1 through the schedule."""
    rate, most_change, mixing = (
        a * (b / a) ** progress for a, b in (schedule.rate, schedule.most_change, schedule.mixing)
    )
    damped = fisher + np.diag(0.01 * np.diag(fisher) + 0.003)
    step = rate * (np.linalg.solve(damped, slope) - mixing * weights)
    change = step @ damped @ step / 2
    return np.asarray(step * min(1.0, np.sqrt(most_change / max(change, 1e-12))))


def _slope(setup: Setup, luck: _Luck, budget: Budget) -> Array:
    """The policy gradient: how the learners' rewards grow with each weight."""
    return _means(setup, luck, _SLOPE_SUMS, budget) / SCALE


def _fisher_matrix(setup: Setup, luck: _Luck, budget: Budget) -> Array:
    """How much each weight, and each two together, change the play. It is dear, and need not be precise."""
    few = replace(budget, games=max(50, (budget.games or 0) // 12))
    lower = np.zeros((len(NAMES),) * 2)
    lower[np.tril_indices(len(NAMES))] = _means(setup, luck, _DIRECTION_PRODUCTS, few) / SCALE**2
    return np.asarray(lower + np.tril(lower, -1).T)


def _means(setup: Setup, luck: _Luck, products: tuple[tuple[int, int], ...], budget: Budget) -> Array:
    """Plays the games, and gives the mean product of each pair of columns, in rising order of column."""
    cell = Cell({}, luck, metrics=(), products=products)
    ((sample,),), interrupted = play_cases([Case.of(cell, lambda: [setup], 1)], budget)
    if interrupted:
        raise KeyboardInterrupt
    assert isinstance(sample, Played)
    return np.asarray(np.array(sample.tally.sums, float) / sample.games)


def _setup(learner: Player, table: TrainingTable, variant: Variant, schedule: Schedule) -> Setup:
    game = TrainingGame.new()
    game.memory, game.impatience = schedule.memory, schedule.impatience
    others = [table.opponent or learner] * (table.players - table.learners)
    Seating((*[learner] * table.learners, *others)).pack(game, variant)
    for seat in range(table.learners):
        game.bots[seat].learns = LEARNS_WEIGHTS
    return Setup(play_training_games, game, GradientRow)


def band_of(players: int) -> Band:
    """The player counts that share their weights with this one."""
    return next(band for band in BANDS if players in band)


def self_play(learner: Player, variant: Variant, budget: Budget, bands: Sequence[Band]) -> Player:
    """Gives the learner after it has played itself for `budget.games` games in each band.

    An untrained learner starts each further band from the first.
    """
    for band in bands:
        tables, left, fresh = _usual_tables(band), 1.0, _is_untrained(learner, band[0])
        if fresh:
            learner, left = train(learner, tables, variant, _part(budget, 0.2), _FIRST_STEPS, "first steps"), 0.8
        learner = train(learner, tables, variant, _part(budget, left), _SELF_PLAY, "self-play")
        if fresh:
            learner = learner.with_weights(learner.weights_for(band[0]))
    return learner


def best_reply(learner: Player, among: Player, variant: Variant, budget: Budget, counts: Sequence[int]) -> Player:
    """Gives the learner after it has played `among` those bots, for `budget.games` games at each player count."""
    for players in counts:
        schedule = _FRESH_REPLY if _is_untrained(learner, players) else _WARM_REPLY
        learner = train(learner, [TrainingTable(players, among)], variant, budget, schedule, "reply")
    return learner


def _usual_tables(band: Band) -> list[TrainingTable]:
    """Self-play, and a few games among `greedy`, so that the bot can also punish plain play."""
    among_greedy = TrainingTable(band[len(band) // 2], find_bot("greedy"), share=0.1)
    return [*(TrainingTable(players, share=0.9 / len(band)) for players in band), among_greedy]


def _is_untrained(learner: Player, players: int) -> bool:
    return not learner.weights_for(players).any()


def _part(budget: Budget, share: float) -> Budget:
    return replace(budget, games=max(1, round((budget.games or 0) * share)))
