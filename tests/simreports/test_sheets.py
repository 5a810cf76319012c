"""CSV files, and the workbook beside a page, read back by another library."""

import csv
import io
import math
import re
import zipfile

import numpy as np
import pytest
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from pages import AWKWARD, full_page, page_of
from simcore.result import Result, Table
from simcore.stats.estimates import Estimate
from simreports.sheets import as_csv, as_results_workbook

RATE = Estimate(0.5, 0.25, 0.75, is_rate=True)


def entry(value):
    return unescape(value or "") if isinstance(value, str | None) else value


def workbook(*tables, page=None, partial=False):
    """Its sheets by name, and a function that gives a piece of its XML."""
    content = as_results_workbook(page or page_of(), [Result("Study", tables=tables, partial=partial)], partial)
    book, parts = load_workbook(io.BytesIO(content)), zipfile.ZipFile(io.BytesIO(content))
    sheets = {sheet.title: [list(map(entry, row)) for row in sheet.values] for sheet in book}
    return sheets, lambda name: parts.read(f"xl/{name}.xml").decode()


def test_a_table_too_long_for_a_workbook_points_to_its_csv_file_and_is_not_cut_off(monkeypatch):
    monkeypatch.setattr("simreports.sheets._MOST_ROWS", 2)
    sheets, _ = workbook(Table("fits", [{"n": 7}] * 2), Table("long", [{"n": 7}] * 3))
    assert sheets["fits"] == [["n"], [7], [7]]
    _, (pointer,) = sheets["long"]
    assert "long.csv" in pointer


def test_each_entry_keeps_its_kind():
    rows = [
        {"wins": Estimate(0.5, 0.25, 0.75, is_rate=True), "n": np.int64(-3), "met": np.True_, "seed": 2**64 - 1},
        {"wins": Estimate(math.nan, 0, math.inf, is_rate=True), "n": 1.5, "met": False, "late": "007"},
    ]
    sheets, xml = workbook(Table("t", rows))
    assert sheets["t"] == [
        ["wins", "wins_low", "wins_high", "n", "met", "seed", "late"],
        [0.5, 0.25, 0.75, -3, True, "18446744073709551615", ""],
        ["", 0, "", 1.5, False, "", "007"],
    ]
    assert sheets["t"][1][4] is True
    sheet, formats = (
        xml("worksheets/sheet2"),
        re.findall(r'<xf numFmtId="(\d+)"', xml("styles").partition("<cellXfs")[2]),
    )
    percent = re.search(r'numFmtId="(\d+)" formatCode="0.00%"', xml("styles"))[1]
    in_percent = [cell for cell, look in re.findall(r'<c r="(\w2)" s="(\d+)"', sheet) if formats[int(look)] == percent]
    assert in_percent == ["A2", "B2", "C2"]
    assert 'state="frozen"' in sheet
    assert '<autoFilter ref="A1:G3"/>' in sheet


def test_text_is_never_a_formula_a_link_or_markup():
    names = [*AWKWARD, "{=1+1}", "https://example.org", "<r><t>x</t></r>", "<r>&</r>"]
    sheets, xml = workbook(Table("t", [{"=name": name} for name in names]), page=full_page(["=1+1"]))
    assert sheets["t"] == [[name] for name in ("=name", *names)]
    assert sheets["Findings"][0][0] == "=1+1"
    assert not re.search("<f[ >]|hyperlink", xml("worksheets/sheet2"))
    assert not re.search("<f[ >]", xml("worksheets/sheet1"))


def test_every_table_gets_a_legal_name_of_its_own_and_a_line_in_the_guide():
    names = ["findings", "History", "a/b", "A:B", "'[*?]'", "x" * 40, "x" * 41, "ルフィ"]
    sheets, _ = workbook(*(Table(name, [{"n": n}]) for n, name in enumerate(names)), Table("empty", []))
    first, *others = sheets
    assert [sheets[name][1] for name in others] == [[n] for n in range(len(names))]
    assert all(re.fullmatch(r"[^][:*?/\\']{1,31}", name) and name.lower() != "history" for name in others)
    assert sheets[first][-len(names) :] == [[name, "Study. Rows: 1. Columns: n."] for name in others]


def test_the_first_sheet_has_the_findings_and_a_partial_run_says_so():
    sheets, _ = workbook(Table("t", [{"n": 1}]), page=full_page(["Nami"]), partial=True)
    assert sheets["Findings"][1][1].startswith("Partial result")
    for line in (["Dig deeper", "Nami"], ["Found", "Found."], ["Assumed", "Nami is a guess."]):
        assert line in sheets["Findings"]
    assert sheets["t"] == [["n", "partial"], [1, True]]


def read(sheet):
    assert sheet.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"))))


def test_a_sheet_spreads_estimates_and_leaves_the_unknown_blank():
    rows = [{"name": 'ルフィ, "L"', "rate": RATE, "n": np.int64(-3)}, {"name": None, "n": math.nan, "late": True}]
    assert read(as_csv(Table("t", rows))) == [
        ["name", "rate", "rate_low", "rate_high", "n", "late"],
        ['ルフィ, "L"', "0.5", "0.25", "0.75", "-3", ""],
        ["", "", "", "", "", "yes"],
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@x", " =1", "\t=1"])
def test_text_is_never_a_formula_and_a_negative_number_stays_a_number(name):
    guarded = "'" + name.replace("\t", " ")
    assert read(as_csv(Table("t", [{name: name, "n": -1.5}]))) == [[guarded, "n"], [guarded, "-1.5"]]


def test_a_partial_sheet_says_so():
    assert read(as_csv(Table("t", [{"n": 1}]), partial=True)) == [["n", "partial"], ["1", "yes"]]
