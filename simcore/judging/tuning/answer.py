"""The whole answer: for the terminal, for files, and as a page to show a publisher."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from simcore.budget import Budget
from simcore.estimates import MARGIN_NOTE
from simcore.judging import playtests
from simcore.judging.targets import MET
from simcore.judging.tuning import tables
from simcore.judging.tuning.charts import charts
from simcore.judging.tuning.findings import Findings
from simcore.judging.tuning.levers import changes_of, in_order
from simcore.judging.tuning.outcome import Outcome, Request, find_proposals
from simcore.judging.tuning.tuner import Tuner
from simcore.result import Page, Result, Table
from simcore.settings import Value
from simcore.study import V
from simcore.words import counted, listed

# The text of a scenario: this run's, with these further settings and these targets.
Scribe = Callable[[Sequence[tuple[str, Value]], Sequence[str]], str]

_ROWS, _ROWS_ON_A_PAGE = 10, 30


def tune(tuner: Tuner[V], request: Request, budget: Budget, scribe: Scribe) -> Result:
    outcome = find_proposals(tuner, request, budget)
    told, study, variant = Findings(outcome), tuner.study, tuner.variant
    scenarios = {
        f"proposal-{number}.toml": scribe(changes_of(each.plan), outcome.targets)
        for number, each in enumerate(told.changing, start=1)
    }
    sheets = [
        replace(sheet, name=f"proposal-{number}-{sheet.name.lower()}")
        for number, each in enumerate(told.changing, start=1)
        for sheet in tuner.sheets(outcome.fresh.changed(each.plan), in_order(each.plan))
    ]
    # Of the game as proposed, whose bots may never have learnt it.
    caveats = study.caveats(outcome.fresh.changed(outcome.proposals[0].plan))
    is_met = outcome.proposals[0].verdict == MET
    heading = "the smallest change that meets" if is_met else "the nearest that was found to"
    result = Result(
        title=f"{tuner.game}: {heading} {told.target}",
        findings=[told.answer(), told.problem(), *told.proposals(), *told.advice(), *told.how_it_searched(), *caveats],
        summaries=_filled(tables.effect_summary(told, _ROWS, 1), tables.levers_summary(told, _ROWS)),
        tables=[*tables.tidy_tables(told), *sheets],
        charts=charts(told),
        texts=scenarios,
        assumed=study.assumed(variant),
        keys=tables.keys(told),
        settings={
            "command": f"{variant.settings.game} tune",
            "study": study.command.split()[-1],
            "targets": list(request.targets),
            "vary": list(request.vary),
            "vary_assumed": request.vary_assumed,
            "max_edits": request.max_edits,
        },
    )
    recorded = study.recorded(result, variant, budget, outcome.fresh.samples, partial=False)
    recorded = replace(recorded, method=f"{variant.settings.told_changes()} {_method(outcome, budget)}".strip())
    return replace(recorded, page=_page(told, recorded, caveats))


def _filled(*summaries: Table) -> list[Table]:
    return [table for table in summaries if table.rows]


def _method(outcome: Outcome[V], budget: Budget) -> str:
    games = sorted({each.games for each in (outcome.before, *outcome.proposals)} - {0})
    if not games:
        return "These are exact odds, worked out with no sampling."
    played = f"{games[0]:,} to " * (len(games) > 1) + counted(games[-1], f"fresh {outcome.tuner.study.game_word}")
    cases = f" for each of {len(outcome.fresh.cells):,} cases" * (len(outcome.fresh.cells) > 1)
    return f"Every figure comes from {played}{cases}, which the search never saw; seed {budget.seed}. {MARGIN_NOTE}"


def _page(told: Findings[V], result: Result, caveats: Sequence[str]) -> Page:
    numbered = list(enumerate(told.changing, start=1))
    *before, after = result.charts
    targets = [] if told.outcome.purpose else [f"Asked for: {listed(told.outcome.targets, most=6)}."]
    problem = Result(
        "The problem",
        [told.problem(), *targets],
        [] if numbered else [tables.effect_summary(told, _ROWS_ON_A_PAGE, 0)],
        charts=before if numbered else [after],
    )
    change = Result("The change", [told.answer(), *told.advice()], _filled(tables.proposals_summary(told)))
    effect = Result(
        "The effect",
        [f"Proposal {number}: {told.effect(each)} {told.side_effects(each)}" for number, each in numbered],
        [tables.effect_summary(told, _ROWS_ON_A_PAGE, len(numbered))],
        charts=[after],
    )
    assumptions = Result(
        "The assumptions",
        [*caveats, *told.how_it_searched(), playtests.PLAYTEST_NOTE],
        _filled(tables.levers_summary(told)),
        assumed=result.assumed,
        method=result.method,
    )
    return Page("tune", result.title, told.answer(), [problem, change, *[effect] * bool(numbered), assumptions])
