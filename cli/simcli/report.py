"""`simulate report`: the main studies of both games, into one folder."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from simcli import console, progress
from simcli.bento.table import pirates_option, retrain_option
from simcli.island.sheets import with_sheets
from simcli.options import delivered, example, with_budget
from simcore.budget import Budget
from simcore.result import Result

_OPENING_FINDINGS = 2
# For each case. Fewer than each study plays alone, or the report would take many minutes.
_GAMES = {"tracker": 2000, "characters": 16_000, "strategies": 4000}


@click.command(epilog=example("simulate report --roster my-cards.csv --pirates crew.xlsx"))
@pirates_option
@with_sheets
@retrain_option
@with_budget
@delivered
def report(
    pirates: Path | None, roster: Path | None, decks: Path | None, sheets: Sequence[str], retrain: bool, budget: Budget
) -> Iterator[tuple[str, Result]]:
    """Both games: matchups, tracker, characters and strategies.

    Who beats whom in Adventure Island. In Bento Panic, where the Luffy Tracker should start, whether the characters
    are balanced, and whether one way to play beats all others.
    """
    import bentosim.variant
    import islandsim.variant
    from bentosim.bots.coach import Coach
    from bentosim.studies.characters import Characters
    from bentosim.studies.strategies import Strategies
    from bentosim.studies.tracker import Tracker
    from islandsim.studies.matchups import Matchups

    bento_sheets, island_sheets = _sheets_by_game(pirates, roster, decks, sheets)
    island = islandsim.variant.Variant.read(roster, decks, island_sheets)
    bento = bentosim.variant.Variant.read(pirates, bento_sheets)
    coach = Coach(retrain, budget)
    results = [Matchups().run(island, budget)]
    yield "island_matchups", _as_chapter(results[-1], "island")
    studies = {
        "tracker": Tracker(coach=coach),
        "characters": Characters(coach=coach),
        "strategies": Strategies(coach=coach),
    }
    for name, study in studies.items():
        results.append(study.run(bento, budget.or_games(_GAMES[name])))
        yield f"bento_{name}", _as_chapter(results[-1], name)
    if not click.get_current_context().params["as_json"]:
        _open_with(results, bento.settings.told_changes())


def _sheets_by_game(
    pirates: Path | None, roster: Path | None, decks: Path | None, sheets: Sequence[str]
) -> tuple[Sequence[str], Sequence[str]]:
    """Each `--sheet` goes to the game that it fits: Bento Panic's first."""
    from bentosim.pirates import PIRATES_LAYOUT
    from islandsim.decks import DECKS_LAYOUT
    from islandsim.roster import ROSTER_LAYOUT
    from simcore.sheets import read_sheets

    if not (pirates and sheets):
        return (), sheets
    wanted = (pirates, PIRATES_LAYOUT), (roster, ROSTER_LAYOUT), (decks, DECKS_LAYOUT)
    titles = [sheet.title for sheet in read_sheets([(file, layout) for file, layout in wanted if file], sheets)]
    return list(filter(None, titles[:1])), list(filter(None, titles[1:]))


def _as_chapter(result: Result, stem: str) -> Result:
    """With only its main table on the screen, and with the name of each file beginning with `stem`."""

    def named(name: str) -> str:
        return name if name.startswith(stem) else f"{stem}-{name}"

    return replace(
        result,
        summaries=result.summaries[:1],
        tables=[replace(table, name=named(table.name)) for table in result.tables],
        charts=[replace(chart, name=named(chart.name)) for chart in result.charts],
    )


def _open_with(results: Iterable[Result], told_pirates: str) -> None:
    """The answers in brief, above the studies themselves."""
    from simreports import terminal

    look = console.width(), console.in_colour()
    briefs = [terminal.render(_in_brief(result), *look) for result in results]
    end = Result("", method=f"{told_pirates} Each study follows in more detail.".strip())
    progress.clear()
    console.say("\n\n".join([*briefs, terminal.render(end, *look).lstrip("\n"), ""]))


def _in_brief(result: Result) -> Result:
    caveat = "This rests on assumed figures, which are listed below." if result.assumed else ""
    return Result(result.title, result.findings[:_OPENING_FINDINGS], method=caveat)
