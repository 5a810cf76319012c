"""What a player may choose, other than a square, a seat, a deck or a character. A set has a bit for each."""

from islandsim.modes.limits import SQUARES
from islandsim.modes.luck import any_of
from islandsim.modes.state import RANDOM, Game
from simcore.jit.bits import lowest_bit, without_lowest_bit
from simcore.jit.decorators import shared
from simcore.jit.tape import UNSCRIPTED, scripted

NO, YES = range(2)
SAIL, RESCUE, REPAIR = range(3)  # ways to spend a turn
DUEL, DAVY_BACK = range(2)
ROLL, ROLL_LETTER, ROLL_NUMBER = range(SQUARES, SQUARES + 3)  # in place of a square
PASS = 62
THINK = UNSCRIPTED


@shared
def unthought(game: Game, policy: int, channel: int, options: int) -> int:
    """The only option, the script's, or any for a random player. A sensible player gets `THINK`."""
    if not without_lowest_bit(options):
        return lowest_bit(options)
    given = scripted(game, channel)
    return any_of(options, game.whim) if given == UNSCRIPTED and policy == RANDOM else given
