"""Each step of a roll, and the order of the steps."""

import random

import pytest

from island_table import NOBODY, A, fighter, one_roll, play, variant_of
from islandsim.fights import events, records
from islandsim.fights.dice import MOST_DICE

# Against a defence of 4, faces 1 to 3 are worth 0, 4 and 5 are worth 1, and 6 is worth 4. The mean is exactly 1.
SIX = "4 damage on 6"
ALL, ONE, TWO = "reroll all", "reroll 1 die", "reroll 2 dice"
FORCE_ALL, FORCE_ANY, DODGE = "enemy rerolls all", "enemy rerolls any", "dodge 1 die"
STEPS = {
    "a poor roll is rerolled, once": (ALL, "", [1, 4], [1, 1], 0),
    "a roll of just the mean is kept": (ALL, "", [4, 5], [], 2),
    "two abilities to reroll all still reroll once": (f"{ALL} and {ALL}", "", [1, 4], [1, 1], 0),
    "no more than N poor dice are rerolled": (TWO, "", [1, 2, 3], [6, 4], 5),
    "a die of just the mean is kept": (TWO, "", [1, 4, 6], [2], 5),
    "rerolls of some dice add up": (f"{ONE} and {ONE}", "", [1, 2, 3], [6, 6], 8),
    "a good roll must be rerolled, once": ("", FORCE_ALL, [6, 1], [6, 6], 8),
    "a roll of just the mean is let stand": ("", FORCE_ALL, [4, 5], [], 2),
    "only dice above the mean must be rerolled": ("", FORCE_ANY, [6, 6, 4, 1], [6, 1], 5),
    "the best die is dodged": ("", DODGE, [6, 4, 1], [], 1),
    "dodges add up": ("", f"{DODGE} and {DODGE}", [6, 4, 5], [], 1),
    "damage is lessened": ("", "take 2 less damage", [6, 4], [], 3),
    "but not below nothing": ("", "take 2 less damage", [1, 4], [], 0),
    "reroll all, then some": (f"{ONE} and {ALL}", "", [1, 4], [2, 6, 5], 5),
    "reroll all, then all by force": (ALL, FORCE_ALL, [1, 1], [6, 6, 1, 4], 1),
    "reroll all, then any by force": (ALL, FORCE_ANY, [1, 1], [6, 4, 2], 1),
    "reroll all, then dodge": (ALL, DODGE, [1, 4], [6, 4], 1),
    "reroll some, then all by force": (ONE, FORCE_ALL, [1, 4], [6, 2, 3], 0),
    "reroll some, then any by force": (ONE, FORCE_ANY, [1, 4], [6, 5], 2),
    "reroll some, then dodge": (ONE, DODGE, [1, 4], [6], 1),
    "all by force, then any": ("", f"{FORCE_ANY} and {FORCE_ALL}", [6, 1], [6, 4, 1], 1),
    "all by force, then dodge": ("", f"{DODGE} and {FORCE_ALL}", [6, 1], [6, 6], 4),
    "any by force, then dodge": ("", f"{DODGE} and {FORCE_ANY}", [6, 4], [1], 0),
    "dodge, then lessen": ("", f"take 3 less damage and {DODGE}", [6, 6], [], 1),
}


@pytest.mark.parametrize("step", STEPS)
def test_step(step):
    mine, theirs, first, again, damage = STEPS[step]
    assert one_roll(first + again, (mine, SIX), (theirs,), dice=len(first)) == damage


def test_the_least_worth_is_rerolled_first():
    assert one_roll([4, 1, 6], (ONE, "10 damage on 6"), dice=2) == 11


@pytest.mark.parametrize(
    ("attacker", "defender", "dice", "faces", "damage"),
    [
        (("2 damage on 4+", "5 damage on 6"), (), 2, [5, 6], 7),
        (("5 damage on 6 and 2 damage on 4+",), (), 2, [5, 6], 7),
        (("add 1 to dice", "3 damage on 1/3"), (), 2, [1, 2], 3),
        (("add 1 to dice", "add 1 to dice"), (), 2, [1, 2], 1),
        (("enemy loses 1 defence",), (), 2, [2, 3], 1),
        (("enemy loses 9 defence",), (), 2, [1, 1], 2),
        ((), ("enemy loses 5 dice",), 3, [6], 1),
        (("roll 2 more dice",), ("enemy loses 2 dice",), 1, [6], 1),
        (("roll 1 more die",), (), 2, [6, 6, 6], 3),
        (("add 3 to dice", SIX), ("block ability 2",), 2, [1, 6], 2),
        (("add 3 to dice", SIX), ("block ability 1 and block ability 2",), 2, [1, 6], 1),
        (("block ability 1 and add 3 to dice",), (f"block ability 1 and {DODGE}",), 2, [1, 6], 1),
        (("steal 5 points",), (), 2, [1, 6], 1),
    ],
)
def test_dice_and_their_worth(attacker, defender, dice, faces, damage):
    assert one_roll(faces, attacker, defender, dice) == damage


def test_thirty_dice_of_the_greatest_worth():
    assert one_roll([6] * 30, ("999 damage on 6",), ("dodge 1 die",)) == 29 * 999


def test_the_largest_possible_roll_fits_in_a_pool():
    dice = records.MAX_DICE + records.MAX_HAND * records.MAX_BOOST_DICE
    assert dice <= MOST_DICE
    changes = {"deck.More Dice.effect": "roll 8 more dice", "cards_per_fight": 12}
    variant = variant_of(fighter("A", "999 damage on 6", attack=30), fighter("B", DODGE), **changes)
    assert play(variant, hands=(["More Dice"] * 12, ()), dice=([6] * dice, ())).dealt_by(A) == [125 * 999]


def by_the_rules(faces, worth, dice, steps):
    """A roll stated a second time, with plain lists."""
    faces, six_means = iter(faces), sum(worth)

    def throw(count):
        return [worth[next(faces) - 1] for _ in range(count)]

    roll = throw(dice)
    if ALL in steps and 6 * sum(roll) < dice * six_means:
        roll = throw(dice)
    if TWO in steps:
        poor = min(2, sum(6 * die < six_means for die in roll))
        roll = sorted(roll)[poor:] + throw(poor)
    if FORCE_ALL in steps and 6 * sum(roll) > dice * six_means:
        roll = throw(dice)
    if FORCE_ANY in steps:
        kept = [die for die in roll if 6 * die <= six_means]
        roll = kept + throw(dice - len(kept))
    assert next(faces, None) is None
    return sum(sorted(roll)[: -1 if DODGE in steps else None])


@pytest.mark.parametrize("seed", range(40))
def test_random_rolls_agree_with_plain_lists(seed):
    luck = random.Random(seed)
    worth, dice = [luck.choice([1, 2, 3, 5, 8, 40, 999]) for _ in range(6)], luck.randint(2, 30)
    mine, theirs = luck.sample([ALL, TWO], luck.randint(0, 2)), luck.sample([FORCE_ALL, FORCE_ANY, DODGE], seed % 4)
    damages = " and ".join(f"{amount} damage on {face}" for face, amount in enumerate(worth, start=1))
    a, b = fighter("A", " and ".join(mine), damages, attack=dice), fighter("B", " and ".join(theirs))
    played = play(variant_of(a, b, round_limit=1), game=seed)
    faces = [event.a for event in played.events if event.what == events.DIE and event.who == A]
    assert played.dealt_by(A) == [by_the_rules(faces, worth, dice, mine + theirs)]


@pytest.mark.parametrize("shield", ["dodge 2 dice", "take 2 less damage", "dodge 1 die and take 1 less damage"])
def test_a_fight_that_no_roll_can_decide_is_a_draw_at_once(shield):
    played = play(variant_of(fighter("A", shield, attack=2), fighter("B", shield, attack=2)))
    assert (played.winner, played.ending, played.rounds, played.thrown) == (NOBODY, "stalemate", 0, [0, 0])
    assert play(variant_of(fighter("A", shield, attack=3), fighter("B", shield, attack=2))).winner == A
