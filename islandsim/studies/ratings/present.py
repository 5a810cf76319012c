"""The ratings as words, tables and charts."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from islandsim.content.assumptions import assumptions
from islandsim.content.conditions import described
from islandsim.studies.fight_words import (
    GUESS,
    GUESSED_ABILITIES,
    MOST_DRAWN,
    MOST_ROWS,
    TOO_CLOSE,
    WHAT_WAS_TRIED,
    about_the_mark,
    basis,
    ends,
    marked,
    marked_if_added,
    percent,
    sentences,
    what_is_guessed,
)
from islandsim.studies.ratings import expansion
from islandsim.studies.ratings.expansion import Judged
from islandsim.studies.ratings.measure import BARGAIN, FAIR, FAIR_WITHIN, TRAP, UNDECIDED, Rated, RatingFacts
from simcore.result import Bars, NextStep, Ordered, Point, Result, Scatter, Table
from simcore.stats.ratings import DOUBLING, TIERS
from simcore.words import ADDED_NOTE, listed

VERDICTS = {BARGAIN: "too strong", TRAP: "too weak", FAIR: "fair", UNDECIDED: TOO_CLOSE}
_GROUPS = {BARGAIN: "Stronger than its initiative suggests", TRAP: "Weaker than its initiative suggests"}
_SCALE = f"A rating of 0 is the average, and each lead of {DOUBLING} doubles the odds of winning."
ALL_FAIR = "Every card is about as strong as its initiative suggests."

Row = dict[str, Any]


def present(facts: RatingFacts) -> Result:
    rated, rows = facts.rated, _tidy_rows(facts)
    combatants, names = rated.standings.combatants, rated.ranking
    result = Result(
        "Adventure Island: does each card's strength suit its initiative?",
        answer=[f"{names[0]} has nobody to be compared with."],
        tables=[Table("island-ratings", rows), *_pattern_tables(facts)],
        keys={
            "ratings": [row | {"outclassed_by": facts.outclassed_by[row["name"]]} for row in rows],
            "rating_per_initiative": rated.slope,
            "cycle_count": facts.cycle_count,
            "cycles": facts.cycles,
        },
    )
    if len(names) == 1:
        return result
    if rated.standings.is_of_expansion and rated.can_judge:
        return _of_expansion(facts, result)
    first = [*facts.played.newcomers, *rated.judged(BARGAIN), *rated.judged(TRAP), *names][0]
    answer, cards = _answer(facts), facts.variant.expansion.cards
    if cards:
        answer.insert(0, f"The decks hold your {listed(cards, most=3)}; the next command prices each.")
    return replace(
        result,
        answer=answer[:3],
        table=_verdicts(facts, shown_cards(facts)),
        doubts=_doubts(facts, names)[:2],
        next_step=NextStep("values", {"fighter": None if cards else first}),
        details=[*answer[3:], *_doubts(facts, names)[2:], *_details(facts), described(combatants)],
        summaries=[_all_ratings(facts)],
        charts=[_ratings_chart(facts), *([_initiative_chart(facts)] if rated.can_judge else [])],
        assumed=assumptions(facts.variant, combatants),
        method=WHAT_WAS_TRIED if facts.by_stand_in else "",
    )


def _of_expansion(facts: RatingFacts, result: Result) -> Result:
    rated, judged = facts.rated, Judged.of(facts)
    combatants, doubts = rated.standings.combatants, _doubts(facts, judged.names)
    return replace(
        result,
        title="Adventure Island: does each of your cards suit its initiative?",
        answer=sentences(expansion.advice(judged), expansion.as_a_whole(judged), expansion.outclassing(judged)),
        table=expansion.verdicts(judged, shown_cards(facts), functools.partial(_verdict, facts)),
        doubts=doubts[:2],
        next_step=NextStep("tune" if judged.out_of_line else "matchups"),
        details=[*doubts[2:], *_details(facts), described(combatants)],
        summaries=[expansion.beside_the_printed(judged), _all_ratings(facts)],
        charts=[expansion.chart(judged, _basis(facts)), _initiative_chart(facts), _ratings_chart(facts)],
        assumed=assumptions(facts.variant, combatants),
        method=WHAT_WAS_TRIED if facts.by_stand_in else "",
        keys={**result.keys, "expansion": judged.as_json()},
    )


def about_card(rated: Rated, name: str) -> str:
    """For a card that is too strong or too weak."""
    return (
        f"{'Weaken' if rated.bounty[name] == BARGAIN else 'Strengthen'} {name}, who wins {percent(rated.score[name])} "
        f"of fights where the card's initiative suggests {rated.suggested[name]:.0%}."
    )


def shown_cards(facts: RatingFacts) -> list[str]:
    """Those of the one table: new cards, then the worst of the too strong and the too weak, then any others."""
    rated = facts.rated
    strong, weak = rated.judged(BARGAIN), rated.judged(TRAP)
    worst = filter(None, itertools.chain.from_iterable(itertools.zip_longest(strong, weak)))
    if rated.standings.is_of_expansion:
        return list(Judged.of(facts).names[:MOST_ROWS])
    wanted = list(dict.fromkeys([*facts.played.newcomers, *worst]))[:MOST_ROWS]
    shown = ends(rated.ranking, MOST_ROWS, wanted)
    return list(dict.fromkeys(name for name in [*facts.played.newcomers, *strong, *weak, *shown] if name in shown))


def _answer(facts: RatingFacts) -> list[str]:
    rated, new = facts.rated, facts.played.newcomers
    if not any(rate.value for rate in rated.standings.wins.values()):
        return ["Nobody beats anybody, so no card can be judged."]
    if not rated.can_judge:
        return ["It takes at least three cards to tell whether an initiative is fair."]
    said = [_about_new_card(rated, name) for name in new]
    if rated.slope_side < 0:
        said.append("The weaker cards have the higher initiative, so each is judged against the average.")
    strong, weak = rated.judged(BARGAIN), rated.judged(TRAP)
    said += [about_card(rated, name) for name in (*strong[:1], *weak[:1]) if name not in new]
    if (count := len(strong) + len(weak)) > len(strong[:1] + weak[:1]):
        said.append(f"In all, {count:,} of the {len(rated.ranking):,} cards do not suit their initiative.")
    elif not count:
        said.append("These fights are too few to judge every card." if rated.judged(UNDECIDED) else ALL_FAIR)
    return said


def _about_new_card(rated: Rated, name: str) -> str:
    if rated.bounty[name] == UNDECIDED:
        return f"Whether the new card {name} suits its initiative is too close to call."
    opening = f"The new card {name} is {VERDICTS[rated.bounty[name]]} for an initiative of {rated.initiative[name]}"
    if rated.bounty[name] == FAIR or (fitting := rated.fitting_initiative(name)) is None:
        return f"{opening}."
    return f"{opening}: its strength is usual for {fitting}."


def _doubts(facts: RatingFacts, names: Sequence[str]) -> list[str]:
    """On these cards' verdicts, the largest first."""
    rated, doubts = facts.rated, []
    out_of_line = [name for name in (*rated.judged(BARGAIN), *rated.judged(TRAP)) if name in names]
    if shaky := [name for name in out_of_line if not all(facts.holds(name).values())]:
        which = listed(shaky) if len(shaky) < 3 else f"{len(shaky):,} of those {len(out_of_line):,} cards"
        doubts.append(f"For {which}, the verdict depends on {GUESSED_ABILITIES}.")
    if rated.can_judge and (unsure := len(set(names) & set(rated.judged(UNDECIDED)))):
        doubts.append(f"For {unsure:,} of the {len(names):,} cards, it is too close to call.")
    if facts.played.was_interrupted and not facts.partial:
        doubts.append("The check with other guesses was interrupted.")
    return sentences(*doubts, what_is_guessed(facts.variant, rated.standings.combatants))


def _details(facts: RatingFacts) -> Iterator[str]:
    rated = facts.rated
    if rated.is_backwards and rated.slope_side == 0:
        yield "Strength may not rise with initiative here, so each card is judged against the average."
    picks = sorted((name for name in rated.ranking if facts.best_picks[name]), key=lambda name: -facts.best_picks[name])
    yield f"If both players could pick any card unseen, they should pick {listed(picks, 'or', most=4)}."
    if facts.cycles:
        a, b, c = facts.cycles[0]
        yield f"Some cards beat each other in a circle: {a} beats {b}, who beats {c}, who beats {a}."
    for above, below in facts.capped_gaps[:3]:
        yield f"From {above} up, cards nearly always beat those from {below} down: trust that order, not the gap."


def _verdict(facts: RatingFacts, name: str) -> str:
    is_shaky = facts.rated.bounty[name] != UNDECIDED and not all(facts.holds(name).values())
    return VERDICTS[facts.rated.bounty[name]] + (GUESS if is_shaky else "")


def _verdicts(facts: RatingFacts, names: Sequence[str]) -> Table:
    rated, verdict = facts.rated, functools.partial(_verdict, facts)
    rows: list[Row] = [
        {
            "Card": marked_if_added(name, rated.standings),
            "Tier": Ordered(rated.tier(name, TOO_CLOSE), sum(map(list(TIERS).index, (tiers[0], tiers[-1])))),
            "Initiative": rated.initiative[name],
            "Wins": percent(rated.score[name]),
            **({"Suggested": f"{rated.suggested[name]:.0%}", "Verdict": verdict(name)} if rated.can_judge else {}),
        }
        for name in names
        for tiers in [rated.tiers[name]]
    ]
    marks = "".join(f"{row['Tier']}{row.get('Verdict', '')}" for row in rows)
    note = sentences(
        "Tiers run from S, the strongest, to D.",
        ADDED_NOTE if rated.standings.added else "",
        "A draw counts half." if rated.standings.drawn_pairs else "",
        f"{GUESS} another of our guesses could change the verdict." if GUESS in marks else "",
        f"{TOO_CLOSE} too close to call." if TOO_CLOSE in marks else "",
    )
    return Table(f"Wins against {rated.standings.whom}, and what the initiative suggests", rows, " ".join(note))


def _all_ratings(facts: RatingFacts) -> Table:
    rated = facts.rated
    table = _verdicts(facts, rated.ranking)
    rows: list[Row] = [
        {**row, "Rating": rated.rating[name].brief(0), "Outclassed by": "".join(facts.outclassed_by[name][:1])}
        for row, name in zip(table.rows, rated.ranking, strict=True)
    ]
    outclassed = "A card is outclassed by one that beats it, and does as well against every other."
    return Table("Every card", rows, f"{table.note} {_SCALE} {outclassed}")


def _tidy_rows(facts: RatingFacts) -> list[Row]:
    rated = facts.rated
    return [
        {
            "name": name,
            "rating": rated.rating[name],
            "tier": rated.tier(name),
            "mean_win_rate": rated.standings.strength[name],
            "mean_score": rated.score[name],
            "nash_weight": facts.best_picks[name],
            "nash_score": facts.against_best_picks[name],
            "initiative": rated.initiative[name],
            "rating_above_line": rated.excess[name],
            "bounty": rated.bounty[name],
            "assumed": name in rated.standings.assumed,
            "added": name in rated.standings.added,
        }
        for name in rated.ranking
    ]


def _pattern_tables(facts: RatingFacts) -> list[Table]:
    wins, initiative = facts.rated.standings.wins, facts.rated.initiative
    outclassed: list[Row] = [
        {"fighter": name, "initiative": initiative[name], "outclassed_by": other, "their_initiative": initiative[other]}
        for name in facts.rated.ranking
        for other in facts.outclassed_by[name]
    ]
    circles: list[Row] = [
        {"first": a, "second": b, "third": c}
        | {"first_beats_second": wins[a, b], "second_beats_third": wins[b, c], "third_beats_first": wins[c, a]}
        for a, b, c in facts.cycles
    ]
    return [table for table in (Table("island-outclassed", outclassed), Table("island-cycles", circles)) if table.rows]


def _ratings_chart(facts: RatingFacts) -> Bars:
    rated = facts.rated
    by_rating = sorted(rated.ranking, key=lambda name: -rated.rating[name].value)
    names = ends(by_rating, MOST_DRAWN, facts.played.newcomers)
    caption = sentences(
        f"{_SCALE} Tiers are in brackets, from S down to D.",
        f"These are the strongest and the weakest of {len(by_rating):,}." if names != by_rating else "",
        ""
        if rated.standings.exact
        else f"Dark lines show how far luck could move a bar. {TOO_CLOSE} too close to call.",
        _basis(facts),
    )
    return Bars(
        name="island-ratings",
        title="How strong is each card?",
        caption=" ".join(caption),
        x_title="Rating",
        labels=[f"{marked(name, rated.standings)} ({rated.tier(name, TOO_CLOSE)})" for name in names],
        values=[rated.rating[name] for name in names],
        reference=(0, "Average"),
        decimals=0,
    )


def _initiative_chart(facts: RatingFacts) -> Scatter:
    rated = facts.rated
    line = "the average, since strength does not rise" if rated.is_backwards else "how strength usually rises"
    return Scatter(
        name="island-bounties",
        title="Does each card's strength suit its initiative?",
        caption=f"The dashed line is {line} with initiative. A card above the fair band is too strong for the "
        f"victory points that it gives away, and one below it is too weak. {_SCALE} {_basis(facts)}",
        x_title="Initiative of the base card: the victory points for beating it",
        y_title="Rating",
        points=[
            Point(marked(name, rated.standings), rated.initiative[name], rating, _GROUPS.get(rated.bounty[name], ""))
            for name, rating in rated.rating.items()
        ],
        groups=list(_GROUPS.values()),
        line=(rated.trend.intercept, rated.trend.slope.value),
        band=FAIR_WITHIN,
        named_first={marked(name, rated.standings) for name in rated.standings.added},
    )


def _basis(facts: RatingFacts) -> str:
    standings = facts.rated.standings
    return f"{basis(facts.variant, standings.combatants)} {about_the_mark(standings)}".strip()
