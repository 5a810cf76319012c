"""Who is in each crew."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from islandsim.box import parts
from islandsim.box.cells import Cells, Fighters, Row, bundled_fighters
from islandsim.box.content import Crew, Foes, Ship
from islandsim.box.parts import CREWS, IN_BATTLE, IN_NEW_WORLD, IN_STORY
from islandsim.box.values import STRONGEST
from islandsim.modes.limits import MAX_CREWS, MAX_MEMBERS
from islandsim.phrases import NONE, items_of
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import find, fold, unknown
from simcore.words import listed, quoted


def playing(cells: Cells, mode: str) -> list[Row]:
    return [row for row in cells.rows(CREWS) if mode in items_of(row.text(parts.PLAYS_IN))]


def battle_crews(cells: Cells, ships: Mapping[str, Ship], decks: Mapping[str, Foes]) -> list[Crew]:
    own, rows = _by_crew(cells.roster), []
    for row in playing(cells, IN_BATTLE):
        is_empty = fold(row.name) not in own and row.text(parts.ALSO) == NONE
        if (
            row.text(parts.DRAWN_FROM) != NONE
            or fold(row.name) in own
            or not (is_empty or fold(row.name) in _by_crew(bundled_fighters()))
        ):
            rows.append(row)
        elif fold(row.name) in _by_crew(bundled_fighters()):
            notices.warning(f"{row.name} is left out of Battle Crews: no fighter of the roster is in that crew.")
        else:
            row.complain(None, _no_such_crew(cells, row))
    if unlisted := own.keys() - {fold(row.name) for row in cells.rows(CREWS)}:
        names = sorted(cells.roster[own[key][0]][0].crew for key in unlisted)
        notices.warning(f"{cells.source(CREWS)} has no row for {listed(names, 'or', 8)}, so they do not play.")
    cells.check_count(CREWS, rows, "crews for Battle Crews", MAX_CREWS)
    crews = (_crew(row, own.get(fold(row.name), ()), ships, _deck(row, decks)) for row in rows[:MAX_CREWS])
    return [_padded(cells, crew) for crew in crews if crew]


def story_crews(cells: Cells, ships: Mapping[str, Ship]) -> tuple[Crew, Crew] | None:
    """With none, a problem has been noted."""
    early, late = (_story_crew(cells, mode, ships) for mode in (IN_STORY, IN_NEW_WORLD))
    if not (early and late):
        return None
    if early.size != late.size:
        advice = f"It must equal the size of {early.name}, {early.size}: the two are sides of the same cards."
        playing(cells, IN_NEW_WORLD)[0].complain(parts.SIZE, advice)
    pairs = _pairs(early.members[1:], late.members[1:])
    return _cut(cells, early, list(pairs)), _cut(cells, late, list(pairs.values()))


def _by_crew(fighters: Fighters) -> dict[str, list[str]]:
    crews: dict[str, list[str]] = {}
    for name, forms in fighters.items():
        if forms[0].crew != NONE:
            crews.setdefault(fold(forms[0].crew), []).append(name)
    return crews


def _no_such_crew(cells: Cells, row: Row) -> InputError:
    known = {forms[0].crew for forms in cells.roster.values()} - {NONE}
    return unknown(row.name, sorted(known), "crew in the roster", 'Or name its members under "also".')


def _story_crew(cells: Cells, mode: str, ships: Mapping[str, Ship]) -> Crew | None:
    rows = playing(cells, mode)
    if len(rows) != 1:
        found = f"{listed((row.name for row in rows), most=8)} do" if rows else "none does"
        cells.complain(CREWS, f'One crew must have {quoted(mode)} under "plays in", but {found}.')
        return None
    row, key = rows[0], fold(rows[0].name)
    members = _by_crew(cells.roster).get(key) or _by_crew(bundled_fighters()).get(key, [])
    if not members and row.text(parts.ALSO) == NONE:
        row.complain(None, _no_such_crew(cells, row))
        return None
    if row.text(parts.DRAWN_FROM) != NONE:
        row.complain(parts.DRAWN_FROM, "A crew of Story mode is not drawn. Leave the cell blank.")
    crew = _crew(row, members, ships, None)
    if crew and not crew.ship.log_pose:
        row.complain(parts.SHIP, f"{crew.ship.name} draws no Log Pose card, so it cannot sail in Story mode.")
    return crew


def _deck(row: Row, decks: Mapping[str, Foes]) -> tuple[str, Foes] | None:
    if row.text(parts.DRAWN_FROM) == NONE:
        return None
    try:
        name = find(row.text(parts.DRAWN_FROM), decks, "deck of enemies", "A deck is a row of the islands.")
    except InputError as error:
        row.complain(parts.DRAWN_FROM, error)
        return None
    return name, decks[name]


def _from_deck(cells: Cells, own: Collection[str], deck: Foes) -> list[str]:
    """Its cards beside the crew's own. Where they are stand-ins, each of those takes the place of the strongest."""
    others = cells.by_strength(list((Counter(deck.fighters) - Counter(own)).elements()))
    surplus = len(own) + len(others) - len(deck.fighters)
    return others[surplus:] if deck.is_assumed else others


def _crew(row: Row, own: Sequence[str], ships: Mapping[str, Ship], deck: tuple[str, Foes] | None) -> Crew | None:
    """With its known members only: the captain, and then the rest from the strongest down."""
    cells = row.cells
    named = [*filter(None, (cells.fighter(name, [name]) for name in own)), *row.fighters(parts.ALSO)]
    members = cells.by_strength(set(named))
    cells.check_count(CREWS, members, f"fighters in {row.name}", MAX_MEMBERS)
    from_deck = _from_deck(cells, members, deck[1]) if deck else []
    members = cells.by_strength([*members, *from_deck])
    if row.text(parts.CAPTAIN) == NONE:
        row.complain(parts.CAPTAIN, "Name the captain, or leave it blank for the strongest.")
    captain = row.leader(parts.CAPTAIN, members)
    try:
        ship = ships[find(row.text(parts.SHIP), ships, "crew's ship")]
    except InputError as error:
        row.complain(parts.SHIP, error)
        return None
    if captain is None:
        return None
    members.remove(captain)
    crew = Crew(row.name, (captain, *members), row.number(parts.SIZE), 0, ship)
    if deck is None:
        return crew
    return replace(
        crew, deck=deck[0], from_deck=tuple(from_deck), keeps_captain=fold(row.text(parts.CAPTAIN)) != STRONGEST
    )


def _padded(cells: Cells, crew: Crew) -> Crew:
    """A captain who is alone is the only card that there is to copy."""
    weakest = cells.by_strength(crew.members[1:] or crew.members)[-1]
    copies = max(0, crew.size - len(crew.members))
    return replace(crew, members=(*crew.members, *[weakest] * copies), copies=copies)


def _pairs(early: Sequence[str], late: Sequence[str]) -> dict[str, str]:
    """The New World card of each character who has one."""
    waiting = {_character(name): name for name in reversed(late)}
    return {name: waiting.pop(_character(name)) for name in early if _character(name) in waiting}


def _character(name: str) -> str:
    return fold(re.sub(r"\(.*?\)|\bnew world\b", "", fold(name))).strip(" -,")


def _cut(cells: Cells, crew: Crew, matched: Sequence[str]) -> Crew:
    """To its size, with those who have a card on both sides first."""
    members = list(dict.fromkeys([crew.members[0], *matched, *crew.members]))
    if left_out := members[crew.size :]:
        notices.warning(f"{crew.name} has a size of {crew.size}, so Story mode is played without {listed(left_out)}.")
    return _padded(cells, replace(crew, members=tuple(members[: crew.size])))
