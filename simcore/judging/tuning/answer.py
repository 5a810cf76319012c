"""The whole answer: for the terminal, for files, and as a page to show a publisher."""

from collections.abc import Sequence
from dataclasses import replace

from simcore.judging.tuning import tables
from simcore.judging.tuning.charts import charts
from simcore.judging.tuning.findings import Findings
from simcore.judging.tuning.levers import changes_of, in_order
from simcore.judging.tuning.outcome import Conclusion, Outcome, Request, find_proposals
from simcore.judging.tuning.tuner import Tuner
from simcore.result import Page, ProposedScenario, Result, Table
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.stats.estimates import MARGIN_NOTE
from simcore.study import V
from simcore.words import counted, listed

_ROWS, _ROWS_ON_A_PAGE, _LEVERS = 10, 30, 4


def tune(tuner: Tuner[V], request: Request, budget: Budget) -> Result:
    outcome = find_proposals(tuner, request, budget)
    told, study, variant = Findings(outcome), tuner.study, tuner.variant
    scenarios = [
        ProposedScenario(changes_of(each.plan), outcome.targets, told.standing(each)) for each in told.changing
    ]
    sheets = [
        replace(sheet, name=f"proposal-{number}-{sheet.name.lower()}")
        for number, each in enumerate(told.changing, start=1)
        for sheet in tuner.sheets(outcome.fresh.changed(each.plan), in_order(each.plan))
    ]
    # Of the game as proposed, whose bots may never have learnt it.
    caveats = tuner.caveats(outcome.fresh.changed(outcome.proposals[0].plan), [aim.gauge for aim in outcome.aims])
    result = Result(
        title=f"{tuner.game}: {_heading(told)}",
        findings=[told.answer(), *told.problem(), *told.proposals(), *told.advice(), *told.how_it_searched(), *caveats],
        summaries=_filled(
            tables.edits_summary(told), tables.effect_summary(told, _ROWS, 1), tables.levers_summary(told, _LEVERS)
        ),
        tables=[*tables.tidy_tables(told), *sheets],
        charts=charts(told),
        proposals=scenarios,
        assumed=study.assumed(variant),
        keys=tables.keys(told),
        settings={
            "command": f"{variant.settings.game} tune",
            "study": study.name,
            "targets": list(request.targets),
            "vary": list(request.vary),
            "vary_assumed": request.vary_assumed,
            "max_edits": request.max_edits,
        },
    )
    recorded = study.recorded(result, variant, budget, outcome.fresh.samples, outcome.partial)
    recorded = replace(recorded, method=f"{variant.settings.told_changes()} {_method(outcome, budget)}".strip())
    return replace(recorded, page=_page(told, recorded, caveats))


def _heading(told: Findings[V]) -> str:
    outcome, best = told.outcome, told.outcome.proposals[0]
    if outcome.conclusion == Conclusion.NO_CHANGE_NEEDED:
        return "no change is needed"
    if outcome.conclusion == Conclusion.TOO_FEW_GAMES:
        return f"too few {told.game}s to tell"
    if outcome.partial:
        return "the best change so far"
    if outcome.conclusion != Conclusion.CHANGE_FOUND:
        return "the nearest change that was found" if best.plan else f"no change was found to meet {told.target}"
    is_smallest = outcome.search and len(best.plan) <= outcome.search.exhausted
    return f"the smallest change {'that meets' if is_smallest else 'that was found to meet'} {told.target}"


def _filled(*summaries: Table) -> list[Table]:
    return [table for table in summaries if table.rows]


def _method(outcome: Outcome[V], budget: Budget) -> str:
    confirmed = [each for each in (outcome.before, *outcome.proposals) if each.is_confirmed]
    flattered = ""
    if not all(each.is_confirmed for each in outcome.proposals):
        flattered = "An unconfirmed proposal shows the games that chose it, which may flatter it. "
    games = sorted({each.games for each in confirmed} - {0})
    if not games:
        return flattered + f"{'The others' if flattered else 'These'} are exact odds, worked out with no sampling."
    fewest = f"{games[0]:,} to " if len(games) > 1 else ""
    played = fewest + counted(games[-1], f"fresh {outcome.tuner.study.game_word}")
    cases = f" for each of {len(outcome.fresh.cells):,} cases" if len(outcome.fresh.cells) > 1 else ""
    every = f"{flattered}Every other figure" if flattered else "Every figure"
    return f"{every} comes from {played}{cases}, which the search never saw; seed {budget.seed}. {MARGIN_NOTE}"


def _page(told: Findings[V], result: Result, caveats: Sequence[str]) -> Page:
    *before, after = result.charts
    targets = [] if told.outcome.purpose else [f"Asked for: {listed(told.outcome.targets, most=6)}."]
    problem = Result(
        "The problem",
        [*told.problem(), *targets],
        [] if told.changing else [tables.effect_summary(told, _ROWS_ON_A_PAGE, 0)],
        charts=before if told.changing else [after],
    )
    change = Result("The change", summaries=_filled(tables.proposals_summary(told), tables.edits_summary(told)))
    effect = Result(
        "The effect",
        list(told.proposals()),
        [tables.effect_summary(told, _ROWS_ON_A_PAGE, len(told.changing))],
        charts=[after],
    )
    assumptions = Result(
        "The assumptions",
        [*caveats, *told.how_it_searched(), *told.advice(), playtests.PLAYTEST_NOTE],
        _filled(tables.levers_summary(told)),
        assumed=result.assumed,
        method=result.method,
    )
    sections = [problem, change, effect, assumptions] if told.changing else [problem, assumptions]
    return Page("tune", result.title, told.answer(), sections)
