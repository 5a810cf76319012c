"""From fighters and cards to the records that the kernels read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import numpy as np

from islandsim.content.cells import HAKI, NONE, UNKNOWN, bits_of, items_of
from islandsim.content.decks import HAKI_COUNTS, Card
from islandsim.content.roster import Form
from islandsim.fights import records
from islandsim.fights.card_play import CARD_PLAYS, DEFAULT_CARD_PLAY
from islandsim.fights.cards import needs_of
from islandsim.fights.match import DEALT, Match, stack
from simcore.inputs.names import fold
from simcore.inputs.settings import Settings
from simcore.jit.records import Array

M = TypeVar("M", bound=Match)
T = TypeVar("T", bound=records.Table)


@dataclass(frozen=True)
class Combatant:
    """One side of a fight."""

    name: str
    hand: tuple[str, ...] | None = ()  # the names of its cards; None if they are dealt
    card_play: str = DEFAULT_CARD_PLAY
    abilities: bool = True
    wounds: int = 0  # brought into the fight

    # For asking what decides a fight.
    form: int | None = None  # always this one, by its place among the fighter's forms
    lost_slot: int | None = None  # an ability that every form goes without, from 0
    initiative: int | None = None  # in place of every form's own


class Packer:
    """Packs the cards and each fighter once. A match is then a copy of their bytes."""

    def __init__(self, settings: Settings, fighters: Mapping[str, Sequence[Form]], cards: Sequence[Card]) -> None:
        self._fighters = fighters
        self._card_numbers = {card.name: number for number, card in enumerate(cards)}
        self._crews = [NONE, *sorted({fold(card.crew) for card in cards} - {NONE})]
        self._packed_fighters: dict[tuple[Any, ...], Array] = {}
        blank = Match.array(1)
        match, self._blank = blank[0], _bytes(blank)
        self._rules = match.rules
        settings.pack(match.rules, records.Rules)
        for number, card in enumerate(cards):
            self._pack_card(match.cards[number], card)
        stack(match.decks, match.cards)
        match.card_count, match.dealt_size = len(cards), int(np.count_nonzero(match.decks.sizes))

    def match(self, combatants: Sequence[Combatant], kind: type[M]) -> M:
        """Fields are reached through the array, since a record's own attributes are many times slower."""
        memory = np.zeros(kind.dtype.itemsize, np.uint8)
        memory[: len(self._blank)] = self._blank
        matches = np.frombuffer(memory, kind.dtype)
        fighters, hands = np.frombuffer(matches["pairing"]["fighters"], np.uint8).reshape(2, -1), matches["hands"][0]
        for side, combatant in enumerate(combatants):
            fighters[side] = self.fighter(combatant)
            matches["starting_wounds"][0, side] = combatant.wounds
            cards = sorted(self._card_numbers[card] for card in combatant.hand or ())
            hands["cards"][side, : len(cards)] = cards
            hands["card_play"][side] = CARD_PLAYS.index(combatant.card_play)
            matches["hand_sizes"][0, side] = DEALT if combatant.hand is None else len(cards)
        return cast(M, matches[0])

    def table(self, kind: type[T]) -> T:
        """With the rules and the cards, for a record that holds more than one fight."""
        tables, size = kind.array(1), records.Table.dtype.itemsize
        _bytes(tables)[:size] = self._blank[:size]
        return cast(T, tables[0])

    def fighter(self, combatant: Combatant) -> Array:
        """Its bytes."""
        version = combatant.name, combatant.abilities, combatant.form, combatant.lost_slot, combatant.initiative
        if version not in self._packed_fighters:
            packed = records.Fighter.array(1)
            packed["form_count"] = len(self._fighters[combatant.name])
            for place, form in enumerate(self._fighters[combatant.name]):
                self._pack_form(packed["forms"][0, place], form, combatant.abilities)
            _alter(packed[0], combatant, self._rules)
            self._packed_fighters[version] = _bytes(packed)
        return self._packed_fighters[version]

    def _pack_form(self, packed: Any, form: Form, abilities: bool) -> None:
        weaknesses = bits_of(items_of(form.weaknesses), records.WEAKNESSES)
        packed["transformation"], packed["initiative"] = form.transformation, form.initiative
        packed["attack"], packed["defence"], packed["energies"] = form.attack, form.defence, form.energies
        packed["haki"] = bits_of(items_of(form.haki), HAKI)
        packed["weaknesses"] = records.ANY_WEAKNESS if form.weaknesses == UNKNOWN else weaknesses
        packed["crew"] = self._crews.index(fold(form.crew)) if fold(form.crew) in self._crews else 0
        for slot, ability in enumerate(form.abilities if abilities else ()):
            for effect, amount in {"damage": ability.damage, **ability.effects}.items():
                packed["abilities"][effect][slot] = amount

    def _pack_card(self, packed: Any, card: Card) -> None:
        needs = items_of(card.needs)
        packed.kind, packed.amount = card.effect.kind, card.effect.amount
        packed.deck, packed.copies = records.DECKS.index(card.deck), card.count
        packed.needs = needs_of(
            haki=bits_of(needs, HAKI),
            haki_count=bits_of(needs, HAKI_COUNTS).bit_length(),
            crew=self._crews.index(fold(card.crew)),
            weakness=bits_of([card.effect.weakness], records.WEAKNESSES),
        )


def _alter(fighter: Any, combatant: Combatant, rules: records.Rules) -> None:
    forms = fighter["forms"]
    if combatant.lost_slot is not None:
        forms["abilities"][:, combatant.lost_slot] = records.Ability.array(1)
    if combatant.initiative is not None:
        forms["initiative"] = combatant.initiative
    if combatant.form is not None:
        initiative = forms["initiative"][0 if rules.initiative_from == records.BASE_INITIATIVE else combatant.form]
        forms[0], fighter["form_count"] = forms[combatant.form], 1
        forms["transformation"][0], forms["initiative"][0] = 0, initiative


def _bytes(array: Array) -> Array:
    """NumPy copies a record field by field, which is many times slower than copying its bytes."""
    return array.view(np.uint8)
