"""`simulate GAME rulings`. Which rulings can come into play is known from the rulebooks."""

import json

import pytest

from bentosim.setup import variant as bento
from islandsim.content import variant as island
from simcli.main import main
from simcore.inputs.settings import RULINGS

ABOUT_CARDS = {"damage_card", "weakness_window", "card_limit", "counter_stops"}


@pytest.fixture
def rulings(capsys):
    def run(arguments):
        game, *rest = arguments.split()
        assert main([game, "rulings", *rest, "--json"]) == 0
        return {each["name"]: each for each in json.loads(capsys.readouterr().out)["rulings"]}

    return run


def idle(found):
    return {name for name, each in found.items() if not each["exercised"]}


@pytest.mark.parametrize(
    ("table", "absent"),
    [
        ("zoro,robin,brook", {"jinbe_takes", "sanji_lone_meat", "nami_takes", "ready_on"}),
        ("zoro,jinbe,brook", {"sanji_lone_meat", "nami_takes"}),
        ("zoro,sanji,nami", {"jinbe_takes"}),
    ],
)
def test_a_ruling_about_an_absent_pirate_is_not_exercised(rulings, table, absent):
    found = rulings(f"bento --characters {table} --bots random -n 1000")
    assert idle(found) == absent
    assert set(list(found)[-len(absent) :]) == absent
    assert all(found[name]["difference"]["value"] == 0 for name in absent)


@pytest.mark.parametrize("budget", ["-n 500", "--exact"])
def test_rulings_about_cards_are_not_exercised_without_cards(rulings, budget):
    found = rulings(f"island --only Crocodile,Bentham,Garp --cards none {budget}")
    assert idle(found) >= ABOUT_CARDS
    assert next(iter(found)) == "knockout"


def test_the_exact_effect_is_the_difference_of_two_exact_fights(rulings, capsys):
    knockout = rulings("island --only Crocodile,Bentham --cards none --exact")["knockout"]
    rates = []
    for reading in ("at_zero", "below_zero"):
        main(f"island matchups --only Crocodile,Bentham --cards none --exact --json --set knockout={reading}".split())
        matchups = json.loads(capsys.readouterr().out)["matchups"]
        rates += [each["win_rate"]["value"] for each in matchups if knockout["metric"] == f"win_rate.{each['fighter']}"]
    assert knockout["difference"]["exact"]
    assert knockout["difference"]["value"] == pytest.approx(rates[1] - rates[0])


def test_one_game_still_gives_an_answer_and_a_chart(tmp_path):
    assert main(["bento", "rulings", "--players", "3", "--bots", "random", "-n", "1", "--out", str(tmp_path)]) == 0
    saved = json.loads((tmp_path / "bento-rulings.json").read_text(encoding="utf-8"))
    assert {each["verdict"] for each in saved["rulings"]} <= {"undecided", "not exercised"}
    assert {"bento-rulings.csv", "bento-rulings.png"} <= {each.name for each in tmp_path.iterdir()}


@pytest.mark.parametrize("variant", [bento.Variant.rulebook, island.Variant.read])
def test_every_reading_has_words_that_a_chart_shows_whole(variant):
    game = variant()
    rulings = [each for each in game.settings.declared.values() if each.group == RULINGS]
    assert set(game.readings) == {f"{each.name}={value}" for each in rulings for value in each.allowed.values}
    assert max(map(len, game.readings.values())) <= 40


def test_yardsticks_supply_no_figure_while_a_trained_bot_plays(rulings):
    found = rulings("bento --players 3 --bots casual,random -n 300")
    assert {each["cell"]["bot"] for each in found.values()} == {"casual"}
