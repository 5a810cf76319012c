"""How much of a whole game's result rests on stand-ins, and which of them move it most: what to type in first."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from islandsim.content.box.parts import IN_BATTLE, IN_STORY
from islandsim.content.variant import Variant
from islandsim.studies.sensitivity.figures import MEMBERS, Datum, data_of
from islandsim.studies.sensitivity.guesses import Group, groups_of
from simcore.result import Bars, Entry, Result, Table
from simcore.run.budget import Budget
from simcore.run.tally import Metric
from simcore.stats.estimates import Estimate, Verdict, verdict
from simcore.stats.samples import Cell, Sample
from simcore.study import Study
from simcore.words import counted, listed

_GAMES_IN_ALL = {IN_STORY: 120_000, IN_BATTLE: 48_000}  # shared among the guesses, beside a run of the default size
_USUAL_PRECISION = 0.01  # of such a run
_USUAL_TURNS = 4 * 7  # of Battle Crews; longer games are played less often
_GUESSES_AT_ONCE = 10
_FEWEST_GAMES = 100
_NAMED = 3  # groups, in the findings


@dataclass(frozen=True)
class Footing:
    """Without a summary, a table and a chart if no guess was played."""

    findings: Sequence[str]
    keys: Mapping[str, Any]
    summary: Table | None = None
    table: Table | None = None
    chart: Bars | None = None
    assumed: Sequence[str] = ()
    partial: bool = False

    def added_to(self, result: Result) -> Result:
        """Its findings open the result."""
        return replace(
            result,
            findings=[" ".join(self.findings), *result.findings],
            summaries=[*result.summaries, *filter(None, [self.summary])],
            tables=[*result.tables, *filter(None, [self.table])],
            charts=[*result.charts, *filter(None, [self.chart])],
            assumed=[*result.assumed, *self.assumed],
            keys={**result.keys, **self.keys},
            partial=self.partial,
        )


@dataclass(frozen=True)
class _Swing:
    """What one guess does to the win rate that it moves most."""

    group: Group
    guess: str
    crew: str  # none in Story mode
    before: Estimate
    after: Estimate
    verdict: Verdict  # on the change, which holds together with those on every guess and crew

    @property
    def change(self) -> Estimate:
        return self.verdict.interval

    @property
    def is_clear(self) -> bool:
        return self.verdict.side != 0

    @property
    def rank(self) -> tuple[bool, float]:
        return self.is_clear, abs(self.change.value)

    @property
    def points(self) -> Estimate:
        return self.change.scaled(100)


def weigh(study: Study[Variant], mode: str, cell: Cell, variant: Variant, budget: Budget) -> Footing:
    """Plays `cell` again under other guesses, on the same luck. `budget` is that of the result itself."""
    metrics = tuple(each for each in cell.metrics if each.name.partition(".")[0] in ("crew_win_rate", "win_rate"))
    if mode == IN_BATTLE:
        playing = [crew for crew in variant.box.crews if crew.name in map(_crew_of, metrics)]
        variant = variant.with_box(replace(variant.box, crews=playing))
    data = data_of(variant, mode)
    counts = {"figures": len(data), "assumed": sum(datum.is_assumed for datum in data), "sheets": _sheets(data)}
    groups = groups_of(variant, mode, data)
    unplayed = Footing([_how_much(data)], {"stand_ins": {**counts, "guesses": []}}, assumed=_untried(data, groups))
    if not groups:
        return unplayed
    guesses = [guess.variant for group in groups for guess in group.guesses]
    budget = replace(budget, games=_games(study, mode, cell, budget, 1 + len(guesses)), precision=None)
    try:
        first, *others = _play(study, replace(cell, metrics=metrics, histograms=()), variant, guesses, budget)
    except KeyboardInterrupt:
        return replace(unplayed, partial=True)
    swings = sorted(_swings(groups, first, others), key=lambda swing: swing.rank, reverse=True)
    leading = [next(each for each in swings if each.group.name == name) for name in _group_names(swings)]
    rows = [_row(swing) for swing in swings]
    how, file = f"{counted(first.games, 'game')} each, {_where(cell)}", f"island-{mode}-stand-ins"
    return Footing(
        [*unplayed.findings, _what_first(leading, first.games)],
        {"stand_ins": {**counts, "games": first.games, "guesses": rows}},
        _summary(leading, how, file),
        Table(file, rows),
        _chart(leading, how, file),
        unplayed.assumed,
    )


def _play(
    study: Study[Variant], cell: Cell, variant: Variant, guesses: Sequence[Variant], budget: Budget
) -> list[Sample]:
    """The variant, then each guess. A few go at a time, since every thread holds a copy of each."""
    samples: list[Sample] = []
    for start in range(0, len(guesses), _GUESSES_AT_ONCE):
        measurement = study.play([cell], [variant, *guesses[start : start + _GUESSES_AT_ONCE]], budget)
        if measurement.partial:
            raise KeyboardInterrupt
        samples += [sample for (sample,) in measurement.samples[bool(start) :]]
    return samples


def _games(study: Study[Variant], mode: str, cell: Cell, budget: Budget, variants: int) -> int:
    """For each variant. It is never more than the result itself had."""
    asked = budget.games or study.default_games
    if budget.precision:
        asked = math.ceil(asked * (_USUAL_PRECISION / budget.precision) ** 2)
    length = max(1, cell.labels["players"] * cell.labels.get("rounds", 0) / _USUAL_TURNS)
    share = _GAMES_IN_ALL[mode] * asked / study.default_games / variants / length
    return min(asked, max(1, round(share / _FEWEST_GAMES)) * _FEWEST_GAMES)


def _swings(groups: Sequence[Group], first: Sample, others: Sequence[Sample]) -> Iterator[_Swing]:
    metrics, guesses = first.cell.metrics, [(group, guess) for group in groups for guess in group.guesses]
    for (group, guess), sample in zip(guesses, others, strict=True):
        changes = {each: verdict(sample.difference(each.name), among=len(guesses) * len(metrics)) for each in metrics}
        swings = (
            _Swing(group, guess.told(_crew_of(each)), _crew_of(each), first[each.name], sample[each.name], change)
            for each, change in changes.items()
            if not math.isnan(change.interval.value)  # in a very short run, a crew may not have played
        )
        yield max(swings, key=lambda swing: swing.rank)


def _crew_of(metric: Metric) -> str:
    return metric.name.partition(".")[2]


def _group_names(swings: Sequence[_Swing]) -> list[str]:
    return list(dict.fromkeys(swing.group.name for swing in swings))


def _where(cell: Cell) -> str:
    return "with " + listed(f"{count} {what}" for what, count in cell.labels.items() if what in ("players", "rounds"))


def _sheets(data: Sequence[Datum]) -> list[dict[str, Entry]]:
    figures, assumed = Counter(each.sheet for each in data), Counter(each.sheet for each in data if each.is_assumed)
    return [{"sheet": sheet, "figures": count, "assumed": assumed[sheet]} for sheet, count in figures.items()]


def _how_much(data: Sequence[Datum]) -> str:
    count = sum(datum.is_assumed for datum in data)
    if not count:
        return f"None of the {len(data):,} figures behind this result is a stand-in."
    share = Estimate.known(count / len(data), is_rate=True).brief(0)
    verb = "is a stand-in" if count == 1 else "are stand-ins"
    return f"Of the {len(data):,} figures behind this result, {count:,} ({share}) {verb}."


def _what_first(leading: Sequence[_Swing], games: int) -> str:
    clear = [swing for swing in leading if swing.is_clear]
    if not clear:
        return f"In {counted(games, 'game')} each, none of our other guesses clearly moved the result."
    top = clear[0]
    by_sheet = itertools.groupby((swing.group for swing in clear[:_NAMED]), key=lambda group: group.sheet)
    names = ", then ".join(f"{listed(each.name for each in groups)} ({sheet} sheet)" for sheet, groups in by_sheet)
    whose = f"the win rate of {top.crew}" if top.crew else "the crew's chance"
    return (
        f"Type in first the {names}: another guess at {f'the {top.group.name}' if clear[1:] else 'them'} takes "
        f"{whose} from {top.before.brief(0)} to {top.after.brief(0)}."
    )


def _untried(data: Sequence[Datum], groups: Sequence[Group]) -> list[str]:
    tried = {(group.sheet, column) for group in groups for column in group.columns}
    left = dict.fromkeys((each.sheet, each.column) for each in data if each.is_assumed)
    columns = [f'"{column}" ({sheet})' for sheet, column in left if (sheet, column) not in tried and column != MEMBERS]
    return [f"No other guess was tried for the stand-ins under {listed(columns)}."] * bool(columns)


def _row(swing: _Swing) -> dict[str, Entry]:
    return {
        "stand_ins": swing.group.name,
        "sheet": swing.group.sheet,
        "guess": swing.guess,
        **({"crew": swing.crew} if swing.crew else {}),
        "win_rate": swing.before,
        "guessed_win_rate": swing.after,
        "change": swing.change,
        "is_clear": swing.is_clear,
    }


def _summary(leading: Sequence[_Swing], how: str, file: str) -> Table:
    """Groups without a clear effect share the last row."""
    unclear = [each for each in leading if not each.is_clear]
    rows = [_line([each]) for each in leading if each.is_clear] + ([_line(unclear)] if unclear else [])
    note = (
        f"The sheet to fill in is in brackets. The guesses are ours: a row shows the one that moved a win rate most, "
        f"in percentage points ({how}), and {file}.csv has all. ± allows for that search; rows within it of each "
        "other may be in either order."
    )
    return Table("What to type in first", rows, note)


def _line(swings: Sequence[_Swing]) -> dict[str, Entry]:
    top = swings[0]
    effect = f"{top.crew} {'+' * (top.change.value > 0)}{top.points}".strip()
    return {
        "Stand-ins": ", ".join(f"{each.group.heading} ({each.group.sheet})" for each in swings),
        "Our guess": "any that was tried" if swings[1:] else top.guess,
        "Effect": effect if top.is_clear else "no clear effect",
    }


def _chart(leading: Sequence[_Swing], how: str, file: str) -> Bars:
    whose = "the win rate of the crew that it moves most" if leading[0].crew else "the crew's chance to win"
    return Bars(
        name=file,
        title="The stand-ins that move the result most",
        caption=f"Each bar is what another guess of ours at those stand-ins does to {whose} ({how}). Its interval "
        "allows for the search among guesses: a bar whose interval crosses 0 shows no clear effect.",
        x_title="Change in win rate, in percentage points",
        labels=[each.group.heading + f": {each.crew}" * (each.is_clear and bool(each.crew)) for each in leading],
        values=[each.points for each in leading],
        reference=(0.0, "no change"),
    )
