"""`simulate bento pirates`, and `--pirates` on the other commands."""

import csv
import json
from pathlib import Path

import pytest

from bentosim.setup.variant import Variant
from simcli.main import simulate as cli
from simcore.result import Table
from simreports.sheets import as_workbook

ODD_NAMES = ["=1+1", "@home", "007", "ルフィ", 'A "b"; c', "<b>&amp;", "[red]", "McGuy"]


def test_every_command_takes_pirates():
    for command in cli.commands["bento"].commands.values():
        for form in map(command.form, command.game.studies) if hasattr(command, "form") else [command]:
            assert {"pirates", "sheet"} <= {option.name for option in form.params}, command.name


@pytest.mark.parametrize("file", ["nine.xlsx", "nine.csv"])
def test_the_nine_read_back_as_the_rulebooks_and_are_never_overwritten(simulate, file):
    assert simulate(f"bento pirates --export {file}")[0] == 0
    variant, written = Variant.read(Path(file)), Path(file).read_bytes()
    assert len(variant.pirates.rows) == 9
    assert variant.settings.declared == Variant.rulebook().settings.declared
    assert not variant.settings.told_changes()
    status, _, error = simulate(f"bento pirates --export {file} --set zoro.meals=1")
    assert (status, Path(file).read_bytes()) == (2, written)
    assert "exists already" in error


@pytest.mark.parametrize("file", ["copy.xlsx", "copy.csv"])
def test_own_pirates_and_changes_read_back_the_same(simulate, file):
    with Path("own.csv").open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows([("name", "bonus points"), *((name, -2) for name in ODD_NAMES)])
    options = "--pirates own.csv --set 007.bonus_points=0 --set brook.special=no --set '=1+1.freeze=yes'"
    assert simulate(f"bento pirates {options} --export {file}")[0] == 0
    before, after = (simulate(f"bento pirates {each} --json") for each in (options, f"--pirates {file}"))
    assert json.loads(before[1])["pirates"] == json.loads(after[1])["pirates"]
    assert not after[2]
    assert all(name in simulate(f"bento pirates --pirates {file}")[1] for name in ODD_NAMES)


def test_the_json_holds_the_sheet_so_that_the_run_can_be_repeated(simulate):
    Path("crew.csv").write_text("My crew\n\nPirate;steal_hands;Shield\nLaw;2;x\nNami;1;\n", encoding="utf-8")
    run = "bento run --bots greedy -n 200 --json --pirates"
    first = json.loads(simulate(f"{run} crew.csv")[1])
    Path("crew.csv").write_text("\n".join(first["settings"]["pirates"]["lines"]), encoding="utf-8")
    assert json.loads(simulate(f"{run} crew.csv")[1]) == first
    assert json.loads(simulate(run.removesuffix("--pirates"))[1])["rounds"] != first["rounds"]


def test_sheet_chooses_within_a_workbook(simulate):
    Path("crew.xlsx").write_bytes(as_workbook([Table(name, [{"name": name, "meals": 1}]) for name in ("Ace", "Law")]))
    assert "Choose one with --sheet" in simulate("bento pirates --pirates crew.xlsx")[2]
    assert "adds Law." in simulate("bento pirates --pirates crew.xlsx --sheet law")[1]
    assert "no workbook was given" in simulate("bento pirates --sheet law")[2]
