"""How a player chooses among the cards that the rules allow. It is shown one hand, its own, and what lies open."""

from islandsim.fights.cards import is_empty_handed, number_at, to_attack, to_boost, to_open_round, to_start_attack
from islandsim.fights.careful import careful_answer, careful_move, waits_for_the_last_blow
from islandsim.fights.records import (
    ADD_TO_DICE,
    ARMAMENT,
    COUNTER,
    DAMAGE,
    DECK_COUNT,
    HEAL,
    KINDS,
    MORE_DICE,
    NO_CARD,
    NOBODY,
    UNPROVOKED,
    WEAKNESS,
    Card,
    Duel,
    Hand,
    Pairing,
    Side,
    Table,
    Threat,
    View,
)
from islandsim.fights.sure_damage import find_sure_reach, may_be_forced
from islandsim.fights.sure_wins import keep_sure_win
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

CARD_PLAYS = ("eager", "careful")
EAGER, CAREFUL = range(2)
DEFAULT_CARD_PLAY = "careful"
CARD_PLAY_WORDS = {
    "eager": "each at its first chance",
    "careful": "each kept until it helps most",
}

_ABOVE_ANY_AMOUNT = 10_000


@shared
def ask(table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int, threat: Threat) -> int:
    """The place of the allowed card that the player wishes most to play, or `NO_CARD`.

    The allowed cards are those of one moment. Careful play drops a wish that would pass up a forced win.
    A choice never depends on the number of the round, on unusable cards or on the order of the hand.
    """
    best, strongest, places = NO_CARD, 0, allowed
    while places:
        place, places = lowest_bit(places), without_lowest_bit(places)
        wish = _wish_at(table, pairing, duel, side, place, threat)
        if wish > strongest:
            best, strongest = place, wish
    if allowed and may_be_forced(table, duel, side):
        return keep_sure_win(table, pairing, duel, side, allowed, threat, best)
    return best


@inlined
def ask_quickly(table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int, threat: Threat) -> int:
    """The same choice. Mostly one card is allowed, and it is weighed on the spot."""
    if without_lowest_bit(allowed):
        return ask(table, pairing, duel, side, allowed, threat)
    place = lowest_bit(allowed)
    wished = place if _wish_at(table, pairing, duel, side, place, threat) > 0 else NO_CARD
    if may_be_forced(table, duel, side):
        return keep_sure_win(table, pairing, duel, side, allowed, threat, wished)
    return wished


@inlined
def would_play(table: Table, pairing: Pairing, duel: Duel, side: int) -> bool:
    """Whether the player would play a card unprovoked in the round that is about to open, if nothing else happened."""
    weakness_cards = to_open_round(table, side, table.rounds + 1)
    for allowed in (weakness_cards, to_start_attack(table, side), to_attack(table, side), to_boost(table, side)):
        if ask(table, pairing, duel, side, allowed, UNPROVOKED) != NO_CARD:
            return True
    return False


@inlined
def find_reach(table: Table, pairing: Pairing, duel: Duel, side: int) -> None:
    """Once the hand is sorted: the most energies that the enemy may have left for a damage card to be played."""
    hand, strikes = table.hands[side], to_attack(table, side)
    hand.sure_reach = 0
    if hand.card_play == CAREFUL:
        find_sure_reach(table, pairing, duel, side)
    is_patient = hand.card_play == CAREFUL and not table.has_scripted_cards
    if is_patient and waits_for_the_last_blow(hand, table.rules, duel, side):
        hand.reach = hand.sure_reach * count_bits(strikes)  # which is at least the damage of its one card
    else:
        hand.reach = _ABOVE_ANY_AMOUNT * count_bits(strikes)


@inlined
def may_strike(table: Table, duel: Duel, side: int) -> bool:
    """False if the player is sure to keep any damage card, which spares most turns the asking."""
    me, enemy = table.sides[side], table.sides[1 - side]
    reach = table.hands[side].reach + _ABOVE_ANY_AMOUNT * (me.weakened | enemy.weakened)
    return bool(duel.out_at[1 - side] - enemy.wounds <= reach)


@inlined
def _wish_at(table: Table, pairing: Pairing, duel: Duel, side: int, place: int, threat: Threat) -> int:
    """Shows a player their own hand and what lies open on the table."""
    hand, me, enemy = table.hands[side], table.sides[side], table.sides[1 - side]
    empty_handed = is_empty_handed(table, 1 - side)
    view = View(side, table.first, me, enemy, empty_handed, table.cards, pairing, duel, table.rules)
    card = table.cards[number_at(hand, place)]
    if hand.card_play == CAREFUL:
        return _careful_wish(card, hand, threat, view)
    return _eager_move(card, me, enemy) if threat.side == NOBODY else _eager_answer(card, threat, view)


@inlined
def _careful_wish(card: Card, hand: Hand, threat: Threat, view: View) -> int:
    """Ties go by the card's kind and deck, so that the order of the hand does not count."""
    wish = careful_move(card, hand, view) if threat.side == NOBODY else careful_answer(card, hand, threat, view)
    return wish and (wish * KINDS + card.kind) * DECK_COUNT + card.deck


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
