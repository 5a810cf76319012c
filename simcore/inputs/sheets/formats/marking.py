"""Changing and colouring cells of a workbook in place.

An xlsx file is edited as XML, since openpyxl would write it back without its formulas' results, shapes and charts.
"""

import copy
import io
import posixpath
import zipfile
from collections.abc import Mapping
from typing import Any

from lxml import etree

from simcore.inputs.sheets.grid import Place, letters

_YELLOW = "FFE680"

Edits = Mapping[str, Mapping[Place, int | str]]  # by the title of the sheet


def ods(data: bytes, edits: Edits) -> bytes:
    from odfdo import Cell, Document, Style

    document: Any = Document(io.BytesIO(data))
    for table in document.body.tables:
        for (row, column), value in edits.get(table.name, {}).items():
            name = table.get_cell((column, row)).style
            old = name and document.get_style("table-cell", name)
            style = old.clone if old else Style("table-cell")
            style.name = f"marked-{name or 'cell'}"
            style.set_properties({"fo:background-color": f"#{_YELLOW}"}, area="table-cell")
            table.set_cell((column, row), Cell(value, style=document.insert_style(style, automatic=True)))
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def xlsx(data: bytes, edits: Edits, recalculates: bool) -> bytes:
    """With `recalculates`, a spreadsheet works the formulas out again as it opens the file."""
    package = _Package(data)
    [book_name] = package.linked("", "/officeDocument").values()
    book, sheets = package.xml(book_name), package.linked(book_name, "/worksheet")
    styles = [package.xml(name) for name in package.linked(book_name, "/styles").values()]
    for about in book.iterfind("{*}sheets/{*}sheet"):
        for place, value in edits.get(about.get("name"), {}).items():
            [link] = (value for key, value in about.attrib.items() if key.endswith("}id"))
            sheet = package.xml(sheets[link])
            cell = _cell_at(sheet, place)
            _fill(sheet, cell, value)
            for each in styles:
                cell.set("s", _yellow(each, int(cell.get("s", 0))))
    for name in package.linked(book_name, "/calcChain").values():  # it may list a formula that is now a value
        package.remove(book_name, name)
    for settings in book.iterfind("{*}calcPr"):
        settings.set("fullCalcOnLoad", str(int(recalculates)))
    return package.saved()


class _Package:
    """The parts of an xlsx file, each parsed when it is first asked for."""

    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self._parts = {name: archive.read(name) for name in archive.namelist()}
        self._parsed: dict[str, Any] = {}

    def xml(self, name: str) -> Any:
        if name not in self._parsed:
            self._parsed[name] = etree.fromstring(self._parts[name], etree.XMLParser(resolve_entities=False))
        return self._parsed[name]

    def linked(self, name: str, kind: str) -> dict[str, str]:
        """The parts of one kind that this part refers to, by the id of the link."""
        return {each.get("Id"): _target(name, each) for each in self._links(name) if each.get("Type").endswith(kind)}

    def remove(self, owner: str, name: str) -> None:
        del self._parts[name]
        links = [each for each in self._links(owner) if _target(owner, each) == name]
        for each in (*links, *(each for each in self.xml("[Content_Types].xml") if each.get("PartName") == f"/{name}")):
            each.getparent().remove(each)

    def saved(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for name, part in self._parts.items():
                if name in self._parsed:
                    part = etree.tostring(self._parsed[name], encoding="UTF-8", standalone=True)
                archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
        return content.getvalue()

    def _links(self, name: str) -> list[Any]:
        folder, file = posixpath.split(name)
        return list(self.xml(posixpath.join(folder, "_rels", f"{file}.rels")).iterfind("{*}Relationship"))


def _target(owner: str, link: Any) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(owner), str(link.get("Target")))).lstrip("/")


def _child(parent: Any, tag: str, **attributes: str) -> Any:
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, tag), attributes)


def _cell_at(sheet: Any, place: Place) -> Any:
    """Made, if it is blank. A row or a cell may leave its address to be counted."""
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row"):
        if (number := int(row.get("r", number + 1))) == place[0] + 1:
            break
    row.attrib.pop("spans", None)
    columns, at = {letters(each): each for each in range(place[1] + 1)}, -1
    for cell in row.iterfind("{*}c"):
        at = columns.get(cell.get("r").rstrip("0123456789"), len(columns)) if cell.get("r") else at + 1
        if at == place[1]:
            return cell
        if at > place[1]:
            cell.addprevious(new := _child(row, "c", r=f"{letters(place[1])}{number}"))
            return new
    return _child(row, "c", r=f"{letters(place[1])}{number}")


def _fill(sheet: Any, cell: Any, value: int | str) -> None:
    for formula in cell.iterfind("{*}f[@ref][@si]"):
        _unshare(sheet, cell, formula)
    cell[:] = []
    cell.set("t", "n" if isinstance(value, int) else "inlineStr")
    (_child(cell, "v") if isinstance(value, int) else _child(_child(cell, "is"), "t")).text = str(value)


def _unshare(sheet: Any, cell: Any, formula: Any) -> None:
    """A formula that was filled down is kept only in its first cell, so the others get their own."""
    from openpyxl.formula.translate import Translator

    first = Translator(f"={formula.text}", cell.get("r"))
    for other in [each for each in sheet.iterfind(".//{*}c/{*}f") if each.get("si") == formula.get("si")]:
        other.attrib.clear()
        other.text = first.translate_formula(other.getparent().get("r")).removeprefix("=")


def _yellow(styles: Any, number: int) -> str:
    """The number of a new style, like that one but for its colour."""
    fills, formats = styles.find("{*}fills"), styles.find("{*}cellXfs")
    _child(_child(_child(fills, "fill"), "patternFill", patternType="solid"), "fgColor", rgb=f"FF{_YELLOW}")
    formats.append(marked := copy.deepcopy(formats[number]))
    marked.attrib.update({"fillId": str(len(fills) - 1), "applyFill": "1"})
    for each in (fills, formats):
        each.set("count", str(len(each)))
    return str(len(formats) - 1)
