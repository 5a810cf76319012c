"""The main choices of careful card play. A plays carefully, and B eagerly."""

import pytest

from island_table import NOBODY, A, B, card, fighter, play, variant_of
from islandsim.fights import events

ARMAMENT, OBSERVATION, COUNTER, TEN = "Armament Haki", "Observation Haki", "Counter", "10 damage"
HAKI, THREES = "armament/observation", "3 damage on 4+"
MORE_CARDS = [card("Armament 13", "attack", "13 armament damage", needs="armament")]


def careful(hand, a=None, b=None, enemy_hand=(), dice=((), ()), wounds=(0, 0), game=0, **settings):
    fighters = fighter("A", **{"haki": HAKI} | (a or {})), fighter("B", **{"weaknesses": "fear"} | (b or {}))
    variant = variant_of(*fighters, more_cards=MORE_CARDS, **settings)
    hands = hand, enemy_hand
    return play(variant, hands=hands, dice=dice, wounds=wounds, game=game, card_plays=("careful", "eager"))


def cards_of(played, side=A):
    return [name for who, name in played.plays if who == side]


def test_a_card_is_kept_when_the_dice_are_better():
    played = careful(
        [TEN], a={"ability1": THREES, "attack": 12}, b={"energies": 10}, enemy_hand=[COUNTER], dice=([6] * 12, ())
    )
    assert (played.winner, played.unspent[A]) == (A, [TEN])


def test_a_card_waits_for_the_last_blow():
    assert careful([TEN], b={"energies": 12}, dice=([6, 6], ())).dealt_by(A) == [1, 1, 10]


@pytest.mark.parametrize(("enemy_hand", "used"), [([], [TEN]), (["Greed"], [])])
def test_a_counter_is_feared_only_from_an_enemy_who_holds_a_card(enemy_hand, used):
    a, b = {"ability1": THREES, "attack": 6}, {"energies": 10, "haki": HAKI}
    assert cards_of(careful([TEN], a, b, enemy_hand, round_limit=1)) == used


def test_the_least_card_that_knocks_out_is_played():
    assert cards_of(careful([TEN, "Akainu"], b={"energies": 9})) == [TEN]


def test_a_card_takes_the_place_of_a_weakened_roll():
    a = {"ability1": THREES, "attack": 6, "weaknesses": "fear"}
    assert careful([TEN], a=a, enemy_hand=["Fear"], round_limit=1).dealt_by(A) == [10]


def test_a_card_that_costs_no_roll_is_played_at_once():
    assert cards_of(careful([TEN], damage_card="with_dice", round_limit=1)) == [TEN]


@pytest.mark.parametrize(("answer", "ruling"), [(OBSERVATION, "cards"), (COUNTER, "cards_and_dice")])
def test_an_answer_is_saved_for_the_blow_that_matters(answer, ruling):
    b, dice = {"ability1": THREES, "attack": 4}, ((), [6, 1, 1, 1, 6, 6, 6, 6])
    played = careful([answer], a={"energies": 15}, b=b, dice=dice, round_limit=2, counter_stops=ruling)
    assert (played.dealt_by(B), cards_of(played)) == ([3], [answer])


def test_a_great_blow_is_cancelled_though_it_would_not_knock_out():
    played = careful([OBSERVATION], a={"energies": 11}, b={"attack": 4}, enemy_hand=[TEN], round_limit=1)
    assert (played.dealt_by(B), cards_of(played)) == ([], [OBSERVATION])


@pytest.mark.parametrize(
    ("hand", "used"), [([OBSERVATION, COUNTER], COUNTER), ([COUNTER, "Armament 13"], "Armament 13")]
)
def test_the_cheapest_answer_is_used(hand, used):
    assert cards_of(careful(hand, b={"haki": HAKI}, enemy_hand=[ARMAMENT], round_limit=1)) == [used]


def test_observation_forces_the_last_blow_through():
    played = careful([TEN, OBSERVATION], b={"energies": 10}, enemy_hand=[COUNTER])
    assert (played.winner, played.rounds, cards_of(played)) == (A, 1, [TEN, OBSERVATION])


@pytest.mark.parametrize(("ability", "used"), [("", []), (THREES, ["Fear"]), ("enemy rerolls any", ["Fear"])])
def test_a_weakness_card_is_played_only_when_it_matters(ability, used):
    assert cards_of(careful(["Fear"], b={"ability1": ability}, round_limit=3)) == used


@pytest.mark.parametrize(("window", "used"), [("any_round", []), ("first_round", ["Fear"])])
def test_a_weakness_card_waits_out_the_first_attack_if_it_may(window, used):
    assert (
        cards_of(careful(["Fear"], b={"ability1": THREES}, enemy_hand=[COUNTER], round_limit=1, weakness_window=window))
        == used
    )


@pytest.mark.parametrize(("wounds", "energies", "used"), [(2, 50, []), (5, 50, ["Heal"]), (2, 3, ["Heal"])])
def test_it_heals_when_all_of_it_fits_or_the_end_is_near(wounds, energies, used):
    assert cards_of(careful(["Heal"], a={"energies": energies}, wounds=(wounds, 0), round_limit=1)) == used


@pytest.mark.parametrize(
    ("ability", "used"),
    # Adding 1 trades the lowest face for another 6, which is worth 1.
    [("", 2), ("3 damage on 1/3/5", 0), ("1 damage on 1", 0), ("3 damage on 2", 1)],
)
def test_pips_are_added_only_while_they_raise_the_roll(ability, used):
    assert cards_of(careful(["Better Dice"] * 2, a={"ability1": ability}, round_limit=1)) == ["Better Dice"] * used


def test_the_last_play_is_kept_for_the_card_that_wins():
    played = careful([TEN, "More Dice"], b={"energies": 11}, dice=([6], ()), cards_per_fight=1)
    assert (played.winner, cards_of(played)) == (A, [TEN])


@pytest.mark.parametrize(
    ("hand", "b"),
    [
        ([TEN, TEN], {"defence": 9, "energies": 20}),
        (["More Dice"], {"defence": 1, "energies": 2, "ability1": "dodge 1 die"}),
        (["Fear"], {"defence": 1, "energies": 1, "ability1": "dodge 1 die"}),
        (["Fear", "More Dice"], {"defence": 1, "energies": 3, "ability1": "dodge 9 dice"}),
        (["Fear", "Better Dice"], {"defence": 1, "energies": 1, "ability1": "dodge 9 dice"}),
    ],
)
def test_harmless_dice_do_not_stall_a_fight_that_cards_can_win(hand, b):
    assert careful(hand, a={"defence": 9}, b=b).winner == A


def test_it_never_flees_and_a_hopeless_fight_is_a_draw():
    played = careful(["Flee", "Heal", OBSERVATION], a={"defence": 9}, b={"defence": 9})
    assert (played.winner, played.rounds, played.plays) == (NOBODY, 0, [])


@pytest.mark.parametrize("hidden", [[COUNTER], [OBSERVATION], [COUNTER, COUNTER, OBSERVATION]])
def test_a_fight_is_the_same_until_the_enemy_shows_a_card(hidden):
    figures, chosen = {"ability1": THREES, "attack": 3, "energies": 12, "haki": HAKI}, set()
    idle = ["Greed"] * len(hidden)
    for game in range(30):
        alone, against = (careful([TEN, OBSERVATION], figures, figures, hand, game=game) for hand in (idle, hidden))
        steps, others = ([step for step in each.events if step.what != events.HOLDS] for each in (alone, against))
        shown = next((n for n, step in enumerate(others) if (step.what, step.who) == (events.ANSWERS, B)), len(others))
        assert steps[:shown] == others[:shown]
        chosen.add(TEN in cards_of(alone))
    assert chosen == {True, False}
