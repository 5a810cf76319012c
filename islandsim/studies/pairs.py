"""What all studies of fights share. A pair is always played with its names in order, so each plays the same fights."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from islandsim.content.conditions import Conditions, notice_idle_cards
from islandsim.content.packing import Combatant, Packer
from islandsim.content.variant import Variant
from islandsim.exact.solver import FightSolver
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.fights.records import NOBODY
from simcore.inputs.errors import at_fault, notices
from simcore.inputs.names import fold
from simcore.run.budget import TooLargeError
from simcore.run.tally import Metric, Setup, rate
from simcore.stats.samples import Sample

WIN_RATES = tuple(
    rate(f"win_rate.{name}", FightRow.column("ends", side)) for side, name in enumerate(("first", "second"))
)
DRAW_RATE = rate("draw_rate", FightRow.column("ends", NOBODY))
OUT_OF_ROUNDS = rate("draw_rate.round_limit", FightRow.column("out_of_rounds"))
OUTCOMES = (*WIN_RATES, DRAW_RATE, OUT_OF_ROUNDS)
ROUNDS = Metric("rounds", FightRow.column("rounds"))

_SOLVED_A_SECOND = 20  # fights of the bundled roster with dealt cards, on one core
_QUICK = 0.01  # of the solver's limits
_LONG_WAIT = 10  # seconds


@dataclass(frozen=True)
class Pair:
    """Two fighters, in the order in which they were named."""

    combatants: Sequence[Combatant]

    @classmethod
    def named(cls, variant: Variant, names: Sequence[str], conditions: Conditions) -> "Pair":
        known = []
        for key, name in zip(("fighter", "opponent"), names, strict=True):
            with at_fault(key):
                known.append(variant.fighter_named(name))
        return cls(conditions.combatants(variant, known))

    @property
    def sides(self) -> tuple[int, int]:
        """The kernel's side for each of the two; also, the other way round, which of the two is on each side."""
        return (1, 0) if fold(self.combatants[0].name) > fold(self.combatants[1].name) else (0, 1)

    @property
    def by_side(self) -> list[Combatant]:
        return [self.combatants[place] for place in self.sides]

    @property
    def luck(self) -> tuple[str, ...]:
        return tuple(fold(combatant.name) for combatant in self.by_side)

    def setup(self, packer: Packer) -> Setup:
        solver = FightSolver(" against ".join(combatant.name for combatant in self.combatants))
        return Setup(play_fights, packer.blank, FightRow, solver, packer.patches(self.by_side))

    def notice_idle_cards(self, variant: Variant) -> None:
        for combatant, enemy in dict(zip(self.combatants, reversed(self.combatants), strict=True)).items():
            notice_idle_cards(variant, combatant, enemy)


def is_quick_to_solve(variant: Variant, combatant: Combatant) -> bool:
    """Whether a fighter without cards has fights that are solved sooner than played. It is tried against itself."""
    match = variant.packer.match([combatant, combatant], Match)
    try:
        return not match.pairing.fighters[0].is_scripted or FightSolver().check(match) <= _QUICK
    except TooLargeError:
        return False


def notice_slow_solving(fights: int, combatants: Sequence[Combatant]) -> None:
    """Before so many fights among these fighters are solved. It is the many possible deals that take the time."""
    seconds = fights / _SOLVED_A_SECOND
    if seconds > _LONG_WAIT and any(combatant.hand is None for combatant in combatants):
        wait = f"{round(seconds / 60):,} minutes" if seconds > 90 else f"{round(seconds, -1):.0f} seconds"
        notices.warning(
            f"Solving {fights:,} fights with dealt cards may take about {wait} on one core. "
            "It is quicker to sample them, by leaving out --exact, or to add --cards none."
        )


class DrawCauses(NamedTuple):
    harmless: bool  # neither side could deal damage
    out_of_rounds: bool

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "DrawCauses":
        rates = [(sample[DRAW_RATE.name].value, sample[OUT_OF_ROUNDS.name].value) for sample in samples]
        return cls(any(drawn > late for drawn, late in rates), any(late for _, late in rates))
