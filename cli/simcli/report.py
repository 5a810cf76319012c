"""`simulate report`: the main studies of both games, on one page."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simcli import progress
from simcli.bento.table import no_specials_option, pirates_option, retrain_option
from simcli.bento.tracker import with_targets
from simcli.digging import Digger, refuse_other_games
from simcli.island.conditions import with_conditions
from simcli.island.matchups import with_choice
from simcli.island.sheets import with_sheets
from simcli.kinds import Bands, Fraction, Names, WholeNumbers
from simcli.menu import example
from simcli.options import delivered, with_budget
from simcli.scenario import Request
from simcore.budget import Budget
from simcore.result import Volume

if TYPE_CHECKING:
    from simcore.reporting.chapters import Book

_GAMES = ("bento", "island")


class _Report(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`--game bento` is read as `bento`. It is no option of its own, since in a scenario `game` is a replay's."""
        words = [word for each in args for word in (each.split("=", 1) if each.startswith("--game=") else [each])]
        return super().parse_args(ctx, [word for word in words if word != "--game"])


@click.command(
    cls=_Report,
    epilog=example(
        "simulate report --quick",
        'simulate report island --roster my-cards.csv --title "Second draft"',
        "simulate report --scenario my-game.toml",
    ),
)
@click.argument("report_on", metavar="[bento|island]", required=False, type=click.Choice(_GAMES, case_sensitive=False))
@click.option("--title", metavar="TEXT", help="The heading of the page.")
@click.option("--quick/--no-quick", help="A first look, on few games.")
@with_sheets
@with_choice
@with_conditions
@pirates_option
@click.option("--players", type=WholeNumbers(), help="Player counts, such as 3,5,8. By default, each study's own.")
@click.option("--bots", type=Names(), help="Bots or bot files to try in turn. By default, each study's own.")
@click.option("--margin", type=Fraction(), help="How far from a fair share is still fair. By default 10% of it.")
@click.option("--tracker", "starts", type=WholeNumbers(), help="Where the Luffy Tracker starts, or a range to try.")
@click.option("--bands", type=Bands(), help="Player counts that share a start on the board: 3-4,5,6-7,8-9.")
@with_targets
@no_specials_option
@retrain_option
@with_budget
@delivered
def report(report_on: str | None, title: str | None, quick: bool, budget: Budget, **asked: Any) -> Volume:
    """Tell me everything: both games, or one, on a page to send round.

    It opens with the findings that matter most. Then come the matchups, the tracker, the characters, the strategies,
    the ratings, the values, Story mode, Battle Crews and the rulings. To change rules or figures, give a --scenario.
    """
    from simcore.reporting.report import Report

    if report_on:
        refuse_other_games(report_on)
    sheets = _sheets_by_game(asked["pirates"], asked["roster"], asked["decks"], asked["box"], asked["sheets"])
    budget = replace(budget, progress=progress.whole.show)
    books = [_bento(asked, sheets["bento"], budget)] if report_on != "island" else []
    books += [_island(asked, sheets["island"], quick)] if report_on != "bento" else []
    return Report(books, title, quick).write(budget, Digger(sheets), _announce)


def _announce(chapter: str, start: float, end: float) -> None:
    progress.whole.begin(chapter, start * progress.BEFORE_FILES, end * progress.BEFORE_FILES)


def _bento(asked: dict[str, Any], sheets: Sequence[str], budget: Budget) -> "Book":
    from bentosim.bots.coach import Coach
    from bentosim.studies.chapters import Chapters
    from bentosim.variant import Variant

    variant = Variant.read(asked["pirates"], sheets).changed(Request.current().changes.get("bento", ()))
    starts: Sequence[int] = asked["starts"] or []
    variant = variant.with_options(starts[0] if len(starts) == 1 else None, specials=not asked["no_specials"])
    options = {name: asked[name] for name in ("players", "bots", "margin", "targets", "bands")}
    return Chapters(variant, Coach(asked["retrain"], budget), starts=starts if starts[1:] else None, **options).book()


def _island(asked: dict[str, Any], sheets: Sequence[str], quick: bool) -> "Book":
    from islandsim.studies.chapters import Chapters
    from islandsim.variant import Variant

    variant = Variant.read(asked["roster"], asked["decks"], sheets, asked["box"])
    variant = variant.changed(Request.current().changes.get("island", ()))
    return Chapters(variant, asked["conditions"], asked["choice"], quick).book()


def _sheets_by_game(
    pirates: Path | None, roster: Path | None, decks: Path | None, box: Sequence[Path], sheets: Sequence[str]
) -> dict[str, Sequence[str]]:
    """Each `--sheet` goes to the game that it fits: Bento Panic's first."""
    from bentosim.pirates import PIRATES_LAYOUT
    from islandsim.box.files import BoxFile
    from islandsim.decks import DECKS_LAYOUT
    from islandsim.exports import DECKS, ROSTER, files_in_force
    from islandsim.roster import ROSTER_LAYOUT
    from simcore.sheets import read_sheets

    if not (pirates and sheets):
        return {"bento": (), "island": sheets}
    files = files_in_force(roster, decks, box)
    wanted = (pirates, PIRATES_LAYOUT), (files.get(ROSTER), ROSTER_LAYOUT), (files.get(DECKS), DECKS_LAYOUT)
    of_box = [title for file in (*box, *files.values()) for title in BoxFile.open(file).chosen(sheets)]
    others = [title for title in sheets if title not in of_box]
    titles = [sheet.title for sheet in read_sheets([(file, layout) for file, layout in wanted if file], others)]
    return {"bento": list(filter(None, titles[:1])), "island": [*filter(None, titles[1:]), *dict.fromkeys(of_box)]}
