"""What the promised wordings and a draft expansion mean, as rules written out here from the language's definition."""

from pathlib import Path

import pytest

from islandsim.abilities import (
    NO_KIND,
    Amount,
    CardEffect,
    Chance,
    Condition,
    Do,
    Duration,
    Effect,
    Pattern,
    Played,
    Rule,
    Shape,
    Span,
    When,
)
from islandsim.abilities import Test as Asks
from islandsim.content.abilities import parse_ability, parse_card
from islandsim.content.language.listing import card_wordings, effect_wordings, qualifier_wordings
from islandsim.content.roster import BUNDLED_ROSTER
from islandsim.content.variant import Variant
from islandsim.fights import records
from simcore.inputs.errors import InputError

DRAFT = (
    (Path(__file__).parents[3] / "support" / "cards" / "abilities.txt").read_text("utf-8").splitlines()
)  # model-written
OWN, THEIRS, FIGHT = Duration(Span.OWN_ATTACK), Duration(Span.ENEMY_ATTACK), Duration(Span.FIGHT)
BELOW_HALF, DOUBLES = Condition(Asks.BELOW_HALF), Pattern(Shape.ALIKE, 2)


def does(do, amount=1, **more):
    return Effect(do, Amount(amount), **more)


def rule(*effects, only=None, **terms):
    return Rule((effects,), conditions=(only,) if only else (), **terms)


@pytest.mark.parametrize(
    ("line", "owner", "meant"),
    [
        (1, "Kaido", rule(does(Do.MORE_DICE, 2), only=BELOW_HALF)),
        (2, "", rule(does(Do.DAMAGE, 3, faces=(5, 6)))),
        (3, "King", rule(does(Do.NO_DAMAGE, lasts=THEIRS), when=When.FIGHT_START)),
        (4, "", rule(does(Do.EXPLODE, faces=(6,)))),
        (5, "Queen", rule(does(Do.POISON), when=When.HIT, per_fight=1)),
        (6, "", rule(does(Do.EXTRA_DAMAGE, 2, on=DOUBLES))),
        (7, "", rule(does(Do.HEAL, 2), when=When.ROUND_END)),
        (8, "Marco", rule(does(Do.SURVIVE), when=When.KNOCKED_OUT, per_fight=1)),
        (9, "", rule(does(Do.DEAL), when=When.ENEMY_DICE, on=Pattern(Shape.FACES, faces=(1,)))),
        (10, "", rule(does(Do.DOUBLE_DAMAGE, lasts=OWN), when=When.FIGHT_START)),
        (11, "", rule(does(Do.ADD_TO_DICE), only=Condition(Asks.CREW, of_enemy=True, name="Marine"))),
        (12, "", rule(does(Do.REROLL_ANY), per_fight=1)),
    ],
)
def test_the_abilities_of_the_draft(line, owner, meant):
    assert parse_ability(DRAFT[line - 1], owner).rules == (meant,)


def test_the_cards_of_the_draft():
    weakens = rule(does(Do.ENEMY_LOSES_DICE, lasts=THEIRS), when=When.PLAYED)
    doubles = rule(does(Do.DOUBLE_DAMAGE, lasts=OWN), when=When.PLAYED)
    assert list(map(parse_card, DRAFT[12:15])) == [
        CardEffect(records.DAMAGE, 6, rules=(weakens,)),
        CardEffect(records.HEAL, 5),
        CardEffect(NO_KIND, 0, played=Played.AFTER_OWN_ROLL, rules=(doubles,)),
    ]


# By line. The others need what no rule can hold, and must be refused.
OTHER_GAMES = {
    16: "reroll 1s",
    17: "start with 3 tokens. once per round, pay 1 token, turn 1 die to 6",
    19: "reroll misses",
    21: "reroll 1s",
    22: "when you hit, add 1 to dice on your next attack",
    23: "at the start of the fight, roll 3 dice: for each 4+, deal d3 damage",
    24: "at the start of each round, on a roll of 4+, strike first for 1 round",
    25: "strike first in round 1",
    26: "when knocked out, on a roll of 8+ on 2d6, survive with full energies",
    27: "at the end of your turn, roll 8 dice: for each 5+, deal 1 damage",
    28: "2 damage on 6",
    29: "add 1 to dice when the enemy has more than 10 energies",
    30: "subtract 1 from enemy dice with more than 4 energies",
    32: "2 times per fight, enemy rerolls 2 dice",
    33: "start with 2 tokens. pay 1 token, on a roll of 5+, dodge 1 die",
    35: "when you miss, enemy loses 1 defence on your next attack",
    36: "turn 1 near miss into a hit",
    38: "ignore attacks of 1 damage or less",
    39: "start with 3 tokens. once per round, pay 1 token, take 1 less damage",
    41: "when hurt, deal 1 damage",
    42: "1 extra damage",
    43: "3 times per fight, reroll any",
    44: "start with 2 tokens. pay 1 token, on a roll of 1/2/3, take half damage",
}


@pytest.mark.parametrize("line", range(16, len(DRAFT) + 1))
def test_a_mechanic_of_another_game_is_read_rightly_or_refused(line):
    if line in OTHER_GAMES:
        assert parse_ability(DRAFT[line - 1]) == parse_ability(OTHER_GAMES[line])
    else:
        with pytest.raises(InputError):
            parse_ability(DRAFT[line - 1])


def test_two_of_those_can_be_reworded():
    again = parse_ability("reroll misses. against Marine, reroll misses").rules
    assert [(each.options, len(each.conditions)) for each in again] == [
        (((does(Do.REROLL_MISSES),),), n) for n in (0, 1)
    ]
    kinds = ("armament", "observation", "king")
    for_each_haki = parse_ability(". ".join(f"reroll 1 die with {each} haki" for each in kinds)).rules
    assert for_each_haki == tuple(rule(does(Do.REROLL), only=Condition(Asks.HAKI, name=each)) for each in kinds)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (
            "when wounded, reroll 1s and double damage",
            [rule(does(Do.REROLL_FACES, faces=(1,)), does(Do.DOUBLE_DAMAGE), only=Condition(Asks.WOUNDED))],
        ),
        (
            "reroll 1s and double damage when wounded",
            [rule(does(Do.REROLL_FACES, faces=(1,))), rule(does(Do.DOUBLE_DAMAGE), only=Condition(Asks.WOUNDED))],
        ),
        (
            "when hurt, heal 1; take half damage",
            [rule(does(Do.HEAL), when=When.HURT), rule(does(Do.HALF_DAMAGE))],
        ),
        (
            "when you hit, heal 1 or gain 2 tokens",
            [Rule(((does(Do.HEAL),), (does(Do.GAIN_TOKENS, 2),)), When.HIT)],
        ),
        (
            "from round 3, when hurt, on a roll of 5+, deal 2d6 damage",
            [
                rule(
                    Effect(Do.DEAL, Amount(0, 2)),
                    when=When.HURT,
                    only=Condition(Asks.FROM_ROUND, number=3),
                    chance=Chance((5, 6)),
                )
            ],
        ),
        (
            "when hurt, gain 1 defence for 2 rounds",
            [rule(does(Do.GAIN_DEFENCE, lasts=Duration(Span.ROUNDS, 2)), when=When.HURT)],
        ),
    ],
)
def test_what_a_qualifier_covers(text, meant):
    assert list(parse_ability(text).rules) == meant


def test_new_world_luffy_has_one_reroll_or_the_other_in_a_round():
    either = Rule(((does(Do.REROLL_ALL),), (does(Do.ENEMY_REROLLS_ANY),)), per_round=1)
    forms = Variant.read(BUNDLED_ROSTER).fighters["Luffy (New World)"]
    assert [form.abilities[0].rules for form in forms[:2]] == [(either,)] * 2


@pytest.mark.parametrize(
    ("text", "damage", "effects"),
    [
        ("2 DMG on 1, 3 or 6 & re-roll all.", (0, 2, 0, 2, 0, 0, 2), {"reroll_all": 1}),
        ("2 damage on 1/3/3 damage on 3 +", (0, 2, 0, 3, 3, 3, 3), {}),
        ("dodge 1 dice, dodge 2 die; enemy loses 2 defense", (0,) * 7, {"dodge": 3, "enemy_loses_defence": 2}),
        ("block ability 2 + block ability 1 | roll 1 more die", (0,) * 7, {"blocks": 3, "more_dice": 1}),
    ],
)
def test_the_phrases_of_the_first_release_stay_plain(text, damage, effects):
    read = parse_ability(text)
    assert (read.is_plain, read.damage, read.effects) == (True, damage, effects)


def first_that_reads(parse, *texts):
    for text in texts:
        try:
            return text, parse(text)
        except InputError:
            continue
    pytest.fail(texts[0])


def test_every_listed_wording_is_said_back_as_it_is_listed():
    for each in effect_wordings():
        frames = "{}", "when you hit, {}", "when knocked out, {}"
        text, read = first_that_reads(parse_ability, *(frame.format(each.example) for frame in frames))
        assert read.text.endswith(text)
    for each in qualifier_wordings():
        frames = "{}, heal 1", "when hurt, reroll 1s {}", "when hurt, dodge 1 die {}", "dodge 1 die {}"
        read = first_that_reads(parse_ability, *(frame.format(each.example) for frame in frames))[1]
        assert each.example in read.text or each.part == "Patterns"
    cards = [first_that_reads(parse_card, each.example, f"{each.example}. poison 1")[1] for each in card_wordings()]
    assert len({(each.kind, each.played) for each in cards}) == len(cards)
