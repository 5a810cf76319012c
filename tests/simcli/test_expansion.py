"""`--add`: the answer is about the designer's own cards, and a proposal is their own sheet."""

import csv
import re
import tomllib
from pathlib import Path

import openpyxl
import pytest

PRINTED = """name,initiative,attack,defence,energies
Ant,8,2,3,8
Bee,10,3,3,10
Cat,12,4,3,12
Dog,14,5,3,14
"""
# Twin is Bee's double, and Giant is Dog with one more die, at Bee's price.
OWN = """art,energies,name,attack,defence,initiative,notes
https://example.org/twin.png,10,Twin,3,3,10,as it was
https://example.org/giant.png,14,Giant,6,3,10,"big, and cheap"
"""
GAME = "--roster printed.csv --add own.csv --cards none --exact"


@pytest.fixture(autouse=True)
def sheets(write):
    write(PRINTED, "printed.csv")
    write(OWN, "own.csv")


def by_name(rows):
    return {row["name"]: row for row in rows}


def test_adding_is_as_merging_by_hand(document, write):
    write(PRINTED + "Twin,10,3,3,10\nGiant,10,6,3,14\n", "merged.csv")
    added, merged = (
        document(f"island matchups -n 50 {each}")
        for each in ("--roster printed.csv --add own.csv", "--roster merged.csv")
    )
    assert sorted(added["matchups"], key=str) == sorted(merged["matchups"], key=str)
    assert {row["name"] for row in added["strengths"] if row["added"]} == {"Twin", "Giant"}
    assert not any(row["added"] for row in merged["strengths"])


def test_a_known_name_replaces_that_card_and_the_last_sheet_wins(document, write):
    write("name,initiative,attack,defence,energies\nant,8,2,3,9\nTwin,10,3,3,11\n", "more.csv")
    roster = document("island roster --roster printed.csv --add own.csv --add more.csv")["roster"]
    energies = {row["name"].title(): row["energies"] for row in roster}
    assert energies == {"Ant": 9, "Bee": 10, "Cat": 12, "Dog": 14, "Twin": 11, "Giant": 14}


def test_a_card_joins_the_decks(document, write):
    write("name,deck,count,effect\nThunder,attack,5,12 damage\n", "cards.csv")
    usual, added = (by_name(document(f"island roster {each}")["decks"]) for each in ("", "--add cards.csv"))
    assert set(added) == {*usual, "Thunder"}


def test_each_added_card_is_judged_beside_the_printed_ones(document):
    found = document(f"island ratings {GAME}")
    ratings, own = by_name(found["ratings"]), by_name(found["expansion"]["fighters"])
    assert (ratings["Giant"]["bounty"], ratings["Twin"]["bounty"]) == ("bargain", "fair")
    assert own["Twin"]["peers"] == ["Bee"]
    assert own["Twin"]["fitting_initiative"] == 10
    assert own["Giant"]["fitting_initiative"] >= 13
    assert {"Ant", "Bee", "Cat"} <= set(own["Giant"]["outclasses"])
    assert found["expansion"]["strength"] == "stronger"


def test_they_are_so_even_if_only_they_are_chosen(document):
    whole, chosen = (document(f"island ratings {GAME} {each}") for each in ("", "--only Giant,Twin"))
    assert chosen["ratings"] == whole["ratings"]


def test_an_added_card_of_the_decks_is_priced_first(simulate, write):
    write("name,deck,count,effect\nThunder,attack,5,12 damage\n", "cards.csv")
    status, out, _ = simulate("island values --roster printed.csv --add cards.csv -n 100")
    assert status == 0
    assert "Thunder" in out.split("\n\n")[1]
    assert "Thunder+" in out


def test_added_cards_are_marked_in_tables_and_pictures(simulate):
    out = simulate(f"island matchups {GAME} --title Wano --out out")[1]
    page = Path("out/island-matchups.html").read_text(encoding="utf-8")
    for text in (out, page):
        assert "Giant+" in text
        assert "Dog+" not in text


def proposed(simulate, sheet):
    status, _, err = simulate(f"island tune --roster printed.csv --add {sheet} --cards none --exact --out fix")
    assert status == 0, err
    return Path("fix", f"proposal-1-{sheet}")


def test_tune_makes_the_added_cards_fair_in_a_copy_of_the_designers_sheet(simulate, document):
    mended = proposed(simulate, "own.csv")
    before, after = (list(csv.DictReader(each.splitlines())) for each in (OWN, mended.read_text("utf-8-sig")))
    assert list(after[0]) == [*before[0], "changed"]
    assert after[0] == {**before[0], "changed": ""}
    changed = {column for column in before[1] if before[1][column] != after[1][column]}
    assert changed
    assert changed <= {"attack", "defence", "energies"}
    assert all(column in after[1]["changed"] for column in changed)
    assert Path("own.csv").read_text(encoding="utf-8") == OWN
    ratings = document(f"island ratings {GAME.replace('own.csv', str(mended))}")["ratings"]
    assert {row["bounty"] for row in ratings if row["added"]} == {"fair"}
    edits = tomllib.loads(Path("fix/proposal-1.toml").read_text(encoding="utf-8"))["island"]["settings"]
    assert all(name.startswith("Giant") for name in edits)


def test_a_workbook_keeps_its_links_formulas_and_other_sheets(simulate):
    book = openpyxl.Workbook()
    for row in csv.reader(OWN.splitlines()):
        book.active.append([int(each) if each.isdecimal() else each for each in row])
    book.active["A3"].hyperlink = "https://example.org/giant.png"
    book.active.column_dimensions["A"].width = 40
    book.create_sheet("Ideas")["B2"] = "=1+1"
    book.save("own.xlsx")
    mended = openpyxl.load_workbook(proposed(simulate, "own.xlsx"))
    cells = [(cell, book.active[cell.coordinate]) for row in mended.active for cell in row]
    changed = {cell.coordinate for cell, old in cells if cell.value != old.value}
    assert changed
    assert changed == {cell.coordinate for cell, _ in cells if cell.fill.fill_type} <= {"B3", "D3", "E3"}
    assert mended.active["A3"].hyperlink.target == "https://example.org/giant.png"
    assert (mended.active.column_dimensions["A"].width, mended["Ideas"]["B2"].value) == (40, "=1+1")


def test_an_ods_file_stays_one(simulate, document):
    from odfdo import Document, Table

    book, table = Document("spreadsheet"), Table("Cards")
    table.set_values(
        [[int(each) if each.isdecimal() else each for each in row] for row in csv.reader(OWN.splitlines())]
    )
    book.body.clear()
    book.body.append(table)
    book.save("own.ods")
    mended, as_text = (document(f"island roster --add {proposed(simulate, each)}") for each in ("own.ods", "own.csv"))
    assert mended["roster"] == as_text["roster"]


def test_tune_edits_only_the_added_pirates(simulate, write):
    write("name,bonus points,art\nLaw,30,law.png\n", "crew.csv")
    status, _, err = simulate("bento tune --pirates crew.csv --players 3 --bots greedy -n 1000 --out fix")
    assert status == 0, err
    [law] = csv.DictReader(Path("fix/proposal-1-crew.csv").read_text("utf-8-sig").splitlines())
    assert int(law["bonus points"]) < 30
    assert law["art"] == "law.png"
    edits = tomllib.loads(Path("fix/proposal-1.toml").read_text(encoding="utf-8"))["bento"]["settings"]
    assert all(name.startswith("law") for name in edits)


def test_the_report_leads_with_the_expansion(document):
    found = document("report island --quick -n 20 --roster printed.csv --add own.csv")
    assert any("Giant" in str(headline) for headline in found["headlines"])
    assert by_name(found["island_ratings"]["ratings"])["Giant"]["added"]


@pytest.mark.parametrize(
    "line", ["island ratings", "island tune", "island compare --change Giant.attack=3", "island fight Giant Dog"]
)
def test_a_page_to_send_has_the_title_and_no_command_outside_a_fold(simulate, line):
    assert simulate(f"{line} {GAME} --title 'Wano <2>' --out out")[0] == 0
    [page] = (each.read_text(encoding="utf-8") for each in Path("out").glob("*.html"))
    assert "<h1>Wano &lt;2&gt;</h1>" in page
    shown = re.sub(r"(?s)<(details|style|script)\b.*?</\1>|<[^>]*>", " ", page)
    assert not re.search(r"simulate |\s--[a-z]|[Ss]eed", shown)
    assert not re.search(r'(src|href)="(?!#|data:)', page)
