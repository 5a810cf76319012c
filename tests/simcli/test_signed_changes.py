"""`+1` is one more and `*` is everyone, wherever a setting is given."""

from pathlib import Path

import pytest

import bentosim.setup.variant
import islandsim
from islandsim.content.variant import Variant
from simcore.inputs.errors import InputError
from simcore.judging.compare.sides import split_range
from simcore.judging.tune.levers import values_in

HEADER = "name,transformation,initiative,attack,defence,energies\n"
FIGHT = "Ash Birch --roster r.csv --cards none --exact"


@pytest.fixture(autouse=True)
def roster(simulate):
    Path("r.csv").write_text(f"{HEADER}Ash,,12,4,4,11\nBirch,,9,5,4,11\nElm,,9,2,4,11\nElm,3+,9,6,4,11", "utf-8")


def scenario(settings, options=""):
    Path("s.toml").write_text(f'[island]\nroster = "r.csv"\n{options}\n[island.settings]\n{settings}', "utf-8")


def attacks(listing):
    """Of Ash, Birch, Elm and Elm@3+."""
    return [row["attack"] for row in listing["roster"]]


def test_one_more_die_gives_the_odds_of_five_dice(document):
    answer = document(f"island fight {FIGHT} --set Ash.attack=+1")
    table = islandsim.fight("Ash", "Birch", roster="r.csv", cards="none", exact=True, changes={"Ash.attack": "+1"})
    assert answer["settings"]["set"] == table.document["settings"]["set"] == {"Ash.attack": 5}
    assert table["win_rate"].iloc[0] == pytest.approx(0.649, abs=5e-4)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ("elm.attack=+1", [4, 5, 3, 7]),
        ("Elm.attack=-1", [4, 5, 1, 5]),
        ("Elm@3+.attack=+2", [4, 5, 2, 8]),
        ("Elm.attack=9", [4, 5, 9, 6]),
        ("Elm@*.attack=9", [4, 5, 9, 9]),
        ("Ash@*.attack=9", [9, 5, 2, 6]),
        ("*.attack=3", [3, 3, 3, 3]),
        ("*.attack=+2 Ash.attack=+1", [7, 7, 4, 8]),
        ("Ash.attack=+1 Ash.attack=+1", [6, 5, 2, 6]),
        ("Elm.attack=+1 Elm.attack=9", [4, 5, 9, 7]),
        ("Elm.attack=1 Elm@*.attack=9 Elm.attack=3", [4, 5, 3, 9]),
        ("Ash.attack=9 *.attack=3 Ash.attack=-1", [2, 3, 3, 3]),
    ],
)
def test_changes_hold_in_turn_and_once_each_in_a_saved_or_exported_scenario(document, changes, expected):
    flags = ["--roster=r.csv", *(f"--set={change}" for change in changes.split())]
    assert attacks(document("island roster --out saved", *flags)) == expected
    assert attacks(document("island roster --scenario saved/scenario.toml --out again")) == expected
    assert attacks(document("island roster --scenario again/scenario.toml")) == expected
    document("island settings --export all.toml", *flags)
    assert attacks(document("island roster --scenario all.toml")) == expected


@pytest.mark.parametrize("line", ["Elm.attack = +1", '"Elm.attack"="+1"', "Elm = { attack = +1.0 }"])
def test_a_scenario_keeps_the_sign_that_toml_drops(document, line):
    scenario(line, "games = +500")
    assert attacks(document("island roster --scenario s.toml")) == [4, 5, 3, 7]


def test_a_typed_change_builds_on_the_scenario(document):
    scenario("Ash.attack = 8")
    assert attacks(document("island roster --scenario s.toml --set Ash.attack=+1")) == [9, 5, 2, 6]


@pytest.mark.parametrize(
    ("flags", "before", "after"),
    [
        ("--change Ash.attack=+1 --set Ash.attack=+2", 6, 7),
        ("--change *.attack=-1", 4, 3),
        ("--scenario s.toml", 7, 8),
        ("--set Ash.attack=+1 --after s.toml", 5, 8),
    ],
)
def test_the_other_side_gets_a_change_once(document, flags, before, after):
    scenario("Ash.attack = +3", "change = { Ash.attack = +1 }")
    answer = document(f"island compare --study fight {FIGHT} {flags} --out saved")
    sides = answer["settings"], answer["settings"]["after"]
    assert [side["set"].get("Ash.attack", 4) for side in sides] == [before, after]
    assert document("island compare --scenario saved/scenario.toml")["changes"] == answer["changes"]


@pytest.mark.parametrize(("text", "values"), [("-1..+1", [3, 4, 5]), ("0..+2", [4, 5, 6]), ("+1,+3", [5, 7])])
def test_a_signed_range_starts_from_the_value_in_force(text, values):
    settings = Variant.read(Path("r.csv")).settings
    assert split_range([("ash.attack", text)], settings)[1].values == values
    assert values_in(text, settings.declared["Ash.attack"], 4) == values
    with pytest.raises(InputError, match=r"Elm@3\+\.attack"):
        split_range([("Elm.attack", text)], settings)


@pytest.mark.parametrize("read", [Variant.read, bentosim.setup.variant.Variant.rulebook])
def test_no_number_takes_a_sign_for_a_plain_value_unless_it_can_be_negative(read):
    settings = read().settings
    numbers = [each for each in settings.declared.values() if type(each.default) is int]
    assert numbers
    for setting in numbers:
        if setting.name.endswith(".bonus_points"):
            assert settings.changed([(setting.name, "3"), (setting.name, "-1")])[setting.name] == -1
        else:
            assert settings.changed([(setting.name, "+0")])[setting.name] == setting.default


def test_a_star_is_every_pirate():
    variant = bentosim.setup.variant.Variant.rulebook().changed([("*.starts_ready", "yes"), ("meat_points", "+2")])
    assert variant.settings.changes == {f"{name}.starts_ready": True for name in variant.characters} | {
        "meat_points": 5
    }


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("Elm.attack=-2", "Elm.attack is 2"),
        ("Ash.attack=+1.5", "+1.5"),
        ("ship.M1.rerolls=+2x", "+2x"),
        ("Oak@*.attack=1", "Oak@*.attack"),
        ("*.speed=1", "*.speed"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(simulate, change, named):
    status, _, err = simulate("island roster --roster r.csv --set", change)
    assert (status, named in err) == (2, True)


@pytest.mark.parametrize("command", ["run", "characters"])
def test_the_short_way_to_set_the_tracker_takes_no_sign(simulate, command):
    Path("s.toml").write_text("[bento]\ntracker = +1", "utf-8")
    assert [simulate(f"bento {command} -n 10 {flag}")[0] for flag in ("--tracker +1", "--scenario s.toml")] == [2, 2]
