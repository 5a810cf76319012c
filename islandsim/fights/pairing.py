"""What can be worked out before a die is rolled: which abilities count, and what each face is worth.

With it comes a careful player's estimate of each roll, on which no rule depends.
"""

import math
from typing import NamedTuple

from islandsim.fights.dice import MOST_DICE, list_throws, one_die
from islandsim.fights.guesses import weigh_script
from islandsim.fights.records import (
    BASE_INITIATIVE,
    BELOW_ZERO,
    FACES,
    MAX_DAMAGE,
    SLOTS,
    Attack,
    Duel,
    Extremes,
    Form,
    Pairing,
    Rules,
    Side,
)
from simcore.jit.decorators import inlined, shared

_BOTH_SLOTS = 2**SLOTS - 1

# Throwing a bell curve again whenever it falls on one side of its mean moves it, and narrows it, by so much.
_REROLL_SHIFT, _REROLL_NARROWING = 0.4, 0.83
_LEAST_SPREAD = 0.25
_LEAST_MEAN = 0.01


@shared
def prepare(pairing: Pairing, rules: Rules) -> None:
    """Works out the duel of each pair of the two fighters' forms."""
    prepare_forms(pairing)
    for form in range(pairing.fighters[0].form_count):
        for other in range(pairing.fighters[1].form_count):
            prepare_duel(pairing.duels[duel_of(form, other)], pairing, (form, other), rules)


@inlined
def prepare_forms(pairing: Pairing) -> None:
    """All but the duels."""
    pairing.preparations += 1
    pairing.is_scripted = pairing.fighters[0].is_scripted | pairing.fighters[1].is_scripted
    for place in range(len(pairing.altered_for)):
        pairing.altered_for[place] = -1
    for side in range(2):
        fighter = pairing.fighters[side]
        for form in range(fighter.form_count):
            for face in range(max(1, fighter.forms[form].transformation), FACES + 1):
                pairing.form_on_die[side, face - 1] = form


@inlined
def duel_of(form: int, other: int) -> int:
    return form * FACES + other


@inlined
def prepare_duel(duel: Duel, pairing: Pairing, forms: tuple[int, int], rules: Rules) -> None:
    lead = 0
    for side in range(2):
        fighter = pairing.fighters[side]
        form, enemy = fighter.forms[forms[side]], pairing.fighters[1 - side].forms[forms[1 - side]]
        _prepare_rolls(duel, side, form, enemy)
        duel.out_at[side] = form.energies + (rules.knockout == BELOW_ZERO)
        initiative = fighter.forms[0].initiative if rules.initiative_from == BASE_INITIATIVE else form.initiative
        lead += -initiative if side else initiative
    for coin in range(2):
        duel.first[coin] = coin if lead == 0 else int(lead < 0)
    for side in range(2 * pairing.is_scripted):
        weigh_script(duel, side, pairing.fighters[side].scripts[forms[side]])


@inlined
def _prepare_rolls(duel: Duel, side: int, form: Form, enemy: Form) -> None:
    """Estimates the roll with either fighter weakened. The usual roll comes last, and stays in the duel."""
    duel.has_sure_damage[side] = duel.best_answer[side] = duel.scripted_damage[side] = 0
    for weakened in range(1, -1, -1):
        for enemy_weakened in range(1, -1, -1):
            prepare_attack(duel.attacks[side], form, enemy, (weakened, enemy_weakened), (0, 0))
            case = side, weakened, enemy_weakened
            duel.mean_damage[case], duel.damage_spread[case] = estimate_roll(duel.attacks[side])
            _find_extremes(duel.extremes[case], duel.attacks[side])
            duel.has_sure_damage[side] |= duel.extremes[case].least_worth[0] > 0


@inlined
def _find_extremes(extremes: Extremes, attack: Attack) -> None:
    """Each pip rules out the lowest face that is left."""
    extremes.dice, extremes.dodge, extremes.less_damage = attack.dice_due, attack.dodge, attack.less_damage
    least = most = attack.worth[FACES - 1]
    for pips in range(FACES - 1, -1, -1):
        least, most = min(least, attack.worth[pips]), max(most, attack.worth[pips])
        extremes.least_worth[pips], extremes.most_worth[pips] = least, most


@inlined
def alter_attack(pairing: Pairing, side: int, me: Side, enemy: Side, boost: tuple[int, int]) -> int:
    """The place in `altered_attacks` of this side's roll, as weakness cards and boosts have changed it."""
    # Neighbouring forms have places of their own, so that a transformation seldom puts a roll out.
    place = 8 * ((me.form ^ enemy.form) & 1) + 4 * side + 2 * (me.weakened > 0) + (enemy.weakened > 0)
    wanted = (boost[1] * MOST_DICE + boost[0]) * FACES * FACES + duel_of(me.form, enemy.form)
    if pairing.altered_for[place] != wanted:
        pairing.altered_for[place] = wanted
        form, enemy_form = pairing.fighters[side].forms[me.form], pairing.fighters[1 - side].forms[enemy.form]
        prepare_attack(pairing.altered_attacks[place], form, enemy_form, (me.weakened, enemy.weakened), boost)
    return place


@shared
def prepare_attack(attack: Attack, form: Form, enemy: Form, weakened: tuple[int, int], boost: tuple[int, int]) -> None:
    """`weakened` tells of the attacker and the defender; `boost` is the dice and the pips that cards add."""
    attacking = _active_slots(weakened[0], enemy, weakened[1])
    defending = _active_slots(weakened[1], form, weakened[0])
    dice, pips, defence = form.attack + boost[0], boost[1], enemy.defence
    attack.reroll_all = attack.reroll = 0
    attack.enemy_rerolls_all = attack.enemy_rerolls_any = attack.dodge = attack.less_damage = 0
    for slot in range(SLOTS):
        if attacking >> slot & 1:
            ability = form.abilities[slot]
            dice += ability.more_dice
            pips += ability.add_to_dice
            defence -= ability.enemy_loses_defence
            attack.reroll_all += ability.reroll_all
            attack.reroll += ability.reroll
        if defending >> slot & 1:
            ability = enemy.abilities[slot]
            dice -= ability.enemy_loses_dice
            attack.enemy_rerolls_all += ability.enemy_rerolls_all
            attack.enemy_rerolls_any += ability.enemy_rerolls_any
            attack.dodge += ability.dodge
            attack.less_damage += ability.less_damage
    attack.dice, attack.dice_due = max(1, dice), dice
    rerolls = attack.reroll_all | attack.reroll | attack.enemy_rerolls_all | attack.enemy_rerolls_any
    attack.is_plain = not rerolls | attack.dodge | attack.less_damage
    for face in range(FACES):
        attack.worth[face] = _worth(min(face + 1 + pips, FACES), form, attacking, defence)
    _sort_into_levels(attack)
    list_throws(attack)


@inlined
def _active_slots(weakened: int, enemy: Form, enemy_weakened: int) -> int:
    """A weakness card turns off both abilities, blocks too. A block works even from a blocked slot."""
    blocked = 0 if enemy_weakened else enemy.abilities[0].blocks | enemy.abilities[1].blocks
    return 0 if weakened else _BOTH_SLOTS & ~blocked


@inlined
def _worth(face: int, form: Form, active_slots: int, defence: int) -> int:
    """The largest damage ability that matches, whatever the defence; otherwise 1 if the face reaches the defence."""
    damage = 0
    for slot in range(SLOTS):
        if active_slots >> slot & 1:
            damage = max(damage, form.abilities[slot].damage[face])
    return damage if damage else int(face >= defence)


@inlined
def _sort_into_levels(attack: Attack) -> None:
    all_faces = 0
    for face in range(FACES):
        all_faces += attack.worth[face]
    attack.par = attack.dice * all_faces
    attack.levels = attack.poor_levels = attack.first_good_level = 0
    worth, best = _next_worth(attack, -1), 0
    while worth <= MAX_DAMAGE:
        die = one_die(attack.levels, worth)
        attack.die_of_level[attack.levels] = die
        for face in range(FACES):
            if attack.worth[face] == worth:
                attack.die_showing[face] = die
        attack.levels += 1
        attack.poor_levels += FACES * worth < all_faces
        attack.first_good_level += FACES * worth <= all_faces
        worth, best = _next_worth(attack, worth), worth
    attack.can_hurt = (attack.dice - attack.dodge) * best > attack.less_damage


@inlined
def _next_worth(attack: Attack, above: int) -> int:
    least = MAX_DAMAGE + 1
    for face in range(FACES):
        if attack.worth[face] > above:
            least = min(least, attack.worth[face])
    return least


class RollEstimate(NamedTuple):
    mean: float  # 0 just when the roll cannot hurt
    spread: float


@inlined
def expected_roll(duel: Duel, side: int, weakened: int, enemy_weakened: int) -> RollEstimate:
    case = side, 1 if weakened > 0 else 0, 1 if enemy_weakened > 0 else 0
    return RollEstimate(duel.mean_damage[case], duel.damage_spread[case])


@shared
def estimate_roll(attack: Attack) -> RollEstimate:
    """The rough mean and standard deviation of a roll's damage, by a normal approximation."""
    dice, die = attack.dice, attack.par / (FACES * attack.dice)
    squares = shortfall = 0.0
    poor_faces = best = 0
    for face in range(FACES):
        worth = attack.worth[face]
        squares += (worth - die) ** 2 / FACES
        shortfall += max(0.0, die - worth) / FACES
        poor_faces += worth < die
        best = max(best, worth)
    mean, spread = dice * die, math.sqrt(dice * squares)
    if attack.reroll_all:
        mean, spread = mean + _REROLL_SHIFT * spread, _REROLL_NARROWING * spread
    if attack.reroll and poor_faces:
        mean += min(dice, attack.reroll * FACES / poor_faces) * shortfall
    if attack.enemy_rerolls_all:
        mean, spread = mean - _REROLL_SHIFT * spread, _REROLL_NARROWING * spread
    if attack.enemy_rerolls_any:
        mean -= dice * shortfall  # the good faces lie as far above the mean as the poor ones below it
    kept = max(0, dice - attack.dodge)
    mean = max(mean - attack.dodge * best, mean * (kept / dice) ** 2) - attack.less_damage
    return RollEstimate(max(mean, _LEAST_MEAN) if attack.can_hurt else 0.0, max(spread, _LEAST_SPREAD))


@inlined
def chance_to_deal(roll: RollEstimate, damage: float, rolls: int) -> float:
    """The chance of at least so much damage in so many rolls. A cubic stands in for the normal curve, for speed."""
    lead = (rolls * roll.mean - damage + 0.5) / (2.2 * math.sqrt(rolls) * roll.spread)
    lead = min(1.0, max(-1.0, lead))
    return 0.5 + lead * (0.75 - 0.25 * lead * lead)
