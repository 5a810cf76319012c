"""A search favours the lucky, so each finalist is judged on games that played no part in choosing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simcore.inputs.errors import InputError
from simcore.judging.meter import Meter
from simcore.judging.moves import Move, Shift, moves, shifts
from simcore.judging.targets import MET, MISSED, UNDECIDED, all_of
from simcore.judging.tuning.bench import EXACT, Bench, Trial
from simcore.judging.tuning.levers import Plan, extent, repeats
from simcore.judging.tuning.race import Race
from simcore.judging.tuning.ranges import Ranges
from simcore.judging.tuning.search import ALTERNATIVES
from simcore.stats.estimates import Estimate
from simcore.study import BOT, Gauge, V


@dataclass(frozen=True)
class Proposal:
    plan: Plan
    games: int  # of each cell; none, if the odds are exact
    figures: Sequence[Estimate]  # for each aim
    verdicts: Sequence[str]
    misses: Sequence[float]  # how far each is out of range, in half-widths of it
    also_moved: Sequence[Shift] = ()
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


def confirmed(bench: Bench[V], ranges: Ranges, plan: Plan, looks: Sequence[int], plans: int = 1) -> Proposal:
    """It plays until the verdict is clear. The intervals allow for every aim, look and plan."""
    for games in looks:
        bench.expect(len(bench.touched(plan) or bench.cells), games)
        proposal = _judged(bench, ranges, _read(bench, plan, games), len(looks) * plans)
        if proposal.verdict != UNDECIDED:
            break
    return proposal


def as_raced(race: Race[V], plan: Plan) -> Proposal:
    """With no further games. Only exact odds need no confirming."""
    trial = race.trials[plan]
    return replace(_judged(race.bench, race.ranges, trial, len(race.rungs)), is_confirmed=trial.games == EXACT)


def _judged(bench: Bench[V], ranges: Ranges, trial: Trial, chances: int) -> Proposal:
    figures, among = [bench.estimate(trial, aim) for aim in bench.aims], len(bench.aims) * chances
    verdicts = [aim.verdict(figure, among) for aim, figure in zip(bench.aims, figures, strict=True)]
    return Proposal(trial.plan, trial.games, figures, verdicts, ranges.misses(trial.values).tolist())


def _read(bench: Bench[V], plan: Plan, games: int) -> Trial:
    try:
        return bench.read(plan, games)
    except InputError:
        if games != EXACT:
            raise
        return bench.read(plan, bench.study.default_games)  # it is too large to solve


def best_of(proposals: Sequence[Proposal]) -> list[Proposal]:
    """Those that meet the aims, the smallest first; then close calls; and those that miss only if all do."""

    def rank(each: Proposal) -> tuple[bool, bool, float, tuple[int, int]]:
        return each.verdict == MISSED, each.verdict != MET, round(each.loss, 12), extent(each.plan)

    chosen: list[Proposal] = []
    for each in sorted(proposals, key=rank):
        better = [other.plan for other in chosen if other.verdict == MET]
        is_repeat = any(repeats(each.plan, plan) for plan in better)
        if not is_repeat and not (better and each.verdict == MISSED):
            chosen.append(each)
    return chosen[: ALTERNATIVES + 1]


def with_side_effects(bench: Bench[V], proposals: Sequence[Proposal], games: int) -> list[Proposal]:
    """What each moves, of the metrics that no target names.

    The players are those of the search: with others for each proposal, the luck of training would pass for an effect.
    """
    study, variant = bench.tuner.searching, bench.tuner.variant
    aimed = {_subject(aim.gauge, is_detail) for aim in bench.aims for is_detail in (False, True)}
    own_cells = {aim.gauge.sources[0][0] for aim in bench.aims if len(aim.gauge.sources) == 1}
    edits = {edit.name for each in proposals for edit in each.plan}
    cells = study.cells(variant)
    touched = {place for place, cell in enumerate(cells) if any(bench.tuner.touches(name, cell) for name in edits)}
    gauges = [
        gauge
        for gauge in study.gauges(variant)
        if _subject(gauge, gauge.is_detail) not in aimed
        # A detail of the aims' own cells would only say the same again.
        and any(at in touched and not (gauge.is_detail and at in own_cells) for at, _ in gauge.sources)
    ]
    if not gauges:
        return list(proposals)
    meter = Meter(study, gauges, [variant, *(bench.changed(each.plan) for each in proposals)])
    budget = replace(bench.budget, games=games or None, precision=None, exact=games == EXACT)
    before, *after = meter.read(budget)
    if meter.partial:
        raise KeyboardInterrupt
    moved = (moves(before, readings, len(proposals)) for readings in after)
    return [replace(each, also_moved=_worth_telling(found)) for each, found in zip(proposals, moved, strict=True)]


def _worth_telling(found: Sequence[Move]) -> list[Shift]:
    """First those that a playtest could show. Details serve if nothing broader could be."""
    told = shifts(found)
    if not any(shift.lead.can_be_felt for shift in told):
        details = _each_once(shifts(found, details=True))
        told += [shift for shift in details if shift.lead.can_be_felt or not told]
    return sorted(told, key=lambda shift: not shift.lead.can_be_felt)


def _each_once(details: Sequence[Shift]) -> list[Shift]:
    """A against B says as much as B against A."""
    firsts: dict[frozenset[str], Shift] = {}
    for shift in details:
        firsts.setdefault(frozenset(shift.lead.gauge.name), shift)
    return list(firsts.values())


def _subject(gauge: Gauge, is_detail: bool) -> tuple[object, ...]:
    """The same figure with other bots is no news, and nor is a detail about the same character."""
    return gauge.name[is_detail:] or gauge.name, *(each for each in gauge.cell.items() if each[0] != BOT)
