"""Bento Panic's headlines, from figures that are made up, so that the right answer is known."""

import itertools

from bentosim.setup.variant import Variant
from bentosim.studies import report
from bentosim.studies.tracker.facts import Condition, Grid, Group, MissReason, Span, Targets
from bentosim.studies.tracker.remedy import BAG, Remedy
from simcore.result import Result
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell

BOTS = ("casual", "skilled")


def about(value, margin, is_rate=False):
    return Estimate(value, value - margin, value + margin, is_rate=is_rate)


def characters(verdict, *ratios):
    here = {"players": 4, "character": "zoro"}
    cells = [
        {**here, "bot": bot, "win_ratio": about(ratio, 0.04), "win_rate": about(ratio / 4, 0.01, True)}
        for bot, ratio in zip(BOTS, ratios, strict=True)
    ]
    keys = {"cells": cells, "verdicts": [{**here, "verdict": verdict}], "judged_by": BOTS, "main_bot": "skilled"}
    result = Result("", keys=keys | {"second_opinion": [], "specials": []}, settings={"margin": 0.1, "players": [4]})
    return list(report.of_characters(result, ""))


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
    return list(report.of_tracker(grid, remedies or {}, variant or Variant.rulebook(), ""))


def test_a_character_is_told_with_size_bots_and_playtest():
    (lead,) = characters("too_strong", 1.5, 2.0)
    assert lead.sentence == (
        "Zoro is too strong, winning 50.0% ±1.0 of games among 4 skilled players, where a fair share is 25.0%."
    )
    assert (lead.is_firm, lead.holds) == (True, "It holds for every bot tried: casual and skilled.")
    assert lead.games == 26  # ((1.96 * 0.433 + 0.842 * 0.5) / 0.25) ** 2 = 25.8


def test_a_fault_of_one_bot_is_told_by_that_bot_and_is_not_firm():
    (lead,) = characters("too_strong", 1.6, 1.12)
    assert "winning 40.0% ±1.0 of games among 4 casual players" in lead.sentence
    assert (lead.is_firm, lead.holds) == (False, "It holds for casual bots, but not clearly for skilled.")


def test_too_close_to_call_is_neither_a_fault_nor_good_news():
    assert characters("undecided", 1.12, 1.12) == []
    assert [lead.is_fault for lead in characters("fair", 1.0, 1.0)] == [False]


def test_the_tracker_leads_only_with_what_is_beyond_its_margin():
    assert tracker(about(14.2, 0.3), about(0.055, 0.01, True)) == []
    length, bag = tracker(about(18, 0.3), about(0.2, 0.01, True))
    assert length.sentence.startswith("Games with 5 players are too long: at the rulebook's tracker start of 6")
    assert length.sentence.endswith("against an aim of 12.0. Start it at 4.")
    assert "cuts short 20.0% ±1.0" in bag.sentence


def test_a_length_that_nobody_asked_for_is_not_called_an_aim():
    (length,) = tracker(about(18, 0.3), about(0, 0.01, True), target=None)
    assert "where a typical table takes 12.0." in length.sentence
    assert length.assumes.startswith("No target was given")


def test_a_fuller_bag_is_advised_only_where_it_was_seen_to_work():
    def advice(players=5, verdict="met"):
        group = Group(Condition("casual", True), players)
        samples = {group: MadeUp(group, 9, about(12, 0.1), about(0.01, 0.005, True))}
        remedies = {MissReason.EMPTY_BAG: Remedy(dict.fromkeys(BAG, 70), samples, verdict, True, {})}
        (bag,) = tracker(about(12, 0.3), about(0.2, 0.01, True), remedies=remedies)
        return bag.sentence.partition("games. ")[2]

    assert advice() == "A fuller bag, with a start of 9, meets the targets."
    assert advice(players=9) == advice(verdict="undecided") == "Start it at 4."


def test_a_start_that_the_designer_has_replaced_is_not_blamed():
    assert tracker(about(18, 0.3), about(0.2, 0.01, True), Variant.rulebook().changed([("tracker.5", 4)])) == []


def test_a_verdict_that_a_second_training_overturns_is_not_called_the_same():
    tables = [{"players": players, "character": "zoro"} for players in (3, 5, 8)]
    cells = [
        {**here, "bot": "skilled", "win_ratio": about(1.8, 0.04), "win_rate": about(1.8 / here["players"], 0.01, True)}
        for here in tables
    ]
    keys = {
        "cells": cells,
        "verdicts": [{**here, "verdict": "too_strong"} for here in tables],
        "second_opinion": [
            {**tables[1], "win_ratio": about(0.7, 0.04), "disagrees": True},
            {**tables[2], "win_ratio": about(1.4, 0.04), "disagrees": True},
        ],
        "judged_by": ["skilled"],
        "specials": [],
    }
    (lead,) = report.of_characters(Result("", keys=keys, settings={"margin": 0.1}), "")
    assert "The verdict is the same with 8 players. It is in doubt with 5 players" in lead.holds
