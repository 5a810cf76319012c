"""Bento Panic's headlines, from figures that are made up, so that the right answer is known."""

import itertools

from bentosim.setup.variant import Variant
from bentosim.studies import report
from bentosim.studies.tracker.facts import TrackerFacts
from bentosim.studies.tracker.grid import Condition, Grid, Group, MissReason, Span, Targets
from bentosim.studies.tracker.remedy import BAG, Remedy
from bentosim.studies.tracker.study import Tracker
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell

BOTS = ("casual", "expert")


def about(value, margin, is_rate=False):
    return Estimate(value, value - margin, value + margin, is_rate=is_rate)


class MadeUp(dict):
    """A sample of so many rounds and empty bags."""

    games = 1000

    def __init__(self, group, start, rounds, bags):
        super().__init__({"rounds": rounds, "ended_by.bag": bags, "ended_by.luffy": bags.complement()})
        self.cell = Cell({"players": group.players, "tracker": start, **group.condition._asdict()}, (), ())


def tracker(rounds, bags, variant=None, remedies=None, target=(10, 14)):
    """Five players have these figures at the rulebook's start of 6. A start of 4 is right, like the other tables."""
    conditions, right = [Condition(bot, True) for bot in BOTS], (about(12, 0.1), about(0.01, 0.005, True))
    figures = {4: {5: right}, 5: {4: right, 6: (rounds, bags)}, 6: {7: right}}
    samples = {
        group: {start: MadeUp(group, start, *each) for start, each in figures[group.players].items()}
        for group in itertools.starmap(Group, itertools.product(conditions, figures))
    }
    grid = Grid(conditions, [(5,)], [4, 6], Targets(target and Span(*target)), samples)
    return TrackerFacts(
        variant=variant or Variant.rulebook(),
        budget=Budget(1000),
        samples=grid.every_sample,
        partial=False,
        grid=grid,
        remedies=remedies or {},
    )


def headlines(facts):
    return list(report.of_tracker(facts, ""))


def test_the_tracker_leads_only_with_what_is_beyond_its_margin():
    assert headlines(tracker(about(14.2, 0.3), about(0.055, 0.01, True))) == []
    facts = tracker(about(18, 0.3), about(0.2, 0.01, True))
    assert (facts.worst_length.start, facts.worst_length.side, facts.changes) == (6, 1, {5: 4})
    assert [(each.figure, each.is_firm) for each in headlines(facts)] == [("18", True), ("20%", True)]


def test_with_no_target_a_length_is_judged_by_the_other_tables():
    facts = tracker(about(9, 0.3), about(0, 0.01, True), target=None)
    assert (facts.grid.aim(facts.worst_length.group).middle, facts.worst_length.side) == (12, -1)


def test_a_fuller_bag_is_advised_only_where_it_was_seen_to_work():
    def advises_it(players=5, verdict="met"):
        group = Group(Condition("casual", True), players)
        samples = {group: MadeUp(group, 9, about(12, 0.1), about(0.01, 0.005, True))}
        remedies = {MissReason.EMPTY_BAG: Remedy(dict.fromkeys(BAG, 70), samples, verdict, True, {})}
        figures = about(12, 0.3), about(0.2, 0.01, True)
        return headlines(tracker(*figures, remedies=remedies)) != headlines(tracker(*figures))

    assert [advises_it(), advises_it(players=9), advises_it(verdict="undecided")] == [True, False, False]


def test_a_start_that_the_designer_has_replaced_is_not_blamed():
    variant = Variant.rulebook().changed([("tracker.5", 4)])
    assert headlines(tracker(about(18, 0.3), about(0.2, 0.01, True), variant)) == []


def test_a_start_that_is_set_is_warned_of_only_where_nothing_else_plays_it(caplog):
    variant = Variant.rulebook().changed([("tracker.5", 4)])
    chapter, *_ = report.Chapters(variant, players=[5], bots=["greedy"], starts=[4]).outline().chapters
    chapter.write(Budget(20))
    assert not caplog.records
    Tracker([5], [4], ["greedy"]).cells(variant)
    assert ["tracker.5" in record.message for record in caplog.records] == [True]
