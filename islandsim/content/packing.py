"""From fighters and cards to the records that the kernels read."""

import copy
import functools
import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar, cast

import numpy as np

from islandsim.abilities import NO_KIND, Ability
from islandsim.content.cells import HAKI, NONE, UNKNOWN, bits_of, items_of
from islandsim.content.decks import HAKI_COUNTS, Card
from islandsim.content.roster import Form
from islandsim.content.scripting import card_script, form_script, rough_worth
from islandsim.fights import records
from islandsim.fights.card_play import CARD_PLAYS, DEFAULT_CARD_PLAY
from islandsim.fights.cards import needs_of
from islandsim.fights.match import DEALT, Match, stack
from simcore.inputs.names import fold
from simcore.inputs.settings import Settings
from simcore.run.tally import copy_of, memory_of

M = TypeVar("M", bound=Match)
T = TypeVar("T", bound=records.Table)

_PARTS = (("pairing", "fighters"), ("hands",), ("hand_sizes",), ("starting_wounds",))  # of a match, each by side
_OFFSETS = [Match.offset(*part, side) for side in range(2) for part in _PARTS]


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
    """Packs the cards and each fighter once. A match is then the cards, patched with two fighters."""

    def __init__(self, settings: Settings, fighters: Mapping[str, Sequence[Form]], cards: Sequence[Card]) -> None:
        self._fighters = fighters
        self._card_numbers = {card.name: number for number, card in enumerate(cards)}
        self._crews = [NONE, *sorted({fold(card.crew) for card in cards} - {NONE})]
        self._packed_fighters: dict[tuple[Any, ...], bytes] = {}
        self._identities: dict[Combatant, bytes] = {}
        self.blank = match = Match.new()  # with no fighters
        self._rules = match.rules
        settings.pack(match.rules, records.Rules)
        for number, card in enumerate(cards):
            self._pack_card(match.cards[number], card)
            if card.effect.rules:
                match.card_scripts[number], match.has_scripted_cards = card_script(card.effect, number), True
        stack(match.decks, match.cards)
        match.card_count, match.dealt_size = len(cards), int(np.count_nonzero(match.decks.sizes))

    def among(self, fighters: Mapping[str, Sequence[Form]]) -> Self:
        """With the same rules and cards."""
        other = copy.copy(self)
        other._fighters, other._packed_fighters, other._identities = fighters, {}, {}
        return other

    def match(self, combatants: Sequence[Combatant], kind: type[M]) -> M:
        match = kind.array(1)
        memory_of(match)[: Match.dtype.itemsize] = memory_of(copy_of(self.blank, self.patches(combatants)))
        return cast(M, match[0])

    def patches(self, combatants: Sequence[Combatant]) -> tuple[tuple[int, bytes], ...]:
        """What the two sides add to the `blank` match."""
        first, second = map(self._parts, combatants)
        return tuple(zip(_OFFSETS, (*first, *second), strict=True))

    def _parts(self, combatant: Combatant) -> tuple[bytes, ...]:
        """The bytes of each of `_PARTS`."""
        cards = sorted(self._card_numbers[card] for card in combatant.hand or ())
        size = DEALT if combatant.hand is None else len(cards)
        return self.fighter(combatant), *_side(combatant.card_play, tuple(cards), size, combatant.wounds)

    def identity(self, combatant: Combatant) -> bytes:
        """A hash of all that it and the rules bring to a match."""
        if combatant not in self._identities:
            self._identities[combatant] = hashlib.sha256(b"".join((self._digest, *self._parts(combatant)))).digest()
        return self._identities[combatant]

    @functools.cached_property
    def _digest(self) -> bytes:
        return hashlib.sha256(memory_of(self.blank).data).digest()

    def table(self, kind: type[T]) -> T:
        """With the rules and the cards, for a record that holds more than one fight."""
        tables, size = kind.array(1), records.Table.dtype.itemsize
        memory_of(tables)[:size] = memory_of(self.blank)[:size]
        return cast(T, tables[0])

    def fighter(self, combatant: Combatant) -> bytes:
        version = combatant.name, combatant.abilities, combatant.form, combatant.lost_slot, combatant.initiative
        if version not in self._packed_fighters:
            packed = records.Fighter.array(1)
            forms = _altered(self._fighters[combatant.name], combatant, self._rules)
            packed["form_count"] = len(forms)
            for place, form in enumerate(forms):
                self._pack_form(packed["forms"][0, place], form)
                packed["scripts"][0, place] = form_script(form)
            packed["forms"]["transformation"][0, 0] = 0
            packed["is_scripted"] = packed["scripts"]["is_scripted"].any()
            self._packed_fighters[version] = packed.tobytes()
        return self._packed_fighters[version]

    def _pack_form(self, packed: Any, form: Form) -> None:
        weaknesses = bits_of(items_of(form.weaknesses), records.WEAKNESSES)
        packed["transformation"], packed["initiative"] = form.transformation, form.initiative
        packed["attack"], packed["defence"], packed["energies"] = form.attack, form.defence, form.energies
        packed["haki"] = bits_of(items_of(form.haki), HAKI)
        packed["weaknesses"] = records.ANY_WEAKNESS if form.weaknesses == UNKNOWN else weaknesses
        packed["crew"] = self._crews.index(fold(form.crew)) if fold(form.crew) in self._crews else 0
        for slot, ability in enumerate(form.abilities):
            for effect, amount in {"damage": ability.damage, **ability.effects}.items():
                packed["abilities"][effect][slot] = amount

    def _pack_card(self, packed: Any, card: Card) -> None:
        needs = items_of(card.needs)
        packed.kind, packed.amount = card.effect.kind, card.effect.amount
        packed.aftermath = rough_worth(card.effect)
        if card.effect.kind == NO_KIND:
            packed.kind, packed.amount = records.SCRIPTED, max(1, packed.aftermath)
        packed.deck, packed.copies = records.DECKS.index(card.deck), card.count
        packed.needs = needs_of(
            haki=bits_of(needs, HAKI),
            haki_count=bits_of(needs, HAKI_COUNTS).bit_length(),
            crew=self._crews.index(fold(card.crew)),
            weakness=bits_of([card.effect.weakness], records.WEAKNESSES),
        )


@functools.lru_cache(maxsize=256)
def _side(card_play: str, cards: tuple[int, ...], hand_size: int, wounds: int) -> tuple[bytes, bytes, bytes]:
    hand = records.Hand.array(1)
    hand["card_play"], hand["cards"][0, : len(cards)] = CARD_PLAYS.index(card_play), cards
    return hand.tobytes(), np.int64(hand_size).tobytes(), np.int64(wounds).tobytes()


def _altered(forms: Sequence[Form], combatant: Combatant, rules: records.Rules) -> Sequence[Form]:
    if not combatant.abilities:
        forms = [replace(form, abilities=()) for form in forms]
    if (lost := combatant.lost_slot) is not None:
        forms = [
            replace(form, abilities=(*form.abilities[:lost], Ability(NONE), *form.abilities[lost + 1 :]))
            for form in forms
        ]
    if combatant.initiative is not None:
        forms = [replace(form, initiative=combatant.initiative) for form in forms]
    if combatant.form is not None:
        initiative = forms[0 if rules.initiative_from == records.BASE_INITIATIVE else combatant.form].initiative
        forms = [replace(forms[combatant.form], initiative=initiative)]
    return forms
