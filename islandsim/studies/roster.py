"""`island roster`: the designer's sheets as they were read, the same written out, and what a sheet may say."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from islandsim.content.assumptions import known_members
from islandsim.content.box.components import KINDS, Box, Crew, Event, Token
from islandsim.content.box.parts import HAPPENINGS, MODES, PARTS, SIDES, Part
from islandsim.content.cells import HAKI, NONE, UNKNOWN
from islandsim.content.decks import BUNDLED_DECKS, CARDS, DECKS_LAYOUT, HAKI_COUNTS, card_label
from islandsim.content.exports import LAYOUTS
from islandsim.content.language.listing import Wording, card_wordings, effect_wordings, qualifier_wordings
from islandsim.content.roster import ABILITY_COLUMNS, BUNDLED_ROSTER, FIGHTERS, ROSTER_LAYOUT
from islandsim.content.variant import Variant
from islandsim.fights.records import DECKS, WEAKNESSES
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import fold
from simcore.inputs.sheets import Layout, Sheet, SheetRow
from simcore.result import Entry, Result, Table
from simcore.words import as_typed, counted, listed, quoted


def show_roster(variant: Variant) -> Result:
    """The roster, the decks and the box, as they were understood."""
    (forms, cards), readings = _as_understood(variant), _readings(variant)
    if variant.expansion.sheets:
        return _show_expansion(variant, forms, cards, readings)
    figures = [name for name, setting in variant.settings.declared.items() if setting.group in (FIGHTERS, CARDS)]
    assumed, box = sum(map(variant.is_assumed, figures)), _shown_box(variant)
    findings = [
        f"{_source(variant.roster.sheet)}: {counted(len(variant.fighters), 'fighter')}, "
        f"with {counted(len(forms.rows), 'form')} in all.{_other_names(variant.roster.sheet)}",
        f"{_source(variant.decks.sheet)}: {counted(len(cards.rows), 'different card')}, "
        f"in decks of {_deck_sizes(variant)}.{_other_names(variant.decks.sheet)}",
        f"? marks our guesses: {counted(assumed, 'figure')}." if assumed else "",
        *box.findings,
    ]
    sheets = {"roster": forms.rows, "decks": cards.rows} | {table.name: table.rows for table in box.tables}
    return Result(
        "Adventure Island: the sheets as they were understood",
        answer=list(filter(None, findings)),
        changes=variant.settings.told_changes().replace("Played with", "Shown with", 1),
        summaries=[*_summaries(forms, cards, readings), *box.summaries],
        tables=[Table(name, rows, set_name="sheets") for name, rows in sheets.items()],
        keys={"roster": forms.rows, "decks": cards.rows, "readings": readings, **box.keys},
        settings={"command": "island roster", **variant.as_json()},
    )


def _show_expansion(variant: Variant, forms: Table, cards: Table, readings: Sequence[dict[str, Entry]]) -> Result:
    """Only the added cards are shown. The files and the JSON have all."""
    expansion = variant.expansion
    own_forms = Table(forms.name, [row for row in forms.rows if row["name"] in expansion.fighters])
    own_cards = Table(cards.name, [row for row in cards.rows if row["name"] in expansion.cards])
    labels = {label.replace("@", " ") for label in expansion.rows} | set(expansion.cards)
    printed = {fold(row["name"]) for row in (*variant.roster.sheet.rows, *variant.decks.sheet.rows)}
    replacing = [name for name in (*expansion.fighters, *expansion.cards) if fold(name) in printed]
    counts = f"{counted(len(expansion.fighters), 'fighter')} and {counted(len(expansion.cards), 'different card')}"
    sheets, box = {"roster": forms.rows, "decks": cards.rows}, _shown_box(variant)
    return Result(
        "Adventure Island: your expansion as it was understood",
        answer=[
            f"It has {counts}, from {listed(dict.fromkeys(each.path for each in expansion.sheets))}.",
            *([f"It replaces the printed {listed(replacing, most=8)}."] if replacing else []),
        ],
        changes=variant.settings.told_changes().replace("Played with", "Shown with", 1),
        summaries=_summaries(own_forms, own_cards, [row for row in readings if row["name"] in labels]),
        tables=[Table(name, rows, set_name="sheets") for name, rows in sheets.items()],
        keys={**sheets, "readings": readings, **box.keys},
        settings={"command": "island roster", **variant.as_json()},
    )


def _summaries(forms: Table, cards: Table, readings: Sequence[dict[str, Entry]]) -> list[Table]:
    return [
        Table(
            "How the words were read",
            [{key.capitalize(): row[key] for key in ("name", "typed", "read as")} for row in readings],
        ),
        _summary("Fighters", forms, "crew", "initiative", "attack", "defence", "energies"),
        _summary("Abilities", forms, "ability 1", "ability 2"),
        _summary("Haki and weaknesses", forms, "haki", "weaknesses"),
        _summary("Cards", cards, "deck", "count", "effect", "needs", "crew"),
    ]


def _reworded(variant: Variant) -> Iterator[tuple[str, SheetRow, str]]:
    """Each ability or effect that is said back in other words than were typed: its owner's label, row and column."""
    cells = [(label, row, column) for label, row in variant.roster.in_order() for column in ABILITY_COLUMNS]
    for label, row, column in (
        *cells,
        *((card_label(name), row, "effect") for name, row in variant.decks.rows.items()),
    ):
        setting = f"{label}.{column.replace(' ', '')}"
        said = str(variant.settings[setting])
        if (
            setting not in variant.settings.changes
            and said != NONE
            and fold(row[column]).rstrip(f" .{UNKNOWN}") != fold(said)
        ):
            yield label, row, column


def _readings(variant: Variant) -> list[dict[str, Entry]]:
    return [
        {
            "name": row["name"] if column == "effect" else label.replace("@", " "),
            "column": column,
            "typed": row[column],
            "read as": _cell(variant, label, column),
        }
        for label, row, column in _reworded(variant)
    ]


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


_HEADING = "The box"


def _box_sheets(variant: Variant) -> list[Table]:
    """The figures now in force, in the order of the designer's rows. They read back the same."""
    if variant.box_sheets.complaints:
        raise InputError("\n".join(variant.box_sheets.complaints))
    return [box_sheet(variant, part) for part in PARTS]


def box_sheet(variant: Variant, part: Part) -> Table:
    rows = [
        {
            part.noun: name,
            **{each.column: _box_cell(variant, part.setting(name, each), row[each.column]) for each in part.figures},
            "notes": row["notes"],
        }
        for name, row in variant.box_sheets.rows(part).items()
    ]
    return Table(part.title, rows)


def _box_cell(variant: Variant, setting: str, typed: str) -> Entry:
    return variant.marked(setting) if typed or setting in variant.settings.changes else ""


def _shown_box(variant: Variant) -> Result:
    """A box that the designer did not ask about is no reason to withhold the roster."""
    try:
        box = variant.box
    except InputError as error:
        groups = {variant.settings.declared[name].group for name in variant.settings.changes}
        if variant.box_sheets.were_asked_for or any(part.title in groups for part in PARTS):
            raise
        notices.warning(f"Single fights can be played, but not whole games. {error}")
        return Result(_HEADING, answer=[])
    borrowed = [name for name in box.fighters if name not in variant.fighters]
    tables = [Table(part.name, box_sheet(variant, part).rows) for part in PARTS]
    return Result(
        _HEADING,
        answer=[
            f"For whole games, {_sources(variant)}.",
            *([f"They borrow {listed(borrowed, most=5)} from the bundled roster."] if borrowed else []),
        ],
        summaries=[_overview(variant, box), _crews(box)],
        tables=tables,
        keys={"box": {table.name: table.rows for table in tables}},
    )


def _sources(variant: Variant) -> str:
    own: dict[str, list[str]] = {}
    for part in filter(variant.box_sheets.is_own, PARTS):
        own.setdefault(str(variant.box_sheets.sheets[part].path), []).append(part.name)
    clauses = [f"{file} gives the {listed(names)}" for file, names in own.items()]
    if sum(map(len, own.values())) < len(PARTS):
        clauses.append("the other sheets are the bundled ones" if own else "the box is the bundled one")
    return "; ".join(clauses)


def _overview(variant: Variant, box: Box) -> Table:
    kinds = Counter(square.kind for square in box.board)
    cards = [len(square.foes.fighters) for square in box.board if square.foes.fighters]
    decks = (f"{name} {len(deck.fighters)}" for name, deck in box.enemy_decks.items())
    ships = dict.fromkeys(crew.ship.name for crew in (*box.story_crews, *box.crews))
    holds = [
        f"{listed(f'{count} {kind}' for kind, count in kinds.most_common())} squares; "
        f"{counted(sum(square.log_pose for square in box.board), 'Log Pose card')}",
        f"{counted(sum(cards), 'card')} on {counted(len(cards), 'square')}; decks of {listed(decks)}",
        f"{counted(len(box.crews), 'crew')} for Battle Crews, and the two of Story mode",
        counted(len(box.missions), "mission"),
        _copies(box.tokens),
        f"{listed(ships, most=5)}; {counted(len(box.marine_ships), 'Marine ship')}",
        _copies(box.events),
    ]
    rows: list[dict[str, Entry]] = [
        {"Sheet": part.title, "Holds": words, "Guesses": _assumed(variant, part)}
        for part, words in zip(PARTS, holds, strict=True)
    ]
    return Table(_HEADING, rows, "--export writes every row.")


def _copies(cards: Sequence[Token | Event]) -> str:
    story, battle = sum(card.in_story for card in cards), sum(card.in_battle for card in cards)
    return f"{story} in Story mode and {battle} in Battle Crews"


def _assumed(variant: Variant, part: Part) -> str:
    names = [name for name, setting in variant.settings.declared.items() if setting.group == part.title]
    return f"{count} of {len(names)}" if (count := sum(map(variant.is_assumed, names))) else NONE


def _crews(box: Box) -> Table:
    crews = {crew.name: crew for crew in (*box.story_crews, *box.crews)}
    rows: list[dict[str, Entry]] = [
        {"Crew": name, "Members, the captain first": _members(crew)} for name, crew in crews.items()
    ]
    return Table("Crews", rows)


def _members(crew: Crew) -> str:
    known = known_members(crew)
    copies = [f"{counted(crew.copies, 'copy', 'copies')} of {crew.members[-1]}"] if crew.copies else []
    if len(known) <= crew.size:
        return listed([*known, *copies])
    return f"{listed(known)}; {crew.size} of them play" + ("" if crew.keeps_captain else ", led by the first")


def as_sheets(variant: Variant) -> tuple[Table, Table]:
    """The figures now in force, in the designer's own words and order of rows. They read back the same."""
    return _as_understood(variant, {(label, column) for label, _, column in _reworded(variant)})


def _as_understood(variant: Variant, kept: Collection[tuple[str, str]] = ()) -> tuple[Table, Table]:
    """But for the cells that are `kept` as typed, each given by its row's label and its column."""

    def cells(layout: Layout, name: str, label: str, row: SheetRow) -> dict[str, Entry]:
        columns = [column.name for column in layout.columns[1:-1]]
        figures = {each: row[each] if (label, each) in kept else _cell(variant, label, each) for each in columns}
        return {"name": name, **figures, "notes": row["notes"]}

    names = {label: name for name, labels in variant.roster.labels.items() for label in labels}
    forms = variant.roster.in_order()
    cards = variant.decks.rows.items()
    return (
        Table("Roster", [cells(ROSTER_LAYOUT, names[label], label, row) for label, row in forms]),
        Table("Decks", [cells(DECKS_LAYOUT, name, card_label(name), row) for name, row in cards]),
    )


def all_sheets(variant: Variant) -> list[Table]:
    return [*as_sheets(variant), *_box_sheets(variant)]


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
        answer=findings,
        keys={"exported": dict(zip(LAYOUTS, map(str, files), strict=True))},
        settings={"command": "island roster", **variant.as_json()},
    )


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


def list_phrases() -> Result:
    tables = phrase_tables()
    return Result(
        "Adventure Island: what a sheet may say",
        answer=[
            "Type an ability or a card as it is printed. It is said back in these wordings, with your own numbers.",
            'Join effects with "and" or "or". A qualifier that opens a sentence covers all its effects.',
            "End any cell with ? to mark it as a guess.",
        ],
        summaries=tables,
        tables=tables,
        keys={
            key: [{heading.lower(): entry for heading, entry in row.items()} for row in table.rows]
            for key, table in zip(
                ("abilities", "qualifiers", "effects", "tokens_and_events", "words"), tables, strict=True
            )
        },
        settings={"command": "island roster"},
    )


def phrase_tables() -> list[Table]:
    words = {"haki": HAKI, "weaknesses": WEAKNESSES, "deck": DECKS, "needs": HAKI + HAKI_COUNTS}
    words |= {"kind": KINDS, "plays in": MODES, "side": SIDES}
    return [
        _phrases("Abilities", effect_wordings()),
        _phrases("Qualifiers", qualifier_wordings()),
        _phrases("Effects of cards", card_wordings()),
        _phrases(
            "Effects of tokens and events", (Wording("", each.example, each.most, each.meaning) for each in HAPPENINGS)
        ),
        Table("Words", [{"Column": column, "Words": ", ".join(known)} for column, known in words.items()]),
    ]


def _phrases(name: str, phrases: Iterable[Wording]) -> Table:
    rows: list[dict[str, Entry]] = [
        {"Phrase": each.example, "Most": each.most if each.most > 1 else None, "Meaning": each.meaning}
        for each in phrases
    ]
    return Table(name, rows)
