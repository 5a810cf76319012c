"""Who wins this fight?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from islandsim.assumptions import assumptions
from islandsim.conditions import Conditions, described, told_apart
from islandsim.studies.pairs import DRAW_RATE, OUTCOMES, ROUNDS, WIN_RATES, Pair, why_draws
from islandsim.variant import Variant
from simcore.charts import Bars
from simcore.estimates import Estimate
from simcore.result import Entry, Result, Table
from simcore.samples import Cell, Sample
from simcore.study import Study
from simcore.tally import Setup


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
        return self._pair(variant).setup(variant)

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        pair, sample = self._pair(variant), samples[0]
        names, wins = told_apart(pair.corners), [sample[WIN_RATES[side].name] for side in pair.sides]
        draws, rounds = sample[DRAW_RATE.name], sample[ROUNDS.name]
        title, assumed = f"{names[0]} against {names[1]}", assumptions(variant, pair.corners)
        outcomes, shares = [f"{names[0]} wins", f"{names[1]} wins", "Draw"], [*wins, draws]
        fighters: list[dict[str, Entry]] = [
            {"name": corner.name, "win_rate": rate} for corner, rate in zip(pair.corners, wins, strict=True)
        ]
        caption = f"{described(pair.corners)} Lines give the 95% interval of {sample.games:,} fights."
        return Result(
            title,
            findings=[
                *_verdict(names, wins, draws, why_draws(samples, variant)),
                f"A fight lasts {rounds:.2} rounds on average.",
                described(pair.corners),
            ],
            summaries=[Table("", [{"Outcome": a, "Chance": b} for a, b in zip(outcomes, shares, strict=True)])],
            tables=[Table("island-fight", [{**row, "draw_rate": draws, "rounds": rounds} for row in fighters])],
            charts=[
                Bars(
                    name="island-fight",
                    title=title,
                    caption=" ".join([caption, *["The result rests on assumed figures."] * bool(assumed)]),
                    x_title="Share of fights",
                    labels=outcomes,
                    values=shares,
                    reference=(0.5, "half"),
                )
            ],
            assumed=assumed,
            keys={"games": sample.games, "fighters": fighters, "draw_rate": draws, "rounds": rounds},
        )

    def _pair(self, variant: Variant) -> Pair:
        return Pair.named(variant, (self.fighter, self.opponent), self.conditions)


def _verdict(names: Sequence[str], wins: Sequence[Estimate], draws: Estimate, why: str) -> Iterator[str]:
    ahead = int(wins[1].value > wins[0].value)
    if draws.value == 1:
        yield f"Every fight was a draw: {why}."
        return
    if wins[ahead].low > wins[1 - ahead].high:
        yield f"{names[ahead]} is the favourite, and beats {names[1 - ahead]} in {wins[ahead]} of their fights."
    else:
        yield f"It is too close to call: {names[0]} wins {wins[0]} of the fights, and {names[1]} {wins[1]}."
    if draws.value:
        yield f"{draws} of the fights are draws: {why}."
