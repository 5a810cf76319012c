"""How a player chooses among the cards that the rules allow. It is shown one hand, its own, and what lies open."""

from islandsim.kernel.careful import careful_answer, careful_move
from islandsim.kernel.pairing import duel_of
from islandsim.kernel.records import (
    ADD_TO_DICE,
    ARMAMENT,
    COUNTER,
    DAMAGE,
    DECKS,
    HEAL,
    KINDS,
    MORE_DICE,
    NOBODY,
    WEAKNESS,
    Card,
    Hand,
    Pairing,
    Side,
    Table,
)
from islandsim.kernel.view import NO_CARD, Threat, View
from simcore.compiled.bits import lowest_bit, without_lowest_bit
from simcore.compiled.jit import inlined, shared

CARD_PLAYS = ("eager", "careful")
EAGER, CAREFUL = range(2)
DEFAULT_CARD_PLAY = "careful"
CARD_PLAY_WORDS = {
    "eager": "each at its first chance",
    "careful": "each kept until it helps most",
}

_ABOVE_ANY_AMOUNT = 10_000
_DECK_COUNT = len(DECKS)


@shared
def ask(table: Table, pairing: Pairing, side: int, allowed: int, threat: Threat) -> int:
    """Shows a player their own hand and what lies open on the table, and gives their `pick`."""
    duel = pairing.duels[duel_of(table.sides[0].form, table.sides[1].form)]
    me, enemy = table.sides[side], table.sides[1 - side]
    empty_handed = enemy.cards_played == table.hand_sizes[1 - side]
    view = View(side, table.first, me, enemy, empty_handed, table.cards, pairing, duel, table.rules)
    return pick(table.hands[side], allowed, threat, view)


@inlined
def pick(hand: Hand, allowed: int, threat: Threat, view: View) -> int:
    """The place of the allowed card that the player wishes most to play, or `NO_CARD`.

    A choice never depends on the number of the round, on unusable cards or on the order of the hand.
    """
    best, strongest = NO_CARD, 0
    while allowed:
        place, allowed = lowest_bit(allowed), without_lowest_bit(allowed)
        card = view.cards[hand.cards[place]]
        if hand.card_play == CAREFUL:
            wish = _careful_wish(card, hand, threat, view)
        else:
            wish = (
                _eager_move(card, view.me, view.enemy) if threat.side == NOBODY else _eager_answer(card, threat, view)
            )
        if wish > strongest:
            best, strongest = place, wish
    return best


@inlined
def _careful_wish(card: Card, hand: Hand, threat: Threat, view: View) -> int:
    """Ties go by the card's kind and deck, so that the order of the hand does not count."""
    wish = careful_move(card, hand, view) if threat.side == NOBODY else careful_answer(card, hand, threat, view)
    return wish and (wish * KINDS + card.kind) * _DECK_COUNT + card.deck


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
def _eager_answer(card: Card, threat: Threat, view: View) -> int:
    """The lowest Armament Haki that will do, then Counter, then Observation Haki. A harmless roll is let pass."""
    if threat.card == NO_CARD and threat.damage == 0 and threat.side != view.side:
        return 0
    if card.kind == ARMAMENT:
        return _ABOVE_ANY_AMOUNT - card.amount
    return 2 if card.kind == COUNTER else 1
