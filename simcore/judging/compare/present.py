"""A comparison in words and tables: what was changed, what that does, and to whom."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from simcore.inputs.settings import shown
from simcore.judging import wording
from simcore.judging.compare.charts import charts
from simcore.judging.compare.measure import Comparison, Outcome
from simcore.judging.compare.sides import Sides
from simcore.judging.differences import Difference
from simcore.judging.tune.levers import Edit
from simcore.judging.wording import TOO_CLOSE, capitalised, joined
from simcore.result import Entry, NextStep, Page, Result, Table
from simcore.stats.playtests import PLAYTEST_NOTE
from simcore.words import counted, listed

_ROWS, _ROWS_IN_FULL, _VALUES, _FEW = 8, 40, 5, 3
_WORTH_TELLING = 1.1  # times the games

Told = Callable[[Edit], str]  # an edit in the game's words


def present(comparison: Comparison, game_title: str, told: Told) -> Result:
    """The answer of `compare`."""
    sides, study, keys = comparison.sides, comparison.sides.study, _keys(comparison)
    game, _, study_name = study.command.rpartition(" ")
    assumed = list(dict.fromkeys(each for side in (sides.before, *sides.afters) for each in study.assumed(side)))
    change = the_change(sides, told)
    rows, doubts = comparison.rows, list(filter(None, _doubts(comparison, assumed)))[:2]
    result = Result(
        title=f"{game_title}: what if {change}?" if change else f"{game_title}: no change was given",
        answer=list(filter(None, _answer(comparison))),
        table=_table(comparison, "", rows, _ROWS, _VALUES),
        doubts=doubts,
        next_step=_next_step(comparison),
        details=[*_details(comparison), *wording.besides(doubts, _caveats(sides))],
        summaries=[_table(comparison, "More that moved", rows[_ROWS:], _ROWS_IN_FULL, len(sides.afters))],
        tables=[
            Table(name, [dict(flat(record)) for record in keys[key]])
            for name, key in (("compare", "changes"), ("compare-edits", "edits"), ("compare-new", "only_after"))
            if keys[key]
        ],
        assumed=assumed,
        keys=keys,
        method=_pairing(comparison),
        settings={
            "command": f"{game} compare".strip(),
            "study": study_name,
            "after": sides.after.as_json(),
            "range": sides.range and {"name": sides.range.name, "values": sides.range.values},
        },
    )
    result = study.recorded(result, comparison)
    basis = joined(
        f"After: {change or 'no change'}.",
        "Exact odds." if comparison.budget.exact else f"Each side played {study.extent(comparison.samples)}.",
        f"Both sides: {result.changes}" if result.changes else "",
        "Some figures behind it are our guesses." if assumed else "",
    )
    result = replace(result, charts=list(charts(comparison, basis)))
    return replace(result, page=_page(sides, result))


def the_change(sides: Sides[Any], told: Told) -> str:
    """`meat is worth 4 points, not 3; Law is added`."""
    parts = [
        sides.after.readings.get(f"{each.setting}={shown(each.after)}")
        or told(Edit(each.setting, each.before, each.after))
        for each in sides.edits[:_FEW]
    ]
    if sides.edits[_FEW:]:
        parts.append(
            f"there {'are' if sides.edits[_FEW + 1 :] else 'is'} {counted(len(sides.edits) - _FEW, 'more edit')}"
        )
    if sides.range:
        parts.insert(0, f"{sides.range.name} is {listed(map(shown, sides.range.values), 'or', most=8)}")
    for verb, names in (("added", sides.added), ("removed", sides.removed)):
        if names:
            parts.append(f"{listed(names, most=_FEW)} {'are' if names[1:] else 'is'} {verb}")
    return "; ".join(parts)


def _answer(comparison: Comparison) -> Iterator[str]:
    game, lead = comparison.sides.study.game_word, comparison.lead
    match comparison.outcome:
        case Outcome.SAME_GAME:
            yield "Both sides are the same game."
            yield "Give a change with --change NAME=VALUE, or another scenario or sheet with --after FILE."
        case Outcome.NO_EFFECT if comparison.budget.exact:
            yield "Nothing changes: the odds are exactly the same."
        case Outcome.NO_EFFECT:
            yield f"Nothing changes: the change has no part in these {game}s."
        case Outcome.NEVER_AROSE:
            yield f"Nothing changed in {comparison.games:,} {game}s: it never came into play, or decided nothing."
        case Outcome.UNCLEAR if comparison.budget.exact:
            yield "None of the main figures changes."
        case Outcome.UNCLEAR:
            yield f"Nothing clearly changes: some {game}s went differently, but luck could account for the rest."
        case Outcome.MOVED:
            assert lead
            yield _lead(comparison, lead)
            yield _who(comparison)
            yield wording.to_notice(lead, game) if lead.significant and not comparison.verdicts else ""
    names = sorted(comparison.verdicts, key=lambda name: name not in comparison.sides.changed)
    if told := [
        f"{name} would be {comparison.verdicts[name][1]}, not {comparison.verdicts[name][0]}" for name in names
    ]:
        yield f"{'; '.join(told[:_FEW])}."
    yield from _newcomer(comparison)


def _lead(comparison: Comparison, lead: Difference) -> str:
    if not lead.significant:
        return capitalised(f"{lead.gauge.words} does not clearly change.")
    sentence = f"{lead.gauge.placed(wording.moves(lead))}."
    if swept := comparison.sides.range:
        return f"At {shown(swept.values[comparison.along(lead.gauge).index(lead)])}, {sentence}"
    return capitalised(sentence)


def _who(comparison: Comparison) -> str:
    """`Zoro and Nami win more; Usopp wins less.`"""
    gainers, losers = comparison.gainers_and_losers
    clauses = [
        f"{_some(names)} {'win' if names[1:] else 'wins'} {way}"
        for names, way in ((gainers, "more"), (losers, "less"))
        if names
    ]
    return f"{'; '.join(clauses)}." if clauses else ""


def _some(names: Sequence[str]) -> str:
    return listed([*names[:_FEW], f"{len(names) - _FEW:,} others"] if names[_FEW + 1 :] else names)


def _newcomer(comparison: Comparison) -> Iterator[str]:
    """Where nothing else is said of them, the first figure that only the "after" side has."""
    if comparison.outcome != Outcome.MOVED:
        yield from _newcomers(comparison)[:1]


def _newcomers(comparison: Comparison) -> list[str]:
    return [
        f"New: {each.gauge.placed(f'{each.gauge.words} is {wording.figure(each.gauge, each.value)}')}."
        for each in comparison.credible_newcomers
    ]


def _doubts(comparison: Comparison, assumed: Sequence[str]) -> Iterator[str]:
    """The largest first."""
    sides, lead = comparison.sides, comparison.lead
    if loosest := comparison.loosest:
        reach = wording.as_shown(loosest.gauge, loosest.interval)
        is_rate = loosest.before.is_rate or bool(loosest.gauge.fair)
        amount = _rounded_up(max(-reach.low, reach.high), is_rate)
        yield f"These {sides.study.game_word}s could miss a change of {amount} in {loosest.gauge.in_full}."
    if lead and lead.significant and not comparison.is_firm:
        yield wording.for_which_bots(lead, comparison.beside(lead))
    if sides.added or sides.removed:
        yield f"Only what both sides have is compared, so not {listed([*sides.added, *sides.removed], most=_FEW)}."
    if comparison.differs:
        yield from wording.general_doubts(sides.study, [*sides.afters, sides.before], sides.gauges.shared, assumed)


def _rounded_up(amount: float, is_rate: bool) -> str:
    """To two digits, so that it stays a bound."""
    amount = min(100 * amount, 100) if is_rate else amount
    decimals = max(0, 1 - math.floor(math.log10(amount)))
    return f"{math.ceil(amount * 10**decimals) / 10**decimals:,.{decimals}f}{'%' if is_rate else ''}"


def _next_step(comparison: Comparison) -> NextStep:
    sides, study = comparison.sides, comparison.sides.study
    if comparison.outcome == Outcome.SAME_GAME:
        return NextStep("settings")
    if comparison.outcome in (Outcome.UNCLEAR, Outcome.NEVER_AROSE) and not comparison.budget.exact:
        return wording.with_more_games("compare", study, comparison.budget)
    changes = sides.after.settings.changes
    if not (sides.range or sides.added or sides.removed) and all(each.setting in changes for each in sides.edits):
        return NextStep(study.name, {"set": changes})
    return NextStep("compare", {"study": study.name, "seed": comparison.budget.seed + 1})


def _details(comparison: Comparison) -> Iterator[str]:
    gauges = comparison.sides.gauges
    if detail := comparison.largest_detail:
        yield f"Among the finer figures, {detail.gauge.placed(wording.moves(detail))}."
    for diff in comparison.only_for_simple_bots[:_FEW]:
        yield f"Only with bots that play too simply: {diff.gauge.placed(wording.moves(diff))}."
    yield from _newcomers(comparison)[0 if comparison.outcome == Outcome.MOVED else 1 : _ROWS]
    if gauges.trimmed:
        yield "To compare like with like, each average counts only the cases that both sides have."


def _caveats(sides: Sides[Any]) -> list[str]:
    """Of those that differ only in a count, the "before" side's stands."""
    alike: dict[str, str] = {}
    for side in (sides.before, *sides.afters):
        for sentence in sides.study.caveats(side):
            alike.setdefault(re.sub(r"[\d,]", "", sentence), sentence)
    return list(alike.values())


def _pairing(comparison: Comparison) -> str:
    if not (factor := comparison.unpaired_factor) or factor < _WORTH_TELLING:
        return PLAYTEST_NOTE
    game = comparison.sides.study.game_word
    return f"Both sides had the same luck; separate runs would need {factor:,.1f} times the {game}s. {PLAYTEST_NOTE}"


def _table(comparison: Comparison, name: str, diffs: Sequence[Difference], most: int, most_values: int) -> Table:
    """A row for each difference, up to `most`. Of a range it shows `most_values`, evenly spread."""
    swept, shown_diffs = comparison.sides.range, diffs[:most]
    names, shared = wording.row_names([diff.gauge for diff in shown_diffs])
    last = len(comparison.steps) - 1
    places = sorted({round(last * step / max(1, most_values - 1)) for step in range(most_values)})
    rows: list[dict[str, Entry]] = []
    for row_name, diff in zip(names, shown_diffs, strict=True):
        row: dict[str, Entry] = {"Figure": row_name}
        if any(each.gauge.fair for each in shown_diffs):
            row["Fair"] = f"{diff.gauge.fair:.1%}" if diff.gauge.fair else None
        row["Before"] = wording.before_and_after(diff)[0]
        along = comparison.along(diff.gauge)
        for place in places:
            mark = "" if along[place].significant or not along[place].size else TOO_CLOSE
            row[shown(swept.values[place]) if swept else "After"] = mark + wording.before_and_after(along[place])[1]
        rows.append(row)
    cases = {each.gauge.where for each in comparison.diffs}
    note = joined(
        f"The columns are values of {swept.name}." if swept else "",
        f"{TOO_CLOSE} too close to call."
        if any(str(each)[0] == TOO_CLOSE for row in rows for each in row.values())
        else "",
        shared,
        "Each is shown where it moves most." if len(cases) > 1 else "",
        f"{len(diffs) - most:,} more moved less." if diffs[most:] else "",
    )
    return Table(name, rows, note)


def _what_differs(sides: Sides[Any]) -> Table:
    rows = [(edit.setting, shown(edit.before), shown(edit.after), edit.meaning) for edit in sides.edits]
    if swept := sides.range:
        old = sides.before.settings
        was = shown(old[swept.name]) if swept.name in old.declared else "-"
        meaning = sides.after.settings.declared[swept.name].meaning
        rows.insert(0, (swept.name, was, ", ".join(map(shown, swept.values)), meaning))
    rows += [(name, "-", "added", "") for name in sides.added] + [(name, "-", "removed", "") for name in sides.removed]
    return Table("", [dict(zip(("Setting", "Before", "After", "Meaning"), row, strict=True)) for row in rows])


def _page(sides: Sides[Any], result: Result) -> Page:
    effect = replace(result, title="The effect", answer=())
    change = [] if sides.are_alike else [Result("The change", table=_what_differs(sides))]
    return Page("compare", result.title, joined(*result.answer, result.changes), [*change, effect])


def _keys(comparison: Comparison) -> dict[str, Any]:
    sides, factor = comparison.sides, comparison.unpaired_factor
    values = {each.gauge: each.value for each in comparison.newcomers}
    return {
        "changes": [record for _, record in records(comparison)],
        "differs": comparison.differs,
        "verdicts": [{"name": name, "before": was, "after": now} for name, (was, now) in comparison.verdicts.items()],
        "edits": [{"name": edit.setting, "before": edit.before, "after": edit.after} for edit in sides.edits],
        "added": sides.added,
        "removed": sides.removed,
        "only_before": [gauge.as_json() for gauge in sides.gauges.only_before],
        "only_after": [gauge.as_json() | {"after": values.get(gauge)} for gauge in sides.gauges.only_after],
        "games": comparison.games,
        "games_saved": None if factor is None else max(0, round(comparison.games * (factor - 1))),
    }


def records(comparison: Comparison) -> Iterator[tuple[int, dict[str, Any]]]:
    """Every figure, with the place of its after side: what really moved comes first, the largest at the top."""
    swept = comparison.sides.range
    placed = [(diff, place) for place, step in enumerate(comparison.steps) for diff in step]
    for diff, place in sorted(placed, key=lambda each: each[0].rank):
        yield (
            place,
            {
                **diff.gauge.as_json(),
                **({"at": swept.values[place]} if swept else {}),
                "before": diff.before,
                "after": diff.after,
                "difference": diff.difference,
                "significant": diff.significant,
                "detail": diff.gauge.is_detail,
                "real_games": diff.real_games,
            },
        )


def flat(record: Mapping[str, Any]) -> Iterator[tuple[str, Entry]]:
    """Each label of its cell becomes a column."""
    for key, entry in record.items():
        yield from entry.items() if key == "cell" else [(key, entry)]
