"""Bots practise exactly what they have not met, once, and answers say what a reader must know of them."""

import json

import numpy as np
import pytest

from bento_table import variant_with
from bentosim.bots.catalogue import find_bot
from bentosim.bots.player import Player
from bentosim.bots.weights import NAMES
from bentosim.rules import Powers, Rules
from bentosim.training import curriculum, practice, trainer
from bentosim.training.curriculum import Curriculum, Dice
from bentosim.training.trainer import Trainer
from simcore.inputs.settings import declared_in
from simcore.run.budget import Budget

RULEBOOK, SEVEN_GRABS = variant_with({}), variant_with({"nami.grabs": 7})
FIVE_RULES = {"food_points": 1, "meat_points": 4, "meat_minimum": 3, "grab_tokens": 3, "attacks": 4}


def what_is_new(**settings):
    return Curriculum.of_what_is_new(variant_with(settings))


def test_every_rule_and_power_is_in_the_curriculum():
    assert {*curriculum.RULES_MET, "stall_rounds"} == set(declared_in(Rules))
    assert {*curriculum.POWERS_MET, "special", "starts_ready"} == set(declared_in(Powers))


def test_training_draws_all_that_counts_as_met_and_nothing_else():
    broad, dice = Curriculum.broad(), Dice("test")
    lessons = [broad.draw(dice) for _ in range(8000)]
    seated = [character for lesson in lessons for character in lesson.cast]
    for rule, met in curriculum.RULES_MET.items():
        assert {lesson.rules[rule] for lesson in lessons} == set(met)
    for lever, met in {**curriculum.POWERS_MET, "bonus_points": curriculum.BONUS_MET}.items():
        assert {character[lever] for character in seated} == set(met)
    assert max(len(curriculum.powers_of(each)) for each in seated) == curriculum.MOST_POWERS_MET
    assert {len(lesson.cast) for lesson in lessons} == set(range(3, 10))


@pytest.mark.parametrize(
    ("settings", "is_new"),
    [
        ({}, False),
        ({"meat_points": 6, "brook__sleep": 2, "*__starts_ready": True, "stall_rounds": 50}, False),
        ({"nami__grabs": 7}, True),
        ({"nami__grabs": 7, "nami__special": False}, False),
        ({"nami__grabs": 7, "specials": False}, False),
        ({"zoro__freeze": True, "zoro__shield": True}, True),
        ({"zoro__bonus_points": 30}, True),
        ({"meat_points": 20}, True),
        ({"tracker__5": 40}, True),
        ({"*__grabs": 4}, True),
        ({"*__special": False, "*__bonus_points": 3}, False),
        (dict.fromkeys(("zoro__grabs", "nami__grabs", "brook__grabs"), 4), False),
        (dict.fromkeys(("zoro__grabs", "nami__grabs", "brook__grabs", "robin__grabs"), 4), True),
        (FIVE_RULES, False),
        ({**FIVE_RULES, "last_call_step": 3}, True),
    ],
    ids=str,
)
def test_only_what_was_never_drawn_is_new(settings, is_new):
    assert (what_is_new(**settings) is not None) == is_new


def test_variants_that_differ_only_in_what_was_met_share_a_practice():
    assert what_is_new(nami__grabs=7) == what_is_new(nami__grabs=7, nami__bonus_points=-5, meat_points=4)
    assert what_is_new(nami__grabs=7) != what_is_new(nami__grabs=6)


def test_practice_keeps_to_the_new_rule_and_mostly_seats_the_new_character():
    new, dice = what_is_new(nami__grabs=7, food_tokens=3, starting_tokens=2, setup_trade="one_each"), Dice("test")
    lessons = [new.draw(dice) for _ in range(500)]
    bound = {(each.rules["food_tokens"], each.rules["starting_tokens"], each.rules["setup_trade"]) for each in lessons}
    assert bound == {(3, 2, 1)}
    assert 0.8 < np.mean([any(character["grabs"] == 7 for character in each.cast) for each in lessons]) < 1


def test_a_practice_is_kept_and_made_again_if_its_file_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "cache_folder", lambda: tmp_path)
    steps = []

    def network(bot, seed=1):
        return (
            Trainer(budget=Budget(seed=seed, progress=lambda *told: steps.append(told)))
            .bot(bot, SEVEN_GRABS, 5)
            .network
        )

    practised, at_first = network("expert"), len(steps)
    assert practised != find_bot("expert").network
    assert (network("casual", seed=2), len(steps)) == (practised, at_first)
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[4:])
    assert (network("thief"), len(steps)) == (practised, 2 * at_first)


@pytest.mark.parametrize("bot", ["expert", "casual", "skilled", "greedy"])
def test_retraining_under_unchanged_rules_changes_no_bot(bot):
    assert Trainer(retrain=True).bot(bot, variant_with({"meat_points": 3}), 5) == find_bot(bot)


def test_retraining_has_expert_practise_even_what_it_has_met():
    variant = variant_with({"meat_points": 5})
    assert Trainer().bot("expert", variant, 5) == find_bot("expert") != Trainer(True).bot("expert", variant, 5)


def test_fixed_weights_are_trained_only_when_asked_and_once_for_all_bots_of_one_root(monkeypatch, tmp_path):
    asked = []

    def pretend(learner, *_, **__):
        asked.append(learner.name)
        return learner.with_weights(np.ones(len(NAMES)))

    monkeypatch.setattr(trainer, "self_play", pretend)
    (half := tmp_path / "half.toml").write_text('based_on = "skilled"\nsharpness = 0.5')
    variant, keen = variant_with({"meat_points": 5}), Trainer(retrain=True)
    assert Trainer().bot("skilled", variant, 5) == find_bot("skilled")
    assert keen.bot("greedy", variant, 5) == find_bot("greedy")
    assert keen.bot("skilled", variant, 5).weights == pytest.approx(1)
    assert keen.bot(str(half), variant, 6).weights == pytest.approx(0.5)
    assert asked == ["skilled"]


def test_only_the_tables_at_which_expert_missed_its_target_carry_a_doubt(tmp_path, monkeypatch):
    found = {"best_reply": {3: 2, 5: 2, 8: 1}, "second_training": {3: 1, 5: 1, 8: 2}}
    tables = {key: [{"players": n, "found": each[n], "target": 1.5} for n in each] for key, each in found.items()}
    (record := tmp_path / "record").write_text(json.dumps(tables))
    monkeypatch.setattr(trainer, "LIMITS", record)
    doubted = [count for count in range(3, 10) if Trainer().caveats(["casual", "expert"], RULEBOOK, [count])]
    assert doubted == [3, 4, 5, 8, 9]
    assert Trainer().caveats(["greedy"], RULEBOOK, [3]) == []
    (plain,), (both,), (practised,) = (
        Trainer().caveats(["expert"], *case) for case in ((RULEBOOK, [3]), (SEVEN_GRABS, [3]), (SEVEN_GRABS, [6]))
    )
    assert len({plain, both, practised}) == 3


def test_a_change_that_no_bot_can_see_is_not_said_to_have_been_practised():
    assert not Trainer(retrain=True).practises(["expert"], variant_with({"stall_rounds": 50}))


def test_bots_with_fixed_weights_carry_a_doubt():
    own = Player("mine.toml")
    assert Trainer().caveats([own], RULEBOOK, [5]) == ["It is not known which rules mine.toml learnt."]
    assert Trainer(retrain=True).caveats([own], RULEBOOK, [5]) == []
    assert Trainer().caveats(["skilled"], SEVEN_GRABS, [5]) != Trainer().caveats(["skilled"], RULEBOOK, [5]) != []
