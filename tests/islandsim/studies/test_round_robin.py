"""Choosing fighters, crews, one-sided pairs and ratings, on rosters whose answers are plain."""

import math

import pytest

from island_table import EXAMPLE_ROSTER, NO_CARDS, fighter, variant_of
from islandsim.content.variant import Variant
from islandsim.studies import pairs
from islandsim.studies.choice import Choice
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.ratings.study import Ratings
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget

EXACT = Budget(exact=True)


def sure(name, energies, **figures):
    """Deals 1 damage in every attack, so that more energies always win, if by two or more."""
    return fighter(name, defence=1, energies=energies, **figures)


def words(result):
    notes = [table.note for table in result.summaries]
    return " ".join([*result.findings, *notes, *(chart.caption for chart in result.charts)])


@pytest.fixture(scope="module")
def crews():
    return variant_of(
        sure("Monkey, D.", 10, crew="Red, Gold"),
        sure("Monkey", 4, crew="red, gold"),
        sure("C", 8, crew="Blue"),
        sure("D", 6, crew="Blue"),
        sure("E", 2, crew="Green"),
        sure("Loner", 12),
    )


@pytest.mark.parametrize(
    ("choice", "names"),
    [
        (Choice(only=["monkey, d.,c"]), ["C", "Monkey, D."]),
        (Choice(only=["Monkey,D", "d"]), ["D", "Monkey"]),
        (Choice(crews=["green,RED,gold"], only=["Loner"]), ["E", "Loner", "Monkey", "Monkey, D."]),
    ],
)
def test_choosing(crews, choice, names):
    assert choice.names(crews) == names


@pytest.mark.parametrize(
    ("choice", "error"),
    [
        (Choice(only=["C,Lonr"]), "Did you mean Loner"),
        (Choice(crews=["Bleu"]), "no crew called"),
        (Choice(only=[" , "]), "names no fighter"),
        (Choice(crews=["Green"]), "Only E is chosen"),
    ],
)
def test_bad_choices(crews, choice, error):
    with pytest.raises(InputError, match=error):
        Matchups(choice=choice).run(crews, Budget(10))


def test_a_subset_plays_the_same_fights_as_the_whole():
    example = Variant.read(EXAMPLE_ROSTER)
    whole, part = (Matchups(choice=Choice(only=only)).run(example, Budget(500)).keys for only in ([], ["Dune,Birch"]))
    assert part["matchups"] == [
        row for row in whole["matchups"] if {row["fighter"], row["opponent"]} == {"Dune", "Birch"}
    ]


def test_crew_against_crew(crews):
    keys = Matchups(NO_CARDS).run(crews, EXACT).keys
    rates = {(row["crew"].lower(), row["opponent"].lower()): row["win_rate"].value for row in keys["crew_matchups"]}
    assert (len(rates), rates["blue", "red, gold"], rates["green", "blue"]) == (6, 0.5, 0)
    assert [row["mean_win_rate"].value for row in keys["crews"]] == pytest.approx([4 / 6, 4 / 6, 0])


def test_a_crew_s_interval_is_that_of_all_its_fights():
    twins = variant_of(*(sure(name, 3, crew=crew, initiative=5) for name, crew in zip("ABCD", "XXYY", strict=True)))
    rate = Matchups(NO_CARDS).run(twins, Budget(2500)).keys["crew_matchups"][0]["win_rate"]
    assert rate.margin == pytest.approx(1.96 * 0.5 / math.sqrt(4 * 2500), rel=0.03)


def test_one_sided_pairs():
    # Cobalt wins 95% against Birch and 99.98% against Dune; no other pair is beyond 77%.
    example = Variant.read(EXAMPLE_ROSTER)
    assert Matchups(NO_CARDS).run(example, EXACT).keys["foregone"]["share"].value == 2 / 6
    many, few = (Matchups(NO_CARDS).measure(example, Budget(games)).one_sided for games in (5000, 10))
    assert (many.surely, many.undecided, many.pairs, many.are_many) == (2, 0, 6, True)
    assert (few.surely, few.undecided > 0, few.are_many) == (0, True, False)


@pytest.mark.parametrize("study", [Matchups, Ratings])
def test_exact_results_do_not_speak_of_sampling(study):
    twins = variant_of(*(fighter(name, energies=5, crew=crew) for name, crew in zip("XYZ", "PPQ", strict=True)))
    text = words(study(NO_CARDS).run(twins, EXACT))
    assert not [word for word in ("±", "interval", "too close", "so many fights", " was ", "shown") if word in text]


def test_ratings_find_the_planted_bargain_and_trap():
    initiatives = {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5}
    energies = {"A": 2, "B": 8, "C": 6, "D": 4, "E": 10}
    variant = variant_of(*(sure(name, energies[name], initiative=initiatives[name]) for name in energies))
    result = Ratings(NO_CARDS).run(variant, EXACT)
    rows = {row["name"]: row for row in result.keys["ratings"]}
    assert list(rows) == ["E", "B", "C", "D", "A"]
    assert [rows[name]["bounty"] for name in "BCD"] == ["bargain", "fair", "trap"]
    assert [row["nash_weight"] for row in rows.values()] == [1, 0, 0, 0, 0]
    assert [row["mean_win_rate"].value for row in rows.values()] == [1, 0.75, 0.5, 0.25, 0]
    assert rows["D"]["outclassed_by"] == ["C", "B", "E"]


def test_bounties_that_run_backwards_are_not_called_fair():
    variant = variant_of(sure("A", 10, initiative=1), sure("B", 6, initiative=2), sure("C", 2, initiative=3))
    result = Ratings(NO_CARDS).run(variant, EXACT)
    assert [row["bounty"] for row in result.keys["ratings"]] == ["bargain", "fair", "trap"]
    assert result.keys["rating_per_initiative"].value < 0
    assert Ratings(NO_CARDS).measure(variant, EXACT).rated.is_backwards
    assert result.charts[1].line == pytest.approx((0, 0), abs=1e-6)


def test_two_cards_are_too_few_to_judge_a_bounty():
    result = Ratings(NO_CARDS).run(variant_of(sure("A", 10), sure("B", 2)), EXACT)
    assert [row["bounty"] for row in result.keys["ratings"]] == ["undecided"] * 2
    assert [row["outclassed_by"] for row in result.keys["ratings"]] == [[], ["A"]]


def test_a_capped_gap_is_named():
    variant = variant_of(sure("A", 10), sure("B", 2), sure("C", 2))
    assert Ratings(NO_CARDS).measure(variant, EXACT).capped_gaps == [("A", "B")]
    assert Ratings(NO_CARDS).measure(Variant.read(EXAMPLE_ROSTER), EXACT).capped_gaps == []


@pytest.mark.parametrize(
    ("energies", "count", "are_level"), [([2, 8], 1, False), ([2, 2], 0, True), ([2, 2, 2], 0, True)]
)
def test_few_pairs(energies, count, are_level):
    variant = variant_of(*(sure(f"F{place}", each, initiative=5) for place, each in enumerate(energies)))
    facts = Matchups(NO_CARDS).measure(variant, EXACT)
    assert (facts.one_sided.surely, facts.are_all_level) == (count, are_level)


def test_one_sided_pairs_of_similar_initiative_are_counted_apart():
    variant = variant_of(sure("A", 2, initiative=1), sure("B", 8, initiative=3), sure("C", 20, initiative=9))
    facts = Matchups(NO_CARDS).measure(variant, EXACT)
    assert (facts.one_sided.surely, facts.one_sided_among_like.surely, facts.one_sided_among_like.pairs) == (3, 1, 1)


def test_slow_solving_is_announced(monkeypatch, caplog):
    monkeypatch.setattr(pairs, "_SOLVED_A_SECOND", 1 / 120)
    variant = variant_of(sure("A", 2), sure("B", 2), sure("C", 2))
    Matchups(NO_CARDS).run(variant, EXACT)
    Matchups().run(variant, Budget(10))
    assert not caplog.messages
    Matchups().run(variant, EXACT)
    [notice] = caplog.messages
    assert "about 6 minutes" in notice
    assert "leaving out --exact" in notice


def test_ratings_find_a_planted_cycle():
    variant = variant_of(
        fighter("Armour", "1 damage on 1+", "take 2 less damage", energies=10),
        fighter("Swarm", "1 damage on 1+", attack=2, energies=40),
        fighter("Hammer", "4 damage on 1+", energies=10),
    )
    result = Ratings(NO_CARDS).run(variant, Budget(200))
    assert result.keys["cycles"] == [["Armour", "Swarm", "Hammer"]]
    assert [row["nash_weight"] for row in result.keys["ratings"]] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize("budget", [Budget(100), EXACT])
@pytest.mark.parametrize("names", ["A", "AB", "ABC"])
def test_one_card_or_nothing_but_draws(budget, names):
    result = Ratings(NO_CARDS).run(variant_of(*(fighter(name, defence=7) for name in names)), budget)
    assert [(row["rating"].value, row["nash_weight"]) for row in result.keys["ratings"]] == [(0, 1 / len(names))] * len(
        names
    )
    assert result.answer


@pytest.mark.parametrize("budget", [Budget(300), EXACT])
def test_the_strongest_is_checked_under_other_stand_ins(budget):
    # Only an ability can get past a defence of 7.
    variant = variant_of(
        fighter("Guess", "3 damage on 4+?", defence=7, energies=20),
        *(
            fighter(name, "1 damage on 6", defence=7, energies=energies)
            for name, energies in (("Big", 9), ("Small", 1))
        ),
    )
    facts = Matchups(NO_CARDS).measure(variant, budget)
    assert (facts.strongest, facts.overtakers) == (["Guess"], {"none": "Big"})
    assert not Matchups(NO_CARDS, Choice(only=["Big,Small"])).measure(variant, budget).played.by_stand_in
    rated = Ratings(NO_CARDS).measure(variant, EXACT)
    assert (rated.rated.bounty["Guess"], rated.holds("Guess")["none"]) == ("bargain", False)


def test_a_card_added_to_known_fighters_is_judged_first():
    known = [sure(name, 2 * n, initiative=n) for n, name in enumerate(["Luffy", "Zoro", "Garp", "Kaido", "King"], 1)]
    study = Ratings(NO_CARDS)
    facts = study.measure(variant_of(*known, sure("Yamato", 20, initiative=3)), EXACT)
    assert facts.played.newcomers == facts.rated.ranking[:1] == ["Yamato"]
    assert facts.rated.bounty["Yamato"] == "bargain"
    assert facts.rated.fitting_initiative("Yamato") > 5  # it beats the dearest of the others
    assert study.present(facts).table.rows[0]["Card"] == "Yamato"


def test_a_roster_of_ones_own_has_no_newcomers(crews):
    assert Ratings(NO_CARDS).measure(crews, EXACT).played.newcomers == []


def test_one_fighter_rests_on_assumed_figures():
    variant = variant_of(sure("A", "4?"), sure("B", 6), sure("C", 8))
    assert [row["name"] for row in Ratings(NO_CARDS).run(variant, EXACT).keys["ratings"] if row["assumed"]] == ["A"]
