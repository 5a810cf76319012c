"""The price list: what each thing is worth on average, in win chance and in energies."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from islandsim.studies.values import changes
from islandsim.studies.values.changes import FIGURE, KINDS, THREE_ENERGIES, Thing
from islandsim.studies.values.trials import Worths
from simcore.stats.estimates import LEVEL, Estimate, Verdict, mean_of, verdict

LEAST_SHOWN = 0.0005  # less than this is written as 0.0 points
_LABELS = {
    changes.OWN_ABILITY: 'own "{}"',
    changes.ADDED_ABILITY: 'added "{}"',
    changes.A_HAKI: "{} Haki",
    changes.WEAKNESS: "weakness to {}",
    changes.CARD: "the card {}",
}


def label(thing: Thing) -> str:
    return _LABELS.get(thing.kind, "{}").format(thing.name.capitalize() if thing.kind == changes.A_HAKI else thing.name)


def short_label(thing: Thing) -> str:
    """For where its kind has been named."""
    if thing.kind in (changes.OWN_ABILITY, changes.ADDED_ABILITY):
        return f'"{thing.name}"'
    return thing.name.capitalize() if thing.kind == changes.A_HAKI else thing.name


@dataclass(frozen=True)
class Price:
    thing: Thing
    fighters: Sequence[str]  # to whom it applies
    worth: Estimate  # the change in their win chance
    verdict: Verdict  # on whether it is worth anything, which holds for the whole list at once
    energies: Estimate | None

    @property
    def points(self) -> Estimate:
        return self.worth.scaled(100)

    @property
    def is_clear(self) -> bool:
        return self.verdict.side != 0

    @property
    def matters(self) -> bool:
        return self.is_clear and abs(self.worth.value) >= LEAST_SHOWN

    def beats(self, other: "Price") -> bool:
        """Intervals that lie apart show a difference even though the two share their luck."""
        return self.verdict.interval.low > other.verdict.interval.high + LEVEL


def price_list(worths: Worths, among: int) -> list[Price]:
    """By kind, and then the dearest first. Verdicts hold for `among` prices at once."""
    prices = []
    for thing, by_fighter in worths.items():
        worth = mean_of(list(by_fighter.values()))
        coin = _coin(worths, list(by_fighter), among)
        energies = coin and (Estimate.known(3.0) if thing == THREE_ENERGIES else _ratio(worth, coin))
        prices.append(Price(thing, list(by_fighter), worth, verdict(worth, among=among), energies))
    return sorted(prices, key=lambda price: (KINDS.index(price.thing.kind), _place_in_kind(price), price.thing.name))


def _place_in_kind(price: Price) -> float:
    if price.thing == changes.ALL_FORMS:
        return -math.inf
    return changes.FIGURES.index(price.thing) if price.thing.kind == FIGURE else -abs(price.worth.value)


def _coin(worths: Worths, fighters: Sequence[str], among: int) -> Estimate | None:
    """An energy, to these same fighters, if that is surely worth something.

    It is a third of three more. Damage comes in lumps, so the very next energy may save a whole hit, or nothing.
    """
    energy = worths.get(THREE_ENERGIES, {})
    if not all(name in energy for name in fighters):
        return None
    coin = mean_of([energy[name] for name in fighters]).scaled(1 / 3)
    return coin if verdict(coin, among=among).side > 0 and coin.value >= LEAST_SHOWN else None


def _ratio(worth: Estimate, coin: Estimate) -> Estimate:
    """From end to end of both intervals, which holds however the two are correlated."""
    ends = [top / bottom for top in (worth.low, worth.high) for bottom in (coin.low, coin.high)]
    return Estimate(worth.value / coin.value, min(ends), max(ends), worth.exact)
