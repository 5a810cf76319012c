"""`--after FILE`: the options that a second scenario, or a sheet, gives the other side of a comparison."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simcli.questions import Ask, Question, Studies
from simcli.scenario import Request, Scenario
from simcli.scenario.filling import named_bots
from simcli.scenario.keys import TOP, names_bots
from simcore.errors import InputError, notices
from simcore.words import listed

if TYPE_CHECKING:
    from simcore.sheets import Layout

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
    options: dict[str, Any] = {"changes": [*request.typed_changes, *scenario.changes(game)]}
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
    """It stands in for each kind of sheet that it holds. If it holds none, reading it as the first will say why."""
    from simcore.sheets.books import contents

    layouts = _layouts()
    held = contents(path, list(layouts.values())).layouts
    options: dict[str, Any] = dict.fromkeys([option for option, layout in layouts.items() if layout in held], path)
    if "roster" in layouts:
        options |= _box_with(path, is_roster="roster" in options)
    return options or dict.fromkeys(list(layouts)[:1], path)


def _box_with(path: Path, is_roster: bool) -> dict[str, Any]:
    """The first side's box stays for the sheets that this file lacks, even if it came with a roster that goes."""
    from islandsim.box.files import BoxFile

    given, own = click.get_current_context().params, set(BoxFile.open(path).parts)
    if not (own or is_roster):
        return {}
    replaced = [given["roster"]] if is_roster and given["roster"] else []
    kept = [file for file in (*replaced, *given["box"]) if set(BoxFile.open(file).parts) - own]
    return {"box": (*kept, path) if own and (kept or not is_roster) else tuple(kept)}


def _layouts() -> dict[str, "Layout"]:
    """By the option that names such a sheet."""
    if "pirates" in click.get_current_context().params:
        from bentosim.pirates import PIRATES_LAYOUT

        return {"pirates": PIRATES_LAYOUT}
    from islandsim.decks import DECKS_LAYOUT
    from islandsim.roster import ROSTER_LAYOUT

    return {"roster": ROSTER_LAYOUT, "decks": DECKS_LAYOUT}


def _with_sheets_that_are_there(options: dict[str, Any]) -> dict[str, Any]:
    """`--sheet` may name a part of a workbook that only the first side reads."""
    from simcore.names import fold
    from simcore.sheets.books import contents

    given = click.get_current_context().params
    if options.keys() & {"sheet", "sheets"} or not (given.get("sheet") or given.get("sheets")):
        return options
    books = [*filter(None, map((given | options).get, _layouts())), *(given | options).get("box", ())]
    titles = {fold(title) for book in books for title in contents(book).titles}
    if "sheet" in given:
        return options | {"sheet": given["sheet"] if fold(given["sheet"]) in titles else None}
    return options | {"sheets": [title for title in given["sheets"] if fold(title) in titles]}
