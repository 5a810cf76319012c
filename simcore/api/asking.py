"""From a public function's arguments to its answer.

A game's questions are plain functions. Each parameter is either an option, annotated with its kind, or is named after
a part that is itself made from options, such as the `variant` or the `budget`.
"""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from simcore.api import kinds
from simcore.api.answer import Answer, answer_of
from simcore.api.kinds import Changes, Count, File, Flag, Fraction, Text, Texts, Whole
from simcore.budget import DEFAULT_SEED, Budget
from simcore.errors import InputError
from simcore.given_files import each_read_once
from simcore.heeding import comes_from_interrupt, heeding_notices
from simcore.judging.choosing import Question, study_to_judge_by
from simcore.names import unknown
from simcore.result import PARTIAL, Result, Table
from simcore.words import printable

T = TypeVar("T")
P = ParamSpec("P")
Arguments = Mapping[str, Any]  # as they were given. None stands for one that was not


def _answering(ask: Callable[P, Result]) -> Callable[P, Answer]:
    """Says the notices, keeps the workings out of an error's traceback, and makes the result a table."""

    def answer(*arguments: P.args, **keywords: P.kwargs) -> Answer:
        told: list[str] = []

        def tell(notice: str) -> None:
            told.append(notice)
            print(printable(notice), file=sys.stderr, flush=True)

        try:
            with heeding_notices(tell), each_read_once():
                result = ask(*arguments, **keywords)
        except Exception as error:
            if isinstance(error, InputError):
                raise InputError(str(error)) from None
            if comes_from_interrupt(error):
                raise KeyboardInterrupt from None
            raise
        if result.partial:
            tell(PARTIAL)
        return answer_of(result, told)

    return answer


@dataclass(frozen=True)
class Game:
    title: str
    parts: Sequence[Callable[..., Any]]
    studies: Sequence[Callable[..., Question]]  # that can be judged by, the usual one first
    implied: Mapping[str, str]
    after: Callable[..., Arguments]  # the options that a file changes on the "after" side
    tuner: Callable[..., Any]

    @_answering
    def answer(self, question: "Callable[..., Question | Result]", arguments: Arguments) -> Result:
        budget, asked = self.call(_budget, arguments), self.call(question, arguments)
        return asked if isinstance(asked, Result) else asked[0].run(asked[1], budget)

    @_answering
    def judge(self, judge: Callable[..., Result], arguments: Arguments) -> Result:
        """The `options` among the arguments are those of the study to judge by."""
        options = arguments["options"]
        given = {name: value for name, value in {**arguments, **options}.items() if value is not None}
        studies = {study.__name__: study for study in self.studies}
        choosing: dict[str, Any] = dict.fromkeys(given, True) | {"study": self.call(_study, given)}
        question = studies[study_to_judge_by(list(studies), self.implied, choosing)]
        known = list(dict.fromkeys(self.options_of(question)))
        for name in options:
            if name not in known:
                raise unknown(name, known, f"option of {question.__name__}")
        return self.call(judge, given, asked=Asked(self, question, given))

    def call(self, function: Callable[..., T], arguments: Arguments, **ready: Any) -> T:
        """Calls it with what it asks for, made from the arguments."""
        for name, parameter in inspect.signature(function).parameters.items():
            if name in ready:
                continue
            if part := self._part(name):
                ready[name] = self.call(part, arguments)
            elif arguments.get(name) is not None:
                ready[name] = kinds.read(name, parameter.annotation, arguments[name])
            elif parameter.annotation is kinds.Name:
                raise InputError(f'This study needs {name}="NAME".')
            elif parameter.default is parameter.empty:
                ready[name] = None
        return function(**ready)

    def _part(self, name: str) -> Callable[..., Any] | None:
        return _budget if name == "budget" else next((part for part in self.parts if part.__name__ == name), None)

    def options_of(self, function: Callable[..., Any]) -> Iterator[str]:
        """All but those of the budget."""
        for name in inspect.signature(function).parameters:
            part = self._part(name)
            if part is not _budget:
                yield from self.options_of(part) if part else [name]


@dataclass(frozen=True)
class Asked:
    """The study to judge by, with its options."""

    game: Game
    question: Callable[..., Question]
    arguments: Arguments

    def __call__(self) -> Question:
        return self.game.call(self.question, self.arguments)

    def after(self, file: Path) -> Question:
        from simcore.judging.comparison.sides import on_the_after_side

        if file.suffix.casefold() == ".toml":
            raise InputError(f"{file} is a scenario, which only the command reads. Give its settings as `change`.")
        changed = {name: value or None for name, value in self.game.call(self.game.after, self.arguments).items()}
        with on_the_after_side():
            return replace(self, arguments={**self.arguments, **changed})()


def compare(asked: Asked, budget: Budget, after: File, change: Changes = ()) -> Result:
    from simcore.judging import comparison

    if not (change or after):
        raise InputError(
            'There is nothing to compare. Give `change` or `after` for the "after" side: `changes` holds for both.'
        )
    study, before = asked()
    sides = comparison.Sides.of(study, before, change, asked.after(after) if after else None)
    return comparison.compare(sides, budget, asked.game.title)


def tune(
    asked: Asked, budget: Budget, max_edits: Whole, target: Texts = (), vary: Texts = (), vary_assumed: Flag = False
) -> Result:
    from simcore.judging.tuning import answer, outcome
    from simcore.judging.tuning.tables import CHANGES

    if max_edits is not None and max_edits < 1:
        raise InputError(f"max_edits cannot be {max_edits}. It must be 1 or more.")
    result = answer.tune(asked.game.tuner(*asked()), outcome.Request(target, vary, vary_assumed, max_edits), budget)
    # The edits are the main table even if there are none.
    tables = {CHANGES: Table(CHANGES, [])} | {table.name: table for table in result.tables}
    return replace(result, tables=list(tables.values()))


def rulings(asked: Asked, budget: Budget) -> Result:
    from simcore.judging.rulings import audit

    return audit(*asked(), budget)


def _study(study: Text) -> str | None:
    return study


def _budget(
    games: Count, precision: Fraction, seed: Whole, threads: Whole, scheduler: Text, exact: Flag = False
) -> Budget:
    return Budget(games, precision, DEFAULT_SEED if seed is None else seed, threads, exact=exact, scheduler=scheduler)
