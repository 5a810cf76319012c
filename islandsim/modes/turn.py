"""What the set-up and a crew's turn have in common in both modes."""

from islandsim.modes import events
from islandsim.modes.board import EVERYWHERE
from islandsim.modes.crew import tick_timers
from islandsim.modes.effects import shuffle_events
from islandsim.modes.hands import deal_hand, heal_at_sea, shuffle_decks
from islandsim.modes.limits import SQUARES
from islandsim.modes.luck import any_of, start_game, start_turn
from islandsim.modes.missions import missions_in
from islandsim.modes.pieces import NONE, PILES
from islandsim.modes.players.options import REPAIR, RESCUE, SAIL
from islandsim.modes.rescue import rescue
from islandsim.modes.rules import WHEN_FULL
from islandsim.modes.ships import board_ship, is_crippled, is_cut_off, move_marines, repair
from islandsim.modes.state import CAPTAIN, SOURCE_COUNT, Crew, Game
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


@inlined
def lay_out(game: Game, key: int, number: int) -> None:
    """The decks, the islands' cards and the Marine ships."""
    start_game(game, key, number)
    shuffle_decks(game)
    shuffle_events(game)
    game.missions_left = missions_in(game, EVERYWHERE)
    game.counts.fights = game.counts.repairs = game.counts.rescues = 0
    for pile in range(PILES):
        game.counts.fights_with[pile] = game.counts.beaten_by[pile] = 0
    for square in range(SQUARES):
        game.foes_left[square] = game.pieces.piles[square].whole
        game.log_pose_left[square] = game.pieces.log_pose[square]
        game.token_on[square] = game.flag_on[square] = NONE
        game.counts.visits[square] = 0
    for ship in range(game.pieces.marine_ship_count):
        move_marines(game, ship)


@inlined
def muster(game: Game, crew: Crew, seat: int, kind: int) -> None:
    """A crew with more cards than places draws them. The first of those that it gets is its captain."""
    cards = game.pieces.crews[kind]
    chosen = (1 << cards.fighter_count) - 1
    while count_bits(chosen) > cards.playing:
        chosen &= ~(1 << any_of(chosen & ~(cards.keeps_captain << CAPTAIN), game.foe_luck))
    crew.seat, crew.kind, crew.member_count = seat, kind, 0
    for card in range(cards.fighter_count):
        if chosen >> card & 1:
            member = crew.members[crew.member_count]
            member.fighter, member.wounds = cards.fighters[card], 0
            crew.member_count += 1
    crew.free = (1 << crew.member_count) - 1
    crew.face_down = crew.in_prison = crew.guarding = crew.captured = crew.recruited = crew.last_fighter = 0
    crew.missions = crew.missions_done = crew.next_davy_back = 0
    crew.square = crew.course = NONE
    for token in range(game.pieces.token_kinds):
        crew.tokens[token] = 0
    for source in range(SOURCE_COUNT):
        crew.points[source] = 0
    board_ship(crew, cards.ship)
    deal_hand(game, crew)


@inlined
def begin_turn(game: Game, crew: Crew) -> None:
    start_turn(game, crew.seat)
    note(game, events.TURN_BEGINS, crew.seat)
    crew.dodges_left = crew.ship.dodges
    tick_timers(game, crew)
    heal_at_sea(game, crew)


@inlined
def ways_to_spend_turn(game: Game, crew: Crew) -> int:
    """A ship whose spaces are full must be repaired. Otherwise one that is sent somewhere, or cut off, must sail."""
    if is_crippled(crew):
        return 1 << REPAIR
    if crew.course != NONE or is_cut_off(game):
        return 1 << SAIL
    may_repair = crew.cannonballs > 0 and game.shared.repair != WHEN_FULL
    may_rescue = crew.in_prison > 0 and crew.free > 0
    return 1 << SAIL | int(may_rescue) << RESCUE | int(may_repair) << REPAIR


@inlined
def stay_in_port(game: Game, crew: Crew, way: int) -> None:
    """A repair or a rescue takes the whole turn."""
    crew.course = NONE
    if way == REPAIR:
        repair(game, crew)
    else:
        rescue(game, crew)
