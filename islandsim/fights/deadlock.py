"""Fights that nobody can win."""

from islandsim.abilities import ON_ENEMY_ROLL, Do, Span, Test, When
from islandsim.fights.card_play import would_play
from islandsim.fights.dice import total_worth
from islandsim.fights.in_force import can_afford, can_play, can_use_step, in_force
from islandsim.fights.plans import plan_for
from islandsim.fights.records import FACES, MAX_DICE, Duel, Pairing, Table
from islandsim.fights.scripts import Effect, has, set_of
from islandsim.fights.spending import changes_anything
from islandsim.fights.steps import ON_DICE, damage_after
from simcore.jit.bits import each_bit
from simcore.jit.decorators import inlined, shared

ROUNDS_FOR_EACH_ENERGY = 50

_SPOIL_OWN_ROLL = set_of((Do.FEWER_DICE, Do.ADD_TO_DICE, Do.BLOCKS))
_SPOIL_ENEMY_ROLL = set_of(ON_ENEMY_ROLL | {Do.BLOCKS})
_NEED_DAMAGE = set_of((When.ALWAYS, When.PLAYED, When.FIGHT_START, When.HIT, When.HURT, When.KNOCKED_OUT))
_HARMLESS = set_of(ON_ENEMY_ROLL - {Do.LOSE_DEFENCE, Do.SUBTRACT_FROM_DICE}) | set_of(
    (Do.STRIKE_FIRST, Do.ATTACK_AGAIN, Do.ENEMY_SKIPS, Do.SKIP)
)


@inlined
def last_round(table: Table) -> int:
    """Healing can outpace every blow. So a scripted fight is given up long before the round limit."""
    energies = table.effects.kits[0].energies + table.effects.kits[1].energies
    limit, has_scripts = table.rules.round_limit, table.effects.has_scripted_form | table.has_scripted_cards
    return min(limit, ROUNDS_FOR_EACH_ENERGY * energies) if has_scripts else limit


@inlined
def may_stall(table: Table, duel: Duel) -> bool:
    """False if, all fight long, some roll can deal damage."""
    for side in range(2):
        mine, theirs = table.effects.kits[side], table.effects.kits[1 - side]
        own, other = mine.kinds | mine.card_kinds, theirs.kinds | theirs.card_kinds
        spoilt = own & _SPOIL_OWN_ROLL | other & _SPOIL_ENEMY_ROLL
        if duel.attacks[side].can_hurt and not (table.effects.is_scripted and spoilt):
            return False
    return True


@shared
def is_stalemate(table: Table, pairing: Pairing, duel: Duel) -> bool:
    """As a round opens: no roll can deal damage, no card would be played, and nothing is to come that may change it."""
    if table.sides[0].weakened | table.sides[1].weakened or not may_stall(table, duel):
        return False
    for side in range(2):
        if table.effects.is_scripted and (_can_hurt(table, side) or _may_change(table, duel, side)):
            return False
        if would_play(table, pairing, duel, side):
            return False
    return True


@inlined
def _can_hurt(table: Table, side: int) -> bool:
    """With the best of luck, each choice that the attacker can afford, and none of the defender's."""
    plan = table.plans[side, plan_for(table, side, (table.sides[side].more_dice, table.sides[side].pips))]
    dice, best = plan.attack.dice, total_worth(plan.attack.die_of_level[FACES - 1])
    damage = dice * best
    for each in range(plan.length):
        step = plan.steps[each]
        if step.is_offered and (step.owner != side or not can_use_step(table, side, int(step.place))):
            continue
        effect = table.effects.kits[step.owner].effects[step.place]
        if has(ON_DICE, step.do):
            dice = max(dice, MAX_DICE) if step.do == Do.EXPLODE else dice - step.amount * (step.do == Do.DODGE)
            damage = max(0, dice) * best
        elif step.do == Do.IGNORE_FROM:  # a poorer roll may get through
            damage = min(damage, int(step.amount) - 1)
        elif damage or effect.on.kind:
            most = (int(step.amount) + int(step.dice) * FACES) * (MAX_DICE if effect.on.kind else 1)
            damage = damage_after(int(step.do), most if step.owner == side else int(step.amount + step.dice), damage)
    return bool(damage > 0)


@inlined
def _may_change(table: Table, duel: Duel, side: int) -> bool:
    """Whether something may yet happen to or by this fighter, although no attack hits."""
    kit, memory = table.effects.kits[side], table.effects.memories[side]
    for place in each_bit(kit.remembered):
        effect = kit.effects[place]
        if has(memory.running, place) and effect.span != Span.FIGHT:
            return True
        if not has(kit.abilities | memory.waiting, place):
            if can_play(table, side, place):
                return True
        elif effect.wait_span or _awaits_round(table, effect):
            return True
        elif not (has(_NEED_DAMAGE, effect.when) or has(_HARMLESS, effect.do)):
            is_usable = in_force(table, side, 1 << place) and can_afford(table, side, place)
            if is_usable and changes_anything(table, duel, side, place):
                return True
    return memory.poison > 0


@inlined
def _awaits_round(table: Table, effect: Effect) -> bool:
    awaits = False
    for each in range(effect.condition_count):
        test, number = effect.conditions[each].test, effect.conditions[each].number
        awaits |= test == Test.IN_ROUND and number >= table.rounds
        awaits |= test == Test.FROM_ROUND and number > table.rounds
        awaits |= test == Test.EVERY_NTH_ROUND
    return awaits
