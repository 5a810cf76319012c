"""A roll in a scripted fight: the throw, what is done to the dice, and then what is done to the damage."""

import numpy as np

from islandsim.abilities import OF_HITS, Do, Shape
from islandsim.fights import events
from islandsim.fights.dice import dice_at, throw, total_worth
from islandsim.fights.guesses import usual_amount
from islandsim.fights.in_force import can_use_step, in_force
from islandsim.fights.plans import plan_for
from islandsim.fights.records import FACES, MAX_DICE, Duel, Pairing, Plan, Step, Table
from islandsim.fights.scripts import ALWAYS, STEPS, Effect, Pattern, has, set_of
from islandsim.fights.spending import takes_step
from islandsim.fights.uses import cast, pay_and_try, play_card
from simcore.jit.bits import count_bits, each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import is_taped, note

_REROLLS = set_of(STEPS[: STEPS.index(Do.EXPLODE)])
_THROWS = _REROLLS | set_of([Do.EXPLODE])
ON_DICE = set_of(STEPS[: STEPS.index(Do.EXTRA_DAMAGE)])
_OF_ALL_OR_NONE = set_of((Do.REROLL_ALL, Do.ENEMY_REROLLS_ALL))
_OF_HITS = set_of(OF_HITS)
_MOST_DAMAGE = 2**20  # however often it is doubled
_HIGHEST_BIT = np.array([levels.bit_length() - 1 for levels in range(2**FACES)], np.int64)


@inlined
def scripted_roll(table: Table, pairing: Pairing, duel: Duel, side: int, boost: tuple[int, int]) -> int:
    """The damage of one roll. Its dice stay on the table, for the rules that they wake."""
    effects = table.effects
    effects.roller, effects.plan = side, plan_for(table, side, boost)
    plan = table.plans[side, effects.plan]
    if is_taped(table):
        _note_conditions(table, side)
    pool = effects.thrown = effects.lying = throw(table, side, plan.attack, plan.attack.dice)
    note(table, events.ROLLS, side, plan.attack.dice, total_worth(pool))
    return _take_steps(table, pairing, duel, side, plan) if plan.length else total_worth(pool)


@inlined
def _note_conditions(table: Table, side: int) -> None:
    """For a replay, which could not otherwise tell why the dice are as they are."""
    for roll in range(2):
        kit = table.effects.kits[side ^ roll]
        standing = kit.on_roll[roll] & kit.conditional & kit.at_moment[ALWAYS]
        for place in each_bit(in_force(table, side ^ roll, standing)):
            if not kit.effects[place].step:
                note(table, events.APPLIES, side ^ roll, 0, 0, place, kit.effects[place].slot)


@shared
def _take_steps(table: Table, pairing: Pairing, duel: Duel, side: int, plan: Plan) -> int:
    effects = table.effects
    effects.settled[0] = effects.settled[1] = effects.chosen[0] = effects.chosen[1] = 0
    pool = effects.lying
    damage = total_worth(pool)
    for each in range(plan.length):
        step = plan.steps[each]
        effect = effects.kits[step.owner].effects[step.place]
        if step.is_offered and not _is_open(table, step):
            continue
        if has(ON_DICE, step.do):
            kept, taken = _take(plan, step, effect, pool)
            gain = _gain_on_dice(plan, step, effect, pool, kept, taken) * (1 if step.owner == side else -1)
            if has(_OF_ALL_OR_NONE, step.do) and gain <= 0:
                continue
            if step.is_offered and not _is_used(table, pairing, duel, step, gain, 0):
                continue
            pool = effects.lying = _dice_after(table, side, plan, step, effect, pool, kept, taken)
            effects.thrown = pool if has(_THROWS, step.do) else effects.thrown
            damage = total_worth(pool)
        else:
            times = _times(table, plan, step, effect, damage)
            if step.is_offered and not _is_used_on(table, pairing, duel, step, effect, times, damage):
                continue
            before, damage = damage, _damage_after_luck(table, step, effect, times, damage)
            taken = abs(damage - before)
        note(table, events.TAKES_STEP, step.owner, step.do, taken, damage, effect.slot)
    return damage


@inlined
def _take(plan: Plan, step: Step, effect: Effect, pool: int) -> tuple[int, int]:
    """The pool without the dice that the step is about, or with them turned; and how many they are."""
    kept, taken, levels = pool, 0, int(step.levels)
    while levels:
        level = lowest_bit(levels) if step.is_poorest_first else _HIGHEST_BIT[levels]
        levels &= ~(1 << level)
        count = min(dice_at(pool, level), int(step.most) - taken)
        kept -= count * plan.attack.die_of_level[level]
        taken += count
        if step.do == Do.NEAR_MISS_TO_HIT:
            kept += count * plan.attack.die_showing[plan.face_of[level] + 1]
    if step.do == Do.TURN_DICE or step.do == Do.TURN_ENEMY_DICE:
        kept += taken * plan.attack.die_showing[lowest_bit(effect.faces)]
    elif step.do == Do.TURN_FACES:
        kept += taken * plan.attack.die_showing[step.amount - 1]
    elif step.do == Do.MISS_TO_HIT and plan.hit_levels:
        kept += taken * plan.attack.die_of_level[lowest_bit(plan.hit_levels)]
    elif step.do == Do.EXPLODE:
        return pool, max(0, min(taken, MAX_DICE - _dice_in(pool)))
    return kept, taken


@inlined
def _gain_on_dice(plan: Plan, step: Step, effect: Effect, pool: int, kept: int, taken: int) -> int:
    """What the step may be expected to add to the roll's worth, in sixths."""
    if step.do == Do.CANCEL_HITS:
        return -total_worth(pool) * count_bits(effect.faces)
    return FACES * (total_worth(kept) - total_worth(pool)) + has(_THROWS, step.do) * taken * plan.all_faces


@inlined
def _dice_after(
    table: Table, side: int, plan: Plan, step: Step, effect: Effect, pool: int, kept: int, taken: int
) -> int:
    if step.do == Do.CANCEL_HITS:
        for level in range(FACES - count_bits(plan.hit_levels), FACES):
            pool -= cast(table, 1 - side, dice_at(pool, level), effect) * plan.attack.die_of_level[level]
        return pool
    while has(_THROWS, step.do):  # even no dice are thrown, which is quicker than a branch that luck decides
        fresh = throw(table, side, plan.attack, taken)
        kept += fresh
        taken = min(_dice_on(fresh, int(step.levels)), MAX_DICE - _dice_in(kept)) if step.do == Do.EXPLODE else 0
        if taken <= 0:  # cards may have added dice beyond the most
            break
    return kept


@inlined
def _times(table: Table, plan: Plan, step: Step, effect: Effect, damage: int) -> int:
    """How often a step on the damage counts."""
    if not effect.on.kind:
        return int(damage > 0)
    if effect.on.kind == Shape.FACES:
        return _dice_on(table.effects.lying, int(step.levels))
    return count_pattern(table, effect.on)


@inlined
def _is_used_on(
    table: Table, pairing: Pairing, duel: Duel, step: Step, effect: Effect, times: int, damage: int
) -> bool:
    gain = FACES * abs(damage_after(int(step.do), times * usual_amount(effect), damage) - damage)
    return _is_used(
        table, pairing, duel, step, damage * count_bits(effect.faces) if step.do == Do.SAVE else gain, damage
    )


@inlined
def _damage_after_luck(table: Table, step: Step, effect: Effect, times: int, damage: int) -> int:
    owner, amount = step.owner, times * int(step.amount)
    if step.do == Do.SAVE:
        return damage - cast(table, owner, damage, effect)
    if step.dice:
        amount += cast(table, owner, times * int(step.dice), effect)
    return damage_after(int(step.do), amount, damage)


@inlined
def damage_after(do: int, amount: int, damage: int) -> int:
    """A step on the damage that needs no luck."""
    if do == Do.EXTRA_DAMAGE:
        return damage + amount
    if do == Do.DOUBLE_DAMAGE or do == Do.TRIPLE_DAMAGE:
        return min((2 if do == Do.DOUBLE_DAMAGE else 3) * damage, _MOST_DAMAGE) if amount else damage
    if do == Do.NO_DAMAGE:
        return 0
    if do == Do.LESS_DAMAGE:
        return max(0, damage - amount)
    if do == Do.HALF_DAMAGE or do == Do.HALF_ROUNDED_DOWN:
        return damage + int(do == Do.HALF_DAMAGE) >> 1
    if do == Do.IGNORE_FROM:
        return 0 if damage >= amount else damage
    if do == Do.DAMAGE_CAP:
        return min(damage, amount)
    return 0 if do == Do.IGNORE_UP_TO and damage <= amount else damage


@inlined
def _is_open(table: Table, step: Step) -> bool:
    """A rule is used once in a roll, and that settles its other effects too."""
    owner, place = step.owner, int(step.place)
    if has(table.effects.settled[owner], place):
        return has(table.effects.chosen[owner], place) != 0
    return can_use_step(table, owner, place)


@inlined
def _is_used(table: Table, pairing: Pairing, duel: Duel, step: Step, gain: int, damage: int) -> bool:
    """Offers an open step to its owner."""
    effects, owner, place = table.effects, step.owner, int(step.place)
    if gain > 0 and not has(effects.settled[owner], place) and takes_step(table, duel, owner, place, gain, damage):
        effect, is_card = effects.kits[owner].effects[place], has(effects.kits[owner].offered_at[ALWAYS], place)
        effects.settled[owner] |= effect.rule
        if (not is_card or play_card(table, pairing, duel, owner, place)) and pay_and_try(table, owner, place):
            effects.chosen[owner] |= effect.option
    return has(effects.chosen[owner], place) != 0


@shared
def count_pattern(table: Table, pattern: Pattern) -> int:
    """In the latest roll. Hits and misses are those that lie in the end, and all else goes by the faces as thrown."""
    effects = table.effects
    plan = table.plans[effects.roller, effects.plan]
    if has(_OF_HITS, pattern.kind):
        hits = _dice_on(effects.lying, plan.hit_levels)
        misses = _dice_in(effects.lying) - hits
        if pattern.kind == Shape.HITS or pattern.kind == Shape.MISSES:
            return hits if pattern.kind == Shape.HITS else misses
        return int(hits >= pattern.least if pattern.kind == Shape.SOME_HITS else hits > 0 and misses == 0)
    on_faces = most_alike = run = longest_run = total = pairs = 0
    for face in range(FACES):
        dice = dice_at(effects.thrown, plan.level_of[face])
        on_faces, total = on_faces + dice * has(pattern.faces, face), total + dice * (face + 1)
        run, pairs = (run + 1) * int(dice > 0), pairs + dice // 2
        most_alike, longest_run = max(most_alike, dice), max(longest_run, run)
    if pattern.kind == Shape.FACES or pattern.kind == Shape.PAIRS:
        return on_faces if pattern.kind == Shape.FACES else pairs
    if pattern.kind == Shape.TOTAL:
        return int(total >= pattern.least)
    found = most_alike if pattern.kind == Shape.ALIKE else longest_run if pattern.kind == Shape.RUN else on_faces
    return int(found >= pattern.least)


@inlined
def _dice_on(pool: int, levels: int) -> int:
    dice = 0
    for level in each_bit(levels):
        dice += dice_at(pool, level)
    return dice


@inlined
def _dice_in(pool: int) -> int:
    dice = 0
    for level in range(FACES):
        dice += dice_at(pool, level)
    return dice
