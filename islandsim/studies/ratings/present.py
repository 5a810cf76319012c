"""The ratings as words, tables and charts."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from islandsim.content.assumptions import assumptions
from islandsim.content.box.rows import bundled_fighters
from islandsim.content.conditions import described
from islandsim.studies.ranking import ends_of_ranking, top_and_bottom
from islandsim.studies.ratings.measure import BARGAIN, FAIR, FAIR_WITHIN, TRAP, UNDECIDED, Rated
from islandsim.studies.round_robin import MARK, Standings, Tournament, about_stand_ins, strongest_under
from simcore.result import Bars, Entry, Point, Result, Scatter, Table
from simcore.stats.ratings import DOUBLING, SLACK, TIERS, capped_gaps, misfit, nash_average
from simcore.words import counted, listed

_MOST_NAMED = 4
_FEWEST_KNOWN = 3  # cards, against which to price a new one
_BOUNTIES = {BARGAIN: "a bargain", TRAP: "a trap", FAIR: "fairly priced", UNDECIDED: "too close to call"}
SCALE = f"A rating of 0 is the average of these fighters, and each lead of {DOUBLING} doubles the odds of winning."
_GROUPS = {BARGAIN: "Bargain: strong for the bounty it gives away", TRAP: "Trap: weak for the bounty it gives away"}
_MOST_IN_A_TIER = 15

Row = dict[str, Any]


def present(played: Tournament, whole_tables: bool) -> Result:
    """`whole_tables` lists everyone in the summary, and not only the ends of the ranking."""
    standings = played.standings
    rated, names = Rated(played.variant, standings), standings.names
    rows, betters, (count, clearest) = _rows(rated), rated.outclassed_by, rated.cycles
    result = Result(
        f"Adventure Island: the rating of {names[0]}",
        answer=[f"{names[0]} has nobody to be compared with, and so has the average rating of 0."],
        tables=[Table("island-ratings", rows), *_pattern_tables(rated, betters, clearest)],
        keys={
            "ratings": [row | {"outclassed_by": betters[row["name"]]} for row in rows],
            "rating_per_initiative": rated.slope,
            "cycle_count": count,
            "cycles": clearest,
        },
    )
    if len(names) == 1:
        return result
    return replace(
        result,
        title=f"Adventure Island: the ratings of {len(names):,} fighters",
        answer=[
            *_about_newcomers(rated, bundled_fighters()),
            *_about_strength(rated),
            *_about_bounties(rated),
            _about_best_picks(standings, {row["name"]: row["nash_weight"] for row in rows}),
            _about_outclassed(rated, betters),
            _about_cycles(rated, count, clearest),
            described(standings.corners),
            *about_stand_ins(played, lambda: _how_far_it_holds(rated, played)),
        ],
        summaries=[_summary(standings, rows, whole_tables), _tier_list(rated)],
        charts=[_ratings_chart(rated), *([_bounty_chart(rated)] if rated.can_judge else [])],
        assumed=assumptions(played.variant, standings.corners),
    )


def _about_newcomers(rated: Rated, known: Collection[str]) -> Iterator[str]:
    """The few cards that were added to a known roster are what the designer came to ask about."""
    new = [name for name in rated.ranking if name not in known]
    if len(new) > min(_MOST_NAMED, len(rated.ranking) - _FEWEST_KNOWN):
        return
    for name in new:
        rating, initiative = rated.rating[name], rated.initiative[name]
        sentence = (
            f"{name} is new: rated {rating:.0}, number {rated.ranking.index(name) + 1} of {len(rated.ranking)}, in "
            f"tier {rated.tier(name)}. At an initiative of {initiative} the card is {_BOUNTIES[rated.bounty[name]]}."
        )
        if rated.slope_side > 0 and (usual := round(initiative + rated.excess[name].value / rated.slope.value)) >= 0:
            sentence += f" Its rating is usual for an initiative of about {usual}."
        yield sentence


def _about_strength(rated: Rated) -> Iterator[str]:
    if any(rate.value for rate in rated.standings.wins.values()):
        yield " ".join(ends_of_ranking(rated.score, "", lambda name: f"rated {rated.rating[name]:.0}"))
    else:
        yield "Nobody beats anybody: there are only draws, so every rating is 0."
    names = rated.standings.names
    if gaps := [f"between {names[above]} and {names[below]}" for above, below in capped_gaps(rated.table, rated.fit)]:
        yield (
            f"The {'gap' if len(gaps) == 1 else 'gaps'} {listed(gaps, most=3)} {'is' if len(gaps) == 1 else 'are'} "
            f"capped: those above {'win' if rated.standings.exact else 'won'} all or nearly all of their fights "
            "with those below, and a sure winner's lead has no limit. "
            "Trust the order there, not the size of the ratings."
        )


def _about_bounties(rated: Rated) -> Iterator[str]:
    opening = "Initiative is also the bounty that the enemy earns for beating a card."
    if len(set(rated.initiative.values())) == 1:
        yield f"{opening} All these cards have the same, so each is judged against the average."
    elif not rated.can_judge:
        yield f"{opening} It takes at least three cards to tell whether a bounty is fair."
        return
    elif rated.is_backwards:
        how = "run backwards" if rated.slope_side < 0 else "may run backwards"
        yield (
            f"{opening} Here the bounties {how}, with weaker cards paying more: each extra point goes with "
            f"{rated.slope:.0} points of rating. So each card is judged against the average."
        )
    else:
        yield f"{opening} Each extra point of it goes with {rated.slope:.0} points of rating."
    usual = "the average" if rated.is_backwards else "the usual rating for that initiative"
    for verdict, meaning, side in (
        (BARGAIN, "paying the enemy little for so hard a fight", "above"),
        (TRAP, "paying the enemy too much for the fight they put up", "below"),
    ):
        if names := [f"{name} ({rated.excess[name]:.0})" for name in rated.judged(verdict)]:
            yield (
                f"{verdict.capitalize()}s for their owner, {meaning}, with how far they rate {side} {usual}: "
                f"{listed(names, most=_MOST_NAMED)}."
            )
    if not rated.judged(BARGAIN) and not rated.judged(TRAP):
        unsure = len(rated.judged(UNDECIDED))
        yield (
            f"No card is {'shown to be ' if unsure else ''}a bargain or a trap, more than {FAIR_WITHIN} from {usual}"
            + (f"; for {unsure:,} it is too close to call." if unsure else ".")
        )


def _about_best_picks(standings: Standings, weights: Mapping[str, float]) -> str:
    picks = sorted((name for name in weights if weights[name]), key=lambda name: -round(weights[name], 6))
    opening = "If both players could pick any card, unseen, the best"
    if len(picks) == 1:
        return f"{opening} pick would always be {picks[0]} (Nash averaging)."
    mix = listed((f"{name} {100 * weights[name]:.3g}%" for name in picks), most=_MOST_NAMED)
    caveat = " Edges too close to call count as level, so more fights may change this."
    return f"{opening} mix of picks would be {mix} (Nash averaging).{'' if standings.exact else caveat}"


def _about_outclassed(rated: Rated, betters: Mapping[str, Sequence[str]]) -> str:
    meaning = f"some other card wins their fight, and does as well against every opponent (within {SLACK:.1%})"
    beaten = [name for name in rated.ranking if betters[name]]
    if not beaten:
        return (
            f"No card is {'' if rated.standings.exact else 'shown to be '}outclassed, which would mean that {meaning}."
        )
    cheaper = {
        name: [other for other in betters[name] if rated.initiative[other] < rated.initiative[name]] for name in beaten
    }
    worst = sorted((name for name in beaten if cheaper[name]), key=lambda name: -len(cheaper[name]))
    count = f"{len(beaten):,} of the {len(betters):,} cards {'is' if len(beaten) == 1 else 'are'} outclassed"
    sentence = f"{count}{'' if rated.standings.exact else ' beyond doubt'}: {meaning}."
    if not worst:
        which = "It" if len(beaten) == 1 else "One"
        return f"{sentence} {which} is {beaten[0]}, outclassed by {listed(betters[beaten[0]], most=3)}."
    if len(beaten) == 1:
        return f"{sentence} It is {worst[0]}, outclassed by {cheaper[worst[0]][0]}, whose bounty is smaller too."
    examples = listed((f"{name} (by {cheaper[name][0]})" for name in worst), most=3)
    return f"{sentence} For {len(worst):,} of them, the better card also gives away a smaller bounty: {examples}."


def _about_cycles(rated: Rated, count: int, clearest: Sequence[Sequence[str]]) -> str:
    standings = rated.standings
    error = f"Ratings alone miss a win chance by {100 * misfit(rated.table, rated.fit):.1f} points on average."
    if not count:
        found = "There is no rock-paper-scissors cycle" if standings.exact else "No rock-paper-scissors cycle is shown"
        return f"{found}. {error}"
    a, b, c = clearest[0]
    wins = listed(f"{x} beats {y} ({standings.wins[x, y]})" for x, y in ((a, b), (b, c), (c, a)))
    return (
        f"There {'is' if count == 1 else 'are'} {'' if standings.exact else 'at least '}"
        f"{counted(count, 'rock-paper-scissors cycle')}{':' if count == 1 else '. In the clearest,'} {wins}. {error}"
    )


def _how_far_it_holds(rated: Rated, played: Tournament) -> str:
    others = {stand_in: Rated(played.variant, standings) for stand_in, standings in played.by_stand_in.items()}
    ours = {name: rated.score[name] for name in rated.ranking}
    return (
        f"{strongest_under(ours, {name: each.score for name, each in others.items()})} {_about_changes(rated, others)}"
    )


def _about_changes(rated: Rated, others: Mapping[str, Rated]) -> str:
    """How the tiers and bounties fare under other stand-ins. Only clear changes are counted."""
    moved = {
        stand_in: sum(set(tiers).isdisjoint(other.tiers[name]) for name, tiers in rated.tiers.items())
        for stand_in, other in others.items()
    }
    counts = listed(f'{count:,} under "{stand_in}"' for stand_in, count in moved.items())
    sentence = f"The tier clearly changes for some of the {len(rated.ranking):,} fighters: {counts}."
    if not any(moved.values()):
        sentence = "No fighter's tier clearly changes."
    judged = [name for name in rated.ranking if rated.bounty[name] in (BARGAIN, TRAP)]
    kept = [name for name in judged if all(each.bounty[name] == rated.bounty[name] for each in others.values())]
    if not judged:
        return sentence
    names = listed(kept, most=_MOST_NAMED) or "none"
    return f"{sentence} Of the bargains and traps, {names} clearly {'stay' if len(kept) > 1 else 'stays'} so under all."


def _ratings_chart(rated: Rated) -> Bars:
    intervals = " Dark lines are 95% intervals; a fighter with two tiers is too close to call."
    return Bars(
        name="island-ratings",
        title="How strong is each card?",
        caption=f"{SCALE} Tiers are in brackets.{'' if rated.standings.exact else intervals} {rated.standings.basis()}",
        x_title="Rating",
        labels=[f"{rated.standings.marked(name)} ({rated.tier(name)})" for name in rated.ranking],
        values=[rated.rating[name] for name in rated.ranking],
        reference=(0, "Average"),
    )


def _bounty_chart(rated: Rated) -> Scatter:
    intervals = "" if rated.standings.exact else " Upright lines are 95% intervals, which may be too short to see."
    line = "the usual rating for each initiative"
    if rated.is_backwards:
        line = "the average rating, since ratings here do not rise with initiative"
    return Scatter(
        name="island-bounties",
        title="Is each card's bounty fair?",
        caption=f"Whoever beats a card earns its initiative as a bounty. The dashed line is {line}. "
        f"For its owner, a card more than {FAIR_WITHIN} above the line is a bargain, and one as far below "
        f"is a trap: it pays the enemy too much. {SCALE}{intervals} {rated.standings.basis()}",
        x_title="Initiative of the base card: the bounty for beating it",
        y_title="Rating",
        points=[
            Point(rated.standings.marked(name), rated.initiative[name], rating, _GROUPS.get(rated.bounty[name], ""))
            for name, rating in rated.rating.items()
        ],
        groups=list(_GROUPS.values()),
        line=(rated.trend.intercept, rated.trend.slope.value),
    )


def _rows(rated: Rated) -> list[Row]:
    nash = nash_average(rated.table)
    places = {name: place for place, name in enumerate(rated.standings.names)}
    return [
        {
            "name": name,
            "rating": rated.rating[name],
            "tier": rated.tier(name),
            "mean_win_rate": rated.standings.strength[name],
            "mean_score": rated.score[name],
            "nash_weight": nash.weights[places[name]],
            "nash_score": nash.scores[places[name]],
            "initiative": rated.initiative[name],
            "rating_above_line": rated.excess[name],
            "bounty": rated.bounty[name],
            "assumed": name in rated.standings.assumed,
        }
        for name in rated.ranking
    ]


def _summary(standings: Standings, rows: Sequence[Row], whole: bool) -> Table:
    places, cut = top_and_bottom(rows, whole)
    lines: list[dict[str, Entry]] = [
        {
            "Rank": rank,
            "Fighter": standings.marked(row["name"]),
            "Rating": format(row["rating"], ".0"),
            "Wins against all": row["mean_win_rate"],
            "Against best picks": row["nash_score"],
            "Bounty": row["bounty"],
        }
        for rank, row in places
    ]
    draws = " A draw counts half, except under wins." if standings.drawn_pairs else ""
    marks = f" {MARK} has assumed figures." if standings.assumed else ""
    return Table("Ratings", lines, f"{SCALE}{draws}{marks} {cut}".strip())


def _tier_list(rated: Rated) -> Table:
    tiers: dict[str, list[str]] = {}
    for name in rated.ranking:
        tiers.setdefault(rated.tier(name), []).append(name)
    *floors, (last, _) = TIERS.items()
    note = f"{listed(f'{tier} starts at {floor}' for tier, floor in floors)}; {last} is the rest."
    if any(len(each) > 1 for each in rated.tiers.values()):
        note += " Two letters mean too close to call."
    rows = [{"Tier": tier, "Fighters": listed(names, most=_MOST_IN_A_TIER)} for tier, names in tiers.items()]
    return Table("Tiers", rows, note)


def _pattern_tables(rated: Rated, betters: Mapping[str, Sequence[str]], rings: Sequence[Sequence[str]]) -> list[Table]:
    wins, initiative = rated.standings.wins, rated.initiative
    outclassed: list[Row] = [
        {"fighter": name, "initiative": initiative[name], "outclassed_by": other, "their_initiative": initiative[other]}
        for name in rated.ranking
        for other in betters[name]
    ]
    circles: list[Row] = [
        {"first": a, "second": b, "third": c}
        | {"first_beats_second": wins[a, b], "second_beats_third": wins[b, c], "third_beats_first": wins[c, a]}
        for a, b, c in rings
    ]
    return [table for table in (Table("island-outclassed", outclassed), Table("island-cycles", circles)) if table.rows]
