"""Battle Crews: the fights for an island, a Marine base or the Colosseum. A crew keeps the cards that it beats."""

from islandsim.modes import events
from islandsim.modes.board import has, wins_needed
from islandsim.modes.crew import score
from islandsim.modes.fights import LOST, WON, meet
from islandsim.modes.missions import missions_on
from islandsim.modes.pieces import NONE
from islandsim.modes.rivals import duel
from islandsim.modes.state import COLOSSEUM, Crew, Game
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note


@inlined
def conquer(game: Game, crew: Crew) -> int:
    """Gives the cards that were beaten if the square is won, and otherwise none. It must have cards left."""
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
