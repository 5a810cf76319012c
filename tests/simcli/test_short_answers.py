"""Every answer fits a screen, and its next command can be pasted."""

import shlex
import shutil

import pytest

from manual import ROOT
from simcli.main import simulate as commands
from snapshots import MOST_COLUMNS, MOST_LINES

# Each command's own players, bots and roster, on few games.
LINES = [
    "bento run -n 200",
    "bento tracker -n 10",
    "bento characters -n 200",
    "bento strategies -n 50",
    "bento train -n 1000 --against greedy",
    "bento compare -n 100 --change brook.starts_ready=yes",
    "bento tune -n 100 --max-edits 1 --vary brook.*",
    "bento rulings -n 30",
    "bento playtests examples/playtests.csv -n 100",
    'bento compare -n 100 --variant "Fed: brook.meals=2"',
    "island matchups -n 20 --add examples/wano.csv",
    "island ratings -n 20 --add examples/wano.csv",
    "island fight Crocodile Luffy -n 200",
    "island matchups -n 20",
    "island ratings -n 20",
    "island values -n 1",
    "island story -n 20",
    "island crews -n 10",
    "island compare -n 20 --change Crocodile.attack=5",
    "island tune -n 5 --max-edits 1 --vary Kaido.attack",
    "island rulings -n 5",
]


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr("simreports.charts.as_pictures", lambda *_, **__: [])


@pytest.mark.parametrize("line", LINES)
def test_an_answer_fits_a_screen_and_names_a_command_that_is_taken(simulate, monkeypatch, line):
    shutil.copytree(ROOT / "examples", "examples")
    status, out, _ = simulate(line)
    lines = out.splitlines()
    assert status == 0
    assert len(lines) <= MOST_LINES
    assert [each for each in lines if len(each) > MOST_COLUMNS] == []

    (next_command,) = (shlex.split(each)[2:] for each in lines if each.startswith("Next:"))
    monkeypatch.setattr("simcli.output.deliver", stop_before_playing)
    with pytest.raises(ReadyToPlayError):
        simulate("", *next_command)


class ReadyToPlayError(Exception):
    """Its options were all read and checked."""


def stop_before_playing(*_, **__):
    raise ReadyToPlayError


def test_every_command_that_has_a_short_answer_is_tried():
    groups = (commands.commands[game] for game in ("bento", "island"))
    names = {f"{group.name} {name}" for group in groups for name in group.commands}
    whole = {name for name in names if name.split()[1] in ("replay", "settings", "pirates", "roster")}
    assert {" ".join(line.split()[:2]) for line in LINES} == names - whole


def test_details_add_to_the_short_answer_and_change_no_document(simulate, document):
    line = "island fight Crocodile Luffy -n 200"
    short, whole = (simulate(f"{line} --out out {flag}")[1].partition("Next:")[0] for flag in ("", "--details"))
    assert whole.startswith(short)
    assert len(whole) > len(short)
    assert document(line, "--details") == document(line)


def test_the_next_command_carries_the_runs_own_flags(simulate):
    out = simulate("bento characters -n 50 --players 4 --bots greedy --set meat_points=4 --seed 3")[1]
    (words,) = (shlex.split(each) for each in out.splitlines() if each.startswith("Next:"))
    assert words[words.index("--set") + 1] == "meat_points=4"
