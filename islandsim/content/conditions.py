"""The conditions of a fight: who holds which cards, how they play them, whether abilities count, and any wounds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from islandsim.content.cells import NONE
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.fights.card_play import CARD_PLAY_WORDS, CARD_PLAYS, DEFAULT_CARD_PLAY
from islandsim.fights.cards import is_usable
from islandsim.fights.match import Match
from islandsim.fights.records import ANY_WEAKNESS, FLEE, MAX_HAND
from simcore.inputs.errors import InputError, at_fault, notices
from simcore.inputs.names import find, fold
from simcore.words import counted, listed, quoted

DEALT = "dealt"

T = TypeVar("T")


@dataclass(frozen=True)
class Conditions:
    cards: str = DEALT  # or "none": what a fighter holds who has no fixed hand
    hands: Sequence[str] = ()  # each as `NAME=Counter,Akainu`
    card_play: str = DEFAULT_CARD_PLAY
    abilities: bool = True
    wounds: Sequence[str] = ()  # each as `NAME=4`

    def __post_init__(self) -> None:
        with at_fault("cards"):
            object.__setattr__(self, "cards", find(self.cards, (DEALT, NONE), "way of giving out cards"))
        with at_fault("card_play"):
            object.__setattr__(self, "card_play", find(self.card_play, CARD_PLAYS, "card play"))

    def as_json(self) -> dict[str, Any]:
        cards = {"cards": self.cards, "hands": [*self.hands], "card_play": self.card_play}
        return {**cards, "abilities": self.abilities, **({"wounds": [*self.wounds]} if self.wounds else {})}

    def without_cards(self) -> "Conditions":
        return replace(self, cards=NONE, hands=())

    def among(self, variant: Variant, names: Sequence[str]) -> "Conditions":
        """Without the hands of other fighters than these."""
        with at_fault("hand"):
            return replace(self, hands=[text for text in self.hands if _read_hand(text, variant)[0] in names])

    def usual(self, name: str) -> Combatant:
        """A fighter with no hand or wounds of its own."""
        return Combatant(name, None if self.cards == DEALT else (), self.card_play, self.abilities)

    def combatants(self, variant: Variant, names: Sequence[str]) -> list[Combatant]:
        """Each of these fighters with the hand, card play, abilities and wounds that it fights with."""
        too_many_hands = "too many hands. Put all the cards in one, with commas between them."
        with at_fault("hand"):
            hands = _shared_out((_read_hand(text, variant) for text in self.hands), names, "a hand", too_many_hands)
        too_many_wounds = "wounds too many times. Give them as one number."
        with at_fault("wounds"):
            wounds = _shared_out(
                (_read_wounds(text, variant) for text in self.wounds), names, "wounds", too_many_wounds
            )
        return [
            replace(each, hand=hands.get(place, each.hand), wounds=wounds.get(place, 0))
            for place, each in enumerate(map(self.usual, names))
        ]


def _shared_out(given: Iterable[tuple[str, T]], names: Sequence[str], what: str, too_many: str) -> dict[int, T]:
    """By place. Each thing goes to the first of these fighters with that name who has none yet."""
    shares: dict[int, T] = {}
    for name, thing in given:
        if name not in names:
            raise InputError(f"{name} is given {what}, but the fight is between {listed(names)}.")
        waiting = [place for place, each in enumerate(names) if each == name and place not in shares]
        if not waiting:
            raise InputError(f"{name} is given {too_many}")
        shares[waiting[0]] = thing
    return shares


def described(combatants: Sequence[Combatant]) -> str:
    """The conditions in a few sentences, for wherever a result is shown."""
    sentences = [
        f"{name} starts with {counted(combatant.wounds, 'wound')}."
        for name, combatant in zip(told_apart(combatants), combatants, strict=True)
        if combatant.wounds
    ]
    sentences.append(_cards_described(combatants))
    if not combatants[0].abilities:
        sentences.append("All abilities are off.")
    return " ".join(sentences)


def _cards_described(combatants: Sequence[Combatant]) -> str:
    if all(combatant.hand == () for combatant in combatants):
        return "No cards are played."
    usual = None if any(combatant.hand is None for combatant in combatants) else ()
    held = [
        f"{name} holds {listed(combatant.hand) or 'no cards'}"
        for name, combatant in zip(told_apart(combatants), combatants, strict=True)
        if combatant.hand is not None and combatant.hand != usual
    ]
    if usual is None:
        held.append(f"{'any other' if held else 'Each'} fighter is dealt one card from each deck")
    elif len(held) < len(combatants):
        held.append("nobody else has cards")
    hands, play = "; ".join(held), combatants[0].card_play
    return f'{hands}. Cards are played the "{play}" way: {CARD_PLAY_WORDS[play]}.'


def told_apart(combatants: Sequence[Combatant]) -> list[str]:
    """The names, made different where a fighter meets itself."""
    names = [combatant.name for combatant in combatants]
    return names if len(set(names)) == len(names) else [f"{names[0]} (first)", f"{names[1]} (second)"]


def notice_idle_cards(variant: Variant, combatant: Combatant, enemy: Combatant | None = None) -> None:
    """Tells of each card in a fixed hand that can never be played: against this enemy, or else against any."""
    if not combatant.hand:
        return
    match = variant.packer.match([combatant, enemy or combatant], Match)
    mine, theirs = (list(fighter.forms[: fighter.form_count]) for fighter in match.pairing.fighters)
    weaknesses = [form.weaknesses for form in theirs] if enemy else [ANY_WEAKNESS]
    for card, packed in zip(variant.cards, match.cards, strict=False):
        if card.name not in combatant.hand:
            continue
        if not any(is_usable(packed, form.haki, form.crew, ANY_WEAKNESS) for form in mine):
            needs = [] if card.needs == NONE else [card.needs]
            if card.crew != NONE:
                needs.append(f"the crew {card.crew}")
            notices.warning(f"{combatant.name} cannot play {card.name}, which needs {listed(needs)}.")
        elif not any(is_usable(packed, form.haki, form.crew, each) for form in mine for each in weaknesses):
            notices.warning(
                f"{combatant.name} cannot play {card.name}: the enemy is not weak to {card.effect.weakness}."
            )
        elif card.effect.kind == FLEE:
            notices.warning(
                f'{combatant.name} will not play {card.name}: "{combatant.card_play}" card play never flees.'
            )


def _read_wounds(text: str, variant: Variant) -> tuple[str, int]:
    name, equals, number = text.rpartition("=")
    if not (equals and re.fullmatch(r"[0-9]{1,9}", number.strip())):
        raise InputError(f'{quoted(text)} does not give wounds. Write it as "NAME=4", with a whole number from 0.')
    name, wounds = variant.fighter_named(name), int(number)
    frailest = min(variant.fighters[name], key=lambda form: form.energies)
    most = frailest.energies - (variant.settings["knockout"] != "below_zero")
    if wounds > most:
        form = f"the {frailest.transformation}+ form" if frailest.transformation else "the base form"
        raise InputError(
            f"{name} cannot start with {counted(wounds, 'wound')}: {form} has "
            f"{counted(frailest.energies, 'energy', 'energies')}, and would be out already. The most is {most}."
        )
    return name, wounds


def _read_hand(text: str, variant: Variant) -> tuple[str, tuple[str, ...]]:
    splits = [(text[:place], text[place + 1 :]) for place, letter in enumerate(text) if letter == "="]
    if not splits:
        raise InputError(f'{quoted(text)} is not a hand. Write it as "NAME=Counter,Akainu", or "NAME=none".')
    # A name may itself hold a `=`.
    fighters = set(map(fold, variant.fighters))
    name, cards = next((split for split in reversed(splits) if fold(split[0]) in fighters), splits[0])
    name, hand = variant.fighter_named(name), tuple(_cards_in(cards, [card.name for card in variant.cards]))
    if len(hand) > MAX_HAND:
        raise InputError(f"{name} is given {counted(len(hand), 'card')}. A hand may hold at most {MAX_HAND}.")
    return name, hand


def _cards_in(text: str, known: Sequence[str]) -> Iterator[str]:
    """A card's name may itself hold commas, so the longest run of parts that names a card is taken first."""
    spellings = {fold(name): name for name in known}
    parts = [] if fold(text) == NONE and NONE not in spellings else [part for part in text.split(",") if part.strip()]
    longest = 1 + max(name.count(",") for name in known)
    while parts:
        length = next((n for n in range(longest, 1, -1) if fold(",".join(parts[:n])) in spellings), 1)
        yield find(",".join(parts[:length]).strip(), known, "card", "`simulate island settings` lists the cards.")
        del parts[:length]
