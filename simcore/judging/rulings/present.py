"""The audit of the rulings in words, a table and a chart: which sentences of the rulebook to rewrite."""

from collections.abc import Iterator, Sequence
from typing import Any

from simcore.judging import wording
from simcore.judging.differences import Difference
from simcore.judging.rulings.measure import (
    MATTERS,
    MATTERS_FROM,
    NOT_EXERCISED,
    SLIGHT,
    UNDECIDED,
    Audit,
    OtherReading,
    points,
)
from simcore.judging.wording import joined
from simcore.result import Bars, Entry, NextStep, Result, Table
from simcore.stats.estimates import Estimate
from simcore.study import V
from simcore.words import counted, listed

_VERDICTS = {MATTERS: "rewrite", UNDECIDED: "needs more games", SLIGHT: "leave", NOT_EXERCISED: "never arose"}
_ROWS = 6
_UNSURE = 'A change says "rewrite" only once it is sure to matter; a larger one may still be partly luck.'
_FRESH = "The figure that a reading moves most was picked on these, and then measured on as many fresh ones."


def present(audit: Audit[V], game_title: str) -> Result:
    """The answer of `rulings`."""
    study, readings, game = audit.study, audit.readings, audit.variant.settings.game
    assumed, by_verdict = study.assumed(audit.variant), audit.by_verdict
    doubts = list(filter(None, _doubts(audit, assumed)))[:2]
    result = Result(
        f"{game_title}: which unclear rules need rewriting",
        answer=list(_answer(audit)),
        table=_table("", by_verdict, _ROWS),
        doubts=doubts,
        next_step=_next_step(audit),
        details=[*_details(audit), *wording.besides(doubts, study.caveats(audit.variant))],
        summaries=[_table("The other readings", by_verdict[_ROWS:], len(readings))],
        tables=[Table(f"{game}-rulings", list(map(_row, readings)))] if readings else [],
        charts=[_chart(f"{game}-rulings", audit)] if any(each.exercised for each in readings) else [],
        assumed=assumed,
        keys={"rulings": list(map(_record, readings))},
        method="" if audit.budget.exact or audit.partial else _FRESH,
        settings={"command": f"{game} rulings", "study": study.name},
    )
    return study.recorded(result, audit)


def _answer(audit: Audit[V]) -> Iterator[str]:
    if not audit.readings:
        yield "No unclear rule bears on this, or none can be read another way."
        return
    verdicts = list(audit.verdicts.values())
    of_all, undecided = counted(len(verdicts), "unclear rule"), verdicts.count(UNDECIDED)
    if foremost := audit.foremost:
        diff = foremost.decisive
        yield f'Rewrite the rule that we read as "{foremost.words_in_force}": it could also mean "{foremost.words}".'
        yield f"Read that way, {diff.gauge.placed(wording.moves(diff))}."
        others = {"rewriting too": verdicts.count(MATTERS) - 1, "more games": undecided}
        if needs := [f"{count} {'needs' if count == 1 else 'need'} {what}" for what, count in others.items() if count]:
            yield f"Of the {of_all}, another {listed(needs)}."
        elif verdicts[1:]:
            yield f"No other of the {of_all} needs rewriting."
    elif undecided:
        yield f"There were too few {audit.study.game_word}s to tell whether {undecided} of the {of_all} matter."
        yield "None is yet shown to need rewriting."
    else:
        yield f"None of the {of_all} needs rewriting for the sake of these {audit.study.game_word}s."


def _doubts(audit: Audit[V], assumed: Sequence[str]) -> Iterator[str]:
    """The largest first."""
    if (foremost := audit.foremost) and not foremost.is_firm:
        yield wording.for_which_bots(foremost.decisive, foremost.screening)
    gauges = [each.main.gauge for each in audit.readings]
    yield from wording.general_doubts(audit.study, [audit.variant], gauges, assumed)
    if NOT_EXERCISED in audit.verdicts.values():
        yield "A rule that never arose here may still matter at other tables."


def _next_step(audit: Audit[V]) -> NextStep:
    if reading := audit.foremost:
        return NextStep("compare", {"study": audit.study.name, "change": [reading.label]})
    if UNDECIDED in audit.verdicts.values():
        return wording.with_more_games("rulings", audit.study, audit.budget)
    return NextStep(audit.study.name)


def _details(audit: Audit[V]) -> Iterator[str]:
    for reading in audit.by_verdict:
        if reading.verdict == MATTERS:
            instead = f"We assume that {reading.words_in_force}; {reading.label} plays the other reading."
            yield joined(instead, wording.to_notice(reading.decisive, audit.study.game_word))
        elif diff := reading.for_simple_bots:
            yield f"If {reading.words}, it matters only in unlikely play: {diff.gauge.placed(wording.moves(diff))}."
    yield from (f"{label} was not played. {why}" for label, why in audit.refused.items())


def _table(name: str, readings: Sequence[OtherReading], most: int) -> Table:
    """A figure is given only where it really moved."""
    moved = [each for each in readings[:most] if each.decisive.significant]
    names, shared = wording.row_names([each.decisive.gauge for each in moved])
    named = dict(zip((each.label for each in moved), names, strict=True))
    rows: list[dict[str, Entry]] = []
    for reading in readings[:most]:
        row: dict[str, Entry] = {"If instead": reading.words, "Verdict": _VERDICTS[reading.verdict]}
        if reading.label in named:
            now, then = wording.before_and_after(reading.decisive)
            row |= {"Moves most": named[reading.label], "Now": now, "Then": then}
        rows.append(row)
    has_both = {MATTERS, UNDECIDED} <= {each.verdict for each in moved}
    note = joined(
        _UNSURE if has_both else "",
        shared,
        f"{counted(len(readings) - most, 'more reading')} not shown." if readings[most:] else "",
    )
    return Table(name, rows, note)


def _record(reading: OtherReading) -> dict[str, Any]:
    return {
        "name": reading.ruling.name,
        "value": reading.value,
        "in_force": reading.in_force,
        "exercised": reading.exercised,
        "verdict": reading.verdict,
        **reading.main.as_json(),
        "real_games": reading.main.real_games,
        "detail": reading.detail.as_json() if reading.detail and reading.exercised else None,
    }


def _row(reading: OtherReading) -> dict[str, Entry]:
    row = {key: entry for key, entry in _record(reading).items() if key != "detail"}
    return {**row, "cell": reading.main.gauge.where, "meaning": reading.ruling.meaning, "reading": _phrase(reading)}


def _phrase(reading: OtherReading) -> str:
    return reading.words[:1].upper() + reading.words[1:]


def _chart(name: str, audit: Audit[V]) -> Bars:
    exercised = [each for each in audit.readings if each.exercised]
    return Bars(
        name=name,
        title="How much each other reading of an unclear rule changes",
        caption=joined(
            "Each bar is for the figure that moves most. A length counts as a win rate that is as easy to notice.",
            "Exact odds." if audit.budget.exact else f"From {audit.study.extent(audit.samples)}.",
        ),
        x_title="Size of the change (5 is from 50% to 55%)",
        labels=list(map(_phrase, exercised)),
        values=[_size(each.main) for each in exercised],
        reference=(MATTERS_FROM, "worth rewriting"),
    )


def _size(diff: Difference) -> Estimate:
    """Turned so that the bar runs to the right."""
    return diff.difference.scaled(points(diff, 1.0) * (-1 if diff.difference.value < 0 else 1))
