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
from simcore.tally import Plan, Setup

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
    memory: float = 0.8  # how much a choice answers for each further round (the λ of advantage estimation)
    averaged: float = 0.4  # the share of the last steps whose weights are averaged


@dataclass(frozen=True)
class Classroom:
    """A table to learn at: in every seat, or as the Captain among `opponent`s."""

    players: int
    opponent: Player | None = None
    share: float = 1.0  # of the attention


def train(pupil: Player, rooms: Sequence[Classroom], variant: Variant, budget: Budget, course: Course) -> Player:
    """The pupil, with new weights for the player counts of these tables. `budget.games` are shared among the steps."""
    counts, games = tuple(dict.fromkeys(room.players for room in rooms)), budget.games or 0
    shares = np.array([room.share for room in rooms]) / sum(room.share for room in rooms)
    weights, together, late = pupil.weights_for(counts[0]), np.zeros((len(NAMES),) * 2), []
    for step in range(course.steps):
        budget.progress(games * step // course.steps, games)
        so_far, slope, seen = pupil.with_weights(weights, counts), np.zeros_like(weights), np.zeros_like(together)
        for place, (room, share) in enumerate(zip(rooms, shares, strict=True)):
            lesson = Budget(max(1, round(games * share / course.steps)), threads=budget.threads)
            key = luck_key(budget.seed, ("training", step, place, room.players))
            learners = 1 if room.opponent else room.players
            slope += share * _slope(_setup(so_far, room, variant, course.memory), key, lesson) / learners
            seen += share * _fisher_matrix(_setup(so_far, room, variant, memory=1.0), key, lesson)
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


def _slope(setup: Setup, key: int, budget: Budget) -> Array:
    """How the learners' rewards grow with each weight."""
    return _means(setup, key, _plans()[0], budget) / GRAIN


def _fisher_matrix(setup: Setup, key: int, budget: Budget) -> Array:
    """How much each weight, and each two together, change the play. It is dear, and need not be precise."""
    few = replace(budget, games=max(1, (budget.games or 0) // 12))
    lower = np.zeros((len(NAMES),) * 2)
    lower[np.tril_indices(len(NAMES))] = _means(setup, key, _plans()[1], few) / GRAIN**2
    return np.asarray(lower + np.tril(lower, -1).T)


@functools.cache
def _plans() -> tuple[Plan, Plan]:
    sums, products = itertools.product(_SLOPES, [GAMES]), itertools.combinations_with_replacement(_DIRECTIONS, 2)
    return Plan((), (), 1, sums), Plan((), (), 1, products)


def _means(setup: Setup, key: int, plan: Plan, budget: Budget) -> Array:
    (tally,), interrupted = runner.run([runner.Job(lambda: [setup], plan, key, lambda _: 0.0)], budget)
    if interrupted:
        raise KeyboardInterrupt
    return np.array(tally.sums, float) / tally.games


def _setup(pupil: Player, room: Classroom, variant: Variant, memory: float) -> Setup:
    game = LessonGame.new()
    game.memory = memory
    Seating((pupil, *[room.opponent or pupil] * (room.players - 1))).pack(game, variant)
    for seat in range(1 if room.opponent else room.players):
        game.bots[seat].is_learning = True
    return Setup(play_lessons, game, Lesson)
