"""The levers that `tune` pulls on a designer's own powers and house rules, and its words for them."""

import pytest

from bento_table import variant_with
from bentosim.rules import Rules
from bentosim.setup.seating import Seating
from bentosim.studies.run import Run
from bentosim.studies.tuning import BentoTuner
from simcore.inputs.settings import NUMBERS, OneOf, declared_in
from simcore.judging.tune.levers import Edit


def tuner(**settings):
    variant = variant_with(settings)
    return BentoTuner(Run(Seating.of(variant, characters=["brook", "nami", "zoro"], bot="greedy")), variant)


def levers(gauge, side, **settings):
    """Those for one figure that is too high (1) or too low (-1)."""
    tuning = tuner(**settings)
    (fault,) = [each for each in tuning.study.gauges(tuning.variant) if ".".join(each.name) == gauge]
    found = tuning.sensible_levers([(fault, side)])
    assert len({lever.name for lever in found}) == len(found)
    return {lever.name: set(lever.values) for lever in found}


def test_the_numbers_of_a_pirates_own_powers_are_levers():
    found = levers("win_rate.brook", 1, brook__sleep=2, brook__tracker_steps=-4, brook__keeps_plate=True)
    assert found["brook.sleep"] == {0, 1}
    assert found["brook.tracker_steps"] == {-5, -3, -2, 0}
    assert found["brook.keeps_plate"] == {False}


def test_only_a_weak_pirate_with_a_special_is_offered_points_for_it():
    assert levers("win_rate.brook", -1)["brook.points"] == {1, 2, 3, 4}
    assert "brook.points" not in levers("win_rate.brook", 1) | levers("win_rate.brook", -1, specials=False)


@pytest.mark.parametrize("gauge", ["rounds", "win_rate.brook"])
def test_a_house_rule_is_a_lever_only_once_the_designer_has_touched_it(gauge):
    found = levers(gauge, 1, luffy_takes="meat")
    assert (found["luffy_takes"], "luffy_attacks" in found) == ({"plate", "largest_pile"}, False)


def test_a_push_of_the_tracker_is_a_lever_on_the_games_length():
    assert [name for name in levers("rounds", -1, nami__tracker_steps=-2) if "steps" in name] == ["nami.tracker_steps"]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (("brook.points", 0, 3), "Brook's SPECIAL also scores 3 points"),
        (("brook.sleep", 2, 1), "Brook's SPECIAL puts 1 hand of each neighbour to sleep, not 2"),
        (("brook.tracker_steps", 0, -1), "Brook's SPECIAL also moves the tracker 1 step towards an attack"),
        (("brook.tracker_steps", -3, -2), "Brook's SPECIAL moves the tracker 2 steps towards an attack, not 3"),
        (
            ("brook.tracker_steps", -1, 2),
            "Brook's SPECIAL moves the tracker 2 steps away from an attack, not 1 step towards an attack",
        ),
        (("brook.tracker_steps", 2, 0), "Brook's SPECIAL no longer moves the tracker"),
        (("luffy_takes", "meat", "plate"), "Luffy takes the plate, not only the meat"),
    ],
)
def test_an_edit_is_told_in_the_games_words(edit, words):
    assert tuner().told(Edit(*edit)) == words


def test_every_house_rule_has_words_for_each_choice():
    rules = [rule for rule in declared_in(Rules).values() if isinstance(rule.allowed, OneOf) and rule.group == NUMBERS]
    told = {tuner().told(Edit(rule.name, rule.default, value)) for rule in rules for value in rule.allowed.values}
    assert (len(told), any("_" in each for each in told)) == (6, False)
