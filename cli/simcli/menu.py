"""The first page of help, which lists the commands without importing them."""

import importlib
from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any

import click


def example(*commands: str) -> str:
    """The end of a command's help: pass it as `epilog`."""
    heading = "Example:" if len(commands) == 1 else "Examples:"
    return "\n  ".join([f"\b\n{heading}", *commands])


class Menu(click.Group):
    """Each name in `summaries` is that of a module of `simcli`, and of the command in it."""

    def __init__(self, summaries: Mapping[str, str], **others: Any) -> None:
        super().__init__(**others)
        self.summaries, self.commands = summaries, _ImportedLate(dict.fromkeys(summaries))

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        listed = [
            click.Command(name, help=self.summaries[name]) if name in self.summaries else self.commands[name]
            for name in self.commands
        ]
        click.Group(commands=listed).format_commands(ctx, formatter)


class _ImportedLate(MutableMapping[str, click.Command]):
    def __init__(self, commands: dict[str, click.Command | None]) -> None:
        self._commands = commands

    def __getitem__(self, name: str) -> click.Command:
        return self._commands[name] or getattr(importlib.import_module(f"simcli.{name}"), name)

    def __setitem__(self, name: str, command: click.Command) -> None:
        self._commands[name] = command

    def __delitem__(self, name: str) -> None:
        del self._commands[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._commands)

    def __len__(self) -> int:
        return len(self._commands)
