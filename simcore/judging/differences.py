"""Plays several variants on the same luck, and tells which of a study's gauges really differ between them.

The variants share their random numbers (common random numbers), so a difference is estimated game by game and is far
sharper than either side. `Experiment.read` gives the observations, and `differences` judges them.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from simcore.run.budget import Budget
from simcore.run.tally import Tally
from simcore.stats import playtests
from simcore.stats.estimates import LEVEL, Estimate, Verdict, mean_of, verdict
from simcore.stats.samples import Cell, Played, Sample
from simcore.study import BOT, Gauge, Study, V

_SIZE_DECIMALS = 6  # sizes that agree so far are tied, whatever the order in which they were summed


@dataclass(frozen=True)
class Observation:
    """One gauge under one variant."""

    gauge: Gauge
    value: Estimate
    difference: Estimate  # less the first variant's value, on the same luck
    games: int  # of all its cells together; none, if it is exact
    differs: bool  # some game of its cells went otherwise than under the first variant
    share: float = 1.0  # of the games, those that count towards it


class Experiment(Generic[V]):
    """Some gauges of a study under several variants. It plays only the cells and metrics that they need."""

    def __init__(self, study: Study[V], gauges: Sequence[Gauge], variants: Sequence[V]) -> None:
        """The `gauges` are some of `study.gauges(variants[0])`."""
        self.study, self.gauges, self.variants = study, gauges, variants
        self.partial = False  # Ctrl-C cut the last `read` short
        self.samples: list[Sample] = []  # of the cells of the last `read`, under the first variant
        self._cells = needed_cells(study.cells(variants[0]), gauges)
        self._played: dict[int, Tally] = {}

    def read(self, budget: Budget, only: Sequence[Gauge] | None = None) -> list[list[Observation]]:
        """Plays until each cell has the games of `budget`, and gives an observation by variant, then by gauge.

        It goes on from the games of earlier calls, so every call must have the same seed. `only` limits it to some
        gauges.
        """
        gauges = self.gauges if only is None else only
        places = sorted({place for gauge in gauges for place, _ in gauge.sources})
        cells, played = [self._cells[place] for place in places], [self._played.get(place) for place in places]
        measured = self.study.play(cells, self.variants, budget, played)
        self.partial, self.samples = measured.partial, list(measured.samples[0])
        by_place = [dict(zip(places, samples, strict=True)) for samples in measured.samples]
        self._played |= {place: each.tally for place, each in by_place[0].items() if isinstance(each, Played)}
        return [[_observed(gauge, samples) for gauge in gauges] for samples in by_place]


def needed_cells(cells: Sequence[Cell], gauges: Sequence[Gauge]) -> dict[int, Cell]:
    """The cells that the gauges are read from, by their place in the study, with only the metrics needed."""
    wanted: dict[int, set[str]] = {}
    for gauge in gauges:
        for place, metric in gauge.sources:
            wanted.setdefault(place, set()).add(metric)
    return {
        place: replace(cell, metrics=tuple(each for each in cell.metrics if each.name in wanted[place]), histograms=())
        for place, cell in enumerate(cells)
        if place in wanted
    }


def _observed(gauge: Gauge, samples: dict[int, Sample]) -> Observation:
    sources = [(samples[place], metric) for place, metric in gauge.sources]
    games = sum(sample.games for sample, _ in sources)
    return Observation(
        gauge,
        mean_of([sample[metric] for sample, metric in sources]),
        mean_of([sample.difference(metric) for sample, metric in sources]),
        games,
        any(sample.differs for sample, _ in sources),
        sum(sample.trials(metric) for sample, metric in sources) / games if gauge.only_games and games else 1.0,
    )


@dataclass(frozen=True)
class Difference:
    """One gauge before and after a change, and the paired difference between the two."""

    gauge: Gauge
    before: Estimate
    after: Estimate
    difference: Estimate
    among: int  # the verdicts of its family, which hold together
    games: int  # on each side; none, if it is exact
    differs: bool  # some game of its cells went otherwise
    share: float = 1.0  # of the games, those that count towards it

    @cached_property
    def _verdict(self) -> Verdict:
        return verdict(self.difference, among=self.among)

    @property
    def interval(self) -> Estimate:
        """The difference, with the stricter interval on which its verdict rests (Bonferroni)."""
        return self._verdict.interval

    @property
    def furthest(self) -> float:
        """The most that the gauge can have moved, either way."""
        return max(abs(self.interval.low), abs(self.interval.high))

    @property
    def direction(self) -> int:
        """1 if it really rose, -1 if it really fell, and 0 if chance could account for it."""
        return self._verdict.side

    @property
    def significant(self) -> bool:
        return self.direction != 0

    @property
    def size(self) -> float:
        """The difference in standard deviations of one game (Cohen's d), which ranks rates and counts alike."""
        return self.in_deviations(self.difference.value)

    def in_deviations(self, amount: float) -> float:
        """An amount of this gauge, divided by the pooled standard deviation of one game."""
        if math.isnan(amount) or abs(amount) <= LEVEL:
            return 0.0
        scatter = math.hypot(*(playtests.scatter(each, self.games) for each in (self.before, self.after))) / 2**0.5
        if math.isnan(scatter):  # an exact mean has none on record; a count scatters by about its square root
            scatter = math.sqrt((abs(self.before.value) + abs(self.after.value)) / 2)
        return abs(amount) / scatter if scatter else math.inf

    @property
    def rank(self) -> tuple[bool, bool, int, float]:
        """A sort key: significant ones first, details after the rest; then the most credible, then the largest."""
        return not self.significant, self.gauge.is_detail, -self.gauge.standing, -round(self.size, _SIZE_DECIMALS)

    @property
    def real_games(self) -> int | None:
        """How many real games, of both versions together, would show it. None, if it is not significant."""
        counted = round(self.games * self.share)
        return playtests.games_to_tell_apart(self.before, self.after, counted) if self.significant else None

    @property
    def is_noticeable(self) -> bool:
        """Whether it is significant, and large enough for some playtest to show."""
        return self.significant and (self.real_games or 0) <= playtests.LARGEST

    @property
    def is_noticeable_in_real_play(self) -> bool:
        """Whether it is noticeable, in a cell that is like a real table."""
        return self.gauge.standing >= 0 and self.is_noticeable

    def as_json(self) -> dict[str, Any]:
        return {**self.gauge.as_json(), "before": self.before, "after": self.after, "difference": self.difference}


def differences(before: Sequence[Observation], after: Sequence[Observation], variants: int = 1) -> list[Difference]:
    """A `Difference` for each gauge, in their order. `variants` counts all that are set beside the first.

    The verdicts of a family hold together at 95% (Bonferroni). Details are a family of their own, or a thousand pairs
    would hide what happened to forty fighters.
    """
    tested = Counter(each.gauge.is_detail for each in after if not each.difference.exact)
    return [
        Difference(
            new.gauge,
            old.value,
            new.value,
            new.difference,
            variants * tested[new.gauge.is_detail],
            new.games,
            new.differs,
            new.share,
        )
        for old, new in zip(before, after, strict=True)
    ]


def ranked(found: Iterable[Difference]) -> list[Difference]:
    return sorted(found, key=lambda diff: diff.rank)


@dataclass(frozen=True)
class MovedMetric:
    """The differences of one metric in each of its cells, of which at least one is significant."""

    diffs: Sequence[Difference]

    @cached_property
    def main(self) -> Difference:
        """The difference that stands for all: the largest significant one under the most credible bots."""
        return min(self.diffs, key=lambda diff: (not diff.is_noticeable_in_real_play, diff.rank))


def by_bot(main: Difference, others: Iterable[Difference]) -> tuple[list[str], list[str], list[str]]:
    """The bots that show this difference at its table, those that show none clearly, and those that show the opposite.

    Bots that play too simply have no say beside better ones.
    """
    alike = [each for each in credible([main, *others]) if each.gauge.is_same_but_for_bots(main.gauge)]
    ways = {each.gauge.cell[BOT]: each.direction for each in (*alike, main) if BOT in each.gauge.cell}
    agree, unclear, disagree = ([bot for bot in ways if ways[bot] == way * main.direction] for way in (1, 0, -1))
    return agree, unclear, disagree


def credible(diffs: Sequence[Difference]) -> list[Difference]:
    """The differences that a verdict may rest on: those of tables that people might play, or else of the likeliest."""
    least = min(0, max(diff.gauge.standing for diff in diffs))
    return [diff for diff in diffs if diff.gauge.standing >= least]


def by_metric(found: Iterable[Difference]) -> list[list[Difference]]:
    """The differences in groups, one for each metric."""
    groups: dict[tuple[str, ...], list[Difference]] = {}
    for diff in found:
        groups.setdefault(diff.gauge.name, []).append(diff)
    return list(groups.values())


def moved_metrics(found: Iterable[Difference], details: bool = False) -> list[MovedMetric]:
    """The metrics that really moved, the noticeable ones first. `details` gives those instead of the main ones."""
    groups = by_metric(diff for diff in found if diff.gauge.is_detail == details)
    moved = [MovedMetric(group) for group in groups if any(diff.significant for diff in group)]
    return sorted(moved, key=lambda metric: (not metric.main.is_noticeable, metric.main.rank))
