"""`simulate check FILE`."""

import json
from pathlib import Path

import pytest

from simcli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE = '[bento]\nstudy = "run"\nplayers = 4\nbots = "greedy"\n'
FIGHT = '[island]\nonly = "Crocodile,Bentham"\ncards = "none"\n'


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, *flags):
        Path("targets.toml").write_text(text, encoding="utf-8")
        return main(["check", "targets.toml", *flags]), capsys.readouterr()

    return run


def test_the_example_meets_its_targets_and_writes_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["check", str(EXAMPLES / "balance.toml")]) == 0
    assert capsys.readouterr().out.startswith("MET: 4 of 4 targets")
    assert not list(tmp_path.iterdir())


# Four seats share each win, so none can have two fair shares while the bots are alike; and a game has a first round.
@pytest.mark.parametrize(
    ("targets", "status", "verdict"),
    [
        (["win_ratio.*=0..2", "rounds=1.."], 0, "met"),
        (["win_ratio.*=2..3", "ended_by.stalled=0%..0.001%"], 1, "missed"),
        (["rounds=1..", "ended_by.stalled=0%..0.001%"], 3, "undecided"),
    ],
)
def test_the_exit_status_is_the_verdict_with_json_or_without(check, targets, status, verdict):
    text = f"games = 2000\n{TABLE}targets = {json.dumps(targets)}"
    assert check(text)[0] == status
    again, printed = check(text, "--json")
    document = json.loads(printed.out)
    assert (again, document["verdict"], printed.err) == (status, verdict, "")
    assert {each["target"] for each in document["checks"]} == set(targets)
    assert document["checks"][0]["cell"] == {"players": 4, "bot": "greedy"}


def test_the_flag_beats_the_files_budget(check):
    _, printed = check(f'games = 9000\n{TABLE}targets = ["ended_by.stalled=0..0"]', "-n", "300", "--json")
    assert json.loads(printed.out)["checks"][0]["games"] == 300


def test_settings_are_played_and_exact_odds_can_lie_on_the_edge(check):
    """Bentham's chance against such a defence is too small to tell from rounding."""
    text = f'{FIGHT}no_abilities = true\nexact = true\ntargets = ["win_rate.Bentham=0%..0%"]\n'
    assert check(text)[0] == 1
    status, printed = check(f'{text}[island.settings]\n"Crocodile.defence" = 6', "--json")
    assert status == 0
    assert json.loads(printed.out)["checks"][0]["result"]["exact"]


def test_the_saved_scenario_repeats_the_check_of_both_games(check, capsys):
    Path("cards.csv").write_bytes((EXAMPLES / "roster.csv").read_bytes())
    text = f'{TABLE}seed = 5\ntargets = ["rounds=1.."]\n[island]\nroster = "cards.csv"\ntargets = ["win_rate.*=0..1"]'
    _, first = check(text, "-n", "200", "--json", "--out", "saved")
    Path("cards.csv").unlink()
    assert main(["check", "saved/scenario.toml", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["checks"] == json.loads(first.out)["checks"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (TABLE, "has no targets"),
        ('[island]\nstudy = "fight"\ntargets = ["rounds=1.."]', "fighter in targets.toml is missing"),
        (f'{TABLE}targets = ["round=1..2"]', "Did you mean rounds"),
        (f'{TABLE}targets = ["ended_by.bag=0..5"]', "line 5"),
        (f'{TABLE}targets = ["rounds=1.."]\n{FIGHT}targets = ["win_rate.Kaido=0..1"]', "win_rate.Kaido"),
        ('[bento]\nstudy = "runs"\ntargets = ["rounds=1.."]', "line 2"),
    ],
)
def test_a_file_that_cannot_be_checked_is_bad_input(check, text, complaint):
    status, printed = check(text)
    assert (status, printed.out) == (2, "")
    assert complaint in printed.err


def test_notices_and_errors_name_the_command_that_was_typed(check):
    _, printed = check(f'{TABLE}margin = "5%"\ntargets = ["rounds=1.."]')
    assert "`check` has no use for margin" in printed.err
    _, printed = check('[bento]\nstudy = "run"\nplayers = [3, 4]\ntargets = ["rounds=1.."]')
    assert "does not fit `check`" in printed.err
