"""One version of Bento Panic: its characters and a value for every setting."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bentosim.kernel.game import traded_tokens
from bentosim.rules import MAX_PILE, MAX_TRACKER, READINGS, RULEBOOK_TRACKER, Rules
from bentosim.setup.pirates import LEVERS, PIRATES_LAYOUT, STRAW_HATS, Cast, Levers, Pirates, spoken, unusual
from simcore.inputs.errors import InputError
from simcore.inputs.settings import EVERY, Setting, Settings, Value, Whole, declared_in, shown
from simcore.inputs.sheets import read_sheets
from simcore.words import ADDED, listed

CHARACTERS = "Characters"


def tracker_setting(players: int) -> str:
    return f"tracker.{players}"


def typed_changes(settings: Settings) -> list[str]:
    """The changes as they could be typed, with one `*.grabs=+1` for what was done to everyone alike."""
    typed = {name: f"{name}={shown(value)}" for name, value in settings.changes.items()}
    for lever in changed_for_everyone(settings):
        everyones = [settings.declared[f"{character}.{lever}"] for character in settings.forms]
        values = {shown(settings[each.name]) for each in everyones}
        steps = {f"{int(settings[each.name]) - int(each.default):+}" for each in everyones}
        if len(values) > 1 and len(steps) == 1 and everyones[0].is_change(*steps):
            values = steps
        if len(values) == 1:
            typed |= dict.fromkeys((each.name for each in everyones), f"{EVERY}.{lever}={values.pop()}")
    return list(dict.fromkeys(typed.values()))


def changed_for_everyone(settings: Settings) -> list[str]:
    return [lever for lever in LEVERS if all(f"{name}.{lever}" in settings.changes for name in settings.forms)]


@dataclass(frozen=True)
class _BentoSettings(Settings):
    """A sheet gives defaults, not changes, yet no result may pass for the rulebook's."""

    told_pirates: str = ""

    def told_changes(self) -> str:
        played = f"Played with {listed(typed_changes(self), most=8)}." if self.changes else ""
        return f"{played} {self.told_pirates}".strip()


@dataclass(frozen=True)
class Variant:
    characters: tuple[str, ...]
    settings: Settings
    pirates: Pirates | None = None

    readings = READINGS

    @classmethod
    def rulebook(cls) -> "Variant":
        return cls(tuple(STRAW_HATS), _BentoSettings.declaring("bento", _declare(STRAW_HATS), _forms(STRAW_HATS)))

    @classmethod
    def read(cls, file: Path | None, sheets: Sequence[str] = ()) -> "Variant":
        """The rulebook's game, with the pirates in `file`. `sheets` chooses among those of a workbook."""
        found = read_sheets([(file, PIRATES_LAYOUT)] if file else [], sheets)
        if not found:
            return cls.rulebook()
        pirates = Pirates.of(found[0])
        declared = {setting.name: setting for setting in _declare(pirates.cast)}
        told = f"The sheet of pirates {news}." if (news := pirates.news()) else ""
        settings = _BentoSettings("bento", declared, {}, _forms(pirates.cast), told)
        return cls(tuple(pirates.cast), settings, pirates)

    def changed(self, changes: Iterable[tuple[str, Value]]) -> "Variant":
        """This variant with these settings changed. It refuses values that cannot go together."""
        variant = replace(self, settings=self.settings.changed(changes))
        variant._check()
        return variant

    @property
    def own(self) -> list[str]:
        """The pirates whom the designer's sheet adds or changes."""
        return [*self.pirates.added, *self.pirates.replaced] if self.pirates else []

    def marked(self, character: str) -> str:
        """As a table or a picture names it."""
        return spoken(character) + ADDED * (character in self.own)

    def number(self, name: str) -> int:
        """A setting as a kernel sees it."""
        return self.settings.declared[name].packed(self.settings[name])

    def levers(self, character: str) -> Levers:
        """The character's powers and bonus under these settings, where they differ from having none."""
        return unusual({lever: self.settings[f"{character}.{lever}"] for lever in LEVERS})

    def changes_to(self, character: str) -> list[str]:
        """Not every setting that begins with a name is that character's: a pirate may be called Tracker."""
        return [name for lever in LEVERS if (name := f"{character}.{lever}") in self.settings.changes]

    def as_json(self) -> dict[str, Any]:
        return {**self.settings.as_json(), "pirates": self.pirates.as_json() if self.pirates else None}

    def _check(self) -> None:
        """What no one setting's range can say."""
        meat = self.number("meat_tokens") + self.number("juicy_tokens")
        if meat > MAX_PILE:
            raise InputError(
                f"meat_tokens and juicy_tokens add up to {meat}. Together they may be {MAX_PILE} at most.",
                setting="meat_tokens" if "meat_tokens" in self.settings.changes else "juicy_tokens",
            )
        taken, foods = self.number("starting_tokens"), self.number("food_tokens")
        given = 2 * traded_tokens(self.number("setup_trade"))
        if taken < given:
            raise InputError(
                f"starting_tokens cannot be {taken}, since each pirate gives {given} away at set-up. "
                f"Make it {given} or more, or set setup_trade=one_each.",
                setting="starting_tokens",
            )
        if foods < taken + (not meat):
            raise InputError(
                f"food_tokens cannot be {foods}: each pirate takes {taken} at set-up, and the bag must not start "
                f"empty. Make it {taken + (not meat)} or more, or lower starting_tokens.",
                setting="food_tokens",
            )


def check_tracker(start: int) -> None:
    if not 1 <= start <= MAX_TRACKER:
        raise InputError(
            f"The Luffy Tracker cannot start at {start}. It must be from 1 to {MAX_TRACKER}.", option="tracker"
        )


def _forms(cast: Cast) -> dict[str, list[str]]:
    """A pirate has only one."""
    return {character: [character] for character in cast}


def _declare(cast: Cast) -> Iterator[Setting]:
    yield from declared_in(Rules).values()
    for players, start in RULEBOOK_TRACKER.items():
        meaning = f"The Luffy Tracker's start with {players} players."
        yield Setting(start, Whole(1, MAX_TRACKER), meaning, name=tracker_setting(players))
    for character, powers in cast.items():
        for lever, setting in LEVERS.items():
            default = powers.get(lever, setting.default)
            yield replace(setting, name=f"{character}.{lever}", default=default, group=CHARACTERS)
