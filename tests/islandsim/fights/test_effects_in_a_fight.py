"""Moments, conditions, limits, durations, tokens and cards, in fights that are worked by hand.

At defence 1 every die hits, so A's roll deals 2 and B's deals 3. Each has 12 energies, and A attacks first. A fight is
written as its changes of energies: `B-2 A-3 / B-2 A+1`, with a stroke between rounds.
"""

import pytest

from island_table import NOBODY, A, B, card, fighter, play, variant_of
from islandsim.fights import events

NEVER_HITS = {"defence": 7}  # for the one who is attacked


def fight(own="", enemys="", rounds=3, a=None, b=None, cards=(), dice=((), ()), hands=((), ()), way="eager", **rules):
    """Two abilities are parted by `|`."""
    usual = {"defence": 1, "energies": 12}
    variant = variant_of(
        fighter("A", *own.split("|"), **usual | {"attack": 2} | (a or {})),
        fighter("B", *enemys.split("|"), **usual | {"attack": 3} | (b or {})),
        more_cards=cards,
        round_limit=rounds,
        **rules,
    )
    return play(variant, dice=dice, hands=hands, card_plays=(way, way))


def course(played):
    signs, told = {events.IS_HIT: "-", events.HEALS: "+"}, []
    for event in played.events:
        if event.what == events.ROUND and event.a > 1:
            told.append("/")
        elif event.what in signs and event.a:
            told.append(f"{'AB'[event.who]}{signs[event.what]}{event.a}")
    return " ".join(told)


@pytest.mark.parametrize(
    ("ability", "expected"),
    [
        ("at the start of the fight, deal 4 damage", "B-4 B-2 A-3 / B-2 A-3"),
        ("at the start of each round, deal 1 damage", "B-1 B-2 A-3 / B-1 B-2 A-3"),
        ("at the start of your turn, lose 1 energy", "A-1 B-2 A-3 / A-1 B-2 A-3"),
        ("at the end of your turn, deal 1 damage", "B-2 B-1 A-3 / B-2 B-1 A-3"),
        ("at the start of the enemy's turn, heal 1", "B-2 A-3 / B-2 A+1 A-3"),
        ("at the end of the enemy's turn, heal 1", "B-2 A-3 A+1 / B-2 A-3 A+1"),
        ("at the end of each round, heal 5", "B-2 A-3 A+3 / B-2 A-3 A+3"),  # up to the printed energies
        ("when you hit, deal 1 damage", "B-2 B-1 A-3 / B-2 B-1 A-3"),
        ("when you miss, deal 1 damage", "B-2 A-3 / B-2 A-3"),
        ("when hurt, deal 1 damage", "B-2 A-3 B-1 / B-2 A-3 B-1"),
        ("when the enemy misses, deal 1 damage", "B-2 A-3 / B-2 A-3"),
        ("when you hit, poison 1", "B-2 B-1 A-3 / B-2 B-2 A-3"),  # poisons add up
        ("when you hit, attack again", "B-2 B-2 A-3 / B-2 B-2 A-3"),  # and no third time
        ("once per fight, when you hit, enemy skips an attack", "B-2 / B-2 A-3"),
    ],
)
def test_each_moment_comes_in_its_place(ability, expected):
    assert course(fight(ability, rounds=2)) == expected


def test_a_miss_wakes_both_sides():
    played = fight("when you miss, deal 1 damage", "when the enemy misses, deal 2 damage", 1, b=NEVER_HITS)
    assert course(played) == "B-1 A-2 A-3"


def test_a_turn_goes_poison_start_attack_hit_hurt_end():
    own = "at the start of your turn, deal 1 damage. at the end of your turn, deal 4 damage|when you hit, deal 3 damage"
    enemys = "at the start of the fight, poison 5|when hurt, deal 2 damage"
    assert course(fight(own, enemys, 1)) == "A-5 B-1 B-2 B-3 A-2 B-4 A-3"


@pytest.mark.parametrize(("initiative", "expected"), [(10, "B-1 A-4 B-2 A-3"), (1, "A-4 B-1 A-3 B-2")])
def test_effects_of_one_moment_go_in_the_order_of_attack(initiative, expected):
    own, enemys = (f"at the start of each round, deal {amount} damage" for amount in (1, 4))
    assert course(fight(own, enemys, 1, a={"initiative": initiative})) == expected


def test_dice_wake_a_rule_for_each_that_shows_the_face():
    played = fight(
        "whenever you roll 6, heal 1|for each enemy 1, deal 2 damage", rounds=2, dice=([6, 6] * 2, [1, 1, 2] * 2)
    )
    assert course(played) == "B-2 A-3 B-2 B-2 / B-2 A+1 A+1 A-3 B-2 B-2"


def test_amounts_may_be_dice():
    played = fight(
        "at the start of the fight, deal 2d6 damage|when hurt, heal d3", rounds=1, dice=([3, 4, 1, 1, 2], [])
    )
    assert course(played) == "B-7 B-2 A-3 A+2"


def test_deeds_and_poison_are_no_attacks():
    own = "at the start of the fight, deal 3 damage and poison 2"
    assert course(fight(own, "take no damage|when hurt, deal 5 damage", 1)) == "B-3 B-2 A-3"


def test_a_knockout_blow_wakes_nothing():
    played = fight("when you hit, lose 12 energies", "when hurt, deal 12 damage", b={"energies": 2})
    assert (course(played), played.winner) == ("B-2", A)


def test_one_who_survives_was_hurt_and_the_use_is_gone():
    enemys = "once per fight, when knocked out, survive with 1 energy|when hurt, deal 1 damage"
    played = fight("", enemys, b={"energies": 2})
    assert (course(played), played.winner) == ("B-2 B+1 A-1 A-3 / B-2", A)


def test_poison_puts_out_before_the_turn():
    played = fight("when you hit, poison 1", "at the start of your turn, heal 9", b={"energies": 3})
    assert (course(played), played.winner) == ("B-2 B-1", A)


def test_a_fighter_who_is_out_does_nothing_more():
    played = fight("at the start of your turn, lose 12 energies and deal 12 damage")
    assert (course(played), played.winner) == ("A-12", B)


def test_a_last_word_can_put_both_out():
    played = fight("", "when knocked out, deal 12 damage", b={"energies": 2})
    assert (played.winner, played.ending) == (NOBODY, "both_out")


@pytest.mark.parametrize(
    ("own", "enemys", "expected"),
    [
        ("", "strike first", "A-3 B-2 / A-3 B-2"),
        ("strike first", "strike first", "B-2 A-3 / B-2 A-3"),
        ("", "strike first in round 1", "A-3 B-2 / B-2 A-3"),
        ("", "strike first when wounded", "B-2 A-3 / A-3 B-2"),
    ],
)
def test_whoever_alone_strikes_first_does(own, enemys, expected):
    assert course(fight(own, enemys, 2)) == expected


# As A's four attacks begin, A has 12, 9, 6 and 3 energies. B has 14, and each attack takes 2, or 3 if the `if` holds.
@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("when wounded", [2, 3, 3, 3]),
        ("when below half energies", [2, 2, 2, 3]),
        ("with half energies or fewer", [2, 2, 3, 3]),
        ("with 9 or fewer energies", [2, 3, 3, 3]),
        ("with 8 or fewer energies", [2, 2, 3, 3]),
        ("when the enemy is wounded", [2, 3, 3, 3]),
        ("when the enemy is below half energies", [2, 2, 2, 2]),  # 8 of 14
        ("when the enemy has 10 or fewer energies", [2, 2, 3, 3]),
        ("when you have fewer energies than the enemy", [3, 3, 3, 3]),
        ("in round 2", [2, 3, 2, 2]),
        ("from round 3", [2, 2, 3, 3]),
        ("before round 3", [3, 3, 2, 2]),
        ("every third round", [2, 2, 3, 2]),
        ("in odd rounds", [3, 2, 3, 2]),
        ("from round 2 when the enemy has 10 or fewer energies", [2, 2, 3, 3]),
    ],
)
def test_conditions_are_read_as_the_attack_begins(condition, expected):
    assert fight(f"roll 1 more die {condition}", rounds=4, b={"energies": 14}).dealt_by(A) == expected


@pytest.mark.parametrize(
    ("condition", "if_so", "if_not"),
    [
        ("against Marine", {"crew": "Marine"}, {"crew": "South"}),
        ("against king haki", {"haki": "king/armament"}, {"haki": "armament"}),
        ("unless the enemy has armament haki", {"haki": "king"}, {"haki": "armament"}),
        ("when the enemy has the fear weakness", {"weaknesses": "fear"}, {"weaknesses": "greed"}),
        ("against higher initiative", {"initiative": 11}, {"initiative": 10}),
    ],
)
def test_conditions_on_who_the_enemy_is(condition, if_so, if_not):
    dealt = [fight(f"roll 1 more die {condition}", "", 1, {"crew": "Marine"}, b).dealt_by(A) for b in (if_so, if_not)]
    assert dealt == [[3], [2]]


@pytest.mark.parametrize(("die", "expected"), [(3, 1), (4, 2)])
def test_against_a_transformed_enemy(die, expected):
    forms = fighter("B", defence=1), fighter("B", defence=1, transformation="4+")
    variant = variant_of(fighter("A", "double damage against a transformed enemy"), *forms, round_limit=1)
    assert play(variant, opening=(1, die)).dealt_by(A) == [expected]


@pytest.mark.parametrize(
    ("ability", "expected"),
    [
        ("once per fight, double damage", [4, 2, 2, 2]),
        ("3 times per fight, roll 1 more die", [3, 3, 3, 2]),
        ("once per fight, double damage from round 2", [2, 4, 2, 2]),  # a use waits for its condition
        ("once per round, double damage|when you hit, attack again", [4, 2] * 4),
        ("start with 3 tokens. pay 1 token to roll 1 more die", [3, 3, 3, 2]),
        ("start with 3 tokens. pay 2 tokens to double damage", [4, 2, 2, 2]),
        ("when hurt, gain 1 token|pay 2 tokens to double damage", [2, 2, 4, 2]),  # one heap
        ("when hurt, gain 1 token|double damage when you have 2 or more tokens", [2, 2, 4, 4]),
        ("when you hit, poison 1|double damage when the enemy is poisoned", [2, 1, 4, 2, 4, 3, 4, 4]),
        ("once per fight, when hurt, roll 2 more dice on your next attack", [2, 4, 2, 2]),
        ("once per fight, when hurt, roll 2 more dice for 2 rounds", [2, 4, 2, 2]),  # this one included
        ("once per fight, when hurt, roll 2 more dice for the next 2 rounds", [2, 4, 4, 2]),
        ("once per fight, at the end of each round, roll 2 more dice for 2 rounds", [2, 4, 4, 2]),
        ("at the start of the fight, roll 2 more dice for 2 rounds", [4, 4, 2, 2]),
        ("once per fight, when hurt, roll 2 more dice for the rest of the fight", [2, 4, 4, 4]),
        ("when hurt, roll 1 more die for the rest of the fight", [2, 3, 4, 5]),  # it piles up
        ("when hurt, roll 1 more die for 3 rounds", [2, 3, 3, 3]),  # it only starts anew
        ("in round 1, double damage and roll 1 more die", [6, 2, 2, 2]),
        ("double damage and roll 1 more die in round 1", [6, 4, 4, 4]),
    ],
)
def test_limits_tokens_and_durations(ability, expected):
    assert fight(ability, rounds=4, a={"energies": 50}, b={"energies": 50}).dealt_by(A) == expected


def test_an_effect_on_the_enemys_next_attack_ends_with_it():
    own = "once per fight, when hurt, take no damage on the enemy's next attack"
    assert fight(own).dealt_by(B) == [3, 0, 3]


def test_a_failed_chance_spends_the_use():
    assert (
        fight("once per fight, when hurt, on a roll of 4+, deal 5 damage", dice=([1, 1, 3], [])).dealt_by(A) == [2] * 3
    )


def test_eager_play_keeps_a_use_that_would_change_nothing():
    played = fight("once per fight, reroll misses", b={"defence": 4}, dice=([4, 4, 1, 4, 5, 1, 1], []))
    assert played.dealt_by(A) == [2, 2, 0]
    assert course(fight("once per fight, at the start of your turn, heal 5", rounds=2)) == "B-2 A-3 / A+3 B-2 A-3"


def test_or_gives_one_or_the_other_in_a_round():
    """A rerolls a poor roll in round 1, and so cannot have B's hits rerolled. In round 2 it is the other way."""
    dice = [1, 1, 4, 1, 6, 6], [4, 4, 4, 4, 4, 4, 1, 1, 4]
    played = fight("reroll all or enemy rerolls any", rounds=2, a={"defence": 4}, b={"defence": 4}, dice=dice)
    assert course(played) == "B-1 A-3 / B-2 A-1"


def test_a_weakness_card_stops_an_ability_but_not_what_it_has_done():
    own = "at the start of the fight, poison 1 and roll 1 more die for the rest of the fight|when hurt, deal 4 damage"
    scare = card("Scare", "weakness", "exploit fear for 1 round")
    played = fight(own, rounds=2, a={"weaknesses": "fear"}, b={"energies": 50}, cards=[scare], hands=((), ["Scare"]))
    assert course(played) == "B-3 B-1 A-3 / B-3 B-1 A-3 B-4"


def test_a_block_stops_an_ability_for_as_long_as_it_holds():
    assert course(fight("when you hit, deal 1 damage", "block ability 1 from round 2", 2)) == "B-2 B-1 A-3 / B-2 A-3"
    assert course(fight("start with 1 token|pay 1 token to double damage", "block ability 1", 1)) == "B-2 A-3"


def with_card(effect, enemys_hand=(), **more):
    return fight(cards=[card("It", "attack", effect)], hands=(["It"], enemys_hand), **more)


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("play before your roll: double damage", "B-4 A-3 / B-2 A-3 / B-2 A-3"),
        ("play after your roll: 3 extra damage", "B-5 A-3 / B-2 A-3 / B-2 A-3"),
        ("play before the enemy's roll: enemy loses 2 dice", "B-2 A-1 / B-2 A-3 / B-2 A-3"),
        ("play after the enemy's roll: take half damage", "B-2 A-2 / B-2 A-3 / B-2 A-3"),
        ("play after the enemy's roll: deal 4 damage", "B-2 A-3 B-4 / B-2 A-3 / B-2 A-3"),
        ("play at the end of your turn: heal 2", "B-2 A-3 / B-2 A+2 A-3 / B-2 A-3"),  # once it changes anything
        ("play at the end of your turn: attack again", "B-2 B-2 A-3 / B-2 A-3 / B-2 A-3"),
        ("roll 1 more die for 2 rounds", "B-3 A-3 / B-3 A-3 / B-2 A-3"),
        ("double damage when wounded", "B-2 A-3 / B-4 A-3 / B-2 A-3"),
        ("for 2 rounds, when hurt, deal 1 damage", "B-2 A-3 B-1 / B-2 A-3 B-1 / B-2 A-3"),
        ("4 damage and poison 1", "B-4 B-1 A-3 / B-2 B-1 A-3 / B-2 B-1 A-3"),
        ("6 damage and enemy loses 1 die on the enemy's next attack", "B-6 A-2 / B-2 A-3 / B-2 A-3"),
    ],
)
def test_cards_say_the_same_things(effect, expected):
    played = with_card(effect)
    assert (course(played), played.plays) == (expected, [(A, "It")])


@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("play before your roll: double damage", "B-2 A-3"),
        ("play after your roll: 3 extra damage", "B-2 A-3"),
        ("4 damage and poison 1", "A-3"),
    ],
)
def test_a_cancelled_card_does_nothing(effect, expected):
    played = with_card(effect, ["Counter"], rounds=1)
    assert (course(played), played.plays) == (expected, [(A, "It"), (B, "Counter")])


def test_such_cards_count_towards_the_limit():
    cards = [card("It", "attack", "play at the end of your turn: deal 1 damage")]
    played = fight(cards=cards, hands=(["It"] * 3, ()), rounds=2, cards_per_fight=2)
    assert (course(played), played.unspent[A]) == ("B-2 B-1 B-1 A-3 / B-2 A-3", ["It"])


def test_a_damage_card_hits_and_hurts_but_is_no_roll():
    played = with_card(
        "5 damage", own="when you hit, deal 1 damage", enemys="take no damage|when hurt, heal 2", rounds=1
    )
    assert course(played) == "B-5 B-1 B+2 A-3"


@pytest.mark.parametrize(
    ("own", "winner", "ending"),
    [
        ("when hurt, deal 1 damage", NOBODY, "stalemate"),
        ("when you miss, deal 1 damage", A, "knockout"),
        ("12 damage on 1+ from round 9", A, "knockout"),
        ("at the end of your turn, gain 1 token|pay 9 tokens to deal 12 damage", A, "knockout"),
    ],
)
def test_a_fight_without_hits_is_a_draw_only_if_nothing_is_to_come(own, winner, ending):
    played = fight(own, rounds=1000, a=NEVER_HITS, b=NEVER_HITS)
    assert (played.winner, played.ending) == (winner, ending)


def test_a_fight_in_which_healing_outpaces_every_blow_is_given_up():
    played = fight("when hurt, heal 3", "when hurt, heal 3", rounds=100_000)
    assert (played.winner, played.ending) == (NOBODY, "deadlock")
