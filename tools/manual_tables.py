"""Writes the manual's reference tables from the declarations.

    python tools/manual_tables.py

Each stands between a line `<!-- NAME -->` and a line `<!-- end -->`. A test fails while any is out of date.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from bentosim.rules import Rules as BentoRules
from islandsim.content import decks, roster
from islandsim.content.box.parts import PARTS
from islandsim.content.cells import Figure
from islandsim.content.language.listing import card_wordings, effect_wordings, qualifier_wordings
from islandsim.fights.records import Rules as FightRules
from islandsim.modes.rules import declared_rules
from simcore.inputs.settings import RULINGS, OneOf, Setting, Whole, declared_in
from simcore.inputs.sheets import Layout

ROOT = Path(__file__).parents[1]
_PLACE = re.compile(r"^<!-- (?!end)(.+) -->\n(?s:.*?)^<!-- end -->$", re.MULTILINE)
_IN_EVERY_DOCUMENT = {"format", "seed", "settings", "assumed", "partial", "findings"}


def rulings(settings: Iterable[Setting]) -> list[str]:
    """A row for each ruling, with the default reading first."""
    rows = ["| Ruling | Ours, then the other | What is unclear |", "|---|---|---|"]
    for each in settings:
        if each.group == RULINGS and isinstance(each.allowed, OneOf):
            rows.append(f"| `{each.name}` | {_as_code(each.allowed.values)} | {each.meaning} |")
    return rows


def columns(layout: Layout, figures: Iterable[Figure], indent: str = "") -> list[str]:
    """An item for each column that holds a figure, in bold if the sheet needs it."""
    needed = {column.name for column in layout.columns if column.needed}
    items = []
    for figure in figures:
        name = f"**`{figure.column}`**" if figure.column in needed else f"`{figure.column}`"
        limits = f" ({figure.allowed.low}-{figure.allowed.high})" if isinstance(figure.allowed, Whole) else ""
        items.append(f"{indent}- {name}{limits}: {figure.meaning}")
    return items


def box() -> list[str]:
    """An item for each sheet, over those of its columns."""
    lines = []
    for part in PARTS:
        lines += [f"- {part.title}, by **`{part.noun}`**", *columns(part.layout, part.figures, indent="  ")]
    return lines


def wordings() -> list[str]:
    """A row for each part of the language."""
    parts: dict[str, list[str]] = {}
    for each in (*effect_wordings(), *qualifier_wordings(), *card_wordings()):
        if not any(each.example in listed for listed in parts.values()):
            parts.setdefault(each.part, []).append(each.example)
    return ["| Part | Wordings |", "|---|---|", *(f"| {part} | {_as_code(each)} |" for part, each in parts.items())]


def json_keys() -> list[str]:
    """An item for each command, with its own promised keys at the top of its document."""
    promised = (ROOT / "tests" / "promises" / "json.txt").read_text(encoding="utf-8")
    by_keys: dict[str, list[str]] = {}
    for command, keys in re.findall(r"^simulate (.+)\n  \.: (.+(?:\n {6}.+)*)", promised, re.MULTILINE):
        own = [key.removesuffix("±") for key in keys.split() if key not in _IN_EVERY_DOCUMENT]
        by_keys.setdefault(_as_code(own), []).append(command)
    return [f"- **{', '.join(commands)}**: {keys}" for keys, commands in by_keys.items()]


def _as_code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


def tables() -> dict[str, list[str]]:
    """The lines of each table, by the name of its place."""
    return {
        "bento-rulings": rulings(declared_in(BentoRules).values()),
        "fight-rulings": rulings(declared_in(FightRules).values()),
        "whole-game-rulings": rulings(declared_rules()),
        "roster-columns": columns(roster.ROSTER_LAYOUT, roster.figures_of(is_base=False)),
        "deck-columns": columns(decks.DECKS_LAYOUT, decks.FIGURES),
        "wordings": wordings(),
        "box-columns": box(),
        "json-keys": json_keys(),
    }


def up_to_date(text: str) -> str:
    """A page's text, with each of its tables made anew."""
    made = tables()
    return _PLACE.sub(lambda place: "\n".join([f"<!-- {place[1]} -->", *made[place[1]], "<!-- end -->"]), text)


if __name__ == "__main__":
    for page in (ROOT / "docs").glob("*.md"):
        page.write_text(up_to_date(page.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
