"""How a player chooses among the cards that the rules allow. It is shown one hand, its own, and what lies open."""

from islandsim.kernel.records import (
    ADD_TO_DICE,
    ARMAMENT,
    COUNTER,
    DAMAGE,
    HEAL,
    MORE_DICE,
    WEAKNESS,
    Card,
    Hand,
    Side,
)
from simcore.compiled.bits import lowest_bit, without_lowest_bit
from simcore.compiled.jit import inlined, shared

CARD_PLAYS = ("eager",)
EAGER = 0
NO_CARD = -1

# What a choice answers: nothing, a card, or else a roll, given as its damage.
UNPROVOKED, A_CARD = -2, -1

_ABOVE_ANY_AMOUNT = 10_000


@shared
def pick(hand: Hand, allowed: int, threat: int, cards: list[Card], me: Side, enemy: Side) -> int:
    """The place of the allowed card that the player wishes most to play, or `NO_CARD`."""
    best, strongest = NO_CARD, 0
    while allowed:
        place, allowed = lowest_bit(allowed), without_lowest_bit(allowed)
        wish = 0
        if hand.card_play == EAGER:
            card = cards[hand.cards[place]]
            wish = _eager_move(card, me, enemy) if threat == UNPROVOKED else _eager_answer(card, threat)
        if wish > strongest:
            best, strongest = place, wish
    return best


@inlined
def _eager_move(card: Card, me: Side, enemy: Side) -> int:
    """The yardstick: it spends every card at the first chance, and never flees. It must never change."""
    kind = card.kind
    if kind == DAMAGE:
        return 2 * card.amount + 1
    if kind == ARMAMENT:
        return 2 * card.amount  # last among equals, since it can also answer
    if kind == WEAKNESS:
        return 0 if enemy.weakened else card.amount
    if kind == HEAL:
        return card.amount if card.amount <= me.wounds else 0
    if kind in (MORE_DICE, ADD_TO_DICE):
        return 0 if me.has_rolled else card.amount
    return 0


@inlined
def _eager_answer(card: Card, threat: int) -> int:
    """The lowest Armament Haki that will do, then Counter, then Observation Haki. A harmless roll is let pass."""
    if threat == 0:
        return 0
    if card.kind == ARMAMENT:
        return _ABOVE_ANY_AMOUNT - card.amount
    return 2 if card.kind == COUNTER else 1
