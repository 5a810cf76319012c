"""The keys that a scenario may hold. They are taken from the commands, so the two cannot drift apart."""

from collections.abc import Iterator, Mapping

import click

from simcore.errors import InputError
from simcore.names import fold, unknown
from simcore.words import listed

FORMAT = 1
TOP = ""  # the table of the keys that belong to no one game
SETTINGS, BOT_FILES, TARGETS = "settings", "bot_files", "targets"
_OF_ANY_GAME = ("seed", "games", "precision", "threads", "out", "json")
_ONLY_TYPED = ("scenario", "export", "set", "help", "scheduler", "resume")
_BENTOS_IN_A_REPORT = ("players", "bots")  # the whole games of Adventure Island give these other values

Keys = dict[str, list[click.Parameter]]


def key_of(parameter: click.Parameter) -> str:
    flag = next((flag for flag in parameter.opts if flag.startswith("--")), str(parameter.name))
    return TARGETS if flag == "--target" else flag.removeprefix("--").replace("-", "_")


def is_kept(parameter: click.Parameter) -> bool:
    """Whether a scenario can hold it."""
    if isinstance(parameter, click.Argument):
        return parameter.nargs == 1 and not is_path(parameter)
    return key_of(parameter) not in _ONLY_TYPED


def is_reported(key: str, table: str) -> bool:
    """Whether a report's option is the one that has this key in that table."""
    return table != "island" or key not in _BENTOS_IN_A_REPORT


def is_path(parameter: click.Parameter) -> bool:
    return isinstance(parameter.type, click.Path) or parameter.name == "out"


def names_bots(parameter: click.Parameter) -> bool:
    return parameter.metavar == "BOT" or key_of(parameter).endswith("bots")


def is_bot_file(name: str) -> bool:
    return name.casefold().endswith(".toml")


def known_keys() -> dict[str, Keys]:
    """For each table, the parameters that each key may fill."""
    from simcli.main import simulate  # late, since every command imports this module

    games = {name: _keys(each) for name, each in simulate.commands.items() if isinstance(each, click.Group)}
    of_a_game = {key for keys in games.values() for key in keys if key not in _OF_ANY_GAME}
    return {TOP: {key: each for key, each in _keys(simulate).items() if key not in of_a_game}, **games}


def key_meant(name: str, table: str, is_table: bool, known: Mapping[str, Keys]) -> str:
    """Refuses a key that is unknown, or that is in the wrong table."""
    key = fold(name).lstrip("-").replace("-", "_").replace(" ", "_")
    games = [game for game in known if game != TOP]
    choices = [*known[table], *(games if table == TOP else [SETTINGS, BOT_FILES])]
    for each in known[table]:  # a repeated option reads well in either number
        if key not in choices and each.rstrip("s") == key.rstrip("s") and known[table][each][0].multiple:
            return each
    if key in choices:
        return key
    if key in ("scheduler", "resume"):
        raise InputError(f"It can be given only on the command line, as --{key}.")
    homes = [game for game in games if key in (*known[game], SETTINGS)]
    if key in known[TOP] or key == "format":
        raise InputError("It belongs at the top of the file, above the first table.")
    if key in (SETTINGS, "set"):
        tables = listed((f"[{game}.{SETTINGS}]" for game in games if table in (TOP, game)), "or")
        raise InputError(f"Settings belong under {tables}, one to a line.")
    if homes:
        raise InputError(f"It belongs under {listed((f'[{game}]' for game in homes), 'or')}.")
    if table == TOP and is_table:
        raise unknown(name, games, "table")
    everywhere = choices + [key for game in games if table == TOP for key in known[game]]
    otherwise = f"Keys are named as the flags; a setting goes under [{table or 'GAME'}.{SETTINGS}]."
    raise unknown(name, dict.fromkeys(everywhere), "key", otherwise)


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
