"""`--scenario`: fills in what was not typed, before any other option is read."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from simcli.scenario.entries import Entry, Typed
from simcli.scenario.keys import TOP, is_bot_file, is_kept, key_of, names_bots
from simcli.scenario.reading import Scenario, bots_in, fault_in
from simcli.scenario.request import Request, merged
from simcli.scenario.rivals import is_beaten, spelt_out, stands_for
from simcore.errors import InputError, notices
from simcore.names import fold
from simcore.settings import split_assignments
from simcore.words import listed, quoted


class ScenarioOption(click.Option):
    """It must be eager. Given or not, it notes the whole `Request`, from which the run's own scenario is saved."""

    def handle_parse_result(self, ctx: click.Context, opts: Mapping[str, Any], args: list[str]) -> Any:
        if not ctx.resilient_parsing and not opts.get("help"):
            request = _as_typed(ctx, opts)
            request.typed_changes = split_assignments(opts.get("changes", ()))
            if "scenario" in opts:
                _fill(ctx, request, _read(opts["scenario"]))
            if game := request.game:
                request.changes[game] = merged([*request.changes.get(game, ()), *request.typed_changes])
            request.make_current(ctx)
        return super().handle_parse_result(ctx, opts, args)


def _read(typed: str) -> Scenario:
    if not typed:
        raise InputError("--scenario needs the name of a file.")
    return Scenario.read(Path(typed))


def _as_typed(context: click.Context, given: Mapping[str, Any]) -> Request:
    command = context.command_path.split()[1:]
    parameters = {key_of(each): each for each in context.command.params if is_kept(each)}
    request = Request(command, command[0] if command[1:] else None, parameters, {})
    for key, parameter in parameters.items():
        value = given.get(str(parameter.name))
        if isinstance(value, str | bool | list | tuple):
            request.options[key] = typed = value if isinstance(value, str | bool) else tuple(value)
            if names_bots(parameter):
                request.bot_paths |= {name: Path(name) for name in filter(is_bot_file, bots_in(typed))}
    return request


def _fill(context: click.Context, request: Request, scenario: Scenario) -> None:
    typed_changes = [name for name, _ in request.typed_changes]
    typed, request.scenario = dict(request.options), scenario
    entries = _of_use(request, scenario)
    in_file: dict[str, Typed] = {}
    for entry in entries:
        value, earlier = scenario.typed(entry, request.parameters[entry.name]), in_file.get(entry.name)
        in_file[entry.name] = (*earlier, *value) if isinstance(earlier, tuple) and isinstance(value, tuple) else value

    short_ways = [str(request.parameters[key].name) for key in typed]
    settings = {
        game: [each for each in entries if not any(stands_for(option, each.name) for option in short_ways)]
        for game, entries in scenario.settings.items()
        if request.game in (game, None)
    }
    used, context.default_map = [], {}
    for entry in entries:
        parameter, value = request.parameters[entry.name], in_file[entry.name]
        if value is False or is_beaten(entry.name, in_file, typed):
            continue
        if fault := fault_in(value, parameter):
            raise InputError(f"{scenario.where(entry.keys)}: This does not fit `{context.command_path}`. {fault}")
        if request.game and any(stands_for(str(parameter.name), name) for name in typed_changes):
            settings[request.game] = spelt_out(str(parameter.name), entry, value) + settings.get(request.game, [])
            continue
        if names_bots(parameter):
            value = ",".join(_noted_bot(name, request, scenario) for name in bots_in(value))
        request.options[entry.name] = context.default_map[str(parameter.name)] = value
        used.append(Entry(entry.name, value, entry.keys))

    request.changes = {game: [(each.name, each.value) for each in entries] for game, entries in settings.items()}
    overruled = set(map(fold, typed_changes))
    used += [each for entries in settings.values() for each in entries if fold(each.name) not in overruled]
    context.with_resource(blaming(scenario, used))
    if request.bot_paths:
        from bentosim.bots.catalogue import kept_at

        context.with_resource(kept_at(request.bot_paths))


def _of_use(request: Request, scenario: Scenario) -> list[Entry]:
    """A command about both games has one budget and one seed, which are those at the top."""
    if request.game:
        entries = list(scenario.entries(request.game).values())
        if scenario.games and request.game not in scenario.games:
            notices.warning(f"{scenario.path} says nothing under [{request.game}], only of {listed(scenario.games)}.")
    else:
        entries = [entry for table in scenario.tables.values() for entry in table.values()]
    used = [
        entry
        for entry in entries
        if entry.name in request.parameters
        and (request.game or not entry.keys[1:] or entry.name not in scenario.known[TOP])
    ]
    if idle := [".".join(entry.keys[bool(request.game) :] or entry.keys) for entry in entries if entry not in used]:
        notices.warning(f"{scenario.path}: `{' '.join(request.command)}` has no use for {listed(idle, 'or')}.")
    return used


def _noted_bot(name: str, request: Request, scenario: Scenario) -> str:
    """A bot keeps the name that the file gives it, by which targets know it, unless a flag means another by that."""
    if path := scenario.bot_path(name):
        name = name if request.bot_paths.get(name, path) == path else str(path.absolute())
        request.bot_paths[name] = path
    return name


@contextlib.contextmanager
def blaming(scenario: Scenario, entries: Sequence[Entry]) -> Iterator[None]:
    """The games know nothing of scenarios. So an error that speaks of an entry is given its place here."""
    try:
        yield
    except InputError as error:
        fault = fold(re.split("Did you mean|Choose from", str(error))[0])
        spoken_of = [entry for entry in entries if _speaks_of(fault, entry)]
        if not spoken_of or str(error).startswith(str(scenario.path)):
            raise
        raise InputError(f"{scenario.where(spoken_of[0].keys)}: {error}") from None


def _speaks_of(fault: str, entry: Entry) -> bool:
    def holds(words: str) -> bool:
        return bool(re.search(rf"(?<![\w.]){re.escape(fold(words))}(?!\w|\.\w)", fault))

    texts = entry.value if isinstance(entry.value, tuple) else [str(entry.value)]
    parts = [part.strip() for text in texts for part in (text, *re.split(r"[,=]|(?<=\d)(?:-|\.\.)", text))]
    if holds(f"called {quoted(entry.name)}") or holds(f"--{entry.name.replace('_', '-')}"):
        return True
    if holds(entry.name):
        return any(map(holds, parts))
    return "settings" not in map(fold, entry.keys) and any(
        holds(quoted(part)) or holds(f"{part} cannot be read") for part in parts if not part.isdecimal()
    )
