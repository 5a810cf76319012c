"""Makes Click's commands from the declared ones. Click only finds each flag's text; a `Request` reads and checks it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from simcli import listings, output
from simcli.options import SCENARIO, WATCH, commands_of, options_of, read_scenario
from simcore.commands import STUDY, TARGETS, VARY, ByStudy, Command, Game, StudyCommand, scenarios_to_compare
from simcore.inputs import kinds
from simcore.inputs.errors import InputError, flag_of, notices
from simcore.inputs.options import Given, Option, Request
from simcore.inputs.scenarios import Scenario
from simcore.words import listed, quoted


class Flags(click.Command):
    """A command with these options. `run` is handed the text of those that were typed, by key."""

    allow_extra_args = True  # so that the error can say how to mend it

    def __init__(
        self, name: str, help: str, options: Sequence[Option[Any]], examples: Sequence[str], run: Callable[[Given], Any]
    ) -> None:
        super().__init__(name, params=list(map(_parameter, options)), help=help, epilog=epilog(*examples))
        self.options, self.run = options, run

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            raise InputError(f"{quoted(ctx.args[0])} is one word too many. Put a name that has spaces in quotes.")
        typed = {each: ctx.params[each.key] for each in self.options if ctx.params[each.key] not in (None, ())}
        return self.run({each.key: _text(each, value) for each, value in typed.items()})


def epilog(*examples: str) -> str:
    """The end of a command's help."""
    heading = "Example:" if len(examples) == 1 else "Examples:"
    return "\n  ".join([f"\b\n{heading}", *(f"simulate {each}".strip() for each in examples)])


def request_of(options: Sequence[Option[Any]], flags: Given) -> Request:
    """Of those flags that are among the options."""
    arguments = {each.key for each in options if each.is_argument}
    given = {each.key: flags[each.key] for each in options if each.key in flags}
    return Request.of(options, given, spell=lambda key: key.upper() if key in arguments else flag_of(key))


def study_in(scenario: Scenario, game: Game) -> StudyCommand:
    entries = scenario.entries(game.name)
    with scenario.at(entries[STUDY.key].keys if STUDY.key in entries else (game.name,)):
        return game.study_to_judge_by({key: entry.value for key, entry in entries.items()})


def group_of(game: Game) -> click.Group:
    commands = [
        _ByStudy(game, each) if isinstance(each, ByStudy) else command_of(game, each) for each in commands_of(game)
    ]
    examples = (f"{game.name} {each}" for each in game.examples)
    return click.Group(game.name, commands, help=game.help, epilog=epilog(*examples))


def _parameter(option: Option[Any]) -> click.Parameter:
    key, flag, kind = option.key, flag_of(option.key), option.kind
    more: dict[str, Any] = {}
    if kind.is_path:
        more["shell_complete"] = click.Path(file_okay=kind is not kinds.FOLDER).shell_complete
    elif "|" in kind.metavar:
        more["shell_complete"] = click.Choice(kind.metavar.split("|")).shell_complete
    if option.is_argument:  # a scenario may give even one that is required
        metavar = kind.metavar if option.is_required else f"[{kind.metavar}]"
        return click.Argument([key], required=False, metavar=metavar, **more)
    if kind is kinds.SWITCH:
        flags = f"{flag}/{option.other_flag}" if option.other_flag else flag
        return click.Option([flags, key], is_flag=True, default=None, help=option.help)
    if option.when_bare:
        more |= {"is_flag": False, "flag_value": option.when_bare}
    names = [*filter(None, [option.other_flag]), flag, key]
    metavar = f"[{kind.metavar}]" if option.when_bare else kind.metavar
    # Click would keep only the last value of one that is given twice.
    return click.Option(names, multiple=True, metavar=metavar, help=option.help, **more)


def _text(option: Option[Any], value: bool | str | tuple[str, ...]) -> str | tuple[str, ...]:
    if not isinstance(value, tuple):
        return kinds.text_of(value)
    if option.is_repeated:
        return value
    if len(value) > 1:
        raise InputError(f"{flag_of(option.key)} takes one value, but is given {listed(map(quoted, value))}. Keep one.")
    return value[0]


def command_of(game: Game, command: Command, by: StudyCommand | None = None) -> Flags:
    examples = [f"{game.name} {command.name} {each}" for each in command.examples]
    return Flags(command.name, command.help, options_of(command), examples, functools.partial(_run, game, command, by))


def _request(game: Game, command: Command, by: StudyCommand | None, flags: Given) -> Request:
    """The flags, with all that their scenarios add."""
    asked = request_of(options_of(command), flags)
    if path := asked[SCENARIO]:
        scenario = read_scenario(path)
        if scenario.games and game.name not in scenario.games:
            notices.warning(f"{path} has nothing under [{game.name}], only under [{scenario.games[0]}].")
        asked = scenario.fill(asked, game.name, f"{game.name} {command.name}")
    if by:
        others = {each: _other_side(asked, read_scenario(each), game, by) for each in scenarios_to_compare(asked)}
        asked = replace(asked, other_sides=others)
    return asked


def _run(game: Game, command: Command, by: StudyCommand | None, flags: Given) -> None:
    request, words = functools.partial(_request, game, command, by, flags), [game.name, command.name]
    typed = request_of(options_of(command), flags)
    if typed[WATCH] or (asked := request())[WATCH]:
        from simcli.watch.evening import Watched, watch

        watch(
            Watched(game, request, command, command if isinstance(command, StudyCommand) else by or game.studies[0]),
            typed,
        )
    saves = command.saves and not asked[listings.EXPORT]
    with asked.wording_errors(), output.budget_for(asked, words) as budget:
        output.deliver(lambda: command.run(asked, budget), words, asked, {game.name: asked}, saves)


def _other_side(asked: Request, scenario: Scenario, game: Game, by: StudyCommand) -> Request:
    is_chosen = scenario.entries(game.name).keys() & {STUDY.key, *game.implied_studies}
    if is_chosen and (theirs := study_in(scenario, game)) is not by:
        raise InputError(
            f"{scenario.path} asks another question: it is judged by {theirs.name}, not by {by.name}. "
            "Give both sides the same study and players."
        )
    return scenario.other_side(asked, game.name, shared=(STUDY.key, "exact", TARGETS.key, VARY.key))


class _ByStudy(click.Command):
    """Its options depend on `--study`, so it looks for that first, and then hands over to the form that fits."""

    def __init__(self, game: Game, command: ByStudy) -> None:
        self.game, self.command = game, command
        usual = self.form(game.studies[0])
        super().__init__(command.name, help=usual.help, epilog=usual.epilog)

    def form(self, by: StudyCommand) -> Flags:
        return command_of(self.game, self.command.form(by), by)

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        try:
            by = self._study_in(args)
        except InputError:
            if not extra.get("resilient_parsing"):  # else a shell is completing a line that is half typed
                raise
            by = self.game.studies[0]
        return self.form(by).make_context(info_name, args, parent, **extra)

    def _study_in(self, args: Sequence[str]) -> StudyCommand:
        """A flag's choice wins over the scenario's."""
        keys = (STUDY.key, SCENARIO.key, *self.game.implied_studies)
        scout = click.Command(None, params=[click.Option([flag_of(key)]) for key in keys], add_help_option=False)
        found = scout.make_context(None, list(args), ignore_unknown_options=True, resilient_parsing=True).params
        given = {key: text for key, text in found.items() if text}
        if list(given) == [SCENARIO.key]:
            return study_in(read_scenario(Path(given[SCENARIO.key])), self.game)
        return self.game.study_to_judge_by(given)
