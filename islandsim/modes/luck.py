"""Drawing at random. Luck starts afresh in each turn, so two variants that part ways soon roll alike again."""

from islandsim.modes import events
from islandsim.modes.rules import MAX_PLAYERS, SQUARES
from islandsim.modes.state import NONE, Game
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.records import Array
from simcore.jit.streams import Stream, below, random_word, start
from simcore.jit.tape import UNSCRIPTED, scripted

NO_CREWS_TURN = MAX_PLAYERS  # the set-up, the Gamemaster's turn and the Marines' move


@inlined
def start_game(game: Game, key: int, number: int) -> None:
    start(game.choice_luck, key, number, 0)
    game.key, game.round_number = random_word(game.choice_luck), 0
    start_turn(game, NO_CREWS_TURN)


@shared
def start_turn(game: Game, seat: int) -> None:
    turn = game.round_number * (NO_CREWS_TURN + 1) + seat
    start(game.opening_luck, game.key, turn, 0)
    start(game.dice_luck[0], game.key, turn, 1)
    start(game.dice_luck[1], game.key, turn, 2)
    start(game.card_luck, game.key, turn, 3)
    start(game.foe_luck, game.key, turn, 4)
    start(game.sea_luck, game.key, turn, 5)
    start(game.choice_luck, game.key, turn, 6)


@shared
def any_of(options: int, stream: Stream) -> int:
    """The place of one bit of a set that is not empty."""
    for _ in range(below(stream, count_bits(options))):
        options = without_lowest_bit(options)
    return lowest_bit(options)


@shared
def draw(copies: Array, first: int, end: int, stream: Stream, given: int) -> int:
    """Takes one from a shuffled heap that has so many `copies` of each of `first` to `end - 1`; `NONE` if empty."""
    if given == UNSCRIPTED:
        total = 0
        for each in range(first, end):
            total += copies[each]
        if not total:
            return NONE
        given, depth = first, below(stream, total)
        for each in range(first, end):
            depth -= copies[each]
            given += depth >= 0
    copies[given] -= 1
    return given


@inlined
def roll_square(game: Game) -> int:
    """The letter die and the number die."""
    given = scripted(game, events.PLACES)
    return below(game.sea_luck, SQUARES) if given == UNSCRIPTED else given
