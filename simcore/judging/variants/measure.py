"""Plays the game and its variants on the same luck, and ranks them by how far they lie from fair."""

import itertools
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from simcore.inputs.errors import InputError, quietly
from simcore.judging.compare.measure import Comparison, compared
from simcore.judging.compare.sides import Sides
from simcore.judging.differences import Experiment, Observation, credible
from simcore.judging.targets import MISSED, Aim, Target
from simcore.judging.tune.levers import Tuner
from simcore.run.budget import Budget, games_for
from simcore.stats.estimates import Estimate, Student, verdict
from simcore.study import Gauge

NOW = "Now"
_BATCHES = 8

Readings = Sequence[Sequence[Observation]]  # by side, then by gauge


@dataclass(frozen=True)
class Side:
    """The game as it stands, or one variant."""

    name: str
    tuner: Tuner[Any]
    figures: Mapping[Gauge, Estimate]
    aims: Mapping[Gauge, Aim]  # what `tune` would aim at, of the figures that all sides have
    distance: float  # the mean gap between a figure and the middle of its aim, in half-widths of that
    batches: Sequence[float]  # the same, in each batch of games; none, if the odds are exact

    @cached_property
    def missed(self) -> list[Gauge]:
        among = len(self.aims)
        return [each for each, aim in self.aims.items() if aim.verdict(self.figures[each], among) == MISSED]


@dataclass(frozen=True)
class Lineup:
    comparison: Comparison
    sides: Sequence[Side]  # the game as it stands comes first
    purpose: str  # what is taken as fair

    @cached_property
    def nearest(self) -> list[Side]:
        """The side that lies nearest to fair, and then all that cannot be told from it. None, if nothing is fair."""
        best, *others = sorted(self.sides, key=lambda side: round(side.distance, 9))
        pairs = math.comb(len(self.sides), 2)
        level = (each for each in others if verdict(self._lead(best, each), among=pairs).side <= 0)
        return [best, *level] if all(side.aims for side in self.sides) else []

    def _lead(self, best: Side, other: Side) -> Estimate:
        """By the method of batch means, since the figures of one table are far from independent."""
        lead, leads = other.distance - best.distance, [b - a for a, b in zip(best.batches, other.batches, strict=True)]
        if self.comparison.budget.exact:
            return Estimate.known(lead)
        if len(leads) < 2 or not all(map(math.isfinite, leads)):  # in a small batch, someone may never play
            return Estimate(lead, -math.inf, math.inf)
        return Estimate.of(lead, Student(lead, statistics.stdev(leads) / len(leads) ** 0.5, len(leads) - 1))


def measure(tuner: Tuner[Any], variants: Mapping[str, Any], budget: Budget) -> Lineup:
    """`tuner` has the study, and the game as it stands. After Ctrl-C it gives the games so far."""
    study, before = tuner.study, tuner.variant
    for variant in variants.values():
        before, _ = study.lined_up(before, variant)
    afters = [study.lined_up(before, variant)[1] for variant in variants.values()]
    sides = Sides(study, before, afters[0], None, afters)
    budget = budget.or_games(study.default_games // 2)
    tuners = [replace(tuner, variant=each) for each in (before, *afters)]
    aimed = [_aims(each, sides.gauges.shared, budget) for each in tuners]
    experiment = Experiment(study, sides.gauges.shared, [before, *afters])
    batches = _batches(experiment, list({gauge: None for aims, _ in aimed for gauge in aims}), budget)
    comparison = compared(sides, experiment, budget)
    figures = [
        {diff.gauge: diff.before for diff in comparison.steps[0]},
        *({diff.gauge: diff.after for diff in step} for step in comparison.steps),
    ]
    lineup = [
        _side(name, tuners[place], figures[place], aimed[place][0], [each[place] for each in batches])
        for place, name in enumerate((NOW, *variants))
    ]
    return Lineup(comparison, lineup, aimed[0][1])


def _aims(tuner: Tuner[Any], gauges: Sequence[Gauge], budget: Budget) -> tuple[dict[Gauge, Aim], str]:
    """Each side has its own, since a new initiative makes another strength fair."""
    try:
        with quietly():
            texts, purpose = tuner.default_targets(budget)
    except InputError:
        return {}, ""
    aims = (aim for text in texts for aim in Target.read(text).aims_among(gauges))
    return {aim.gauge: aim for aim in aims}, purpose


def _batches(experiment: Experiment[Any], gauges: Sequence[Gauge], budget: Budget) -> list[list[dict[Gauge, float]]]:
    """The figures of each batch of games, by side. The games are kept, and count towards the comparison."""
    games = budget.games or (games_for(budget.precision) // 4 if budget.precision else 0)
    sums: list[list[dict[Gauge, float]]] = [[dict.fromkeys(gauges, 0.0) for _ in experiment.variants]]
    for count in range(1, _BATCHES + 1) if gauges and games >= _BATCHES else ():
        readings = experiment.read(replace(budget, games=games * count // _BATCHES, precision=None), gauges)
        if experiment.partial:
            raise KeyboardInterrupt
        sums.append([{each.gauge: count * each.value.value for each in side} for side in readings])
    return [
        [{gauge: now[gauge] - was[gauge] for gauge in gauges} for was, now in zip(earlier, later, strict=True)]
        for earlier, later in itertools.pairwise(sums)
    ]


def _side(
    name: str,
    tuner: Tuner[Any],
    figures: Mapping[Gauge, Estimate],
    aims: Mapping[Gauge, Aim],
    batches: Sequence[Mapping[Gauge, float]],
) -> Side:
    """A batch's gaps count in the directions that all the games show, or luck would only ever widen them."""
    known = {gauge: aim for gauge, aim in aims.items() if not math.isnan(figures[gauge].value)}
    scales = {gauge: _scale(aim, figures[gauge].value) for gauge, aim in known.items()}

    def distance(values: Mapping[Gauge, float]) -> float:
        gaps = [(values[gauge] - middle) * slope for gauge, (middle, slope) in scales.items()]
        return sum(gaps) / max(len(gaps), 1)

    whole, each = distance({gauge: figures[gauge].value for gauge in known}), list(map(distance, batches))
    return Side(name, tuner, figures, known, whole, each if all(map(math.isfinite, each)) else [math.nan] * len(each))


def _scale(aim: Aim, value: float) -> tuple[float, float]:
    """Where the gap is counted from, and what one unit of it counts. Of a range with one end, only an excess does."""
    if math.isfinite(width := aim.high - aim.low):
        middle = aim.low + width / 2
        return middle, math.copysign(2 / (width or 1), value - middle)
    end = aim.low if math.isfinite(aim.low) else aim.high
    return end, 0.0 if aim.low <= value <= aim.high else math.copysign(1 / (abs(end) or 1), value - end)


def leading_gauges(lineup: Lineup) -> list[Gauge]:
    """One kind of figure at one table: that of the largest change among those with an aim. The changed come first."""
    comparison, aims = lineup.comparison, lineup.sides[0].aims
    main = [diff for diff in credible(comparison.diffs) if not diff.gauge.is_detail]
    changed = {name for side in lineup.sides for name in changes_in(lineup, side).changed}

    def rank(diff: Any) -> tuple[Any, ...]:
        return changed.isdisjoint(diff.gauge.name[1:]), diff.gauge not in aims, diff.rank

    lead = min(main, key=rank).gauge
    alike = [diff for diff in main if diff.gauge.name[0] == lead.name[0] and diff.gauge.cell == lead.cell]
    moved = [diff for diff in alike if any(each.size for each in comparison.along(diff.gauge))]
    return [diff.gauge for diff in sorted(moved or alike, key=rank)]


def changes_in(lineup: Lineup, side: Side) -> Sides[Any]:
    variant = side.tuner.variant
    return replace(lineup.comparison.sides, after=variant, afters=[variant])
