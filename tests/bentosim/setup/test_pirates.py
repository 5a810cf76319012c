"""A designer's own pirates: reading the sheet, and playing with them."""

import csv

import pytest

from bentosim.setup.pirates import LEVERS, STRAW_HATS, spoken
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant, typed_changes
from bentosim.studies.listings import as_sheet, in_words
from bentosim.studies.replay import replay
from bentosim.studies.run import Run
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget


@pytest.fixture
def read(tmp_path):
    def variant(*rows):
        with (tmp_path / "crew.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(row.split("|") for row in rows)
        return Variant.read(tmp_path / "crew.csv")

    return variant


def table(variant, *characters):
    return Seating.of(variant, None, characters, "greedy")


def test_a_row_adds_a_pirate_or_replaces_one_whole(read):
    variant = read("Pirate|Steal Hands|bonus_points|shield", "Law|2|-3|x", "ZORO||4|", "Ace|1||")
    assert variant.characters == (*STRAW_HATS, "ace", "law")
    assert variant.levers("law") == {"steal_hands": 2, "shield": True, "bonus_points": -3}
    assert variant.levers("zoro") == {"bonus_points": 4}
    assert variant.levers("nami") == {"tokens_per_grab": 2}
    assert variant.changed([("meat_points", 4)]).settings.told_changes() == (
        "Played with meat_points=4. The sheet of pirates adds Ace and Law, and changes Zoro."
    )


@pytest.mark.parametrize(
    ("column", "typed", "meant"),
    [
        *(("shield", typed, True) for typed in ("x", "X", "Yes", "y", "TRUE", "1", "1.0", "✓")),
        *(("shield", typed, False) for typed in ("", "no", "N", "FALSE", "0", "-")),
        *(("meals", typed, 2) for typed in ("2", "2.0", "2,0", "x2", " 2 ")),
        *(("meals", typed, 0) for typed in ("", "-", "none")),
        ("bonus_points", "−3", -3),
        ("bonus_points", "+3 points", 3),
        *(("tracker_steps", typed, -2) for typed in ("-2", "−2", "–2", "-2 steps", "-2.0")),
        ("tracker_steps", "+1 step", 1),
        ("tracker_steps", "-", 0),
        ("sleep", "2 hands", 2),
        ("keeps_plate", "x", True),
        ("special", "", True),
        ("special", "none", False),
        ("special", "no", False),
    ],
)
def test_cells_as_people_type_them(read, column, typed, meant):
    assert read(f"name|grabs|{column}", f"Law|1|{typed}").settings[f"law.{column}"] == meant


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (["name|meals", "Law|8"], 'row 2, column "meals": "8" cannot be used. It must be a whole number from 0 to 7'),
        (["name|meals", "Law|x"], '"x" cannot be used'),
        (["name|sleep", "Law|x"], "from 0 to 2"),
        (["name|tracker steps", "Law|-6"], "from -5 to 5"),
        (["name|special points", "Law|-1"], "cannot be used"),
        (["name|meals|keep plate", "Law|1|x"], 'Did you mean "keeps plate"'),
        (["name|shield", "Law|2"], "It must be yes or no"),
        (["name|meals|shield", "|1|x"], "Every pirate needs a name"),
        (["name|meals", "Law|1", "LÁW|2"], "Row 2 has the same name"),
        (["name|meals", "Kid, Eustass|1"], "Leave out the comma"),
        (["name|meals|steel hands", "Law|1|2"], 'column "steel hands": .* Did you mean "steal hands"'),
        (["name|Sheild", "Law|x"], 'Did you mean "shield"'),
        (["name|meals|tokens_per_grabs", "Law|1|2"], 'Did you mean "tokens per grab"'),
        (["name|attack|defence", "Law|1|2"], "No table of pirates was found"),
        (["name|meals", *(f"P{n}|1" for n in range(16))], "adds 16 pirates to the nine. It may add 15"),
    ],
)
def test_a_bad_sheet_is_refused(read, rows, complaint):
    with pytest.raises(InputError, match=complaint):
        read(*rows)


@pytest.mark.parametrize(
    ("headings", "levers"),
    [
        ("special points|bonus points", {"points": 2, "bonus_points": 1}),
        ("Points|", {"points": 2}),
        ("points|sleep", {"points": 2, "sleep": 1}),
        ("special_points|points", {"points": 2}),
        ("Points (bonus)|sleep", {"sleep": 1}),
        # The first release read these, and knew no such power.
        ("points|meals", {"meals": 1}),
        ("Points|bonus points", {"bonus_points": 1}),
        ("point|meals", {"meals": 1}),
        ("special notes|meals", {"meals": 1}),
    ],
)
def test_a_specials_points_are_told_from_the_bonus_and_from_a_designers_own_column(read, caplog, headings, levers):
    assert read(f"name|{headings}", "Law|2|1").levers("law") == levers
    assert bool(caplog.text) == (len(levers) == 1)


def test_a_power_that_needs_ready_gets_a_notice_without_a_special(read, caplog):
    read("name|keeps plate|special", "Law|x|no", "Ace|x|yes", "Kid||no")
    assert '"keeps plate" does nothing for Law, since' in caplog.text


@pytest.mark.parametrize("end", ["low", "high"])
def test_every_lever_at_either_end_is_read_back_from_the_export(read, caplog, end):
    changes = [(f"brook.{name}", getattr(lever.allowed, end, end == "high")) for name, lever in LEVERS.items()]
    rows = as_sheet(Variant.rulebook().changed(changes)).rows
    variant = read("|".join(rows[0]), *("|".join(map(str, row.values())) for row in rows))
    assert [(name, variant.settings[name]) for name, _ in changes] == changes
    assert (variant.pirates.replaced, caplog.text) == (["brook"], "")


def test_a_star_is_every_character_and_a_sign_is_a_change(read, caplog):
    variant = read("name|grabs|tracker steps", "Law|2|-1").changed(
        [("*.starts_ready", "yes"), ("*.grabs", "+1"), ("law.tracker_steps", "+2")]
    )
    assert variant.levers("law") == {"grabs": 3, "tracker_steps": 2, "starts_ready": True}  # steps may be negative
    assert all(variant.levers(name) == own | {"grabs": 1, "starts_ready": True} for name, own in STRAW_HATS.items())
    table(variant, "law", "nami", "brook")
    assert not caplog.text


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("meat_points=4 *.starts_ready=on", "meat_points=4 *.starts_ready=yes"),
        ("*.meals=+1", "*.meals=+1"),
        ("*.meals=+1 sanji.meals=1", "*.meals=1"),
        ("*.tracker_steps=-1", "*.tracker_steps=-1"),
        ("*.grabs=1 zoro.grabs=2", " ".join(f"{name}.grabs={1 + (name == 'zoro')}" for name in STRAW_HATS)),
    ],
)
def test_a_change_to_everyone_is_told_once(typed, told):
    variant = Variant.rulebook().changed(change.split("=") for change in typed.split())
    assert typed_changes(variant.settings) == told.split()


def test_what_may_not_be_meant_gets_a_notice(read, caplog):
    read("name|meals|special|teleports", "Law|1|x|2", "Ace|1||")
    assert 'The column "teleports" is ignored' in caplog.text
    assert '"special" is blank for Ace, and is taken as yes' in caplog.text


@pytest.mark.parametrize("name", ["Monkey D. Luffy", "Mr. 2=Bon", "Tracker", "tracker.5", "{x}", "ルフィ"])
def test_any_name_can_be_set_seated_and_told(read, caplog, name):
    variant = read("name|meals", f"{name}|1").changed(
        [(f"{name.upper()}.bonus_points", 99), *((f"tracker.{players}", 1) for players in range(3, 10))]
    )
    result = replay(table(variant, name.upper(), "nami", "brook"), variant, seed=1, number=0)
    assert result.keys["seats"][0]["character"] == name.lower()
    assert result.findings[0].startswith(f"{name[0].upper()}{name[1:]} won")
    assert not caplog.text


def test_a_change_belongs_to_one_pirate_alone(read):
    variant = read("name|meals", "Tracker|1", "Mr|1", "Mr.3|1").changed([("mr.3.meals", 2), ("tracker.3", 4)])
    assert [variant.changes_to(name) for name in ("tracker", "mr", "mr.3")] == [[], [], ["mr.3.meals"]]


def test_a_copy_of_franky_plays_frankys_games(read):
    variant = read("name|steal hands", "Twin|2")
    twin, franky = (
        Run(table(variant, name, "nami", "usopp")).run(variant, Budget(300)).keys for name in ("twin", "franky")
    )
    assert str(twin).replace("twin", "franky") == str(franky)


def test_the_fullest_cast_is_drawn_from_and_has_nine_foods(read):
    variant = read("name|meals", *(f"New{letter}|1" for letter in "abcdefghijklmno"))
    seen = set()
    for number in range(25):
        result = replay(Seating.of(variant, 7, (), "greedy"), variant, seed=1, number=number)
        seated = {seat["character"] for seat in result.keys["seats"]}
        foods = {name for name in variant.characters if f"{spoken(name)} food" in " ".join(result.story[1:])}
        given_up = {name for name in STRAW_HATS if f"loves {spoken(name)}'s food" in " ".join(result.story)}
        assert seated <= foods <= seated | (set(STRAW_HATS) - given_up)
        assert len(given_up) == len(seated - set(STRAW_HATS))
        assert not given_up & seated
        seen |= seated
    assert len(seen) == 24


def test_every_power_and_lever_has_words_of_its_own():
    told = [in_words({name: not lever.default}) for name, lever in LEVERS.items()]
    assert len({in_words({}), *told}) == len(LEVERS) + 1
    assert in_words({"meals": 2, "starts_ready": True, "bonus_points": -1}) == (
        "SPECIAL eats 2 meals. Starts READY. Scores 1 point less."
    )
