"""The characters study as pictures."""

from collections.abc import Iterator

from bentosim.cast import spoken
from bentosim.studies.characters.evidence import Evidence
from bentosim.studies.characters.findings import percent
from bentosim.studies.characters.tables import mark, over_counts, strongest_first
from bentosim.studies.characters.verdicts import Verdicts
from bentosim.studies.measures import played_by
from simcore.result import Bars, Chart, Heatmap
from simcore.stats.estimates import verdict


def charts(verdicts: Verdicts, basis: str) -> Iterator[Chart]:
    evidence = verdicts.evidence
    yield _ratios(verdicts, basis)
    yield _neighbours(evidence, basis)
    yield _captain(evidence, basis)
    if worths := {name: worth for name in evidence.with_special if (worth := evidence.mean_worth(name))}:
        names = sorted(worths, key=lambda name: -worths[name].value)
        yield Bars(
            name="characters-specials",
            title="What each SPECIAL is worth to its owner",
            caption=f"Among {evidence.main_bot} bots, {over_counts(evidence)}: the owner's wins, less their wins in "
            f"the same games with that SPECIAL off. Whiskers are 95% intervals. {basis}",
            x_title="Wins added, in per cent of a fair share",
            labels=[spoken(name) for name in names],
            values=[worths[name].scaled(1, is_rate=True) for name in names],
        )


def _ratios(verdicts: Verdicts, basis: str) -> Chart:
    evidence = verdicts.evidence
    names, tables = strongest_first(evidence), evidence.tables
    outlines = f"Outlined: too strong or too weak by over {percent(verdicts.margin)}, by {played_by(verdicts.judges)}."
    return Heatmap(
        name="characters",
        title="How often each character wins",
        caption=f"1.00 is a fair share. {outlines if verdicts.judges else 'Yardstick bots give no verdicts.'} {basis}",
        x_title="Players and bots",
        rows=[spoken(name) for name in names],
        columns=[f"{players} {bot}" for players, bot in tables],
        values=[[evidence.win_ratio(name, *table) for table in tables] for name in names],
        scale_title="Wins as a multiple of the fair share",
        centre=1,
        outlined=[
            (row, column)
            for row, name in enumerate(names)
            for column, table in enumerate(tables)
            if mark(verdicts, name, *table)
        ],
        decimals=2,
    )


def _neighbours(evidence: Evidence, basis: str) -> Chart:
    names, bot, pairs = strongest_first(evidence), evidence.main_bot, len(evidence.pairs)
    gains = [[None if name == other else evidence.mean_gain(name, other, bot) for other in names] for name in names]
    clear = [
        (abs(gain.value), row, column)
        for row, line in enumerate(gains)
        for column, gain in enumerate(line)
        if gain and verdict(gain, among=pairs).side
    ]
    widest = max((gain.margin for line in gains for gain in line if gain), default=0)
    return Heatmap(
        name="characters-neighbours",
        title="Who gains from sitting next to whom",
        caption=f"The row's wins beside the column, less the row's usual wins, among {bot} bots, "
        f"{over_counts(evidence)}. Each is good to ±{widest + 0.005:.2f}; the largest clear effects are outlined. "
        f"{basis}",
        x_title="Next to",
        y_title="Character",
        rows=[spoken(name) for name in names],
        columns=[spoken(name) for name in names],
        values=gains,
        scale_title="Fair shares gained",
        centre=0,
        outlined=[(row, column) for _, row, column in sorted(clear, reverse=True)[: len(names)]],
        decimals=2,
    )


def _captain(evidence: Evidence, basis: str) -> Chart:
    ratios = [evidence.captain(*table) for table in evidence.tables]
    return Bars(
        name="characters-captain",
        title="The Captain's edge",
        caption=f"Whoever the Captain is. Whiskers are 95% intervals. {basis}",
        x_title="Wins above a fair share, in per cent of it",
        labels=[f"{players} players, {bot}" for players, bot in evidence.tables],
        values=[ratio.scaled(1, is_rate=True, plus=-1) for ratio in ratios],
        reference=(0, "fair share"),
    )
