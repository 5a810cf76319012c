"""Adventure Island's part of a report: its chapters, and the findings that may be headlines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from islandsim.content.assumptions import assumed_damage_abilities
from islandsim.content.conditions import Conditions
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.studies.choice import Choice
from islandsim.studies.fight_words import GUESSED_ABILITIES, OTHER_GUESSES, percent, what_is_guessed
from islandsim.studies.matchups.measure import ONE_SIDED, MatchupFacts, OneSided, matchup_facts, stands_out
from islandsim.studies.matchups.present import about_one_sided, about_the_gap, about_the_strongest, share_of_pairs
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.ratings.expansion import Judged, as_a_whole, side_of
from islandsim.studies.ratings.measure import BARGAIN, FAIR, TRAP, UNDECIDED, RatingFacts, rating_facts
from islandsim.studies.ratings.present import ALL_FAIR, about_card, shown_cards
from islandsim.studies.ratings.study import Ratings
from islandsim.studies.round_robin import RoundRobin, Tournament, TournamentFacts
from islandsim.studies.values.changes import FIGURE, KINDS
from islandsim.studies.values.measure import MOST_NAMED, PriceList, harmful
from islandsim.studies.values.present import about_harm, size
from islandsim.studies.values.study import Values
from islandsim.studies.whole_game_chapters import WholeGames
from simcore.judging.report import Chapter, Draft, KeyFinding, Outline, rulings_draft
from simcore.result import NextStep
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.stats.estimates import Estimate
from simcore.words import listed

TITLE = "Adventure Island"
_USUAL_FIELD = 37  # opponents. A smaller roster has fewer pairs, and so can afford more fights for each
_MOST_FIGHTS = 20_000
_MOST_FOR_RULINGS = 60
_UNCHECKED = "It was not checked with other guesses."


@dataclass
class Chapters:
    variant: Variant
    conditions: Conditions = field(default_factory=Conditions)
    choice: Choice = field(default_factory=Choice)
    quick: bool = False
    _played: Tournament | None = None  # by the matchups, for the ratings too

    def outline(self) -> Outline:
        chosen, everyone = len(self.choice.names(self.variant)), len(self.variant.fighters)
        chapters = [
            Chapter("matchups", self._matchups, 10, "island", *_fights(chosen, 5000, 300), cost=4, opens=True),
            Chapter("ratings", self._ratings, 50, "island", *_fights(chosen, 5000, 300), cost=1),
            Chapter("values", self._values, 60, "island", *_fights(everyone, 40, 20), cost=14, share=1 / 100),
            *WholeGames(self.variant, self.conditions, self.choice, self.quick).chapters(),
            Chapter("rulings", self._rulings, 91, "island", *_fights(chosen, 500, 40), cost=4, share=1 / 10),
        ]
        changes, caution = self.variant.settings.told_changes(), what_is_guessed(self.variant, self._combatants())
        return Outline("island", TITLE, chapters, "ratings", self._assumes(), changes, caution)

    def _combatants(self) -> list[Combatant]:
        return self.conditions.combatants(self.variant, self.choice.names(self.variant))

    def _assumes(self) -> str:
        return _what_is_assumed(self.variant, self._combatants())

    @property
    def _is_in_doubt(self) -> bool:
        return self.conditions.abilities and bool(assumed_damage_abilities(self.variant))

    def _tournament(self, study: RoundRobin, budget: Budget) -> Tournament:
        if not self._played or self._played.standings.names != study.choice.names(self.variant):
            self._played = study.tournament(self.variant, budget)
        return self._played

    def _matchups(self, budget: Budget) -> Draft:
        study = Matchups(self.conditions, self.choice)
        facts = matchup_facts(self._tournament(study, budget))
        findings, stopped = list(of_matchups(facts)), facts.played.was_interrupted
        return Draft(
            study.result_of(facts),
            findings,
            charts=["island-expansion" if facts.played.standings.is_of_expansion else "island-matchups"],
            interrupted=stopped,
        )

    def _ratings(self, budget: Budget) -> Draft:
        study = Ratings(self.conditions, self.choice)
        facts = rating_facts(self._tournament(study, budget))
        findings, too_close = list(of_ratings(facts)), bool(facts.rated.judged(UNDECIDED))
        return Draft(study.result_of(facts), findings, charts=["island-bounties"], too_close=too_close)

    def _values(self, budget: Budget) -> Draft:
        """Each thing to price takes time to set up, however few its fights. So a quick report has only the figures."""
        study = Values(None, self.conditions, [FIGURE] if self.quick else KINDS, checks_stand_ins=not self.quick)
        facts = study.measure(self.variant, budget)
        return Draft(study.result_of(facts), list(of_values(facts)), charts=[])

    def _rulings(self, budget: Budget) -> Draft:
        """Every pair plays under every reading, so some fighters from all over a large roster stand for the rest."""
        untried, names = _UNCHECKED if self._is_in_doubt else "", self.choice.names(self.variant)
        if len(names) <= _MOST_FOR_RULINGS:
            study = Matchups(self.conditions, self.choice)
            return rulings_draft(TITLE, study, self.variant, budget, self._assumes(), untried)
        names.sort(key=lambda name: self.variant.fighters[name][0].initiative)
        some = [names[place * len(names) // _MOST_FOR_RULINGS] for place in range(_MOST_FOR_RULINGS)]
        conditions = self.conditions.among(self.variant, some)
        study, only = Matchups(conditions, Choice(only=some)), {"only": [",".join(some)], "crew": None}
        draft = rulings_draft(TITLE, study, self.variant, budget, self._assumes(), untried, **only)
        return replace(draft, caution=f"The rules were tried with {len(some)} of your {len(names):,} fighters.")


def _fights(fighters: int, usual: int, quick: int) -> tuple[int, int]:
    """For each pair, in a whole report and in a quick one."""
    factor = max(1, (_USUAL_FIELD // max(1, fighters - 1)) ** 2)
    return min(usual * factor, _MOST_FIGHTS), min(quick * factor, _MOST_FIGHTS // 4)


def of_matchups(facts: MatchupFacts) -> Iterator[KeyFinding]:
    """Too many one-sided pairs, and a fighter who stands above the rest."""
    played, top = facts.played, facts.strongest[0]
    if played.standings.is_of_expansion and top not in played.standings.added:
        return
    if facts.one_sided.are_many and facts.one_sided.pairs > 1:
        advice = "" if facts.are_all_level else about_the_gap(facts)
        sentence = f"{advice} {about_one_sided(facts.one_sided)}".strip()
        finding = _finding(facts, "matchups", sentence, share_of_pairs(facts.one_sided))
        shows = {guess: OneSided.among(other).are_many for guess, other in played.by_stand_in.items()}
        games = playtests.games_to_notice_rate(ONE_SIDED, 0.5)
        yield _checked(finding, shows, played.was_interrupted, games, "between one such pair")
    if stands_out(top, played.standings) and not facts.are_all_level:
        wins = played.standings.strength[top]
        finding = _finding(facts, "matchups", about_the_strongest(facts), percent(wins), top)
        shows = {guess: stands_out(top, other) for guess, other in played.by_stand_in.items()}
        games = playtests.games_to_notice_rate(wins.value, 0.5)
        yield _checked(finding, shows, played.was_interrupted, games, f"with {top} in each")


def of_ratings(facts: RatingFacts) -> Iterator[KeyFinding]:
    """The clearest card that is too strong for its initiative, and the clearest that is too weak."""
    rated, stopped, shown = facts.rated, facts.played.was_interrupted, shown_cards(facts)

    def about(name: str) -> KeyFinding:
        finding = _finding(facts, "ratings", about_card(rated, name), percent(rated.score[name]), name)
        games = playtests.games_to_notice_rate(rated.score[name].value, rated.suggested[name])
        return _checked(finding, facts.holds(name), stopped, games, f"with {name} in each")

    for bounty in (BARGAIN, TRAP):
        if names := [name for name in rated.judged(bounty) if name in shown]:
            yield min(map(about, names), key=lambda each: each.rank)
    if rated.standings.is_of_expansion and rated.can_judge:
        judged = Judged.of(facts)
        shows = {guess: side_of(other) == judged.side for guess, other in facts.by_stand_in.items()}
        finding = _finding(facts, "ratings", as_a_whole(judged), percent(judged.wins))
        yield replace(_checked(finding, shows, stopped, None, ""), is_fault=bool(judged.side))
    elif set(rated.bounty.values()) == {FAIR} and any(rate.value for rate in rated.standings.wins.values()):
        shows = {guess: set(other.bounty.values()) == {FAIR} for guess, other in facts.by_stand_in.items()}
        yield replace(_checked(_finding(facts, "ratings", ALL_FAIR, "fair"), shows, stopped, None, ""), is_fault=False)


def of_values(facts: PriceList) -> Iterator[KeyFinding]:
    """Whatever is meant to help a fighter, and harms them."""
    for price in harmful(facts.prices)[:MOST_NAMED]:
        shows = {guess: each.is_clear and each.worth.value < 0 for guess, each in facts.under_stand_ins(price).items()}
        less, more = (Estimate.known(0.5 + side * price.worth.value / 2, is_rate=True) for side in (1, -1))
        games = playtests.games_to_tell_apart(less, more, 0)  # near an even fight, where it is hardest
        owners = price.fighters if len(price.fighters) == 1 else []
        finding = _finding(facts, "values", about_harm(price, None), size(price), *owners)
        is_unchecked = facts.is_unchecked or (bool(facts.by_stand_in) and not shows)
        yield _checked(finding, shows, is_unchecked, games, "half of them without it")


def _finding(facts: TournamentFacts | PriceList, command: str, sentence: str, figure: str, *names: str) -> KeyFinding:
    """With the command that plays the same fights."""
    combatants = facts.combatants if isinstance(facts, PriceList) else facts.played.standings.combatants
    amount = {"precision": facts.budget.precision} if facts.budget.precision else {"games": facts.budget.games}
    assumes = _what_is_assumed(facts.variant, combatants)
    return KeyFinding(
        sentence=sentence, holds="", assumes=assumes, names=names, figure=figure, step=NextStep(command, amount)
    )


def _checked(
    finding: KeyFinding, shows: Mapping[str, bool], is_unchecked: bool, games: int | None, of: str
) -> KeyFinding:
    """`shows` says whether each other stand-in bears it out. It would take `games` real fights, `of` some kind."""
    holds = "It holds with other guesses too." if shows else ""
    if is_unchecked:
        holds = _UNCHECKED
    elif others := [OTHER_GUESSES[guess] for guess in shows if not shows[guess]]:
        holds = f"It may not hold if {GUESSED_ABILITIES} are {listed(others, 'or')}."
    is_firm = all(shows.values()) and not is_unchecked
    return replace(finding, holds=holds, is_firm=is_firm, games=games, playtest=playtests.told(games, "fight", of))


def _what_is_assumed(variant: Variant, combatants: Sequence[Combatant]) -> str:
    """What any finding about these fighters assumes."""
    guessed = what_is_guessed(variant, combatants) or "No figure is a guess."
    if all(combatant.hand == () for combatant in combatants):
        return f"{guessed} No cards are played."
    return f'{guessed} Cards are played the "{combatants[0].card_play}" way.'
