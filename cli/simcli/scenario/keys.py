"""The keys that a scenario may hold. They are taken from the commands, so the two cannot drift apart."""

from collections.abc import Iterator

import click

FORMAT = 1
TOP = ""  # the table of the keys that belong to no one game
SETTINGS, BOT_FILES, TARGETS = "settings", "bot_files", "targets"
_OF_ANY_GAME = ("seed", "games", "precision", "threads", "out", "json")
_ONLY_TYPED = ("scenario", "export", "set", "help")

Keys = dict[str, list[click.Parameter]]


def key_of(parameter: click.Parameter) -> str:
    flag = next((flag for flag in parameter.opts if flag.startswith("--")), str(parameter.name))
    return TARGETS if flag == "--target" else flag.removeprefix("--").replace("-", "_")


def is_kept(parameter: click.Parameter) -> bool:
    """Whether a scenario can hold it."""
    if isinstance(parameter, click.Argument):
        return parameter.nargs == 1 and not is_path(parameter)
    return key_of(parameter) not in _ONLY_TYPED


def is_path(parameter: click.Parameter) -> bool:
    return isinstance(parameter.type, click.Path) or parameter.name == "out"


def names_bots(parameter: click.Parameter) -> bool:
    return parameter.metavar == "BOT" or key_of(parameter).endswith("bots")


def is_bot_file(name: str) -> bool:
    return name.casefold().endswith(".toml")


def known_keys() -> dict[str, Keys]:
    """For each table, the parameters that each key may fill."""
    from simcli.main import simulate

    games = {name: _keys(each) for name, each in simulate.commands.items() if isinstance(each, click.Group)}
    of_a_game = {key for keys in games.values() for key in keys if key not in _OF_ANY_GAME}
    return {TOP: {key: each for key, each in _keys(simulate).items() if key not in of_a_game}, **games}


def _keys(command: click.Command) -> Keys:
    keys: Keys = {}
    for parameter in filter(is_kept, _parameters(command)):
        keys.setdefault(key_of(parameter), []).append(parameter)
    return keys


def _parameters(command: click.Command) -> Iterator[click.Parameter]:
    yield from command.params
    inner = command.commands.values() if isinstance(command, click.Group) else getattr(command, "forms", ())
    for each in inner:
        yield from _parameters(each)
