"""Battle Crews: two crews on one square. Their ships fire, and the newcomer may ask for a duel or a Davy Back Fight."""

from islandsim.modes import events
from islandsim.modes.board import has
from islandsim.modes.crew import energies_left, halve, may_fight, score, take_out, turn_face_down, wound
from islandsim.modes.fights import DRAWN, WON, fight_rival, reward
from islandsim.modes.players import battle_choices, choices
from islandsim.modes.players.choices import DAVY_BACK, DUEL, PASS
from islandsim.modes.rules import AS_USUAL, HALF_OF_PRINTED
from islandsim.modes.ships import hit_ship
from islandsim.modes.state import CAPTAIN, MAX_WITH_RECRUITS, NONE, TOKENS, Crew, Game
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note


@inlined
def meet_rival(game: Game, crew: Crew, rival: Crew, may_challenge: bool) -> None:
    hit_ship(game, rival, crew.ship.cannonballs)
    hit_ship(game, crew, rival.ship.cannonballs)
    if not (may_challenge and crew.free and rival.free):
        return
    may_davy_back = _captains_are_free(crew, rival) and game.round_number >= crew.next_davy_back
    kind = battle_choices.challenge(game, crew, rival, 1 << DUEL | int(may_davy_back) << DAVY_BACK)
    if kind == DAVY_BACK:
        davy_back_fight(game, crew, rival)
    elif kind != PASS:
        note(game, events.CHALLENGES, crew.seat, rival.seat, DUEL)
        winner = duel(game, crew, rival)
        if winner != NONE:
            _take_treasure(game, game.crews[winner], rival if winner == crew.seat else crew)


@shared
def duel(game: Game, crew: Crew, rival: Crew) -> int:
    """The challenger names a fighter first. Gives the winner's seat, or `NONE`."""
    member = battle_choices.duellist(game, crew, rival)
    me = crew.members[member]
    enemy = choices.fighter(game, rival, may_fight(game, rival), me.fighter, me.wounds)
    outcome = fight_rival(game, crew, member, rival, enemy)
    if outcome == DRAWN:
        return NONE
    winner, loser, beaten = (crew, rival, enemy) if outcome == WON else (rival, crew, member)
    turn_face_down(game, loser, beaten)
    reward(game, winner, game.pieces.characters[loser.members[beaten].fighter].points)
    return winner.seat


@inlined
def _take_treasure(game: Game, winner: Crew, loser: Crew) -> None:
    """The loser's most valuable token, if any is worth points."""
    best, points = NONE, 0
    for token in range(game.pieces.token_kinds):
        if loser.tokens[token] and game.pieces.tokens[token].points > points:
            best, points = token, game.pieces.tokens[token].points
    if best != NONE:
        loser.tokens[best] -= 1
        winner.tokens[best] += 1
        note(game, events.TAKES_TOKEN, winner.seat, best, loser.seat)
        score(game, winner, TOKENS, points)
        score(game, loser, TOKENS, -points)


@inlined
def _captains_are_free(crew: Crew, rival: Crew) -> bool:
    return has(crew.free & rival.free, CAPTAIN)


@inlined
def may_be_challenged(game: Game, crew: Crew) -> int:
    """The seats of the crews with which this one could have a Davy Back Fight."""
    seats = 0
    for seat in range(game.crew_count):
        seats |= int(seat != crew.seat and _captains_are_free(crew, game.crews[seat])) << seat
    return seats


@shared
def davy_back_fight(game: Game, crew: Crew, rival: Crew) -> None:
    """The captains fight. The loser stays up, less half of its energies, and gives up one of its free crewmates."""
    note(game, events.CHALLENGES, crew.seat, rival.seat, DAVY_BACK)
    crew.next_davy_back = game.round_number + game.battle.davy_back_wait
    outcome = fight_rival(game, crew, CAPTAIN, rival, CAPTAIN)
    if outcome == DRAWN:
        return
    winner, loser = (crew, rival) if outcome == WON else (rival, crew)
    beaten = game.pieces.characters[loser.members[CAPTAIN].fighter]
    if game.battle.davy_back_loss == HALF_OF_PRINTED:
        wound(game, loser, CAPTAIN, loser.members[CAPTAIN].wounds + beaten.energies // 2)
        note(game, events.IS_HALVED, loser.seat, loser.members[CAPTAIN].fighter, CAPTAIN, energies_left(game, loser, 0))
    else:
        halve(game, loser, CAPTAIN, energies_left(game, loser, CAPTAIN))
    reward(game, winner, beaten.points * (game.battle.davy_back_points == AS_USUAL))
    crewmates = loser.free & ~(1 << CAPTAIN)
    if crewmates and winner.member_count < MAX_WITH_RECRUITS:
        _recruit(game, winner, loser, battle_choices.recruit(game, winner, loser, crewmates))


@inlined
def _recruit(game: Game, winner: Crew, loser: Crew, member: int) -> None:
    loser.recruited |= take_out(loser, member)
    winner.members[winner.member_count] = loser.members[member]
    winner.free |= 1 << winner.member_count
    winner.member_count += 1
    note(game, events.IS_RECRUITED, loser.seat, loser.members[member].fighter, member, winner.seat)
