"""Are the crews of Battle Crews fair?

Crews are drawn and seated anew for each game, so each plays only some of the games. No player plans beyond the turn,
or gangs up on the leader.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from islandsim.content.variant import Variant
from islandsim.modes.games import BattleRow, play_battles
from islandsim.modes.rules import MAX_ROUNDS, MIN_PLAYERS
from islandsim.modes.state import POINT_SOURCES, Game
from islandsim.studies.battle.facts import CREW_MARGIN, BattleCase, BattleFacts, CrewRecord
from islandsim.studies.battle.present import present
from islandsim.studies.choice import names_in
from islandsim.studies.whole_game import PLAYER_COUNTS, USUAL_PLAYERS, G, WholeGame, conditional_rate, packed
from simcore.inputs.errors import InputError, OptionName, at_fault
from simcore.result import Result
from simcore.run.budget import Budget
from simcore.run.tally import GAMES, WHOLE_WIN, Metric, Setup, rate
from simcore.stats.samples import Cell, Sample
from simcore.words import counted, listed

USUAL_ROUNDS = 7
LENGTHS = (5, USUAL_ROUNDS, 10)
_LARGE_TABLE = 5  # for so many players or more, the book advises against the longest game

_SOURCE_WORDS = {"colosseum": "the Colosseum"}

_column = BattleRow.column


@dataclass(frozen=True)
class Battle(WholeGame):
    rounds: Sequence[int] = ()  # the lengths that were asked for
    crews: Sequence[str] = ()  # only these; each text may be a list

    command = "island crews"
    mode = "crews"
    default_games = 30_000

    def __post_init__(self) -> None:
        super().__post_init__()
        if wrong := [length for length in self.rounds if not 1 <= length <= MAX_ROUNDS]:
            raise InputError(
                f"Battle Crews cannot last {wrong[0]} rounds. Give from 1 to {MAX_ROUNDS}, such as 5,7,10.",
                option="rounds",
            )

    @property
    def who_plays(self) -> str:
        own, rivals = self.playing.policy, self.playing.rivals
        return f"one {own} player against {rivals} ones" if self._one_differs else f"{own} players"

    @property
    def _one_differs(self) -> bool:
        return self.playing.policy != self.playing.rivals

    def options(self) -> dict[str, Any]:
        own = {"rounds": [*self.rounds] or None, "crews": [*self.crews], "rivals": self.playing.rivals}
        return super().options() | own

    def names(self, variant: Variant) -> list[str]:
        """Of the crews that play, in the order of their columns."""
        known = [crew.name for crew in variant.box.crews]
        with at_fault("crews"):
            chosen = {name for text in self.crews if known for name in names_in(text, known, "crew of Battle Crews")}
        in_order = dict.fromkeys([*variant.crews_first, *known])
        names = [name for name in in_order if name in (chosen or known)]
        if len(names) < (players := max(self.players, default=MIN_PLAYERS)):
            there = f"only {counted(len(names), 'crew')} ({listed(names)})" if names else "no crew"
            advice = "Name more" if chosen else 'Give more fighters a crew in the roster\'s column "crew"'
            fewer = (", or ask for fewer ", OptionName("players")) if len(names) >= MIN_PLAYERS else ()
            raise InputError(
                *(f"{players} players need a crew each, but Battle Crews has {there}. {advice}", *fewer, "."),
                option="crews" if chosen else "",
            )
        return names

    def lined_up(self, before: Variant, after: Variant) -> tuple[Variant, Variant]:
        """A crew's columns go by its place in the list, so those that both have come first."""
        theirs = {crew.name for crew in after.box.crews}
        shared = tuple(crew.name for crew in before.box.crews if crew.name in theirs)
        return replace(before, crews_first=shared), replace(after, crews_first=shared)

    def cells(self, variant: Variant) -> list[Cell]:
        names = self.names(variant)
        self.refuse_idle_roster(variant)
        usual = [count for count in PLAYER_COUNTS if count <= len(names)]
        counts = self.players or (usual if self.sweeps else [min(USUAL_PLAYERS, usual[-1])])
        return [
            Cell({"players": players, "rounds": rounds}, (self.mode, players, rounds), metrics)
            for players in counts
            for metrics in [tuple(_metrics(names, players))]
            for rounds in self._lengths(players)
        ]

    def _lengths(self, players: int) -> Sequence[int]:
        usual = LENGTHS[:-1] if players >= _LARGE_TABLE else LENGTHS
        return self.rounds or (usual if self.sweeps else [USUAL_ROUNDS])

    def distance(self, cell: Cell) -> tuple[int, ...]:
        return abs(cell.labels["players"] - USUAL_PLAYERS), abs(cell.labels["rounds"] - USUAL_ROUNDS)

    def game(self, cell: Cell, variant: Variant, kind: type[G]) -> G:
        players, rounds = cell.labels["players"], cell.labels["rounds"]
        names = replace(self, players=[players]).names(variant)  # the cell may be that of a variant with more crews
        return packed(variant, names).game(players, rounds, self.playing, kind)

    def setup(self, cell: Cell, variant: Variant) -> Setup:
        return Setup(play_battles, self.game(cell, variant, Game), BattleRow)

    def measured(self, variant: Variant) -> list[tuple[tuple[str, ...], str, dict[str, Any]]]:
        gauges: list[tuple[tuple[str, ...], str, dict[str, Any]]] = []
        if self._one_differs:
            gauges.append((("own_win_rate",), f"the {self.playing.policy} player's win rate", {}))
        for crew in self.names(variant):
            only = {"only_games": f"with {crew} at the table"}
            gauges += [
                (("win_ratio", crew), f"the win rate of {crew}", only),
                (("win_rate", crew), f"the win rate of {crew}", {"is_detail": True, **only}),
                (("points", crew), f"the points of {crew}", {"is_detail": True, **only}),
            ]
        details: dict[tuple[str, ...], str] = {
            ("last_player_ratio",): "the last player's win rate",
            ("half_time_leader_wins",): "the share of wins that a half-time leader takes",
            ("mean_points",): "the points of an average crew",
            **{
                ("points_from", source): f"a crew's points from {_SOURCE_WORDS.get(source, source)}"
                for source in POINT_SOURCES[:-1]
            },
        }
        gauges.append((("first_player_ratio",), "the first player's win rate", {}))
        return gauges + [(name, words, {"is_detail": True}) for name, words in details.items()]

    def usual_targets(self, variant: Variant) -> list[str]:
        return [f"win_ratio.*={1 - CREW_MARGIN:g}..{1 + CREW_MARGIN:g}"]

    def measure(self, variant: Variant, budget: Budget) -> BattleFacts:
        """Plays each mix of players and rounds, and the other guesses."""
        swept, labels = self.sweep(variant, budget), self.headline(variant).labels
        cases = [self._case(sample, variant) for sample in swept.samples]
        headline = next(case for case in cases if (case.players, case.rounds) == (labels["players"], labels["rounds"]))
        return BattleFacts(**vars(swept), cases=cases, headline=headline)

    def present(self, facts: BattleFacts) -> Result:
        return present(facts)

    def _case(self, sample: Sample, variant: Variant) -> BattleCase:
        players = sample.cell.labels["players"]
        crews = [
            CrewRecord(
                name=crew,
                games=sample.trials(f"win_rate.{crew}"),
                win_rate=(wins := sample[f"win_rate.{crew}"]),
                win_ratio=wins.scaled(players),
                points=sample[f"points.{crew}"],
                points_from={source: sample[f"points_from.{source}.{crew}"] for source in POINT_SOURCES},
            )
            for crew in self.names(variant)
        ]
        return BattleCase(
            players=players,
            rounds=sample.cell.labels["rounds"],
            games=sample.games,
            crews=crews,
            mean_points=sample["mean_points"],
            points_from={source: sample[f"points_from.{source}"] for source in POINT_SOURCES},
            seat_win_rates=[sample[f"seat_win_rate.{seat}"] for seat in range(players)],
            half_time_leader_wins=conditional_rate(sample, "half_time_leader_wins"),
            own_win_rate=sample["own_win_rate"] if self._one_differs else None,
        )


def _metrics(crews: Sequence[str], players: int) -> Iterator[Metric]:
    def in_fair_shares(name: str, wins: int, played: int = GAMES) -> Metric:
        return Metric(name, wins, played, WHOLE_WIN // players, most=players)

    for place, crew in enumerate(crews):
        played, wins = _column("played", place), _column("wins", place)
        yield rate(f"win_rate.{crew}", wins, played, WHOLE_WIN)
        yield in_fair_shares(f"win_ratio.{crew}", wins, played)
        yield Metric(f"points.{crew}", _column("points", place), played)
        for index, source in enumerate(POINT_SOURCES):
            yield Metric(f"points_from.{source}.{crew}", _column("points_from", place, index), played, least=-math.inf)
    yield Metric("mean_points", _column("all_points"), unit=players)
    for index, source in enumerate(POINT_SOURCES):
        yield Metric(f"points_from.{source}", _column("all_points_from", index), unit=players, least=-math.inf)
    yield from (rate(f"seat_win_rate.{seat}", _column("seat_wins", seat), unit=WHOLE_WIN) for seat in range(players))
    yield in_fair_shares("first_player_ratio", _column("seat_wins", 0))
    yield in_fair_shares("last_player_ratio", _column("seat_wins", players - 1))
    yield rate("own_win_rate", _column("own_wins"), unit=WHOLE_WIN)
    yield Metric("half_time_leader_wins", _column("leader_wins"), _column("had_leader"), WHOLE_WIN, most=1.0)
