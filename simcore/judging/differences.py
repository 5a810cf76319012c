"""Reads some gauges of a study under several variants, playing only the cells and metrics that they need.

Which gauges really moved between two variants, how far, and how to say so.

first, second = Meter(study, gauges, [before, after]).read(budget)
for shift in shifts(moves(first, second)):
    print(shift.sentence(), shift.holds(), shift.lead.playtest("game"))

The turns of phrase that comparing, tuning, auditing and checking share.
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
from simcore.words import listed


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
    """Each reading goes on from the games of the one before, so all must be on one seed."""

    def __init__(self, study: Study[V], gauges: Sequence[Gauge], variants: Sequence[V]) -> None:
        """The `gauges` are some of `study.gauges(variants[0])`."""
        self.study, self.gauges, self.variants = study, gauges, variants
        self.partial = False  # Ctrl-C cut the last reading short
        self.samples: list[Sample] = []  # of the last reading's cells, under the first variant
        self._cells = narrowed(study.cells(variants[0]), gauges)
        self._played: dict[int, Tally] = {}

    def read(self, budget: Budget, only: Sequence[Gauge] | None = None) -> list[list[Observation]]:
        """By variant, then by gauge, once each cell has the games of `budget`."""
        gauges = self.gauges if only is None else only
        places = sorted({place for gauge in gauges for place, _ in gauge.sources})
        cells, played = [self._cells[place] for place in places], [self._played.get(place) for place in places]
        measured = self.study.play(cells, self.variants, budget, played)
        self.partial, self.samples = measured.partial, list(measured.samples[0])
        by_place = [dict(zip(places, samples, strict=True)) for samples in measured.samples]
        self._played |= {place: each.tally for place, each in by_place[0].items() if isinstance(each, Played)}
        return [[_reading(gauge, samples) for gauge in gauges] for samples in by_place]


def narrowed(cells: Sequence[Cell], gauges: Sequence[Gauge]) -> dict[int, Cell]:
    wanted: dict[int, set[str]] = {}
    for gauge in gauges:
        for place, metric in gauge.sources:
            wanted.setdefault(place, set()).add(metric)
    return {
        place: replace(cell, metrics=tuple(each for each in cell.metrics if each.name in wanted[place]), histograms=())
        for place, cell in enumerate(cells)
        if place in wanted
    }


def _reading(gauge: Gauge, samples: dict[int, Sample]) -> Observation:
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


_MOST_DECIMALS = 6


@dataclass(frozen=True)
class Difference:
    """One gauge, before and after."""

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
    def sure(self) -> Estimate:
        """The difference, with the interval on which its verdict rests."""
        return self._verdict.interval

    @property
    def direction(self) -> int:
        """1 if it really rose, -1 if it really fell, and 0 if chance could account for it."""
        return self._verdict.side

    @property
    def significant(self) -> bool:
        return self.direction != 0

    @property
    def size(self) -> float:
        """The difference in standard deviations of one real game, so that rates and counts can be ranked together."""
        return self.in_deviations(self.difference.value)

    def in_deviations(self, amount: float) -> float:
        if math.isnan(amount) or abs(amount) <= LEVEL:
            return 0.0
        scatter = math.hypot(*(playtests.scatter(each, self.games) for each in (self.before, self.after))) / 2**0.5
        if math.isnan(scatter):  # an exact mean has none on record; a count scatters by about its square root
            scatter = math.sqrt((abs(self.before.value) + abs(self.after.value)) / 2)
        return abs(amount) / scatter if scatter else math.inf

    @property
    def rank(self) -> tuple[bool, bool, int, float]:
        """What really moved comes first, and details after the rest; then the most credible, then the largest."""
        return not self.significant, self.gauge.is_detail, -self.gauge.standing, -round(self.size, _MOST_DECIMALS)

    @property
    def real_games(self) -> int | None:
        """That it would take to notice it, of both versions together. A playtest plays only games that count."""
        counted = round(self.games * self.share)
        return playtests.games_to_tell_apart(self.before, self.after, counted) if self.significant else None

    def playtest(self, game_word: str, halves: str = "") -> str:
        return playtests.told(self.real_games, game_word, listed(filter(None, [self.gauge.only_games, halves])))

    @property
    def can_be_felt(self) -> bool:
        """It really moved, and by enough for some playtest to show."""
        return self.significant and (self.real_games or 0) <= playtests.LARGEST

    @property
    def counts(self) -> bool:
        """It can be felt, at a table that people might play."""
        return self.gauge.standing >= 0 and self.can_be_felt

    @property
    def shown_difference(self) -> Estimate:
        """That of two rates is in points."""
        return self.difference.scaled(100 if self.before.is_rate else 1)

    @property
    def decimals(self) -> int:
        """Enough for a real move to show."""
        usual, gap = usual_decimals(self.before), self.shown_difference.value
        return min(_MOST_DECIMALS, max(usual, math.ceil(-math.log10(abs(gap))))) if self.significant else usual

    def amount(self) -> str:
        """`+0.29 ±0.02`, `-3.1 ±0.4 points`."""
        if math.isnan(self.difference.value):
            return "-"
        sign = "+" if round(self.shown_difference.value, self.decimals) > 0 else ""
        unit = " points" if self.before.is_rate else ""
        return f"{sign}{self.shown_difference:.{self.decimals}}{unit}"

    @property
    def from_to(self) -> str:
        """`from 0.62 to 0.91`."""
        return f"from {self.before.brief(self.decimals)} to {self.after.brief(self.decimals)}"

    def told(self) -> str:
        """`Brook's wins in fair shares: up from 0.62 to 0.91 (5 players, skilled bots)`. It is not capitalised."""
        if self.significant:
            went = f"{'up' if self.direction > 0 else 'down'} {self.from_to}"
        else:
            went = f"no clear change, {self.before.brief(self.decimals)} and then {self.after.brief(self.decimals)}"
        return self.gauge.placed(f"{self.gauge.words}: {went}")

    def as_json(self) -> dict[str, Any]:
        return {**self.gauge.as_json(), "before": self.before, "after": self.after, "difference": self.difference}


def differences(before: Sequence[Observation], after: Sequence[Observation], variants: int = 1) -> list[Difference]:
    """In the order of the gauges. `variants` is how many are being set beside the first, this one included.

    Details are a family of their own, or a thousand pairs would hide what happened to forty fighters.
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
    """One metric that really moved, in all its cells."""

    diffs: Sequence[Difference]

    @cached_property
    def main(self) -> Difference:
        """The largest real move under the most credible bots; first, of those that a likely table could feel."""
        return min(self.diffs, key=lambda diff: (not diff.counts, diff.rank))

    def sentence(self) -> str:
        """The lead, and how the other cells stand to it."""
        main = self.main
        told = f"{capitalised(main.told())}, a change of {main.amount()}."
        if len(self.diffs) == 1:
            return told
        ways = Counter(diff.direction * main.direction for diff in self.diffs)
        same, other = ("up", "down")[:: main.direction]
        cases = f"all {ways[1]:,}" if ways[1] == len(self.diffs) else f"{ways[1]:,} of {len(self.diffs):,}"
        cases = "both" if cases == "all 2" else cases
        return f"{told} It is {same} in {cases} cases" + (f" and {other} in {ways[-1]:,}." if ways[-1] else ".")

    def holds(self, main: Difference | None = None) -> str:
        """Whether each bot shows it, at the lead's table. Nothing, if only one was tried."""
        main = main or self.main
        alike = [diff for diff in self.diffs if diff.gauge.is_same_but_for_bots(main.gauge)]
        if len(alike) == 1:
            return ""
        agree, unclear, disagree = (
            listed(diff.gauge.cell[BOT] for diff in alike if diff.direction == way * main.direction)
            for way in (1, 0, -1)
        )
        everywhere = len(alike) == len(self.diffs) or all(diff.direction == main.direction for diff in self.diffs)
        there = "It" if everywhere else "At that table it"
        if not unclear and not disagree:
            return f"{there} holds for every bot."
        clauses = [f"holds for {agree} bots"]
        clauses += [f"is not clear for {unclear} bots"] if unclear else []
        clauses += [f"goes the other way for {disagree} bots"] if disagree else []
        return f"{there} {'; it '.join(clauses)}."


def by_metric(found: Iterable[Difference]) -> list[list[Difference]]:
    groups: dict[tuple[str, ...], list[Difference]] = {}
    for diff in found:
        groups.setdefault(diff.gauge.name, []).append(diff)
    return list(groups.values())


def moved_metrics(found: Iterable[Difference], details: bool = False) -> list[MovedMetric]:
    """The metrics that really moved, the weightiest first: those that can lead an answer, or else the `details`."""
    groups = by_metric(diff for diff in found if diff.gauge.is_detail == details)
    moved = [MovedMetric(group) for group in groups if any(diff.significant for diff in group)]
    return sorted(moved, key=lambda metric: (not metric.main.can_be_felt, metric.main.rank))


def joined(*sentences: str) -> str:
    """Those that are not empty."""
    return " ".join(filter(None, sentences))


def capitalised(words: str) -> str:
    """Only an article, since a name must stay as its owner spells it."""
    return f"T{words[1:]}" if words.startswith("the ") else words


def usual_decimals(estimate: Estimate) -> int:
    return 1 if estimate.is_rate else 2


def with_margin(estimate: Estimate) -> str:
    """`41.6% ±0.3`, `0.91 ±0.02`."""
    return format(estimate, f".{usual_decimals(estimate)}")
