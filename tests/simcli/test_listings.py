"""`settings --export`."""

import re
from pathlib import Path

import pytest

from island_table import EXAMPLE_ROSTER
from simcli.options import read_scenario


def uncomment_settings(path):
    head, heading, lines = path.read_text(encoding="utf-8").partition(".settings]")
    text, count = re.subn(r"(?m)^# ", "", lines)
    path.write_text(head + heading + text, encoding="utf-8")
    return count


@pytest.mark.parametrize(
    ("game", "command", "keys"),
    [
        ("bento", "run --bots greedy -n 200", ("seats", "rounds", "ended_by", "assumed")),
        ("island", "fight Marco Zoro -n 200", ("fighters", "rounds", "stand_ins", "assumed")),
    ],
)
def test_every_setting_is_there_and_uncommenting_them_changes_nothing(simulate, document, game, command, keys):
    path, listed = Path(f"{game}-scenario.toml"), document(f"{game} settings")["all_settings"]
    assert simulate(f"{game} settings --export")[0] == 0
    plain = document(f"{game} {command}")
    assert document(f"{game} {command} --scenario {path}") == plain

    assert uncomment_settings(path) == len(listed)
    assert document(f"{game} settings --scenario {path}")["all_settings"] == listed
    spelt_out = document(f"{game} {command} --scenario {path}")
    assert [spelt_out[key] for key in keys] == [plain[key] for key in keys]


def test_what_was_given_is_in_force_and_the_sheet_is_found_from_the_new_file(simulate, document, write):
    write(EXAMPLE_ROSTER.read_bytes(), "cards.csv")
    write("[island]\nroster = 'cards.csv'\nsettings.Dune.attack = 2")
    assert simulate("island settings --scenario s.toml --set Birch.attack=3 --export sub/new.toml")[0] == 0
    assert document("island settings --scenario sub/new.toml")["settings"]["set"] == {
        "Birch.attack": 3,
        "Dune.attack": 2,
    }
    assert '\n"Dune.attack" = 2  # The number of dice. May be: 1 to 30. Default: 6.' in Path("sub/new.toml").read_text(
        encoding="utf-8"
    )


@pytest.mark.parametrize("game", ["bento", "island"])
def test_the_suggested_options_can_be_read(simulate, game):
    simulate(f"{game} settings --export s.toml")
    Path("s.toml").write_text(
        re.sub(r"(?m)^# (?=\w+ = )", "", Path("s.toml").read_text(encoding="utf-8")), encoding="utf-8"
    )
    assert read_scenario(Path("s.toml")).entries(game)["targets"].value


@pytest.mark.parametrize(("name", "advice"), [("s.toml", "exists already"), ("s.csv", "must end in .toml")])
def test_no_file_is_written_over(simulate, write, name, advice):
    path = write("mine", name)
    status, _, err = simulate(f"bento settings --export {name}")
    assert (status, path.read_text(encoding="utf-8")) == (2, "mine")
    assert advice in err
