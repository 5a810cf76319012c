"""What the games of Story mode showed, and the verdicts on it. A case's fields are the keys of its JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from islandsim.studies.ranking import level_with, ranked
from islandsim.studies.whole_game import WholeGameFacts
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, Verdict, mean_of, verdict

EVEN = 0.5
FAIR = (0.4, 0.6)  # chances of the crew
OWN_CHOICE = 0  # of `story.entry_round`
ENOUGH_VISITS = 30  # to rank an island


@dataclass(frozen=True)
class IslandLosses:
    square: str
    island: str
    visits: int
    lost_per_visit: Estimate  # characters beaten by the island's own cards; rescues are not counted

    @property
    def label(self) -> str:
        return self.island if self.square in self.island else f"{self.island} at {self.square}"


@dataclass(frozen=True)
class DeckLosses:
    """To the enemies of Marine ships, tokens and events, in a game."""

    deck: str
    fights: Estimate
    lost: Estimate


@dataclass(frozen=True, kw_only=True)
class StoryCase:
    players: int  # with the Gamemasters. Their number only decides whether the crew is small or large
    large_crew: bool
    games: int
    crew_win_rate: Estimate
    ended_by: Mapping[str, Estimate]
    wins_on_the_count: Estimate  # of the crew's wins
    missions: Estimate
    rounds: Estimate
    fights: Estimate
    rescues: Estimate
    repairs: Estimate
    face_down: Estimate
    in_prison: Estimate
    entered_new_world: Estimate
    missions_by_round: Sequence[Estimate]  # a game that is over keeps its number
    islands: Sequence[IslandLosses]
    enemy_decks: Sequence[DeckLosses]


@dataclass(frozen=True, kw_only=True)
class EntryPlan:
    """The crew enters the New World in a fixed round, or as soon after as it may; or never; or when it likes."""

    entry_round: int
    players: int
    games: int
    crew_win_rate: Estimate
    difference: Estimate  # from the crew's own choice, on the same luck
    entered_new_world: Estimate


@dataclass(frozen=True, kw_only=True)
class StoryFacts(WholeGameFacts):
    cases: Sequence[StoryCase]
    headline: StoryCase
    plans: Sequence[EntryPlan] | None  # its own choice first. Empty if it has no choice, and None if interrupted

    @cached_property
    def balance(self) -> dict[int, Verdict]:
        """The crew's chance against `FAIR`, by players."""
        return {case.players: verdict(case.crew_win_rate, *FAIR, among=len(self.cases)) for case in self.cases}

    @property
    def by_crew_size(self) -> list[list[StoryCase]]:
        """The cases that play by the same rules: those of a small crew, and then those of a large one."""
        sizes = ([case for case in self.cases if case.large_crew == is_large] for is_large in (False, True))
        return [cases for cases in sizes if cases]

    @cached_property
    def other_size(self) -> tuple[list[int], Estimate] | None:
        """The player counts of the size of crew that the headline case has not, and their mean chance."""
        cases = [case for case in self.cases if case.large_crew != self.headline.large_crew]
        if not cases:
            return None
        return [case.players for case in cases], mean_of([case.crew_win_rate for case in cases])

    @cached_property
    def real_games(self) -> int | None:
        """To notice that the headline chance is not even, if it clearly is not."""
        chance = self.headline.crew_win_rate
        return playtests.games_to_notice_rate(chance.value, EVEN) if verdict(chance, EVEN, among=1).side else None

    @cached_property
    def dangers(self) -> dict[str, Estimate]:
        """Characters lost for each visit to an island, the most first."""
        lost = {each.label: each.lost_per_visit for each in self.headline.islands if each.visits >= ENOUGH_VISITS}
        return {island: lost[island] for island in ranked(lost)}

    @cached_property
    def deadliest(self) -> list[str]:
        """The first of `dangers`, and those that cannot be told from it. Empty if that is all of them."""
        level = level_with(next(iter(self.dangers)), self.dangers) if self.dangers else []
        return level if len(level) < len(self.dangers) else []

    @cached_property
    def plan_sides(self) -> dict[int, int]:
        """By entry round: 1 if that fixed plan clearly beats the crew's own choice, -1 if it is clearly worse."""
        fixed = (self.plans or ())[1:]
        return {plan.entry_round: verdict(plan.difference, among=len(fixed)).side for plan in fixed}
