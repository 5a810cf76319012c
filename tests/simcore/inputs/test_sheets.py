"""The reader of sheets, on a layout that belongs to no game."""

import datetime
import zipfile

import pytest
import xlsxwriter

from simcore.inputs.errors import InputError
from simcore.inputs.settings import Whole
from simcore.inputs.sheets import Column, Holds, Layout, read_sheets
from simcore.inputs.sheets.cells import bare_number

POINTS = Column("points", lambda cell: Whole(0, 99).read(bare_number(cell, ["pts"])), ["score"], True, Holds.NUMBER)
DISHES = Layout("dishes", [Column("name", needed=True), POINTS, Column("notes", None)])
TABLE = [["name", "points"], ["Rôti", 3], ["Tea", 10]]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "dishes"


def read(path, *titles):
    [sheet] = read_sheets([(path, DISHES)], titles)
    if sheet.problems:
        raise InputError(sheet.complaint())
    return [[row.values["name"], row.values["points"]] for row in sheet.rows]


def workbook(path, touch=lambda sheet: None, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "d/m/yy"}) as book:
        for title, rows in (sheets or {"Menu": TABLE}).items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        touch(sheet)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Menu, spring\r\n;\r\nNAME ;Score (pts)\r\nRôti;3,0\r\n;\r\nTea;1,0E+01\r\nTotal;13\r\n",
        "| Name | Points |\n|---|---:|\n| Rôti | 3 |\n| Tea | 10 pts |\n",
        'points\tname\tnotes\r3\tRôti\t"Hot" dish\r10\tTea\t#REF!\r',
        'sep=,\nname, points\n"Rôti" , 3.0\nDrinks\nname, points\nTea,10',
    ],
)
def test_text_is_read_however_it_was_saved(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    assert read(path) == TABLE[1:]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Ça", "Ñu", "Åsa", "O’Neil", "Crème brûlée", "A – B")),
        *((name, "cp932") for name in ("ルフィ", "黒ひげ", "青雉")),
        *(
            (name, each)
            for name in ("✓", "€5", "Луффи", "★☆★")
            for each in ("utf-8", "utf-8-sig", "utf-16-le", "utf-32")
        ),
    ],
)
def test_one_odd_name_is_enough_to_tell_the_encoding(path, name, encoding):
    path.write_bytes(f"name,points\n{name},3\n".encode(encoding))
    assert read(path) == [[name, 3]]


def test_whatever_is_left_out_or_guessed_gets_a_notice(path, caplog):
    path.write_bytes("name,points,nots,\nMains\nRôti,3,,hot\n".encode("cp1252"))
    read(path)
    column, unnamed, row, encoding = caplog.messages
    assert column.endswith('The column "nots" is ignored. Did you mean "notes"?')
    assert (unnamed.endswith("column D."), row.endswith('row 2 ("Mains").'), "Windows-1252" in encoding) == (True,) * 3


def test_every_problem_is_given_at_once(path):
    path.write_text(
        "Menu\nname;Score;points\nA;1.000\nB;2,5\n#N/A;01/03/2006\nC;1;2;3\npoints;name\n", encoding="utf-8"
    )
    with pytest.raises(InputError) as refusal:
        read(path)
    starts = [
        f"{path} has 7 problems.",
        '- row 2: Two columns stand for points: "Score" (B) and "points" (C).',
        '- row 3, column "Score": "1.000" cannot be used. It must be a whole number',
        '- row 4, column "Score": "2,5" cannot',
        '- row 5, column "name": "#N/A" cannot be used. It is a spreadsheet\'s error.',
        '- row 5, column "Score": "01/03/2006" cannot be used. A spreadsheet makes a date',
        "- row 6: More cells than columns.",
        "- row 7: A second table",
    ]
    lines = str(refusal.value).splitlines()
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts


@pytest.mark.parametrize(("rows", "message"), [(1000, "more than 200 problems"), (1001, "has 1,001 dishes")])
def test_reading_stops_at_too_many_problems_or_names(path, rows, message):
    path.write_text("name,points\n" + "".join(f"D{number},x\n" for number in range(rows)), encoding="utf-8")
    with pytest.raises(InputError, match=message) as refusal:
        read(path)
    assert len(str(refusal.value).splitlines()) <= 201


def test_a_sheet_is_found_by_its_header_or_chosen(path):
    workbook(path, Legend=[["name", "pionts"]], Old=TABLE[:2], New=TABLE)
    assert read(path, "old") == TABLE[1:2]
    for titles, message in [
        ((), '"Old" and "New" each hold dishes. Choose one with --sheet'),
        (("Nev",), "Did you mean New?"),
        (("New", "Legend"), 'Is "pionts" meant for "points"?'),
    ]:
        with pytest.raises(InputError, match=message):
            read(path, *titles)
    assert read(workbook(path, lambda sheet: sheet.hide(), New=TABLE, Old=TABLE[:2])) == TABLE[1:]


def test_a_formula_gives_its_result(path):
    assert read(workbook(path, lambda sheet: sheet.write_formula("B3", "=B2+7", None, 10.000000000000002))) == TABLE[1:]


@pytest.mark.parametrize(
    ("touch", "message"),
    [
        (lambda sheet: sheet.write("A3", datetime.date(2006, 3, 1)), 'row 3, column "name".*makes a date'),
        (lambda sheet: sheet.write_formula("A2", "=1/0", None, "#DIV/0!"), '"#DIV/0!" cannot be used'),
        (lambda sheet: sheet.write_formula("A2", "=Z1", None, ""), "saved without its result"),
        (lambda sheet: sheet.write_formula("B2", "=1+2"), "saved without its result"),
        (lambda sheet: sheet.write("XFD1048576", 1), "cell XFD1048576"),
        (lambda sheet: sheet.write("A1000000", "x"), "cell A1000000"),
        (lambda sheet: sheet.write("GR20000", "x"), "may span 1,000,000 cells"),
    ],
)
def test_a_workbook_that_would_mislead_or_fill_the_memory_is_refused(path, touch, message):
    with pytest.raises(InputError, match=message):
        read(workbook(path, touch))


def rewritten(path, *changes):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for old, new in changes:
        assert any(old in content for content in parts.values())
        parts = {name: content.replace(old, new) for name, content in parts.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def test_a_calculated_zero_is_a_result(path):
    workbook(path, lambda sheet: sheet.write_formula("B3", "=B2-3"))
    assert read(rewritten(path, (b' fullCalcOnLoad="1"', b""))) == [["Rôti", 3], ["Tea", 0]]


@pytest.mark.parametrize(
    "changes",
    [
        [
            (b"schemas.openxmlformats.org/spreadsheetml/2006/", b"purl.oclc.org/ooxml/spreadsheetml/"),
            (b"schemas.openxmlformats.org/officeDocument/2006/", b"purl.oclc.org/ooxml/officeDocument/"),
            (b"<workbook ", b'<workbook conformance="strict" '),
        ],
        [(b'<color theme="1"/>', b'<color rgb="red"/>')],
        [(b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="C1:XFD1048576"/></mergeCells>')],
        [(b'<dimension ref="A1:B3"/>', b'<dimension ref="A1"/>')],
    ],
    ids=["strict", "odd colour", "vast merge", "wrong size"],
)
def test_an_odd_workbook_opens(path, changes):
    assert read(rewritten(workbook(path), *changes)) == TABLE[1:]


def test_damaged_and_oversized_files_are_refused(path):
    whole = workbook(path).read_bytes()
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(25_000_000))
    for content, message in [
        (path.read_bytes(), "may unpack to 25 MB"),
        (whole[:2000], "it is damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(2000), "it is damaged"),
        (b"name,points\nT\0ea,10\n\n", "is not a sheet"),
        (b"name,points" + b"\n" * 1_000_000 + b"x", "cell A1000001"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            read(path)
