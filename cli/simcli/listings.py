"""The commands that show what is in force, and export it for a designer to edit: `settings`, `pirates` and `roster`."""

import itertools
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from bentosim import options as bento
from islandsim import options as island
from simcore.commands import Command, command
from simcore.inputs import kinds
from simcore.inputs.errors import InputError, OptionName
from simcore.inputs.options import Option, Request, option, switch
from simcore.inputs.scenarios import FORMAT, SETTINGS, assignment, comment_lines
from simcore.inputs.settings import Setting, Settings
from simcore.run.budget import Budget
from simcore.words import as_typed, counted, printable

if TYPE_CHECKING:
    from simcore.result import Result

EXPORT = option("export", kinds.FILE, "", is_in_scenarios=False, rivals=("phrases", "export"))
PHRASES = switch("phrases", "List what an ability, card, token or event may say.", rivals=EXPORT.rivals)

_SUGGESTED = {"seed": "1  # the luck", "games": '"50k"  # for each case; or instead: precision = "0.5%"'}
_SUGGESTED_FOR_BENTO = {
    "players": '5  # the studies also take [3, 5, 8] or "3-9"',
    "characters": '["zoro", "nami", "usopp", "sanji", "brook"]  # in seat order; otherwise drawn for each game',
    "bots": '"expert"  # or a bot file; the studies also take a list',
    "pirates": '"crew.xlsx"  # your own characters',
    "playtests": '"log.xlsx"  # real games, for their pace and the nearest bot',
    "study": '"characters"  # what compare, tune, rulings and check judge by',
    "targets": '["win_ratio.*=0.85..1.15"]  # for tune and check',
}
_SUGGESTED_FOR_ISLAND = {
    "add": '["wano.xlsx"]  # your own fighters and cards, beside those in force',
    "roster": '"cards.csv"  # your own fighters',
    "decks": '"decks.csv"  # your own cards',
    "box": '["box.xlsx"]  # your own board, islands, crews, missions, tokens, ships or events',
    "cards": '"dealt"  # or "none"',
    "study": '"matchups"  # what compare, tune, rulings and check judge by',
    "targets": '["win_rate.*=10%..90%"]  # for tune and check',
}


def _export_as_scenario(game: str) -> Option[Path | None]:
    usual = f"{game}-scenario.toml"
    return replace(
        EXPORT, help=f"Write every setting to a new scenario file, to edit. By default, {usual}.", when_bare=usual
    )


@command(
    _export_as_scenario("bento"),
    *bento.CONTENT,
    examples=["--set franky.steal_hands=1", "--export mine.toml"],
    saves=False,
)
def bento_settings(asked: Request, budget: Budget) -> "Result":
    """What can I change?"""
    from bentosim.studies.listings import list_settings

    variant = bento.variant_of(asked)
    return _exported(asked, list_settings(variant), variant.settings, _SUGGESTED_FOR_BENTO, "run")


@command(
    _export_as_scenario("island"),
    *island.CONTENT,
    examples=["--roster my-cards.csv", "--export mine.toml"],
    saves=False,
)
def island_settings(asked: Request, budget: Budget) -> "Result":
    """What can be changed with --set?"""
    from islandsim.studies.settings import list_settings

    variant = island.variant_of(asked)
    return _exported(asked, list_settings(variant), variant.settings, _SUGGESTED_FOR_ISLAND, "matchups")


@command(
    replace(EXPORT, help="Write the characters to a new .xlsx or .csv file."),
    *bento.CONTENT,
    examples=["--export crew.xlsx", "--pirates crew.xlsx"],
    saves=False,
)
def pirates(asked: Request, budget: Budget) -> "Result":
    """Are my pirates read as I meant them?

    Shows the characters as they were understood, or writes a sheet to start from.
    """
    from bentosim.studies import listings as study
    from simreports.sheets import export_tables

    variant = bento.variant_of(asked)
    if path := asked[EXPORT]:
        return study.exported(variant, *export_tables(path, [study.as_sheet(variant)], [study.column_guide()]))
    return study.show_pirates(variant)


@command(
    PHRASES,
    replace(EXPORT, help="Write all the sheets to a new .xlsx file, or to .csv files."),
    *island.CONTENT,
    examples=["--export cards.xlsx", "--roster cards.xlsx"],
    saves=False,
)
def roster(asked: Request, budget: Budget) -> "Result":
    """Is my sheet read as I meant it?

    Shows the fighters, the cards and the rest of the box as they were understood, or writes sheets to start from.
    """
    from islandsim.studies.roster import all_sheets, exported, list_phrases, phrase_tables, show_roster
    from simreports.sheets import export_tables

    variant = island.variant_of(asked)
    if path := asked[EXPORT]:
        return exported(variant, export_tables(path, all_sheets(variant), phrase_tables()))
    return list_phrases() if asked[PHRASES] else show_roster(variant)


def _playtests(asked: Request, budget: Budget) -> "Result":
    from bentosim.logs.log import blank_log
    from simcore.result import Result
    from simreports.sheets import export_tables

    if not (path := asked[EXPORT]):
        return bento.playtests.answer(asked, budget)
    if asked[bento.LOG]:
        raise InputError("Name a log to read, or give ", OptionName(EXPORT.key), " for a blank one, not both.")
    export_tables(path, [blank_log()])
    return Result(
        "Bento Panic: a log to fill in",
        answer=[
            f"Wrote {path}, with a row for each game. Any cell may stay blank.",
            f"Fill it in, then run: {as_typed('simulate', 'bento', 'playtests', path)}",
        ],
        keys={"exported": str(path)},
        settings={"command": "bento playtests"},
    )


_BLANK_LOG = replace(EXPORT, help="Write a blank log to print or fill in, as a new .xlsx or .csv file.")
playtests = replace(bento.playtests, options=[*bento.playtests.options, _BLANK_LOG], answer=_playtests)

COMMANDS: Mapping[str, list[Command]] = {
    "bento": [playtests, replace(bento_settings, name="settings"), pirates],
    "island": [roster, replace(island_settings, name="settings")],
}


def _exported(
    asked: Request, listing: "Result", settings: Settings, suggested: Mapping[str, str], trial: str
) -> "Result":
    """The listing; or with `--export`, word of the scenario that was written. `trial` is a command to try it with."""
    from simreports.disk import write_new

    if not (path := asked[EXPORT]):
        return listing
    if path.suffix.casefold() != ".toml":
        raise InputError(f"Cannot export to {path}. A scenario's name must end in .toml.")
    try_it = f"simulate {settings.game} {trial} --scenario"
    introduction = (
        "A scenario: options, settings and targets. To put a line in force, take away its # and edit it. "
        f"Paths are relative to this file, and flags win over it. For example:\n  {try_it} {as_typed(path.name)}"
    )
    sheets = dict(_sheet_options(asked, path.parent))
    lines = [
        *(f"# {line}" for line in comment_lines(introduction)),
        assignment("format", FORMAT),
        *(f"# {key} = {example}" for key, example in _SUGGESTED.items()),
        f"\n[{settings.game}]",
        *itertools.starmap(assignment, sheets.items()),
        *(f"# {key} = {example}" for key, example in suggested.items() if key not in sheets),
        f"\n[{settings.game}.{SETTINGS}]",
        *_setting_lines(settings),
    ]
    write_new({path: "\n".join([*lines, ""]).encode()})
    findings = [
        f"Wrote {path}, with {counted(len(settings.declared), 'setting')}.",
        f"Take away the # before any that you want to change, and try: {try_it} {as_typed(path)}",
    ]
    return replace(listing, answer=findings, summaries=(), keys={**listing.keys, "exported": [str(path)]})


def _sheet_options(asked: Request, folder: Path) -> Iterator[tuple[str, object]]:
    """They stay in force, since the settings may name what is in the sheets."""
    for each in asked.options:
        if each in (*bento.CONTENT, *island.CONTENT) and each.is_in_scenarios and (value := asked[each]):
            if each.kind.is_path:
                value = [_path_from(folder, path) for path in value] if each.is_repeated else _path_from(folder, value)
            yield each.key, value


def _path_from(folder: Path, path: Path) -> str:
    """As a scenario in `folder` would name it."""
    try:
        return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.absolute().as_posix()


def _setting_lines(settings: Settings) -> Iterator[str]:
    groups = list(dict.fromkeys(setting.group for setting in settings.declared.values()))
    in_order = sorted(settings.declared.values(), key=lambda setting: groups.index(setting.group))
    for group, members in itertools.groupby(in_order, lambda setting: setting.group):
        yield f"\n## {group}"
        for _, together in itertools.groupby(members, lambda setting: setting.name.rpartition(".")[0]):
            yield from ["", *(_setting_line(setting, settings) for setting in together)]


def _setting_line(setting: Setting, settings: Settings) -> str:
    """All on one line, so that an editor's command to uncomment a block leaves a file that reads."""
    changed, value = setting.name in settings.changes, settings[setting.name]
    about = f"{setting.meaning} May be: {setting.allowed}.".strip()
    if changed:
        about += f" Default: {assignment('_', setting.default).removeprefix('_ = ')}."
    elif setting.assumed:
        value = f"{str(value).removesuffix('?')}?"
        about += " It is assumed: put the real one in, without the ?."
    return f"{'' if changed else '# '}{assignment(setting.name, value)}  # {printable(about)}"
