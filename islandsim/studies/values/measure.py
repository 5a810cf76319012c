"""What each change is worth: each version of a fighter meets the unchanged field, on the same luck.

Luck is keyed by the priced fighter and then the opponent, so A's fights against B are not B's against A. All cells are
thus independent, and their variances add. Intervals are Student's t.
"""

import functools
import hashlib
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.exact.solver import solve_fight
from islandsim.fights.match import FightRow, play_fights
from islandsim.studies.pairs import WIN_RATES
from islandsim.studies.values import changes
from islandsim.studies.values.changes import (
    A_HAKI,
    FIGURE,
    KINDS,
    THREE_ENERGIES,
    WEAKNESS,
    Change,
    LeftOut,
    PricedItem,
    Version,
)
from simcore.inputs.names import fold
from simcore.jit.records import Array
from simcore.jit.streams import luck_key
from simcore.run.budget import Budget, next_look
from simcore.run.tally import Setup, Tally
from simcore.stats.estimates import LEVEL, Estimate, Student, Verdict, mean_of, verdict
from simcore.stats.samples import Cell, Played, Sample
from simcore.study import Case, Facts, play_cases

Worths = dict[PricedItem, dict[str, Estimate]]  # by thing, then by fighter

LEAST_SHOWN = 0.0005  # less than this is written as 0.0%
MOST_NAMED = 3  # things in a sentence
_RANKED_KINDS = [kind for kind in KINDS if kind not in (FIGURE, changes.TRANSFORMATION)]
_WIN = WIN_RATES[0]  # the priced fighter is always on the first side


@dataclass(frozen=True)
class Measured:
    worths: Worths
    games: int = 0  # the fewest for any version against any opponent
    partial: bool = False


@dataclass(frozen=True, eq=False)
class _Trial:
    """The changes that start from one version of a fighter."""

    fighter: str
    changes: Sequence[Change]
    versions: Sequence[Combatant]  # the start, then the end of each change
    opponents: Sequence[Combatant]


@dataclass(frozen=True)
class _Gains:
    """What one change adds to the win chance against each opponent, and the variance of each of those."""

    means: Array
    variances: Array
    games: int


class Trials:
    """The fights that price these changes, by fighter."""

    def __init__(
        self,
        variant: Variant,
        combatants: Mapping[str, Combatant],
        changes: Mapping[str, Sequence[Change]],
        most_opponents: int | None = None,
        seed: int = 0,
    ) -> None:
        """In a field of more than `most_opponents`, each fighter meets so many, drawn by the seed."""
        self.opponents = min(len(combatants) - 1, most_opponents or len(combatants))
        self.is_whole_field = self.opponents == len(combatants) - 1
        self._trials: list[_Trial] = []
        self._idle: list[tuple[PricedItem, str]] = []
        self._forms = dict(variant.fighters)
        no_cards = all(combatant.hand == () for combatant in combatants.values())
        for name, its_changes in changes.items():
            by_start: dict[Version, list[Change]] = defaultdict(list)
            for change in its_changes:
                if no_cards and change.thing.kind in (A_HAKI, WEAKNESS):  # they act through cards alone
                    self._idle.append((change.thing, name))
                else:
                    by_start[change.start].append(change)
            opponents = self._drawn([each for each in combatants.values() if each.name != name], name, seed)
            for start, group in by_start.items():
                versions = [self._corner(combatants[name], each) for each in (start, *(change.end for change in group))]
                self._trials.append(_Trial(name, group, versions, opponents))
        self._packer = variant.packer.among(self._forms)
        self._identities: dict[_Trial, bytes] = {}
        self._cells = [(trial, opponent) for trial in self._trials for opponent in trial.opponents]

    @property
    def cases(self) -> int:
        """Each is one version against one opponent."""
        return sum(len(trial.versions) * len(trial.opponents) for trial in self._trials)

    def measure(self, budget: Budget) -> Measured:
        """A precision is asked of each fighter's values, not of each opponent's share in them."""
        if budget.exact:
            return self._solve(budget)
        measured = self._play(replace(budget, games=budget.games or next_look(0), precision=None))
        while budget.precision and not measured.partial:
            margins = (each.margin for worths in measured.worths.values() for each in worths.values())
            if (excess := max(margins, default=0) / budget.precision) <= 1:
                break
            games = max(next_look(measured.games), int(1.1 * measured.games * excess**2))
            measured = self._play(replace(budget, games=games, precision=None))
        return measured

    def _drawn(self, others: list[Combatant], name: str, seed: int) -> list[Combatant]:
        if self.is_whole_field:
            return others
        luck = np.random.RandomState(luck_key(seed, ("values", fold(name))) % 2**32)
        return [others[place] for place in luck.permutation(len(others))[: self.opponents]]

    def _corner(self, combatant: Combatant, version: Version) -> Combatant:
        name = f"\n{len(self._forms)}"  # no fighter can be called so
        self._forms[name] = version.forms
        return replace(combatant, name=name, hand=version.hand)

    def _setups(self, trial: _Trial, opponent: Combatant) -> list[Setup]:
        blank, patches = self._packer.blank, self._packer.patches
        return [Setup(play_fights, blank, FightRow, solve_fight, patches((each, opponent))) for each in trial.versions]

    def _identity(self, trial: _Trial, opponent: Combatant) -> bytes:
        if trial not in self._identities:
            self._identities[trial] = hashlib.sha256(b"".join(map(self._packer.identity, trial.versions))).digest()
        return self._identities[trial] + self._packer.identity(opponent)

    def _samples(self, budget: Budget) -> tuple[list[list[list[Sample]]], bool]:
        """By trial, opponent and version; and whether Ctrl-C cut the run short."""
        unchanged = {trial: [not place for place in range(len(trial.versions))] for trial in self._trials}
        cases = [
            Case(
                Cell({}, ("values", fold(trial.fighter), fold(opponent.name)), (_WIN,)),
                functools.partial(self._setups, trial, opponent),
                unchanged[trial],
                identity=functools.partial(self._identity, trial, opponent),
            )
            for trial, opponent in self._cells
        ]
        samples, partial = play_cases(cases, budget)
        return [samples[start : start + self.opponents] for start in range(0, len(samples), self.opponents)], partial

    def _solve(self, budget: Budget) -> Measured:
        worths = self._idle_worths()
        for trial, by_opponent in zip(self._trials, self._samples(budget)[0], strict=True):
            wins = np.array([[sample[_WIN.name].value for sample in versions] for versions in by_opponent])
            for change, gain in zip(trial.changes, (wins[:, 1:] - wins[:, :1]).mean(axis=0), strict=True):
                worths[change.thing][trial.fighter] = Estimate.known(_sign(change) * float(gain) + 0.0)
        return Measured(dict(worths))

    def _play(self, budget: Budget) -> Measured:
        samples, partial = self._samples(budget)
        gains: dict[PricedItem, dict[str, _Gains]] = defaultdict(dict)
        for trial, by_opponent in zip(self._trials, samples, strict=True):
            tallies = [cast(Played, versions[0]).tally for versions in by_opponent]
            for change, each in zip(trial.changes, _gains(trial, tallies), strict=True):
                gains[change.thing][trial.fighter] = each
        worths = self._idle_worths()
        for thing, by_fighter in gains.items():
            largest = max(float(abs(each.means).max()) for each in by_fighter.values())
            for name, each in by_fighter.items():
                worths[thing][name] = _of_whole_field(each) if self.is_whole_field else _of_drawn_field(each, largest)
        fewest = min((versions[0].games for by_opponent in samples for versions in by_opponent), default=0)
        return Measured(dict(worths), fewest, partial)

    def _idle_worths(self) -> Worths:
        worths: Worths = defaultdict(dict)
        for thing, name in self._idle:
            worths[thing][name] = Estimate.known(0.0)
        return worths


def _sign(change: Change) -> int:
    return -1 if change.takes_away else 1


def _gains(trial: _Trial, tallies: Sequence[Tally]) -> list[_Gains]:
    games = np.array([tally.games for tally in tallies], float)
    terms = [(version, _WIN.column) for version in range(len(trial.versions))]
    wins = np.array([[tally.total(term) for tally in tallies] for term in terms])
    both_win = np.array([[tally.total(term, terms[0]) for tally in tallies] for term in terms])
    means, differing = (wins - wins[0]) / games, (wins + wins[0] - 2 * both_win) / games
    variances = np.where(games > 1, (differing - means**2) / np.maximum(games - 1, 1), differing)
    return [
        _Gains(_sign(change) * means[place], variances[place], int(games.sum()))
        for place, change in enumerate(trial.changes, start=1)
    ]


def _of_whole_field(gains: _Gains) -> Estimate:
    """As in `simcore.stats.intervals`, a little is added for fights too rare to have been seen."""
    opponents = len(gains.means)
    return _estimate(gains, gains.variances.sum() / opponents**2, gains.games - opponents, 1 / gains.games)


def _of_drawn_field(gains: _Gains, largest: float) -> Estimate:
    """Opponents differ, and one who was not met may show as large a gain as any fighter has seen."""
    opponents = len(gains.means)
    unseen = math.hypot(largest / opponents, 1 / gains.games)
    return _estimate(gains, gains.means.var(ddof=1) / opponents, opponents - 1, unseen)


def _estimate(gains: _Gains, variance: float, freedom: int, unseen: float) -> Estimate:
    value = float(gains.means.mean()) + 0.0
    return Estimate.of(value, Student(value, math.sqrt(variance), max(freedom, 1), least=-1.0, most=1.0, step=unseen))


@dataclass(frozen=True)
class Price:
    thing: PricedItem
    fighters: Sequence[str]  # to whom it applies
    worth: Estimate  # the change in their win chance
    verdict: Verdict  # on whether it is worth anything, which holds for the whole list at once
    energies: Estimate | None

    @property
    def is_clear(self) -> bool:
        return self.verdict.side != 0

    @property
    def matters(self) -> bool:
        return self.is_clear and abs(self.worth.value) >= LEAST_SHOWN

    def beats(self, other: "Price") -> bool:
        """Whether its interval lies wholly above the other's, which holds even though the two share their luck."""
        return self.verdict.interval.low > other.verdict.interval.high + LEVEL


def price_list(worths: Worths, among: int) -> list[Price]:
    """By kind, and then the dearest first. Verdicts hold for `among` prices at once."""
    prices = []
    for thing, by_fighter in worths.items():
        worth = mean_of(list(by_fighter.values()))
        per_energy = _energy_price(worths, list(by_fighter), among)
        energies = per_energy and (Estimate.known(3.0) if thing == THREE_ENERGIES else _ratio(worth, per_energy))
        prices.append(Price(thing, list(by_fighter), worth, verdict(worth, among=among), energies))
    return sorted(prices, key=lambda price: (KINDS.index(price.thing.kind), _place_in_kind(price), price.thing.name))


def _place_in_kind(price: Price) -> float:
    if price.thing == changes.ALL_FORMS:
        return -math.inf
    return changes.FIGURES.index(price.thing) if price.thing.kind == FIGURE else -abs(price.worth.value)


def _energy_price(worths: Worths, fighters: Sequence[str], among: int) -> Estimate | None:
    """An energy, to these same fighters, if that is surely worth something.

    It is a third of three more. Damage comes in lumps, so the very next energy may save a whole hit, or nothing.
    """
    energy = worths.get(THREE_ENERGIES, {})
    if not all(name in energy for name in fighters):
        return None
    per_energy = mean_of([energy[name] for name in fighters]).scaled(1 / 3)
    return per_energy if verdict(per_energy, among=among).side > 0 and per_energy.value >= LEAST_SHOWN else None


def _ratio(worth: Estimate, per_energy: Estimate) -> Estimate:
    """From end to end of both intervals, which holds however the two are correlated."""
    ends = [top / bottom for top in (worth.low, worth.high) for bottom in (per_energy.low, per_energy.high)]
    return Estimate(worth.value / per_energy.value, min(ends), max(ends), worth.exact)


def quoted_prices(prices: Sequence[Price]) -> list[Price]:
    """Those that an answer gives: the figures, the leader of each other kind, and the most harmful."""
    kinds = ([price for price in prices if price.thing.kind == kind and price.matters] for kind in _RANKED_KINDS)
    quoted = [
        *(max(of_kind, key=lambda price: abs(price.worth.value)) for of_kind in kinds if of_kind),
        *harmful(prices)[:MOST_NAMED],
    ]
    things = {*changes.FIGURES, changes.ALL_FORMS, *(price.thing for price in quoted)}
    return [price for price in prices if price.thing in things]


def harmful(prices: Sequence[Price]) -> list[Price]:
    """What is meant to help, and clearly harms; the worst first."""
    meant_to_help = (price for price in prices if price.thing.kind != changes.WEAKNESS and price.matters)
    return sorted((price for price in meant_to_help if price.worth.value < 0), key=lambda price: price.worth.value)


@dataclass(frozen=True, kw_only=True)
class PriceList(Facts[Variant]):
    """All that the study of values measures. It keeps no samples, which would be millions."""

    combatants: Sequence[Combatant]
    fighter: str | None  # or else the whole roster
    games: int  # the fewest for any version against any opponent
    opponents: int  # for each fighter
    prices: Sequence[Price]
    by_fighter: Mapping[str, Sequence[Price]]
    by_stand_in: Mapping[str, Sequence[Price]]  # the quoted prices alone, under each other stand-in
    left_out: Mapping[str, Sequence[LeftOut]]  # by fighter
    is_unchecked: bool  # a damage ability is assumed, but no other stand-in was tried

    def price_of(self, thing: PricedItem) -> Price | None:
        return next((price for price in self.prices if price.thing == thing), None)

    def under_stand_ins(self, price: Price) -> dict[str, Price]:
        """The same thing's price for the same fighters, under each other stand-in that has one."""
        return {
            guess: each
            for guess, prices in self.by_stand_in.items()
            for each in prices
            if (each.thing, set(each.fighters)) == (price.thing, set(price.fighters))
        }

    def moved(self, price: Price) -> dict[str, Price]:
        """Those of them that clearly differ from it."""
        return {
            guess: each
            for guess, each in self.under_stand_ins(price).items()
            if (price.beats(each) or each.beats(price)) and abs(price.worth.value - each.worth.value) >= LEAST_SHOWN
        }

    def rests_on_a_guess(self, price: Price) -> bool:
        """Whether another stand-in clearly halves it, doubles it, or turns it round."""
        worth = price.worth.value
        return any(not worth or not 0.5 <= each.worth.value / worth <= 2 for each in self.moved(price).values())
