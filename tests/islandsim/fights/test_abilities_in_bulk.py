"""Many fights with abilities that are more than plain: known odds, what careful play gains, and how they are told."""

import pytest

from island_table import assert_near, card, fight_keys, fighter, play, variant_of
from islandsim.abilities import DEEDS
from islandsim.content.packing import Combatant
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.fights.scripts import STEPS
from islandsim.studies import script_narration
from islandsim.studies.fight_words import why_drawn
from islandsim.studies.pairs import DrawCauses

FIGHTS = 100_000

# From an independent exact calculation.
WINS = {
    "none": 0.109424,
    "roll 2 more dice when below half energies": 0.363199,
    "add 1 to dice when the enemy is below half energies": 0.177751,
    "add 1 to dice against South": 0.377328,
    "reroll 1s": 0.225733,
    "reroll misses": 0.541039,
    "6s explode": 0.281126,
    "2 extra damage on doubles": 0.591780,
    "1 extra damage on 6": 0.393515,
    "double damage in round 1": 0.257591,
    "take no damage in round 1": 0.237826,
    "take half damage": 0.685397,
    "save on 5+": 0.572418,
    "at the end of each round, heal 1": 0.744738,
    "once per fight, when you hit, poison 1": 0.662707,
    "when hurt, deal 1 damage": 0.652312,
    "once per fight, when knocked out, survive with 1 energy": 0.250054,
    "when you miss, roll 2 more dice on your next attack": 0.139041,
    "at the start of the fight, deal d3 damage": 0.290007,
    "3 damage on 5+": 0.857649,
}


def pair(ability="", dice=3, cards=()):
    a = fighter("A", ability, initiative=9, attack=dice, energies=12)
    return variant_of(a, fighter("B", crew="South", initiative=10, attack=4, energies=12), more_cards=cards)


@pytest.mark.parametrize(("ability", "expected"), WINS.items())
def test_the_sampler_finds_the_known_odds(ability, expected):
    assert_near(fight_keys(pair(ability), "A", "B", games=FIGHTS)["fighters"][0]["win_rate"], expected, FIGHTS)


def gain_from_care(variant, hand=()):
    wins = []
    for card_play in ("careful", "eager"):
        rows = FightRow.array(FIGHTS)
        play_fights(variant.packer.match([Combatant("A", hand, card_play), Combatant("B")], Match), 1, 0, rows)
        wins.append(rows["ends"][:, 0].mean())
    return wins[0] - wins[1]


@pytest.mark.parametrize(
    "ability",
    [
        "once per fight, reroll any",
        "once per fight, double damage",
        "once per fight, take no damage",
        "once per fight, at the start of your turn, heal 6",
        "start with 2 tokens. pay 1 token to take 1 less damage. pay 1 token to double damage",
        "at the start of your turn, deal 1 damage or heal 3",
    ],
)
def test_careful_play_gets_more_from_a_choice(ability):
    assert gain_from_care(pair(ability, dice=4)) > 0.01  # which is five standard errors


@pytest.mark.parametrize("effect", ["double damage", "take no damage", "play at the end of your turn: heal 5"])
def test_careful_play_gets_more_from_a_card(effect):
    assert gain_from_care(pair(dice=4, cards=[card("It", "attack", effect)]), ("It",)) > 0.01


def test_careful_play_does_not_keep_a_poisoned_blow_for_the_last():
    assert gain_from_care(pair(dice=4, cards=[card("It", "attack", "4 damage and poison 1")]), ("It",)) > -0.01


def test_every_step_and_deed_has_its_line_in_a_replay():
    assert (set(script_narration._STEPS), set(script_narration._DEEDS)) == (set(STEPS), set(DEEDS))


def test_a_replay_names_the_effect_and_gives_each_figure():
    a = fighter("A", "when hurt, roll 2 more dice on your next attack", "add 1 to dice in round 2", energies=9)
    b = fighter("B", "start with 2 tokens. when hurt, pay 1 token to heal d3", energies=9)
    story = play(variant_of(a, b, round_limit=2), dice=([1, 3, 3, 3], [4, 2, 1])).story
    assert story[story.index("Round 1") + 4 : story.index("Round 2") + 6] == [
        'A gets "roll 2 more dice" for the next attack.',
        "",
        "Round 2",
        'A meets the condition for "add 1 to dice".',
        "A rolls 3 3 3, worth 3.",
        "B takes 3 damage and has 6 left.",
        "B pays 1 token for ability 1, and keeps 1.",
        "B rolls 2 and heals with ability 1, and has 8 left.",
    ]


@pytest.mark.parametrize(
    ("ability", "causes"), [("6s explode", 1), ("when hurt, heal 4", 2), ("when knocked out, deal 12 damage", 2)]
)
def test_a_draw_is_not_put_down_to_harmless_dice_alone_if_it_may_have_another_cause(ability, causes):
    assert len(why_drawn(DrawCauses(harmless=True, out_of_rounds=False), pair(ability)).split(", or ")) == causes
