"""A price list as words, tables and a chart."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from islandsim.content.assumptions import assumptions, assumptions_about_cards
from islandsim.content.conditions import described
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.studies.fight_words import (
    GUESSED_ABILITIES,
    OTHER_GUESSES,
    TOO_CLOSE,
    WHAT_WAS_TRIED,
    basis,
    sentences,
    what_is_guessed,
)
from islandsim.studies.values.changes import (
    A_HAKI,
    ADDED_ABILITY,
    CARD,
    DEFENCE,
    DIE,
    ENERGY,
    FIGURE,
    OWN_ABILITY,
    THREE_ENERGIES,
    WEAKNESS,
    PricedItem,
)
from islandsim.studies.values.measure import LEAST_SHOWN, Price, PriceList, harmful, quoted_prices
from simcore.result import Bars, Entry, NextStep, Result, Table
from simcore.stats.estimates import MARGIN_NOTE
from simcore.words import ADDED, ADDED_NOTE, counted, listed

_DRAWN_OF_EACH_KIND = _MOST_ADDED = 5
_LABELS = {
    OWN_ABILITY: 'the ability "{}"',
    ADDED_ABILITY: 'adding "{}"',
    A_HAKI: "{} Haki",
    WEAKNESS: "a weakness to {}",
    CARD: "the card {}",
}
_SCALE = "+4% turns 50% of wins into 54%."

Row = dict[str, Entry]


def present(found: PriceList) -> Result:
    prices, name, combatants = found.prices, found.fighter, found.combatants
    title = f"what things are worth to {name or 'the average fighter'}"
    keys = _keys(found)
    return Result(
        f"Adventure Island: {title}",
        answer=_answer(found),
        table=_table(found, _shown(found), ""),
        doubts=sentences(_largest_doubt(found), what_is_guessed(found.variant, combatants)),
        next_step=_next_step(found),
        details=sentences(*_details(found), described(combatants), _about_cards(prices, combatants, name)),
        summaries=[_table(found, prices, "Every price"), _left_out(found)],
        tables=[Table(f"island-{key.replace('_', '-')}", rows) for key, rows in keys.items() if rows],
        charts=[_chart(found, title)] if any(map(_can_be_drawn, prices)) else [],
        assumed=_assumed(found.variant, combatants, prices),
        keys=keys,
        method=f"{_method(found)} {WHAT_WAS_TRIED if found.by_stand_in else ''}".strip(),
    )


def label(thing: PricedItem) -> str:
    return _LABELS.get(thing.kind, "{}").format(thing.name.capitalize() if thing.kind == A_HAKI else thing.name)


def size(price: Price) -> str:
    """`2.4%`, whether it is a gain or a loss."""
    return f"{abs(price.worth.value):.1%}"


def about_harm(price: Price, fighter: str | None) -> str:
    whom = fighter or (price.fighters[0] if len(price.fighters) == 1 else "A fighter")
    thing = label(price.thing).replace(f"{whom}'s ", "the ")
    return f"{whom} is better off without {thing}: it costs {size(price)} of wins."


def _answer(found: PriceList) -> list[str]:
    if not any(price.matters for price in found.prices):
        if found.budget.exact:
            return ["No one thing changes how often a fighter wins here."]
        return ["These fights are too few, or too one-sided, to price anything."]
    if added := _added(found):
        return _about_added(found, added)
    prices = [price for thing in (DIE, DEFENCE) if (price := found.price_of(thing)) and price.matters]
    helping = [price for price in _shown(found) if price.matters and price.worth.value > 0 and price not in prices]
    worse = harmful(found.prices)[:1]
    if helping and not worse:
        prices.append(max(helping, key=lambda price: (price.thing.kind != FIGURE, price.worth.value)))

    def told(price: Price) -> str:
        if found.rests_on_a_guess(price):
            return _about_shaky(found, price)
        if price in worse:
            return about_harm(price, found.fighter)
        return f"{_capitalised(label(price.thing))} {_worth(price)}."

    return [told(price) for price in (*(each for each in prices if each not in worse), *worse)] or [
        "Nothing that was tried clearly helps."
    ]


def _added(found: PriceList) -> list[Price]:
    """The designer's own cards of the decks, the dearest first."""
    own = found.variant.expansion.cards
    return [price for price in found.prices if price.thing.kind == CARD and price.thing.name in own][:_MOST_ADDED]


def _about_added(found: PriceList, added: Sequence[Price]) -> list[str]:
    own = found.variant.expansion.cards
    best = next((each for each in found.prices if each.thing.kind == CARD and each.thing.name not in own), None)
    above = [price.thing.name for price in added if best and price.beats(best)]
    return sentences(
        *(f"Your {label(price.thing).removeprefix('the ')} {_worth(price)}." for price in added[:2]),
        f"{listed(above, most=3)} {'are' if above[1:] else 'is'} stronger than any printed card." if above else "",
        f"The best printed card, {best.thing.name}, {_worth(best)}." if best else "",
    )


def _about_shaky(found: PriceList, price: Price) -> str:
    """For a price that rests on a guess. The doubt comes before any figure."""
    thing, spread = label(price.thing), _spread(found, price)
    if price.worth.value < 0:
        return f"Depending on our guesses, {thing} may do harm: {spread} of wins."
    return f"The worth of {thing} depends on our guesses: {spread} of wins."


def _spread(found: PriceList, price: Price) -> str:
    """From the least to the most under all our guesses, the one in use included. Blank if no other was tried."""
    if not (others := found.under_stand_ins(price)):
        return ""
    ordered = sorted([price, *others.values()], key=lambda each: each.worth.value)
    return " to ".join(dict.fromkeys(map(_change, (ordered[0], ordered[-1]))))


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


def _worth(price: Price) -> str:
    if amount := _in_energies(price):
        return f"is worth about {amount} {'energy' if amount == '1' else 'energies'}"
    return f"wins {size(price)} {'more' if price.worth.value > 0 else 'less'} often"


def _in_energies(price: Price) -> str:
    """With no more digits than a designer can use. Energies themselves are not priced in energies."""
    if price.energies is None or not price.matters or price.thing in (ENERGY, THREE_ENERGIES):
        return ""
    amount = price.energies.value
    return f"{amount:z.{0 if abs(amount) >= 10 else 1}f}".removesuffix(".0")


def _shown(found: PriceList) -> list[Price]:
    """Those that are checked under other guesses. One energy is left out if three, which price the rest, are there."""
    has_three, worse = found.price_of(THREE_ENERGIES), harmful(found.prices)
    quoted = [each for each in quoted_prices(found.prices) if each.thing != ENERGY or not has_three or each in worse]
    return [*(added := _added(found)), *(each for each in quoted if each not in added)]


def _change(price: Price) -> str:
    return f"{price.worth.value:+z.1%}"


def _table(found: PriceList, prices: Sequence[Price], heading: str) -> Table:
    def what(price: Price) -> str:
        is_of_one = not found.fighter and price.thing.kind == OWN_ABILITY and len(price.fighters) == 1
        mark = ADDED * (price.thing.kind == CARD and price.thing.name in found.variant.expansion.cards)
        return f'{price.fighters[0]}\'s "{price.thing.name}"' if is_of_one else label(price.thing) + mark

    def wins(price: Price) -> str:
        margin = price.worth.margin
        return _change(price) + (f" ±{100 * margin:.1f}" if margin > max(0.002, abs(price.worth.value) / 10) else "")

    columns: dict[str, list[str]] = {
        "With": [what(price) for price in prices],
        "Wins": [wins(price) for price in prices],
        "": ["" if price.is_clear or price.worth.exact else TOO_CLOSE for price in prices],
        "In energies": [_in_energies(price) for price in prices],
        "Across our guesses": [_spread(found, price) for price in prices],
    }
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    rows = [dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)]
    note = sentences(
        _SCALE,
        ADDED_NOTE if _added(found) else "",
        "Of each kind, only the largest is shown." if len(prices) < len(found.prices) - 1 else "",
        f"{TOO_CLOSE} too close to call: it may be nothing." if "" in columns else "",
    )
    return Table(heading, rows, " ".join(note))


def _largest_doubt(found: PriceList) -> str:
    if found.is_unchecked:
        return "These prices were not checked with other guesses, which can change them greatly."
    moves = [(price, *each) for price in _shown(found) for each in found.moved(price).items()]
    if not moves:
        unsure = sum(not (price.is_clear or price.worth.exact) for price in found.prices)
        return f"For {unsure:,} of the {len(found.prices):,} things tried, it is too close to call." if unsure else ""
    price, guess, other = max(
        moves, key=lambda move: (move[0].thing.kind == FIGURE, abs(move[0].worth.value - move[2].worth.value))
    )
    return (
        f"If {GUESSED_ABILITIES} are {OTHER_GUESSES[guess]}, {label(price.thing)} gives {_change(other)}, "
        f"not {_change(price)}."
    )


def _next_step(found: PriceList) -> NextStep:
    """For one fighter, what one more die would do to the others. For the roster, who needs changing."""
    if found.fighter is None or not found.price_of(DIE):
        return NextStep("ratings")
    base = found.variant.fighters[found.fighter][0]
    return NextStep("compare", {"change": [f"{found.fighter}.attack={base.attack + 1}"], "fighter": None})


def _details(found: PriceList) -> Iterator[str]:
    if any(price.energies for price in found.prices):
        yield "Prices in energies are counted from three more energies, since damage comes in lumps."
    else:
        yield "There are no prices in energies, since three more energies cannot be added or change too little."
    if found.fighter is None:
        yield "Each price is the average over the fighters to whom the thing can apply."


def _left_out(found: PriceList) -> Table:
    priced = {price.thing for price in found.prices}
    causes = {each.thing: each.why for group in found.left_out.values() for each in group if each.thing not in priced}
    return Table("Not priced", [{"What": label(thing), "Why": why} for thing, why in causes.items()])


def _can_be_drawn(price: Price) -> bool:
    """A chart of nothing but crumbs would stretch the largest across the page."""
    return max(-price.worth.low, price.worth.high) >= LEAST_SHOWN


def _chart(found: PriceList, title: str) -> Bars:
    groups = itertools.groupby(found.prices, lambda price: price.thing.kind)
    drawn = [price for _, group in groups for price in list(group)[:_DRAWN_OF_EACH_KIND]]
    caption = sentences(
        f"How much more often a fighter beats the rest of the roster with each thing: {_SCALE}",
        f"Only the largest {_DRAWN_OF_EACH_KIND} of each kind are drawn." if len(drawn) < len(found.prices) else "",
        "These are exact odds." if found.budget.exact else "Dark lines show how far luck could move a bar.",
        basis(found.variant, found.combatants),
        found.variant.settings.told_changes(),
    )
    return Bars(
        name="island-values",
        title=_capitalised(title),
        caption=" ".join(caption),
        x_title="More wins",
        labels=[label(price.thing) for price in drawn],
        values=[price.worth.scaled(1, is_rate=True) for price in drawn],
    )


def _method(found: PriceList) -> str:
    if found.budget.exact:
        return "These are exact odds, worked out with no sampling."
    field = counted(found.opponents, "opponent")
    if found.opponents < len(found.combatants) - 1:
        field += " drawn for each fighter"
    return (
        f"{counted(found.games, 'fight')} for each change against each of {field}, with and without it on the "
        f"same luck, seed {found.budget.seed}. {MARGIN_NOTE}"
    )


def _about_cards(prices: Sequence[Price], combatants: Sequence[Combatant], name: str | None) -> str:
    if not any(price.thing.kind == CARD for price in prices):
        return ""
    hands = {bool(combatant.hand) for combatant in combatants if name in (None, combatant.name)}
    ways = {False: "as their only card, against holding none", True: "on top of their fixed hand"}
    return f"To price a card, one fighter is given it {', or '.join(ways[given] for given in sorted(hands))}."


def _assumed(variant: Variant, combatants: Sequence[Combatant], prices: Sequence[Price]) -> list[str]:
    """The priced cards count too, though no deal may hold them."""
    holder = replace(combatants[0], hand=tuple(price.thing.name for price in prices if price.thing.kind == CARD))
    of_fights, of_cards = assumptions(variant, combatants), set(assumptions_about_cards(variant, combatants))
    return [
        *(each for each in of_fights if each not in of_cards),
        *assumptions_about_cards(variant, [*combatants, holder]),
    ]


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
