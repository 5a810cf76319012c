"""The options of `simulate bento tracker`."""

import json

import pytest

from simcli.main import main


def test_the_targets_reach_the_study_and_are_recorded(capsys):
    options = "--players 3-5 --bands 3..4 --target-minutes 5.5-8 --seconds-per-round 40 --max-bag 0 --bots greedy"
    assert main(["bento", "tracker", *options.split(), "-n", "20", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    recorded = [answer["settings"][key] for key in ("bands", "target_minutes", "seconds_per_round", "max_bag")]
    assert recorded == [[[3, 4]], [5.5, 8], 40, 0]
    assert [row["players"] for row in answer["board"]] == [[3, 4], [5]]
    assert answer["recommended"][0]["aim"] == {"shortest": 8.25, "longest": 12}


def test_by_default_casual_and_expert_bots_play_with_and_without_specials(capsys):
    assert main(["bento", "tracker", "--players", "5", "--tracker", "6", "-n", "10", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    played = [(cell["bot"], cell["specials"]) for cell in answer["cells"] + answer["cells_without_specials"]]
    assert played == [("casual", True), ("expert", True), ("casual", False), ("expert", False)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--target-rounds 12 --target-minutes 8", "not both"),
        ("--target-rounds 14-10", "Write 10-14"),
        ("--target-rounds long", "not a number or a range"),
        ("--target-minutes 0", "above 0"),
        ("--seconds-per-round 0", "above 0"),
        ("--seconds-per-round nan", "above 0"),
        ("--max-bag 5", "such as 5%"),
        ("--bands 3-5,5-9", "5 players twice"),
        ("--bands 2-4", "3 to 9"),
        ("--bands 3-4,,5", "Write 5, 3-9"),
    ],
)
def test_bad_targets_get_one_clear_message(options, message, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["bento", "tracker", *options.split()]) == 2
    said = capsys.readouterr()
    assert message in " ".join(said.err.split())
    assert (said.out, list(tmp_path.iterdir())) == ("", [])
