"""The pictures of the ratings."""

from islandsim.studies.ratings.rated import BARGAIN, FAIR_WITHIN, TRAP, Rated
from simcore.result import Bars, Point, Scatter
from simcore.stats.ratings import DOUBLING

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
