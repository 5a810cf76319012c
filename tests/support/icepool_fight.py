"""A fight without cards or rerolls, written with icepool, for the tests and the benchmark."""

import icepool


def chance_to_win(first, second):
    """Of the one who strikes first. Each is given as dice, the worth of each face, and energies."""
    rolls = [dice @ icepool.Die(worths) for dice, worths, _ in (first, second)]

    # One attack to a step, which icepool solves sooner than whole rounds.
    def attack(side, energies, enemy_energies):
        if energies == 0:
            return side, energies, enemy_energies
        return rolls[side].map(lambda damage: (1 - side, max(0, enemy_energies - damage), energies))

    ends = icepool.Die([(0, first[2], second[2])]).map(attack, star=True, repeat="inf")
    return float(ends.marginals[0].probability(1))
