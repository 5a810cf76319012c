"""Which of a fighter's effects count just now: not turned off or blocked, with conditions met and a use left."""

from islandsim.abilities import MAX_TOKENS, Test
from islandsim.fights import cards
from islandsim.fights.kits import hand_place_of
from islandsim.fights.records import SLOTS, Table
from islandsim.fights.scripts import ALWAYS, Condition, Script, has
from simcore.jit.bits import each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared


@inlined
def in_force(table: Table, side: int, effects: int) -> int:
    """Those of a set that are not turned off, and whose conditions hold."""
    effects &= _turned_on(table, side)
    if effects and table.effects.kits[1 - side].blocks:
        effects = _unblocked(table, side, effects)
    return holding(table, side, effects)


@inlined
def acting(table: Table, side: int, effects: int) -> int:
    """Those of a set that hold now: without a moment, or because they were started and still last."""
    standing = effects & table.effects.kits[side].at_moment[ALWAYS]
    return in_force(table, side, standing) | effects & table.effects.memories[side].running


@inlined
def _turned_on(table: Table, side: int) -> int:
    abilities = 0 if table.sides[side].weakened else table.effects.kits[side].abilities
    return abilities | table.effects.memories[side].waiting


@shared
def _unblocked(table: Table, side: int, effects: int) -> int:
    """A block works even from a blocked slot."""
    kit, blocked = table.effects.kits[side], _blocked_slots(table, side)
    for slot in range(SLOTS):
        effects &= ~(kit.of_slot[slot] * (blocked >> slot & 1)) | kit.blocks & kit.at_moment[ALWAYS]
    return effects


@shared
def _blocked_slots(table: Table, side: int) -> int:
    enemy, slots = table.effects.kits[1 - side], 0
    blocks = holding(table, 1 - side, enemy.blocks & enemy.at_moment[ALWAYS] & _turned_on(table, 1 - side))
    blocks |= enemy.blocks & table.effects.memories[1 - side].running
    for place in each_bit(blocks):
        slots |= 1 << enemy.effects[place].amount - 1
    return slots


@inlined
def holding(table: Table, side: int, effects: int) -> int:
    """Those of a set whose conditions hold."""
    conditional = effects & table.effects.kits[side].conditional
    return effects & ~_failing(table, side, conditional) if conditional else effects


@shared
def _failing(table: Table, side: int, effects: int) -> int:
    failing = 0
    for place in each_bit(effects):
        effect = table.effects.kits[side].effects[place]
        for each in range(effect.condition_count):
            condition = effect.conditions[each]
            fails = _passes(table, side ^ int(condition.of_enemy), condition) == condition.negated
            failing |= int(fails) << place
    return failing


@inlined
def _passes(table: Table, side: int, condition: Condition) -> bool:
    """Before any negation. `side` is the fighter whom it is about."""
    kit, test, number = table.effects.kits[side], condition.test, int(condition.number)
    left = _energies_left(table, side)
    if test == Test.WOUNDED:
        return left < kit.energies
    if test == Test.BELOW_HALF:
        return 2 * left < kit.energies
    if test == Test.ABOVE_HALF:
        return 2 * left > kit.energies
    if test == Test.ENERGIES_AT_MOST:
        return left <= number
    if test == Test.FEWER_ENERGIES:
        return left < _energies_left(table, 1 - side)
    if test == Test.POISONED:
        return table.effects.memories[side].poison > 0
    if test == Test.TOKENS_AT_LEAST:
        return table.effects.memories[side].tokens >= number
    if test == Test.CREW:
        return kit.crew == number
    if test == Test.HAKI:
        return kit.haki & number != 0
    if test == Test.WEAKNESS:
        return table.sides[side].weaknesses & number != 0
    if test == Test.TRANSFORMED:
        return kit.is_transformed != 0
    if test == Test.HIGHER_INITIATIVE:
        return kit.has_initiative != 0
    if test == Test.EVERY_NTH_ROUND:
        return max(1, table.rounds) % number == 0
    return max(1, table.rounds) == number if test == Test.IN_ROUND else max(1, table.rounds) >= number


@inlined
def _energies_left(table: Table, side: int) -> int:
    kit = table.effects.kits[side]
    return kit.energies - min(table.sides[side].wounds, kit.out_at)


@inlined
def can_afford(table: Table, side: int, place: int) -> bool:
    """Whether this effect's rule has a use left, and its owner the tokens."""
    effect, memory = table.effects.kits[side].effects[place], table.effects.memories[side]
    trace = memory.traces[lowest_bit(effect.rule)]
    is_used_up = 0 < effect.per_fight <= trace.uses or 0 < effect.per_round <= trace.uses_this_round
    return not is_used_up and memory.tokens >= effect.price


@inlined
def can_play(table: Table, side: int, place: int) -> bool:
    """Whether this effect's card is still held, and within the limit on cards."""
    return has(table.hands[side].held, hand_place_of(place)) != 0 and cards.plays_left(table, side) > 0


@inlined
def can_use_step(table: Table, side: int, place: int) -> bool:
    is_card = has(table.effects.kits[side].offered_at[ALWAYS], place)
    return can_afford(table, side, place) and (not is_card or can_play(table, side, place))


@inlined
def take_tokens(table: Table, side: int, script: Script) -> None:
    """Those that a fighter starts with. A blocked ability gives none."""
    if script.tokens[0] | script.tokens[1]:
        blocked = _blocked_slots(table, side)
        tokens = script.tokens[0] * (1 - (blocked & 1)) + script.tokens[1] * (1 - (blocked >> 1))
        table.effects.memories[side].tokens = min(tokens, MAX_TOKENS)
