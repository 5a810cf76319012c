"""Who sits at a table: how many, which characters, and which bots."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bentosim.bots.catalogue import DEFAULT_BOT, find_bot
from bentosim.bots.player import Player
from bentosim.bots.sight import see_powers, see_rules
from bentosim.kernel.game import play_games
from bentosim.kernel.state import Game, Outcome
from bentosim.rules import MAX_CHARACTERS, MAX_PLAYERS, MIN_PLAYERS, Character, Powers, Rules
from bentosim.setup.variant import Variant, changed_for_everyone, tracker_setting
from simcore.inputs.errors import InputError, OptionName, at_fault, notices
from simcore.inputs.names import find
from simcore.jit.matrices import singles_of
from simcore.run.tally import Setup
from simcore.words import counted, listed

DEFAULT_PLAYERS = 5


@dataclass(frozen=True)
class Seating:
    seated: tuple[Player, ...]  # from the Captain on, each pirate to the left of the one before
    characters: tuple[str, ...] = ()  # if none are named, they are drawn and seated anew for each game

    @classmethod
    def of(
        cls,
        variant: Variant,
        players: int | None = None,
        characters: Sequence[str] = (),
        bot: str | Player | None = None,
        seat_bots: Sequence[str | Player] = (),
    ) -> "Seating":
        """Checks what was asked for, and fills in the rest."""
        with at_fault("characters"):
            named = tuple(find(name, variant.characters, "character") for name in characters)
            if twice := [name for name in dict.fromkeys(named) if named.count(name) > 1]:
                raise InputError(f"Each character can play only once, but it repeats {listed(twice)}.")
        players = _player_count(players, len(named), len(seat_bots))
        absent = [name for name in variant.characters if named and name not in named]
        shared = changed_for_everyone(variant.settings)
        changes = [change for name in absent for change in variant.changes_to(name)]
        if idle := [change for change in changes if change.rpartition(".")[2] not in shared]:
            notices.warning(f"Setting {listed(idle)} changes nothing, since only {listed(named)} play.")
        bots = seat_bots or [find_bot(DEFAULT_BOT if bot is None else bot)] * players
        return cls(tuple(map(find_bot, bots)), named)

    @property
    def players(self) -> int:
        return len(self.seated)

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.seated)

    @property
    def luck(self) -> tuple[str | int, ...]:
        """Tables of one size share their luck, so that other bots or characters are a fair comparison."""
        return ("bento", self.players)

    def as_json(self) -> dict[str, Any]:
        return {"players": self.players, "characters": list(self.characters) or None, "seat_bots": list(self.bots)}

    def setup(self, variant: Variant, tracker: int | None = None) -> Setup:
        """The plain game at this table, ready to play. `tracker` replaces the variant's start of the Luffy Tracker."""
        game = Game.new()
        self.pack(game, variant, tracker)
        return Setup(play_games, game, Outcome)

    def pack(self, game: Game, variant: Variant, tracker: int | None = None) -> None:
        """Writes the rules, the characters and the bots into a kernel's record."""
        table, settings = game.table, variant.settings
        settings.pack(table.rules, Rules)
        table.players = self.players
        table.tracker_start = tracker or variant.number(tracker_setting(self.players))
        cast = self.cast(variant)
        game.cast_size = len(cast)
        game.line_up_is_drawn = not self.characters
        game.line_up[: len(cast)] = range(len(cast))
        for character, name in zip(game.characters, cast, strict=False):
            settings.pack(character, Character, f"{name}.")
            settings.pack(character.powers, Powers, f"{name}.")
        for bot, player in zip(game.bots, self.seated, strict=False):
            player.pack(bot, self.players)
        if networks := {player.network for player in self.seated if player.trust}:
            (network,) = networks  # all come from expert, and have practised together
            singles_of(game.networks[0])[:] = np.frombuffer(network, np.float32)
            show_cards(game)

    def cast(self, variant: Variant) -> tuple[str, ...]:
        """The characters who may be at this table, in the order in which the kernel numbers them."""
        return self.characters or variant.characters


def show_cards(game: Game) -> None:
    """Lets the networks read the rules and the characters' cards."""
    see_rules(game.mind.rules, game.table)
    powers = np.asarray(game.characters).view(np.int64).reshape(MAX_CHARACTERS, -1)
    np.asarray(game.mind.characters)["amounts"] = see_powers(powers, bool(game.table.rules.specials))


def _player_count(players: int | None, characters: int, bots: int) -> int:
    counts = {"players": players, "characters": characters or None, "seat_bots": bots or None}
    given = [(key, count) for key, count in counts.items() if count is not None]
    key, count = given[0] if given else ("", DEFAULT_PLAYERS)
    for other, its_count in given:
        if its_count != count:
            raise InputError(
                "The options disagree on the number of players: ",
                *(OptionName(key), f" gives {count}, and ", OptionName(other), f" gives {its_count}."),
            )
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise InputError(
            f"Bento Panic cannot be played by {counted(count, 'player')}. It is for {MIN_PLAYERS} to {MAX_PLAYERS}.",
            option=key,
        )
    return count
