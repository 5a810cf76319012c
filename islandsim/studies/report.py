"""Adventure Island's part of a report: its chapters, and the findings that may be headlines."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from islandsim.content.assumptions import assumed_damage_abilities, assumptions_about_cards, stand_ins
from islandsim.content.conditions import Conditions
from islandsim.content.packing import Corner
from islandsim.content.variant import Variant
from islandsim.studies.choice import Choice
from islandsim.studies.matchups.measure import FOREGONE, Foregone
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.ranking import level_with
from islandsim.studies.ratings.measure import BARGAIN, FAIR, TRAP, UNDECIDED, Rated
from islandsim.studies.ratings.study import Ratings
from islandsim.studies.round_robin import RoundRobin, Standings, Tournament, strongest_under
from islandsim.studies.values.changes import FIGURE, KINDS, WEAKNESS, Thing
from islandsim.studies.values.measure import LEAST_SHOWN
from islandsim.studies.values.present import label
from islandsim.studies.values.study import Values
from islandsim.studies.whole_game_chapters import WholeGames
from simcore.judging.report import Book, Chapter, Draft, KeyFinding, rulings_draft
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, verdict
from simcore.stats.ratings import DOUBLING
from simcore.words import listed

MANY_FOREGONE = 0.25  # of all matchups
TOO_STRONG = 0.6  # of fights against the field
LIKE_BOUNTIES = 2  # apart, at most
STAND_INS = "stand-ins for the assumed damage abilities"
TITLE = "Adventure Island"
_USUAL_FIELD = 37  # opponents. A smaller roster has fewer pairs, and so can afford more fights for each
_MOST_FIGHTS = 20_000


@dataclass
class Chapters:
    variant: Variant
    conditions: Conditions = field(default_factory=Conditions)
    choice: Choice = field(default_factory=Choice)
    quick: bool = False
    _played: Tournament | None = None  # by the matchups, for the ratings too

    def book(self) -> Book:
        chosen, everyone = len(self.choice.names(self.variant)), len(self.variant.fighters)
        chapters = [
            Chapter("matchups", self._matchups, 10, "island", *_fights(chosen, 5000, 300), cost=8),
            Chapter("ratings", self._ratings, 50, "island", *_fights(chosen, 5000, 300), cost=1),
            Chapter("values", self._values, 60, "island", *_fights(everyone, 40, 20), cost=20, share=1 / 100),
            *WholeGames(self.variant, self.conditions, self.choice, self.quick).chapters(),
            Chapter("rulings", self._rulings, 91, "island", *_fights(chosen, 500, 40), cost=10, share=1 / 10),
        ]
        changes, warning = self.variant.settings.told_changes(), caution(self.variant, self._corners())
        return Book("island", TITLE, chapters, "ratings", self._assumes(), changes, warning)

    def _corners(self) -> list[Corner]:
        return self.conditions.corners(self.variant, self.choice.names(self.variant))

    def _assumes(self) -> str:
        return _what_is_assumed(self.variant, self._corners())

    @property
    def _is_in_doubt(self) -> bool:
        return self.conditions.abilities and bool(assumed_damage_abilities(self.variant))

    def _tournament(self, study: RoundRobin, budget: Budget) -> Tournament:
        self._played = self._played or study.tournament(self.variant, budget)
        return self._played

    def _matchups(self, budget: Budget) -> Draft:
        study = Matchups(self.conditions, self.choice, whole_tables=True)
        played = self._tournament(study, budget)
        findings = list(of_matchups(played))
        return Draft(
            study.result_of_tournament(played, budget),
            findings,
            ["island-matchups"],
            foremost=2,
            caution=caution_on_ranking(played),
            interrupted=played.was_interrupted,
        )

    def _ratings(self, budget: Budget) -> Draft:
        study = Ratings(self.conditions, self.choice, whole_tables=True)
        played = self._tournament(study, budget)
        findings = list(of_ratings(played))
        result = study.result_of_tournament(played, budget)
        too_close = any(row["bounty"] == UNDECIDED for row in result.keys["ratings"])
        return Draft(result, findings, ["island-bounties"], foremost=4, too_close=too_close)

    def _values(self, budget: Budget) -> Draft:
        """Each thing to price takes time to set up, however few its fights. So a quick report has only the figures."""
        study = Values(None, self.conditions, [FIGURE] if self.quick else KINDS, not self.quick, whole_tables=True)
        result = study.run(self.variant, budget)
        findings = list(of_values(result, self._assumes(), self._is_in_doubt))
        return Draft(result, findings, charts=[], caution=caution_on_values(result, self._is_in_doubt))

    def _rulings(self, budget: Budget) -> Draft:
        untried = f"It was not checked under other {STAND_INS}." if self._is_in_doubt else ""
        study = Matchups(self.conditions, self.choice)
        return rulings_draft(TITLE, study, self.variant, budget, self._assumes(), untried)


def _fights(fighters: int, usual: int, quick: int) -> tuple[int, int]:
    """For each pair, in a whole report and in a quick one."""
    factor = max(1, (_USUAL_FIELD // max(1, fighters - 1)) ** 2)
    return min(usual * factor, _MOST_FIGHTS), min(quick * factor, _MOST_FIGHTS // 4)


def _finding(
    played: Tournament, sentence: str, test: Callable[[Standings], bool], games: int | None, of: str, *command: str
) -> KeyFinding:
    """`test` says whether other standings bear the sentence out. `command` shows more, with its arguments."""
    shows = {name: test(standings) for name, standings in played.by_stand_in.items()}
    holds = _under_stand_ins(shows, played.was_interrupted)
    if played.without_cards:
        holds += f" It {'holds' if test(played.without_cards) else 'is not clear'} without cards."
    is_firm = all(shows.values()) and not played.was_interrupted
    playtest = playtests.told(games, "fight", of)
    return KeyFinding(
        sentence,
        holds,
        _what_is_assumed(played.variant, played.standings.corners),
        command[0],
        command[1:],
        games,
        playtest,
        is_firm,
    )


def caution(variant: Variant, corners: Sequence[Corner]) -> str:
    if not (any(stand_ins(variant, corners)) or any(assumptions_about_cards(variant, corners))):
        return ""
    return "Some of Adventure Island's figures are stand-ins: assumed, for want of the real ones."


def _what_is_assumed(variant: Variant, corners: Sequence[Corner]) -> str:
    """What any finding about these fighters assumes."""
    fighters = len({each.fighter for each in stand_ins(variant, corners)})
    guessed = [f"{fighters:,} of the {len(corners):,} fighters"] if fighters else []
    if any(assumptions_about_cards(variant, corners)):
        guessed.append("the decks")
    figures = f"Some figures of {' and of '.join(guessed)} are stand-ins." if guessed else "No figure is a stand-in."
    if all(corner.hand == () for corner in corners):
        return f"{figures} No cards are played."
    return f'{figures} Cards are played the "{corners[0].card_play}" way.'


def of_matchups(played: Tournament) -> Iterator[KeyFinding]:
    """Too many fights that are decided beforehand, and a fighter who stands above the rest."""
    standings = played.standings
    if _many_foregone(standings) and len(standings.games) > 1:
        foregone = Foregone.among(standings)
        sentence = (
            f"Many fights are decided before a die is rolled: in {'at least ' if foregone.undecided else ''}"
            f"{foregone.surely:,} of the {foregone.pairs:,} matchups, one side wins more than {FOREGONE:.0%} "
            f"of the time.{_among_like_bounties(played)}"
        )
        games = playtests.games_to_notice_rate(FOREGONE, 0.5)
        yield _finding(played, sentence, _many_foregone, games, "between one such pair", "matchups")
    top, bottom = standings.ranking[0], standings.ranking[-1]

    def stands_out(other: Standings) -> bool:
        is_too_strong = verdict(other.strength[top], TOO_STRONG, among=len(other.names)).side > 0
        return is_too_strong and top in level_with(other.ranking[0], other.strength)

    if stands_out(standings):
        rank = (
            "the strongest fighter" if len(level_with(top, standings.strength)) == 1 else "among the strongest fighters"
        )
        sentence = (
            f"{top} is {rank}, winning {standings.strength[top]} of fights against the others. "
            f"At the other end, {bottom} wins {standings.strength[bottom]}."
        )
        games = playtests.games_to_notice_rate(standings.strength[top].value, 0.5)
        yield _finding(played, sentence, stands_out, games, f"with {top} in each", "values", top)


def _among_like_bounties(played: Tournament) -> str:
    """Fighters come in tiers, so a designer means many of those fights to be one-sided."""
    bounty = {name: forms[0].initiative for name, forms in played.variant.fighters.items()}
    like = [(a, b) for a, b in played.standings.games if abs(bounty[a] - bounty[b]) <= LIKE_BOUNTIES]
    if len(like) in (0, len(played.standings.games)):
        return ""
    foregone = Foregone.among(played.standings, like)
    count = f"{'at least ' if foregone.undecided else ''}{foregone.surely:,} of {foregone.pairs:,}"
    return f" Between cards whose bounties are within {LIKE_BOUNTIES}, it is {count}."


def caution_on_ranking(played: Tournament) -> str:
    others = {name: standings.strength for name, standings in played.by_stand_in.items()}
    return f"With other {STAND_INS}, {strongest_under(played.standings.strength, others)}" if others else ""


def caution_on_values(result: Result, is_in_doubt: bool) -> str:
    """The price of a figure that other stand-ins move furthest, if they clearly move any."""
    if is_in_doubt and not result.keys["values_by_stand_in"]:
        return f"These prices were not checked under other {STAND_INS}, which can change them greatly."
    ours = {row["name"]: row["value"] for row in result.keys["values"] if row["kind"] == FIGURE}
    rows = [row for row in result.keys["values_by_stand_in"] if row["kind"] == FIGURE]
    gaps = []
    for row in rows:
        theirs, own = row["value"], ours[row["name"]]
        sure = own.among(len(rows))
        if verdict(theirs, sure.low - LEAST_SHOWN, sure.high + LEAST_SHOWN, among=len(rows)).side:
            gaps.append((abs(theirs.value - own.value), row["name"], row["stand_in"], theirs, own))
    if not gaps:
        return ""
    _, name, stand_in, theirs, own = max(gaps, key=lambda each: each[0])
    return (
        f'These prices depend on the {STAND_INS}: under "{stand_in}", {name} is worth {theirs.scaled(100)} points, '
        f"not {own.scaled(100)}."
    )


def _many_foregone(standings: Standings) -> bool:
    return Foregone.among(standings).surely > MANY_FOREGONE * len(standings.games)


def of_ratings(played: Tournament) -> Iterator[KeyFinding]:
    """The clearest bargain, and the clearest trap."""
    all_standings = [played.standings, *played.by_stand_in.values(), *filter(None, [played.without_cards])]
    rated = {standings: Rated(played.variant, standings) for standings in all_standings}
    ours = rated[played.standings]

    def about(name: str) -> KeyFinding:
        bounty, due = ours.bounty[name], _score_due(ours, name)
        others = [other for other in ours.judged(bounty) if other != name]
        also = f" The same goes for {listed(others, most=3)}." if others else ""
        sentence = (
            f"{name} is too {'strong' if bounty == BARGAIN else 'weak'} for the bounty on the card, winning "
            f"{ours.score[name]} of fights{' (a draw counts half)' if played.standings.drawn_pairs else ''}, "
            f"where a bounty of {ours.initiative[name]} suggests about {due:.0%}.{also}"
        )
        games, of = playtests.games_to_notice_rate(ours.score[name].value, due), f"with {name} in each"
        found = _finding(
            played, sentence, lambda standings: rated[standings].bounty[name] == bounty, games, of, "values", name
        )
        return found.chiefly_of(name) if others else found

    for bounty in (BARGAIN, TRAP):
        if names := ours.judged(bounty):
            yield min(map(about, names), key=lambda each: each.rank)
    if set(ours.bounty.values()) == {FAIR}:
        sentence = "Every bounty is fair: no card has twice, or half, the odds of winning that its bounty suggests."
        fair = _finding(
            played, sentence, lambda standings: set(rated[standings].bounty.values()) == {FAIR}, None, "", "ratings"
        )
        yield replace(fair, is_fault=False)


def _score_due(rated: Rated, name: str) -> float:
    """Against the others, if its rating were the usual one for its bounty."""
    due = rated.rating[name].value - rated.excess[name].value
    leads = [due - rating.value for other, rating in rated.rating.items() if other != name]
    return float(sum(1 / (1 + 2 ** (-lead / DOUBLING)) for lead in leads) / len(leads))


def of_values(result: Result, assumes: str, is_in_doubt: bool) -> Iterator[KeyFinding]:
    """Whatever is meant to help a fighter, and harms them. It `is_in_doubt` if a damage ability is assumed."""
    for row in result.keys["values"]:
        thing, worth = Thing(row["kind"], row["name"]), row["value"]
        if row["clear"] and worth.value <= -LEAST_SHOWN and thing.kind != WEAKNESS:
            again, owners = (
                [each for each in result.keys[key] if (each["kind"], each["name"]) == thing]
                for key in ("values_by_stand_in", "values_by_fighter")
            )
            shows = {each["stand_in"]: each["clear"] and each["value"].value < 0 for each in again}
            is_unchecked = is_in_doubt and not again
            sentence = (
                f"A fighter is better off without {label(thing)}: it costs {worth.scaled(-100)} points of win chance."
            )
            less, more = (Estimate.known(0.5 + side * worth.value / 2, is_rate=True) for side in (1, -1))
            games = playtests.games_to_tell_apart(less, more, 0)  # near an even fight, where it is hardest
            yield KeyFinding(
                sentence,
                _under_stand_ins(shows, is_unchecked),
                assumes,
                "values",
                [min(owners, key=lambda each: each["value"].value)["fighter"]],
                games,
                playtests.told(games, "fight", "half of them without it"),
                is_firm=all(shows.values()) and not is_unchecked,
            )


def _under_stand_ins(shows: Mapping[str, bool], is_unchecked: bool) -> str:
    agree, others = ([f'"{name}"' for name in shows if shows[name] == way] for way in (True, False))
    if is_unchecked:
        return f"It was not checked under other {STAND_INS}."
    if not shows:
        return "It rests on no assumed damage ability."
    if not others:
        return f"It holds under all other {STAND_INS}."
    if not agree:
        return f"It is not clear under any other {STAND_INS}."
    return f"Of the other {STAND_INS}, it holds under {listed(agree)}, but not clearly under {listed(others, 'or')}."
