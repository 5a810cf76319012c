"""Is my sheet read as I meant it?"""

from islandsim.decks import BUNDLED_DECKS, CARDS
from islandsim.kernel.records import DECKS
from islandsim.roster import BUNDLED_ROSTER, FIGHTERS
from islandsim.studies.roster.box import shown_box
from islandsim.studies.roster.sheets import as_sheets
from islandsim.variant import Variant
from simcore.inputs.names import fold
from simcore.inputs.sheets import Sheet
from simcore.result import Entry, Result, Table
from simcore.words import counted, listed, quoted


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
        settings={"command": "island roster", **variant.as_json()},
    )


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
