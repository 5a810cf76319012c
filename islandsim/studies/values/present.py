"""A price list as words, tables and a chart."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from islandsim.content.assumptions import assumptions, assumptions_about_cards
from islandsim.content.conditions import described
from islandsim.content.packing import Corner
from islandsim.content.variant import Variant
from islandsim.studies.values import changes
from islandsim.studies.values.changes import (
    CARD,
    DEFENCE,
    DIE,
    ENERGY,
    FIGURE,
    INITIATIVE,
    THREE_ENERGIES,
    LeftOut,
    Thing,
)
from islandsim.studies.values.measure import LEAST_SHOWN, MOST_NAMED, Price, PriceList, harmful, leaders, quoted_prices
from simcore.result import Bars, Entry, Result, Table
from simcore.stats.estimates import MARGIN_NOTE
from simcore.words import counted, listed

SINGLE_STEPS = (DIE, DEFENCE, ENERGY, INITIATIVE)
_SHOWN_OF_EACH_KIND, _DRAWN_OF_EACH_KIND = 3, 16
_PLURALS = {
    changes.OWN_ABILITY: "abilities already held",
    changes.ADDED_ABILITY: "abilities to add",
    changes.A_HAKI: "kinds of Haki",
    changes.WEAKNESS: "weaknesses",
    changes.CARD: "cards",
}
_LABELS = {
    changes.OWN_ABILITY: 'own "{}"',
    changes.ADDED_ABILITY: 'added "{}"',
    changes.A_HAKI: "{} Haki",
    changes.WEAKNESS: "weakness to {}",
    changes.CARD: "the card {}",
}

Row = dict[str, Entry]


def present(found: PriceList, whole_tables: bool) -> Result:
    """`whole_tables` lists every price in the summary, and not only the largest of each kind."""
    prices, name, corners = found.prices, found.fighter, found.corners
    basis = f"{described(corners)} {_about_cards(prices, corners, name)}".strip()
    method = f"{found.variant.settings.told_changes()} {_method(found)}".strip()
    assumed = _assumed(found.variant, corners, prices)
    title = f"what things are worth {f'to {name}' if name else f'across {len(corners):,} fighters'}"
    keys = _keys(found)
    caption = f"{basis} {'Some figures are assumed. ' if assumed else ''}{method}"
    return Result(
        f"Adventure Island: {title}",
        answer=[
            *_findings(prices, name),
            *([_under_other_stand_ins(prices, found.by_stand_in)] if found.by_stand_in else []),
            *_what_is_left_out(found.left_out, prices),
            basis,
        ],
        summaries=[_summary(prices, name is None, whole_tables)],
        tables=[Table(f"island-{key.replace('_', '-')}", rows) for key, rows in keys.items() if rows],
        charts=[_chart(prices, title, caption)] if any(map(_can_be_drawn, prices)) else [],
        assumed=assumed,
        keys=keys,
        method=method,
    )


def label(thing: Thing) -> str:
    return _LABELS.get(thing.kind, "{}").format(thing.name.capitalize() if thing.kind == changes.A_HAKI else thing.name)


def _short_label(thing: Thing) -> str:
    """For where its kind has been named."""
    if thing.kind in (changes.OWN_ABILITY, changes.ADDED_ABILITY):
        return f'"{thing.name}"'
    return thing.name.capitalize() if thing.kind == changes.A_HAKI else thing.name


def _findings(prices: Sequence[Price], fighter: str | None) -> Iterator[str]:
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
    if worse := harmful(prices):
        told = listed((f"{label(price.thing)} ({price.points})" for price in worse), most=MOST_NAMED)
        yield f"Worse than nothing, as the fights are played: {told}."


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
    per_energy = f"An energy counts as {three.points.scaled(1 / 3)} points, the mean of the next three"
    yield f"{listed(rates).capitalize()}. {per_energy}." if rates else f"{per_energy}."


def _largest(prices: Sequence[Price], plural: str, fighter: str | None) -> str:
    if not any(price.matters for price in prices):
        if all(price.worth.exact for price in prices):
            return (
                f"The {plural} are worth {'next to ' if any(price.is_clear for price in prices) else ''}nothing here."
            )
        return f"None of the {plural} is worth enough to tell from nothing."
    top, *level = leaders([price for price in prices if price.matters])
    level += [price for price in prices if not price.matters and not (top.beats(price) or price.beats(top))]
    name = _short_label(top.thing) + (f" (for {top.fighters[0]})" if not fighter and len(top.fighters) == 1 else "")
    if len(prices) == 1:
        return f"Of the {plural}, {name} is worth {_worth(top)}."
    if not level:
        return f"Of the {plural}, {name} counts most: {_worth(top)}."
    rivals = listed((_short_label(price.thing) for price in level), most=3)
    verdict = "level with" if top.worth.exact else "too close to call against"
    return f"Of the {plural}, {name} is worth {_worth(top)}: {verdict} {rivals}."


def _what_is_left_out(left_out: Mapping[str, Sequence[LeftOut]], prices: Sequence[Price]) -> Iterator[str]:
    priced = {price.thing for price in prices}
    by_cause: dict[str, dict[str, None]] = defaultdict(dict)
    for each in (each for group in left_out.values() for each in group if each.thing not in priced):
        by_cause[each.why][label(each.thing)] = None
    if by_cause:
        yield f"Left out: {'; '.join(f'{listed(things, most=3)} ({why})' for why, things in by_cause.items())}."


def _under_other_stand_ins(prices: Sequence[Price], others: Mapping[str, Sequence[Price]]) -> str:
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


def _method(found: PriceList) -> str:
    if found.budget.exact:
        return "These are exact odds, worked out with no sampling."
    field = counted(found.opponents, "opponent")
    if found.opponents < len(found.corners) - 1:
        field += " drawn for each fighter"
    return (
        f"{counted(found.games, 'fight')} for each change against each of {field}, with and without it on the "
        f"same luck, seed {found.budget.seed}. {MARGIN_NOTE}"
    )


def _about_cards(prices: Sequence[Price], corners: Sequence[Corner], name: str | None) -> str:
    if not any(price.thing.kind == CARD for price in prices):
        return ""
    hands = {bool(corner.hand) for corner in corners if name in (None, corner.name)}
    ways = {False: "as their only card, against holding none", True: "on top of their fixed hand"}
    return f"To price a card, one fighter is given it {', or '.join(ways[given] for given in sorted(hands))}."


def _assumed(variant: Variant, corners: Sequence[Corner], prices: Sequence[Price]) -> list[str]:
    """The priced cards count too, though no deal may hold them."""
    holder = replace(corners[0], hand=tuple(price.thing.name for price in prices if price.thing.kind == CARD))
    of_fights, of_cards = assumptions(variant, corners), set(assumptions_about_cards(variant, corners))
    return [
        *(each for each in of_fights if each not in of_cards),
        *assumptions_about_cards(variant, [*corners, holder]),
    ]


def _first_of_each_kind(prices: Sequence[Price], most: int) -> list[Price]:
    groups = itertools.groupby(prices, lambda price: price.thing.kind)
    return [price for kind, group in groups for price in list(group)[: None if kind == FIGURE else most]]


def _summary(prices: Sequence[Price], whole_roster: bool, every_price: bool) -> Table:
    shown = prices if every_price else _first_of_each_kind(prices, _SHOWN_OF_EACH_KIND)
    rows: list[Row] = [
        {
            "What": label(price.thing),
            "Points": price.points,
            **({"In energies": price.energies} if any(each.energies for each in shown) else {}),
            **({"Fighters": len(price.fighters)} if whole_roster else {}),
        }
        for price in shown
    ]
    notes = ["A point turns a win chance of 50% into 51%."]
    if whole_roster:
        notes.append("Each is the mean over the fighters to whom it can apply, and counted in their energies.")
    if len(shown) < len(prices):
        notes.append(f"These are the largest {_SHOWN_OF_EACH_KIND} of each kind; the files have all {len(prices):,}.")
    return Table("Prices: the win chance with it, less the win chance without", rows, " ".join(notes))


def _can_be_drawn(price: Price) -> bool:
    """A chart of nothing but crumbs would stretch the largest across the page."""
    return max(-price.worth.low, price.worth.high) >= LEAST_SHOWN


def _chart(prices: Sequence[Price], title: str, basis: str) -> Bars:
    drawn = _first_of_each_kind(prices, _DRAWN_OF_EACH_KIND)
    cut = f" Only the largest {_DRAWN_OF_EACH_KIND} of each kind are drawn." if len(drawn) < len(prices) else ""
    return Bars(
        name="island-values",
        title=title[0].upper() + title[1:],
        caption="Each bar is the chance to beat the rest of the roster with the thing, less the chance without, "
        f"among those to whom it can apply.{cut} {basis}",
        x_title="Points of win chance",
        labels=[label(price.thing) for price in drawn],
        values=[price.points for price in drawn],
    )


def _row(price: Price) -> Row:
    unpriced: Row = {} if price.energies else {"energies_low": None, "energies_high": None}
    return {
        **price.thing._asdict(),
        "value": price.worth,
        "clear": price.is_clear,
        "energies": price.energies,
        **unpriced,
    }


def _keys(found: PriceList) -> dict[str, Any]:
    own, left_out, others = found.by_fighter, found.left_out, found.by_stand_in
    return {
        "values": [{**_row(price), "fighters": len(price.fighters)} for price in found.prices],
        "values_by_fighter": [{"fighter": name, **_row(price)} for name in own for price in own[name]],
        "values_left_out": [
            {"fighter": name, **each.thing._asdict(), "why": each.why} for name in left_out for each in left_out[name]
        ],
        "values_by_stand_in": [{"stand_in": name, **_row(price)} for name in others for price in others[name]],
    }
