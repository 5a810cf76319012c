"""The options that commands share, so that the body of a command only asks its question.

    @bento.command(epilog=example("simulate bento run --players 5"))
    @click.option("--players", type=WholeNumbers(), default="3-9", help="...")
    @with_changes
    @with_budget
    @delivered
    def run(players: tuple[int, ...], changes: Changes, budget: Budget) -> Result:
        from bentosim... import ...  # late, so that --help stays quick

Their order is the order of the help.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import click

from simcli import delivery, progress
from simcli.kinds import FILE, Count, Fraction
from simcli.resuming import checkpointed
from simcli.scenario import ScenarioOption, changes_in_force
from simcore.budget import DEFAULT_SEED, MAX_GAMES, Budget, check_seed
from simcore.errors import InputError
from simcore.settings import split_assignments

Body = Callable[..., Any]
Changes = Sequence[tuple[str, str]]


def _adding(body: Body, *options: Callable[[Body], Body]) -> Body:
    for option in reversed(options):
        body = option(body)
    return body


_seed = click.option(
    "--seed", type=int, metavar="N", default=DEFAULT_SEED, show_default=True, help="The same seed gives the same luck."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document and nothing else.")


def for_long_runs(body: Body) -> Body:
    return _adding(
        body,
        click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster: tcp://HOST:8786."),
        click.option("--resume", is_flag=True, help="Refuse to start over if the checkpoint does not fit."),
    )


def with_budget(body: Body) -> Body:
    """Adds the options on how much to play and where, and hands the body a `budget`. It goes above `delivered`."""

    @functools.wraps(body)
    def command(games: int | None, precision: float | None, seed: int, threads: int | None, **others: Any) -> Any:
        exact = others.pop("exact", False)
        show = progress.show_solving if exact else progress.show
        budget = Budget(games, precision, seed, threads, show, exact, others.pop("scheduler"))
        with checkpointed(others.get("out"), others.pop("resume")) as checkpoint:
            try:
                return body(budget=replace(budget, checkpoint=checkpoint), **others)
            finally:
                progress.clear()

    return _adding(
        command,
        click.option("-n", "--games", type=Count(), help="Games to play for each case: 20000, 50k, 1e6."),
        click.option(
            "--precision", type=Fraction(), help="Instead of -n: play until every rate is known to ±P, such as 0.5%."
        ),
        _seed,
        click.option("--threads", type=int, metavar="N", help="All cores by default. It never changes a result."),
        for_long_runs,
    )


def with_budget_or_exact(body: Body) -> Body:
    """As `with_budget`, and `--exact` too."""
    return click.option("--exact", is_flag=True, help="Work the odds out exactly, instead of playing.")(
        with_budget(body)
    )


def with_one_game(body: Body) -> Body:
    """Adds `--seed` and `--game`, and hands the body both."""

    @functools.wraps(body)
    def command(seed: int, game: int, **others: Any) -> Any:
        check_seed(seed)
        if game >= MAX_GAMES:
            raise InputError(f"There is no game {game:,}. Games are numbered from 0 to {MAX_GAMES - 1:,}.")
        return body(seed=seed, game=game, **others)

    which = "Which game of the run with the same options, counting from 0."
    return _adding(command, click.option("--game", type=Count(), metavar="I", default=0, help=which), _seed)


def with_changes(body: Body) -> Body:
    """Adds `--set`, and hands the body `changes`: pairs of a name and a value, with the scenario's first."""
    return click.option(
        "--set",
        "changes",
        multiple=True,
        metavar="NAME=VALUE",
        callback=lambda context, _option, assignments: changes_in_force(context, split_assignments(assignments)),
        help="Change a setting; the `settings` command lists them. May be repeated.",
    )(body)


def with_export(game: str) -> Callable[[Body], Body]:
    """Adds `--export` to a game's `settings`."""
    usual = f"{game}-scenario.toml"
    about = f"Write every setting to a new scenario file, to edit. By default, {usual}."
    return click.option("--export", type=FILE, is_flag=False, flag_value=usual, metavar="[FILE]", help=about)


def delivered(body: Body) -> Body:
    """Adds `--scenario`, `--out` and `--json`. Delivers the `Result` or `Volume` that the body returns."""
    return _with_output(body, "Where the files go. By default, a new folder under results/.", saves=True)


def printed(body: Body) -> Body:
    """As `delivered`, but files are written only if `--out` is given: for replays and listings."""
    return _with_output(body, "Also save it as files in this folder.", saves=False)


def _with_output(body: Body, about_out: str, saves: bool) -> Body:
    @functools.wraps(body)
    def command(out: str | None, as_json: bool, **others: Any) -> None:
        folder = delivery.out_folder(out)
        delivery.deliver(functools.partial(body, **others), folder, as_json, saves and not as_json)

    return _adding(
        command,
        click.option(
            "--scenario",
            cls=ScenarioOption,
            is_eager=True,
            expose_value=False,
            metavar="FILE",
            shell_complete=FILE.shell_complete,
            help="Take options and settings from this TOML file. Flags win.",
        ),
        click.option("--out", metavar="DIR", shell_complete=click.Path(file_okay=False).shell_complete, help=about_out),
        json_option,
    )
