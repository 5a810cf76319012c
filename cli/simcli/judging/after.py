"""`--after FILE`: the options that a second scenario, or a sheet, gives the other side of a comparison."""

from pathlib import Path
from typing import Any

import click

from bentosim import questions as bento
from islandsim import questions as island
from simcli.asking import Ask, Question, Studies
from simcli.scenario import Request, Scenario
from simcli.scenario.filling import named_bots
from simcli.scenario.keys import TOP, names_bots
from simcore.errors import InputError, notices
from simcore.words import listed

_NOT_OF_A_SIDE = ("study", "exact", "targets", "vary")


def asked_after(ask: Ask, studies: Studies, path: Path) -> Question:
    from simcore.judging.comparison.sides import on_the_after_side

    options = _of_scenario(Scenario.read(path), studies) if path.suffix.casefold() == ".toml" else _of_sheet(path)
    with on_the_after_side():
        return ask(**_with_sheets_that_are_there(options))


def _of_scenario(scenario: Scenario, studies: Studies) -> dict[str, Any]:
    """Its settings take the place of the first scenario's. The amount of play and the seed are those of the run."""
    context, request, game = click.get_current_context(), Request.current(), studies.game
    if game not in scenario.games and scenario.games:
        raise InputError(f"{scenario.path} says nothing under [{game}], so it cannot be the other side.")
    typed = scenario.options(game)
    if any(typed.get(key) for key in ("study", *studies.implied)):
        ours, theirs = studies.chosen(request.options).name, studies.chosen(typed).name
        if ours != theirs:
            raise InputError(
                f"{scenario.path} asks another question: it is judged by {theirs}, not by {ours}. "
                "Give both sides the same study and players."
            )
    options: dict[str, Any] = {"changes": request.changes_on_other_side(scenario)}
    idle = []
    for key, entry in scenario.entries(game).items():
        parameter = request.parameters.get(key)
        if key in scenario.known[TOP] or key in _NOT_OF_A_SIDE:
            continue
        if parameter is None or key in ("change", "after"):
            idle.append(key)
        else:
            given = scenario.typed(entry, parameter)
            if names_bots(parameter):
                given = named_bots(given, scenario, "after")
            with scenario.at(entry.keys):
                options[str(parameter.name)] = _converted(given, parameter, context)
    if idle:
        notices.warning(f'{scenario.path}: The "after" side has no use for {listed(idle, "or")}.')
    return options


def _converted(typed: Any, parameter: click.Parameter, context: click.Context) -> Any:
    try:
        return parameter.type_cast_value(context, typed)
    except click.BadParameter as error:
        raise InputError(error.message) from None


def _of_sheet(path: Path) -> dict[str, Any]:
    given = click.get_current_context().params
    if "pirates" in given:
        return {"pirates": path}
    return island.sheets_after(path, given["roster"], given["decks"], given["box"])


def _with_sheets_that_are_there(options: dict[str, Any]) -> dict[str, Any]:
    given = click.get_current_context().params
    if options.keys() & {"sheet", "sheets"}:
        return options
    now = given | options
    if "sheet" in given:
        return options | {"sheet": bento.sheet_in(now["pirates"], given["sheet"])}
    return options | {"sheets": island.sheets_in(now["roster"], now["decks"], now["box"], given["sheets"])}
