"""`simulate bento characters`."""

from typing import Any

import click

from bentosim import questions
from simcli.asking import Asker, Question
from simcli.bento.table import retrain_option, with_variant
from simcli.kinds import Fraction, Names, Unsigned, WholeNumbers
from simcli.menu import example


@click.option("--players", type=WholeNumbers(), help="Player counts, such as 3-9 or 3,5,8 (the default).")
@click.option("--bots", type=Names(), help="Bots or bot files to try in turn. By default random,greedy,casual,skilled.")
@click.option("--margin", type=Fraction(), help="How far from a fair share is still fair. By default 10% of it.")
@click.option("--tracker", type=Unsigned(), help="Where the Luffy Tracker starts.")
@with_variant
@retrain_option
def characters(**asked: Any) -> Question:
    """Which characters are too strong or too weak, and next to whom?"""
    return questions.characters(**asked)


CHARACTERS = Asker(characters)
COMMANDS = (
    CHARACTERS.command(
        example(
            "simulate bento characters",
            "simulate bento characters --players 5 --set brook.starts_ready=yes",
        )
    ),
)
