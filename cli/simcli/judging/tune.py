"""`simulate GAME tune`."""

import pkgutil
from collections.abc import Sequence
from dataclasses import replace

import click

from simcli import progress
from simcli.asking import Ask, Studies
from simcli.menu import example
from simcli.scenario import amended
from simcore.budget import Budget
from simcore.result import Result
from simcore.settings import Value


def tune_command(studies: Studies, tuner_path: str, *examples: str, has_stand_ins: bool = False) -> click.Command:
    """The game's `Tuner` is named by its path, so that it is imported late."""
    prefix = f"simulate {studies.game}"

    def scribe(changes: Sequence[tuple[str, Value]], targets: Sequence[str], standing: str) -> str:
        compare = f"{prefix} compare --scenario scenario.toml --after THIS-FILE"
        how = f"To see all that it does:\n  {compare}\nTo test it:\n  simulate check THIS-FILE"
        return amended(changes, f"A proposal of `{prefix} tune`. {standing}\n{how}", targets)

    @click.option(
        "--target",
        "targets",
        multiple=True,
        metavar="METRIC=LOW..HIGH",
        help="What must hold; by default, that the game is fair. May be repeated.",
    )
    @click.option(
        "--vary",
        multiple=True,
        metavar="NAME=LOW..HIGH",
        help="A setting that may change, with or without a range. By default, sensible ones. May be repeated.",
    )
    @click.option("--max-edits", type=click.IntRange(min=1), metavar="N", help="Change no more settings than this.")
    def tune(
        ask: Ask, budget: Budget, targets: Sequence[str], vary: Sequence[str], max_edits: int | None, **flags: bool
    ) -> Result:
        """What is the smallest change that meets my target?

        Looks for the fewest edits, and then the smallest. Confirms a few on fresh games, and writes each as a
        scenario. Your own files are never changed. -n is the most games of each case that a confirmation may take.
        """
        from simcore.judging.tuning import answer, outcome

        tuner = pkgutil.resolve_name(tuner_path)(*ask())
        if tuner.solves_quickly:
            budget = replace(budget, progress=progress.show_solving)
        return answer.tune(tuner, outcome.Request(targets, vary, max_edits=max_edits, **flags), budget, scribe)

    if has_stand_ins:
        click.option("--vary-assumed/--no-vary-assumed", help="Let assumed figures change too.")(tune)
    return studies.judging(tune, example(*(f"{prefix} tune {each}".strip() for each in ("", *examples))))
