"""The outcome of a search, as tables and JSON."""

from typing import Any

from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.judging.tuning.findings import SHORT_LIST, Findings
from simcore.judging.tuning.levers import changes_of, extent, in_order
from simcore.judging.tuning.proposals import Proposal
from simcore.judging.wording import capitalised
from simcore.result import Entry, Table
from simcore.study import V

_VERDICTS = {MET: "met", MISSED: "missed", UNDECIDED: "too close to call"}

CHANGES = "tune-changes"  # the name of the table of edits


def leading(told: Findings[V], most: int) -> list[int]:
    """The aims that are or would be out of range, with each metric's worst before any metric's second."""
    order = told.before.worst
    off = [at for at in order if any(each.verdicts[at] != MET for each in (told.before, *told.changing[:1]))] or order
    firsts = {told.aims[at].gauge.name: at for at in reversed(off)}.values()
    return sorted(off, key=lambda at: at not in firsts)[:most]


def effect_summary(told: Findings[V], most: int, proposals: int) -> Table:
    places = leading(told, most)
    columns = {"Now": told.before} | {f"Proposal {n}": each for n, each in enumerate(told.changing[:proposals], 1)}
    rows: list[dict[str, Entry]] = [
        {
            "Figure": capitalised(told.named(at)),
            "Wanted": told.wanted(at),
            **{heading: told.figure(each, at) for heading, each in columns.items()},
        }
        for at in places
    ]
    note = f"{len(places):,} of {len(told.aims):,} figures; tune-effects.csv has all."
    return Table("The targets", rows, note if len(places) < len(told.aims) else "")


def proposals_summary(told: Findings[V]) -> Table:
    rows: list[dict[str, Entry]] = [
        {
            "Proposal": number,
            "Changes": f"{len(each.plan)} edits" if len(each.plan) > SHORT_LIST else capitalised(told.edits(each.plan)),
            "Target": _VERDICTS[each.verdict] if each.is_confirmed else "unconfirmed",
        }
        for number, each in enumerate(told.changing, start=1)
    ]
    return Table("The proposals", rows)


def edits_summary(told: Findings[V]) -> Table:
    """The lists that are too long for a sentence. An edit that they share stands once."""
    plans = {number: each.plan for number, each in enumerate(told.changing, start=1)}
    edits = dict.fromkeys(edit for plan in plans.values() if len(plan) > SHORT_LIST for edit in told.ranked(plan))
    rows: list[dict[str, Entry]] = [
        {
            "Edit": capitalised(told.outcome.tuner.told(edit)),
            "In proposal": ", ".join(str(number) for number, plan in plans.items() if edit in plan),
        }
        for edit in edits
    ]
    return Table("The edits", rows, "The list starts with what does most.")


def levers_summary(told: Findings[V], most: int | None = None) -> Table:
    """A row for each owner, such as a character, so that fifty levers can be taken in."""
    owners: dict[str, list[str]] = {}
    for lever in told.outcome.search.levers if told.outcome.search else ():
        owner, _, figure = lever.name.rpartition(".")
        owners.setdefault(owner or "rules", []).append(f"{figure}: {lever.told()}")
    rows: list[dict[str, Entry]] = [{"Of": owner, "Could become": "; ".join(each)} for owner, each in owners.items()]
    if most is None:
        return Table("What could change", rows)
    more = f"The page lists {len(rows) - most:,} more. " if len(rows) > most else ""
    return Table("The levers", rows[:most], f"{more}Choose your own with --vary.")


def tidy_tables(told: Findings[V]) -> list[Table]:
    numbered = list(enumerate(told.changing, start=1))
    changes: list[dict[str, Entry]] = [
        {
            "proposal": number,
            "verdict": each.verdict,
            "setting": edit.name,
            "before": edit.old,
            "after": edit.new,
            "in_words": told.outcome.tuner.told(edit),
        }
        for number, each in numbered
        for edit in in_order(each.plan)
    ]
    effects = [
        {"proposal": number, **row, "cell": aim.gauge.where}
        for number, each in [(0, told.before), *numbered]
        for aim, row in zip(told.aims, _results(told, each), strict=True)
    ]
    moved = [
        {"proposal": number, **row, "cell": shift.lead.gauge.where}
        for number, each in numbered
        for shift, row in zip(each.also_moved, _also_moved(each), strict=True)
    ]
    tables = {CHANGES: changes, "tune-effects": effects, "tune-also-moved": moved}
    return [Table(name, rows) for name, rows in tables.items() if rows or name == CHANGES]  # the main one stays


def _results(told: Findings[V], proposal: Proposal) -> list[dict[str, Any]]:
    return [
        {
            **aim.gauge.as_json(),
            "least": aim.low,
            "most": aim.high,
            "result": figure,
            "verdict": verdict,
        }
        for aim, figure, verdict in zip(told.aims, proposal.figures, proposal.verdicts, strict=True)
    ]


def _also_moved(proposal: Proposal) -> list[dict[str, Any]]:
    return [{**shift.lead.as_json(), "real_games": shift.lead.real_games} for shift in proposal.also_moved]


def keys(told: Findings[V]) -> dict[str, Any]:
    outcome, search = told.outcome, told.outcome.search
    proposals = [
        {
            "changes": dict(changes_of(each.plan)),
            "met": each.verdict == MET,
            "verdict": each.verdict,
            "confirmed": each.is_confirmed,
            "in_words": [outcome.tuner.told(edit) for edit in in_order(each.plan)],
            "steps": extent(each.plan)[1],
            "games": each.games,
            "results": _results(told, each),
            "also_moved": _also_moved(each),
        }
        for each in outcome.proposals
    ]
    searched = search and {
        "exhaustive_to": search.exhausted,
        "guided_to": search.reached,
        "tried": sum(map(bool, search.race.trials)),
        "illegal": len(search.race.illegal),
        "games": search.bench.played,
        "games_saved": max(0, search.race.in_full - search.bench.played),
    }
    return {
        "conclusion": outcome.conclusion,
        "proposals": proposals,
        "targets": outcome.targets,
        "before": _results(told, told.before),
        "levers": [{"name": each.name, "values": each.values} for each in (search.levers if search else ())],
        "left_alone": outcome.left_alone,
        "search": searched,
    }
