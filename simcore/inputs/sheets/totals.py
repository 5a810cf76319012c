"""Telling the rows that sum up other rows from those that only happen to.

A row is compared with the blocks that a spreadsheet's user would sum: its section, its crew, or the whole table.
Figures can agree by chance, so the label and the other cells are weighed too, and a row in doubt is kept.
"""

import enum
import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from simcore.inputs.names import fold
from simcore.inputs.sheets.cells import is_error, is_nothing
from simcore.inputs.sheets.layout import Holds, Layout
from simcore.inputs.sheets.rows import SheetRow

_SUM, _MEAN, _LEAST, _MOST = "sum", "mean", "least", "most"
# These words make a total even if its figures are out of date, when the rest of the label only says of what.
_SURE_WORDS = re.compile(r"(sub)?totals?|sum|averages?|avg|mean|median|minimum|maximum")
_FILLERS = {"grand", "sub", "overall", "all", "of", "the", "for", "per", "crew", "team", "deck", "roster", "column"}
# These may be names, and count only if the figures agree.
_WORDS = {
    _SUM: r"\b((sub|sous|eind)?tot(al[es]?|aal|aux|alt)?|sum(a|ma|me)?|somm[ae]|som[a]?|razem|celkem|toplam|σ)\b"
    r"|summe\b|gesamt|ergebnis|yhteensa|osszesen|итог|всего|сумма|∑|[合小総总]計|[合小总]计|" + fold("합계|소계"),
    _MEAN: r"\b(averages?|avg|mean|moyenne|media|promedio|mittel(wert)?|gemiddelde?|medel|srednia|prumer|ortalama)\b"
    r"|schnitt\b|snitt\b|keskiarvo|средн|^[ø⌀]|平均|" + fold("평균"),
    _LEAST: r"\b(min|minim[oau]m?|lowest)\b|最小",
    _MOST: r"\b(max|ma(x|ss)im[oau]m?|highest)\b|最大",
}
_NUMBER = re.compile(r"(?P<digits>-?[0-9]{1,15}([.,](?P<decimals>[0-9]{1,17}))?)(?P<rest> ?[^\d].*)?")
_ENOUGH = 3  # columns that agree, or rows that are summed, for chance to be no likely cause
_DRIFT = 0.25  # the share by which a sum that is out of date may differ from the true one


@dataclass(frozen=True)
class _Number:
    value: float
    rounding: float  # the most by which the true figure may differ from what is shown
    is_text: bool  # as `18?` and `4d6` are, which a formula passes over


@dataclass
class _Entry:
    """What a row says of itself."""

    row: int
    words: tuple[str, ...]  # of its label
    kinds: frozenset[str]  # of summary, that the label names
    group: str = ""
    numbers: dict[str, _Number] = field(default_factory=dict)
    has_words: bool = False  # such as an ability, which no total has
    has_notes: bool = False  # or marks beside its figures
    lacks_cells: bool = False  # that a real row needs
    is_outsize: bool = False


class _Verdict(enum.IntEnum):
    REAL = enum.auto()
    DOUBTFUL = enum.auto()
    TOTAL = enum.auto()


@dataclass
class _Figures:
    """Of one column of a block."""

    count: int = 0
    nonzero: int = 0
    sum: float = 0
    least: float = math.inf
    most: float = -math.inf

    def add(self, value: float) -> None:
        self.count, self.nonzero, self.sum = self.count + 1, self.nonzero + (value != 0), self.sum + value
        self.least, self.most = min(self.least, value), max(self.most, value)

    def give(self, kind: str, number: _Number) -> bool:
        if not self.count:
            return number.value == 0
        if kind == _MEAN:
            return abs(self.sum / self.count - number.value) <= number.rounding
        return {_SUM: self.sum, _LEAST: self.least, _MOST: self.most}[kind] == number.value

    def nearly_sum_to(self, number: _Number) -> bool:
        return abs(self.sum - number.value) <= max(1, _DRIFT * abs(self.sum))


@dataclass
class _Block:
    """Some rows, summed as they come so that the cost stays linear."""

    size: int = 0
    by_hand: defaultdict[str, _Figures] = field(default_factory=lambda: defaultdict(_Figures))
    by_formula: defaultdict[str, _Figures] = field(default_factory=lambda: defaultdict(_Figures))
    rows: set[frozenset[tuple[str, _Number]]] = field(default_factory=set)

    def add(self, entry: _Entry) -> None:
        self.size += 1
        self.rows.add(frozenset(entry.numbers.items()))
        for column, number in entry.numbers.items():
            self.by_hand[column].add(number.value)
            if not number.is_text:
                self.by_formula[column].add(number.value)

    def gives(self, entry: _Entry, *kinds: str) -> bool:
        """Whether each of the entry's figures is one of these kinds of summary."""
        return self.size > 0 and any(
            all(any(columns[column].give(kind, number) for kind in kinds) for column, number in entry.numbers.items())
            for columns in (self.by_hand, self.by_formula)
        )

    def agreements(self, entry: _Entry, kind: str) -> int:
        """How many of the entry's figures are this kind of summary of several."""
        columns = ((self.by_hand[column], number) for column, number in entry.numbers.items())
        return sum(figures.nonzero > 1 and figures.give(kind, number) for figures, number in columns)

    def nearly_sums_to(self, entry: _Entry) -> bool:
        return all(self.by_hand[column].nearly_sum_to(number) for column, number in entry.numbers.items())

    def sums_several(self, entry: _Entry) -> int:
        """In how many of the entry's columns there is more than one figure to add."""
        return sum(self.by_hand[column].nonzero > 1 for column in entry.numbers)

    def has_twin_of(self, entry: _Entry) -> bool:
        return frozenset(entry.numbers.items()) in self.rows


@dataclass
class Totals:
    """By row number."""

    called: set[int] = field(default_factory=set)  # so by their labels
    shown: set[int] = field(default_factory=set)  # to be so by their figures
    doubtful: set[int] = field(default_factory=set)

    def leaves_out(self, row: int) -> bool:
        return row in self.called or row in self.shown


def totals_among(
    rows: Sequence[SheetRow], labels: Mapping[int, str], layout: Layout, faults: Collection[str]
) -> Totals:
    """`labels` has each row's name, or else its first words. `faults` are texts that stand for no value."""
    entries = [_entry(row, labels[row.number], layout, faults) for row in rows]
    groups = {word for entry in entries for word in entry.group.split()}
    totals = Totals({entry.row for entry in entries if _is_called_total(entry, groups)})
    real = {entry.words for entry in entries if entry.has_words}  # in each of their forms
    for order in (entries, entries[::-1]):
        _search(order, real, totals)
    totals.doubtful -= totals.shown
    return totals


def _words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", fold(text)))


def _entry(row: SheetRow, label: str, layout: Layout, faults: Collection[str]) -> _Entry:
    naming, *columns = layout.columns
    kinds = frozenset(kind for kind, words in _WORDS.items() if re.search(words, fold(label[:200])))
    entry = _Entry(row.number, _words_of(label[:200]), kinds, lacks_cells=not row[naming.name])
    for column in columns:
        cell = row[column.name]
        found = _NUMBER.fullmatch(cell)
        if is_nothing(cell) or cell in faults or is_error(cell):
            entry.lacks_cells |= column.needed and (column.holds is not Holds.NUMBER or bool(kinds))
        elif column.holds is Holds.GROUP:
            entry.group = " ".join(_words_of(cell))
        elif column.holds is Holds.NUMBER and found:
            value = float(found["digits"].replace(",", "."))
            rounding = 0.5 * 0.1 ** len(found["decimals"] or "") + 1e-9
            entry.numbers[column.name] = _Number(value, rounding, bool(found["rest"]))
            entry.is_outsize |= value > column.usual_most
            entry.has_notes |= bool(found["rest"])
        elif found and not found["rest"]:  # a count of the column's words
            entry.lacks_cells |= column.needed
        elif column.read is None:
            entry.has_notes = True
        else:
            entry.has_words = True
    # With the name of its deck beside its own, it is more likely a card that is unfinished.
    entry.lacks_cells &= bool(kinds) or not (entry.group and row[naming.name])
    return entry


def _is_called_total(entry: _Entry, groups: Collection[str]) -> bool:
    """`Average Marine` may be a fighter, so a group's name is allowed only beside the word for a sum."""
    rest = [word for word in entry.words if not _SURE_WORDS.fullmatch(word)]
    is_bare = all(word in _FILLERS or (word in groups and _SUM in entry.kinds) for word in rest)
    return len(rest) < len(entry.words) and is_bare and not entry.has_words


def _search(entries: Sequence[_Entry], real: Collection[tuple[str, ...]], totals: Totals) -> None:
    """Finds the totals that come after their rows in this order."""
    table, with_totals, section, last_section, run = (_Block() for _ in range(5))
    groups, total_words, previous = defaultdict[str, _Block](_Block), set[str](), None
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        is_last = not following or totals.leaves_out(following.row) or abs(following.row - entry.row) > 1
        has_figures = any(number.value for number in entry.numbers.values())
        if has_figures and entry.words not in real and not totals.leaves_out(entry.row):
            names = [" ".join(words) for words in (entry.words[1:], entry.words[:-1], entry.words)]
            blocks = [table, with_totals, section if section.size else last_section, run]
            blocks += [groups[name] for name in (entry.group, *names) if name and name in groups]
            names_group = any(name in groups for name in names if name and not (name == names[-1] == entry.group))
            is_labelled = names_group or not total_words.isdisjoint(entry.words)
            verdict = max(_judge(entry, block, is_labelled, is_last, not section.size) for block in blocks)
            if verdict is _Verdict.TOTAL and not entry.has_notes:
                totals.shown.add(entry.row)
            elif verdict is not _Verdict.REAL:
                totals.doubtful.add(entry.row)
        with_totals.add(entry)
        if totals.leaves_out(entry.row):
            total_words = set(entry.words)
            last_section, section = section if section.size else last_section, _Block()
            continue
        if previous and (entry.group != previous.group or abs(entry.row - previous.row) > 1):
            run = _Block()
        for block in (table, section, run, groups[entry.group]):
            block.add(entry)
        previous = entry


def _judge(entry: _Entry, block: _Block, is_labelled: bool, is_last: bool, follows_total: bool) -> _Verdict:
    """Whether the entry sums up the block. `is_labelled`: it names a group, or is worded like the total before it."""
    is_twin, is_unreal = block.has_twin_of(entry), entry.lacks_cells and (is_last or bool(entry.kinds))
    has_enough = len(entry.numbers) >= _ENOUGH
    if any(number.value % 1 for number in entry.numbers.values()):
        return _Verdict.TOTAL if block.gives(entry, _SUM, _MEAN) else _Verdict.REAL
    if any(block.gives(entry, kind) for kind in entry.kinds):
        is_telling = has_enough or (_SUM in entry.kinds and block.sums_several(entry) > 0)
        if is_unreal or (is_telling and (is_labelled or not is_twin)):
            return _Verdict.TOTAL
        return _Verdict.DOUBTFUL if block.size > 1 or _SUM in entry.kinds else _Verdict.REAL
    if block.gives(entry, _SUM):
        if block.size == 1:  # only the label can tell the total of a lone row from its twin
            return _Verdict.TOTAL if has_enough and is_labelled and is_last and not entry.group else _Verdict.REAL
        summed = block.sums_several(entry)
        if is_unreal or (summed >= _ENOUGH and (is_labelled or entry.is_outsize or block.size >= _ENOUGH)):
            return _Verdict.TOTAL
        return _Verdict.DOUBTFUL if summed >= _ENOUGH or (summed and is_last) else _Verdict.REAL
    if has_enough and is_last and not is_twin and block.gives(entry, _MEAN):
        is_exact = all(block.by_hand[name].sum == each.value * block.size for name, each in entry.numbers.items())
        if is_unreal or (is_exact and follows_total):
            return _Verdict.TOTAL
        if is_exact or follows_total:
            return _Verdict.DOUBTFUL
    return _judge_out_of_date(entry, block) if block.size > 1 else _Verdict.REAL


def _judge_out_of_date(entry: _Entry, block: _Block) -> _Verdict:
    """Whether the entry summed up the block before some of the block's figures were changed."""
    exact, is_near = block.agreements(entry, _SUM), block.nearly_sums_to(entry)
    is_unlikely = entry.is_outsize or block.size >= _ENOUGH  # to be as strong as all of them together
    if _SUM in entry.kinds:
        if exact >= _ENOUGH or (is_near and (entry.is_outsize or entry.lacks_cells)):
            return _Verdict.TOTAL
        if is_near or entry.is_outsize or exact > 1:
            return _Verdict.DOUBTFUL
    if is_unlikely and exact >= _ENOUGH:
        return _Verdict.TOTAL if entry.is_outsize and is_near else _Verdict.DOUBTFUL
    if is_near and block.sums_several(entry) >= _ENOUGH and (entry.is_outsize or (is_unlikely and exact > 1)):
        return _Verdict.DOUBTFUL
    mostly_agrees = any(block.agreements(entry, kind) >= _ENOUGH for kind in entry.kinds)
    return _Verdict.DOUBTFUL if mostly_agrees else _Verdict.REAL
