"""What must hold for any roster, decks and settings."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import random_rules
from island_table import NOBODY, card, fight_keys, fighter, variant_of
from islandsim.abilities import MAX_EFFECTS, MAX_RULES, MAX_THROWN, MAX_TOKENS, Ability, Amount
from islandsim.content.cells import HAKI
from islandsim.content.conditions import Conditions
from islandsim.content.language.grammar.effects import EFFECTS
from islandsim.content.packing import Combatant, Packer
from islandsim.fights.card_play import CARD_PLAYS
from islandsim.fights.deadlock import ROUNDS_FOR_EACH_ENERGY
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.fights.records import DECKS, KNOCKOUT, MAX_CARDS, MAX_HAND, WEAKNESSES, Rules
from simcore.inputs.settings import RULINGS, declared_in

quickly = settings(max_examples=60, derandomize=True, database=None, deadline=None)


def up_to(most, least=1):
    """Mostly small, as in real cards, but the limit too."""
    return st.one_of(st.integers(least, min(most, 6)), st.integers(least, most), st.just(most))


def worded(*phrases):
    return st.one_of([up_to(most).map(phrase.format) for phrase, most in phrases])


def some_of(words):
    return st.lists(st.sampled_from(words), unique=True).map("/".join)


ABILITY = st.lists(
    worded(
        *((f"{{}} damage on {faces}", 999) for faces in ("1", "2/5", "3", "4+", "6")),
        ("add {} to dice", 5), ("reroll all", 1), ("reroll {} dice", 30), ("enemy rerolls all", 1),
        ("enemy rerolls any", 1), ("enemy loses {} dice", 30), ("enemy loses {} defence", 99), ("dodge {} dice", 30),
        ("take {} less damage", 999), ("block ability {}", 2), ("roll {} more dice", 1),
    ),
    max_size=3,
).map(" and ".join)  # fmt: skip
EFFECT = worded(
    ("{} damage", 999), ("{} armament damage", 999), ("cancel an attack card", 1), ("cancel anything", 1),
    ("exploit fear for {} rounds", 99), ("roll {} more dice", 8), ("add {} to dice", 5), ("heal {}", 999), ("flee", 1),
)  # fmt: skip
CARD_PLAY = st.sampled_from(CARD_PLAYS)
CREW = st.sampled_from(["", "", "Dawn"])


@st.composite
def variants(draw):
    rows = []
    for name in "AB":
        for number in ["", *draw(st.lists(st.sampled_from("23456"), unique=True))]:
            abilities = draw(ABILITY), draw(ABILITY)
            figures = {
                "initiative": st.integers(0, 2),
                "attack": up_to(30 - "".join(abilities).count("more")),
                "defence": up_to(7),
                "energies": up_to(999),
                "haki": some_of(HAKI),
                "weaknesses": some_of(WEAKNESSES) | st.just("?"),
                "crew": CREW,
            }
            rows.append(fighter(name, *abilities, transformation=number, **draw(st.fixed_dictionaries(figures))))
    needs = st.sampled_from(["", "", "king", "2 haki"])
    cards = [
        card(
            f"C{n}", draw(st.sampled_from(DECKS)), draw(EFFECT), draw(up_to(999, 0)), needs=draw(needs), crew=draw(CREW)
        )
        for n in range(draw(st.integers(1, 8)))
    ]
    rulings = [each for each in declared_in(Rules).values() if each.group == RULINGS]
    rules = {each.name: draw(st.sampled_from(each.allowed.values)) for each in rulings}
    return variant_of(*rows, cards=cards, cards_per_fight=draw(up_to(24, 0)), round_limit=draw(up_to(2000)), **rules)


@quickly
@given(variants(), st.data())
def test_every_fight_ends_properly_and_no_card_is_made_or_lost(variant, data):
    hand = st.none() | st.lists(st.sampled_from([each.name for each in variant.cards]), max_size=MAX_HAND).map(tuple)
    combatants = [Combatant(name, data.draw(hand), data.draw(CARD_PLAY)) for name in "AB"]
    match, rules = variant.packer.match(combatants, Match), variant.settings
    dealt = len({each.deck for each in variant.cards if each.count})
    for game in range(20):
        rows = FightRow.array(1)
        play_fights(match, 7, game, rows)
        winner = rows[0].ends.argmax()
        assert rows[0].ends.sum() == 1
        assert 0 <= rows[0].rounds <= rules["round_limit"]
        assert (winner != NOBODY) == (match.ending == KNOCKOUT)
        for side, combatant in enumerate(combatants):
            me, held = match.sides[side], int(match.hands[side].held).bit_count()
            assert held + me.cards_played == (dealt if combatant.hand is None else len(combatant.hand))
            out_at = variant.fighters[combatant.name][me.form].energies + (rules["knockout"] == "below_zero")
            assert me.wounds >= 0
            assert (me.wounds >= out_at) == (winner == 1 - side)
        played = [side.cards_played for side in match.sides]
        assert (sum if rules["card_limit"] == "shared" else max)(played) <= rules["cards_per_fight"]


@quickly
@given(variants(), CARD_PLAY)
def test_a_fight_leaves_nothing_behind_for_the_next(variant, card_play):
    combatants, together = [Combatant(name, None, card_play) for name in "AB"], FightRow.array(10)
    play_fights(variant.packer.match(combatants, Match), 7, 0, together)
    for game in range(10):
        alone = FightRow.array(1)
        play_fights(variant.packer.match(combatants, Match), 7, game, alone)
        assert alone.tobytes() == together[game].tobytes()


@quickly
@given(variants())
def test_the_shares_add_up_to_one(variant):
    keys = fight_keys(variant, "B", "A", Conditions(), games=50, threads=1)
    assert sum(each["win_rate"].value for each in keys["fighters"]) + keys["draw_rate"].value == pytest.approx(1)


@quickly
@given(variants(), st.data())
def test_careful_play_does_not_depend_on_the_order_of_the_hand(variant, data):
    hand = st.lists(st.sampled_from([each.name for each in variant.cards]), max_size=MAX_HAND).map(tuple)
    combatants, results = [Combatant(name, data.draw(hand), "careful") for name in "AB"], []
    for step in (1, -1):
        match, rows = variant.packer.match(combatants, Match), FightRow.array(20)
        for side, size in enumerate(match.hand_sizes):
            match.hands[side].cards[:size] = match.hands[side].cards[:size][::step].copy()
        play_fights(match, 7, 0, rows)
        results.append(rows.tobytes())
    assert results[0] == results[1]


def test_the_last_card_of_the_largest_decks_is_dealt():
    cards = [card(f"C{n:03}", "weakness", "1 damage") for n in range(MAX_CARDS - 1)]
    variant = variant_of(fighter("A"), fighter("B"), cards=[*cards, card("Last", "weakness", "50 damage", 999)])
    keys = fight_keys(variant, "A", "B", Conditions())
    assert (keys["fighters"][0]["win_rate"].value, keys["rounds"].value) == (1, 1)


def at_the_limits(luck, rule):
    """The same rule, with some of its amounts as large as a card may have them."""

    def enlarged(effect):
        most = EFFECTS[effect.do].most if effect.do in EFFECTS else 1
        amount = Amount(most, MAX_THROWN) if effect.amount.dice else Amount(most)
        return replace(effect, amount=amount) if luck.random() < 0.4 else effect

    return replace(rule, options=tuple(tuple(map(enlarged, option)) for option in rule.options))


def scripted_packer(luck):
    """Abilities that are full of effects, for fighters with few or very many dice and energies."""

    def ability():
        rules = [at_the_limits(luck, random_rules.rule(luck)) for _ in range(luck.choice([1, 3, MAX_RULES]))]
        while sum(len(list(rule.effects)) for rule in rules) > MAX_EFFECTS:
            rules.pop()
        return Ability("", tuple(rules), luck.choice([0, MAX_TOKENS]))

    def effect():
        drawn = random_rules.card_effect(luck)
        return replace(drawn, rules=tuple(at_the_limits(luck, rule) for rule in drawn.rules))

    figures = [{"attack": luck.choice([1, 4, 30]), "energies": luck.choice([1, 20, 999])} for _ in range(3)]
    rows = fighter("A", **figures[0]), fighter("B", **figures[1]), fighter("B", transformation=4, **figures[2])
    boosts = [card("Dice", "attack", "roll 8 more dice", 1), card("Pips", "attack", "add 5 to dice", 1)]
    others = [card(f"C{n}", luck.choice(DECKS), "cancel anything", 1) for n in range(6)]
    variant = variant_of(*rows, cards=boosts + others, cards_per_fight=24)
    fighters = {
        name: [replace(form, abilities=(ability(), ability())) for form in forms]
        for name, forms in variant.fighters.items()
    }
    cards = [replace(each, effect=effect()) if "C1" <= each.name <= "C5" else each for each in variant.cards]
    return Packer(variant.settings, fighters, cards), fighters, [each.name for each in cards]


@pytest.mark.parametrize("seed", range(150))
def test_scripted_fights_at_the_limits_end_properly_and_leave_nothing_behind(seed):
    luck = random.Random(seed)
    packer, fighters, names = scripted_packer(luck)
    hands = [luck.choice([(), None, tuple(luck.choices(names, k=MAX_HAND))]) for _ in "AB"]
    combatants = [Combatant(name, hand, luck.choice(CARD_PLAYS)) for name, hand in zip("AB", hands, strict=True)]
    together = FightRow.array(8)
    play_fights(packer.match(combatants, Match), 7, 0, together)
    for game in range(len(together)):
        match, alone = packer.match(combatants, Match), FightRow.array(1)
        play_fights(match, 7, game, alone)
        assert alone.tobytes() == together[game].tobytes()
        energies = [fighters[name][me.form].energies for name, me in zip("AB", match.sides, strict=True)]
        is_out = [me.wounds >= each for me, each in zip(match.sides, energies, strict=True)]
        assert alone[0].ends.argmax() == (NOBODY if is_out[0] == is_out[1] else is_out[0])
        assert alone[0].rounds <= ROUNDS_FOR_EACH_ENERGY * sum(energies)
        for me, memory in zip(match.sides, match.effects.memories, strict=True):
            assert 0 <= me.wounds < 2**24
            assert 0 <= memory.tokens <= MAX_TOKENS
            assert min(memory.traces[field].min() for field in memory.traces.dtype.names) >= 0
