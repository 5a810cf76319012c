"""What `tune` needs to know of Adventure Island: what is fair, which figures are worth changing, and their words."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from islandsim.content.abilities import parse_ability, parse_card
from islandsim.content.assumptions import own_members
from islandsim.content.box import parts
from islandsim.content.box.components import Crew
from islandsim.content.box.parts import CREWS, IN_STORY, PARTS
from islandsim.content.cells import NONE
from islandsim.content.conditions import Conditions
from islandsim.content.decks import CARDS, card_label
from islandsim.content.own_sheets import own_files
from islandsim.content.packing import Combatant
from islandsim.content.roster import FIGHTERS, crews_named
from islandsim.content.variant import Variant
from islandsim.fights.records import FACES, Rules
from islandsim.modes.rules import SHARED, declared_rules
from islandsim.studies.choice import Choice, lacks_printed
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.pairs import is_quick_to_solve
from islandsim.studies.ratings.measure import FAIR_WITHIN, Rated
from islandsim.studies.roster import as_sheets, box_sheet
from islandsim.studies.round_robin import RoundRobin, Standings, field_among
from islandsim.studies.whole_game import WholeGame
from simcore.inputs.errors import InputError, OptionName
from simcore.inputs.settings import NUMBERS, Value, declared_in
from simcore.judging.tune.levers import Edit, Lever, OffTarget, Tuner, nearby
from simcore.result import Table
from simcore.run.budget import Budget, TooLargeError
from simcore.stats.ratings import DOUBLING
from simcore.stats.samples import Cell
from simcore.study import Gauge, Study
from simcore.words import counted

# Initiative is no lever unless it is asked for: it is the card's price, and sets the strength to aim at.
_FIGURES = ("attack", "defence", "energies")
_ABILITIES = ("ability1", "ability2")
_OF_A_CARD = ("count", "effect")
_FEW_FIGHTERS = 2  # with more at fault, a figure changes only modestly, and in the direction that helps
_BOLD, _MODEST = 2, 4  # a number may move by a half of itself, or by a quarter
_AMOUNT = re.compile(r"(?<![\w/])(?<!ability )(?<!steal )(?<!on )\d+(?![\d/s])|\d(?=\+(?!\d))")
_LISTED_FACES = re.compile(r"(?<=on )\d(?:/\d)*(?![\w+/]| of)")


class IslandTuner(Tuner[Variant]):
    game = "Adventure Island"
    most_cases = 12_000

    @cached_property
    def _conditions(self) -> Conditions | None:
        """Of a study whose cells are single fights."""
        return self.study.conditions if isinstance(self.study, RoundRobin | Fight) else None

    @cached_property
    def _fighter_of(self) -> dict[str, str]:
        """By the label of each form."""
        return {label: name for name, labels in self.variant.roster.labels.items() for label in labels}

    @cached_property
    def _added(self) -> Sequence[str]:
        return self.variant.expansion.fighters

    def _fighter(self, setting: str) -> str | None:
        is_a_figure = self.variant.settings.declared[setting].group == FIGHTERS
        return self._fighter_of[setting.rpartition(".")[0]] if is_a_figure else None

    def default_targets(self, budget: Budget) -> tuple[list[str], str]:
        if not isinstance(self.study, RoundRobin | Fight):
            return super().default_targets(budget)
        if self.variant.expansion.cards and not self._added:
            raise InputError(
                "A card of the decks has no initiative to aim at. `simulate island values` prices yours; or give ",
                OptionName("targets"),
                ".",
            )
        purpose = f"that each {'added ' * bool(self._added)}card is about as strong as its initiative suggests"
        return _implied_targets(self.study, self.variant, budget), purpose

    def sensible_levers(self, faults: Sequence[OffTarget]) -> list[Lever]:
        """The figures of the fighters whom a fault names, or else of those who fight in its cells."""
        cells = self.study.cells(self.variant)
        sides: dict[str, set[int]] = {}  # 1 if the fighter may need to be weaker, and -1 if stronger
        for gauge, side in faults:
            named = [name for name in gauge.name[1:] if name in self.variant.fighters]
            if named and not isinstance(self.study, Fight):
                ways = list(zip(named, (side, -side), strict=False))
            else:
                ways = [(name, way) for at, _ in gauge.sources for name in _fighting(cells[at]) for way in (1, -1)]
            for name, way in ways:
                sides.setdefault(name, set()).add(way)
        if self.variant.expansion.sheets:
            return self.added_levers(sides)
        return self.fighters_levers(sides) or self.numbers_of(declared_in(Rules))

    def added_levers(self, sides: Mapping[str, set[int]]) -> list[Lever]:
        """Of the added fighters at fault; failing those, of the whole expansion. Nothing printed can be changed."""
        if own := {name: ways for name, ways in sides.items() if name in self._added}:
            return self.fighters_levers(own)
        cards = [f"{card_label(name)}.{figure}" for name in self.variant.expansion.cards for figure in _OF_A_CARD]
        return [*self.fighters_levers({name: {1, -1} for name in self._added}), *map(self.lever, cards)]

    def numbers_of(self, rules: Iterable[str]) -> list[Lever]:
        settings = map(self.variant.settings.declared.__getitem__, rules)
        return [self.lever(each.name) for each in settings if each.group == NUMBERS and type(each.default) is int]

    def fighters_levers(self, sides: Mapping[str, set[int]]) -> list[Lever]:
        figures = [*_FIGURES, *(_ABILITIES if self._conditions is None or self._conditions.abilities else ())]
        return [
            self._modest_lever(f"{label}.{figure}", ways)
            if len(sides) > _FEW_FIGHTERS
            else self.lever(f"{label}.{figure}")
            for name, ways in sides.items()
            for label, figure in itertools.product(self.variant.roster.labels[name], figures)
        ]

    def _modest_lever(self, name: str, sides: set[int]) -> Lever:
        """More of any figure makes a fighter stronger. None goes beyond what some card has already."""
        lever = Lever.of(self.variant.settings, name, self._values(name, _BOLD if self._added else _MODEST))
        if isinstance(now := lever.now, str):
            return lever
        figure, declared = name.rpartition(".")[2], self.variant.settings.declared
        printed = [int(declared[f"{label}.{figure}"].default) for label in self._fighter_of]
        usual = [each for each in map(int, lever.values) if min(printed) <= each <= max(printed)]
        return replace(lever, values=tuple(each for each in usual if (1 if each < now else -1) in sides))

    def sensible_values(self, name: str) -> Iterable[Value]:
        return self._values(name, _BOLD)

    def _values(self, name: str, part: int) -> list[Value]:
        settings, figure = self.variant.settings, name.rpartition(".")[2]
        if figure in (*_ABILITIES, "effect") and settings.declared[name].group in (FIGHTERS, CARDS):
            parse = parse_card if figure == "effect" else parse_ability
            crews = crews_named(parse(str(settings[name])).rules)
            return [*_other_numbers(str(settings[name]), crews, part), settings.declared[name].default]
        values = nearby(settings, name, _reach(int(settings[name]), part) if figure in _FIGURES else None)
        if figure == "defence":  # no die reaches a higher one
            return [each for each in values if int(each) <= max(FACES, int(settings.declared[name].default))]
        return values

    @property
    def other_way(self) -> str:
        return "If a card stays too strong or too weak, change its initiative to match."

    def touches(self, name: str, cell: Cell) -> bool:
        fighter, fighting = self._fighter(name), _fighting(cell)
        return fighter is None or not fighting or fighter in fighting

    @cached_property
    def solves_quickly(self) -> bool:
        return isinstance(self.study, RoundRobin | Fight) and _solves_quickly(self.study, self.variant)

    def own_files(self, changed: Variant) -> dict[str, bytes]:
        return own_files(changed)

    def sheets(self, changed: Variant, edits: Sequence[Edit]) -> list[Table]:
        """With each other sheet that is not the bundled one, since a proposal's files are read together."""
        groups = [FIGHTERS, CARDS, *(part.title for part in PARTS)]
        printed = (edit for edit in edits if edit.owner not in changed.expansion.rows)
        edited = {changed.settings.declared[edit.name].group for edit in printed}.intersection(groups)
        if not edited:
            return []
        usual, own = _cells(Variant.read()), _cells(changed)
        differing = {group for group in groups if own[group] != usual[group]}
        if not (changed.box_sheets.is_own(CREWS) or own[CREWS.title].keys() & changed.settings.changes.keys()):
            differing.discard(CREWS.title)  # it only follows the roster
        edited |= differing
        sheets = [*as_sheets(changed), *(box_sheet(changed, part) for part in PARTS)]
        return [sheet for group, sheet in zip(groups, sheets, strict=True) if group in edited]

    def told(self, edit: Edit) -> str:
        label, _, figure = edit.name.rpartition(".")
        fighter = self._fighter(edit.name)
        if fighter is None:
            if figure == "count":
                copies = counted(int(edit.new), "copy", "copies")
                return f"the decks hold {copies} of {label.partition('.')[2]}, not {edit.old}"
            if figure == "effect" and self.variant.settings.declared[edit.name].group == CARDS:
                return f'{label.partition(".")[2]} says "{edit.new}", not "{edit.old}"'
            return super().told(edit)
        who = fighter if label == fighter else f"{fighter}'s {label.rpartition('@')[2]} form"
        if label == fighter and len(self.variant.roster.labels[fighter]) > 1:
            who = f"{fighter}'s base form"
        match figure:
            case "attack":
                return f"{who} rolls {counted(int(edit.new), 'die', 'dice')}, not {edit.old}"
            case "energies":
                return f"{who} has {counted(int(edit.new), 'energy', 'energies')}, not {edit.old}"
            case "transformation":
                return f"{who} comes on {edit.new}+, not {edit.old}+"
            case "ability1" | "ability2":
                return f'{who} has "{edit.new}", not "{edit.old}"'
        return f"{who} has {figure} {edit.new}, not {edit.old}"


def _cells(variant: Variant) -> dict[str, dict[str, Value]]:
    """By sheet, then by setting."""
    cells: dict[str, dict[str, Value]] = defaultdict(dict)
    for name, setting in variant.settings.declared.items():
        cells[setting.group][name] = variant.marked(name)
    return cells


def _fighting(cell: Cell) -> list[str]:
    return [cell.labels[side] for side in ("first", "second") if side in cell.labels]


def _reach(number: int, part: int) -> int:
    return max(1, (number + 1) // part)


def _other_numbers(ability: str, crews: Sequence[str], part: int) -> Iterator[str]:
    """The ability with one number a little higher or lower, or with one face more or fewer in a list."""
    ability = ability.replace("once per", "1 times per")
    names = [range(*found.span()) for crew in crews for found in re.finditer(re.escape(crew), ability)]
    for found in _AMOUNT.finditer(ability):
        if any(found.start() in name for name in names):
            continue
        reach = _reach(int(found[0]), part)
        for step in range(-min(reach, int(found[0])), reach + 1):
            yield f"{ability[: found.start()]}{int(found[0]) + step}{ability[found.end() :]}"
    for found in _LISTED_FACES.finditer(ability):
        faces = set(map(int, found[0].split("/")))
        for face in range(1, FACES + 1):
            yield ability[: found.start()] + "/".join(map(str, sorted(faces ^ {face}))) + ability[found.end() :]


_FIGHTS = 2000  # for each pair, at most: the line rests on every pair, so it needs few of each
_LEEWAY = 0.06  # of a win rate, at least: near 0 or 100%, a wide gap in rating is one that no table would feel
_FEWEST = 3  # cards, for a line through them to mean anything


def _solves_quickly(study: RoundRobin | Fight, variant: Variant) -> bool:
    if study.conditions.cards != NONE or study.conditions.hands:
        return False
    names = {name for cell in study.cells(variant) for name in _fighting(cell)}
    return all(is_quick_to_solve(variant, Combatant(name, abilities=study.conditions.abilities)) for name in names)


def _implied_targets(study: RoundRobin | Fight, variant: Variant, budget: Budget) -> list[str]:
    """A target for each fighter: the win rates at which `ratings` would call its initiative fair.

    The line of rating on initiative is fitted to the chosen fighters if they are enough, or else to the whole roster.
    """
    if isinstance(study, Fight):
        names = field = [variant.fighter_named(name) for name in (study.fighter, study.opponent)]
    else:
        names = study.choice.names(variant)
        field = Choice(only=study.against).names(variant) if study.against else field_among(names, variant)
    among_themselves = isinstance(study, RoundRobin) and len(names) >= _FEWEST and not lacks_printed(names, variant)
    choice = study.choice if isinstance(study, RoundRobin) and among_themselves else Choice()
    rated = None
    if len(set(names)) > 1:
        rated = _rated(Matchups(replace(study.conditions, wounds=()), choice, False), variant, budget)
    if rated is None or not rated.can_judge:
        raise InputError(
            "To tell what strength an initiative suggests takes two different fighters, from a roster of at least "
            f'three. Give a target, such as "win_rate.{names[0]}=45%..55%".'
        )
    return [
        _target(rated, name, others, among_themselves)
        for name in [each for each in names if each in variant.expansion.fighters] or names
        if (others := [other for other in field if other != name])
    ]


def _rated(study: Matchups, variant: Variant, budget: Budget) -> Rated:
    played = replace(budget, games=min(budget.games or _FIGHTS, _FIGHTS), precision=None, exact=False)
    solved = replace(played, games=None, exact=True)
    try:
        measured = study.sample([variant], solved if _solves_quickly(study, variant) else played)
    except TooLargeError:
        measured = study.sample([variant], played)
    if measured.partial:
        raise KeyboardInterrupt
    return Rated(variant, Standings(variant, study.combatants(variant), measured.samples[0]))


def _target(rated: Rated, name: str, others: Sequence[str], as_they_are: bool) -> str:
    """Against opponents as they are, or as their own initiative implies."""

    def fair(fighter: str) -> float:
        return rated.rating[fighter].value - rated.excess[fighter].value

    opponents = np.array([rated.rating[other].value if as_they_are else fair(other) for other in others])

    def wins(rating: float) -> float:
        return float(expit((rating - opponents) * math.log(2) / DOUBLING).mean())

    # Ratings know nothing of draws, or of who suits whom.
    seen = float(np.mean([rated.standings.wins[name, other].value for other in others]))
    offset = seen - wins(rated.rating[name].value) if as_they_are else 0.0
    low, middle, high = (wins(fair(name) + way * FAIR_WITHIN) + offset for way in (-1, 0, 1))
    low, high = np.clip([min(low, middle - _LEEWAY), max(high, middle + _LEEWAY)], 0, 1).tolist()
    return f"win_rate.{name}={math.floor(1000 * low) / 10:g}%..{math.ceil(1000 * high) / 10:g}%"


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

    def sensible_levers(self, faults: Sequence[OffTarget]) -> list[Lever]:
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
        if self.variant.expansion.sheets:
            return self.added_levers(sides)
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
                option="vary",
            )
        return usable, named

    def _only_helpful(self, lever: Lever, sides: Mapping[str, set[int]]) -> Lever:
        """A change the wrong way could only help through some quirk of how the players choose."""
        ways = sides[self._fighter_of[lever.name.rpartition(".")[0]]]
        if isinstance(lever.now, str) and not parse_ability(lever.now).is_plain:
            return lever  # a higher number there may help or harm
        gains = {value: _strength(value) - _strength(lever.now) for value in lever.values}
        return replace(lever, values=tuple(value for value in gains if any(gains[value] * way < 0 for way in ways)))

    def _crews_behind(self, gauge: Gauge) -> Sequence[Crew]:
        """Those whose strength raises it."""
        if self.study.mode == IN_STORY:
            return self.variant.box.story_crews if gauge.metric == "crew_win_rate" else ()
        return [crew for crew in self.variant.box.crews if crew.name in gauge.name[1:]]

    @property
    def other_way(self) -> str:
        advice = f"Our guesses may be the cause: `simulate {self.study.command}` says which matter most."
        return advice if self.study.assumed(self.variant) else ""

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
        return words.replace("(s)", "" if new == 1 else "s").format(new, row=row) + f", not {old}"


def _strength(figure: Value) -> int:
    """Only to tell which of two values of one figure is the stronger."""
    if isinstance(figure, int):
        return figure
    ability = parse_ability(figure)
    return sum(ability.damage) + sum(ability.effects.values())
