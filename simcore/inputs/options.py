"""An option is declared once. Its flag and its key in a scenario are made from that, and a `Request` holds its value.

MARGIN = option("margin", kinds.FRACTION, "How far from a fair share is still fair.")
...
Characters(margin=asked[MARGIN])
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, Self, TypeVar, cast

from simcore.inputs import kinds
from simcore.inputs.errors import InputError, OptionName, at_fault, flag_of
from simcore.inputs.kinds import Kind
from simcore.inputs.names import fold
from simcore.inputs.settings import Value, is_signed, shown
from simcore.inputs.toml_files import flattened

T = TypeVar("T")
Typed = str | tuple[str, ...]  # an option's text, or the texts of one that is repeated
Given = Mapping[str, Typed]  # by key
Changes = Sequence[tuple[str, str]]  # settings with their new values, to be made in turn
Place = Callable[[], str]  # says where something was given. Finding a line is slow, so it waits for an error


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    key: str  # `seat_bots`, for the flag `--seat-bots`
    kind: Kind[Any]
    help: str
    default: T
    name: str = ""  # if one key means different things to different commands: which this is
    is_repeated: bool = False
    is_argument: bool = False  # it is typed without a flag
    is_required: bool = False
    is_in_scenarios: bool = True
    other_flag: str = ""  # a short one, or a switch's opposite
    when_bare: str = ""  # its text, if the flag may be typed without one
    rivals: Sequence[str] = ()  # keys of which only one may be given, its own among them
    # The settings that it is a short way to change. None takes one back to its default.
    stands_for: Callable[[Any], Mapping[str, Value | None]] | None = None
    # Told a scenario's options and the flags: whether those overrule this one, though it is not among them.
    is_overruled: Callable[[Given, Given], bool] | None = None
    resolve: "Callable[[Typed], Option[Any]] | None" = None  # for a flag that is one of several options, by its text

    @property
    def meaning(self) -> str:
        return self.name or self.key

    def typed(self, value: Any) -> Typed:
        """A value from Python or TOML, as it would be typed."""
        if not self.is_repeated:
            return self.kind.typed(value)
        if self.kind.is_assignment and hasattr(value, "items"):
            table = {kinds.text_of(name): each for name, each in value.items()}
            entries = ((keys, "" if isinstance(each, list) and not each else each) for keys, each in flattened(table))
            return tuple(f"{'.'.join(keys)}={self.kind.typed(each)}" for keys, each in entries)
        return tuple(map(kinds.text_of, kinds.entries_of(value)))

    def read(self, typed: Typed) -> T:
        with at_fault(self.key):
            values = tuple(self.kind.read(text.strip()) for text in texts_in(typed))
        return cast(T, values if self.is_repeated else values[0])

    def fault_in(self, typed: Typed) -> str:
        """Why it would refuse this, if it would."""
        try:
            self.read(typed)
        except InputError as error:
            return str(error)
        return ""


def option(key: str, kind: Kind[T], help: str, **more: Any) -> Option[T | None]:
    return Option(key, kind, help, None, **more)


def repeated(key: str, kind: Kind[T], help: str, **more: Any) -> Option[tuple[T, ...]]:
    return Option(key, kind, f"{help} May be repeated.", (), is_repeated=True, **more)


def switch(key: str, help: str, **more: Any) -> Option[bool]:
    return Option(key, kinds.SWITCH, help, False, **more)


def texts_in(typed: Typed) -> tuple[str, ...]:
    return typed if isinstance(typed, tuple) else (typed,)


def unless_all_replaced(*workbooks: str) -> Callable[[Given, Given], bool]:
    """For `sheet`, which names a part of a workbook that flags may have taken out of the run."""

    def is_overruled(in_file: Given, flags: Given) -> bool:
        named = [key for key in workbooks if key in in_file]
        return bool(named) and all(key in flags for key in named)

    return is_overruled


SET = repeated("set", kinds.CHANGE, "Change a setting; the `settings` command lists them.", is_in_scenarios=False)


@dataclass(frozen=True)
class Request:
    """What one command is asked of one game, by flags, a scenario, both, or Python's arguments."""

    options: Sequence[Option[Any]]  # all that the command takes
    given: Given
    spell: Callable[[str], str] = flag_of  # an option's key, as the designer would type it
    changes: Changes = ()  # from a scenario, `--set` and the options that stand for settings, together
    places: Mapping[str, Place] = field(default_factory=dict)  # of the options that a scenario gave, by key
    setting_places: Mapping[str, Place] = field(default_factory=dict)  # of the changes, by folded name
    bot_files: Mapping[str, str] = field(default_factory=dict)  # the paths of those that are not where their names say
    other_sides: "Mapping[Path, Request]" = field(default_factory=dict)  # of a comparison, from further scenarios

    @classmethod
    def of(cls, options: Sequence[Option[Any]], given: Given, settings: Changes = (), **source: Any) -> Self:
        """From one source, checked. `settings` are those of a scenario, and `source` holds further fields."""
        meant = [each.resolve(given[each.key]) if each.resolve and each.key in given else each for each in options]
        request = cls(meant, given, **source)
        with request.wording_errors():
            for each in meant:
                if len(rivals := [key for key in each.rivals if request.is_on(key)]) > 1:
                    raise InputError("Give ", OptionName(rivals[0]), " or ", OptionName(rivals[1]), ", not both.")
            changes = [*settings, *request[SET]]
            request._check_agreement(changes)
        typed_places = {fold(name): functools.partial(request.spell, SET.key) for name, _ in request[SET]}
        return replace(
            request,
            changes=merged([*changes, *request.implied_changes]),
            setting_places={**request.setting_places, **typed_places},
        )

    def over(self, scenario: "Request") -> Self:
        """These flags, and what a scenario adds to them."""
        reset = {name for settings in self._stood_for.values() for name, value in settings.items() if value is None}
        return replace(
            self,
            options=[
                ours if ours.key in self.given else theirs
                for ours, theirs in zip(self.options, scenario.options, strict=True)
            ],
            given={**scenario.given, **self.given},
            changes=merged([*(each for each in scenario.changes if fold(each[0]) not in reset), *self.changes]),
            places=scenario.places,
            setting_places={**scenario.setting_places, **self.setting_places},
            bot_files=scenario.bot_files,
        )

    def __getitem__(self, option: Option[T]) -> T:
        """Its value, or its default if it was not given or is no option of this command."""
        if option.is_required and option.meaning not in self._values:
            raise InputError(OptionName(option.key), " is missing. This study needs that name.")
        return cast(T, self._values.get(option.meaning, option.default))

    def is_on(self, key: str) -> bool:
        """Whether it was given, other than as a switch that is off."""
        return any(each.key == key and key in self.given and self[each] is not False for each in self.options)

    def flag_for(self, option: Option[Any]) -> Typed:
        """What was typed, rather than read from a scenario, for an option that means the same as this one."""
        is_ours = any(each.meaning == option.meaning for each in self.options) and option.key not in self.places
        return self.given.get(option.key, ()) if is_ours else ()

    def with_options(self, changed: Mapping[str, Any]) -> Self:
        """With other values for some keys. An empty one takes its option away."""
        options = {each.key: each for each in self.options}
        kept = {key: typed for key, typed in self.given.items() if key not in changed}
        return replace(self, given=kept | {key: options[key].typed(value) for key, value in changed.items() if value})

    @property
    def implied_changes(self) -> Changes:
        """Those of the options that stand for settings."""
        stood_for = (pair for settings in self._stood_for.values() for pair in settings.items())
        return [(name, shown(value)) for name, value in stood_for if value is not None]

    @contextlib.contextmanager
    def wording_errors(self) -> Iterator[None]:
        """Gives an error the place of the option or setting at fault, and spells options as they were given."""
        try:
            yield
        except InputError as error:
            message = error.worded(lambda key: key if key in self.places else self.spell(key))
            raise InputError(f"{place}: {message}" if (place := self._place_of(error)) else message) from None

    def _place_of(self, error: InputError) -> str | None:
        if error.setting and not error.option:
            return place() if (place := self.setting_places.get(fold(error.setting))) else None
        for key in [error.option] if error.option else error.mentioned:
            if key in self.places:
                return self.places[key]()
        is_flag = any(each.key == error.option and not each.is_argument for each in self.options)
        needs_naming = is_flag and error.option in self.given and error.option not in error.mentioned
        return self.spell(error.option) if needs_naming else None

    @functools.cached_property
    def _values(self) -> dict[str, Any]:
        return {each.meaning: each.read(self.given[each.key]) for each in self.options if each.key in self.given}

    @property
    def _stood_for(self) -> dict[str, Mapping[str, Value | None]]:
        given = (each for each in self.options if each.key in self.given)
        return {each.key: each.stands_for(self[each]) for each in given if each.stands_for}

    def _check_agreement(self, changes: Changes) -> None:
        for key, settings in self._stood_for.items():
            for name, text in changes:
                if (value := settings.get(fold(name))) is not None and not _means(text, value):
                    raise InputError(OptionName(key), f" and the setting {name}={text} disagree. Keep one.")


def _means(text: str, value: Value) -> bool:
    with contextlib.suppress(InputError):
        return value == (kinds.SWITCH.read(text) if isinstance(value, bool) else kinds.COUNT.read(text))
    return False


def merged(changes: Changes) -> Changes:
    """Without the plain values that a later one replaces. A signed number builds on what comes before it."""
    last = {fold(name): place for place, (name, value) in enumerate(changes) if not is_signed(value)}
    return [
        (name, value) for place, (name, value) in enumerate(changes) if is_signed(value) or place == last[fold(name)]
    ]
