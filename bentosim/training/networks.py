"""Training a network: a course of steps, each on a batch of games at tables that a curriculum draws.

A batch is cut into a fixed number of parts, whose slopes are added in order, so threads never change a digit.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from bentosim.bots.player import Player
from bentosim.bots.records import LEARNS_HUNCHES, Bot
from bentosim.kernel.lessons import LEARNER, School, play_lessons
from bentosim.setup.seating import show_cards
from bentosim.training.curriculum import Curriculum, Dice, Lesson
from bentosim.training.optimiser import Optimiser, layers_of
from simcore.jit.matrices import singles_of
from simcore.jit.records import Array
from simcore.run.pools import usable_cores
from simcore.run.tally import copy_of

_PARTS, _GAMES_AT_A_TABLE = 4, 16
_ROUNDS_ALLOWED = 40  # for each game of a batch: longer games are fewer, so that a course's time has a bound


class Seat(NamedTuple):
    bot: Player
    network: int = LEARNER  # its place in the pool
    learns: bool = False


Company = Callable[[Dice, int], Sequence[Seat]]  # who sits at a table of so many


def by_itself(bot: Player) -> Company:
    return lambda _, players: [Seat(bot, learns=True)] * players


def alone_among(bot: Player, other: Seat) -> Company:
    """One learner, in any seat."""
    return lambda dice, players: dice.shuffled([Seat(bot, learns=True), *[other] * (players - 1)])


@dataclass(frozen=True)
class Course:
    """Each pair is the value at the first step and at the last."""

    games: int
    batch: int
    rate: tuple[float, float]
    variety: tuple[float, float]  # the worth of entropy, in fair shares
    impatience: float = 0.004  # in fair shares for each round, or tables would guard their piles for ever
    averaged: float = 0.1  # the share of the steps that the average looks back on

    @property
    def steps(self) -> int:
        return max(1, self.games // self.batch)

    def at(self, ends: tuple[float, float], step: int) -> float:
        """It falls quickly at first, along a parabola."""
        left = 1 - step / self.steps
        return ends[1] + (ends[0] - ends[1]) * left * left


class Classroom:
    """The memory in which the games of a batch are played."""

    def __init__(self, threads: int | None) -> None:
        self._threads = min(_PARTS, threads or usable_cores())
        self._schools = [copy_of(School.new()) for _ in range(_PARTS)]
        self._bots: dict[tuple[int, int, bool, int], tuple[Player, Array]] = {}

    def seat_rival(self, place: int, weights: Array) -> None:
        for school in self._schools:
            singles_of(school.pool[place])[:] = weights

    def teach(
        self,
        learner: Optimiser,
        course: Course,
        curriculum: Curriculum,
        company: Company,
        luck: str,
        steps: range | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        """Takes those steps of the course, or all of them. `progress` is told the games played, and all the games."""

        def slopes_of(step: int, part: int) -> Array:
            school, dice, games = self._schools[part], Dice(luck, step, part), _GAMES_AT_A_TABLE
            _prepare(school, learner.weights, course, step)
            for _ in range(course.batch // (_PARTS * games)):
                lesson = curriculum.draw(dice)
                self._lay(school, lesson, company(dice, len(lesson.cast)))
                play_lessons(school, int(dice.fraction() * 2**53), 0, games, games * _ROUNDS_ALLOWED)
            return singles_of(school.slopes)

        with ThreadPoolExecutor(self._threads) as executor:
            for step in steps or range(course.steps):
                first, *others = executor.map(slopes_of, [step] * _PARTS, range(_PARTS))
                averaged_steps = min(step + 1, course.averaged * course.steps)
                learner.step(sum(others, first), course.at(course.rate, step), averaged_steps)
                if progress:
                    progress((step + 1) * course.batch, course.steps * course.batch)

    def _lay(self, school: Any, lesson: Lesson, seats: Sequence[Seat]) -> None:
        table, players = school.table, len(seats)
        table.players, table.tracker_start = players, lesson.tracker
        table.rules = tuple(lesson.rules.values())
        school.cast_size, school.line_up_is_drawn = players, True
        characters = np.asarray(school.characters).view(np.int64).reshape(len(school.characters), -1)
        characters[:players] = [list(character.values()) for character in lesson.cast]
        np.asarray(school.bots).view(np.uint8).reshape(len(school.bots), -1)[:players] = [
            self._packed(seat, players) for seat in seats
        ]
        show_cards(school)

    def _packed(self, seat: Seat, players: int) -> Array:
        key = id(seat.bot), seat.network, seat.learns, players
        if key not in self._bots:
            bots = Bot.array(1)
            seat.bot.pack(bots[0], players)
            bots[0].network, bots[0].learns = seat.network, LEARNS_HUNCHES * seat.learns
            self._bots[key] = seat.bot, bots.view(np.uint8)
        return self._bots[key][1]


def _prepare(school: School, weights: Array, course: Course, step: int) -> None:
    singles_of(school.pool[LEARNER])[:], singles_of(school.slopes)[:] = weights, 0
    _, second, last = layers_of(weights)
    school.back_to_first.weights[:], school.back_to_second.weights[:] = second.T, last.T
    school.variety, school.impatience = course.at(course.variety, step), course.impatience
