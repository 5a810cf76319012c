"""What a game tells the search. As it stands, it serves any study that is tuned by its rule numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from simcore.inputs.errors import InputError, OptionName
from simcore.inputs.names import fold
from simcore.inputs.settings import NUMBERS, Value, shown
from simcore.judging.tuning.levers import Edit, Lever, Plan, changes_of, nearby, values_in
from simcore.result import Table
from simcore.run.budget import Budget
from simcore.stats.samples import Cell
from simcore.study import Gauge, Study, V
from simcore.words import quoted

Fault = tuple[Gauge, int]  # one that is not safely in range: 1 if it is high, -1 if it is low


@dataclass(frozen=True)
class Tuner(Generic[V]):
    study: Study[V]
    variant: V

    game: ClassVar[str] = "The game"
    # All plans of one length are tried if they come to no more cells than this. It goes by what a cell costs to play.
    most_cases: ClassVar[int] = 700

    def default_targets(self, budget: Budget) -> tuple[list[str], str]:
        """As a designer would type them, and in a few words."""
        if targets := self.study.usual_targets(self.variant):
            return targets, ""
        raise InputError(
            f"`{self.study.command}` has no usual target. Give one, such as ",
            OptionName("targets"),
            f' "{self.study.gauges(self.variant)[0].metric}=LOW..HIGH".',
        )

    def sensible_levers(self, faults: Sequence[Fault]) -> list[Lever]:
        declared = self.variant.settings.declared.values()
        return [self.lever(each.name) for each in declared if each.group == NUMBERS and type(each.default) is int]

    def sensible_values(self, name: str) -> Iterable[Value]:
        return nearby(self.variant.settings, name)

    def changed(self, plan: Plan) -> V:
        """The game with those edits. Raises `InputError` if it does not allow them."""
        return self.variant.changed(changes_of(plan))

    def told(self, edit: Edit) -> str:
        """In the game's words, to stand inside a sentence."""
        return f"{edit.name} is {shown(edit.new)}, not {shown(edit.old)}"

    @property
    def other_way(self) -> str:
        """What else to try, if no change meets the default targets."""
        return ""

    def caveats(self, changed: V, aimed_at: Sequence[Gauge]) -> list[str]:
        return self.study.caveats(changed)

    def touches(self, name: str, cell: Cell) -> bool:
        """Whether that setting can change the games of that cell."""
        return True

    @property
    def searching(self) -> Study[V]:
        """The study as the search plays it, if that can be cheaper than the confirmation."""
        return self.study

    @property
    def solves_quickly(self) -> bool:
        """Whether exact odds are faster than playing."""
        return False

    def sheets(self, changed: V, edits: Sequence[Edit]) -> list[Table]:
        """The designer's sheets as they would be after the edits, if the edits are in them."""
        return []

    def lever(self, name: str) -> Lever:
        return Lever.of(self.variant.settings, name, self.sensible_values(name))

    def is_assumed(self, name: str) -> bool:
        return self.variant.settings.declared[name].assumed and name not in self.variant.settings.changes

    def asked_levers(self, texts: Iterable[str]) -> tuple[list[Lever], set[str]]:
        """From `NAME=LOW..HIGH` or `NAME`, where `*.attack` is everyone's; and the settings that were named in full."""
        settings = self.variant.settings
        values: dict[str, list[Value]] = {}
        named = set()
        for text in texts:
            try:
                pattern, span = self._split(text)
                names = self._matching(pattern)
                for name in names or [settings.find(pattern).name]:
                    given = values_in(span, settings.declared[name], settings[name]) if span else None
                    values.setdefault(name, []).extend(given or self.sensible_values(name))
                    named |= set() if names else {name}
            except InputError as error:
                raise InputError(OptionName("vary"), f" {quoted(text)} cannot be used. {error}") from None
        levers = [Lever.of(settings, name, each) for name, each in values.items()]
        if levers and not any(lever.values for lever in levers):
            raise InputError(
                OptionName("vary"),
                f" allows no change: {levers[0].name} is {shown(levers[0].now)} already. "
                "Give other values, as NAME=LOW..HIGH.",
            )
        return levers, named

    def _split(self, text: str) -> tuple[str, str]:
        """At the last `=`, unless that is part of a name."""
        name, equals, span = text.rpartition("=")
        if not equals or fold(text) in map(fold, self.variant.settings.declared):
            return text.strip(), ""
        return name.strip(), span.strip()

    def _matching(self, pattern: str) -> list[str]:
        declared = self.variant.settings.declared
        if fold(pattern) in map(fold, declared):
            return []
        wanted = fold(pattern).rpartition(".")[::2]
        return [
            name
            for name in declared
            if "." in name
            and all(want in ("*", part) for want, part in zip(wanted, fold(name).rpartition(".")[::2], strict=True))
        ]
