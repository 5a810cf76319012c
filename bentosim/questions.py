"""From options to the study that they ask for. The command line and the Python functions both come through here.

An option has the name of its flag. Studies are imported late, so that `--help` stays quick.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from simcore.api.kinds import (
    Bands,
    Changes,
    File,
    Flag,
    Fraction,
    Length,
    Names,
    Number,
    Numbers,
    Text,
    Unsigned,
    Whole,
)
from simcore.budget import Budget
from simcore.judging.choosing import Question

if TYPE_CHECKING:
    from bentosim.bots.coach import Coach
    from bentosim.seating import Seating
    from bentosim.studies.tracker.targets import Targets
    from bentosim.variant import Variant
    from simcore.result import Result

Table: TypeAlias = "tuple[Seating, Variant]"

IMPLIED_STUDIES = {"characters": "run", "seat_bots": "run"}  # the study to judge by, if that option is given


def variant(pirates: File, sheet: Text, changes: Changes = (), no_specials: Flag = False) -> "Variant":
    from bentosim.variant import Variant

    read = Variant.read(pirates, [] if sheet is None else [sheet])
    return read.changed(changes).with_options(specials=not no_specials)


def table(
    variant: "Variant", players: Whole, characters: Names, bots: Text, seat_bots: Names, tracker: Unsigned
) -> Table:
    from bentosim.seating import Seating

    variant = variant.with_options(tracker)
    return Seating.of(variant, players, characters or (), bots, seat_bots or ()), variant


def targets(target_rounds: Length, target_minutes: Length, seconds_per_round: Number, max_bag: Fraction) -> "Targets":
    from bentosim.studies.tracker.targets import MAX_BAG, Span, Targets

    rounds, minutes = (Span(*ends) if ends else None for ends in (target_rounds, target_minutes))
    return Targets(rounds, minutes, seconds_per_round, MAX_BAG if max_bag is None else max_bag)


def run(table: Table, budget: Budget, retrain: Flag = False) -> Question:
    from bentosim.studies.run import Run

    seating, variant = table
    return Run(seating, _coach(retrain, budget)), variant


def tracker(
    variant: "Variant",
    targets: "Targets",
    budget: Budget,
    players: Numbers,
    tracker: Numbers,
    bands: Bands,
    characters: Names,
    bots: Names,
    retrain: Flag = False,
) -> Question:
    from bentosim.studies.tracker.study import Tracker

    given = _given(players=players, starts=tracker, bands=bands, characters=characters, bots=bots)
    return Tracker(targets=targets, coach=_coach(retrain, budget), **given), variant


def characters(
    variant: "Variant",
    budget: Budget,
    players: Numbers,
    bots: Names,
    margin: Fraction,
    tracker: Unsigned,
    retrain: Flag = False,
) -> Question:
    from bentosim.studies.characters.study import Characters

    given = _given(players=players, bots=bots, margin=margin)
    return Characters(coach=_coach(retrain, budget), **given), variant.with_options(tracker)


def strategies(variant: "Variant", budget: Budget, players: Numbers, bots: Names, retrain: Flag = False) -> Question:
    from bentosim.studies.strategies.study import Strategies

    return Strategies(coach=_coach(retrain, budget), **_given(players=players, bots=bots)), variant


def train(variant: "Variant", budget: Budget, players: Numbers, start: Text, against: Text) -> "Result":
    from bentosim.studies.train import Training

    return Training(**_given(players=players, start=start, against=against)).run(variant, budget)


def sheet_in(pirates: Path | None, sheet: str | None) -> str | None:
    """For the "after" side of a comparison: the sheet may be of a workbook that only the first side reads."""
    from simcore.sheets.titles import titles_among

    return sheet if sheet and titles_among([sheet], [pirates]) else None


def _coach(retrain: bool, budget: Budget) -> "Coach":
    from bentosim.bots.coach import Coach

    return Coach(retrain, budget)


def _given(**options: Any) -> dict[str, Any]:
    """The study has its own defaults for the rest."""
    return {name: value for name, value in options.items() if value is not None}
