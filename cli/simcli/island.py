"""`simulate island`: the commands for Adventure Island."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from simcli.options import Body, Changes, delivered, example, printed, with_budget, with_changes, with_one_game
from simcore.budget import Budget
from simcore.result import Result

if TYPE_CHECKING:
    from islandsim.conditions import Conditions
    from islandsim.variant import Variant

_SHEET = click.Path(path_type=Path, readable=False)


def with_variant(body: Body) -> Body:
    """Adds `--roster`, `--decks` and `--set`, and hands the body a `variant`."""

    @click.option("--roster", type=_SHEET, metavar="FILE", help="Your own fighters, as CSV. By default, the book's.")
    @click.option("--decks", type=_SHEET, metavar="FILE", help="Your own cards, as CSV. By default, the book's.")
    @with_changes
    @functools.wraps(body)
    def command(roster: Path | None, decks: Path | None, changes: Changes, **others: Any) -> Any:
        from islandsim.variant import Variant

        return body(variant=Variant.read(roster, decks).changed(changes), **others)

    return command


def with_conditions(body: Body) -> Body:
    """Adds the options about cards and abilities, and hands the body the `conditions`."""

    @click.option(
        "--cards",
        metavar="dealt|none",
        default="dealt",
        help="Deal each fighter one card from each deck (the default), or play without cards.",
    )
    @click.option(
        "--hand",
        "hands",
        multiple=True,
        metavar='"NAME=CARD,CARD"',
        help="Give a fighter these cards instead of a deal; NAME=none for no cards. May be repeated.",
    )
    @click.option(
        "--card-play", metavar="NAME", default="eager", help="How cards are played: eager, at the first chance."
    )
    @click.option("--no-abilities", is_flag=True, help="Turn off every fighter's abilities.")
    @functools.wraps(body)
    def command(cards: str, hands: tuple[str, ...], card_play: str, no_abilities: bool, **others: Any) -> Any:
        from islandsim.conditions import Conditions

        return body(conditions=Conditions(cards, hands, card_play, not no_abilities), **others)

    return command


@click.group(epilog=example("simulate island matchups", "simulate island fight Crocodile Luffy"))
def island() -> None:
    """Adventure Island: fights between character cards."""


@island.command(
    epilog=example(
        "simulate island fight Crocodile Luffy",
        'simulate island fight Garp Kaido --hand "Garp=Counter,Akainu"',
    )
)
@click.argument("fighter")
@click.argument("opponent")
@with_variant
@with_conditions
@with_budget
@delivered
def fight(fighter: str, opponent: str, variant: "Variant", conditions: "Conditions", budget: Budget) -> Result:
    """Who wins this fight?"""
    from islandsim.studies.fight import Fight

    return Fight(fighter, opponent, conditions).run(variant, budget)


@island.command(epilog=example("simulate island matchups --roster my-cards.csv --precision 0.5%"))
@with_variant
@with_conditions
@with_budget
@delivered
def matchups(variant: "Variant", conditions: "Conditions", budget: Budget) -> Result:
    """Who beats whom? Draws the heatmaps.

    Every fighter meets every other, both with cards and without.
    """
    from islandsim.studies.matchups import Matchups

    return Matchups(conditions).run(variant, budget)


@island.command(epilog=example("simulate island replay Crocodile Luffy --game 3"))
@click.argument("names", nargs=-1, metavar="[FIGHTER [OPPONENT]]")
@with_variant
@with_conditions
@with_one_game
@printed
def replay(names: tuple[str, ...], variant: "Variant", conditions: "Conditions", seed: int, game: int) -> Result:
    """Show one fight, blow by blow.

    It is the very fight that `fight` and `matchups` play with the same options.
    """
    from islandsim.studies.replay import replay

    return replay(variant, names, conditions, seed, game)


@island.command(epilog=example("simulate island settings --roster my-cards.csv"))
@with_variant
@printed
def settings(variant: "Variant") -> Result:
    """What can be changed with --set?"""
    from islandsim.studies.settings import list_settings

    return list_settings(variant)
