"""The characters study as sentences, tables and charts."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from bentosim.setup.pirates import spoken
from bentosim.studies.characters.facts import (
    FAIR,
    SIDES,
    SPECIAL_SHARES,
    TOO_STRONG,
    TOO_WEAK,
    UNDECIDED,
    CharacterFigures,
    Verdicts,
    averaged,
)
from bentosim.studies.measures import played_by
from simcore.result import Bars, Chart, Entry, Heatmap, Table
from simcore.stats import playtests
from simcore.stats.estimates import verdict
from simcore.words import listed

USUAL_JUDGES = {"casual", "skilled"}
HARDLY_USED = 0.02  # of the rounds in which a SPECIAL is READY


def findings(verdicts: Verdicts) -> list[str]:
    """The study's sentences: balance first, then SPECIALs, neighbours, the Captain and stalls."""
    figures = verdicts.figures
    told = [*_balance(verdicts), _worth(figures), _neighbours(figures), _captain(figures), _stalls(figures)]
    return [sentence for sentence in told if sentence]


def playtest(verdicts: Verdicts) -> playtests.Plan:
    """The playtest that would show the first verdict of the findings, at the table whose figure they give."""
    name = min(verdicts.figures.cast, key=lambda name: _urgency(verdicts, name))
    for fault in SIDES:
        if counts := verdicts.counts_where(name, fault):
            players, bot = _worst(verdicts, name, fault, counts)
            games = playtests.games_to_notice_rate(verdicts.figures.win_rate(name, players, bot).value, 1 / players)
            who = spoken(name)
            return playtests.plan(games, f"{who} is {fault.replace('_', ' ')}, with {who} at a table of {players}")
    return None


def with_players(counts: Iterable[int]) -> str:
    return f"with {listed(counts)} players"


def percent(margin: float) -> str:
    return f"{100 * margin:g}%"


def _balance(verdicts: Verdicts) -> Iterator[str]:
    figures = verdicts.figures
    if not verdicts.judges:
        yield f"No verdicts: {played_by(figures.bots)} are only yardsticks. Add casual or skilled to --bots."
        return
    given = {verdicts.of(name, players) for name in figures.cast for players in figures.counts}
    margin = f"{percent(verdicts.margin)} of a fair share of the wins"
    if given == {FAIR}:
        yield f"Nobody is too strong or too weak: every character is within {margin}{_fair_for(verdicts)}."
    elif not given & set(SIDES):
        unsure = " More games would settle the cases that are too close to call." if UNDECIDED in given else ""
        yield f"Nobody is clearly too strong or too weak, by more than {margin}.{unsure}"
    else:
        off = [name for name in figures.cast if any(verdicts.counts_where(name, fault) for fault in SIDES)]
        yield (
            f"{len(off)} of the {len(figures.cast)} characters {'is' if len(off) == 1 else 'are'} out of balance. "
            "Figures are in fair shares of the wins, so 1 is fair."
        )
    for place, name in enumerate(sorted(figures.cast, key=lambda name: _urgency(verdicts, name))):
        plan = "" if place else playtests.sentence(playtest(verdicts))
        told = [_verdict(verdicts, name), plan, _unused(verdicts, name), _dispute(verdicts, name)]
        yield " ".join(filter(None, told))
    if set(verdicts.judges) != USUAL_JUDGES:
        yield f"The verdicts go by {played_by(verdicts.judges)}, instead of the usual pair, casual and skilled."


def _fair_for(verdicts: Verdicts) -> str:
    bots = verdicts.figures.bots
    by_all = Verdicts(verdicts.figures, bots, verdicts.margin)
    fair = all(by_all.of(name, count) == FAIR for name in by_all.figures.cast for count in by_all.figures.counts)
    return ", for all bots" if fair and len(bots) > 1 else f", for {played_by(verdicts.judges)}"


def _urgency(verdicts: Verdicts, name: str) -> tuple[bool, int, float]:
    """The too strong, then the too weak, each from the worst on; and then the same of those who are in doubt."""
    for place, fault in enumerate(SIDES):
        if counts := verdicts.counts_where(name, fault):
            ratio = verdicts.figures.win_ratio(name, *_worst(verdicts, name, fault, counts))
            return all(verdicts.overturned(name, count) for count in counts), place, -SIDES[fault] * ratio.value
    return True, len(SIDES), 0


def _worst(verdicts: Verdicts, name: str, fault: str, counts: Sequence[int]) -> tuple[int, str]:
    side = SIDES[fault]
    tables = [(count, bot) for count in counts for bot in verdicts.judges if verdicts.side(name, count, bot) == side]
    return max(tables, key=lambda table: side * verdicts.figures.win_ratio(name, *table).value)


def _verdict(verdicts: Verdicts, name: str) -> str:
    clauses = []
    for fault, words, bound in ((TOO_STRONG, "too strong", "up to"), (TOO_WEAK, "too weak", "down to")):
        if counts := verdicts.counts_where(name, fault):
            ratio = verdicts.figures.win_ratio(name, *_worst(verdicts, name, fault, counts))
            reach = _reach(verdicts, name, SIDES[fault], counts)
            clauses.append(f"{words} {with_players(counts)} ({bound} {ratio:.2}{reach})")
    return f"{spoken(name)} is {', and '.join(clauses)}." if clauses else ""


def _reach(verdicts: Verdicts, name: str, side: int, counts: Sequence[int]) -> str:
    """Whether a verdict belongs to the game, or to some of the bots."""
    bots = verdicts.figures.bots
    if doubted := [count for count in counts if verdicts.overturned(name, count)]:
        where = "" if doubted == list(counts) else f" {with_players(doubted)}"
        return f"; in doubt{where}, since it turns on how the table plays"
    if len(bots) == 1:
        return ""
    agreeing = {count: [bot for bot in bots if verdicts.side(name, count, bot) == side] for count in counts}
    if by_all := [count for count in counts if len(agreeing[count]) == len(bots)]:
        return "; for all bots" + ("" if by_all == list(counts) else f" {with_players(by_all)}")
    if len({tuple(some) for some in agreeing.values()}) == 1:
        some = agreeing[counts[0]]
        if len(some) == len(bots) - 1 > 1:
            return f"; for all bots but {next(bot for bot in bots if bot not in some)}"
        return f"; clear only for {played_by(some)}"
    return "; not for all bots"


def _unused(verdicts: Verdicts, name: str) -> str:
    """A verdict on a character whose SPECIAL lies idle may say more of the bots than of the card."""
    figures, bot = verdicts.figures, verdicts.figures.main_bot
    if name not in figures.with_special:
        return ""
    flagged = [players for players in figures.counts if verdicts.of(name, players) in SIDES]
    idle = [players for players in flagged if verdicts.is_hardly_used(name, players, bot, HARDLY_USED)]
    if not idle:
        return ""
    where = "" if idle == flagged else f" {with_players(idle)}"
    return (
        f"As for the SPECIAL, our bots found next to no use for it{where}: "
        f"{bot} plays it in under {percent(HARDLY_USED)} of READY rounds."
    )


def _dispute(verdicts: Verdicts, name: str) -> str:
    figures = verdicts.figures
    gaps = [
        (players, second, figures.win_ratio(name, players, figures.main_bot))
        for players in figures.counts
        if verdicts.disputed(name, players) and (second := figures.second_ratio(name, players))
    ]
    if not gaps:
        return ""
    told = listed(f"{first.brief(2)} or {second.brief(2)} with {players}" for players, second, first in gaps)
    return f"Two training runs of {figures.main_bot} disagree about {spoken(name)}: {told} players."


def _worth(figures: CharacterFigures) -> str:
    worths = {name: worth for name in figures.with_special if (worth := figures.mean_worth(name))}
    if not worths:
        return ""
    sides = {name: verdict(worth, among=len(worths)).side for name, worth in worths.items()}
    opening = f"For {figures.main_bot} bots"
    if helped := [name for name in worths if sides[name] > 0]:
        best = max(helped, key=lambda name: worths[name].value)
        told = [f"{opening}, {spoken(best)}'s SPECIAL adds most: {worths[best]:.2} fair shares."]
        if idle := [spoken(name) for name in worths if not sides[name]]:
            told.append(f"Having one is of no clear use to {listed(idle, 'or', most=4)}.")
    else:
        told = [f"{opening}, no SPECIAL clearly adds to its owner's wins."]
    if harmed := [spoken(name) for name in worths if sides[name] < 0]:
        told.append(f"{listed(harmed, most=4)} would win more without one.")
    return " ".join(told)


def _neighbours(figures: CharacterFigures) -> str:
    pairs = figures.pairs
    gains = {pair: gain for pair in pairs if (gain := figures.mean_gain(*pair, figures.main_bot))}
    clauses = []
    for side, verb in ((1, "gains"), (-1, "loses")):
        if clear := [pair for pair, gain in gains.items() if verdict(gain, among=len(pairs)).side == side]:
            name, neighbour = pair = max(clear, key=lambda pair: abs(gains[pair].value))
            by_bot = [figures.mean_gain(name, neighbour, bot) for bot in figures.bots]
            by_all = len(by_bot) > 1 and all(gain and verdict(gain, among=len(pairs)).side == side for gain in by_bot)
            reach = " (all bots agree on the direction)" if by_all else ""
            clauses.append(f"{spoken(name)} {verb} {gains[pair].scaled(side):.2} beside {spoken(neighbour)}{reach}")
    if not clauses:
        return f"For {figures.main_bot} bots, no neighbour clearly helps or harms anyone."
    return f"Where neighbours matter most, in fair shares for {figures.main_bot} bots: {'; '.join(clauses)}."


def _captain(figures: CharacterFigures) -> str:
    ratios = {table: figures.captain(*table) for table in figures.tables}
    sides = {table: verdict(ratio, 1, among=len(ratios)).side for table, ratio in ratios.items()}
    if not (clear := [table for table in ratios if sides[table]]):
        return f"The Captain has no clear edge or handicap{', for any of the bots' if len(figures.bots) > 1 else ''}."
    players, bot = table = max(clear, key=lambda table: abs(ratios[table].value - 1))
    by_all = len(figures.bots) > 1 and all(sides[players, other] == sides[table] for other in figures.bots)
    reach = " There all bots agree on the direction." if by_all else ""
    return (
        f"The Captain's seat matters most {with_players([players])} and {bot} bots: "
        f"it wins {ratios[table]:.2} times a fair share.{reach}"
    )


def _stalls(figures: CharacterFigures) -> str:
    stalled = {table: figures.sample(*table)["ended_by.stalled"] for table in figures.tables}
    players, bot = table = max(stalled, key=lambda table: stalled[table].value)
    if not stalled[table].value:
        return ""
    return (
        f"Some games stalled and were scored as they stood: {stalled[table]} in the worst case, "
        f"{with_players([players])} and {bot} bots."
    )


Rows = list[dict[str, Entry]]

_MOST_COLUMNS = 8  # beyond these, the yardsticks are left to the files
_MARKS = {1: "+", -1: "-", 0: " "}


def whole_tables(verdicts: Verdicts) -> Mapping[str, Rows]:
    """Every figure as rows, by JSON key."""
    figures = verdicts.figures
    cast, tables = figures.cast, figures.tables
    return {
        "cells": [
            {
                "players": players,
                "bot": bot,
                "character": name,
                "win_rate": figures.win_rate(name, players, bot),
                "win_ratio": figures.win_ratio(name, players, bot),
            }
            for players, bot in tables
            for name in cast
        ],
        "verdicts": [_verdict_row(verdicts, name, players) for players in figures.counts for name in cast],
        "second_opinion": [
            {"players": players, "character": name, "win_ratio": ratio, "disagrees": verdicts.disputed(name, players)}
            for players in figures.counts
            for name in cast
            if (ratio := figures.second_ratio(name, players))
        ],
        "specials": [
            {
                "players": players,
                "bot": bot,
                "character": name,
                **{share: figures.special(share, name, players, bot) for share in SPECIAL_SHARES},
                "worth": figures.worth(name, players, bot),
            }
            for players, bot in sorted(tables, key=lambda table: table[1] != figures.main_bot)
            for name in figures.with_special
        ],
        "neighbours": [
            {
                "players": players,
                "bot": bot,
                "character": name,
                "neighbour": neighbour,
                "gain": figures.gain(name, neighbour, players, bot),
            }
            for players, bot in tables
            for name, neighbour in figures.pairs
        ],
        "captain": [
            {"players": players, "bot": bot, "win_ratio": figures.captain(players, bot)} for players, bot in tables
        ],
    }


def _verdict_row(verdicts: Verdicts, name: str, players: int) -> dict[str, Entry]:
    verdict = verdicts.of(name, players)
    by_all = None
    if verdict in SIDES:
        by_all = all(verdicts.side(name, players, bot) == SIDES[verdict] for bot in verdicts.figures.bots)
        by_all = by_all and not verdicts.overturned(name, players)
    return {"players": players, "character": name, "verdict": verdict, "all_bots": by_all}


def strongest_first(figures: CharacterFigures) -> list[str]:
    def strength(name: str) -> float:
        mean = averaged(figures.win_ratio(name, players, figures.main_bot) for players in figures.counts)
        return mean.value if mean else 0

    return sorted(figures.cast, key=strength, reverse=True)


def mark(verdicts: Verdicts, name: str, players: int, bot: str) -> int:
    """The side of a figure that makes a verdict, and 0 for all others."""
    side = verdicts.side(name, players, bot)
    return side if bot in verdicts.judges and SIDES.get(verdicts.of(name, players) or "") == side else 0


def ratios_summary(verdicts: Verdicts) -> Table:
    figures = verdicts.figures
    shown = figures.tables
    if len(shown) > _MOST_COLUMNS and verdicts.judges:
        shown = [(players, bot) for players, bot in shown if bot in verdicts.judges]
    ratios = {(name, *table): figures.win_ratio(name, *table) for name in strongest_first(figures) for table in shown}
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
    if len(shown) < len(figures.tables):
        note += f" The files add {listed(bot for bot in figures.bots if bot not in verdicts.judges)}."
    return Table("Wins as a multiple of the fair share, by players and bot", list(rows.values()), note)


def specials_summary(figures: CharacterFigures) -> Table:
    bot, rows = figures.main_bot, []
    for name in strongest_first(figures):
        if name in figures.with_special:
            row: dict[str, Entry] = {"Character": spoken(name)}
            for share, heading in zip(SPECIAL_SHARES, ("READY", "Used", "Successful"), strict=True):
                row[heading] = averaged(figures.special(share, name, players, bot) for players in figures.counts)
            worth = figures.mean_worth(name)
            rows.append(row | {"Worth": f"{worth:.2}" if worth else None})
    return Table(
        f"SPECIALs among {bot} bots, {over_counts(figures)}",
        rows,
        "READY in this share of the rounds; used in this share of those; successful if it brought food, stopped a "
        "thief or hampered a frozen neighbour. Worth: the fair shares lost in the same games without it.",
    )


def over_counts(figures: CharacterFigures) -> str:
    return f"{'averaged over' if len(figures.counts) > 1 else 'with'} {listed(figures.counts)} players"


def charts(verdicts: Verdicts, basis: str) -> Iterator[Chart]:
    """The study's pictures. `basis` says how many games they rest on."""
    figures = verdicts.figures
    yield _ratios_chart(verdicts, basis)
    yield _neighbours_chart(figures, basis)
    yield _captain_chart(figures, basis)
    if worths := {name: worth for name in figures.with_special if (worth := figures.mean_worth(name))}:
        names = sorted(worths, key=lambda name: -worths[name].value)
        yield Bars(
            name="characters-specials",
            title="What each SPECIAL is worth to its owner",
            caption=f"Among {figures.main_bot} bots, {over_counts(figures)}: the owner's wins, less their wins in "
            f"the same games with that SPECIAL off. Whiskers are 95% intervals. {basis}",
            x_title="Wins added, in per cent of a fair share",
            labels=[spoken(name) for name in names],
            values=[worths[name].scaled(1, is_rate=True) for name in names],
        )


def _ratios_chart(verdicts: Verdicts, basis: str) -> Chart:
    figures = verdicts.figures
    names, tables = strongest_first(figures), figures.tables
    outlines = f"Outlined: too strong or too weak by over {percent(verdicts.margin)}, by {played_by(verdicts.judges)}."
    return Heatmap(
        name="characters",
        title="How often each character wins",
        caption=f"1.00 is a fair share. {outlines if verdicts.judges else 'Yardstick bots give no verdicts.'} {basis}",
        x_title="Players and bots",
        rows=[spoken(name) for name in names],
        columns=[f"{players} {bot}" for players, bot in tables],
        values=[[figures.win_ratio(name, *table) for table in tables] for name in names],
        scale_title="Wins as a multiple of the fair share",
        centre=1,
        outlined=[
            (row, column)
            for row, name in enumerate(names)
            for column, table in enumerate(tables)
            if mark(verdicts, name, *table)
        ],
        decimals=2,
    )


def _neighbours_chart(figures: CharacterFigures, basis: str) -> Chart:
    names, bot, pairs = strongest_first(figures), figures.main_bot, len(figures.pairs)
    gains = [[None if name == other else figures.mean_gain(name, other, bot) for other in names] for name in names]
    clear = [
        (abs(gain.value), row, column)
        for row, line in enumerate(gains)
        for column, gain in enumerate(line)
        if gain and verdict(gain, among=pairs).side
    ]
    widest = max((gain.margin for line in gains for gain in line if gain), default=0)
    return Heatmap(
        name="characters-neighbours",
        title="Who gains from sitting next to whom",
        caption=f"The row's wins beside the column, less the row's usual wins, among {bot} bots, "
        f"{over_counts(figures)}. Each is good to ±{widest + 0.005:.2f}; the largest clear effects are outlined. "
        f"{basis}",
        x_title="Next to",
        y_title="Character",
        rows=[spoken(name) for name in names],
        columns=[spoken(name) for name in names],
        values=gains,
        scale_title="Fair shares gained",
        centre=0,
        outlined=[(row, column) for _, row, column in sorted(clear, reverse=True)[: len(names)]],
        decimals=2,
    )


def _captain_chart(figures: CharacterFigures, basis: str) -> Chart:
    ratios = [figures.captain(*table) for table in figures.tables]
    return Bars(
        name="characters-captain",
        title="The Captain's edge",
        caption=f"Whoever the Captain is. Whiskers are 95% intervals. {basis}",
        x_title="Wins above a fair share, in per cent of it",
        labels=[f"{players} players, {bot}" for players, bot in figures.tables],
        values=[ratio.scaled(1, is_rate=True, plus=-1) for ratio in ratios],
        reference=(0, "fair share"),
    )
