"""A study: a question put to a game. It declares its cells and metrics, and words the answer.

All else (playing, pairing variants, intervals, every output format) is written once, against this.
"""

import functools
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from simcore.inputs.settings import RULINGS, Setting, Settings, Value
from simcore.jit.streams import luck_key
from simcore.result import Result
from simcore.run import runner, solving
from simcore.run.budget import Budget, next_look
from simcore.run.tally import Metric, Setup, Tally, plan_for
from simcore.stats import intervals
from simcore.stats.estimates import MARGIN_NOTE
from simcore.stats.samples import Cell, Played, Sample, Solved
from simcore.words import counted

BOT = "bot"  # the label of a cell that says who played
_LABEL_WORDS = {"players": "{} players", BOT: "{} bots", "rounds": "{} rounds", "among": "among {} bots"}


@dataclass(frozen=True, eq=False)
class Gauge:
    """One metric in one cell, such as `win_ratio.zoro` with 5 expert players."""

    name: tuple[str, ...]  # the parts between its dots, kept apart because a fighter's name may hold one
    cell: Mapping[str, Any]  # as targets and JSON name it
    words: str  # as it stands in a sentence: "Zoro's win rate"
    sources: tuple[tuple[int, str], ...]  # it is the mean of these, each a cell's place in the study and a metric there
    is_detail: bool = False  # other gauges say the same or sum it up, so it does not lead an answer
    square: tuple[str, str] | None = None  # its row and column, if its kind can be drawn as a heatmap
    standing: int = 0  # how like real play its cell is. The highest leads an answer; below 0, nobody plays so
    only_games: str = ""  # if not every game counts towards it, which do: "with Zoro at the table"
    fair: float | None = None  # the fair win rate, if it is a multiple of that. It is then shown as a percentage
    fair_band: tuple[float, float] | None = None  # the range that is fair, as it is shown

    @property
    def metric(self) -> str:
        return ".".join(self.name)

    @property
    def where(self) -> str:
        """`5 players, expert bots`; nothing, if the cell has no labels."""
        return ", ".join(_told(label, value) for label, value in self.cell.items())

    def placed(self, words: str) -> str:
        """The words, and then its cell in brackets if that has labels."""
        return f"{words} ({self.where})" if self.cell else words

    @property
    def in_full(self) -> str:
        """`Zoro's win rate (5 players, expert bots)`."""
        return self.placed(self.words)

    def is_same_but_for_bots(self, other: "Gauge") -> bool:
        """The same metric at the same table, whoever plays."""
        return self.name == other.name and {**self.cell, BOT: None} == {**other.cell, BOT: None}

    def as_json(self) -> dict[str, Any]:
        return {"metric": self.metric, "cell": dict(self.cell)}


def _told(label: str, value: Any) -> str:
    if isinstance(value, bool):
        return f"{'with' if value else 'without'} {label}"
    return _LABEL_WORDS.get(label, f"{label} {{}}").format(value)


class Variant(Protocol):
    """One version of a game: its content and its settings, checked and ready to pack."""

    @property
    def settings(self) -> Settings: ...

    @property
    def readings(self) -> Mapping[str, str]:
        """The words for each `ruling=value`."""

    def changed(self, changes: Iterable[tuple[str, Value]]) -> Self: ...

    def as_json(self) -> dict[str, Any]: ...


V = TypeVar("V", bound=Variant)
R = TypeVar("R", bound=Result)


@dataclass(frozen=True)
class Measurement:
    samples: Sequence[Sequence[Sample]]  # by variant, then by cell
    partial: bool


@dataclass(frozen=True, slots=True)
class Case:
    """A cell, with the setups that are played on its luck. Each is compared with the first."""

    cell: Cell
    setups: Callable[[], Sequence[Setup]]  # packed when needed, so that a large sweep holds few at a time
    unchanged: Sequence[bool]  # for each setup, whether it is known to be the same as the first
    played: Tally | None = None  # its first games, if they were played before
    identity: Callable[[], Hashable] | None = None  # a quicker way than packing to tell its setups from any others

    @classmethod
    def of(
        cls,
        cell: Cell,
        setups: Callable[[], Sequence[Setup]],
        count: int,
        played: Tally | None = None,
        identity: Callable[[], Hashable] | None = None,
    ) -> Self:
        """Packs the `count` setups to compare them. That comes before the run, since packing may first train bots."""
        return cls(cell, setups, _as_the_first(setups()) if count > 1 else (True,), played, identity)

    def recalled_as(self, seed: int) -> Hashable:
        cell, setups = self.cell, self.identity() if self.identity else tuple(each.digest() for each in self.setups())
        return seed, cell.luck, cell.metrics, cell.histograms, cell.products, setups


def play_cases(cases: Sequence[Case], budget: Budget) -> tuple[list[list[Sample]], bool]:
    """Plays or solves them. Gives the samples by case and then by setup, and whether Ctrl-C cut the run short.

    `Study.play` is this for cells that all share their variants.
    """
    if budget.exact:
        solved = zip(cases, _solved(cases, budget), strict=True)
        return [[Solved(case.cell, each, means[0]) for each in means] for case, means in solved], False
    tallies, partial = _played(cases, budget)
    return [
        [Played(case.cell, tally, place, same) for place, same in enumerate(case.unchanged)]
        for case, tally in zip(cases, tallies, strict=True)
    ], partial


def _solved(cases: Sequence[Case], budget: Budget) -> Sequence[Sequence[solving.Means]]:
    if (recall := budget.recall) is None:
        return solving.solve([case.setups for case in cases], budget)
    keys = [case.recalled_as(0) for case in cases]
    new = {key: case.setups for key, case in zip(keys, cases, strict=True) if not recall.odds(key)}
    for key, means in zip(new, solving.solve(list(new.values()), budget), strict=True):
        recall.keep_odds(key, means)
    return [recall.odds(key) or () for key in keys]


def _played(cases: Sequence[Case], budget: Budget) -> tuple[list[Tally], bool]:
    if (recall := budget.recall) is None:
        return runner.run([_job(case, budget, case.played) for case in cases], budget)
    keys, amount = [case.recalled_as(budget.seed) for case in cases], (budget.games, budget.precision)
    jobs = [
        _job(case, budget, case.played or recall.games(key, amount, budget.games or next_look(0)))
        for key, case in zip(keys, cases, strict=True)
    ]
    tallies, partial = runner.run(jobs, budget)
    for key, case, tally in zip(keys, cases, tallies, strict=True):
        if not (partial or case.played):  # with earlier games, a run to a precision may have stopped later
            recall.keep_games(key, amount, tally)
    return tallies, partial


def _job(case: Case, budget: Budget, played: Tally | None) -> runner.Job:
    cell, variants = case.cell, len(case.unchanged)
    plan = played.plan if played else plan_for(cell.metrics, cell.histograms, variants, cell.products)
    margin = functools.partial(_widest_margin, cell.metrics, variants) if budget.precision else None
    return runner.Job(case.setups, plan, luck_key(budget.seed, cell.luck), margin, played, case.identity)


@dataclass(frozen=True, kw_only=True)
class Facts(Generic[V]):
    """All that was measured. A study's own kind adds its figures and its verdicts, each worked out once."""

    variant: V
    budget: Budget
    samples: Sequence[Sample]  # of the main cells
    partial: bool  # Ctrl-C cut the measuring short


class Study(ABC, Generic[V]):
    """A question about a game. A subclass declares the cells, packs them for the kernel, and presents the facts."""

    command: ClassVar[str]
    default_games: ClassVar[int]
    game_word: ClassVar[str] = "game"

    @property
    def name(self) -> str:
        """As `--study` takes it."""
        return self.command.split()[-1]

    @abstractmethod
    def cells(self, variant: V) -> Sequence[Cell]:
        """What to play and measure. The first variant decides for all."""

    @abstractmethod
    def setup(self, cell: Cell, variant: V) -> Setup:
        """The kernel and its packed inputs, for one cell under one variant."""

    def identity(self, cell: Cell, variant: V) -> Hashable:
        """Equal only where the setups are. A study of very many cells has a quicker way than to pack each."""
        return self.setup(cell, variant).digest()

    def measure(self, variant: V, budget: Budget) -> Facts[V]:
        """Plays every game that the answer needs, and gives the facts."""
        budget = budget.or_games(self.default_games)
        played = self.sample([variant], budget)
        return Facts(variant=variant, budget=budget, samples=played.samples[0], partial=played.partial)

    @abstractmethod
    def present(self, facts: Any) -> Result:
        """Words the facts that `measure` gave. It plays no game, and draws no verdict."""

    @abstractmethod
    def options(self) -> dict[str, Any]:
        """The study's own options, as the JSON records them. With the variant and the budget, they repeat the run."""

    def gauges(self, variant: V) -> list[Gauge]:
        """The figures that `compare`, `tune`, `rulings` and `check` judge by. By default, each cell's metrics."""
        return [
            Gauge(tuple(metric.name.split(".")), cell.labels, metric.name, ((place, metric.name),))
            for place, cell in enumerate(self.cells(variant))
            for metric in cell.metrics
        ]

    def lined_up(self, before: V, after: V) -> tuple[V, V]:
        """The same two, arranged so that what both have is counted in the same columns."""
        return before, after

    def usual_targets(self, variant: V) -> list[str]:
        """What `tune` aims at if it is given no target, written as a designer would."""
        return []

    def rulings(self, variant: V) -> list[Setting]:
        """The unclear rules that bear on it, which `rulings` tries. By default, all of the game's."""
        return [setting for setting in variant.settings.declared.values() if setting.group == RULINGS]

    def assumed(self, variant: V) -> list[str]:
        """A sentence for each piece of invented data that its gauges rest on."""
        return []

    def caveats(self, variant: V) -> list[str]:
        """Who played, and under what conditions: what a reader must know to trust its gauges."""
        return []

    def doubts(self, variant: V, gauges: Sequence[Gauge]) -> list[str]:
        """Those of the caveats that could make a verdict on these gauges wrong, the largest first."""
        return []

    def verdicts(self, variant: V, budget: Budget) -> Mapping[str, str]:
        """Its sure verdict on each card, where that says more than the gauges do. `compare` tells those that change."""
        return {}

    def sample(self, variants: Sequence[V], budget: Budget) -> Measurement:
        """Plays its cells under each variant."""
        return self.play(self.cells(variants[0]), variants, budget)

    def play(
        self, cells: Sequence[Cell], variants: Sequence[V], budget: Budget, played: Sequence[Tally | None] = ()
    ) -> Measurement:
        """Plays each cell under every variant, on the same luck, going on from any games already `played`."""
        packings = (_Packing(self, cell, variants) for cell in cells)
        cases = [
            Case.of(each.cell, each.setups, len(variants), tally, each.identity)
            for each, tally in itertools.zip_longest(packings, played)
        ]
        by_cell, partial = play_cases(cases, budget.or_games(self.default_games))
        return Measurement([[each[place] for each in by_cell] for place in range(len(variants))], partial)

    def run(self, variant: V, budget: Budget) -> Result:
        return self.result_of(self.measure(variant, budget))

    def result_of(self, facts: Facts[V]) -> Result:
        return self.recorded(self.present(facts), facts)

    def recorded(self, result: R, facts: Facts[V]) -> R:
        """The result, with how it came about. Its own `settings` are kept, and may name another command."""
        budget, changes = facts.budget, facts.variant.settings.told_changes()
        amount = {"games": budget.games, "precision": budget.precision, "exact": budget.exact}
        method = f"{self.extent(facts.samples)}, seed {budget.seed}. {MARGIN_NOTE}"
        if budget.exact:
            method = "These are exact odds, worked out with no sampling."
        return replace(
            result,
            charts=[replace(chart, caption=f"{chart.caption} {changes}".strip()) for chart in result.charts],
            changes=changes,
            method=f"{method} {result.method}".strip(),
            seed=budget.seed,
            settings={
                "command": self.command,
                **amount,
                **self.options(),
                **facts.variant.as_json(),
                **result.settings,
            },
            partial=facts.partial,
        )

    def extent(self, samples: Sequence[Sample]) -> str:
        """`20,000 games`, or `1,000 to 9,000 games for each of 21 cases`."""
        fewest, most = min(sample.games for sample in samples), max(sample.games for sample in samples)
        games = (f"{fewest:,} to " if fewest < most else "") + counted(most, self.game_word)
        return games if len(samples) == 1 else f"{games} for each of {len(samples):,} cases"


class _Packing(NamedTuple):
    """One cell under each variant. A sweep has very many, so it is kept small."""

    study: Study[Any]
    cell: Cell
    variants: Sequence[Any]

    def setups(self) -> list[Setup]:
        return [self.study.setup(self.cell, variant) for variant in self.variants]

    def identity(self) -> Hashable:
        return tuple(self.study.identity(self.cell, variant) for variant in self.variants)


def _as_the_first(setups: Sequence[Setup]) -> list[bool]:
    return [setup.same_as(setups[0]) for setup in setups]


def _widest_margin(metrics: Sequence[Metric], variants: int, tally: Tally) -> float:
    """Of all rates. One that no game has counted towards may never be, so it holds nothing up."""
    rates = (
        intervals.estimate(tally, each, variant) for each in metrics if each.is_rate for variant in range(variants)
    )
    return max((rate.margin for rate in rates if rate.margin > 0), default=0.0)
