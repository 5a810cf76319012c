"""Writes a scenario."""

import os
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from simcli.scenario.keys import FORMAT, TOP
from simcore.names import fold
from simcore.settings import shown
from simcore.words import printable

WIDTH = 100


def as_toml(tables: Mapping[str, Mapping[str, Any] | Sequence[tuple[str, Any]]], comment: str = "") -> str:
    """`tables` are by their headings, such as `bento` and `bento.settings`; the top of the file is `""`.

    One that is given as pairs may repeat a name, and is then written as several tables that are read in turn.
    """
    lines = [*remarks(comment), f"format = {FORMAT}", *_assignments(dict(tables.get(TOP, {})))]
    for heading, table in tables.items():
        if heading != TOP and table:
            parts = [table] if isinstance(table, Mapping) else _without_repeats(table)
            for part in parts:
                lines += ["", f"[[{heading}]]" if parts[1:] else f"[{heading}]", *_assignments(part)]
    return "\n".join([*lines, ""])


def _without_repeats(pairs: Iterable[tuple[str, Any]]) -> list[Mapping[str, Any]]:
    tables: list[dict[str, tuple[str, Any]]] = [{}]
    for name, value in pairs:
        if fold(name) in tables[-1]:
            tables.append({})
        tables[-1][fold(name)] = name, value
    return [dict(table.values()) for table in tables]


def remarks(comment: str) -> list[str]:
    """An indented line is a command to copy, and is not wrapped."""
    lines = [printable(line) for line in comment.split("\n")] if comment else []
    wrapped = ([line] if line.startswith(" ") else textwrap.wrap(line, WIDTH - 2) or [""] for line in lines)
    return [f"# {line}".rstrip() for each in wrapped for line in each]


def assignment(key: str, value: Any) -> str:
    written = _written(value)
    if isinstance(value, tuple | list) and len(key) + len(written) > WIDTH:
        written = "\n".join(["[", *(f"    {_written(each)}," for each in value), "]"])
    return f"{key if re.fullmatch('[A-Za-z0-9_]+', key) else _quoted(key)} = {written}"


def path_from(folder: Path, path: Path) -> str:
    """As a scenario in `folder` would name it."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.absolute().as_posix()


def _assignments(table: Mapping[str, Any]) -> Iterable[str]:
    return (assignment(key, value) for key, value in table.items())


def _written(value: Any) -> str:
    """Text that was typed for a number or a switch is written as one, where that reads back as the same text."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_written, value))}]"
    text = shown(value)
    if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text):
        return text
    return {"yes": "true", "no": "false"}.get(text) or _quoted(text)


def _quoted(text: str) -> str:
    import tomlkit

    # A lone surrogate, which an undecodable byte leaves, has no place in TOML; nor has \e before TOML 1.1.
    return tomlkit.string(text.encode(errors="replace").decode().replace("\x1b", " ")).as_string()
