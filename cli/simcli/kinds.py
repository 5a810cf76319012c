"""The kinds of value that options take, as Click needs them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import click

from simcore import typed
from simcore.errors import InputError

T = TypeVar("T")


class _File(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":  # as a script's unset variable gives; it would be taken for the working folder
            self.fail("It needs the name of a file.", param, ctx)
        return super().convert(value, param, ctx)


FILE = _File(path_type=Path, readable=False)  # its reader says what else is wrong with it


class _Typed(click.ParamType, Generic[T]):  # type: ignore[type-arg]  # generic only in the newest Click
    read: Callable[[str], T]

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(value, str):
            return value
        try:
            return self.read(value.strip())
        except InputError as error:
            self.fail(str(error), param, ctx)


class Count(_Typed[int]):
    name = "N"
    read = staticmethod(typed.count)


class Unsigned(_Typed[int]):
    name = "N"
    read = staticmethod(typed.unsigned)


class Fraction(_Typed[float]):
    name = "P"
    read = staticmethod(typed.fraction)


class WholeNumbers(_Typed[tuple[int, ...]]):
    name = "RANGE"
    read = staticmethod(typed.whole_numbers)


class Names(_Typed[tuple[str, ...]]):
    name = "NAMES"
    read = staticmethod(typed.names)


class Length(_Typed[tuple[float, float]]):
    name = "LENGTH"
    read = staticmethod(typed.length)


class Bands(_Typed[tuple[tuple[int, ...], ...]]):
    name = "GROUPS"
    read = staticmethod(typed.bands)
