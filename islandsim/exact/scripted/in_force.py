"""Which effects hold: conditions, blocks and weakness cards, and what a rule costs."""

from islandsim.abilities import Test, When
from islandsim.exact.card_steps import duel_on
from islandsim.fights.match import Match
from islandsim.fights.records import SLOTS
from islandsim.fights.scripts import Condition
from simcore.jit.bits import each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared


@inlined
def energies_of(match: Match, side: int) -> int:
    """As printed."""
    return match.pairing.fighters[side].forms[match.sides[side].form].energies


@inlined
def is_out(match: Match, side: int) -> bool:
    return bool(match.sides[side].wounds >= duel_on(match).out_at[side])


@inlined
def _unweakened(match: Match, side: int) -> int:
    """A weakness card turns off abilities, but not the rules of cards that stand."""
    abilities = 0 if match.sides[side].weakened else match.effects.kits[side].abilities
    return abilities | match.effects.memories[side].waiting


@inlined
def blocked_slots(match: Match, side: int) -> int:
    """A block works even from a blocked slot."""
    enemy, slots = match.effects.kits[1 - side], 0
    blocks = enemy.blocks & enemy.at_moment[When.ALWAYS.value] & _unweakened(match, 1 - side)
    blocks = (blocks and holding(match, 1 - side, blocks)) | enemy.blocks & match.effects.memories[1 - side].running
    for place in each_bit(blocks):
        slots |= 1 << int(enemy.effects[place].amount) - 1
    return slots


@shared
def able(match: Match, side: int) -> int:
    """The effects that are neither weakened nor blocked."""
    effects, blocked = _unweakened(match, side), blocked_slots(match, side)
    for slot in range(SLOTS):
        if blocked >> slot & 1:
            effects &= ~match.effects.kits[side].of_slot[slot]
    return effects


@inlined
def standing(match: Match, side: int, effects: int) -> int:
    """Those of the effects that need no moment and hold now, and those that were started and still last."""
    always = effects & match.effects.kits[side].at_moment[When.ALWAYS.value]
    running = effects & match.effects.memories[side].running
    return running | (always and holding(match, side, always & able(match, side)))


@shared
def holding(match: Match, side: int, effects: int) -> int:
    """Those whose conditions all hold."""
    kit = match.effects.kits[side]
    for place in each_bit(effects & kit.conditional):
        effect = kit.effects[place]
        for number in range(effect.condition_count):
            condition = effect.conditions[number]
            if _is_so(match, side ^ int(condition.of_enemy), condition) == bool(condition.negated):
                effects &= ~(1 << place)
    return effects


@inlined
def _is_so(match: Match, side: int, condition: Condition) -> bool:  # a line for each test
    me, memory, fighter = match.sides[side], match.effects.memories[side], match.pairing.fighters[side]
    test, number, energies = condition.test, int(condition.number), energies_of(match, side)
    left, this_round = energies - me.wounds, max(1, match.rounds)
    if test == Test.WOUNDED:
        return me.wounds > 0
    if test == Test.BELOW_HALF:
        return 2 * left < energies
    if test == Test.ABOVE_HALF:
        return 2 * left > energies
    if test == Test.ENERGIES_AT_MOST:
        return left <= number
    if test == Test.FEWER_ENERGIES:
        return left < energies_of(match, 1 - side) - match.sides[1 - side].wounds
    if test == Test.POISONED:
        return memory.poison > 0
    if test == Test.TOKENS_AT_LEAST:
        return memory.tokens >= number
    if test == Test.CREW:
        return fighter.scripts[me.form].crew == number
    if test == Test.HAKI:
        return fighter.forms[me.form].haki & number != 0
    if test == Test.WEAKNESS:
        return me.weaknesses & number != 0
    if test == Test.TRANSFORMED:
        return fighter.scripts[me.form].is_transformed != 0
    if test == Test.HIGHER_INITIATIVE:
        return bool(duel_on(match).first[0] == side and duel_on(match).first[1] == side)
    if test == Test.EVERY_NTH_ROUND:
        return this_round % number == 0
    return this_round == number if test == Test.IN_ROUND else this_round >= number


@inlined
def can_afford(match: Match, side: int, place: int) -> bool:
    """Whether the rule of this effect has a use left, and its price can be paid."""
    effect, memory = match.effects.kits[side].effects[place], match.effects.memories[side]
    trace = memory.traces[lowest_bit(effect.rule)]
    is_spent = 0 < effect.per_fight <= trace.uses or 0 < effect.per_round <= trace.uses_this_round
    return not is_spent and effect.price <= memory.tokens


@inlined
def pay(match: Match, side: int, place: int) -> None:
    """A card that acts as it is played needs no count of its uses."""
    kit, memory = match.effects.kits[side], match.effects.memories[side]
    effect = kit.effects[place]
    memory.tokens -= effect.price
    if (kit.abilities | memory.waiting) >> place & 1:
        trace = memory.traces[lowest_bit(effect.rule)]
        trace.uses += effect.per_fight > 0
        trace.uses_this_round += effect.per_round > 0
