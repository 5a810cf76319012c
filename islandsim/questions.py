"""From options to the study that they ask for. The command line and the Python functions both come through here.

An option has the name of its flag. Studies are imported late, so that `--help` stays quick.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.api.kinds import Assignments, Changes, File, Files, Flag, Name, Numbers, Text, Texts
from simcore.budget import Budget
from simcore.judging.choosing import Question

if TYPE_CHECKING:
    from islandsim.conditions import Conditions
    from islandsim.modes.packing import Players
    from islandsim.studies.choice import Choice
    from islandsim.variant import Variant
    from simcore.result import Result


def variant(roster: File, decks: File, box: Files = (), sheet: Texts = (), changes: Changes = ()) -> "Variant":
    from islandsim.variant import Variant

    return Variant.read(roster, decks, sheet, box).changed(changes)


def conditions(cards: Text, hand: Assignments = (), card_play: Text = None, no_abilities: Flag = False) -> "Conditions":
    from islandsim.conditions import DEALT, Conditions
    from islandsim.kernel.card_play import DEFAULT_CARD_PLAY

    card_play = DEFAULT_CARD_PLAY if card_play is None else card_play
    return Conditions(DEALT if cards is None else cards, hand, card_play, not no_abilities)


def choice(crew: Texts = (), only: Texts = ()) -> "Choice":
    from islandsim.studies.choice import Choice

    return Choice(crew, only)


def fight(
    variant: "Variant", conditions: "Conditions", fighter: Name, opponent: Name, wounds: Assignments = ()
) -> Question:
    from islandsim.studies.fight.study import Fight

    return Fight(fighter, opponent, replace(conditions, wounds=wounds)), variant


def matchups(variant: "Variant", choice: "Choice", conditions: "Conditions", against: Texts = ()) -> Question:
    from islandsim.studies.matchups.study import Matchups

    return Matchups(conditions, choice, against=against), variant


def ratings(variant: "Variant", choice: "Choice", conditions: "Conditions", budget: Budget) -> "Result":
    from islandsim.studies.ratings.study import Ratings

    return Ratings(conditions, choice).run(variant, budget)


def values(variant: "Variant", conditions: "Conditions", budget: Budget, fighter: Text) -> "Result":
    from islandsim.studies.values.study import Values

    return Values(fighter, conditions).run(variant, budget)


def story(variant: "Variant", players: Numbers, bots: Text, gamemaster: Text, card_play: Text) -> Question:
    from islandsim.studies.story.study import Story

    return Story(players or (), _playing(bots, gamemaster, card_play)), variant


def crews(
    variant: "Variant", players: Numbers, rounds: Numbers, bots: Text, rivals: Text, card_play: Text, crews: Texts = ()
) -> Question:
    from islandsim.studies.battle.study import Battle

    playing = _playing(bots, bots if rivals is None else rivals, card_play)
    return Battle(players or (), playing, rounds=rounds or (), crews=crews), variant


def _playing(bots: str | None, rivals: str | None, card_play: str | None) -> "Players":
    from islandsim.modes.packing import Players

    given = {"policy": bots, "rivals": rivals, "card_play": card_play}
    return Players(**{role: way for role, way in given.items() if way is not None})


def sheets_after(after: Path, roster: Path | None, decks: Path | None, box: Sequence[Path]) -> dict[str, Any]:
    """The options that a file changes on the "after" side of a comparison.

    It stands in for each kind of sheet that it holds or was exported with, and the first side's others stay. If it
    holds none, reading it as a roster will say why.
    """
    from islandsim.box.parts import PARTS
    from islandsim.exports import DECKS, ROSTER, exported_with, files_in_force

    own = exported_with(after) or {ROSTER: after}
    files = files_in_force(roster, decks, box) | own
    options: dict[str, Any] = {kind: files.get(kind) for kind in (ROSTER, DECKS)}
    if files_in_force(**options, box=()) == files and not set(box) & set(files.values()):
        return options | {"box": ()}
    places = {decks: -1, **{path: place for place, path in enumerate([roster, *box, *own.values()])}}
    of_box = dict.fromkeys(files[part.name] for part in PARTS if part.name in files)
    return options | {"box": tuple(sorted(of_box, key=lambda path: places.get(path, 0)))}  # a later one wins


def sheets_in(roster: Path | None, decks: Path | None, box: Sequence[Path], sheet: Sequence[str]) -> list[str]:
    """For the "after" side: a sheet may be of a workbook that only the first side reads."""
    from simcore.sheets.titles import titles_among

    return titles_among(sheet, [roster, decks, *box])
