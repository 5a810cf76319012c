"""How values are typed: counts, precisions, ranges and lists of names."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Any, Generic, TypeVar

import click

from simcore.errors import InputError
from simcore.words import quoted

T = TypeVar("T")

FILE = click.Path(path_type=Path, readable=False)  # its reader says what is wrong with it

_DECIMAL = r"(?:[0-9]{1,30}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?"
_AMOUNT = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)"
_IN_THOUSANDS = r"[0-9]{1,3}(?:[,_][0-9]{3}){1,9}"
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_MOST_NUMBERS = 1000


class _Typed(click.ParamType, Generic[T]):  # type: ignore[type-arg]  # generic only in the newest Click
    def read(self, text: str) -> T:
        raise NotImplementedError

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(value, str):
            return value
        try:
            return self.read(value.strip())
        except InputError as error:
            self.fail(str(error), param, ctx)


class Count(_Typed[int]):
    """`50000`, `50,000`, `50_000`, `5e4` or `50k`."""

    name = "N"

    def read(self, text: str) -> int:
        if found := re.fullmatch(rf"({_IN_THOUSANDS}|{_DECIMAL})([kmb]?)", text.lower()):
            count = Decimal(found[1].replace(",", "")) * _MULTIPLES[found[2]]
            # In much of the world 1.000 is a thousand, so it is not taken for one.
            if count == int(count) and not re.fullmatch(r"[0-9]+\.000", text):
                return int(count)
        raise InputError(f"{quoted(text)} is not a count. Write a whole number, such as 50000, 50,000, 50k or 5e4.")


class Fraction(_Typed[float]):
    """`0.005` or `0.5%`."""

    name = "P"

    def read(self, text: str) -> float:
        if found := re.fullmatch(rf"±?({_DECIMAL}) ?(%?)", text.lower()):
            return float(Decimal(found[1]) / (100 if found[2] else 1))
        raise InputError(f"{quoted(text)} is not a fraction. Write it as 0.005 or 0.5%.")


class WholeNumbers(_Typed[tuple[int, ...]]):
    """`5`, `3-9`, `3..9`, `3,5,8` or a mixture. They come in rising order, each once."""

    name = "RANGE"

    def read(self, text: str) -> tuple[int, ...]:
        numbers: set[int] = set()
        for part in text.split(","):
            numbers.update(self._span(part.strip(), text)[: _MOST_NUMBERS + 1])
            if len(numbers) > _MOST_NUMBERS:
                raise InputError(f"{quoted(text)} is too wide. It may hold up to {_MOST_NUMBERS:,} numbers.")
        return tuple(sorted(numbers))

    def _span(self, part: str, text: str) -> range:
        found = re.fullmatch(r"([0-9]{1,18})(?: *(?:-|–|\.\.) *([0-9]{1,18}))?", part)
        if not found:
            raise InputError(f"{quoted(text)} is not a whole number, a range or a list. Write 5, 3-9, 3..9 or 3,5,8.")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise InputError(f"{quoted(part)} runs backwards. Write {last}-{first}.")
        return range(first, last + 1)


class Names(_Typed[tuple[str, ...]]):
    """`zoro,nami,usopp`, in the order given and with any repeats."""

    name = "NAMES"

    def read(self, text: str) -> tuple[str, ...]:
        names = tuple(name.strip() for name in text.split(","))
        if not all(names):
            raise InputError(f"{quoted(text)} lacks a name. Write names with one comma between each two.")
        return names


class Length(_Typed[tuple[float, float]]):
    """`12`, `12.5`, `10-14` or `10..14`."""

    name = "LENGTH"

    def read(self, text: str) -> tuple[float, float]:
        found = re.fullmatch(rf"{_AMOUNT}(?: *(?:-|–|\.\.) *{_AMOUNT})?", text)
        if not found:
            raise InputError(f"{quoted(text)} is not a number or a range. Write 12, 12.5, 10-14 or 10..14.")
        low, high = float(found[1]), float(found[2] or found[1])
        if low > high:
            raise InputError(f"{quoted(text)} runs backwards. Write {high:g}-{low:g}.")
        return low, high


class Bands(_Typed[tuple[tuple[int, ...], ...]]):
    """`3-4,5,6-7,8-9`."""

    name = "GROUPS"

    def read(self, text: str) -> tuple[tuple[int, ...], ...]:
        return tuple(WholeNumbers().read(part) for part in text.split(","))
