"""Strategies that damage good input, as slips of the hand, spreadsheets and bad disks do."""

import contextlib
import csv
import io
import re
import zipfile

import xlsxwriter
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from simcore.inputs.errors import InputError

NUMBERS = [
    *map(str, (-1, 0, 1, 2, 6, 7, 9, 12, 13, 20, 21, 30, 31, 33, 61, 99, 100, 128, 201, 251, 256, 999, 1000, 2**63)),
    *("1.5", "1,5", "1.000", "1e3", "1e999", "nan", "inf", "007", "+3", "3+", "5%", "٣", "²", "½", "9" * 5000),
]
MARKS = [*" ,;|/\t\n\r\"'=?*.-+@#%[]{}()\\&\0\x1b", "..", " and ", "\ufeff", "\u00a0", "\u0301", "ß", "İ", "ﷺ", "ル"]
WORDS = ["", "none", "N/A", "all", "yes", "strongest", "total", "#REF!", "1/3/2026", "A-1", "G-7", "x" * 500]
TOML_VALUES = [
    *("-1", "0", "3", "1001", "1.5", "1e-400", "1e9999999", "nan", "-inf", "9" * 5000, "0x" + "f" * 5000),
    *("true", "''", "' '", "'x'", "'x.toml'", '"\\u0000.toml"', "'~'", "07:00:00", "2026-01-02"),
    *("[]", "[3]", "[3, 3]", "[[1]]", "['', 1]", "[0x" + "f" * 5000 + "]", "[{a = 1}]", "{}", "{a.b = []}"),
    "[" * 300 + "]" * 300,
]

_MANY = st.sampled_from([2, 8, 13, 25, 61, 201])

scraps = st.sampled_from(NUMBERS) | st.sampled_from(MARKS) | st.sampled_from(WORDS)
in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])


@contextlib.contextmanager
def or_refused():
    """The only error allowed is a refusal in sentences, of a length that can be read."""
    try:
        yield
    except InputError as error:
        lines = str(error).split("\n")
        assert lines[-1].endswith((".", "?")), lines[-1]
        assert max(map(len, lines)) < 2000


def _place(draw, items):
    return draw(st.integers(0, len(items) - 1))


@st.composite
def texts(draw, *samples):
    """One of the samples, with a few of its words, numbers or marks changed, dropped, repeated or added."""
    pieces = re.findall(r"\d+|[^\W\d]+|.", draw(st.sampled_from(samples)), re.DOTALL) or [""]
    for _ in range(draw(st.integers(1, 3))):
        place = _place(draw, pieces)
        piece = pieces[place]
        others = st.sampled_from(NUMBERS) if piece.isdigit() else st.sampled_from(["", piece * 2, *samples])
        pieces[place] = draw(others | scraps | scraps.map(piece.__add__))
    return "".join(pieces)


@st.composite
def contents(draw, *samples):
    """One of the samples, with a few stretches of its bytes replaced, or its end lost."""
    data = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        place, scrap = _place(draw, data or b" "), draw(st.binary(max_size=4) | scraps.map(str.encode))
        data = data[:place] + scrap + data[place + draw(st.sampled_from([len(scrap), 0, 1, 12, len(data)])) :]
    return data


@st.composite
def tables(draw, rows):
    """The rows, with a few cells damaged or moved, and rows dropped, repeated or multiplied under new names."""
    rows = [list(row) for row in rows]
    for _ in range(draw(st.integers(1, 3))):
        place = _place(draw, rows)
        row, column = rows[place], _place(draw, rows[0])
        match draw(st.sampled_from(["text", "scrap", "neighbour", "list", "column", "drop", "repeat", "multiply"])):
            case "text":
                row[column] = draw(texts(row[column]))
            case "scrap":
                row[column] = draw(scraps)
            case "neighbour":
                row[column] = rows[_place(draw, rows)][column]
            case "list":
                row[column] = draw(st.sampled_from(["/", " and "])).join([row[column].rstrip("?")] * draw(_MANY))
            case "column":
                scrap = draw(scraps)
                for each in rows[1:]:
                    each[column] = scrap
            case "drop":
                rows = rows[:place] + rows[place + draw(st.sampled_from([1, len(rows)])) :] or rows[:1]
            case "repeat":
                rows.append(list(row))
            case "multiply":
                rows += multiplied(row, draw(_MANY))
    return rows


def multiplied(row, times):
    return [[f"{row[0]} {number}", *row[1:]] for number in range(times)]


@st.composite
def tomls(draw, text):
    """The text as bytes: damaged anywhere, or still TOML but with other values for some keys."""
    lines = text.split("\n")
    for _ in range(draw(st.integers(1, 2))):
        place = _place(draw, lines)
        key, _, value = lines[place].partition("=")
        lines[place] = f"{key.strip('[]')}= {draw(st.sampled_from(TOML_VALUES) | texts(value.strip()))}"
    return draw(st.just("\n".join(lines).encode()) | contents(text.encode()))


@st.composite
def archives(draw, data):
    """A sound zip, with a part lost, or with other numbers and names in a part that is still XML."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = draw(st.sampled_from([name for name in parts if re.search("sheet|book|Strings|styles|content", name)]))
    pieces = re.split(rb'((?<==")[^"]*(?=")|(?<=>)[^<]+(?=<))', parts.pop(name))
    for _ in range(draw(st.integers(1, 3))):
        values = st.sampled_from([*NUMBERS, "", "A0", "B2:A1", "A1:XFD1048576", "ZZZZ9", "e", "d", "b", "4000000000"])
        pieces[1 + 2 * _place(draw, pieces[1::2])] = draw(values).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for each, content in (parts | ({name: b"".join(pieces)} if draw(st.integers(0, 19)) < 19 else {})).items():
            archive.writestr(zipfile.ZipInfo(each), content)
    return packed.getvalue()


def rows_of(path):
    return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows):
    """As a spreadsheet would take what is typed: numbers as numbers, and formulas as formulas."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return content.getvalue()


def sheets(rows):
    """The bytes of a damaged sheet."""
    return tables(rows).map(as_csv) | tables(rows).map(as_xlsx) | contents(as_csv(rows))
