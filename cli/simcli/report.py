"""`simulate report`: the main studies of both games, on one page."""

import functools
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from bentosim import options as bento
from islandsim import options as island
from simcli import output, progress
from simcli.commands import Flags, request_of
from simcli.head_start import compiling_ahead
from simcli.options import (
    GAMES,
    OF_ANY_GAME,
    QUICK,
    REPORT_ON,
    SCENARIO,
    TITLE,
    command_line,
    command_of,
    read_scenario,
    words_for,
)
from simcore.commands import Game
from simcore.inputs.errors import InputError, flag_of
from simcore.inputs.options import Given, Option, Request, unless_all_replaced
from simcore.inputs.scenarios import TOP, Scenario
from simcore.run.budget import BUDGET, SCHEDULER, SEED, THREADS, Budget
from simcore.words import as_typed

if TYPE_CHECKING:
    from simcore.result import JointResult, NextStep

_HELP = """Tell me everything: both games, or one, on a page to send round.

It opens with the findings that matter most. Then come the matchups, the tracker, the characters, the strategies, the
ratings, the values, Story mode, Battle Crews and the rulings. To change rules or figures, give a --scenario.
"""
_EXAMPLES = (
    "report --quick",
    'report island --roster my-cards.csv --title "Second draft"',
    "report --scenario my-game.toml",
)
_SHEET = replace(island.SHEET, is_overruled=unless_all_replaced("roster", "decks", "box", "add", "pirates"))
_OF_THE_GAMES = (*island.GAME.report_options, *bento.GAME.report_options)


class _Report(Flags):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--game bento` is read as `bento`. It is no option of its own, since in a scenario `game` is a replay's."""
        words = [word for each in args for word in (each.split("=", 1) if each.startswith("--game=") else [each])]
        return super().parse_args(ctx, [word for word in words if word != "--game"])


def _report(flags: Given) -> None:
    whole = request_of(OF_ANY_GAME, flags)
    scenario = read_scenario(path) if (path := whole[SCENARIO]) else None
    if scenario:
        whole = scenario.fill(whole, TOP, "report")
    games = [game for game in GAMES.values() if whole[REPORT_ON] in (None, game.name)]
    taken = {each.key for game in games for each in game.report_options}
    if idle := [each.key for each in _OF_THE_GAMES if each.key in flags and each.key not in taken]:
        raise InputError(f"A report on {whole[REPORT_ON]} alone has no use for {flag_of(idle[0])}.")
    by_game = _with_own_sheets({game.name: _request_for(game, flags, scenario) for game in games})
    with whole.wording_errors(), output.budget_for(whole, ["report"]) as budget:
        write = functools.partial(_write, whole, by_game, scenario, replace(budget, progress=progress.whole.show))
        output.deliver(write, ["report"], whole, {TOP: whole, **by_game}, saves=True)


def _request_for(game: Game, flags: Given, scenario: Scenario | None) -> Request:
    asked = request_of([*game.report_options, _SHEET], flags)
    if not scenario:
        return asked
    # Only its own table counts: a report has one budget and one seed, which are those at the top. A key that is
    # passed over is told with its table, since the same key may count in another.
    taken = {"crews", *(each.key for each in asked.options)}
    own = scenario.tables.get(game.name, {})
    entries = {key if key in taken else f"{game.name}.{key}": entry for key, entry in own.items()}
    return scenario.fill(asked, game.name, "report", entries)


def _with_own_sheets(by_game: Mapping[str, Request]) -> dict[str, Request]:
    """Each `--sheet` goes to the game that it fits: Bento Panic's first."""
    titles = list(dict.fromkeys(title for asked in by_game.values() for title in asked[_SHEET]))
    pirates = by_game["bento"][bento.PIRATES] if "bento" in by_game else None
    own: dict[str, Any] = {"bento": None, "island": titles}
    if pirates and titles:
        from bentosim.setup.pirates import PIRATES_LAYOUT
        from islandsim.content.exports import share_titles

        of_island = by_game.get("island", Request([], {}))
        files = of_island[island.ROSTER], of_island[island.DECKS], of_island[island.BOX], of_island[island.ADD]
        own["bento"], own["island"] = share_titles(titles, (pirates, PIRATES_LAYOUT), *files)
    options: dict[str, Option[Any]] = {"bento": bento.SHEET, "island": island.SHEET}
    return {
        game: replace(
            asked, options=[options[game] if each is _SHEET else each for each in asked.options]
        ).with_options({_SHEET.key: own[game]})
        for game, asked in by_game.items()
    }


def _write(whole: Request, by_game: Mapping[str, Request], scenario: Scenario | None, budget: Budget) -> "JointResult":
    from simcore.judging.report import Report

    def announce(chapter: str, start: float, end: float) -> None:
        progress.whole.begin(chapter, start * progress.BEFORE_FILES, end * progress.BEFORE_FILES)

    def command_for(game: str, step: "NextStep") -> str:
        return _command_for(GAMES[game], step, whole, by_game[game], scenario)

    outlines = []
    for game, asked in by_game.items():
        with asked.wording_errors():
            outlines.append(GAMES[game].outline(asked, budget, whole[QUICK]))
    with compiling_ahead(list(by_game), budget):
        return Report(outlines, whole[TITLE], whole[QUICK]).write(budget, command_for, announce)


def _command_for(game: Game, step: "NextStep", whole: Request, asked: Request, scenario: Scenario | None) -> str:
    """The step's command on the report's own inputs. If it would refuse the scenario, the report on its game alone."""
    read = (each for each in command_of(game, step).options if each.key in asked.places)
    if any(each.fault_in(asked.given[each.key]) for each in read if step.options.get(each.key) is None):
        options = [SCENARIO, *asked.options, QUICK, *(each for each in BUDGET if each not in (THREADS, SCHEDULER))]
        return as_typed("simulate", "report", game.name, *words_for(options, {}, asked, whole))
    if scenario and SEED.key in scenario.tables.get(game.name, {}):  # which the report passed over
        step = replace(step, options={SEED.key: whole[SEED], **step.options})
    return command_line(game, step, asked, whole)


COMMAND = _Report("report", _HELP, [*OF_ANY_GAME[:3], _SHEET, *_OF_THE_GAMES, *OF_ANY_GAME[3:]], _EXAMPLES, _report)
