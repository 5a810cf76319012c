"""The scenario that repeats a run, with copies of the files that the run reads."""

import contextlib
import functools
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from islandsim import options as island
from simcli.options import DETAILS, JSON, OUT, SCENARIO, TITLE, WATCH, scenario_keys
from simcore.commands import MAX_EDITS, TARGETS, VARIANTS, VARY, VARY_ASSUMED
from simcore.inputs.errors import InputError
from simcore.inputs.files import MAX_BYTES, bytes_of
from simcore.inputs.options import Request, merged, texts_in
from simcore.inputs.scenarios import BOT_FILES, TOP, as_toml, is_bot_file
from simcore.inputs.settings import shown
from simcore.result import ProposedScenario, Result
from simcore.run.budget import SEED, THREADS
from simreports.disk import File, check_folder, numbered, portable, write_new

COPIES = "inputs"
_CHANGE_NO_DIGIT = (OUT.key, JSON.key, DETAILS.key, WATCH.key, THREADS.key)
_ONLY_FOR_A_SEARCH = (VARY.key, VARY_ASSUMED.key, MAX_EDITS.key)
_LONGEST_CHAIN = 20  # of bot files: longer than any that is read, and short enough to end a loop


class SavedScenario:
    """It is made before the run, since the designer may well edit a sheet while waiting."""

    def __init__(self, command: Sequence[str], by_table: Mapping[str, Request], folder: Path | None) -> None:
        """`folder` is where the files will go, unless that is to be a new one."""
        self._command, self._copies, self._name = command, Copies(folder), "scenario.toml"
        self._changes = {table: asked.changes for table, asked in by_table.items()}
        self._tables = {table: self._table(asked, table, COPIES) for table, asked in by_table.items()}
        if len(self._tables) == 1:
            (own,) = self._tables.values()
            self._tables[TOP] = {key: own.pop(key) for key in list(own) if key in scenario_keys()[TOP]}
        if folder and self._copies.contents:
            check_folder(folder / COPIES)

    @property
    def inputs(self) -> set[Path]:
        """The files that no output may replace."""
        return self._copies.originals

    def files(self, result: Result) -> Iterator[File]:
        """Itself, and then one for each proposal, which refers to it by the name that it got."""
        yield File(self._name, functools.partial(self._own_text, result.partial))
        for number, proposal in enumerate(result.proposals, start=1):
            yield File(f"proposal-{number}.toml", functools.partial(self._proposed_text, proposal))

    def write_copies(self, folder: Path) -> None:
        copies = {folder / COPIES / name: content for name, content in self._copies.contents.items()}
        write_new({path: content for path, content in copies.items() if _content_of(path) != content})

    def _own_text(self, is_partial: bool, name: str) -> bytes:
        self._name = name
        words = [*self._command, name] if self._command[0] == "check" else [*self._command, "--scenario", name]
        promise = "This run was cut short. To play it all:" if is_partial else "To repeat this run, digit for digit:"
        return as_toml(self._tables, self._changes, f"{promise}\n  simulate {' '.join(words)}").encode()

    def _proposed_text(self, proposal: ProposedScenario, name: str) -> bytes:
        game = self._command[0]
        options = {key: value for key, value in self._tables[game].items() if key not in _ONLY_FOR_A_SEARCH}
        if proposal.targets:
            options[TARGETS.key] = proposal.targets
        changes = merged([*self._changes[game], *((setting, shown(value)) for setting, value in proposal.changes)])
        comment = (
            f"A proposal of `simulate {game} tune`. {proposal.standing}\nTo see all that it does:\n"
            f"  simulate {game} compare --scenario {self._name} --after {name}\nTo test it:\n  simulate check {name}"
        )
        top = {key: value for key, value in self._tables[TOP].items() if key != TITLE.key}
        return as_toml({**self._tables, TOP: top, game: options}, {game: changes}, comment).encode()

    def _table(self, asked: Request, game: str, to_copies: str) -> dict[str, Any]:
        """The options that stand for settings are left out, since they are among the changes."""

        def copy_of(key: str, path: Path) -> str:
            return Path(to_copies, self._copy(asked, game, key, path)).as_posix()

        self.inputs.update(filter(None, [asked[SCENARIO]]))
        table: dict[str, Any] = {SEED.key: asked[SEED]} if SEED in asked.options else {}
        for each in asked.options:
            is_kept = each.is_in_scenarios and each.key not in _CHANGE_NO_DIGIT and not each.stands_for
            if is_kept and asked.given.get(each.key):
                value = asked[each]
                if each is VARIANTS:
                    given = zip(texts_in(asked.given[each.key]), value, strict=True)
                    table[each.key] = [copy_of(each.key, one.file) if one.file else text for text, one in given]
                elif not each.kind.is_path:
                    table[each.key] = asked.given[each.key]
                elif each.is_repeated:
                    table[each.key] = [copy_of(each.key, path) for path in value]
                else:
                    table[each.key] = copy_of(each.key, value)
                for name in filter(is_bot_file, value) if each.kind.names_bots else ():
                    copy = self._copies.of_bot(Path(asked.bot_files.get(name, name)))
                    table.setdefault(BOT_FILES, {})[name] = Path(to_copies, copy).as_posix()
        return table

    def _copy(self, asked: Request, game: str, key: str, path: Path) -> str:
        if key != SCENARIO.key and (
            other := asked.other_sides.get(path)
        ):  # written anew, to lie among the copies of its own files
            return self._copies.of(path, as_toml({game: self._table(other, game, "")}, {game: other.changes}))
        return (
            self._copies.of_island_sheet(path) if game == "island" and key != island.ADD.key else self._copies.of(path)
        )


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
        from islandsim.content.exports import export_names, export_stem, exported_with, places_beside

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
