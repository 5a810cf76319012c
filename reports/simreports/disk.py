"""Writing to the disk: each file whole or not at all, under a name that every system takes."""

import contextlib
import itertools
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from simcore.errors import InputError

_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?=\.|$)", re.IGNORECASE)  # to Windows, whatever the ending


class HeldOpenError(InputError):
    """Windows lets nobody replace a file that a spreadsheet has open."""


def check_folder(folder: Path, megabytes: int = 1) -> None:
    """Refuses a folder that could not take so much. It leaves nothing behind, since the run may yet be refused."""
    with _complaining_of(folder):
        _check_way_to(folder)
        whole = folder.resolve()
        existing = next(each for each in (whole, *whole.parents) if each.exists())
        # Not `tempfile`, which on Windows meets a refusal by trying other names, almost for ever.
        trial = existing / f".{uuid.uuid4().hex[:8]}"
        trial.mkdir()
        try:
            (trial / whole.relative_to(existing)).mkdir(parents=True, exist_ok=True)
            # Written, not looked up: a quota or a limit on the size of files does not show in the free space.
            with _complaining_of(folder, f"Make room for {megabytes} MB, or name another folder with --out."):
                (trial / trial.name).write_bytes(bytes(megabytes * 10**6))
        finally:
            shutil.rmtree(trial)


def _check_way_to(folder: Path) -> None:
    """Left to `mkdir`, each of these would be told as "File exists"."""
    for each in (folder, *folder.parents):
        if os.path.lexists(each) and not each.is_dir():
            raise NotADirectoryError(0, f"{each.name} is {'a file' if each.exists() else 'a link that leads nowhere'}")


def new_folder(parent: Path, command: str) -> Path:
    """Makes a folder named by the time and the command. Of two runs in one second, only one can make each name."""
    stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{command}"
    with _complaining_of(parent):
        parent.mkdir(parents=True, exist_ok=True)
        for name in numbered(stem):
            with contextlib.suppress(FileExistsError):
                (parent / name).mkdir()
                break
    return parent / name


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    with _complaining_of(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            _replace(path, draft)
        finally:
            draft.unlink(missing_ok=True)


def _replace(path: Path, draft: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:
        if not path.is_file():
            raise
        raise HeldOpenError(f"Cannot replace {path}. Close it, or name another folder with --out.") from None


def write_new(contents: Mapping[Path, bytes]) -> None:
    """Writes all of these files or none, and never over one that exists."""
    with contextlib.ExitStack() as undo:
        for path, content in contents.items():
            with _complaining_of(path, "Name another file."):
                _check_way_to(path.parent)
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    with path.open("xb") as file:
                        undo.callback(path.unlink)
                        file.write(content)
                except FileExistsError:
                    raise InputError(f"{path} exists already. Name a new file, or delete that one first.") from None
        undo.pop_all()


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of these files, by whatever name or link."""
    return os.path.exists(path) and any(os.path.exists(each) and path.samefile(each) for each in others)  # noqa: PTH110


def portable(name: str) -> str:
    """A file's name as Windows too would take it, since a folder of results is sent round."""
    name = re.sub(r"[^\w.-]+|\.$", "-", name)
    return f"_{name}" if _DEVICE.match(name) else name


def numbered(stem: str, ending: str = "") -> Iterator[str]:
    """Names to try until one is free: `a.csv`, `a-2.csv`, `a-3.csv`."""
    yield stem + ending
    yield from (f"{stem}-{number}{ending}" for number in itertools.count(2))


@contextlib.contextmanager
def _complaining_of(path: Path, advice: str = "Name another folder with --out.") -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # the second is a loop of links
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write to {path}: {reason}. {advice}") from None
