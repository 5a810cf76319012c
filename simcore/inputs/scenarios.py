"""Scenarios: options, settings and targets in a TOML file. A key is an option's, so a new option needs nothing here."""

import contextlib
import functools
import itertools
import os
import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from simcore.inputs import kinds, toml_files
from simcore.inputs.errors import InputError, flag_of, notices
from simcore.inputs.files import bytes_of
from simcore.inputs.names import fold, unknown
from simcore.inputs.options import SET, Changes, Option, Request, Typed, merged, texts_in
from simcore.inputs.settings import is_signed, shown
from simcore.inputs.toml_files import KeyPath
from simcore.words import listed, printable, quoted

FORMAT = 1
MAX_BYTES = 2_000_000
TOP = ""  # the table of the keys that belong to no one game
SETTINGS, BOT_FILES = "settings", "bot_files"
_OF_THE_SIDES = ("change", "after", "variant")
_WIDTH = 100
_ADVICE = 'A line should look like `seed = 7`, `exact = true` or `players = "3-9"`, with any text in quotes.'

Keys = Mapping[str, Mapping[str, Sequence[Option[Any]]]]  # for each table, the options that each key may give


class Entry(NamedTuple):
    value: Any
    keys: KeyPath  # as the file spells them


@dataclass(frozen=True)
class Scenario:
    path: Path
    text: str
    known: Keys = field(repr=False)
    tables: dict[str, dict[str, Entry]] = field(default_factory=dict)  # the options, by table and key
    settings: dict[str, list[tuple[str, Entry]]] = field(default_factory=dict)  # by game
    bot_files: dict[str, str] = field(default_factory=dict)  # the paths of those that are not where their names say

    @classmethod
    def read(cls, path: Path, known: Keys) -> "Scenario":
        """Refuses all that no command could use."""
        try:
            text = toml_files.text_of(path, "scenario", MAX_BYTES)
            document = toml_files.parsed(text, _ADVICE, Decimal)
            with_plus = toml_files.with_plus_as_text(text)
            signed = document if with_plus == text else toml_files.parsed(with_plus, _ADVICE, Decimal)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if not text.strip():
            notices.warning(f"{path} is empty, so it changes nothing.")
        scenario = cls(path, text, known)
        for name in [name for name in document if fold(name) == "format"]:
            with scenario.at((name,)):
                _check_format(document.pop(name))
        scenario._take(TOP, document, signed, ())
        return scenario

    @property
    def games(self) -> list[str]:
        """Those of which it says something."""
        return [game for game, table in self.tables.items() if game != TOP and (table or self.settings.get(game))]

    def entries(self, game: str) -> dict[str, Entry]:
        """By key. A game's own options win over those at the top."""
        own = self.tables.get(game, {})
        beaten = {rival for key, entry in own.items() if entry.value is not False for rival in self._rivals(game, key)}
        return {key: entry for key, entry in self.tables[TOP].items() if key not in beaten} | own

    def fill(self, flags: Request, game: str, command: str, entries: Mapping[str, Entry] | None = None) -> Request:
        """The flags, and whatever they leave open as this file has it. `entries` are by default all the game's."""
        entries = self.entries(game) if entries is None else entries
        return flags.over(self._request(flags, game, f"`{command}`", entries))

    def other_side(self, first: Request, game: str, shared: Collection[str]) -> Request:
        """The "after" side of a comparison. Its options and settings take the place of those of the first scenario.

        `--set` holds for both sides, and so do the options at the top and those that are `shared`.
        """
        if self.games and game not in self.games:
            raise InputError(f"{self.path} says nothing under [{game}], so it cannot be the other side.")
        passed_over = (*self.known[TOP], *shared)
        entries = {key: entry for key, entry in self.entries(game).items() if key not in passed_over}
        options = [each for each in first.options if each.key not in _OF_THE_SIDES]
        own = self._request(Request(options, {}), game, 'The "after" side', entries)
        fixed = {fold(name) for name, value in own.changes if not is_signed(value)}
        plain = [each for each in first[SET] if not is_signed(each[1])]
        # A signed number builds on the file's own signed ones, unless the file was saved with that very --set.
        signed = [
            each
            for each in first[SET]
            if is_signed(each[1]) and fold(each[0]) not in fixed
            if each not in own.changes or first.changes.count(each) > first[SET].count(each)
        ]
        kept = replace(first, given={key: typed for key, typed in first.given.items() if key not in own.given})
        return replace(
            first,
            options=options,
            given={key: typed for key, typed in {**first.given, **own.given}.items() if key not in _OF_THE_SIDES},
            changes=merged([*kept.implied_changes, *plain, *own.changes, *signed]),
            places={**first.places, **own.places},
            setting_places={**first.setting_places, **own.setting_places},
            bot_files={**first.bot_files, **own.bot_files},
        )

    def where(self, keys: KeyPath) -> str:
        line = toml_files.line_of(keys, self.text)
        return f"{self.path}{f', line {line}' if line else ''} ({quoted('.'.join(keys))[1:-1]})"

    @contextlib.contextmanager
    def at(self, keys: KeyPath) -> Iterator[None]:
        """Gives an error the file, the line and the key."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.where(keys)}: {error.worded(str)}") from None

    def _request(self, flags: Request, game: str, asker: str, entries: Mapping[str, Entry]) -> Request:
        """Of the entries that the command takes, and that no flag overrules."""
        options = {each.key: each for each in flags.options if each.is_in_scenarios}
        if "crew" in options:  # a repeated option reads well in either number
            entries = {"crew" if key == "crews" else key: entry for key, entry in entries.items()}
        if idle := [key for key in entries if key not in options]:
            notices.warning(f"{self.path}: {asker} has no use for {listed(idle, 'or')}.")
        in_file = {key: self._typed(entries[key], options[key]) for key in entries if key in options}
        given = {
            key: typed
            for key, typed in in_file.items()
            if typed and not flags.given.keys() & {key, *options[key].rivals}
            if not ((is_overruled := options[key].is_overruled) and is_overruled(in_file, flags.given))
        }
        bot_files: dict[str, str] = {}
        for key, typed in given.items():
            with self.at(entries[key].keys):
                if fault := options[key].fault_in(typed):
                    raise InputError(f"This does not fit {asker}. {fault}")
                if options[key].kind is not kinds.FOLDER:
                    _check_presence(filter(options[key].kind.names_path, texts_in(typed)))
                if options[key].kind.names_bots:
                    given[key] = self._with_bots_found(options[key].read(typed), flags, bot_files)
        settings = self.settings.get(game, [])
        return Request.of(
            flags.options,
            given,
            [(name, entry.value) for name, entry in settings],
            places={key: functools.partial(self.where, entries[key].keys) for key in given},
            setting_places={fold(name): functools.partial(self.where, entry.keys) for name, entry in settings},
            bot_files=bot_files,
        )

    def _typed(self, entry: Entry, option: Option[Any]) -> Typed:
        """As it would be typed in the working folder."""
        with self.at(entry.keys):
            if option.is_repeated and entry.value == []:
                return ()
            typed = option.typed(entry.value)
            if typed == "":
                raise InputError("It is empty. Give it a value, or leave it out.")
            texts = tuple(self._located(each) if option.kind.names_path(each) else each for each in texts_in(typed))
            return texts if isinstance(typed, tuple) else texts[0]

    def _located(self, text: str) -> str:
        """A path may have been written on Windows, where a \\ in double quotes can also turn into a control code."""
        if printable(text) != text:
            raise InputError(
                f"{quoted(printable(text))} is not a path. Write / for each \\, or put it in 'single quotes'."
            )
        path = Path(text.replace("\\", "/"))
        return str(Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else self.path.parent / path)

    def _with_bots_found(self, names: Iterable[str], flags: Request, bot_files: dict[str, str]) -> str:
        """Notes where each bot file is. It keeps its name, which results and targets use, unless a flag has that."""
        taken = {name for each in flags.options if each.kind.names_bots for name in flags[each] or ()}
        found = []
        for name in names:
            if is_bot_file(name):
                path = self.bot_files.get(name) or self._located(name)
                name = f"scenario/{name}" if name in taken and Path(path) != Path(name) else name
                bot_files[name] = path
            found.append(name)
        return ",".join(found)

    def _options(self, table: str, key: str) -> Sequence[Option[Any]]:
        return self.known[table].get(key) or self.known[TOP][key]

    def _rivals(self, table: str, key: str) -> list[str]:
        return [rival for each in self._options(table, key) for rival in each.rivals if rival != key]

    def _take(self, table: str, given: Mapping[str, Any], signed: Mapping[str, Any], within: KeyPath) -> None:
        """`signed` is the same table with each `+1` as text, since TOML reads a bare +1 as 1."""
        entries = self.tables.setdefault(table, {})
        seen: set[str] = set()
        for name, value in given.items():
            keys = (*within, name)
            with self.at(keys):
                key = _key_meant(name, table, isinstance(value, dict), self.known)
                if key in seen:
                    raise InputError(f"{key} is given twice. Keep one.")
                if key == SETTINGS or any(each.kind.minds_signs for each in self.known[table].get(key, ())):
                    value = signed[name]
                parts = value if key == SETTINGS and isinstance(value, list) else [value]
                if key in (*self.known, SETTINGS, BOT_FILES):
                    if not all(isinstance(each, dict) for each in parts):
                        raise InputError(f"It must be a table: a line [{'.'.join(keys)}], with its keys below.")
                elif value is not False and (rivals := seen.intersection(self._rivals(table, key))):
                    raise InputError(f"Give {listed([*sorted(rivals), key], 'or')}, not both.")
            if value is not False:
                seen.add(key)
            if key in self.known:
                self._take(key, value, signed[name], keys)
            elif key in (SETTINGS, BOT_FILES):
                for each in parts:
                    self._take_named(table, key, each, keys)
            else:
                entries[key] = Entry(value, keys)
                self._check(entries[key], self._options(table, key))

    def _check(self, entry: Entry, options: Sequence[Option[Any]]) -> None:
        """A value that no command could take is refused even by those that pass it over."""
        faults = []
        for each in options:
            try:
                typed = self._typed(entry, each)
                with self.at(entry.keys):
                    value = each.read(typed)
                    for name in filter(is_bot_file, value) if each.kind.names_bots else ():
                        self._located(name)
                return
            except InputError as error:
                faults.append(str(error))
        raise InputError(max(faults, key=len))

    def _take_named(self, game: str, kind: str, given: Mapping[str, Any], within: KeyPath) -> None:
        seen: set[str] = set()
        for keys, value in toml_files.flattened(given, within):
            name = ".".join(keys[len(within) :]).strip()
            with self.at(keys):
                if kind == BOT_FILES:
                    self.bot_files[name] = self._located(kinds.text_of(value))
                    continue
                if fold(name) in seen:
                    raise InputError(f"{name} is given twice. Keep one.")
                seen.add(fold(name))
                self.settings.setdefault(game, []).append((name, Entry(kinds.text_of(value), keys)))


def is_bot_file(name: str) -> bool:
    return name.casefold().endswith(".toml")


def _check_format(given: Any) -> None:
    if type(given) is int and given > FORMAT:
        raise InputError(f"The file is in a newer format than {FORMAT}, which this Grandline reads. Update Grandline.")
    if kinds.text_of(given) != str(FORMAT):
        raise InputError(f"There is no such format. Write format = {FORMAT}.")


def _check_presence(paths: Iterable[str]) -> None:
    for path in paths:
        if not os.path.lexists(path):
            with contextlib.suppress(OSError):
                bytes_of(Path(path))  # so that it is on record as a file to wait for
            raise InputError(f"There is no file {path}. A path is relative to the scenario.")


def _key_meant(name: str, table: str, is_table: bool, known: Keys) -> str:
    """Refuses a key that is unknown, or that is in the wrong table."""
    key = fold(name).lstrip("-").replace("-", "_").replace(" ", "_")
    games = [game for game in known if game != TOP]
    options = {key: each[0] for key, each in known[table].items()}
    choices = [key for key, each in options.items() if each.is_in_scenarios]
    choices += games if table == TOP else [SETTINGS, BOT_FILES]
    if key in choices:
        return key
    if key in (SETTINGS, SET.key):
        tables = listed((f"[{game}.{SETTINGS}]" for game in games if table in (TOP, game)), "or")
        raise InputError(f"Settings belong under {tables}, one to a line.")
    if key in options:
        raise InputError(f"It can be given only on the command line, as {flag_of(key)}.")
    for each in choices:  # a repeated option reads well in either number
        if each in options and options[each].is_repeated and each.rstrip("s") == key.rstrip("s"):
            return each
    if key in known[TOP] or key == "format":
        raise InputError("It belongs at the top of the file, above the first table.")
    if homes := [game for game in games if key in known[game]]:
        raise InputError(f"It belongs under {listed((f'[{game}]' for game in homes), 'or')}.")
    if table == TOP and is_table:
        raise unknown(name, games, "table")
    everywhere = choices + [key for game in games if table == TOP for key in known[game]]
    otherwise = f"Keys are named as the flags; a setting goes under [{table or 'GAME'}.{SETTINGS}]."
    raise unknown(name, dict.fromkeys(everywhere), "key", otherwise)


def as_toml(tables: Mapping[str, Mapping[str, Any]], changes: Mapping[str, Changes], comment: str = "") -> str:
    """A scenario with these options, by table and key, and these settings, by game."""
    import tomlkit

    document = tomlkit.document()
    for line in comment_lines(comment):
        document.add(tomlkit.comment(line))
    document.update({"format": FORMAT, **_as_values(tables.get(TOP, {}))})
    for game in dict.fromkeys([*tables, *changes]):
        table = _as_values(tables.get(game, {}))
        if parts := [_as_values(part) for part in _without_repeats(changes.get(game, ()))]:
            table[SETTINGS] = parts if len(parts) > 1 else parts[0]
        if game != TOP and table:
            document[game] = table
    return document.as_string()


def assignment(key: str, value: Any) -> str:
    """One line of a scenario."""
    import tomlkit

    return tomlkit.dumps(_as_values({key: value})).rstrip()


def comment_lines(comment: str) -> list[str]:
    """An indented line is a command to copy, and is not wrapped."""
    lines = map(printable, comment.splitlines())
    wrapped = ([line] if line.startswith(" ") else textwrap.wrap(line, _WIDTH - 2) for line in lines)
    return list(itertools.chain.from_iterable(wrapped))


def _without_repeats(changes: Changes) -> list[dict[str, str]]:
    """A setting that is changed twice needs two tables, which are read in turn."""
    tables: list[dict[str, str]] = []
    seen: set[str] = set()
    for name, value in changes:
        if not tables or fold(name) in seen:
            tables.append({})
            seen.clear()
        tables[-1][name] = value
        seen.add(fold(name))
    return tables


def _as_values(table: Mapping[str, Any]) -> dict[str, Any]:
    return {_writable(key): _as_value(value) for key, value in table.items()}


def _as_value(value: Any) -> Any:
    """Text that was typed for a number or a switch is written as one, where that reads back as the same text."""
    if isinstance(value, Mapping):
        return _as_values(value)
    if isinstance(value, tuple | list):
        return [_as_value(each) for each in value]
    text = shown(value)
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
        return int(text)
    return {"yes": True, "no": False}.get(text, _writable(text))


def _writable(text: str) -> str:
    """A lone surrogate, which an undecodable byte leaves, has no place in TOML; nor has \\e before TOML 1.1."""
    return text.encode(errors="replace").decode().replace("\x1b", " ")
