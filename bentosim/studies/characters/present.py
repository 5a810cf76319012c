"""The characters study's facts as a short answer, pictures, and rows for spreadsheets and JSON."""

from collections.abc import Iterator, Mapping, Sequence

from bentosim.setup.pirates import spoken
from bentosim.studies.characters.facts import (
    FAIR,
    SPECIAL_SHARES,
    Balance,
    CharacterFacts,
    CharacterFigures,
    Extreme,
    averaged,
)
from bentosim.studies.measures import fair_wins, more_games, percent, played_by, player_counts, usual_count
from simcore.result import Bars, Chart, Entry, Heatmap, NextStep, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import Estimate
from simcore.words import ADDED_NOTE, listed

Rows = list[dict[str, Entry]]

FAULTS = {1: "too strong", -1: "too weak"}
_IN_A_SENTENCE = {"depends on play style": "fair or not, by play style"}
_MOST_ROWS, _MOST_NAMES = 12, 4


def present(facts: CharacterFacts, basis: str, caveats: Sequence[str]) -> Result:
    """`basis` says which games were played. The first of the `caveats` on the bots is the largest."""
    figures, rows, playtest = facts.figures, _keys(facts), _playtest(facts)
    own = [*_stalls(facts), *_unsettled(facts), *_unused_specials(facts)]
    # Bots that agree can share a blind spot, so even firm advice comes with a caveat on them.
    doubts = [*own[:1], *caveats[:1], *own[1:], *caveats[1:]]
    return Result(
        title="Bento Panic: which characters are too strong or too weak",
        answer=[*_about_own(facts), *_advice(facts), *_evidence(facts)][:3],
        table=_verdicts_table(facts),
        doubts=doubts[:2],
        next_step=_next_step(facts),
        details=[*doubts[2:], *_seats(facts), *filter(None, [playtests.sentence(playtest)])],
        summaries=[*(_wins_table(facts, players) for players in figures.counts), _specials_table(facts)],
        tables=[Table(_file_name(key), each) for key, each in rows.items() if each],
        charts=list(_charts(facts, basis)),
        keys={**rows, "judged_by": list(facts.judges), "main_bot": figures.main_bot, "playtest": playtest},
    )


def share_won(extreme: Extreme, also: str = "") -> str:
    """`56% of 3-player games, where 33.3% is fair`, for the bot that shows it most plainly."""
    players = extreme.balance.players
    return f"{extreme.win_rate.brief(0)} of {players}-player games{also}, where {percent(1 / players)} is fair"


def _names(names: Sequence[str]) -> str:
    return listed(map(spoken, names), most=_MOST_NAMES)


def _about_own(facts: CharacterFacts) -> Iterator[str]:
    """The designer's own pirates, at the table's player count."""
    if facts.judges and facts.variant.own:
        players, by_verdict = usual_count(facts.figures.counts), dict[str, list[str]]()
        for name in facts.variant.own:
            by_verdict.setdefault(_in_words(facts.balances[name, players]), []).append(name)
        clauses = (
            f"{_names(names)} {'are' if names[1:] else 'is'} {_IN_A_SENTENCE.get(found, found)}"
            for found, names in by_verdict.items()
        )
        yield f"Of your own pirates, with {players} players {'; '.join(clauses)}."


def _advice(facts: CharacterFacts) -> Iterator[str]:
    players = usual_count(facts.figures.counts)
    if not facts.judges:
        yield f"No verdicts: people do not play like {played_by(facts.figures.bots)}. Add expert to --bots."
    elif sides := [side for side in FAULTS if facts.firmly(side)]:
        yield from (_whom_to_change(facts, side, players) for side in sides)
    elif names := list(dict.fromkeys(each.balance.name for each in facts.extremes if not each.balance.is_close_call)):
        yield f"Playtest {_names(names)}: their balance depends on play style or on the player count."
    elif names := list(dict.fromkeys(each.balance.name for each in facts.extremes)):
        yield f"{_names(names)} may be out of balance, but too few games were played to be sure for every bot."
    elif facts.count(FAIR) == len(facts.balances):
        yield f"Change nothing: everyone wins a fair share ({fair_wins(facts.margin, players)} with {players} players)."
    elif 2 * facts.close_calls > len(facts.balances):
        yield "Too few games were played to say who is too strong or too weak."
    else:
        yield "Nobody is clearly too strong or too weak."


def _whom_to_change(facts: CharacterFacts, side: int, shown: int) -> str:
    """Those whose verdict is firm only at other player counts than the table's are named with those counts."""
    verb, names = "weaken" if side > 0 else "strengthen", facts.firmly(side)
    here = [name for name in names if facts.balances[name, shown].is_firm]
    others = [name for name in names if name not in here]
    if not others:
        return f"{verb.capitalize()} {_names(here)}."
    counts = player_counts({each.players for each in facts.balances.values() if each.is_firm and each.name in others})
    if not here:
        return f"With {counts}, {verb} {_names(others)}."
    return f"{verb.capitalize()} {_names(here)}; with {counts}, {_names(others)} too."


def _worst_in_table(facts: CharacterFacts) -> list[Extreme]:
    """Of those whom the advice names, the strongest and the weakest at the table's player count."""
    players, advised = usual_count(facts.figures.counts), [*facts.firmly(1), *facts.firmly(-1)]
    here = [each for each in facts.extremes if each.balance.players == players]
    if advised:
        here = [each for each in here if each.balance.is_firm and each.balance.name in advised]
    return [each for side in FAULTS for each in [each for each in here if each.balance.side == side][:1]]


def _evidence(facts: CharacterFacts) -> Iterator[str]:
    if worst := _worst_in_table(facts):
        yield f"{_wins_of(worst)}."


def _wins_of(extremes: Sequence[Extreme]) -> str:
    """`Franky wins 30% of 5-player games and Brook 11%, where 20% is fair`. They share their player count."""
    first, *others = extremes
    also = "".join(f" and {spoken(each.balance.name)} {each.win_rate.brief(0)}" for each in others)
    return f"{spoken(first.balance.name)} wins {share_won(first, also)}"


def _worst_elsewhere(facts: CharacterFacts) -> Iterator[str]:
    """The worst of all, where the answer does not give them."""
    told = [each.balance for each in _worst_in_table(facts)]
    by_count: dict[int, list[Extreme]] = {}
    for each in facts.worst:
        if each.balance not in told:
            by_count.setdefault(each.balance.players, []).append(each)
    if by_count:
        yield f"Furthest from fair: {'; '.join(map(_wins_of, by_count.values()))}."


def _unsettled(facts: CharacterFacts) -> Iterator[str]:
    depend, close = sum(each.depends_on_players for each in facts.balances.values()), facts.close_calls
    clauses = []
    if depend:
        clauses.append(f"{depend} {'depends' if depend == 1 else 'depend'} on play style")
    if close:
        clauses.append(f"{close} {'is' if close == 1 else 'are'} too close to call")
    if clauses:
        yield f"Of all {len(facts.balances)} verdicts, {listed(clauses)}."


def _unused_specials(facts: CharacterFacts) -> Iterator[str]:
    if names := facts.unused_specials:
        yield f"The bots hardly use the SPECIAL of {_names(names)}; people may do better with it."


def _stalls(facts: CharacterFacts) -> Iterator[str]:
    if facts.stalls.value:
        yield f"Some games were stopped unfinished ({facts.stalls.brief()} at worst), and scored as they stood."


def _seats(facts: CharacterFacts) -> Iterator[str]:
    if pair := next(iter(facts.neighbour_effects), None):
        name, neighbour = map(spoken, pair)
        way = "gains" if facts.neighbour_effects[pair].value > 0 else "loses"
        yield f"Neighbours matter most to {name}, who {way} by sitting next to {neighbour}."
    if table := facts.captain_matters:
        players, bot = table
        rate = facts.figures.captain(players, bot).scaled(1 / players, is_rate=True)
        yield f"The Captain's seat matters most to {players} {bot} bots, where it wins {rate.brief()} of games."
    else:
        yield "The Captain's seat gives no clear edge."


def _next_step(facts: CharacterFacts) -> NextStep:
    if not facts.judges:
        return NextStep("characters", {"bots": None})
    if settled := [each.balance for each in facts.worst if not each.balance.is_close_call]:
        return NextStep("tune", {"players": settled[0].players})
    if facts.close_calls:
        return NextStep("characters", {"games": more_games(facts.samples)})
    return NextStep("strategies")


def _playtest(facts: CharacterFacts) -> playtests.Plan:
    if not (case := facts.to_playtest):
        return None
    who, fault = spoken(case.balance.name), FAULTS[case.balance.side]
    return playtests.plan(case.real_games, f"{who} is {fault}, with {who} at a table of {case.balance.players}")


def _strongest_first(figures: CharacterFigures, counts: Sequence[int]) -> list[str]:
    def strength(name: str) -> float:
        mean = averaged(figures.win_ratio(name, players, figures.main_bot) for players in counts)
        return mean.value if mean else 0

    return sorted(figures.cast, key=strength, reverse=True)


def _verdicts_table(facts: CharacterFacts) -> Table:
    """For one player count. Of a large cast it keeps those named, the designer's own, and those furthest out."""
    figures, players = facts.figures, usual_count(facts.figures.counts)
    names = _strongest_first(figures, [players])
    named = [
        *(each.balance.name for each in (*facts.worst, *_worst_in_table(facts))),
        *facts.firmly(1)[:_MOST_NAMES],
        *facts.firmly(-1)[:_MOST_NAMES],
    ]
    outermost = sorted(names, key=lambda name: min(names.index(name), len(names) - 1 - names.index(name)))
    kept = sorted(outermost, key=lambda name: (name not in facts.variant.own, name not in named))[:_MOST_ROWS]
    rows: Rows = []
    for name in (name for name in names if name in kept):
        row: dict[str, Entry] = {"Name": facts.variant.marked(name)}
        row |= {
            bot: rate.brief(0) for bot, rate in _rates(figures, name, players, facts.judges or figures.bots).items()
        }
        if facts.judges:
            row["Verdict"] = _in_words(facts.balances[name, players])
        if facts.judges and len(figures.counts) > 1:
            row["Other player counts"] = _elsewhere(facts, name, players)
        rows.append(row)
    notes = [*[ADDED_NOTE] * bool(facts.variant.own), *_worst_elsewhere(facts)]
    if len(kept) < len(names):
        notes.append(f"{len(names) - len(kept)} more characters are in the details.")
    return Table(
        f"Wins with {players} players, by which bots play ({percent(1 / players)} is fair)", rows, " ".join(notes)
    )


def _rates(figures: CharacterFigures, name: str, players: int, bots: Sequence[str]) -> dict[str, Estimate]:
    return {bot: figures.win_rate(name, players, bot) for bot in bots}


def _in_words(balance: Balance) -> str:
    if balance.is_firm:
        return FAULTS[balance.side]
    if balance.depends_on_players:
        return "depends on play style"
    return "fair" if balance.verdict == FAIR else "too close to call"


def _elsewhere(facts: CharacterFacts, name: str, shown: int) -> str:
    """Only the firm verdicts."""
    others = [facts.balances[name, players] for players in facts.figures.counts if players != shown]
    counts = {
        fault: [each.players for each in others if each.is_firm and each.side == side] for side, fault in FAULTS.items()
    }
    return "; ".join(f"{', '.join(map(str, some))} players: {fault}" for fault, some in counts.items() if some)


def _wins_table(facts: CharacterFacts, players: int) -> Table:
    figures = facts.figures
    names = _strongest_first(figures, [players])
    rows: Rows = [
        {"Character": facts.variant.marked(name), **_rates(figures, name, players, figures.bots)} for name in names
    ]
    return Table(f"Wins of every bot with {players} players ({percent(1 / players)} is fair)", rows)


def _specials_table(facts: CharacterFacts) -> Table:
    figures = facts.figures
    bot, players = figures.main_bot, usual_count(figures.counts)
    rows: Rows = []
    for name in _strongest_first(figures, [players]):
        if name in figures.with_special:
            row: dict[str, Entry] = {"Character": facts.variant.marked(name)}
            for share, heading in zip(SPECIAL_SHARES, ("READY", "Used", "Successful"), strict=True):
                row[heading] = figures.special(share, name, players, bot).brief(0)
            row["Wins"] = figures.win_rate(name, players, bot).brief(0)
            if worth := figures.worth(name, players, bot):
                without = figures.win_rate(name, players, bot).value - worth.value / players
                row["Wins without it"] = f"{max(0, without):.0%}"
            rows.append(row)
    return Table(
        f"SPECIALs among {players} {bot} bots",
        rows,
        "READY in this share of the rounds; used in this share of those; successful if it brought food or points, "
        "moved the tracker, or hindered a rival.",
    )


def _charts(facts: CharacterFacts, basis: str) -> Iterator[Chart]:
    figures = facts.figures
    basis = f"{ADDED_NOTE} {basis}" if facts.variant.own else basis
    yield _wins_chart(facts, basis)
    yield _fair_chart(facts, basis)
    yield _neighbours_chart(facts, basis)
    yield Bars(
        name="characters-captain",
        title="The Captain's edge",
        caption=f"Whoever the Captain is. The thin lines show how far luck could move each bar. {basis}",
        x_title="How much more often the Captain wins than is fair",
        labels=[f"{players} players, {bot}" for players, bot in figures.tables],
        values=[figures.captain(*table).scaled(1, is_rate=True, plus=-1) for table in figures.tables],
        reference=(0, "fair"),
    )
    if worths := {name: worth for name in figures.with_special if (worth := figures.mean_worth(name))}:
        names = sorted(worths, key=lambda name: -worths[name].value)
        yield Bars(
            name="characters-specials",
            title="What each SPECIAL is worth to its owner",
            caption=f"The owner's wins, less their wins in the same games with that SPECIAL off, {_among(figures)}. "
            f"The thin lines show how far luck could move each bar. {basis}",
            x_title="Wins added, for every 100 that a fair character has",
            labels=[facts.variant.marked(name) for name in names],
            values=[worths[name].scaled(100) for name in names],
            decimals=0,
        )


def _wins_chart(facts: CharacterFacts, basis: str) -> Chart:
    figures, players = facts.figures, usual_count(facts.figures.counts)
    names = _strongest_first(figures, [players])
    outlined = [
        (row, column)
        for row, balance in enumerate(facts.balances[name, players] for name in names)
        for column, bot in enumerate(figures.bots)
        if balance.is_firm and bot in facts.judges
    ]
    outlines = "Outlined: too strong or too weak, and it does not depend on play style. " if outlined else ""
    rates = [_rates(figures, name, players, figures.bots) for name in names]
    return Heatmap(
        name="characters",
        title=f"How often each character wins, with {players} players",
        caption=f"{percent(1 / players)} is fair. {outlines}{basis}",
        x_title="Bots",
        rows=[facts.variant.marked(name) for name in names],
        columns=list(rates[0]),
        values=[list(each.values()) for each in rates],
        scale_title="Games won",
        centre=1 / players,
        outlined=outlined,
    )


def _fair_chart(facts: CharacterFacts, basis: str) -> Chart:
    figures, players = facts.figures, usual_count(facts.figures.counts)
    names = _strongest_first(figures, [players])
    return Bars(
        name="characters-fair",
        title=f"Who wins a fair share, among {players} {figures.main_bot} bots",
        caption=f"The green band is fair: {fair_wins(facts.margin, players)}. {basis}",
        x_title="Games won",
        labels=[facts.variant.marked(name) for name in names],
        values=[figures.win_rate(name, players, figures.main_bot) for name in names],
        bands=[((1 - facts.margin) / players, (1 + facts.margin) / players)] * len(names),
    )


def _neighbours_chart(facts: CharacterFacts, basis: str) -> Chart:
    figures = facts.figures
    names = _strongest_first(figures, figures.counts)

    def gain(name: str, neighbour: str) -> Estimate | None:
        mean = None if name == neighbour else figures.mean_gain(name, neighbour, figures.main_bot)
        return mean.scaled(100) if mean else None

    largest = list(facts.neighbour_effects)[: len(names)]
    return Heatmap(
        name="characters-neighbours",
        title="Who gains from sitting next to whom",
        caption=f"The row's wins beside the column, less the row's usual wins, {_among(figures)}. "
        f"The largest clear effects are outlined. {basis}",
        x_title="Next to",
        y_title="Character",
        rows=[facts.variant.marked(name) for name in names],
        columns=[facts.variant.marked(name) for name in names],
        values=[[gain(name, neighbour) for neighbour in names] for name in names],
        scale_title="Wins gained, for every 100 that a fair character has",
        centre=0,
        outlined=[(names.index(name), names.index(neighbour)) for name, neighbour in largest],
    )


def _among(figures: CharacterFigures) -> str:
    over = "averaged over" if len(figures.counts) > 1 else "with"
    return f"among {figures.main_bot} bots, {over} {listed(figures.counts)} players"


def _keys(facts: CharacterFacts) -> Mapping[str, Rows]:
    """Every figure as rows, by JSON key."""
    figures = facts.figures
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
        "verdicts": [_verdict_row(each) for each in facts.balances.values()],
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


def _verdict_row(balance: Balance) -> dict[str, Entry]:
    by_all = set(balance.sides.values()) == {balance.side} if balance.side else None
    return {"players": balance.players, "character": balance.name, "verdict": balance.verdict, "all_bots": by_all}


def _file_name(key: str) -> str:
    return "characters" if key == "cells" else f"characters-{key.replace('_', '-')}"
