"""Single rolls, against icepool."""

import icepool
import pytest

from island_table import fighter, variant_of
from islandsim.content.packing import Combatant
from islandsim.exact.rolls import damage_chances
from islandsim.fights.match import FightRow, Match, play_fights

# Against a defence of 4, the faces are worth 0, 2, 0, 1, 1 and 8: a mean of exactly 2.
ABILITY, DIE, MEAN, DICE = "2 damage on 2 and 8 damage on 6", icepool.Die([0, 2, 0, 1, 1, 8]), 2, 4


def chances_of(attacker, defender=(), dice=DICE):
    variant = variant_of(fighter("A", *attacker, attack=dice), fighter("B", *defender))
    match = variant.packer.match([Combatant("A"), Combatant("B")], Match)
    play_fights(match, 0, 0, FightRow.array(0))
    return list(damage_chances(match.pairing.duels[0].attacks[0]))


def filled(*kept):
    return icepool.Pool([*kept, *[DIE] * (DICE - len(kept))]).expand()


STEPS = {
    "reroll all": lambda *pool: filled() if sum(pool) < DICE * MEAN else pool,
    "reroll 2 dice": lambda *pool: filled(*pool[min(2, sum(worth < MEAN for worth in pool)) :]),
    "enemy rerolls all": lambda *pool: filled() if sum(pool) > DICE * MEAN else pool,
    "enemy rerolls any": lambda *pool: filled(*(worth for worth in pool if worth <= MEAN)),
    "dodge 1 die": lambda *pool: pool[:-1],
    "take 2 less damage": lambda *pool: (max(0, sum(pool) - 2),),
}


@pytest.mark.parametrize("steps", [[], *([step] for step in STEPS), list(STEPS)[:2], list(STEPS)[1:4], list(STEPS)])
def test_a_roll_agrees_with_icepool(steps):
    pools = filled()
    for step in steps:
        pools = pools.map(STEPS[step], star=True)
    expected = pools.map(sum, star=False)
    own = " and ".join(step for step in steps if step.startswith("reroll"))
    enemy = " and ".join(step for step in steps if not step.startswith("reroll"))
    wanted = [float(expected.probability(damage)) for damage in range(expected.max_outcome() + 1)]
    assert chances_of([ABILITY, own], [enemy]) == pytest.approx(wanted, rel=1e-12, abs=0)


def test_the_largest_roll_of_six_different_worths():
    chances = chances_of([" and ".join(f"{face} damage on {face}" for face in range(1, 7))], dice=30)
    expected = 30 @ icepool.d6
    assert chances == pytest.approx([float(expected.probability(damage)) for damage in range(181)], rel=1e-11, abs=0)


def test_a_roll_that_cannot_hurt_is_certain_to_deal_nothing():
    assert chances_of([ABILITY], ["dodge 4 dice"]) == [1.0]
