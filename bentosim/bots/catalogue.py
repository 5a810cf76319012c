"""The bots that can be named on the command line."""

from bentosim.bots.bot import GREEDY, RANDOM, Bot
from simcore.names import find

DEFAULT_BOT = "greedy"

# The yardsticks never change, so that results stay comparable between releases and with other programs.
_BOTS = {"random": (RANDOM, (0, 0)), "greedy": (GREEDY, (3, 4))}


def find_bot(name: str) -> str:
    return find(name, _BOTS, "bot")


def pack_bot(bot: Bot, name: str) -> None:
    bot.style, bot.weights[:] = _BOTS[name]
