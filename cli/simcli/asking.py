"""A study's options are declared once. They serve its own command, and each command that judges by it.

@click.option("--players", ...)
@with_variant
def characters(**asked) -> Question:
    '''The command's help.'''
    return questions.characters(**asked)

CHARACTERS = Asker(characters)
COMMANDS = (CHARACTERS.command(example("simulate bento characters")),)
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simcli.options import Body, delivered, with_budget, with_budget_or_exact
from simcli.scenario import Scenario
from simcore.budget import Budget
from simcore.errors import InputError
from simcore.judging.choosing import Question as Question
from simcore.judging.choosing import study_to_judge_by
from simcore.words import listed

if TYPE_CHECKING:
    from simcore.result import Result

Ask = Callable[..., Question]  # keywords take the place of options: `ask(roster=path)`


def options_of(body: Body) -> list[click.Parameter]:
    return list(getattr(body, "__click_params__", ()))


@dataclass(frozen=True)
class Asker:
    """Turns a study's options, and a `budget`, into a question."""

    body: Callable[..., Question]
    solves: bool = False  # it takes --exact
    when_judging: Sequence[Callable[[Body], Body]] = ()  # options that its own command has no use for

    @property
    def name(self) -> str:
        return self.body.__name__

    def command(self, epilog: str) -> click.Command:
        def run(ask: Ask, budget: Budget) -> "Result":
            study, variant = ask()
            return study.run(variant, budget)

        return click.command(self.name, help=self.body.__doc__, epilog=epilog)(self.serving(run))

    def serving(self, body: Body, judging: bool = False, output: Callable[[Body], Body] = delivered) -> Body:
        """`body`, with the study's options after its own. It is handed `ask` and `budget`, and its result delivered."""
        own = [str(option.name) for option in options_of(body)]

        def command(budget: Budget, **given: Any) -> Any:
            mine = {name: given.pop(name) for name in own}
            return body(ask=functools.partial(self.body, budget=budget, **given), budget=budget, **mine)

        served = (with_budget_or_exact if self.solves else with_budget)(output(command))
        for option in self.when_judging if judging else ():
            served = option(served)
        served.__click_params__ += [*options_of(self.body), *options_of(body)]  # type: ignore[attr-defined]
        return served


@dataclass(frozen=True)
class Studies:
    """Those of one game that can be judged by."""

    game: str
    askers: Sequence[Asker]  # the usual one first
    implied: Mapping[str, str]  # the study to judge by if an option is given, by that option's name

    def chosen(self, given: Mapping[str, Any]) -> Asker:
        """From the options that were given, by name."""
        askers = {asker.name: asker for asker in self.askers}
        return askers[study_to_judge_by(list(askers), self.implied, given)]

    def chosen_in(self, scenario: Scenario) -> Asker:
        with scenario.at(scenario.keys_of(self.game, "study")):
            return self.chosen(scenario.options(self.game))

    def judging(self, body: Body, epilog: str) -> click.Command:
        """A command that takes `--study`, and then that study's options. See `Asker.serving`."""
        return _Judging(self, body, epilog)


class ByStudy(click.Command, ABC):
    """Its options depend on `--study`, so it looks for that first, and then hands over to a command that fits."""

    def __init__(self, studies: Studies, name: str, about: str | None, epilog: str) -> None:
        super().__init__(name, help=about, epilog=epilog)
        self.studies = studies

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        try:
            asker = self._asked_for(args)
        except InputError:
            if not extra.get("resilient_parsing"):  # else a shell is completing a line that is half typed
                raise
            asker = self.studies.askers[0]
        return self.by(asker).make_context(info_name, args, parent, **extra)

    def _asked_for(self, args: Sequence[str]) -> Asker:
        options = [
            click.Option([f"--{name.replace('_', '-')}"]) for name in ("study", "scenario", *self.studies.implied)
        ]
        scout = click.Command(None, params=list(options), add_help_option=False)
        given = scout.make_context(None, list(args), ignore_unknown_options=True, resilient_parsing=True).params
        file = given.pop("scenario")
        if file and not any(given.values()):
            return self.studies.chosen_in(Scenario.read(Path(file)))
        return self.studies.chosen(given)

    @property
    def forms(self) -> list[click.Command]:
        """One for each study."""
        return [self.by(asker) for asker in self.studies.askers]

    @abstractmethod
    def by(self, asker: Asker) -> click.Command: ...

    def study_option(self, about: str) -> click.Option:
        complete = click.Choice([each.name for each in self.studies.askers]).shell_complete
        return click.Option(["--study"], metavar="NAME", help=about, expose_value=False, shell_complete=complete)


class _Judging(ByStudy):
    def __init__(self, studies: Studies, body: Body, epilog: str) -> None:
        super().__init__(studies, body.__name__, body.__doc__, epilog)
        self.body = body

    def by(self, asker: Asker) -> click.Command:
        names = [each.name for each in self.studies.askers]
        about = f"The study to judge by: {listed(names, 'or')}. The options from here on are those of {asker.name}."
        command = click.command(self.name, help=self.help, epilog=self.epilog)(asker.serving(self.body, judging=True))
        command.params.insert(len(options_of(self.body)), self.study_option(about))
        return command
