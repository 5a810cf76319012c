"""The tape: an event log for replays, and scripted luck for the rulebook's examples.

A game's rules call `note` and `scripted` freely. If the game's record has a field `tape`, they write and read it; if
not, they compile to nothing. So one source serves the mass run, the replay and the tests. In the same way, a game whose
record has a field with a `listener` has each event counted as it happens.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from simcore.jit.decorators import Function, compiled_form_of, inlined
from simcore.jit.records import Array, Record, stored

MAX_EVENTS = 200_000
MAX_CHANNELS = 16
MAX_SCRIPT = 512
UNSCRIPTED = -1

_LISTENERS: dict[str, Callable[..., None]] = {}


class Event(NamedTuple):
    """What happened, and up to five numbers whose meaning the game gives for each kind."""

    what: int
    who: int
    a: int
    b: int
    c: int
    d: int


class Tape(Record):
    """The events of a game so far, and the outcomes that are scripted for it."""

    noted: int
    events: Array = stored(np.int32, MAX_EVENTS, len(Event._fields))
    # Each channel is a queue of given outcomes, such as dice or draws. When one runs dry, luck takes over.
    script: Array = stored(np.int64, MAX_CHANNELS, MAX_SCRIPT)
    given: Array = stored(np.int64, MAX_CHANNELS)
    used: Array = stored(np.int64, MAX_CHANNELS)


def script(tape: Tape, channel: int, outcomes: Iterable[int]) -> None:
    """Queues outcomes on a channel, for `scripted` to give in place of luck."""
    for outcome in outcomes:
        tape.script[channel, tape.given[channel]] = outcome
        tape.given[channel] += 1


def events(tape: Tape) -> list[Event]:
    """The log, up to `MAX_EVENTS`; `tape.noted` tells whether there were more."""
    return [Event(*row) for row in tape.events[: tape.noted].tolist()]


def _tape_of(game: Any) -> Tape | None:
    return getattr(game, "tape", None)


@compiled_form_of(_tape_of)
def _compiled_tape_of(game):  # type: ignore[no-untyped-def]  # Numba wants the very signature of the lambdas
    return (lambda game: game.tape) if "tape" in game.fields else (lambda game: None)


def listener(field: str) -> Callable[[Function], Function]:
    """Has an inlined function called with all that `note` is given, in any game whose record has this field."""

    def declare(function: Function) -> Function:
        _LISTENERS[field] = function
        return function

    return declare


def _listener_of(fields: Iterable[str]) -> Callable[..., None] | None:
    return next((_LISTENERS[field] for field in fields if field in _LISTENERS), None)


def _call_listener(game: Any, what: int, who: int, a: int, b: int, c: int, d: int) -> None:
    if listen := _listener_of(game.dtype.names):
        listen(game, what, who, a, b, c, d)


@compiled_form_of(_call_listener)
def _compiled_call_listener(game, what, who, a, b, c, d):  # type: ignore[no-untyped-def]
    if listen := _listener_of(game.fields):
        return lambda game, what, who, a, b, c, d: listen(game, what, who, a, b, c, d)
    return lambda game, what, who, a, b, c, d: None


def is_followed(game: Any) -> bool:
    """Whether a tape or a listener takes notes. Known when compiling, as `is_taped` is."""
    return "tape" in game.dtype.names or _listener_of(game.dtype.names) is not None


@compiled_form_of(is_followed)
def _compiled_is_followed(game):  # type: ignore[no-untyped-def]
    followed = "tape" in game.fields or _listener_of(game.fields) is not None
    return lambda game: followed


@inlined
def note(game: Any, what: int, who: int = 0, a: int = 0, b: int = 0, c: int = 0, d: int = 0) -> None:
    """Logs an `Event` on the game's tape and tells its listener, if it has either."""
    _write(_tape_of(game), what, who, a, b, c, d)
    _call_listener(game, what, who, a, b, c, d)


@inlined
def scripted(game: Any, channel: int) -> int:
    """The next given outcome on a channel, or `UNSCRIPTED`."""
    return _read(_tape_of(game), channel)


@inlined
def is_taped(game: Any) -> bool:
    """Whether the game has a tape. Known when compiling, so `if is_taped(game)` costs a mass run nothing."""
    return _tape_of(game) is not None


@inlined
def _write(tape: Tape | None, what: int, who: int, a: int, b: int, c: int, d: int) -> None:
    if tape is not None:
        if tape.noted < MAX_EVENTS:
            event = tape.events[tape.noted]
            event[0], event[1], event[2], event[3], event[4], event[5] = what, who, a, b, c, d
        tape.noted += 1


@inlined
def _read(tape: Tape | None, channel: int) -> int:
    if tape is None:
        return UNSCRIPTED
    if tape.used[channel] == tape.given[channel]:
        return UNSCRIPTED
    tape.used[channel] += 1
    return int(tape.script[channel, tape.used[channel] - 1])
