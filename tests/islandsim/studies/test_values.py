import math
from dataclasses import replace

import pytest

from island_table import EXAMPLE_ROSTER, NO_CARDS, card, fighter, variant_of
from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant
from islandsim.studies.values import study as values
from islandsim.studies.values.changes import PricedItem, figure_changes
from islandsim.studies.values.measure import Price, harmful
from islandsim.studies.values.study import Values
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate, verdict

DIE, DEFENCE, ENERGY, INITIATIVE = (
    ("figure", f"one more {each}") for each in ("die", "defence", "energy", "initiative")
)
EAGER = Conditions(card_play="eager")
BOMB = card("Bomb", "attack", "99 damage")


def run(variant, name=None, conditions=NO_CARDS, **budget):
    return Values(name, conditions).run(variant, Budget(**budget or {"games": 4000}))


def facts(variant, name=None, **budget):
    return Values(name, NO_CARDS).measure(variant, Budget(**budget or {"games": 4000}))


def rows(result, key="values"):
    return {(row["kind"], row["name"]): row for row in result.keys[key]}


def frail(name, **figures):
    """Any hit ends the fight, and each die hits half the time."""
    return fighter(name, **{"energies": 1, "initiative": 5, **figures})


def strikes_first(mine, theirs):
    """The chance to hit before the other does."""
    return mine / (1 - (1 - mine) * (1 - theirs))


def by_coin(mine, theirs):
    return (strikes_first(mine, theirs) + 1 - strikes_first(theirs, mine)) / 2


# Between two frail fighters. With n energies, one must be hit n times before hitting once: 1/2 for the first
# time, and then 1/3 for each further one, since one strikes next.
BY_HAND = {
    DIE: by_coin(3 / 4, 1 / 2) - 1 / 2,
    DEFENCE: by_coin(1 / 2, 1 / 3) - 1 / 2,
    ENERGY: 1 / 2 - 1 / 6,
    ("figure", "three more energies"): 1 / 2 - 1 / 54,
    INITIATIVE: 2 / 3 - 1 / 2,
    ("added_ability", "add 1 to dice"): by_coin(2 / 3, 1 / 2) - 1 / 2,
    ("added_ability", "enemy rerolls any"): by_coin(1 / 2, 1 / 4) - 1 / 2,
    ("added_ability", "dodge 2 dice"): 1 / 2,
    ("card", "Bomb"): 1 / 2 + 1 / 4 - 1 / 2,
}
DIE_IN_ENERGIES = BY_HAND[DIE] / (BY_HAND["figure", "three more energies"] / 3)
BUDGETS = pytest.mark.parametrize("budget", [{"games": 20_000}, {"exact": True}], ids=["sampled", "exact"])


def assert_holds(estimate, expected):
    """Twice a 95% margin is about four standard errors."""
    assert abs(estimate.value - expected) <= 2 * estimate.margin + 1e-9
    assert estimate.margin < 0.1


@BUDGETS
@pytest.mark.parametrize("name", ["A", "B", None])
def test_values_match_a_hand_calculation(name, budget):
    found = rows(run(variant_of(frail("A"), frail("B"), cards=[BOMB]), name, EAGER.without_cards(), **budget))
    for thing, expected in BY_HAND.items():
        assert_holds(found[thing]["value"], expected)
    assert_holds(found[DIE]["energies"], DIE_IN_ENERGIES)


def test_intervals_of_the_roster_cover_the_truth_and_are_not_slack():
    variant, covered, errors, margins = variant_of(*map(frail, "ABC"), cards=[BOMB]), [], [], []
    for seed in range(40):
        found = rows(run(variant, conditions=EAGER.without_cards(), games=300, seed=seed))
        for thing, expected in BY_HAND.items():
            estimate = found[thing]["value"]
            covered.append(estimate.low <= expected <= estimate.high)
            errors.append(((estimate.value - expected) / estimate.margin) ** 2)
        margins.append(found[DIE]["energies"].low <= DIE_IN_ENERGIES <= found[DIE]["energies"].high)
    assert sum(covered) / len(covered) > 0.92
    assert 0.8 < 1.96 * math.sqrt(sum(errors) / len(errors)) < 1.15
    assert sum(margins) >= 36


def test_a_drawn_field_allows_for_the_opponents_not_met(monkeypatch):
    """Ten strike first and ten last whatever happens; initiative counts only among the ten in between."""
    monkeypatch.setattr(values, "MOST_OPPONENTS", 6)
    monkeypatch.setattr(values, "changes_of", figure_changes)
    variant = variant_of(*(frail(f"F{n}", initiative=50 if n < 10 else 10 * n + 100) for n in range(30)), cards=[BOMB])
    results = [run(variant, games=400, seed=seed) for seed in range(10)]
    found, truth = [rows(result)[INITIATIVE]["value"] for result in results], 10 / 30 * 9 / 29 / 6
    assert sum(each.low <= truth <= each.high for each in found) >= 8
    assert facts(variant, games=2).opponents == 6


def test_sampling_agrees_with_solving_when_cards_are_dealt():
    variant = Variant.read(EXAMPLE_ROSTER)
    sampled, exact = (rows(run(variant, "Birch", EAGER, **budget)) for budget in ({"games": 4000}, {"exact": True}))
    assert sampled.keys() == exact.keys()
    for thing, row in exact.items():
        assert_holds(sampled[thing]["value"], row["value"].value)


@BUDGETS
def test_what_a_fighter_has_is_priced_with_against_without(budget):
    forms = frail("A", ability1="add 1 to dice"), frail("A", ability1="add 1 to dice", transformation="4+", attack=2)
    found = rows(run(variant_of(*forms, frail("B")), "A", **budget))
    now = (by_coin(2 / 3, 1 / 2) + by_coin(8 / 9, 1 / 2)) / 2
    assert_holds(found["transformation", "transformation"]["value"], now - by_coin(2 / 3, 1 / 2))
    assert_holds(found["own_ability", "add 1 to dice"]["value"], now - (1 / 2 + by_coin(3 / 4, 1 / 2)) / 2)


def test_a_form_that_is_worse_than_the_base_is_found():
    found = facts(variant_of(frail("A", attack=3), frail("A", transformation="2+"), frail("B")), "A")
    assert harmful(found.prices)[0].thing == ("transformation", "transformation")


def test_energies_are_not_priced_in_energies_on_the_screen():
    result = run(variant_of(frail("A"), frail("B")), "A", exact=True)
    shown = {row["With"]: row["In energies"] for row in result.summaries[0].rows}
    assert (shown["one more energy"], shown["three more energies"]) == ("", "")
    assert float(shown["one more die"]) == pytest.approx(DIE_IN_ENERGIES, abs=0.05)


def test_without_cards_haki_and_weaknesses_are_worth_exactly_nothing():
    result = run(Variant.read(EXAMPLE_ROSTER), games=100)
    idle = [row for (kind, _), row in rows(result).items() if kind in ("haki", "weakness")]
    assert len(idle) == 9
    assert all(row["value"].exact and row["value"].value == 0 and not row["clear"] for row in idle)


@BUDGETS
@pytest.mark.parametrize("haki", ["king", ""])
def test_haki_is_worth_the_card_that_it_allows(haki, budget):
    variant = variant_of(
        frail("A", haki=haki), frail("B"), cards=[card("Bomb", "attack", "99 damage", 1, needs="king")]
    )
    found = rows(run(variant, "A", EAGER, **budget))
    assert_holds(found["haki", "king"]["value"], 1 / 4)
    assert not found["haki", "armament"]["clear"]


@BUDGETS
@pytest.mark.parametrize("weaknesses", ["fear", "", "?"])
def test_a_weakness_costs_the_abilities(weaknesses, budget):
    """A cannot be hurt, unless the card turns the dodge off: then A, striking first, wins 2 in 3."""
    fighters = frail("A", ability1="dodge 1 die", initiative=9, weaknesses=weaknesses), frail("B")
    variant = variant_of(*fighters, cards=[card("Fear", "weakness", "exploit fear for 99 rounds", 1)])
    found = rows(run(variant, "A", EAGER, **budget))
    assert_holds(found["weakness", "fear"]["value"], -1 / 3)
    assert not found["weakness", "greed"]["clear"]


def test_what_cannot_apply_is_left_out_and_said():
    variant = variant_of(
        frail("A", attack=30, ability1="reroll all", ability2="3 damage on 2+"),
        frail("B"),
        cards=[card("Royal", "attack", "9 damage", needs="king"), card("Fear", "weakness", "exploit fear for 1 round")],
    )
    result = run(variant, "A", games=50)
    phrases = "roll 1 more die", "reroll all", "3 damage on 4+", "steal 5 points"
    expected = {DIE, ("card", "Royal"), ("card", "Fear"), *(("added_ability", each) for each in phrases)}
    assert rows(result, "values_left_out").keys() == expected
    assert not expected & rows(result).keys()
    assert "30 dice" in rows(result, "values_left_out")[DIE]["why"]
    assert rows(run(variant, games=50))[DIE]["fighters"] == 1


def test_no_price_in_energies_and_no_verdict_from_too_few_fights():
    result = run(variant_of(frail("A"), frail("B")), "A", games=1)
    assert not any(row["energies"] or (row["clear"] and not row["value"].exact) for row in result.keys["values"])


def test_a_fighter_has_the_same_values_alone_and_in_the_roster():
    variant = Variant.read(EXAMPLE_ROSTER)
    alone = run(variant, "dune", EAGER, games=200, threads=1).keys["values_by_fighter"]
    among = [row for row in run(variant, None, EAGER, games=200).keys["values_by_fighter"] if row["fighter"] == "Dune"]
    assert [row["value"] for row in alone] == [row["value"] for row in among]


def test_precision_is_reached_by_every_value():
    result = run(variant_of(frail("A"), frail("B"), cards=[BOMB]), "A", precision=0.01)
    assert 0.005 < max(row["value"].margin for row in result.keys["values"]) <= 0.01


@BUDGETS
def test_other_stand_ins_are_tried_only_where_damage_is_assumed(budget):
    assumed = run(variant_of(*(frail(name, ability2="3 damage on 4+?") for name in "AB")), "A", **budget)
    initiative = {row["stand_in"]: row for row in assumed.keys["values_by_stand_in"] if row["name"] == INITIATIVE[1]}
    assert_holds(initiative["stronger"]["value"], strikes_first(2 / 3, 2 / 3) - 1 / 2)
    known = run(variant_of(frail("A"), frail("B")), "A", **budget)
    assert known.keys["values_by_stand_in"] == []


def test_every_quoted_price_is_checked_under_other_stand_ins():
    variant = variant_of(frail("A", ability1="block ability 2", energies=3), frail("B", ability2="3 damage on 4+?"))
    result = run(variant, "A", exact=True)
    block = {row["stand_in"]: row["value"] for row in result.keys["values_by_stand_in"] if row["kind"] == "own_ability"}
    assert block["none"].value == pytest.approx(0)  # there is nothing left to block
    found = facts(variant, "A", exact=True)
    price = found.price_of(("own_ability", "block ability 2"))
    assert "none" in found.moved(price)
    assert found.rests_on_a_guess(price)


def test_a_price_that_rounds_to_nothing_is_no_headline_and_no_chart():
    # B wins only if A misses five times running: less than once in 7,776 fights.
    result = run(variant_of(fighter("A", energies=5), fighter("B", energies=1, defence=2)), "A", exact=True)
    assert rows(result)[DIE]["value"].value > 0
    assert not result.charts


def test_exact_results_do_not_speak_of_sampling():
    result = run(variant_of(frail("A"), frail("B")), exact=True)
    text = " ".join([*result.findings, result.method, result.charts[0].caption])
    assert not any(word in text for word in ("±", "interval", "too close", "too little"))


def test_one_fighter_is_no_field():
    with pytest.raises(InputError, match="only one fighter"):
        run(variant_of(frail("A")))


def priced(thing, worth):
    estimate = Estimate(worth, worth - 0.01, worth + 0.01)
    return Price(PricedItem(*thing), ["A"], estimate, verdict(estimate, among=1), None)


@pytest.mark.parametrize(
    ("other", "moves", "is_a_guess"), [(0.11, False, False), (0.15, True, False), (0.3, True, True)]
)
def test_a_price_rests_on_a_guess_only_if_another_moves_it_clearly_and_far(other, moves, is_a_guess):
    real = facts(variant_of(frail("A"), frail("B")), "A", games=1)
    found = replace(real, by_stand_in={"none": [priced(DIE, other), priced(DEFENCE, 0.9)]})
    assert (bool(found.moved(priced(DIE, 0.1))), found.rests_on_a_guess(priced(DIE, 0.1))) == (moves, is_a_guess)


@pytest.mark.parametrize(("ability", "is_unchecked"), [("3 damage on 4+?", True), ("3 damage on 4+", False)])
def test_prices_count_as_unchecked_only_if_they_are_in_doubt(ability, is_unchecked):
    study = Values("A", NO_CARDS, checks_stand_ins=False)
    assert study.measure(variant_of(frail("A", ability2=ability), frail("B")), Budget(2)).is_unchecked == is_unchecked
