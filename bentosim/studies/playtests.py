"""`bento playtests`: what real games say, in words, a table and a picture."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from bentosim.bots.player import Player
from bentosim.logs.evidence import Evidence, Record
from bentosim.logs.fit import Total
from bentosim.logs.log import Log
from bentosim.logs.next_table import NextTable, next_table
from bentosim.logs.twins import EMPTY_BAG, LENGTH, SCORES, SPREAD
from bentosim.setup.pirates import spoken
from bentosim.setup.variant import Variant
from bentosim.training.trainer import Trainer
from simcore.result import Bars, Entry, NextStep, Result, Table
from simcore.run.budget import Budget
from simcore.stats.estimates import Estimate
from simcore.words import ADDED_NOTE, counted, listed

_MOST_ROWS, _MOST_PACES = 9, 3
_TRAITS: dict[Any, tuple[str, str, str]] = {  # its name; and what a low one and a high one mean
    LENGTH: ("rounds", "your games are shorter", "your games are longer"),
    SCORES: ("mean score", "your players score less", "your players score more"),
    SPREAD: ("spread", "your scores lie closer", "your scores lie further apart"),
    EMPTY_BAG: ("empty bag", "your bag runs out less often", "your bag runs out more often"),
}
_UNITS: dict[Any, str] = {LENGTH: " rounds", SCORES: " points", SPREAD: " points from first to last"}

Row = dict[str, Entry]


def playtests(log: Log, variant: Variant, bots: Sequence[Player], trainer: Trainer, budget: Budget) -> Result:
    evidence = Evidence.of(log, bots, trainer, budget)
    [nearest] = (bot for bot in bots if bot.name == evidence.nearest.bot)
    table = next_table(evidence, variant, nearest, trainer, budget)
    rows = {
        "characters": list(map(_character_row, evidence.records)),
        "pace": _pace_rows(evidence),
        "bots": _bot_rows(evidence),
    }
    doubts = list(_doubts(evidence))
    return Result(
        title=f"Bento Panic: what your {counted(len(log.games), 'logged game')} show{'' if log.games[1:] else 's'}",
        answer=[_resemblance(evidence), _pace(evidence), _contradiction(evidence), *_what_next(table)],
        table=_records(evidence, variant, _MOST_ROWS),
        doubts=doubts[:2],
        next_step=NextStep("tracker", {"playtests": log.sheet.path, "bots": None}),
        details=doubts[2:],
        summaries=[
            _traits(evidence),
            _paces(evidence),
            *[_records(evidence, variant)] * (len(evidence.records) > _MOST_ROWS),
        ],
        tables=[Table(f"playtests-{name}", each) for name, each in rows.items()],
        charts=list(_charts(evidence, variant)),
        keys={"games": len(log.games), **rows, "play_next": table and table._asdict()},
        changes=variant.settings.told_changes(),
        method=f"Each bot played each logged table {evidence.twins:,} times, seed {budget.seed}. "
        "If people played as one of the bots does, at most one log in twenty would raise any alarm.",
        seed=budget.seed,
        settings={
            "command": "bento playtests",
            "games": evidence.twins,
            "bots": [bot.name for bot in bots],
            "playtests": log.as_json(),
            **trainer.as_json(bots),
            **variant.as_json(),
        },
    )


def _resemblance(evidence: Evidence) -> str:
    nearest, *others = evidence.plausible
    if not evidence.can_judge:
        return "To tell which bot your players resemble, log each game's characters with its rounds or scores."
    if nearest.fits:
        unsure = f", though {listed((each.bot for each in others), 'or')} would fit too" if others else ""
        return f"Your players are most like {nearest.bot} bots{unsure}."
    ways = (_unlike(trait, total) for trait, total in nearest.traits.items() if total.side)
    return f"No bot plays like your players. Beside the nearest, {nearest.bot}, {listed(ways)}."


def _unlike(trait: Any, total: Total) -> str:
    real, expected = _figure(trait, total.real) + _UNITS.get(trait, ""), _figure(trait, total.expected)
    return f"{_TRAITS[trait][1 + (total.side > 0)]} ({real}, not {expected})"


def _figure(trait: Any, value: float) -> str:
    return f"{value:.0%}" if trait == EMPTY_BAG else f"{value:.1f}"


def _pace(evidence: Evidence) -> str:
    pace = evidence.pace
    if not pace.by_players:
        return "To learn how long a round takes, log some games' minutes."
    commonest = sorted(pace.games, key=lambda players: -pace.games[players])[:_MOST_PACES]
    first, *others = (each for each in pace.by_players if each in commonest)
    told = [f"{_seconds(pace.by_players[first], ' seconds')}{f' with {first} players' * bool(first)}"]
    told += [f"{_seconds(pace.by_players[players])} with {players}" for players in others]
    return f"A round takes {listed(told)}."


def _seconds(pace: Estimate, unit: str = "") -> str:
    return f"{pace.value:.0f}{unit}" + ("" if math.isnan(pace.low) else f" ({pace.low:.0f} to {pace.high:.0f})")


def _contradiction(evidence: Evidence) -> str:
    if not evidence.records:
        return "To check the characters, log who played and who won."
    clauses = [
        f"{listed(names, most=3)} {'do' if names[1:] else 'does'} {way}"
        for side, way in ((1, "better"), (-1, "worse"))
        if (names := [spoken(each.character) for each in evidence.records if each.side == side])
    ]
    if not clauses:
        return "No character's results contradict the simulation."
    return f"Your games contradict the simulation: {'; '.join(clauses)} with people than with the bots."


def _what_next(table: NextTable | None) -> Iterator[str]:
    if table:
        claims = listed(
            (
                f"{spoken(name)} is too {'strong' if side > 0 else 'weak'}"
                for name, side in list(table.settles.items())[:3]
            )
        )
        line_up = " / ".join(map(spoken, table.line_up))
        yield f"Play next: {line_up}. About {table.games:,} games there would show whether {claims}."


def _doubts(evidence: Evidence) -> Iterator[str]:
    """The largest first."""
    if open_ones := [each for each in evidence.records if not each.side]:
        most = max(open_ones, key=lambda each: each.wins.games)
        rate, games = most.win_rate, counted(most.wins.games, "game")
        yield (
            f"These games cannot rule out much: after {games}, {spoken(most.character)}'s true share of wins may be "
            f"anything from {rate.low:.0%} to {rate.high:.0%}."
        )
    if evidence.pace.by_players and not evidence.rounds_were_counted:
        yield f"No timed game has its rounds, so the pace rests on those of {evidence.nearest.bot} bots."
    if unseated := sum(not game.line_up for game in evidence.log.games):
        yield f"{counted(unseated, 'game')} without a whole line-up count{'s' * (unseated == 1)} for no character."
    yield "Other groups may play otherwise, and a good player who keeps one pirate makes that pirate look strong."


def _records(evidence: Evidence, variant: Variant, most: int | None = None) -> Table:
    records = evidence.records[:most]
    rows: list[Row] = [
        {
            "Character": variant.marked(each.character),
            "Games": each.wins.games,
            "Won": f"{each.wins.real * each.wins.games:.1f}".removesuffix(".0"),
            "Expected": f"{each.wins.expected * each.wins.games:.1f}",
            "Points": f"{each.lead.real - each.lead.expected:+z.1f}" if each.lead else None,
            "Verdict": {1: "better", -1: "worse", 0: "could be luck"}[each.side],
        }
        for each in records
    ]
    notes = [
        "Points: the lead over the table, less that of the bots." * any(each.lead for each in records),
        ADDED_NOTE * bool(variant.own),
        f"{len(evidence.records) - len(records)} more are in the details." * (len(records) < len(evidence.records)),
    ]
    return Table(
        f"Real wins, beside those of {evidence.nearest.bot} bots at the same tables",
        rows,
        " ".join(filter(None, notes)),
    )


def _traits(evidence: Evidence) -> Table:
    def row(who: str, totals: dict[Any, Total], is_real: bool) -> Row:
        return {
            "Who": who,
            **{
                _TRAITS[trait][0].capitalize(): _figure(trait, total.real if is_real else total.expected)
                + "*" * (bool(total.side) and not is_real)
                for trait, total in totals.items()
            },
        }

    rows = [
        row("Your players", evidence.nearest.traits, True),
        *(row(fit.bot, fit.traits, False) for fit in evidence.fits),
    ]
    note = "The spread is from the best score to the worst. * clearly unlike your players."
    return Table("An average game at your tables", rows * evidence.can_judge, note)


def _paces(evidence: Evidence) -> Table:
    rows: list[Row] = [
        {"Players": players, "Timed games": evidence.pace.games[players], "Seconds": _seconds(pace)}
        for players, pace in evidence.pace.by_players.items()
    ]
    return Table("How long a round takes", rows, "The true pace is within the brackets 19 times in 20.")


def _charts(evidence: Evidence, variant: Variant) -> Iterator[Bars]:
    if records := evidence.records:
        yield Bars(
            name="playtests",
            title="Real wins, beside the bots'",
            caption=f"From {counted(len(evidence.log.games), 'logged game')}, and {evidence.nearest.bot} bots at the "
            "same tables. The thin lines show how far luck could move each bar.",
            x_title="Games won",
            labels=[f"{variant.marked(each.character)}, {who}" for each in records for who in ("people", "bots")],
            values=[rate for each in records for rate in (each.win_rate, each.expected)],
            decimals=0,
        )


def _character_row(record: Record) -> Row:
    return {
        "character": record.character,
        "games": record.wins.games,
        "win_ratio": record.win_rate.scaled(1 / record.fair),
        "expected": record.expected.scaled(1 / record.fair),
        "points_over_expected": record.lead.real - record.lead.expected if record.lead else None,
        "contradicts": bool(record.side),
    }


def _pace_rows(evidence: Evidence) -> list[Row]:
    pace = evidence.pace
    return [
        {"players": players, "games": pace.games[players], "seconds_per_round": each}
        for players, each in pace.by_players.items()
    ]


def _bot_rows(evidence: Evidence) -> list[Row]:
    return [
        {
            "bot": fit.bot,
            "fits": fit.fits if evidence.can_judge else None,
            "plausible": any(fit is each for each in evidence.plausible),
            "log_likelihood": fit.likelihood,
            **{_TRAITS[trait][0].replace(" ", "_"): total.expected for trait, total in fit.traits.items()},
        }
        for fit in evidence.fits
    ]
