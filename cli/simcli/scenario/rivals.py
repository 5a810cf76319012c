"""Flags win over a scenario, also where the two say one thing in different ways."""

from collections.abc import Mapping

from simcli.scenario.entries import Entry, Typed
from simcore.names import fold

_EITHER = (("games", "precision", "exact"), ("bots", "seat_bots"), ("target_rounds", "target_minutes"))
_SEATS = ("players", "characters", "seat_bots")
_SHEETS = ("roster", "decks", "box", "pirates")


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


def stands_for(key: str, typed: Typed, setting: str) -> bool:
    """`--tracker 6` and `--no-specials` are short ways to change settings."""
    kind, _, players = fold(setting).partition(".")
    is_tracker = key == kind == "tracker" and players.isdecimal() and str(typed).isdecimal()
    return is_tracker or (key, fold(setting)) == ("no_specials", "specials")


def spelt_out(option: Entry) -> list[Entry]:
    """The settings that such an option still changes when `--set` overrules one of them."""
    from bentosim.rules import RULEBOOK_TRACKER

    counts = RULEBOOK_TRACKER if option.name == "tracker" else ()
    return [Entry(f"tracker.{players}", option.value, option.keys) for players in counts]
