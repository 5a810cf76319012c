"""The reasons that `island fight` gives, against hand calculations.

Most fighters here fall to one hit. If the first striker hits with chance p and the other with q, the first striker
wins with chance p / (1 - (1 - p)(1 - q)).
"""

import json

import numpy as np
import pytest
from scipy.stats import binom

from island_table import EXAMPLE_ROSTER, NO_CARDS, fighter, variant_of
from islandsim.content.conditions import Conditions
from islandsim.studies.fight import measure
from islandsim.studies.fight.replay import replay
from islandsim.studies.fight.study import Fight
from simcli.main import main
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget

GAMES = 10_000


def frail(name, *abilities, **figures):
    return fighter(name, *abilities, **{"energies": 1, **figures})


def wounded(*wounds):
    return Conditions("none", wounds=wounds)


@pytest.fixture(params=[Budget(GAMES), Budget(exact=True)], ids=["sampled", "exact"])
def budget(request):
    return request.param


@pytest.fixture
def ask(budget):
    return lambda variant, names="AB", conditions=NO_CARDS: Fight(*names, conditions).run(variant, budget)


@pytest.fixture
def facts(budget):
    return lambda variant, names="AB": Fight(*names, NO_CARDS).measure(variant, budget)


def is_near(estimate, expected):
    """Within four standard errors, for anything that scatters by 1 at most."""
    return estimate.value == pytest.approx(expected, abs=1e-9 if estimate.exact else 4 / GAMES**0.5) and (
        abs(estimate.value - expected) <= 2.1 * estimate.margin + 1e-9
    )


def edge(result):
    return {(row["source"], row["fighter"], row["slot"]): row["difference"] for row in result.keys["edge"]}


@pytest.mark.parametrize(("names", "sign"), [("AB", 1), ("BA", -1)])
def test_the_edge_from_the_first_strike_and_each_ability(ask, names, sign):
    # A hits with 2/3 and B with 5/6; without its ability, either hits with 1/2.
    result = ask(variant_of(frail("A", "add 1 to dice"), frail("B", "", "add 2 to dice")), names)
    without = {("first_strike", "A", None): 7 / 17, ("ability", "A", 1): 6 / 11, ("ability", "B", 2): 4 / 5}
    assert list(edge(result)) == list(without)
    assert all(is_near(edge(result)[source], sign * (12 / 17 - chance)) for source, chance in without.items())


def test_the_chance_without_each_thing(facts):
    edges = facts(variant_of(frail("A", "add 1 to dice"), frail("B", "", "add 2 to dice"))).reasons.edges
    assert [each.without.value for each in edges] == pytest.approx([7 / 17, 6 / 11, 4 / 5], abs=0.02)


def test_the_edge_from_cards(ask):
    result = ask(variant_of(frail("A"), frail("B")), conditions=Conditions("none", ["A=10 damage"], "eager"))
    assert is_near(edge(result)["cards", None, None], 1 - 2 / 3)
    assert is_near(edge(result)["first_strike", "A", None], 1 - 3 / 4)


def test_what_changes_nothing_gets_no_verdict(facts):
    outcome = facts(variant_of(frail("A", "block ability 1", initiative=5), frail("B")))
    assert [(each.source.kind, each.is_clear) for each in outcome.reasons.edges] == [("ability", False)]
    assert outcome.ahead is None


@pytest.mark.parametrize(("ruling", "transformed"), [("form", 6 / 7), ("base", 3 / 7)])
def test_each_pair_of_forms(ask, ruling, transformed):
    forms = frail("A", initiative=1), frail("A", transformation="5+", attack=2)
    variant = variant_of(*forms, frail("B"), initiative_from=ruling)
    base, other = ask(variant).keys["forms"]
    assert [(each["form"], each["share"]) for each in (base, other)] == [("A", 2 / 3), ("A@5+", 1 / 3)]
    assert (base["strikes_first"], other["strikes_first"]) == (0, ruling == "form")
    assert is_near(base["win_rate"], 1 / 3)
    assert is_near(other["win_rate"], transformed)
    assert other["damage_chances"] == pytest.approx([1 / 4, 1 / 2, 1 / 4])
    turned = ask(variant, "BA").keys["forms"][1]
    assert (turned["opponent_form"], turned["opponent_win_rate"]) == ("A@5+", other["win_rate"])
    assert (turned["damage"], turned["opponent_damage"]) == pytest.approx((1 / 2, 1))


def test_a_usual_roll_counts_the_scripts_that_always_hold(ask):
    always = "2 extra damage against South. strike first", "reroll misses"
    sometimes = "double damage in round 1. once per fight, take no damage", "block ability 2 when wounded"
    a, b = fighter("A", *always, initiative=1, energies=3), fighter("B", *sometimes, crew="South", energies=3)
    (forms,) = ask(variant_of(a, b)).keys["forms"]
    assert forms["damage_chances"] == pytest.approx([1 / 4, 0, 0, 3 / 4])
    assert (forms["opponent_damage"], forms["strikes_first"]) == (pytest.approx(1 / 2), 1)


def test_the_damage_of_a_roll_counts_rerolls_and_the_enemys_form(ask):
    harder = frail("B", "dodge 1 die", transformation="4+")
    result = ask(variant_of(frail("A", "3 damage on 4+", "reroll all"), frail("B"), harder))
    assert [each["damage"] for each in result.keys["forms"]] == pytest.approx([3 * 3 / 4, 0])
    lines = {line.label: [each.value for each in line.y] for line in result.charts[1].lines}
    assert lines == {
        "A, against base": pytest.approx([1, 3 / 4, 3 / 4, 3 / 4, 0]),
        "A, against 4+": pytest.approx([1, 0]),
        "B": pytest.approx([1, 1 / 2, 0]),
    }


def test_the_length_of_a_fight(ask):
    # A round passes with chance 1/4, so 75% end in one round, 93.75% within two and 98.4% within three.
    keys = ask(variant_of(frail("A"), frail("B"))).keys
    assert is_near(keys["rounds"], 4 / 3)
    if keys["games"]:
        assert [each.value for each in keys["rounds_spread"].values()] == [1, 1, 3]
    else:
        assert keys["rounds_spread"] is None


def test_the_percentiles_of_a_long_fight():
    # Each needs 400 hits, at one in six. A fight outlasts a round if both are still short of them.
    rounds = np.arange(5000)
    ended = 1 - binom.cdf(399, rounds, 1 / 6) ** 2
    variant = variant_of(*(fighter(name, attack=1, defence=6, energies=400) for name in "AB"))
    spread = Fight("A", "B", NO_CARDS).run(variant, Budget(2000)).keys["rounds_spread"]
    for found, part in zip(spread.values(), (0.05, 0.5, 0.95), strict=True):
        assert abs(found.value - np.searchsorted(ended, part)) <= 2 * found.margin < 40


def test_percentiles_stop_at_the_round_limit():
    variant = variant_of(*(fighter(name, attack=1, defence=6, energies=400) for name in "AB"))
    result = Fight("A", "B", NO_CARDS).run(variant.changed([("round_limit", 2400)]), Budget(200))
    assert result.keys["rounds_spread"]["p50"].value < result.keys["rounds_spread"]["p95"].value == 2400


def test_the_energies_that_the_winner_has_left(ask):
    # A wins unhurt with chance 2/3, and after one hit with 1/3 x 2/3.
    b, a = ask(variant_of(frail("A", energies=2), frail("B")), "BA").keys["fighters"]
    assert is_near(a["energies_left"], (2 * 2 / 3 + 2 / 9) / (8 / 9))
    assert is_near(b["energies_left"], 1)
    assert ask(variant_of(frail("A", defence=7), frail("B"))).keys["fighters"][1]["energies_left"] is None


def test_other_stand_ins(ask, facts):
    variant = variant_of(frail("A", "3 damage on 4+?"), frail("B", defence=6), frail("C"))
    result = ask(variant)
    expected = {"none": 2 / 7, "weaker": 1 / 2, "stronger": 4 / 5}
    assert [row["name"] for row in result.keys["stand_ins"]] == list(expected)
    assert all(is_near(row["win_rate"], expected[row["name"]]) for row in result.keys["stand_ins"])
    assert facts(variant).depends_on_a_guess
    assert facts(variant, "AC").reasons.leaders == {0}
    assert not facts(variant, "AC").depends_on_a_guess
    assert ask(variant, "BC").keys["stand_ins"] == []


def test_wounds_count_as_damage_taken(ask):
    variant = variant_of(frail("A", energies=5), frail("B", energies=3))
    result = ask(variant, "BA", wounded("a=4", "B = 2"))
    assert is_near(result.keys["fighters"][1]["win_rate"], 2 / 3)
    assert is_near(result.keys["fighters"][1]["energies_left"], 1)
    assert result.settings["wounds"] == ["a=4", "B = 2"]


def test_a_fighter_who_meets_itself_takes_wounds_in_order(ask):
    # With one energy against two: 2/3 x 1/3 if it strikes first, else 1/2 of that.
    keys = ask(variant_of(frail("A", energies=2)), "AA", wounded("A=0", "A=1")).keys
    assert is_near(keys["fighters"][1]["win_rate"], (2 / 9 + 1 / 9) / 2)


@pytest.mark.parametrize(
    ("wounds", "message"),
    [
        (["A=3"], r"the 4\+ form has 3 energies, and would be out already. The most is 2"),
        (["A=-1"], "does not give wounds"),
        (["A=1.5"], "does not give wounds"),
        (["4"], "does not give wounds"),
        (["C=1"], "the fight is between A and B"),
        (["A=1", "A=1"], "too many times"),
    ],
)
def test_bad_wounds_are_refused(wounds, message):
    variant = variant_of(fighter("A"), fighter("A", transformation="4+", energies=3), fighter("B"), fighter("C"))
    with pytest.raises(InputError, match=message):
        replay(variant, "AB", wounded(*wounds))


def test_a_replay_tells_of_wounds_up_to_what_the_ruling_allows():
    variant = variant_of(fighter("A", energies=3), fighter("B"), knockout="below_zero")
    assert "  Starts with 3 wounds, and has 0 left." in replay(variant, "AB", wounded("A=3")).story
    with pytest.raises(InputError, match="The most is 3"):
        replay(variant, "AB", wounded("A=4"))


@pytest.mark.parametrize("command", ["fight", "replay"])
def test_both_commands_take_wounds(command, capsys):
    main(["island", command, "Aster", "Birch", "--roster", str(EXAMPLE_ROSTER), "--wounds", "Birch=12", "--json"])
    assert json.loads(capsys.readouterr().out)["settings"]["wounds"] == ["Birch=12"]


def test_the_reasons_do_not_grow_with_the_headline():
    variant = variant_of(frail("A"), frail("B"))
    few, many = (Fight("A", "B", NO_CARDS).run(variant, Budget(games)) for games in (GAMES, 10 * GAMES))
    assert (many.keys["games"], many.keys["side_games"], many.keys["edge"]) == (10 * GAMES, GAMES, few.keys["edge"])


def test_a_one_sided_fight_is_put_down_to_nothing(facts):
    # Even striking first, B needs 12 hits before A's one: a chance of 2/3 x (1/3)^11.
    edges = facts(variant_of(frail("A", energies=12), frail("B"))).reasons.edges
    assert [abs(each.gain.value) < 1e-5 for each in edges] == [True]


def test_an_interruption_keeps_the_headline(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(measure, "_edges", interrupt)
    result = Fight("A", "B", NO_CARDS).run(variant_of(frail("A"), frail("B")), Budget(GAMES))
    assert result.partial
    assert is_near(result.keys["fighters"][0]["win_rate"], 2 / 3)


def test_exact_odds_speak_of_no_sampling():
    result = Fight("A", "B", NO_CARDS).run(variant_of(frail("A", "reroll all"), frail("B")), Budget(exact=True))
    words = " ".join([*result.findings, result.method, *(chart.caption for chart in result.charts)])
    assert not any(word in words for word in ("±", "interval", "luck", "0 fights"))
