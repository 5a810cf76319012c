"""Finding the wordings that stand at a place in a text. None is compiled, since a command needs so few of them."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from islandsim.content.language.notation import SHORTHANDS, SLOTS, Caught

T = TypeVar("T")
_Row = Sequence["str | Sequence[_Row]"]  # each a word, a slot, or a choice among rows
_Ways = dict[int, dict[str, str]]  # what has been caught, by the place that has been reached

_PIECE = re.compile(r"[()\[\]|]|[^\s()\[\]|]+")
# In `when you hit the enemy loses 1 energy` the enemy belongs to what follows. So do the 6s of `and 6s explode`.
_CUT_SHORT = re.compile(
    r"(?<=enemy )(?:lose|roll|reroll|take|skip|miss|be|have|get|gain|heal|deal|cannot|next) "
    r"|(?<=[1-6]s )(?:or [1-6]s )*explode |(?<=[0-9] )(?:damage|more damage) "
)


class Wordings(Generic[T]):
    def __init__(self, wordings: Sequence[tuple[str, T]]) -> None:
        """Each with what it stands for."""
        self._entries = [(_row(wording), _plain_words(_row(wording)), meant) for wording, meant in wordings]
        self._opened_by = defaultdict[str, list[int]](list)
        for place, (row, _, _) in enumerate(self._entries):
            for piece in set(_openers(row)):
                self._opened_by[piece].append(place)
        self._slots = [piece for piece in self._opened_by if piece.startswith("{")]

    def at(self, text: str, start: int) -> Iterator[tuple[int, T, Caught]]:
        """Where each ends, at its longest, and what it caught. In the order given."""
        first, *_ = words = text[start:].split(" ")
        openers, left = [first, *(slot for slot in self._slots if _slot_ends(slot, text, start))], set(words)
        for place in sorted({place for each in openers for place in self._opened_by.get(each, ())}):
            row, needed, meant = self._entries[place]
            ways = _after(row, text, {start: {}}) if needed <= left else {}
            if ends := [end for end in ways if not _CUT_SHORT.match(text, end)]:
                yield max(ends), meant, Caught(ways[max(ends)])


@functools.cache
def _row(wording: str) -> _Row:
    open_choices: list[list[list[str | Sequence[_Row]]]] = [[[]]]
    for piece in _PIECE.findall(wording):
        if piece in "([":
            open_choices.append([[]])
        elif piece == "|":
            open_choices[-1].append([])
        elif piece in ")]":
            choice = open_choices.pop()
            open_choices[-1][-1].append([*choice, []] if piece == "]" else choice)
        else:
            open_choices[-1][-1].extend(_row(SHORTHANDS[piece[1:-1]]) if piece.startswith("<") else [piece])
    return open_choices[0][0]


def _plain_words(row: _Row) -> set[str]:
    return {piece for piece in row if isinstance(piece, str) and piece[0] != "{"}


def _openers(row: _Row) -> list[str]:
    """With an empty one if all of it may be left out."""
    found: list[str] = []
    for piece in row:
        openers = [piece] if isinstance(piece, str) else [each for option in piece for each in _openers(option)]
        found += filter(None, openers)
        if all(openers):
            return found
    return [*found, ""]


def _after(row: _Row, text: str, ways: _Ways) -> _Ways:
    """Of two ways to one place, the earlier counts."""
    for piece in row:
        further: _Ways = {}
        if not isinstance(piece, str):
            for option in piece:
                if found := _after(option, text, ways):
                    further = found | further
        elif piece[0] == "{":
            slot = piece[1:-1].partition("_")[0]
            for at, caught in ways.items():
                for end in _slot_ends(piece, text, at):
                    further.setdefault(end, caught | {slot: text[at : end - 1]})
        else:
            for at, caught in ways.items():
                if text.startswith(piece, at) and text[end := at + len(piece)] == " ":
                    further[end + 1] = caught
        if not (ways := further):
            break
    return ways


@functools.lru_cache(maxsize=1024)
def _slot_ends(slot: str, text: str, at: int) -> list[int]:
    """A list of faces may end after any of them."""
    pattern = re.compile(SLOTS[slot[1:-1]])
    longest = found.end() if (found := pattern.match(text, at)) else at
    return [end for end in range(longest, at, -1) if text[end - 1] == " " and pattern.fullmatch(text, at, end)]
