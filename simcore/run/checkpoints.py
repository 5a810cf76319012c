"""Checkpoints: the sums of a command's runs so far, so that it can go on after Ctrl-C, a kill or a power cut.

A command always makes the same runs in the same order, whether it trains, tunes or reports. Given again, it starts from
the top, and each run finds its games already played. A run is known by a hash of all that it plays, so no study needs
to know of checkpoints, and sums from other settings can never slip in.
"""

import contextlib
import functools
import gzip
import hashlib
import importlib
import json
import re
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numba

from simcore.atomic import write_atomically
from simcore.inputs.errors import InputError, OptionName, notices
from simcore.run.tally import Setup

_COMMENT = re.compile(rb"#(?:(?<=  #)|(?<![^\n]#)).*")  # as the formatter writes them. A # first is quick to find
_SECONDS_APART = 2.0
_THRIFT = 50  # writing takes at most a fiftieth of the time
_START_AGAIN = ("Leave out ", OptionName("resume"), " to start from the beginning.")


def package_of(setup: Setup) -> str:
    return setup.kernel.__module__.partition(".")[0]


@functools.cache
def code_version(package: str) -> str:
    """A hash of the code of a game and of `simcore`, and of the compiler. Sums of two versions must never be added.

    Comments, blank lines and the system's line endings make no difference.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    for name in sorted({"simcore", package}):
        home = Path(str(importlib.import_module(name).__file__))
        for file in sorted(home.parent.rglob("*.py"), key=Path.as_posix) if home.stem == "__init__" else [home]:
            lines = _COMMENT.sub(b"", file.read_bytes()).splitlines()
            digest.update(b"\n".join(filter(None, map(bytes.rstrip, lines))))
    return digest.hexdigest()[:16]


class Checkpoint:
    """Of one command. Its file is written only once the command has run for a while, or is interrupted.

    The file is named by the first run, so two commands that begin alike share it. It holds a line of JSON for each
    run, and gzip lets each line be compressed once, on its own.
    """

    def __init__(self, folder: Path, command: str, must_resume: bool = False) -> None:
        """With `must_resume`, a checkpoint that cannot be used is an error, where otherwise it is passed over."""
        self.folder, self.command, self.must_resume = folder, command, must_resume
        self.path: Path | None = None
        self.is_written = False
        self._found: dict[str, bytes] = {}  # the lines that were in the file, by the key of their runs
        self._lines: dict[str, bytes] = {}  # those, and this command's own
        self._keys: list[str] = []  # of this command's runs so far
        self._is_closed = False  # what follows a run that was cut short is no part of the unbroken command
        self._due = time.monotonic() + _SECONDS_APART

    def next_run(self, identity: str) -> tuple[str | None, Any]:
        """The key to keep its state under, and what was stored of it."""
        if self._is_closed:
            return None, None
        if self.path is None:
            self._open(self.folder / f"{self.command}-{identity}.checkpoint")
        key = f"{len(self._keys)}-{identity}"
        if key not in self._found and self.must_resume and self._found.keys() - self._keys:
            raise self._of_other_settings()
        self._keys.append(key)
        return key, json.loads(gzip.decompress(self._found[key]))[1] if key in self._found else None

    def keep(self, key: str, state: Any, is_cut_short: bool = False) -> None:
        if state is not None:
            self._lines[key] = _line(key, state)
        self._is_closed |= is_cut_short
        if self.is_due:
            self.write()

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    def write(self) -> None:
        """A run is worth more than its checkpoint, so a failure is only a notice."""
        started = time.monotonic()
        if self.path and self._lines:
            try:
                write_atomically(self.path, b"".join(self._lines.values()))
                self.is_written = True
            except OSError as error:
                notices.warning(f"No checkpoint can be kept in {self.folder}: {error.strerror}.")
        self.rest_from(started)

    def rest_from(self, started: float) -> None:
        """The longer that keeping it has taken, the later it is kept again."""
        self._due = time.monotonic() + max(_SECONDS_APART, _THRIFT * (time.monotonic() - started))

    def discard(self) -> None:
        """Once the command has delivered its result. If another had begun the file, it is left as it was found."""
        if self._found.keys() - self._keys:
            self._lines = dict(self._found)
            self.write()
        elif self.path:
            with contextlib.suppress(OSError):
                self.path.unlink()

    def _open(self, path: Path) -> None:
        if path.is_file():
            try:
                self._found = _read(path)
                notices.info("Going on from the checkpoint of an earlier run.")
            except (OSError, EOFError, ValueError, TypeError, RecursionError, zlib.error):
                if self.must_resume:
                    raise InputError(f"The checkpoint {path} is damaged. ", *_START_AGAIN) from None
                notices.warning(f"The checkpoint {path} is damaged, so the run starts from the beginning.")
        elif self.must_resume and any(self.folder.glob(f"{self.command}-*.checkpoint")):
            raise self._of_other_settings()
        elif self.must_resume:
            notices.warning(f"There is no checkpoint in {self.folder}, so the run starts from the beginning.")
        self.path, self._lines = path, dict(self._found)

    def _of_other_settings(self) -> InputError:
        return InputError(
            f"The checkpoint in {self.folder} was made with other settings or another version of Grandline, so it "
            "cannot be used. Give the same options and files as before. ",
            *_START_AGAIN,
        )


def _line(key: str, state: Any) -> bytes:
    """With a hash, or sums that were edited would pass for games."""
    text = json.dumps(state)
    return gzip.compress(f'["{key}", {text}, "{_hashed([key, text])}"]\n'.encode(), 1)


def _read(path: Path) -> dict[str, bytes]:
    with gzip.open(path) as file:
        entries = [json.loads(line) for line in file]
    if not entries or any(seal != _hashed([key, json.dumps(state)]) for key, state, seal in entries):
        raise ValueError("damaged")
    return {key: _line(key, state) for key, state, _ in entries}


class Step:
    """One run's share of the checkpoint, if there is one. `identity` is all that decides the run's outcome."""

    def __init__(self, checkpoint: Checkpoint | None, package: str, identity: Iterable[Any]) -> None:
        self.package, self.is_cut_short, self._checkpoint = package, False, checkpoint
        self._state: Callable[[], Any] = list
        self._key: str | None = None
        self.stored: Any = None
        if checkpoint:
            self._key, self.stored = checkpoint.next_run(_hashed([code_version(package), _hashed(identity)]))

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
            started = time.monotonic()
            self._keep()
            self._checkpoint.rest_from(started)

    def _keep(self) -> None:
        if self._checkpoint and self._key is not None:
            self._checkpoint.keep(self._key, self._state(), self.is_cut_short)


def _hashed(parts: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        known = part.digest() if isinstance(part, Setup) else part
        digest.update(bytes(known) if isinstance(known, memoryview) else repr(known).encode())
    return digest.hexdigest()[:16]
