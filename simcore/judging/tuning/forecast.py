"""Where there are too many plans to try: the effects of single edits, added up, say which are worth trying."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.special import expit, logit

from simcore.judging.targets import Aim
from simcore.judging.tuning.bench import Trial
from simcore.judging.tuning.levers import Edit, Plan
from simcore.judging.tuning.ranges import Ranges
from simcore.stats.ratings import Floats

_KEPT = 24  # plans, from one round of the hunt to the next
_PULLED_APART = 6
_KEPT_OF_A_STEM = 6
_MOST_ROUNDS = 8
_STEP_COST = 1.01  # a further step must gain this much, or a long list would be all drastic edits
_TRIFLE = 1e-12  # so that the smaller of two faultless plans comes first
_NEVER_SURE = 1e-3

Rows = tuple[int, ...]  # a plan, by the places of its edits


class Forecast:
    def __init__(self, aims: Sequence[Aim], is_rate: Sequence[bool], ranges: Ranges, edits: Sequence[Edit]) -> None:
        self.ranges, self.edits, self._is_rate = ranges, edits, np.array(is_rate)
        self._rows = {edit: row for row, edit in enumerate(edits)}
        self._effects = np.zeros((len(edits), len(aims)))
        self._steps = np.array([edit.steps for edit in edits])
        self._levers = np.unique([edit.name for edit in edits], return_inverse=True)[1]
        self._metrics = np.unique([aim.gauge.metric for aim in aims], return_inverse=True)[1]

    def learn(self, start: Trial, single: Trial) -> None:
        """From the same games without and with one edit. What may be noise is dropped, or ten edits would add it up.

        A metric's cells are first taken together, which shows an effect too faint to be seen in any one.
        """
        (edit,) = single.plan
        effect, noise = np.nan_to_num(single.values - start.values), np.nan_to_num(single.noise)
        cells = np.bincount(self._metrics)
        shared_noise = np.sqrt(np.bincount(self._metrics, noise**2)) / cells
        shared = _beyond(np.bincount(self._metrics, effect) / cells, shared_noise / 2)[self._metrics]
        own = _beyond(effect - shared, noise) * (cells[self._metrics] > 1)
        self._effects[self._rows[edit]] = self._linked(start.values + shared + own) - self._linked(start.values)

    def of(self, plan: Plan, anchor: Trial) -> Floats:
        """Reckoned from a plan that was played, so that only the edits in which they differ are guessed at."""
        return self._unlinked(self._origin(anchor) + self._sum(self._rows[edit] for edit in plan))

    def best(self, length: int, anchor: Trial, seeds: Iterable[Plan], wanted: Callable[[Plan], bool]) -> list[Plan]:
        """Plans of that length, the likeliest first. It adds an edit to each seed, then swaps one at a time."""
        origin = self._origin(anchor)
        scores: dict[Rows, float] = {}
        stems = {tuple(sorted(self._rows[edit] for edit in seed)) for seed in seeds if len(seed) == length - 1}
        grown: set[Rows] = set()
        best: list[Rows] = []
        for _ in range(_MOST_ROUNDS):
            for stem in sorted(stems - grown):
                scores |= self._grown(stem, origin, wanted)
            grown |= stems
            best = sorted(scores, key=lambda rows: (scores[rows], rows))[:_KEPT]
            stems = {rows[:gap] + rows[gap + 1 :] for rows in best[:_PULLED_APART] for gap in range(length)}
        return list(map(self._plan, best))

    def _grown(self, stem: Rows, origin: Floats, wanted: Callable[[Plan], bool]) -> dict[Rows, float]:
        scores = self.ranges.loss(self._unlinked(origin + self._sum(stem) + self._effects))
        steps = self._steps + self._steps[list(stem)].sum()
        scores = np.log(scores + _TRIFLE) + np.log(_STEP_COST) * steps
        free = ~np.isin(self._levers, self._levers[list(stem)])
        found: dict[Rows, float] = {}
        for row in np.argsort(scores, kind="stable").tolist():
            if free[row] and wanted(self._plan(rows := tuple(sorted((*stem, row))))):
                found[rows] = scores[row]
            if len(found) == _KEPT_OF_A_STEM:
                break
        return found

    def _plan(self, rows: Rows) -> Plan:
        return frozenset(self.edits[row] for row in rows)

    def _sum(self, rows: Iterable[int]) -> Floats:
        return np.asarray(self._effects[sorted(rows)].sum(axis=0))

    def _origin(self, anchor: Trial) -> Floats:
        return self._linked(anchor.values) - self._sum(self._rows[edit] for edit in anchor.plan)

    def _linked(self, values: Floats) -> Floats:
        """Effects on a rate add up as odds do."""
        return np.where(self._is_rate, logit(np.clip(values, _NEVER_SURE, 1 - _NEVER_SURE)), values)

    def _unlinked(self, linked: Floats) -> Floats:
        return np.where(self._is_rate, expit(linked), linked)


def _beyond(effects: Floats, noise: Floats) -> Floats:
    """Nothing of an effect within the noise, and nearly all of one far beyond it (the non-negative garrote)."""
    clear = np.abs(effects) > noise
    return np.where(clear, effects - noise**2 / np.where(clear, effects, 1), 0.0)
