"""The box as `island roster` shows and exports it."""

from collections import Counter
from collections.abc import Sequence

from islandsim.box.assumed import known_members
from islandsim.box.content import Box, Crew, Event, Token
from islandsim.box.parts import PARTS, Part
from islandsim.phrases import NONE
from islandsim.variant import Variant
from simcore.inputs.errors import InputError, notices
from simcore.result import Entry, Result, Table
from simcore.words import counted, listed

_HEADING = "The box"


def box_sheets(variant: Variant) -> list[Table]:
    """The figures now in force, in the order of the designer's rows. They read back the same."""
    if variant.box_sheets.complaints:
        raise InputError("\n".join(variant.box_sheets.complaints))
    return [box_sheet(variant, part) for part in PARTS]


def box_sheet(variant: Variant, part: Part) -> Table:
    rows = [
        {
            part.noun: name,
            **{each.column: _cell(variant, part.setting(name, each), row[each.column]) for each in part.figures},
            "notes": row["notes"],
        }
        for name, row in variant.box_sheets.rows(part).items()
    ]
    return Table(part.title, rows)


def _cell(variant: Variant, setting: str, typed: str) -> Entry:
    return variant.marked(setting) if typed or setting in variant.settings.changes else ""


def shown_box(variant: Variant) -> Result:
    """A box that the designer did not ask about is no reason to withhold the roster."""
    try:
        box = variant.box
    except InputError as error:
        groups = {variant.settings.declared[name].group for name in variant.settings.changes}
        if variant.box_sheets.were_asked_for or any(part.title in groups for part in PARTS):
            raise
        notices.warning(f"Single fights can be played, but not whole games. {error}")
        return Result(_HEADING, findings=[])
    borrowed = [name for name in box.fighters if name not in variant.fighters]
    tables = [Table(part.name, box_sheet(variant, part).rows) for part in PARTS]
    return Result(
        _HEADING,
        findings=[
            f"For whole games, {_sources(variant)}.",
            *[f"They borrow {listed(borrowed, most=5)} from the bundled roster."] * bool(borrowed),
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
        {"Sheet": part.title, "Holds": words, "Assumed": _assumed(variant, part)}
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
