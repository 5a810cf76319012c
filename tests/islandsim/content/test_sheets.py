"""A designer's roster and decks, as they are really kept."""

from pathlib import Path

import pytest

from bentosim.setup.variant import Variant as Bento
from island_table import EXAMPLE_ROSTER, card, fighter, variant_of
from islandsim.content.box.parts import EVENTS, ISLANDS
from islandsim.content.variant import Variant
from simcore.inputs.errors import InputError
from simcore.inputs.sheets import read_sheets
from surface import printed

SHEETS = Path(__file__).parents[2] / "support" / "sheets"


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
        ("attack", "D6", 1),
        ("energies", "１２", 12),
        ("ability 1", "3 damage\non 5+", "3 damage on 5+"),
        ("ability 1", "3 damage on 5\r\n2 damage on 6", "3 damage on 5 and 2 damage on 6"),
        ("ability 1", "• Reroll all.\n\n• Dodge 2 dice.", "reroll all and dodge 2 dice"),
        ("ability 1", "reroll all and\ndodge 2 dice", "reroll all and dodge 2 dice"),
        ("crew", "Straw\nHat", "Straw Hat"),
        ("crew", "#1", "#1"),
        ("crew", "#Winning!", "#Winning!"),
        *((column, "0", "none") for column in ("crew", "haki", "ability 1", "weaknesses")),
    ],
)
def test_a_cell_is_read_as_it_was_meant(column, typed, meant):
    assert variant_of(fighter("A") | {column: typed}).settings[f"A.{column.replace(' ', '')}"] == meant


@pytest.mark.parametrize(
    "typed", ["4d8", "4d6+1", "4+", "4-5", "4.5", "4 HP", "1,000", "d8", "d4", "D 6", "1²", "①", "+1", "-1", "+1d6"]
)
def test_a_number_of_dice_is_never_guessed(typed):
    with pytest.raises(InputError, match='column "attack"'):
        variant_of(fighter("A", attack=typed))


def test_the_problems_of_both_sheets_come_at_once_and_none_follows_from_another():
    rows = fighter("A", "dodg 2 dice", attack=0, transformation="x"), fighter("A", transformation="3+")
    with pytest.raises(InputError, match=r'(?s)roster.csv has 5 problems.*decks.csv, row 2, column "deck"'):
        variant_of(*rows, fighter("B"), fighter("b"), fighter("C", transformation=2), cards=[card("X", "?", "flee")])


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


@pytest.mark.parametrize(
    ("name", "ash_wins"),
    [
        ("heading-merged-across.xlsx", 0.773),
        ("bare-d6.csv", 0.036),
        ("two-line-ability.csv", 0.970),
    ],
)
def test_a_sheet_gives_the_fight_that_was_meant(name, ash_wins):
    fight = printed(f"island fight Ash Birch --cards none --exact --roster '{SHEETS / name}'")
    assert fight["fighters"][0]["win_rate"]["value"] == pytest.approx(ash_wins, abs=0.0005)


@pytest.mark.parametrize(
    ("name", "crews"),
    [
        ("subtotal-rows.csv", {"Ash": "North", "Birch": "North", "Cedar": "South", "Elm": "South"}),
        ("linked-blank-crew.xlsx", {"Ash": "North", "Birch": "North", "Cedar": "none", "Elm": "none"}),
        ("bracketed-extra-column.csv", {"Ash": "North", "Birch": "South"}),
        ("picture-in-cell.ods", {"Ash": "none", "Birch": "none"}),
        ("shift-jis.csv", {"ルフィ": "none", "ゾロ": "none", "サンジ": "none"}),
    ],
)
def test_a_sheet_gives_the_fighters_that_were_meant(name, crews):
    assert {name: base.crew for name, (base,) in Variant.read(SHEETS / name).fighters.items()} == crews


@pytest.mark.parametrize(
    ("name", "problem"),
    [
        ("formula-never-calculated.xlsx", 'row 2, column "initiative".*without its result'),
        ("formula-no-result.ods", 'row 2, column "ability 1".*without its result'),
        ("formula-no-result.xls", 'row 2, column "ability 1".*without its result'),
        ("local-error-cell.csv", 'row 2, column "crew".*spreadsheet.s error'),
        ("footnote-digit.csv", 'row 2, column "energies": "12¹"'),
    ],
)
def test_a_cell_with_no_true_value_is_refused(name, problem):
    with pytest.raises(InputError, match=problem):
        Variant.read(SHEETS / name)


@pytest.mark.parametrize("name", ["libreoffice.xlsx", "libreoffice.xls", "libreoffice.ods"])
class TestSavedByLibreOffice:
    def test_only_what_is_seen_is_read(self, name):
        """It has a text box, a comment, values under merges, links to blanks, an empty result and a German total."""
        read = {
            fighter: (base.crew, base.initiative, *(ability.text for ability in base.abilities))
            for fighter, (base,) in Variant.read(SHEETS / name).fighters.items()
        }
        assert read == {
            "Ash": ("North", 9, "reroll all", "3 damage on 4+"),
            "Birch": ("North", 10, "reroll 2 dice and dodge 1 die", "none"),
            "Cedar": ("none", 8, "none", "none"),
        }

    def test_formats_and_merges_that_change_a_number_are_refused(self, name):
        problems = ["5 problems", '"#DIV/0!"', '"12¹"', r'"\+1"', 'row 5, column "defence".*merged', "row 6.*error"]
        with pytest.raises(InputError, match=".*\n.*".join(problems)):
            Variant.read(SHEETS / name, sheets=["Faulty"])


@pytest.mark.parametrize("error", ["#NOM?", "#BEZUG!", "#¿NOMBRE?", "#N/D", "#Н/Д", "#ДЕЛ/0!", "#NV", "Fehler:502"])
def test_an_error_is_refused_in_any_language(error):
    with pytest.raises(InputError, match="spreadsheet's error"):
        variant_of(fighter("A", crew=error))


def test_a_signed_figure_or_a_footnote_is_refused_in_every_sheet(tmp_path):
    with pytest.raises(InputError, match=r'row 3, column "attack".*sign'):
        variant_of(fighter("A", attack=4), fighter("A", transformation="3+", attack="+1"))
    with pytest.raises(InputError, match=r'column "count".*sign.*\n.*column "effect"'):
        variant_of(fighter("A"), cards=[card("X", "attack", "heal 5¹", count="+2")])
    (sheet := tmp_path / "sheet.csv").write_text("ship,side,spaces\nRaft,crew,+1\nTub,crew,1¹", "utf-8")
    with pytest.raises(InputError, match=r'row 2, column "spaces".*sign.*\n.*row 3, column "spaces"'):
        Variant.read(box=[sheet])
    sheet.write_text("name,meals,bonus points\nSanji,+1,+3\nLaw,1,2¹", "utf-8")
    with pytest.raises(InputError, match=r'2 problems.\n.*"meals".*sign.*\n.*row 3, column "bonus points"'):
        Bento.read(sheet)


def test_totals_are_no_opponents():
    matchups = printed(f"island matchups --cards none --exact --roster '{SHEETS / 'subtotal-rows.csv'}'")
    rates = {row["name"]: row["mean_win_rate"]["value"] for row in matchups["strengths"]}
    assert rates["Ash"] == pytest.approx(0.902, abs=0.0005)


def test_a_line_break_parts_the_items_of_the_box_too(tmp_path):
    (tmp_path / "islands.csv").write_text('island,characters\nA-1,"Kaku\nDas Bones"\nA-2,"Kaku/Das\nBones"', "utf-8")
    (tmp_path / "events.csv").write_text(
        'event,story count,crews count,effect\nRaid,1,1,"fight Marines\ndraw 1 card"', "utf-8"
    )
    islands, events = read_sheets([(tmp_path / f"{part.name}.csv", part.layout) for part in (ISLANDS, EVENTS)])
    assert [row.values["characters"] for row in islands.rows] == ["Kaku/Das Bones"] * 2
    assert events.rows[0].values["effect"] == "fight Marines/draw 1 card"


def test_crews_may_be_numbered_from_zero():
    assert variant_of(fighter("A", crew="0"), fighter("B", crew="1")).settings["A.crew"] == "0"


def test_a_heading_that_was_merged_before_it_was_saved_as_csv(tmp_path):
    sheet, header = tmp_path / "r.csv", "name,init,attack,defence,hp,Abilities,,,Haki,,\n"
    sheet.write_text(f"{header}A,1,1,1,1,reroll all,dodge 2 dice,,king,armament,to do", "utf-8")
    settings = Variant.read(sheet).settings
    assert (settings["A.ability2"], settings["A.haki"]) == ("dodge 2 dice", "armament/king")
    sheet.write_text(f"{header}A,1,1,1,1,reroll all,dodge 2 dice,add 1 to dice", "utf-8")
    with pytest.raises(InputError, match="The limit is 2"):
        Variant.read(sheet)
