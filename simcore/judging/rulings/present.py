"""The audit of the rulings in words, a table and a chart: which sentences of the rulebook to rewrite."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from simcore.judging.differences import Difference, MovedMetric, capitalised, joined
from simcore.judging.rulings.measure import (
    MATTERS,
    MATTERS_FROM,
    NOT_EXERCISED,
    SLIGHT,
    UNDECIDED,
    Audit,
    OtherReading,
    at_most,
    credible,
    furthest,
    is_main,
    matters,
    points,
    size,
)
from simcore.result import Bars, Entry, Result, Table
from simcore.stats.estimates import Estimate
from simcore.stats.playtests import PLAYTEST_NOTE
from simcore.study import Facts, V
from simcore.words import counted

_FRESH = "The figure that a reading moves most was picked on these, and then measured on as many fresh ones."


def present(audit: Audit[V]) -> Result:
    """The answer of `rulings`."""
    study, variant, budget, readings = audit.study, audit.variant, audit.budget, audit.readings
    game = variant.settings.game
    basis = "These are exact odds." if budget.exact else f"{study.extent(audit.samples)}; lines give 95% intervals."
    is_planned = any(map(_real_games, readings))
    result = Result(
        f"Which unclear rules matter, judged by {study.command}",
        answer=[
            *(findings(readings, study.game_word) if readings else ["There is no other reading to play."]),
            *(f"{label} was not played. {why}" for label, why in audit.refused.items()),
            *study.caveats(variant),
        ],
        summaries=[_summary(readings, PLAYTEST_NOTE if is_planned else "")],
        tables=[Table(f"{game}-rulings", [_row(reading) for reading in readings])] if readings else [],
        charts=[_chart(f"{game}-rulings", readings, basis)] if any(reading.exercised for reading in readings) else [],
        assumed=study.assumed(variant),
        keys={"rulings": [_record(reading) for reading in readings]},
        method="" if budget.exact or audit.partial else _FRESH,
        settings={"command": f"{game} rulings", "study": study.name},
    )
    return study.recorded(result, Facts(variant=variant, budget=budget, samples=audit.samples, partial=audit.partial))


def _real_games(reading: OtherReading) -> int | None:
    return reading.decisive.real_games if reading.verdict == MATTERS else None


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


def _summary(readings: Sequence[OtherReading], note: str) -> Table:
    rows: list[dict[str, Entry]] = []
    for reading in readings:
        row: dict[str, Entry] = {"Other reading": _phrase(reading), "Verdict": VERDICT_WORDS[reading.verdict]}
        if reading.exercised:
            row["Moves most"] = capitalised(reading.main.gauge.words)
            row["By"] = reading.main.amount().replace(" points", "")
        rows.append(row)
    has_rates = any(each.main.before.is_rate for each in readings if each.exercised)
    return Table("", rows, joined("A rate moves by percentage points." if has_rates else "", note))


def _chart(name: str, readings: Sequence[OtherReading], basis: str) -> Bars:
    exercised = [reading for reading in readings if reading.exercised]
    idle = "; ".join(reading.words for reading in readings if not reading.exercised)
    return Bars(
        name=name,
        title="How far each other reading moves the results",
        caption="Each bar is for the figure that the reading moves most. A rate is in points; any other figure is "
        f"shown as the change of an even chance that would be as easy to notice. {basis}"
        + (f" Not exercised: {idle}." if idle else ""),
        x_title="Size of the effect, in points",
        labels=[_phrase(reading) for reading in exercised],
        values=[_in_points(reading.main) for reading in exercised],
        reference=(MATTERS_FROM, "worth rewriting"),
    )


def _in_points(diff: Difference) -> Estimate:
    """Turned so that the bar runs to the right."""
    return diff.difference.scaled(points(diff, 1.0) * (-1 if diff.difference.value < 0 else 1))


VERDICT_WORDS = {MATTERS: "rewrite", UNDECIDED: "too close to call", SLIGHT: "leave", NOT_EXERCISED: "not exercised"}
_STANDS_OUT = 1.5  # a detail is worth its own words if it moves so many times as far as the lead


def findings(readings: Sequence[OtherReading], game_word: str) -> Iterator[str]:
    yield _answer(readings, game_word)
    for verdict, told in ((MATTERS, _to_rewrite), (UNDECIDED, _undecided), (SLIGHT, _slight)):
        yield from (told(reading, game_word) for reading in readings if reading.verdict == verdict)
    if idle := [reading for reading in readings if reading.verdict == NOT_EXERCISED]:
        yield _not_exercised(idle, game_word)


def _answer(readings: Sequence[OtherReading], game_word: str) -> str:
    """A ruling with several other readings goes by the weightiest verdict among them."""
    rulings: dict[str, OtherReading] = {}
    for reading in sorted(readings, key=lambda reading: list(VERDICT_WORDS).index(reading.verdict)):
        rulings.setdefault(reading.ruling.name, reading)
    rewrite, undecided, slight, idle = (
        [f"whether {reading.words}" for reading in rulings.values() if reading.verdict == each]
        for each in VERDICT_WORDS
    )
    of_all = counted(len(rulings), "unclear rule")
    if rewrite:
        sentences = [f"Rewrite {len(rewrite)} of the {of_all}: {'; '.join(rewrite)}."]
    else:
        sentences = [f"None of the {of_all} is shown to need rewriting here."]
    rest = {
        "Too close to call": undecided,
        "Too slight to matter": slight,
        f"Not exercised in these {game_word}s": idle,
    }
    sentences += [f"{verdict}: {'; '.join(which)}." for verdict, which in rest.items() if which]
    return " ".join(sentences)


def _opening(reading: OtherReading, verdict: str) -> str:
    """`Rewrite the rule by which Jinbe takes a pile from each attacker. If instead Jinbe takes one pile in all,`"""
    return f"{verdict} the rule by which {reading.words_in_force}. If instead {reading.words},"


def _to_rewrite(reading: OtherReading, game_word: str) -> str:
    first = reading.decisive
    sentences = [f"{_opening(reading, 'Rewrite')} {_went(first)}, a change of {first.amount()}."]
    sentences.append(_holds(reading, first))
    sentences.append(first.playtest(game_word, "half under each reading"))
    detail = reading.detail
    if detail and first is not detail and matters(detail) and size(detail) > _STANDS_OUT * size(first):
        sentences.append(f"At its sharpest, {_went(detail, 'it takes')}.")
    return joined(*sentences)


def _holds(reading: OtherReading, diff: Difference) -> str:
    """The other bots at its table are known from the survey."""
    alike = [each for each in reading.screening if each.gauge.is_same_but_for_bots(diff.gauge)]
    return MovedMetric([diff if each.gauge is diff.gauge else each for each in alike]).holds(diff)


def _undecided(reading: OtherReading, game_word: str) -> str:
    seen = max((diff for diff in reading.chosen if diff.significant), key=size, default=None)
    found = f"{_went(seen)}, a change of {seen.amount()}." if seen else f"nothing clearly moves. {_bound(reading)}"
    return f"{_opening(reading, 'Look again at')} {found} More {game_word}s (-n) would tell whether it matters."


def _slight(reading: OtherReading, game_word: str) -> str:
    if not any(map(size, reading.screening)):
        does = f"some {game_word}s change, but none of the figures that this study judges by"
    elif reading.main.significant:
        does = _went(reading.main, "that only takes")
    else:
        does = f"some {game_word}s change, but nothing clearly moves"
    sentences = [f"{_opening(reading, 'Leave')} {does}.", _bound(reading)]
    elsewhere = max(filter(matters, reading.screening), key=size, default=None)
    if elsewhere and elsewhere.gauge.standing < 0:
        sentences.append(f"It tells only in less credible play, where {_went(elsewhere, 'it takes')}.")
    return joined(*sentences)


def _bound(reading: OtherReading) -> str:
    """How small its effect surely is, told by the gauge that leaves it most room."""
    screening = credible(reading.screening)
    loosest = max(screening, key=at_most)
    if math.isinf(at_most(loosest)):
        return f"Nothing is known yet of {loosest.gauge.in_full}."
    if not at_most(loosest):
        return ""
    main = max(filter(is_main, screening), key=at_most)
    if at_most(main) and loosest.gauge.square and at_most(loosest) > _STANDS_OUT * at_most(main):
        return f"Its effect is surely no more than {_room(main)}, or at its sharpest {_room(loosest)}."
    return f"Its effect is surely no more than {_room(main if at_most(main) else loosest)}."


def _room(diff: Difference) -> str:
    """Rounded up, so that it stays a bound."""
    if diff.before.is_rate:
        return f"{math.ceil(1000 * furthest(diff)) / 10:.1f} points on {diff.gauge.in_full}"
    return f"{math.ceil(100 * furthest(diff)) / 100:.2f} on {diff.gauge.in_full}"


def _not_exercised(idle: Sequence[OtherReading], game_word: str) -> str:
    seen = "the exact odds are the same" if idle[0].main.before.exact else f"no {game_word} here goes differently"
    them = "it does" if len(idle) == 1 else "they do"
    instead = ", or if ".join(reading.words for reading in idle)
    return (
        f"If {instead}, {seen}. That does not show that {them} not matter: "
        "the point may never have come up with these players and settings."
    )


def _went(diff: Difference, verb: str = "that takes") -> str:
    return diff.gauge.placed(f"{verb} {diff.gauge.words} {diff.from_to}")
