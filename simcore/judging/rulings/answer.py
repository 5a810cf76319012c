"""Puts the audit of the rulings together, with its tables and its chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from simcore.judging.moves import Move
from simcore.judging.rulings.effects import MATTERS, MATTERS_FROM, Effect, Hearing, points
from simcore.judging.rulings.findings import VERDICT_WORDS, findings, weightiest
from simcore.judging.wording import capitalised, joined
from simcore.result import Bars, Entry, Result, Table
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.stats.playtests import PLAYTEST_NOTE
from simcore.study import Study, V

_SHARE_OF_GAMES = 4  # of a study's usual games, one in so many: each is played under every reading
_FRESH = "The figure that a reading moves most was picked on these, and then measured on as many fresh ones."


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    effects: Sequence[Effect]  # from which a report words its headlines


def audit(study: Study[V], variant: V, budget: Budget) -> Audit:
    budget = budget.or_games(max(1, study.default_games // _SHARE_OF_GAMES))
    hearing = Hearing(study, variant)
    effects = hearing.effects(budget)
    game = variant.settings.game
    basis = "These are exact odds." if budget.exact else f"{study.extent(hearing.samples)}; lines give 95% intervals."
    is_planned = any(map(_real_games, effects))
    result = Audit(
        f"Which unclear rules matter, judged by {study.command}",
        findings=[
            *(findings(effects, study.game_word) if effects else ["There is no other reading to play."]),
            *(f"{label} was not played. {why}" for label, why in hearing.refused.items()),
            *study.caveats(variant),
        ],
        summaries=[_summary(effects, PLAYTEST_NOTE if is_planned else "")],
        tables=[Table(f"{game}-rulings", [_row(effect) for effect in effects])] if effects else [],
        charts=[_chart(f"{game}-rulings", effects, basis)] if any(effect.exercised for effect in effects) else [],
        assumed=study.assumed(variant),
        keys={"rulings": [_record(effect) for effect in effects]},
        method="" if budget.exact or hearing.partial else _FRESH,
        settings={"command": f"{game} rulings", "study": study.name},
        effects=effects,
    )
    return study.recorded(result, variant, budget, hearing.samples, hearing.partial)


def _real_games(effect: Effect) -> int | None:
    return weightiest(effect).real_games if effect.verdict == MATTERS else None


def _record(effect: Effect) -> dict[str, Any]:
    return {
        "name": effect.ruling.name,
        "value": effect.value,
        "in_force": effect.in_force,
        "exercised": effect.exercised,
        "verdict": effect.verdict,
        **effect.lead.as_json(),
        "real_games": effect.lead.real_games,
        "detail": effect.detail.as_json() if effect.detail and effect.exercised else None,
    }


def _row(effect: Effect) -> dict[str, Entry]:
    row = {key: entry for key, entry in _record(effect).items() if key != "detail"}
    return {**row, "cell": effect.lead.gauge.where, "meaning": effect.ruling.meaning, "reading": _phrase(effect)}


def _phrase(effect: Effect) -> str:
    return effect.words[:1].upper() + effect.words[1:]


def _summary(effects: Sequence[Effect], note: str) -> Table:
    rows: list[dict[str, Entry]] = []
    for effect in effects:
        row: dict[str, Entry] = {"Other reading": _phrase(effect), "Verdict": VERDICT_WORDS[effect.verdict]}
        if effect.exercised:
            row["Moves most"] = capitalised(effect.lead.gauge.words)
            row["By"] = effect.lead.amount().replace(" points", "")
        rows.append(row)
    has_rates = any(each.lead.before.is_rate for each in effects if each.exercised)
    return Table("", rows, joined("A rate moves by percentage points." if has_rates else "", note))


def _chart(name: str, effects: Sequence[Effect], basis: str) -> Bars:
    exercised = [effect for effect in effects if effect.exercised]
    idle = "; ".join(effect.words for effect in effects if not effect.exercised)
    return Bars(
        name=name,
        title="How far each other reading moves the results",
        caption="Each bar is for the figure that the reading moves most. A rate is in points; any other figure is "
        f"shown as the change of an even chance that would be as easy to notice. {basis}"
        + (f" Not exercised: {idle}." if idle else ""),
        x_title="Size of the effect, in points",
        labels=[_phrase(effect) for effect in exercised],
        values=[_in_points(effect.lead) for effect in exercised],
        reference=(MATTERS_FROM, "worth rewriting"),
    )


def _in_points(move: Move) -> Estimate:
    """Turned so that the bar runs to the right."""
    return move.difference.scaled(points(move, 1.0) * (-1 if move.difference.value < 0 else 1))
