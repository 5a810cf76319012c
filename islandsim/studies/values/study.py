"""What is each thing on a card worth? The win chance that it buys against the rest of the roster."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from islandsim.content.assumptions import assumed_damage_abilities, with_other_stand_ins
from islandsim.content.conditions import Conditions, notice_idle_cards
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.studies.pairs import notice_slow_solving
from islandsim.studies.values.changes import KINDS, Change, Changes, LeftOut, changes_of
from islandsim.studies.values.measure import (
    Measured,
    Price,
    PriceList,
    Trials,
    price_list,
    quoted_prices,
)
from islandsim.studies.values.present import present
from simcore.inputs.errors import InputError, OptionName, at_fault, notices
from simcore.result import Result
from simcore.run.budget import Budget

MOST_OPPONENTS = 40  # for each fighter of a whole roster, so that time grows with the roster and not with its square
_DEFAULT_FIGHTS = 10_000_000  # in all
_FEWEST_GAMES, _MOST_GAMES = 100, 20_000  # of one case, by default
_STAND_IN_SHARE = 4  # the other stand-ins get a quarter of the fights
_MANY_CASES, _MOST_CASES = 10_000, 2_000_000  # when the whole field is met


@dataclass(frozen=True)
class Values:
    """Unlike a `Study`, whose cells all share their variants, this has other changes for each fighter."""

    fighter: str | None = None  # or else the whole roster
    conditions: Conditions = field(default_factory=Conditions)
    kinds: Sequence[str] = KINDS  # of the things to price
    checks_stand_ins: bool = True  # prices the quoted things under the other stand-ins too

    def run(self, variant: Variant, budget: Budget) -> Result:
        return self.result_of(self.measure(variant, budget))

    def measure(self, variant: Variant, budget: Budget) -> PriceList:
        """Prices every change, and then the quoted ones again under each other stand-in."""
        if len(variant.fighters) < 2:
            raise InputError(
                f"{variant.roster.sheet.path} has only one fighter, and values need a field to fight.", option="roster"
            )
        with at_fault("fighter"):
            name = None if self.fighter is None else variant.fighter_named(self.fighter)
        combatants = self.conditions.combatants(variant, list(variant.fighters))
        for combatant in combatants:
            notice_idle_cards(variant, combatant)
        trials, left_out = self._trials(variant, changes_of, budget)
        _check_size(trials, budget, combatants)
        budget = budget.or_games(max(_FEWEST_GAMES, min(_DEFAULT_FIGHTS // max(trials.cases, 1), _MOST_GAMES)))
        measured = trials.measure(budget)
        prices = price_list(measured.worths, among=len(measured.worths))
        others = self._other_stand_ins(variant, budget, measured, prices)
        worths, among = measured.worths, sum(map(len, measured.worths.values()))
        by_fighter = {
            owner: price_list({thing: {owner: each[owner]} for thing, each in worths.items() if owner in each}, among)
            for owner in left_out
        }
        return PriceList(
            variant=variant,
            budget=budget,
            samples=(),
            combatants=combatants,
            fighter=name,
            is_unchecked=not others and self.conditions.abilities and bool(assumed_damage_abilities(variant)),
            games=measured.games,
            opponents=trials.opponents,
            prices=prices,
            by_fighter=by_fighter,
            by_stand_in=others or {},
            left_out=left_out,
            partial=others is None,
        )

    def present(self, found: PriceList) -> Result:
        return present(found)

    def result_of(self, found: PriceList) -> Result:
        """The presented price list, with how it came about."""
        budget = found.budget
        amount = {"games": budget.games, "precision": budget.precision, "exact": budget.exact}
        options = {"fighter": found.fighter, **self.conditions.as_json()}
        settings = {"command": "island values", **amount, **options, **found.variant.as_json()}
        return replace(
            self.present(found),
            changes=found.variant.settings.told_changes(),
            seed=budget.seed,
            settings=settings,
            partial=found.partial,
        )

    def _trials(
        self, variant: Variant, source: Callable[[Variant, Combatant], Changes], budget: Budget
    ) -> tuple[Trials, dict[str, list[LeftOut]]]:
        combatants = {
            combatant.name: combatant for combatant in self.conditions.combatants(variant, list(variant.fighters))
        }
        names = list(combatants) if self.fighter is None else [variant.fighter_named(self.fighter)]
        found = {
            name: [each for each in source(variant, combatants[name]) if each.thing.kind in self.kinds]
            for name in names
        }
        changes = {name: [each for each in found[name] if isinstance(each, Change)] for name in names}
        left_out = {name: [each for each in found[name] if isinstance(each, LeftOut)] for name in names}
        whole_field = self.fighter is not None or budget.exact or budget.precision
        return Trials(variant, combatants, changes, None if whole_field else MOST_OPPONENTS, budget.seed), left_out

    def _other_stand_ins(
        self, variant: Variant, budget: Budget, measured: Measured, prices: Sequence[Price]
    ) -> dict[str, list[Price]] | None:
        """The prices that the findings quote, under each; None if Ctrl-C came first."""
        if measured.partial:
            return None
        if not self.checks_stand_ins:
            return {}
        wanted = {(price.thing, name) for price in quoted_prices(prices) for name in price.fighters}

        def quoted(other: Variant, combatant: Combatant) -> Changes:
            return (each for each in changes_of(other, combatant) if (each.thing, combatant.name) in wanted)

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


def _check_size(trials: Trials, budget: Budget, combatants: Sequence[Combatant]) -> None:
    if not (budget.exact or budget.precision):
        return
    option = "exact" if budget.exact else "precision"
    advice = "Name one fighter, or ask for a number of games instead."
    if trials.cases > _MOST_CASES:
        raise InputError(
            "With ",
            OptionName(option),
            f", this roster has {trials.cases:,} cases, which is too many. {advice}",
            option=option,
        )
    if budget.exact and trials.cases > _MANY_CASES:
        notices.warning(f"There are {trials.cases:,} fights to solve, which may take long. {advice}")
    elif budget.exact:
        notice_slow_solving(trials.cases, combatants)
