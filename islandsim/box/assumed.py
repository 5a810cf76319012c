"""Which of the box's stand-ins a mode rests on. A figure that cannot touch that mode is left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from islandsim.box import parts
from islandsim.box.cells import Cells, Row
from islandsim.box.content import MARINES, Crew, Event, Token
from islandsim.box.parts import BOARD, CREWS, EVENTS, IN_STORY, ISLANDS, MISSIONS, PARTS, SHIPS, TOKENS, Part
from islandsim.figures import Figure
from islandsim.modes.rules import SHARED
from islandsim.variant import Variant
from simcore.inputs.names import fold
from simcore.words import counted, listed


@dataclass(frozen=True)
class Share:
    """Of one sheet, by the names of their settings."""

    sheet: str
    figures: Sequence[str]  # that matter to the mode
    assumed: Sequence[str]


def shares(variant: Variant, mode: str) -> list[Share]:
    """One for each sheet. `mode` is "story" or "crews"."""
    found = []
    for part in PARTS:
        names = [part.setting(row.name, figure) for row, figure in _figures(variant, mode, part)]
        found.append(Share(part.name, names, list(filter(variant.is_assumed, names))))
    return found


def assumed(variant: Variant, mode: str) -> list[str]:
    """A sentence for each sheet that has stand-ins, one for copies, and one for borrowed fighters."""
    sentences = [_about_sheet(part, _figures(variant, mode, part)) for part in PARTS]
    return list(filter(None, [*sentences, _about_copies(variant, mode), _about_borrowed(variant, mode)]))


def known_members(crew: Crew) -> Sequence[str]:
    """Without the copies that fill it up."""
    return crew.members[: len(crew.members) - crew.copies]


def own_members(crew: Crew) -> list[str]:
    """Without those that it has only from a deck of enemies."""
    return list((Counter(crew.members) - Counter(crew.from_deck)).elements())


def cast(variant: Variant, mode: str) -> list[str]:
    """Those of `Box.fighters` who can come to fight in this mode."""
    box, drawn = variant.box, _decks_in_use(variant, mode)
    foes = [*(square.foes for square in box.board), *(box.enemy_decks[deck] for deck in drawn)]
    names = {name for each in foes for name in each.fighters}
    names.update(*(crew.members for crew in crews_in(variant, mode)))
    return [name for name in box.fighters if name in names]


def crews_in(variant: Variant, mode: str) -> Sequence[Crew]:
    return variant.box.story_crews if mode == IN_STORY else variant.box.crews


def _decks_in_use(variant: Variant, mode: str) -> set[str]:
    cards: list[Token | Event] = [*variant.box.tokens, *variant.box.events]
    dealt = [card for card in cards if (card.in_story if mode == IN_STORY else card.in_battle)]
    of_crews = (crew.deck for crew in crews_in(variant, mode) if crew.deck)
    return {MARINES, *of_crews, *(card.effect.fight for card in dealt if card.effect.fight)}


def _figures(variant: Variant, mode: str, part: Part) -> list[tuple[Row, Figure]]:
    rows = Cells(variant.box_sheets, variant.settings, variant.fighters).rows(part)
    return [(row, figure) for row in rows for figure in _that_matter(variant, mode, row)]


def _that_matter(variant: Variant, mode: str, row: Row) -> Iterator[Figure]:
    is_story, crews = mode == IN_STORY, crews_in(variant, mode)
    if row.part is BOARD:
        yield from (parts.KIND, parts.LOG_POSE_CARDS)
    elif row.part is ISLANDS:
        is_deck = fold(row.name) in map(fold, variant.box.enemy_decks)
        if not is_deck or fold(row.name) in map(fold, _decks_in_use(variant, mode)):
            yield from (parts.CHARACTERS, parts.ARE_MARINES)
        if not is_deck and variant.settings[f"{SHARED}mission_needs"] == "the_boss":
            yield parts.BOSS
    elif row.part is CREWS and any(crew.name == row.name for crew in crews):
        yield from (parts.CAPTAIN, parts.SIZE, parts.SHIP)
        yield from (figure for figure in (parts.PLAYS_IN, parts.ALSO, parts.DRAWN_FROM) if row.row[figure.column])
    elif row.part is MISSIONS and any(mission.name == row.name for mission in variant.box.missions):
        yield from [parts.SQUARE] if is_story else (parts.SQUARE, parts.MISSION_POINTS)
    elif row.part in (TOKENS, EVENTS):
        yield (count := parts.STORY_COUNT if is_story else parts.CREWS_COUNT)
        if row.number(count):
            yield from [parts.EFFECT] if is_story or row.part is EVENTS else (parts.TOKEN_POINTS, parts.EFFECT)
    elif row.part is SHIPS and row.text(parts.SIDE) == parts.MARINE_SHIP:
        yield parts.CANNONBALLS
    elif row.part is SHIPS and any(crew.ship.name == row.name for crew in crews):
        yield from (parts.SPACES, parts.DODGES)
        yield from [parts.LOG_POSE_DRAWS] if is_story else (parts.REROLLS, parts.CANNONBALLS)


def _about_sheet(part: Part, figures: Sequence[tuple[Row, Figure]]) -> str:
    rows = {
        column.column: [row.name for row, figure in figures if figure is column and row.is_assumed(figure)]
        for column in part.figures
    }
    many = "islands or decks" if part is ISLANDS else part.what
    which = [
        f"{column} for {f'{len(names)} {many}' if names[1:] else names[0]}" for column, names in rows.items() if names
    ]
    count = sum(map(len, rows.values()))
    verb = "is" if count == 1 else "are"
    return f"{part.title}: {count} of {counted(len(figures), 'figure')} {verb} assumed ({listed(which)})." * bool(count)


def _about_copies(variant: Variant, mode: str) -> str:
    crews = crews_in(variant, mode)
    padded = [crew for crew in crews if crew.copies]
    if len(padded) > 2:
        copies, members = sum(crew.copies for crew in crews), sum(crew.size for crew in crews)
        return f"Of the crews' {members} characters, {copies} are not known: each is a copy of its crew's weakest."
    which = (f"{crew.name} with {counted(crew.copies, 'copy', 'copies')} of {crew.members[-1]}" for crew in padded)
    return f"For want of their real cards, crews are filled up: {listed(which)}." * bool(padded)


def _about_borrowed(variant: Variant, mode: str) -> str:
    names = [name for name in cast(variant, mode) if name not in variant.fighters]
    verb = "is" if len(names) == 1 else "are"
    return f"Not in your roster, {listed(names, most=5)} {verb} borrowed from the bundled one." * bool(names)
