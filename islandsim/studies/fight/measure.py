"""The further fights that explain a result: the same pair on the same luck, with one thing changed."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from islandsim.content.variant import Variant
from islandsim.fights.match import FightRow
from islandsim.studies.pairs import WIN_RATES, Pair
from islandsim.studies.ranking import overlap
from simcore.jit.streams import luck_key
from simcore.run import runner, solving
from simcore.run.budget import Budget
from simcore.run.tally import Histogram, Metric, Setup, plan_for
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell, Played, Sample, Solved

MOST_FIGHTS = 10_000  # for each trial, however many the headline has

K = TypeVar("K")


@dataclass(frozen=True)
class Trials:
    """Fights between the two of `pair`. Chances are those of the one who was named first."""

    pair: Pair
    variant: Variant
    budget: Budget

    @property
    def wins(self) -> Metric:
        return WIN_RATES[self.pair.sides[0]]

    def chances(self, pair: Pair, variant: Variant) -> tuple[Estimate, Estimate]:
        """Each fighter's chance of winning, in the order in which they were named."""
        sample = self.samples([pair.setup(variant)], WIN_RATES)[0]
        first, second = (sample[WIN_RATES[side].name] for side in pair.sides)
        return first, second

    def gains(self, without: Mapping[K, Pair]) -> dict[K, Estimate]:
        """The chance in the fight as it is, less that in each of these."""
        setups = [pair.setup(self.variant) for pair in (self.pair, *without.values())]
        samples = self.samples(setups, (self.wins,))[1:] if without else []
        changes = (sample.difference(self.wins.name) for sample in samples)
        return {key: change.scaled(-1, is_rate=True) for key, change in zip(without, changes, strict=True)}

    def samples(
        self, setups: Sequence[Setup], metrics: tuple[Metric, ...], histograms: tuple[Histogram, ...] = ()
    ) -> list[Sample]:
        cell = Cell({}, self.pair.luck, metrics, histograms)
        packed: Callable[[], Sequence[Setup]] = functools.partial(list, setups)
        if self.budget.exact:
            means = solving.solve([packed], self.budget)[0]
            return [Solved(cell, each, means[0]) for each in means]
        plan, key = plan_for(metrics, histograms, len(setups)), luck_key(self.budget.seed, cell.luck)
        (tally,), interrupted = runner.run([runner.Job(packed, plan, key)], self.budget)
        if interrupted:
            raise KeyboardInterrupt
        return [Played(cell, tally, place, setup.same_as(setups[0])) for place, setup in enumerate(setups)]


def favourite(wins: Sequence[Estimate], among: int = 1) -> int | None:
    """Which of the two is ahead beyond doubt, when `among` such verdicts are given together."""
    ahead = int(wins[1].value > wins[0].value)
    return None if overlap(wins[0].among(among), wins[1].among(among)) else ahead


def energies_left(side: int) -> Metric:
    """In the fights that this side wins."""
    return Metric(f"energies_left.{side}", FightRow.column("energies_left", side), per=FightRow.column("ends", side))
