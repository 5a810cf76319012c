"""Puts the audit of the rulings together, with its tables and its chart.

The audit of the rulings in words: which sentences of the rulebook to rewrite, and which to leave.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.judging.differences import Difference, MovedMetric, capitalised, joined
from simcore.judging.rulings.measure import (
    MATTERS,
    MATTERS_FROM,
    NOT_EXERCISED,
    SLIGHT,
    UNDECIDED,
    Hearing,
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
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.stats.playtests import PLAYTEST_NOTE
from simcore.study import Study, V
from simcore.words import counted

_SHARE_OF_GAMES = 4  # of a study's usual games, one in so many: each is played under every reading
_FRESH = "The figure that a reading moves most was picked on these, and then measured on as many fresh ones."


@dataclass(frozen=True, kw_only=True)
class Audit(Result):
    effects: Sequence[OtherReading]  # from which a report words its headlines


def audit(study: Study[V], variant: V, budget: Budget) -> Audit:
    budget = budget.or_games(max(1, study.default_games // _SHARE_OF_GAMES))
    hearing = Hearing(study, variant)
    effects = hearing.effects(budget)
    game = variant.settings.game
    basis = "These are exact odds." if budget.exact else f"{study.extent(hearing.samples)}; lines give 95% intervals."
    is_planned = any(map(_real_games, effects))
    result = Audit(
        f"Which unclear rules matter, judged by {study.command}",
        findings=[
            *(findings(effects, study.game_word) if effects else ["There is no other reading to play."]),
            *(f"{label} was not played. {why}" for label, why in hearing.refused.items()),
            *study.caveats(variant),
        ],
        summaries=[_summary(effects, PLAYTEST_NOTE if is_planned else "")],
        tables=[Table(f"{game}-rulings", [_row(effect) for effect in effects])] if effects else [],
        charts=[_chart(f"{game}-rulings", effects, basis)] if any(effect.exercised for effect in effects) else [],
        assumed=study.assumed(variant),
        keys={"rulings": [_record(effect) for effect in effects]},
        method="" if budget.exact or hearing.partial else _FRESH,
        settings={"command": f"{game} rulings", "study": study.name},
        effects=effects,
    )
    return study.recorded(result, variant, budget, hearing.samples, hearing.partial)


def _real_games(effect: OtherReading) -> int | None:
    return weightiest(effect).real_games if effect.verdict == MATTERS else None


def _record(effect: OtherReading) -> dict[str, Any]:
    return {
        "name": effect.ruling.name,
        "value": effect.value,
        "in_force": effect.in_force,
        "exercised": effect.exercised,
        "verdict": effect.verdict,
        **effect.main.as_json(),
        "real_games": effect.main.real_games,
        "detail": effect.detail.as_json() if effect.detail and effect.exercised else None,
    }


def _row(effect: OtherReading) -> dict[str, Entry]:
    row = {key: entry for key, entry in _record(effect).items() if key != "detail"}
    return {**row, "cell": effect.main.gauge.where, "meaning": effect.ruling.meaning, "reading": _phrase(effect)}


def _phrase(effect: OtherReading) -> str:
    return effect.words[:1].upper() + effect.words[1:]


def _summary(effects: Sequence[OtherReading], note: str) -> Table:
    rows: list[dict[str, Entry]] = []
    for effect in effects:
        row: dict[str, Entry] = {"Other reading": _phrase(effect), "Verdict": VERDICT_WORDS[effect.verdict]}
        if effect.exercised:
            row["Moves most"] = capitalised(effect.main.gauge.words)
            row["By"] = effect.main.amount().replace(" points", "")
        rows.append(row)
    has_rates = any(each.main.before.is_rate for each in effects if each.exercised)
    return Table("", rows, joined("A rate moves by percentage points." if has_rates else "", note))


def _chart(name: str, effects: Sequence[OtherReading], basis: str) -> Bars:
    exercised = [effect for effect in effects if effect.exercised]
    idle = "; ".join(effect.words for effect in effects if not effect.exercised)
    return Bars(
        name=name,
        title="How far each other reading moves the results",
        caption="Each bar is for the figure that the reading moves most. A rate is in points; any other figure is "
        f"shown as the change of an even chance that would be as easy to notice. {basis}"
        + (f" Not exercised: {idle}." if idle else ""),
        x_title="Size of the effect, in points",
        labels=[_phrase(effect) for effect in exercised],
        values=[_in_points(effect.main) for effect in exercised],
        reference=(MATTERS_FROM, "worth rewriting"),
    )


def _in_points(diff: Difference) -> Estimate:
    """Turned so that the bar runs to the right."""
    return diff.difference.scaled(points(diff, 1.0) * (-1 if diff.difference.value < 0 else 1))


VERDICT_WORDS = {MATTERS: "rewrite", UNDECIDED: "too close to call", SLIGHT: "leave", NOT_EXERCISED: "not exercised"}
_STANDS_OUT = 1.5  # a detail is worth its own words if it moves so many times as far as the lead


def findings(effects: Sequence[OtherReading], game_word: str) -> Iterator[str]:
    yield _answer(effects, game_word)
    for verdict, told in ((MATTERS, _to_rewrite), (UNDECIDED, _undecided), (SLIGHT, _slight)):
        yield from (told(effect, game_word) for effect in effects if effect.verdict == verdict)
    if idle := [effect for effect in effects if effect.verdict == NOT_EXERCISED]:
        yield _not_exercised(idle, game_word)


def _answer(effects: Sequence[OtherReading], game_word: str) -> str:
    """A ruling with several other readings goes by the weightiest verdict among them."""
    rulings: dict[str, OtherReading] = {}
    for effect in sorted(effects, key=lambda effect: list(VERDICT_WORDS).index(effect.verdict)):
        rulings.setdefault(effect.ruling.name, effect)
    rewrite, undecided, slight, idle = (
        [f"whether {effect.words}" for effect in rulings.values() if effect.verdict == each] for each in VERDICT_WORDS
    )
    of_all = counted(len(rulings), "unclear rule")
    if rewrite:
        sentences = [f"Rewrite {len(rewrite)} of the {of_all}: {'; '.join(rewrite)}."]
    else:
        sentences = [f"None of the {of_all} is shown to need rewriting here."]
    sentences += [f"Too close to call: {'; '.join(undecided)}."] if undecided else []
    sentences += [f"Too slight to matter: {'; '.join(slight)}."] if slight else []
    sentences += [f"Not exercised in these {game_word}s: {'; '.join(idle)}."] if idle else []
    return " ".join(sentences)


def _opening(effect: OtherReading, verdict: str) -> str:
    """`Rewrite the rule by which Jinbe takes a pile from each attacker. If instead Jinbe takes one pile in all,`"""
    return f"{verdict} the rule by which {effect.words_in_force}. If instead {effect.words},"


def _to_rewrite(effect: OtherReading, game_word: str) -> str:
    first = weightiest(effect)
    sentences = [f"{_opening(effect, 'Rewrite')} {_went(first)}, a change of {first.amount()}."]
    sentences.append(_holds(effect, first))
    sentences.append(first.playtest(game_word, "half under each reading"))
    detail = effect.detail
    if detail and first is not detail and matters(detail) and size(detail) > _STANDS_OUT * size(first):
        sentences.append(f"At its sharpest, {_went(detail, 'it takes')}.")
    return joined(*sentences)


def weightiest(effect: OtherReading) -> Difference:
    """The lead, unless only a detail makes the ruling matter."""
    return next(filter(matters, effect.chosen), effect.main)


def _holds(effect: OtherReading, diff: Difference) -> str:
    """The other bots at its table are known from the survey."""
    alike = [each for each in effect.screening if each.gauge.is_same_but_for_bots(diff.gauge)]
    return MovedMetric([diff if each.gauge is diff.gauge else each for each in alike]).holds(diff)


def _undecided(effect: OtherReading, game_word: str) -> str:
    seen = max((diff for diff in effect.chosen if diff.significant), key=size, default=None)
    found = f"{_went(seen)}, a change of {seen.amount()}." if seen else f"nothing clearly moves. {_bound(effect)}"
    return f"{_opening(effect, 'Look again at')} {found} More {game_word}s (-n) would tell whether it matters."


def _slight(effect: OtherReading, game_word: str) -> str:
    if not any(map(size, effect.screening)):
        does = f"some {game_word}s change, but none of the figures that this study judges by"
    elif effect.main.significant:
        does = _went(effect.main, "that only takes")
    else:
        does = f"some {game_word}s change, but nothing clearly moves"
    sentences = [f"{_opening(effect, 'Leave')} {does}.", _bound(effect)]
    elsewhere = max(filter(matters, effect.screening), key=size, default=None)
    if elsewhere and elsewhere.gauge.standing < 0:
        sentences.append(f"It tells only in less credible play, where {_went(elsewhere, 'it takes')}.")
    return joined(*sentences)


def _bound(effect: OtherReading) -> str:
    """How small its effect surely is, told by the gauge that leaves it most room."""
    screening = credible(effect.screening)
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
    readings = ", or if ".join(effect.words for effect in idle)
    return (
        f"If {readings}, {seen}. That does not show that {them} not matter: "
        "the point may never have come up with these players and settings."
    )


def _went(diff: Difference, verb: str = "that takes") -> str:
    return diff.gauge.placed(f"{verb} {diff.gauge.words} {diff.from_to}")
