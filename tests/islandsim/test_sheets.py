"""A designer's roster and decks, as they are really kept."""

from pathlib import Path

import pytest

from island_table import EXAMPLE_ROSTER, card, fighter, variant_of
from islandsim.abilities import PHRASES
from islandsim.decks import EFFECTS
from islandsim.variant import Variant
from simcore.errors import InputError

SHEETS = Path(__file__).parents[1] / "support" / "sheets"


@pytest.mark.parametrize(
    ("name", "sheets"),
    [("roster-european-excel.csv", []), ("roster-typed.tsv", []), ("roster.xls", ["Good"]), ("roster.ods", ["Good"])],
)
def test_an_odd_file_equals_the_clean_one_and_so_do_the_lines_in_its_json(name, sheets, tmp_path):
    clean, odd = Variant.read(EXAMPLE_ROSTER), Variant.read(SHEETS / name, sheets=sheets)
    (tmp_path / "again").write_text("\n".join(odd.as_json()["roster"]["lines"]), "utf-8")
    assert odd.settings == clean.settings == Variant.read(tmp_path / "again").settings


@pytest.mark.parametrize("name", ["roster.xls", "roster.ods"])
def test_error_cells_and_dates_are_refused_in_every_kind_of_workbook(name):
    with pytest.raises(InputError, match=r'2 problems.\n- row 6, column "haki": "#REF!".*\n- row 7.*makes a date'):
        Variant.read(SHEETS / name, sheets=["Faulty"])


@pytest.mark.parametrize(
    ("column", "typed", "meant"),
    [
        ("ability 1", "3 dmg on 5 and 2 damage on 1, 2, or 4", "3 damage on 5 and 2 damage on 1/2/4"),
        ("ability 1", "3 damage on 5, 12 damage on 6", "3 damage on 5 and 12 damage on 6"),
        ("ability 1", "Dodge 2 die; re-roll all & 1 damage on 4 +", "1 damage on 4+ and reroll all and dodge 2 dice"),
        ("haki", "King Haki\nArmament Haki", "armament/king"),
        ("weaknesses", "Fear, greed, and sea stone.", "greed/fear/seastone"),
        ("crew", "N/A", "none"),
        ("haki", "No", "none"),
        ("ability 2", "no", "none"),
        ("attack", "4 D6?", 4),
    ],
)
def test_a_cell_is_read_as_it_was_meant(column, typed, meant):
    assert variant_of(fighter("A") | {column: typed}).settings[f"A.{column.replace(' ', '')}"] == meant


@pytest.mark.parametrize("typed", ["4d8", "4d6+1", "4+", "4-5", "4.5", "4 HP", "1,000"])
def test_a_number_of_dice_is_never_guessed(typed):
    with pytest.raises(InputError, match='column "attack"'):
        variant_of(fighter("A", attack=typed))


def test_the_problems_of_both_sheets_come_at_once_and_none_follows_from_another():
    rows = fighter("A", "dodg 2 dice", attack=0, transformation="x"), fighter("A", transformation="3+")
    with pytest.raises(InputError, match=r'(?s)roster.csv has 5 problems.*decks.csv, row 2, column "deck"'):
        variant_of(*rows, fighter("B"), fighter("b"), fighter("C", transformation=2), cards=[card("X", "?", "flee")])


def test_every_listed_phrase_is_read_as_it_is_listed():
    rows = [fighter(each.effect, each.example) for each in PHRASES]
    variant = variant_of(*rows, cards=[card(each.effect, "attack", each.example) for each in EFFECTS])
    assert all(variant.settings[f"{each.effect}.ability1"] == each.example for each in PHRASES)
    assert all(variant.settings[f"deck.{each.effect}.effect"] == each.example for each in EFFECTS)


@pytest.mark.parametrize(
    ("heading", "hint"),
    [
        ("Special ability", ' Did you mean "ability 1"?'),
        ("Weak to", ' Did you mean "weaknesses"?'),
        ("Haki type", ' Did you mean "haki"?'),
        ("Abilty 2", ' Did you mean "ability 2"?'),
        ("Ability 3", ' The limit is 2: "ability 1" and "ability 2".'),
        ("Artist", ""),
    ],
)
def test_an_ignored_column_gets_a_hint_and_an_average_is_no_fighter(heading, hint, tmp_path, caplog):
    (tmp_path / "r.csv").write_text(
        f"name,init,attack,defence,hp,{heading}\nMax,1,1,1,1,x\nAverage,1,1,1,1,\n", encoding="utf-8"
    )
    assert list(Variant.read(tmp_path / "r.csv").fighters) == ["Max"]
    column, row = caplog.messages
    assert column.endswith(f"is ignored.{hint}")
    assert row.endswith('row 3 ("Average").')
