"""What a report says first of Adventure Island.

Adventure Island's chapters of a report.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from islandsim.content.assumptions import assumed_damage_abilities, assumptions_about_cards, stand_ins
from islandsim.content.conditions import Conditions
from islandsim.content.packing import Corner
from islandsim.content.variant import Variant
from islandsim.studies.choice import Choice
from islandsim.studies.matchups.measure import LINE, Foregone
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.ranking import level_with
from islandsim.studies.ratings.measure import BARGAIN, FAIR, TRAP, UNDECIDED, Rated
from islandsim.studies.ratings.study import Ratings
from islandsim.studies.round_robin import RoundRobin, Standings, Tournament, strongest_under
from islandsim.studies.values.changes import FIGURE, KINDS, WEAKNESS, Thing
from islandsim.studies.values.measure import LEAST_SHOWN, label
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


@dataclass(frozen=True)
class Field:
    """The standings as they were asked for, and the others that a finding is checked against."""

    variant: Variant
    board: Standings
    without_cards: Standings | None
    played: Tournament

    @classmethod
    def of(cls, study: RoundRobin, played: Tournament, variant: Variant) -> Self:
        ways = dict.fromkeys(sample.cell.labels["cards"] for sample in played.samples)
        asked, *plain = (
            Standings(
                variant, study.corners(variant, way), [s for s in played.samples if s.cell.labels["cards"] == way]
            )
            for way in ways or [True]
        )
        return cls(variant, asked, next(iter(plain), None), played)

    def lead(
        self, sentence: str, test: Callable[[Standings], bool], games: int | None, of: str, *dig: str
    ) -> KeyFinding:
        """`test` says whether other standings bear the sentence out. `dig` is a command and its arguments."""
        shows = {name: test(board) for name, board in self.played.others.items()}
        holds = _under_stand_ins(shows, self.played.lacks_second_look)
        if self.without_cards:
            holds += f" It {'holds' if test(self.without_cards) else 'is not clear'} without cards."
        is_firm = all(shows.values()) and not self.played.lacks_second_look
        playtest = playtests.told(games, "fight", of)
        return KeyFinding(
            sentence, holds, footing(self.variant, self.board.corners), dig[0], dig[1:], games, playtest, is_firm
        )


def caution(variant: Variant, corners: Sequence[Corner]) -> str:
    if not (any(stand_ins(variant, corners)) or any(assumptions_about_cards(variant, corners))):
        return ""
    return "Some of Adventure Island's figures are stand-ins: assumed, for want of the real ones."


def footing(variant: Variant, corners: Sequence[Corner]) -> str:
    """What any finding about these fighters assumes."""
    fighters = len({each.fighter for each in stand_ins(variant, corners)})
    guessed = [f"{fighters:,} of the {len(corners):,} fighters"] * bool(fighters)
    guessed += ["the decks"] * any(assumptions_about_cards(variant, corners))
    figures = f"Some figures of {' and of '.join(guessed)} are stand-ins." if guessed else "No figure is a stand-in."
    if all(corner.hand == () for corner in corners):
        return f"{figures} No cards are played."
    return f'{figures} Cards are played the "{corners[0].card_play}" way.'


def of_matchups(field: Field) -> Iterator[KeyFinding]:
    """Too many fights that are decided beforehand, and a fighter who stands above the rest."""
    board = field.board
    if _many_foregone(board) and len(board.games) > 1:
        foregone = Foregone.among(board)
        sentence = (
            f"Many fights are decided before a die is rolled: in {'at least ' * bool(foregone.undecided)}"
            f"{foregone.surely:,} of the {foregone.pairs:,} matchups, one side wins more than {LINE:.0%} of the time."
            f"{_among_like_bounties(field)}"
        )
        games = playtests.games_to_notice_rate(LINE, 0.5)
        yield field.lead(sentence, _many_foregone, games, "between one such pair", "matchups")
    top, bottom = board.ranking[0], board.ranking[-1]

    def towers(other: Standings) -> bool:
        is_too_strong = verdict(other.strength[top], TOO_STRONG, among=len(other.names)).side > 0
        return is_too_strong and top in level_with(other.ranking[0], other.strength)

    if towers(board):
        rank = "the strongest fighter" if len(level_with(top, board.strength)) == 1 else "among the strongest fighters"
        sentence = (
            f"{top} is {rank}, winning {board.strength[top]} of fights against the others. "
            f"At the other end, {bottom} wins {board.strength[bottom]}."
        )
        games = playtests.games_to_notice_rate(board.strength[top].value, 0.5)
        yield field.lead(sentence, towers, games, f"with {top} in each", "values", top)


def _among_like_bounties(field: Field) -> str:
    """Fighters come in tiers, so a designer means many of those fights to be one-sided."""
    bounty = {name: forms[0].initiative for name, forms in field.variant.fighters.items()}
    like = [(a, b) for a, b in field.board.games if abs(bounty[a] - bounty[b]) <= LIKE_BOUNTIES]
    if len(like) in (0, len(field.board.games)):
        return ""
    foregone = Foregone.among(field.board, like)
    count = f"{'at least ' * bool(foregone.undecided)}{foregone.surely:,} of {foregone.pairs:,}"
    return f" Between cards whose bounties are within {LIKE_BOUNTIES}, it is {count}."


def caution_on_ranking(field: Field) -> str:
    others = {name: board.strength for name, board in field.played.others.items()}
    return f"With other {STAND_INS}, {strongest_under(field.board.strength, others)}" if others else ""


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


def _many_foregone(board: Standings) -> bool:
    return Foregone.among(board).surely > MANY_FOREGONE * len(board.games)


def of_ratings(field: Field) -> Iterator[KeyFinding]:
    """The clearest bargain, and the clearest trap."""
    boards = [field.board, *field.played.others.values(), *filter(None, [field.without_cards])]
    rated = {board: Rated(field.variant, board) for board in boards}
    ours = rated[field.board]

    def lead(name: str) -> KeyFinding:
        bounty, due = ours.bounty[name], _score_due(ours, name)
        others = [other for other in ours.judged(bounty) if other != name]
        also = f" The same goes for {listed(others, most=3)}." if others else ""
        sentence = (
            f"{name} is too {'strong' if bounty == BARGAIN else 'weak'} for the bounty on the card, winning "
            f"{ours.score[name]} of fights{' (a draw counts half)' * bool(field.board.drawn_pairs)}, "
            f"where a bounty of {ours.initiative[name]} suggests about {due:.0%}.{also}"
        )
        games, of = playtests.games_to_notice_rate(ours.score[name].value, due), f"with {name} in each"
        found = field.lead(sentence, lambda board: rated[board].bounty[name] == bounty, games, of, "values", name)
        return found.chiefly_of(name) if others else found

    for bounty in (BARGAIN, TRAP):
        if names := ours.judged(bounty):
            yield min(map(lead, names), key=lambda each: each.rank)
    if set(ours.bounty.values()) == {FAIR}:
        sentence = "Every bounty is fair: no card has twice, or half, the odds of winning that its bounty suggests."
        fair = field.lead(sentence, lambda board: set(rated[board].bounty.values()) == {FAIR}, None, "", "ratings")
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
        return footing(self.variant, self._corners())

    @property
    def _is_in_doubt(self) -> bool:
        return self.conditions.abilities and bool(assumed_damage_abilities(self.variant))

    def _field(self, study: RoundRobin, budget: Budget) -> Field:
        self._played = self._played or study.tournament(self.variant, budget)
        return Field.of(study, self._played, self.variant)

    def _matchups(self, budget: Budget) -> Draft:
        study = Matchups(self.conditions, self.choice, whole_tables=True)
        fought = self._field(study, budget)
        leads = list(of_matchups(fought))
        return Draft(
            study.told(fought.played, self.variant),
            leads,
            ["island-matchups"],
            foremost=2,
            caution=caution_on_ranking(fought),
            interrupted=fought.played.lacks_second_look,
        )

    def _ratings(self, budget: Budget) -> Draft:
        study = Ratings(self.conditions, self.choice, whole_tables=True)
        fought = self._field(study, budget)
        leads = list(of_ratings(fought))
        result = study.told(fought.played, self.variant)
        too_close = any(row["bounty"] == UNDECIDED for row in result.keys["ratings"])
        return Draft(result, leads, ["island-bounties"], foremost=4, too_close=too_close)

    def _values(self, budget: Budget) -> Draft:
        """Each thing to price takes time to set up, however few its fights. So a quick report has only the figures."""
        study = Values(None, self.conditions, [FIGURE] if self.quick else KINDS, not self.quick, whole_tables=True)
        result = study.run(self.variant, budget)
        leads = list(of_values(result, self._assumes(), self._is_in_doubt))
        return Draft(result, leads, charts=[], caution=caution_on_values(result, self._is_in_doubt))

    def _rulings(self, budget: Budget) -> Draft:
        untried = f"It was not checked under other {STAND_INS}." if self._is_in_doubt else ""
        study = Matchups(self.conditions, self.choice)
        return rulings_draft(TITLE, study, self.variant, budget, self._assumes(), untried)


def _fights(fighters: int, usual: int, quick: int) -> tuple[int, int]:
    """For each pair, in a whole report and in a quick one."""
    factor = max(1, (_USUAL_FIELD // max(1, fighters - 1)) ** 2)
    return min(usual * factor, _MOST_FIGHTS), min(quick * factor, _MOST_FIGHTS // 4)
