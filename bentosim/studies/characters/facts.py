"""What the characters study measures, and its verdicts on who is too strong or too weak."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from bentosim.kernel.ledger import NeighbourOutcome
from bentosim.setup.variant import Variant
from bentosim.studies.measures import GAME_METRICS, win_ratio
from simcore.run.tally import WHOLE_WIN, Metric, rate
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, Verdict, mean_of, verdict, weighted_sum
from simcore.stats.samples import Sample
from simcore.study import Facts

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


WITHOUT_SPECIAL = "without_special"  # labels the games that follow the main ones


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
            (labels["players"], labels["bot"], labels.get(WITHOUT_SPECIAL)): sample
            for sample in self.samples
            for labels in [sample.cell.labels]
        }

    @property
    def tables(self) -> list[tuple[int, str]]:
        return [(players, bot) for players in self.counts for bot in self.bots]

    def sample(self, players: int, bot: str) -> Sample:
        return self._by_labels[players, bot, None]

    def win_rate(self, name: str, players: int, bot: str) -> Estimate:
        return self.sample(players, bot)[f"win_rate.{name}"]

    def win_ratio(self, name: str, players: int, bot: str) -> Estimate:
        """The win rate over the fair share. Scaling the rate keeps an interval that holds in few games too."""
        return self.win_rate(name, players, bot).scaled(players)

    def captain(self, players: int, bot: str) -> Estimate:
        return self.sample(players, bot)[CAPTAIN].scaled(players)

    def special(self, share: str, name: str, players: int, bot: str) -> Estimate:
        """The share of rounds that begin READY, of those in which it is used, or of its uses that succeed.

        A use succeeds if it brings food or points, moves the tracker or hinders a rival, however little.
        """
        return self.sample(players, bot)[f"special_{share}.{name}"].scaled(1, is_rate=True)

    def worth(self, name: str, players: int, bot: str) -> Estimate | None:
        """What the character wins with their SPECIAL, less what they win in the same games without.

        Only the main bot plays those games. It sees that the SPECIAL is off, and has met such tables.
        """
        sample = self._by_labels.get((players, bot, name))
        return sample.difference(f"win_rate.{name}").scaled(-players) if sample else None

    def mean_worth(self, name: str) -> Estimate | None:
        return averaged(self.worth(name, players, self.main_bot) for players in self.counts)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return [(name, neighbour) for name in self.cast for neighbour in self.cast if name != neighbour]

    def gain(self, name: str, neighbour: str, players: int, bot: str) -> Estimate:
        """The character's wins beside this neighbour, less their wins in all their games.

        It includes the effect of that neighbour being in the game at all.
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
HARDLY_USED = 0.02  # of the rounds in which a SPECIAL is READY


@dataclass(frozen=True)
class Balance:
    """The verdict on one character with one number of players."""

    name: str
    players: int
    verdict: str | None  # None if no bot that judges played
    sides: Mapping[str, int]  # by bot: 1 if it wins clearly too often with the character, -1 if too seldom, else 0
    is_firm: bool  # too strong or too weak for every judge
    judges_differ: bool  # clearly; that one of them is sure and another is not does not show it
    special_is_unused: bool  # by the main bot, so the verdict may say more of the bot than of the card

    @property
    def side(self) -> int:
        """1 if too strong, -1 if too weak, else 0."""
        return SIDES.get(self.verdict or "", 0)

    @property
    def depends_on_players(self) -> bool:
        return self.judges_differ and not self.is_firm and self.verdict in (*SIDES, WEAK_FOR_SOME)

    @property
    def is_close_call(self) -> bool:
        return not (self.is_firm or self.depends_on_players or self.verdict in (FAIR, None))


class Extreme(NamedTuple):
    """A verdict of too strong or too weak, with the judge for whom it is plainest."""

    balance: Balance
    bot: str
    win_rate: Estimate

    @property
    def size(self) -> float:
        """The distance from fair, in fair shares."""
        return abs(self.win_rate.value * self.balance.players - 1)

    @property
    def real_games(self) -> int | None:
        """That it would take to notice."""
        return playtests.games_to_notice_rate(self.win_rate.value, 1 / self.balance.players)


@dataclass(frozen=True, kw_only=True)
class CharacterFacts(Facts[Variant]):
    figures: CharacterFigures
    judges: Sequence[str]  # the bots that are not yardsticks
    margin: float

    @cached_property
    def balances(self) -> dict[tuple[str, int], Balance]:
        """By character and player count."""
        figures = self.figures
        return {(name, players): self._balance(name, players) for players in figures.counts for name in figures.cast}

    def _balance(self, name: str, players: int) -> Balance:
        """Judges the win ratios against 1 ± `margin`, with a Bonferroni correction over every character and table.

        Too strong needs only one judge, since one such player spoils a table. Too weak needs all of them.
        """
        figures, margin = self.figures, self.margin
        cells = len(figures.cast) * len(figures.tables)

        def against_fair(ratio: Estimate) -> Verdict:
            return verdict(ratio, 1 - margin, 1 + margin, among=cells)

        ratios = {bot: figures.win_ratio(name, players, bot) for bot in figures.bots}
        by_bot = {bot: against_fair(ratio) for bot, ratio in ratios.items()}
        judged = [by_bot[bot] for bot in self.judges]
        found = _verdict_of(judged) if judged else None
        side = SIDES.get(found or "", 0)
        is_firm = side != 0 and all(each.side == side for each in judged)
        pairs = combinations((ratios[bot] for bot in self.judges), 2)
        differ = any(verdict(weighted_sum(pair, [1, -1]), among=cells).side for pair in pairs)
        is_unused = (
            name in figures.with_special
            and verdict(figures.special("used", name, players, figures.main_bot), HARDLY_USED, among=cells).side < 0
        )
        sides = {bot: each.side for bot, each in by_bot.items()}
        return Balance(name, players, found, sides, is_firm, differ, is_unused)

    @cached_property
    def extremes(self) -> list[Extreme]:
        """Every verdict of too strong or too weak: the firm ones first, and each kind from the largest down."""
        found = [
            Extreme(each, bot, self.figures.win_rate(each.name, each.players, bot))
            for each in self.balances.values()
            for bot in self.judges
            if each.side and each.sides[bot] == each.side
        ]
        plainest: dict[tuple[str, int], Extreme] = {}
        for each in sorted(found, key=lambda each: (not each.balance.is_firm, -each.size)):
            plainest.setdefault((each.balance.name, each.balance.players), each)
        return list(plainest.values())

    @property
    def worst(self) -> list[Extreme]:
        """The first of the too strong, and the first of the too weak, where there is one."""
        by_side = ([each for each in self.extremes if each.balance.side == side] for side in SIDES.values())
        return [some[0] for some in by_side if some]

    def firmly(self, side: int) -> list[str]:
        """The characters with a firm verdict on this side, and none on the other, the worst first."""
        firm = [each.balance for each in self.extremes if each.balance.is_firm]
        opposite = {each.name for each in firm if each.side != side}
        return list(dict.fromkeys(each.name for each in firm if each.name not in opposite))

    @property
    def unused_specials(self) -> list[str]:
        """The characters out of balance whose SPECIAL the main bot hardly uses."""
        return list(dict.fromkeys(each.balance.name for each in self.extremes if each.balance.special_is_unused))

    def count(self, found: str | None) -> int:
        """How many verdicts are this one."""
        return sum(each.verdict == found for each in self.balances.values())

    @property
    def close_calls(self) -> int:
        return sum(each.is_close_call for each in self.balances.values())

    @cached_property
    def to_playtest(self) -> Extreme | None:
        """The largest verdict: a firm one if there is any, and the too strong first."""
        return min(
            self.extremes, key=lambda each: (not each.balance.is_firm, -each.balance.side, -each.size), default=None
        )

    @cached_property
    def neighbour_effects(self) -> dict[tuple[str, str], Estimate]:
        """The main bot's gains that are beyond doubt, by character and neighbour, the largest first."""
        figures, pairs = self.figures, self.figures.pairs
        gains = ((pair, figures.mean_gain(*pair, figures.main_bot)) for pair in pairs)
        clear = [(pair, gain) for pair, gain in gains if gain and verdict(gain, among=len(pairs)).side]
        return dict(sorted(clear, key=lambda each: -abs(each[1].value)))

    @cached_property
    def captain_matters(self) -> tuple[int, str] | None:
        """The player count and bot at which the Captain's seat matters most, if it clearly does anywhere."""
        ratios = {table: self.figures.captain(*table) for table in self.figures.tables}
        clear = [table for table, ratio in ratios.items() if verdict(ratio, 1, among=len(ratios)).side]
        return max(clear, key=lambda table: abs(ratios[table].value - 1), default=None)

    @cached_property
    def stalls(self) -> Estimate:
        """The largest share of games that stalled at any table."""
        shares = (self.figures.sample(*table)["ended_by.stalled"] for table in self.figures.tables)
        return max(shares, key=lambda share: share.value)


def _verdict_of(judged: Sequence[Verdict]) -> str:
    sides = [each.side for each in judged]
    if max(sides) > 0:
        return TOO_STRONG
    if min(sides) < 0:
        return TOO_WEAK if max(sides) < 0 else WEAK_FOR_SOME
    return FAIR if all(each.within for each in judged) else UNDECIDED
