"""Where no start meets the targets: which change would, found by `tune`'s search and shown on fresh games."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bentosim.rules import MAX_TRACKER
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant, tracker_setting
from bentosim.studies.measures import game_gauges, watched_setup
from bentosim.studies.run import Run
from bentosim.studies.tracker.bots import bot_for
from bentosim.studies.tracker.grid import Grid, Group, MissReason, Rank, rank
from bentosim.training.trainer import Trainer
from simcore.inputs.errors import InputError
from simcore.jit.streams import luck_key
from simcore.judging.targets import Aim, all_of
from simcore.judging.tune.levers import Lever, Plan, Tuner, changes_of, extent
from simcore.judging.tune.race import Evaluator, Race, rungs_up_to
from simcore.judging.tune.search import Search
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats.samples import Cell, Sample

BAG = ("food_tokens", "meat_tokens", "juicy_tokens")
_FEWEST_GAMES, _MOST_GAMES = 100, 1000  # at one start
_CHANGE = "change"  # the lever whose values count along the changes, from 1

Changes = Mapping[str, int]


@dataclass(frozen=True)
class Remedy:
    changes: Changes  # none, if it is enough to try other starts
    samples: Mapping[Group, Sample]  # of the fresh games, each at the group's new start
    verdict: str  # on the targets, for all those groups
    helps: bool  # every group seems to meet the targets, or is beyond doubt nearer to them
    short: Mapping[Group, Rank]  # the groups that still seem to miss them
    levers_tried: Sequence[str] = ()  # in the whole search

    @property
    def starts(self) -> dict[Group, int]:
        return {group: sample.cell.labels["tracker"] for group, sample in self.samples.items()}


def find_remedy(
    grid: Grid,
    reason: MissReason,
    seatings: Mapping[Group, Seating],
    variant: Variant,
    budget: Budget,
    trainer: Trainer,
) -> Remedy:
    """The mildest change that meets the targets for all the groups with this reason, or else the nearest.

    The change is sought for the group that misses most, and then a start for each other. If one of those still
    misses, the search goes on from there with that group. The bots practise only a change that the search picks.
    """
    budget = budget.aside(min(_MOST_GAMES, max(sample.games for sample in grid.every_sample)))
    tables = {group: _Table(seating, trainer, group=group) for group, seating in seatings.items()}
    left = list(_allowed(_changes_for(reason, variant), variant))
    if grid.starts_were_named or not left:
        left.insert(0, {})  # another start alone
    levers = list(dict.fromkeys(name for changes in left for name in changes))
    short = {group: grid.best(group).likely(grid.targets.max_bag) for group in tables}
    tried = []
    while short and left:
        worst = max(short, key=short.__getitem__)
        screening = tables[worst].ready_for(variant, {}, grid.choices[worst].start)
        changes, start, is_hopeful = _search(grid, screening, left, variant, budget)
        starts = []
        for table in tables.values():
            ready = table.ready_for(variant, changes, start)
            own = start if ready == screening else _search(grid, ready, [changes], variant, budget).start
            starts.append((table.ready_for(variant, changes, own), own))
        tried.append(_confirmed(grid, starts, changes, variant, budget))
        short = dict(tried[-1].short)
        left = left[left.index(changes) + 1 :] if is_hopeful or not tried[-1].helps else []
    best = min(tried, key=lambda each: (not each.helps, len(each.short), sorted(each.short.values(), reverse=True)))
    return replace(best, levers_tried=levers)


def _changes_for(reason: MissReason, variant: Variant) -> list[Changes]:
    """The mildest first."""

    def times(factor: float, *names: str) -> Changes:
        return {name: round(factor * variant.number(name)) for name in names}

    def plus(step: int, name: str) -> Changes:
        return {name: variant.number(name) + step}

    # The whole bag grows in proportion, so that juicy meat comes up as often as before.
    longer = [*(times(factor, *BAG) for factor in (1.5, 2, 3, 4)), plus(-1, "grab_tokens"), times(4, "food_tokens")]
    shorter = [plus(-1, "attacks"), plus(20, "juicy_tokens"), plus(1, "grab_tokens"), plus(80, "juicy_tokens")]
    finer = [plus(step, "juicy_tokens") for step in (2, 5, 10, 20)]
    by_reason = {
        MissReason.EMPTY_BAG: [*longer, *shorter[:2]],
        MissReason.TOO_SHORT: [plus(1, "attacks"), *longer],
        MissReason.TOO_LONG: shorter,
        MissReason.STALLS: [*shorter, times(5, "stall_rounds")],
        MissReason.BETWEEN: finer,
    }
    return by_reason[reason]


def _allowed(all_changes: Sequence[Changes], variant: Variant) -> Iterator[Changes]:
    for changes in all_changes:
        with contextlib.suppress(InputError):
            variant.changed(changes.items())
            yield changes


@dataclass(frozen=True, kw_only=True)
class _Table(Run):
    """One group's games, from the start that the variant gives."""

    group: Group

    @property
    def start_setting(self) -> str:
        return tracker_setting(self.group.players)

    def cells(self, variant: Variant) -> list[Cell]:
        return [self.group.cell(variant.number(self.start_setting), self.seating, variant)]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return watched_setup(self.seating, variant)

    def ready_for(self, variant: Variant, changes: Changes, start: int) -> Self:
        """With bots that understand those changes at that start. They stay the same, whatever is then played."""
        bot = bot_for(self.trainer, self.seating.seated[0], self.group, start, variant.changed(changes.items()))
        return replace(self, seating=replace(self.seating, seated=(bot,) * self.group.players))

    def rules(self, variant: Variant, changes: Changes, start: int) -> Variant:
        return self.group.condition.rules(variant).changed([*changes.items(), (self.start_setting, start)])


@dataclass(frozen=True)
class _RemedyTuner(Tuner[Variant]):
    """A plan is one of the `changes`, which may edit several settings, and a start to go with it."""

    study: _Table
    changes: Sequence[Changes]
    missed: Collection[int]  # the starts that are known to miss under unchanged rules

    def read(self, plan: Plan) -> tuple[Changes, int]:
        values = dict(changes_of(plan))
        return self.changes[int(values[_CHANGE]) - 1], int(values[self.study.start_setting])

    def changed(self, plan: Plan) -> Variant:
        if not plan:
            return self.variant
        changes, start = self.read(plan)
        if not changes and start in self.missed:
            raise InputError(f"A start of {start} has been tried.")
        return self.study.rules(self.variant, changes, start)


class _Found(NamedTuple):
    changes: Changes
    start: int
    is_hopeful: bool  # or else everything was ruled out, and this is the least bad


def _search(grid: Grid, table: _Table, changes: Sequence[Changes], variant: Variant, budget: Budget) -> _Found:
    """The first of the changes under which some start meets the targets for one group, with the best such start."""
    group, limit = table.group, grid.targets.max_bag
    aim, now = grid.aim(group), grid.choices[group].start
    tuner = _RemedyTuner(table, table.rules(variant, {}, now), changes, grid.samples[group])
    gauges = {gauge.metric: gauge for gauge in game_gauges(0, {})}
    aims = [Aim(gauges["rounds"], *aim), Aim(gauges["ended_by.luffy"], 1 - limit, 1)]
    evaluator = Evaluator(tuner, table, aims, _on_other_luck(budget, "search"))
    race = Race(evaluator, rungs_up_to(budget.games or _MOST_GAMES, _FEWEST_GAMES, 3))
    change = Lever(_CHANGE, 0, tuple(range(1, len(changes) + 1)))
    start = Lever(table.start_setting, now, tuple(range(1, MAX_TRACKER + 1)), is_free=True)
    search = Search(race, [change, start], most_edits=1)
    search.run()

    def likely(plan: Plan) -> Rank:
        rounds, by_luffy = race.evaluations[plan].values.tolist()
        return rank(1 - by_luffy, abs(rounds - aim.middle), limit / 2)  # few games tell a rare ending badly

    promising = race.clear or (search.finalists()[:1] if race.close else [])
    mildest = [plan for plan in promising if extent(plan) == min(map(extent, promising))]
    if not (plans := mildest or [plan for plan in race.evaluations if plan]):
        return _Found(changes[0], now, False)
    best = min(plans, key=likely)
    while race.evaluations[best].games < race.middle and race.read(best, race.middle):  # it may have led by luck
        best = min(plans, key=likely)
    return _Found(*tuner.read(best), bool(promising))


def _confirmed(
    grid: Grid, starts: Sequence[tuple[_Table, int]], changes: Changes, variant: Variant, budget: Budget
) -> Remedy:
    """The change as judged on fresh games, by the rule that judges the study's own."""
    fresh, limit = _on_other_luck(budget, f"confirm {dict(changes)}"), grid.targets.max_bag
    samples = {}
    for table, start in starts:
        measured = table.sample([table.rules(variant, changes, start)], fresh)
        if measured.partial:
            raise KeyboardInterrupt
        samples[table.group] = measured.samples[0][0]
    after = {group: grid.judged(sample, 2 * len(samples)) for group, sample in samples.items()}
    short = {group: each.likely(limit) for group, each in after.items() if each.likely(limit) > (limit, 1)}
    helps = all(after[group].at_worst(limit) < grid.best(group).at_best(limit) for group in short)
    return Remedy(changes, samples, all_of([each.verdict for each in after.values()]), helps, short)


def _on_other_luck(budget: Budget, name: str) -> Budget:
    return replace(budget, seed=luck_key(budget.seed, (name,)) % 2**63)
