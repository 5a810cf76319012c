"""A comparison as tables: short ones to read, and whole ones for spreadsheets and JSON."""

from collections.abc import Iterator, Mapping
from typing import Any

from simcore.inputs.settings import shown
from simcore.judging.comparison.evidence import Evidence
from simcore.judging.comparison.findings import called
from simcore.judging.comparison.sides import Sides
from simcore.judging.moves import Move
from simcore.result import Entry, Table
from simcore.words import counted


def what_moved(evidence: Evidence, most: int) -> Table:
    leads = [shift.lead for shift in evidence.shifts[:most]]
    word = evidence.sides.study.game_word
    note = ""
    if any(len(each.moves) > 1 for each in evidence.shifts):
        note += "Each metric is shown in one case; compare.csv has all. "
    if len(evidence.shifts) > most:
        note += f"Not shown: {counted(len(evidence.shifts) - most, 'more metric')} that moved. "
    if swept := evidence.sides.range:
        rows: list[dict[str, Entry]] = [
            _named(lead)
            | {
                shown(value): move.after.brief(lead.decimals) + ("*" if move.significant else " ")
                for value, move in zip(swept.values, evidence.along(lead.gauge), strict=True)
            }
            for lead in leads
        ]
        return Table(f"What really moved, by {swept.name}", rows, f"{note}A * marks a real change from before.")
    rows = [
        _named(lead)
        | {
            "After": lead.after.brief(lead.decimals),
            "Change": lead.amount().removesuffix(" points"),
            f"Real {word}s": lead.real_games,
        }
        for lead in leads
    ]
    if any(lead.before.is_rate for lead in leads):
        note += "A change of a rate is in points. "
    return Table("What really moved", rows, f"{note}Real {word}s: how many it takes to notice, half on each side.")


def _named(move: Move) -> dict[str, Entry]:
    return {"Figure": called(move.gauge), "Before": move.before.brief(move.decimals)}


def what_differs(sides: Sides[Any]) -> Table:
    rows = [(edit.setting, shown(edit.before), shown(edit.after), edit.meaning) for edit in sides.edits]
    if swept := sides.range:
        old = sides.before.settings
        was = shown(old[swept.name]) if swept.name in old.declared else "-"
        meaning = sides.after.settings.declared[swept.name].meaning
        rows.insert(0, (swept.name, was, ", ".join(map(shown, swept.values)), meaning))
    rows += [(name, "-", "added", "") for name in sides.added] + [(name, "-", "removed", "") for name in sides.removed]
    return Table("", [dict(zip(("Setting", "Before", "After", "Meaning"), row, strict=True)) for row in rows])


def changes(evidence: Evidence) -> Iterator[dict[str, Any]]:
    """Every figure: what really moved comes first, the largest at the top."""
    swept = evidence.sides.range
    placed = [(move, place) for place, step in enumerate(evidence.steps) for move in step]
    for move, place in sorted(placed, key=lambda each: each[0].rank):
        yield {
            **move.gauge.as_json(),
            **({"at": swept.values[place]} if swept else {}),
            "before": move.before,
            "after": move.after,
            "difference": move.difference,
            "significant": move.significant,
            "detail": move.gauge.is_detail,
            "real_games": move.real_games,
        }


def tidy(name: str, records: list[dict[str, Any]]) -> Table:
    """Each label of a cell becomes a column."""
    return Table(name, [dict(_flat(record)) for record in records])


def _flat(record: Mapping[str, Any]) -> Iterator[tuple[str, Entry]]:
    for key, entry in record.items():
        yield from entry.items() if key == "cell" else [(key, entry)]
