"""What the tracker study found: the board to print, how it differs from the one in force, and what no start cures."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bentosim.rules import RULEBOOK_TRACKER
from bentosim.setup.variant import Variant, tracker_setting
from bentosim.studies.tracker.grid import Condition, Grid, Group, MissReason, highest
from bentosim.studies.tracker.remedy import Remedy
from simcore.stats import playtests
from simcore.stats.estimates import Estimate, verdict, weighted_sum
from simcore.study import Facts


class BadStart(NamedTuple):
    """A start in force whose games, beyond doubt, miss a target."""

    group: Group  # of the bots for which they do, the last
    start: int
    figure: Estimate  # the rounds, or the share of empty bags
    side: int  # 1 if that is too high, -1 if too low
    holds: Mapping[str, bool]  # by bot
    real_games: int | None  # that it would take to notice


class LengthChange(NamedTuple):
    """How the length changes from the rulebook's start to the board's."""

    real_games: int
    players: int
    is_longer: bool


@dataclass(frozen=True, kw_only=True)
class TrackerFacts(Facts[Variant]):
    grid: Grid
    remedies: Mapping[MissReason, Remedy]

    @property
    def shown(self) -> Condition:
        """Whose games stand for all, where there is room for one: the last bot's, under the rules in force."""
        return self.grid.in_force[-1]

    @cached_property
    def best(self) -> dict[int, int]:
        """The board's start, by player count."""
        return dict(sorted((players, choice.start) for band, choice in self.grid.board.items() for players in band))

    @cached_property
    def close_calls(self) -> list[int]:
        """The player counts for which more games might change the board, or its verdict."""
        return sorted(players for band, choice in self.grid.board.items() if not choice.is_settled for players in band)

    @cached_property
    def changes(self) -> dict[int, int]:
        """The board's start, by player count, where the rulebook's is surely not the best."""
        return {
            players: choice.start
            for band, choice in self.grid.board.items()
            for players in band
            if RULEBOOK_TRACKER[players] not in (choice.start, *choice.rivals)
        }

    @cached_property
    def compromises(self) -> list[int]:
        """The player counts where each group has a start that suits it, but they share none."""
        grid = self.grid
        return [
            players
            for band, choice in grid.board.items()
            if choice.is_missed and not any(grid.choices[group].is_missed for group in grid.groups(band))
            for players in band
        ]

    def empty_bags(self, players: int, start: int) -> Estimate:
        """The share of games that an empty bag ends, for the group that it hits most."""
        return highest(self.grid.samples[group][start]["ended_by.bag"] for group in self.grid.groups([players]))

    def often_runs_out(self, players: int, start: int) -> bool:
        """Whether that share is over the limit. Like the choice of a start, this goes by the estimate."""
        return self.empty_bags(players, start).value > self.grid.targets.max_bag

    @cached_property
    def stalls(self) -> Estimate:
        """The largest share of games that stalled, at any start tried."""
        return max((sample["ended_by.stalled"] for sample in self.grid.every_sample), key=lambda share: share.value)

    @cached_property
    def worst_length(self) -> BadStart | None:
        """Of the starts in force that give the wrong length, the one that holds for all bots and is plainest."""
        grid, found = self.grid, []
        for groups, start in self._starts_in_force():
            sides = {group: grid.length_side(group, start) for group in groups}
            if off := [group for group in groups if sides[group]]:
                sample, side, aim = grid.samples[off[-1]][start], sides[off[-1]], grid.aim(off[-1]).middle
                games = playtests.games_to_notice(sample["rounds"], sample.games, aim)
                holds = {group.condition.bot: each == side for group, each in sides.items()}
                found.append(BadStart(off[-1], start, sample["rounds"], side, holds, games))
        return max(
            found,
            key=lambda bad: (all(bad.holds.values()), abs(bad.figure.value / grid.aim(bad.group).middle - 1)),
            default=None,
        )

    @cached_property
    def worst_bag(self) -> BadStart | None:
        """Likewise, of those at which the bag runs out too often."""
        grid, found = self.grid, []
        for groups, start in self._starts_in_force():
            if often := [group for group in groups if grid.runs_out(group, start)]:
                share = grid.samples[often[-1]][start]["ended_by.bag"]
                games = playtests.games_to_notice_rate(share.value, grid.targets.max_bag)
                holds = {group.condition.bot: group in often for group in groups}
                found.append(BadStart(often[-1], start, share, 1, holds, games))
        return max(found, key=lambda bad: (all(bad.holds.values()), bad.figure.value), default=None)

    @cached_property
    def plainest_change(self) -> LengthChange | None:
        """The change of start that the fewest real games would show."""
        found = []
        for players, start in self.best.items():
            group = Group(self.shown, players)
            old, new = self.grid.at_rulebook(group), self.grid.samples[group][start]
            before, after = old["rounds"], new["rounds"]
            side = verdict(weighted_sum([after, before], [1, -1]), among=self.grid.among).side
            if side and (games := playtests.games_to_tell_apart(before, after, min(old.games, new.games))):
                found.append(LengthChange(games, players, side > 0))
        return min(found, default=None)

    def _starts_in_force(self) -> Iterator[tuple[list[Group], int]]:
        """For each player count whose start in the variant was tried: its groups, and that start."""
        for players in self.grid.players:
            start = self.variant.number(tracker_setting(players))
            groups = [Group(condition, players) for condition in self.grid.in_force]
            if start in self.grid.samples[groups[0]]:
                yield groups, start
