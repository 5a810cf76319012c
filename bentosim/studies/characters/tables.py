"""The characters study as tables: short ones for reading, and whole ones for spreadsheets and JSON."""

import math
from collections.abc import Mapping

from bentosim.cast import spoken
from bentosim.studies.characters.evidence import Evidence, averaged
from bentosim.studies.characters.findings import percent
from bentosim.studies.characters.metrics import SPECIAL_SHARES
from bentosim.studies.characters.verdicts import SIDES, Verdicts
from simcore.result import Entry, Table
from simcore.words import listed

Rows = list[dict[str, Entry]]

_MOST_COLUMNS = 8  # beyond these, the yardsticks are left to the files
_MARKS = {1: "+", -1: "-", 0: " "}


def whole_tables(verdicts: Verdicts) -> Mapping[str, Rows]:
    """By JSON key."""
    evidence = verdicts.evidence
    cast, tables = evidence.cast, evidence.tables
    return {
        "cells": [
            {
                "players": players,
                "bot": bot,
                "character": name,
                "win_rate": evidence.win_rate(name, players, bot),
                "win_ratio": evidence.win_ratio(name, players, bot),
            }
            for players, bot in tables
            for name in cast
        ],
        "verdicts": [_verdict_row(verdicts, name, players) for players in evidence.counts for name in cast],
        "second_opinion": [
            {"players": players, "character": name, "win_ratio": ratio, "disagrees": verdicts.disputed(name, players)}
            for players in evidence.counts
            for name in cast
            if (ratio := evidence.second_ratio(name, players))
        ],
        "specials": [
            {
                "players": players,
                "bot": bot,
                "character": name,
                **{share: evidence.special(share, name, players, bot) for share in SPECIAL_SHARES},
                "worth": evidence.worth(name, players, bot),
            }
            for players, bot in sorted(tables, key=lambda table: table[1] != evidence.main_bot)
            for name in evidence.with_special
        ],
        "neighbours": [
            {
                "players": players,
                "bot": bot,
                "character": name,
                "neighbour": neighbour,
                "gain": evidence.gain(name, neighbour, players, bot),
            }
            for players, bot in tables
            for name, neighbour in evidence.pairs
        ],
        "captain": [
            {"players": players, "bot": bot, "win_ratio": evidence.captain(players, bot)} for players, bot in tables
        ],
    }


def _verdict_row(verdicts: Verdicts, name: str, players: int) -> dict[str, Entry]:
    verdict = verdicts.of(name, players)
    by_all = None
    if verdict in SIDES:
        by_all = all(verdicts.side(name, players, bot) == SIDES[verdict] for bot in verdicts.evidence.bots)
        by_all = by_all and not verdicts.overturned(name, players)
    return {"players": players, "character": name, "verdict": verdict, "all_bots": by_all}


def strongest_first(evidence: Evidence) -> list[str]:
    def strength(name: str) -> float:
        mean = averaged(evidence.win_ratio(name, players, evidence.main_bot) for players in evidence.counts)
        return mean.value if mean else 0

    return sorted(evidence.cast, key=strength, reverse=True)


def mark(verdicts: Verdicts, name: str, players: int, bot: str) -> int:
    """The side of a figure that makes a verdict, and 0 for all others."""
    side = verdicts.side(name, players, bot)
    return side if bot in verdicts.judges and SIDES.get(verdicts.of(name, players) or "") == side else 0


def ratios_summary(verdicts: Verdicts) -> Table:
    evidence = verdicts.evidence
    shown = evidence.tables
    if len(shown) > _MOST_COLUMNS and verdicts.judges:
        shown = [(players, bot) for players, bot in shown if bot in verdicts.judges]
    ratios = {(name, *table): evidence.win_ratio(name, *table) for name in strongest_first(evidence) for table in shown}
    rows: dict[str, dict[str, Entry]] = {}
    for (name, players, bot), ratio in ratios.items():
        row = rows.setdefault(name, {"Character": spoken(name)})
        row[f"{players} {bot}"] = ratio.brief(2) + _MARKS[mark(verdicts, name, players, bot)]
    widest = max(ratio.margin for ratio in ratios.values() if not math.isnan(ratio.value))
    note = f"Each is good to ±{math.ceil(100 * widest) / 100:.2f} or better, and 1.00 is fair."
    if verdicts.judges:
        note += (
            f" Too strong (+) is clearly over {percent(verdicts.margin)} above it for {listed(verdicts.judges, 'or')};"
            f" too weak (-) is as far below for {listed(verdicts.judges)}."
        )
    if len(shown) < len(evidence.tables):
        note += f" The files add {listed(bot for bot in evidence.bots if bot not in verdicts.judges)}."
    return Table("Wins as a multiple of the fair share, by players and bot", list(rows.values()), note)


def specials_summary(evidence: Evidence) -> Table:
    bot, rows = evidence.main_bot, []
    for name in strongest_first(evidence):
        if name in evidence.with_special:
            row: dict[str, Entry] = {"Character": spoken(name)}
            for share, heading in zip(SPECIAL_SHARES, ("READY", "Used", "Successful"), strict=True):
                row[heading] = averaged(evidence.special(share, name, players, bot) for players in evidence.counts)
            worth = evidence.mean_worth(name)
            rows.append(row | {"Worth": f"{worth:.2}" if worth else None})
    return Table(
        f"SPECIALs among {bot} bots, {over_counts(evidence)}",
        rows,
        "READY in this share of the rounds; used in this share of those; successful if it brought food, stopped a "
        "thief or hampered a frozen neighbour. Worth: the fair shares lost in the same games without it.",
    )


def over_counts(evidence: Evidence) -> str:
    return f"{'averaged over' if len(evidence.counts) > 1 else 'with'} {listed(evidence.counts)} players"
