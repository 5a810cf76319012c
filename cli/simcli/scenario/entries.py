"""From a value in TOML to the text that would be typed for it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import click

from simcli.kinds import Length
from simcli.scenario.keys import TARGETS, is_path, key_of
from simcore.errors import InputError
from simcore.settings import YesOrNo, shown
from simcore.toml_files import KeyPath, flattened
from simcore.words import printable, quoted

Typed = str | bool | tuple[str, ...]  # an option's text, a flag, or the texts of an option that is repeated


@dataclass(frozen=True)
class Entry:
    name: str  # of the option or the setting
    value: Any
    keys: KeyPath  # as the file spells them

    def typed_for(self, parameter: click.Parameter, folder: Path) -> Typed:
        if getattr(parameter, "is_flag", False):
            return _flag(self.value)
        if parameter.multiple:
            texts = _repeated(self.value, parameter)
            return tuple(str(located(text, folder)) for text in texts) if is_path(parameter) else texts
        parts = [text_of(each) for each in (self.value if isinstance(self.value, list) else [self.value])]
        if not any(parts):
            raise InputError("It is empty. Give it a value, or leave it out.")
        if is_path(parameter):
            if len(parts) > 1:
                raise InputError("It takes one path, not a list.")
            return str(located(parts[0], folder))
        return (".." if isinstance(parameter.type, Length) else ",").join(parts)


def text_of(value: Any) -> str:
    if isinstance(value, Decimal):
        plain = f"{value:f}" if abs(value.adjusted()) < 30 else str(value)
        if re.fullmatch(r"[0-9]{1,3}\.000", plain):
            raise InputError(f"{plain} could mean {plain[:-4]} or {plain[:-4]} thousand. Write it without the point.")
        return re.sub(r"\.0+$", "", plain)
    if isinstance(value, int) and abs(value) > 10**30:
        raise InputError("That number is far too large.")
    if isinstance(value, str | int):
        return shown(value).strip()
    found = "a list" if isinstance(value, list) else "a table" if isinstance(value, dict) else "a date or a time"
    raise InputError(f"It cannot hold {found} here. Write a number, true, false, or text in quotes.")


def located(text: str, folder: Path) -> Path:
    """A path may have been written on Windows, where a \\ in double quotes can also turn into a control code."""
    if printable(text) != text:
        raise InputError(f"{quoted(printable(text))} is not a path. Write / for each \\, or put it in 'single quotes'.")
    path = Path(text.replace("\\", "/"))
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else folder / path


def paths_in(typed: Typed) -> list[Path]:
    return [Path(text) for text in (typed if isinstance(typed, tuple) else [str(typed)])]


def renamed(typed: Typed, rename: Callable[[Path], str]) -> Typed:
    """An option's path, or each path of one that is repeated."""
    names = tuple(map(rename, paths_in(typed)))
    return names if isinstance(typed, tuple) else names[0]


def bots_in(typed: Typed) -> list[str]:
    return [name.strip() for name in str(typed).split(",")]


def fault_in(typed: Typed, parameter: click.Parameter) -> str:
    """Why the parameter would refuse this, if it would."""
    try:
        for each in typed if isinstance(typed, tuple) else [typed]:
            parameter.type.convert(each, parameter, None)
    except click.BadParameter as error:
        return f"{quoted(typed)} is not one whole number." if parameter.type is click.INT else error.message
    return ""


def _flag(value: Any) -> bool:
    try:
        return YesOrNo().read(text_of(value))
    except InputError:
        raise InputError("It must be true or false.") from None


def _repeated(value: Any, parameter: click.Parameter) -> tuple[str, ...]:
    """An option that takes NAME=VALUE may be written as a table."""
    if isinstance(value, dict) and ("=" in (parameter.metavar or "") or key_of(parameter) == TARGETS):
        joiner = ".." if key_of(parameter) in (TARGETS, "vary") else ","
        return tuple(
            f"{'.'.join(keys)}={joiner.join(map(text_of, each if isinstance(each, list) else [each]))}"
            for keys, each in flattened(value)
        )
    return tuple(map(text_of, value if isinstance(value, list) else [value]))
