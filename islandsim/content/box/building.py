"""From the sheets and the settings to a `Box`, with who is in each crew. What a kernel has no room for is refused."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from islandsim.content.box import parts
from islandsim.content.box.components import (
    MARINES,
    Box,
    Crew,
    Effect,
    Event,
    Foes,
    Mission,
    Ship,
    Square,
    Token,
    coordinates,
)
from islandsim.content.box.parts import (
    ALL,
    BOARD,
    CREWS,
    EVENTS,
    IN_BATTLE,
    IN_NEW_WORLD,
    IN_STORY,
    ISLANDS,
    MISSIONS,
    SHIPS,
    STRONGEST,
    TOKENS,
    is_coordinates,
    parse_effect,
    square_of,
)
from islandsim.content.box.rows import BoxReader, Fighters, Row, bundled_fighters
from islandsim.content.box.sheets import BoxSheets
from islandsim.content.cells import NONE, items_of, tidied
from islandsim.modes import rules
from islandsim.modes.rules import MAX_CREWS, MAX_MEMBERS
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import find, fold, nearest, unknown
from simcore.inputs.settings import Settings
from simcore.words import listed, quoted


def build_box(sheets: BoxSheets, settings: Settings, roster: Fighters) -> Box:
    """The box with the figures now in force. Its problems are raised together, as one `InputError`."""
    reader = BoxReader(sheets, settings, roster)
    reader.refuse_problems()
    islands, decks = _islands_and_decks(reader)
    board = _board(reader, islands)
    crew_ships, marine_ships = _ships(reader)
    missions = [_mission(row) for row in _missions_in_play(reader)]
    tokens = [_token(row, decks) for row in _rows(reader, TOKENS, rules.MAX_TOKENS)]
    events = [_event(row, decks) for row in _rows(reader, EVENTS, rules.MAX_EVENTS)]
    crews, story = _battle_crews(reader, crew_ships, decks), _story_crews(reader, crew_ships)
    reader.check_count(ISLANDS, reader.cast, "different fighters on the islands and in the crews", rules.MAX_CAST)
    reader.refuse_problems()
    assert story is not None
    cast = {name: reader.cast[name] for name in sorted(reader.cast, key=fold)}
    box = Box(board, decks, missions, tokens, events, marine_ships, crews, story, cast)
    _notice_idle_cards(box)
    return box


def _rows(reader: BoxReader, part: parts.Part, most: int) -> list[Row]:
    reader.check_count(part, rows := reader.rows(part), f"different {part.what}", most)
    return rows


def _islands_and_decks(reader: BoxReader) -> tuple[dict[int, Foes], dict[str, Foes]]:
    """A row is a square's if it has its coordinates or its name."""
    squares = {fold(row.text(parts.NAME)): row.name for row in reader.rows(BOARD)}
    islands: dict[int, Foes] = {}
    decks: dict[str, Foes] = {}
    for row in reader.rows(ISLANDS):
        place = row.name if is_coordinates(row.name) else squares.get(fold(row.name))
        if place is None:
            decks[MARINES if fold(row.name) == fold(MARINES) else row.name] = replace(_foes(row), boss=None)
            if row.text(parts.CHARACTERS) == NONE:
                row.complain(parts.CHARACTERS, "A deck of enemies needs at least one card.")
        elif square_of(place) in islands:
            row.complain(None, f"Another row is for {place} too. Each square may have one.")
        else:
            islands[square_of(place)] = _foes(row)
    if MARINES not in decks:
        reader.complain(ISLANDS, f"There is no row called {quoted(MARINES)}, the deck that a Marine ship draws from.")
    reader.check_count(ISLANDS, decks, f"decks of enemies ({listed(decks, most=15)})", rules.MAX_ENEMY_DECKS)
    return islands, decks


def _foes(row: Row) -> Foes:
    known_problems = len(row.reader.problems)
    fighters = tuple(sorted(_characters(row), key=fold))
    if len(fighters) > rules.MAX_FOES:
        row.complain(parts.CHARACTERS, f"It has {len(fighters)} cards. A game has room for {rules.MAX_FOES}.")
    if len(row.reader.problems) > known_problems:
        return Foes(fighters)
    are_all_marines = fold(row.text(parts.ARE_MARINES)) == ALL or fold(row.name) == fold(MARINES)
    marines = frozenset(fighters if are_all_marines else row.some_of(parts.ARE_MARINES, fighters))
    return Foes(fighters, row.leader(parts.BOSS, fighters), marines, row.is_assumed(parts.CHARACTERS))


def _characters(row: Row) -> list[str]:
    """Where they are stand-ins, a boss who is named takes the place of the strongest, and a Marine of the weakest."""
    cards = row.fighters(parts.CHARACTERS)
    if not row.is_assumed(parts.CHARACTERS):
        return cards
    bosses, marines = row.named(parts.BOSS), row.named(parts.ARE_MARINES)
    spare = row.reader.by_strength([card for card in cards if card not in (*bosses, *marines)])
    for name in (*bosses, *marines):
        if name not in cards:
            if spare:
                cards.remove(spare.pop(0 if name in bosses else -1))
            cards.append(name)
    return cards


def _board(reader: BoxReader, islands: Mapping[int, Foes]) -> list[Square]:
    board = [
        Square(
            row.name if row.text(parts.NAME) == NONE else row.text(parts.NAME),
            row.text(parts.KIND),
            row.number(parts.LOG_POSE_CARDS),
            Foes() if row.text(parts.KIND) == "empty" else islands.get(square, Foes()),
        )
        for square, row in enumerate(reader.rows(BOARD))
    ]
    for kind, least, rule in (("prison", 1, "One square must"), ("colosseum", 0, "Only one square may")):
        squares = [coordinates(square) for square, each in enumerate(board) if each.kind == kind]
        if not least <= len(squares) <= 1:
            reader.complain(BOARD, f"{rule} be the {kind}, but {f'{listed(squares)} are' if squares else 'none is'}.")
    for half, where in ((board[: rules.NEW_WORLD], "before"), (board[rules.NEW_WORLD :], "in")):
        if not any(square.log_pose for square in half):
            reader.complain(BOARD, f"No Log Pose card leads to a square {where} the New World. At least one must.")
    for square, each in enumerate(board):
        if each.kind == "prison" and not each.foes.fighters and not reader.problems:
            reader.complain(
                ISLANDS, f"{coordinates(square)} is the prison, so it needs characters for a rescuer to fight."
            )
        if each.kind == "empty" and islands.get(square, Foes()).fighters:
            notices.warning(f"{coordinates(square)} is an empty square, so its characters are never met.")
    return board


def _ships(reader: BoxReader) -> tuple[dict[str, Ship], list[Ship]]:
    """Those of the crews, by name, and those of the Marines."""
    figures = (parts.SPACES, parts.LOG_POSE_DRAWS, parts.REROLLS, parts.DODGES, parts.CANNONBALLS)
    of_crews, of_marines = {}, []
    for row in reader.rows(SHIPS):
        ship = Ship(row.name, *map(row.number, figures))
        if row.text(parts.SIDE) == parts.MARINE_SHIP:
            of_marines.append(ship)
        else:
            of_crews[row.name] = ship
            if not ship.spaces:
                row.complain(parts.SPACES, "A crew's ship needs at least 1 space.")
    reader.check_count(SHIPS, of_marines, "Marine ships", rules.MAX_MARINE_SHIPS)
    return of_crews, of_marines


def _missions_in_play(reader: BoxReader) -> list[Row]:
    """One that is only assumed to be out of play comes in once its square or its points are known."""
    rows = [
        row
        for row in reader.rows(MISSIONS)
        if row.text(parts.IN_PLAY) == parts.YES
        or (row.is_assumed(parts.IN_PLAY) and not all(map(row.is_assumed, MISSIONS.needed)))
    ]
    reader.check_count(MISSIONS, rows, "different missions", rules.MAX_MISSIONS)
    return rows


def _mission(row: Row) -> Mission:
    return Mission(row.name, square_of(row.text(parts.SQUARE)), row.number(parts.MISSION_POINTS))


def _token(row: Row, decks: Collection[str]) -> Token:
    counts = row.number(parts.STORY_COUNT), row.number(parts.CREWS_COUNT)
    return Token(row.name, *counts, row.number(parts.TOKEN_POINTS), _effect(row, decks))


def _event(row: Row, decks: Collection[str]) -> Event:
    return Event(row.name, row.number(parts.STORY_COUNT), row.number(parts.CREWS_COUNT), _effect(row, decks))


def _effect(row: Row, decks: Collection[str]) -> Effect:
    effect = parse_effect(row.text(parts.EFFECT))
    if row.number(parts.STORY_COUNT) and (effect.points or effect.davy_back):
        given = {"points": effect.points, "Davy Back Fights": effect.davy_back}
        ignored = listed((name for name, amount in given.items() if amount), "or")
        notices.warning(f"Story mode has no {ignored}, so it ignores that part of the {row.part.noun} {row.name}.")
    if effect.fight is None:
        return effect
    deck = next((name for name in decks if tidied(name) == effect.fight), None)
    if deck is None and (row.number(parts.STORY_COUNT) or row.number(parts.CREWS_COUNT)):
        row.complain(parts.EFFECT, unknown(effect.fight, decks, "deck of enemies", "A deck is a row of the islands."))
    return replace(effect, fight=deck)


def _notice_idle_cards(box: Box) -> None:
    cards: Sequence[Token | Event] = [*box.tokens, *box.events]
    in_use = {MARINES, *(card.effect.fight for card in cards), *(crew.deck for crew in box.crews)}
    for deck in sorted(box.enemy_decks.keys() - in_use):
        alike = nearest(deck, (square.name for square in box.board), most=1)
        hint = f" Did you mean the island {alike[0]}?" if alike else ""
        notices.warning(f"{quoted(deck)} is read as a deck of enemies, but no token or event draws from it.{hint}")
    if bare := [
        coordinates(at) for at, each in enumerate(box.board) if each.kind != "empty" and not each.foes.fighters
    ]:
        notices.warning(f"There are no characters to fight on {listed(bare, 'or', 8)}.")
    if lost := [mission.name for mission in box.missions if not box.board[mission.square].foes.fighters]:
        notices.warning(f"With nobody to beat there, these missions cannot be completed: {listed(lost, most=8)}.")
    if far := [each.name for each in box.missions if not box.board[each.square].log_pose and each.name not in lost]:
        notices.warning(f"In Story mode, no Log Pose card leads to these missions: {listed(far, most=8)}.")


def _playing(reader: BoxReader, mode: str) -> list[Row]:
    return [row for row in reader.rows(CREWS) if mode in items_of(row.text(parts.PLAYS_IN))]


def _battle_crews(reader: BoxReader, ships: Mapping[str, Ship], decks: Mapping[str, Foes]) -> list[Crew]:
    own, rows = _by_crew(reader.roster), []
    for row in _playing(reader, IN_BATTLE):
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
            row.complain(None, _no_such_crew(reader, row))
    if unlisted := own.keys() - {fold(row.name) for row in reader.rows(CREWS)}:
        names = sorted(reader.roster[own[key][0]][0].crew for key in unlisted)
        notices.warning(f"{reader.source(CREWS)} has no row for {listed(names, 'or', 8)}, so they do not play.")
    reader.check_count(CREWS, rows, "crews for Battle Crews", MAX_CREWS)
    crews = (_crew(row, own.get(fold(row.name), ()), ships, _deck(row, decks)) for row in rows[:MAX_CREWS])
    return [_padded(reader, crew) for crew in crews if crew]


def _story_crews(reader: BoxReader, ships: Mapping[str, Ship]) -> tuple[Crew, Crew] | None:
    """With none, a problem has been noted."""
    early, late = (_story_crew(reader, mode, ships) for mode in (IN_STORY, IN_NEW_WORLD))
    if not (early and late):
        return None
    if early.size != late.size:
        advice = f"It must equal the size of {early.name}, {early.size}: the two are sides of the same cards."
        _playing(reader, IN_NEW_WORLD)[0].complain(parts.SIZE, advice)
    pairs = _pairs(early.members[1:], late.members[1:])
    return _cut(reader, early, list(pairs)), _cut(reader, late, list(pairs.values()))


def _by_crew(fighters: Fighters) -> dict[str, list[str]]:
    crews: dict[str, list[str]] = {}
    for name, forms in fighters.items():
        if forms[0].crew != NONE:
            crews.setdefault(fold(forms[0].crew), []).append(name)
    return crews


def _no_such_crew(reader: BoxReader, row: Row) -> InputError:
    known = {forms[0].crew for forms in reader.roster.values()} - {NONE}
    return unknown(row.name, sorted(known), "crew in the roster", 'Or name its members under "also".')


def _story_crew(reader: BoxReader, mode: str, ships: Mapping[str, Ship]) -> Crew | None:
    rows = _playing(reader, mode)
    if len(rows) != 1:
        found = f"{listed((row.name for row in rows), most=8)} do" if rows else "none does"
        reader.complain(CREWS, f'One crew must have {quoted(mode)} under "plays in", but {found}.')
        return None
    row, key = rows[0], fold(rows[0].name)
    members = _by_crew(reader.roster).get(key) or _by_crew(bundled_fighters()).get(key, [])
    if not members and row.text(parts.ALSO) == NONE:
        row.complain(None, _no_such_crew(reader, row))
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


def _from_deck(reader: BoxReader, own: Collection[str], deck: Foes) -> list[str]:
    """Its cards beside the crew's own. Where they are stand-ins, each of those takes the place of the strongest."""
    others = reader.by_strength(list((Counter(deck.fighters) - Counter(own)).elements()))
    surplus = len(own) + len(others) - len(deck.fighters)
    return others[surplus:] if deck.is_assumed else others


def _crew(row: Row, own: Sequence[str], ships: Mapping[str, Ship], deck: tuple[str, Foes] | None) -> Crew | None:
    """With its known members only: the captain, and then the rest from the strongest down."""
    reader = row.reader
    named = [*filter(None, (reader.fighter(name, [name]) for name in own)), *row.fighters(parts.ALSO)]
    members = reader.by_strength(set(named))
    reader.check_count(CREWS, members, f"fighters in {row.name}", MAX_MEMBERS)
    from_deck = _from_deck(reader, members, deck[1]) if deck else []
    members = reader.by_strength([*members, *from_deck])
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


def _padded(reader: BoxReader, crew: Crew) -> Crew:
    """A captain who is alone is the only card that there is to copy."""
    weakest = reader.by_strength(crew.members[1:] or crew.members)[-1]
    copies = max(0, crew.size - len(crew.members))
    return replace(crew, members=(*crew.members, *[weakest] * copies), copies=copies)


def _pairs(early: Sequence[str], late: Sequence[str]) -> dict[str, str]:
    """The New World card of each character who has one."""
    waiting = {_character(name): name for name in reversed(late)}
    return {name: waiting.pop(_character(name)) for name in early if _character(name) in waiting}


def _character(name: str) -> str:
    return fold(re.sub(r"\(.*?\)|\bnew world\b", "", fold(name))).strip(" -,")


def _cut(reader: BoxReader, crew: Crew, matched: Sequence[str]) -> Crew:
    """To its size, with those who have a card on both sides first."""
    members = list(dict.fromkeys([crew.members[0], *matched, *crew.members]))
    if left_out := members[crew.size :]:
        notices.warning(f"{crew.name} has a size of {crew.size}, so Story mode is played without {listed(left_out)}.")
    return _padded(reader, replace(crew, members=tuple(members[: crew.size])))
