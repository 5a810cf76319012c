"""The win rates that a card's initiative implies: those at which `ratings` would call its bounty fair."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from islandsim.studies.choice import Choice
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.ratings.measure import FAIR_WITHIN, Rated
from islandsim.studies.round_robin import RoundRobin, Standings
from islandsim.variant import Variant
from simcore.inputs.errors import InputError
from simcore.run.budget import Budget
from simcore.stats.ratings import DOUBLING

_FIGHTS = 2000  # for each pair, at most: the line rests on every pair, so it needs few of each
_LEEWAY = 0.06  # of a win rate, at least: near 0 or 100%, a wide gap in rating is one that no table would feel
_FEWEST = 3  # cards, for a line through them to mean anything


def implied_targets(study: RoundRobin | Fight, variant: Variant, budget: Budget, solving: bool) -> list[str]:
    """Among the chosen fighters, if they are enough to draw the line; or else by the line of the whole roster."""
    if isinstance(study, Fight):
        names = field = [variant.fighter_named(name) for name in (study.fighter, study.opponent)]
    else:
        names = study.choice.names(variant)
        field = Choice(only=study.against).names(variant) if study.against else names
    among_themselves = isinstance(study, RoundRobin) and len(names) >= _FEWEST
    choice = study.choice if isinstance(study, RoundRobin) and among_themselves else Choice()
    rated = None
    if len(set(names)) > 1:
        rated = _rated(Matchups(replace(study.conditions, wounds=()), choice, False), variant, budget, solving)
    if rated is None or not rated.can_judge:
        raise InputError(
            "To tell what strength an initiative implies takes two different fighters, from a roster of at least "
            f'three. Give a target, such as "win_rate.{names[0]}=45%..55%".'
        )
    return [
        _target(rated, name, others, among_themselves)
        for name in names
        if (others := [other for other in field if other != name])
    ]


def _rated(study: Matchups, variant: Variant, budget: Budget, solving: bool) -> Rated:
    played = replace(budget, games=min(budget.games or _FIGHTS, _FIGHTS), precision=None, exact=False)
    try:
        measured = study.measure([variant], replace(played, games=None, exact=True) if solving else played)
    except InputError:  # some fight is too large to solve
        measured = study.measure([variant], played)
    if measured.partial:
        raise KeyboardInterrupt
    return Rated(variant, Standings(variant, study.corners(variant), measured.samples[0]))


def _target(rated: Rated, name: str, others: Sequence[str], as_they_are: bool) -> str:
    """Against opponents as they are, or as their own initiative implies."""

    def fair(fighter: str) -> float:
        return rated.rating[fighter].value - rated.excess[fighter].value

    opponents = np.array([rated.rating[other].value if as_they_are else fair(other) for other in others])

    def wins(rating: float) -> float:
        return float(expit((rating - opponents) * math.log(2) / DOUBLING).mean())

    # Ratings know nothing of draws, or of who suits whom.
    seen = float(np.mean([rated.board.wins[name, other].value for other in others]))
    offset = seen - wins(rated.rating[name].value) if as_they_are else 0.0
    low, middle, high = (wins(fair(name) + way * FAIR_WITHIN) + offset for way in (-1, 0, 1))
    low, high = np.clip([min(low, middle - _LEEWAY), max(high, middle + _LEEWAY)], 0, 1).tolist()
    return f"win_rate.{name}={math.floor(1000 * low) / 10:g}%..{math.ceil(1000 * high) / 10:g}%"
