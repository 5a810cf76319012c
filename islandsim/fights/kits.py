"""Which effects a fighter has in a fight, filed by when they count."""

import numpy as np

from islandsim.abilities import MAX_CARD_EFFECTS, ON_ENEMY_ROLL, ON_OWN_ROLL, Do, Span, When
from islandsim.fights import cards
from islandsim.fights.cards import is_usable
from islandsim.fights.guesses import grain_of, usual_gain
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import Duel, Pairing, Table
from islandsim.fights.scripts import FIRST_CARD_PLACE, TIMED, Kit, has, set_of
from simcore.jit.bits import each_bit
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
        _lay_out_cards(table, duel, side)
    effects.is_scripted = effects.has_scripted_form
    if effects.kits[0].card_kinds | effects.kits[1].card_kinds:
        effects.is_scripted = True
        _sort_rolls(table)
    for side in range(2):
        memory = effects.memories[side]
        memory.tokens = memory.poison = memory.skips = memory.again = memory.is_attacking_again = 0
        memory.running = memory.waiting = 0
        for place in each_bit(effects.kits[side].remembered):
            trace = memory.traces[place]
            trace.strength = trace.rounds = trace.wait_rounds = trace.uses = trace.uses_this_round = 0


@inlined
def _lay_out_form(table: Table, pairing: Pairing, duel: Duel, side: int) -> None:
    kit, number = table.effects.kits[side], table.sides[side].form
    form, script = pairing.fighters[side].forms[number], pairing.fighters[side].scripts[number]
    kit.attack, kit.defence, kit.energies, kit.haki = form.attack, form.defence, form.energies, form.haki
    kit.out_at, kit.crew, kit.is_transformed = duel.out_at[side], script.crew, script.is_transformed
    kit.has_initiative, kit.card_crew = duel.first[0] == side and duel.first[1] == side, form.crew
    kit.grain = grain_of(duel.attacks[side])
    _empty(kit)
    if pairing.is_scripted | table.has_scripted_cards:  # a whole game brings no scripts to a plain fight
        table.effects.has_scripted_form |= script.is_scripted
        for place in range(script.length):
            kit.effects[place] = script.effects[place]
            kit.of_slot[script.effects[place].slot] |= 1 << place
            _file(table, duel, side, place)
    kit.abilities = kit.of_slot[0] | kit.of_slot[1]


@inlined
def _lay_out_cards(table: Table, duel: Duel, side: int) -> None:
    kit, hand = table.effects.kits[side], table.hands[side]
    for hand_place in each_bit(hand.held):
        start, card = card_start(hand_place), cards.number_at(hand, hand_place)
        script = table.card_scripts[card]
        for place in range(start, start + script.length * is_usable(table.cards[card], kit.haki, kit.card_crew, 0)):
            kit.effects[place] = script.effects[place - start]
            kit.effects[place].rule <<= start
            kit.effects[place].option <<= start
            kit.offered_at[script.offered] |= 1 << place
            _file(table, duel, side, place)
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
def _file(table: Table, duel: Duel, side: int, place: int) -> None:
    """Adds an effect to the sets that it belongs in."""
    kit = table.effects.kits[side]
    effect, bit = kit.effects[place], 1 << place
    effect.guess.gain = usual_gain(duel, side, effect)
    kit.at_moment[effect.when] |= bit
    kit.on_roll[OWN_ROLL] |= bit * has(_ON_OWN_ROLL, effect.do)
    kit.on_roll[ENEMY_ROLL] |= bit * has(_ON_ENEMY_ROLL, effect.do)
    for roll in range(2):
        kit.run_for_roll[roll] |= bit * (effect.span == _SPANS[roll])
        kit.wait_for_roll[roll] |= bit * (effect.wait_span == _SPANS[roll])
    kit.blocks |= bit * (effect.do == Do.BLOCKS)
    kit.strikes_first |= bit * (effect.do == Do.STRIKE_FIRST)
    kit.conditional |= bit * (effect.condition_count != 0)
    kit.fickle |= bit * (effect.is_fickle != 0)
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
def card_start(hand_place: int) -> int:
    return FIRST_CARD_PLACE + hand_place * MAX_CARD_EFFECTS


@inlined
def hand_place_of(place: int) -> int:
    return (place - FIRST_CARD_PLACE) // MAX_CARD_EFFECTS


@inlined
def of_card(hand_place: int) -> int:
    """The set of all the places that a card has."""
    return (1 << MAX_CARD_EFFECTS) - 1 << card_start(hand_place)
