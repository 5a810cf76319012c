"""The audit of the rulings, on the toy game with some rulings added whose effects are known."""

import math
from dataclasses import dataclass, replace

import pytest

import toy
from simcore.inputs.errors import InputError
from simcore.inputs.settings import Settings, ruling
from simcore.judging.report import rulings_draft
from simcore.judging.rulings.measure import measure
from simcore.judging.rulings.present import present
from simcore.run.budget import Budget
from simcore.run.tally import Setup

WINS = toy.METRICS[:1]
# Winning every tie, the first player wins if neither other die is higher: the sum of (k/6)² / 6. Sharing, a third.
GAIN_FROM_TIES = 91 / 216 - 1 / 3


def audit(*question):
    return present(measure(*question), "Toy")


@dataclass(frozen=True)
class Unclear(toy.Tables):
    """`prize` can stop the lottery, `head_start` is a bonus, and no game asks about `colour`."""

    def setup(self, cell, variant):
        game = variant.packed()
        game.rules.lottery = variant.settings["prize"] == "drawn"
        game.rules.bonus = ["none", "one", "two"].index(variant.settings["head_start"])
        return Setup(toy.play, game, toy.Outcome)


def variant(kind=toy.Variant, **changes):
    added = {"prize": ("drawn", "dropped"), "head_start": ("none", "one", "two"), "colour": ("red", "blue")}
    rulings = [replace(ruling(*values, meaning=f"What {name} means."), name=name) for name, values in added.items()]
    settings = Settings.declaring("toy", [*toy.variant().settings.declared.values(), *rulings])
    return kind(settings).changed(changes.items())


def by_label(result):
    return {f"{each['name']}={each['value']}": each for each in result.keys["rulings"]}


def test_readings_are_ranked_by_their_true_effects():
    result = audit(Unclear(metrics=WINS), variant(), Budget(20_000))
    truths = {
        "head_start=two": toy.exactly(bonus=2)["win_rate"] - 1 / 3,
        "head_start=one": toy.exactly(bonus=1)["win_rate"] - 1 / 3,
        "ties=first_player": GAIN_FROM_TIES,
        "prize=dropped": 0,
        "colour=blue": 0,
    }
    found = by_label(result)
    assert list(found) == list(truths)
    for label, truth in truths.items():
        difference = found[label]["difference"]
        assert abs(difference.value - truth) <= 2 * difference.margin  # four standard errors
    facts = measure(Unclear(metrics=WINS), variant(), Budget(20_000))
    assert facts.verdicts == {"head_start": "matters", "ties": "matters", "prize": "slight", "colour": "not exercised"}
    assert result.next_step.options["change"] == [facts.foremost.label] == ["head_start=two"]
    assert len(result.charts[0].labels) == 4


def test_the_planner_gives_the_games_of_a_test_of_two_rates():
    ties = by_label(audit(Unclear(metrics=WINS), variant(), Budget(50_000)))["ties=first_player"]
    shared = sum((k - 1) ** 2 + 2 * (k - 1) / 4 + 1 / 9 for k in range(1, 7)) / 216 - 1 / 9
    by_hand = 2 * (shared + 91 / 216 * 125 / 216) * (2.8 / GAIN_FROM_TIES) ** 2
    assert ties["real_games"] == pytest.approx(by_hand, rel=0.1)


def test_a_ruling_that_changes_only_what_is_not_judged_was_still_exercised():
    result = audit(Unclear(metrics=WINS), variant(), Budget(5000))
    found = by_label(result)
    assert (found["prize=dropped"]["exercised"], found["prize=dropped"]["verdict"]) == (True, "slight")
    assert (found["colour=blue"]["exercised"], found["colour=blue"]["verdict"]) == (False, "not exercised")
    assert found["prize=dropped"]["difference"].value == 0


def test_the_reading_in_force_is_not_played_and_the_default_is():
    found = by_label(audit(Unclear(metrics=WINS), variant(ties="first_player", head_start="one"), Budget(2000)))
    assert set(found) == {"ties=shared", "head_start=none", "head_start=two", "prize=dropped", "colour=blue"}
    assert found["ties=shared"]["difference"].high < 0


def test_few_games_call_nothing_slight():
    found = by_label(audit(Unclear(metrics=WINS), variant(tickets=2), Budget(20)))
    assert found["prize=dropped"]["verdict"] == "undecided"


def test_the_largest_of_many_equal_effects_is_not_overstated():
    """The best of 30 tables lies two standard errors too high; the reported one must not."""
    seeds = 60
    audits = [audit(toy.Tables(30, WINS), toy.variant(), Budget(400, seed=seed, threads=1)) for seed in range(seeds)]
    found = [each.keys["rulings"][0]["difference"] for each in audits]
    error = found[0].margin / 1.96 / math.sqrt(seeds)
    assert abs(sum(each.value for each in found) / seeds - GAIN_FROM_TIES) < 3 * error
    assert sum(not each.low <= GAIN_FROM_TIES <= each.high for each in found) <= 3 + 3 * math.sqrt(0.0475 * seeds)


class Fussy(toy.Variant):
    def changed(self, changes):
        if ("colour", "blue") in list(changes):
            raise InputError("There is no blue.")
        return super().changed(changes)


def test_a_reading_that_the_settings_rule_out_is_named_and_the_rest_are_played():
    facts = measure(Unclear(metrics=WINS), variant(Fussy), Budget(100))
    assert (len(facts.readings), facts.refused) == (4, {"colour=blue": "There is no blue."})


@dataclass(frozen=True)
class Interrupted(toy.Tables):
    def play(self, cells, variants, budget, played=()):
        if len(cells) == 1:
            raise KeyboardInterrupt
        return super().play(cells, variants, budget, played)


def test_without_fresh_games_the_interval_is_widened_for_the_search():
    whole, cut = (audit(kind(30, WINS), toy.variant(), Budget(4000)) for kind in (toy.Tables, Interrupted))
    assert cut.partial
    margins = [each.keys["rulings"][0]["difference"].margin for each in (whole, cut)]
    assert margins[1] / margins[0] == pytest.approx(3.14 / 1.96, rel=0.15)


@dataclass(frozen=True)
class OnlyTies(Unclear):
    def rulings(self, variant):
        return [variant.settings.declared["ties"]]


def test_only_the_rulings_that_bear_on_the_study_are_played():
    assert list(by_label(audit(OnlyTies(metrics=WINS), variant(), Budget(100)))) == ["ties=first_player"]


@dataclass(frozen=True)
class Crowds(toy.Tables):
    """The fewer sides a table's dice have, the more ties. With 2, winning them adds 29 points; with 1000, none."""

    sides: tuple = ()
    standings: tuple = ()

    def setup(self, cell, variant):
        return super().setup(cell, variant.changed([("sides", self.sides[cell.labels["table"]])]))

    def gauges(self, variant):
        return [replace(each, standing=self.standings[each.cell["table"]]) for each in super().gauges(variant)]


@pytest.mark.parametrize(
    ("sides", "standings", "verdict", "table"),
    [
        ((2, 6), (0, 1), "matters", 1),
        ((2, 1000), (0, 1), "matters", 0),
        ((2, 1000), (-1, 1), "slight", 1),
        ((2, 6), (-2, -1), "matters", 1),
    ],
)
def test_the_verdict_rests_on_the_most_credible_play(sides, standings, verdict, table):
    (found,) = measure(Crowds(2, WINS, sides, standings), toy.variant(), Budget(5000)).readings
    assert (found.verdict, found.main.gauge.cell["table"]) == (verdict, table)
    if verdict == "slight":
        assert found.for_simple_bots.gauge.cell["table"] == 0


def test_the_headline_of_its_chapter_has_a_figure_that_the_answer_and_its_command_give():
    study = Unclear(metrics=WINS)
    draft = rulings_draft("Toy", study, variant(), Budget(2000), "")
    (finding,) = draft.leads
    again = audit(study, variant(), Budget(finding.step.options["games"]))
    assert float(finding.figure.rstrip("%")) == pytest.approx(100 * toy.exactly(bonus=2)["win_rate"], abs=4)
    assert all(finding.figure in text for text in (finding.sentence, draft.result.answer[1], again.answer[1]))
