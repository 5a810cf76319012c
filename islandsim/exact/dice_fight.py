"""A fight without cards. Each fighter's wounds then grow independently of the other's, so each is followed alone."""

import numpy as np

from islandsim.exact.rolls import pool_count, roll_out
from islandsim.exact.totals import (
    ENDS,
    ENERGIES_LEFT,
    FAINT,
    NEGLIGIBLE,
    OUT_OF_ROUNDS,
    ROUNDS,
    SOLVED,
    TOO_LARGE,
)
from islandsim.fights.match import Match
from islandsim.fights.pairing import duel_of, prepare
from islandsim.fights.records import FACES, MAX_ENERGIES, NOBODY
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, stored

_MOST_STEPS = 10**9  # about a second


class Defender(Record):
    """One fighter under the other's rolls."""

    energies: int
    out_at: int
    damage: Array = stored(np.float64, MAX_ENERGIES + 2)  # the chance of each, in one roll
    most_damage: int
    wounds: Array = stored(np.float64, MAX_ENERGIES + 1)  # the chance of still standing with so many
    stands: float
    energies_left: float  # their mean, counting 0 once out
    has_fallen: int  # in some fight so far


@kernel
def count_pools(match: Match) -> tuple[int, int]:
    """Prepares the pairing. Gives the pools of its largest roll, and of all its rolls together."""
    prepare(match.pairing, match.rules)
    largest = together = 0
    for form in range(match.pairing.fighters[0].form_count):
        for other in range(match.pairing.fighters[1].form_count):
            for side in range(2):
                attack = match.pairing.duels[duel_of(form, other)].attacks[side]
                pools = pool_count(attack.dice, attack.levels)
                largest, together = max(largest, pools), together + pools
    return largest, together


@kernel
def solve_dice_fight(match: Match, pools: Array, defenders: Array, totals: Array) -> int:
    """Adds to `totals` over every pair of plain forms and each side of the coin. The pairing must be prepared."""
    pairing, steps = match.pairing, 0
    for form in range(pairing.fighters[0].form_count):
        for other in range(pairing.fighters[1].form_count):
            duel, forms, share = pairing.duels[duel_of(form, other)], (form, other), 1.0
            for side in range(2):
                defender = defenders[side]
                defender.energies, defender.out_at = (
                    pairing.fighters[side].forms[forms[side]].energies,
                    duel.out_at[side],
                )
                roll_out(duel.attacks[1 - side], pools, defender.damage, defender.out_at)
                share *= chance_of_form(pairing.form_on_die[side], forms[side])
                share *= not pairing.fighters[side].scripts[forms[side]].is_scripted
            tosses = 1 + (duel.first[0] != duel.first[1])
            for coin in range(tosses if share else 0):
                for side in range(2):
                    _stand_up(defenders[side], match.starting_wounds[side])
                steps = _rounds(duel.first[coin], match.rules.round_limit, defenders, share / tosses, totals, steps)
    return SOLVED if steps <= _MOST_STEPS else TOO_LARGE


@inlined
def chance_of_form(form_on_die: Array, form: int) -> float:
    faces = 0
    for face in range(FACES):
        faces += form_on_die[face] == form
    return faces / FACES


@inlined
def _stand_up(defender: Defender, starting_wounds: int) -> None:
    for wounds in range(defender.out_at):
        defender.wounds[wounds] = wounds == starting_wounds
    defender.stands, defender.energies_left, defender.has_fallen = 1.0, defender.energies - starting_wounds, False
    defender.most_damage = defender.out_at
    while not defender.damage[defender.most_damage]:
        defender.most_damage -= 1


@inlined
def _rounds(first: int, limit: int, defenders: Array, share: float, totals: Array, steps: int) -> int:
    """Goes on until the fight is all but surely over, and each who can win has done so. Counts on from `steps`."""
    if not (defenders[0].most_damage or defenders[1].most_damage):
        totals[ENDS + NOBODY] += share
        return steps
    undecided = 1.0
    for _ in range(limit):
        totals[ROUNDS] += share * undecided
        awaited = False
        for turn in range(2):
            side = first ^ turn
            attacker, defender = defenders[side], defenders[1 - side]
            falls = _take_roll(defender)
            totals[ENDS + side] += share * falls * attacker.stands
            totals[ENERGIES_LEFT + side] += share * falls * attacker.energies_left
            awaited |= defender.most_damage > 0 and not defender.has_fallen
            steps += defender.out_at * (defender.most_damage + 1)
        undecided = defenders[0].stands * defenders[1].stands
        if (undecided < NEGLIGIBLE and not awaited) or not undecided or steps > _MOST_STEPS:
            break
    if undecided >= NEGLIGIBLE:
        totals[ENDS + NOBODY] += share * undecided
        totals[OUT_OF_ROUNDS] += share * undecided
    return steps


@inlined
def _take_roll(defender: Defender) -> float:
    """Gives the chance of falling to this very roll."""
    falls = 0.0
    for wounds in range(defender.out_at - 1, -1, -1):
        chance = defender.wounds[wounds]
        if chance:
            chance = max(chance, FAINT)
            defender.wounds[wounds] = chance * defender.damage[0]
            survived = min(defender.most_damage + 1, defender.out_at - wounds)
            for damage in range(1, survived):
                defender.wounds[wounds + damage] += chance * defender.damage[damage]
            for damage in range(survived, defender.most_damage + 1):
                falls += chance * defender.damage[damage]
    defender.stands = defender.energies_left = 0.0
    for wounds in range(defender.out_at):
        defender.stands += defender.wounds[wounds]
        defender.energies_left += defender.wounds[wounds] * (defender.energies - wounds)
    defender.stands = max(defender.stands, FAINT) if defender.stands else 0.0
    defender.has_fallen |= falls > 0
    return max(falls, FAINT) if falls else 0.0
