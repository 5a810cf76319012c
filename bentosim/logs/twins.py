"""Each logged game's twins: many games of bots at the very same table, and what can be read off either."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from bentosim.bots.player import Player
from bentosim.kernel.state import ENDINGS, Outcome
from bentosim.logs.cells import BAG
from bentosim.logs.log import LoggedGame
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.training.trainer import Trainer
from simcore.inputs.errors import quietly
from simcore.jit.records import Array
from simcore.jit.streams import luck_key
from simcore.run.budget import Budget
from simcore.run.pools import usable_cores
from simcore.run.tally import WHOLE_WIN, copy_of
from simcore.stats.ratings import Floats

LENGTH, SCORES, SPREAD, EMPTY_BAG = TRAITS = range(4)


class Figures(NamedTuple):
    """Of some games at one table, with a row for each. What a log does not say is NaN."""

    traits: Floats  # rounds, the mean score, the gap from the best score to the worst, and 1 if the bag ran out
    wins: Floats  # by seat, in shares of a win
    leads: Floats  # by seat: the points above the table's mean

    @classmethod
    def of(cls, rounds: Floats, scores: Floats, empty_bag: Floats, wins: Floats) -> "Figures":
        mean = scores.mean(axis=1)
        return cls(np.stack([rounds, mean, np.ptp(scores, axis=1), empty_bag], axis=1), wins, scores - mean[:, None])

    @classmethod
    def logged(cls, game: LoggedGame) -> "Figures":
        unknown = [np.nan] * (game.players or 1)
        wins = [(name in game.winners) / len(game.winners) for name in game.line_up] if game.winners else []
        bag = np.nan if game.ending is None else game.ending == BAG
        figures = (game.rounds or np.nan, game.all_scores or unknown, bag, wins or unknown)
        return cls.of(*(np.array([each], float) for each in figures))

    @classmethod
    def played(cls, outcomes: Array, players: int) -> "Figures":
        by_seat = (outcomes[column][:, :players].astype(float) for column in ("scores", "wins"))
        scores, wins = by_seat
        bag = outcomes["ended_by"][:, ENDINGS.index(BAG)].astype(float)
        return cls.of(outcomes["rounds"].astype(float), scores, bag, wins / WHOLE_WIN)


class Place(NamedTuple):
    """A table, and the rules at it. With no line-up, the characters are drawn."""

    variant: Variant
    players: int
    line_up: tuple[str, ...]


def play_at(places: Sequence[Place], bots: Sequence[Player], trainer: Trainer, budget: Budget) -> list[list[Figures]]:
    """By bot, then by place. The runner keeps only sums, and here every game counts for itself."""
    games = budget.games or 1

    def play(task: tuple[Seating, Place, int]) -> Figures:
        seating, place, number = task
        setup, outcomes = seating.setup(place.variant), Outcome.array(games)
        setup.kernel(copy_of(setup.packed), luck_key(budget.seed, ("playtest", number)), 0, outcomes)
        return Figures.played(outcomes, place.players)

    tasks = []
    for bot in bots:
        for number, place in enumerate(places):
            ready = trainer.bot(bot, place.variant, place.players)
            with quietly():
                tasks.append((Seating.of(place.variant, place.players, place.line_up, ready), place, number))
    found = list(map(play, tasks[:1]))  # any compiling happens here, where Ctrl-C can reach it
    executor = ThreadPoolExecutor(budget.threads or usable_cores())
    try:
        for figures in executor.map(play, tasks[1:]):
            found.append(figures)
            budget.progress(len(found) * games, len(tasks) * games)
    finally:
        executor.shutdown(cancel_futures=True)
    return [found[at * len(places) :][: len(places)] for at in range(len(bots))]
