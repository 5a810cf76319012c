"""The chance of each fighter against each other, at any wounds: exact for the dice and abilities, without cards.

Each fighter's wounds grow independently of the other's, so each is followed alone, from every start at once.
"""

import math

import numpy as np

from islandsim.exact.dice_fight import chance_of_form
from islandsim.exact.rolls import roll_out
from islandsim.kernel.pairing import duel_of, prepare
from islandsim.kernel.records import FACES, MAX_ENERGIES, Duel
from islandsim.modes.pieces import STATES, Lore
from islandsim.modes.players.chances import CERTAIN, level_of, place_of
from islandsim.modes.state import Game
from simcore.jit.decorators import inlined, kernel
from simcore.jit.records import Array, Record, stored

_MOST_LEVELS = 32
_MOST_ROUNDS = 60  # a fight that lasts longer counts as won by neither
_SETTLED = 0.1 / CERTAIN


class _Target(Record):
    """One fighter under the other's rolls."""

    damage: Array = stored(np.float64, MAX_ENERGIES + 2)  # the chance of each, in one roll
    stands: Array = stored(np.float64, MAX_ENERGIES + 1)  # after the rolls so far, by the wounds at the start
    starts: Array = stored(np.int64, _MOST_LEVELS)  # the wounds that stand for each level
    levels: int
    before: Array = stored(np.float64, _MOST_LEVELS)  # `stands`, by level, before the latest roll
    after: Array = stored(np.float64, _MOST_LEVELS)
    wins: Array = stored(np.float64, _MOST_LEVELS, _MOST_LEVELS)  # by own level and the enemy's


def work_out_odds(game: Game, cast: int, most_dice: int) -> None:
    """For the first `cast` of the game's fighters."""
    game.lore.cast = cast
    game.lore.levels = min(_MOST_LEVELS, STATES // cast)
    _all_pairs(game, np.empty(math.comb(most_dice + FACES, FACES)), _Target.array(2))


@kernel
def _all_pairs(game: Game, pools: Array, targets: Array) -> None:
    lore, pairing = game.lore, game.pairing
    for fighter in range(lore.cast):
        for enemy in range(fighter + 1):
            pair = fighter, enemy
            for side in range(2):
                pairing.fighters[side] = game.pieces.fighters[pair[side]]
                _choose_starts(targets[side], game.pieces.characters[pair[side]].most_wounds, lore.levels)
            prepare(pairing, game.rules)
            for form in range(pairing.fighters[0].form_count):
                for other in range(pairing.fighters[1].form_count):
                    share = chance_of_form(pairing.form_on_die[0], form) * chance_of_form(pairing.form_on_die[1], other)
                    _add_duel(pairing.duels[duel_of(form, other)], share, pools, targets)
            for side in range(2):
                _store(lore, pair[side], pair[1 - side], targets[side], targets[1 - side].levels)


@inlined
def _choose_starts(target: _Target, most_wounds: int, levels: int) -> None:
    """Each level stands for the fewest wounds that it holds."""
    target.levels = min(levels, most_wounds + 1)
    for wounds in range(most_wounds, -1, -1):
        target.starts[level_of(wounds, most_wounds, levels)] = wounds
    for level in range(target.levels):
        for other in range(levels):
            target.wins[level, other] = 0.0


@inlined
def _add_duel(duel: Duel, share: float, pools: Array, targets: Array) -> None:
    for side in range(2):
        target = targets[side]
        roll_out(duel.attacks[1 - side], pools, target.damage[: duel.out_at[side] + 1])
        for wounds in range(duel.out_at[side]):
            target.stands[wounds] = 1.0
    for _ in range(_MOST_ROUNDS):
        for side in range(2):
            _take_roll(targets[side], duel.out_at[side])
        for side in range(2):
            me, enemy = targets[side], targets[1 - side]
            strikes_first = (int(duel.first[0] == side) + int(duel.first[1] == side)) / 2
            for level in range(me.levels):
                stands = share * (strikes_first * me.before[level] + (1 - strikes_first) * me.after[level])
                for other in range(enemy.levels):
                    me.wins[level, other] += stands * (enemy.before[other] - enemy.after[other])
        if targets[0].stands[0] * targets[1].stands[0] < _SETTLED:
            break


@inlined
def _take_roll(target: _Target, out_at: int) -> None:
    for level in range(target.levels):
        target.before[level] = target.stands[target.starts[level]]
    for wounds in range(out_at):
        stands = 0.0
        for damage in range(out_at - wounds):
            stands += target.damage[damage] * target.stands[wounds + damage]
        target.stands[wounds] = stands
    for level in range(target.levels):
        target.after[level] = target.stands[target.starts[level]]


@inlined
def _store(lore: Lore, fighter: int, enemy: int, me: _Target, enemy_levels: int) -> None:
    for level in range(me.levels):
        for other in range(enemy_levels):
            lore.odds[place_of(lore, fighter, level, enemy, other)] = int(CERTAIN * me.wins[level, other] + 0.5)
