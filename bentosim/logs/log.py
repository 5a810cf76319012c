"""A log of playtests, with a row for each game or a row for each player. Any cell may be blank."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from bentosim.logs import cells
from bentosim.rules import MAX_PLAYERS, MIN_PLAYERS
from bentosim.setup.pirates import spoken
from bentosim.setup.variant import Variant, tracker_setting
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.inputs.sheets import Column, Holds, Layout, Sheet, SheetRow, read_sheets
from simcore.inputs.sheets.cells import is_nothing
from simcore.result import Table
from simcore.words import counted, listed, quoted

T = TypeVar("T")
MAX_GAMES = 2000
_ROWS_TO_FILL = 24


class _LogLayout(Layout):
    def missing_from(self, headings: Sequence[str]) -> list[str]:
        found = {column.name for column in map(self.column_headed, headings) if column}
        has_table = found & {"characters", "players"} and len(found) > 1
        return [] if has_table or found >= {"rounds", "minutes"} else ["characters"]

    def column_called(self, heading: str) -> Column | None:
        return super().column_called("game" if heading.strip() == "#" else heading)


LOG_LAYOUT = _LogLayout(
    "games",
    [
        Column("game", None, ("game no", "game number", "game id", "no", "nr", "id", "match", "playtest", "test")),
        Column("characters", str, ("character", "pirate", "pirates", "line-up", "seating", "table"), True, Holds.LIST),
        Column("scores", str, ("score", "points", "pts", "final score", "final scores"), holds=Holds.NUMBERS),
        Column("winner", str, ("winners", "won", "win", "won by"), holds=Holds.LIST),
        Column("players", str, ("player count", "number of players", "no of players")),
        Column("seat"),
        Column("rounds", str, ("round", "rounds played", "number of rounds")),
        Column("minutes", None, ("min", "mins", "duration", "length", "play time", "playing time")),
        Column("time", None),
        Column("tracker", str, ("tracker start", "luffy tracker", "luffy tracker start", "start")),
        Column("ended", str, ("ended by", "ending", "end", "how it ended")),
        Column("changes", str, ("rule changes", "rules", "house rules", "variant", "settings")),
        Column("date", None, ("day", "played on")),
        Column("notes", None, ("note", "comment", "comments", "player", "name", "player name")),
    ],
    MAX_GAMES,
    stands_alone=("characters",),
)


@dataclass(frozen=True)
class LoggedGame:
    """None stands for what the log does not say."""

    row: int
    variant: Variant  # with its tracker's start
    players: int | None
    characters: Sequence[str | None]  # from the Captain on
    scores: Sequence[int | None]
    winners: Sequence[str]
    rounds: int | None
    minutes: float | None
    ending: str | None

    @property
    def line_up(self) -> tuple[str, ...]:
        """Empty, unless all of it is known."""
        known = tuple(filter(None, self.characters))
        return known if len(known) == self.players else ()

    @property
    def all_scores(self) -> list[int]:
        """Likewise."""
        known = [each for each in self.scores if each is not None]
        return known if len(known) == self.players else []


@dataclass(frozen=True)
class Log:
    sheet: Sheet
    games: Sequence[LoggedGame]

    @classmethod
    def read(cls, path: Path, titles: Sequence[str], variant: Variant) -> "Log":
        """Its games were played under this variant, but for their own changes. It refuses all problems at once."""
        [sheet] = read_sheets([(path, LOG_LAYOUT)], titles)
        rules = {(): variant}
        games = [_Game(sheet, rows, variant).read(rules) for rows in _by_game(sheet, variant)]
        if sheet.problems:
            raise InputError(sheet.complaint())
        if len(games) > MAX_GAMES:
            raise InputError(f"{sheet} has {len(games):,} games. The most is {MAX_GAMES:,}.")
        return cls(sheet, games)

    def as_json(self) -> dict[str, Any]:
        """The lines themselves, since the file may be edited before the run is repeated."""
        return {"file": str(self.sheet.path), "sheet": self.sheet.title, "lines": self.sheet.lines()}


def blank_log() -> Table:
    headings = [
        *("game", "date", "characters (from the Captain leftwards, with / between)", "scores (in the same order)"),
        *("winner", "rounds", "minutes", "tracker (start)", "ended (Luffy or bag)", "changes (as for --set)", "notes"),
    ]
    return Table("Playtests", [dict.fromkeys(headings, "")] * _ROWS_TO_FILL)


def _by_game(sheet: Sheet, variant: Variant) -> Iterable[Sequence[SheetRow]]:
    """With a row for each player, a blank game is that of the row above, and numbers may start again."""
    lists = (cells.items(row[column], variant.characters) for row in sheet.rows for column in ("characters", "scores"))
    names_players = any(row["characters"] or row["scores"] for row in sheet.rows)
    if not names_players or any(len(each) >= MIN_PLAYERS for each in lists):
        return [[row] for row in sheet.rows]
    if not sheet.rows[0]["game"]:
        sheet.complain(sheet.rows[0], "game", "With a row for each player, each game needs a number or a name there.")
        return []
    runs: list[list[SheetRow]] = []
    for row in sheet.rows:
        if runs and all(_agrees(row, runs[-1], column) for column in ("game", "date")):
            runs[-1].append(row)
        else:
            runs.append([row])
    if all(len(run) >= MIN_PLAYERS for run in runs):
        return runs
    games: dict[tuple[str, str], list[SheetRow]] = {}  # the sheet is sorted by something else
    for run in runs:
        games.setdefault((run[0]["date"], fold(run[0]["game"])), []).extend(run)
    return games.values()


def _agrees(row: SheetRow, earlier: Sequence[SheetRow], column: str) -> bool:
    given = next((each[column] for each in earlier if each[column]), "")
    return not (given and row[column]) or fold(given) == fold(row[column])


@dataclass(frozen=True)
class _Game:
    """The rows of one game. What is wrong with them is added to the sheet's problems."""

    sheet: Sheet
    rows: Sequence[SheetRow]
    variant: Variant

    def read(self, rules: dict[Any, Variant]) -> LoggedGame:
        """`rules` holds the variants so far, by their changes."""
        problems = len(self.sheet.problems)
        characters, scores, winners = self._by_player() if self.rows[1:] else self._listed(self.rows[0])
        stated = self._shared("players", cells.count)
        players = len(characters) or len(scores) or stated
        changes = tuple(self._shared("changes", cells.changes) or ())
        if (start := self._shared("tracker", cells.tracker)) and players and MIN_PLAYERS <= players <= MAX_PLAYERS:
            if dict(changes).get(tracker_setting(players), str(start)) != str(start):
                self._complain("tracker", "The changes of this game give another start.")
            changes += ((tracker_setting(players), str(start)),)
        if changes not in rules:
            try:
                rules[changes] = self.variant.changed(changes)
            except InputError as error:
                self._complain("changes", str(error))
        if len(self.sheet.problems) == problems:
            self._check(characters, scores, winners, players, stated)
        if not winners and None not in scores and len(scores) == len(characters):
            best = max((score or 0 for score in scores), default=0)
            winners = [name or "" for name, score in zip(characters, scores, strict=True) if score == best]
        return LoggedGame(
            row=self.rows[0].number,
            variant=rules.get(changes, self.variant),
            players=players,
            characters=characters,
            scores=scores,
            winners=winners,
            rounds=self._shared("rounds", cells.rounds),
            minutes=self._minutes(),
            ending=self._shared("ended", cells.ending),
        )

    def _minutes(self) -> float | None:
        """Beside a column of minutes, `time` is when the game began."""
        column = "minutes" if "minutes" in self.sheet.headings else "time"
        return self._shared(column, lambda cell: cells.minutes(cell, self.sheet.headings[column]))

    def _listed(self, row: SheetRow) -> tuple[list[str | None], list[int | None], list[str]]:
        is_line_up = "characters" not in self.sheet.headings and cells.count(row["players"]) is None
        characters = self._cell(row, "players" if is_line_up else "characters", self._characters) or []
        winners = [] if cells.is_tie(row["winner"]) else self._cell(row, "winner", self._characters) or []
        return characters, self._cell(row, "scores", cells.scores) or [], list(filter(None, winners))

    def _by_player(self) -> tuple[list[str | None], list[int | None], list[str]]:
        rows = [row for row in self.rows if any(row[each] for each in ("game", "characters", "scores", "seat"))]
        seats = [self._cell(row, "seat", cells.count) for row in rows]
        if all(seats):
            rows = [rows[at] for at in sorted(range(len(rows)), key=lambda at: seats[at] or 0)]
        characters = [self._one(row, "characters", self._characters) for row in rows]
        winners = []
        for row, character in zip(rows, characters, strict=True):
            if cells.has_won(row["winner"]) is None:
                winners += self._cell(row, "winner", self._characters) or []
            elif cells.has_won(row["winner"]):
                winners.append(character)
        scores = [self._one(row, "scores", cells.scores) for row in rows]
        return characters, scores, list(dict.fromkeys(filter(None, winners)))

    def _check(
        self,
        characters: Sequence[str | None],
        scores: Sequence[int | None],
        winners: Sequence[str],
        players: int | None,
        stated: int | None,
    ) -> None:
        named = list(filter(None, characters))
        known = {name: score for name, score in zip(characters, scores, strict=False) if score is not None}
        best = max((score for score in scores if score is not None), default=0)
        if players is not None and not MIN_PLAYERS <= players <= MAX_PLAYERS:
            column = "characters" if characters else "scores" if scores else "players"
            self._complain(column, f"This game has {counted(players, 'player')}, not {MIN_PLAYERS} to {MAX_PLAYERS}.")
        elif twice := [name for name in dict.fromkeys(named) if named.count(name) > 1]:
            self._complain("characters", f"{listed(map(spoken, twice))} cannot play twice in one game.")
        elif characters and scores and len(scores) != len(characters):
            self._complain("scores", f"There are {len(characters)} characters. Write ? for a score that is unknown.")
        elif stated and stated != players:
            self._complain("players", f"This game lists {players} players.")
        elif absent := [name for name in winners if name not in named and characters and None not in characters]:
            self._complain("winner", f"{spoken(absent[0])} did not play in this game.")
        elif beaten := [name for name in winners if known.get(name, best) < best]:
            self._complain("winner", f"{spoken(beaten[0])} scored {known[beaten[0]]}, and another player {best}.")

    def _characters(self, cell: str) -> list[str | None]:
        return cells.characters(cell, self.variant.characters)

    def _cell(self, row: SheetRow, column: str, read: Callable[[str], T]) -> T | None:
        if column in row.values and not is_nothing(row[column]) and row[column] != "?":
            try:
                return read(row[column])
            except InputError as error:
                self.sheet.complain(row, column, str(error))
        return None

    def _one(self, row: SheetRow, column: str, read: Callable[[str], list[T | None]]) -> T | None:
        first, *others = self._cell(row, column, read) or [None]
        if others:
            self.sheet.complain(row, column, "With a row for each player, a cell holds only that player's.")
        return first

    def _shared(self, column: str, read: Callable[[str], T]) -> T | None:
        """Of the whole game. It may stand in any of its rows, or in all."""
        given = [(row, value) for row in self.rows if (value := self._cell(row, column, read)) is not None]
        for row, value in given[1:]:
            if value != given[0][1]:
                first = given[0][0]
                self.sheet.complain(row, column, f"Row {first.number} has {quoted(first[column])} for the same game.")
        return given[0][1] if given else None

    def _complain(self, column: str, advice: str) -> None:
        """At the first row that fills the column, and for a winner, one that names or ticks somebody."""
        filled = [
            row for row in self.rows if row[column] and (column != "winner" or cells.has_won(row[column]) is not False)
        ]
        self.sheet.complain((filled or self.rows)[0], column, advice)
