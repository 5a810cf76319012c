"""The answer of `tune`: its tables, JSON and charts, and a page to show a publisher."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simcore.judging.differences import capitalised
from simcore.judging.targets import MET, MISSED, UNDECIDED, Aim
from simcore.judging.tune.findings import SHORT_LIST, Findings
from simcore.judging.tune.levers import changes_of, extent, in_order
from simcore.judging.tune.measure import Conclusion, Proposal, Tuning
from simcore.result import Bars, Chart, Entry, Heatmap, Page, ProposedScenario, Result, Table
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.stats.estimates import MARGIN_NOTE, Estimate
from simcore.study import Facts, V
from simcore.words import counted, listed

_ROWS, _ROWS_ON_A_PAGE, _LEVERS = 10, 30, 4


def present(tuning: Tuning[V]) -> Result:
    """The answer of `tune`."""
    tuner, options, budget = tuning.tuner, tuning.options, tuning.budget
    told, study, variant = Findings(tuning), tuner.study, tuner.variant
    scenarios = [ProposedScenario(changes_of(each.plan), tuning.targets, told.standing(each)) for each in told.changing]
    sheets = [
        replace(sheet, name=f"proposal-{number}-{sheet.name.lower()}", set_name=f"proposal-{number}")
        for number, each in enumerate(told.changing, start=1)
        for sheet in tuner.sheets(tuning.fresh.changed(each.plan), in_order(each.plan))
    ]
    # Of the game as proposed, whose bots may never have learnt it.
    caveats = tuner.caveats(tuning.fresh.changed(tuning.proposals[0].plan), [aim.gauge for aim in tuning.aims])
    result = Result(
        title=f"{tuner.game}: {_heading(told)}",
        answer=[told.answer(), *told.problem(), *told.proposals(), *told.advice(), *told.how_it_searched(), *caveats],
        summaries=_filled(edits_summary(told), effect_summary(told, _ROWS, 1), levers_summary(told, _LEVERS)),
        tables=[*tidy_tables(told), *sheets],
        charts=charts(told),
        proposals=scenarios,
        assumed=study.assumed(variant),
        keys=keys(told),
        settings={
            "command": f"{variant.settings.game} tune",
            "study": study.name,
            "targets": list(options.targets),
            "vary": list(options.vary),
            "vary_assumed": options.vary_assumed,
            "max_edits": options.max_edits,
        },
    )
    recorded = study.recorded(
        result, Facts(variant=variant, budget=budget, samples=tuning.fresh.samples, partial=tuning.partial)
    )
    recorded = replace(recorded, method=f"{variant.settings.told_changes()} {_method(tuning, budget)}".strip())
    return replace(recorded, page=_page(told, recorded, caveats))


def _heading(told: Findings[V]) -> str:
    tuning, best = told.tuning, told.tuning.proposals[0]
    if tuning.conclusion == Conclusion.NO_CHANGE_NEEDED:
        return "no change is needed"
    if tuning.conclusion == Conclusion.TOO_FEW_GAMES:
        return f"too few {told.game}s to tell"
    if tuning.partial:
        return "the best change so far"
    if tuning.conclusion != Conclusion.CHANGE_FOUND:
        return "the nearest change that was found" if best.plan else f"no change was found to meet {told.target}"
    is_smallest = tuning.search and len(best.plan) <= tuning.search.exhausted
    return f"the smallest change {'that meets' if is_smallest else 'that was found to meet'} {told.target}"


def _filled(*summaries: Table) -> list[Table]:
    return [table for table in summaries if table.rows]


def _method(tuning: Tuning[V], budget: Budget) -> str:
    confirmed = [each for each in (tuning.before, *tuning.proposals) if each.is_confirmed]
    flattered = ""
    if not all(each.is_confirmed for each in tuning.proposals):
        flattered = "An unconfirmed proposal shows the games that chose it, which may flatter it. "
    games = sorted({each.games for each in confirmed} - {0})
    if not games:
        return flattered + f"{'The others' if flattered else 'These'} are exact odds, worked out with no sampling."
    fewest = f"{games[0]:,} to " if len(games) > 1 else ""
    played = fewest + counted(games[-1], f"fresh {tuning.tuner.study.game_word}")
    cases = f" for each of {len(tuning.fresh.cells):,} cases" if len(tuning.fresh.cells) > 1 else ""
    every = f"{flattered}Every other figure" if flattered else "Every figure"
    return f"{every} comes from {played}{cases}, which the search never saw; seed {budget.seed}. {MARGIN_NOTE}"


def _page(told: Findings[V], result: Result, caveats: Sequence[str]) -> Page:
    *before, after = result.charts
    targets = [] if told.tuning.purpose else [f"Asked for: {listed(told.tuning.targets, most=6)}."]
    problem = Result(
        "The problem",
        [*told.problem(), *targets],
        summaries=[] if told.changing else [effect_summary(told, _ROWS_ON_A_PAGE, 0)],
        charts=before if told.changing else [after],
    )
    change = Result("The change", summaries=_filled(proposals_summary(told), edits_summary(told)))
    effect = Result(
        "The effect",
        list(told.proposals()),
        summaries=[effect_summary(told, _ROWS_ON_A_PAGE, len(told.changing))],
        charts=[after],
    )
    assumptions = Result(
        "The assumptions",
        [*caveats, *told.how_it_searched(), *told.advice(), playtests.PLAYTEST_NOTE],
        summaries=_filled(levers_summary(told)),
        assumed=result.assumed,
        method=result.method,
    )
    sections = [problem, change, effect, assumptions] if told.changing else [problem, assumptions]
    return Page("tune", result.title, told.answer(), sections)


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
            "Edit": capitalised(told.tuning.tuner.told(edit)),
            "In proposal": ", ".join(str(number) for number, plan in plans.items() if edit in plan),
        }
        for edit in edits
    ]
    return Table("The edits", rows, "The list starts with what does most.")


def levers_summary(told: Findings[V], most: int | None = None) -> Table:
    """A row for each owner, such as a character, so that fifty levers can be taken in."""
    owners: dict[str, list[str]] = {}
    for lever in told.tuning.search.levers if told.tuning.search else ():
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
            "in_words": told.tuning.tuner.told(edit),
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
        {"proposal": number, **row, "cell": metric.main.gauge.where}
        for number, each in numbered
        for metric, row in zip(each.also_moved, _also_moved(each), strict=True)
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
    return [{**metric.main.as_json(), "real_games": metric.main.real_games} for metric in proposal.also_moved]


def keys(told: Findings[V]) -> dict[str, Any]:
    tuning, search = told.tuning, told.tuning.search
    proposals = [
        {
            "changes": dict(changes_of(each.plan)),
            "met": each.verdict == MET,
            "verdict": each.verdict,
            "confirmed": each.is_confirmed,
            "in_words": [tuning.tuner.told(edit) for edit in in_order(each.plan)],
            "steps": extent(each.plan)[1],
            "games": each.games,
            "results": _results(told, each),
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
        "before": _results(told, told.before),
        "levers": [{"name": each.name, "values": each.values} for each in (search.levers if search else ())],
        "left_alone": tuning.left_alone,
        "search": searched,
    }


_MOST_BARS = 10
_NOW = "now"


def charts(told: Findings[V]) -> list[Chart]:
    """Of the game as it stands, and with the first proposal."""
    sides = dict(zip((_NOW, "after"), (told.before, *told.changing), strict=False))
    squares = [aim.gauge.square for aim in told.aims]
    if told.aims_are_alike and None not in squares and len(set(squares)) == len(squares) > _MOST_BARS:
        before = _heatmap(told, "tune-problem", {_NOW: told.before})
        return [before, _heatmap(told, "tune-effect", sides)] if told.changing else [before]
    return [_bars(told, sides)]


def _title(sides: dict[str, Proposal]) -> str:
    return "Now, and after proposal 1" if len(sides) > 1 else "As it stands"


def _heatmap(told: Findings[V], name: str, sides: dict[str, Proposal]) -> Heatmap:
    """Both sides in one, so that they share a scale of colours."""
    places = {aim.gauge.square: at for at, aim in enumerate(told.aims) if aim.gauge.square}
    rows, columns = (list(dict.fromkeys(square[side] for square in places)) for side in (0, 1))
    grid = [(each, [places.get((row, column)) for column in columns]) for row in rows for each in sides.values()]
    aim, is_rate = told.aims[0], told.before.figures[0].is_rate
    return Heatmap(
        name=name,
        title=_title(sides),
        caption=f"Wanted: {told.wanted(0)}. Outlined figures are clearly out of that range.",
        rows=[f"{row}: {side}" for row in rows for side in sides] if len(sides) > 1 else rows,
        columns=columns,
        values=[[None if at is None else each.figures[at] for at in line] for each, line in grid],
        scale_title=aim.gauge.name[0].replace("_", " "),
        centre=(aim.low + aim.high) / 2 if math.isfinite(aim.high - aim.low) else None,
        outlined=[
            (down, across)
            for down, (each, line) in enumerate(grid)
            for across, at in enumerate(line)
            if at is not None and each.verdicts[at] == MISSED
        ],
        decimals=0 if is_rate else 2,
    )


def _bars(told: Findings[V], sides: dict[str, Proposal]) -> Bars:
    """One kind of figure, since rounds and rates cannot share an axis."""
    places = leading(told, len(told.aims))
    first = told.aims[places[0]]
    places = [at for at in places if told.aims[at].gauge.name[0] == first.gauge.name[0]][:_MOST_BARS]
    edge = first.high if told.before.misses[places[0]] > 0 or math.isinf(first.low) else first.low
    alike = len({(told.aims[at].low, told.aims[at].high) for at in places}) == 1

    def label(at: int, side: str) -> str:
        gauge = told.aims[at].gauge
        who = gauge.square[0] if gauge.square and gauge.cell else " v ".join(gauge.name[1:]) or gauge.metric
        return f"{who}, {gauge.where}: {side}" if gauge.cell else f"{who}: {side}"

    after = "".join(f" After: {told.edits(each.plan)}." for each in told.changing[:1] if len(each.plan) <= SHORT_LIST)
    kind, is_rate = first.gauge.name[0].replace("_", " "), told.before.figures[places[0]].is_rate
    bars = Bars(
        name="tune-effect",
        title=_title(sides),
        caption=f"Wanted: {told.wanted(places[0])}.{after}",
        x_title=kind,
        labels=[label(at, side) for at in places for side in sides],
        values=[each.figures[at] for at in places for each in sides.values()],
        reference=(edge, "edge of the target"),
        decimals=1 if is_rate else 2,
    )
    if alike:
        return bars
    return replace(
        bars,
        caption=f"How far each lies outside its own range. Below 0 is inside.{after}",
        x_title=f"points of {kind} out of range" if is_rate else f"{kind} out of range",
        values=[_beyond(told.aims[at], each.figures[at]) for at in places for each in sides.values()],
        reference=(0, "edge of the target"),
    )


def _beyond(aim: Aim, figure: Estimate) -> Estimate:
    """From the nearer end of the range, outwards. A rate is given in points."""
    way, edge = (1, aim.high) if figure.value - aim.high > aim.low - figure.value else (-1, aim.low)
    way *= 100 if figure.is_rate else 1
    low, high = sorted(way * (end - edge) for end in (figure.low, figure.high))
    return Estimate(way * (figure.value - edge), low, high, figure.exact)
