"""The kinds of option. Each says what a question is handed, and how a value given in Python becomes that.

A value is written as it would be typed, and read as the command reads it, so both take and refuse the same.
"""

import itertools
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from simcore import typed
from simcore.errors import InputError
from simcore.settings import YesOrNo, shown, split_assignments
from simcore.words import quoted

_LARGEST_NUMBER = 10**30


def _text(value: Any) -> str:
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # one of NumPy's numbers, out of a table
        value = value.item()
    if isinstance(value, str | bool):
        return shown(value).strip()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if not isinstance(value, numbers.Real):
        raise _not("a number or text", value)
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        raise InputError("That number is far too large.")
    return str(value).removesuffix(".0")


def _not(wanted: str, value: Any) -> InputError:
    return InputError(f"It takes {wanted}, not {'None' if value is None else f'this {type(value).__name__}'}.")


def _several(value: Any) -> list[Any]:
    """One thing stands for a list of one."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable) or getattr(value, "ndim", 1) != 1:
        return [value]
    values = list(itertools.islice(value, typed.MOST_NUMBERS + 1))
    if not values:
        raise InputError("It is empty. Give it a value, or leave it out.")
    if len(values) > typed.MOST_NUMBERS:
        raise InputError(f"It is too long. It may hold up to {typed.MOST_NUMBERS:,} values.")
    return sorted(values, key=str) if isinstance(value, set | frozenset) else values


def _texts(value: Any) -> tuple[str, ...]:
    return tuple(map(_text, _several(value)))


def _whole(value: Any) -> int:
    text = _text(value)
    try:
        return int(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not one whole number.") from None


def _number(value: Any) -> float:
    text = _text(value)
    try:
        return float(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a number.") from None


def _flag(value: Any) -> bool:
    try:
        return YesOrNo().read(_text(value))
    except InputError:
        raise InputError("It must be True or False.") from None


def _numbers(value: Any) -> tuple[int, ...]:
    return typed.whole_numbers(",".join(_texts(value)))


def _names(value: Any) -> tuple[str, ...]:
    return typed.names(",".join(_texts(value)))


def _bands(value: Any) -> tuple[tuple[int, ...], ...]:
    return typed.bands(value) if isinstance(value, str) else tuple(map(_numbers, _several(value)))


def _file(value: Any) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise _not("the path of a file", value)
    if not value:
        raise InputError("It needs the name of a file.")
    return Path(os.path.expanduser(os.fsdecode(value)))  # noqa: PTH111  # as a shell would; it cannot fail


def _pairs(value: Any) -> list[tuple[str, str]]:
    """A list stands for its values with commas between them."""
    if isinstance(value, str) or not hasattr(value, "items"):
        return split_assignments(_texts(value))
    return [(_text(name), ",".join(_texts(each))) for name, each in value.items()]


def _assignments(value: Any) -> tuple[str, ...]:
    return tuple(map("=".join, _pairs(value)))


Flag = Annotated[bool, _flag]
Text = Annotated[str | None, _text]
Name = Annotated[str, _text]
Texts = Annotated[Sequence[str], _texts]  # an option that may be repeated
Names = Annotated[Sequence[str] | None, _names]
Whole = Annotated[int | None, _whole]
Unsigned = Annotated[int | None, lambda value: typed.unsigned(_text(value))]
Number = Annotated[float | None, _number]
Numbers = Annotated[Sequence[int] | None, _numbers]
Count = Annotated[int | None, lambda value: typed.count(_text(value))]
Fraction = Annotated[float | None, lambda value: typed.fraction(_text(value))]
Length = Annotated[tuple[float, float] | None, lambda value: typed.length("..".join(_texts(value)))]
Bands = Annotated[Sequence[Sequence[int]] | None, _bands]
File = Annotated[Path | None, _file]
Files = Annotated[Sequence[Path], lambda value: tuple(map(_file, _several(value)))]
Changes = Annotated[Sequence[tuple[str, str]], _pairs]
Assignments = Annotated[Sequence[str], _assignments]  # each as `NAME=VALUE`


def read(name: str, kind: Any, value: Any) -> Any:
    try:
        return kind.__metadata__[0](value)
    except InputError as error:
        raise InputError(f"Invalid value for {name}: {error}") from None
