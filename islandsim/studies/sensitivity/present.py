"""The words, table and chart of the sensitivity to stand-ins: what to type in first."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from islandsim.studies.sensitivity.figures import SheetFigure
from islandsim.studies.sensitivity.measure import GuessEffect, Sensitivity
from simcore.result import Bars, Entry, Result, Table
from simcore.stats.estimates import Estimate
from simcore.stats.samples import Cell
from simcore.words import counted, listed

_NAMED = 3  # groups, in the findings


def with_sensitivity(result: Result, found: Sensitivity) -> Result:
    """The result, opened by a finding on its stand-ins."""
    counts = {"figures": len(found.figures), "assumed": found.assumed, "sheets": _sheets(found.figures)}
    result = replace(result, assumed=[*result.assumed, *_untried(found)])
    if not found.effects:
        keys = {**result.keys, "stand_ins": {**counts, "guesses": []}}
        return replace(result, answer=[_how_much(found.figures), *result.findings], keys=keys)
    leading, rows = found.by_group, [_row(effect) for effect in found.effects]
    how, file = f"{counted(found.games, 'game')} each, {_where(found.cell)}", f"island-{found.mode}-stand-ins"
    return replace(
        result,
        answer=[f"{_how_much(found.figures)} {_what_first(leading, found.games)}", *result.findings],
        summaries=[*result.summaries, _summary(leading, how, file)],
        tables=[*result.tables, Table(file, rows)],
        charts=[*result.charts, _chart(leading, how, file)],
        keys={**result.keys, "stand_ins": {**counts, "games": found.games, "guesses": rows}},
    )


def _where(cell: Cell) -> str:
    return "with " + listed(f"{count} {what}" for what, count in cell.labels.items() if what in ("players", "rounds"))


def _sheets(data: Sequence[SheetFigure]) -> list[dict[str, Entry]]:
    figures, assumed = Counter(each.sheet for each in data), Counter(each.sheet for each in data if each.is_assumed)
    return [{"sheet": sheet, "figures": count, "assumed": assumed[sheet]} for sheet, count in figures.items()]


def _how_much(data: Sequence[SheetFigure]) -> str:
    count = sum(figure.is_assumed for figure in data)
    if not count:
        return f"None of the {len(data):,} figures behind this result is a stand-in."
    share = Estimate.known(count / len(data), is_rate=True).brief(0)
    verb = "is a stand-in" if count == 1 else "are stand-ins"
    return f"Of the {len(data):,} figures behind this result, {count:,} ({share}) {verb}."


def _what_first(leading: Sequence[GuessEffect], games: int) -> str:
    clear = [effect for effect in leading if effect.is_clear]
    if not clear:
        return f"In {counted(games, 'game')} each, none of our other guesses clearly moved the result."
    top = clear[0]
    by_sheet = itertools.groupby((effect.group for effect in clear[:_NAMED]), key=lambda group: group.sheet)
    names = ", then ".join(f"{listed(each.name for each in groups)} ({sheet} sheet)" for sheet, groups in by_sheet)
    whose = f"the win rate of {top.crew}" if top.crew else "the crew's chance"
    return (
        f"Type in first the {names}: another guess at {f'the {top.group.name}' if clear[1:] else 'them'} takes "
        f"{whose} from {top.before.brief(0)} to {top.after.brief(0)}."
    )


def _untried(found: Sensitivity) -> list[str]:
    columns = [f'"{column}" ({sheet})' for sheet, column in found.untried]
    return [f"No other guess was tried for the stand-ins under {listed(columns)}."] if columns else []


def _row(effect: GuessEffect) -> dict[str, Entry]:
    return {
        "stand_ins": effect.group.name,
        "sheet": effect.group.sheet,
        "guess": effect.guess,
        **({"crew": effect.crew} if effect.crew else {}),
        "win_rate": effect.before,
        "guessed_win_rate": effect.after,
        "change": effect.change,
        "is_clear": effect.is_clear,
    }


def _summary(leading: Sequence[GuessEffect], how: str, file: str) -> Table:
    """Groups without a clear effect share the last row."""
    unclear = [each for each in leading if not each.is_clear]
    rows = [_line([each]) for each in leading if each.is_clear] + ([_line(unclear)] if unclear else [])
    note = (
        f"The sheet to fill in is in brackets. The guesses are ours: a row shows the one that moved a win rate most, "
        f"in percentage points ({how}), and {file}.csv has all. ± allows for that search; rows within it of each "
        "other may be in either order."
    )
    return Table("What to type in first", rows, note)


def _line(effects: Sequence[GuessEffect]) -> dict[str, Entry]:
    top = effects[0]
    effect = f"{top.crew} {'+' if top.change.value > 0 else ''}{top.points}".strip()
    return {
        "Stand-ins": ", ".join(f"{each.group.heading} ({each.group.sheet})" for each in effects),
        "Our guess": "any that was tried" if effects[1:] else top.guess,
        "Effect": effect if top.is_clear else "no clear effect",
    }


def _chart(leading: Sequence[GuessEffect], how: str, file: str) -> Bars:
    whose = "the win rate of the crew that it moves most" if leading[0].crew else "the crew's chance to win"
    return Bars(
        name=file,
        title="The stand-ins that move the result most",
        caption=f"Each bar is what another guess of ours at those stand-ins does to {whose} ({how}). Its interval "
        "allows for the search among guesses: a bar whose interval crosses 0 shows no clear effect.",
        x_title="Change in win rate, in percentage points",
        labels=[each.group.heading + (f": {each.crew}" if each.is_clear and each.crew else "") for each in leading],
        values=[each.points for each in leading],
        reference=(0.0, "no change"),
    )
