"""The matchups as words, tables and heatmaps."""

from collections.abc import Iterator, Mapping, Sequence

from islandsim.content.assumptions import assumptions
from islandsim.content.conditions import described
from islandsim.content.variant import Variant
from islandsim.studies.matchups.measure import FOREGONE, CrewStandings, Foregone
from islandsim.studies.pairs import why_draws
from islandsim.studies.ranking import ends_of_ranking, overlap, top_and_bottom
from islandsim.studies.round_robin import MARK, Standings, Tournament, about_stand_ins, accuracy, strongest_under
from simcore.result import Entry, Heatmap, Result, Table
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Sample
from simcore.words import counted, listed

_WORDS = {True: "with cards", False: "without cards"}


def present(played: Tournament, whole_tables: bool) -> Result:
    """`whole_tables` lists everyone in the summaries, and not only the ends of the ranking."""
    by_cards, asked = played.by_cards, played.standings
    crews, foregone = CrewStandings(played.variant, asked), Foregone.among(asked)
    crew_rows: list[dict[str, Entry]] = [
        {"crew": a, "opponent": b, "win_rate": rate, "draw_rate": crews.draw_rate(a, b)}
        for (a, b), rate in crews.wins.items()
    ]
    crew_strengths: list[dict[str, Entry]] = [
        {"name": crew, "fighters": len(crews.members[crew]), "mean_win_rate": crews.strength[crew]}
        for crew in crews.ranking
    ]
    summaries, tables = [_summary(by_cards, asked, whole_tables)], [_matchup_table(by_cards), _strength_table(by_cards)]
    charts = [
        standings.heatmap(
            "island-matchups" if standings is asked else "island-matchups-without-cards",
            f"Who beats whom, {_WORDS[cards]}",
        )
        for cards, standings in by_cards.items()
    ]
    if crews.members:
        summaries.append(_crew_summary(crews, asked, whole_tables))
        tables += [Table("island-crew-matchups", crew_rows), Table("island-crew-strengths", crew_strengths)]
        charts.append(_crew_heatmap(crews, asked, f"Crew against crew, {_WORDS[next(iter(by_cards))]}"))
    return Result(
        f"Adventure Island: who beats whom among {len(asked.names):,} fighters",
        answer=[
            *_ends_of_ranking(asked),
            *_what_cards_change(by_cards),
            _draws(by_cards, played.samples, played.variant),
            _about_foregone(foregone),
            *_about_crews(crews),
            described(asked.corners),
            *about_stand_ins(played, lambda: _how_far_it_holds(asked, played.by_stand_in)),
        ],
        summaries=summaries,
        tables=tables,
        charts=charts,
        assumed=assumptions(played.variant, asked.corners),
        keys={
            "matchups": asked.rows(),
            "matchups_without_cards": by_cards[False].rows(),
            "strengths": [{"name": name, "mean_win_rate": asked.strength[name]} for name in asked.ranking],
            "foregone": foregone.as_json(),
            "crews": crew_strengths,
            "crew_matchups": crew_rows,
        },
    )


def _ends_of_ranking(standings: Standings) -> Iterator[str]:
    if any(rate.value for rate in standings.wins.values()):
        yield from ends_of_ranking(
            standings.strength, "", lambda name: f"winning {standings.strength[name]} of fights against the others"
        )
    else:
        yield f"Nobody beats anybody: every fight {'is' if standings.exact else 'was'} a draw."


def _what_cards_change(by_cards: Mapping[bool, Standings]) -> Iterator[str]:
    if len(by_cards) < 2:
        return
    before, after = by_cards[False], by_cards[True]
    moved = [name for name in after.names if not overlap(before.sure_strength[name], after.sure_strength[name])]
    gain = {name: after.strength[name].value - before.strength[name].value for name in moved}
    if not gain:
        yield "Cards change no fighter's strength" + ("." if after.exact else " by enough to show in so many fights.")
        return
    sentences = [f"Cards change the strength of {counted(len(gain), 'fighter')}."]
    ranked = sorted(gain, key=gain.__getitem__)
    for word, name, sign in (("gain", ranked[-1], 1), ("loss", ranked[0], -1)):
        if sign * gain[name] > 0:
            sentences.append(
                f"The largest {word}{'' if after.exact else ' seen'} is for {name}: "
                f"{before.strength[name]} becomes {after.strength[name]}."
            )
    yield " ".join(sentences)


def _draws(by_cards: Mapping[bool, Standings], samples: Sequence[Sample], variant: Variant) -> str:
    drawn = [
        f"{counted(len(standings.drawn_pairs), 'pair')} {_WORDS[cards]} "
        f"(most often {listed(standings.drawn_pairs[0])}: {standings.draws[standings.drawn_pairs[0]]})"
        for cards, standings in by_cards.items()
        if standings.drawn_pairs
    ]
    if not drawn:
        return "No fight can be a draw." if by_cards[False].exact else "No fight was a draw."
    return f"Fights are drawn by {listed(drawn)}: {why_draws(samples, variant)}."


def _summary(by_cards: Mapping[bool, Standings], asked: Standings, whole: bool) -> Table:
    ranked, cut = top_and_bottom(asked.ranking, whole)
    rows: list[dict[str, Entry]] = [
        {
            "Rank": rank,
            "Fighter": asked.marked(name),
            **{_WORDS[cards].capitalize(): standings.strength[name] for cards, standings in by_cards.items()},
            **({"Draws": asked.draw_rate(name)} if asked.drawn_pairs else {}),
        }
        for rank, name in ranked
    ]
    note = f"{MARK} has assumed figures. {cut}" if asked.assumed else cut
    return Table("Strength: the share of fights won against all the others", rows, note.strip())


def _matchup_table(by_cards: Mapping[bool, Standings]) -> Table:
    return Table(
        "island-matchups",
        [{"cards": cards, **row} for cards, standings in by_cards.items() for row in standings.rows()],
    )


def _strength_table(by_cards: Mapping[bool, Standings]) -> Table:
    rows: list[dict[str, Entry]] = [
        {
            "cards": cards,
            "rank": rank,
            "fighter": name,
            "mean_win_rate": standings.strength[name],
            "draw_rate": standings.draw_rate(name),
            "assumed": name in standings.assumed,
        }
        for cards, standings in by_cards.items()
        for rank, name in enumerate(standings.ranking, start=1)
    ]
    return Table("island-strengths", rows)


def _about_foregone(foregone: Foregone) -> str:
    meaning = f"where one side wins more than {FOREGONE:.0%} of the fights"
    if foregone.pairs == 1:
        if foregone.undecided:
            return f"It is too close to call whether this is a foregone matchup, {meaning}."
        return f"This is {'' if foregone.seen else 'not '}a foregone matchup, {meaning}."
    share = Estimate.known(foregone.seen / foregone.pairs, is_rate=True)
    count = f"{foregone.seen:,} of {foregone.pairs:,} matchups ({share})"
    if not foregone.seen:
        count = f"None of the {foregone.pairs:,} matchups"
    if not foregone.undecided:
        return f"{count} {'are' if foregone.seen > 1 else 'is'} foregone, {meaning}."
    return (
        f"{count} {'look' if foregone.seen > 1 else 'looks'} foregone, {meaning}. With {foregone.undecided:,} too near "
        f"that line to call, the true count is from {foregone.surely:,} to {foregone.surely + foregone.undecided:,}."
    )


def _how_far_it_holds(asked: Standings, others: Mapping[str, Standings]) -> str:
    strengths = {name: asked.strength[name] for name in asked.ranking}
    shifts = [
        (abs(standings.strength[name].value - strength.value), name, stand_in)
        for stand_in, standings in others.items()
        for name, strength in strengths.items()
        if not overlap(standings.sure_strength[name], strength.among(len(strengths)))
    ]
    moved = "No fighter's strength clearly changes."
    if shifts:
        _, name, stand_in = max(shifts)
        moved = (
            f"The largest change is for {name}, whose {strengths[name]} becomes "
            f"{others[stand_in].strength[name]} ({stand_in})."
        )
    return f"{strongest_under(strengths, {name: standings.strength for name, standings in others.items()})} {moved}"


def _about_crews(crews: CrewStandings) -> Iterator[str]:
    if any(rate.value for rate in crews.wins.values()):
        yield " ".join(
            ends_of_ranking(
                crews.strength, "crew", lambda crew: f"winning {crews.strength[crew]} of fights against other crews"
            )
        )


def _crew_summary(crews: CrewStandings, standings: Standings, whole: bool) -> Table:
    places, cut = top_and_bottom(crews.ranking, whole)
    rows: list[dict[str, Entry]] = [
        {
            "Rank": rank,
            "Crew": _marked(crew, crews, standings),
            "Fighters": len(crews.members[crew]),
            "Wins": crews.strength[crew],
        }
        for rank, crew in places
    ]
    return Table("Crews: the share of fights won against the fighters of other crews", rows, cut)


def _crew_heatmap(crews: CrewStandings, standings: Standings, title: str) -> Heatmap:
    labels = [_marked(crew, crews, standings) for crew in crews.ranking]
    draws = " A draw is a win for neither." if standings.drawn_pairs else ""
    return Heatmap(
        name="island-crew-matchups",
        title=title,
        caption="Each square is the chance that a fighter picked at random from the crew of its row beats one from "
        f"the crew of its column, {accuracy(crews.wins)}. The strongest come first.{draws} {standings.basis()}",
        x_title="Opposing crew",
        y_title="Crew",
        rows=labels,
        columns=labels,
        values=[[crews.wins.get((row, column)) for column in crews.ranking] for row in crews.ranking],
        scale_title="Chance to win",
        centre=0.5,
    )


def _marked(crew: str, crews: CrewStandings, standings: Standings) -> str:
    return crew if standings.assumed.isdisjoint(crews.members[crew]) else crew + MARK
