"""Which cards may be played, and when. `card_play.py` picks among them.

A set of cards is a bit for each place in a hand. One word holds such a set for each moment of play, and another for
each kind of answer. What a card needs and what a fighter has are words too, so one test tells if it can be used.
"""

import numpy as np

from islandsim.fights import events, records
from islandsim.fights.records import (
    ARMAMENT,
    ATTACK_DECK,
    CARDS_AND_DICE,
    FIRST_ROUND,
    MAX_HAND,
    OBSERVATION,
    SHARED,
    Card,
    Form,
    Hand,
    Rules,
    Table,
)
from simcore.jit.bits import count_bits, lowest_bit, never_negative, without_lowest_bit
from simcore.jit.decorators import inlined
from simcore.jit.tape import note

ROLL = -1  # stands where a card would, as the thing to be answered

_BYTE = 255
_HAKI_COUNT, _WEAKNESSES, _CREW = 8, 16, 24  # where each starts in a word of needs or traits

# Each is the lowest bit of its set: in a word by moment, and in a word of answers to cards.
ROUND_OPENS, ATTACK_STARTS, STRIKE, BOOST, ENEMY_ROLLED = _SETS = range(0, 5 * MAX_HAND, MAX_HAND)
ANY_CARD, ATTACK_CARD, LOWER_ARMAMENT = _SETS[:3]

_WHOLE_HAND = (1 << MAX_HAND) - 1
_EVERY_SET: int = sum(1 << each for each in _SETS)
_MOMENTS = {
    records.WEAKNESS: ROUND_OPENS,
    records.HEAL: ATTACK_STARTS,
    records.FLEE: ATTACK_STARTS,
    records.DAMAGE: STRIKE,
    records.ARMAMENT: STRIKE,
    records.MORE_DICE: BOOST,
    records.ADD_TO_DICE: BOOST,
    records.OBSERVATION: ENEMY_ROLLED,
}
_ANSWERS = {records.OBSERVATION: ANY_CARD, records.COUNTER: ATTACK_CARD, records.ARMAMENT: LOWER_ARMAMENT}
_FIRST_PLACES = np.array(
    [[1 << sets[kind] if kind in sets else 0 for sets in (_MOMENTS, _ANSWERS)] for kind in range(records.KINDS)],
    np.int64,
)


def needs_of(haki: int, haki_count: int, crew: int, weakness: int) -> int:
    """What a card needs, as a word. `crew` is 0 for a card that any crew can use."""
    return haki | (1 << haki_count) - 1 << _HAKI_COUNT | weakness << _WEAKNESSES | (_crew_bits(crew) if crew else 0)


@inlined
def is_usable(card: Card, haki: int, crew: int, enemy_weaknesses: int) -> bool:
    return card.needs & ~traits_of(haki, crew, enemy_weaknesses) == 0


@inlined
def traits_of(haki: int, crew: int, enemy_weaknesses: int) -> int:
    """What a fighter has, as a word to test a card's needs against. It is never 0."""
    has = haki | (1 << count_bits(haki)) - 1 << _HAKI_COUNT | (enemy_weaknesses & _BYTE) << _WEAKNESSES
    return has | _crew_bits(crew)


@inlined
def _crew_bits(crew: int) -> int:
    """Its number and the opposite bits, so that no crew has all the bits of another."""
    return (crew << 8 | _BYTE - crew) << _CREW


@inlined
def by_use(places: int, kind: int) -> tuple[int, int]:
    """Places that hold cards of one kind: by moment, and as answers."""
    kind = never_negative(kind)
    return places * int(_FIRST_PLACES[kind, 0]), places * int(_FIRST_PLACES[kind, 1])


@inlined
def moment_of(kind: int) -> int:
    """Of a card that is played unprovoked."""
    return lowest_bit(_FIRST_PLACES[never_negative(kind), 0])


@inlined
def every_place(sets: int) -> int:
    """The places that are in any of the sets."""
    places = 0
    for use in range(ROUND_OPENS, ENEMY_ROLLED + 1, MAX_HAND):
        places |= places_at(use, sets)
    return places


@inlined
def in_every_set(places: int) -> int:
    return places * _EVERY_SET


@inlined
def in_set(use: int, places: int) -> int:
    return places << use


@inlined
def places_at(use: int, sets: int) -> int:
    return sets >> use & _WHOLE_HAND


@inlined
def without_set(use: int, sets: int) -> int:
    return sets & ~in_set(use, _WHOLE_HAND)


@inlined
def sort_hand(table: Table, side: int, form: Form) -> None:
    """Finds the cards that this form can use against this enemy. The others stay in the hand, unplayed."""
    hand, weaknesses = table.hands[side], table.sides[1 - side].weaknesses
    usable = answers = 0
    unsorted = hand.held
    while unsorted:
        place, unsorted = lowest_bit(unsorted), without_lowest_bit(unsorted)
        card = table.cards[number_at(hand, place)]
        can_use = int(is_usable(card, form.haki, form.crew, weaknesses))
        at_moment, as_answer = by_use(can_use << place, card.kind)
        usable, answers = usable | at_moment, answers | as_answer
        note(table, events.HOLDS, side, hand.cards[place], can_use)
    keep_sorted(hand, usable, answers, table.rules)


@inlined
def keep_sorted(hand: Hand, usable: int, answers: int, rules: Rules) -> None:
    """Under one ruling, what answers an attack card answers a roll too."""
    if rules.counter_stops == CARDS_AND_DICE:
        usable |= in_set(ENEMY_ROLLED, places_at(ATTACK_CARD, answers))
    hand.usable, hand.usable_answers = usable, answers


@inlined
def number_at(hand: Hand, place: int) -> int:
    return int(hand.cards[place])


@inlined
def find_playable(table: Table) -> None:
    """Once the hands are sorted."""
    for side in range(2):
        hand = table.hands[side]
        held = in_every_set(hand.held)
        hand.playable, hand.playable_answers = hand.usable & held, hand.usable_answers & held
    _apply_limit(table)


@inlined
def spend(table: Table, side: int, place: int) -> int:
    """Gives the number of the card."""
    hand, others = table.hands[side], ~in_every_set(1 << place)
    hand.held &= others
    hand.playable &= others
    hand.playable_answers &= others
    table.sides[side].cards_played += 1
    _apply_limit(table)
    return number_at(hand, place)


@inlined
def _apply_limit(table: Table) -> None:
    limit, together = table.rules.cards_per_fight, table.sides[0].cards_played + table.sides[1].cards_played
    if together >= limit:
        for side in range(2):
            if table.rules.card_limit == SHARED or table.sides[side].cards_played >= limit:
                table.hands[side].playable = table.hands[side].playable_answers = 0


@inlined
def plays_left(table: Table, side: int) -> int:
    others = table.sides[1 - side].cards_played if table.rules.card_limit == SHARED else 0
    return table.rules.cards_per_fight - table.sides[side].cards_played - others


@inlined
def hand_size(table: Table, side: int) -> int:
    """Before the fight."""
    return table.dealt_size if table.hand_sizes[side] < 0 else int(table.hand_sizes[side])


@inlined
def is_empty_handed(table: Table, side: int) -> bool:
    return table.sides[side].cards_played == hand_size(table, side)


@inlined
def _is_too_late_to_weaken(table: Table, round_number: int) -> bool:
    return table.rules.weakness_window == FIRST_ROUND and round_number > 1


@inlined
def to_open_round(table: Table, side: int, round_number: int) -> int:
    places = places_at(ROUND_OPENS, table.hands[side].playable)
    return 0 if not places or _is_too_late_to_weaken(table, round_number) else places


@inlined
def to_start_attack(table: Table, side: int) -> int:
    return places_at(ATTACK_STARTS, table.hands[side].playable)


@inlined
def to_attack(table: Table, side: int) -> int:
    return places_at(STRIKE, table.hands[side].playable)


@inlined
def to_boost(table: Table, side: int) -> int:
    return places_at(BOOST, table.hands[side].playable)


@inlined
def to_answer(table: Table, side: int, played: int) -> int:
    """The answers to the card just played, or to a finished `ROLL`."""
    return answers_in(table, table.hands[side], played)


@inlined
def answers_in(table: Table, hand: Hand, played: int) -> int:
    if played == ROLL:
        return places_at(ENEMY_ROLLED, hand.playable)
    card, held = table.cards[played], hand.playable_answers
    answers = places_at(ANY_CARD, held) | places_at(ATTACK_CARD, held) * (card.deck == ATTACK_DECK)
    armaments = places_at(LOWER_ARMAMENT, held) * (card.kind == ARMAMENT)
    if armaments:
        answers |= _higher(table, hand, armaments, card.amount)
    return 0 if card.kind == OBSERVATION else answers


@inlined
def _higher(table: Table, hand: Hand, places: int, amount: int) -> int:
    higher, left = 0, places
    while left:
        place, left = lowest_bit(left), without_lowest_bit(left)
        higher |= int(table.cards[number_at(hand, place)].amount > amount) << place
    return higher


@inlined
def cards_still_matter(table: Table) -> bool:
    """False once the rest of the fight is sure to be dice alone."""
    playable = table.hands[0].playable | table.hands[1].playable
    if _is_too_late_to_weaken(table, table.rounds + 1):
        playable = without_set(ROUND_OPENS, playable)
    return playable | table.sides[0].weakened | table.sides[1].weakened != 0
