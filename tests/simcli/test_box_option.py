"""`--box` on the command line, in exports and in scenarios."""

from pathlib import Path

import pytest

from island_table import EXAMPLE_ROSTER
from islandsim.content.box.parts import PARTS
from islandsim.content.variant import Variant

MISSIONS, EVENTS = "mission,square,points\nMine,A-1,3", "event,story count,crews count,effect\nStorm,1,2,move at random"
FIGHT = "Luffy Zoro --cards none -n 100"


@pytest.mark.parametrize("roster", [None, EXAMPLE_ROSTER])
@pytest.mark.parametrize("name", ["a.xlsx", "a.csv"])
def test_an_export_reads_back_as_the_same_box(document, roster, name):
    changes = [("ship.M1.rerolls", "2"), ("island.A-1.marines", "all"), ("event.Calm.effect", "move to C-2")]
    words = [*(f"--set={setting}={value}" for setting, value in changes), *[f"--roster={roster}"] * bool(roster)]
    files = document(f"island roster --export {name}", *words)["exported"]
    box = [Path(files[part.name]) for part in PARTS] if name == "a.csv" else []
    before, again = Variant.read(roster).changed(changes), Variant.read(Path(name), box=box)
    assert all(map(again.box_sheets.is_own, PARTS))
    assert again.box == before.box
    assert {each: again.marked(each) for each in again.settings.declared} == {
        each: before.marked(each) for each in before.settings.declared
    }


def test_a_saved_scenario_keeps_copies_of_the_box(simulate, document, write):
    files = write(MISSIONS, "mine/m.csv"), write(EVENTS, "mine/e.csv")
    assert (
        simulate(f"island fight {FIGHT} --box mine/m.csv --box mine/e.csv --set mission.Mine.points=4 --out r")[0] == 0
    )
    for file in files:
        file.unlink()
    settings = document("island fight --scenario r/scenario.toml")["settings"]
    assert {name: sheet["lines"] for name, sheet in settings["box"].items()} == {
        "missions": MISSIONS.splitlines(),
        "events": EVENTS.splitlines(),
    }
    assert settings["set"] == {"mission.Mine.points": 4}


def test_an_exported_scenario_finds_the_box_from_its_own_folder(document, write):
    write(MISSIONS, "m.csv")
    Path("deep").mkdir()
    document("island settings --box m.csv --export deep/s.toml")
    assert [row["mission"] for row in document("island roster --scenario deep/s.toml")["box"]["missions"]] == ["Mine"]


def test_the_other_side_may_be_a_sheet_of_the_box(document, write):
    write(MISSIONS, "m.csv"), write(EVENTS, "e.csv")
    settings = document(f"island compare --study fight {FIGHT} --box m.csv --after e.csv")["settings"]
    assert (list(settings["box"]), list(settings["after"]["box"])) == (["missions"], ["missions", "events"])


def test_the_listing_refuses_only_a_box_that_was_asked_about(simulate, write):
    write("name,crew,init,attack,defence,hp\n" + "".join(f"F{n},Crew {n},1,1,1,1\n" for n in range(100)), "r.csv")
    status, out, err = simulate("island roster --roster r.csv")
    assert (status, "100 fighters" in out, "There are 100 crews" in err) == (0, True, True)
    write(EVENTS.replace("move at random", "fight Dragons"), "e.csv")
    status, _, err = simulate("island roster --box e.csv")
    assert (status, 'e.csv, row 2, column "effect"' in err) == (2, True)
