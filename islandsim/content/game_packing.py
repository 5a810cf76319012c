"""From a variant's box to the record that the kernels of both modes read."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import numpy as np

from islandsim.content.box.components import MARINES, Box, Crew, Effect, Foes, Ship
from islandsim.content.packing import Combatant, Packer
from islandsim.content.variant import Variant
from islandsim.fights import records
from islandsim.fights.card_play import CARD_PLAYS, DEFAULT_CARD_PLAY
from islandsim.fights.records import DECK_COUNT
from islandsim.modes import rules
from islandsim.modes.players.knowledge import learn
from islandsim.modes.rules import SQUARES
from islandsim.modes.state import NONE, POLICIES, Game, Pieces

G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class Players:
    """How the people at the table play."""

    policy: str = "sensible"  # of the Story crew, or of one player of Battle Crews
    rivals: str = "sensible"  # of the Gamemaster, or of the other players
    card_play: str = DEFAULT_CARD_PLAY


class Packed:
    """One mode of one variant. A fighter's number is its place in `cast`; other pieces go by their order in the box."""

    def __init__(self, variant: Variant, crews: Sequence[Crew], is_story: bool) -> None:
        box, settings = variant.box, variant.settings
        self.cast = list(box.fighters)
        self._box, self._numbers = box, {name: number for number, name in enumerate(self.cast)}
        packer = Packer(settings, box.fighters, variant.cards)
        self._game = game = packer.table(Game)
        for record, declared, prefix in (
            (game.shared, rules.SharedRules, rules.SHARED),
            (game.story, rules.StoryRules, rules.STORY),
            (game.battle, rules.BattleRules, rules.BATTLE),
        ):
            settings.pack(record, declared, prefix)
        game.rounds_down = (game.story if is_story else game.battle).rounds_down
        game.must_rest = not (is_story and game.story.same_fighter == rules.MAY_REPEAT)
        decks = [records.DECKS.index(card.deck) for card in variant.cards]
        game.pieces.first_card[:] = np.searchsorted(decks, range(DECK_COUNT + 1))
        self._pack_fighters(game, packer)
        self._pack_board(game.pieces)
        self._pack_effects(game.pieces, is_story)
        self._pack_crews(game.pieces, crews)
        learn(game, len(self.cast))

    @classmethod
    def story(cls, variant: Variant) -> "Packed":
        return cls(variant, variant.box.story_crews, is_story=True)

    @classmethod
    def battle(cls, variant: Variant, crews: Sequence[Crew]) -> "Packed":
        """There must be a crew for each player."""
        return cls(variant, crews, is_story=False)

    def game(self, count: int, rounds: int, players: Players, kind: type[G]) -> G:
        """A fresh record of this `kind`, for `count` players and so many rounds."""
        memory = np.zeros(kind.dtype.itemsize, np.uint8)
        memory[: Game.dtype.itemsize] = np.frombuffer(cast(Any, self._game), np.uint8)
        game = np.frombuffer(memory, kind.dtype)
        game["players"], game["last_round"], game["card_play"] = count, rounds, CARD_PLAYS.index(players.card_play)
        game["policy"], game["rivals_policy"] = POLICIES.index(players.policy), POLICIES.index(players.rivals)
        return cast(G, game[0])

    def _pack_fighters(self, game: Game, packer: Packer) -> None:
        fighters, characters = np.asarray(game.pieces.fighters), np.asarray(game.pieces.characters)
        for number, (name, forms) in enumerate(self._box.fighters.items()):
            fighters[number : number + 1].view(np.uint8)[:] = np.frombuffer(packer.fighter(Combatant(name)), np.uint8)
            frailest = min(form.energies for form in forms) - (game.rules.knockout != records.BELOW_ZERO)
            characters["most_wounds"][number] = frailest
            characters["steals"][number, : len(forms)] = [sum(each.steals for each in form.abilities) for form in forms]
        characters["first_form"] = fighters["form_count"].cumsum() - fighters["form_count"]
        game.pieces.form_count = fighters["form_count"].sum()
        for field, printed in (("points", "initiative"), ("energies", "energies"), ("haki", "haki")):
            characters[field] = fighters["forms"][printed][:, 0]

    def _pack_board(self, pieces: Pieces) -> None:
        box = self._box
        kinds = [square.kind for square in box.board]
        pieces.islands = _set_of(kind != "empty" for kind in kinds)
        pieces.bases = _set_of(kind in ("base", "prison") for kind in kinds)
        pieces.colosseums = _set_of(kind == "colosseum" for kind in kinds)
        pieces.prison = kinds.index("prison")
        pieces.log_pose[:] = [square.log_pose for square in box.board]
        for pile, foes in zip(pieces.piles, piles_of(box), strict=False):
            pile.fighters[: len(foes.fighters)] = [self._numbers[name] for name in foes.fighters]
            pile.whole = 2 ** len(foes.fighters) - 1
            pile.boss = 1 << foes.fighters.index(foes.boss) if foes.boss else 0
            pile.marines = _set_of(name in foes.marines for name in foes.fighters)
        pieces.marine_deck = self._pile_of(MARINES)
        for number, mission in enumerate(box.missions):
            pieces.missions_at[mission.square] |= 1 << number
            pieces.mission_squares[number], pieces.mission_points[number] = mission.square, mission.points

    def _pack_effects(self, pieces: Pieces, is_story: bool) -> None:
        pieces.token_kinds, pieces.event_kinds = len(self._box.tokens), len(self._box.events)
        for number, token in enumerate(self._box.tokens):
            pieces.token_copies[number] = token.in_story if is_story else token.in_battle
            pieces.tokens[number].points = token.points
            self._pack_effect(pieces.tokens[number].effect, token.effect)
        for number, event in enumerate(self._box.events):
            pieces.event_copies[number] = event.in_story if is_story else event.in_battle
            self._pack_effect(pieces.events[number], event.effect)

    def _pack_effect(self, packed: Any, effect: Effect) -> None:
        packed.move_to = NONE if effect.move_to is None else effect.move_to
        packed.fight = NONE if effect.fight is None else self._pile_of(effect.fight)
        for field in ("cannonballs", "draws", "points", "davy_back"):
            packed[field] = getattr(effect, field)

    def _pack_crews(self, pieces: Pieces, crews: Sequence[Crew]) -> None:
        pieces.crew_count, pieces.marine_ship_count = len(crews), len(self._box.marine_ships)
        for packed, crew in zip(pieces.crews, crews, strict=False):
            packed.fighters[: len(crew.members)] = [self._numbers[name] for name in crew.members]
            packed.fighter_count, packed.playing = len(crew.members), crew.size
            packed.keeps_captain = crew.keeps_captain
            _pack_ship(packed.ship, crew.ship)
        for packed_ship, ship in zip(pieces.marine_ships, self._box.marine_ships, strict=False):
            _pack_ship(packed_ship, ship)

    def _pile_of(self, deck: str) -> int:
        return SQUARES + list(self._box.enemy_decks).index(deck)


def piles_of(box: Box) -> list[Foes]:
    """Each square's characters and then each deck of enemies, as the kernels number them."""
    return list(itertools.chain((square.foes for square in box.board), box.enemy_decks.values()))


def _set_of(tests: Iterable[bool]) -> int:
    return sum(test << place for place, test in enumerate(tests))


def _pack_ship(packed: Any, ship: Ship) -> None:
    for field in packed.dtype.names:
        packed[field] = getattr(ship, field)
