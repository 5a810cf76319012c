"""`settings --export`: a scenario to start from, with every setting and its meaning."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from simcli.scenario.entries import renamed
from simcli.scenario.keys import FORMAT, SETTINGS, is_path
from simcli.scenario.request import Request
from simcli.scenario.writing import assignment, path_from, remarks
from simcore.errors import InputError
from simcore.result import Result
from simcore.settings import Setting, Settings
from simcore.shell import as_typed
from simcore.words import counted, printable
from simreports.disk import write_new

_OF_ANY_GAME = {"seed": "1  # the luck", "games": '"50k"  # for each case; or instead: precision = "0.5%"'}


def exported(path: Path, listing: Result, settings: Settings, examples: Mapping[str, str], trial: str) -> Result:
    """Writes the file, and says so in place of the `listing`. `trial` is a command to try it with."""
    if path.suffix.casefold() != ".toml":
        raise InputError(f"Cannot export to {path}. A scenario's name must end in .toml.")
    command = f"simulate {settings.game} {trial} --scenario"
    lines = [
        *remarks(
            "A scenario: options, settings and targets. To put a line in force, take away its # and edit it. "
            f"Paths are relative to this file, and flags win over it. For example:\n  {command} {as_typed(path.name)}"
        ),
        assignment("format", FORMAT),
        *_suggested(_OF_ANY_GAME),
        "",
        f"[{settings.game}]",
        *_options(path.parent, examples),
        "",
        f"[{settings.game}.{SETTINGS}]",
        *_settings(settings),
    ]
    write_new({path: "\n".join([*lines, ""]).encode()})
    findings = [
        f"Wrote {path}, with {counted(len(settings.declared), 'setting')}.",
        f"Take away the # before any that you want to change, and try: {command} {as_typed(path)}",
    ]
    return replace(listing, findings=findings, summaries=(), keys={**listing.keys, "exported": [str(path)]})


def _suggested(examples: Mapping[str, str]) -> Iterator[str]:
    return (f"# {key} = {example}" for key, example in examples.items())


def _options(folder: Path, examples: Mapping[str, str]) -> Iterator[str]:
    """The sheets are in force, since the settings may name what is in them."""
    request = Request.current()
    given = {key: typed for key, typed in request.options.items() if key not in ("out", "json")}
    for key, typed in given.items():
        is_file = is_path(request.parameters[key])
        yield assignment(key, renamed(typed, lambda path: path_from(folder, path)) if is_file else typed)
    yield from _suggested({key: example for key, example in examples.items() if key not in given})


def _settings(settings: Settings) -> Iterator[str]:
    groups = list(dict.fromkeys(setting.group for setting in settings.declared.values()))
    in_order = sorted(settings.declared.values(), key=lambda setting: groups.index(setting.group))
    for group, members in itertools.groupby(in_order, lambda setting: setting.group):
        yield from ["", f"## {group}"]
        for _, together in itertools.groupby(members, lambda setting: setting.name.rpartition(".")[0]):
            yield from ["", *(_line(setting, settings) for setting in together)]


def _line(setting: Setting, settings: Settings) -> str:
    """All on one line, so that an editor's command to uncomment a block leaves a file that reads."""
    changed, value = setting.name in settings.changes, settings[setting.name]
    about = f"{setting.meaning} May be: {setting.allowed}.".strip()
    if changed:
        about += f" Default: {assignment('_', setting.default).removeprefix('_ = ')}."
    elif setting.assumed:
        value = f"{str(value).removesuffix('?')}?"
        about += " It is assumed: put the real one in, without the ?."
    return f"{'' if changed else '# '}{assignment(setting.name, value)}  # {printable(about)}"
