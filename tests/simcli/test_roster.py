"""`simulate island roster`, and the options that name sheets."""

import json
from pathlib import Path

import pytest

from island_table import ROSTER_COLUMNS, fighter, write_sheet
from islandsim.content.variant import Variant

ODD_TEXTS = ["=1+1", "@home", "-5", "+x", "007", "1/3/6", "ルフィ", 'a "b", c; d', "<b>&amp;", "http://a", "_x0041_"]


def contents(variant):
    notes = [{name: row["notes"] for name, row in each.rows.items()} for each in (variant.roster, variant.decks)]
    return variant.settings, notes


@pytest.mark.parametrize(("roster", "decks"), [("a.xlsx", "a.xlsx"), ("a.csv", "a-decks.csv")])
@pytest.mark.parametrize("own", [None, Path("own.csv")])
def test_what_is_exported_reads_back_the_same_without_a_warning(simulate, caplog, roster, decks, own):
    rows = [fighter(text, crew=text, notes=text, haki="king", energies="9?") for text in ODD_TEXTS]
    rows.append(fighter("007", crew="-", haki="none", transformation="3+?", weaknesses="?"))
    write_sheet(Path("own.csv"), f"{ROSTER_COLUMNS},notes", rows)
    assert simulate(f"island roster --export {roster} {f'--roster {own}' if own else ''}")[0] == 0
    again = Variant.read(Path(roster), Path(decks))
    assert (contents(again), caplog.messages) == (contents(Variant.read(own)), [])
    assert not own or set(again.fighters) == set(ODD_TEXTS)


def test_an_export_never_replaces_a_file_and_leaves_no_half(simulate, tmp_path):
    Path("a-decks.csv").write_text("mine", encoding="utf-8")
    status, _, err = simulate("island roster --export a.csv")
    assert (status, "a-decks.csv exists already" in err) == (2, True)
    assert [(path.name, path.read_text(encoding="utf-8")) for path in tmp_path.iterdir()] == [("a-decks.csv", "mine")]


def test_a_workbook_keeps_changed_figures(simulate):
    simulate("island roster --export a.xlsx --set Luffy.attack=9 --set deck.Flee.count=7")
    found = json.loads(simulate("island roster --roster a.xlsx --json")[1])
    assert next(row["attack"] for row in found["roster"] if row["name"] == "Luffy") == 9
    assert found["settings"]["roster"]["sheet"] == "Roster"
    _, out, err = simulate("island roster --roster a.xlsx --decks a.xlsx --sheet decks --sheet roster --json")
    assert ([row["count"] for row in json.loads(out)["decks"] if row["name"] == "Flee"], err) == ([7], "")


@pytest.mark.parametrize(("option", "words"), [("", "38 fighters"), ("--phrases", "enemy rerolls any")])
def test_the_listings_fit_the_screen(simulate, option, words):
    out = simulate(f"island roster {option}")[1]
    assert words in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("island roster --export a.ods", "must end in .xlsx or .csv"),
        ("island roster --export a.csv --phrases", "not both"),
        ("report --sheet Roster", "no workbook was given"),
    ],
)
def test_bad_options_are_refused(simulate, line, message):
    status, _, err = simulate(line)
    assert (status, message in err) == (2, True)
