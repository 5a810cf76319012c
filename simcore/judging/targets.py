"""Targets: `win_ratio.*=0.85..1.15`, `ended_by.bag=0%..5%`, `rounds[players=5,bot=greedy]=9..12`."""

import itertools
import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from simcore.inputs.errors import InputError, at_fault
from simcore.inputs.names import find, fold, unknown
from simcore.inputs.settings import shown
from simcore.run.tally import Metric
from simcore.stats.estimates import Estimate, Verdict, verdict
from simcore.stats.samples import Cell
from simcore.study import Gauge
from simcore.words import quoted

MET, MISSED, UNDECIDED = "met", "missed", "undecided"

_END = r"(-?(?:[0-9]{1,12}(?:\.[0-9]{1,12})?|\.[0-9]{1,12}))\s?(%?)"
_RANGE = re.compile(rf"(?:{_END})?\s*\.\.\s*(?:{_END})?|{_END}\s*[-–]\s*{_END}")
_CELLS = re.compile(r"\[(\s*\w+\s*=[^\[\]]*)\]$")
_EXAMPLE = 'Write it as METRIC=LOW..HIGH, such as "rounds=9..12" or "ended_by.bag=0%..5%".'


def met_or_missed(found: Verdict) -> str:
    """MET, MISSED or UNDECIDED, for a figure that was judged against its target."""
    if found.within:
        return MET
    return MISSED if found.side else UNDECIDED


def all_of(verdicts: Collection[str]) -> str:
    """The verdict on several targets that must all hold."""
    return next((each for each in (MISSED, UNDECIDED) if each in verdicts), MET)


@dataclass(frozen=True)
class Aim:
    """What a target asks of one gauge."""

    gauge: Gauge
    low: float
    high: float

    def verdict(self, estimate: Estimate, among: int) -> str:
        """MET, MISSED or UNDECIDED, as one of `among` verdicts that must hold together. The edge counts as met."""
        return met_or_missed(verdict(estimate, self.low, self.high, among=among))

    def told(self, is_rate: bool) -> str:
        """`0.85 to 1.15`, `at most 5%`."""
        low, high = (f"{100 * end:g}%" if is_rate else f"{end:g}" for end in (self.low, self.high))
        if math.isinf(self.low) or math.isinf(self.high):
            return f"at most {high}" if math.isinf(self.low) else f"at least {low}"
        return f"{low} to {high}"


@dataclass(frozen=True)
class Target:
    """A range that a metric must lie in, as the designer typed it. It may name many gauges."""

    text: str
    metric: str
    cells: Mapping[str, Sequence[str]]  # the values that each named label may have
    low: float
    high: float

    @classmethod
    def read(cls, text: str) -> "Target":
        """Parses `METRIC[LABEL=VALUE,...]=LOW..HIGH`. The brackets, and either end, may be left out."""
        named, _, ends = (part.strip() for part in text.rpartition("="))
        found = _RANGE.fullmatch(ends)
        if not named or not found or ends == "..":
            raise InputError(f"{quoted(text)} is not a target. {_EXAMPLE}", option="targets")
        low, low_sign, high, high_sign = found.groups()[:4] if found[5] is None else found.groups()[4:]
        scale = 100 if low_sign or high_sign else 1  # 40..60% means 40%..60%
        least = -math.inf if low is None else float(Decimal(low) / scale)
        most = math.inf if high is None else float(Decimal(high) / scale)
        if least > most:
            raise InputError(f"The target {quoted(text)} runs backwards. Put the lower end first.", option="targets")
        cells = _CELLS.search(named)
        metric = named[: cells.start()].strip() if cells else named
        return cls(text.strip(), metric, _labels(cells[1]) if cells else {}, least, most)

    def aims(self, gauges: Sequence[Gauge]) -> list[Aim]:
        """An aim for each of the gauges that it names. Raises `InputError` if it names none."""
        with at_fault("targets", opening=f"The target {quoted(self.text)} cannot be used. "):
            chosen = self._by_metric(gauges)
            for label, values in self.cells.items():
                chosen = _by_label(chosen, label, values)
        return [Aim(gauge, self.low, self.high) for gauge in chosen]

    def aims_among(self, gauges: Sequence[Gauge]) -> list[Aim]:
        """As `aims`, but it may name none of them."""
        try:
            return self.aims(gauges)
        except InputError:
            return []

    def reachable_aims(self, gauges: Sequence[Gauge], cells: Sequence[Cell]) -> list[Aim]:
        """As `aims`, but also raises `InputError` if no value of some metric could meet the range."""
        aims = self.aims(gauges)
        sources = (aim.gauge.sources[0] for aim in aims)
        metrics = [cells[place].metric(name) for place, name in sources]
        ends_differ = len({(metric.least, metric.most) for metric in metrics}) > 1
        for aim, metric in zip(aims, metrics, strict=True):
            if not _fits(self.low, self.high, metric, is_signed="%" in self._ends):
                figure = aim.gauge.placed(aim.gauge.metric) if ends_differ else aim.gauge.metric
                possible = Aim(aim.gauge, metric.least, metric.most).told(_is_share(metric))
                raise InputError(
                    f"The target {quoted(self.text)} cannot be used. {figure} is always {possible}. "
                    f"{self._correction(metric)}",
                    option="targets",
                )
        return aims

    @property
    def _ends(self) -> str:
        return self.text.rpartition("=")[2]

    def _correction(self, metric: Metric) -> str:
        """Most such mistakes are a % sign too few or too many."""
        figure = self.text.removesuffix(self._ends)
        if "%" in self._ends:
            if _fits(self.low * 100, self.high * 100, metric, is_signed=False):
                return f"Leave out the % sign: {quoted(figure + self._ends.replace('%', ''))}."
        elif metric.most < math.inf and _fits(self.low / 100, self.high / 100, metric, is_signed=True):
            signed = "..".join(f"{end:g}%" if math.isfinite(end) else "" for end in (self.low, self.high))
            return f"For a percentage, write the sign: {quoted(figure + signed)}."
        return "Give a range within that."

    def _by_metric(self, gauges: Sequence[Gauge]) -> list[Gauge]:
        wanted = fold(self.metric)
        if chosen := [gauge for gauge in gauges if wanted in map(fold, _spellings(gauge.name))]:
            return chosen
        kinds = dict.fromkeys(".".join([gauge.name[0], *("*" for _ in gauge.name[1:])]) for gauge in gauges)
        known = dict.fromkeys(gauge.metric for gauge in gauges)
        raise unknown(self.metric, known | kinds, "metric", f"This study measures {', '.join(kinds)}.")


def _is_share(metric: Metric) -> bool:
    return (metric.least, metric.most) == (0, 1)


def _fits(low: float, high: float, metric: Metric, is_signed: bool) -> bool:
    """Some value must meet the range. A share's `0..5`, with no % sign, would be met whatever happened."""
    if _is_share(metric) and not is_signed and 1 < high < math.inf:
        return False
    return low <= metric.most and high >= metric.least


def _spellings(name: Sequence[str]) -> Iterator[str]:
    return (".".join((name[0], *rest)) for rest in itertools.product(*((part, "*") for part in name[1:])))


def _labels(text: str) -> dict[str, list[str]]:
    """`players=3,5,bot=greedy`: a value with no label of its own is another for the label before it."""
    labels: dict[str, list[str]] = {}
    label = ""
    for part in text.split(","):
        name, equals, value = part.rpartition("=")
        label = name.strip() if equals else label
        labels.setdefault(label, []).append(value.strip())
    return labels


def _by_label(gauges: Sequence[Gauge], label: str, values: Sequence[str]) -> list[Gauge]:
    labels = dict.fromkeys(each for gauge in gauges for each in gauge.cell)
    if not labels:
        raise InputError("This study has one cell, so leave out the brackets.")
    label = find(label, labels, "label of a cell")
    played = dict.fromkeys(shown(gauge.cell[label]) for gauge in gauges if label in gauge.cell)
    wanted = {each for value in values for each in _values(value, label, list(played))}
    return [gauge for gauge in gauges if label in gauge.cell and shown(gauge.cell[label]) in wanted]


def _values(value: str, label: str, played: Sequence[str]) -> list[str]:
    span = re.fullmatch(r"([0-9]{1,9})\s*(?:-|–|\.\.)\s*([0-9]{1,9})", value)
    within = [each for each in played if span and each.isdecimal() and int(span[1]) <= int(each) <= int(span[2])]
    if found := within or [each for each in played if fold(each) == fold(value)]:
        return found
    raise InputError(f"No cell has {label}={value}. The study plays {label}={','.join(played)}.")
