import json

import pytest

from simcli.main import main


def test_a_trained_bot_file_can_be_played_and_its_run_repeated_from_the_json(capsys, tmp_path):
    assert (
        main([*["bento", "train", "--against", "random", "--players", "4", "-n", "2000", "--out"], str(tmp_path)]) == 0
    )
    assert "Next:  simulate bento run --bots " in capsys.readouterr().out
    file = tmp_path / "bot.toml"
    assert (
        main(
            [*["bento", "run", "--players", "4", "-n", "300", "--json", "--seat-bots"], f"{file},random,random,random"]
        )
        == 0
    )
    answer = json.loads(capsys.readouterr().out)
    assert answer["seats"][0]["win_rate"]["low"] > 0.5
    assert "[eat]" in answer["settings"]["bot_files"][str(file)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-n 10", "1,000 or more"),
        ("--precision 1%", "no --precision"),
        ("--from greedy", "cannot learn"),
        ("--against nobody", "no bot"),
        ("--players 2", "3 to 9"),
    ],
)
def test_bad_options_are_refused_before_any_training(options, message, capsys, tmp_path):
    assert main(["bento", "train", *options.split(), "--out", str(tmp_path)]) == 2
    assert message in capsys.readouterr().err
