"""No verdict rests on a bot that has not understood the rules in force, and no search practises every candidate.

A practice is replaced by a mark in the network, so that a game shows what its bots had practised.
"""

import json
from typing import NamedTuple

import numpy as np
import pytest

from bentosim.bots.catalogue import find_bot
from bentosim.setup.seating import Seating
from bentosim.training import trainer
from bentosim.training.curriculum import RULES_MET, TRACKER_MET
from simcore import study

BEYOND = "nami.grabs=7"


class Table(NamedTuple):
    grabs: int  # of Nami's SPECIAL, if that is in play
    food: int
    start: int
    practice: object  # the curriculum that its bots had practised, if any

    @property
    def understands_nami(self):
        return self.grabs <= 4 or (self.practice and self.grabs in {each["grabs"] for each in self.practice.favoured})


class Seen(NamedTuple):
    practices: list
    tables: list  # that were packed for play, with a network at them


@pytest.fixture
def seen(monkeypatch):
    seen, networks, packed = Seen([], []), {}, []
    pack, play_cases = Seating.pack, study.play_cases

    def practised(curriculum, *_):
        weights = np.frombuffer(find_bot("expert").network, np.float32).copy()
        seen.practices.append(curriculum)
        weights[0] += len(seen.practices) / 1000
        networks[weights.tobytes()] = curriculum
        return weights.tobytes()

    def noting_pack(seating, game, variant, tracker=None):
        pack(seating, game, variant, tracker)
        grabs = variant.number("nami.grabs") * variant.number("nami.special") * variant.number("specials")
        for network in {bot.network for bot in seating.seated if bot.trust}:
            packed.append(Table(grabs, variant.number("food_tokens"), game.table.tracker_start, networks.get(network)))

    def noting_play(cases, budget):
        packed.clear()
        played = play_cases(cases, budget)
        seen.tables.extend(packed)
        return played

    monkeypatch.setattr(trainer, "practised", practised)
    monkeypatch.setattr(Seating, "pack", noting_pack)
    monkeypatch.setattr(study, "play_cases", noting_play)
    return seen


@pytest.mark.parametrize(
    "command",
    [
        f"bento run --set {BEYOND}",
        f"bento run --seat-bots casual,thief,expert --set {BEYOND}",
        f"bento characters --players 5 --set {BEYOND}",
        f"bento tracker --players 5 --tracker 6 --target-rounds 1-99 --set {BEYOND}",
        f"bento strategies --bots thief --set {BEYOND}",
        f"bento compare --players 5 --change {BEYOND}",
        f"bento compare --study run --change meat_points=2..5 --set {BEYOND}",
        f"bento rulings --players 5 --set {BEYOND}",
        "check s.toml",
        "report bento --quick --tracker 6-7 --target-rounds 1-99 --scenario s.toml",
    ],
)
def test_a_power_beyond_those_met_is_practised_once_before_any_game_with_it(document, write, seen, command):
    write(f'[bento]\nplayers = 5\ntargets = ["rounds=1..99"]\n[bento.settings]\n{BEYOND}')
    document(f"{command} -n 10")
    assert len(seen.practices) == 1
    assert any(table.grabs == 7 for table in seen.tables)
    assert all(table.understands_nami for table in seen.tables)
    assert "compare --players" not in command or all(table.grabs == 7 for table in seen.tables if table.practice)


@pytest.mark.parametrize(
    "command",
    [
        "run",
        "characters --players 5",
        "tracker --players 5 --tracker 6 --target-rounds 1-99",
        "strategies --bots thief",
    ],
)
def test_under_unchanged_rules_retraining_moves_nothing(document, seen, command):
    usual, retrained = (document(f"bento {command} -n 10 {flag}") for flag in ("", "--retrain"))
    assert usual | {"settings": None} == retrained | {"settings": None}
    assert not seen.practices


def test_changes_that_were_met_need_no_practice(document, seen):
    document("bento compare --players 5 --change meat_points=2..6 --change brook.grabs=2 -n 10")
    assert seen.tables
    assert not seen.practices


def test_tune_practises_only_what_it_confirms_and_claims_nothing_of_the_rest(document, seen):
    tuned = document("bento tune --study run --target rounds=150..190 --vary meat_points=8..30 -n 100")
    assert 1 <= len(seen.practices) <= 4
    assert tuned["proposals"][0]["changes"]["meat_points"] in {each.rules["meat_points"] for each in seen.practices}
    assert seen.tables[-1].practice
    within = document("bento tune --study run --target rounds=150..190 --vary meat_points=2..6 -n 100")
    assert ["No allowed change" in each["findings"][0] for each in (tuned, within)] == [False, True]


def test_the_tracker_practises_high_starts_in_two_lots(document, seen):
    document("bento tracker --players 5 --tracker 19-23,50,60 --target-rounds 1-199 --max-bag 1 -n 5")
    assert [each.trackers[5] for each in seen.practices] == [40, 99]
    assert all(each.start <= (each.practice.trackers[5] if each.practice else TRACKER_MET[-1]) for each in seen.tables)


def test_a_remedy_is_confirmed_by_bots_that_practised_it(document, seen):
    document("bento tracker --players 9 --bots casual --no-specials --target-rounds 30-34 -n 100")
    last = seen.tables[-1]
    assert last.food not in RULES_MET["food_tokens"]
    assert last.practice.rules["food_tokens"] == last.food
    assert len(seen.practices) <= 4


@pytest.mark.parametrize(
    "command", ["bento compare --change meat_points=5", "bento rulings --set meat_points=5", "check s.toml"]
)
def test_a_judgement_by_bots_that_cannot_adapt_says_so_on_the_first_screen(simulate, write, command):
    write('[bento]\nplayers = 5\nbots = "skilled"\ntargets = ["rounds=1..99"]\n[bento.settings]\nmeat_points = 5')
    table = "" if command.startswith("check") else "--players 5 --bots skilled"
    assert "may misplay" in " ".join(simulate(f"{command} {table} -n 100")[1].split())


def test_a_run_goes_on_from_its_checkpoint_with_the_bots_that_it_had(simulate, document, monkeypatch, ctrl_c):
    line = f"bento run --set {BEYOND} -n 600 --threads 1 --out here"
    unbroken, presses = document(line), [ctrl_c]

    def interrupt_once(played, expected):
        if expected == 600 and 0 < played < expected and presses:
            presses.pop()()

    monkeypatch.setattr("simcore.run.pools.Threads.task_seconds", 0.001)
    monkeypatch.setattr("simcore.run.runner._FIRST_CHUNK", 50)
    monkeypatch.setattr("simcli.progress.show", interrupt_once)
    assert simulate(line, "--json")[0] == 130
    status, out, err = simulate(line, "--json", "--resume")
    assert (status, json.loads(out)) == (0, unbroken)
    assert "checkpoint" in err
