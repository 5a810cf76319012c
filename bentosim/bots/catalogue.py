"""The bots that can be named on the command line."""

import contextlib
import functools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from bentosim.bots.files import bot_file, read_bot
from bentosim.bots.player import Player
from bentosim.bots.records import GREEDY, RANDOM
from simcore.inputs.errors import InputError
from simcore.inputs.names import find
from simcore.inputs.scenarios import is_bot_file

DEFAULT_BOT = EXPERT = "expert"
YARDSTICKS = ("random", "greedy")
LADDER = (*YARDSTICKS, "casual", EXPERT)
STYLES = ("glutton", "hoarder", "thief", "guard", "carnivore")
BUNDLED = Path(__file__).parent / "data"
NETWORK, LIMITS = BUNDLED / "expert.npy", BUNDLED / "expert-limits.json"

NAMES = (*LADDER, *STYLES, "skilled", "skilled-2")
_LONGEST_CHAIN = 10


def find_bot(bot: str | Player, path: str | None = None) -> Player:
    """By its name, or by the name of its file. `path` is for a file that is not where its name says."""
    if isinstance(bot, Player):
        return bot
    return replace(_found(path, Path(), ()), name=bot) if path else _found(bot, Path(), ())


def bot_files(bots: Iterable[Player]) -> dict[str, Any]:
    """For the record of a run: each bot that came from a file, whole, since the file may be edited later."""
    files = {bot.name: bot_file(bot, f"As read from {bot.name}.") for bot in bots if is_bot_file(bot.name)}
    return {"bot_files": dict(sorted(files.items()))} if files else {}


def are_alike(some: Sequence[Player], others: Sequence[Player]) -> bool:
    """Whether these play in the very same ways as those, as bot files and their copies do."""

    def play(bot: Player) -> str:
        return bot_file(bot, "") if is_bot_file(bot.name) else bot.name

    return list(map(play, some)) == list(map(play, others))


def _found(name: str, folder: Path, chain: tuple[Path, ...]) -> Player:
    if not is_bot_file(name):
        return _bundled(find(name, NAMES, "bot", "The name of a bot file ends in .toml."))
    path = folder / name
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
    if name == EXPERT:
        # Half of skilled's weights give a head start, and leave the network room to overrule them.
        habits = _bundled("skilled").weights / 2
        return Player(name, packed_weights=habits.tobytes(), trust=1, network=np.load(NETWORK).astype("=f4").tobytes())
    if name in YARDSTICKS:
        return Player(name, RANDOM if name == "random" else GREEDY)
    return replace(read_bot(BUNDLED / f"{name}.toml", _bundled), name=name)
