"""From a question to confirmed proposals: choose the levers, search, and judge the finalists on fresh games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic

import numpy as np

from simcore.inputs.errors import InputError, quietly
from simcore.jit.streams import luck_key
from simcore.judging.targets import MET, MISSED, UNDECIDED, Aim, Target
from simcore.judging.tuning.bench import EXACT, NO_CHANGE, Bench
from simcore.judging.tuning.levers import Lever, Plan
from simcore.judging.tuning.proposals import Proposal, as_raced, best_of, confirmed, with_side_effects
from simcore.judging.tuning.race import Race, rungs_up_to
from simcore.judging.tuning.search import Search
from simcore.judging.tuning.tuner import Tuner
from simcore.run.budget import Budget
from simcore.study import V

_FIRST_GAMES = 300  # behind each figure, at least, before any plan is dropped
_FEWEST_GAMES = 100  # of each cell
_FIRST_FRESH_GAMES = 2500
_ENOUGH_TO_CHOOSE = 10_000  # beyond this, the search plays a quarter of what the confirmation may
_WIDEST_MARGIN = 0.98  # of a rate after one game
_FURTHER_DOUBLINGS = 4  # of the study's usual games, while it is open whether the game needs any change


class Conclusion(StrEnum):
    """What the answer comes to."""

    NO_CHANGE_NEEDED = "no_change_needed"
    CHANGE_FOUND = "change_found"
    TOO_FEW_GAMES = "too_few_games"  # to tell whether the game as it stands, or some change, meets the targets
    NONE_FOUND = "none_found"
    NONE_EXISTS = "none_exists"  # every allowed change surely misses
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class Request:
    targets: Sequence[str] = ()
    vary: Sequence[str] = ()
    vary_assumed: bool = False
    max_edits: int | None = None


@dataclass(frozen=True)
class Outcome(Generic[V]):
    tuner: Tuner[V]
    request: Request
    targets: Sequence[str]
    purpose: str  # the default targets in a few words
    aims: Sequence[Aim]
    before: Proposal
    proposals: Sequence[Proposal]  # the best first
    search: Search[V] | None  # None, unless the game as it stands surely misses a target
    left_alone: Sequence[str]  # the assumed figures that would have been levers
    fresh: Bench[V]
    partial: bool = False  # Ctrl-C cut it short, so side effects were not measured

    @property
    def unsettled(self) -> list[Plan]:
        """The changes that the search could not rule out, and that had no fresh games."""
        if self.search is None:
            return []
        return [plan for plan in self.search.race.close if plan not in self.fresh.plans]

    @property
    def conclusion(self) -> Conclusion:
        search, best = self.search, self.proposals[0]
        if best.verdict == MET:
            return Conclusion.CHANGE_FOUND if best.plan else Conclusion.NO_CHANGE_NEEDED
        if self.partial:
            return Conclusion.INTERRUPTED
        if search is None or best.verdict == UNDECIDED or self.unsettled:
            return Conclusion.TOO_FEW_GAMES
        if search.exhausted == search.longest and not search.race.clear:
            return Conclusion.NONE_EXISTS
        return Conclusion.NONE_FOUND


def find_proposals(tuner: Tuner[V], request: Request, budget: Budget) -> Outcome[V]:
    study = tuner.study
    asked, named = tuner.asked_levers(request.vary)
    written = [Target.read(text) for text in request.targets]
    gauges, cells = study.gauges(tuner.variant), study.cells(tuner.variant)
    texts, purpose = (list(request.targets), "") if written else tuner.default_targets(budget)
    targets = written or map(Target.read, texts)
    aims = _merged([aim for target in targets for aim in target.reachable_aims(gauges, cells)])

    bench = Bench(tuner, tuner.searching, aims, budget)
    rungs, looks = _schedule(bench, budget)
    race = Race(bench, rungs)
    fresh = Bench(tuner, study, aims, replace(budget, seed=luck_key(budget.seed, ("confirmation",)) % 2**63))
    before = confirmed(fresh, race.ranges, NO_CHANGE, _with_further_looks(looks, budget))
    if before.verdict != MISSED:
        return Outcome(tuner, request, texts, purpose, aims, before, [before], None, [], fresh)

    levers = [lever for lever in asked or _sensible_levers(race) if lever.values]
    held = [each.name for each in levers if tuner.is_assumed(each.name) and each.name not in named]
    left_alone = [] if request.vary_assumed else held
    search = Search(race, [lever for lever in levers if lever.name not in left_alone], request.max_edits)
    proposals, partial = _searched(search, fresh, looks)
    return Outcome(
        tuner, request, texts, purpose, aims, before, proposals or [before], search, left_alone, fresh, partial
    )


def _searched(search: Search[V], fresh: Bench[V], looks: Sequence[int]) -> tuple[list[Proposal], bool]:
    """The proposals, and whether Ctrl-C cut them short. Then they are the best so far."""
    race = search.race
    plans: list[Plan] = []
    judged: dict[Plan, Proposal] = {}
    try:
        with quietly():
            search.run()
            plans = search.finalists()
        chances = len(plans) + bool(race.clear)  # one more may follow
        for plan in plans:
            judged[plan] = confirmed(fresh, race.ranges, plan, looks, chances)
        if race.clear and not any(each.verdict == MET for each in judged.values()):
            with quietly():
                bolder = search.bolder(plans[0])
            if bolder and bolder not in judged:
                plans.append(bolder)
                judged[bolder] = confirmed(fresh, race.ranges, bolder, looks, chances)
        proposals = best_of(list(judged.values()))
        solved = all(each.games == EXACT for each in proposals)
        games = EXACT if solved else -(-(looks[0] or fresh.study.default_games) // 2)
        return with_side_effects(fresh, proposals, games), False
    except KeyboardInterrupt:
        plans = plans or search.finalists(may_play=False)
        return best_of([judged.get(plan) or as_raced(race, plan) for plan in plans]), True


def _merged(aims: Sequence[Aim]) -> list[Aim]:
    """Two targets for one figure must both hold."""
    merged: dict[object, Aim] = {}
    for aim in aims:
        other = merged.get(aim.gauge, aim)
        merged[aim.gauge] = both = Aim(aim.gauge, max(aim.low, other.low), min(aim.high, other.high))
        if both.low > both.high:
            raise InputError(f"Two targets for {aim.gauge.metric} have no value in common. Drop or widen one.")
    return list(merged.values())


def _schedule(bench: Bench[V], budget: Budget) -> tuple[list[int], list[int]]:
    """The games of each cell at which the search looks, and at which the confirmation does."""
    if bench.tuner.solves_quickly:
        try:
            bench.read(NO_CHANGE, EXACT)
            return [EXACT], [EXACT]
        except InputError:
            if budget.exact:
                raise
    cap = budget.games or bench.study.default_games
    if budget.precision:
        cap = math.ceil((_WIDEST_MARGIN / budget.precision) ** 2)
    shared = min(len(aim.gauge.sources) for aim in bench.aims)
    rungs = rungs_up_to(max(cap // 4, min(cap, _ENOUGH_TO_CHOOSE)), max(_FIRST_GAMES // shared, _FEWEST_GAMES), 4)
    if budget.exact:  # slow to solve, so games weed out the hopeless first
        bench.read(NO_CHANGE, EXACT)
        return [*rungs, EXACT], [EXACT]
    return rungs, rungs_up_to(cap, max(_FIRST_FRESH_GAMES, cap // 8), 2)


def _with_further_looks(looks: Sequence[int], budget: Budget) -> list[int]:
    """An amount that the designer gave is a limit, but the study's usual number is not."""
    if budget.games or budget.precision or looks[-1] == EXACT:
        return list(looks)
    return [*looks, *(looks[-1] * 2**step for step in range(1, _FURTHER_DOUBLINGS + 1))]


def _sensible_levers(race: Race[V]) -> list[Lever]:
    """For the aims that are missed or nearly so; if chance hides which those are, for all."""
    ranges, values = race.ranges, race.start.values
    # Mending one figure moves the others, and may push out those that are near an edge.
    near = np.maximum(ranges.inset, np.minimum(ranges.unit, ranges.high - ranges.low) / 4)
    sides = np.sign(np.nan_to_num(ranges.misses(values, near))).astype(int).tolist()
    faults = [(aim.gauge, side) for aim, side in zip(race.bench.aims, sides, strict=True) if side]
    return race.bench.tuner.sensible_levers(faults or [(aim.gauge, way) for aim in race.bench.aims for way in (1, -1)])
