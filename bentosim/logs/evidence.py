"""What a log shows: the bot that its players resemble, their pace, and where they contradict the bots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from bentosim.bots.player import Player
from bentosim.logs.fit import LEAD, WINS, Fit, Total
from bentosim.logs.log import Log
from bentosim.logs.pace import Pace, Timed
from bentosim.logs.twins import LENGTH, Place, play_at
from bentosim.training.trainer import People, Trainer
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget
from simcore.stats.estimates import Binomial, Estimate, Student
from simcore.words import counted

_TWINS, _FEWEST_TWINS, _ALL_TWINS = 500, 100, 12_000  # of each game, for each bot; a long log shares out the last
_MOST_IN_MEMORY = 2_000_000
_CLEARLY = math.log(20)  # times as likely


class Record(NamedTuple):
    """A character's, in the games whose line-up and winner are known."""

    character: str
    wins: Total
    fair: float  # the share of those games
    side: int  # 1 if it does better than with any bots that the players may resemble, and -1 if worse
    lead: Total | None

    @property
    def win_rate(self) -> Estimate:
        return Estimate.of(self.wins.real, Binomial(self.wins.real, self.wins.games), is_rate=True)

    @property
    def expected(self) -> Estimate:
        return Estimate.of(self.wins.expected, Student(self.wins.expected, self.wins.error, least=0, most=1), True)


@dataclass(frozen=True)
class Evidence:
    log: Log
    fits: Sequence[Fit]  # the nearest to the people first
    twins: int

    @classmethod
    def of(cls, log: Log, bots: Sequence[Player], trainer: Trainer, budget: Budget) -> Self:
        """Plays each logged table as it was seated, `budget.games` times for each bot."""
        games = [each for each in log.games if each.players]
        twins = budget.games or max(_FEWEST_TWINS, min(_TWINS, _ALL_TWINS // max(1, len(games))))
        if not _FEWEST_TWINS <= twins <= (most := _MOST_IN_MEMORY // max(1, len(games))):
            raise InputError(
                f"Each of these games can be played from {_FEWEST_TWINS} to {most:,} times.", option="games"
            )
        places = [Place(each.variant, each.players or 0, each.line_up) for each in games]
        played = play_at(places, bots, trainer, replace(budget, games=twins))
        fits = [Fit(bot.name, games, figures, budget.seed) for bot, figures in zip(bots, played, strict=True)]
        # Of bots that nothing tells apart, the last of the ladder is the best guess.
        return cls(log, sorted(fits, key=lambda fit: (fit.fits, fit.likelihood))[::-1], twins)

    @property
    def nearest(self) -> Fit:
        return self.fits[0]

    @property
    def can_judge(self) -> bool:
        """Whether the log holds any length, scores or ending."""
        return bool(self.nearest.traits)

    @cached_property
    def plausible(self) -> list[Fit]:
        """The nearest bot, and those that these games cannot tell from it."""
        best = self.nearest
        return [each for each in self.fits if each.fits == best.fits and each.likelihood > best.likelihood - _CLEARLY]

    @property
    def rounds_were_counted(self) -> bool:
        return any(each.minutes and each.rounds for each in self.log.games)

    @cached_property
    def pace(self) -> Pace:
        """If no timed game has its rounds, those of the nearest bot stand in."""
        if self.rounds_were_counted:
            return Pace.of(
                [
                    Timed(each.players, each.rounds, 60 * each.minutes)
                    for each in self.log.games
                    if each.minutes and each.rounds
                ]
            )
        games = zip(self.nearest.games, self.nearest.twins, strict=True)
        return Pace.of(
            [
                Timed(game.players, twins.traits[:, LENGTH].mean(), 60 * game.minutes)
                for game, twins in games
                if game.minutes
            ]
        )

    @cached_property
    def records(self) -> list[Record]:
        """Those that contradict the bots come first; then all by how far their wins exceed the bots'."""
        totals, records = self.nearest.characters, []
        for name in dict.fromkeys(name for game in self.nearest.games if game.winners for name in game.line_up):
            fair = [1 / len(game.line_up) for game in self.nearest.games if game.winners and name in game.line_up]
            sides = {_side(fit, name) for fit in self.plausible}
            side = sides.pop() if len(sides) == 1 else 0
            records.append(Record(name, totals[name, WINS], sum(fair) / len(fair), side, totals.get((name, LEAD))))
        return sorted(records, key=lambda each: (not each.side, each.wins.expected - each.wins.real))

    @property
    def people(self) -> People | None:
        """For other studies to play as."""
        if not self.can_judge:
            return None
        games, bot = counted(len(self.log.games), "logged game"), self.nearest.bot
        if self.nearest.fits:
            return People(bot, f"Your {games} resemble those of {bot} bots, so those played here.")
        return People(bot, f"No bot fits your {games}; the nearest, {bot}, played here.")


def _side(fit: Fit, name: str) -> int:
    return next((total.side for what in (LEAD, WINS) if (total := fit.characters.get((name, what))) and total.side), 0)
