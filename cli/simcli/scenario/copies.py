"""Copies of the files that a run reads, to be kept beside its results."""

import contextlib
import os
from dataclasses import dataclass, field
from pathlib import Path

from simcli.scenario.keys import is_bot_file
from simcore.errors import InputError
from simcore.given_files import MAX_BYTES, bytes_of
from simreports.disk import check_folder, numbered, portable, write_new

COPIES = "inputs"
_LONGEST_CHAIN = 20  # longer than any that is read, and short enough to end a loop


@dataclass
class Copies:
    """Each method gives the name of the copy in the folder of copies.

    A file that cannot be copied is named by its whole path instead. If the run cannot read it either, it will say why.
    """

    folder: Path | None  # of the results, unless that is to be a new one
    originals: set[Path] = field(default_factory=set)
    contents: dict[str, bytes] = field(default_factory=dict)

    def of(self, path: Path, instead: str | None = None) -> str:
        """A copy replaces nothing: it takes the first name that is free, or that holds the same already."""
        self.originals.add(path)
        content = _as_given(path) if instead is None else instead.encode()
        if content is None:
            return path.absolute().as_posix()
        plain = Path(portable(path.name))
        name = next(name for name in numbered(plain.stem, plain.suffix) if self._has_room(name, content))
        self.contents[name] = content
        return name

    def of_island_sheet(self, path: Path) -> str:
        """With the files that were exported with it, under names by which the copies find each other and no other."""
        from islandsim.exports import export_names, export_stem, exported_with, places_beside

        try:
            files = exported_with(path)
        except InputError:
            return self.of(path)
        self.originals.update(files.values())
        given = {kind: content for kind, file in files.items() if (content := _as_given(file))}
        own = next((kind for kind in given if files[kind] == path), None)
        if own is None:
            return self.of(path)
        is_alone = set(files.values()) == {path}
        plain = Path(portable(path.name if is_alone else export_stem(files) + path.suffix))
        for stem in numbered(plain.stem):
            names = dict.fromkeys(given, stem + plain.suffix) if is_alone else export_names(stem, plain.suffix)
            copies = {names[kind]: content for kind, content in given.items()}
            beside = [place.name for _, place in places_beside(Path(self.folder or "", COPIES, names[own]), own)]
            if all(self._has_room(name, copies.get(name)) for name in (*copies, *beside)):
                break
        self.contents |= copies
        return names[own]

    def of_bot(self, path: Path, depth: int = 0) -> str:
        """With the files that it is based on."""
        from bentosim.bots.files import rebased

        def copy_base(base: str) -> str:
            return self.of_bot(path.parent / base, depth + 1) if is_bot_file(base) else base

        if depth < _LONGEST_CHAIN:
            with contextlib.suppress(InputError):
                return self.of(path, rebased(path, copy_base))
        return self.of(path)

    def check_room(self) -> None:
        """Before the run, so that no run is lost for it."""
        if self.folder and self.contents:
            check_folder(self.folder / COPIES)

    def write(self, folder: Path) -> list[str]:
        copies = {folder / COPIES / name: content for name, content in self.contents.items()}
        write_new({path: content for path, content in copies.items() if _content_of(path) != content})
        return [f"{COPIES}/{name}" for name in self.contents]

    def _has_room(self, name: str, content: bytes | None) -> bool:
        """With no content, whether there is no file of that name."""
        if name.casefold() in map(str.casefold, self.contents):
            return self.contents.get(name) == content
        there = self.folder and self.folder / COPIES / name
        return not there or not os.path.lexists(there) or _content_of(there) == content


def _as_given(path: Path) -> bytes | None:
    """The very bytes that the run reads."""
    with contextlib.suppress(OSError):
        if len(content := bytes_of(path)) <= MAX_BYTES:
            return content
    return None


def _content_of(path: Path) -> bytes | None:
    """What a file in the folder of results holds now."""
    with contextlib.suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= MAX_BYTES:
            return path.read_bytes()
    return None
