"""What changed since the last save, and what that did, on the same luck: `Yamato, attack 6 → 5: wins 71% → 62%`."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from simcore.inputs.errors import InputError
from simcore.inputs.settings import shown
from simcore.judging import wording
from simcore.judging.compare.sides import SettingChange, Sides
from simcore.judging.differences import Difference, Experiment, credible, differences, ranked
from simcore.run.budget import Budget
from simcore.study import Gauge, Study
from simcore.words import listed

_WINS = ("win_rate", "win_ratio")
_MOST_LINES, _MOST_EDITS = 12, 4
_USUAL_PLAYERS = 5


class News:
    """Between two versions of the game. It can be told again as more games are played."""

    def __init__(self, was: tuple[Study[Any], Any], now: tuple[Study[Any], Any]) -> None:
        self._study, self._after = now
        self._sides = sides = Sides(now[0], was[1], now[1], None, [now[1]])
        self._is_comparable = was[0].options() == now[0].options()
        self._edits: dict[str, list[SettingChange]] = {}  # by character, form or card; rules have no owner
        for edit in sides.edits:
            self._edits.setdefault(edit.setting.rpartition(".")[0], []).append(edit)

    def lines(self, budget: Budget) -> list[str]:
        """A line for each character or card that changed. None, if the game is the same."""
        sides = self._sides
        if not self._is_comparable:
            return ["The question changed, so this answer cannot be set beside the last."]
        wins = _main_wins(self._study.gauges(self._after))
        lines = list(self._edited(wins, budget)) if self._edits else []
        lines += self._added(wins, budget)
        lines += [wording.capitalised(f"{listed(sides.removed, most=5)}: removed")] if sides.removed else []
        return lines[:_MOST_LINES] + [f"And {len(lines) - _MOST_LINES:,} more."] * (len(lines) > _MOST_LINES)

    def _edited(self, wins: dict[str, Gauge], budget: Budget) -> Iterator[str]:
        owners = {owner: wins.get(owner.rpartition("@")[0] or owner) for owner in self._edits}
        names = {gauge.name for gauge in owners.values() if gauge}
        moved = self._differences(None if None in owners.values() else names, wins, budget)
        largest = next((diff for diff in ranked(moved) if diff.significant), None)
        for owner, edits in self._edits.items():
            told = ", ".join([*map(_told, edits[:_MOST_EDITS]), *["…"] * (len(edits) > _MOST_EDITS)])
            own = next((diff for diff in moved if (gauge := owners[owner]) and _is_same(diff.gauge, gauge)), None)
            if own:
                yield f"{_called(own.gauge, owner)}, {told}: {own.gauge.placed(f'wins {_moves(own)}')}"
                continue
            effect = largest.gauge.placed(f"{largest.gauge.words} {_moves(largest)}") if largest else "no clear change"
            yield f"{', '.join(filter(None, (owner.removeprefix('deck.'), told)))}: {effect if moved else 'changed'}"

    def _differences(
        self, names: set[tuple[str, ...]] | None, wins: dict[str, Gauge], budget: Budget
    ) -> list[Difference]:
        """Of those gauges, or else of all the main ones."""
        try:
            sides = Sides.of(self._study, self._sides.before, other=(self._study, self._after))
            is_same_cast = not (sides.added or sides.removed)
            gauges = self._study.gauges(sides.before) if is_same_cast and names else sides.gauges.shared
        except InputError:  # the last version lacks something that this question names
            return []
        chosen = [each for each in gauges if not each.is_detail and each.standing >= 0] or list(gauges)
        if names:
            chosen = [each for each in gauges if each.name in names and _is_same(each, wins[each.name[1]])]
        if not chosen:
            return []
        before, after = Experiment(self._study, chosen, [sides.before, sides.after]).read(budget)
        return credible(differences(before, after))

    def _added(self, wins: dict[str, Gauge], budget: Budget) -> Iterator[str]:
        gauges = [wins[name] for name in self._sides.added if name in wins]
        for each in Experiment(self._study, gauges, [self._after]).read(budget)[0] if gauges else ():
            figure = wording.as_shown(each.gauge, each.value).brief(0)
            yield f"{_called(each.gauge, each.gauge.name[1])}, new: {each.gauge.placed(f'wins {figure}')}"
        if others := [name.removeprefix("deck.") for name in self._sides.added if name not in wins]:
            yield f"{listed(others, most=5)}: new"


def _main_wins(gauges: Sequence[Gauge]) -> dict[str, Gauge]:
    """Each character's wins, at the table that is most like real play."""
    wins = [each for each in gauges if each.name[0] in _WINS and len(each.name) == 2 and not each.is_detail]
    wins.sort(key=lambda each: (each.standing, -abs(each.cell.get("players", 0) - _USUAL_PLAYERS)))
    return {each.name[1]: each for each in wins}


def _is_same(gauge: Gauge, other: Gauge) -> bool:
    return (gauge.name, gauge.cell) == (other.name, other.cell)


def _called(gauge: Gauge, owner: str) -> str:
    return gauge.square[0] if gauge.square else owner.replace("@", " ")


def _told(edit: SettingChange) -> str:
    values = (
        f'"{each}"' if isinstance(each, str) and " " in each else shown(each) for each in (edit.before, edit.after)
    )
    return f"{edit.setting.rpartition('.')[2].replace('_', ' ')} {' → '.join(values)}"


def _moves(diff: Difference) -> str:
    """In whole percentages, unless they would hide it."""
    sides = [wording.as_shown(diff.gauge, each) for each in (diff.before, diff.after)]
    is_plain = sides[0].is_rate and (not diff.significant or math.fabs(sides[1].value - sides[0].value) >= 0.01)
    before, after = (each.brief(0) for each in sides) if is_plain else wording.before_and_after(diff)
    return f"{before} → {wording.TOO_CLOSE * bool(diff.size and not diff.significant)}{after}"
