"""The conditions of a fight: who holds which cards, how they play them, and whether abilities count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from islandsim.kernel.card_play import CARD_PLAYS
from islandsim.kernel.cards import is_usable
from islandsim.kernel.match import Match
from islandsim.kernel.records import ANY_WEAKNESS, FLEE, MAX_HAND
from islandsim.packing import Corner
from islandsim.phrases import NONE
from islandsim.variant import Variant
from simcore.errors import InputError, notices
from simcore.names import find, fold
from simcore.words import counted, listed, quoted

DEALT = "dealt"


@dataclass(frozen=True)
class Conditions:
    cards: str = DEALT  # or "none": what a fighter holds who has no fixed hand
    hands: Sequence[str] = ()  # each as `NAME=Counter,Akainu`
    card_play: str = CARD_PLAYS[0]
    abilities: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", find(self.cards, (DEALT, NONE), "way of giving out cards"))
        object.__setattr__(self, "card_play", find(self.card_play, CARD_PLAYS, "card play"))

    def as_json(self) -> dict[str, Any]:
        return {"cards": self.cards, "hands": [*self.hands], "card_play": self.card_play, "abilities": self.abilities}

    def without_cards(self) -> "Conditions":
        return replace(self, cards=NONE, hands=())

    def among(self, variant: Variant, names: Sequence[str]) -> "Conditions":
        """Without the hands of other fighters than these."""
        return replace(self, hands=[text for text in self.hands if _read_hand(text, variant)[0] in names])

    def corners(self, variant: Variant, names: Sequence[str]) -> list[Corner]:
        """Each fixed hand goes to the first of these fighters with that name who has none yet."""
        hands: list[tuple[str, ...] | None] = [None if self.cards == DEALT else ()] * len(names)
        waiting: list[str | None] = list(names)
        for name, hand in (_read_hand(text, variant) for text in self.hands):
            if name not in names:
                raise InputError(f"{name} is given a hand, but the fight is between {listed(names)}.")
            if name not in waiting:
                raise InputError(f"{name} is given too many hands. Put all the cards in one, with commas between them.")
            place = waiting.index(name)
            hands[place], waiting[place] = hand, None
        return [Corner(name, hand, self.card_play, self.abilities) for name, hand in zip(names, hands, strict=True)]


def described(corners: Sequence[Corner]) -> str:
    """Which cards were held and how they were played, as a sentence for wherever a result is shown."""
    abilities = "" if corners[0].abilities else " All abilities are off."
    if all(corner.hand == () for corner in corners):
        return f"No cards are played.{abilities}"
    usual = None if any(corner.hand is None for corner in corners) else ()
    held = [
        f"{name} holds {listed(corner.hand) or 'no cards'}"
        for name, corner in zip(told_apart(corners), corners, strict=True)
        if corner.hand is not None and corner.hand != usual
    ]
    if usual is None:
        held.append(f"{'any other' if held else 'Each'} fighter is dealt one card from each deck")
    elif len(held) < len(corners):
        held.append("nobody else has cards")
    hands = "; ".join(held)
    return f'{hands}. Cards are played the "{corners[0].card_play}" way: each at its first chance.{abilities}'


def told_apart(corners: Sequence[Corner]) -> list[str]:
    """The names, made different where a fighter meets itself."""
    names = [corner.name for corner in corners]
    return names if len(set(names)) == len(names) else [f"{names[0]} (first)", f"{names[1]} (second)"]


def notice_idle_cards(variant: Variant, corner: Corner, enemy: Corner | None = None) -> None:
    """Tells of each card in a fixed hand that can never be played: against this enemy, or else against any."""
    if not corner.hand:
        return
    match = variant.packer.match([corner, enemy or corner], Match)
    mine, theirs = (list(fighter.forms[: fighter.form_count]) for fighter in match.pairing.fighters)
    weaknesses = [form.weaknesses for form in theirs] if enemy else [ANY_WEAKNESS]
    for card, packed in zip(variant.cards, match.cards, strict=False):
        if card.name not in corner.hand:
            continue
        if not any(is_usable(packed, form.haki, form.crew, ANY_WEAKNESS) for form in mine):
            needs = [card.needs] * (card.needs != NONE) + [f"the crew {card.crew}"] * (card.crew != NONE)
            notices.warning(f"{corner.name} cannot play {card.name}, which needs {listed(needs)}.")
        elif not any(is_usable(packed, form.haki, form.crew, each) for form in mine for each in weaknesses):
            notices.warning(f"{corner.name} cannot play {card.name}: the enemy is not weak to {card.effect.weakness}.")
        elif card.effect.kind == FLEE:
            notices.warning(f'{corner.name} will not play {card.name}: "{corner.card_play}" card play never flees.')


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
