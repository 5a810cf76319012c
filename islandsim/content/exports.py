"""What was exported together is read together: the sheets of one workbook, or CSV files that are named alike."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from islandsim.content.box.parts import PARTS
from islandsim.content.box.sheets import BoxFile
from islandsim.content.decks import DECKS_LAYOUT
from islandsim.content.roster import ROSTER_LAYOUT
from simcore.inputs.errors import InputError, notices
from simcore.inputs.names import fold
from simcore.inputs.sheets import Layout, read_sheets
from simcore.inputs.sheets.books import contents, holds_sheets, nearest_complaint, titles_among
from simcore.words import listed

ROSTER, DECKS = "roster", "decks"
LAYOUTS = {ROSTER: ROSTER_LAYOUT, DECKS: DECKS_LAYOUT, **{part.name: part.layout for part in PARTS}}
_LISTING = "island-roster.json"  # lies beside the sheets of `island roster --out`

Files = dict[str, Path]  # by kind of sheet, which is a key of `LAYOUTS`


def files_in_force(roster: Path | None, decks: Path | None, box: Sequence[Path]) -> Files:
    """The files that were named, and for each other kind the one that came with the roster, the decks or the box."""
    files: Files = {}
    for path in dict.fromkeys(filter(None, (roster, decks, *reversed(box)))):
        files = exported_with(path) | files
    return files | _named(roster, decks, box)


def notice_unnamed_files(files: Files, roster: Path | None, decks: Path | None, box: Sequence[Path]) -> None:
    """Tells which of these files are read although no option named them."""
    named = _named(roster, decks, box)
    kinds_by_file: dict[Path, list[str]] = {}
    for kind in LAYOUTS:
        if kind in files and kind not in named:
            kinds_by_file.setdefault(files[kind], []).append(kind)
    read = [
        f"the {listed(kinds)} in {path}" if path in named.values() else str(path)
        for path, kinds in kinds_by_file.items()
        if not path == roster == decks
    ]
    if read:
        notices.info(f"What was exported together is read together, so this run also reads {listed(read)}.")


def _named(roster: Path | None, decks: Path | None, box: Sequence[Path]) -> Files:
    files = {part.name: path for path in box for part in BoxFile.open(path).parts}
    return files | {kind: path for kind, path in ((ROSTER, roster), (DECKS, decks)) if path}


def exported_with(path: Path) -> Files:
    """The sheets that this file holds, and those in the files that were written with it."""
    kinds = _kinds_in(path)
    files = dict.fromkeys(kinds, path)
    for kind, other in places_beside(path, kinds[0]) if kinds and not holds_sheets(path) else ():
        if kind not in files and os.path.isfile(other):  # noqa: PTH113  # it cannot fail
            if _is_meant_as(kind, other):
                files[kind] = other
            else:
                notices.warning(f"{other} is not read with {path}, since it is no sheet of {LAYOUTS[kind].what}.")
    return files


def _kinds_in(path: Path) -> list[str]:
    """In an exported workbook, a sheet that has lost a column still counts, so that it is refused."""
    found, parts = contents(path, [ROSTER_LAYOUT, DECKS_LAYOUT]), BoxFile.open(path).parts
    titles = [fold(title) for title in found.titles if parts and title not in found.fitting]
    cards = [kind for kind in (ROSTER, DECKS) if LAYOUTS[kind] in found.layouts or kind in titles]
    return [*cards, *(part.name for part in parts)]


def _is_meant_as(kind: str, path: Path) -> bool:
    """Even with a fault in its header. A file of another sort may have the name by chance."""
    try:
        held = contents(path, list(LAYOUTS.values())).layouts
        return LAYOUTS[kind] in held if held else bool(nearest_complaint(path, [LAYOUTS[kind]]))
    except InputError:
        return False


def places_beside(path: Path, kind: str) -> Iterator[tuple[str, Path]]:
    """Where each kind of sheet would lie that was written with this one, the likeliest first."""
    if path.suffix.casefold() != ".csv":
        return
    if kind == ROSTER or path.stem.endswith(f"-{kind}"):
        names = export_names(export_stem({kind: path}), path.suffix)
        yield from ((each, path.with_name(name)) for each, name in names.items())
    # Among results, all have one number if any of their names was taken.
    found = re.fullmatch(rf"(proposal-[0-9]+-)?{kind}(-[0-9]+)?", path.stem)
    if found and (found[1] or os.path.exists(path.with_name(_LISTING))):  # noqa: PTH110  # it cannot fail
        start, number = found.groups("")
        yield from ((each, path.with_stem(f"{start}{each}{number}")) for each in LAYOUTS)


def export_names(stem: str, suffix: str) -> dict[str, str]:
    """As `--export` gives them: `cards.csv`, `cards-decks.csv`, `cards-board.csv`."""
    return {kind: f"{stem}{suffix}" if kind == ROSTER else f"{stem}-{kind}{suffix}" for kind in LAYOUTS}


def export_stem(files: Mapping[str, Path]) -> str:
    kind = next(kind for kind in LAYOUTS if kind in files)
    return files[kind].stem if kind == ROSTER else files[kind].stem.removesuffix(f"-{kind}")


def files_after(after: Path, roster: Path | None, decks: Path | None, box: Sequence[Path]) -> dict[str, Any]:
    """The options that a file changes on the "after" side of a comparison.

    It stands in for each kind of sheet that it holds or was exported with, and the first side's others stay. If it
    holds none, reading it as a roster will say why.
    """
    own = exported_with(after) or {ROSTER: after}
    files = files_in_force(roster, decks, box) | own
    options: dict[str, Any] = {kind: files.get(kind) for kind in (ROSTER, DECKS)}
    if files_in_force(**options, box=()) == files and not set(box) & set(files.values()):
        return options | {"box": ()}
    places = {decks: -1, **{path: place for place, path in enumerate([roster, *box, *own.values()])}}
    of_box = dict.fromkeys(files[part.name] for part in PARTS if part.name in files)
    return options | {"box": tuple(sorted(of_box, key=lambda path: places.get(path, 0)))}  # a later one wins


def titles_in_use(
    titles: Sequence[str], roster: Path | None, decks: Path | None, box: Sequence[Path], add: Sequence[Path]
) -> list[str]:
    """Those of the sheets that were asked for by name that these files would be read for."""
    read = [(path, [LAYOUTS[kind]]) for kind, path in files_in_force(roster, decks, box).items()]
    return titles_among(titles, *read, *((path, [ROSTER_LAYOUT, DECKS_LAYOUT]) for path in add))


def share_titles(
    titles: Sequence[str],
    other: tuple[Path, Layout],
    roster: Path | None,
    decks: Path | None,
    box: Sequence[Path],
    add: Sequence[Path],
) -> tuple[str | None, list[str]]:
    """Of the sheets that were named for two games at once: the `other` game's one, and this game's."""
    files = files_in_force(roster, decks, box)
    wanted = [other, *((files[kind], LAYOUTS[kind]) for kind in (ROSTER, DECKS) if kind in files)]
    of_box = [title for file in (*box, *files.values()) for title in BoxFile.open(file).chosen(titles)]
    of_box += titles_in_use(titles, None, None, (), add)
    first, *own = (sheet.title for sheet in read_sheets(wanted, [title for title in titles if title not in of_box]))
    return first or None, [*filter(None, own), *dict.fromkeys(of_box)]
