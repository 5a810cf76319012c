"""The one place that writes a user's files.

The rule: a file is replaced or removed only by the command that wrote it, and only while it is as it was written.
Each folder of results keeps a hidden list of such files. Everything else there is the designer's.
"""

import contextlib
import hashlib
import itertools
import json
import os
import posixpath
import re
import shutil
import time
import uuid
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from simcore.atomic import write_atomically
from simcore.inputs.errors import InputError, notices
from simcore.words import listed

MANIFEST = ".grandline"  # with no ending, so that a script's *.json does not find it
SUBFOLDERS = DATA, CHARTS, SCENARIO = "data", "charts", "scenario"  # of a report
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?=\.|$)", re.IGNORECASE)  # to Windows, whatever the ending

Content = bytes | Callable[[str], bytes]  # the second is for a file that holds its own name


class File(NamedTuple):
    name: str  # it may begin with one of the `SUBFOLDERS` and a slash
    content: Content
    set_name: str = ""  # sheets that are read together are kept, replaced and numbered together


class _Written(NamedTuple):
    """A file's entry in the manifest."""

    command: str
    is_finished: bool
    sha256: str
    first_of_set: str


def write_results(
    folder: Path, command: str, files: Iterable[File], is_finished: bool, inputs: Collection[Path] = ()
) -> dict[str, str]:
    """Writes one run's files in place of the same command's earlier ones. Gives the name that each got, by its own.

    The run's `inputs` stay as they are, and so does a finished run if this one is not. A file whose name is taken
    gets a number.
    """
    manifest = _read_manifest(folder)
    earlier = _replaceable(folder, manifest, command, is_finished, inputs)
    sets: dict[str, list[File]] = {}
    for file in files:
        sets.setdefault(file.set_name or file.name, []).append(file)
    names: dict[str, str] = {}

    def write_as(members: Sequence[File], their_names: Sequence[str]) -> bool:
        """Says whether it could. A file that already holds the very same will do, and is left as whose it was."""
        if not {name.casefold() for name in names.values()}.isdisjoint(map(str.casefold, their_names)):
            return False
        contents = {
            name: content if isinstance(content, bytes) else content(Path(name).name)
            for name, (_, content, _) in zip(their_names, members, strict=True)
        }
        hashes = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
        free = [name for name in contents if name in earlier or not os.path.lexists(folder / name)]
        if any(_sha256_of(folder / name) != hashes[name] for name in contents if name not in free):
            return False
        for name in free:
            if not _replace(folder / name, contents[name]):
                return False
            manifest[name] = _Written(command, is_finished, hashes[name], their_names[0])
            earlier.add(name)
        return True

    with _as_input_error(folder):
        try:
            for members in sets.values():
                candidates = zip(*(numbered(*posixpath.splitext(each.name)) for each in members), strict=True)
                chosen = next(each for each in candidates if write_as(members, each))
                names |= zip((each.name for each in members), chosen, strict=True)
            for name in earlier.difference(names.values()):
                with contextlib.suppress(PermissionError):  # it is open in a spreadsheet
                    (folder / name).unlink()
                    del manifest[name]
        finally:
            write_atomically(folder / MANIFEST, json.dumps(manifest, indent=0).encode())
    if renamed := [name for wanted, name in names.items() if name != wanted]:
        notices.warning(
            f"{folder} holds files that are edited, in use or not this run's to replace. They are left untouched, "
            f"and this run wrote {listed(renamed, most=5)} instead."
        )
    return names


def _replaceable(
    folder: Path, manifest: Mapping[str, _Written], command: str, is_finished: bool, inputs: Collection[Path]
) -> set[str]:
    """The names of the files that this run may replace or remove."""
    own = {name: each for name, each in manifest.items() if each.command == command}
    kept_sets = {
        each.first_of_set
        for name, each in own.items()
        if (each.is_finished and not is_finished)
        or _sha256_of(folder / name) != each.sha256
        or _is_among(folder / name, inputs)
    }
    return {name for name, each in own.items() if each.first_of_set not in kept_sets}


def _read_manifest(folder: Path) -> dict[str, _Written]:
    """Of the files that lie in the folder or its `SUBFOLDERS`. With no manifest that reads, all are the designer's."""
    try:
        entries = json.loads((folder / MANIFEST).read_bytes())
        inner = (path for name in SUBFOLDERS if not (folder / name).is_symlink() for path in (folder / name).glob("*"))
        names = (path.relative_to(folder).as_posix() for path in (*folder.iterdir(), *inner))
        return {name: _Written(*entries[name]) for name in names if name in entries}
    except (OSError, ValueError, TypeError, RecursionError):
        return {}


def _sha256_of(path: Path) -> str | None:
    """None for a link, a pipe or a folder, since we write none of those."""
    with contextlib.suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None


def _is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether it is one of these files, by whatever name or link."""
    return any(os.path.exists(each) and path.samefile(each) for each in others)  # noqa: PTH110  # it cannot fail


def _replace(path: Path, content: bytes) -> bool:
    """Says whether it could: Windows lets nobody replace a file that a spreadsheet has open."""
    try:
        write_atomically(path, content)
    except PermissionError:
        if not path.is_file():
            raise
        return False
    return True


def check_folder(folder: Path, megabytes: int = 1) -> None:
    """Refuses a folder that could not take so much. It leaves nothing behind, since the run may yet be refused."""
    with _as_input_error(folder):
        _check_parents(folder)
        whole = folder.resolve()
        existing = next(each for each in (whole, *whole.parents) if each.exists())
        # Not `tempfile`, which on Windows meets a refusal by trying other names, almost for ever.
        trial = existing / f".{uuid.uuid4().hex[:8]}"
        trial.mkdir()
        try:
            (trial / whole.relative_to(existing)).mkdir(parents=True, exist_ok=True)
            # Written, not looked up: a quota or a limit on the size of files does not show in the free space.
            with _as_input_error(folder, f"Make room for {megabytes} MB, or name another folder."):
                (trial / trial.name).write_bytes(bytes(megabytes * 10**6))
        finally:
            shutil.rmtree(trial)


def _check_parents(folder: Path) -> None:
    """Left to `mkdir`, each of these would be told as "File exists"."""
    for each in (folder, *folder.parents):
        if os.path.lexists(each) and not each.is_dir():
            raise NotADirectoryError(0, f"{each.name} is {'a file' if each.exists() else 'a link that leads nowhere'}")


def new_folder(parent: Path, command: str) -> Path:
    """Makes a folder named by the time and the command. Of two runs in one second, only one can make each name."""
    stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{command}"
    with _as_input_error(parent):
        parent.mkdir(parents=True, exist_ok=True)
        for name in numbered(stem):
            with contextlib.suppress(FileExistsError):
                (parent / name).mkdir()
                break
    return parent / name


def write_new(contents: Mapping[Path, bytes]) -> None:
    """Writes all of these files or none, and never over one that exists. From then on they are the designer's."""
    with contextlib.ExitStack() as undo:
        for path, content in contents.items():
            with _as_input_error(path, "Name another file."):
                _check_parents(path.parent)
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    with path.open("xb") as file:
                        undo.callback(path.unlink)
                        file.write(content)
                except FileExistsError:
                    raise InputError(f"{path} exists already. Name a new file, or delete that one first.") from None
        undo.pop_all()


def portable(name: str) -> str:
    """Gives a file's name as Windows too would take it, since a folder of results is sent round."""
    name = re.sub(r"[^\w.-]+|\.$", "-", name)
    return f"_{name}" if _DEVICE.match(name) else name


def numbered(stem: str, ending: str = "") -> Iterator[str]:
    """Gives names to try until one is free: `a.csv`, `a-2.csv`, `a-3.csv`."""
    yield stem + ending
    yield from (f"{stem}-{number}{ending}" for number in itertools.count(2))


@contextlib.contextmanager
def _as_input_error(path: Path, advice: str = "Name another folder.") -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # the second is a loop of links
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write to {path}: {reason}. {advice}") from None
