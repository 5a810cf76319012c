"""A roll of the dice: the throw, the rerolls in their order, and the dodge."""

from islandsim.kernel import events
from islandsim.kernel.pool import dice_at, total_worth
from islandsim.kernel.records import FACES, Attack, Table
from simcore.compiled.bits import either
from simcore.compiled.jit import inlined
from simcore.compiled.streams import random_word, split_off
from simcore.compiled.tape import UNSCRIPTED, is_taped, note, scripted

_HANDFUL = 6


@inlined
def roll(table: Table, side: int, attack: Attack) -> int:
    """The damage of one roll. Each reroll happens at most once, and the new dice stand."""
    dice = attack.dice
    pool = _throw(table, side, attack, dice)
    note(table, events.ROLLS, side, dice, total_worth(pool))
    if attack.reroll_all:
        poor = FACES * total_worth(pool) < attack.par
        pool = _reroll(table, side, attack, either(poor, 0, pool), either(poor, dice, 0), events.REROLLS_ALL)
    if attack.reroll:
        pool, taken = _take_poorest(attack, pool)
        pool = _reroll(table, side, attack, pool, taken, events.REROLLS_SOME)
    if attack.enemy_rerolls_all:
        good = FACES * total_worth(pool) > attack.par
        pool = _reroll(table, side, attack, either(good, 0, pool), either(good, dice, 0), events.MUST_REROLL_ALL)
    if attack.enemy_rerolls_any:
        pool, taken = _take_best(attack, pool, dice, attack.first_good_level)
        pool = _reroll(table, side, attack, pool, taken, events.MUST_REROLL_SOME)
    if attack.dodge:
        pool, taken = _take_best(attack, pool, attack.dodge, 0)
        note(table, events.IS_DODGED, side, taken, total_worth(pool))
    damage = max(0, total_worth(pool) - attack.less_damage)
    if damage < total_worth(pool):
        note(table, events.IS_SOFTENED, side, total_worth(pool) - damage, damage)
    return damage


@inlined
def _reroll(table: Table, side: int, attack: Attack, kept: int, count: int, step: int) -> int:
    pool = kept + _throw(table, side, attack, count)
    if count:
        note(table, step, side, count, total_worth(pool))
    return pool


@inlined
def _throw(table: Table, side: int, attack: Attack, count: int) -> int:
    """A pool of fresh dice. It casts whole handfuls and drops the extra dice, which is quicker than stopping short."""
    pool = 0
    while True:
        luck = random_word(table.dice_luck[side])
        # The tape must see only the dice that count. They are the same dice either way.
        for die in range(min(count, _HANDFUL) if is_taped(table) else _HANDFUL):
            face, luck = split_off(luck, FACES)
            if is_taped(table):
                face = _shown(table, side, face)
            pool += either(die < count, attack.die_showing[face], 0)
        count -= _HANDFUL
        if count <= 0:
            return pool


@inlined
def _shown(table: Table, side: int, face: int) -> int:
    given = scripted(table, events.DICE + side)
    face = face if given == UNSCRIPTED else given - 1
    note(table, events.DIE, side, face + 1)
    return face


@inlined
def _take_poorest(attack: Attack, pool: int) -> tuple[int, int]:
    """The pool without those dice worth less than the mean that the attacker may reroll, and how many they are."""
    taken = 0
    for level in range(attack.poor_levels):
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
