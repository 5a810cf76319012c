"""An option is declared once, counts once, and is named where it was given."""

from pathlib import Path

import pytest

import bentosim
from simcli.options import GAMES
from simcore.inputs.errors import InputError
from simcore.inputs.options import Request
from simcore.run.budget import BUDGET_OR_EXACT, Budget


@pytest.mark.parametrize(
    "line",
    [
        "island matchups --roster a.csv --roster b.csv",
        "bento run -n 5 --games 6",
        "bento compare --study run --study tracker",
        "bento run --scenario a.toml --scenario b.toml",
        "report --title a --title b",
        "check a.toml --seed 1 --seed 2",
    ],
)
def test_an_option_that_takes_one_value_is_refused_twice(simulate, line):
    status, out, err = simulate(line)
    assert (status, out) == (2, "")
    assert f"{line.split()[-2]} takes one value" in err


@pytest.mark.parametrize(
    ("command", "flag", "key", "good", "bad"),
    [
        ("bento tracker", "--bands", "bands", "3-4", "3-4,4-5"),
        ("bento tracker", "--max-bag", "max_bag", "5%", "7"),
        ("bento characters", "--margin", "margin", "5%", "200%"),
        ("bento run", "--characters", "characters", "zoro,nami,brook", "zoro,nami,nami"),
        ("bento run", "--bots", "bots", "greedy", "gready"),
        ("bento tune", "--vary", "vary", "attacks", "atacks"),
        ("bento tune", "--target", "targets", "rounds=1..2", "round=1..2"),
        ("bento compare", "--change", "change", "attacks=2", "attacks=x"),
        ("island matchups", "--only", "only", "Garp,Kaido", "Garp,Kaydo"),
        ("island fight Garp Kaido", "--hand", "hand", "Garp=none", "Garp=Countr"),
        ("island crews", "--rivals", "rivals", "random", "silly"),
    ],
)
def test_a_fault_is_laid_where_the_value_was_given(simulate, command, flag, key, good, bad):
    """Beside it in the file stands a `players = 3`, whose 3 many a message holds too."""

    def error(in_file, *flags):
        Path("s.toml").write_text(f"[{command.split()[0]}]\nplayers = 3\n{key} = '{in_file}'", encoding="utf-8")
        status, _, err = simulate(f"{command} -n 5 --scenario s.toml", *flags)
        assert status == 2
        return err.splitlines()[-1].removeprefix("Error: ")

    assert error(good, flag, bad).startswith(flag)
    assert error(bad).startswith("s.toml, line 3 ")
    assert flag not in error(bad)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"max_bag": 7}, ["max_bag"]),
        ({"target_rounds": 9, "target_minutes": 9}, ["target_rounds", "target_minutes"]),
        ({"changes": {"attacks": "x"}}, ["changes", "attacks"]),
    ],
)
def test_python_names_its_own_arguments(arguments, named):
    with pytest.raises(InputError) as refusal:
        bentosim.tracker(**arguments)
    assert all(name in str(refusal.value) for name in named)
    assert "--" not in str(refusal.value)


STUDIES = [(game, study) for game in GAMES.values() for study in game.studies]


@pytest.mark.parametrize(("game", "study"), STUDIES, ids=[study.name for _, study in STUDIES])
def test_a_study_reads_every_option_that_it_declares(game, study):
    read = set()

    class Watched(Request):
        def __getitem__(self, option):
            read.add(option.meaning)
            return super().__getitem__(option)

    study.ask(Watched(study.options_when_judging, {"fighter": "Garp", "opponent": "Kaido"}), Budget())
    own = [each for each in study.options_when_judging if each not in BUDGET_OR_EXACT]
    assert {each.meaning for each in own if each.key != "set" and not each.stands_for} <= read


@pytest.mark.parametrize(
    ("first", "after", "change", "sides"),
    [
        ("tracker = 6", "", "tracker.5=9", (9, 9)),
        ("no_specials = true", "", "specials=yes", (True, True)),
        ("settings.attacks = +1", "settings.attacks = +1", "attacks=+1", (5, 5)),
        ("", "settings.attacks = +1", "attacks=+2", (5, 6)),
        ("", "settings.attacks = +1", "attacks=+1", (4, 4)),  # as a proposal of a run with that --set has it
    ],
)
def test_set_holds_for_both_sides_of_a_comparison(document, first, after, change, sides):
    """The rulebook has three attacks."""
    for name, text in (("first.toml", first), ("after.toml", after)):
        Path(name).write_text(f"[bento]\n{text}", encoding="utf-8")
    line = "bento compare --study run --bots greedy -n 5 --scenario first.toml --after after.toml --set"
    settings, name = document(line, change)["settings"], change.partition("=")[0]
    assert (settings["set"][name], settings["after"]["set"][name]) == sides


def test_a_misspelt_argument_is_refused_even_if_it_is_false():
    with pytest.raises(InputError, match="no_specials"):
        bentosim.compare({"attacks": 2}, specials=False)


def test_an_empty_list_is_an_empty_hand(document):
    Path("s.toml").write_text("[island]\nhand = { Garp = [], Kaido = [] }", encoding="utf-8")
    line = "island fight Garp Kaido -n 50"
    assert document(f"{line} --scenario s.toml")["fighters"] == document(f"{line} --cards none")["fighters"]
