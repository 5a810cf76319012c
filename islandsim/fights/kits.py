"""Which effects a fighter has in a fight, and which of them are in force."""

import numpy as np

from islandsim.abilities import MAX_CARD_EFFECTS, MAX_TOKENS, ON_ENEMY_ROLL, ON_OWN_ROLL, Do, Span, Test, When
from islandsim.fights import cards
from islandsim.fights.cards import is_usable
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import SLOTS, Duel, Pairing, Table
from islandsim.fights.scripts import ALWAYS, FIRST_CARD_PLACE, TIMED, Condition, Effect, Kit, Script, has, set_of
from simcore.jit.bits import lowest_bit, never_negative, without_lowest_bit
from simcore.jit.decorators import inlined, shared

OWN_ROLL, ENEMY_ROLL = range(2)
_SPANS = Span.OWN_ATTACK.value, Span.ENEMY_ATTACK.value
_ON_OWN_ROLL, _ON_ENEMY_ROLL = set_of(ON_OWN_ROLL), set_of(ON_ENEMY_ROLL)

# The same moment, as the other fighter calls it.
_PAIRS = (
    (When.TURN_START, When.ENEMY_TURN_START),
    (When.OWN_ROLL_STARTS, When.ENEMY_ROLL_STARTS),
    (When.OWN_DICE, When.ENEMY_DICE),
    (When.HIT, When.HURT),
    (When.MISS, When.ENEMY_MISS),
    (When.TURN_END, When.ENEMY_TURN_END),
)
_OTHER_NAME = dict(_PAIRS) | {theirs: mine for mine, theirs in _PAIRS}
FOR_THE_ENEMY = np.array([_OTHER_NAME.get(moment, moment) for moment in When], np.int64)


@shared
def lay_out_effects(table: Table, pairing: Pairing, duel: Duel) -> None:
    """Fills both kits, once the forms and the hands are known. Nothing is remembered yet."""
    effects, forms = table.effects, duel_of(table.sides[0].form, table.sides[1].form)
    laid_out_for = pairing.preparations * len(pairing.duels) + forms
    if effects.laid_out_for != laid_out_for or effects.kits[0].card_kinds | effects.kits[1].card_kinds:
        effects.laid_out_for = laid_out_for
        effects.has_scripted_form = effects.cues = effects.moments[0] = effects.moments[1] = 0
        for side in range(2):
            _lay_out_form(table, pairing, duel, side)
        _sort_rolls(table)
    for side in range(2 * table.has_scripted_cards):
        _lay_out_cards(table, side)
    effects.is_scripted = effects.has_scripted_form
    if effects.kits[0].card_kinds | effects.kits[1].card_kinds:
        effects.is_scripted = True
        _sort_rolls(table)
    for side in range(2):
        memory, places = effects.memories[side], effects.kits[side].remembered
        memory.tokens = memory.poison = memory.skips = memory.again = memory.is_attacking_again = 0
        memory.running = memory.waiting = 0
        while places:
            trace, places = memory.traces[lowest_bit(places)], without_lowest_bit(places)
            trace.strength = trace.rounds = trace.wait_rounds = trace.uses = trace.uses_this_round = 0


@inlined
def _lay_out_form(table: Table, pairing: Pairing, duel: Duel, side: int) -> None:
    kit, number = table.effects.kits[side], never_negative(table.sides[side].form)
    form, script = pairing.fighters[side].forms[number], pairing.fighters[side].scripts[number]
    kit.attack, kit.defence, kit.energies, kit.haki = form.attack, form.defence, form.energies, form.haki
    kit.out_at, kit.crew, kit.is_transformed = duel.out_at[side], script.crew, script.is_transformed
    kit.has_initiative, kit.card_crew = duel.first[0] == side and duel.first[1] == side, form.crew
    _empty(kit)
    if pairing.is_scripted | table.has_scripted_cards:  # a whole game brings no scripts to a plain fight
        table.effects.has_scripted_form |= script.is_scripted
        for place in range(script.length):
            kit.effects[place] = script.effects[place]
            kit.of_slot[script.effects[place].slot] |= 1 << place
            _file(table, side, place)
    kit.abilities = kit.of_slot[0] | kit.of_slot[1]


@inlined
def _lay_out_cards(table: Table, side: int) -> None:
    kit, held = table.effects.kits[side], table.hands[side].held
    while held:
        start, card = card_start(lowest_bit(held)), cards.number_at(table.hands[side], lowest_bit(held))
        held, script = without_lowest_bit(held), table.card_scripts[card]
        for place in range(start, start + script.length * is_usable(table.cards[card], kit.haki, kit.card_crew, 0)):
            kit.effects[place] = script.effects[place - start]
            kit.effects[place].rule <<= start
            kit.effects[place].option <<= start
            kit.offered_at[script.offered] |= 1 << place
            _file(table, side, place)
            _expect(table, side, script.offered)


@shared
def _sort_rolls(table: Table) -> None:
    """Finds the rolls that no script touches, and those whose plan will seldom change."""
    effects = table.effects
    for side in range(2):
        mine, theirs = effects.kits[side], effects.kits[1 - side]
        own, other = mine.on_roll[OWN_ROLL] | mine.blocks, theirs.on_roll[ENEMY_ROLL] | theirs.blocks
        is_watched = has(effects.moments[side], When.OWN_DICE.value)
        effects.needs_plan[side] = own & mine.remembered | other & theirs.remembered | is_watched
        effects.is_steady[side], effects.usual_plan_for[side] = not own & mine.fickle | other & theirs.fickle, 0


@inlined
def _empty(kit: Kit) -> None:
    for each in range(2):
        kit.of_slot[each] = kit.on_roll[each] = kit.run_for_roll[each] = kit.wait_for_roll[each] = 0
    kit.kinds = kit.card_kinds = 0
    kit.blocks = kit.strikes_first = kit.conditional = kit.fickle = kit.priced = kit.remembered = kit.timed = 0
    for moment in range(len(kit.at_moment)):
        kit.at_moment[moment] = kit.offered_at[moment] = 0


@shared
def _file(table: Table, side: int, place: int) -> None:
    """Adds an effect to the sets that it belongs in."""
    kit = table.effects.kits[side]
    effect, bit = kit.effects[place], 1 << place
    kit.at_moment[effect.when] |= bit
    kit.on_roll[OWN_ROLL] |= bit * has(_ON_OWN_ROLL, effect.do)
    kit.on_roll[ENEMY_ROLL] |= bit * has(_ON_ENEMY_ROLL, effect.do)
    for roll in range(2):
        kit.run_for_roll[roll] |= bit * (effect.span == _SPANS[roll])
        kit.wait_for_roll[roll] |= bit * (effect.wait_span == _SPANS[roll])
    kit.blocks |= bit * (effect.do == Do.BLOCKS)
    kit.strikes_first |= bit * (effect.do == Do.STRIKE_FIRST)
    kit.conditional |= bit * (effect.condition_count != 0)
    kit.fickle |= bit * effect.is_fickle
    kit.priced |= bit * (effect.price != 0)
    kit.timed |= bit * (effect.cues & TIMED != 0)
    table.effects.cues |= effect.cues
    kit.remembered |= bit * (effect.is_plain == 0)
    kit.kinds |= int(effect.is_plain == 0 and place < FIRST_CARD_PLACE) << int(effect.do)
    kit.card_kinds |= int(place >= FIRST_CARD_PLACE) << int(effect.do)
    _expect(table, side, int(effect.when))


@inlined
def _expect(table: Table, side: int, moment: int) -> None:
    table.effects.cues |= 1 << moment | 1 << FOR_THE_ENEMY[moment]
    table.effects.moments[side] |= 1 << moment
    table.effects.moments[1 - side] |= 1 << FOR_THE_ENEMY[moment]


@inlined
def take_tokens(table: Table, side: int, script: Script) -> None:
    """Those that a fighter starts with. A blocked ability gives none."""
    if script.tokens[0] | script.tokens[1]:
        blocked = _blocked_slots(table, side)
        tokens = script.tokens[0] * (1 - (blocked & 1)) + script.tokens[1] * (1 - (blocked >> 1))
        table.effects.memories[side].tokens = min(tokens, MAX_TOKENS)


@inlined
def card_start(hand_place: int) -> int:
    return FIRST_CARD_PLACE + hand_place * MAX_CARD_EFFECTS


@inlined
def hand_place_of(place: int) -> int:
    return (place - FIRST_CARD_PLACE) // MAX_CARD_EFFECTS


@inlined
def of_card(hand_place: int) -> int:
    """The set of all the places that a card has."""
    return (1 << MAX_CARD_EFFECTS) - 1 << card_start(hand_place)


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
    while blocks:
        slots, blocks = slots | 1 << int(enemy.effects[lowest_bit(blocks)].amount) - 1, without_lowest_bit(blocks)
    return slots


@inlined
def holding(table: Table, side: int, effects: int) -> int:
    """Those of a set whose conditions hold."""
    conditional = effects & table.effects.kits[side].conditional
    return effects & ~_failing(table, side, conditional) if conditional else effects


@shared
def _failing(table: Table, side: int, effects: int) -> int:
    failing = 0
    while effects:
        place, effects = lowest_bit(effects), without_lowest_bit(effects)
        effect = table.effects.kits[never_negative(side)].effects[place]
        for each in range(effect.condition_count):
            condition = effect.conditions[each]
            failing |= (
                int(_passes(table, (side ^ int(condition.of_enemy)) & 1, condition) == condition.negated) << place
            )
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
    return max(1, table.rounds) == number if test == Test.IN_ROUND else max(1, table.rounds) >= number


@inlined
def _energies_left(table: Table, side: int) -> int:
    kit = table.effects.kits[side]
    return kit.energies - min(table.sides[side].wounds, kit.out_at)


@inlined
def usual_amount(effect: Effect) -> int:
    """Dice count their mean, rounded down."""
    return int(effect.amount) + int(effect.dice) * (int(effect.sides) + 1) // 2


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
