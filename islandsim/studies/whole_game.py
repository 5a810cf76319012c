"""What the studies of Story mode and of Battle Crews share."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar

from islandsim.assumptions import assumptions
from islandsim.box import assumed as of_the_box
from islandsim.modes.limits import MAX_PLAYERS, MIN_PLAYERS
from islandsim.modes.packing import Packed, Players
from islandsim.modes.rules import SHARED
from islandsim.modes.state import Game, TapedGame
from islandsim.packing import Corner
from islandsim.variant import Variant, fight_rulings
from simcore.errors import InputError
from simcore.gauges import Gauge
from simcore.samples import Cell
from simcore.settings import Setting
from simcore.study import Study

G = TypeVar("G", bound=Game)

USUAL_PLAYERS = 4
PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)


@dataclass(frozen=True)
class WholeGame(Study[Variant]):
    players: Sequence[int] = ()  # the counts that were asked for
    playing: Players = field(default_factory=Players)
    sweeps: bool = False  # what was not asked for takes all its usual values, and not only the headline's

    mode: ClassVar[str]  # "story" or "crews": also how the names of its own settings begin

    def __post_init__(self) -> None:
        if wrong := [count for count in self.players if count not in PLAYER_COUNTS]:
            raise InputError(f"Adventure Island is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {wrong[0]}.")

    @abstractmethod
    def game(self, cell: Cell, variant: Variant, kind: type[G]) -> G: ...

    @abstractmethod
    def distance(self, cell: Cell) -> tuple[int, ...]:
        """From the usual case."""

    def headline(self, variant: Variant) -> Cell:
        """The case that leads the answer."""
        return min(self.cells(variant), key=self.distance)

    def taped(self, cell: Cell, variant: Variant) -> TapedGame:
        return self.game(cell, variant, TapedGame)

    def rulings(self, variant: Variant) -> list[Setting]:
        own = (each for each in super().rulings(variant) if each.name.startswith((SHARED, f"{self.mode}.")))
        return [*fight_rulings(), *own]

    def assumed(self, variant: Variant) -> list[str]:
        corners = [Corner(name) for name in of_the_box.cast(variant, self.mode) if name in variant.fighters]
        return [*of_the_box.assumed(variant, self.mode), *assumptions(variant, corners)]

    def gauge(self, place: int, labels: Mapping[str, Any], name: tuple[str, ...], words: str, **more: Any) -> Gauge:
        return Gauge(name, labels, words, ((place, ".".join(name)),), **more)


def packed(variant: Variant, crews: Sequence[str] | None = None) -> Packed:
    """For Battle Crews between these crews, or else for Story mode. It is packed once for all cells."""
    key = None if crews is None else tuple(crews)
    if key not in variant.packings:
        known = {crew.name: crew for crew in variant.box.crews}
        variant.packings[key] = Packed.story(variant) if key is None else Packed.battle(variant, [*map(known.get, key)])
    return variant.packings[key]
