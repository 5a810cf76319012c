"""How a game declares its commands. The command line and the Python functions are both made from these.

Nothing heavy is imported here, nor by a game's `options.py`, so that `--help` answers at once.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

from simcore.budget import BUDGET, Budget
from simcore.errors import at_fault
from simcore.inputs import kinds
from simcore.inputs.options import Option, Request, option
from simcore.names import find

if TYPE_CHECKING:
    from simcore.judging.tuning.tuner import Tuner
    from simcore.reporting.chapters import Book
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

    other_side: Callable[[Request], Request]  # of a comparison that is given `after`
    compare_examples: Sequence[str]
    tuner: "Callable[[Study[Any], Any], Tuner[Any]]"
    tune_options: Options = ()
    tune_examples: Sequence[str]
    report_options: Options
    book: "Callable[[Request, Budget, bool], Book]"  # its chapters of a report, which may be a quick one

    def study_to_judge_by(self, given: Mapping[str, Any]) -> StudyCommand:
        """The one that the option `study` names, or that another option implies, or else the usual one."""
        if name := given.get(STUDY.key):
            studies = {each.name: each for each in self.studies}
            with at_fault(STUDY.key):
                return studies[find(STUDY.kind.typed(name), studies, "study to judge by")]
        return next((study for key, study in self.implied_studies.items() if key in given), self.studies[0])
