"""Hands a study its bots: as they are, or trained anew for the rules in force."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bentosim.bots.catalogue import DEFAULT_BOT, bot_files, find_bot, second_opinion
from bentosim.bots.player import Player
from bentosim.courses import REFRESHER_GAMES, band_of, best_reply, self_play
from bentosim.seating import Seating
from bentosim.variant import Variant
from simcore.inputs.errors import notices
from simcore.run.budget import Budget
from simcore.words import listed


@dataclass(frozen=True)
class Coach:
    retrain: bool = False
    budget: Budget = field(default_factory=Budget)
    _trained: dict[Any, Player] = field(default_factory=dict, compare=False, repr=False)

    def bot(self, name: str | Player, variant: Variant, players: int) -> Player:
        """With `retrain`, the bot that it is based on first practises these rules against itself."""
        player = find_bot(name)
        if not self.retrain or player.is_yardstick:
            return player
        key = (player.root, _rules(variant), band_of(players))
        if key not in self._trained:
            notices.info(f"Training {player.root.name} for {listed(band_of(players), 'or')} players.")
            self._trained[key] = self_play(player.root, variant, self._lessons, [band_of(players)])
        return player.rooted_in(self._trained[key])

    def seated(self, seating: Seating, variant: Variant) -> Seating:
        return replace(seating, seated=tuple(self.bot(player, variant, seating.players) for player in seating.seated))

    def adapted(self, player: Player, among: Player, variant: Variant, players: int) -> Player:
        """With `retrain`, the player first practises against that table."""
        if not self.retrain or player.is_yardstick:
            return player
        key = (player, among, _rules(variant), players)
        if key not in self._trained:
            self._trained[key] = best_reply(player, among, variant, self._lessons, [players])
        return self._trained[key]

    def caveats(
        self, names: Iterable[str | Player], variant: Variant, also_without_specials: bool = False
    ) -> list[str]:
        """What a reader must know of these bots to trust a finding."""
        trained = [player for player in map(find_bot, dict.fromkeys(names)) if not player.is_yardstick]
        if self.retrain and trained:
            sentences = [
                "The bots were trained anew for these rules, and judged on other games than they learnt from. That "
                "changes their play even under the rulebook's rules, so compare only with other runs under --retrain."
            ]
        else:
            sentences = list(_what_was_learnt(trained, variant, also_without_specials))
        if any(player.root == find_bot(DEFAULT_BOT) for player in trained):
            sentences.append(f"The {DEFAULT_BOT} bots can be outplayed, and stronger players may find other results.")
        return sentences

    def as_json(self, bots: Iterable[Player]) -> dict[str, Any]:
        return {"retrain": self.retrain, **bot_files(bots)}

    @property
    def _lessons(self) -> Budget:
        return replace(self.budget, games=REFRESHER_GAMES, precision=None)


def _what_was_learnt(trained: Sequence[Player], variant: Variant, also_without_specials: bool) -> Iterator[str]:
    """The bundled bots learnt the rulebook. A file with weights of its own does not record its rules."""
    roots = (find_bot(DEFAULT_BOT), second_opinion())
    if bundled := listed(player.name for player in trained if player.root in roots):
        if _rules(variant) != _rules(Variant.rulebook()):
            yield (
                f"The {bundled} bots learnt the rulebook's game, not this one. "
                "Add --retrain to let them learn your changes."
            )
        elif also_without_specials:
            yield f"The {bundled} bots learnt to play with SPECIALs, not without. Add --retrain to let them learn both."
    if own := listed(player.name for player in trained if player.root not in roots):
        yield f"It is not known which rules {own} learnt."


def _rules(variant: Variant) -> tuple[Any, ...]:
    return tuple((name, variant.settings[name]) for name in variant.settings.declared)
