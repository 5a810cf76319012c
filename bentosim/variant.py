"""One version of Bento Panic: its characters and a value for every setting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bentosim.characters import STRAW_HATS, Cast
from bentosim.kernel.set_up import traded_tokens
from bentosim.rules import MAX_PILE, MAX_TRACKER, RULEBOOK_TRACKER, Character, Powers, Rules
from simcore.errors import InputError
from simcore.settings import Setting, Settings, Value, Whole, declared_in, shown

CHARACTERS = "Characters"
LEVERS = declared_in(Powers) | declared_in(Character)


def tracker_setting(players: int) -> str:
    return f"tracker.{players}"


@dataclass(frozen=True)
class Variant:
    characters: tuple[str, ...]
    settings: Settings

    @classmethod
    def rulebook(cls) -> "Variant":
        return cls(tuple(STRAW_HATS), Settings.declaring("bento", _declare(STRAW_HATS)))

    def changed(self, changes: Iterable[tuple[str, Value]]) -> "Variant":
        variant = replace(self, settings=self.settings.changed(changes))
        variant._check()
        return variant

    def with_options(self, tracker: int | None = None, specials: bool = True) -> "Variant":
        """The command line's short ways to set the tracker for every player count, and to turn SPECIALs off."""
        if tracker is not None:
            check_tracker(tracker)
        changes = [] if tracker is None else [(tracker_setting(players), tracker) for players in RULEBOOK_TRACKER]
        changes += [] if specials else [("specials", False)]
        for name, value in changes:
            if self.settings.changes.get(name, value) != value:
                option = "--no-specials" if name == "specials" else f"--tracker {tracker}"
                raise InputError(f"{option} and --set {name}={shown(self.settings[name])} disagree. Keep one.")
        return self.changed(changes)

    def number(self, name: str) -> int:
        """A setting as a kernel sees it."""
        return self.settings.declared[name].packed(self.settings[name])

    def as_json(self) -> dict[str, Any]:
        return self.settings.as_json()

    def _check(self) -> None:
        """What no one setting's range can say."""
        meat = self.number("meat_tokens") + self.number("juicy_tokens")
        if meat > MAX_PILE:
            raise InputError(f"meat_tokens and juicy_tokens add up to {meat}. Together they may be {MAX_PILE} at most.")
        taken, foods = self.number("starting_tokens"), self.number("food_tokens")
        given = 2 * traded_tokens(self.number("setup_trade"))
        if taken < given:
            raise InputError(
                f"starting_tokens cannot be {taken}, since each pirate gives {given} away at set-up. "
                f"Make it {given} or more, or set setup_trade=one_each."
            )
        if foods < taken + (not meat):
            raise InputError(
                f"food_tokens cannot be {foods}: each pirate takes {taken} at set-up, and the bag must not start "
                f"empty. Make it {taken + (not meat)} or more, or lower starting_tokens."
            )


def check_tracker(start: int) -> None:
    if not 1 <= start <= MAX_TRACKER:
        raise InputError(f"The Luffy Tracker cannot start at {start}. It must be from 1 to {MAX_TRACKER}.")


def _declare(cast: Cast) -> Iterator[Setting]:
    yield from declared_in(Rules).values()
    for players, start in RULEBOOK_TRACKER.items():
        meaning = f"The Luffy Tracker's start with {players} players."
        yield Setting(start, Whole(1, MAX_TRACKER), meaning, name=tracker_setting(players))
    for character, powers in cast.items():
        for lever, setting in LEVERS.items():
            default = powers.get(lever, setting.default)
            yield replace(setting, name=f"{character}.{lever}", default=default, group=CHARACTERS)
