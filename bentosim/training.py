"""Training the weighing bot, by natural policy gradient. `docs/bots.md` gives the reasons for the method."""

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bentosim.bots.player import Player
from bentosim.bots.weights import NAMES
from bentosim.kernel.lessons import GRAIN, Lesson, LessonGame, play_lessons
from bentosim.seating import Seating
from bentosim.variant import Variant
from simcore import runner
from simcore.budget import Budget
from simcore.compiled.records import Array
from simcore.compiled.streams import luck_key
from simcore.metrics import GAMES
from simcore.tally import Plan, Setup, Tally

_SLOPES = [Lesson.column("slope", weight) for weight in range(len(NAMES))]
_DIRECTIONS = [Lesson.column("direction", weight) for weight in range(len(NAMES))]
_DECIMALS = 3


@dataclass(frozen=True)
class Course:
    """How to learn. Each pair is the value at the first step and at the last."""

    steps: int = 100
    rate: tuple[float, float] = (12.0, 4.0)
    stride: tuple[float, float] = (1.0, 0.05)  # the most that a step may change a game's play (Kullback-Leibler)
    mixing: tuple[float, float] = (0.01, 0.003)  # the pull towards playing at random
    averaged: float = 0.4  # the share of the last steps whose weights are averaged


@dataclass(frozen=True)
class Classroom:
    """A table to learn at: in every seat, or as the Captain among `opponent`s."""

    players: int
    opponent: Player | None = None
    share: float = 1.0  # of the attention


def train(pupil: Player, rooms: Sequence[Classroom], variant: Variant, budget: Budget, course: Course) -> Player:
    """The pupil, with new weights for the player counts of these tables. `budget.games` are shared among the steps."""
    counts = tuple(dict.fromkeys(room.players for room in rooms))
    weights, together, late = pupil.weights_for(counts[0]), np.zeros((len(NAMES),) * 2), []
    games = max(1, (budget.games or 0) // (course.steps * len(rooms)))
    for step in range(course.steps):
        budget.progress(step * games * len(rooms), course.steps * games * len(rooms))
        quiet = Budget(games, seed=budget.seed, threads=budget.threads)
        slope, seen = _lessons(pupil.with_weights(weights, counts), rooms, variant, quiet, step)
        together += (seen - together) * max(0.25, 1 / (step + 1))
        weights = weights + _step(weights, slope, together, course, step / max(1, course.steps - 1))
        weights = weights.round(2 * _DECIMALS)  # or the last digits of one computer's algebra would grow
        if step >= course.steps * (1 - course.averaged) - 1:
            late.append(weights)
    return pupil.with_weights(np.mean(late, axis=0).round(_DECIMALS), counts)


def _step(weights: Array, slope: Array, together: Array, course: Course, progress: float) -> Array:
    rate, stride, mixing = (a * (b / a) ** progress for a, b in (course.rate, course.stride, course.mixing))
    steadied = together + np.diag(0.01 * np.diag(together) + 0.003)
    step = rate * (np.linalg.solve(steadied, slope) - mixing * weights)
    change = step @ steadied @ step / 2
    return np.asarray(step * min(1.0, np.sqrt(stride / max(change, 1e-12))))


def _lessons(
    pupil: Player, rooms: Sequence[Classroom], variant: Variant, budget: Budget, step: int
) -> tuple[Array, Array]:
    """The slope of a learner's reward by each weight, and how the weights go together (the Fisher matrix)."""
    setups = [_setup(pupil, room, variant) for room in rooms]
    keys = [luck_key(budget.seed, ("training", step, place, room.players)) for place, room in enumerate(rooms)]
    few = replace(budget, games=max(1, (budget.games or 0) // 8))  # the matrix is dear, and need not be precise
    slopes, pairs = (_play(setups, keys, plan, amount) for plan, amount in zip(_plans(), (budget, few), strict=True))
    slope, together = np.zeros(len(NAMES)), np.zeros((len(NAMES),) * 2)
    for room, summed, crossed in zip(rooms, slopes, pairs, strict=True):
        learners, share = 1 if room.opponent else room.players, room.share / sum(each.share for each in rooms)
        slope += share * np.array(summed.sums, float) / (GRAIN * summed.games * learners)
        together[np.tril_indices(len(NAMES))] += share * np.array(crossed.sums, float) / (GRAIN**2 * crossed.games)
    return slope, together + np.tril(together, -1).T


@functools.cache
def _plans() -> tuple[Plan, Plan]:
    sums, products = itertools.product(_SLOPES, [GAMES]), itertools.combinations_with_replacement(_DIRECTIONS, 2)
    return Plan((), (), 1, sums), Plan((), (), 1, products)


def _play(setups: Sequence[Setup], keys: Sequence[int], plan: Plan, budget: Budget) -> list[Tally]:
    jobs = [
        runner.Job(functools.partial(list, [setup]), plan, key, lambda _: 0.0)
        for setup, key in zip(setups, keys, strict=True)
    ]
    tallies, interrupted = runner.run(jobs, budget)
    if interrupted:
        raise KeyboardInterrupt
    return tallies


def _setup(pupil: Player, room: Classroom, variant: Variant) -> Setup:
    game = LessonGame.new()
    Seating((pupil, *[room.opponent or pupil] * (room.players - 1))).pack(game, variant)
    for seat in range(1 if room.opponent else room.players):
        game.bots[seat].is_learning = True
    return Setup(play_lessons, game, Lesson)
