"""Chooses which plans to race, the shortest first.

While the plans of a length are few, all are raced. Beyond that a `Forecast` picks them by beam search.
"""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Generic

import numpy as np
from scipy.special import expit, logit

from simcore.judging.targets import Aim
from simcore.judging.tune.levers import Edit, Lever, Plan, changes_of, extent, in_order, names_in
from simcore.judging.tune.race import NO_CHANGE, Evaluation, Race, TargetRanges
from simcore.stats.ratings import Floats
from simcore.study import V

_KEPT = 24  # plans, from one round of the beam search to the next
_VARIED = 6
_KEPT_OF_A_STEM = 6
_MOST_ROUNDS = 8
_STEP_COST = 1.01  # a further step must gain this much, or a long list would be all drastic edits
_TINY_LOSS = 1e-12  # so that the smaller of two faultless plans comes first
_RATE_FLOOR = 1e-3

Rows = tuple[int, ...]  # a plan, by the places of its edits


class Forecast:
    """An additive model: it predicts a plan's figures as the sum of its edits' effects, in log-odds for rates."""

    def __init__(
        self, aims: Sequence[Aim], is_rate: Sequence[bool], ranges: TargetRanges, edits: Sequence[Edit]
    ) -> None:
        self.ranges, self.edits, self._is_rate = ranges, edits, np.array(is_rate)
        self._rows = {edit: row for row, edit in enumerate(edits)}
        self._effects = np.zeros((len(edits), len(aims)))
        self._steps = np.array([edit.size for edit in edits])
        self._levers = np.unique([edit.name for edit in edits], return_inverse=True)[1]
        self._metrics = np.unique([aim.gauge.metric for aim in aims], return_inverse=True)[1]

    def learn(self, start: Evaluation, single: Evaluation) -> None:
        """Takes one edit's effect from the same games without and with it, shrunk so that noise does not add up.

        A metric's cells are first taken together, which shows an effect too faint to be seen in any one.
        """
        (edit,) = single.plan
        effect, noise = np.nan_to_num(single.values - start.values), np.nan_to_num(single.noise)
        cells = np.bincount(self._metrics)
        shared_noise = np.sqrt(np.bincount(self._metrics, noise**2)) / cells
        shared = _beyond(np.bincount(self._metrics, effect) / cells, shared_noise / 2)[self._metrics]
        own = _beyond(effect - shared, noise) * (cells[self._metrics] > 1)
        self._effects[self._rows[edit]] = self._linked(start.values + shared + own) - self._linked(start.values)

    def of(self, plan: Plan, anchor: Evaluation) -> Floats:
        """The predicted figures of a plan: those of `anchor`, which was played, plus the predicted difference."""
        return self._unlinked(self._origin(anchor) + self._sum(self._rows[edit] for edit in plan))

    def best(
        self, length: int, anchor: Evaluation, seeds: Iterable[Plan], wanted: Callable[[Plan], bool]
    ) -> list[Plan]:
        """The best `wanted` plans of that length by predicted loss. It adds an edit to each seed, then swaps edits."""
        origin = self._origin(anchor)
        scores: dict[Rows, float] = {}
        stems = {tuple(sorted(self._rows[edit] for edit in seed)) for seed in seeds if len(seed) == length - 1}
        grown: set[Rows] = set()
        best: list[Rows] = []
        for _ in range(_MOST_ROUNDS):
            for stem in sorted(stems - grown):
                scores |= self._grown(stem, origin, wanted)
            grown |= stems
            best = sorted(scores, key=lambda rows: (scores[rows], rows))[:_KEPT]
            stems = {rows[:gap] + rows[gap + 1 :] for rows in best[:_VARIED] for gap in range(length)}
        return list(map(self._plan, best))

    def _grown(self, stem: Rows, origin: Floats, wanted: Callable[[Plan], bool]) -> dict[Rows, float]:
        scores = self.ranges.loss(self._unlinked(origin + self._sum(stem) + self._effects))
        steps = self._steps + self._steps[list(stem)].sum()
        scores = np.log(scores + _TINY_LOSS) + np.log(_STEP_COST) * steps
        free = ~np.isin(self._levers, self._levers[list(stem)])
        found: dict[Rows, float] = {}
        for row in np.argsort(scores, kind="stable").tolist():
            if free[row] and wanted(self._plan(rows := tuple(sorted((*stem, row))))):
                found[rows] = scores[row]
            if len(found) == _KEPT_OF_A_STEM:
                break
        return found

    def _plan(self, rows: Rows) -> Plan:
        return frozenset(self.edits[row] for row in rows)

    def _sum(self, rows: Iterable[int]) -> Floats:
        return np.asarray(self._effects[sorted(rows)].sum(axis=0))

    def _origin(self, anchor: Evaluation) -> Floats:
        return self._linked(anchor.values) - self._sum(self._rows[edit] for edit in anchor.plan)

    def _linked(self, values: Floats) -> Floats:
        """Rates as log-odds, and other figures as they are."""
        return np.where(self._is_rate, logit(np.clip(values, _RATE_FLOOR, 1 - _RATE_FLOOR)), values)

    def _unlinked(self, linked: Floats) -> Floats:
        return np.where(self._is_rate, expit(linked), linked)


def _beyond(effects: Floats, noise: Floats) -> Floats:
    """Shrinks effects to 0 within the noise, and hardly at all far beyond it (Breiman's non-negative garrote, 1995)."""
    clear = np.abs(effects) > noise
    return np.where(clear, effects - noise**2 / np.where(clear, effects, 1), 0.0)


ALTERNATIVES = 3
_MOST_PLANS = 2000  # of one length, for all to be tried
_MOST_CLOSE_CALLS = 30  # with more, the games are too few for trying everything to prove anything
_SPARE_EDITS = 3  # beyond one for each metric that is out of range
_ATTEMPTS = 4  # at each length, each guided by the one before
_RACED_PER_ATTEMPT = 4  # in each attempt
_MOST_SEEDS = 40
_REMEASUREMENTS = 4
_GAIN = 0.05  # of the loss, for a further edit to count as progress
_PATIENCE = 2
_FURTHER_STEPS = 2


class Search(Generic[V]):
    def __init__(self, race: Race[V], levers: Sequence[Lever], most_edits: int | None) -> None:
        """One lever may be free, in a search of single edits: the forecast knows nothing of it."""
        self.race, self.evaluator = race, race.evaluator
        self.levers = [lever for lever in levers if not lever.is_free]
        self._free = next((lever for lever in levers if lever.is_free), None)
        self.longest = min(len(self.levers), most_edits or len(self.levers))
        self.exhausted = 0  # every plan of up to so many edits was raced, or was no smaller than one that works
        self.reached = 0  # the length of the longest plans that were looked for
        misses = race.ranges.misses(race.start.values)
        self._faults = len({aim.gauge.metric for aim, miss in zip(self.evaluator.aims, misses, strict=True) if miss})
        self._guided_reach = most_edits or self._faults + _SPARE_EDITS
        self._remeasured: set[Edit] = set()  # whose effects were measured a second time, on more games
        self._anchor = race.start

    def run(self) -> None:
        """Races plans of one length after another, until enough are clear or longer ones stop helping."""
        race, best, idle = self.race, float(self.race.ranges.loss(self.race.start.values)), 0
        for length in range(1, self.longest + 1):
            already = bool(race.clear)
            if length == 1 or (self.exhausted == length - 1 and not already and self._are_few(length)):
                self._try_all(length)
                self.exhausted = length
            elif length > self._guided_reach or idle >= _PATIENCE:
                break
            else:
                self._try_likeliest(length)
            self.reached = length
            # A second choice may take one edit more, unless the first is a long list already.
            if already or len(race.clear) >= ALTERNATIVES or (race.clear and length > 2):
                break
            loss = min(map(race.loss, self._played(length)), default=best)
            idle = 0 if loss < best * (1 - _GAIN / max(1, self._faults / 4)) else idle + 1
            best = min(best, loss)

    def finalists(self, may_play: bool = True) -> list[Plan]:
        """The plans to confirm: those that seem to meet the aims and any smaller close call, or else the nearest."""
        race = self.race
        clear = different(race.by_extent(race.clear))[:ALTERNATIVES]
        close = [
            plan for plan in race.close if plan and (len(clear) < ALTERNATIVES or extent(plan) < extent(clear[-1]))
        ]
        inside = [plan for plan in close if not race.ranges.misses(race.evaluations[plan].values).any()]
        if clear:
            return [*clear, *filter(race.is_new, race.by_extent(inside))][: ALTERNATIVES + 2]
        likeliest = [*different(race.by_extent(inside))[:2], *race.by_nearness(close)]
        ranked = race.nearest if may_play else race.by_nearness
        return list(dict.fromkeys(likeliest))[:ALTERNATIVES] or self._nearest(ranked)

    def bolder(self, plan: Plan) -> Plan | None:
        """For a plan that fresh games did not bear out: one edit of it taken a little further, if that is safer."""
        race = self.race
        others = [
            plan - {edit} | {other}
            for edit in self.by_worth(plan)[:ALTERNATIVES]
            for lever in self.levers
            for other in lever.edits
            if other.name == edit.name and 0 < other.steps - edit.steps <= _FURTHER_STEPS
        ]
        evaluations = (race.read(each, race.middle) for each in (plan, *others))
        safest = max(filter(None, evaluations), key=lambda evaluation: race.ranges.room(evaluation.values)).plan
        return None if safest == plan else safest

    def by_worth(self, plan: Plan) -> list[Edit]:
        """The plan's edits, from the one that came nearest to the aims by itself. Those of one owner stay together."""

        def alone(edit: Edit) -> float:
            single = frozenset([edit])
            return self.race.loss(single) if single in self.race.evaluations else math.inf

        edits = sorted(in_order(plan), key=alone)
        owners = [edit.owner for edit in edits]
        return sorted(edits, key=lambda edit: owners.index(edit.owner))

    def _nearest(self, ranked: Callable[[Iterable[Plan]], list[Plan]]) -> list[Plan]:
        """If the nearest is a long list, its alternatives are the best half of one, and the best single edit."""
        race = self.race
        tried = [plan for plan in race.evaluations if plan]
        start = float(race.ranges.loss(race.start.values))
        chosen = ranked(tried)[:1]
        length = len(chosen[0]) if chosen else 0
        for most in ((length + 1) // 2, 1) if length > 2 else (length, length):
            taken = set(map(names_in, chosen))
            chosen += ranked(plan for plan in tried if len(plan) <= most and names_in(plan) not in taken)[:1]
        return [plan for plan in chosen if race.loss(plan) < start]

    def _played(self, length: int) -> list[Plan]:
        return [plan for plan in self.race.evaluations if len(plan) == length]

    def _are_few(self, length: int) -> bool:
        counts = [1] + [0] * length  # of the plans of each length
        for lever in self.levers:
            counts = [1, *(mine + shorter * len(lever.values) for shorter, mine in itertools.pairwise(counts))]
        if counts[length] > _MOST_PLANS or len(self.race.close) > _MOST_CLOSE_CALLS:
            return False
        return sum(len(self.evaluator.touched(plan)) for plan in self._all(length)) <= self.evaluator.tuner.most_cases

    def _all(self, length: int) -> list[Plan]:
        levers = itertools.combinations((lever.edits for lever in self.levers), length)
        plans = (frozenset(edits) for chosen in levers for edits in itertools.product(*chosen))
        return sorted(plans, key=lambda plan: (extent(plan), str(changes_of(plan))))

    def _try_all(self, length: int) -> None:
        race, plans = self.race, self._all(length)
        self.evaluator.expect(sum(len(self.evaluator.touched(plan)) for plan in plans), race.rungs[0])
        for _, alike in itertools.groupby(plans, extent):
            for plan in list(filter(race.is_new, alike)):
                if self._free:
                    self._try_along(plan, self._free)
                else:
                    race.run(plan)
            if len(different(race.clear)) >= ALTERNATIVES:
                return

    def _try_along(self, plan: Plan, free: Lever) -> None:
        """The plan with each value of the free lever in turn, until that has pushed some figure too far."""
        first = None
        for edit in free.edits:
            self.race.run(plan | {edit})
            evaluation = self.race.evaluations.get(plan | {edit})
            if first and evaluation and self.race.overshoots(first, evaluation):
                return
            first = first or evaluation

    @functools.cached_property
    def _forecast(self) -> Forecast:
        race, edits = self.race, [edit for lever in self.levers for edit in lever.edits]
        legal = [edit for edit in edits if race.read(frozenset([edit]), race.rungs[0])]
        forecast = Forecast(self.evaluator.aims, self.evaluator.is_rate, race.ranges, legal)
        for edit in legal:
            self._measure(forecast, edit, race.rungs[0])
        return forecast

    def _measure(self, forecast: Forecast, edit: Edit, games: int) -> None:
        if single := self.race.read(frozenset([edit]), games):
            forecast.learn(self.evaluator.read(NO_CHANGE, games), single)

    def _try_likeliest(self, length: int) -> None:
        race, forecast = self.race, self._forecast
        self.evaluator.expect((_REMEASUREMENTS + 1) * len(self.evaluator.cells), race.middle)
        shorter = [plan for plan in self._played(length - 1) if plan.issubset(forecast.edits)]
        seeds = race.by_nearness(filter(race.is_new, shorter))[:_MOST_SEEDS]
        for attempt in range(_ATTEMPTS):
            plans = self._likeliest(length, seeds)
            promising = [plan for plan in plans if not race.ranges.misses(forecast.of(plan, self._anchor)).any()]
            before = self._anchor
            for plan in different(promising)[:_RACED_PER_ATTEMPT] or plans[:1]:
                if race.is_new(plan):
                    race.run(plan)
                    self._anchor_at(race.read(plan, race.middle))
            if len(different(race.clear)) >= ALTERNATIVES:
                return
            if not promising:
                if self._anchor is not before or not plans or (attempt > 1 and self.evaluator.played):
                    return
                for edit in plans[0] ^ before.plan:  # one of these promised more than it gave
                    self._measure(forecast, edit, race.middle)
                    self._remeasured.add(edit)

    def _likeliest(self, length: int, seeds: Sequence[Plan]) -> list[Plan]:
        """An edit may look good by luck, so those of the best plan play more games, and the plans are ranked anew."""
        race, forecast = self.race, self._forecast

        def ranked() -> list[Plan]:
            return forecast.best(length, self._anchor, seeds, lambda plan: not race.has_run(plan) and race.is_new(plan))

        plans = ranked()
        for _ in range(_REMEASUREMENTS if race.middle != race.rungs[0] else 0):
            doubtful = [edit for plan in plans[:1] for edit in plan if edit not in self._remeasured]
            if not doubtful:
                break
            for edit in doubtful:
                self._measure(forecast, edit, race.rungs[1])
                self._remeasured.add(edit)
            plans = ranked()
        return plans

    def _anchor_at(self, evaluation: Evaluation | None) -> None:
        if evaluation and self.race.ranges.loss(evaluation.values) < self.race.ranges.loss(self._anchor.values):
            self._anchor = evaluation


def different(plans: Sequence[Plan]) -> list[Plan]:
    """The plans, without any that changes the same settings as an earlier one."""
    firsts: dict[frozenset[str], Plan] = {}
    for plan in plans:
        firsts.setdefault(names_in(plan), plan)
    return list(firsts.values())
