"""What `tune` needs to know of single fights: what is fair, which figures are worth changing, and how to say so."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from islandsim.box.parts import CREWS, PARTS
from islandsim.conditions import Conditions
from islandsim.decks import CARDS
from islandsim.kernel.records import FACES, Rules
from islandsim.phrases import NONE
from islandsim.roster import FIGHTERS
from islandsim.studies.fight.study import Fight
from islandsim.studies.roster.box import box_sheet
from islandsim.studies.roster.sheets import as_sheets
from islandsim.studies.round_robin import RoundRobin
from islandsim.tuning.implied import implied_targets
from islandsim.variant import Variant
from simcore.inputs.settings import NUMBERS, Value, declared_in
from simcore.judging.tuning.levers import Edit, Lever, nearby
from simcore.judging.tuning.tuner import Fault, Tuner
from simcore.result import Table
from simcore.run.budget import Budget
from simcore.stats.samples import Cell
from simcore.words import counted

# Initiative is no lever unless it is asked for: it is the card's price, and sets the strength to aim at.
_FIGURES = ("attack", "defence", "energies")
_ABILITIES = ("ability1", "ability2")
_FEW_FIGHTERS = 2  # with more at fault, a figure changes only modestly, and in the direction that helps
_BOLD, _MODEST = 2, 4  # a number may move by a half of itself, or by a quarter
_AMOUNT = re.compile(r"(?<![\d/])(?<!ability )(?<!steal )(?<!on )\d+(?![\d/])|\d(?=\+)")
_LISTED_FACES = re.compile(r"(?<=on )\d(?:/\d)*(?![\d+/])")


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

    def _fighter(self, setting: str) -> str | None:
        is_a_figure = self.variant.settings.declared[setting].group == FIGHTERS
        return self._fighter_of[setting.rpartition(".")[0]] if is_a_figure else None

    def default_targets(self, budget: Budget) -> tuple[list[str], str]:
        if not isinstance(self.study, RoundRobin | Fight):
            return super().default_targets(budget)
        purpose = "that each card is about as strong as its initiative implies: neither a bargain nor a trap"
        return implied_targets(self.study, self.variant, budget, self.solves_quickly), purpose

    def sensible_levers(self, faults: Sequence[Fault]) -> list[Lever]:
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
        return self.fighters_levers(sides) or self.numbers_of(declared_in(Rules))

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
        lever = Lever.of(self.variant.settings, name, self._values(name, _MODEST))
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
        if figure in _ABILITIES:
            return [*_other_numbers(str(settings[name]), part), settings.declared[name].default]
        values = nearby(settings, name, _reach(int(settings[name]), part) if figure in _FIGURES else None)
        if figure == "defence":  # no die reaches a higher one
            return [each for each in values if int(each) <= max(FACES, int(settings.declared[name].default))]
        return values

    @property
    def other_way(self) -> str:
        return "A card that stays too strong or too weak can have its price changed instead: its initiative."

    def touches(self, name: str, cell: Cell) -> bool:
        fighter, fighting = self._fighter(name), _fighting(cell)
        return fighter is None or not fighting or fighter in fighting

    @property
    def solves_quickly(self) -> bool:
        return self._conditions is not None and self._conditions.cards == NONE and not self._conditions.hands

    def sheets(self, changed: Variant, edits: Sequence[Edit]) -> list[Table]:
        """With each other sheet that is not the bundled one, since a proposal's files are read together."""
        groups = [FIGHTERS, CARDS, *(part.title for part in PARTS)]
        edited = {changed.settings.declared[edit.name].group for edit in edits}.intersection(groups)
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


def _other_numbers(ability: str, part: int) -> Iterator[str]:
    """The ability with one number a little higher or lower, or with one face more or fewer in a list."""
    for found in _AMOUNT.finditer(ability):
        reach = _reach(int(found[0]), part)
        for step in range(-reach, reach + 1):
            yield f"{ability[: found.start()]}{int(found[0]) + step}{ability[found.end() :]}"
    for found in _LISTED_FACES.finditer(ability):
        faces = set(map(int, found[0].split("/")))
        for face in range(1, FACES + 1):
            yield ability[: found.start()] + "/".join(map(str, sorted(faces ^ {face}))) + ability[found.end() :]
