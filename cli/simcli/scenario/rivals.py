"""Flags win over a scenario, also where the two say one thing in different ways."""

from collections.abc import Mapping

from simcli.scenario.entries import Entry, Typed
from simcore.names import fold

_EITHER = (("games", "precision", "exact"), ("bots", "seat_bots"), ("target_rounds", "target_minutes"))
_SEATS = ("players", "characters", "seat_bots")
_SHEETS = ("roster", "decks", "pirates")


def rivals_of(key: str) -> list[str]:
    """The options that cannot be given together with this one."""
    return [each for group in _EITHER if key in group for each in group if each != key]


def is_beaten(key: str, in_file: Mapping[str, Typed], typed: Mapping[str, Typed]) -> bool:
    """Whether an option of the file gives way to those that were typed."""
    if key in typed or any(rival in typed for rival in rivals_of(key)):
        return True
    if key == "sheet":  # it names a part of a workbook that is no longer read
        books = [book for book in _SHEETS if book in in_file]
        return bool(books) and all(book in typed for book in books)
    return key in _SEATS and any(_seats(each, typed) != _seats(key, in_file) for each in _SEATS if each in typed)


def _seats(key: str, options: Mapping[str, Typed]) -> str:
    text = str(options[key]).strip()
    return text if key == "players" else str(text.count(",") + 1)


def stands_for(parameter: str, setting: str) -> bool:
    """`--tracker` and `--no-specials` are short ways to change settings."""
    kind, _, players = fold(setting).partition(".")
    return (parameter, fold(setting)) == ("no_specials", "specials") or (
        parameter == kind == "tracker" and players.isdecimal()
    )


def spelt_out(parameter: str, entry: Entry, typed: Typed) -> list[Entry]:
    """The settings for which such an option stands, so that `--set` can overrule one of them."""
    if parameter == "no_specials":
        return []
    from bentosim.rules import RULEBOOK_TRACKER

    return [Entry(f"tracker.{players}", typed, entry.keys) for players in RULEBOOK_TRACKER]
