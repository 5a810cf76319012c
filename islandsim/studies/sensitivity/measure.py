"""A sensitivity analysis: how far other guesses at a whole game's unknown figures move its win rates.

One group of figures is varied at a time, on common random numbers. The intervals hold together over every guess and
crew (Bonferroni), though the largest of many changes tends to be a little overstated. It shows how much a plausible
error would matter, not how wrong a guess is: the real cards may lie outside both guesses, and groups may act together.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from islandsim.content.box.parts import IN_BATTLE, IN_STORY
from islandsim.content.variant import Variant
from islandsim.studies.sensitivity.figures import MEMBERS, SheetFigure, figures_behind
from islandsim.studies.sensitivity.guesses import Group, groups_of
from simcore.run.budget import Budget
from simcore.run.tally import Metric
from simcore.stats.estimates import Estimate, Verdict, verdict
from simcore.stats.samples import Cell, Sample
from simcore.study import Study

_GAMES_IN_ALL = {IN_STORY: 120_000, IN_BATTLE: 48_000}  # shared among the guesses, beside a run of the default size
_USUAL_PRECISION = 0.01  # of such a run
_USUAL_TURNS = 4 * 7  # of Battle Crews; longer games are played less often
_GUESSES_AT_ONCE = 10
_FEWEST_GAMES = 100


@dataclass(frozen=True)
class GuessEffect:
    """What one guess does to the win rate that it moves most."""

    group: Group
    guess: str
    crew: str  # none in Story mode
    before: Estimate
    after: Estimate
    verdict: Verdict  # on the change, which holds together with those on every guess and crew

    @property
    def change(self) -> Estimate:
        return self.verdict.interval

    @property
    def is_clear(self) -> bool:
        return self.verdict.side != 0

    @property
    def rank(self) -> tuple[bool, float]:
        return self.is_clear, abs(self.change.value)


@dataclass(frozen=True)
class Sensitivity:
    mode: str
    cell: Cell
    figures: Sequence[SheetFigure]
    groups: Sequence[Group]
    effects: Sequence[GuessEffect] = ()  # the clear ones first, then by size; none if no guess was played
    games: int = 0  # of each guess
    partial: bool = False

    @property
    def by_group(self) -> list[GuessEffect]:
        """The first of `effects` for each group."""
        first: dict[str, GuessEffect] = {}
        for effect in self.effects:
            first.setdefault(effect.group.name, effect)
        return list(first.values())

    @property
    def untried(self) -> list[tuple[str, str]]:
        """The sheet and column of the guessed figures that no other guess varies."""
        tried = {(group.sheet, column) for group in self.groups for column in group.columns}
        assumed = dict.fromkeys((each.sheet, each.column) for each in self.figures if each.is_assumed)
        return [(sheet, column) for sheet, column in assumed if (sheet, column) not in tried and column != MEMBERS]


def measure_sensitivity(study: Study[Variant], mode: str, cell: Cell, variant: Variant, budget: Budget) -> Sensitivity:
    """Plays `cell` again under other guesses, on the same luck. `budget` is that of the result itself."""
    metrics = tuple(each for each in cell.metrics if each.name.partition(".")[0] in ("crew_win_rate", "win_rate"))
    if mode == IN_BATTLE:
        playing = [crew for crew in variant.box.crews if crew.name in map(_crew_of, metrics)]
        variant = variant.with_box(replace(variant.box, crews=playing))
    figures = figures_behind(variant, mode)
    groups = groups_of(variant, mode, figures)
    unplayed = Sensitivity(mode, cell, figures, groups)
    if not groups:
        return unplayed
    guesses = [guess.variant for group in groups for guess in group.guesses]
    budget = replace(budget, games=_games(study, mode, cell, budget, 1 + len(guesses)), precision=None)
    try:
        first, *others = _play(study, replace(cell, metrics=metrics, histograms=()), variant, guesses, budget)
    except KeyboardInterrupt:
        return replace(unplayed, partial=True)
    effects = sorted(_effects(groups, first, others), key=lambda effect: effect.rank, reverse=True)
    return replace(unplayed, effects=effects, games=first.games)


def _play(
    study: Study[Variant], cell: Cell, variant: Variant, guesses: Sequence[Variant], budget: Budget
) -> list[Sample]:
    """The variant, then each guess. A few go at a time, since every thread holds a copy of each."""
    samples: list[Sample] = []
    for start in range(0, len(guesses), _GUESSES_AT_ONCE):
        measurement = study.play([cell], [variant, *guesses[start : start + _GUESSES_AT_ONCE]], budget)
        if measurement.partial:
            raise KeyboardInterrupt
        samples += [sample for (sample,) in measurement.samples[1 if start else 0 :]]
    return samples


def _games(study: Study[Variant], mode: str, cell: Cell, budget: Budget, variants: int) -> int:
    """For each variant. It is never more than the result itself had."""
    asked = budget.games or study.default_games
    if budget.precision:
        asked = math.ceil(asked * (_USUAL_PRECISION / budget.precision) ** 2)
    length = max(1, cell.labels["players"] * cell.labels.get("rounds", 0) / _USUAL_TURNS)
    share = _GAMES_IN_ALL[mode] * asked / study.default_games / variants / length
    return min(asked, max(1, round(share / _FEWEST_GAMES)) * _FEWEST_GAMES)


def _effects(groups: Sequence[Group], first: Sample, others: Sequence[Sample]) -> Iterator[GuessEffect]:
    metrics, guesses = first.cell.metrics, [(group, guess) for group in groups for guess in group.guesses]
    for (group, guess), sample in zip(guesses, others, strict=True):
        changes = {each: verdict(sample.difference(each.name), among=len(guesses) * len(metrics)) for each in metrics}
        effects = (
            GuessEffect(group, guess.told(_crew_of(each)), _crew_of(each), first[each.name], sample[each.name], change)
            for each, change in changes.items()
            if not math.isnan(change.interval.value)  # in a very short run, a crew may not have played
        )
        yield max(effects, key=lambda effect: effect.rank)


def _crew_of(metric: Metric) -> str:
    return metric.name.partition(".")[2]
