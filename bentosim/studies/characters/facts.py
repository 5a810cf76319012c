"""What the characters study measures, and its verdicts on who is too strong or too weak."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bentosim.kernel.ledger import NeighbourOutcome
from bentosim.studies.measures import GAME_METRICS, win_ratio
from simcore.run.tally import WHOLE_WIN, Metric, rate
from simcore.stats.estimates import Estimate, Verdict, mean_of, verdict, weighted_sum
from simcore.stats.samples import Sample

CAPTAIN = "captain_win_rate"
SPECIAL_SHARES = {
    "ready": ("ready_rounds", "rounds_played"),
    "used": ("specials_used", "ready_rounds"),
    "successful": ("specials_successful", "specials_used"),
}

_column = NeighbourOutcome.column


def win_rates(cast: Sequence[str]) -> tuple[Metric, ...]:
    """A metric for each character: the share of wins in the games that they played."""
    return tuple(
        rate(f"win_rate.{name}", _column("won", place), _column("played", place), WHOLE_WIN)
        for place, name in enumerate(cast)
    )


def all_metrics(cast: Sequence[str], players: int) -> tuple[Metric, ...]:
    """The metrics of a main cell: wins, the Captain, the game, SPECIALs and neighbours."""
    captain = rate(CAPTAIN, _column("wins", 0), unit=WHOLE_WIN)
    return (*win_rates(cast), captain, *GAME_METRICS, *_details(cast, players))


def beside(cast: Sequence[str], name: str, neighbour: str) -> str:
    """The metric of `name`'s wins beside `neighbour`. It uses places, as dots in names could make two pairs alike."""
    return f"beside.{cast.index(name)}.{cast.index(neighbour)}"


def _details(cast: Sequence[str], players: int) -> Iterator[Metric]:
    """Not declared as rates, or `--precision` would wait for a SPECIAL that is hardly ever used."""
    for place, name in enumerate(cast):
        won, played = _column("won", place), _column("played", place)
        yield win_ratio(name, won, played, players)
        for share, (counted, among) in SPECIAL_SHARES.items():
            yield Metric(f"special_{share}.{name}", _column(counted, place), _column(among, place), most=1)
        for other, neighbour in enumerate(cast):
            if other != place:
                won, played = _column("won_beside", place, other), _column("played_beside", place, other)
                yield Metric(beside(cast, name, neighbour), won, played, WHOLE_WIN, most=1)


# The labels of the games that follow the main ones.
SECOND_OPINION, WITHOUT_SPECIAL = "second_opinion", "without_special"


@dataclass(frozen=True)
class CharacterFigures:
    """The study's samples, read as estimates. All but the rates are in fair shares, so 1 is fair."""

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
        """The win rate over the fair share. Scaling the rate keeps an interval that holds in few games too."""
        return self.win_rate(name, players, bot).scaled(players)

    def second_ratio(self, name: str, players: int) -> Estimate | None:
        """The win ratio under the second training of the main bot, if that played."""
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
        """The character's wins beside this neighbour, less their wins in all their games.

        The first games are among the second, so the variance of the difference allows for their covariance.
        """
        there = self.sample(players, bot)[beside(self.cast, name, neighbour)]
        overall = self.win_rate(name, players, bot)
        # The first games are this share of the second, so the two err together.
        overlap = 2 / (len(self.cast) - 1)
        weight = math.sqrt(max(0, 1 - 2 * overlap))  # with which their errors add as if they were independent
        return weighted_sum([there, overall], [weight, -1]).scaled(players, plus=players * (1 - weight) * there.value)

    def mean_gain(self, name: str, neighbour: str, bot: str) -> Estimate | None:
        return averaged(self.gain(name, neighbour, players, bot) for players in self.counts)


def averaged(estimates: Iterable[Estimate | None]) -> Estimate | None:
    """The plain mean of independent estimates, such as those of several player counts. Unknown ones are left out."""
    known = [estimate for estimate in estimates if estimate and not math.isnan(estimate.value)]
    return mean_of(known) if known else None


TOO_STRONG, TOO_WEAK = "too_strong", "too_weak"
WEAK_FOR_SOME, FAIR, UNDECIDED = "weak_for_some", "fair", "undecided"
SIDES = {TOO_STRONG: 1, TOO_WEAK: -1}


@dataclass(frozen=True)
class Verdicts:
    """Judges each win ratio against 1 ± `margin`, with a Bonferroni correction over every character and table."""

    figures: CharacterFigures
    judges: Sequence[str]  # the bots that are not yardsticks
    margin: float

    @property
    def cells(self) -> int:
        return len(self.figures.cast) * len(self.figures.tables)

    def side(self, name: str, players: int, bot: str) -> int:
        """1 if the character wins clearly too often with this bot, -1 if clearly too seldom, else 0."""
        return self._against_fair(self.figures.win_ratio(name, players, bot)).side

    def of(self, name: str, players: int) -> str | None:
        """The verdict on a character with so many players, or None if only yardsticks played.

        Too strong needs only one judge's evidence, since one such player spoils a table. Too weak needs every judge's.
        """
        if not self.judges:
            return None
        found = [self._against_fair(self.figures.win_ratio(name, players, bot)) for bot in self.judges]
        sides = [each.side for each in found]
        if max(sides) > 0:
            return TOO_STRONG
        if min(sides) < 0:
            return TOO_WEAK if max(sides) < 0 else WEAK_FOR_SOME
        return FAIR if all(each.within for each in found) else UNDECIDED

    def counts_where(self, name: str, finding: str) -> list[int]:
        return [players for players in self.figures.counts if self.of(name, players) == finding]

    def overturned(self, name: str, players: int) -> bool:
        """Whether the second training run is far from the first, and does not bear its verdict out."""
        side, second = SIDES.get(self.of(name, players) or ""), self.figures.second_ratio(name, players)
        if side is None or second is None:
            return False
        return self.disputed(name, players) and self._against_fair(second).side != side

    def disputed(self, name: str, players: int) -> bool:
        """Whether the two training runs are clearly more than the margin apart.

        They share their luck, which only brings them closer than the interval allows for.
        """
        figures = self.figures
        second = figures.second_ratio(name, players)
        if second is None:
            return False
        apart = weighted_sum([second, figures.win_ratio(name, players, figures.main_bot)], [1, -1])
        return verdict(apart, -self.margin, self.margin, among=len(figures.cast) * len(figures.counts)).side != 0

    def is_hardly_used(self, name: str, players: int, bot: str, share: float) -> bool:
        """Whether the bot surely plays the SPECIAL in under this share of its chances."""
        return verdict(self.figures.special("used", name, players, bot), share, among=self.cells).side < 0

    def _against_fair(self, ratio: Estimate) -> Verdict:
        return verdict(ratio, 1 - self.margin, 1 + self.margin, among=self.cells)
