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
from simcore.jit.records import Array
from simcore.jit.streams import luck_key
from simcore.run import runner
from simcore.run.budget import Budget
from simcore.run.tally import GAMES, Plan, Setup

_SLOPES = [Lesson.column("slope", weight) for weight in range(len(NAMES))]
_DIRECTIONS = [Lesson.column("direction", weight) for weight in range(len(NAMES))]
_DECIMALS = 3
_LEAST_BATCH = 2500  # games to a step: with fewer, a step is mostly noise


@dataclass(frozen=True)
class Course:
    """How to learn. Each pair is the value at the first step and at the last."""

    most_steps: int
    rate: tuple[float, float]
    stride: tuple[float, float]  # the most that a step may change a game's play (Kullback-Leibler)
    mixing: tuple[float, float]  # the pull towards playing at random
    impatience: float = 0.0  # what the pupil would give, in fair shares, for a game to be a round shorter
    memory: float = 0.93  # how much a choice answers for each further round (the λ of advantage estimation)
    averaged: float = 0.5  # the share of the last steps whose weights are averaged


@dataclass(frozen=True)
class Classroom:
    """A table to learn at: in every seat, as the Captain among `opponent`s, or in every seat but an `intruder`'s."""

    players: int
    opponent: Player | None = None
    share: float = 1.0  # of the games
    intruder: Player | None = None

    @property
    def learners(self) -> int:
        return 1 if self.opponent else self.players - bool(self.intruder)


def train(
    pupil: Player, rooms: Sequence[Classroom], variant: Variant, budget: Budget, course: Course, stage: str
) -> Player:
    """The pupil, with new weights for the player counts of these tables. `stage` keys the games' luck."""
    counts, games = tuple(dict.fromkeys(room.players for room in rooms)), budget.games or 0
    steps = max(1, min(course.most_steps, games // _LEAST_BATCH))
    shares = np.array([room.share for room in rooms]) / sum(room.share for room in rooms)
    weights, together, late = pupil.weights_for(counts[0]), np.zeros((len(NAMES),) * 2), []
    for step in range(steps):
        budget.progress(games * step // steps, games)
        so_far, slope, seen = pupil.with_weights(weights, counts), np.zeros_like(weights), np.zeros_like(together)
        for place, (room, share) in enumerate(zip(rooms, shares, strict=True)):
            lesson = budget.aside(max(1, round(games * share / steps)))
            key = luck_key(budget.seed, ("training", stage, step, place, room.players))
            slope += share * _slope(_setup(so_far, room, variant, course), key, lesson) / room.learners
            seen += share * _fisher_matrix(_setup(so_far, room, variant, replace(course, memory=1.0)), key, lesson)
        together += (seen - together) * max(0.25, 1 / (step + 1))
        weights = weights + _step(weights, slope, together, course, step / max(1, steps - 1))
        weights = weights.round(2 * _DECIMALS)  # or the last digits of one computer's algebra would grow
        if step >= steps * (1 - course.averaged) - 1:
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
    few = replace(budget, games=max(50, (budget.games or 0) // 12))
    lower = np.zeros((len(NAMES),) * 2)
    lower[np.tril_indices(len(NAMES))] = _means(setup, key, _plans()[1], few) / GRAIN**2
    return np.asarray(lower + np.tril(lower, -1).T)


@functools.cache
def _plans() -> tuple[Plan, Plan]:
    sums, products = itertools.product(_SLOPES, [GAMES]), itertools.combinations_with_replacement(_DIRECTIONS, 2)
    return Plan((), (), 1, sums), Plan((), (), 1, products)


def _means(setup: Setup, key: int, plan: Plan, budget: Budget) -> Array:
    (tally,), interrupted = runner.run([runner.Job(lambda: [setup], plan, key)], budget)
    if interrupted:
        raise KeyboardInterrupt
    return np.asarray(np.array(tally.sums, float) / tally.games)


def _setup(pupil: Player, room: Classroom, variant: Variant, course: Course) -> Setup:
    game = LessonGame.new()
    game.memory, game.impatience, game.has_intruder = course.memory, course.impatience, bool(room.intruder)
    others = [room.opponent or room.intruder or pupil] * (room.players - room.learners)
    Seating((*[pupil] * room.learners, *others)).pack(game, variant)
    for seat in range(room.learners):
        game.bots[seat].is_learning = True
    return Setup(play_lessons, game, Lesson)
