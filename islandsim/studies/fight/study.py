"""Who wins this fight, and why?"""

from dataclasses import dataclass, field, replace
from typing import Any

from islandsim.content.assumptions import assumptions
from islandsim.content.conditions import Conditions, described, told_apart
from islandsim.content.variant import Variant, fight_rulings
from islandsim.studies.fight.measure import Outcome, reasons_for
from islandsim.studies.fight.present import present
from islandsim.studies.pairs import DRAW_RATE, OUTCOMES, ROUNDS, WIN_RATES, Pair
from simcore.inputs.errors import InputError, notices
from simcore.inputs.settings import Setting
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats.samples import Cell
from simcore.study import Gauge, Study


@dataclass(frozen=True)
class Fight(Study[Variant]):
    fighter: str
    opponent: str
    conditions: Conditions = field(default_factory=Conditions)

    command = "island fight"
    default_games = 200_000
    game_word = "fight"

    def options(self) -> dict[str, Any]:
        return {"fighters": [self.fighter, self.opponent], **self.conditions.as_json()}

    def cells(self, variant: Variant) -> list[Cell]:
        pair = self._pair(variant)
        pair.notice_idle_cards(variant)
        labels = {"first": pair.by_side[0].name, "second": pair.by_side[1].name}
        return [Cell(labels, pair.luck, (*OUTCOMES, ROUNDS))]

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return self._pair(variant).setup(variant.packer)

    def gauges(self, variant: Variant) -> list[Gauge]:
        pair = self._pair(variant)
        wins = [
            Gauge(("win_rate", name), {}, f"{name}'s win rate", ((0, WIN_RATES[side].name),))
            for name, side in zip(told_apart(pair.combatants), pair.sides, strict=True)
        ]
        others = {DRAW_RATE.name: "the share of draws", ROUNDS.name: "the fight's length in rounds"}
        return wins + [Gauge((name,), {}, words, ((0, name),)) for name, words in others.items()]

    def rulings(self, variant: Variant) -> list[Setting]:
        return fight_rulings()

    def assumed(self, variant: Variant) -> list[str]:
        return list(assumptions(variant, self._pair(variant).combatants))

    def caveats(self, variant: Variant) -> list[str]:
        return [described(self._pair(variant).combatants)]

    def measure(self, variant: Variant, budget: Budget) -> Outcome:
        """Who wins, and why. The outcome is kept even if its reasons cannot be had."""
        budget = budget.or_games(self.default_games)
        played, pair = self.sample([variant], budget), self._pair(variant)
        outcome = Outcome(variant=variant, budget=budget, samples=played.samples[0], partial=played.partial, pair=pair)
        try:
            return outcome if outcome.partial else replace(outcome, reasons=reasons_for(outcome))
        except KeyboardInterrupt:
            return replace(outcome, partial=True)
        except InputError as error:
            notices.warning(f"The reasons are left out, since they need further fights. {error}")
            return outcome

    def present(self, facts: Outcome) -> Result:
        return present(facts)

    def _pair(self, variant: Variant) -> Pair:
        return Pair.named(variant, (self.fighter, self.opponent), self.conditions)
