"""An expansion's own files, as they would be with the figures now in force."""

import contextlib
import re
from collections.abc import Iterator

from islandsim.content import decks, roster
from islandsim.content.cells import UNKNOWN
from islandsim.content.language.grammar.synonyms import PLAIN
from islandsim.content.variant import Variant
from simcore.inputs.errors import InputError
from simcore.inputs.settings import Setting, Value
from simcore.inputs.sheets.editing import CellEdit, marked_copies

_TITLE = re.compile(r"[^:.]*:\s*|")


def own_files(variant: Variant) -> dict[str, bytes]:
    """Those in which some cell changes, by name."""
    return marked_copies(_edits(variant))


def _edits(variant: Variant) -> Iterator[CellEdit]:
    settings, expansion = variant.settings, variant.expansion
    columns = {figure.key: figure.column for figure in (*roster.figures_of(is_base=False), *decks.FIGURES)}
    for name, value in settings.changes.items():
        label, _, key = name.rpartition(".")
        if (row := expansion.rows.get(label)) and value != settings.declared[name].default:
            [sheet] = (each for each in expansion.sheets if each.holds(row))
            yield CellEdit(sheet, row, columns[key], _as_typed(value, row[columns[key]], settings.declared[name]))


def _as_typed(value: Value, typed: str, setting: Setting) -> Value:
    """In the designer's own words, if another number in them says it; or else under the same title."""
    if not isinstance(value, str):
        return value
    typed = typed.removesuffix(UNKNOWN)
    figures = [word for word in re.finditer(r"\d+|[^\W\d]+", typed) if PLAIN.get(word[0].lower(), word[0]).isdecimal()]
    ways = [typed[: old.start()] + new + typed[old.end() :] for old in figures for new in re.findall(r"\d+", value)]
    for way in (*ways, *(title + value for title in _TITLE.findall(typed)[:1])):
        with contextlib.suppress(InputError):
            if setting.read(way) == value:
                return str(way)
    return value
