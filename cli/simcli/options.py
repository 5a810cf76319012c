"""The options that only the command line has, and so every command in full, and every key of a scenario."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from bentosim import options as bento
from islandsim import options as island
from simcli import listings
from simcore.commands import JUDGING, ByStudy, Command, Game
from simcore.inputs import kinds
from simcore.inputs.names import find
from simcore.inputs.options import Option, option, switch
from simcore.inputs.scenarios import TOP, Keys, Scenario
from simcore.run.budget import BUDGET, SCHEDULER

GAMES = {each.name: each for each in (bento.GAME, island.GAME)}

SCENARIO = option(
    "scenario", kinds.FILE, "Take options and settings from this TOML file. Flags win.", is_in_scenarios=False
)
OUT = option("out", kinds.FOLDER, "Where the files go. By default, a new folder under results/.")
ALSO_OUT = replace(OUT, help="Also save it as files in this folder.")
JSON = switch("json", "Print one JSON document and nothing else.")
RESUME = switch("resume", "Refuse to start over if the checkpoint does not fit.", is_in_scenarios=False)

REPORT_ON = option(
    "report_on", kinds.Kind("bento|island", lambda name: find(name, GAMES, "game")), "", is_argument=True
)
TITLE = option("title", kinds.text("TEXT"), "The heading of the page.")
QUICK = switch("quick", "A first look, on few games.", other_flag="--no-quick")
OF_ANY_GAME = (REPORT_ON, TITLE, QUICK, *BUDGET, RESUME, SCENARIO, OUT, JSON)


def commands_of(game: Game) -> list[Command | ByStudy]:
    judging = (ByStudy(name, functools.partial(form, game)) for name, form in JUDGING.items())
    return [*game.commands, *listings.COMMANDS[game.name], *judging]


def options_of(command: Command) -> list[Option[Any]]:
    """Its own, and those on where the answer goes."""
    resume = [RESUME] if SCHEDULER in command.options else []
    return [*command.options, *resume, SCENARIO, OUT if command.saves else ALSO_OUT, JSON]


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
