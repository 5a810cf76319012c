"""When a player spends a limited use, a token or a scripted card, and which side of an `or` they take.

Eager play takes the first chance that changes anything. Careful play takes a chance that gains more than the best of
the chances still to come may be expected to. A choice looks only at the wounds, the memories and the player's own hand.
"""

import math

from islandsim.abilities import COSTS, MAX_TOKENS, Do, Span
from islandsim.fights import cards
from islandsim.fights.card_play import CAREFUL
from islandsim.fights.cards import ENEMY_ROLLED, STRIKE, places_at
from islandsim.fights.guesses import usual_amount
from islandsim.fights.in_force import holding, in_force
from islandsim.fights.pairing import chance_to_deal, expected_roll
from islandsim.fights.records import FACES, Duel, Table
from islandsim.fights.scripts import ALWAYS, FIRST_CARD_PLACE, PILES_UP, PLAYED, Effect, has, set_of
from simcore.jit.bits import count_bits, each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared

_DECISIVE = 10_000.0  # energies
_COSTS = set_of(COSTS)
_HASTE = 0.5  # a fight is expected to go as if each roll were so many standard deviations above its mean


@shared
def takes_step(table: Table, duel: Duel, side: int, place: int, gain: int, damage: int) -> bool:
    """`gain` is in sixths of an energy. `damage` is the roll's so far, or 0 for a step on the dice."""
    if gain <= 0 or table.hands[side].card_play != CAREFUL:
        return gain > 0
    if damage:
        is_guard = table.effects.kits[side].effects[place].guess.is_guard
        left = _left(table, duel, side if is_guard else 1 - side)
        if damage >= left:
            return bool(is_guard)
        if not is_guard and FACES * damage + gain >= FACES * left:
            return True
    return gain >= FACES * _bar(table, duel, side, place, damage) - 0.001


@inlined
def _bar(table: Table, duel: Duel, side: int, place: int, damage: int) -> float:
    """The least gain, in energies, for which a careful player takes a step that does not decide the fight."""
    effect, uses = table.effects.kits[side].effects[place], _uses_to_place(table, side, place)
    chances = _rounds_to_come(table, duel) / uses if uses else 0.0
    bar = _other_use(table, duel, side, place, chances)
    if chances > 1:
        # Close to the best rule for stopping at one of so many draws from a bell curve.
        spread = float(effect.guess.spread) * duel.damage_spread[side ^ int(effect.guess.is_guard), 0, 0]
        later = float(effect.guess.gain) + spread * 1.5 * (chances - 2) / (chances + 1)
        # A step on the dice is chosen before the damage is known, so the roll that decides must not be let pass.
        bar = max(bar, later if damage else later * _chance_to_last(table, duel, uses))
    if effect.do == Do.REROLL_ALL:  # never of dice that are worth a knockout
        bar = max(bar, (duel.attacks[side].par + 1) / FACES - _left(table, duel, 1 - side))
    return float(bar)


@shared
def chosen_option(table: Table, duel: Duel, side: int, effects: int) -> int:
    """Of the effects of one rule that a moment has woken, those that the player takes; 0 to let the chance go by."""
    best, best_gain, first = 0, -math.inf, table.effects.kits[side].effects[lowest_bit(effects)]
    while effects:
        option = effects & table.effects.kits[side].effects[lowest_bit(effects)].option
        effects &= ~option
        gain = _gain_now(table, duel, side, option)
        if gain > best_gain:
            best, best_gain = option, gain if table.hands[side].card_play == CAREFUL else math.inf
    is_free = not first.per_fight | first.per_round | first.price
    return best if not best or is_free or _is_time(table, duel, side, best, best_gain) else 0


@shared
def wants_card(table: Table, duel: Duel, side: int, effects: int) -> bool:
    """Whether to play the card with these effects, at a moment at which it is offered."""
    at_once = effects & table.effects.kits[side].at_moment[PLAYED]
    effects = holding(table, side, at_once) | effects & ~at_once
    gain = _gain_now(table, duel, side, effects)
    return gain > -math.inf and _is_time(table, duel, side, effects, gain)


@shared
def _is_time(table: Table, duel: Duel, side: int, effects: int, gain: float) -> bool:
    """A deed is worth the same at any time, but for healing that would not fit."""
    if table.hands[side].card_play != CAREFUL:
        return True
    place = lowest_bit(effects)
    effect, uses = table.effects.kits[side].effects[place], _uses_to_place(table, side, place)
    chances = _rounds_to_come(table, duel) / uses if uses else 0.0
    is_wasted = effect.do == Do.HEAL and usual_amount(effect) > table.sides[side].wounds and gain < _DECISIVE
    return gain > 0 and gain >= _other_use(table, duel, side, place, chances) and not (is_wasted and chances > 1)


@shared
def _gain_now(table: Table, duel: Duel, side: int, effects: int) -> float:
    """In energies. Minus infinity, if these effects would change nothing, or bring a cost and not what it pays for."""
    gain, has_changed, are_all_costs = 0.0, False, True
    for place in each_bit(effects):
        effect = table.effects.kits[side].effects[place]
        is_for_later = effect.when != PLAYED and _is_in_hand(table, side, place)
        are_all_costs &= has(_COSTS, effect.do) != 0
        if is_for_later or changes_anything(table, duel, side, place):
            gain += float(effect.guess.gain) if is_for_later else _gain_of(table, duel, side, effect)
            has_changed |= not has(_COSTS, effect.do)
    return gain if has_changed or (effects and are_all_costs) else -math.inf


@shared
def changes_anything(table: Table, duel: Duel, side: int, place: int) -> bool:
    effect, memory = table.effects.kits[side].effects[place], table.effects.memories[side]
    if effect.span:
        piles_up = effect.span != Span.ROUNDS and has(PILES_UP, effect.do) != 0
        return piles_up or not has(memory.running, place)
    if effect.do == Do.HEAL:
        return table.sides[side].wounds > 0
    if effect.do == Do.SURVIVE:
        return _left(table, duel, side) <= 0
    if effect.do == Do.ATTACK_AGAIN:
        return not memory.is_attacking_again
    return effect.do != Do.GAIN_TOKENS or memory.tokens < MAX_TOKENS


@inlined
def _gain_of(table: Table, duel: Duel, side: int, effect: Effect) -> float:
    amount, left = usual_amount(effect), _left(table, duel, side)
    if effect.do == Do.SURVIVE or (effect.do == Do.HEAL and left <= 0):
        return 2 * _DECISIVE + amount
    if effect.do == Do.HEAL:
        return _worth_of_energies(left, min(amount, table.sides[side].wounds), table.effects.kits[1 - side].grain)
    if effect.do == Do.DEAL:
        after = _left(table, duel, 1 - side) - amount
        return _worth_of_energies(after, amount, table.effects.kits[side].grain) if after > 0 else _DECISIVE
    return -_DECISIVE if effect.do == Do.LOSE and amount >= left else float(effect.guess.gain)


@inlined
def _worth_of_energies(left: int, more: int, grain: int) -> float:
    """Where damage comes in lumps, they count most if it takes one more lump to get through them."""
    return (more + grain * ((left + more - 1) // grain - (left - 1) // grain)) / 2


@inlined
def _uses_to_place(table: Table, side: int, place: int) -> int:
    """How many uses the player has yet to find the best time for; 0 if waiting gains nothing."""
    effect, memory = table.effects.kits[side].effects[place], table.effects.memories[side]
    if effect.guess.may_lapse:
        return 0
    if _is_in_hand(table, side, place):
        return 1
    uses = int(effect.per_fight - memory.traces[lowest_bit(effect.rule)].uses)
    return min(uses or MAX_TOKENS, memory.tokens // effect.price) if effect.price else uses


@inlined
def _rounds_to_come(table: Table, duel: Duel) -> float:
    """This one included."""
    return min(_blows_to_fall(table, duel, 0), _blows_to_fall(table, duel, 1)) + 0.5


@inlined
def _blows_to_fall(table: Table, duel: Duel, side: int) -> float:
    blow = duel.mean_damage[1 - side, 0, 0] + _HASTE * duel.damage_spread[1 - side, 0, 0]
    return float(_left(table, duel, side) / (blow + table.effects.memories[side].poison))


@inlined
def _chance_to_last(table: Table, duel: Duel, rolls: int) -> float:
    """That both still stand after so many rolls by each."""
    chance = 1.0
    for side in range(2):
        chance *= 1 - chance_to_deal(expected_roll(duel, side, 0, 0), _left(table, duel, 1 - side), rolls)
    return chance


@inlined
def _other_use(table: Table, duel: Duel, side: int, place: int, chances: float) -> float:
    """What the same use, tokens or card play may be expected to gain if they are kept for something else."""
    kit, best = table.effects.kits[side], 0.0
    effect = kit.effects[place]
    if _is_in_hand(table, side, place):
        playable = table.hands[side].playable
        kept = count_bits(places_at(STRIKE, playable) | places_at(ENEMY_ROLLED, playable))
        return _DECISIVE / 2 if cards.plays_left(table, side) <= kept else 0.0
    others = effect.rule & ~effect.option | (kit.priced & ~effect.rule if effect.price and chances > 1 else 0)
    for each in each_bit(in_force(table, side, others)):
        other = kit.effects[each]
        if other.rule != effect.rule:
            best = max(best, float(other.guess.gain) * effect.price / other.price)
        elif _comes_later(table, duel, side, other, effect):
            best = max(best, float(other.guess.gain))
    return best


@inlined
def _comes_later(table: Table, duel: Duel, side: int, other: Effect, effect: Effect) -> bool:
    """Whether the other side of an `or` will have its turn in this round."""
    roller = side ^ int(effect.guess.is_guard)
    if other.guess.is_guard == effect.guess.is_guard:
        return other.when == ALWAYS and (effect.when != ALWAYS or other.step > effect.step)
    is_at_once = other.when == effect.when and effect.when != ALWAYS
    return not is_at_once and roller == table.first and _blows_to_fall(table, duel, 1 - roller) > 1


@inlined
def _is_in_hand(table: Table, side: int, place: int) -> bool:
    return place >= FIRST_CARD_PLACE and not has(table.effects.memories[side].waiting, place)


@inlined
def _left(table: Table, duel: Duel, side: int) -> int:
    """The damage that would put this side out."""
    return int(duel.out_at[side] - table.sides[side].wounds)
