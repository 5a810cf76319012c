"""The bots that can be named on the command line."""

import contextlib
import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from bentosim.bots.bot import GREEDY, RANDOM
from bentosim.bots.files import bot_file, read_bot
from bentosim.bots.player import Player
from simcore.errors import InputError
from simcore.names import find

DEFAULT_BOT = "skilled"
YARDSTICKS = ("random", "greedy")
LADDER = (*YARDSTICKS, "casual", "skilled")
STYLES = ("glutton", "hoarder", "thief", "guard", "carnivore")
SECOND_OPINION = "skilled-2"
BUNDLED = Path(__file__).parent / "data"

_NAMES = (*LADDER, *STYLES, SECOND_OPINION)
_LONGEST_CHAIN = 10
_elsewhere: dict[str, Path] = {}


def find_bot(bot: str | Player) -> Player:
    """By its name, or by the path of its file."""
    return bot if isinstance(bot, Player) else _found(bot, Path(), ())


@contextlib.contextmanager
def kept_at(paths: Mapping[str, Path]) -> Iterator[None]:
    """Meanwhile, these bot files are found by their names, whatever the working folder."""
    before = dict(_elsewhere)
    _elsewhere.update(paths)
    try:
        yield
    finally:
        _elsewhere.clear()
        _elsewhere.update(before)


def second_opinion() -> Player:
    """`skilled` as another training made it, which settled on another way to play."""
    return find_bot(SECOND_OPINION)


def bot_files(names: Iterable[str]) -> dict[str, Any]:
    """For the record of a run: each bot that came from a file, whole, since the file may be edited later."""
    files = {name: bot_file(find_bot(name), f"As read from {name}.") for name in filter(_is_file, set(names))}
    return {"bot_files": dict(sorted(files.items()))} if files else {}


def are_alike(*paths: Path) -> bool:
    """Whether these bot files play in the very same way, as a file and its copy do."""
    return len({bot_file(find_bot(str(path.absolute())), "") for path in paths}) == 1


def _is_file(name: str) -> bool:
    return name.casefold().endswith(".toml")


def _found(name: str, folder: Path, chain: tuple[Path, ...]) -> Player:
    if not _is_file(name):
        return _bundled(find(name, _NAMES, "bot", "The name of a bot file ends in .toml."))
    path = folder / name if chain else _elsewhere.get(name, Path(name))
    if any(_is_same(path, each) for each in chain):
        raise InputError(f"based_on leads back to {path.name}, and so goes round without end.")
    if len(chain) > _LONGEST_CHAIN:
        raise InputError(f"based_on may lead through {_LONGEST_CHAIN} files at most.")
    return replace(read_bot(path, lambda base: _found(base, path.parent, (*chain, path))), name=name)


def _is_same(path: Path, other: Path) -> bool:
    """By whatever name or link. If it cannot be told, reading the file will say why."""
    with contextlib.suppress(OSError, ValueError):
        return path.samefile(other)
    return False


@functools.cache
def _bundled(name: str) -> Player:
    if name in YARDSTICKS:
        return Player(name, RANDOM if name == "random" else GREEDY)
    return replace(read_bot(BUNDLED / f"{name}.toml", _bundled), name=name)
