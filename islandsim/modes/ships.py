"""The ships: sailing, cannonballs, Water Seven, and the Marines' three."""

from islandsim.modes import events
from islandsim.modes.board import has
from islandsim.modes.fights import WON, meet_any
from islandsim.modes.hands import draw_cards
from islandsim.modes.luck import any_of, roll_square
from islandsim.modes.rules import ALLOWED
from islandsim.modes.state import Crew, Game, Ship
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note


@inlined
def board_ship(crew: Crew, ship: Ship) -> None:
    crew.ship = ship
    crew.cannonballs, crew.dodges_left, crew.rerolls_left = 0, ship.dodges, ship.rerolls


@inlined
def sail(game: Game, crew: Crew, square: int) -> None:
    note(game, events.SAILS, crew.seat, square, crew.square)
    crew.square = square


@inlined
def arrive(game: Game, crew: Crew) -> None:
    if has(game.pieces.islands, crew.square):
        game.counts.visits[crew.square] += 1
        draw_cards(game, crew, game.shared.cards_on_arrival)


@shared
def hit_ship(game: Game, crew: Crew, cannonballs: int) -> None:
    if cannonballs:
        dodged = min(cannonballs, crew.dodges_left)
        crew.dodges_left -= dodged
        crew.cannonballs = min(crew.ship.spaces, crew.cannonballs + cannonballs - dodged)
        note(game, events.SHIP_IS_HIT, crew.seat, cannonballs - dodged, dodged, crew.cannonballs)


@inlined
def is_crippled(crew: Crew) -> bool:
    return crew.cannonballs >= crew.ship.spaces


@inlined
def is_cut_off(game: Game) -> bool:
    """There is no way back from the New World of Story mode, to Impel Down or to Water Seven."""
    return game.entered_in > 0 and game.story.new_world_rescue != ALLOWED


@inlined
def repair(game: Game, crew: Crew) -> None:
    """The turn is spent, and the ship keeps its square: Water Seven is off the board."""
    crew.cannonballs = 0
    game.counts.repairs += 1
    note(game, events.REPAIRS, crew.seat, int(is_cut_off(game)))


@inlined
def move_marines(game: Game, ship: int) -> int:
    """Gives the ship's new square."""
    square = game.marines_on[ship] = roll_square(game)
    note(game, events.MARINES_SAIL, 0, ship, square, 0)
    return square


@inlined
def meet_any_marines(game: Game, crew: Crew) -> None:
    for ship in range(game.pieces.marine_ship_count):
        if game.marines_on[ship] == crew.square:
            meet_marines(game, crew, ship)


@shared
def meet_marines(game: Game, crew: Crew, ship: int) -> bool:
    """The cannonballs strike whoever wins the fight. True if the ship is beaten off."""
    note(game, events.MEETS_MARINES, crew.seat, ship)
    hit_ship(game, crew, game.pieces.marine_ships[ship].cannonballs)
    is_beaten = meet_any(game, crew, game.pieces.marine_deck) == WON
    if is_beaten:
        send_to_base(game, ship)
    return is_beaten


@inlined
def send_to_base(game: Game, ship: int) -> None:
    """Another than the one where it was beaten, if there is another."""
    others = game.pieces.bases & ~(1 << game.marines_on[ship])
    square = game.marines_on[ship] = any_of(others or game.pieces.bases, game.foe_luck)
    note(game, events.MARINES_SAIL, 0, ship, square, 1)
