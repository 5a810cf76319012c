"""The kinds of value that options take, and how each is typed.

Whether it comes from a flag, a scenario or Python, a value first becomes the text that would be typed for it. So all
three take and refuse the same.
"""

import itertools
import numbers
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, Generic, TypeVar

from simcore.inputs.errors import InputError
from simcore.inputs.settings import YesOrNo, shown, split_assignment
from simcore.words import quoted

T = TypeVar("T")

MOST_NUMBERS = 1000
_LARGEST_NUMBER = 10**30
_DECIMAL = r"(?:[0-9]{1,30}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?"
_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]{1,18})?)"
_IN_THOUSANDS = r"[0-9]{1,3}(?:[,_][0-9]{3}){1,9}"
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}


def text_of(value: Any) -> str:
    """One value from Python or TOML, as it would be typed."""
    if hasattr(value, "item") and getattr(value, "ndim", None) == 0:  # one of NumPy's numbers, out of a table
        value = value.item()
    if isinstance(value, str | bool):
        return shown(value).strip()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Decimal):  # as a scenario spells it
        plain = f"{value:f}" if abs(value.adjusted()) < 30 else str(value)
        if re.fullmatch(r"[0-9]{1,3}\.000", plain):
            raise InputError(f"{plain} could mean {plain[:-4]} or {plain[:-4]} thousand. Write it without the point.")
        return re.sub(r"\.0+$", "", plain)
    if not isinstance(value, numbers.Real):
        found = "None" if value is None else "a table" if isinstance(value, dict) else f"a {type(value).__name__}"
        raise InputError(f"It takes a number or text, not {found}.")
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        raise InputError("That number is far too large.")
    return str(value).removesuffix(".0")


def is_list(value: Any) -> bool:
    return (
        isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping) and getattr(value, "ndim", 1) == 1
    )


def entries_of(value: Any) -> list[Any]:
    """Those of a list of any sort. One value stands for a list of one."""
    if not is_list(value):
        return [value]
    values = list(itertools.islice(value, MOST_NUMBERS + 1))
    if not values:
        raise InputError("It is empty. Give it a value, or leave it out.")
    if len(values) > MOST_NUMBERS:
        raise InputError(f"It is too long. It may hold up to {MOST_NUMBERS:,} values.")
    return sorted(values, key=str) if isinstance(value, set | frozenset) else values


def _with_commas(entries: Sequence[Any]) -> str:
    return ",".join(map(text_of, entries))


def _as_a_range(entries: Sequence[Any]) -> str:
    return "..".join(map(text_of, entries))


def _as_bands(entries: Sequence[Any]) -> str:
    return ",".join(_with_commas(entries_of(band)).replace(",", "+") for band in entries)


def _only_one(entries: Sequence[Any]) -> str:
    if len(entries) > 1:
        raise InputError("It takes one path, not a list.")
    return text_of(entries[0])


@dataclass(frozen=True)
class Kind(Generic[T]):
    metavar: str
    read: Callable[[str], T]  # from the text that was typed. It raises an `InputError` that says what would work
    joined: Callable[[Sequence[Any]], str] = _with_commas  # the text for a list
    is_path: bool = False  # so a scenario's is relative to the scenario
    names_bots: bool = False  # any of which may be a file
    is_assignment: bool = False  # `NAME=VALUE`, so several may be given as a table
    minds_signs: bool = False  # `+1` is not 1
    may_be_path: Callable[[str], bool] | None = None  # whether this text of it is

    def names_path(self, text: str) -> bool:
        return self.may_be_path(text) if self.may_be_path else self.is_path

    def typed(self, value: Any) -> str:
        if self.is_path and not (is_list(value) or isinstance(value, str | os.PathLike)):
            raise InputError(f"It takes a path, not this {type(value).__name__}.")
        return self.joined(entries_of(value)) if is_list(value) else text_of(value)


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not one whole number.") from None


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"{quoted(text)} is not a number.") from None


def _yes_or_no(text: str) -> bool:
    try:
        return YesOrNo().read(text)
    except InputError:
        raise InputError("It must be true or false.") from None


def _path(text: str) -> Path:
    if not text:  # as a script's unset variable gives; it would be taken for the working folder
        raise InputError("It needs the name of a file or folder.")
    return Path(os.path.expanduser(text))  # noqa: PTH111  # as a shell would; it cannot fail


def _count(text: str) -> int:
    """`50000`, `50,000`, `50_000`, `5e4` or `50k`."""
    if found := re.fullmatch(rf"({_IN_THOUSANDS}|{_DECIMAL})([kmb]?)", text.lower()):
        number = Decimal(found[1].replace(",", "")) * _MULTIPLES[found[2]]
        # In much of the world 1.000 is a thousand, so it is not taken for one.
        if number == int(number) and not re.fullmatch(r"[0-9]+\.000", text):
            return int(number)
    raise InputError(f"{quoted(text)} is not a count. Write a whole number, such as 50000, 50,000, 50k or 5e4.")


def _fraction(text: str) -> float:
    """`0.005` or `0.5%`."""
    if found := re.fullmatch(rf"±?({_DECIMAL}) ?(%?)", text.lower()):
        return float(Decimal(found[1]) / (100 if found[2] else 1))
    raise InputError(f"{quoted(text)} is not a fraction. Write it as 0.005 or 0.5%.")


def _whole_numbers(text: str) -> tuple[int, ...]:
    """`5`, `3-9`, `3..9`, `3,5,8` or a mixture. They come in rising order, each once."""
    found: set[int] = set()
    for part in text.split(","):
        found.update(_span(part.strip(), text)[: MOST_NUMBERS + 1])
        if len(found) > MOST_NUMBERS:
            raise InputError(f"{quoted(text)} is too wide. It may hold up to {MOST_NUMBERS:,} numbers.")
    return tuple(sorted(found))


def _span(part: str, text: str) -> range:
    found = re.fullmatch(r"([0-9]{1,18})(?: *(?:-|–|\.\.) *([0-9]{1,18}))?", part)
    if not found:
        raise InputError(f"{quoted(text)} is not a whole number, a range or a list. Write 5, 3-9, 3..9 or 3,5,8.")
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise InputError(f"{quoted(part)} runs backwards. Write {last}-{first}.")
    return range(first, last + 1)


def _names(text: str) -> tuple[str, ...]:
    """`zoro,nami,usopp`, in the order given and with any repeats."""
    given = tuple(name.strip() for name in text.split(","))
    if not all(given):
        raise InputError(f"{quoted(text)} lacks a name. Write names with one comma between each two.")
    return given


def _length(text: str) -> tuple[float, float]:
    """`12`, `12.5`, `10-14` or `10..14`."""
    found = re.fullmatch(rf"{_AMOUNT}(?: *(?:-|–|\.\.) *{_AMOUNT})?", text)
    if not found:
        raise InputError(f"{quoted(text)} is not a number or a range. Write 12, 12.5, 10-14 or 10..14.")
    low, high = float(found[1]), float(found[2] or found[1])
    if low > high:
        raise InputError(f"{quoted(text)} runs backwards. Write {high:g}-{low:g}.")
    return low, high


def _bands(text: str) -> tuple[tuple[int, ...], ...]:
    """`3-4,5,6-7,8-9`. A band with a gap is `3+5`."""
    return tuple(_whole_numbers(band.replace("+", ",") if band[:1] != "+" else band) for band in text.split(","))


def text(metavar: str) -> Kind[str]:
    return Kind(metavar, str)


def assignment(metavar: str) -> Kind[str]:
    """`NAME=A,B`, to be taken apart by whoever knows the names."""
    return Kind(metavar, str, is_assignment=True)


def limits(metavar: str, read: Callable[[str], str] = str, minds_signs: bool = False) -> Kind[str]:
    """`NAME=LOW..HIGH`, likewise."""
    return Kind(metavar, read, _as_a_range, is_assignment=True, minds_signs=minds_signs)


SWITCH = Kind("", _yes_or_no)
WHOLE = Kind("N", _whole)
NUMBER = Kind("X", _number)
COUNT = Kind("N", _count)
FRACTION = Kind("P", _fraction)
WHOLE_NUMBERS = Kind("RANGE", _whole_numbers)
NAMES = Kind("NAMES", _names)
LENGTH = Kind("LENGTH", _length, _as_a_range)
BANDS = Kind("GROUPS", _bands, _as_bands)
FILE = Kind("FILE", _path, _only_one, is_path=True)
FOLDER = Kind("DIR", _path, _only_one, is_path=True)
BOT = Kind("BOT", lambda name: (name,), names_bots=True)
BOTS = Kind("BOTS", _names, names_bots=True)
CHANGE = Kind("NAME=VALUE", split_assignment, is_assignment=True, minds_signs=True)
