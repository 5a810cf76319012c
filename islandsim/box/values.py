"""What the cells of the box's sheets may hold: squares, amounts and names."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from islandsim.box.content import coordinates
from islandsim.figures import MAX_NAME
from islandsim.modes.limits import LINES, NUMBERS, SQUARES
from islandsim.phrases import NONE
from simcore.inputs.errors import InputError
from simcore.inputs.names import fold
from simcore.inputs.settings import Whole
from simcore.inputs.sheets.cells import bare_number, folded_figures, is_nothing
from simcore.words import quoted

STRONGEST, ALL = "strongest", "all"
_COORDINATES = re.compile(r"([a-z]) ?[-–—‑]? ?([0-9]{1,2})")
_SEPARATOR = re.compile(r"([/,;|])")


def is_coordinates(text: str) -> bool:
    """Whether on the board or not."""
    return bool(_COORDINATES.fullmatch(folded_figures(text)))


def square_of(text: str) -> int:
    found = _COORDINATES.fullmatch(folded_figures(text))
    if found and found[1].upper() in LINES and 1 <= int(found[2]) <= NUMBERS:
        return LINES.index(found[1].upper()) * NUMBERS + int(found[2]) - 1
    raise InputError(f"{quoted(text)} is not {ASquare()}.")


class ASquare:
    def __str__(self) -> str:
        return f"a square from {coordinates(0)} to {coordinates(SQUARES - 1)}"

    def read(self, text: str) -> str:
        try:
            return coordinates(square_of(text))
        except InputError:
            raise InputError(f"It must be {self}.") from None


class Amount(Whole):
    """A blank is 0."""

    def read(self, text: str) -> int:
        return super().read("0" if is_nothing(text) else bare_number(text, ("x", "×")))


@dataclass(frozen=True)
class Names:
    """Kept as typed: only the other sheets can tell whether they are known."""

    described: str
    most: int = 1
    if_blank: str = NONE

    def __str__(self) -> str:
        return self.described

    def read(self, text: str) -> str:
        if len(text) > (longest := self.most * (MAX_NAME + 2)):
            raise InputError(f"It may have at most {longest:,} characters.")
        if not _SEPARATOR.sub("", text).strip():
            return self.if_blank
        return NONE if is_nothing(text) else " ".join(text.split())


def names_in(text: str, known: Collection[str]) -> list[str]:
    """The items of a list. A separator within one of the `known` names, which are folded, does not split it."""
    pieces, names = [] if text == NONE else _SEPARATOR.split(text), []
    while pieces:
        ends = range(min(len(pieces), MAX_NAME + 1), 1, -2)
        end = next((end for end in ends if fold("".join(pieces[:end])) in known), 1)
        names.append("".join(pieces[:end]).strip())
        del pieces[: end + 1]
    return list(filter(None, names))
