"""Give me sheets to start from."""

from collections.abc import Sequence
from pathlib import Path

from islandsim.box.parts import PARTS
from islandsim.decks import CARDS, DECKS_LAYOUT, card_label
from islandsim.exports import LAYOUTS
from islandsim.phrases import NONE
from islandsim.roster import FIGHTERS, ROSTER_LAYOUT
from islandsim.studies.roster.box import box_sheets
from islandsim.variant import Variant
from simcore.inputs.sheets import Layout, SheetRow
from simcore.result import Entry, Result, Table
from simcore.words import as_typed, counted, listed


def as_sheets(variant: Variant) -> tuple[Table, Table]:
    """The figures now in force, in the order of the designer's rows. They read back the same."""
    names = {label: name for name, labels in variant.roster.labels.items() for label in labels}
    forms = sorted(variant.roster.rows.items(), key=lambda each: each[1].number)
    cards = variant.decks.rows.items()
    return (
        Table("Roster", [_row(variant, ROSTER_LAYOUT, names[label], label, row) for label, row in forms]),
        Table("Decks", [_row(variant, DECKS_LAYOUT, name, card_label(name), row) for name, row in cards]),
    )


def all_sheets(variant: Variant) -> list[Table]:
    return [*as_sheets(variant), *box_sheets(variant)]


def exported(variant: Variant, files: Sequence[Path]) -> Result:
    """`files` are those of `all_sheets`."""
    what = f"{counted(len(variant.fighters), 'fighter')}, {counted(len(variant.cards), 'different card')} and the box"
    findings = [
        f"Wrote {what} to {listed(dict.fromkeys(files))}.",
        f"Edit them, then run: simulate island matchups --roster {as_typed(files[0])}",
        "That one option brings the decks and the box too, in any command"
        + (", while the files keep their names and stay together." if files[0] != files[1] else "."),
    ]
    groups = {FIGHTERS, CARDS, *(part.title for part in PARTS)}
    if rules := [name for name in variant.settings.changes if variant.settings.declared[name].group not in groups]:
        findings.append(f"A sheet holds no rules, so give {listed(rules)} to --set again.")
    return Result(
        "Adventure Island: sheets to start from",
        findings=findings,
        keys={"exported": dict(zip(LAYOUTS, map(str, files), strict=True))},
        settings={"command": "island roster", **variant.as_json()},
    )


def _row(variant: Variant, layout: Layout, name: str, label: str, row: SheetRow) -> dict[str, Entry]:
    figures = {column.name: _cell(variant, label, column.name) for column in layout.columns[1:-1]}
    return {"name": name, **figures, "notes": row["notes"]}


def _cell(variant: Variant, label: str, column: str) -> Entry:
    setting = f"{label}.{column.replace(' ', '')}"
    if setting not in variant.settings.declared:  # a base form's transformation
        return ""
    value = variant.marked(setting)
    if column == "transformation":
        return f"{str(value)[0]}+{str(value)[1:]}"
    # A form says "none" only where a blank might be taken for its base form's entry.
    base = f"{label.rpartition('@')[0]}.{column.replace(' ', '')}"
    may_be_blank = base not in variant.settings.declared or variant.settings[base] == NONE
    return "" if value == NONE and may_be_blank else value
