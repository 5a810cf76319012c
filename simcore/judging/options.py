"""The commands that every game has, and that judge by one of its studies: `compare`, `tune` and `rulings`."""

from dataclasses import replace
from typing import TYPE_CHECKING

from simcore.budget import Budget
from simcore.commands import STUDY, Command, Game, Options, StudyCommand, command
from simcore.errors import InputError
from simcore.inputs import kinds
from simcore.inputs.options import Option, Request, option, repeated, switch

if TYPE_CHECKING:
    from simcore.result import Result


def _target(text: str) -> str:
    from simcore.judging.targets import Target

    return Target.read(text).text


def _edits(text: str) -> int:
    if (edits := kinds.WHOLE.read(text)) < 1:
        raise InputError(f"It must be 1 or more, not {edits}.")
    return edits


CHANGE = repeated("change", kinds.CHANGE, 'A setting of the "after" side. One may have a range: 2..6 or 2,4,6.')
AFTER = option("after", kinds.FILE, 'A second scenario, or a sheet, for the "after" side.')
TARGETS = repeated(
    "targets", kinds.limits("METRIC=LOW..HIGH", _target), "What must hold; by default, that the game is fair."
)
VARY = repeated(
    "vary",
    kinds.limits("NAME=LOW..HIGH"),
    "A setting that may change, with or without a range. By default, sensible ones.",
)
MAX_EDITS = option("max_edits", kinds.Kind("N", _edits), "Change no more settings than this.")
VARY_ASSUMED = switch("vary_assumed", "Let assumed figures change too.", other_flag="--no-vary-assumed")


def compare_command(game: Game, by: StudyCommand) -> Command:
    @command(CHANGE, AFTER, _study_option(game, by), *by.options_when_judging, examples=game.compare_examples)
    def compare(asked: Request, budget: Budget) -> "Result":
        """What would this change do?

        Plays the game before and after it on the same luck, and says what really moved. --change and --after make
        the "after" side; --set and the other options hold for both.
        """
        from simcore.judging import comparison
        from simcore.judging.comparison.sides import on_the_after_side

        (study, before), other = by.ask(asked, budget), None
        if asked[AFTER]:
            with (asked.other_side or asked).wording_errors(), on_the_after_side():
                other = by.ask(game.other_side(asked), budget)
        return comparison.compare(comparison.Sides.of(study, before, asked[CHANGE], other), budget, game.title)

    return compare


def tune_command(game: Game, by: StudyCommand) -> Command:
    own: Options = (TARGETS, VARY, MAX_EDITS, *game.tune_options, _study_option(game, by))

    @command(*own, *by.options_when_judging, examples=("", *game.tune_examples))
    def tune(asked: Request, budget: Budget) -> "Result":
        """What is the smallest change that meets my target?

        Looks for the fewest edits, and then the smallest. Confirms a few on fresh games, and writes each as a
        scenario. Your own files are never changed. -n is the most games of each case that a confirmation may take.
        """
        from simcore.judging.tuning import answer, outcome

        aim = outcome.Request(asked[TARGETS], asked[VARY], asked[VARY_ASSUMED], asked[MAX_EDITS])
        return answer.tune(game.tuner(*by.ask(asked, budget)), aim, budget)

    return tune


def rulings_command(game: Game, by: StudyCommand) -> Command:
    @command(_study_option(game, by), *by.options_when_judging, examples=("", "-n 1000 --seed 2"))
    def rulings(asked: Request, budget: Budget) -> "Result":
        """Which unclear sentences of my rulebook matter?

        Plays each other reading of each unclear rule on the same luck, and ranks them by their effect on the results.
        """
        from simcore.judging.rulings import audit

        return audit(*by.ask(asked, budget), budget)

    return rulings


def _study_option(game: Game, by: StudyCommand) -> Option[str | None]:
    names = kinds.text("|".join(each.name for each in game.studies))
    return replace(STUDY, kind=names, help=f"The study to judge by. The options from here on are those of {by.name}.")


JUDGING = {"compare": compare_command, "tune": tune_command, "rulings": rulings_command}
