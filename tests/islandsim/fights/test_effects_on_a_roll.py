"""What each effect does to given dice, worked by hand. A rolls against defence 4, so a 4, 5 or 6 is worth 1."""

import pytest

from island_table import A, B, fighter, play, variant_of
from islandsim.fights import events


def damage(own, enemys, dice, faces, enemy_faces=""):
    """Of A's first roll, which must take just these faces. Two abilities are parted by `|`."""
    variant = variant_of(fighter("A", *own.split("|"), attack=dice), fighter("B", *enemys.split("|")), round_limit=1)
    given = [[int(face) for face in each.replace(" ", "")] for each in (faces, enemy_faces)]
    log = play(variant, dice=given).events
    hit = next(place for place, event in enumerate(log) if event.what == events.IS_HIT)
    thrown = [[e.a for e in log[:hit] if e.what in (events.DIE, events.CASTS) and e.who == side] for side in (A, B)]
    assert thrown == given
    return log[hit].a


@pytest.mark.parametrize(
    ("ability", "dice", "faces", "expected"),
    [
        ("roll 1 fewer die", 3, "66", 2),
        ("roll 5 fewer dice", 3, "6", 1),
        ("reroll 1s", 4, "1124 16", 2),  # the new 1 stands
        ("reroll 1s and add 1 to dice", 2, "13 3", 2),  # by the face as thrown
        ("reroll misses", 4, "1346 25", 3),
        ("reroll misses|2 damage on 1", 3, "126 4", 4),  # the 1 is no miss
        ("reroll any|3 damage on 6", 3, "246 1", 4),  # the mean is 5/6, so the 4 stays
        ("reroll any|9 damage on 6", 3, "246 11", 9),  # the mean is 11/6, so it goes
        ("reroll 1s and reroll misses", 1, "1 2 5", 1),  # each happens once
        ("turn 1 die to 6|3 damage on 6", 3, "246", 7),
        ("turn 2 dice to 6|3 damage on 6", 3, "246", 9),
        ("turn 1 miss into a hit", 3, "125", 2),
        ("turn 2 misses into hits", 3, "145", 3),
        ("turn 1 near miss into a hit", 3, "125", 1),
        ("turn 1 near miss into a hit", 3, "335", 2),
        ("6s explode", 3, "166 64 2", 4),
        ("6s explode and add 1 to dice", 2, "56 3", 3),  # the 5 does not
        ("6s explode", 2, "6" * 30, 30),
        ("6s explode|turn 1 die to 6", 1, "2", 1),
        ("2 extra damage", 2, "14", 3),
        ("2 extra damage", 2, "13", 0),
        ("d3 extra damage", 2, "14 3", 4),
        ("2d6 extra damage", 1, "4 25", 8),
        ("1 extra damage on 6", 3, "466", 5),
        ("1 extra damage on 6|add 1 to dice", 3, "356", 5),  # by the faces after adding
        ("2 extra damage on each hit", 3, "245", 6),
        ("2 extra damage on doubles", 3, "115", 3),
        ("2 extra damage on doubles", 4, "1122", 2),  # once, and though no die hit
        ("2 extra damage on doubles", 3, "456", 3),
        ("2 extra damage on doubles|add 1 to dice", 2, "56", 2),  # as thrown, they differ
        ("2 extra damage on doubles|reroll 1s", 2, "15 5", 4),
        ("3 extra damage on triples", 4, "2226", 4),
        ("3 extra damage on triples", 4, "2266", 2),
        ("5 extra damage on a run of 4", 5, "23345", 7),
        ("5 extra damage on a run of 4", 5, "12356", 2),
        ("4 extra damage when 2 dice show 6", 3, "166", 6),
        ("4 extra damage when 2 dice show 6", 3, "116", 1),
        ("reroll 2 misses", 4, "1234 52", 2),
        ("reroll 2 misses|9 damage on 6", 2, "14 6", 10),  # the 4 is poor, but no miss
        ("count 1s as 6|3 damage on 6", 3, "112", 6),
        ("count 5s and 6s as 1", 3, "456", 1),
        ("2 extra damage on each pair", 5, "11115", 5),
        ("2 extra damage on each pair", 5, "22234", 3),
        ("3 extra damage on 2 or more hits", 3, "145", 5),
        ("3 extra damage on 2 or more hits", 3, "125", 1),
        ("3 extra damage when all your dice hit", 3, "445", 6),
        ("3 extra damage when all your dice hit", 3, "345", 2),
        ("double damage on doubles", 3, "445", 6),
        ("double damage on doubles", 3, "456", 3),
        ("triple damage|1 extra damage", 3, "145", 9),
        ("double damage", 3, "145", 4),
        ("double damage|1 extra damage", 3, "145", 6),  # extras first
        ("on a roll of 4+, double damage", 2, "4 45", 4),
        ("on a roll of 4+, double damage", 2, "3 45", 2),
        ("on a roll of 8+ on 2d6, roll 1 more die", 1, "26 44", 2),
        ("on a roll of 8+ on 2d6, roll 1 more die", 1, "25 4", 1),
    ],
)
def test_the_attackers_effects(ability, dice, faces, expected):
    assert damage(ability, "", dice, faces) == expected


@pytest.mark.parametrize(
    ("own", "enemys", "dice", "faces", "enemy_faces", "expected"),
    [
        ("", "enemy rerolls 2 dice", 4, "1456 14", "", 2),
        ("3 damage on 6", "enemy rerolls 1 die", 2, "46 1", "", 1),  # the best
        ("", "enemy rerolls 6s", 3, "566 26", "", 2),
        ("reroll misses", "enemy rerolls 1 die", 1, "1 5 2", "", 0),  # the attacker's come first
        ("", "subtract 1 from enemy dice", 3, "456", "", 2),
        ("2 damage on 1", "subtract 2 from enemy dice", 3, "123", "", 6),  # down to 1
        ("add 1 to dice", "subtract 1 from enemy dice", 2, "34", "", 1),
        ("", "gain 1 defence", 3, "456", "", 2),
        ("2 damage on 4", "gain 3 defence", 3, "456", "", 2),
        ("", "lose 1 defence", 3, "234", "", 2),
        ("3 damage on 6", "enemy dice deal 1 less damage", 3, "466", "", 4),
        ("3 damage on 6", "cancel each hit on 5+", 3, "146", "52", 3),  # from the poorest hit up
        ("", "take half damage", 5, "44444", "", 3),
        ("", "take half damage, rounded down", 5, "44444", "", 2),
        ("", "enemy rerolls hits", 3, "146 25", "", 1),
        ("3 damage on 6", "turn 1 enemy die to 1", 3, "246", "", 1),
        ("3 damage on 6", "enemy 6s miss", 3, "466", "", 1),
        ("add 1 to dice", "enemy 6s miss", 3, "345", "", 2),  # by the faces after adding
        ("", "ignore attacks of 3 damage or more", 3, "444", "", 0),
        ("", "ignore attacks of 3 damage or more", 3, "144", "", 2),
        ("", "take at most 2 damage", 3, "444", "", 2),
        ("", "take at most 2 damage", 3, "114", "", 1),
        ("", "ignore attacks of 2 damage or less", 3, "144", "", 0),
        ("", "ignore attacks of 2 damage or less", 3, "444", "", 3),
        ("2 extra damage on doubles", "take no damage", 2, "66", "", 0),
        ("", "take d3 less damage", 3, "444", "2", 1),
        ("3 damage on 6", "save on 5+", 2, "46", "1564", 2),  # a die for each energy
        ("double damage", "take 1 less damage", 2, "44", "", 3),  # doubling first
        ("double damage", "take half damage|save on 6", 3, "444", "166", 1),  # the save last
        ("1 extra damage on 6", "dodge 1 die", 2, "66", "", 2),  # a dodged die earns nothing
        ("double damage|1 extra damage", "block ability 1", 2, "44", "", 3),
        ("block ability 2", "take 1 less damage|take no damage", 2, "44", "", 1),
    ],
)
def test_the_defenders_effects(own, enemys, dice, faces, enemy_faces, expected):
    assert damage(own, enemys, dice, faces, enemy_faces) == expected
