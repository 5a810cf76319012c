"""When a card may be played, and what it answers. One word holds a set of places in a hand for each such use."""

import numpy as np

from islandsim.kernel import records
from islandsim.kernel.records import MAX_HAND
from simcore.jit.bits import lowest_bit, never_negative
from simcore.jit.decorators import inlined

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


@inlined
def by_use(places: int, kind: int) -> tuple[int, int]:
    """Places that hold cards of one kind: by moment, and as answers."""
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
