"""The scenario that repeats a run, with a copy of each file that the run reads."""

import contextlib
import hashlib
import itertools
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from simcli.scenario.entries import Typed
from simcli.scenario.keys import BOT_FILES, SETTINGS, TOP, is_bot_file, is_path, known_keys, names_bots
from simcli.scenario.reading import Scenario, bots_in
from simcli.scenario.request import Pairs, Request, merged
from simcli.scenario.writing import as_toml
from simcore.errors import InputError, notices
from simcore.settings import Value, shown

COPIES = "inputs"
_NOT_REPEATED = ("out", "json", "threads")  # they change no digit
_ONLY_FOR_A_SEARCH = ("vary", "vary_assumed", "max_edits")
_MOST_BYTES = 10_000_000  # more than any reader takes
_LONGEST_CHAIN = 12
_SEAL = "# A later run into this folder replaces this file, unless it has been edited. Seal: "

Tables = dict[str, dict[str, Any]]


class Repeat:
    """It is made before the run, since the designer may well edit a sheet while waiting."""

    def __init__(self, request: Request, folder: Path | None) -> None:
        """`folder` is where the files will go, unless that is to be a new one."""
        self.request, self.folder = request, folder
        self.inputs: set[Path] = set()  # which no output may replace
        self.copies: dict[str, bytes] = {}  # by their names in the folder of copies
        if request.scenario:
            self._spare(request.scenario)
        self.tables = self._repeating(request)
        for part in request.parts:  # each game keeps its own seed and budget
            tables, game = self._repeating(part), str(part.game)
            tables[game] = tables.pop(TOP) | tables[game]
            self.tables |= {heading: table for heading, table in tables.items() if table}
        click.get_current_context().meta[type(self).__name__] = self

    def _repeating(self, request: Request) -> Tables:
        seed = {"seed": request.parameters["seed"].default} if "seed" in request.parameters else {}
        options = {key: typed for key, typed in (seed | request.options).items() if key not in _NOT_REPEATED}
        return self._tables(request, options, f"{COPIES}/", 0)

    def write(self, folder: Path, partial: bool) -> list[str]:
        """Gives the names of the files."""
        from simreports.files import write_whole

        for name, content in self.copies.items():
            if _content_of(folder / COPIES / name) != content:
                write_whole(folder / COPIES / name, content)
        name = next(name for name in _numbered("scenario.toml") if self._may_replace(folder / name, partial))
        write_whole(folder / name, self._text(name, partial))
        if name != "scenario.toml":
            notices.warning(f"{folder / 'scenario.toml'} is left as it is. This run's scenario is {name}.")
        return [name, *(f"{COPIES}/{name}" for name in self.copies)]

    def _text(self, name: str, partial: bool) -> bytes:
        flag = "" if self.request.command == ["check"] else "--scenario "
        promise = (
            "This run was interrupted. To play it to the end:" if partial else "To repeat this run, digit for digit:"
        )
        text = as_toml(self.tables, f"{promise}\n  simulate {' '.join(self.request.command)} {flag}{name}")
        return _sealed(f"{text}\n".encode())

    def _may_replace(self, path: Path, partial: bool) -> bool:
        from simreports.files import is_among

        content = _content_of(path)
        if content is None:
            return not _is_taken(path)
        unedited = content == _sealed(content.partition(_SEAL.encode())[0])
        return content == self._text(path.name, partial) or (unedited and not is_among(path, self.inputs))

    def _spare(self, scenario: Scenario) -> None:
        """All that a scenario names is the designer's, even if this command does not read it."""
        self.inputs |= {scenario.path, *scenario.bot_paths.values()}
        for game in scenario.games:
            for key, entry in scenario.tables[game].items():
                parameter = scenario.known[game][key][0]
                if is_path(parameter) or names_bots(parameter):
                    typed = scenario.typed(entry, parameter)
                    paths = [Path(str(typed))] if is_path(parameter) else map(scenario.bot_path, bots_in(typed))
                    self.inputs.update(filter(None, paths))

    def _tables(self, request: Request, options: Mapping[str, Any], prefix: str, depth: int) -> Tables:
        known = known_keys()
        tables: Tables = {TOP: {}}
        for game in [request.game] if request.game else [game for game in known if game != TOP]:
            tables |= {game: {}, f"{game}.{SETTINGS}": dict(request.changes.get(game, ()))}
        for key, typed in options.items():
            homes = [table for table in tables if key in known.get(table, ())]
            # A key of both games, such as `sheet`, goes where there is a file for it.
            home = next((home for home in homes if home == TOP or tables[home]), homes[-1])
            if is_path(request.parameters[key]):
                typed = self._copied(Path(typed), prefix, depth, request.game)
            tables[home][key] = typed
        tables[f"bento.{BOT_FILES}"] = {
            name: self._copied_bot(path, prefix, depth) for name, path in request.bot_paths.items()
        }
        return tables

    def _copied(self, path: Path, prefix: str, depth: int, game: str | None) -> str:
        """A file that cannot be copied is named where it is. If the run cannot read it either, it will say why."""
        content = _content_of(path)
        if content is not None and game and path.suffix.casefold() == ".toml" and depth < _LONGEST_CHAIN:
            with contextlib.suppress(InputError):
                content = self._scenario_within(Scenario.read(path), game, depth)
        return self._kept(path, content, prefix)

    def _scenario_within(self, scenario: Scenario, game: str, depth: int) -> bytes:
        """The second scenario of a comparison, to lie among the copies of its own files."""
        self._spare(scenario)
        entries = {key: entry for key, entry in scenario.entries(game).items() if key not in _NOT_REPEATED}
        parameters = {key: (scenario.known[game].get(key) or scenario.known[TOP][key])[0] for key in entries}
        options: dict[str, Typed] = {key: scenario.typed(entry, parameters[key]) for key, entry in entries.items()}
        bots = [name for key in options if names_bots(parameters[key]) for name in bots_in(options[key])]
        paths = {name: path for name in bots if (path := scenario.bot_path(name))}
        changes = merged([*self.request.typed_changes, *scenario.changes(game)])  # `--set` holds for both sides
        request = Request([], game, parameters, options, scenario, {game: changes}, bot_paths=paths)
        return as_toml(self._tables(request, options, "", _LONGEST_CHAIN if depth else 1)).encode()

    def _copied_bot(self, path: Path, prefix: str, depth: int = 0) -> str:
        from bentosim.bots.files import rebased

        def copy_base(base: str) -> str:
            return self._copied_bot(path.parent / base, "", depth + 1) if is_bot_file(base) else base

        content = _content_of(path)
        if content is not None and depth < 2 * _LONGEST_CHAIN:
            with contextlib.suppress(InputError):
                content = rebased(path, copy_base).encode()
        return self._kept(path, content, prefix)

    def _kept(self, path: Path, content: bytes | None, prefix: str) -> str:
        """A copy replaces nothing: it takes the first name that is free, or that holds the same already."""
        self.inputs.add(path)
        if content is None:
            return path.absolute().as_posix()
        for name in _numbered(re.sub(r"[^\w.-]+", "-", path.name)):
            there = self.folder / COPIES / name if self.folder else None
            clash = any(each.casefold() == name.casefold() for each in self.copies)
            if self.copies.get(name) == content or not (clash or (there and _is_taken(there, content))):
                break
        self.copies[name] = content
        return prefix + name


def amended(changes: Iterable[tuple[str, Value]], comment: str = "", targets: Iterable[str] = (), **sheets: str) -> str:
    """This run's scenario with further settings and any other targets, to be saved beside its results.

    `sheets` names other files there, by option: `roster="proposal-1.csv"`.
    """
    repeat: Repeat | None = click.get_current_context().meta.get(Repeat.__name__)
    repeat = repeat or Repeat(Request.current(), None)
    game = str(repeat.request.game)
    options = {key: value for key, value in repeat.tables[game].items() if key not in _ONLY_FOR_A_SEARCH}
    options |= {"targets": tuple(targets)} if targets else {}
    if sheets and not (options.keys() - sheets.keys()) & {"roster", "decks", "pirates"}:
        options.pop("sheet", None)
    settings: Pairs = [*repeat.request.changes.get(game, ()), *((name, shown(value)) for name, value in changes)]
    return as_toml(repeat.tables | {game: options | sheets, f"{game}.{SETTINGS}": dict(merged(settings))}, comment)


def _content_of(path: Path) -> bytes | None:
    """A pipe can be read only once, and that is for the run to do."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= _MOST_BYTES:
            return path.read_bytes()
    return None


def _is_taken(path: Path, content: bytes | None = None) -> bool:
    with contextlib.suppress(OSError):
        return (path.exists() or path.is_symlink()) and (content is None or _content_of(path) != content)
    return False


def _sealed(content: bytes) -> bytes:
    return content + f"{_SEAL}{hashlib.sha256(content).hexdigest()[:8]}\n".encode()


def _numbered(name: str) -> Iterable[str]:
    path = Path(name)
    return itertools.chain([name], (f"{path.stem}-{number}{path.suffix}" for number in itertools.count(2)))
