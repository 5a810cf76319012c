"""Bot files: the weights of the weighing bot as TOML, for a designer to read and edit."""

import functools
import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit
from tomlkit.items import Item, SingleKey

from bentosim.bots.player import PLAYER_COUNTS, Player
from bentosim.bots.records import BARS
from bentosim.bots.weights import MEANINGS, NAMES
from bentosim.rules import MAX_PLAYERS, MIN_PLAYERS
from simcore.inputs import toml_files
from simcore.inputs.errors import InputError, at_fault, notices
from simcore.inputs.names import find
from simcore.jit.records import Array
from simcore.words import counted, quoted

FORMAT = 1
MAX_WEIGHT, MAX_SHARPNESS, MAX_TRUST = 1000, 100, 100
MAX_BYTES = 200_000
_HOW_TO_READ = "A weight makes a choice likelier (above 0) or rarer (below 0), the more so the more its remark holds."
_NOT_IN_COMMENTS = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")  # TOML forbids them, but a file's name may hold one
_HEADS = ("format", "based_on", "players", "sharpness", "hunches", "slips", "never")
_KEYS = (*_HEADS, *NAMES, *(f"add.{name}" for name in NAMES))


def read_bot(path: Path, find_base: Callable[[str], Player]) -> Player:
    """The player in a bot file. `find_base` gives the player that its `based_on` names."""
    with at_fault(opening=f"{path}: "):
        entries = _entries(_text_of(path))
        base = find_base(_text("based_on", entries["based_on"])) if "based_on" in entries else None
        if base is None and any(key.startswith("add.") and key[4:] not in entries for key in entries):
            notices.warning(f'{path} has no line such as `based_on = "expert"`, so what it adds is added to 0.')
        return _player(entries, base)


def rebased(path: Path, rename: Callable[[str], str]) -> str:
    """The text of a bot file, to be kept elsewhere. `rename` gives the name that its base has there."""
    text = _text_of(path)
    base = _entries(text).get("based_on")
    if not isinstance(base, str) or (name := rename(base)) == base:
        return text
    document = tomlkit.parse(text)
    document[find("based_on", document, "key")] = name
    return document.as_string()


def _text_of(path: Path) -> str:
    return toml_files.text_of(path, "bot file", MAX_BYTES)


@functools.lru_cache(maxsize=32)
def _entries(text: str) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for keys, value in toml_files.flattened(toml_files.parsed(text, "A line should look like `liking = -1.5`.")):
        given = ".".join(keys)
        key = given if given in _KEYS else find(given, _KEYS, "key", "`simulate bento train` writes them all.")
        if key in entries:
            raise InputError(f"{key} is given twice. Keep one.")
        entries[key] = value
    if entries.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
        raise InputError(f"format is {quoted(entries['format'])}, but this Grandline reads only format {FORMAT}.")
    if "based_on" not in entries and not entries.keys() - _HEADS:
        raise InputError('It gives no weights. Begin with `based_on = "expert"`, and add those that differ.')
    if isinstance(base := entries.get("based_on"), str):
        entries["based_on"] = base.strip().replace("\\", "/")  # it may have been written on Windows
    return entries


def _player(entries: Mapping[str, Any], base: Player | None) -> Player:
    start = base or Player("")
    if start.is_yardstick:
        raise InputError(f"based_on cannot be {start.name}, which has no weights. Try expert or casual.")
    columns = _columns(entries.get("players", [MIN_PLAYERS]))
    weights, shares = start.weights.copy(), np.ones(len(NAMES))
    for place, name in enumerate(NAMES):
        if name in entries:
            weights[:, place], shares[place] = _by_players(name, entries[name], columns), 0
        if (added := f"add.{name}") in entries:
            weights[:, place] += _by_players(added, entries[added], columns)
    sharpness = _number("sharpness", entries.get("sharpness", 1), 0, MAX_SHARPNESS)
    hunches = _number("hunches", entries["hunches"], 0, MAX_TRUST) if "hunches" in entries else start.trust
    if hunches and not start.network:
        raise InputError('hunches come from a network, which this bot lacks. Begin with `based_on = "expert"`.')
    never = entries.get("never", sorted(start.bars))
    rules = [_text("never", rule) for rule in (never if isinstance(never, list) else [never])]
    return Player(
        "",
        packed_weights=(weights * sharpness).tobytes(),
        slips=_number("slips", entries.get("slips", start.slips), 0, 1),
        bars=frozenset(find(rule, BARS, "thing never to do") for rule in rules),
        base=base,
        base_shares=tuple(shares * sharpness) if base else (),
        trust=min(hunches * sharpness, MAX_TRUST),
        network=start.network,
    )


def _columns(players: Any) -> list[int]:
    whole = isinstance(players, list) and all(type(count) is int for count in players)
    if not whole or players[:1] != [MIN_PLAYERS] or players != sorted(set(players)) or players[-1] > MAX_PLAYERS:
        raise InputError(
            f"players cannot be {quoted(players)}. It lists the player count from which each column of weights "
            f"holds, rising from {MIN_PLAYERS} to {MAX_PLAYERS} at most, such as [3, 4, 7]."
        )
    return list(players)


def _by_players(key: str, value: Any, columns: Sequence[int]) -> Array:
    values = value if isinstance(value, list) else [value] * len(columns)
    if len(values) != len(columns):
        raise InputError(
            f"{key} has {counted(len(values), 'number')}. Give one, or one for each of players = {columns}."
        )
    numbers = np.array([_number(key, each, -MAX_WEIGHT, MAX_WEIGHT) for each in values])
    return np.asarray(numbers[np.searchsorted(columns, PLAYER_COUNTS, side="right") - 1])


def _number(key: str, value: Any, low: float, high: float) -> float:
    if type(value) not in (int, float) or not low <= value <= high:
        raise InputError(f"{key} cannot be {quoted(value)}. It must be a number from {low} to {high}, without quotes.")
    return float(value)


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} cannot be {quoted(value)}. It must be a name in quotes.")
    return value


def bot_file(player: Player, origin: str) -> str:
    """The text of a bot file with the player's every weight and its meaning. `origin` tells how it was made."""
    sharpness = 1 if np.abs(player.weights).max() <= MAX_WEIGHT else MAX_SHARPNESS
    table = (player.weights / sharpness).clip(-MAX_WEIGHT, MAX_WEIGHT)  # or it would not read back
    rows = [row for row in range(len(table)) if row == 0 or (table[row] != table[row - 1]).any()]
    document = tomlkit.document()
    for line in (*origin.splitlines(), _HOW_TO_READ):
        document.add(tomlkit.comment(_NOT_IN_COMMENTS.sub(" ", line)))
    document["format"] = FORMAT
    if player.trust:
        document["based_on"] = _remarked("expert", "whose network adds its hunches to these weights")
        document["hunches"] = _remarked(player.trust / sharpness, "how much they count")
    counts = [PLAYER_COUNTS[row] for row in rows]
    document["players"] = _remarked(counts, "each column of weights holds from this many players up")
    if sharpness > 1:
        document["sharpness"] = _remarked(sharpness, "every weight counts so many times")
    document["slips"] = _remarked(player.slips, "the share of choices made without thought")
    document["never"] = _remarked(sorted(player.bars), f"any of {', '.join(BARS)}")
    for group, names in itertools.groupby(NAMES, lambda name: name.rpartition(".")[0]):
        section = _remarked(tomlkit.table(), MEANINGS[group])
        for name in names:
            # Keys and numbers are padded, so that the weights stand in columns.
            key = name.rpartition(".")[2]
            numbers = ", ".join(f"{round(table[row, NAMES.index(name)], 6):z7}" for row in rows)
            padded = SingleKey(key, original=f"{key:<18}")
            section[padded] = _remarked(tomlkit.array(f"[{numbers}]"), MEANINGS[name])
        outer, _, inner = group.rpartition(".")
        (document[outer] if outer else document)[inner] = section
    return document.as_string()


def _remarked(value: Any, remark: str) -> Any:
    item: Item = tomlkit.item(value)
    item.comment(remark).trivia.comment_ws = "  "
    return item
