"""The commands about whole games: Story mode and Battle Crews."""

from typing import Any

import click

from islandsim import questions
from simcli.asking import Asker, Question
from simcli.island.conditions import card_play_option
from simcli.island.sheets import with_variant
from simcli.kinds import WholeNumbers
from simcli.menu import example
from simcore.budget import Budget

_WAYS = "sensible|random"
_WHEN_JUDGING = "when judging a change,"


@click.option(
    "--players", type=WholeNumbers(), help=f"Player counts, with the Gamemasters. By default 2-6; {_WHEN_JUDGING} 4."
)
@click.option("--bots", metavar=_WAYS, help="How the crew plays. By default sensible.")
@click.option("--gamemaster", metavar=_WAYS, help="How the Gamemaster plays. By default sensible.")
@card_play_option
@with_variant
def story(budget: Budget, **asked: Any) -> Question:
    """Can the crew win Story mode?

    Gives its chance by number of players, how games are won and lost, missions by round, the deadliest islands, and
    when to enter the New World. By default, it plays until each chance is known to ±1%.
    """
    return questions.story(**asked)


@click.option("--players", type=WholeNumbers(), help=f"Player counts. By default 2-6; {_WHEN_JUDGING} 4.")
@click.option(
    "--rounds",
    type=WholeNumbers(),
    help=f"Lengths of a game. By default 5,7,10, with 10 for up to four players only; {_WHEN_JUDGING} 7.",
)
@click.option("--crews", multiple=True, metavar="CREW,CREW", help="Only these crews play. May be repeated.")
@click.option("--bots", metavar=_WAYS, help="How the players play. By default sensible.")
@click.option("--rivals", metavar=_WAYS, help="How all players but one play, if not as --bots.")
@card_play_option
@with_variant
def crews(budget: Budget, **asked: Any) -> Question:
    """Are the crews of Battle Crews fair?

    Gives each crew's wins and points by players and rounds, where the points come from, the edge of playing first,
    and how often the half-time leader wins. By default, it plays until each win rate is known to ±1%.
    """
    return questions.crews(**asked)


STORY, CREWS = Asker(story), Asker(crews)
COMMANDS = (
    STORY.command(example("simulate island story", "simulate island story --box my-box.xlsx --players 4")),
    CREWS.command(
        example(
            "simulate island crews --players 4 --rounds 7",
            'simulate island crews --crews "Marine,Big Mom,CP9" --rivals random',
        )
    ),
)
