"""The words, table and chart on a whole game's guesses: how many there are, and which to replace first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from islandsim.studies.sensitivity.figures import MEMBERS, Guessed
from islandsim.studies.sensitivity.guesses import Group
from islandsim.studies.sensitivity.measure import GuessEffect, Sensitivity
from simcore.result import Bars, Entry, Result, Table
from simcore.words import counted, listed

_LONGEST_VALUE = 32  # letters


def how_many(guessed: Guessed) -> str:
    """`303 of the game's 615 figures are our guesses`."""
    are = "is our guess" if guessed.count == 1 else "are our guesses"
    return f"{guessed.count:,} of the game's {guessed.figures:,} figures {are}"


def no_firm_answer(guessed: Guessed) -> list[str]:
    """The sentence that opens an answer which rests on too many guesses."""
    return [f"No firm answer yet: {how_many(guessed)}."] if guessed.is_too_much else []


def doubt(guessed: Guessed, found: Sensitivity | None, is_export_next: bool) -> Iterator[str]:
    """What the guesses could do to the answer, and where to replace them."""
    if guessed.count and not guessed.is_too_much:
        yield f"{how_many(guessed)}."
    if not (found and found.effects):
        return
    top = found.effects[0]
    if not top.is_clear:
        yield f"In {counted(found.games, 'game')} each, none of our other guesses clearly moved the result."
        return
    yield (
        f"Our guesses at the {top.group.name} matter most: with another of ours, "
        f"{top.crew or 'the crew'} would win {top.after.brief(0)}."
    )
    if is_export_next:  # a page has no Next line, so the command is named
        yield f"Next, run `island roster --export` and type the real ones into that file's {top.group.sheet} sheet."
    else:
        yield f"Type the real ones into the {top.group.sheet} sheet."


def with_sensitivity(result: Result, found: Sensitivity) -> Result:
    """The result, with the keys, tables and chart of the other guesses."""
    figures = Counter(each.sheet for each in found.figures)
    assumed = Counter(each.sheet for each in found.figures if each.is_assumed)
    sheets = [{"sheet": sheet, "figures": count, "assumed": assumed[sheet]} for sheet, count in figures.items()]
    counts = {"figures": figures.total(), "assumed": assumed.total(), "sheets": sheets}
    if columns := [f'"{column}" ({sheet})' for sheet, column in found.untried]:
        result = replace(result, assumed=[*result.assumed, f"No other guess was tried under {listed(columns)}."])
    if not found.effects:
        return replace(result, keys={**result.keys, "stand_ins": {**counts, "guesses": []}})
    rows, file = [_row(effect) for effect in found.effects], f"island-{found.mode}-stand-ins"
    where = listed(f"{count} {what}" for what, count in found.cell.labels.items())
    how = f"Each guess had {counted(found.games, 'game')}, with {where}."
    return replace(
        result,
        summaries=[_summary(found.by_group, how), *result.summaries],
        tables=[*result.tables, Table(file, rows)],
        charts=[*result.charts, _chart(found.by_group, how, file)],
        keys={**result.keys, "stand_ins": {**counts, "games": found.games, "guesses": rows}},
    )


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


def _summary(effects: Sequence[GuessEffect], how: str) -> Table:
    rows = [
        {
            "Figures (sheet)": f"{each.group.heading} ({each.group.sheet})",
            "Our guess": _in_use(each.group),
            "Tried instead": each.guess,
            "Wins": f"{each.crew} {each.before.brief(0)} → {each.after.brief(0)}{'' if each.is_clear else '~'}".strip(),
        }
        for each in effects
    ]
    note = f"A row has the guess that moved wins most; the real cards may lie beyond it. A tier is 3 initiative. {how}"
    if not all(each.is_clear for each in effects):
        note += " Marks: ~ too close to call."
    return Table("Which guesses to replace first", rows, note)


def _in_use(group: Group) -> str:
    """The values now played, column by column: the one value, a range of numbers, or the commonest text."""
    by_column: dict[str, Counter[int | str]] = {}
    for each in group.figures:
        by_column.setdefault(each.column.rstrip(" 12"), Counter())[each.value] += 1  # both abilities as one
    if MEMBERS in by_column:
        return "copies of the crew's weakest"
    if len(group.columns) == 1 or "ability" in by_column:
        return _values(*by_column.values())
    return "; ".join(f"{column} {_values(values)}" for column, values in by_column.items())


def _values(values: Counter[int | str]) -> str:
    numbers = [each for each in values if isinstance(each, int)]
    if len(values) > 1 and len(numbers) == len(values):
        return f"{min(numbers)} to {max(numbers)}"
    [(commonest, count)] = values.most_common(1)
    text = "drawn at random" if commonest == "?" else str(commonest).replace("/", "/ ")
    if len(text) > _LONGEST_VALUE:
        text = f"{text[:_LONGEST_VALUE].rpartition(' ')[0]} ..."
    if len(values) == 1:
        return text
    return f"mostly {text}" if 2 * count > values.total() else f"various, such as {text}"


def _chart(effects: Sequence[GuessEffect], how: str, file: str) -> Bars:
    whose = "the wins of the crew that it moves most" if effects[0].crew else "the crew's wins"
    return Bars(
        name=file,
        title="The guesses that matter most",
        caption=f"Each bar is what another guess of ours does to {whose}. {how} "
        "If its whisker crosses 0, the change may be luck.",
        x_title="Extra wins in 100 games",
        labels=[each.group.heading + (f": {each.crew}" if each.is_clear and each.crew else "") for each in effects],
        values=[each.change.scaled(100) for each in effects],
        reference=(0.0, "no change"),
    )
