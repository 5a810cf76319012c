"""The options that set the conditions of a fight."""

import functools
from typing import Any

import click

from islandsim import questions
from simcli.options import Body

card_play_option = click.option(
    "--card-play",
    metavar="careful|eager",
    help="Keep each card until it helps most (careful, the default), or play it at the first chance.",
)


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
    @card_play_option
    @click.option("--no-abilities/--abilities", help="Turn off every fighter's abilities.")
    @functools.wraps(body)
    def command(cards: str, hands: tuple[str, ...], card_play: str | None, no_abilities: bool, **others: Any) -> Any:
        return body(conditions=questions.conditions(cards, hands, card_play, no_abilities), **others)

    return command
