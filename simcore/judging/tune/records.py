"""All that a search found, as JSON and as tidy tables."""

from typing import Any

from simcore.judging.targets import MET
from simcore.judging.tune.levers import changes_of, in_order
from simcore.judging.tune.measure import Proposal, Tuning
from simcore.result import Entry, Table
from simcore.study import V

_CHANGES = "tune-changes"


def tables(tuning: Tuning[V]) -> list[Table]:
    numbered = list(enumerate(tuning.changing, start=1))
    changes: list[dict[str, Entry]] = [
        {
            "proposal": number,
            "verdict": each.verdict,
            "setting": edit.name,
            "before": edit.old,
            "after": edit.new,
            "in_words": tuning.tuner.told(edit),
        }
        for number, each in numbered
        for edit in in_order(each.plan)
    ]
    effects = [
        {"proposal": number, **row, "cell": aim.gauge.where}
        for number, each in [(0, tuning.before), *numbered]
        for aim, row in zip(tuning.aims, _results(tuning, each), strict=True)
    ]
    moved = [
        {"proposal": number, **row, "cell": metric.main.gauge.where}
        for number, each in numbered
        for metric, row in zip(each.also_moved, _also_moved(each), strict=True)
    ]
    by_name = {_CHANGES: changes, "tune-effects": effects, "tune-also-moved": moved}
    return [Table(name, rows) for name, rows in by_name.items() if rows or name == _CHANGES]  # the main one stays


def _results(tuning: Tuning[V], proposal: Proposal) -> list[dict[str, Any]]:
    return [
        {
            **aim.gauge.as_json(),
            "least": aim.low,
            "most": aim.high,
            "result": figure,
            "verdict": verdict,
        }
        for aim, figure, verdict in zip(tuning.aims, proposal.figures, proposal.verdicts, strict=True)
    ]


def _also_moved(proposal: Proposal) -> list[dict[str, Any]]:
    return [{**metric.main.as_json(), "real_games": metric.main.real_games} for metric in proposal.also_moved]


def keys(tuning: Tuning[V]) -> dict[str, Any]:
    search = tuning.search
    proposals = [
        {
            "changes": dict(changes_of(each.plan)),
            "met": each.verdict == MET,
            "verdict": each.verdict,
            "confirmed": each.is_confirmed,
            "in_words": [tuning.tuner.told(edit) for edit in in_order(each.plan)],
            "steps": sum(edit.steps for edit in each.plan if not edit.is_free),
            "games": each.games,
            "results": _results(tuning, each),
            "also_moved": _also_moved(each),
        }
        for each in tuning.proposals
    ]
    searched = search and {
        "exhaustive_to": search.exhausted,
        "guided_to": search.reached,
        "tried": sum(map(bool, search.race.evaluations)),
        "illegal": len(search.race.illegal),
        "games": search.evaluator.played,
        "games_saved": max(0, search.race.in_full - search.evaluator.played),
    }
    return {
        "conclusion": tuning.conclusion,
        "proposals": proposals,
        "targets": tuning.targets,
        "before": _results(tuning, tuning.before),
        "levers": [{"name": each.name, "values": each.values} for each in (search.levers if search else ())],
        "left_alone": tuning.left_alone,
        "search": searched,
    }
