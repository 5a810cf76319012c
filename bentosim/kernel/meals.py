"""Steps 2 and 7: food goes into the bento boxes."""

from bentosim.kernel.decisions import ask_appetite, ask_favourites_kept, ask_meal
from bentosim.kernel.events import ATE, FROM_EATER, WENT_HUNGRY
from bentosim.kernel.hands import Hands, either_hand, hands_doing, in_use
from bentosim.kernel.state import Game
from bentosim.kernel.steals import Attempts, attacked_from, take_pile
from bentosim.rules import NOT_LONE_MEAT
from bentosim.table.plates import MEAT, Piles, add, count, just, move, piles_of_size, tokens_in
from bentosim.table.seats import among, at, each, each_time, having
from bentosim.table.view import EAT, LEFT, RIGHT, Table, edible, favourite, neighbour, points
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


@inlined
def take_from_eaters(game: Game, hands: Hands) -> None:
    """Usopp boxes a pile of each eating neighbour, left first. Sanji's SPECIAL is eating; Chopper's is not."""
    table = game.table
    piles = in_use(hands, table.powers.piles_per_eater)
    for seat in each(having(piles)):
        eaters = either_hand(hands, EAT) | having(in_use(hands, table.powers.meals))
        for side in range(LEFT, RIGHT + 1):
            victim = neighbour(table, seat, side)
            for _ in range(at(piles, seat) * at(eaters, victim)):
                take_pile(game, seat, victim, table.boxes[seat], FROM_EATER)


@inlined
def eat_meals(game: Game, hands: Hands, attempts: Attempts) -> None:
    table = game.table
    per_attacker = in_use(hands, table.powers.meals_per_attacker)
    meals = hands_doing(hands, EAT) + in_use(hands, table.powers.meals)
    meals += among(per_attacker, attacked_from(table, attempts, LEFT))
    meals += among(per_attacker, attacked_from(table, attempts, RIGHT))
    chefs = in_use(hands, table.powers.lone_favourites)
    for seat in each_time(meals):
        eat(game, seat, _lone_piles(table, seat) if at(chefs, seat) else 0)


@inlined
def _lone_piles(table: Table, seat: int) -> Piles:
    """The piles that Sanji treats as his favourite, beside the real one."""
    lone = piles_of_size(table.plates[seat], 1) & ~just(favourite(seat))
    return lone & ~just(MEAT) if table.rules.sanji_lone_meat == NOT_LONE_MEAT else lone


@inlined
def eat(game: Game, seat: int, lone_piles: Piles) -> None:
    """One pile goes into the box, with as many favourites as the pirate likes."""
    table = game.table
    plate, box = table.plates[seat], table.boxes[seat]
    favourites = just(favourite(seat)) | lone_piles
    top_up = count(plate, favourite(seat)) + count_bits(lone_piles)
    allowed = ask_appetite(game, seat, edible(table, plate, top_up) | lone_piles)
    if not allowed:
        note(game, WENT_HUNGRY, seat)
        return
    pile = ask_meal(game, seat, allowed, favourites)
    kept = _favourites_kept(game, seat, pile, top_up, lone_piles)
    add(plate, favourite(seat), -kept)
    joined = tokens_in(plate, favourites & ~just(pile))
    note(game, ATE, seat, pile, count(plate, pile), joined, points(table, plate, just(pile) | favourites))
    move(plate, box, just(pile) | favourites)
    add(plate, favourite(seat), kept)


@inlined
def _favourites_kept(game: Game, seat: int, pile: int, top_up: int, lone_piles: Piles) -> int:
    """A pirate may hold favourites back, but not from their own pile, nor those that the meat needs."""
    plate = game.table.plates[seat]
    wished = ask_favourites_kept(game)
    if not wished or pile == favourite(seat):
        return 0
    if just(pile) == just(MEAT) & ~lone_piles:
        wished = min(wished, count(plate, MEAT) + top_up - game.table.rules.meat_minimum)
    return min(wished, count(plate, favourite(seat)))
