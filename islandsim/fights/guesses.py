"""What a careful player takes an effect to be worth. These are rules of thumb, and no rule of the game rests on them.

Python turns each effect into a multiple of one measure of a roll, and a fight then only looks that measure up.
"""

import math

from islandsim import abilities
from islandsim.abilities import ON_ENEMY_ROLL, Do, Rule, Shape, Span, Test, When
from islandsim.fights.dice import total_worth
from islandsim.fights.records import FACES, Attack, Duel
from islandsim.fights.scripts import FIXED_BY_THE_FORMS, Effect, Guess, Script
from simcore.jit.decorators import inlined, shared

_ENERGY, _MEAN_DIE, _BEST_DIE, _DICE, _BEST_ROLL, _MEAN_ROLL, _LUCK, _POOR_DICE = range(8)
_OF_A_USUAL_ROLL = 1.0, 1.5, 3.0, 6.0, 18.0, 9.0, 3.7, 4.0  # each measure, for 6 dice with `3 damage on 4+`
_ROUNDS = 4  # of a usual fight
_MOST_CUT = 0.8  # of a roll's mean

# The measure; the multiple of it, for each unit of the amount if the third is true; and the spread, over the roll's.
_FLAT = _ENERGY, 1.0, True, 0.0
_GUESSES = {
    **dict.fromkeys((Do.MORE_DICE, Do.ENEMY_LOSES_DICE), (_MEAN_DIE, 1.0, True, 0.0)),
    **dict.fromkeys((Do.REROLL, Do.REROLL_SOME_MISSES, Do.ENEMY_REROLLS), (_MEAN_DIE, 0.8, True, 0.0)),
    **dict.fromkeys((Do.ADD_TO_DICE, Do.SUBTRACT_FROM_DICE), (_BEST_ROLL, 1 / FACES, True, 0.0)),
    **dict.fromkeys((Do.GAIN_DEFENCE, Do.ENEMY_LOSES_DEFENCE), (_DICE, 1 / FACES, True, 0.0)),
    **dict.fromkeys((Do.REROLL_ALL, Do.ENEMY_REROLLS_ALL), (_LUCK, 0.4, False, 0.6)),
    **dict.fromkeys((Do.REROLL_ANY, Do.REROLL_MISSES, Do.ENEMY_REROLLS_HITS), (_POOR_DICE, 1.0, False, 0.5)),
    **dict.fromkeys((Do.DODGE, Do.TURN_DICE, Do.TURN_ENEMY_DICE, Do.MISS_TO_HIT), (_BEST_DIE, 0.6, True, 0.0)),
    **dict.fromkeys((Do.REROLL_FACES, Do.ENEMY_REROLLS_FACES, Do.EXPLODE), (_MEAN_ROLL, 1.0, False, 0.3)),
    **dict.fromkeys((Do.SAVE, Do.CANCEL_HITS), (_MEAN_ROLL, 1.0, False, 0.3)),
    **dict.fromkeys((Do.DOUBLE_DAMAGE, Do.NO_DAMAGE, Do.ATTACK_AGAIN, Do.SURVIVE), (_MEAN_ROLL, 1.0, False, 1.0)),
    **dict.fromkeys((Do.STRIKE_FIRST, Do.BLOCKS, Do.DAMAGE_CAP), (_MEAN_ROLL, 0.2, False, 0.5)),
    **dict.fromkeys((Do.HALF_DAMAGE, Do.HALF_ROUNDED_DOWN), (_MEAN_ROLL, 0.4, False, 0.5)),
    **dict.fromkeys((Do.TURN_FACES, Do.FACES_MISS), (_BEST_ROLL, 1.0, False, 0.3)),
    Do.IGNORE_FROM: (_MEAN_ROLL, 0.7, False, 1.0),
    Do.DAMAGE: (_DICE, 0.8, True, 0.0),
    Do.FEWER_DICE: (_MEAN_DIE, -1.0, True, 0.0),
    Do.LOSE_DEFENCE: (_DICE, -1 / FACES, True, 0.0),
    Do.NEAR_MISS_TO_HIT: (_BEST_DIE, 0.3, True, 0.0),
    Do.WEAKER_DICE: (_DICE, 0.5, True, 0.0),
    Do.TRIPLE_DAMAGE: (_MEAN_ROLL, 2.0, False, 2.0),
    Do.IGNORE_UP_TO: (_ENERGY, 0.3, True, 0.0),
    Do.ENEMY_SKIPS: (_MEAN_ROLL, 1.0, True, 0.0),
    Do.SKIP: (_MEAN_ROLL, -1.0, True, 0.0),
    Do.POISON: (_ENERGY, _ROUNDS / 2, True, 0.0),
    Do.LOSE: (_ENERGY, -1.0, True, 0.0),
}
_AS_GOOD_AS_ANY = 3  # dice to reroll
_GUARDS = ON_ENEMY_ROLL | {Do.HEAL, Do.SURVIVE, Do.LOSE, Do.ENEMY_SKIPS, Do.BLOCKS}
_TIMES_A_ROUND = {
    **dict.fromkeys((When.FIGHT_START, When.KNOCKED_OUT, When.MISS, When.ENEMY_MISS), 1 / _ROUNDS),
    **dict.fromkeys((When.HIT, When.HURT, When.OWN_DICE, When.ENEMY_DICE), 1 - 1 / _ROUNDS),
}
_NEVER_ENDS = {*FIXED_BY_THE_FORMS, Test.WEAKNESS}
_SELDOM_ENDS = {Test.WOUNDED, Test.BELOW_HALF, Test.ENERGIES_AT_MOST, Test.POISONED, Test.FROM_ROUND}


def pack_guess(guess: Guess, rule: Rule, effect: abilities.Effect) -> None:
    guess.measure, guess.multiple, guess.spread = _of_one_use(effect)
    guess.is_guard = effect.do in _GUARDS
    conditions = (*rule.conditions, *effect.conditions)
    guess.may_lapse = (rule.lasts is not None or rule.when in (When.FIGHT_START, When.KNOCKED_OUT)) or any(
        each.test not in _NEVER_ENDS and (each.negated or each.test not in _SELDOM_ENDS) for each in conditions
    )
    often = _TIMES_A_ROUND.get(rule.when, 1.0) * (0.5 if conditions or rule.price else 1) / len(rule.options)
    often *= float(rule.chance.odds * rule.chance.tries) if rule.chance else 1
    guess.times_a_round = min(often, rule.per_fight / _ROUNDS) if rule.per_fight else often


def rough_gain(effect: abilities.Effect) -> float:
    """In energies, from one use, whoever the fighters are."""
    measure, multiple, _ = _of_one_use(effect)
    return multiple * _OF_A_USUAL_ROLL[measure]


def _of_one_use(effect: abilities.Effect) -> tuple[int, float, float]:
    amount, do = effect.amount.plus + effect.amount.dice * (effect.amount.sides + 1) // 2, effect.do
    if do in (Do.REROLL, Do.ENEMY_REROLLS) and amount >= _AS_GOOD_AS_ANY:
        do = Do.REROLL_ANY
    measure, multiple, is_for_each, spread = _GUESSES.get(do, _FLAT)
    multiple *= amount if is_for_each else 1
    if effect.faces and do not in (Do.TURN_DICE, Do.TURN_ENEMY_DICE):
        multiple *= len(effect.faces) / FACES
    if effect.on:
        measure = _DICE if effect.on.shape in (Shape.FACES, Shape.HITS, Shape.MISSES) else measure
        multiple *= len(effect.on.faces) / FACES or 0.5
    if effect.lasts:
        multiple *= _ROUNDS - 1 if effect.lasts.span == Span.FIGHT else min(max(1, effect.lasts.rounds), _ROUNDS)
    return measure, multiple, spread


@inlined
def usual_amount(effect: Effect) -> int:
    """Dice count their mean, rounded down."""
    return int(effect.amount) + int(effect.dice) * (int(effect.sides) + 1) // 2


@shared
def usual_gain(duel: Duel, side: int, effect: Effect) -> float:
    """In energies, from one use."""
    guess = effect.guess
    roller = (side ^ int(guess.is_guard)) & 1
    dice, mean = duel.attacks[roller].dice, duel.attacks[roller].par / FACES
    best, spread = float(duel.extremes[roller, 0, 0].most_worth[0]), duel.damage_spread[roller, 0, 0]
    measures = (1.0, mean / dice, best, float(dice), dice * best, mean, spread, 0.45 * spread * math.sqrt(dice))
    return float(guess.multiple) * measures[guess.measure]


@inlined
def grain_of(attack: Attack) -> int:
    """If all hits are worth the same, a roll's damage comes in lumps of that size. Otherwise 1."""
    return total_worth(attack.die_of_level[1]) if attack.levels == 2 and not total_worth(attack.die_of_level[0]) else 1


@shared
def weigh_script(duel: Duel, side: int, script: Script) -> None:
    """Works what is not plain into the mean damage of each side, where a weakness card does not turn it off."""
    for place in range(script.length):
        effect = script.effects[place]
        gain = 0.0 if effect.is_plain else usual_gain(duel, side, effect) * float(effect.guess.times_a_round)
        for other in range(2):
            case = (1 - side, other, 0) if effect.guess.is_guard else (side, 0, other)
            change = max(-gain if effect.guess.is_guard else gain, -_MOST_CUT * duel.mean_damage[case])
            duel.mean_damage[case] += change
            duel.scripted_damage[case[0]] += change * (other == 0)
