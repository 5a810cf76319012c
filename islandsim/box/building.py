"""From the sheets and the settings to a `Box`. Whatever a kernel has no room for is refused here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from islandsim.box import parts
from islandsim.box.cells import Cells, Fighters, Row
from islandsim.box.content import MARINES, Box, Effect, Event, Foes, Mission, Ship, Square, Token, coordinates
from islandsim.box.crews import battle_crews, story_crews
from islandsim.box.effects import parse_effect
from islandsim.box.parts import BOARD, EVENTS, ISLANDS, MISSIONS, SHIPS, TOKENS
from islandsim.box.sheets import BoxSheets
from islandsim.box.values import ALL, is_coordinates, square_of
from islandsim.modes import limits
from islandsim.phrases import NONE, tidied
from simcore.inputs.errors import notices
from simcore.inputs.names import fold, nearest, unknown
from simcore.inputs.settings import Settings
from simcore.words import listed, quoted


def build_box(sheets: BoxSheets, settings: Settings, roster: Fighters) -> Box:
    cells = Cells(sheets, settings, roster)
    cells.refuse_problems()
    islands, decks = _islands_and_decks(cells)
    board = _board(cells, islands)
    crew_ships, marine_ships = _ships(cells)
    missions = [_mission(row) for row in _missions_in_play(cells)]
    tokens = [_token(row, decks) for row in _rows(cells, TOKENS, limits.MAX_TOKENS)]
    events = [_event(row, decks) for row in _rows(cells, EVENTS, limits.MAX_EVENTS)]
    crews, story = battle_crews(cells, crew_ships, decks), story_crews(cells, crew_ships)
    cells.check_count(ISLANDS, cells.cast, "different fighters on the islands and in the crews", limits.MAX_CAST)
    cells.refuse_problems()
    assert story is not None
    cast = {name: cells.cast[name] for name in sorted(cells.cast, key=fold)}
    box = Box(board, decks, missions, tokens, events, marine_ships, crews, story, cast)
    _notice_idle_cards(box)
    return box


def _rows(cells: Cells, part: parts.Part, most: int) -> list[Row]:
    cells.check_count(part, rows := cells.rows(part), f"different {part.what}", most)
    return rows


def _islands_and_decks(cells: Cells) -> tuple[dict[int, Foes], dict[str, Foes]]:
    """A row is a square's if it has its coordinates or its name."""
    squares = {fold(row.text(parts.NAME)): row.name for row in cells.rows(BOARD)}
    islands: dict[int, Foes] = {}
    decks: dict[str, Foes] = {}
    for row in cells.rows(ISLANDS):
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
        cells.complain(ISLANDS, f"There is no row called {quoted(MARINES)}, the deck that a Marine ship draws from.")
    cells.check_count(ISLANDS, decks, f"decks of enemies ({listed(decks, most=15)})", limits.MAX_ENEMY_DECKS)
    return islands, decks


def _foes(row: Row) -> Foes:
    known_problems = len(row.cells.problems)
    fighters = tuple(sorted(_characters(row), key=fold))
    if len(fighters) > limits.MAX_FOES:
        row.complain(parts.CHARACTERS, f"It has {len(fighters)} cards. A game has room for {limits.MAX_FOES}.")
    if len(row.cells.problems) > known_problems:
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
    spare = row.cells.by_strength([card for card in cards if card not in (*bosses, *marines)])
    for name in (*bosses, *marines):
        if name not in cards:
            if spare:
                cards.remove(spare.pop(0 if name in bosses else -1))
            cards.append(name)
    return cards


def _board(cells: Cells, islands: Mapping[int, Foes]) -> list[Square]:
    board = [
        Square(
            row.name if row.text(parts.NAME) == NONE else row.text(parts.NAME),
            row.text(parts.KIND),
            row.number(parts.LOG_POSE_CARDS),
            Foes() if row.text(parts.KIND) == "empty" else islands.get(square, Foes()),
        )
        for square, row in enumerate(cells.rows(BOARD))
    ]
    for kind, least, rule in (("prison", 1, "One square must"), ("colosseum", 0, "Only one square may")):
        squares = [coordinates(square) for square, each in enumerate(board) if each.kind == kind]
        if not least <= len(squares) <= 1:
            cells.complain(BOARD, f"{rule} be the {kind}, but {f'{listed(squares)} are' if squares else 'none is'}.")
    for half, where in ((board[: limits.NEW_WORLD], "before"), (board[limits.NEW_WORLD :], "in")):
        if not any(square.log_pose for square in half):
            cells.complain(BOARD, f"No Log Pose card leads to a square {where} the New World. At least one must.")
    for square, each in enumerate(board):
        if each.kind == "prison" and not each.foes.fighters and not cells.problems:
            cells.complain(
                ISLANDS, f"{coordinates(square)} is the prison, so it needs characters for a rescuer to fight."
            )
        if each.kind == "empty" and islands.get(square, Foes()).fighters:
            notices.warning(f"{coordinates(square)} is an empty square, so its characters are never met.")
    return board


def _ships(cells: Cells) -> tuple[dict[str, Ship], list[Ship]]:
    """Those of the crews, by name, and those of the Marines."""
    figures = (parts.SPACES, parts.LOG_POSE_DRAWS, parts.REROLLS, parts.DODGES, parts.CANNONBALLS)
    of_crews, of_marines = {}, []
    for row in cells.rows(SHIPS):
        ship = Ship(row.name, *map(row.number, figures))
        if row.text(parts.SIDE) == parts.MARINE_SHIP:
            of_marines.append(ship)
        else:
            of_crews[row.name] = ship
            if not ship.spaces:
                row.complain(parts.SPACES, "A crew's ship needs at least 1 space.")
    cells.check_count(SHIPS, of_marines, "Marine ships", limits.MAX_MARINE_SHIPS)
    return of_crews, of_marines


def _missions_in_play(cells: Cells) -> list[Row]:
    """One that is only assumed to be out of play comes in once its square or its points are known."""
    rows = [
        row
        for row in cells.rows(MISSIONS)
        if row.text(parts.IN_PLAY) == parts.YES
        or (row.is_assumed(parts.IN_PLAY) and not all(map(row.is_assumed, MISSIONS.needed)))
    ]
    cells.check_count(MISSIONS, rows, "different missions", limits.MAX_MISSIONS)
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
        ignored = listed(["points"] * bool(effect.points) + ["Davy Back Fights"] * effect.davy_back, "or")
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
