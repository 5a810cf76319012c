"""What is each thing on a card worth? The win chance that it buys against the rest of the roster."""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from islandsim.content.assumptions import assumptions, assumptions_about_cards, with_other_stand_ins
from islandsim.content.conditions import Conditions, described, notice_idle_cards
from islandsim.content.packing import Corner
from islandsim.content.variant import Variant
from islandsim.studies.pairs import notice_slow_solving
from islandsim.studies.values import present as words
from islandsim.studies.values.changes import CARD, FIGURE, KINDS, Change, Changes, LeftOut, changes_of
from islandsim.studies.values.measure import LEAST_SHOWN, Measured, Price, Trials, Worths, label, price_list
from simcore.inputs.errors import InputError, OptionName, at_fault, notices
from simcore.result import Bars, Entry, Result, Table
from simcore.run.budget import Budget
from simcore.stats.estimates import MARGIN_NOTE
from simcore.words import counted

MOST_OPPONENTS = 40  # for each fighter of a whole roster, so that time grows with the roster and not with its square
_DEFAULT_FIGHTS = 10_000_000  # in all
_FEWEST_GAMES, _MOST_GAMES = 100, 20_000  # of one case, by default
_STAND_IN_SHARE = 4  # the other stand-ins get a quarter of the fights
_MANY_CASES, _MOST_CASES = 10_000, 2_000_000  # when the whole field is met
_SHOWN_OF_EACH_KIND, _DRAWN_OF_EACH_KIND = 3, 16

Row = dict[str, Entry]


@dataclass(frozen=True)
class Values:
    """Unlike a `Study`, whose cells all share their variants, this has other changes for each fighter."""

    fighter: str | None = None  # or else the whole roster
    conditions: Conditions = field(default_factory=Conditions)
    kinds: Sequence[str] = KINDS  # of the things to price
    second_look: bool = True  # under the other stand-ins
    whole_tables: bool = False  # its summary lists every price, as a page has room to

    def run(self, variant: Variant, budget: Budget) -> Result:
        if len(variant.fighters) < 2:
            raise InputError(f"{variant.roster.sheet.path} has only one fighter, and values need a field to fight.")
        with at_fault("fighter"):
            name = None if self.fighter is None else variant.fighter_named(self.fighter)
        corners = self.conditions.corners(variant, list(variant.fighters))
        for corner in corners:
            notice_idle_cards(variant, corner)
        trials, left_out = self._trials(variant, changes_of, budget)
        _check_size(trials, budget, corners)
        budget = budget.or_games(max(_FEWEST_GAMES, min(_DEFAULT_FIGHTS // max(trials.cases, 1), _MOST_GAMES)))
        measured = trials.measure(budget)
        prices = price_list(measured.worths, among=len(measured.worths))
        others = self._other_stand_ins(variant, budget, measured, prices)
        partial = measured.partial or others is None
        basis = f"{described(corners)} {_about_cards(prices, corners, name)}".strip()
        method = f"{variant.settings.told_changes()} {_method(trials, measured, budget)}".strip()
        assumed = _assumed(variant, corners, prices)
        title = f"what things are worth {f'to {name}' if name else f'across {len(corners):,} fighters'}"
        keys = _keys(prices, measured.worths, left_out, others or {})
        footing = f"{basis} {'Some figures are assumed. ' * bool(assumed)}{method}"
        amount = {"games": budget.games, "precision": budget.precision, "exact": budget.exact}
        options = {"fighter": name, **self.conditions.as_json()}
        return Result(
            f"Adventure Island: {title}",
            findings=[
                *words.findings(prices, name),
                *([words.under_other_stand_ins(prices, others)] if others else []),
                *words.what_is_left_out(left_out, prices),
                basis,
            ],
            summaries=[_summary(prices, name is None, self.whole_tables)],
            tables=[Table(f"island-{key.replace('_', '-')}", rows) for key, rows in keys.items() if rows],
            charts=[_chart(prices, title, footing)] if any(map(_can_be_drawn, prices)) else [],
            assumed=assumed,
            keys=keys,
            method=method,
            seed=budget.seed,
            settings={"command": "island values", **amount, **options, **variant.as_json()},
            partial=partial,
        )

    def _trials(
        self, variant: Variant, source: Callable[[Variant, Corner], Changes], budget: Budget
    ) -> tuple[Trials, dict[str, list[LeftOut]]]:
        corners = {corner.name: corner for corner in self.conditions.corners(variant, list(variant.fighters))}
        names = list(corners) if self.fighter is None else [variant.fighter_named(self.fighter)]
        found = {
            name: [each for each in source(variant, corners[name]) if each.thing.kind in self.kinds] for name in names
        }
        changes = {name: [each for each in found[name] if isinstance(each, Change)] for name in names}
        left_out = {name: [each for each in found[name] if isinstance(each, LeftOut)] for name in names}
        whole_field = self.fighter is not None or budget.exact or budget.precision
        return Trials(variant, corners, changes, None if whole_field else MOST_OPPONENTS, budget.seed), left_out

    def _other_stand_ins(
        self, variant: Variant, budget: Budget, measured: Measured, prices: Sequence[Price]
    ) -> dict[str, list[Price]] | None:
        """The prices that the findings quote, under each; None if Ctrl-C came first."""
        if measured.partial:
            return None
        if not self.second_look:
            return {}
        wanted = {(price.thing, name) for price in words.quoted_prices(prices) for name in price.fighters}

        def quoted(other: Variant, corner: Corner) -> Changes:
            return (each for each in changes_of(other, corner) if (each.thing, corner.name) in wanted)

        games = None if budget.exact else max(1, measured.games // _STAND_IN_SHARE)
        fewer = replace(budget, games=games, precision=None)
        others = {}
        try:
            for name, other in with_other_stand_ins(variant).items() if self.conditions.abilities else ():
                again = self._trials(other, quoted, budget)[0].measure(fewer)
                if again.partial:
                    return None
                others[name] = price_list(again.worths, among=len(measured.worths))
        except KeyboardInterrupt:
            return None
        return others


def _check_size(trials: Trials, budget: Budget, corners: Sequence[Corner]) -> None:
    if not (budget.exact or budget.precision):
        return
    option = "exact" if budget.exact else "precision"
    advice = "Name one fighter, or ask for a number of games instead."
    if trials.cases > _MOST_CASES:
        raise InputError(
            "With ", OptionName(option), f", this roster has {trials.cases:,} cases, which is too many. {advice}"
        )
    if budget.exact and trials.cases > _MANY_CASES:
        notices.warning(f"There are {trials.cases:,} fights to solve, which may take long. {advice}")
    elif budget.exact:
        notice_slow_solving(trials.cases, corners)


def _method(trials: Trials, measured: Measured, budget: Budget) -> str:
    if budget.exact:
        return "These are exact odds, worked out with no sampling."
    field = counted(trials.opponents, "opponent") + ("" if trials.is_whole_field else " drawn for each fighter")
    return (
        f"{counted(measured.games, 'fight')} for each change against each of {field}, with and without it on the "
        f"same luck, seed {budget.seed}. {MARGIN_NOTE}"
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
    cut = f" Only the largest {_DRAWN_OF_EACH_KIND} of each kind are drawn." * (len(drawn) < len(prices))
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


def _keys(
    prices: Sequence[Price],
    worths: Worths,
    left_out: Mapping[str, Sequence[LeftOut]],
    others: Mapping[str, Sequence[Price]],
) -> dict[str, Any]:
    among = sum(map(len, worths.values()))
    own = {
        name: price_list({thing: {name: each[name]} for thing, each in worths.items() if name in each}, among)
        for name in left_out
    }
    return {
        "values": [{**_row(price), "fighters": len(price.fighters)} for price in prices],
        "values_by_fighter": [{"fighter": name, **_row(price)} for name in own for price in own[name]],
        "values_left_out": [
            {"fighter": name, **each.thing._asdict(), "why": each.why} for name in left_out for each in left_out[name]
        ],
        "values_by_stand_in": [{"stand_in": name, **_row(price)} for name in others for price in others[name]],
    }
