"""Variants side by side: one table and one picture, with a column for each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from simcore.judging import wording
from simcore.judging.compare.charts import title_of
from simcore.judging.compare.present import flat, records, the_change
from simcore.judging.variants.measure import Lineup, Side, changes_in, leading_gauges
from simcore.judging.wording import TOO_CLOSE, capitalised, joined
from simcore.result import Entry, Heatmap, NextStep, Page, Result, Table
from simcore.study import Gauge
from simcore.words import listed

_ROWS, _ROWS_DRAWN = 10, 24


def present(lineup: Lineup) -> Result:
    comparison, (now, *variants) = lineup.comparison, lineup.sides
    study, gauges = comparison.sides.study, leading_gauges(lineup)
    game, _, study_name = study.command.rpartition(" ")
    played = [side.tuner.variant for side in lineup.sides]
    assumed = list(dict.fromkeys(each for variant in played for each in study.assumed(variant)))
    changes = [{**record, "variant": variants[place].name} for place, record in records(comparison)]
    doubts = [*_doubts(lineup), *wording.general_doubts(study, played[::-1], gauges, assumed)]
    told = Table("The variants", [{"Variant": side.name, "Change": _told(lineup, side)} for side in variants])
    result = Result(
        title=f"{now.tuner.game}: {listed(side.name for side in variants)}, beside the game as it stands",
        answer=list(_answer(lineup, gauges[0])),
        table=_table(lineup, gauges),
        doubts=doubts[:2],
        next_step=_next_step(lineup),
        details=doubts[2:],
        summaries=[told],
        tables=[Table("compare", [dict(flat(record)) for record in changes])],
        charts=[_heatmap(lineup, gauges[:_ROWS_DRAWN])],
        assumed=assumed,
        keys={
            "changes": changes,
            "differs": comparison.differs,
            "variants": [_as_json(lineup, side) for side in lineup.sides],
            "nearest_to_fair": [side.name for side in lineup.nearest],
            "games": comparison.games,
        },
        method="All had the same luck. The nearest to fair has the least mean gap from the middle of the fair ranges.",
        settings={
            "command": f"{game} compare".strip(),
            "study": study_name,
            "variants": {side.name: side.tuner.variant.as_json() for side in variants},
        },
    )
    result = study.recorded(result, comparison)
    sections = [
        Result("The variants", table=replace(told, name="")),
        replace(result, title="The effect", answer=(), summaries=()),
    ]
    return replace(result, page=Page("compare", result.title, joined(*result.answer, result.changes), sections))


def _told(lineup: Lineup, side: Side) -> str:
    return capitalised(the_change(changes_in(lineup, side), side.tuner.told)) or "No change"


def _answer(lineup: Lineup, lead: Gauge) -> Iterator[str]:
    now, nearest = lineup.sides[0], lineup.nearest
    names = [side.name if side is not now else "the game as it stands" for side in nearest]
    if not lineup.comparison.differs:
        yield f"Nothing changes: no variant made any {lineup.comparison.sides.study.game_word} go differently."
        return
    if nearest[1:]:
        yield f"It is too close to call whether {listed(names, 'or')} comes nearest to fair."
    elif nearest:
        yield capitalised(f"{names[0]} comes nearest to fair.")
    figures = [f"{_figure(lineup, side, lead)} with {side.name}" for side in lineup.sides[1:]]
    yield capitalised(f"{lead.in_full} is {_figure(lineup, now, lead)} now, {listed(figures)}.")
    if nearest and (missed := nearest[0].missed):
        yield f"Even with {names[0]}, {len(missed):,} of the {len(nearest[0].aims):,} figures are clearly not fair."


def _doubts(lineup: Lineup) -> Iterator[str]:
    if lineup.nearest and lineup.purpose:
        yield f"We take fair to mean {lineup.purpose}."
    apart = {
        name: None
        for side in lineup.sides
        for each in [changes_in(lineup, side)]
        for name in (*each.added, *each.removed)
    }
    if apart:
        yield f"Only what all variants have is compared, so not {listed(apart, most=3)}."


def _figure(lineup: Lineup, side: Side, gauge: Gauge) -> str:
    return wording.figure(gauge, side.figures[gauge], lineup.sides[0].figures[gauge])


def _table(lineup: Lineup, gauges: Sequence[Gauge]) -> Table:
    (now, *variants), shown = lineup.sides, gauges[:_ROWS]
    names, shared = wording.row_names(shown)
    rows: list[dict[str, Entry]] = []
    for gauge, name in zip(shown, names, strict=True):
        row: dict[str, Entry] = {"": _who(gauge) or name, now.name: _figure(lineup, now, gauge)}
        for side, diff in zip(variants, lineup.comparison.along(gauge), strict=True):
            row[side.name] = TOO_CLOSE * bool(diff.size and not diff.significant) + _figure(lineup, side, gauge)
        rows.append(row)
    if lineup.nearest:
        counts = {side.name: f"{len(side.missed):,} of {len(side.aims):,}" for side in lineup.sides}
        rows.append({"": "Not fair, in all", **counts})
    note = joined(
        f"{shown[0].fair:.1%} is fair." if shown[0].fair else "",
        f"{TOO_CLOSE} no clear change." if any(TOO_CLOSE in str(each) for row in rows for each in row.values()) else "",
        shared,
        f"{len(gauges) - len(shown):,} more moved less." if gauges[_ROWS:] else "",
    )
    return Table(_kind(lineup, shown), rows, note)


def _who(gauge: Gauge) -> str:
    return (
        gauge.square[0]
        if gauge.square and gauge.cell
        else " against ".join(gauge.name[1:]) * gauge.name[0].startswith("win_")
    )


def _kind(lineup: Lineup, gauges: Sequence[Gauge]) -> str:
    title = title_of([lineup.comparison.along(gauge)[0] for gauge in gauges]).rpartition("'s ")[2]
    return title[:1].upper() + title[1:]


def _heatmap(lineup: Lineup, gauges: Sequence[Gauge]) -> Heatmap:
    sides, lead = lineup.sides, gauges[0]
    values = [[wording.as_shown(gauge, side.figures[gauge]) for side in sides] for gauge in gauges]
    outlined = [
        (row, column) for row, gauge in enumerate(gauges) for column, side in enumerate(sides) if gauge in side.missed
    ]
    aim, is_rate = sides[0].aims.get(lead), values[0][0].is_rate
    fair = f"{wording.wanted(aim, is_rate)} is fair." if aim and lead.fair else ""
    return Heatmap(
        name="compare-variants",
        title=lead.placed(f"{_kind(lineup, gauges)}, variant by variant"),
        caption=joined(fair, "Outlined figures are clearly not fair." if outlined else ""),
        rows=[_who(gauge) or capitalised(gauge.words) for gauge in gauges],
        columns=[side.name for side in sides],
        values=values,
        scale_title=_kind(lineup, gauges),
        centre=lead.fair or (0.5 if lead.name[0] == "win_rate" and not lead.cell else None),
        outlined=outlined,
        decimals=0 if is_rate else 1,
    )


def _next_step(lineup: Lineup) -> NextStep:
    comparison = lineup.comparison
    study, nearest = comparison.sides.study, lineup.nearest
    if nearest[1:] and comparison.differs and not comparison.budget.exact:
        return wording.with_more_games("compare", study, comparison.budget)
    if nearest:
        sides, changes = changes_in(lineup, nearest[0]), nearest[0].tuner.variant.settings.changes
        if changes and not (sides.added or sides.removed) and all(each.setting in changes for each in sides.edits):
            return NextStep("tune" if nearest[0].missed else study.name, {"study": study.name, "set": changes})
    return NextStep(study.name)


def _as_json(lineup: Lineup, side: Side) -> dict[str, Any]:
    sides = changes_in(lineup, side)
    return {
        "name": side.name,
        "edits": [{"name": edit.setting, "before": edit.before, "after": edit.after} for edit in sides.edits],
        "added": sides.added,
        "removed": sides.removed,
        "distance_from_fair": side.distance if side.aims else None,
        "missed": [gauge.as_json() for gauge in side.missed],
    }
