"""The ratings in words.

The pictures of the ratings.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from islandsim.studies.ranking import ends_of_ranking
from islandsim.studies.ratings.measure import BARGAIN, FAIR, FAIR_WITHIN, TRAP, UNDECIDED, Rated
from islandsim.studies.round_robin import Standings
from simcore.result import Bars, Point, Scatter
from simcore.stats.ratings import DOUBLING, SLACK, TIERS, capped_gaps, misfit
from simcore.words import counted, listed

_MOST_NAMED = 4
_FEWEST_KNOWN = 3  # cards, against which to price a new one
_BOUNTIES = {BARGAIN: "a bargain", TRAP: "a trap", FAIR: "fairly priced", UNDECIDED: "too close to call"}


def about_newcomers(rated: Rated, known: Collection[str]) -> Iterator[str]:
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


def about_strength(rated: Rated) -> Iterator[str]:
    if any(rate.value for rate in rated.board.wins.values()):
        yield " ".join(ends_of_ranking(rated.score, "", lambda name: f"rated {rated.rating[name]:.0}"))
    else:
        yield "Nobody beats anybody: there are only draws, so every rating is 0."
    names = rated.board.names
    if gaps := [f"between {names[above]} and {names[below]}" for above, below in capped_gaps(rated.table, rated.fit)]:
        yield (
            f"The {'gap' if len(gaps) == 1 else 'gaps'} {listed(gaps, most=3)} {'is' if len(gaps) == 1 else 'are'} "
            f"capped: those above {'win' if rated.board.exact else 'won'} all or nearly all of their fights with those "
            "below, and a sure winner's lead has no limit. Trust the order there, not the size of the ratings."
        )


def about_bounties(rated: Rated) -> Iterator[str]:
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
            f"No card is {'shown to be ' * bool(unsure)}a bargain or a trap, more than {FAIR_WITHIN} from {usual}"
            + (f"; for {unsure:,} it is too close to call." if unsure else ".")
        )


def about_best_picks(board: Standings, weights: Mapping[str, float]) -> str:
    picks = sorted((name for name in weights if weights[name]), key=lambda name: -round(weights[name], 6))
    opening = "If both players could pick any card, unseen, the best"
    if len(picks) == 1:
        return f"{opening} pick would always be {picks[0]} (Nash averaging)."
    mix = listed((f"{name} {100 * weights[name]:.3g}%" for name in picks), most=_MOST_NAMED)
    caveat = " Edges too close to call count as level, so more fights may change this." * (not board.exact)
    return f"{opening} mix of picks would be {mix} (Nash averaging).{caveat}"


def about_outclassed(rated: Rated, betters: Mapping[str, Sequence[str]]) -> str:
    meaning = f"some other card wins their fight, and does as well against every opponent (within {SLACK:.1%})"
    beaten = [name for name in rated.ranking if betters[name]]
    if not beaten:
        return f"No card is {'shown to be ' * (not rated.board.exact)}outclassed, which would mean that {meaning}."
    cheaper = {
        name: [other for other in betters[name] if rated.initiative[other] < rated.initiative[name]] for name in beaten
    }
    worst = sorted((name for name in beaten if cheaper[name]), key=lambda name: -len(cheaper[name]))
    count = f"{len(beaten):,} of the {len(betters):,} cards {'is' if len(beaten) == 1 else 'are'} outclassed"
    sentence = f"{count}{'' if rated.board.exact else ' beyond doubt'}: {meaning}."
    if not worst:
        which = "It" if len(beaten) == 1 else "One"
        return f"{sentence} {which} is {beaten[0]}, outclassed by {listed(betters[beaten[0]], most=3)}."
    if len(beaten) == 1:
        return f"{sentence} It is {worst[0]}, outclassed by {cheaper[worst[0]][0]}, whose bounty is smaller too."
    examples = listed((f"{name} (by {cheaper[name][0]})" for name in worst), most=3)
    return f"{sentence} For {len(worst):,} of them, the better card also gives away a smaller bounty: {examples}."


def about_cycles(rated: Rated, count: int, clearest: Sequence[Sequence[str]]) -> str:
    board = rated.board
    error = f"Ratings alone miss a win chance by {100 * misfit(rated.table, rated.fit):.1f} points on average."
    if not count:
        found = "There is no rock-paper-scissors cycle" if board.exact else "No rock-paper-scissors cycle is shown"
        return f"{found}. {error}"
    a, b, c = clearest[0]
    wins = listed(f"{x} beats {y} ({board.wins[x, y]})" for x, y in ((a, b), (b, c), (c, a)))
    return (
        f"There {'is' if count == 1 else 'are'} {'at least ' * (not board.exact)}"
        f"{counted(count, 'rock-paper-scissors cycle')}{':' if count == 1 else '. In the clearest,'} {wins}. {error}"
    )


def about_changes(rows: Sequence[Mapping[str, str]], others: Mapping[str, Rated]) -> str:
    """How the tiers and bounties of these rows fare under other stand-ins. Only clear changes are counted."""
    moved = {
        stand_in: sum(not _spans(row["tier"], other.tiers[row["name"]]) for row in rows)
        for stand_in, other in others.items()
    }
    counts = listed(f'{count:,} under "{stand_in}"' for stand_in, count in moved.items())
    sentence = f"The tier clearly changes for some of the {len(rows):,} fighters: {counts}."
    if not any(moved.values()):
        sentence = "No fighter's tier clearly changes."
    judged = [row for row in rows if row["bounty"] in (BARGAIN, TRAP)]
    kept = [row["name"] for row in judged if all(each.bounty[row["name"]] == row["bounty"] for each in others.values())]
    if not judged:
        return sentence
    names = listed(kept, most=_MOST_NAMED) or "none"
    return f"{sentence} Of the bargains and traps, {names} clearly {'stay' if len(kept) > 1 else 'stays'} so under all."


def _spans(tier: str, others: Sequence[str]) -> bool:
    """Whether a tier as it is written, such as `S-B`, takes in any of the others."""
    order = list(TIERS)
    return not set(order[order.index(tier[0]) : order.index(tier[-1]) + 1]).isdisjoint(others)


SCALE = f"A rating of 0 is the average of these fighters, and each lead of {DOUBLING} doubles the odds of winning."
_GROUPS = {BARGAIN: "Bargain: strong for the bounty it gives away", TRAP: "Trap: weak for the bounty it gives away"}


def ratings_chart(rated: Rated) -> Bars:
    intervals = " Dark lines are 95% intervals; a fighter with two tiers is too close to call."
    return Bars(
        name="island-ratings",
        title="How strong is each card?",
        caption=f"{SCALE} Tiers are in brackets.{intervals * (not rated.board.exact)} {rated.board.footing()}",
        x_title="Rating",
        labels=[f"{rated.board.marked(name)} ({rated.tier(name)})" for name in rated.ranking],
        values=[rated.rating[name] for name in rated.ranking],
        reference=(0, "Average"),
    )


def bounty_chart(rated: Rated) -> Scatter:
    intervals = " Upright lines are 95% intervals, which may be too short to see." * (not rated.board.exact)
    line = "the usual rating for each initiative"
    if rated.is_backwards:
        line = "the average rating, since ratings here do not rise with initiative"
    return Scatter(
        name="island-bounties",
        title="Is each card's bounty fair?",
        caption=f"Whoever beats a card earns its initiative as a bounty. The dashed line is {line}. "
        f"For its owner, a card more than {FAIR_WITHIN} above the line is a bargain, and one as far below "
        f"is a trap: it pays the enemy too much. {SCALE}{intervals} {rated.board.footing()}",
        x_title="Initiative of the base card: the bounty for beating it",
        y_title="Rating",
        points=[
            Point(rated.board.marked(name), rated.initiative[name], rating, _GROUPS.get(rated.bounty[name], ""))
            for name, rating in rated.rating.items()
        ],
        groups=list(_GROUPS.values()),
        line=(rated.trend.intercept, rated.trend.slope.value),
    )
