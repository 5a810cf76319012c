"""Tuning Story mode and Battle Crews: the levers, the words, the sheets, and an imbalance that was planted."""

import pytest

from island_table import fighter, variant_of
from islandsim.content.box.parts import PARTS
from islandsim.content.variant import Variant
from islandsim.modes.rules import declared_rules
from islandsim.studies.battle.study import Battle
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.story.study import Story
from islandsim.studies.tuning import tuner_for
from simcore.inputs.settings import NUMBERS
from simcore.judging.targets import MET, MISSED
from simcore.judging.tune.levers import Edit, values_in
from simcore.judging.tune.measure import TuneOptions, measure
from simcore.run.budget import Budget

BUNDLED = Variant.read()


def levers(study, metric, side):
    faults = [(gauge, side) for gauge in study.gauges(BUNDLED) if gauge.metric == metric]
    assert faults
    return {lever.name: lever.values for lever in tuner_for(study, BUNDLED).sensible_levers(faults)}


def owners(names):
    return {name.rpartition(".")[0] for name in names}


def test_a_crew_that_is_too_strong_can_only_be_weakened():
    found = levers(Battle(), "win_ratio.Marine", 1)
    assert owners(found) == {"game", "crews", "crew.Marine", "Garp", "Sengoku", "Sengoku@3+", "Fujitora"}
    assert max(found["Garp.energies"]) == 19
    assert "2 damage on 1/3/4/5" in found["Fujitora.ability2"]
    assert "4 damage on 1/3/4/5" not in found["Fujitora.ability2"]


def test_a_story_that_is_too_hard_can_strengthen_the_crew():
    found = levers(Story(), "crew_win_rate", -1)
    assert {"game", "story", "Luffy", "Sanji", "Zoro (New World)"} <= owners(found)
    assert not {"crews", "crew.Straw Hat", "Crocodile"} & owners(found)
    assert found["Luffy.attack"] == (5,)


def test_each_number_of_an_ability_is_a_lever_but_not_that_of_a_crew_or_a_die():
    said = "{}, when hurt, against CP9, on a roll of {}+, heal d3+{}".format
    variant = variant_of(fighter("Ash", said("once per fight", 5, 2)), fighter("Birch", crew="CP9"))
    found = tuner_for(Fight("Ash", "Birch"), variant).lever("Ash.ability1").values
    assert {said("2 times per fight", 5, 2), said("once per fight", 4, 2), said("once per fight", 5, 3)} <= set(found)
    assert all("CP9" in each and "d3" in each for each in found)


def test_a_range_runs_through_every_number_of_an_ability():
    setting, said = BUNDLED.settings.find("Marco.ability1"), "{} per fight, when hurt, heal {}".format
    found = values_in(f"{said('once', 1)}..{said('three times', 2)}", setting, setting.default)
    assert set(found) == {said(uses, amount) for uses in ("once", "2 times", "3 times") for amount in (1, 2)}


def test_a_fault_of_no_crew_has_only_the_numbers():
    assert owners(levers(Battle(), "first_player_ratio", 1)) == {"game", "crews"}


@pytest.mark.parametrize("study", [Matchups(), Fight("Luffy", "Kaido")])
def test_single_fights_never_have_the_numbers_of_a_mode(study):
    tuner = tuner_for(study, BUNDLED)
    for faults in [], [(study.gauges(BUNDLED)[0], 1)]:
        names = [lever.name for lever in tuner.sensible_levers(faults)]
        assert names
        assert not {"game", "story", "crews"} & owners(names)


@pytest.mark.parametrize(
    ("name", "new", "words", "sheets"),
    [
        ("story.rounds_down", 1, "a beaten character is back after 1 round, not 4", []),
        ("crew.Marine.size", 5, "Marine has 5 characters, not 7", ["Crews"]),
        ("token.Treasure.points", 8, "a Treasure token is worth 8 points, not 5", ["Tokens"]),
        ("mission.Jaya.square", "A-1", 'the mission Jaya has "A-1" under "square", not "B-2"', ["Missions"]),
        ("deck.Counter.count", 3, "the decks hold 3 copies of Counter, not 15", ["Decks"]),
        ("Garp.attack", 6, "Garp rolls 6 dice, not 7", ["Roster"]),
    ],
)
def test_an_edit_is_told_in_words_and_written_to_its_sheet(name, new, words, sheets):
    tuner, edit = tuner_for(Battle(), BUNDLED), Edit(name, BUNDLED.settings[name], new)
    written = tuner.sheets(BUNDLED.changed([(name, new)]), [edit])
    assert (tuner.told(edit), [sheet.name for sheet in written]) == (words, sheets)
    for before, after in zip(tuner.sheets(BUNDLED, [edit]), written, strict=True):
        pairs = zip(before.rows, after.rows, strict=True)
        assert [row[key] for old, row in pairs for key in row if row[key] != old[key]] == [new]


def test_no_number_or_cell_is_told_by_its_setting():
    tuner, titles = tuner_for(Story(), BUNDLED), [part.title for part in PARTS]
    cells = [each for each in BUNDLED.settings.declared.values() if each.group in titles]
    for setting in [*(each for each in declared_rules() if each.group == NUMBERS), *cells]:
        assert setting.name not in tuner.told(Edit(setting.name, setting.default, setting.default))


def test_a_planted_imbalance_between_crews_is_undone():
    """Two crews would be the same, but that the Red captain has one die more."""
    card = {"initiative": 10, "defence": 4, "energies": 14, "ability2": "3 damage on 4+"}
    variant = variant_of(fighter("Ruby", crew="Red", attack=5, **card), fighter("Sky", crew="Blue", attack=4, **card))
    tuner = tuner_for(Battle(players=[2], rounds=[5]), variant)
    outcome = measure(tuner, TuneOptions(["win_ratio.*=0.93..1.07"], max_edits=1), Budget(6000))
    assert outcome.before.verdict == MISSED
    met = [{(edit.name, edit.new) for edit in each.plan} for each in outcome.proposals if each.verdict == MET]
    assert {("Ruby.attack", 4)} in met or {("Sky.attack", 5)} in met
