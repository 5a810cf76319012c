"""The words, tables and charts of Battle Crews."""

import math
from collections.abc import Iterator, Sequence

from islandsim.studies.battle.facts import CREW_MARGIN, BattleCase, BattleFacts, CrewRecord
from islandsim.studies.sensitivity import present as guesses
from islandsim.studies.whole_game import as_json, finished, flat, next_step, percent, verdict_note, verdict_words
from simcore.result import Bars, Chart, Entry, Heatmap, Result, Table
from simcore.stats import playtests
from simcore.stats.estimates import Estimate
from simcore.words import counted, listed

_SIDES = {1: "too strong", -1: "too weak"}
_MOST_ROWS = 13  # crews. Of more, the short answer and the charts show only the two ends
_WHISKERS = "Whiskers show how far luck could move a figure."
_BESIDE_FAIR = "Extra wins in 100 games"


def present(facts: BattleFacts) -> Result:
    main, cells, playtest = facts.headline, as_json(facts.cases), _playtest(facts)
    crews: list[dict[str, Entry]] = []
    seats: list[dict[str, Entry]] = []
    for case in facts.cases:
        where = {"players": case.players, "rounds": case.rounds}
        crews += [where | flat(as_json(crew)) for crew in case.crews]
        seats += [{**where, "seat": seat, "win_rate": wins} for seat, wins in enumerate(case.seat_win_rates, 1)]
    answer = [*guesses.no_firm_answer(facts.guessed), *_own_player(facts), *_verdicts(facts)]
    result = Result(
        "Battle Crews: are the crews fair?",
        answer=answer[:3],
        table=_crews_table(facts, _ends(facts.ranking)),
        next_step=next_step(facts, facts.balance.values(), main.games),
        details=[*answer[3:], *_details(facts), *filter(None, [playtests.sentence(playtest)])],
        summaries=[
            *([_crews_table(facts, facts.ranking)] if len(facts.ranking) > _MOST_ROWS else []),
            *([_cases_table(facts.cases)] if len(facts.cases) > 1 else []),
        ],
        tables=[
            Table("island-crews", crews),
            Table("island-crews-cases", [flat(cell) for cell in cells]),
            Table("island-crews-seats", seats),
        ],
        charts=list(_charts(facts)),
        keys={
            "players": main.players,
            "rounds": main.rounds,
            "games": main.games,
            "crews": as_json(main.crews),
            "playtest": playtest,
            "cells": cells,
        },
    )
    return finished(result, facts)


def fault(facts: BattleFacts) -> tuple[str, str] | None:
    """A report's headline and its key figure, if some crew is clearly too strong or too weak."""
    if not facts.worst:
        return None
    crew, main = facts.worst[0], facts.headline
    wins, side = percent(crew.win_rate), _SIDES[facts.balance[crew.name].side]
    share = f"It wins {wins} of its games, where {main.fair:.0%} is fair."
    return f"{crew.name} is {side} in Battle Crews with {main.players} players. {share}", wins


def _own_player(facts: BattleFacts) -> Iterator[str]:
    if facts.own_player and (wins := facts.headline.own_win_rate):
        yield (
            f"The one {facts.playing.policy} player wins {percent(wins, facts.own_player)} of games, "
            f"where {facts.headline.fair:.0%} is fair."
        )


def _verdicts(facts: BattleFacts) -> Iterator[str]:
    is_guessed = facts.guessed.is_too_much
    for place, crew in enumerate(facts.worst):
        side, wins = facts.balance[crew.name].side, f"it wins {percent(crew.win_rate)}"
        opening = f"{'Weaken' if side > 0 else 'Strengthen'} {crew.name}"
        if is_guessed:
            opening = f"{'' if place else 'With those guesses, '}{crew.name} is {_SIDES[side]}"
        fair = "" if place else f" of its games, where {facts.headline.fair:.0%} is fair"
        yield f"{opening}: {wins}{fair}."
    if not facts.worst and facts.unsettled:
        yield f"These games are too few to judge {facts.unsettled} of the {len(facts.ranking)} crews."
    elif not facts.worst:
        yield "With those guesses, every crew is fair." if is_guessed else "Every crew is fair."


def _ends(crews: Sequence[CrewRecord]) -> Sequence[CrewRecord]:
    half = _MOST_ROWS // 2
    return crews if len(crews) <= _MOST_ROWS else [*crews[:half], *crews[-half:]]


def _crews_table(facts: BattleFacts, shown: Sequence[CrewRecord]) -> Table:
    main, crews = facts.headline, {crew.name: crew for crew in facts.variant.box.crews}
    has_copies = any(crews[each.name].copies for each in shown)
    rows = []
    for each in shown:
        crew, found = crews[each.name], facts.balance[each.name]
        row: dict[str, Entry] = {
            "Crew": crew.name,
            "Wins": percent(each.win_rate, found),
            "Verdict": verdict_words(found, _SIDES, facts),
            "Points": each.points.brief(0),
        }
        rows.append(row | {"Made-up members": f"{crew.copies} of {crew.size}"} if has_copies else row)
    notes = [
        f"We call {main.fair * (1 - CREW_MARGIN):.0%} to {main.fair * (1 + CREW_MARGIN):.0%} fair.",
        "We made up the members that we lack, as copies of their crew's weakest." if has_copies else "",
        f"These are the best and worst of {len(facts.ranking)} crews." if len(shown) < len(facts.ranking) else "",
        verdict_note(facts.balance.values(), facts),
    ]
    return Table(f"With {_told(main)}", rows, " ".join(filter(None, notes)))


def _playtest(facts: BattleFacts) -> playtests.Plan:
    if not facts.playtest:
        return None
    crew, games = facts.playtest
    finding = f"{crew.name} wins {'more' if crew.win_ratio.value > 1 else 'less'} often than is fair"
    always_plays = len(facts.ranking) == facts.headline.players
    return playtests.plan(games, finding if always_plays else f"{finding}, if it plays in each")


def _details(facts: BattleFacts) -> Iterator[str]:
    main = facts.headline
    for side, often in ((1, "more"), (-1, "less")):
        if len(facts.cases) > 1 and (names := [name for name, each in facts.always.items() if each == side]):
            yield f"Winning {often} often than is fair, whatever the players and rounds: {listed(names, most=8)}."
    effect = {1: "helps", -1: "hurts", 0: "makes no clear difference"}[facts.first_seat.side]
    first, *_, last = map(percent, main.seat_win_rates)
    yield f"Playing first {effect}: the first player wins {first} of games, and the last {last}."
    if _known(main.half_time_leader_wins):
        yield f"A crew that leads alone at half-time goes on to win {percent(main.half_time_leader_wins)} of games."


def _cases_table(cases: Sequence[BattleCase]) -> Table:
    rows: list[dict[str, Entry]] = [
        {
            "Players": case.players,
            "Rounds": case.rounds,
            "Average points": case.mean_points.brief(0),
            "Fair wins": f"{case.fair:.0%}",
            "First player wins": percent(case.seat_win_rates[0]),
            "Last player wins": percent(case.seat_win_rates[-1]),
            "Half-time leader wins": percent(case.half_time_leader_wins),
        }
        for case in cases
    ]
    return Table("By players and rounds", rows)


def _charts(facts: BattleFacts) -> Iterator[Chart]:
    main, cases, played = facts.headline, facts.cases, [crew for crew in facts.ranking if crew.games]
    crews = _ends(played)
    ends = f"These are the best and worst of {len(played)} crews. " if len(crews) < len(played) else ""
    names, columns = [crew.name for crew in crews], [f"{case.players}×{case.rounds}" for case in cases]
    basis = f"Battle Crews, {facts.who_plays}; {facts.extent}. Crews are drawn and seated anew for each game."
    of_main = f"{ends}Battle Crews with {_told(main)}, {facts.who_plays}; {counted(main.games, 'game')}."
    beside_fair = "0 is fair. With 4 players 25% is fair, so 10 means winning 35% of games."
    yield Bars(
        name="island-crews-wins",
        title="Which crew wins",
        caption=f"Of the games that each crew played; tied winners share. {of_main} {_WHISKERS}",
        x_title="Games won",
        labels=names,
        values=[crew.win_rate for crew in crews],
        reference=(main.fair, "fair"),
    )
    yield Heatmap(
        name="island-crews-fair-shares",
        title="Each crew's wins above or below fair, by players and rounds",
        caption=f"{beside_fair} {ends}{basis}",
        x_title="Players × rounds",
        rows=names,
        columns=columns,
        values=[[_beside_fair(case.crew(name).win_rate, case) for case in cases] for name in names],
        scale_title=_BESIDE_FAIR,
        centre=0.0,
    )
    yield Heatmap(
        name="island-crews-points",
        title="Each crew's points, by players and rounds",
        caption=f"The average at the end of a game. {ends}{basis}",
        x_title="Players × rounds",
        rows=names,
        columns=columns,
        values=[[_known(case.crew(name).points) for case in cases] for name in names],
        scale_title="Points",
    )
    if sources := [source for source in main.points_from if any(crew.points_from[source].value for crew in crews)]:
        yield Heatmap(
            name="island-crews-sources",
            title="Where the points come from",
            caption=f"The average of a game. A source that gave no points is left out. {of_main}",
            rows=names,
            columns=[source.capitalize() for source in sources],
            values=[[crew.points_from[source] for source in sources] for crew in crews],
            scale_title="Points",
            decimals=1,
        )
    seats = range(max(case.players for case in cases))
    yield Heatmap(
        name="island-crews-seats",
        title="Each seat's wins above or below fair",
        caption=f"Seat 1 plays first. {beside_fair} {basis}",
        x_title="Players × rounds",
        rows=[f"Seat {seat + 1}" for seat in seats],
        columns=columns,
        values=[
            [_beside_fair(case.seat_win_rates[seat], case) if seat < case.players else None for case in cases]
            for seat in seats
        ],
        scale_title=_BESIDE_FAIR,
        centre=0.0,
        decimals=1,
    )
    if led := [case for case in cases if _known(case.half_time_leader_wins)]:
        yield Bars(
            name="island-crews-leader",
            title="How often the half-time leader wins",
            caption=f"Of the games in which one crew led alone. {basis} {_WHISKERS}",
            x_title="Games won",
            labels=[_told(case) for case in led],
            values=[case.half_time_leader_wins for case in led],
        )


def _told(case: BattleCase) -> str:
    return f"{case.players} players and {counted(case.rounds, 'round')}"


def _known(figure: Estimate) -> Estimate | None:
    return None if math.isnan(figure.value) else figure


def _beside_fair(wins: Estimate, case: BattleCase) -> Estimate | None:
    return _known(wins) and wins.scaled(100, plus=-100 * case.fair)
