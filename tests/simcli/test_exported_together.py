"""No edit to an exported sheet is left out, and no answer comes without the designer's fighters."""

import shutil
from pathlib import Path

import pytest

import islandsim
from island_table import EXAMPLE_ROSTER
from islandsim.content.variant import Variant

EDITS = "--set Luffy.attack=9 --set deck.Flee.count=7 --set ship.M1.rerolls=2"
EDITED, BUNDLED = (9, 7, 2), Variant.read().settings
NAMES = ("Luffy.attack", "deck.Flee.count", "ship.M1.rerolls")
UNEDITED = tuple(BUNDLED[name] for name in NAMES)
FIGHT = "--study fight Luffy Zoro --cards none --exact"
HEADER = "name,crew,initiative,attack,defence,energies\n"


def figures(listing):
    def cell(rows, key, name, column):
        return next(row[column] for row in rows if row[key] == name) or 0

    return (
        cell(listing["roster"], "name", "Luffy", "attack"),
        int(str(cell(listing["decks"], "name", "Flee", "count")).rstrip("?")),
        cell(listing["box"]["ships"], "ship", "M1", "rerolls"),
    )


def without(file, *words):
    lines = Path(file).read_text("utf-8").splitlines()
    Path(file).write_text("\n".join(line for line in lines if not any(word in line for word in words)), "utf-8")


@pytest.mark.parametrize(
    ("written", "given", "told"),
    [
        ("--export a.xlsx", "--roster a.xlsx", "decks"),
        ("--export a.xlsx", "--decks a.xlsx", "roster"),
        ("--export a.xlsx", "--box a.xlsx", "decks"),
        ("--export a.csv", "--roster a.csv", "a-decks.csv"),
        ("--export a.csv", "--decks a-decks.csv", "a-ships.csv"),
        ("--export a.csv", "--box a-events.csv", "a.csv"),
        ("--export my-crews.csv", "--roster my-crews.csv", "my-crews-ships.csv"),
        ("--out .", "--roster roster.csv", "decks.csv"),
        ("--out .", "--box board.csv", "roster.csv"),
    ],
)
def test_one_option_brings_every_sheet_and_the_saved_scenario_repeats_it(simulate, document, written, given, told):
    document(f"island roster {written} {EDITS}")
    assert told in simulate(f"island roster {given} --out saved")[2]
    assert figures(document(f"island roster {given}")) == EDITED
    for file in [*Path().glob("*.csv"), *Path().glob("*.xlsx")]:
        file.unlink()
    assert figures(document("island roster --scenario saved/scenario.toml")) == EDITED


def test_python_and_a_scenario_read_them_too(document):
    document(f"island roster --export a.csv {EDITS}")
    Path("s.toml").write_text('[island]\nroster = "a.csv"', "utf-8")
    assert figures(document("island roster --scenario s.toml")) == EDITED
    settings = islandsim.fight("Luffy", "Zoro", roster="a.csv", cards="none", exact=True).document["settings"]
    assert (settings["decks"]["file"], settings["box"]["ships"]["file"]) == ("a-decks.csv", "a-ships.csv")


def test_a_named_file_wins_and_then_the_rosters_companions(document):
    document(f"island roster --export a.csv {EDITS}"), document("island roster --export b.csv")
    assert figures(document("island roster --roster a.csv --decks b-decks.csv")) == (9, UNEDITED[1], 2)
    assert figures(document("island roster --roster a.csv --box b-ships.csv")) == (9, 7, UNEDITED[2])


def test_files_that_were_not_exported_together_are_not_read_together(document):
    document(f"island roster --export a.csv {EDITS}")
    shutil.copy("a.csv", "roster.csv"), shutil.copy("a-decks.csv", "decks.csv")
    Path("roster-events.csv").write_text("when,where\nMay,Essen", "utf-8")
    assert figures(document("island roster --roster roster.csv")) == (9, *UNEDITED[1:])


def test_a_companion_that_has_lost_a_column_is_refused(simulate, document):
    document("island roster --export a.csv")
    Path("a-decks.csv").write_text("name,deck,effect\nJab,attack,1 damage", "utf-8")
    status, _, err = simulate("island roster --roster a.csv")
    assert (status, "a-decks.csv, row 1" in err) == (2, True)


def test_each_run_into_one_folder_repeats_with_its_own_sheets(document):
    document(f"island roster --export a.csv {EDITS}"), document("island roster --export b.csv")

    def repeated():
        document("island roster --roster a.csv --out saved")
        return figures(document("island roster --scenario saved/scenario.toml"))

    assert repeated() == EDITED
    shutil.copy("b-decks.csv", "a-decks.csv")
    assert repeated() == (9, UNEDITED[1], 2)
    for file in Path().glob("a-*.csv"):
        file.unlink()
    assert repeated() == (9, *UNEDITED[1:])


@pytest.mark.parametrize("first", ["a.csv", "a.xlsx"])
def test_the_other_side_takes_its_companions_and_keeps_what_it_lacks(document, first):
    document(f"island roster --export {first} {EDITS}")
    document(f"island roster --roster {first} --export b.csv --set deck.Flee.count=3 --set Zoro.attack=+1")
    shutil.copy("b.csv", "alone.csv")
    for after, differing in (("b.csv", {"Zoro.attack", "deck.Flee.count"}), ("alone.csv", {"Zoro.attack"})):
        for flags in (f"{FIGHT} --roster {first} --after {after} --out saved", "--scenario saved/scenario.toml"):
            assert {edit["name"] for edit in document(f"island compare {flags}")["edits"]} == differing


def test_a_proposal_carries_the_other_edited_sheets(document):
    document(f"island roster --export a.csv {EDITS}")
    document(f"island tune {FIGHT} --roster a.csv --target win_rate.Zoro=60%..100% --vary Zoro.attack=+10..+11 --out t")
    assert sorted(file.stem for file in Path("t").glob("proposal-1-*")) == [
        f"proposal-1-{kind}" for kind in ("decks", "roster", "ships")
    ]
    assert figures(document("island roster --roster t/proposal-1-roster.csv")) == EDITED


@pytest.mark.parametrize("edits", ["", "--set crew.CP9.size=3"])
def test_unedited_crews_follow_a_roster_that_has_lost_fighters(document, edits):
    document(f"island roster --export a.csv {edits}")
    without("a.csv", "Kaido,", "Germa 66")
    shutil.copy("a.csv", "alone.csv")
    alone = Variant.read(Path("alone.csv")).changed([("crew.CP9.size", "3")] if edits else [])
    assert Variant.read(Path("a.csv")).box == alone.box
    assert "Kaido" not in {name for crew in alone.box.crews for name in crew.members}


def test_unedited_crews_follow_a_roster_of_ones_own(document):
    Path("mine.csv").write_text(
        HEADER + "".join(f"{name},{name}s,9,4,4,11\n" for name in ("Ash", "Elm", "Oak")), "utf-8"
    )
    document("island roster --export a.csv"), document("island roster --roster mine.csv --export b.csv")
    without("mine.csv", "Oak")
    for name in ("a.csv", "b.csv"):
        shutil.copy("mine.csv", name)
        assert [crew.name for crew in Variant.read(Path(name)).box.crews] == ["Ashs", "Elms"]


@pytest.mark.parametrize(
    "command",
    [
        "story",
        "replay --study story",
        "compare --study story --change story.rounds=+1",
        "tune --study story",
        "rulings --study story",
    ],
)
def test_story_mode_without_any_of_the_roster_is_refused(simulate, command):
    status, out, err = simulate(f"island {command}", f"--roster={EXAMPLE_ROSTER}")
    assert (status, out, '"Straw Hat"' in err, "--export" in err) == (2, "", True, True)


def test_a_fighter_who_is_seated_as_advised_plays(document):
    Path("mine.csv").write_text(f"{HEADER}Ash,Straw Hat,9,4,4,11\nElm,Straw Hat (New World),9,4,4,11", "utf-8")
    assert "Ash" in " ".join(document("island replay --study story --roster mine.csv")["story"])
