"""The plan of a roll in a scripted fight: how many dice, what each face is worth, and the steps that follow the throw.

A fight meets the same few sets of effects again and again, so plans are kept.
"""

import numpy as np

from islandsim.abilities import Do, Shape
from islandsim.fights.dice import MOST_DICE, list_throws, one_die
from islandsim.fights.hashing import scatter, slot_of
from islandsim.fights.in_force import acting, holding
from islandsim.fights.kits import ENEMY_ROLL, OWN_ROLL
from islandsim.fights.records import FACES, MAX_DICE, PLANS_KEPT, Plan, Step, Table
from islandsim.fights.scripts import ALWAYS, FIRST_CARD_PLACE, ONE_STEP, Effect, has, set_of
from simcore.jit.bits import each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared

SUMMED, SURE, OFFERED = range(3)  # sorts of step, in their order within a kind
_SORTS = 3
_OF_CARDS = -1 << FIRST_CARD_PLACE

_DICE, _PIPS, _DEFENCE, _WORTH = range(4)
_SHIFT_OF = {
    Do.MORE_DICE: (_DICE, 1),
    Do.FEWER_DICE: (_DICE, -1),
    Do.ENEMY_LOSES_DICE: (_DICE, -1),
    Do.ADD_TO_DICE: (_PIPS, 1),
    Do.SUBTRACT_FROM_DICE: (_PIPS, -1),
    Do.GAIN_DEFENCE: (_DEFENCE, 1),
    Do.LOSE_DEFENCE: (_DEFENCE, -1),
    Do.ENEMY_LOSES_DEFENCE: (_DEFENCE, -1),
    Do.WEAKER_DICE: (_WORTH, -1),
}
_SHIFTS = np.array([_SHIFT_OF.get(Do(do), (0, 0)) if do else (0, 0) for do in range(len(Do) + 1)], np.int64)
_OF_SO_MANY_DICE = set_of((Do.REROLL, Do.ENEMY_REROLLS, Do.TURN_DICE, Do.NEAR_MISS_TO_HIT, Do.MISS_TO_HIT, Do.DODGE))
_OF_SO_MANY_DICE |= set_of((Do.REROLL_SOME_MISSES, Do.TURN_ENEMY_DICE))
_POOREST_FIRST = set_of((Do.REROLL, Do.REROLL_SOME_MISSES, Do.TURN_DICE))


@inlined
def plan_for(table: Table, side: int, boost: tuple[int, int]) -> int:
    """The place in `plans` of this side's coming roll. `boost` is the dice and the pips that cards add."""
    effects, memories = table.effects, table.effects.memories
    unusual = boost[0] | boost[1] | table.sides[0].weakened | table.sides[1].weakened
    unusual |= memories[0].running | memories[1].running | memories[0].waiting | memories[1].waiting
    place, made_for = int(effects.usual_plan[side]), effects.usual_plan_for[side]
    if unusual or not made_for or table.plans[side, place].made_for != made_for:
        place = _find_plan(table, side, boost)
        if effects.is_steady[side] and not unusual:
            effects.usual_plan[side], effects.usual_plan_for[side] = place, table.plans[side, place].made_for
    return place


@shared
def _find_plan(table: Table, side: int, boost: tuple[int, int]) -> int:
    own, theirs = _on_roll(table, side, OWN_ROLL), _on_roll(table, 1 - side, ENEMY_ROLL)
    made_for = scatter(scatter(table.effects.laid_out_for << 16 | boost[0] << 8 | boost[1], own), theirs)
    memories = table.effects.memories
    if own & (memories[side].running | _OF_CARDS) | theirs & (memories[1 - side].running | _OF_CARDS):
        made_for = _with_details(table, 1 - side, theirs, _with_details(table, side, own, made_for))
    place = slot_of(made_for, PLANS_KEPT)
    plan = table.plans[side, place]
    if plan.made_for != made_for:
        plan.made_for = made_for
        _make_plan(table, plan, side, (own, theirs), boost)
    return place


@inlined
def _on_roll(table: Table, side: int, roll: int) -> int:
    kit = table.effects.kits[side]
    on_roll = kit.on_roll[roll]
    return acting(table, side, on_roll) | holding(table, side, on_roll & kit.offered_at[ALWAYS]) if on_roll else 0


@shared
def _with_details(table: Table, side: int, effects: int, made_for: int) -> int:
    """Mixes in what a set of effects does not tell: their strengths, and whose cards they are."""
    kit, memory = table.effects.kits[side], table.effects.memories[side]
    for place in each_bit(effects & (memory.running | _OF_CARDS)):
        made_for = scatter(made_for, int(kit.effects[place].slot) << 16 | int(memory.traces[place].strength))
    return made_for


@shared
def _make_plan(table: Table, plan: Plan, side: int, sets: tuple[int, int], boost: tuple[int, int]) -> None:
    kits, shifts, missing = table.effects.kits, plan.shifts, 0
    plan.length = shifts[_DICE] = shifts[_PIPS] = shifts[_DEFENCE] = shifts[_WORTH] = 0
    for face in range(FACES):
        plan.damage[face] = 0
    for turn in range(2):
        owner = side ^ turn
        for place in each_bit(sets[turn]):
            effect, trace = kits[owner].effects[place], table.effects.memories[owner].traces[place]
            amount = int(effect.amount if effect.when == ALWAYS else trace.strength)
            shifts[_SHIFTS[effect.do, 0]] += _SHIFTS[effect.do, 1] * amount
            if effect.step:
                _add_step(plan, effect, owner, place, amount)
            elif effect.do == Do.FACES_MISS:
                missing |= int(effect.faces)
            elif effect.do == Do.DAMAGE:
                for face in range(FACES):
                    plan.damage[face] = max(plan.damage[face], amount * has(int(effect.faces), face))
    plan.attack.dice = max(1, min(MAX_DICE, kits[side].attack + shifts[_DICE]) + boost[0])
    shifts[_PIPS] += boost[1]
    _rank_faces(plan, kits[1 - side].defence + shifts[_DEFENCE], missing)
    for each in range(plan.length):
        step = plan.steps[each]
        _aim(plan, step, kits[step.owner].effects[step.place])


@inlined
def _add_step(plan: Plan, effect: Effect, owner: int, place: int, amount: int) -> None:
    """Keeps the steps in order."""
    is_open = effect.when == ALWAYS  # one that was started has had its choice made, and its dice rolled
    dice = effect.dice if is_open else 0
    sort = OFFERED if is_open and effect.is_choice else SUMMED if has(ONE_STEP, effect.do) and not dice else SURE
    rank, at = effect.step * _SORTS + sort, plan.length
    while at and plan.steps[at - 1].rank > rank:
        at -= 1
    if at and sort == SUMMED and plan.steps[at - 1].rank == rank:
        plan.steps[at - 1].amount = min(plan.steps[at - 1].amount + amount, 2**14)
        return
    for later in range(plan.length, at, -1):
        plan.steps[later] = plan.steps[later - 1]
    step = plan.steps[at]
    step.rank, step.is_offered, step.do, step.dice = rank, sort == OFFERED, effect.do, dice
    step.owner, step.place, step.amount = owner, place, amount
    plan.length += 1


@inlined
def _rank_faces(plan: Plan, defence: int, missing: int) -> None:
    """By worth, and then by face. `missing` are the faces that are made to miss."""
    attack = plan.attack
    plan.all_faces = 0
    for face in range(FACES):
        shown = _shown(plan, face)
        worth = plan.damage[shown] if plan.damage[shown] else int(shown + 1 >= defence)
        attack.worth[face] = 0 if has(missing, shown) else max(0, worth + plan.shifts[_WORTH])
        plan.all_faces += attack.worth[face]
    plan.hit_levels = 0
    for face in range(FACES):
        level, worth = 0, attack.worth[face]
        for other in range(FACES):
            level += attack.worth[other] * FACES + other < worth * FACES + face
        plan.level_of[face], plan.face_of[level] = level, face
        plan.hit_levels |= int(worth > 0) << level
        attack.die_showing[face] = attack.die_of_level[level] = one_die(level, worth)
    list_throws(attack)


@inlined
def _shown(plan: Plan, face: int) -> int:
    """After adding and subtracting."""
    return max(0, min(FACES - 1, face + plan.shifts[_PIPS]))


@inlined
def _aim(plan: Plan, step: Step, effect: Effect) -> None:
    """Finds the dice that a step is about."""
    step.most = step.amount if has(_OF_SO_MANY_DICE, effect.do) else MOST_DICE
    step.is_poorest_first, step.levels = has(_POOREST_FIRST, effect.do), 0
    for face in range(FACES):
        step.levels |= int(_is_about(plan, effect, face)) << plan.level_of[face]


@inlined
def _is_about(plan: Plan, effect: Effect, face: int) -> bool:
    do, worth, faces = effect.do, plan.attack.worth[face], int(effect.faces)
    if do == Do.REROLL:
        return bool(FACES * worth < plan.all_faces)
    if do == Do.ENEMY_REROLLS:
        return bool(FACES * worth > plan.all_faces)
    if do == Do.REROLL_MISSES or do == Do.REROLL_SOME_MISSES:
        return bool(worth == 0)
    if do == Do.TURN_DICE:
        return bool(worth < plan.attack.worth[lowest_bit(faces)])
    if do == Do.TURN_ENEMY_DICE:
        return bool(worth > plan.attack.worth[lowest_bit(faces)])
    if do == Do.MISS_TO_HIT:
        return bool(worth == 0 and plan.hit_levels != 0)
    if do == Do.NEAR_MISS_TO_HIT:
        return bool(worth == 0 and plan.attack.worth[min(face + 1, FACES - 1)] > 0)
    if do == Do.CANCEL_HITS or do == Do.ENEMY_REROLLS_HITS or effect.on.kind == Shape.HITS:
        return bool(worth > 0)
    if effect.on.kind == Shape.FACES:
        return has(int(effect.on.faces), _shown(plan, face)) != 0
    return not faces or has(faces, face) != 0
