"""Hands a study bots that understand the rules in force, and says how far they can be trusted."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from bentosim.bots.catalogue import EXPERT, LIMITS, bot_files, find_bot
from bentosim.bots.player import Player
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.training.curriculum import Curriculum
from bentosim.training.practice import practised
from bentosim.training.weights import band_of, self_play
from simcore.inputs.errors import notices
from simcore.run.budget import DEFAULT_SEED, Budget
from simcore.words import listed

REFRESHER_GAMES = 200_000


class People(NamedTuple):
    """What a log of playtests says of how people play."""

    bot: str  # the nearest
    told: str


@dataclass(frozen=True)
class Trainer:
    """A bot with a network practises whatever it has not met. With `retrain`, any bot practises any change."""

    retrain: bool = False
    budget: Budget = field(default_factory=Budget)
    people: People | None = None
    _trained: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    _new: dict[Any, Curriculum | None] = field(default_factory=dict, compare=False, repr=False)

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

    def practises(self, names: Iterable[str | Player], variant: Variant) -> bool:
        """Whether any of these bots has to learn something before it plays this variant."""
        bots = [player for player in map(find_bot, names) if not player.is_yardstick]
        if any(bot.trust for bot in bots) and self._new_in(variant):
            return True
        return self.retrain and bool(_changes(variant)) and not all(bot.trust for bot in bots)

    def misplays(self, names: Iterable[str | Player], variant: Variant) -> bool:
        """Whether any of these bots has fixed weights, and keeps them under changed rules."""
        fixed = any(not (bot.trust or bot.is_yardstick) for bot in map(find_bot, names))
        return fixed and not self.retrain and bool(_changes(variant))

    def is_ready(self, names: Iterable[str | Player], variant: Variant, learnt: Variant) -> bool:
        """Whether these bots can play the variant with no more practice than `learnt` takes."""
        if not self.practises(names, variant):
            return True
        return _changes(variant) == _changes(learnt) if self.retrain else self._new_in(variant) == self._new_in(learnt)

    def caveats(self, names: Iterable[str | Player], variant: Variant, counts: Sequence[int]) -> list[str]:
        """What a reader must know of these bots, at tables of these sizes, to trust a finding."""
        bots = [player for player in map(find_bot, dict.fromkeys(names)) if not player.is_yardstick]
        sentences = [self.people.told] if self.people else []
        sentences += _of_fixed_weights([bot for bot in bots if not bot.trust], variant, self.retrain)
        has_network = any(bot.trust for bot in bots)
        sentences += _of_training(counts if has_network else (), self.practises(bots, variant))
        return sentences

    def as_json(self, bots: Iterable[Player]) -> dict[str, Any]:
        return {"retrain": self.retrain, **bot_files(bots)}

    def _new_in(self, variant: Variant) -> Curriculum | None:
        if (changes := _changes(variant)) not in self._new:
            self._new[changes] = Curriculum.of_what_is_new(variant, all_changes=self.retrain) if changes else None
        return self._new[changes]

    def _network(self, variant: Variant) -> bytes:
        """One practice serves every seed, unless retraining was asked for: then another seed shows its luck."""
        if not (new := self._new_in(variant)):
            return find_bot(EXPERT).network
        if (key := repr(new)) not in self._trained:
            self._trained[key] = practised(new, self.budget.seed if self.retrain else DEFAULT_SEED, self.budget)
        return bytes(self._trained[key])

    @property
    def _refresher(self) -> Budget:
        return replace(self.budget, games=REFRESHER_GAMES, precision=None)


@dataclass(frozen=True)
class TrainedOnce(Trainer):
    """Gives the bots that `trainer` gives for the `learnt` variant, whichever variant is played."""

    trainer: Trainer = field(default_factory=Trainer)
    learnt: Variant = field(default_factory=Variant.rulebook)

    @classmethod
    def of(cls, trainer: Trainer, learnt: Variant) -> Self:
        return cls(trainer.retrain, trainer.budget, trainer.people, trainer=trainer, learnt=learnt)

    def bot(self, name: str | Player, variant: Variant, players: int) -> Player:
        return self.trainer.bot(name, self.learnt, players)


class Screening(TrainedOnce):
    """For a search, which cannot practise each candidate: one that would need it gets the bots of `learnt`."""

    def bot(self, name: str | Player, variant: Variant, players: int) -> Player:
        return self.trainer.bot(name, self.learnt if self.trainer.practises([name], variant) else variant, players)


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


def _of_training(counts: Sequence[int], has_practised: bool) -> list[str]:
    """In one sentence, since a short answer has room for no more. The `counts` are of tables where `expert` plays."""
    flaw = ""
    if beaten := _missed("best_reply", counts):
        flaw = f"{listed(beaten, 'or')} players the {EXPERT} bots can be outplayed"
    elif unsteady := _missed("second_training", counts):
        flaw = f"{listed(unsteady, 'or')} players the {EXPERT} bots vary with their training"
    if has_practised:
        return [f"The bots practised your changes only briefly{flaw and f', and with {flaw}'}, so results may differ."]
    return [f"With {flaw}, so results may differ."] if flaw else []


def _missed(measure: str, counts: Sequence[int]) -> list[int]:
    """From what `make bench-bots` recorded. A table that it does not try goes by those on both sides of it."""
    misses = {each["players"]: each["found"] > each["target"] for each in json.loads(LIMITS.read_bytes())[measure]}

    def beside(count: int) -> list[int]:
        return [*[each for each in misses if each <= count][-1:], *[each for each in misses if each >= count][:1]]

    return [count for count in sorted(set(counts)) if all(misses[each] for each in beside(count))]


def _changes(variant: Variant) -> tuple[Any, ...]:
    """All in which it differs from the rulebook's game."""
    settings = variant.settings
    changed = [(name, value) for name, value in settings.changes.items() if value != settings.declared[name].default]
    return (*sorted(changed), *([repr(variant.pirates.cast)] if variant.pirates and variant.pirates.news() else []))
