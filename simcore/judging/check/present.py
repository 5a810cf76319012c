"""A check in words and a table. The verdict is its title, for a log that few will read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from simcore.judging import wording
from simcore.judging.check.measure import Check, Checked, GameCheck, worst
from simcore.judging.targets import MET, MISSED, UNDECIDED
from simcore.judging.wording import capitalised, joined
from simcore.result import Entry, NextStep, Result, Table
from simcore.stats.estimates import CONFIDENCE
from simcore.words import counted

_ROWS, _MOST_TOLD = 10, 20


def present(checked: Checked, file: Path) -> Result:
    """The answer of `simulate check FILE`. Its key `verdict` is the worst of them all."""
    games, checks, targets = checked.games, checked.checks, checked.by_target
    words = {MISSED: "missed", UNDECIDED: "not yet decided" if checked.partial else "too close to call", MET: "met"}
    rows = [_summary(target, words[worst(target)]) for target in targets]
    assumed = [sentence for game in games for sentence in game.study.assumed(game.variant)]
    begun = [game for game in games if any(each.is_known for each in game.checks) or not checked.partial]
    risk = f"The chance that luck gave any wrong verdict is at most {1 - CONFIDENCE:.0%}."
    hidden = f"{counted(len(rows) - _ROWS, 'more target')} not shown." if rows[_ROWS:] else ""
    return Result(
        _title(targets, words[UNDECIDED]),
        answer=list(_answer(checked)),
        table=Table("", rows[:_ROWS], joined(*dict.fromkeys(map(_in_wins, targets[:_ROWS])), hidden)),
        doubts=[*_doubts(games, assumed)[:1], *([risk] if any(game.looks for game in games) else [])],
        next_step=_next_step(checked, file),
        details=[_found(each) for each in checked.not_met[1:_MOST_TOLD]],
        summaries=[Table("The other targets", rows[_ROWS:], joined(*dict.fromkeys(map(_in_wins, targets[_ROWS:]))))],
        tables=[Table("checks", [_record(each) | {"cell": each.aim.gauge.where} for each in checks])],
        assumed=assumed,
        keys={"verdict": checked.verdict, "checks": list(map(_record, checks))},
        changes=joined(*(game.variant.settings.told_changes() for game in games)),
        method=joined(*map(_method, begun)),
        seed=games[0].budget.seed,
        settings={"command": "check", **{game.variant.settings.game: _settings(game) for game in games}},
        partial=checked.partial,
    )


def _doubts(games: Sequence[GameCheck[Any]], assumed: Sequence[str]) -> list[str]:
    return [
        doubt
        for game in games
        for doubt in wording.general_doubts(
            game.study, [game.variant], [each.aim.gauge for each in game.checks], assumed
        )
    ]


def _title(targets: Sequence[Sequence[Check]], undecided: str) -> str:
    verdicts, total = Counter(map(worst, targets)), counted(len(targets), "target")
    if verdicts[MISSED]:
        also = f", and {verdicts[UNDECIDED]} {undecided}" if verdicts[UNDECIDED] else ""
        return f"MISSED: {verdicts[MISSED]} of {total}{also}"
    if verdicts[UNDECIDED]:
        return f"{undecided.upper()}: {verdicts[UNDECIDED]} of {total}"
    return f"MET: {len(targets)} of {total}"


def _answer(checked: Checked) -> Iterator[str]:
    if checked.verdict == MET:
        yield f"{'These targets are' if checked.by_target[1:] else 'This target is'} met. Nothing else was checked."
        return
    first, *others = checked.not_met
    yield _found(first)
    counts = Counter(each.verdict for each in others)
    if missed := counts[MISSED]:
        yield f"{counted(missed, 'more figure')} {'is' if missed == 1 else 'are'} out of range."
    if undecided := counts[UNDECIDED]:
        yield f"{counted(undecided, 'more figure')} {'has' if undecided == 1 else 'have'} no verdict."
    if checked.verdict == UNDECIDED and first.is_known and not checked.partial and not checked.games_to_settle:
        yield "It lies so near the edge that no number of games will settle it: widen the range."


def _found(check: Check) -> str:
    """`Zoro's win rate is 25.1% (5 players), too high for a target of 17% to 23%.`"""
    gauge = check.aim.gauge
    if not check.is_known:
        return f"Nothing has counted towards {gauge.in_full}."
    shown = wording.as_shown(gauge, check.result)
    gap = max(check.gap, check.result.margin) * (gauge.fair or 1)
    found = capitalised(gauge.placed(f"{gauge.words} is {shown.brief(wording.decimals_for(shown, gap))}"))
    if check.verdict == UNDECIDED:
        stands = "too close to call against"
    else:
        stands = "too high for" if check.result.value > check.aim.high else "too low for"
    return f"{found}, {stands} a target of {wording.wanted(check.aim, check.result.is_rate)}."


def _next_step(checked: Checked, file: Path) -> NextStep | None:
    if checked.partial:
        return None
    if checked.verdict == MET:
        return NextStep(checked.games[0].study.name, {"scenario": file}, checked.checks[0].game)
    game = checked.not_met[0].game
    if checked.verdict == MISSED:
        return NextStep("tune", {"scenario": file}, game)
    games = checked.games_to_settle
    return NextStep("check", {"file": file, "games": games}, game) if games else None


def _fair(target: Sequence[Check]) -> float | None:
    """The fair win rate, if the target's figures are all multiples of the same one."""
    first, *others = {each.aim.gauge.fair for each in target}
    return None if others else first


def _in_wins(target: Sequence[Check]) -> str:
    """What a target that was written as a multiple means."""
    if _fair(target):
        return f"{target[0].target.text} means winning {wording.wanted(target[0].aim, is_rate=True)} of games."
    return "Across player counts, wins are multiples of the fair share." if target[0].aim.gauge.fair else ""


def _summary(target: Sequence[Check], verdict: str) -> dict[str, Entry]:
    """Wins are percentages, unless the target spans player counts, where only multiples can be compared."""
    known, fair = sorted((each for each in target if each.is_known), key=lambda each: each.result.value), _fair(target)

    def found(check: Check) -> str:
        shown = wording.as_shown(check.aim.gauge, check.result) if fair else check.result
        return shown.brief(wording.decimals_for(shown, max(check.gap, check.result.margin) * (fair or 1)))

    ends = dict.fromkeys(map(found, known[:1] + known[-1:]))
    return {
        "Game": target[0].game,
        "Target": target[0].target.text,
        "Verdict": verdict,
        "Found": " to ".join(ends) or "-",
        "In range": f"{sum(each.verdict == MET for each in target):,}/{len(target):,}",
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
    played = counted(max(each.games for each in game.checks), game.study.game_word)
    extent = f"up to {played} a case, seed {game.budget.seed}" if game.looks else "exact odds"
    return joined(f"Judged by {game.study.command}: {extent}.", *game.study.caveats(game.variant))


def _settings(game: GameCheck[Any]) -> dict[str, Any]:
    return {
        "study": game.study.name,
        "targets": list(dict.fromkeys(each.target.text for each in game.checks)),
        "seed": game.budget.seed,
        "games": game.budget.games,
        "exact": game.budget.exact,
        **game.study.options(),
        **game.variant.as_json(),
    }
