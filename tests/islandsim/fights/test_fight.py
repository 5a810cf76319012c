"""Transformations, the order of attack, and how a fight ends."""

import pytest

from island_table import NOBODY, A, B, fighter, play, variant_of


@pytest.mark.parametrize(("die", "form"), [(1, "A"), (2, "A@2+"), (4, "A@2+"), (5, "A@5+"), (6, "A@5+")])
def test_the_highest_number_reached_gives_the_form(die, form):
    variant = variant_of(
        fighter("A", transformation="5+"), fighter("A"), fighter("A", transformation="2+"), fighter("B")
    )
    assert play(variant, opening=(die, 1)).forms == [form, "B"]


def test_a_form_has_only_what_its_own_row_says():
    base, form = fighter("A", "9 damage on 6", haki="armament"), fighter("A", transformation="4+", attack=2)
    played = play(
        variant_of(base, form, fighter("B")), hands=(["Armament Haki"], ()), dice=([6, 6], ()), opening=(4, 1)
    )
    assert (played.dealt_by(A)[0], played.plays) == (2, [])


@pytest.mark.parametrize(("reading", "first"), [("form", B), ("base", A)])
def test_initiative_from(reading, first):
    forms = fighter("A"), fighter("B"), fighter("B", transformation="2+", initiative=11)
    assert play(variant_of(*forms, initiative_from=reading), opening=(1, 6)).first == first


@pytest.mark.parametrize("coin", [A, B])
def test_only_a_tie_goes_to_the_coin(coin):
    assert play(variant_of(fighter("A"), fighter("B", initiative=10)), opening=(1, 1, coin)).first == coin
    assert play(variant_of(fighter("A"), fighter("B", initiative=11)), opening=(1, 1, coin)).first == B


@pytest.mark.parametrize(("reading", "rounds"), [("at_zero", 2), ("below_zero", 3)])
def test_knockout(reading, rounds):
    variant = variant_of(fighter("A", defence=7), fighter("B", energies=2, defence=1), knockout=reading)
    played = play(variant)
    assert (played.winner, played.rounds) == (A, rounds)
    assert played.story.count("B takes 1 damage and is out.") == 1


def test_the_row_reports_the_winner_and_the_rounds():
    variant = variant_of(fighter("A", energies=2), fighter("B", energies=2), round_limit=3)
    assert play(variant, dice=([6, 6], [6])).row == [1, 0, 0, 2, 0, 1, 0]
    assert play(variant, dice=([1, 1, 6], [6, 1, 6])).row == [0, 1, 0, 3, 0, 0, 1]
    assert play(variant, dice=([1, 1, 6], [1, 1, 6])).row == [0, 0, 1, 3, 1, 0, 0]


def test_wounds_are_brought_in_and_taken_away():
    played = play(variant_of(fighter("A"), fighter("B")), dice=([6, 6], [6]), wounds=(7, 48))
    assert (played.winner, played.wounds) == (A, [8, 50])


def test_999_energies_last_999_blows():
    played = play(variant_of(fighter("A", defence=7), fighter("B", defence=1, energies=999)))
    assert (played.winner, played.rounds) == (A, 999)
    assert "The fight goes on for 899 more rounds." in played.story


@pytest.mark.parametrize("hand", [(), ["Observation Haki"]])
def test_a_fight_that_needs_thirty_sixes_at_once_ends_as_a_draw(hand):
    wall = fighter("A", "dodge 29 dice", attack=30, defence=6, haki="observation")
    played = play(variant_of(wall), "AA", hands=(hand, hand))
    assert (played.winner, played.ending, played.rounds) == (NOBODY, "round_limit", 100_000)
