"""A price list in words."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from islandsim.studies.values import changes
from islandsim.studies.values.changes import DEFENCE, DIE, ENERGY, INITIATIVE, THREE_ENERGIES, LeftOut, Thing
from islandsim.studies.values.measure import LEAST_SHOWN, Price, label, short_label
from simcore.words import listed

SINGLE_STEPS = (DIE, DEFENCE, ENERGY, INITIATIVE)
_MOST_NAMED = 3
_PLURALS = {
    changes.OWN_ABILITY: "abilities already held",
    changes.ADDED_ABILITY: "abilities to add",
    changes.A_HAKI: "kinds of Haki",
    changes.WEAKNESS: "weaknesses",
    changes.CARD: "cards",
}


def findings(prices: Sequence[Price], fighter: str | None) -> Iterator[str]:
    whom = fighter or "the average fighter"
    by_thing = {price.thing: price for price in prices}
    if figures := [by_thing[thing] for thing in SINGLE_STEPS if thing in by_thing]:
        first, *others = figures
        opening = f"{first.thing.name.capitalize()} buys {whom} {first.points} points of win chance against the field"
        yield "; ".join([opening, *(f"{price.thing.name} {price.points}" for price in others)]) + "."
    yield from _exchange_rates(by_thing)
    for kind, plural in _PLURALS.items():
        if of_kind := [price for price in prices if price.thing.kind == kind]:
            yield _largest(of_kind, plural, fighter)
    if forms := by_thing.get(changes.ALL_FORMS):
        yield f"Being able to transform is worth {_worth(forms)}."
    if harmful := _harmful(prices):
        told = listed((f"{label(price.thing)} ({price.points})" for price in harmful), most=_MOST_NAMED)
        yield f"Worse than nothing, as the fights are played: {told}."


def quoted_prices(prices: Sequence[Price]) -> list[Price]:
    """Those whose worth the findings give."""
    kinds = ([price for price in prices if price.thing.kind == kind and price.matters] for kind in _PLURALS)
    quoted = [*(_leaders(of_kind)[0] for of_kind in kinds if of_kind), *_harmful(prices)[:_MOST_NAMED]]
    things = {*changes.FIGURES, changes.ALL_FORMS, *(price.thing for price in quoted)}
    return [price for price in prices if price.thing in things]


def _harmful(prices: Sequence[Price]) -> list[Price]:
    """The worst first."""
    meant_to_help = (price for price in prices if price.thing.kind != changes.WEAKNESS and price.matters)
    return sorted((price for price in meant_to_help if price.worth.value < 0), key=lambda price: price.worth.value)


def _about(price: Price) -> str:
    """In energies, with no more digits than a designer can use."""
    assert price.energies is not None
    amount = price.energies.value
    text = f"{amount:z.{0 if abs(amount) >= 10 else 1}f}".removesuffix(".0")
    return f"about {text} {'energy' if text in ('1', '-1') else 'energies'}"


def _nothing(price: Price) -> str:
    if price.is_clear:
        return "next to nothing"
    return "nothing" if price.worth.exact else "too little to tell from nothing"


def _worth(price: Price) -> str:
    if not price.matters:
        return _nothing(price)
    return f"{price.points} points" + (f", {_about(price)}" if price.energies else "")


def _exchange_rates(prices: Mapping[Thing, Price]) -> Iterator[str]:
    three = prices.get(THREE_ENERGIES)
    if not three or not three.energies:
        why = "cannot be added" if not three else "buy too little to measure by"
        if three and three.worth.exact and not three.is_clear:
            why = "buy nothing"
        yield f"There are no prices in energies, since three more energies {why}."
        return
    rates = [
        f"{thing.name.replace(' more', '')} is worth {_about(price) if price.matters else _nothing(price)}"
        for thing in (DIE, DEFENCE, INITIATIVE)
        if (price := prices.get(thing)) and price.energies
    ]
    coin = f"An energy counts as {three.points.scaled(1 / 3)} points, the mean of the next three"
    yield f"{listed(rates).capitalize()}. {coin}." if rates else f"{coin}."


def _leaders(prices: Sequence[Price]) -> list[Price]:
    """The one that changes the win chance most, up or down, and those that cannot be told from it."""
    top, *others = sorted(prices, key=lambda price: -abs(price.worth.value))
    return [top, *(each for each in others if not (top.beats(each) if top.worth.value > 0 else each.beats(top)))]


def _largest(prices: Sequence[Price], plural: str, fighter: str | None) -> str:
    if not any(price.matters for price in prices):
        if all(price.worth.exact for price in prices):
            return f"The {plural} are worth {'next to ' * any(price.is_clear for price in prices)}nothing here."
        return f"None of the {plural} is worth enough to tell from nothing."
    top, *level = _leaders([price for price in prices if price.matters])
    level += [price for price in prices if not price.matters and not (top.beats(price) or price.beats(top))]
    name = short_label(top.thing) + (f" (for {top.fighters[0]})" if not fighter and len(top.fighters) == 1 else "")
    if len(prices) == 1:
        return f"Of the {plural}, {name} is worth {_worth(top)}."
    if not level:
        return f"Of the {plural}, {name} counts most: {_worth(top)}."
    rivals = listed((short_label(price.thing) for price in level), most=3)
    verdict = "level with" if top.worth.exact else "too close to call against"
    return f"Of the {plural}, {name} is worth {_worth(top)}: {verdict} {rivals}."


def what_is_left_out(left_out: Mapping[str, Sequence[LeftOut]], prices: Sequence[Price]) -> Iterator[str]:
    priced = {price.thing for price in prices}
    by_cause: dict[str, dict[str, None]] = defaultdict(dict)
    for each in (each for group in left_out.values() for each in group if each.thing not in priced):
        by_cause[each.why][label(each.thing)] = None
    if by_cause:
        yield f"Left out: {'; '.join(f'{listed(things, most=3)} ({why})' for why, things in by_cause.items())}."


def under_other_stand_ins(prices: Sequence[Price], others: Mapping[str, Sequence[Price]]) -> str:
    """`others` has the quoted prices alone. A price is compared only with one for the same fighters."""
    moved, unchecked = [], []
    for price in quoted_prices(prices):
        theirs = [
            (name, each)
            for name, listing in others.items()
            for each in listing
            if (each.thing, set(each.fighters)) == (price.thing, set(price.fighters))
        ]
        if not theirs:
            unchecked.append(label(price.thing))
        elif apart := [pair for pair in theirs if _differ(price, pair[1])]:
            name, furthest = max(apart, key=lambda pair: abs(pair[1].worth.value - price.worth.value))
            moved.append(f"{label(price.thing)} from {price.points.brief()} to {furthest.points} ({name})")
    opening = (
        f"The prices quoted above were checked with other stand-ins for the assumed damage abilities "
        f"({', '.join(others)})"
    )
    if unchecked:
        opening += f", except {listed(unchecked)}, which cannot be compared"
    if moved:
        return f"{opening}. These prices move, at the furthest: {'; '.join(moved)}."
    return f"{opening}. None moves by enough to show."


def _differ(a: Price, b: Price) -> bool:
    return (a.beats(b) or b.beats(a)) and abs(a.worth.value - b.worth.value) >= LEAST_SHOWN
