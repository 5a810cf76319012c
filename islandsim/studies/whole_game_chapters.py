"""Story mode and Battle Crews as chapters of a report."""

from dataclasses import dataclass
from typing import Any

from islandsim.content.conditions import DEALT, Conditions
from islandsim.content.game_packing import Players
from islandsim.content.variant import Variant
from islandsim.modes.rules import MIN_PLAYERS
from islandsim.studies.battle import present as battle_words
from islandsim.studies.battle.study import Battle
from islandsim.studies.choice import Choice
from islandsim.studies.sensitivity.present import how_many
from islandsim.studies.story import present as story_words
from islandsim.studies.story.study import Story
from islandsim.studies.whole_game import WholeGame, WholeGameFacts
from simcore.judging.report import Chapter, Draft, KeyFinding
from simcore.result import NextStep
from simcore.run.budget import Budget
from simcore.stats import playtests

_TABLES = (2, 4, 6)  # players, in Battle Crews
_CREWS_GUESSES_SCALE = 6  # with fewer games, even the guesses that matter most show no clear effect


@dataclass(frozen=True)
class WholeGames:
    variant: Variant
    conditions: Conditions
    choice: Choice
    quick: bool

    def chapters(self) -> list[Chapter]:
        return [
            Chapter("story", self._story, 70, "island", 6000, 600, cost=4, called="Story games", is_extra=True),
            Chapter("crews", self._crews, 80, "island", 1600, 300, cost=4, called="Battle Crews", is_extra=True),
        ]

    @property
    def _playing(self) -> Players:
        return Players(card_play=self.conditions.card_play)

    def _story(self, budget: Budget) -> Draft:
        study = Story(playing=self._playing, tries_guesses=not self.quick)
        facts = study.measure(self.variant, budget)
        case = {"players": [case.players for case in facts.cases]}
        leads = _leads(study, facts, story_words.fault(facts), facts.real_games, case)
        charts = ["island-story-chance", "island-story-islands", "island-story-new-world"]
        return Draft(study.result_of(facts), leads, charts[: 1 if self.quick else None], caution=self._caution)

    def _crews(self, budget: Budget) -> Draft:
        tables = [count for count in _TABLES if count <= max(len(self.variant.box.crews), MIN_PLAYERS)]
        study = Battle(tables, self._playing, tries_guesses=not self.quick, guesses_scale=_CREWS_GUESSES_SCALE)
        facts = study.measure(self.variant, budget)
        case = {"players": [facts.headline.players], "rounds": [facts.headline.rounds]}
        leads = _leads(study, facts, battle_words.fault(facts), facts.playtest[1] if facts.playtest else None, case)
        charts = ["island-crews-wins", "island-crews-fair-shares"]
        return Draft(study.result_of(facts), leads, charts[: 1 if self.quick else None], caution=self._caution)

    @property
    def _caution(self) -> str:
        given = self.conditions
        if self.choice == Choice() and given.cards == DEALT and given.abilities and not given.hands:
            return ""
        return "Whole games are played with every fighter, ability and card, whatever was chosen for single fights."


def _leads(
    study: WholeGame, facts: WholeGameFacts, fault: tuple[str, str] | None, games: int | None, case: dict[str, Any]
) -> list[KeyFinding]:
    """The fault as a headline, unless too much is guessed. `games` are the real ones that would show it."""
    if fault is None or facts.guessed.is_too_much:
        return []
    sentence, figure = fault
    amount = {"games": facts.budget.games, "precision": facts.budget.precision}
    finding = KeyFinding(
        sentence,
        holds=study.how_played,
        assumes=f"{how_many(facts.guessed)}." if facts.guessed.count else "No figure is a guess.",
        games=games,
        playtest=playtests.told(games),
        is_firm=not facts.guessed.count,
        figure=figure,
        step=NextStep(study.mode, {**case, "bots": None, **amount}),
    )
    return [finding]
