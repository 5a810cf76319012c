"""From targets to confirmed proposals: chooses the levers, searches, and judges the finalists on fresh games.

A search favours lucky plans (the winner's curse), so each finalist is judged on games that had no part in choosing it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from simcore.inputs.errors import InputError, quietly
from simcore.jit.streams import luck_key
from simcore.judging.differences import Difference, Experiment, MovedMetric, differences, moved_metrics
from simcore.judging.targets import MET, MISSED, UNDECIDED, Aim, Target, all_of
from simcore.judging.tune.levers import Edit, Lever, Plan, Tuner, extent, in_order, repeats
from simcore.judging.tune.race import EXACT, NO_CHANGE, Evaluation, Evaluator, Race, TargetRanges, rungs_up_to
from simcore.judging.tune.search import ALTERNATIVES, Search
from simcore.run.budget import Budget, TooLargeError, games_for
from simcore.stats.estimates import Estimate
from simcore.study import BOT, Facts, Gauge, V

SHORT_LIST = 3  # of edits. A longer one belongs in a table, not in a sentence
_FIRST_GAMES = 300  # behind each figure, at least, before any plan is dropped
_FEWEST_GAMES = 100  # of each cell
_FIRST_FRESH_GAMES = 2500
_FURTHER_DOUBLINGS = 4  # of the study's usual games, while it is open whether the game needs any change


@dataclass(frozen=True)
class Proposal:
    """A plan, and how each aim stands under it. The empty plan is the game as it is."""

    plan: Plan
    games: int  # of each cell; none, if the odds are exact
    figures: Sequence[Estimate]  # for each aim
    verdicts: Sequence[str]
    misses: Sequence[float]  # how far each is out of range, in half-widths of it
    also_moved: Sequence[MovedMetric] = ()
    is_confirmed: bool = True  # or else its figures are those of the games that chose it

    @property
    def verdict(self) -> str:
        return all_of([*self.verdicts, MET if self.is_confirmed else UNDECIDED])

    @property
    def loss(self) -> float:
        return sum(miss**2 for miss in self.misses)

    @property
    def worst(self) -> list[int]:
        """The places of the aims, the furthest out of range first."""
        order = (MISSED, UNDECIDED, MET)
        return sorted(range(len(self.misses)), key=lambda at: (order.index(self.verdicts[at]), -abs(self.misses[at])))


def confirmed(
    evaluator: Evaluator[V], ranges: TargetRanges, plan: Plan, looks: Sequence[int], plans: int = 1
) -> Proposal:
    """Plays the plan look by look until its verdict is clear. The intervals allow for every aim, look and plan."""
    for games in looks:
        evaluator.expect(len(evaluator.touched(plan) or evaluator.cells), games)
        proposal = _judged(evaluator, ranges, _read(evaluator, plan, games), len(looks) * plans)
        if proposal.verdict != UNDECIDED:
            break
    return proposal


def as_raced(race: Race[V], plan: Plan) -> Proposal:
    """The plan as a proposal on the games of the search. It is unconfirmed, unless its odds are exact."""
    evaluation = race.evaluations[plan]
    return replace(
        _judged(race.evaluator, race.ranges, evaluation, len(race.rungs)), is_confirmed=evaluation.games == EXACT
    )


def _judged(evaluator: Evaluator[V], ranges: TargetRanges, evaluation: Evaluation, chances: int) -> Proposal:
    figures, among = [evaluator.estimate(evaluation, aim) for aim in evaluator.aims], len(evaluator.aims) * chances
    verdicts = [aim.verdict(figure, among) for aim, figure in zip(evaluator.aims, figures, strict=True)]
    return Proposal(evaluation.plan, evaluation.games, figures, verdicts, ranges.misses(evaluation.values).tolist())


def _read(evaluator: Evaluator[V], plan: Plan, games: int) -> Evaluation:
    try:
        return evaluator.read(plan, games)
    except InputError:
        if games != EXACT:
            raise
        return evaluator.read(plan, evaluator.study.default_games)  # it is too large to solve


def best_of(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Those to offer: those that meet the aims, the smallest first; then close calls; misses only if none is met."""

    def rank(each: Proposal) -> tuple[bool, bool, float, tuple[int, int]]:
        return each.verdict == MISSED, each.verdict != MET, round(each.loss, 12), extent(each.plan)

    chosen: list[Proposal] = []
    for each in sorted(proposals, key=rank):
        better = [other.plan for other in chosen if other.verdict == MET]
        is_repeat = any(repeats(each.plan, plan) for plan in better)
        if not is_repeat and not (better and each.verdict == MISSED):
            chosen.append(each)
    return chosen[: ALTERNATIVES + 1]


def with_side_effects(evaluator: Evaluator[V], proposals: Sequence[Proposal], games: int) -> list[Proposal]:
    """The proposals, each with the metrics that it moves and that no target names."""
    study, variant = evaluator.study, evaluator.tuner.variant
    aimed = {_subject(aim.gauge, is_detail) for aim in evaluator.aims for is_detail in (False, True)}
    own_cells = {aim.gauge.sources[0][0] for aim in evaluator.aims if len(aim.gauge.sources) == 1}
    edits = {edit.name for each in proposals for edit in each.plan}
    cells = study.cells(variant)
    touched = {place for place, cell in enumerate(cells) if any(evaluator.tuner.touches(name, cell) for name in edits)}
    gauges = [
        gauge
        for gauge in study.gauges(variant)
        if _subject(gauge, gauge.is_detail) not in aimed
        # A detail of the aims' own cells would only say the same again.
        and any(at in touched and not (gauge.is_detail and at in own_cells) for at, _ in gauge.sources)
    ]
    if not gauges:
        return list(proposals)
    experiment = Experiment(study, gauges, [variant, *(evaluator.changed(each.plan) for each in proposals)])
    budget = replace(evaluator.budget, games=games or None, precision=None, exact=games == EXACT)
    before, *after = experiment.read(budget)
    if experiment.partial:
        raise KeyboardInterrupt
    moved = (differences(before, readings, len(proposals)) for readings in after)
    return [replace(each, also_moved=_worth_telling(found)) for each, found in zip(proposals, moved, strict=True)]


def _worth_telling(found: Sequence[Difference]) -> list[MovedMetric]:
    """First those that a playtest could show. Details serve if nothing broader could be."""
    told = moved_metrics(found)
    if not any(metric.main.is_noticeable for metric in told):
        details = _each_once(moved_metrics(found, details=True))
        told += [metric for metric in details if metric.main.is_noticeable or not told]
    return sorted(told, key=lambda metric: not metric.main.is_noticeable)


def _each_once(details: Sequence[MovedMetric]) -> list[MovedMetric]:
    """A against B says as much as B against A."""
    firsts: dict[frozenset[str], MovedMetric] = {}
    for metric in details:
        firsts.setdefault(frozenset(metric.main.gauge.name), metric)
    return list(firsts.values())


def _subject(gauge: Gauge, is_detail: bool) -> tuple[object, ...]:
    """The same figure with other bots is no news, and nor is a detail about the same character."""
    return (gauge.name[1:] if is_detail else ()) or gauge.name, *(each for each in gauge.cell.items() if each[0] != BOT)


class Conclusion(StrEnum):
    """What the answer comes to."""

    NO_CHANGE_NEEDED = "no_change_needed"
    CHANGE_FOUND = "change_found"
    TOO_FEW_GAMES = "too_few_games"  # to tell whether the game as it stands, or some change, meets the targets
    NONE_FOUND = "none_found"
    NONE_EXISTS = "none_exists"  # every allowed change surely misses
    INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class TuneOptions:
    """What the designer asked of `tune`: the options of the same names."""

    targets: Sequence[str] = ()
    vary: Sequence[str] = ()
    vary_assumed: bool = False
    max_edits: int | None = None


@dataclass(frozen=True, kw_only=True)
class Tuning(Facts[V]):
    """What a search came to."""

    tuner: Tuner[V]
    options: TuneOptions
    targets: Sequence[str]
    purpose: str  # the default targets in a few words
    aims: Sequence[Aim]
    before: Proposal
    proposals: Sequence[Proposal]  # the best first
    search: Search[V] | None  # None, unless the game as it stands surely misses a target
    left_alone: Sequence[str]  # the assumed figures that would have been levers
    fresh: Evaluator[V]

    @property
    def best(self) -> Proposal:
        """The first proposal; or the game as it stands, if no change is proposed."""
        return self.proposals[0]

    @property
    def changing(self) -> list[Proposal]:
        """The proposals that change something."""
        return [each for each in self.proposals if each.plan]

    def edits_of(self, plan: Plan) -> list[Edit]:
        """A plan's edits by name; or, of a long list, from the one that does most."""
        return self.search.by_worth(plan) if self.search and len(plan) > SHORT_LIST else in_order(plan)

    @property
    def worst_first(self) -> list[int]:
        """The places of the aims that are or would be out of range: each metric's worst before any one's second."""
        order = self.before.worst
        off = [at for at in order if self.before.verdicts[at] != MET or self.best.verdicts[at] != MET] or order
        firsts = {self.aims[at].gauge.name: at for at in reversed(off)}.values()
        return sorted(off, key=lambda at: at not in firsts)

    @property
    def widest_spread(self) -> tuple[int, int] | None:
        """The places of a metric's lowest and highest aim, if the best change leaves them surely too far apart.

        They then differ by more than the range is wide, so no handicap can meet the target.
        """
        metrics: dict[object, list[int]] = {}
        for at, aim in enumerate(self.aims):
            metrics.setdefault((aim.gauge.name, aim.low, aim.high), []).append(at)
        figures, excess = self.best.figures, {}
        for places in metrics.values():
            low, high = (end(places, key=lambda at: figures[at].value) for end in (min, max))
            excess[low, high] = figures[high].low - figures[low].high - (self.aims[low].high - self.aims[low].low)
        return max((pair for pair in excess if excess[pair] > 0), key=excess.__getitem__, default=None)

    @property
    def unsettled(self) -> list[Plan]:
        """The changes that the search could not rule out, and that had no fresh games."""
        if self.search is None:
            return []
        return [plan for plan in self.search.race.close if plan not in self.fresh.plans]

    @cached_property
    def may_have_misjudged(self) -> bool:
        """Whether some change was dropped on the games of bots that had not practised it."""
        dropped = self.search.race.evaluations.keys() - self.fresh.plans if self.search else ()
        return any(self.tuner.is_only_screened(self.fresh.changed(plan)) for plan in dropped)

    @property
    def conclusion(self) -> Conclusion:
        search, best = self.search, self.proposals[0]
        if best.verdict == MET:
            return Conclusion.CHANGE_FOUND if best.plan else Conclusion.NO_CHANGE_NEEDED
        if self.partial:
            return Conclusion.INTERRUPTED
        if search is None or best.verdict == UNDECIDED or self.unsettled:
            return Conclusion.TOO_FEW_GAMES
        if search.exhausted == search.longest and not search.race.clear and not self.may_have_misjudged:
            return Conclusion.NONE_EXISTS
        return Conclusion.NONE_FOUND


def measure(tuner: Tuner[V], options: TuneOptions, budget: Budget) -> Tuning[V]:
    """Looks for the smallest changes that meet the targets: the fewest edits, and then the fewest steps.

    Only a sure miss starts a search, so a game that meets its targets is given an edit in at most 5% of runs. After
    Ctrl-C it gives the best so far, without side effects.
    """
    if tuner.solves_quickly:
        try:
            return _measure(tuner, options, budget, solving=True)
        except TooLargeError:  # which may be so of just one of the changes that it tries
            if budget.exact:
                raise
    return _measure(tuner, options, budget, solving=False)


def _measure(tuner: Tuner[V], options: TuneOptions, budget: Budget, solving: bool) -> Tuning[V]:
    study = tuner.study
    asked, named = tuner.asked_levers(options.vary)
    written = [Target.read(text) for text in options.targets]
    gauges, cells = study.gauges(tuner.variant), study.cells(tuner.variant)
    texts, purpose = (list(options.targets), "") if written else tuner.default_targets(budget)
    targets = written or map(Target.read, texts)
    aims = _merged([aim for target in targets for aim in target.reachable_aims(gauges, cells)])

    evaluator = Evaluator(tuner, tuner.searching, aims, budget)
    rungs, looks = ([EXACT], [EXACT]) if solving else _schedule(evaluator, budget)
    race = Race(evaluator, rungs)
    fresh = Evaluator(tuner, study, aims, replace(budget, seed=luck_key(budget.seed, ("confirmation",)) % 2**63))
    before = confirmed(fresh, race.ranges, NO_CHANGE, _with_further_looks(looks, budget))
    search, left_alone, proposals, partial = None, [], [before], False
    if before.verdict == MISSED:
        levers = [lever for lever in asked or _sensible_levers(race) if lever.values]
        if not options.vary_assumed:
            left_alone = [each.name for each in levers if tuner.is_assumed(each.name) and each.name not in named]
        search = Search(race, [lever for lever in levers if lever.name not in left_alone], options.max_edits)
        proposals, partial = _searched(search, fresh, looks)
    return Tuning(
        variant=tuner.variant,
        budget=budget,
        samples=fresh.samples,
        partial=partial,
        tuner=tuner,
        options=options,
        targets=texts,
        purpose=purpose,
        aims=aims,
        before=before,
        proposals=proposals or [before],
        search=search,
        left_alone=left_alone,
        fresh=fresh,
    )


def _searched(search: Search[V], fresh: Evaluator[V], looks: Sequence[int]) -> tuple[list[Proposal], bool]:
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
    """One aim for each gauge: where two targets name it, both must hold."""
    merged: dict[object, Aim] = {}
    for aim in aims:
        other = merged.get(aim.gauge, aim)
        merged[aim.gauge] = both = Aim(aim.gauge, max(aim.low, other.low), min(aim.high, other.high))
        if both.low > both.high:
            raise InputError(
                f"Two targets for {aim.gauge.metric} have no value in common. Drop or widen one.", option="targets"
            )
    return list(merged.values())


def _schedule(evaluator: Evaluator[V], budget: Budget) -> tuple[list[int], list[int]]:
    """The games of each cell at which the search looks, and at which the confirmation does."""
    cap = budget.games or evaluator.study.default_games
    if budget.precision:
        cap = games_for(budget.precision)
    shared = min(len(aim.gauge.sources) for aim in evaluator.aims)
    rungs = rungs_up_to(evaluator.tuner.games_to_choose(cap), max(_FIRST_GAMES // shared, _FEWEST_GAMES), 4)
    if budget.exact:  # slow to solve, so games weed out the hopeless first
        evaluator.read(NO_CHANGE, EXACT)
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
    faults = [(aim.gauge, side) for aim, side in zip(race.evaluator.aims, sides, strict=True) if side]
    return race.evaluator.tuner.sensible_levers(
        faults or [(aim.gauge, way) for aim in race.evaluator.aims for way in (1, -1)]
    )
