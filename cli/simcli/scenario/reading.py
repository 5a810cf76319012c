"""Reads a scenario file, and refuses all that no command could use."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from simcli.scenario.entries import Entry, Typed, bots_in, fault_in, located, paths_in, text_of
from simcli.scenario.keys import (
    BOT_FILES,
    FORMAT,
    SETTINGS,
    TARGETS,
    TOP,
    Keys,
    is_bot_file,
    is_path,
    key_meant,
    known_keys,
    names_bots,
)
from simcli.scenario.rivals import rivals_of
from simcore import toml_files
from simcore.errors import InputError, notices
from simcore.names import fold
from simcore.toml_files import KeyPath
from simcore.words import listed, quoted

MAX_BYTES = 2_000_000
_TAKE_CHANGES = (SETTINGS, "change", "vary", "tracker")
_ADVICE = 'A line should look like `seed = 7`, `exact = true` or `players = "3-9"`, with any text in quotes.'


@dataclass(frozen=True)
class Scenario:
    path: Path
    text: str
    known: Mapping[str, Keys] = field(repr=False)
    tables: dict[str, dict[str, Entry]] = field(default_factory=dict)  # the options, by table and key
    settings: dict[str, list[Entry]] = field(default_factory=dict)  # by game
    bot_paths: dict[str, Path] = field(default_factory=dict)  # of the bots that are not where their names say

    @classmethod
    def read(cls, path: Path) -> "Scenario":
        try:
            text = toml_files.text_of(path, "scenario", MAX_BYTES)
            document = toml_files.parsed(text, _ADVICE, Decimal)
            with_plus = toml_files.with_plus_as_text(text)
            signed = document if with_plus == text else toml_files.parsed(with_plus, _ADVICE, Decimal)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if not text.strip():
            notices.warning(f"{path} is empty, so it changes nothing.")
        scenario = cls(path, text, known_keys())
        for name in document:
            if fold(name) == "format":
                with scenario.at((name,)):
                    _check_format(document[name])
        scenario._take(TOP, {name: value for name, value in document.items() if fold(name) != "format"}, signed, ())
        return scenario

    @property
    def games(self) -> list[str]:
        """Those of which it says something."""
        return [game for game, table in self.tables.items() if game != TOP and (table or self.settings.get(game))]

    def entries(self, game: str) -> dict[str, Entry]:
        """A game's own options win over those at the top."""
        own = self.tables.get(game, {})
        beaten = {rival for key, entry in own.items() if entry.value is not False for rival in rivals_of(key)}
        return {key: entry for key, entry in self.tables[TOP].items() if key not in beaten} | own

    def options(self, game: str) -> dict[str, Typed]:
        """As they would be typed in the working folder, by the name of each parameter that they may fill."""
        options: dict[str, Typed] = {}
        for key, entry in self.entries(game).items():
            for parameter in self.parameters(game, key):
                typed = self.typed(entry, parameter)
                if names_bots(parameter):
                    typed = ",".join(str(self.bot_path(name) or name) for name in bots_in(typed))
                options[str(parameter.name)] = typed
        return options

    def changes(self, game: str) -> list[tuple[str, str]]:
        return [(entry.name, entry.value) for entry in self.settings.get(game, ())]

    def targets(self, game: str) -> list[str]:
        entry = self.tables.get(game, {}).get(TARGETS)
        return list(entry.value) if entry else []

    def bot_files(self, game: str) -> dict[str, Path]:
        """By the names that it gives them."""
        typed = (
            self.typed(entry, parameter)
            for key, entry in self.entries(game).items()
            for parameter in filter(names_bots, self.parameters(game, key)[:1])
        )
        return {name: path for each in typed for name in bots_in(each) if (path := self.bot_path(name))}

    def files(self) -> Iterator[Path]:
        """Itself, and all that it names."""
        yield self.path
        for game in self.games:
            yield from self.bot_files(game).values()
            for key, entry in self.entries(game).items():
                if is_path(parameter := self.parameters(game, key)[0]):
                    yield from paths_in(self.typed(entry, parameter))

    def parameters(self, game: str, key: str) -> list[click.Parameter]:
        return self.known[game].get(key) or self.known[TOP][key]

    def typed(self, entry: Entry, parameter: click.Parameter) -> Typed:
        with self.at(entry.keys):
            typed = entry.typed_for(parameter, self.path.parent)
            for name in bots_in(typed) if names_bots(parameter) else ():
                self.bot_path(name)
            return typed

    def bot_path(self, name: str) -> Path | None:
        return self.bot_paths.get(name) or located(name, self.path.parent) if is_bot_file(name) else None

    def keys_of(self, game: str, key: str) -> KeyPath:
        entry = self.entries(game).get(key)
        return entry.keys if entry else (game,)

    def where(self, keys: KeyPath) -> str:
        line = toml_files.line_of(keys, self.text)
        return f"{self.path}{f', line {line}' if line else ''} ({quoted('.'.join(keys))[1:-1]})"

    @contextlib.contextmanager
    def at(self, keys: KeyPath) -> Iterator[None]:
        """Gives an error the file, the line and the key."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.where(keys)}: {error}") from None

    def _take(self, table: str, given: Mapping[str, Any], signed: Mapping[str, Any], within: KeyPath) -> None:
        """`signed` is the same table with each `+1` as text, for the keys to which the sign matters."""
        entries = self.tables.setdefault(table, {})
        seen: set[str] = set()
        for name, value in given.items():
            keys = (*within, name)
            with self.at(keys):
                key = key_meant(name, table, isinstance(value, dict), self.known)
                if key in seen:
                    raise InputError(f"{key} is given twice. Keep one.")
                if value is not False and (rivals := seen.intersection(rivals_of(key))):
                    raise InputError(f"Give {listed([*sorted(rivals), key], 'or')}, not both.")
                value = signed[name] if key in _TAKE_CHANGES else value
                tables = value if key == SETTINGS and isinstance(value, list) else [value]
                if key in (*self.known, SETTINGS, BOT_FILES) and not all(isinstance(each, dict) for each in tables):
                    raise InputError(f"It must be a table: a line [{'.'.join(keys)}], with its keys below.")
            seen.update([key] if value is not False else [])
            if key in self.known:
                self._take(key, value, signed[name], keys)
            elif key in (SETTINGS, BOT_FILES):
                for each in tables:
                    self._take_named(table, key, each, keys)
            else:
                entries[key] = self._checked(Entry(key, value, keys), table)

    def _checked(self, entry: Entry, table: str) -> Entry:
        """A value that no command could take is refused even by those that pass it over."""
        parameters = self.known[table][entry.name]
        typed = self.typed(entry, parameters[0])
        with self.at(entry.keys):
            if entry.name == TARGETS:
                from simcore.judging.targets import Target

                assert isinstance(typed, tuple)
                return Entry(TARGETS, [Target.read(text).text for text in typed], entry.keys)
            if all(faults := [fault_in(typed, parameter) for parameter in parameters]):
                raise InputError(max(faults, key=len))
        return entry

    def _take_named(self, game: str, kind: str, given: Mapping[str, Any], within: KeyPath) -> None:
        seen: set[str] = set()
        for keys, value in toml_files.flattened(given, within):
            name = ".".join(keys[len(within) :]).strip()
            with self.at(keys):
                if kind == BOT_FILES:
                    self.bot_paths[name] = located(text_of(value), self.path.parent)
                    continue
                if fold(name) in seen:
                    raise InputError(f"{name} is given twice. Keep one.")
                seen.add(fold(name))
                self.settings.setdefault(game, []).append(Entry(name, text_of(value), keys))


def _check_format(given: Any) -> None:
    if type(given) is int and given > FORMAT:
        raise InputError(f"The file is in a newer format than {FORMAT}, which this Grandline reads. Update Grandline.")
    if text_of(given) != str(FORMAT):
        raise InputError(f"There is no such format. Write format = {FORMAT}.")
