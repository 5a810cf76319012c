"""Who wins this fight, and why?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from islandsim.content.assumptions import assumptions
from islandsim.content.conditions import Conditions, described, told_apart
from islandsim.content.variant import Variant, fight_rulings
from islandsim.studies.fight.measure import MOST_FIGHTS, Trials, favourite
from islandsim.studies.fight.present import about_length, reasons
from islandsim.studies.pairs import DRAW_RATE, OUTCOMES, ROUNDS, WIN_RATES, Pair, why_draws
from simcore.inputs.errors import InputError, notices
from simcore.inputs.settings import Setting
from simcore.result import Bars, Entry, Result, Table
from simcore.run.budget import Budget
from simcore.run.tally import Setup
from simcore.stats import playtests
from simcore.stats.estimates import LEVEL, Estimate
from simcore.stats.samples import Cell, Sample
from simcore.study import Gauge, Study

_ASSUMED = "The result rests on assumed figures."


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

    def gauges(self, variant: Variant) -> list[Gauge]:
        pair = self._pair(variant)
        wins = [
            Gauge(("win_rate", name), {}, f"{name}'s win rate", ((0, WIN_RATES[side].name),))
            for name, side in zip(told_apart(pair.corners), pair.sides, strict=True)
        ]
        others = {DRAW_RATE.name: "the share of draws", ROUNDS.name: "the fight's length in rounds"}
        return wins + [Gauge((name,), {}, words, ((0, name),)) for name, words in others.items()]

    def rulings(self, variant: Variant) -> list[Setting]:
        return fight_rulings()

    def assumed(self, variant: Variant) -> list[str]:
        return list(assumptions(variant, self._pair(variant).corners))

    def caveats(self, variant: Variant) -> list[str]:
        return [described(self._pair(variant).corners)]

    def conclude(self, samples: Sequence[Sample], variant: Variant) -> Result:
        """The headline alone."""
        pair, sample = self._pair(variant), samples[0]
        names, wins = told_apart(pair.corners), [sample[WIN_RATES[side].name] for side in pair.sides]
        draws, rounds = sample[DRAW_RATE.name], sample[ROUNDS.name]
        title, assumed = f"{names[0]} against {names[1]}", assumptions(variant, pair.corners)
        outcomes, shares = [f"{names[0]} wins", f"{names[1]} wins", "Draw"], [*wins, draws]
        fighters: list[dict[str, Entry]] = [
            {"name": corner.name, "win_rate": rate} for corner, rate in zip(pair.corners, wins, strict=True)
        ]
        basis = f"Lines give the 95% interval of {sample.games:,} fights." if sample.games else "These are exact odds."
        verdict, *others = _verdict(names, wins, draws, why_draws(samples, variant))
        playtest = _playtest(names, wins)
        return Result(
            title,
            findings=[f"{verdict} {playtests.sentence(playtest, self.game_word)}".strip(), *others],
            summaries=[Table("", [{"Outcome": a, "Chance": b} for a, b in zip(outcomes, shares, strict=True)])],
            tables=[Table("island-fight", [{**row, "draw_rate": draws, "rounds": rounds} for row in fighters])],
            charts=[
                Bars(
                    name="island-fight",
                    title=title,
                    caption=" ".join([described(pair.corners), basis, *[_ASSUMED] * bool(assumed)]),
                    x_title="Share of fights",
                    labels=outcomes,
                    values=shares,
                    reference=(0.5, "half"),
                )
            ],
            assumed=assumed,
            keys={
                "games": sample.games,
                "fighters": fighters,
                "draw_rate": draws,
                "rounds": rounds,
                "playtest": playtest,
            },
        )

    def run(self, variant: Variant, budget: Budget) -> Result:
        headline, pair = super().run(variant, budget), self._pair(variant)
        result = headline if headline.partial else _explained(headline, pair, variant, budget)
        length = [about_length(headline.keys["rounds"])] * ("forms" not in result.keys)
        return replace(result, findings=[*result.findings, *length, described(pair.corners)])

    def _pair(self, variant: Variant) -> Pair:
        return Pair.named(variant, (self.fighter, self.opponent), self.conditions)


def _explained(headline: Result, pair: Pair, variant: Variant, budget: Budget) -> Result:
    """The headline with its reasons. It is not lost if they cannot be had."""
    games = min(headline.keys["games"], MOST_FIGHTS)
    trials = Trials(pair, variant, replace(budget, games=games or None, precision=None))
    wins = [fighter["win_rate"] for fighter in headline.keys["fighters"]]
    try:
        parts = list(reasons(trials, wins, headline.keys["rounds"]))
    except KeyboardInterrupt:
        return replace(headline, partial=True)
    except InputError as error:
        notices.warning(f"The reasons are left out, since they need further fights. {error}")
        return headline
    keys = {key: value for part in (headline, *parts) for key, value in part.keys.items()}
    left = keys.pop("energies_left")
    keys["fighters"] = [{**row, "energies_left": each} for row, each in zip(keys["fighters"], left, strict=True)]
    footing = [*[_ASSUMED] * bool(headline.assumed), variant.settings.told_changes()]
    charts = [
        replace(each, caption=" ".join([each.caption, *footing]).strip()) for part in parts for each in part.charts
    ]
    fewer = f" Beyond who wins and the mean length, each sampled figure rests on {games:,} fights."
    return replace(
        headline,
        findings=[finding for part in (headline, *parts) for finding in part.findings],
        summaries=[table for part in (headline, *parts) for table in part.summaries],
        tables=[table for part in (headline, *parts) for table in part.tables],
        charts=[*headline.charts, *charts],
        keys={**keys, "side_games": games},
        method=headline.method + fewer * (games < headline.keys["games"]),
    )


def _playtest(names: Sequence[str], wins: Sequence[Estimate]) -> playtests.Plan:
    """A draw tells nothing of who is ahead, but takes a fight all the same."""
    if (ahead := favourite(wins)) is None:
        return None
    decided = wins[0].value + wins[1].value
    games = playtests.games_to_notice_rate(wins[ahead].value / decided, 0.5)
    return playtests.plan(games and round(games / decided), f"{names[ahead]} is ahead")


def _verdict(names: Sequence[str], wins: Sequence[Estimate], draws: Estimate, why: str) -> Iterator[str]:
    if not (wins[0].value or wins[1].value):
        yield f"Every fight {'is' if draws.exact else 'was'} a draw: {why}."
        return
    if (ahead := favourite(wins)) is not None:
        yield f"{names[ahead]} is the favourite, and beats {names[1 - ahead]} in {wins[ahead]} of their fights."
    elif draws.exact:
        yield f"They are level: each wins {wins[0]} of the fights."
    else:
        yield f"It is too close to call: {names[0]} wins {wins[0]} of the fights, and {names[1]} {wins[1]}."
    if draws.value > LEVEL * draws.exact:
        yield f"{draws} of the fights are draws: {why}."
