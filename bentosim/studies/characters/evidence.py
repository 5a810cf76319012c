"""The games of the characters study, read as figures. All but the rates are in fair shares, so 1 is fair."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bentosim.studies.characters.metrics import CAPTAIN, beside
from simcore.stats.estimates import Estimate, mean_of, weighted_sum
from simcore.stats.samples import Sample

# The labels of the games that follow the main ones.
SECOND_OPINION, WITHOUT_SPECIAL = "second_opinion", "without_special"


@dataclass(frozen=True)
class Evidence:
    samples: Sequence[Sample]
    cast: Sequence[str]
    with_special: Sequence[str]
    counts: Sequence[int]  # of players
    bots: Sequence[str]
    main_bot: str

    @cached_property
    def _by_labels(self) -> dict[tuple[object, ...], Sample]:
        return {
            (labels["players"], labels["bot"], labels.get(SECOND_OPINION, False), labels.get(WITHOUT_SPECIAL)): sample
            for sample in self.samples
            for labels in [sample.cell.labels]
        }

    @property
    def tables(self) -> list[tuple[int, str]]:
        return [(players, bot) for players in self.counts for bot in self.bots]

    def sample(self, players: int, bot: str) -> Sample:
        return self._by_labels[players, bot, False, None]

    def win_rate(self, name: str, players: int, bot: str) -> Estimate:
        return self.sample(players, bot)[f"win_rate.{name}"]

    def win_ratio(self, name: str, players: int, bot: str) -> Estimate:
        """From the rate, whose interval holds in few games too."""
        return self.win_rate(name, players, bot).scaled(players)

    def second_ratio(self, name: str, players: int) -> Estimate | None:
        sample = self._by_labels.get((players, self.main_bot, True, None))
        return sample[f"win_rate.{name}"].scaled(players) if sample else None

    def captain(self, players: int, bot: str) -> Estimate:
        return self.sample(players, bot)[CAPTAIN].scaled(players)

    def special(self, share: str, name: str, players: int, bot: str) -> Estimate:
        return self.sample(players, bot)[f"special_{share}.{name}"].scaled(1, is_rate=True)

    def worth(self, name: str, players: int, bot: str) -> Estimate | None:
        """What the character wins with their SPECIAL, less what they win in the same games without."""
        sample = self._by_labels.get((players, bot, False, name))
        return sample.difference(f"win_rate.{name}").scaled(-players) if sample else None

    def mean_worth(self, name: str) -> Estimate | None:
        return averaged(self.worth(name, players, self.main_bot) for players in self.counts)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [(name, neighbour) for name in self.cast for neighbour in self.cast if name != neighbour]

    def gain(self, name: str, neighbour: str, players: int, bot: str) -> Estimate:
        """What the character wins beside this neighbour, less what they win in all their games."""
        there = self.sample(players, bot)[beside(self.cast, name, neighbour)]
        overall = self.win_rate(name, players, bot)
        # The first games are this share of the second, so the two err together.
        overlap = 2 / (len(self.cast) - 1)
        weight = math.sqrt(max(0, 1 - 2 * overlap))  # with which their errors add as if they were independent
        return weighted_sum([there, overall], [weight, -1]).scaled(players, plus=players * (1 - weight) * there.value)

    def mean_gain(self, name: str, neighbour: str, bot: str) -> Estimate | None:
        return averaged(self.gain(name, neighbour, players, bot) for players in self.counts)


def averaged(estimates: Iterable[Estimate | None]) -> Estimate | None:
    """Over player counts, whose luck is independent. Those with nothing to go on are left out."""
    known = [estimate for estimate in estimates if estimate and not math.isnan(estimate.value)]
    return mean_of(known) if known else None
