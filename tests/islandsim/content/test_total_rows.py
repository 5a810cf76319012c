"""A row that sums up others is no fighter, card or pirate, and a real one is never lost in silence."""

import pytest

from bentosim.setup.pirates import PIRATES_LAYOUT
from island_table import rows_of
from islandsim.content.box.parts import MISSIONS, PARTS
from islandsim.content.decks import BUNDLED_DECKS, DECKS_LAYOUT
from islandsim.content.roster import BUNDLED_ROSTER, ROSTER_LAYOUT
from simcore.inputs.sheets import read_sheets

HEADER = "name,initiative,attack,defence,energies,crew,ability 1,notes"
NORTH = ["Ash,10,4,4,12,North", "Birch,8,2,4,10,North"]
SOUTH = ["Cedar,9,4,3,11,South", "Elm,7,3,2,9,South", "Fir,4,1,1,3,South"]
TWINS = ["Ash,5,2,2,5", "Birch,5,2,2,5"]


@pytest.fixture
def names(tmp_path):
    def read(*lines, header=HEADER, layout=ROSTER_LAYOUT):
        (tmp_path / "sheet.csv").write_text("\n".join([header, *lines]), "utf-8")
        [sheet] = read_sheets([(tmp_path / "sheet.csv", layout)])
        return [row[layout.columns[0].name] for row in sheet.rows]

    return read


@pytest.mark.parametrize(
    "total",
    [
        *(f"{label},18,6,8,22" for label in ("Sub-total", "Summe", "合計", "Итого", "Jumla", "North", "")),
        *(f"{label},9,3,4,11" for label in ("Crew average", "Moyenne", "Mittelwert", "平均", "")),
        "North total,17,6,8,20,North,,out of date",
        "Summe,,,,22",
        "Maximum,10,4,4,12",
        "Jumla,18,6,8,22\nWastani,9,3,4,11",
    ],
)
def test_a_total_is_left_out_with_a_notice(names, caplog, total):
    assert names(*NORTH, total) == ["Ash", "Birch"]
    assert "Left out" in caplog.text


@pytest.mark.parametrize(
    "lines",
    [
        [*NORTH, "Jumla,18,6,8,22", *SOUTH, "Jumla,20,8,6,23", "Jumla kuu,38,14,14,45"],
        ["Jumla kuu,38,14,14,45", *NORTH, *SOUTH],
        ["North,18,6,8,22", *NORTH, "South,20,8,6,23", *SOUTH],
        [*NORTH, *SOUTH, "", "Jumla North,18,6,8,22", "Jumla South,20,8,6,23"],
        [*NORTH, *SOUTH, "Wastani,7.6,2.8,2.8,9"],
        [*NORTH, *SOUTH, "Moyenne,8,3,3,9"],
        [*NORTH, *SOUTH, "Maximum,10,4,4,12", "Summe,38,14,14,45"],
    ],
    ids=["below each crew", "on top", "above each crew", "apart", "fractions", "rounded", "two kinds"],
)
def test_totals_are_found_wherever_they_stand(names, lines):
    assert names(*lines) == ["Ash", "Birch", "Cedar", "Elm", "Fir"]


@pytest.mark.parametrize(
    ("total", "is_left_out"),
    [
        # The true sums are 38, 14, 14 and 45, and the highest figures 10, 4, 4 and 12.
        ("Summe,37,14,14,45", True),
        ("Summe,38,14,14,20", True),
        ("Summe,34,13,13,42", True),  # from before Fir was added
        ("Jumla,37,14,14,45", True),
        ("Jumla,34,13,13,42", False),
        ("Summe,19,8,6,23", True),  # nearly the sum of the South's 20, 8, 6 and 23
        ("Summe,60,30,30,70", False),
        ("Max,10,4,4,11", False),
        ("Summe,37,14,14,45,,,a note", False),
    ],
)
def test_a_total_that_is_out_of_date_gets_a_notice(names, caplog, total, is_left_out):
    label = total.split(",")[0]
    assert (label not in names(*NORTH, *SOUTH, total)) == is_left_out
    assert f'"{label}"' in caplog.text


def test_a_formula_sums_only_the_plain_numbers(names):
    assert names("Ash,10,4,4,12?", "Birch,8,2,4,10", "Summe,18,6,8,10") == ["Ash", "Birch"]


def test_the_total_of_a_lone_fighter(names):
    assert names(*NORTH, "Jumla 1,18,6,8,22", SOUTH[0], "Jumla 2,9,4,3,11") == ["Ash", "Birch", "Cedar"]


def test_max_is_left_out_only_if_it_has_the_highest_figures(names, caplog):
    assert names("Ash,10,4,4,9", "Birch,8,5,3,12", "Max,10,5,4,12") == ["Ash", "Birch"]
    assert '"Max"' in caplog.text


@pytest.mark.parametrize(
    ("lines", "is_noticed"),
    [
        ([*TWINS, "Cedar,5,2,2,5"], False),
        ([*NORTH, "Total Eclipse,11,5,4,13"], False),
        ([*NORTH, "Average Marine,6,3,3,8,Marine"], False),
        ([*NORTH, "Max,9,5,3,9", "Suma,3,3,3,3"], False),
        ([*NORTH, "Boss,18,6,8,22,North,reroll all"], False),
        ([*NORTH, "Boss,18,6,8,22,North,,as strong as both"], True),
        ([*TWINS, "Boss,10,4,4,10"], True),
        ([*NORTH, "Cedar,9,3,4,11"], True),
        ([*NORTH, "Max,10,4,4,12"], True),
        ([TWINS[0], "Total Eclipse,5,2,2,5"], True),
    ],
)
def test_a_real_fighter_is_kept(names, caplog, lines, is_noticed):
    assert names(*lines) == [line.split(",")[0] for line in lines]
    assert bool(caplog.messages) == is_noticed


def test_the_bundled_fighters_are_kept_even_with_nothing_but_their_figures(names):
    bases = [row for row in rows_of(BUNDLED_ROSTER) if not row["transformation"]]
    lines = [",".join(row[column].rstrip("?") for column in HEADER.split(",")[:6]) for row in bases]
    for size in (2, 3, 4, 5, len(bases)):
        for start in range(len(bases) - size + 1):
            assert len(names(*lines[start : start + size])) == size


def test_the_bundled_sheets_get_no_notice(caplog):
    read_sheets([(BUNDLED_ROSTER, ROSTER_LAYOUT), (BUNDLED_DECKS, DECKS_LAYOUT)])
    read_sheets([(part.bundled, part.layout) for part in PARTS])
    assert not caplog.messages


def test_cards_missions_and_pirates(names):
    cards = ["Jab,attack,5,2 damage", "Hook,attack,5,3 damage", "Cross,attack,10,4 damage"]
    decks = {"header": "name,deck,count,effect", "layout": DECKS_LAYOUT}
    assert names(*cards, "Jumla,,20,", **decks) == ["Jab", "Hook", "Cross"]
    assert names(*cards, "Unfinished,attack,20,", **decks)[-1] == "Unfinished"
    missions = {"header": "mission,square,points", "layout": MISSIONS.layout}
    assert names("Raid,A-1,5", "Heist,A-2,10", "Summe,,15", **missions) == ["Raid", "Heist"]
    assert names("Raid,A-1,5", "Heist,A-2,10", "Summe,,14", **missions) == ["Raid", "Heist"]
    pirates = {"header": "name,meals,grabs", "layout": PIRATES_LAYOUT}
    assert names("Law,1,", "Kid,2,1", "Summe,3,1", **pirates) == ["Law", "Kid"]
    assert names("Law,1,", "Kid,,2", "Max,1,2", "Both,1,2", **pirates) == ["Law", "Kid", "Max", "Both"]
