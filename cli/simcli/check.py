"""`simulate check FILE`. Each game of the scenario is asked as by a command of its own, with `--scenario FILE`."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simcli import delivery
from simcli.asking import Ask, Studies
from simcli.bento.studies import STUDIES as BENTO
from simcli.island.studies import STUDIES as ISLAND
from simcli.kinds import FILE, Count
from simcli.menu import example
from simcli.options import for_long_runs, json_option
from simcli.resuming import checkpointed
from simcli.scenario import Request, Scenario, ScenarioOption
from simcore.budget import Budget
from simcore.errors import InputError
from simcore.result import Result

if TYPE_CHECKING:
    from simcore.judging.checking import Trial
    from simcore.running.checkpoints import Checkpoint

_STATUS = {"met": 0, "missed": 1, "undecided": 3}


@click.command(epilog=example("simulate check examples/balance.toml", "simulate check my-targets.toml -n 1M --json"))
@click.argument("file", type=FILE)
@click.option("-n", "--games", type=Count(), help="The most games for each case. By default the file's, or 200,000.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same luck. By default the file's, or 1.")
@click.option("--threads", type=int, metavar="N", help="All cores by default. It never changes a result.")
@for_long_runs
@click.option("--out", metavar="DIR", help="Also save it as files in this folder.")
@json_option
@click.pass_context
def check(context: click.Context, /, file: Path, out: str | None, as_json: bool, **budget: Any) -> int:
    """Does the game still meet my targets?

    Plays until each target in a scenario file is clearly met or missed. The exit status is 0 if all are met, 1 if any
    is missed, and 3 if it is too close to call.
    """
    folder = delivery.out_folder(out)
    scenario = Scenario.read(file)
    games = [studies for studies in (BENTO, ISLAND) if scenario.targets(studies.game)]
    if not games:
        raise InputError(
            f'{file} has no targets to check. Under [bento] or [island], add a line such as targets = ["rounds=9..12"].'
        )
    resume = budget.pop("resume")
    flags = [f"--scenario={file}", *(f"--{name}={value}" for name, value in budget.items() if value is not None)]
    with contextlib.ExitStack() as open_games:
        checkpoint = open_games.enter_context(checkpointed(out, resume))
        request, trials = Request(["check"], None, {}, {}, scenario), []
        for studies in games:
            asked = open_games.enter_context(_context_for(studies, scenario, flags, checkpoint))
            request.parts.append(Request.current())
            trials.append(asked.command.invoke(asked))

        def answer() -> Result:
            from simcore.judging.checking import check

            return check(trials)

        with context.scope(cleanup=False):
            request.make_current(context)
            result = delivery.deliver(answer, folder, as_json, saves=False)
    return _STATUS[result.keys["verdict"]]


def _context_for(studies: Studies, scenario: Scenario, flags: Sequence[str], checkpoint: "Checkpoint") -> click.Context:
    @click.option("--study")
    @click.option("--target", "targets", multiple=True, metavar="METRIC=LOW..HIGH")
    def trial(ask: Ask, budget: Budget, study: str | None, targets: Sequence[str]) -> "Trial[Any]":
        from simcore.judging.checking import Trial

        budget = replace(budget, checkpoint=checkpoint)
        return Trial(*ask(budget=budget), budget, targets)

    filled = click.option("--scenario", cls=ScenarioOption, game=studies.game, is_eager=True, expose_value=False)
    command = click.command()(studies.chosen_in(scenario).serving(trial, judging=True, output=filled))
    try:
        return command.make_context("simulate check", list(flags))
    except click.MissingParameter as error:
        key = error.param.name if error.param else ""
        raise InputError(f'{scenario.path}: That study needs a line {key} = "..." under [{studies.game}].') from None
