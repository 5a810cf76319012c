"""Which cards may be played, and when. Each function gives a set of places in a hand; `card_play.py` picks from it."""

from islandsim.kernel import events
from islandsim.kernel.records import (
    ADD_TO_DICE,
    ARMAMENT,
    ATTACK_DECK,
    CARDS_AND_DICE,
    COUNTER,
    DAMAGE,
    FIRST_ROUND,
    FLEE,
    HEAL,
    KINDS,
    MORE_DICE,
    OBSERVATION,
    SHARED,
    WEAKNESS,
    Card,
    Form,
    Table,
)
from simcore.compiled.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.compiled.jit import inlined
from simcore.compiled.tape import note

ROLL = -1  # stands where a card would, as the thing to be answered


@inlined
def is_usable(card: Card, haki: int, crew: int, enemy_weaknesses: int) -> bool:
    return (
        ((card.needs_haki & ~haki) == 0)
        & (count_bits(haki) >= card.needs_haki_count)
        & ((card.needs_crew == 0) | (card.needs_crew == crew))
        & ((card.weakness & ~enemy_weaknesses) == 0)
    )


@inlined
def sort_hand(table: Table, side: int, form: Form) -> None:
    """Finds the cards that this form can use against this enemy. The others stay in the hand, unplayed."""
    hand = table.hands[side]
    for kind in range(KINDS):
        hand.usable[kind] = 0
    unsorted = hand.held
    while unsorted:
        place, unsorted = lowest_bit(unsorted), without_lowest_bit(unsorted)
        card = table.cards[hand.cards[place]]
        usable = is_usable(card, form.haki, form.crew, table.sides[1 - side].weaknesses)
        hand.usable[card.kind] |= int(usable) << place
        note(table, events.HOLDS, side, hand.cards[place], int(usable))


@inlined
def _within_limit(table: Table, side: int) -> int:
    """The unspent cards, or none once the limit is reached."""
    played = table.sides[side].cards_played
    if table.rules.card_limit == SHARED:
        played += table.sides[1 - side].cards_played
    return table.hands[side].held if played < table.rules.cards_per_fight else 0


@inlined
def to_open_round(table: Table, side: int, round_number: int) -> int:
    too_late = table.rules.weakness_window == FIRST_ROUND and round_number > 1
    return 0 if too_late else _within_limit(table, side) & int(table.hands[side].usable[WEAKNESS])


@inlined
def to_start_attack(table: Table, side: int) -> int:
    usable = table.hands[side].usable
    return _within_limit(table, side) & int(usable[HEAL] | usable[FLEE])


@inlined
def to_attack(table: Table, side: int) -> int:
    usable = table.hands[side].usable
    return _within_limit(table, side) & int(usable[DAMAGE] | usable[ARMAMENT])


@inlined
def to_boost(table: Table, side: int) -> int:
    usable = table.hands[side].usable
    return _within_limit(table, side) & int(usable[MORE_DICE] | usable[ADD_TO_DICE])


@inlined
def to_answer(table: Table, side: int, played: int) -> int:
    """The answers to the card just played, or to a finished `ROLL`."""
    usable = table.hands[side].usable
    answers: int = usable[OBSERVATION]
    if played == ROLL:
        if table.rules.counter_stops == CARDS_AND_DICE:
            answers |= usable[COUNTER]
    else:
        card = table.cards[played]
        if card.kind == OBSERVATION:
            return 0
        if card.deck == ATTACK_DECK:
            answers |= usable[COUNTER]
        if card.kind == ARMAMENT:
            answers |= _higher_armament(table, side, card.amount)
    return _within_limit(table, side) & answers


@inlined
def _higher_armament(table: Table, side: int, amount: int) -> int:
    hand = table.hands[side]
    higher, left = 0, hand.usable[ARMAMENT]
    while left:
        place, left = lowest_bit(left), without_lowest_bit(left)
        higher |= int(table.cards[hand.cards[place]].amount > amount) << place
    return higher


@inlined
def to_play_unprovoked(table: Table, side: int) -> int:
    """At any point of the round that is about to open."""
    weakness_cards = to_open_round(table, side, table.rounds + 1)
    return weakness_cards | to_start_attack(table, side) | to_attack(table, side) | to_boost(table, side)


@inlined
def cards_still_matter(table: Table) -> bool:
    """False once the rest of the fight is sure to be dice alone."""
    matter = 0
    for side in range(2):
        matter |= table.sides[side].weakened | to_play_unprovoked(table, side) | to_answer(table, side, ROLL)
    return matter != 0
