"""`compare --variant`: several versions beside the game as it stands."""

import pytest

BENTO = "bento compare --players 3 --bots greedy -n 2000"


def figures(found, variant=None):
    rows = (row for row in found["changes"] if row.get("variant") == variant)
    return [(row["metric"], row["cell"], row["before"]["value"], row["after"]["value"]) for row in rows]


def test_each_variant_has_the_digits_of_its_own_comparison(document, write):
    write("[bento.settings]\nattacks = 2\n", "short.toml")
    found = document(f"{BENTO} --variant 'Fed: brook.meals=2, meat_points=4' --variant short.toml")
    assert figures(found, "Fed") == figures(document(f"{BENTO} --change brook.meals=2 --change meat_points=4")) != []
    assert figures(found, "short") == figures(document(f"{BENTO} --change attacks=2"))


def test_the_variant_that_undoes_a_handicap_is_nearest_to_fair(document):
    variants = "--variant 'Half: nami.bonus_points=20' --variant 'None: nami.bonus_points=0'"
    assert document(f"{BENTO} --set nami.bonus_points=40 {variants}")["nearest_to_fair"] == ["None"]


def test_a_saved_run_repeats_its_variants(simulate, document):
    line = f"{BENTO} --variant 'Fed: brook.meals=2, meat_points=+1' --variant 'Short: attacks=2'"
    assert document(f"{line} --out out")["changes"] == document("bento compare --scenario out/scenario.toml")["changes"]


@pytest.mark.parametrize(
    "words",
    [
        "--variant Sleepy",
        "--variant 'A: brook.sleeep=1'",
        "--variant 'A: attacks=2' --variant 'A: attacks=4'",
        "--variant 'A: attacks=2..4'",
        "--variant missing.toml",
    ],
)
def test_a_variant_that_cannot_be_read_is_refused(simulate, words):
    status, out, err = simulate(f"{BENTO} {words}")
    assert (status, out) == (2, "")
    assert "Traceback" not in err


def test_compare_can_judge_by_the_ratings(document):
    found = document("island compare --study ratings --only Luffy,Zoro,Garp,King --change Garp.attack=1 -n 200")
    [garp] = (row for row in found["changes"] if row["metric"] == "win_rate.Garp")
    assert garp["after"]["high"] < garp["before"]["low"]
