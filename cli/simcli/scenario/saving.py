"""The scenario that repeats a run."""

import contextlib
import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from simcli.scenario.copies import COPIES, Copies
from simcli.scenario.entries import Entry, renamed
from simcli.scenario.keys import BOT_FILES, SETTINGS, TOP, is_path, is_reported, known_keys
from simcli.scenario.reading import Scenario
from simcli.scenario.request import Pairs, Request, merged
from simcli.scenario.rivals import spelt_out, stands_for
from simcli.scenario.writing import as_toml
from simcore.errors import InputError
from simcore.settings import Value, shown

_NOT_REPEATED = ("out", "json", "threads")  # they change no digit
_ONLY_FOR_A_SEARCH = ("vary", "vary_assumed", "max_edits")

Tables = dict[str, Any]  # as `as_toml` takes them


class Repeat:
    """It is made before the run, since the designer may well edit a sheet while waiting."""

    def __init__(self, request: Request, folder: Path | None) -> None:
        """`folder` is where the files will go, unless that is to be a new one."""
        self.request, self._copies = request, Copies(folder)
        self.tables = self._tables(request, COPIES)
        for part in request.parts:  # each game keeps its own seed and budget
            tables, game = self._tables(part, COPIES), str(part.game)
            tables[game] = tables.pop(TOP) | tables[game]
            self.tables |= {heading: table for heading, table in tables.items() if table}
        self._copies.check_room()
        click.get_current_context().meta[type(self).__name__] = self

    @property
    def inputs(self) -> set[Path]:
        """The files that no output may replace."""
        return self._copies.originals

    def write_copies(self, folder: Path) -> list[str]:
        """Gives the names of the files."""
        return self._copies.write(folder)

    def text(self, name: str, partial: bool) -> bytes:
        """As it is saved under that name."""
        words = [*self.request.command, *([] if self.request.parts else ["--scenario"]), name]
        promise = "This run was cut short. To play it all:" if partial else "To repeat this run, digit for digit:"
        return as_toml(self.tables, f"{promise}\n  simulate {' '.join(words)}").encode()

    def _tables(self, request: Request, to_copies: str) -> Tables:
        def place(name: str) -> str:
            return Path(to_copies, name).as_posix()

        def copy(key: str, path: Path) -> str:
            return place(self._copy(path, key))

        self.inputs.update(request.scenario.files() if request.scenario else ())
        known = known_keys()
        tables: Tables = {TOP: {"seed": request.parameters["seed"].default} if "seed" in request.parameters else {}}
        for game in [request.game] if request.game else [game for game in known if game != TOP]:
            tables |= {game: {}, f"{game}.{SETTINGS}": list(request.changes.get(game, ()))}
        for key, typed in request.options.items():
            if key not in _NOT_REPEATED and typed != "":
                # A report's `sheet`, which both games have, goes to one that has something for it to choose in.
                homes = [table for table in tables if key in known.get(table, ())]
                homes = [table for table in homes if request.game or is_reported(key, table)]
                home = next((home for home in homes if home == TOP or tables[home]), homes[-1])
                is_file = is_path(request.parameters[key])
                tables[home][key] = renamed(typed, functools.partial(copy, key)) if is_file else typed
        bots = {name: place(self._copies.of_bot(path)) for name, path in request.bot_paths.items()}
        return tables | {f"bento.{BOT_FILES}": bots}

    def _copy(self, path: Path, key: str) -> str:
        """The second scenario of a comparison is written anew, to lie among the copies of its own files."""
        if key == "after" and path.suffix.casefold() == ".toml":
            with contextlib.suppress(InputError):
                other = Request.of_other_side(Scenario.read(path), self.request)
                return self._copies.of(path, as_toml(self._tables(other, "")))
        if key in ("roster", "decks", "box") or (key, self.request.game) == ("after", "island"):
            return self._copies.of_island_sheet(path)
        return self._copies.of(path)


def amended(changes: Iterable[tuple[str, Value]], comment: str = "", targets: Iterable[str] = ()) -> str:
    """This run's scenario with further settings and any other targets, to be saved beside its results."""
    repeat: Repeat | None = click.get_current_context().meta.get(Repeat.__name__)
    repeat = repeat or Repeat(Request.current(), None)
    game = str(repeat.request.game)
    options = {key: value for key, value in repeat.tables[game].items() if key not in _ONLY_FOR_A_SEARCH}
    options |= {"targets": tuple(targets)} if targets else {}
    settings: Pairs = [*repeat.request.changes.get(game, ()), *((name, shown(value)) for name, value in changes)]
    if any(stands_for("tracker", options.get("tracker", ""), name) for name, _ in settings):
        settings[:0] = [(each.name, each.value) for each in spelt_out(Entry("tracker", options.pop("tracker"), ()))]
    return as_toml(repeat.tables | {game: options, f"{game}.{SETTINGS}": merged(settings)}, comment)
