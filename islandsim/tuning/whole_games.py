"""What `tune` needs to know of Story mode and Battle Crews: the book's numbers, the crews, and the words for both."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from islandsim.abilities import parse_ability
from islandsim.box import parts
from islandsim.box.assumed import own_members
from islandsim.box.content import Crew
from islandsim.box.parts import CREWS, IN_STORY, PARTS
from islandsim.modes.rules import SHARED, declared_rules
from islandsim.studies.whole_game.study import WholeGame
from islandsim.tuning.fights import IslandTuner
from islandsim.variant import Variant
from simcore.inputs.errors import InputError, OptionName
from simcore.inputs.settings import Value
from simcore.judging.tuning.levers import Edit, Lever
from simcore.judging.tuning.tuner import Fault
from simcore.study import Gauge, Study

# Each has a place for its new value, and "(s)" where that value decides the number.
_RULE_WORDS = {
    "game.hand_limit": "a crew may hold {} card(s)",
    "game.starting_cards": "a crew starts with {} card(s) of each deck",
    "game.cards_on_arrival": "reaching an island draws {} card(s)",
    "game.cards_for_a_win": "winning a fight draws {} card(s)",
    "game.base_fights": "a Marine base takes {} fight(s)",
    "game.rescue_fights": "a rescue takes {} fight(s)",
    "story.rounds": "Story mode lasts {} round(s)",
    "story.missions": "the crew starts with {} mission(s)",
    "story.missions_to_win": "the crew wins at once with {} mission(s)",
    "story.wins_for_mission": "a mission takes {} win(s)",
    "story.fights": "each island has {} fight(s)",
    "story.large_crew": "the extra fight begins at {} player(s) in the crew",
    "story.rounds_down": "a beaten character is back after {} round(s)",
    "story.new_world_round": "the New World opens in round {}",
    "story.new_world_islands": "the New World opens after {} island(s)",
    "story.new_world_missions": "entering the New World draws {} mission(s)",
    "crews.missions": "each crew has {} mission(s)",
    "crews.flags_each": "each crew has {} flag(s)",
    "crews.flag_points": "a flag earns {} point(s) a turn",
    "crews.least_free": "leaving a guard needs {} other character(s) free",
    "crews.rounds_down": "a beaten character is back after {} round(s)",
    "crews.event_every": "events come once in {} round(s)",
    "crews.last_event_round": "events end after round {}",
    "crews.colosseum_fights": "the Colosseum takes {} fight(s)",
    "crews.colosseum_points": "the Colosseum gives {} point(s)",
    "crews.davy_back_wait": "a crew waits {} round(s) between Davy Back challenges",
}
_CELL_WORDS = {
    ("square", "log pose"): "the Log Pose deck has {} card(s) for {row}",
    ("island", "characters"): "the characters of {row} are {}",
    ("crew", "size"): "{row} has {} character(s)",
    ("crew", "ship"): "{row} sails {}",
    ("mission", "points"): "the mission {row} is worth {} point(s)",
    ("token", "points"): "a {row} token is worth {} point(s)",
    ("token", "story count"): "Story mode has {} {row} token(s)",
    ("token", "crews count"): "Battle Crews has {} {row} token(s)",
    ("event", "story count"): "Story mode has {} {row} event(s)",
    ("event", "crews count"): "Battle Crews has {} {row} event(s)",
    ("ship", "spaces"): "{row} has room for {} cannonball(s)",
    ("ship", "log pose"): "{row} draws {} Log Pose card(s)",
    ("ship", "rerolls"): "{row} has {} reroll(s)",
    ("ship", "dodges"): "{row} dodges {} cannonball(s)",
    ("ship", "cannonballs"): "{row} fires {} cannonball(s)",
}


def tuner_for(study: Study[Variant], variant: Variant) -> IslandTuner:
    return (WholeGameTuner if isinstance(study, WholeGame) else IslandTuner)(study, variant)


class WholeGameTuner(IslandTuner):
    study: WholeGame
    most_cases = 150

    def sensible_levers(self, faults: Sequence[Fault]) -> list[Lever]:
        """The numbers of this mode; and of each crew at fault, its size and the figures of its known fighters."""
        sides: dict[str, set[int]] = {}
        sizes = []
        for gauge, side in faults:
            for crew in self._crews_behind(gauge):
                for name in filter(self.variant.fighters.__contains__, own_members(crew)):
                    sides.setdefault(name, set()).add(side)
                # The two crews of Story mode are of one size, so neither can change alone.
                if all(crew.name != each.name for each in self.variant.box.story_crews):
                    sizes.append(CREWS.setting(crew.name, parts.SIZE))
        rules = (each.name for each in declared_rules() if each.name.startswith((SHARED, f"{self.study.mode}.")))
        figures = [self._only_helpful(lever, sides) for lever in self.fighters_levers(sides)]
        return [*self.numbers_of(rules), *map(self.lever, dict.fromkeys(sizes)), *figures]

    def asked_levers(self, texts: Iterable[str]) -> tuple[list[Lever], set[str]]:
        """Without those that choose who plays: each crew's figures go by its place among the crews that do."""
        levers, named = super().asked_levers(texts)
        choosing = {CREWS.setting(row, parts.PLAYS_IN) for row in self.variant.box_sheets.rows(CREWS)}
        usable = [lever for lever in levers if lever.name not in choosing]
        if refused := [each.name for each in levers if each.name in choosing and (each.name in named or not usable)]:
            raise InputError(
                OptionName("vary"),
                f" cannot change {refused[0]}, since that decides which crews play. "
                f"To try it, give it to `simulate island compare --study {self.study.mode}` with --change.",
            )
        return usable, named

    def _only_helpful(self, lever: Lever, sides: Mapping[str, set[int]]) -> Lever:
        """A change the wrong way could only help through some quirk of how the players choose."""
        ways = sides[self._fighter_of[lever.name.rpartition(".")[0]]]
        gains = {value: _strength(value) - _strength(lever.now) for value in lever.values}
        return replace(lever, values=tuple(value for value in gains if any(gains[value] * way < 0 for way in ways)))

    def _crews_behind(self, gauge: Gauge) -> Sequence[Crew]:
        """Those whose strength raises it."""
        if self.study.mode == IN_STORY:
            return self.variant.box.story_crews if gauge.metric == "crew_win_rate" else ()
        return [crew for crew in self.variant.box.crews if crew.name in gauge.name[1:]]

    @property
    def other_way(self) -> str:
        advice = f"Stand-ins may be the cause: `simulate {self.study.command}` says which to type in first."
        return advice * bool(self.study.assumed(self.variant))

    def told(self, edit: Edit) -> str:
        words, row = _RULE_WORDS.get(edit.name), ""
        for part in PARTS:
            if part.title == self.variant.settings.declared[edit.name].group:
                row, _, key = edit.name.partition(".")[2].rpartition(".")
                [column] = (figure.column for figure in part.figures if figure.key == key)
                words = _CELL_WORDS.get((part.noun, column), f'the {part.noun} {{row}} has {{}} under "{column}"')
        if words is None:
            return super().told(edit)
        old, new = (f'"{each}"' if isinstance(each, str) else each for each in (edit.old, edit.new))
        return words.replace("(s)", "s" * (new != 1)).format(new, row=row) + f", not {old}"


def _strength(figure: Value) -> int:
    """Only to tell which of two values of one figure is the stronger."""
    if isinstance(figure, int):
        return figure
    ability = parse_ability(figure)
    return sum(ability.damage) + sum(ability.effects.values())
