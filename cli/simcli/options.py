"""The options that only the command line has, and so every command in full, and every key of a scenario."""

import functools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bentosim import options as bento
from islandsim import options as island
from simcli import listings
from simcore.commands import JUDGING, STUDY, ByStudy, Command, Game
from simcore.inputs import kinds
from simcore.inputs.errors import flag_of
from simcore.inputs.names import find
from simcore.inputs.options import Option, Request, option, switch, texts_in
from simcore.inputs.scenarios import TOP, Keys, Scenario
from simcore.run.budget import BUDGET, SCHEDULER
from simcore.words import as_typed

if TYPE_CHECKING:
    from simcore.result import NextStep

GAMES = {each.name: each for each in (bento.GAME, island.GAME)}

SCENARIO = option(
    "scenario", kinds.FILE, "Take options and settings from this TOML file. Flags win.", is_in_scenarios=False
)
OUT = option("out", kinds.FOLDER, "Where the files go. By default, a new folder under results/.")
ALSO_OUT = replace(OUT, help="Also save it as files in this folder.")
JSON = switch("json", "Print one JSON document and nothing else.")
DETAILS = switch("details", "Print all that the short answer leaves out.")
RESUME = switch("resume", "Refuse to start over if the checkpoint does not fit.", is_in_scenarios=False)
WATCH = switch("watch", "Answer again at every save of your files, on a live page.")

REPORT_ON = option(
    "report_on", kinds.Kind("bento|island", lambda name: find(name, GAMES, "game")), "", is_argument=True
)
TITLE = option("title", kinds.text("TEXT"), "The heading of the page.")
_TO_SEND = replace(TITLE, help="Also write the answer as one page to send, with this heading.")
QUICK = switch("quick", "A first look, on few games.", other_flag="--no-quick")
OPEN = switch("open", "Open the page in a browser, if there is one.", is_in_scenarios=False)
OF_ANY_GAME = (REPORT_ON, TITLE, QUICK, *BUDGET, RESUME, SCENARIO, OUT, OPEN, JSON, DETAILS)
_NOT_CARRIED = ("games", "precision", "threads", "scheduler", "study", "export")


def commands_of(game: Game) -> list[Command | ByStudy]:
    judging = (ByStudy(name, functools.partial(form, game)) for name, form in JUDGING.items())
    return [*game.commands, *listings.COMMANDS[game.name], *judging]


def options_of(command: Command) -> list[Option[Any]]:
    """Its own, and those on where the answer goes."""
    resume = [RESUME] if SCHEDULER in command.options else []
    of_a_study: list[Option[Any]] = [WATCH, _TO_SEND] if command.saves and command is not bento.train else []
    return [*command.options, *resume, *of_a_study, SCENARIO, OUT if command.saves else ALSO_OUT, JSON, DETAILS]


def command_line(game: Game, step: "NextStep", *requests: Request) -> str:
    """The command that takes this step, with each flag of the requests that means the same to it.

    An option to which the step gives None is left out.
    """
    if step.command == "check":
        games = ["-n", step.options["games"]] if "games" in step.options else []
        return as_typed("simulate", "check", step.options["file"], *games)
    command = command_of(game, step)
    if step.options.get(STUDY.key) == game.studies[0].name and not any(each.flag_for(STUDY) for each in requests):
        step = replace(step, options={**step.options, STUDY.key: None})  # it goes without saying
    options = [
        each for each in (SCENARIO, *command.options) if each.key in step.options or each.key not in _NOT_CARRIED
    ]
    return as_typed("simulate", game.name, command.name, *words_for(options, step.options, *requests))


def command_of(game: Game, step: "NextStep") -> Command:
    command = next(each for each in commands_of(game) if each.name == step.command)
    if isinstance(command, ByStudy):
        return command.form(game.study_to_judge_by({key: each for key, each in step.options.items() if each}))
    return command


def words_for(options: Iterable[Option[Any]], chosen: Mapping[str, Any], *requests: Request) -> list[str]:
    """The arguments and flags that give these options the values `chosen`, or else those typed for the requests."""
    flags: list[str] = []
    arguments: list[str] = []
    for each in options:
        if each.key in chosen:
            typed = () if chosen[each.key] is None else each.typed(chosen[each.key])
        elif chosen.keys() & each.rivals:
            continue
        else:
            typed = next(filter(None, (asked.flag_for(each) for asked in requests)), ())
        for text in texts_in(typed):
            if each.is_argument:
                arguments.append(text)
            elif each.kind is not kinds.SWITCH:
                flags += [each.other_flag or flag_of(each.key), text]
            elif flag := flag_of(each.key) if kinds.SWITCH.read(text) else each.other_flag:
                flags.append(flag)
    return [*flags, "--", *arguments] if any(each.startswith("-") for each in arguments) else [*arguments, *flags]


def read_scenario(path: Path) -> Scenario:
    return Scenario.read(path, scenario_keys())


@functools.cache
def scenario_keys() -> Keys:
    keys: dict[str, dict[str, list[Option[Any]]]] = {TOP: {each.key: [each] for each in OF_ANY_GAME}}
    for game in GAMES.values():
        table = keys[game.name] = {}
        for each in dict.fromkeys(each for form in _forms(game) for each in options_of(form)):
            table.setdefault(each.key, []).append(each)
    return keys


def _forms(game: Game) -> Iterator[Command]:
    for command in commands_of(game):
        yield from map(command.form, game.studies) if isinstance(command, ByStudy) else [command]
