"""Battle Crews, in the order of the rulebook.

1. Each player takes a crew, secret missions and a starting square. A token lies face down on each island.
2. In rounds 2, 4, 6 and 8 the Marine ships move, and each turn begins with an event.
3. A turn pays for the crew's flags. Then the crew sails, or spends the turn on a repair or a rescue.
4. Where it lands it meets Marine ships, then a guard, then other crews, then the island.
5. An island that is won gives its token, its mission and the chance to plant a flag.
6. The most points win, and a tie is shared.
"""

from islandsim.modes import events
from islandsim.modes.board import (
    EVERYWHERE,
    around,
    complete_missions,
    draw_log_pose,
    draw_missions,
    has,
    is_enough_for_mission,
)
from islandsim.modes.conquest import attack_guard, conquer, marines_attack_guard, plant_flag
from islandsim.modes.crew import score, squares_for_a_flag, total_points
from islandsim.modes.luck import NO_CREWS_TURN, any_of, draw, roll_square, start_turn
from islandsim.modes.players import battle_choices
from islandsim.modes.players.choices import PASS, ROLL, ROLL_LETTER, ROLL_NUMBER, SAIL
from islandsim.modes.rivals import davy_back_fight, may_be_challenged, meet_rival
from islandsim.modes.rules import NUMBERS
from islandsim.modes.ships import arrive, is_crippled, meet_any_marines, meet_marines, move_marines, sail
from islandsim.modes.state import FLAGS, NONE, ROLLED, Crew, Game
from islandsim.modes.turn import (
    begin_turn,
    draw_event,
    lay_out,
    reveal_token,
    set_up_crew,
    stay_in_port,
    ways_to_spend_turn,
)
from simcore.jit.bits import count_bits, lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import below
from simcore.jit.tape import UNSCRIPTED, note

_REROLLS = 1 << ROLL | 1 << ROLL_LETTER | 1 << ROLL_NUMBER


@inlined
def set_up(game: Game, key: int, number: int) -> None:
    """The crews are drawn and seated at random, and seat 0 plays first."""
    lay_out(game, key, number)
    game.crew_count, game.prize_is_won, game.leader = game.players, False, NONE
    game.own_seat, unchosen = below(game.choice_luck, game.players), (1 << game.pieces.crew_count) - 1
    for seat in range(game.players):
        crew, kind = game.crews[seat], any_of(unchosen, game.opening_luck)
        unchosen &= ~(1 << kind)
        crew.policy, crew.foes_policy = _policy_at(game, seat), _policy_at(game, (seat - 1) % game.players)
        set_up_crew(game, crew, seat, kind)
        draw_missions(game, crew, EVERYWHERE, game.battle.missions)
        sail(game, crew, lowest_bit(draw_log_pose(game, crew, EVERYWHERE, 1)))
    _scatter_tokens(game)


@inlined
def _policy_at(game: Game, seat: int) -> int:
    return game.policy if seat == game.own_seat else game.rivals_policy


@inlined
def _scatter_tokens(game: Game) -> None:
    for token in range(game.pieces.token_kinds):
        game.copies[token] = game.pieces.token_copies[token]
    bare = game.pieces.islands & ~game.pieces.colosseums
    while bare:
        square = any_of(bare, game.sea_luck)
        bare &= ~(1 << square)
        game.token_on[square] = draw(game.copies, 0, game.pieces.token_kinds, game.sea_luck, UNSCRIPTED)


@inlined
def play_round(game: Game) -> None:
    game.round_number += 1
    note(game, events.ROUND_BEGINS, 0, game.round_number)
    rules = game.battle
    has_events = game.round_number % rules.event_every == 0 and game.round_number <= rules.last_event_round
    if has_events:
        _marines_turn(game)
    for seat in range(game.crew_count):
        _take_turn(game, game.crews[seat], has_events)
    if game.round_number == (game.last_round + 1) // 2:
        ahead = leaders(game)
        game.leader = lowest_bit(ahead) if count_bits(ahead) == 1 else NONE


@shared
def leaders(game: Game) -> int:
    """The seats with the most points."""
    seats, most = 1, total_points(game.crews[0])
    for seat in range(1, game.crew_count):
        points = total_points(game.crews[seat])
        if points >= most:
            seats, most = seats * (points == most) | 1 << seat, points
    return seats


@inlined
def _marines_turn(game: Game) -> None:
    """A ship fights each crew and then the guard on its new square, until it is beaten off."""
    start_turn(game, NO_CREWS_TURN)
    for ship in range(game.pieces.marine_ship_count):
        square, is_beaten = move_marines(game, ship), False
        for seat in range(game.crew_count):
            if game.crews[seat].square == square and not is_beaten:
                is_beaten = meet_marines(game, game.crews[seat], ship)
        if game.flag_on[square] != NONE and not is_beaten:
            marines_attack_guard(game, ship)


@inlined
def _take_turn(game: Game, crew: Crew, has_event: bool) -> None:
    begin_turn(game, crew)
    score(game, crew, FLAGS, game.battle.flag_points * count_bits(crew.guarding))
    start = crew.square
    has_challenged = has_event and draw_event(game, crew) and _sail_to_challenge(game, crew)
    if not has_challenged:
        way = battle_choices.way(game, crew, ways_to_spend_turn(game, crew))
        if way != SAIL:
            stay_in_port(game, crew, way)
            return
        sail(game, crew, _destination(game, crew))
    if crew.square != start:
        arrive(game, crew)
    _land(game, crew, not has_challenged)


@shared
def _sail_to_challenge(game: Game, crew: Crew) -> bool:
    """For a card that calls for a Davy Back Fight. It comes to nothing if no ship can go, or no captain can fight."""
    seats = may_be_challenged(game, crew)
    if is_crippled(crew) or not seats:
        return False
    rival = game.crews[battle_choices.rival_to_challenge(game, crew, seats)]
    sail(game, crew, rival.square)
    davy_back_fight(game, crew, rival)
    return True


@inlined
def _destination(game: Game, crew: Crew) -> int:
    """The crew stays, steps one square, or rolls. After a roll it may step one square, or spend a reroll."""
    course, crew.course = crew.course, NONE
    if course != NONE:
        return roll_square(game) if course == ROLLED else course
    square = crew.square
    choice = battle_choices.move(game, crew, square, around(square) | 1 << ROLL)
    while has(_REROLLS, choice):
        rolled = roll_square(game)
        line = square // NUMBERS if choice == ROLL_NUMBER else rolled // NUMBERS
        square = line * NUMBERS + (square % NUMBERS if choice == ROLL_LETTER else rolled % NUMBERS)
        note(game, events.ROLLS_SQUARE, crew.seat, square)
        choice = battle_choices.move(game, crew, square, around(square) | _REROLLS * (crew.rerolls_left > 0))
        crew.rerolls_left -= has(_REROLLS, choice)
    return choice


@inlined
def _land(game: Game, crew: Crew, may_challenge: bool) -> None:
    meet_any_marines(game, crew)
    if game.flag_on[crew.square] not in (NONE, crew.seat) and crew.free and not attack_guard(game, crew):
        note(game, events.IS_DRIVEN_OFF, crew.seat)
        sail(game, crew, roll_square(game))
        return
    for seat in range(game.crew_count):
        if seat != crew.seat and game.crews[seat].square == crew.square:
            meet_rival(game, crew, game.crews[seat], may_challenge)
    if crew.free:
        _visit(game, crew)


@inlined
def _visit(game: Game, crew: Crew) -> None:
    """An island that has no cards left gives no token and no mission, but can still take a flag."""
    square, calls_for_davy_back = crew.square, False
    if game.foes_left[square]:
        beaten = conquer(game, crew)
        if not beaten:
            return
        calls_for_davy_back = reveal_token(game, crew)
        if is_enough_for_mission(game, square, beaten):
            complete_missions(game, crew)
    if game.flag_on[square] == NONE and has(squares_for_a_flag(game, crew), square):
        guard = battle_choices.guard(game, crew)
        if guard != PASS:
            plant_flag(game, crew, guard)
    if calls_for_davy_back:
        _sail_to_challenge(game, crew)
