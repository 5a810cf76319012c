"""Hands a study bots that understand the rules in force, and says how far they can be trusted."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bentosim.bots.catalogue import EXPERT, EXPLOITS, bot_files, find_bot
from bentosim.bots.player import Player
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.training.curriculum import Curriculum
from bentosim.training.practice import practised
from bentosim.training.weights import band_of, best_reply, self_play
from simcore.inputs.errors import notices
from simcore.run.budget import DEFAULT_SEED, Budget
from simcore.words import listed

REFRESHER_GAMES = 200_000


@dataclass(frozen=True)
class Trainer:
    """A bot with a network practises whatever it has not met. With `retrain`, any bot practises any change."""

    retrain: bool = False
    budget: Budget = field(default_factory=Budget)
    _trained: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)

    def bot(self, name: str | Player, variant: Variant, players: int) -> Player:
        player = find_bot(name)
        if player.trust:
            return replace(player, network=self._network(variant))
        if player.is_yardstick or not (self.retrain and _changes(variant)):
            return player
        key = (player.root, _changes(variant), band_of(players))
        if key not in self._trained:
            notices.info(f"Training {player.root.name} for {listed(band_of(players), 'or')} players.")
            self._trained[key] = self_play(player.root, variant, self._refresher, [band_of(players)])
        return player.rooted_in(self._trained[key])

    def seated(self, seating: Seating, variant: Variant) -> Seating:
        """The same seating, with each bot as `bot` gives it."""
        return replace(seating, seated=tuple(self.bot(player, variant, seating.players) for player in seating.seated))

    def adapted(self, player: Player, among: Player, variant: Variant, players: int) -> Player:
        """With `retrain`, the player's weights are first fitted to that table."""
        if not self.retrain or player.is_yardstick:
            return player
        key = (player, among, _changes(variant), players)
        if key not in self._trained:
            self._trained[key] = best_reply(player, among, variant, self._refresher, [players])
        return self._trained[key]

    def practises(self, names: Iterable[str | Player], variant: Variant) -> bool:
        """Whether any of these bots has to learn something before it plays this variant."""
        bots = [player for player in map(find_bot, names) if not player.is_yardstick]
        if self.retrain:
            return bool(bots and _changes(variant))
        return any(bot.trust for bot in bots) and Curriculum.of_what_is_new(variant) is not None

    def caveats(self, names: Iterable[str | Player], variant: Variant, counts: Sequence[int]) -> list[str]:
        """What a reader must know of these bots, at tables of these sizes, to trust a finding."""
        bots = [player for player in map(find_bot, dict.fromkeys(names)) if not player.is_yardstick]
        sentences = list(_of_fixed_weights([bot for bot in bots if not bot.trust], variant, self.retrain))
        if any(bot.trust for bot in bots):
            sentences += _of_exploits(counts)
        if self.practises(bots, variant):
            sentences.append("The bots practised your changes first. The margins leave out the luck of that practice.")
        return sentences

    def as_json(self, bots: Iterable[Player]) -> dict[str, Any]:
        return {"retrain": self.retrain, **bot_files(bots)}

    def _network(self, variant: Variant) -> bytes:
        """One practice serves every seed, unless retraining was asked for: then another seed shows its luck."""
        if (changes := _changes(variant)) not in self._trained:
            new = Curriculum.of_what_is_new(variant, all_changes=self.retrain) if changes else None
            seed = self.budget.seed if self.retrain else DEFAULT_SEED
            if (key := repr(new)) not in self._trained:
                self._trained[key] = practised(new, seed, self.budget) if new else find_bot(EXPERT).network
            self._trained[changes] = self._trained[key]
        return bytes(self._trained[changes])

    @property
    def _refresher(self) -> Budget:
        return replace(self.budget, games=REFRESHER_GAMES, precision=None)


def _of_fixed_weights(bots: Sequence[Player], variant: Variant, retrained: bool) -> Iterator[str]:
    """The bundled ones learnt the rulebook. A file with weights of its own does not record its rules."""
    bundled = [bot for bot in bots if bot.root.name.startswith("skilled")]
    if bundled:
        names = listed(bot.name for bot in bundled)
        if _changes(variant):
            yield f"The {names} bots may misplay your changes, and so misjudge them. The {EXPERT} bots understand them."
        else:
            yield f"The {names} bots can be outplayed, and {EXPERT} bots may find other results."
    if not retrained and (own := listed(bot.name for bot in bots if bot not in bundled)):
        yield f"It is not known which rules {own} learnt."


def _of_exploits(counts: Sequence[int]) -> list[str]:
    """From what `make bench-bots` recorded: the tables at which `expert` was beaten by more than its target."""
    record = json.loads(EXPLOITS.read_bytes())["tables"]
    beaten = [each for each in record if each["players"] in counts and each["best_reply"] > each["target"]]
    if not beaten:
        return []
    sizes = listed([each["players"] for each in beaten], "or")
    return [f"With {sizes} players the {EXPERT} bots can be outplayed, so results may differ."]


def _changes(variant: Variant) -> tuple[Any, ...]:
    """All in which it differs from the rulebook's game."""
    settings = variant.settings
    changed = [(name, value) for name, value in settings.changes.items() if value != settings.declared[name].default]
    return (*sorted(changed), *([repr(variant.pirates.cast)] if variant.pirates and variant.pirates.news() else []))
