"""Steps 8 and 9: tokens come out of the bag, and juicy meat moves the Luffy Tracker."""

import numpy as np

from bentosim.kernel.decisions import ask_loot
from bentosim.kernel.events import DRAWS, DREW, TOOK_TOKEN, TRACKER_MOVED
from bentosim.kernel.hands import Hands, grabs, in_use
from bentosim.kernel.state import Bag, Game
from bentosim.kernel.steals import count_loss
from bentosim.rules import JUST_GRABBED
from bentosim.table.plates import JUICY, KINDS, LANES, MEAT, Plate, add, clear, count, lay_row, piles_on
from bentosim.table.seats import at, each, each_time, having
from bentosim.table.view import LEFT, RIGHT, is_last_call, neighbour
from simcore.jit.bits import either
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import below
from simcore.jit.tape import UNSCRIPTED, note, scripted


@inlined
def grab(game: Game, hands: Hands) -> None:
    """In seat order. It stops at once if the bag runs out."""
    table = game.table
    remember = table.rules.nami_takes == JUST_GRABBED
    if remember:
        for seat in range(table.players):
            clear(game.just_drawn[seat])
    in_bag, juicy = table.bag_size, 0
    for seat in each_time(grabs(table, hands)):
        for _ in range(min(table.rules.grab_tokens, in_bag)):
            kind = _draw(game, in_bag)
            in_bag -= 1
            juicy += kind == JUICY
            add(table.plates[seat], kind, 1)
            if remember:
                add(game.just_drawn[seat], kind, 1)
            note(game, DREW, seat, kind)
    table.bag_size = in_bag
    table.tracker -= juicy * either(is_last_call(table), table.rules.last_call_step, 1)
    if juicy:
        note(game, TRACKER_MOVED, 0, table.tracker)


@inlined
def _draw(game: Game, in_bag: int) -> int:
    tokens = game.bag.tokens
    place = below(game.bag_luck, in_bag)
    wanted = scripted(game, DRAWS)
    if wanted != UNSCRIPTED:
        for other in range(in_bag):
            place = other if tokens[other] == wanted else place
    kind, tokens[place] = int(np.int64(tokens[place])), tokens[in_bag - 1]
    return kind


@inlined
def pour_into_bag(game: Game, plate: Plate) -> None:
    """Puts a copy of every token of a plate in the bag. Their order does not matter, since each draw is at random."""
    in_bag = game.table.bag_size
    for kind in range(KINDS):
        tokens = count(plate, kind) - either(kind == MEAT, count(plate, JUICY), 0)
        lay_row(game.bag, in_bag, kind)
        if tokens > LANES:
            _lay_further_rows(game.bag, in_bag, kind, tokens)
        in_bag += tokens
    game.table.bag_size = in_bag


@shared
def _lay_further_rows(bag: Bag, first: int, kind: int, tokens: int) -> None:
    for laid in range(LANES, tokens, LANES):
        lay_row(bag, first + laid, kind)


@inlined
def take_from_grabbers(game: Game, hands: Hands) -> None:
    """Nami takes tokens for each GRAB of a neighbour, left first. The tracker does not move."""
    table = game.table
    tokens = in_use(hands, table.powers.tokens_per_grab)
    for seat in each(having(tokens)):
        for side in range(LEFT, RIGHT + 1):
            victim = neighbour(table, seat, side)
            _take_tokens(game, seat, victim, at(tokens, seat) * at(grabs(table, hands), victim))


@inlined
def _take_tokens(game: Game, seat: int, victim: int, tokens: int) -> None:
    """One at a time, each from a pile that she picks. Plain meat comes off before juicy."""
    table = game.table
    only_grabbed = table.rules.nami_takes == JUST_GRABBED
    offered = game.just_drawn[victim] if only_grabbed else table.plates[victim]
    for _ in range(tokens):
        if not piles_on(offered):
            return
        pile = ask_loot(game, seat, offered)
        kind = either((pile == MEAT) & (count(offered, MEAT) == count(offered, JUICY)), JUICY, pile)
        if only_grabbed:
            add(offered, kind, -1)
        add(table.plates[victim], kind, -1)
        add(table.plates[seat], kind, 1)
        count_loss(game, victim, False)
        note(game, TOOK_TOKEN, seat, victim, kind)
