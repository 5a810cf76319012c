"""Abilities that are more than plain, in whole games. Biter strikes first, deals 3 and falls: see `island_game`."""

import pytest

from island_game import battle, story

TO_A1 = ["A-1", "A-1"]
ACE, ABE = range(2)


def aces_wounds(game):
    """After each of two rounds, in which Ace meets Biter."""
    return [game.round(TO_A1, ["Biter", "Pup"], [ACE, ABE]).wounds()[ACE] for _ in range(2)]


@pytest.mark.parametrize(
    ("abilities", "expected"),
    [
        ({"Ace.ability2": "when hurt, heal 2"}, [1, 2]),
        ({"Ace.ability2": "once per fight, take half damage"}, [2, 4]),  # uses come back for each fight
        ({"Ace.ability2": "start with 1 token. pay 1 token to take 2 less damage"}, [1, 2]),  # and so do tokens
        ({"Ace.ability2": "take no damage when wounded"}, [3, 3]),  # wounds that are brought along count
        ({"Ace.ability2": "at the start of the fight, heal 2"}, [3, 4]),
        ({"Ace.ability2": "strike first"}, [0, 0]),
        ({"Biter.ability2": "when you hit, poison 2"}, [5, 10]),  # poison ends with the fight
        ({"Biter.ability2": "double damage against Amber"}, [6, 12]),
        ({"Biter.ability2": "double damage against Blue"}, [3, 6]),
    ],
)
def test_only_wounds_go_on_to_the_next_fight(abilities, expected):
    assert aces_wounds(story(abilities)) == expected


def test_if_both_are_out_nobody_wins_and_the_character_keeps_a_last_energy():
    game = battle({"Biter.ability2": "when knocked out, deal 99 damage"}).turn(["A-1"], foes=["Biter"], fighters=[ACE])
    assert (game.wounds()[ACE], game.who("face_down"), game.crew.points.sum()) == (19, [], 0)
