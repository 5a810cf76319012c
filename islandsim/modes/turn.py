"""What both modes have in common: the set-up, the start of a turn, the rescue from Impel Down, tokens and events."""

from islandsim.modes import events
from islandsim.modes.board import EVERYWHERE, missions_in
from islandsim.modes.crew import bring_back, halve, score, tick_timers
from islandsim.modes.fights import LOST, WON, draw_foe, fight_foe, meet_any
from islandsim.modes.hands import deal_hand, draw_cards, heal_at_sea, shuffle_decks
from islandsim.modes.luck import any_of, draw, start_game, start_turn
from islandsim.modes.players import choices
from islandsim.modes.players.choices import REPAIR, RESCUE, SAIL
from islandsim.modes.rules import SQUARES, WHEN_FULL
from islandsim.modes.ships import board_ship, hit_ship, is_crippled, is_cut_off, move_marines, repair
from islandsim.modes.state import CAPTAIN, EVENTS, NONE, PILES, SOURCE_COUNT, TOKENS, Crew, Effect, Game
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note, scripted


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
def set_up_crew(game: Game, crew: Crew, seat: int, kind: int) -> None:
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


@inlined
def rescue(game: Game, crew: Crew) -> None:
    """One character fights the keepers of Impel Down, one after another, to free all of the crew's prisoners.

    The keepers' cards all return, so the prison is never unguarded. A beaten rescuer comes home on half energies.
    """
    keepers, member = game.pieces.piles[game.pieces.prison].whole, choices.rescuer(game, crew)
    fighter, unmet = crew.members[member].fighter, keepers
    game.counts.rescues += 1
    note(game, events.TRIES_RESCUE, crew.seat, fighter, member)
    for _ in range(game.shared.rescue_fights):
        card = draw_foe(game, unmet)
        outcome = fight_foe(game, crew, member, game.pieces.prison, card)
        if outcome == LOST:
            halve(game, crew, member, game.pieces.characters[fighter].energies)
        if outcome != WON:
            return
        unmet = unmet & ~(1 << card) or keepers
    note(game, events.FREES_PRISONERS, crew.seat, count_bits(crew.in_prison))
    bring_back(game, crew, crew.in_prison)


@inlined
def reveal_token(game: Game, crew: Crew) -> bool:
    """The crew keeps it. True if it calls for a Davy Back Fight."""
    token = game.token_on[crew.square]
    if token == NONE:
        return False
    game.token_on[crew.square] = NONE
    crew.tokens[token] += 1
    note(game, events.REVEALS_TOKEN, crew.seat, token)
    score(game, crew, TOKENS, game.pieces.tokens[token].points)
    return _take_effect(game, crew, game.pieces.tokens[token].effect, TOKENS)


@inlined
def shuffle_events(game: Game) -> None:
    for event in range(game.pieces.event_kinds):
        game.events_left[event] = game.pieces.event_copies[event]


@inlined
def draw_event(game: Game, crew: Crew) -> bool:
    """True if it calls for a Davy Back Fight."""
    for _ in range(2):
        event = draw(game.events_left, 0, game.pieces.event_kinds, game.sea_luck, scripted(game, events.EVENTS))
        if event != NONE:
            note(game, events.DRAWS_EVENT, crew.seat, event)
            return _take_effect(game, crew, game.pieces.events[event], EVENTS)
        shuffle_events(game)
    return False


@shared
def _take_effect(game: Game, crew: Crew, effect: Effect, source: int) -> bool:
    if effect.move_to != NONE:
        crew.course = effect.move_to
    hit_ship(game, crew, effect.cannonballs)
    draw_cards(game, crew, effect.draws)
    score(game, crew, source, effect.points)
    if effect.fight != NONE:
        meet_any(game, crew, effect.fight)
    return bool(effect.davy_back)
