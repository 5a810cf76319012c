"""Carries what was typed for a report over to the commands that dig deeper."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import click
from click.core import ParameterSource

from simcli.scenario import Request
from simcli.scenario.keys import TOP, is_reported, key_of, known_keys

_OF_THE_REPORT = ("games", "precision", "threads", "out", "json", "title", "sheet")
_FINER = "0.5%"


def refuse_other_games(game: str) -> None:
    """A scenario may speak of both games, but an option that was typed is meant to count."""
    known, request = known_keys(), Request.current()
    for key in request.options:
        is_its_own = key in known[game] | known[TOP] and is_reported(key, game)
        if not is_its_own and _was_typed(str(request.parameters[key].name)):
            raise click.UsageError(f"A report on {game} alone has no use for {_words(key, True)[0]}.")


def _was_typed(parameter: str) -> bool:
    return click.get_current_context().get_parameter_source(parameter) is ParameterSource.COMMANDLINE


@dataclass(frozen=True)
class Digger:
    sheets: Mapping[str, Sequence[str]]  # by game

    def __call__(self, game: str, study: str) -> list[str]:
        """What follows `simulate`."""
        words, taken = [game, study], set(map(key_of, _command(game, study).params))
        starts = str(Request.current().options.get("tracker", "")).strip()
        if starts and "tracker" in taken and (study == "tracker") == starts.isdecimal():
            taken.remove("tracker")  # one start is for the other studies, and a range for the tracker's own
            if study != "tracker" and not _was_typed("starts"):  # it would refuse the scenario
                words, taken = ["report", game, "--precision", _FINER], set(known_keys()[game])
        taken -= {*_OF_THE_REPORT, *(["bots"] if words[1] == "strategies" else [])}  # there, bots are styles
        return words + [word for key, value in self._flags(game, taken) for word in _words(key, value)]

    def _flags(self, game: str, taken: set[str]) -> Iterator[tuple[str, str | bool]]:
        request = Request.current()
        if request.scenario:
            yield "scenario", str(request.scenario.path)
        for key, typed in request.options.items():
            if key in taken and is_reported(key, game) and _was_typed(str(request.parameters[key].name)):
                yield from ((key, each) for each in (typed if isinstance(typed, tuple) else [typed]))
        yield from (("sheet", title) for title in self.sheets[game])


def _command(game: str, study: str) -> click.Command:
    """A command that judges by a study has the options of its usual one."""
    root = click.get_current_context().find_root().command
    command: click.Command = root.commands[game].commands[study]  # type: ignore[attr-defined]
    return next(iter(getattr(command, "forms", ())), command)


def _words(key: str, value: str | bool) -> list[str]:
    if value is False:  # the switch's opposite was typed
        key = key.removeprefix("no_") if key.startswith("no_") else f"no_{key}"
    flag = f"--{key.replace('_', '-')}"
    return [flag] if isinstance(value, bool) else [flag, value]
