"""The matchups as words, tables and heatmaps."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from islandsim.content.assumptions import assumptions
from islandsim.content.conditions import described
from islandsim.studies.choice import crews_of
from islandsim.studies.fight_words import (
    GUESSED_ABILITIES,
    MOST_DRAWN,
    MOST_ROWS,
    OTHER_GUESSES,
    WHAT_WAS_TRIED,
    about_the_mark,
    basis,
    ends,
    marked,
    percent,
    sentences,
    what_is_guessed,
    why_drawn,
)
from islandsim.studies.matchups.measure import CrewStandings, MatchupFacts, OneSided
from islandsim.studies.round_robin import PRINTED, Tournament
from simcore.result import Entry, Heatmap, NextStep, Result, RowsOnDemand, Table
from simcore.stats.estimates import Estimate, mean_of
from simcore.words import counted, listed

_CARDS = {True: "with cards", False: "without cards"}
_MOST_SQUARES = 10  # along each side of a heatmap in the terminal
_ROUND_SHARES = {1 / 4: "a quarter", 1 / 3: "a third", 1 / 2: "half", 2 / 3: "two thirds", 3 / 4: "three quarters"}
_NEARLY_ALL = 0.875
_FEW_UNDECIDED = 1 / 3  # of the pairs that are surely one-sided. With more, only a lower bound is given


def present(facts: MatchupFacts) -> Result:
    played, crews = facts.played, facts.crews
    asked = played.standings
    crew_rows: list[dict[str, Entry]] = [
        {"crew": a, "opponent": b, "win_rate": rate, "draw_rate": crews.draw_rate(a, b)}
        for (a, b), rate in crews.wins.items()
    ]
    crew_strengths: list[dict[str, Entry]] = [
        {"name": crew, "fighters": len(crews.members[crew]), "mean_win_rate": crews.strength[crew]}
        for crew in crews.ranking
    ]
    charts = [_heatmap(played, cards) for cards in played.by_cards]
    if asked.is_of_expansion:
        charts.insert(0, _against_the_field(played))
    summaries, tables = [_ranking(played, asked.ranking)], list(_tidy_tables(played))
    if crews.members:
        summaries.append(_crew_ranking(crews))
        tables += [Table("island-crew-matchups", crew_rows), Table("island-crew-strengths", crew_strengths)]
        charts.append(_crew_heatmap(facts))
    return Result(
        f"Adventure Island: who beats whom among {len(asked.names):,} fighters",
        answer=_answer(facts),
        table=_the_table(played, charts[0]),
        doubts=_doubts(facts)[:2],
        next_step=NextStep("ratings"),
        details=[*_doubts(facts)[2:], *_details(facts), described(asked.combatants)],
        summaries=summaries,
        tables=tables,
        charts=charts,
        assumed=assumptions(facts.variant, asked.combatants),
        keys={
            "matchups": asked.rows(),
            "matchups_without_cards": played.by_cards[False].rows(),
            "strengths": [
                {"name": name, "mean_win_rate": asked.strength[name], "added": name in asked.added}
                for name in asked.ranking
            ],
            "foregone": facts.one_sided.as_json(),
            "crews": crew_strengths,
            "crew_matchups": crew_rows,
        },
        method=WHAT_WAS_TRIED if played.by_stand_in else "",
    )


def about_one_sided(count: OneSided, pairs: str = "pairs") -> str:
    what = "one side wins more than nine fights in ten"
    if count.surely:
        which = f"{share_of_pairs(count)} of the {pairs}" if count.are_many else f"{_count_of_pairs(count)} {pairs}"
        return f"In {which if count.pairs > 1 else 'this pair'}, {what}."
    return f"There is no pair in which {what}." if not count.undecided else ""


def share_of_pairs(count: OneSided) -> str:
    """`about half`, where many are one-sided. The count would change with the number of fights."""
    surely, seen = count.surely / count.pairs, count.seen / count.pairs
    if surely >= _NEARLY_ALL:
        return "all" if count.surely == count.pairs else "nearly all"
    if count.undecided > _FEW_UNDECIDED * count.surely:
        return f"at least {_ROUND_SHARES[max(share for share in _ROUND_SHARES if share <= surely)]}"
    if seen >= _NEARLY_ALL:
        return "nearly all"
    return f"about {_ROUND_SHARES[min(_ROUND_SHARES, key=lambda share: abs(share - seen))]}"


def _count_of_pairs(count: OneSided) -> str:
    return f"{'at least ' if count.undecided else ''}{count.surely:,} of the {count.pairs:,}"


def about_the_gap(facts: MatchupFacts) -> str:
    top, bottom = (f"like {name}" if level else name for name, *level in (facts.strongest, facts.weakest))
    return f"Narrow the gap between the strongest, {top}, and the weakest, {bottom}."


def about_the_strongest(facts: MatchupFacts) -> str:
    name, *level = facts.strongest
    wins = percent(facts.played.standings.strength[name])
    return f"{name} is {'among ' if level else ''}the strongest, winning {wins} of fights where 50% is even."


def _answer(facts: MatchupFacts) -> list[str]:
    standings = facts.played.standings
    if not any(rate.value for rate in standings.wins.values()):
        return [f"Nobody beats anybody: {why_drawn(facts.draw_causes, facts.variant)}."]
    if standings.is_of_expansion:
        return _about_expansion(facts.played)
    if facts.are_all_level:
        level = "No fighter is stronger than another."
        if not standings.exact:
            level = "These fights are too few to tell any fighter from another."
        return sentences(level, about_one_sided(facts.one_sided))
    name, *level_with_it = facts.weakest
    if facts.is_gap_wide:
        top = facts.strongest[0]
        most, least = percent(standings.strength[top]), percent(standings.strength[name])
        wins = f"{top} wins {most} of fights, and {name} {least}."
        return sentences(about_the_gap(facts), wins, about_one_sided(facts.one_sided))
    weakest = f"{name} is {'among ' if level_with_it else ''}the weakest, winning {percent(standings.strength[name])}."
    return sentences(about_the_strongest(facts), weakest, about_one_sided(facts.one_sided))


def _about_expansion(played: Tournament) -> list[str]:
    standings, added = played.standings, played.newcomers
    wins, ranks = standings.strength, {name: standings.ranking.index(name) + 1 for name in added}
    if len(added) == 1:
        rank = f"and ranks {ranks[added[0]]:,} of {len(standings.names):,}"
        return [f"{added[0]} wins {percent(wins[added[0]])} of fights against {PRINTED}, {rank}."]
    together = mean_of([wins[name] for name in added])
    best = next(name for name in standings.ranking if name in standings.field)
    above = [name for name in added if standings.sure_strength[name].low > standings.sure_strength[best].high]
    return sentences(
        f"Your {len(added):,} fighters win {percent(together)} of their fights against {PRINTED}.",
        f"They range from {added[0]}, with {percent(wins[added[0]])}, to {added[-1]}, with {percent(wins[added[-1]])}.",
        f"{listed(above, most=3)} {'are' if above[1:] else 'is'} stronger than any printed card." if above else "",
    )


def _doubts(facts: MatchupFacts) -> list[str]:
    """The largest first."""
    played, count, doubts = facts.played, facts.one_sided, []
    too_close = f"For {counted(count.undecided, 'pair')}, it is too close to call whether they are so one-sided."
    if not count.surely:
        too_close = f"For {counted(count.undecided, 'pair')}, it takes more fights to tell if they are one-sided."
    if count.undecided > count.surely:
        doubts.append(too_close)
    doubts.append(what_is_guessed(facts.variant, played.standings.combatants))
    if facts.overtakers:
        guess, name = [*facts.overtakers.items()][-1]
        doubts.append(f"If {GUESSED_ABILITIES} are {OTHER_GUESSES[guess]}, {name} overtakes {facts.strongest[0]}.")
    elif played.was_interrupted and not played.partial:
        doubts.append("The check with other guesses was interrupted.")
    if 0 < count.undecided <= count.surely:
        doubts.append(too_close)
    return sentences(*doubts)


def _details(facts: MatchupFacts) -> Iterator[str]:
    standings, plain, like = facts.played.standings, facts.played.without_cards, facts.one_sided_among_like
    if facts.one_sided.are_many and facts.one_sided.pairs > 1:
        yield f"One-sided pairs: {_count_of_pairs(facts.one_sided)}."
    if like.surely and 1 < like.pairs < facts.one_sided.pairs:
        yield about_one_sided(like, "pairs of similar initiative")
    if plain:
        for name in dict.fromkeys([*facts.moved_by_cards[:1], *facts.moved_by_cards[-1:]]):
            before, after = percent(plain.strength[name]), percent(standings.strength[name])
            yield f"Cards take {name}'s wins from {before} to {after}."
    if standings.drawn_pairs:
        pair, why = standings.drawn_pairs[0], why_drawn(facts.draw_causes, facts.variant)
        yield f"{listed(pair)} draw most often, in {percent(standings.draws[pair])} of their fights: {why}."


def _the_table(played: Tournament, heatmap: Heatmap) -> Table | Heatmap:
    """A small roster's heatmap, or else the ends of the ranking."""
    standings = played.standings
    mark = about_the_mark(standings)
    if standings.is_of_expansion:
        shown = ends(played.newcomers, MOST_ROWS)
        cut = f" {len(played.newcomers) - len(shown):,} more are left out." * (len(shown) < len(played.newcomers))
        name = f"Wins against {PRINTED}, and rank among all {len(standings.names):,}"
        return replace(_ranking(played, shown), name=name, note=mark + cut)
    if len(standings.names) <= _MOST_SQUARES:
        return replace(heatmap, title="How often the row's fighter beats the column's", caption=mark)
    shown = ends(standings.ranking, MOST_ROWS, played.newcomers)
    cut = " The middle ranks are left out." if len(shown) < len(standings.names) else ""
    return replace(_ranking(played, shown), name="Wins against all the others (50% is even)", note=(mark + cut).strip())


def _ranking(played: Tournament, names: Sequence[str]) -> Table:
    asked = played.standings
    ranks = {name: rank for rank, name in enumerate(asked.ranking, start=1)}
    rows: list[dict[str, Entry]] = [
        {
            "Rank": ranks[name],
            "Fighter": marked(name, asked),
            **{_CARDS[cards].capitalize(): percent(each.strength[name]) for cards, each in played.by_cards.items()},
            **({"Draws": percent(asked.draw_rate(name))} if asked.drawn_pairs else {}),
        }
        for name in names
    ]
    return Table(f"Every fighter's wins against {asked.whom}", rows, about_the_mark(asked))


def _crew_ranking(crews: CrewStandings) -> Table:
    rows: list[dict[str, Entry]] = [
        {"Rank": rank, "Crew": crew, "Fighters": len(crews.members[crew]), "Wins": percent(crews.strength[crew])}
        for rank, crew in enumerate(crews.ranking, start=1)
    ]
    return Table("Each crew's wins against the fighters of other crews", rows)


def _tidy_tables(played: Tournament) -> Iterator[Table]:
    ways = played.by_cards.items()
    parts, pairs = [(cards, standings.rows()) for cards, standings in ways], len(played.standings.wins)

    def row_at(place: int) -> dict[str, Entry]:
        cards, rows = parts[place // pairs]
        return {"cards": cards, **rows[place % pairs]}

    yield Table("island-matchups", RowsOnDemand(len(parts) * pairs, row_at))
    rows: list[dict[str, Entry]] = [
        {
            "cards": cards,
            "rank": rank,
            "fighter": name,
            "mean_win_rate": standings.strength[name],
            "draw_rate": standings.draw_rate(name),
            "assumed": name in standings.assumed,
            "added": name in standings.added,
        }
        for cards, standings in ways
        for rank, name in enumerate(standings.ranking, start=1)
    ]
    yield Table("island-strengths", rows)


def _heatmap(played: Tournament, cards: bool) -> Heatmap:
    standings = played.by_cards[cards]
    names, pictured = standings.ranking, ends(standings.ranking, MOST_DRAWN, played.newcomers)
    labels = {name: marked(name, standings) for name in names}
    mostly_drawn = [
        (row, column)
        for (row, a), (column, b) in itertools.permutations(enumerate(names), 2)
        if standings.draws[a, b].value > 0.5
    ]
    caption = sentences(
        f"How often the row's fighter beats the column's, {_accuracy(standings.wins)}.",
        "The strongest come first.",
        "A draw is a win for neither." if standings.drawn_pairs else "",
        "Outlined squares are mostly draws." if mostly_drawn else "",
        basis(played.variant, standings.combatants),
        about_the_mark(standings),
    )
    return Heatmap(
        name="island-matchups" if standings is played.standings else "island-matchups-without-cards",
        title=f"Who beats whom, {_CARDS[cards]}",
        caption=" ".join(caption),
        x_title="Opponent",
        y_title="Fighter",
        rows=[*labels.values()],
        columns=[*labels.values()],
        values=[[standings.wins.get((row, column)) for column in names] for row in names],
        scale_title="Wins",
        centre=0.5,
        outlined=mostly_drawn,
        pictured={labels[name] for name in pictured} if len(pictured) < len(names) else (),
        crews={
            labels[name]: crew for crew, each in crews_of(played.variant).items() for name in each if name in labels
        },
    )


def _against_the_field(played: Tournament) -> Heatmap:
    standings = played.standings
    rows = ends(played.newcomers, MOST_DRAWN)
    columns = ends([name for name in standings.ranking if name in standings.field], MOST_DRAWN)
    caption = sentences(
        f"How often your fighter beats the printed one, {_accuracy(standings.wins)}.",
        _order([*rows, *columns], standings.ranking),
        basis(played.variant, standings.combatants),
        about_the_mark(standings),
    )
    return Heatmap(
        name="island-expansion",
        title=f"Your fighters against {PRINTED}",
        caption=" ".join(caption),
        x_title="Printed card",
        y_title="Your fighter",
        rows=[marked(name, standings) for name in rows],
        columns=[marked(name, standings) for name in columns],
        values=[[standings.wins[row, column] for column in columns] for row in rows],
        scale_title="Wins",
        centre=0.5,
    )


def _crew_heatmap(facts: MatchupFacts) -> Heatmap:
    crews, standings = facts.crews, facts.played.standings
    names = ends(crews.ranking, MOST_DRAWN)
    return Heatmap(
        name="island-crew-matchups",
        title=f"Crew against crew, {_CARDS[next(iter(facts.played.by_cards))]}",
        caption="How often a fighter picked at random from the row's crew beats one from the column's, "
        f"{_accuracy(crews.wins)}. {_order(names, crews.ranking)} {basis(facts.variant, standings.combatants)}",
        x_title="Opposing crew",
        y_title="Crew",
        rows=names,
        columns=names,
        values=[[crews.wins.get((row, column)) for column in names] for row in names],
        scale_title="Wins",
        centre=0.5,
    )


def _order(shown: Sequence[str], ranking: Sequence[str]) -> str:
    if len(shown) == len(ranking):
        return "The strongest come first."
    return f"These are the strongest and the weakest of {len(ranking):,}. The CSV file has all."


def _accuracy(rates: Mapping[tuple[str, str], Estimate]) -> str:
    if all(rate.exact for rate in rates.values()):
        return "worked out exactly"
    return f"to within ±{max(rate.margin for rate in rates.values()) + 0.0005:.1%}"
