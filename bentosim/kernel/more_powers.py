"""Powers that no Straw Hat has, for a designer's own SPECIALs. Two more act when Luffy attacks, and are with him."""

from bentosim.kernel.decisions import ask_gift
from bentosim.kernel.events import (
    BY_SWAPPING,
    FROM_LEADER,
    GAVE_PILE,
    PUSHED_TRACKER,
    SCORED,
    WAS_STOPPED,
)
from bentosim.kernel.hands import Hands, in_use
from bentosim.kernel.state import Game
from bentosim.kernel.steals import side_to_take_from, take_pile
from bentosim.table.plates import ALL_PILES, count, just, move, piles_on
from bentosim.table.seats import Seats, at, each, having, less, passed_left, passed_right, signed_at
from bentosim.table.view import LEFT, RIGHT, Table, neighbour, score
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note


@inlined
def take_and_swap_piles(game: Game, hands: Hands) -> None:
    """Neither is a steal, and a shield stops both."""
    if in_use(hands, game.table.powers.piles_from_leader | game.table.powers.swap_piles):
        _take_and_swap_piles(game, hands.special)


@shared
def _take_and_swap_piles(game: Game, special: Seats) -> None:
    table = game.table
    shielded = special & table.powers.shield
    for seat in each(special & having(table.powers.piles_from_leader)):
        leader = _leading_rival(table, seat)
        if at(shielded, leader):
            note(game, WAS_STOPPED, seat, leader, FROM_LEADER)
            continue
        for _ in range(at(table.powers.piles_from_leader, seat)):
            take_pile(game, seat, leader, table.plates[seat], FROM_LEADER)
    for seat in each(special & table.powers.swap_piles):
        left, right = neighbour(table, seat, LEFT), neighbour(table, seat, RIGHT)
        if at(shielded, left) & at(shielded, right):
            note(game, WAS_STOPPED, seat, left, BY_SWAPPING)
            note(game, WAS_STOPPED, seat, right, BY_SWAPPING)
        elif at(shielded, left) | at(shielded, right):
            _swap(game, seat, right if at(shielded, left) else left)
        else:
            _swap(game, seat, neighbour(table, seat, side_to_take_from(game, seat)))


@inlined
def _leading_rival(table: Table, seat: int) -> int:
    """Of those tied for the most points, the first to the left."""
    leader = other = neighbour(table, seat, LEFT)
    for _ in range(table.players - 2):
        other = neighbour(table, other, LEFT)
        leader = other if score(table, other) > score(table, leader) else leader
    return leader


@shared
def _swap(game: Game, seat: int, partner: int) -> None:
    """Both piles are picked before either arrives, so a gift cannot be taken back. An empty plate gives nothing."""
    mine, theirs, gift = game.table.plates[seat], game.table.plates[partner], game.borrowed[seat]
    if piles_on(mine):
        pile = ask_gift(game, seat)
        note(game, GAVE_PILE, seat, partner, pile, count(mine, pile))
        move(mine, gift, just(pile))
    take_pile(game, seat, partner, mine, BY_SWAPPING)
    move(gift, theirs, ALL_PILES)


@inlined
def score_points(game: Game, hands: Hands) -> None:
    points = in_use(hands, game.table.powers.points)
    for seat in each(having(points)):
        game.table.bonus_points[seat] += at(points, seat)
        note(game, SCORED, seat, at(points, seat))


@inlined
def push_tracker(game: Game, hands: Hands) -> None:
    """After the GRABs, so a push upwards can put off an attack that they have earned."""
    table = game.table
    steps = in_use(hands, table.powers.tracker_steps)
    if steps:
        for seat in each(hands.special):
            if signed_at(steps, seat):
                before = table.tracker
                table.tracker = min(before + signed_at(steps, seat), table.tracker_start)
                note(game, PUSHED_TRACKER, seat, before, table.tracker)


@inlined
def put_neighbours_to_sleep(game: Game, hands: Hands) -> None:
    """For the next round: with 1 their nearer hands, and with 2 both."""
    table = game.table
    table.asleep_left = table.asleep_right = 0
    hands_each = in_use(hands, table.powers.sleep)
    if hands_each:
        singers, of_both = having(hands_each), having(less(hands_each, table.everyone))
        table.asleep_left = passed_right(table, singers) | passed_left(table, of_both)
        table.asleep_right = passed_left(table, singers) | passed_right(table, of_both)
