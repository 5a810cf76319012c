"""How a game declares its commands, and the three that every game has: `compare`, `tune` and `rulings`.

The command line and the Python functions are both made from these. Nothing heavy is imported here, nor by a game's
`options.py`, so that `--help` answers at once.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from simcore.inputs import kinds
from simcore.inputs.errors import InputError, OptionName, at_fault
from simcore.inputs.names import find, fold
from simcore.inputs.options import Option, Request, option, repeated, switch
from simcore.inputs.variants import VARIANT
from simcore.run.budget import BUDGET, Budget
from simcore.words import quoted

if TYPE_CHECKING:
    from simcore.judging.report import Outline
    from simcore.judging.tune.levers import Tuner
    from simcore.result import Result
    from simcore.study import Study

Options = Sequence[Option[Any]]
Question: TypeAlias = "tuple[Study[Any], Any]"  # a study, and the variant that it is asked of
Answering = Callable[[Request, Budget], "Result"]
Asking = Callable[[Request, Budget], Question]

STUDY = option("study", kinds.text("NAME"), "The study to judge by.")


@dataclass(frozen=True)
class Command:
    name: str
    help: str
    options: Options
    answer: Answering
    examples: Sequence[str]  # each is what follows the command's name
    saves: bool = True  # it writes its files even if no folder is named

    def run(self, asked: Request, budget: Budget) -> "Result":
        return budget.spend(functools.partial(self.answer, asked))


@dataclass(frozen=True, kw_only=True)
class StudyCommand(Command):
    """One whose study `compare`, `tune`, `rulings` and `check` can judge by."""

    ask: Asking
    options_when_judging: Options


@dataclass(frozen=True)
class ByStudy:
    """A command whose other options depend on `--study`."""

    name: str
    form: Callable[[StudyCommand], Command]


def command(*options: Option[Any], examples: Sequence[str], saves: bool = True) -> Callable[[Answering], Command]:
    """Makes a function a command of its name, with its docstring for help."""
    return lambda answer: Command(answer.__name__, answer.__doc__ or "", options, answer, examples, saves)


def study_command(
    *options: Option[Any], examples: Sequence[str], budget: Options = BUDGET, when_judging: Options = ()
) -> Callable[[Asking], StudyCommand]:
    """The same for a function that gives a study and a variant. The options of the budget are added."""

    def declare(ask: Asking) -> StudyCommand:
        def answer(asked: Request, budget: Budget) -> "Result":
            study, variant = ask(asked, budget)
            return study.run(variant, budget)

        judging = (*options, *when_judging, *budget)
        own = (*options, *budget)
        return StudyCommand(
            ask.__name__, ask.__doc__ or "", own, answer, examples, ask=ask, options_when_judging=judging
        )

    return declare


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str  # as on the command line
    title: str
    help: str
    examples: Sequence[str]
    commands: Sequence[Command | ByStudy]  # its own, beside `compare`, `tune` and `rulings`
    studies: Sequence[StudyCommand]  # the usual one first
    implied_studies: Mapping[str, StudyCommand] = field(default_factory=dict)  # by the key of an option

    other_side: Callable[[Request, Path], Request]  # of a comparison with that sheet or scenario
    compare_examples: Sequence[str]
    tuner: "Callable[[Study[Any], Any], Tuner[Any]]"
    tune_options: Options = ()
    tune_examples: Sequence[str]
    report_options: Options
    outline: "Callable[[Request, Budget, bool], Outline]"  # its chapters of a report, which may be a quick one

    def study_to_judge_by(self, given: Mapping[str, Any]) -> StudyCommand:
        """The one that the option `study` names, or that another option implies, or else the usual one."""
        if name := given.get(STUDY.key):
            studies = {each.name: each for each in self.studies}
            with at_fault(STUDY.key):
                return studies[find(STUDY.kind.typed(name), studies, "study to judge by")]
        return next((study for key, study in self.implied_studies.items() if key in given), self.studies[0])


def _target(text: str) -> str:
    from simcore.judging.targets import Target

    return Target.read(text).text


def _edits(text: str) -> int:
    if (edits := kinds.WHOLE.read(text)) < 1:
        raise InputError(f"It must be 1 or more, not {edits}.")
    return edits


CHANGE = repeated("change", kinds.CHANGE, 'A setting of the "after" side. One may have a range: 2..6 or 2,4,6.')
AFTER = option("after", kinds.FILE, 'A second scenario, or a sheet, for the "after" side.')
VARIANTS = repeated("variant", VARIANT, "A named variant, with commas between its settings; or a scenario or sheet.")
_MOST_VARIANTS = 8
TARGETS = repeated(
    "targets", kinds.limits("METRIC=LOW..HIGH", _target), "What must hold; by default, that the game is fair."
)
VARY = repeated(
    "vary",
    kinds.limits("NAME=LOW..HIGH", minds_signs=True),
    "A setting that may change, with or without a range. By default, sensible ones.",
)
MAX_EDITS = option("max_edits", kinds.Kind("N", _edits), "Change no more settings than this.")
VARY_ASSUMED = switch("vary_assumed", "Let assumed figures change too.", other_flag="--no-vary-assumed")


def compare_command(game: Game, by: StudyCommand) -> Command:
    @command(CHANGE, AFTER, VARIANTS, _study_option(game, by), *by.options_when_judging, examples=game.compare_examples)
    def compare(asked: Request, budget: Budget) -> "Result":
        """What would this change do?

        Plays the game before and after it on the same luck, and says what really moved. --change and --after make
        the "after" side; --set and the other options hold for both. With --variant, it sets several side by side, and
        says which comes nearest to fair.
        """
        from simcore.judging.compare import measure, present
        from simcore.judging.compare.sides import Sides

        study, before = by.ask(asked, budget)
        if asked[VARIANTS]:
            return _side_by_side(game, by, asked, (study, before), budget)
        other = question_in(after, game, by, asked, budget) if (after := asked[AFTER]) else None
        sides = Sides.of(study, before, asked[CHANGE], other)
        return present.present(measure.measure(sides, budget), game.title, game.tuner(study, sides.after).told)

    return compare


def files_to_compare(asked: Request) -> list[Path]:
    return list(filter(None, (asked[AFTER], *(each.file for each in asked[VARIANTS]))))


def scenarios_to_compare(asked: Request) -> list[Path]:
    return [file for file in files_to_compare(asked) if file.suffix.casefold() == ".toml"]


def question_in(file: Path, game: Game, by: StudyCommand, asked: Request, budget: Budget) -> Question:
    from simcore.judging.compare.sides import on_the_after_side

    with asked.other_sides.get(file, asked).wording_errors():
        after = game.other_side(asked, file)
        with on_the_after_side():
            return by.ask(after, budget)


def _side_by_side(game: Game, by: StudyCommand, asked: Request, now: Question, budget: Budget) -> "Result":
    from simcore.judging.compare.sides import Sides
    from simcore.judging.variants import measure, present

    if rival := next(filter(asked.is_on, (CHANGE.key, AFTER.key)), None):
        raise InputError("Give ", OptionName(VARIANTS.key), " or ", OptionName(rival), ", not both.")
    if len(asked[VARIANTS]) > _MOST_VARIANTS:
        raise InputError(f"There is room for {_MOST_VARIANTS} variants side by side.", option=VARIANTS.key)
    variants: dict[str, Any] = {}
    for name, changes, file in asked[VARIANTS]:
        if fold(name) in map(fold, (measure.NOW, *variants)):
            raise InputError(f"The name {quoted(name)} is taken. Give each variant its own.", option=VARIANTS.key)
        with at_fault(VARIANTS.key, opening=f"In {quoted(name)}: "):
            other = question_in(file, game, by, asked, budget) if file else None
            variants[name] = Sides.of(*now, other=other).after.changed(changes)
    return present.present(measure.measure(game.tuner(*now), variants, budget))


def tune_command(game: Game, by: StudyCommand) -> Command:
    own: Options = (TARGETS, VARY, MAX_EDITS, *game.tune_options, _study_option(game, by))

    @command(*own, *by.options_when_judging, examples=("", *game.tune_examples))
    def tune(asked: Request, budget: Budget) -> "Result":
        """What is the smallest change that meets my target?

        Looks for the fewest edits, and then the smallest. Confirms a few on fresh games, and writes each as a
        scenario. Your own files are never changed. -n is the most games of each case that a confirmation may take.
        """
        from simcore.judging.tune import measure, present

        options = measure.TuneOptions(asked[TARGETS], asked[VARY], asked[VARY_ASSUMED], asked[MAX_EDITS])
        return present.present(measure.measure(game.tuner(*by.ask(asked, budget)), options, budget))

    return tune


def rulings_command(game: Game, by: StudyCommand) -> Command:
    @command(_study_option(game, by), *by.options_when_judging, examples=("", "-n 1000 --seed 2"))
    def rulings(asked: Request, budget: Budget) -> "Result":
        """Which unclear sentences of my rulebook matter?

        Plays each other reading of each unclear rule on the same luck, and ranks them by their effect on the results.
        """
        from simcore.judging.rulings import measure, present

        return present.present(measure.measure(*by.ask(asked, budget), budget), game.title)

    return rulings


def _study_option(game: Game, by: StudyCommand) -> Option[str | None]:
    names = kinds.text("|".join(each.name for each in game.studies))
    return replace(STUDY, kind=names, help=f"The study to judge by. The options from here on are those of {by.name}.")


JUDGING = {"compare": compare_command, "tune": tune_command, "rulings": rulings_command}
