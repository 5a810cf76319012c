"""Story mode and Battle Crews as chapters of a report."""

from collections.abc import Iterator
from dataclasses import dataclass

from islandsim.content.conditions import DEALT, Conditions
from islandsim.content.game_packing import Players
from islandsim.content.variant import Variant
from islandsim.modes.rules import MIN_PLAYERS
from islandsim.studies.battle.study import CREW_MARGIN, Battle
from islandsim.studies.choice import Choice
from islandsim.studies.story.present import EVEN
from islandsim.studies.story.study import STORY_MARGIN, Story
from islandsim.studies.whole_game import WholeGame
from simcore.judging.report import Chapter, Draft, KeyFinding
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, verdict

FEW_STAND_INS = 0.25  # of the figures. A finding that rests on more does not open a report
_TABLES = (2, 4, 6)  # players, in Battle Crews
_CREWS_GUESSES_SCALE = 6  # with fewer games, even the stand-ins that matter most show no clear effect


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
        result = study.run(self.variant, budget)
        leads = self._leads(study, result, _of_story(result))
        charts = ["island-story-chance", "island-story-islands", "island-story-new-world"]
        return Draft(result, list(leads), charts[: 1 if self.quick else None], foremost=4, caution=self._caution)

    def _crews(self, budget: Budget) -> Draft:
        tables = [count for count in _TABLES if count <= max(len(self.variant.box.crews), MIN_PLAYERS)]
        study = Battle(tables, self._playing, tries_guesses=not self.quick, guesses_scale=_CREWS_GUESSES_SCALE)
        result = study.run(self.variant, budget)
        leads = self._leads(study, result, _of_crews(result))
        charts = ["island-crews-wins", "island-crews-fair-shares"]
        return Draft(result, list(leads), charts[: 1 if self.quick else None], foremost=3, caution=self._caution)

    @property
    def _caution(self) -> str:
        given = self.conditions
        if self.choice == Choice() and given.cards == DEALT and given.abilities and not given.hands:
            return ""
        return "Whole games are played with every fighter, ability and card, whatever was chosen for single fights."

    def _leads(self, study: WholeGame, result: Result, fault: str) -> Iterator[KeyFinding]:
        by_sheet, figures = study.stand_ins(self.variant)
        if fault and by_sheet.total() <= FEW_STAND_INS * figures:
            games = (result.keys["playtest"] or {}).get("games")
            playtest = playtests.sentence(result.keys["playtest"])
            yield KeyFinding(fault, study.how_played, result.findings[0], study.mode, (), games, playtest, not by_sheet)


def _of_story(result: Result) -> str:
    chance: Estimate = result.keys["crew_win_rate"]
    side = verdict(chance, EVEN - STORY_MARGIN, EVEN + STORY_MARGIN, among=1).side
    sentence = f"Story mode is {'easy' if side > 0 else 'hard'}: with {result.keys['players']} players, the crew wins"
    return f"{sentence} {chance} of its games." if side else ""


def _of_crews(result: Result) -> str:
    """Of the crew that is furthest from a fair share, as the playtest is."""
    crews, players = result.keys["crews"], result.keys["players"]
    fair = 1 - CREW_MARGIN, 1 + CREW_MARGIN
    if not (off := [crew for crew in crews if verdict(crew["win_ratio"], *fair, among=len(crews)).side]):
        return ""
    crew = max(off, key=lambda crew: abs(crew["win_ratio"].value - 1))
    return (
        f"{crew['name']} is too {'strong' if crew['win_ratio'].value > 1 else 'weak'} in Battle Crews: with {players} "
        f"players it wins {crew['win_rate']} of its games, where {1 / players:.1%} would be fair."
    )
