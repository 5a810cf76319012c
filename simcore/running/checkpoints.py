"""Checkpoints: the sums of a command's runs so far, so that it can go on after Ctrl-C, a kill or a power cut.

A command always makes the same runs in the same order, whether it trains, tunes or reports. To resume, it starts again
and each run finds its games already played. A run is known by a hash of all that it plays, so no study needs to know
of checkpoints, and sums from other settings can never slip in.
"""

import contextlib
import gzip
import hashlib
import json
import os
import time
import uuid
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simcore.errors import InputError, notices
from simcore.running.version import code_version
from simcore.tally import Setup

_SECONDS_APART = 2.0
_GRACE_SECONDS = 60.0  # for someone who forgot --resume
_THRIFT = 50  # writing takes at most a fiftieth of the time
_START_AGAIN = "Leave out --resume to start from the beginning."


class _Entry(NamedTuple):
    """One run. The file is a line of JSON for each, and gzip lets each be compressed once, on its own."""

    code: str
    identity: str
    packed: bytes

    @classmethod
    def of(cls, code: str, identity: str, state: Any) -> "_Entry":
        """With a hash of the state, or sums that were edited would pass for games."""
        line = json.dumps([code, identity, state, _hashed([json.dumps(state)])])
        return cls(code, identity, gzip.compress(f"{line}\n".encode(), 1))

    @classmethod
    def read(cls, line: bytes) -> "_Entry":
        code, identity, *_ = json.loads(line)
        return cls(code, identity, gzip.compress(line.rstrip() + b"\n", 1))

    def state_for(self, code: str, identity: str) -> Any:
        if (code, identity) != (self.code, self.identity):
            what = "another version of Grandline" if code != self.code else "other settings"
            raise InputError(f"was made with {what}, so it cannot be used")
        match json.loads(gzip.decompress(self.packed)):
            case [_, _, state, seal] if seal == _hashed([json.dumps(state)]):
                return state
        raise InputError("is damaged")


class Checkpoint:
    """Of one command. Its file is written only once the command has run for a while, or is interrupted."""

    def __init__(self, folder: Path, command: str, resume: bool) -> None:
        self.folder, self.command, self.resume = folder, command, resume
        self.path: Path | None = None  # named by the first run
        self.is_written = False
        self._entries: list[_Entry] = []
        self._runs = 0
        self._is_worth_writing = False
        self._is_closed = False  # what follows a run that was cut short is no part of the unbroken command
        self._due = time.monotonic() + _SECONDS_APART
        self._spared_until = 0.0

    def next_run(self, code: str, identity: str) -> tuple[int | None, Any]:
        """Its place, and what was stored of it."""
        if self._is_closed:
            return None, None
        if self.path is None:
            self._open(self.folder / f"{self.command}-{identity}.checkpoint")
        place, self._runs = self._runs, self._runs + 1
        if place == len(self._entries):
            self._entries.append(_Entry.of(code, identity, None))
            return place, None
        try:
            return place, self._entries[place].state_for(code, identity)
        except InputError as error:
            self._is_closed, self._is_worth_writing = True, False  # so that the file stays as it is
            raise InputError(f"The checkpoint {self.path} {error}. {_START_AGAIN}") from None

    def keep(self, place: int, state: Any, is_cut_short: bool = False) -> None:
        self._entries[place] = _Entry.of(*self._entries[place][:2], state)
        self._is_closed |= is_cut_short
        self._is_worth_writing |= state is not None
        if self.is_due and place == len(self._entries) - 1:  # else it is still catching up, and the file has more
            self.write()

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def write(self) -> None:
        """Whole or not at all. A run is worth more than its checkpoint, so a failure is only a notice."""
        if self.path is None or not self._is_worth_writing or time.monotonic() < self._spared_until:
            return
        started, draft = time.monotonic(), self.folder / f".{uuid.uuid4().hex}.part"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.writelines(entry.packed for entry in self._entries)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path)
            self.is_written = True
        except OSError as error:
            notices.warning(f"No checkpoint can be kept in {self.folder}: {error.strerror}. --resume will not work.")
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
        self._due = time.monotonic() + max(_SECONDS_APART, _THRIFT * (time.monotonic() - started))

    def discard(self) -> None:
        """Once the command has delivered its result."""
        if self.path:
            with contextlib.suppress(OSError):
                self.path.unlink()

    def _open(self, path: Path) -> None:
        if self.resume and path.is_file():
            self._entries = _read(path)
            notices.info("Going on from the checkpoint.")
        elif self.resume and any(self.folder.glob(f"{self.command}-*.checkpoint")):
            raise InputError(
                f"The checkpoint in {self.folder} was made with other settings, so it cannot be used. Give the same "
                f"options and files as before, and --resume. {_START_AGAIN}"
            )
        elif self.resume:
            notices.warning(f"There is no checkpoint in {self.folder}, so the run starts from the beginning.")
        elif path.is_file():
            notices.warning(
                "This run was begun before. To go on from there, press Ctrl-C now, and add --resume. "
                f"Its checkpoint is kept for {_GRACE_SECONDS:.0f} seconds more."
            )
            self._due = self._spared_until = time.monotonic() + _GRACE_SECONDS
        self.path = path


def _read(path: Path) -> list[_Entry]:
    try:
        with gzip.open(path) as lines:
            if entries := list(map(_Entry.read, lines)):
                return entries
    except (OSError, EOFError, ValueError, TypeError, RecursionError, zlib.error):
        pass
    raise InputError(f"The checkpoint {path} is damaged. {_START_AGAIN}")


class Step:
    """One run's share of the checkpoint, if there is one. `identity` is all that decides the run's outcome."""

    def __init__(self, checkpoint: Checkpoint | None, package: str, identity: Iterable[Any]) -> None:
        self.package, self.is_cut_short, self._checkpoint = package, False, checkpoint
        self._state: Callable[[], Any] = list
        self._place: int | None = None
        self.stored: Any = None
        if checkpoint:
            self._place, self.stored = checkpoint.next_run(code_version(package), _hashed(identity))

    @contextlib.contextmanager
    def keeping(self, state: Callable[[], Any]) -> Iterator[None]:
        """However the run ends, its state is kept. That must be what JSON can hold: None, if nothing is done yet."""
        self._state = state
        try:
            yield
        except BaseException:
            self.is_cut_short = True
            raise
        finally:
            self._keep()

    def keep_if_due(self) -> None:
        if self._checkpoint and self._checkpoint.is_due:
            self._keep()

    def _keep(self) -> None:
        if self._checkpoint and self._place is not None:
            self._checkpoint.keep(self._place, self._state(), self.is_cut_short)


def _hashed(parts: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Setup):
            digest.update(f"{part.kernel.__name__} {part.row.__name__}".encode())
            digest.update(np.frombuffer(part.packed, np.uint8).data)
        else:
            digest.update(bytes(part) if isinstance(part, memoryview) else repr(part).encode())
    return digest.hexdigest()[:16]
