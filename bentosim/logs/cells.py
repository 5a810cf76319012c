"""What the cells of a playtest log may hold. Each reader is given a cell that is not blank."""

import re
from collections.abc import Collection, Sequence

from bentosim.setup.variant import check_tracker
from simcore.inputs.errors import InputError
from simcore.inputs.names import find, fold
from simcore.inputs.settings import split_assignments
from simcore.inputs.sheets.cells import bare_number, is_nothing

LUFFY, BAG = "luffy", "bag"
_MOST_ROUNDS, _MOST_MINUTES, _MOST_POINTS = 999, 600, 9999
_LONGEST_IN_HOURS = 2  # so that 12:30 is minutes and seconds, though a spreadsheet makes half past twelve of it
_NUMBER = r"([0-9]{1,4}(?:[.,][0-9]{1,2})?|[0-9]{1,3}\.[0-9]{4,})"
_WITH_UNITS = re.compile(
    rf"(?:{_NUMBER} ?(?:h|hrs?|hours?) ?)?(?:{_NUMBER} ?(?:m|mins?|minutes?|minuten|['’′])?\.? ?)?"
    rf"(?:(?<![0-9]){_NUMBER} ?(?:s|secs?|seconds?|[\"”″]|['’′]{{2}}))?"
)
_CLOCK = re.compile(
    r"(?:([0-9]) days?, |1900-01-0([0-9]) |pt)?"
    r"([0-9]{1,3})(?:[:h]|m(?=..$))([0-5][0-9])(?:[:m]([0-5][0-9])s?)?(?: ?min)?"
)
_TICKS = ("x", "y", "yes", "1", "true", "w", "won", "win", "winner", "✓", "✔", "*", "tie", "tied", "shared")
_CROSSES = ("n", "no", "0", "false", "l", "lost", "loss")


def items(cell: str, known: Collection[str] = ()) -> list[str]:
    """Of a list, with a blank for each that is unknown. One of the `known` names may itself hold a separator."""
    names = sorted((re.escape(name) for name in known if re.search(r"[/;|&+ ]", name)), key=len, reverse=True)
    pieces = re.split(rf"(?i)({'|'.join(names)})", cell) if names else [cell]
    separators = r",? and |(?<=\d)[-–](?=\d)|\s*[/,;|&]\s*|\s+(?:and|vs?\.?|[-–+])\s+"
    parted = (each if at % 2 else re.sub(separators, "\n", each) for at, each in enumerate(pieces))
    found = "".join(parted).strip().split("\n")
    if len(found) == 1 and fold(cell) not in map(fold, known):
        found = cell.split()
    return ["" if is_nothing(each) or each == "?" else each for each in map(str.strip, found)]


def characters(cell: str, known: Collection[str]) -> list[str | None]:
    advice = "For a pirate of your own, give --pirates."
    return [find(each, known, "character", advice) if each else None for each in items(cell, known)]


def scores(cell: str) -> list[int | None]:
    return [
        _whole(each, -_MOST_POINTS, _MOST_POINTS, ("pt", "pts", "points")) if each else None
        for each in items(_untagged(cell))
    ]


def _untagged(cell: str) -> str:
    return re.sub(r"(?i)(?<=\d)(\.0+\b| ?(pts?|points)\b\.?)", "", cell.replace("−", "-"))


def rounds(cell: str) -> int:
    return _whole(cell, 1, _MOST_ROUNDS, ("round", "rounds", "r"))


def tracker(cell: str) -> int:
    check_tracker(start := _whole(cell, 0, _MOST_POINTS))
    return start


def count(cell: str) -> int | None:
    """Of players. None, if the cell names them."""
    number = bare_number(cell, ("p", "player", "players"))
    return int(number) if number.isdecimal() and len(number) < 10 else None


def _whole(cell: str, least: int, most: int, units: Collection[str] = ()) -> int:
    number = bare_number(cell, units)
    if not (re.fullmatch(r"[+-]?[0-9]{1,9}", number) and least <= int(number) <= most):
        raise InputError(f"It must be a whole number from {least:,} to {most:,}.")
    return int(number)


def minutes(cell: str, heading: str = "minutes") -> float:
    """The heading may give the unit, as in `duration (h:mm)`."""
    text, unit = re.sub(r"^(~|about |ca?\.? )", "", fold(cell)).strip(), re.findall(r"[a-z]+", fold(heading))[1:]
    in_hours, in_seconds = unit[:1] in (["h"], ["hh"], ["hours"]), unit in (["s"], ["sec"], ["secs"], ["seconds"])
    if re.fullmatch(_NUMBER, text):
        text += "h" if in_hours else "s" if in_seconds else ""
    if clock := _CLOCK.fullmatch(text):
        if fold(heading) == "time":
            raise InputError('It may be a time of day. Call the column "minutes", or else "began".')
        days, first, second, third = int(clock[1] or clock[2] or 0), int(clock[3]), int(clock[4]), clock[5]
        first += 24 * days
        is_in_hours = in_hours or (first <= _LONGEST_IN_HOURS if third or "h" in text else first == 0)
        found = 60 * first + second + int(third or 0) / 60 if is_in_hours or int(third or 0) else first + second / 60
    elif parts := _WITH_UNITS.fullmatch(text):
        found = sum(
            float((each or "0").replace(",", ".")) * worth
            for each, worth in zip(parts.groups(), (60, 1, 1 / 60), strict=True)
        )
    else:
        found = 0
    if not 1 <= found <= _MOST_MINUTES:
        raise InputError(f"It must be from 1 to {_MOST_MINUTES} minutes, written as 12, 12.5, 12:30 or 12 min.")
    return found


def ending(cell: str) -> str:
    words = set(re.findall(r"[a-z]+", fold(cell)))
    endings = {BAG: {"bag", "empty", "tokens"}, LUFFY: {"luffy", "attack", "attacks", "normal", "normally", "tracker"}}
    found = [name for name, its_words in endings.items() if words & its_words]
    if len(found) != 1 or words & {"not", "no", "nearly", "almost"}:
        raise InputError('Write "Luffy" or "bag". For a game that was not finished, remove the row.')
    return found[0]


def is_tie(cell: str) -> bool:
    return fold(cell) in ("tie", "tied", "draw", "shared")


def has_won(cell: str) -> bool | None:
    """In a player's own row. None, if the cell names the winner instead."""
    return True if fold(cell) in _TICKS else False if fold(cell) in _CROSSES else None


def changes(cell: str) -> Sequence[tuple[str, str]]:
    if fold(cell) in ("printed", "rulebook", "standard", "base", "no", "0"):
        return ()
    return split_assignments(re.sub(r"(?i)\b(no|without) specials\b", "specials=no", cell))
