"""The playtest planner beside each study's main finding."""

import json
import math

import pytest

from simcli.main import main


@pytest.fixture
def document(capsys):
    def document(command):
        assert main([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return document


def by_hand(rate, fair):
    """The textbook's sample size for one proportion, at 5% and with a power of 80%."""
    games = ((1.96 * math.sqrt(fair * (1 - fair)) + 0.8416 * math.sqrt(rate * (1 - rate))) / (rate - fair)) ** 2
    return pytest.approx(games, rel=0.1, abs=1)


def is_told(found):
    return f"about {found['playtest']['games']:,} real" in " ".join(found["findings"])


def test_a_fight(document):
    found = document("island fight Garp Kaido --cards none -n 2000")
    assert found["playtest"]["games"] == by_hand(max(each["win_rate"]["value"] for each in found["fighters"]), 0.5)
    assert is_told(found)


def test_a_table(document):
    found = document("bento run --characters usopp,nami,zoro --bots greedy -n 2000")
    furthest = max((seat["win_rate"]["value"] for seat in found["seats"]), key=lambda rate: abs(rate - 1 / 3))
    assert found["playtest"]["games"] == by_hand(furthest, 1 / 3)
    assert is_told(found)


def test_the_strongest_character(document):
    found = document("bento characters --players 5 --bots casual -n 1500")
    best = max(found["cells"], key=lambda cell: cell["win_rate"]["value"])
    assert found["playtest"]["games"] == by_hand(best["win_rate"]["value"], 1 / 5)
    assert found["playtest"]["to_notice"].lower().startswith(best["character"])
    assert is_told(found)


def test_another_start_of_the_tracker(document):
    found = document("bento tracker --players 5 --bots greedy --tracker 2 --target-rounds 1 -n 300")
    assert found["playtest"]["to_notice"] == "with 5 players, games are shorter at a start of 2 than at 6"
    assert is_told(found)


@pytest.mark.parametrize("command", ["island fight Garp Garp --cards none -n 200", "bento run --bots random -n 20"])
def test_no_finding_has_no_plan(document, command):
    found = document(command)
    assert found["playtest"] is None
    assert "to notice" not in " ".join(found["findings"])
