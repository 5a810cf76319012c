"""A round between two forms, with only those effects that hold all fight long and need no choice.

The kernels' pieces run as plain Python here, so that explaining a sampled fight compiles no solver of scripts.
"""

import numpy as np

from islandsim.exact.rolls import damage_chances
from islandsim.exact.scripted.agenda import Walk
from islandsim.exact.scripted.attacks import read_roll
from islandsim.exact.scripted.plans import plan_on_table
from islandsim.exact.scripted.roll_tree import packed_tree
from islandsim.exact.scripted.turns import first_attacker
from islandsim.fights.kits import lay_out_effects
from islandsim.fights.match import Match
from islandsim.fights.pairing import duel_of
from simcore.jit.records import Array
from simcore.run.tally import copy_of


def usual_damage(prepared: Match, forms: tuple[int, int], roller: int) -> Array:
    """The chance of each damage of a roll, from 0."""
    if not _is_scripted(prepared, forms):
        return damage_chances(prepared.pairing.duels[duel_of(*forms)].attacks[roller])
    match, walk = _laid_out(prepared, forms), Walk.new()
    read_roll(match, walk, roller, 0)
    walk.roll.offered[:] = walk.roll.watching[:] = 0
    branches, _ = packed_tree(plan_on_table(match, walk.roll))
    chances: Array = np.bincount(branches["damage"], branches["chance"]) / branches["chance"].sum()
    return chances


def chance_to_start(prepared: Match, forms: tuple[int, int], side: int) -> float:
    firsts = prepared.pairing.duels[duel_of(*forms)].first.tolist()
    if _is_scripted(prepared, forms):
        match = _laid_out(prepared, forms)
        firsts = [first_attacker(match, first) for first in firsts]
    return float(firsts.count(side) / len(firsts))


def _is_scripted(match: Match, forms: tuple[int, int]) -> bool:
    return any(fighter.scripts[form].is_scripted for fighter, form in zip(match.pairing.fighters, forms, strict=True))


def _laid_out(prepared: Match, forms: tuple[int, int]) -> Match:
    match: Match = copy_of(prepared)
    for side, form in zip(match.sides, forms, strict=True):
        side.form = form
    lay_out_effects(match, match.pairing, match.pairing.duels[duel_of(*forms)])
    for kit in match.effects.kits:
        kit.abilities &= ~kit.fickle
    return match
