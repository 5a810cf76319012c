import json

import pytest

from simcli.main import main

ESTIMATE = {"value", "low", "high", "exact"}


@pytest.fixture
def ask(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def ask(command):
        assert main(["bento", *command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def test_run_has_the_promised_keys(ask):
    answer = ask("run -n 1k --characters ZORO,Nâmi,usopp --seat-bots greedy,Random,random")
    assert (answer["format"], answer["games"], answer["assumed"]) == (1, 1000, [])
    assert set(answer["rounds"]) == set(answer["attacks"]) == ESTIMATE
    assert sum(answer["ended_by"][ending]["value"] for ending in ("luffy", "bag", "stalled")) == pytest.approx(1)
    seats = [(seat["seat"], seat["character"], seat["bot"]) for seat in answer["seats"]]
    assert seats == [(0, "zoro", "greedy"), (1, "nami", "random"), (2, "usopp", "random")]
    assert all(set(seat["win_rate"]) == set(seat["score"]) == ESTIMATE for seat in answer["seats"])


def test_drawn_characters_are_null(ask):
    assert [seat["character"] for seat in ask("run -n 10")["seats"]] == [None] * 5


def test_short_options_equal_their_settings(ask):
    short = ask("run -n 200 --players 6 --tracker 3 --no-specials")
    assert short["seats"] == ask("run -n 200 --players 6 --set tracker.6=3 --set specials=no")["seats"]
    assert short["seats"] != ask("run -n 200 --players 6")["seats"]


def test_tracker_gives_the_cells_asked_for_and_the_rulebooks_choice(ask):
    answer = ask("tracker -n 200 --players 3,8 --tracker 4..5 --bots greedy")
    cells = [(cell["players"], cell["tracker"], cell["bot"], cell["is_rulebook"]) for cell in answer["cells"]]
    assert cells == [(3, 4, "greedy", False), (3, 5, "greedy", True), (8, 4, "greedy", False), (8, 5, "greedy", False)]
    assert [(row["players"], row["rulebook"]) for row in answer["recommended"]] == [(3, 5), (8, 8)]


def test_replays_have_the_scores_of_the_run(ask):
    table = "--players 4 --seed 9 --set meat_points=5"
    games = [ask(f"replay {table} --game {number}") for number in range(3)]
    for seat in ask(f"run {table} -n 3")["seats"]:
        assert 3 * seat["score"]["value"] == pytest.approx(sum(game["seats"][seat["seat"]]["score"] for game in games))


def test_a_result_names_its_changes_and_those_that_do_nothing(capsys, tmp_path):
    changes = "--set meat_points=9 --set franky.steal_hands=1"
    assert main([*f"bento run -n 10 --characters zoro,nami,usopp {changes} --out".split(), str(tmp_path)]) == 0
    said = capsys.readouterr()
    assert "Played with meat_points=9" in said.out
    assert "franky.steal_hands changes nothing" in said.err


def test_a_replay_tells_of_a_head_start(capsys):
    changes = "--set attacks=1 --set zoro.bonus_points=20 --set nami.starts_ready=yes"
    assert main(f"bento replay --characters zoro,nami,usopp {changes}".split()) == 0
    opening = capsys.readouterr().out.partition("Round 1")[0]
    assert all(words in opening for words in ("Zoro starts with 20 points", "Nami starts READY", "Last Call"))


def test_settings_shows_a_change(ask):
    listed = {row["name"]: row for row in ask("settings --set Brook.starts_ready=yes")["all_settings"]}
    assert (listed["brook.starts_ready"]["value"], listed["brook.starts_ready"]["default"]) == (True, False)
    assert listed["tracker.6"]["value"] == 7


@pytest.mark.parametrize("command", ["run -n 50", "tracker -n 50 --players 5 --bots greedy", "replay", "settings"])
def test_prints_within_80_columns_and_writes_its_files(command, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["bento", *command.split(), "--out", "out"]) == 0
    assert max(map(len, capsys.readouterr().out.splitlines())) <= 80
    assert list((tmp_path / "out").glob("*.csv"))


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run --players 2", "3 to 9"),
        ("run --players 10", "3 to 9"),
        ("run --players 0", "3 to 9"),
        ("run --characters zoro,nami", "3 to 9"),
        ("run --characters zoro,nami,Zoro", "repeats zoro"),
        ("run --characters zorro,nami,usopp", "Did you mean zoro?"),
        ("run --characters zoro,nami,usopp --players 4", "disagree"),
        ("run --seat-bots greedy,greedy,greedy --bots random", "not both"),
        ("run --bots gready", "Did you mean greedy?"),
        ("run --tracker 3 --set tracker.5=9", "disagree"),
        ("run --no-specials --set specials=yes", "disagree"),
        ("run --bots=", "no bot"),
        ("run --tracker 0", "1 to 99"),
        ("run --set meat_point=4", "Did you mean meat_points"),
        ("run --set meat_points=100", "0 to 99"),
        ("run --set block_order=last", "first or after_cancel"),
        ("run --set tracker.2=4", "no setting"),
        ("tracker --players 2-5", "3 to 9"),
        ("tracker --tracker 0-3", "1 to 99"),
        ("replay --players 2", "3 to 9"),
    ],
)
def test_bad_input_gets_one_clear_message(command, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["bento", *command.split()]) == 2
    said = capsys.readouterr()
    assert message in " ".join(said.err.split())
    assert (said.out, said.err.count("Error"), list(tmp_path.iterdir())) == ("", 1, [])
