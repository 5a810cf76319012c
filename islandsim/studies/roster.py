"""Is my sheet read as I meant it? Give me one to start from."""

from collections.abc import Sequence
from pathlib import Path

from islandsim.abilities import PHRASES
from islandsim.box.content import KINDS
from islandsim.box.effects import HAPPENINGS
from islandsim.box.parts import MODES, PARTS, SIDES
from islandsim.decks import BUNDLED_DECKS, CARDS, DECKS_LAYOUT, EFFECTS, HAKI_COUNTS, card_label
from islandsim.kernel.records import DECKS, WEAKNESSES
from islandsim.phrases import HAKI, NONE, Phrase
from islandsim.roster import BUNDLED_ROSTER, FIGHTERS, ROSTER_LAYOUT
from islandsim.studies.box import box_sheets, shown_box
from islandsim.variant import Variant
from simcore.names import fold
from simcore.result import Entry, Result, Table
from simcore.sheets import Layout, Sheet, SheetRow
from simcore.shell import as_typed
from simcore.words import counted, listed, quoted

_COMMAND = {"command": "island roster"}


def show_roster(variant: Variant) -> Result:
    forms, cards = as_sheets(variant)
    figures = [name for name, setting in variant.settings.declared.items() if setting.group in (FIGHTERS, CARDS)]
    assumed, box = sum(map(variant.is_assumed, figures)), shown_box(variant)
    findings = [
        f"{_source(variant.roster.sheet)}: {counted(len(variant.fighters), 'fighter')}, "
        f"with {counted(len(forms.rows), 'form')} in all.{_other_names(variant.roster.sheet)}",
        f"{_source(variant.decks.sheet)}: {counted(len(cards.rows), 'different card')}, "
        f"in decks of {_deck_sizes(variant)}.{_other_names(variant.decks.sheet)}",
        f"? marks what is assumed: {counted(assumed, 'figure')}." if assumed else "",
        *box.findings,
        variant.settings.told_changes().replace("Played with", "Shown with", 1),
    ]
    return Result(
        "Adventure Island: the sheets as they were understood",
        findings=list(filter(None, findings)),
        summaries=[
            _summary("Fighters", forms, "crew", "initiative", "attack", "defence", "energies"),
            _summary("Abilities", forms, "ability 1", "ability 2"),
            _summary("Haki and weaknesses", forms, "haki", "weaknesses"),
            _summary("Cards", cards, "deck", "count", "effect", "needs", "crew"),
            *box.summaries,
        ],
        tables=[Table("roster", forms.rows), Table("decks", cards.rows), *box.tables],
        keys={"roster": forms.rows, "decks": cards.rows, **box.keys},
        settings={**_COMMAND, **variant.as_json()},
    )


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
    roster, decks, *box = map(as_typed, files)
    what = f"{counted(len(variant.fighters), 'fighter')}, {counted(len(variant.cards), 'different card')} and the box"
    findings = [
        f"Wrote {what} to {listed(dict.fromkeys(files))}.",
        f"Edit them, then run: simulate island matchups --roster {roster} --decks {decks}",
    ]
    if roster not in box:
        findings.append(f"For whole games, add each other file that you have edited, like this: --box {box[0]}")
    else:
        findings.append("The same options bring the rest of the box to `island story` and `island crews`.")
    groups = {FIGHTERS, CARDS, *(part.title for part in PARTS)}
    if rules := [name for name in variant.settings.changes if variant.settings.declared[name].group not in groups]:
        findings.append(f"A sheet holds no rules, so give {listed(rules)} to --set again.")
    return Result(
        "Adventure Island: sheets to start from",
        findings=findings,
        keys={"exported": dict(zip(("roster", "decks", *(part.name for part in PARTS)), map(str, files), strict=True))},
        settings={**_COMMAND, **variant.as_json()},
    )


def list_phrases() -> Result:
    tables = phrase_tables()
    return Result(
        "Adventure Island: what a sheet may say",
        findings=[
            'Write a phrase with your own number. A card has one; anything else may join several with "and".',
            "End any cell with ? to mark it as assumed.",
        ],
        summaries=tables,
        tables=tables,
        keys={
            key: [{heading.lower(): entry for heading, entry in row.items()} for row in table.rows]
            for key, table in zip(("abilities", "effects", "tokens_and_events", "words"), tables, strict=True)
        },
        settings=_COMMAND,
    )


def phrase_tables() -> list[Table]:
    words = {"haki": HAKI, "weaknesses": WEAKNESSES, "deck": DECKS, "needs": HAKI + HAKI_COUNTS}
    words |= {"kind": KINDS, "plays in": MODES, "side": SIDES}
    return [
        _phrases("Abilities", PHRASES),
        _phrases("Effects of cards", EFFECTS),
        _phrases("Effects of tokens and events", HAPPENINGS),
        Table("Words", [{"Column": column, "Words": ", ".join(known)} for column, known in words.items()]),
    ]


def _phrases(name: str, phrases: Sequence[Phrase]) -> Table:
    rows: list[dict[str, Entry]] = [
        {"Phrase": each.example, "Most": each.most if each.most > 1 else None, "Meaning": each.meaning}
        for each in phrases
    ]
    return Table(name, rows)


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


def _summary(name: str, sheet: Table, *columns: str) -> Table:
    """Lists gain spaces, at which they can wrap."""
    filled = [column for column in columns if any(row[column] != "" for row in sheet.rows)]
    rows = [
        {
            "Name": f"{row['name']} {row.get('transformation', '')}".strip(),
            **{column.capitalize(): _readable(column, row[column]) for column in filled},
        }
        for row in sheet.rows
    ]
    return Table(name, rows if filled else [])


def _readable(column: str, entry: Entry) -> str:
    return str(entry).replace("/", ", ") if column in ("haki", "weaknesses", "needs") else str(entry)


def _source(sheet: Sheet) -> str:
    return {BUNDLED_ROSTER: "The bundled roster", BUNDLED_DECKS: "The bundled decks"}.get(sheet.path, str(sheet))


def _other_names(sheet: Sheet) -> str:
    others = [f"{quoted(heading)} as {name}" for name, heading in sheet.headings.items() if fold(heading) != name]
    return f" Read {listed(others)}." if others else ""


def _deck_sizes(variant: Variant) -> str:
    return listed(f"{sum(card.count for card in variant.cards if card.deck == deck):,} {deck}" for deck in DECKS)
