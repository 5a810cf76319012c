"""What a cell of a sheet may hold: a figure, a short phrase, a list or a name.

Each figure becomes a setting. One whose cell ends in `?` is assumed.
"""

import functools
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from simcore.inputs.errors import InputError
from simcore.inputs.names import fold, nearest
from simcore.inputs.settings import Allowed, Setting, Value, Whole
from simcore.inputs.sheets import Column, Holds, SheetRow
from simcore.inputs.sheets.cells import bare_number, folded_figures, is_nothing, unsigned
from simcore.words import listed, quoted

MAX_NAME = 80
UNKNOWN = "?"
NOTES = Column("notes", None, ("note",))

NONE = "none"
HAKI = ("armament", "observation", "king")
MAX_TEXT = 400
_SPELLINGS = (
    (r"\.$", ""),
    (r"\bdefense\b", "defence"),
    (r"\bdmg\b", "damage"),
    (r"\bre-roll", "reroll"),
    (r"\bsea[ -]stone\b", "seastone"),
    (r" ?& ?| \+ ", " and "),
    (r" ?[,/;|] ?(and )?", "/"),
    (r"(?<=\d) \+", "+"),
    (r"(?<=\d)[ /](or|and) (?=\d(?!\d| damage))", "/"),  # 1, 3 or 6
)


@dataclass(frozen=True)
class Figure:
    """One column of a sheet: what its cells may hold, and how they are read."""

    column: str
    allowed: Allowed
    meaning: str
    other_names: Sequence[str] = ()  # for its column
    units: Sequence[str] = ()  # that may stand beside its number
    if_unknown: str = ""  # what a lone `?` stands for
    holds: Holds = Holds.TEXT  # unless it is a whole number
    usual_most: float = math.inf
    is_gain: bool = False  # so that `+5` is 5
    allowed_of: Callable[[str], Allowed] | None = None  # for sentences, which may use the name of their row

    @property
    def key(self) -> str:
        """The last part of its settings' names."""
        return self.column.replace(" ", "")

    def as_column(self, needed: bool = False) -> Column:
        holds = Holds.NUMBER if isinstance(self.allowed, Whole) else self.holds
        read_prose = (lambda cell, name: self._of(name).read(cell)) if self.allowed_of else None
        return Column(self.column, self.read, self.other_names, needed, holds, self.usual_most, read_prose)

    def _of(self, name: str) -> "Figure":
        return replace(self, allowed=self.allowed_of(name)) if self.allowed_of else self

    def read(self, cell: str) -> Value:
        text = self.if_unknown if cell == UNKNOWN else cell.removesuffix(UNKNOWN).strip()
        if isinstance(self.allowed, Whole):
            number = bare_number(text, self.units)
            return self.allowed.read(number if self.is_gain else unsigned(number))
        return self.allowed.read(bare_number(text, self.units) if self.units else text)

    def setting(self, row: SheetRow, owner: str, group: str) -> Setting:
        assumed = row[self.column].endswith(UNKNOWN)
        allowed = self._of(row["name"]).allowed
        return Setting(row.values[self.column], allowed, self.meaning, group, f"{owner}.{self.key}", assumed)


def name_column(*other_names: str) -> Column:
    return Column("name", read_name, other_names, needed=True)


def read_name(cell: str) -> str:
    if not 0 < len(cell) <= MAX_NAME:
        raise InputError(f"Every row needs a name of up to {MAX_NAME} characters.")
    return cell


@dataclass(frozen=True)
class Phrase:
    """One way of wording an effect."""

    effect: str
    pattern: str  # the first number that it catches is the amount
    example: str
    most: int = 1
    meaning: str = ""


def tidied(text: str) -> str:
    """In lower case, with `/` between the items of a list; nothing becomes `none`."""
    if len(text) > MAX_TEXT:
        raise InputError(f"It may have at most {MAX_TEXT} characters.")
    text = NONE if is_nothing(text) or fold(text) == "no" else folded_figures(text)
    for pattern, spelling in _SPELLINGS:
        text = re.sub(pattern, spelling, text)
    return text.strip() or NONE


def crew_key(name: str) -> str:
    """The same for `Straw Hat`, `the Straw Hats` and `Straw Hat Pirates`, as an ability may call that crew."""
    words = " ".join(re.findall(r"\w+", fold(name))) or name
    return re.sub(r"^the |s? (pirates?|crew|family)$|s$", "", words).replace(" ", "")


def match_phrase(text: str, phrases: Sequence[Phrase], what: str) -> tuple[str, int, tuple[str, ...]]:
    """The effect that a tidied text names, its amount (1 if it has none), and all that the pattern caught."""
    for phrase in phrases:
        if found := re.fullmatch(phrase.pattern, text, re.ASCII):
            amount = next((int(group) for group in found.groups() if group.isdecimal()), 1)
            if not 1 <= amount <= phrase.most:
                raise InputError(f"The number in {quoted(text)} must be from 1 to {phrase.most}.")
            return phrase.effect, amount, found.groups()
    examples = [phrase.example for phrase in phrases]
    if alike := _nearest_example(text, tuple(examples)):
        raise InputError(f"{quoted(text)} is not {what}. Did you mean something like {quoted(alike[0])}?")
    raise InputError(f"{quoted(text)} is not {what}. Write one like {listed(map(quoted, examples), 'or')}.")


@functools.lru_cache(maxsize=256)
def _nearest_example(text: str, examples: tuple[str, ...]) -> list[str]:
    """Remembered, since one slip is often copied down a whole column."""
    return nearest(text, examples, most=1)


def items_of(text: str) -> list[str]:
    """The items of a tidied list, each once."""
    return [] if text == NONE else list(dict.fromkeys(re.split(r"/| and ", text)))


def bits_of(items: Sequence[str], known: Sequence[str]) -> int:
    return sum(1 << place for place, each in enumerate(known) if each in items)


@dataclass(frozen=True)
class SomeOf:
    """A list of known words, or else one word that must stand alone."""

    values: tuple[str, ...]
    alone: tuple[str, ...] = (NONE,)

    def __str__(self) -> str:
        return f"any of {listed(self.values)}, with / between them; or {listed(self.alone, 'or')}"

    def read(self, text: str) -> str:
        if tidied(text) in self.alone:
            return tidied(text)
        items = [word for item in items_of(tidied(text)) for word in self._words(item)]
        for item in items:
            if item not in self.values:
                alike = nearest(item, self.values, most=1)
                raise InputError(f"It must be {self}." + (f" Did you mean {alike[0]}?" if alike else ""))
        return "/".join(each for each in self.values if each in items)

    def _words(self, item: str) -> list[str]:
        """`Armament Haki` is `armament`, and known words need nothing between them but a space or a new line."""
        words = [word for word in item.split() if word != "haki"]
        return words if words and set(words) <= set(self.values) else [item]


class AName:
    def __str__(self) -> str:
        return "a name, or none"

    def read(self, text: str) -> str:
        return NONE if tidied(text) == NONE else " ".join(text.split()).rstrip(". ") or NONE
