"""A comparison in words and tables: for the terminal and the files, and as a page to show a publisher."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from simcore.inputs.settings import shown
from simcore.judging.compare.charts import charts, heading_of, label_of
from simcore.judging.compare.measure import Comparison, peers
from simcore.judging.compare.sides import SettingChange, Sides
from simcore.judging.differences import Difference, MovedMetric, capitalised, joined, with_margin
from simcore.result import Entry, Page, Result, Table
from simcore.stats import playtests
from simcore.study import BOT, Facts, Gauge
from simcore.words import counted, listed

_TERMINAL_ROWS, _PAGE_ROWS = 8, 30


def present(comparison: Comparison, game_title: str = "The game") -> Result:
    """The answer of `compare`."""
    sides, budget = comparison.sides, comparison.budget
    study, change = sides.study, the_change(sides)
    game, _, study_name = study.command.rpartition(" ")
    extent = "Exact odds" if budget.exact else f"Each side played {study.extent(comparison.samples)}; intervals are 95%"
    baseline = sides.before.settings.told_changes()
    keys = _keys(comparison)
    result = Result(
        title=f"{game_title}, before and after: {change}",
        answer=[*effects(comparison), *one_sided(comparison), *caveats(comparison)],
        summaries=[what_moved(comparison, _TERMINAL_ROWS)],
        tables=[
            tidy(name, keys[key])
            for name, key in (("compare", "changes"), ("compare-edits", "edits"), ("compare-new", "only_after"))
            if keys[key]
        ],
        assumed=list(dict.fromkeys(each for side in (sides.before, *sides.afters) for each in study.assumed(side))),
        keys=keys,
        method=pairing(comparison),
        settings={
            "command": f"{game} compare".strip(),
            "study": study_name,
            "after": sides.after.as_json(),
            "range": sides.range and {"name": sides.range.name, "values": sides.range.values},
        },
    )
    result = study.recorded(
        result,
        Facts(variant=sides.before, budget=comparison.budget, samples=comparison.samples, partial=comparison.partial),
    )
    basis = joined(
        f"The change: {change}. {extent}.",
        f"The starting point: {baseline}" if baseline else "",
        "It rests on assumed figures." if result.assumed else "",
    )
    result = replace(result, charts=list(charts(comparison, basis)))
    return replace(result, page=_page(comparison, result, f"{game_title}: before and after"))


def _keys(comparison: Comparison) -> dict[str, Any]:
    sides, factor = comparison.sides, comparison.unpaired_factor
    values = {each.gauge: each.value for each in comparison.newcomers}
    return {
        "changes": list(change_records(comparison)),
        "differs": comparison.differs,
        "edits": [{"name": edit.setting, "before": edit.before, "after": edit.after} for edit in sides.edits],
        "added": sides.added,
        "removed": sides.removed,
        "only_before": [gauge.as_json() for gauge in sides.gauges.only_before],
        "only_after": [gauge.as_json() | {"after": values.get(gauge)} for gauge in sides.gauges.only_after],
        "games": comparison.games,
        "games_saved": None if factor is None else max(0, round(comparison.games * (factor - 1))),
    }


def _page(comparison: Comparison, result: Result, title: str) -> Page:
    sides, change = comparison.sides, the_change(comparison.sides)
    told = list(effects(comparison))
    mains = [metric.main for metric in leading(comparison)]
    felt = sum(metric.main.is_noticeable for metric in comparison.moved_metrics)
    stood = [f"{called(main.gauge)}: {with_margin(main.before)}." for main in mains]
    problem = [*spread(comparison, "before"), *stood, sides.before.settings.told_changes()]
    first = [*only_for_yardsticks(comparison), moved(comparison, comparison.moved_metrics[0])] if mains else told[:1]
    return Page(
        name="compare",
        title=title,
        lead=" ".join([f"Tried: {change}.", *first]),
        sections=[
            *([Result("The problem: the game as it stood", list(filter(None, problem)))] if mains else []),
            Result("The change", [f"Tried: {change}."], summaries=[what_differs(sides)]),
            Result(
                "The effect",
                answer=[*told, *spread(comparison, "after"), *one_sided(comparison)],
                summaries=[what_moved(comparison, min(_PAGE_ROWS, max(_TERMINAL_ROWS, felt)))],
                charts=result.charts,
                partial=result.partial,
            ),
            Result(
                "The assumptions",
                answer=[*caveats(comparison), *([playtests.PLAYTEST_NOTE] if mains else [])],
                assumed=result.assumed,
                method=result.method,
            ),
        ],
    )


_LEADING, _FEW = 3, 4
_WORTH_TELLING = 1.1  # times the games


def the_change(sides: Sides[Any]) -> str:
    """`meat_points from 3 to 4, and adding Law`."""
    parts = [_told(edit, sides.after.readings) for edit in sides.edits]
    if sides.range:
        parts.insert(0, f"{sides.range.name} at {listed(map(shown, sides.range.values), 'or')}")
    parts = [listed(parts, most=_FEW)] if parts else []
    for verb, names in (("adding", sides.added), ("removing", sides.removed)):
        parts += [f"{verb} {listed(names, most=_FEW)}"] if names else []
    return "; ".join(parts) or "no change"


def _told(edit: SettingChange, readings: Mapping[str, str]) -> str:
    if reading := readings.get(f"{edit.setting}={shown(edit.after)}"):
        return f"ruling that {reading}"
    return f"{edit.setting} from {_value(edit.before)} to {_value(edit.after)}"


def _value(value: Any) -> str:
    return f'"{value}"' if isinstance(value, str) and " " in value else shown(value)


def effects(comparison: Comparison) -> Iterator[str]:
    """What really moved; or that nothing did, and in what sense."""
    if not comparison.differs:
        yield _no_difference(comparison)
        return
    told = leading(comparison)
    yield from only_for_yardsticks(comparison)
    for metric in told:
        yield joined(moved(comparison, metric), metric.holds(), playtest(comparison, metric.main))
    if others := [metric for metric in comparison.moved_metrics if metric not in told]:
        faint = sum(not any(diff.is_noticeable for diff in metric.diffs) for metric in others)
        which = "but" if faint == len(others) else f"{faint:,} of them"
        unseen = f", {which} too little for any playtest to show" if faint else ""
        yield f"{counted(len(others), 'more metric')} moved{unseen}."
    if not told:
        yield _nothing_moved(comparison)
    yield from _largest_detail(comparison)
    if not told and not comparison.budget.exact:
        yield from _might_hide(comparison)


def only_for_yardsticks(comparison: Comparison) -> Iterator[str]:
    """If the largest news comes from bots that play too simply, what the others found must come before it."""
    gauges = [diff.gauge for diff in comparison.diffs if diff.gauge.standing >= 0]
    if gauges and comparison.moved_metrics and comparison.moved_metrics[0].main.gauge.standing < 0:
        bots = listed(dict.fromkeys(gauge.cell[BOT] for gauge in gauges if BOT in gauge.cell))
        who = f"{bots} bots, the most credible here," if bots else "the most credible bots,"
        yield f"With {who} nothing clearly moved by enough for a playtest to show."


def leading(comparison: Comparison) -> list[MovedMetric]:
    """Those that get a sentence of their own: any that a table could feel, or that are half as large as the first."""
    found = comparison.moved_metrics
    return [each for each in found if each.main.is_noticeable or 2 * each.main.size >= found[0].main.size][:_LEADING]


def moved(comparison: Comparison, metric: MovedMetric) -> str:
    if not (swept := comparison.sides.range):
        return metric.sentence()
    main = metric.main
    along = comparison.along(main.gauge)
    ends = sorted({0, along.index(main), len(along) - 1})
    figures = listed(f"{along[end].after.brief(main.decimals)} at {shown(swept.values[end])}" for end in ends)
    return (
        f"{called(main.gauge)}: {figures}, against {main.before.brief(main.decimals)} before. "
        f"The largest change is {main.amount()}, at {swept.name}={shown(swept.values[along.index(main)])}."
    )


def playtest(comparison: Comparison, diff: Difference) -> str:
    return diff.playtest(comparison.sides.study.game_word)


def _no_difference(comparison: Comparison) -> str:
    word = comparison.sides.study.game_word
    if comparison.sides.are_alike:
        return (
            "Nothing moved: both sides are the same game, so every figure differs by exactly 0. "
            "Give a change with --change NAME=VALUE, or a second scenario or sheet with --after FILE."
        )
    if comparison.budget.exact:
        return "Nothing moved: the exact odds are the same on both sides."
    if all(diff.difference.exact for diff in comparison.every_diff):
        return f"Nothing moved: the change has no part in the {word}s compared, so every figure differs by exactly 0."
    return (
        f"Nothing moved: no {word} came out differently, of {comparison.games:,} on each side. "
        "The change never came into play, or made no difference when it did."
    )


def _nothing_moved(comparison: Comparison) -> str:
    if comparison.budget.exact:
        return "Nothing moved among the main figures."
    word = comparison.sides.study.game_word
    return f"Nothing clearly moved. Some {word}s came out differently, but the effect is too small to tell from chance."


def _largest_detail(comparison: Comparison) -> Iterator[str]:
    """Single pairs are worth a word. Other details repeat what leads, so they are told only if nothing does."""
    details = [metric for metric in comparison.details if metric.main.gauge.square or not comparison.moved_metrics]
    if details:
        main = details[0].main
        doubt = "" if comparison.moved_metrics or comparison.budget.exact else "Check it with another --seed."
        yield f"The largest change in a detail is to {main.told()}. {doubt or playtest(comparison, main)}".strip()


def _might_hide(comparison: Comparison) -> Iterator[str]:
    """For each kind of figure, the largest change that these games could have missed."""
    bounds = []
    for kind in comparison.kinds.values():
        along = (diff for each in kind for diff in comparison.along(each.gauge))
        if unclear := [diff for diff in along if _reach(diff) > 0]:
            widest = max(unclear, key=_reach)
            bounds.append(f"{_rounded_up(_reach(widest), widest.before.is_rate)} in {widest.gauge.words}")
    if bounds:
        yield f"The largest changes that could have been missed are {listed(bounds)}. A larger -n narrows these."


def _reach(diff: Difference) -> float:
    return max(-diff.interval.low, diff.interval.high)


def _rounded_up(amount: float, is_rate: bool) -> str:
    amount = min(100 * amount, 100) if is_rate else amount
    decimals = max(0, 1 - math.floor(math.log10(amount)))
    return f"{math.ceil(amount * 10**decimals) / 10**decimals:,.{decimals}f}" + (" points" if is_rate else "")


def spread(comparison: Comparison, side: str) -> Iterator[str]:
    """From the lowest to the highest of the leading figure's like, `before` or `after`: is the game more even?"""
    known = [diff for diff in peers(comparison) if not math.isnan(diff.difference.value)]
    if len(known) > 2 and not (comparison.sides.range and side == "after"):
        lowest, *_, highest = sorted(known, key=lambda diff: getattr(diff, side).value)
        low, high = (f"{with_margin(getattr(diff, side))} for {label_of(diff, known)}" for diff in (lowest, highest))
        yield f"{heading_of(known)}, {side} the change: from {low} to {high}."


def called(gauge: Gauge) -> str:
    return capitalised(gauge.in_full)


def one_sided(comparison: Comparison) -> Iterator[str]:
    """What could not be compared, because one side lacks it."""
    gauges = comparison.sides.gauges
    bot = comparison.best_bot
    if newcomers := [each for each in comparison.newcomers if each.gauge.cell.get(BOT) == bot]:
        figures = [each.gauge.placed(f"{each.gauge.words}, {with_margin(each.value)}") for each in newcomers]
        more = [f"and {len(figures) - _FEW:,} more"] if len(figures) > _FEW else []
        yield f'New on the "after" side, with nothing to set beside it: {"; ".join(figures[:_FEW] + more)}.'
    for side, left_out in (("before", gauges.only_before), ("after", () if newcomers else gauges.only_after)):
        if left_out:
            words = listed(dict.fromkeys(gauge.words for gauge in left_out), most=_FEW)
            yield f'Left out, since only the "{side}" side has it: {words}.'
    if gauges.trimmed:
        yield "To compare like with like, each average counts only the cases that both sides have."


def pairing(comparison: Comparison) -> str:
    if not (factor := comparison.unpaired_factor):
        return ""
    word = comparison.sides.study.game_word
    if factor < _WORTH_TELLING:
        return f"Both sides played the same luck, but the {word}s part ways so early that this saved few of them."
    saved = int(float(f"{comparison.games * (factor - 1):.2g}"))
    return (
        f"Both sides played the same luck. For the same margin on a typical figure, two separate runs would need "
        f"{factor:,.1f} times the {word}s: about {saved:,} more on each side."
    )


def caveats(comparison: Comparison) -> list[str]:
    sides = comparison.sides
    told = [each for side in (sides.before, *sides.afters) for each in sides.study.caveats(side)]
    if sides.study.options().get("retrain") and comparison.differs:
        told.append(
            "Each side's bots trained for equally long. Training has luck of its own, which the margins leave out: "
            "check a small change with another --seed."
        )
    alike: dict[str, str] = {}  # of those that differ only in a count, the "before" side's stands
    for sentence in told:
        alike.setdefault(re.sub(r"[\d,]", "", sentence), sentence)
    return list(alike.values())


def what_moved(comparison: Comparison, most: int) -> Table:
    mains = [metric.main for metric in comparison.moved_metrics[:most]]
    word = comparison.sides.study.game_word
    note = ""
    if any(len(each.diffs) > 1 for each in comparison.moved_metrics):
        note += "Each metric is shown in one case; compare.csv has all. "
    if len(comparison.moved_metrics) > most:
        note += f"Not shown: {counted(len(comparison.moved_metrics) - most, 'more metric')} that moved. "
    if swept := comparison.sides.range:
        rows: list[dict[str, Entry]] = [
            _named(main)
            | {
                shown(value): diff.after.brief(main.decimals) + ("*" if diff.significant else " ")
                for value, diff in zip(swept.values, comparison.along(main.gauge), strict=True)
            }
            for main in mains
        ]
        return Table(f"What really moved, by {swept.name}", rows, f"{note}A * marks a real change from before.")
    rows = [
        _named(main)
        | {
            "After": main.after.brief(main.decimals),
            "Change": main.amount().removesuffix(" points"),
            f"Real {word}s": main.real_games,
        }
        for main in mains
    ]
    if any(main.before.is_rate for main in mains):
        note += "A change of a rate is in points. "
    return Table("What really moved", rows, f"{note}Real {word}s: how many it takes to notice, half on each side.")


def _named(diff: Difference) -> dict[str, Entry]:
    return {"Figure": called(diff.gauge), "Before": diff.before.brief(diff.decimals)}


def what_differs(sides: Sides[Any]) -> Table:
    rows = [(edit.setting, shown(edit.before), shown(edit.after), edit.meaning) for edit in sides.edits]
    if swept := sides.range:
        old = sides.before.settings
        was = shown(old[swept.name]) if swept.name in old.declared else "-"
        meaning = sides.after.settings.declared[swept.name].meaning
        rows.insert(0, (swept.name, was, ", ".join(map(shown, swept.values)), meaning))
    rows += [(name, "-", "added", "") for name in sides.added] + [(name, "-", "removed", "") for name in sides.removed]
    return Table("", [dict(zip(("Setting", "Before", "After", "Meaning"), row, strict=True)) for row in rows])


def change_records(comparison: Comparison) -> Iterator[dict[str, Any]]:
    """Every figure: what really moved comes first, the largest at the top."""
    swept = comparison.sides.range
    placed = [(diff, place) for place, step in enumerate(comparison.steps) for diff in step]
    for diff, place in sorted(placed, key=lambda each: each[0].rank):
        yield {
            **diff.gauge.as_json(),
            **({"at": swept.values[place]} if swept else {}),
            "before": diff.before,
            "after": diff.after,
            "difference": diff.difference,
            "significant": diff.significant,
            "detail": diff.gauge.is_detail,
            "real_games": diff.real_games,
        }


def tidy(name: str, records: list[dict[str, Any]]) -> Table:
    """Each label of a cell becomes a column."""
    return Table(name, [dict(_flat(record)) for record in records])


def _flat(record: Mapping[str, Any]) -> Iterator[tuple[str, Entry]]:
    for key, entry in record.items():
        yield from entry.items() if key == "cell" else [(key, entry)]
