"""Puts a comparison together: for the terminal and the files, and as a page to show a publisher."""

from dataclasses import replace
from typing import Any

from simcore.judging.comparison import findings, tables
from simcore.judging.comparison.charts import charts
from simcore.judging.comparison.evidence import Evidence
from simcore.judging.comparison.sides import Sides
from simcore.judging.wording import figure, joined
from simcore.result import Page, Result
from simcore.run.budget import Budget
from simcore.stats import playtests

_TERMINAL_ROWS, _PAGE_ROWS = 8, 30


def compare(sides: Sides[Any], budget: Budget, game_title: str = "The game") -> Result:
    evidence = Evidence.gather(sides, budget)
    study, change = sides.study, findings.the_change(sides)
    game, _, study_name = study.command.rpartition(" ")
    extent = "Exact odds" if budget.exact else f"Each side played {study.extent(evidence.samples)}; intervals are 95%"
    baseline = sides.before.settings.told_changes()
    keys = _keys(evidence)
    result = Result(
        title=f"{game_title}, before and after: {change}",
        findings=[*findings.effects(evidence), *findings.one_sided(evidence), *findings.caveats(evidence)],
        summaries=[tables.what_moved(evidence, _TERMINAL_ROWS)],
        tables=[
            tables.tidy(name, keys[key])
            for name, key in (("compare", "changes"), ("compare-edits", "edits"), ("compare-new", "only_after"))
            if keys[key]
        ],
        assumed=list(dict.fromkeys(each for side in (sides.before, *sides.afters) for each in study.assumed(side))),
        keys=keys,
        method=findings.pairing(evidence),
        settings={
            "command": f"{game} compare".strip(),
            "study": study_name,
            "after": sides.after.as_json(),
            "range": sides.range and {"name": sides.range.name, "values": sides.range.values},
        },
    )
    result = study.recorded(result, sides.before, evidence.budget, evidence.samples, evidence.partial)
    basis = joined(
        f"The change: {change}. {extent}.",
        f"The starting point: {baseline}" if baseline else "",
        "It rests on assumed figures." if result.assumed else "",
    )
    result = replace(result, charts=list(charts(evidence, basis)))
    return replace(result, page=_page(evidence, result, f"{game_title}: before and after"))


def _keys(evidence: Evidence) -> dict[str, Any]:
    sides, factor = evidence.sides, evidence.unpaired_factor
    values = {each.gauge: each.value for each in evidence.newcomers}
    return {
        "changes": list(tables.changes(evidence)),
        "differs": evidence.differs,
        "edits": [{"name": edit.setting, "before": edit.before, "after": edit.after} for edit in sides.edits],
        "added": sides.added,
        "removed": sides.removed,
        "only_before": [gauge.as_json() for gauge in sides.gauges.only_before],
        "only_after": [gauge.as_json() | {"after": values.get(gauge)} for gauge in sides.gauges.only_after],
        "games": evidence.games,
        "games_saved": None if factor is None else max(0, round(evidence.games * (factor - 1))),
    }


def _page(evidence: Evidence, result: Result, title: str) -> Page:
    sides, change = evidence.sides, findings.the_change(evidence.sides)
    effects = list(findings.effects(evidence))
    leads = [shift.lead for shift in findings.leading(evidence)]
    felt = sum(shift.lead.can_be_felt for shift in evidence.shifts)
    stood = [f"{findings.called(lead.gauge)}: {figure(lead.before)}." for lead in leads]
    problem = [*findings.spread(evidence, "before"), *stood, sides.before.settings.told_changes()]
    first = (
        [*findings.only_for_yardsticks(evidence), findings.moved(evidence, evidence.shifts[0])]
        if leads
        else effects[:1]
    )
    return Page(
        name="compare",
        title=title,
        lead=" ".join([f"Tried: {change}.", *first]),
        sections=[
            *([Result("The problem: the game as it stood", list(filter(None, problem)))] if leads else []),
            Result("The change", [f"Tried: {change}."], [tables.what_differs(sides)]),
            Result(
                "The effect",
                findings=[*effects, *findings.spread(evidence, "after"), *findings.one_sided(evidence)],
                summaries=[tables.what_moved(evidence, min(_PAGE_ROWS, max(_TERMINAL_ROWS, felt)))],
                charts=result.charts,
                partial=result.partial,
            ),
            Result(
                "The assumptions",
                findings=[*findings.caveats(evidence), *([playtests.PLAYTEST_NOTE] if leads else [])],
                assumed=result.assumed,
                method=result.method,
            ),
        ],
    )
