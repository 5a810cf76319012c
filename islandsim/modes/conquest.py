"""Battle Crews: the fights for an island, a Marine base or the Colosseum, and the flags and guards that hold them."""

from islandsim.modes import events
from islandsim.modes.board import has, missions_on, wins_needed
from islandsim.modes.crew import may_fight, score, take_out, turn_face_down
from islandsim.modes.fights import LOST, WON, draw_foe, face, fight_rival, meet, reward
from islandsim.modes.players import choices
from islandsim.modes.rivals import duel
from islandsim.modes.ships import send_to_base
from islandsim.modes.state import COLOSSEUM, NONE, Crew, Game
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note


@inlined
def conquer(game: Game, crew: Crew) -> int:
    """Gives the beaten cards, which the crew keeps, if the square is won; otherwise none. It must have cards left."""
    if not has(game.pieces.colosseums, crew.square) or game.prize_is_won:
        return _fight_alone(game, crew)
    others = _others_here(game, crew)
    beaten, champion = _tournament(game, crew, others) if others else _lone_tournament(game, crew)
    if champion != NONE:
        game.prize_is_won = True
        note(game, events.WINS_COLOSSEUM, champion)
        score(game, game.crews[champion], COLOSSEUM, game.battle.colosseum_points)
    return beaten if champion == crew.seat else 0


@shared
def _fight_alone(game: Game, crew: Crew) -> int:
    """Where one win is enough, a crew that has the mission may try a second card after a loss."""
    square, beaten = crew.square, 0
    is_ordinary = not has(game.pieces.bases | game.pieces.colosseums, square)
    for _ in range(wins_needed(game, square)):
        outcome, card = _fight_for_card(game, crew, game.foes_left[square])
        if outcome == LOST and is_ordinary and missions_on(game, crew, square):
            outcome, card = _fight_for_card(game, crew, game.foes_left[square] & ~card)
        if outcome != WON:
            return 0
        beaten |= card
    return beaten


@inlined
def _fight_for_card(game: Game, crew: Crew, among: int) -> tuple[int, int]:
    outcome, card = meet(game, crew, crew.square, among)
    if outcome == WON:
        game.foes_left[crew.square] &= ~card
    return outcome, card


@inlined
def _others_here(game: Game, crew: Crew) -> int:
    seats = 0
    for seat in range(game.crew_count):
        seats |= int(seat != crew.seat and game.crews[seat].square == crew.square and game.crews[seat].free > 0) << seat
    return seats


@inlined
def _lone_tournament(game: Game, crew: Crew) -> tuple[int, int]:
    beaten = _fight_alone(game, crew)
    return beaten, crew.seat if beaten else NONE


@inlined
def _tournament(game: Game, crew: Crew, others: int) -> tuple[int, int]:
    """Each crew, from the newcomer to the left, fights one card, if any is left. Each winner then meets the champion.

    Gives the card that the newcomer beat, and the last champion's seat. In a drawn duel the champion stays.
    """
    beaten, champion = 0, NONE
    for step in range(game.crew_count):
        entrant = game.crews[(crew.seat + step) % game.crew_count]
        if step and not has(others, entrant.seat):
            continue
        if game.foes_left[crew.square]:
            outcome, card = _fight_for_card(game, entrant, game.foes_left[crew.square])
            if outcome != WON:
                continue
            beaten = beaten if step else card
        if champion == NONE or duel(game, entrant, game.crews[champion]) == entrant.seat:
            champion = entrant.seat
    return beaten, champion


@inlined
def plant_flag(game: Game, crew: Crew, guard: int) -> None:
    crew.free &= ~(1 << guard)
    crew.guarding |= 1 << guard
    game.flag_on[crew.square], game.guard_on[crew.square] = crew.seat, guard
    note(game, events.PLANTS_FLAG, crew.seat, crew.members[guard].fighter, guard, crew.square)


@inlined
def attack_guard(game: Game, crew: Crew) -> bool:
    """True if the guard is beaten, and so captured. Otherwise the attacker must leave."""
    owner, guard = game.crews[game.flag_on[crew.square]], game.guard_on[crew.square]
    enemy = owner.members[guard]
    member = choices.fighter(game, crew, may_fight(game, crew), enemy.fighter, enemy.wounds)
    outcome = fight_rival(game, crew, member, owner, guard)
    if outcome == WON:
        owner.captured |= take_out(owner, guard)
        note(game, events.IS_CAPTURED, owner.seat, enemy.fighter, guard)
        _remove_flag(game, crew.square)
        reward(game, crew, game.pieces.characters[enemy.fighter].points)
    elif outcome == LOST:
        turn_face_down(game, crew, member)
        reward(game, owner, game.pieces.characters[crew.members[member].fighter].points)
    return outcome == WON


@inlined
def marines_attack_guard(game: Game, ship: int) -> None:
    square, marines = game.marines_on[ship], game.pieces.marine_deck
    owner, guard = game.crews[game.flag_on[square]], game.guard_on[square]
    note(game, events.MEETS_MARINES, owner.seat, ship)
    if face(game, owner, guard, marines, draw_foe(game, game.pieces.piles[marines].whole)) == WON:
        send_to_base(game, ship)
    elif not has(owner.guarding, guard):
        _remove_flag(game, square)


@inlined
def _remove_flag(game: Game, square: int) -> None:
    note(game, events.LOSES_FLAG, game.flag_on[square], square)
    game.flag_on[square] = NONE
