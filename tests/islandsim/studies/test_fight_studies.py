"""The studies play the same fights, and say only what those fights show."""

import pytest

from island_table import EXAMPLE_ROSTER, NO_CARDS, card, fight_keys, fighter, rows_of, variant_of
from islandsim.content.conditions import Conditions
from islandsim.content.decks import BUNDLED_DECKS
from islandsim.content.variant import Variant
from islandsim.studies.fight.replay import replay
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from simcore.run.budget import Budget

DEALT = Conditions()


@pytest.fixture(scope="module")
def example():
    return Variant.read(EXAMPLE_ROSTER)


def assumed(variant, conditions, a="A", b="B"):
    return Fight(a, b, conditions).run(variant, Budget(10)).assumed


@pytest.mark.parametrize("conditions", [DEALT, NO_CARDS, Conditions(hands=["Dune=Counter,10 damage"])])
def test_a_pair_has_the_same_fights_either_way_round_and_in_the_matchups(example, conditions):
    dune, aster = fight_keys(example, "dune", "ASTER", conditions)["fighters"]
    assert fight_keys(example, "Aster", "Dune", conditions)["fighters"] == [aster, dune]
    rows = Matchups(conditions).run(example, Budget(2000)).keys["matchups"]
    rates = {(row["fighter"], row["opponent"]): row["win_rate"] for row in rows}
    assert (rates["Dune", "Aster"], rates["Aster", "Dune"]) == (dune["win_rate"], aster["win_rate"])


def test_the_order_of_rows_changes_nothing(example):
    turned = variant_of(*reversed(rows_of(EXAMPLE_ROSTER)), cards=rows_of(BUNDLED_DECKS)[::-1])
    ours, theirs = (Matchups().run(variant, Budget(1000)) for variant in (example, turned))
    assert (ours.keys, ours.findings, ours.charts) == (theirs.keys, theirs.findings, theirs.charts)


@pytest.mark.parametrize("amount", [{"games": 30_000}, {"precision": 0.01}])
def test_threads_change_no_digit_but_the_seed_does(example, amount):
    one, many, other = (
        Matchups().run(example, Budget(**amount, **how)).keys for how in ({"threads": 1}, {"threads": 5}, {"seed": 2})
    )
    assert one == many != other


@pytest.mark.parametrize("names", [("Dune", "Aster"), ("Aster", "Aster")])
def test_each_replayed_fight_ends_as_it_did_in_the_run(example, names):
    wins = rounds = 0
    for game in range(25):
        told = replay(example, names, seed=3, game=game).keys
        wins, rounds = wins + told["fighters"][0]["won"], rounds + told["rounds"]
        run = fight_keys(example, *names, DEALT, games=game + 1, seed=3)
        assert (run["fighters"][0]["win_rate"].value, run["rounds"].value) == (wins / (game + 1), rounds / (game + 1))


def test_a_replay_reads_as_plain_english():
    variant = variant_of(fighter("A", energies=9), fighter("B", "dodge 1 die", energies=12))
    result = replay(variant, ("B", "A"), Conditions(hands=["A=10 damage,3 Sword Technique,Akainu", "B=Counter"]))
    assert result.story[:8] == [
        "B: initiative 5, 1 die, defence 4, 12 energies.",
        "  Ability 1: dodge 1 die.",
        "  Cards: Counter.",
        "A: initiative 10, 1 die, defence 4, 9 energies.",
        "  Cards: 10 damage, 3 Sword Technique and Akainu (unusable).",
        "A has the higher initiative and attacks first.",
        "",
        "Round 1",
    ]
    assert result.story[8:10] == ["  A plays 3 Sword Technique (12 damage).", "  B cancels that with Counter."]
    assert "  B takes 10 damage and has 2 left." in result.story
    assert result.findings[0].startswith("B wins in round")


def test_a_replay_finds_its_own_fighters(example):
    assert replay(Variant.read()).title == "Blackbeard against Luffy (New World)"
    assert replay(example).title == "Aster against Birch"
    assert replay(example, ["aster"]).title == "Aster against Birch"
    assert replay(variant_of(fighter("A"))).title == "A (first) against A (second)"


def test_matchups_rank_by_strength_and_say_what_cards_change(example):
    study = Matchups(conditions=Conditions(card_play="eager"))
    facts = study.measure(example, Budget())
    assert (facts.strongest, facts.weakest) == (["Cobalt"], ["Dune"])
    assert (facts.moved_by_cards[0], facts.moved_by_cards[-1]) == ("Aster", "Cobalt")
    result = study.present(facts)
    for chart, aster_beats_birch in zip(result.charts[:2], (0.682, 0.566), strict=True):
        assert chart.rows == chart.columns == ["Cobalt", "Aster", "Birch", "Dune"]
        assert (chart.centre, chart.values[1][1]) == (0.5, None)
        assert chart.values[1][2].value == pytest.approx(aster_beats_birch, abs=4 * 0.005)


def test_equals_get_no_verdict():
    twins = variant_of(*(fighter(name, energies=5) for name in "XYZ"))
    facts = Matchups().measure(twins, Budget())
    assert (facts.are_all_level, facts.moved_by_cards) == (True, [])
    assert Fight("X", "Y").measure(twins, Budget(10_000)).ahead is None


def test_draws_are_shown():
    variant = variant_of(fighter("A", defence=7), fighter("B", defence=7), fighter("C", "1 damage on 6"))
    assert Fight("A", "B", NO_CARDS).measure(variant, Budget(100)).draws.value == 1
    facts = Matchups(NO_CARDS).measure(variant, Budget(100))
    assert facts.played.standings.drawn_pairs == [("A", "B")]
    rows = Matchups(NO_CARDS).present(facts).summaries[0].rows
    assert {row["Fighter"]: row["Draws"].startswith("50%") for row in rows} == {"A": True, "B": True, "C": False}


def test_heatmaps_count_the_fighters_whose_guesses_count_and_mark_them_unless_they_are_most():
    variant = variant_of(fighter("A", energies="9?"), fighter("B", weaknesses="?"), fighter("C"))
    with_cards, without = Matchups().run(variant, Budget(100)).charts
    assert (set(with_cards.rows), set(without.rows)) == ({"A", "B", "C"}, {"A?", "B", "C"})
    assert "2 of the 3 fighters" in with_cards.caption
    assert ("?" in with_cards.caption, "?" in without.caption) == (False, True)
    assert "decks" in with_cards.caption
    assert "decks" not in without.caption


def test_known_figures_rest_on_nothing_but_the_decks(example):
    assert Matchups(NO_CARDS).run(example, Budget(10)).assumed == []
    assert Matchups().run(example, Budget(10)).assumed[0].startswith("The make-up of the decks is a guess")
    assert assumed(example, Conditions(hands=["Aster=Akainu", "Dune=Counter"]), "Aster", "Dune") == []


def test_only_the_stand_ins_that_count_are_named():
    a = fighter("A", "reroll all?", energies="9?", haki="king?", weaknesses="fear?")
    cards = [card("Fear", "weakness", "exploit fear for 1 round"), card("Royal", "attack", "5 damage?", needs="king")]
    variant = variant_of(a, fighter("B"), fighter("C", attack="2?"), cards=cards)
    ability, energies = 'Ability 1 is guessed to be "reroll all" for A.', "Energies are a guess for A (9)."
    assert assumed(variant, NO_CARDS) == [ability, energies]
    assert assumed(variant, Conditions("none", abilities=False)) == [energies]
    assert assumed(variant.changed([("A.energies", 9)]), NO_CARDS) == [ability]
    assert assumed(variant, Conditions("none", ["A=Fear"], abilities=False)) == [energies]
    assert assumed(variant, Conditions("none", ["A=Royal", "B=Fear"], abilities=False)) == [
        'Haki is guessed to be "king" for A.',
        'Weaknesses are guessed to be "fear" for A.',
        energies,
        "The effect is a guess for the card Royal (5 damage).",
    ]


@pytest.mark.parametrize(
    ("hand", "notices"),
    [
        ("Birch=Akainu", ["Birch cannot play Akainu, which needs 2 haki."]),
        ("Birch=Fear,Greed,Counter", ["Birch cannot play Fear: the enemy is not weak to fear."]),
        ("Birch=Flee", ['Birch will not play Flee: "careful" card play never flees.']),
        ("Birch=none", []),
    ],
)
def test_cards_of_a_fixed_hand_that_cannot_be_played_get_a_notice(example, caplog, hand, notices):
    fight_keys(example, "Aster", "Birch", Conditions(hands=[hand]), games=10)
    assert [record.message for record in caplog.records if record.levelname == "WARNING"] == notices
