"""What a command was asked to do, by its flags and its scenario together."""

from dataclasses import dataclass, field
from pathlib import Path

import click

from simcli.scenario.entries import Typed
from simcli.scenario.reading import Scenario
from simcore.names import fold
from simcore.settings import is_signed

Pairs = list[tuple[str, str]]


@dataclass
class Request:
    command: list[str]  # ["bento", "run"]
    game: str | None  # none for a command about both
    parameters: dict[str, click.Parameter]  # by key
    options: dict[str, Typed]  # by key, as they would be typed in the working folder
    scenario: Scenario | None = None
    changes: dict[str, Pairs] = field(default_factory=dict)  # by game, with those of `--set` last
    typed_changes: Pairs = field(default_factory=list)  # those of `--set` alone
    bot_paths: dict[str, Path] = field(default_factory=dict)  # by the bot's name in the results
    parts: list["Request"] = field(default_factory=list)  # if each game is asked on its own, as by `check`

    @classmethod
    def current(cls) -> "Request":
        request: Request = click.get_current_context().meta[cls.__name__]
        return request

    @classmethod
    def of_other_side(cls, scenario: Scenario, first: "Request") -> "Request":
        """What the second scenario of a comparison asks. `--set` holds for both sides."""
        game = str(first.game)
        entries = {key: entry for key, entry in scenario.entries(game).items() if key != "after"}
        parameters = {key: scenario.parameters(game, key)[0] for key in entries}
        options = {key: scenario.typed(entry, parameters[key]) for key, entry in entries.items()}
        changes = {game: first.changes_on_other_side(scenario)}
        return cls(first.command, game, parameters, options, scenario, changes, bot_paths=scenario.bot_files(game))

    def changes_on_other_side(self, scenario: Scenario) -> Pairs:
        """Those of `--set`, then the scenario's. If it was saved with the same `--set`, that counts once."""
        own = scenario.changes(str(self.game))
        named = {fold(name) for name, _ in own}
        typed = [(name, value) for name, value in self.typed_changes if not (is_signed(value) and fold(name) in named)]
        return merged([*typed, *own])

    def make_current(self, context: click.Context) -> None:
        context.meta[type(self).__name__] = self


def changes_in_force(context: click.Context, typed: Pairs) -> Pairs:
    """A command about both games gets only those typed, and finds each game's own in `Request.changes`."""
    request: Request | None = context.meta.get(Request.__name__)
    return request.changes[request.game] if request and request.game else typed


def merged(changes: Pairs) -> Pairs:
    """Without the plain values that a later one replaces. A signed number builds on what comes before it."""
    last = {fold(name): place for place, (name, value) in enumerate(changes) if not is_signed(value)}
    return [
        (name, value) for place, (name, value) in enumerate(changes) if is_signed(value) or place == last[fold(name)]
    ]
