"""A roll of the dice: the throw, the rerolls in their order, and the dodge.

A pool of dice is one word, so that adding two words pools their dice. Seven bits count the dice of each level of
worth, and the bits above them hold the total worth. That is room for 127 dice worth 16,000 each.

One random word gives a batch of six dice, two at a time: a number below 36 is both faces, and one look-up their pool.
"""

import numpy as np

from islandsim.fights import events
from islandsim.fights.records import FACES, Attack, Table
from simcore.jit.bits import either, never_negative
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import random_word, split_off
from simcore.jit.tape import UNSCRIPTED, is_taped, note, scripted

_COUNT_BITS = 7
_TOTAL_SHIFT = FACES * _COUNT_BITS
MOST_DICE = (1 << _COUNT_BITS) - 1

BATCH = 6
PAIRS = BATCH // 2
_ONE_DIE, _TWO_DICE = 1, 1 + FACES  # where their outcomes start in `pool_of_throw`, after that of no dice

# By the dice in a batch, and by pair: how many of its two are thrown, and what follows from that.
_THROWN = np.clip(np.arange(BATCH + 1, dtype=np.int64)[:, None] - 2 * np.arange(PAIRS), 0, 2)
_OUTCOMES = FACES**_THROWN
_FIRST_OUTCOME = np.array([0, _ONE_DIE, _TWO_DICE], np.int64)[_THROWN]


@inlined
def one_die(level: int, worth: int) -> int:
    return (worth << _TOTAL_SHIFT) + (1 << level * _COUNT_BITS)


@inlined
def dice_at(pool: int, level: int) -> int:
    return (pool >> level * _COUNT_BITS) & MOST_DICE


@inlined
def total_worth(pool: int) -> int:
    return pool >> _TOTAL_SHIFT


@inlined
def list_throws(attack: Attack) -> None:
    """Fills in the pool of each way that one die, or two, can fall."""
    for face in range(FACES):
        die = attack.pool_of_throw[_ONE_DIE + face] = attack.die_showing[face]
        for other in range(FACES):
            attack.pool_of_throw[_TWO_DICE + FACES * face + other] = die + attack.die_showing[other]


@inlined
def throw_batch(attack: Attack, luck: int, dice: int, pairs: int) -> int:
    """The pool of dice that fit in so many pairs. They show the faces that splitting them off one by one would give."""
    pool, dice = 0, never_negative(dice)
    for pair in range(pairs):
        outcome, luck = split_off(luck, _OUTCOMES[dice, pair])
        pool += attack.pool_of_throw[_FIRST_OUTCOME[dice, pair] + outcome]
    return pool


@inlined
def roll(table: Table, side: int, attack: Attack) -> int:
    """The damage of one roll."""
    pool = _first_throw(table, side, attack)
    return total_worth(pool) if attack.is_plain else _after_abilities(table, side, attack, pool)


@inlined
def roll_among_cards(table: Table, side: int, attack: Attack) -> int:
    """The same, with the rerolls out of the way of the card play."""
    pool = _first_throw(table, side, attack)
    return total_worth(pool) if attack.is_plain else _after_abilities_apart(table, side, attack, pool)


@shared
def _after_abilities_apart(table: Table, side: int, attack: Attack, pool: int) -> int:
    return _after_abilities(table, side, attack, pool)


@inlined
def _first_throw(table: Table, side: int, attack: Attack) -> int:
    pool = throw(table, side, attack, attack.dice)
    note(table, events.ROLLS, side, attack.dice, total_worth(pool))
    return pool


@inlined
def _after_abilities(table: Table, side: int, attack: Attack, pool: int) -> int:
    """Each reroll happens at most once, and the new dice stand."""
    if attack.reroll_all:
        poor = FACES * total_worth(pool) < attack.par
        pool = _reroll_all(table, side, attack, pool, poor, events.REROLLS_ALL)
    if attack.reroll:
        pool = _reroll_poorest(table, side, attack, pool)
    if attack.enemy_rerolls_all:
        good = FACES * total_worth(pool) > attack.par
        pool = _reroll_all(table, side, attack, pool, good, events.MUST_REROLL_ALL)
    if attack.enemy_rerolls_any:
        pool, taken = _take_best(attack, pool, attack.dice, attack.first_good_level)
        pool = _reroll(table, side, attack, pool, taken, events.MUST_REROLL_SOME)
    if attack.dodge:
        pool, taken = _take_best(attack, pool, attack.dodge, 0)
        note(table, events.IS_DODGED, side, taken, total_worth(pool))
    damage = max(0, total_worth(pool) - attack.less_damage)
    if damage < total_worth(pool):
        note(table, events.IS_SOFTENED, side, total_worth(pool) - damage, damage)
    return damage


@inlined
def _reroll_all(table: Table, side: int, attack: Attack, pool: int, is_wanted: bool, step: int) -> int:
    """One batch takes the same luck whether it is wanted or not, so it need not wait for the verdict."""
    if attack.dice <= BATCH and not is_taped(table):
        return either(is_wanted, throw_batch(attack, random_word(table.dice_luck[side]), attack.dice, PAIRS), pool)
    return _reroll(table, side, attack, either(is_wanted, 0, pool), either(is_wanted, attack.dice, 0), step)


@inlined
def _reroll_poorest(table: Table, side: int, attack: Attack, pool: int) -> int:
    kept, taken = _take_poorest(attack, pool)
    if attack.reroll <= 2 and not is_taped(table):  # one pair of the batch will do
        return kept + throw_batch(attack, random_word(table.dice_luck[side]), taken, 1)
    return _reroll(table, side, attack, kept, taken, events.REROLLS_SOME)


@inlined
def _reroll(table: Table, side: int, attack: Attack, kept: int, count: int, step: int) -> int:
    pool = kept + throw(table, side, attack, count)
    if count:
        note(table, step, side, count, total_worth(pool))
    return pool


@inlined
def throw(table: Table, side: int, attack: Attack, count: int) -> int:
    """A pool of fresh dice. Each batch has its own luck, so that one more die leaves the others as they were."""
    pool = 0
    while True:
        luck, dice = random_word(table.dice_luck[side]), min(count, BATCH)
        pool += (
            _one_by_one(table, side, attack, luck, dice) if is_taped(table) else throw_batch(attack, luck, dice, PAIRS)
        )
        count -= BATCH
        if count <= 0:
            return pool


@inlined
def _one_by_one(table: Table, side: int, attack: Attack, luck: int, dice: int) -> int:
    """The same batch, for a tape that sees each die and may give its face."""
    pool = 0
    for _ in range(dice):
        face, luck = split_off(luck, FACES)
        given = scripted(table, events.DICE + side)
        face = face if given == UNSCRIPTED else given - 1
        note(table, events.DIE, side, face + 1)
        pool += attack.die_showing[face]
    return pool


@inlined
def _take_poorest(attack: Attack, pool: int) -> tuple[int, int]:
    """The pool without those dice worth less than the mean that the attacker may reroll, and how many they are."""
    taken = 0
    for level in range(min(attack.poor_levels, FACES - 1)):  # the bound lets the compiler unroll it
        count = min(dice_at(pool, level), attack.reroll - taken)
        pool -= count * attack.die_of_level[level]
        taken += count
    return pool, taken


@inlined
def _take_best(attack: Attack, pool: int, most: int, lowest_level: int) -> tuple[int, int]:
    """The pool without up to `most` of the dice worth most, and how many they are."""
    taken, level = 0, attack.levels
    while level > lowest_level:
        level -= 1
        count = min(dice_at(pool, level), most - taken)
        pool -= count * attack.die_of_level[level]
        taken += count
    return pool, taken
