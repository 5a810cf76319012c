"""`--scenario`: fills in what was not typed, before any other option is read."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from simcli.scenario.blame import blaming
from simcli.scenario.entries import Entry, Typed, bots_in, fault_in
from simcli.scenario.keys import TOP, is_bot_file, is_kept, is_reported, key_of, names_bots
from simcli.scenario.reading import Scenario
from simcli.scenario.request import Request, merged
from simcli.scenario.rivals import is_beaten, spelt_out, stands_for
from simcore.errors import InputError, notices
from simcore.names import fold
from simcore.settings import is_signed, split_assignments
from simcore.words import listed


class ScenarioOption(click.Option):
    """It must be eager. Given or not, it notes the whole `Request`, from which the run's own scenario is saved."""

    def __init__(self, *names: Any, game: str | None = None, **others: Any) -> None:
        """`game` is for a command that is about one game but is not typed with its name."""
        super().__init__(*names, **others)
        self.game = game

    def handle_parse_result(self, ctx: click.Context, opts: Mapping[str, Any], args: list[str]) -> Any:
        if not ctx.resilient_parsing and not opts.get("help"):
            request = _as_typed(ctx, opts, self.game)
            request.make_current(ctx)
            request.typed_changes = split_assignments(opts.get("changes", ()))
            if "scenario" in opts:
                _fill(ctx, request, _read(opts["scenario"]))
            if game := request.game:
                request.changes[game] = merged([*request.changes.get(game, ()), *request.typed_changes])
        return super().handle_parse_result(ctx, opts, args)


def _read(typed: str) -> Scenario:
    if not typed:
        raise InputError("--scenario needs the name of a file.")
    return Scenario.read(Path(typed))


def _as_typed(context: click.Context, given: Mapping[str, Any], game: str | None) -> Request:
    command = context.command_path.split()[1:]
    parameters = {key_of(each): each for each in context.command.params if is_kept(each)}
    request = Request(command, command[0] if command[1:] else game, parameters, {})
    for key, parameter in parameters.items():
        value = given.get(str(parameter.name))
        if isinstance(value, str | bool | list | tuple):
            request.options[key] = typed = value if isinstance(value, str | bool) else tuple(value)
            if names_bots(parameter):
                request.bot_paths |= {name: Path(name) for name in filter(is_bot_file, bots_in(typed))}
    return request


def _fill(context: click.Context, request: Request, scenario: Scenario) -> None:
    request.scenario = scenario
    options, settings = _unbeaten(request, scenario)
    context.default_map = {}
    for entry in options:
        parameter, value = request.parameters[entry.name], entry.value
        if fault := fault_in(value, parameter):
            raise InputError(f"{scenario.where(entry.keys)}: This does not fit `{context.command_path}`. {fault}")
        if names_bots(parameter):
            value = named_bots(value, scenario, "scenario")
        request.options[entry.name] = context.default_map[str(parameter.name)] = value
    request.changes = {game: [(each.name, each.value) for each in entries] for game, entries in settings.items()}

    overruled = {fold(name) for name, value in request.typed_changes if not is_signed(value)}
    in_force = [each for entries in settings.values() for each in entries if fold(each.name) not in overruled]
    context.with_resource(blaming(scenario, [*options, *in_force]))


def _unbeaten(request: Request, scenario: Scenario) -> tuple[list[Entry], dict[str, list[Entry]]]:
    """The file's options, and each game's settings, that no flag overrules."""
    typed, entries = request.options, _of_use(request, scenario)
    in_file = {key: entry.value for key, entry in entries.items()}
    options = [entry for key, entry in entries.items() if entry.value and not is_beaten(key, in_file, typed)]
    settings = {game: each for game, each in scenario.settings.items() if request.game in (game, None)}
    if request.command[:2] == ["bento", "tracker"]:  # there, --tracker lists the starts to try
        typed = {key: value for key, value in typed.items() if key != "tracker"}
    if "bento" in settings:
        settings["bento"] = [
            each for each in settings["bento"] if not any(stands_for(*flag, each.name) for flag in typed.items())
        ]
    for entry in list(options):
        is_range = request.parameters[entry.name].name == "starts"
        if not is_range and any(stands_for(entry.name, entry.value, name) for name, _ in request.typed_changes):
            options.remove(entry)
            settings["bento"] = spelt_out(entry) + settings.get("bento", [])
    return options, settings


def _of_use(request: Request, scenario: Scenario) -> dict[str, Entry]:
    """The options that this command takes, as they would be typed."""
    if request.game:
        entries = list(scenario.entries(request.game).values())
        if scenario.games and request.game not in scenario.games:
            notices.warning(f"{scenario.path} has nothing under [{request.game}], only under [{scenario.games[0]}].")
    else:
        entries = [entry for table in scenario.tables.values() for entry in table.values()]
    used: dict[str, Entry] = {}
    idle = []
    for entry in entries:
        if entry.name == "crews" and "crew" in request.parameters:  # a repeated option reads well in either number
            entry = Entry("crew", entry.value, entry.keys)
        is_misplaced = not request.game and not is_reported(entry.name, entry.keys[0])
        # A command about both games has one budget and one seed, which are those at the top.
        for_one_game = not request.game and entry.keys[1:] and entry.name in scenario.known[TOP]
        if for_one_game or is_misplaced or entry.name not in request.parameters:
            idle.append(entry.name if request.game else ".".join(entry.keys))
            continue
        value, earlier = scenario.typed(entry, request.parameters[entry.name]), used.get(entry.name)
        used[entry.name] = Entry(entry.name, earlier.value + value if earlier else value, entry.keys)
    if idle:
        notices.warning(f"{scenario.path}: `{' '.join(request.command)}` has no use for {listed(idle, 'or')}.")
    return used


def named_bots(typed: Typed, scenario: Scenario, other: str) -> str:
    """Has its bot files found by the names that the scenario gives them, since results and targets use those.

    A bot that the run has already keeps its name. Another one of the same name is called `other/NAME`.
    """
    paths, names = Request.current().bot_paths, []
    earlier = dict(paths)
    for name in bots_in(typed):
        if path := scenario.bot_path(name):
            from bentosim.bots.catalogue import are_alike, kept_at

            twins = [each for each in earlier if are_alike(earlier[each], path)]
            if name not in twins:
                name = next(iter(twins), f"{other}/{name}" if name in earlier else name)
            click.get_current_context().with_resource(kept_at({name: paths.setdefault(name, path)}))
        names.append(name)
    return ",".join(names)
