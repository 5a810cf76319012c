"""OpenDocument workbooks, through odfdo. Repeated rows and cells are spread out only where they hold something."""

import io
from collections.abc import Collection, Iterator
from pathlib import Path

from odfdo import Document, Element

from simcore.inputs.sheets.formats.worksheet import Worksheet, raised, shown
from simcore.inputs.sheets.grid import DATE, ERROR, MAX_COLUMNS, MAX_ROWS, NO_RESULT

# A table may also lie within a text box, so no search goes deeper than the groups of rows.
_ROW_GROUPS = ("table:table-header-rows", "table:table-row-group", "table:table-rows")
_SPACES = {"text:s": " ", "text:tab": " ", "text:line-break": "\n"}


def worksheets(path: Path, data: bytes) -> Iterator[Worksheet]:
    document = Document(io.BytesIO(data))
    if "spreadsheet" not in document.mimetype:
        raise ValueError("It is another kind of document.")
    hidden = _styles(document, "style:table-properties/@table:display='false'")
    position = "style:text-properties/@style:text-position"
    superscripts = _styles(document, f"starts-with({position}, 'super') or substring-before({position}, '%') > 0")
    for table in document.body.get_elements("table:table"):
        title, style = table.get_attribute_string("table:name"), table.get_attribute_string("table:style-name")
        sheet, rows = Worksheet(path, title or "", style in hidden), range(0)
        for line in _lines(table):
            rows, columns = _span(rows.stop, line, "table:number-rows-repeated"), range(0)
            for cell in line.get_elements("table:table-cell|table:covered-table-cell"):
                columns = _span(columns.stop, cell, "table:number-columns-repeated")
                if cell.tag == "table:table-cell":
                    _put(sheet, cell, rows, columns, superscripts)
        yield sheet


def _styles(document: Document, condition: str) -> set[str]:
    """The names of those that meet it."""
    return set(map(str, document.content.xpath(f"//style:style[{condition}]/@style:name")))


def _lines(group: Element) -> Iterator[Element]:
    for child in group.children:
        if child.tag in _ROW_GROUPS:
            yield from _lines(child)
        elif child.tag == "table:table-row":
            yield child


def _span(start: int, element: Element, attribute: str) -> range:
    return range(start, start + max(int(element.get_attribute_string(attribute) or 1), 1))


def _put(sheet: Worksheet, cell: Element, rows: range, columns: range, superscripts: Collection[str]) -> None:
    down = _span(rows.start, cell, "table:number-rows-spanned")
    across = _span(columns.start, cell, "table:number-columns-spanned")
    if down[1:] or across[1:]:
        sheet.merges.append((down, across))
    text, fault = _read(cell, superscripts)
    if text:
        is_formula = cell.get_attribute_string("table:formula") is not None
        for row in rows[: MAX_ROWS + 1]:
            for column in columns[: MAX_COLUMNS + 1]:
                sheet.put((row, column), text, fault, is_formula)


def _read(cell: Element, superscripts: Collection[str]) -> tuple[str, str]:
    """The text of a cell, and its fault if it has one."""
    about, paragraphs = cell.get_attribute_string, cell.get_elements("text:p")
    kind, text = about("office:value-type"), "\n".join(_words(each, superscripts) for each in paragraphs)
    if about("calcext:value-type") == "error":
        return text or "#ERROR!", ERROR
    if kind in ("date", "time"):
        return about(f"office:{kind}-value") or text, DATE
    if kind == "boolean":
        return shown(about("office:boolean-value") == "true"), ""
    if kind != "string" and (number := about("office:value")):
        return shown(float(number), text[:1]), ""
    if (formula := about("table:formula")) and not paragraphs and about("office:string-value") is None:
        return formula.removeprefix("of:"), NO_RESULT
    return about("office:string-value") or text, ""


def _words(element: Element, superscripts: Collection[str]) -> str:
    """Without those of a picture, a text box or a comment."""
    text = _SPACES.get(element.tag, element.text)
    for child in element.children:
        if child.tag.startswith("text:"):
            text += _words(child, superscripts)
        text += child.tail or ""
    return raised(text) if element.get_attribute_string("text:style-name") in superscripts else text
