"""A check in words and tables. The verdict comes first, for a log that few will read."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from simcore.judging.check.measure import Check, Checked, GameCheck, worst
from simcore.judging.differences import joined, usual_decimals
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.result import Entry, Result, Table
from simcore.stats.estimates import CONFIDENCE
from simcore.words import counted

_MOST_TOLD = 6  # sentences of each kind; the JSON has them all
_HOPELESS = 10**9  # games for a cell
_MOST_DECIMALS = 6
_VERDICT_WORDS = {MISSED: "missed", UNDECIDED: "too close to call", MET: "met"}  # the worst first


def present(checked: Checked) -> Result:
    """The answer of `simulate check`. Its key `verdict` is the worst of them all."""
    games, checks, partial = checked.games, checked.checks, checked.partial
    sampled = any(game.looks for game in games)
    targets = _by_target(checks)
    words = _VERDICT_WORDS | ({UNDECIDED: "not yet decided"} if partial else {})
    begun = [game for game in games if not partial or any(each.is_known for each in game.checks)]
    return Result(
        _headline(targets, words[UNDECIDED]),
        answer=[
            *_misses([each for each in checks if each.verdict == MISSED]),
            *_close_calls([each for each in checks if each.verdict == UNDECIDED], partial),
        ]
        or [f"Every figure that a target names is within its range: {len(checks):,} of {len(checks):,}."],
        summaries=[Table("", [_summary(target, words[worst(target)]) for target in targets])],
        tables=[Table("checks", [_record(each) | {"cell": each.aim.gauge.where} for each in checks])],
        assumed=[sentence for game in games for sentence in game.study.assumed(game.variant)],
        keys={"verdict": checked.verdict, "checks": [_record(each) for each in checks]},
        method=" ".join([*map(_method, begun), *([_error_note()] if sampled else [])]),
        seed=games[0].budget.seed,
        settings={"command": "check", **{game.variant.settings.game: _settings(game) for game in games}},
        partial=partial,
    )


def _by_target(checks: Sequence[Check]) -> list[list[Check]]:
    groups: dict[tuple[str, str], list[Check]] = {}
    for each in checks:
        groups.setdefault((each.game, each.target.text), []).append(each)
    return list(groups.values())


def _headline(targets: Sequence[Sequence[Check]], undecided: str) -> str:
    verdicts, total = Counter(map(worst, targets)), counted(len(targets), "target")
    if verdicts[MISSED]:
        also = f", and {verdicts[UNDECIDED]} {undecided}" if verdicts[UNDECIDED] else ""
        return f"MISSED: {verdicts[MISSED]} of {total}{also}"
    if verdicts[UNDECIDED]:
        return f"{undecided.upper()}: {verdicts[UNDECIDED]} of {total}"
    return f"MET: {len(targets)} of {total}"


def _misses(missed: Sequence[Check]) -> Iterator[str]:
    """The widest misses of each target come first, so that one broad target cannot hide another."""
    ranked = [sorted(target, key=_gap, reverse=True) for target in _by_target(missed)]
    in_turn = sorted(
        ((place, each) for target in ranked for place, each in enumerate(target)), key=lambda pair: pair[0]
    )
    for _, each in in_turn[:_MOST_TOLD]:
        way = "high" if each.result.value > each.aim.high else "low"
        yield f"Missed: {_found(each)}, which is {_amount(each, _gap(each))} too {way} for {_range(each)}."
    if len(missed) > _MOST_TOLD:
        yield f"{len(missed) - _MOST_TOLD:,} more missed; --json or --out lists them all."


def _close_calls(undecided: Sequence[Check], partial: bool) -> Iterator[str]:
    if partial and undecided:
        yield f"{counted(len(undecided), 'figure')} had no verdict yet."
        return
    for each in undecided[:_MOST_TOLD]:
        if not each.is_known:
            yield f"No verdict: nothing counted towards {each.aim.gauge.in_full}."
        else:
            yield f"Too close to call: {_found(each)}, against {_range(each)}. {_advice(each)}"
    if len(undecided) > _MOST_TOLD:
        yield f"{len(undecided) - _MOST_TOLD:,} more too close to call; --json or --out lists them all."


def _advice(close: Check) -> str:
    games = close.games_to_settle
    if games > _HOPELESS:
        return "It is so near the edge that more games are unlikely to settle it: widen the range."
    step = 10 ** int(math.log10(games))
    return f"About -n {math.ceil(games / step) * step:,} might settle it."


def _gap(each: Check) -> float:
    return abs(each.result.value - each.edge)


def _decimals(each: Check) -> int:
    """Enough to tell the figure from the edge, as far as its margin allows."""
    usual, scale = usual_decimals(each.result), 100 if each.result.is_rate else 1
    finest = scale * max(_gap(each), each.result.margin)
    return min(_MOST_DECIMALS, max(usual, math.ceil(-math.log10(finest)))) if finest > 0 else usual


def _amount(each: Check, amount: float) -> str:
    return f"{100 * amount:.{_decimals(each)}f} points" if each.result.is_rate else f"{amount:,.{_decimals(each)}f}"


def _found(each: Check) -> str:
    return each.aim.gauge.placed(f"{each.aim.gauge.words} came to {each.result:.{_decimals(each)}}")


def _range(each: Check) -> str:
    return f"a target of {each.aim.told(each.result.is_rate)}"


def _summary(target: Sequence[Check], verdict: str) -> dict[str, Entry]:
    known = sorted((each for each in target if each.is_known), key=lambda each: each.result.value)
    ends = dict.fromkeys(each.result.brief(_decimals(each)) for each in known[:1] + known[-1:])
    return {
        "Game": target[0].game,
        "Target": target[0].target.text,
        "Verdict": verdict,
        "Found": " to ".join(ends) or "-",
        "Met": f"{sum(each.verdict == MET for each in target):,}/{len(target):,}",
    }


def _record(each: Check) -> dict[str, Any]:
    return {
        "game": each.game,
        "target": each.target.text,
        **each.aim.gauge.as_json(),
        "result": each.result,
        "verdict": each.verdict,
        "games": each.games,
    }


def _method(game: GameCheck[Any]) -> str:
    study, played = game.study, max(each.games for each in game.checks)
    extent = f"up to {counted(played, study.game_word)} a case, seed {game.budget.seed}" if game.looks else "exact odds"
    conditions = [game.variant.settings.told_changes(), *study.caveats(game.variant)]
    return joined(f"Judged by {study.command}: {extent}.", *conditions)


def _error_note() -> str:
    return f"Margins are widened so that the chance of any wrong verdict in the check is at most {1 - CONFIDENCE:.0%}."


def _settings(game: GameCheck[Any]) -> dict[str, Any]:
    budget = game.budget
    return {
        "study": game.study.name,
        "targets": list(dict.fromkeys(each.target.text for each in game.checks)),
        "seed": budget.seed,
        "games": budget.games,
        "exact": budget.exact,
        **game.study.options(),
        **game.variant.as_json(),
    }
