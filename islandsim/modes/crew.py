"""What becomes of a crew's characters: wounds that last, the face-down timer and prison. And its points."""

from islandsim.modes import events
from islandsim.modes.state import SOURCE_COUNT, Crew, Game
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note


@inlined
def may_fight(game: Game, crew: Crew) -> int:
    """Nobody fights twice running, unless no other can."""
    rested = crew.free & ~crew.last_fighter
    return rested if game.must_rest and rested else crew.free


@inlined
def squares_for_a_flag(game: Game, crew: Crew) -> int:
    """Never a Marine base, and none unless enough stay free to fight."""
    can_spare = count_bits(crew.free) > game.battle.least_free and count_bits(crew.guarding) < game.battle.flags_each
    return game.pieces.islands & ~game.pieces.bases if can_spare else 0


@inlined
def energies_left(game: Game, crew: Crew, member: int) -> int:
    return game.pieces.characters[crew.members[member].fighter].energies - crew.members[member].wounds


@inlined
def wound(game: Game, crew: Crew, member: int, wounds: int) -> None:
    """Someone who is still standing. Wounds that only a stronger form could bear leave the last energy."""
    me = crew.members[member]
    me.wounds = max(0, min(wounds, game.pieces.characters[me.fighter].most_wounds))


@inlined
def halve(game: Game, crew: Crew, member: int, energies: int) -> None:
    """Leaves someone with half of so many energies, rounded up."""
    me = crew.members[member]
    wound(game, crew, member, game.pieces.characters[me.fighter].energies - (energies + 1) // 2)
    note(game, events.IS_HALVED, crew.seat, me.fighter, member, energies_left(game, crew, member))


@inlined
def take_out(crew: Crew, member: int) -> int:
    """Takes someone from the free or the guards, and gives their bit for another set."""
    crew.free &= ~(1 << member)
    crew.guarding &= ~(1 << member)
    return 1 << member


@inlined
def turn_face_down(game: Game, crew: Crew, member: int) -> None:
    me = crew.members[member]
    me.back_in = game.round_number + game.rounds_down
    crew.face_down |= take_out(crew, member)
    note(game, events.GOES_FACE_DOWN, crew.seat, me.fighter, member, me.back_in)


@inlined
def imprison(game: Game, crew: Crew, member: int) -> None:
    crew.in_prison |= take_out(crew, member)
    note(game, events.GOES_TO_PRISON, crew.seat, crew.members[member].fighter, member)


@inlined
def tick_timers(game: Game, crew: Crew) -> None:
    waiting = crew.face_down
    while waiting:
        member, waiting = lowest_bit(waiting), without_lowest_bit(waiting)
        if crew.members[member].back_in <= game.round_number:
            bring_back(game, crew, 1 << member)


@shared
def bring_back(game: Game, crew: Crew, some: int) -> None:
    """From face down or from prison, with all their energies."""
    crew.face_down &= ~some
    crew.in_prison &= ~some
    crew.free |= some
    while some:
        member, some = lowest_bit(some), without_lowest_bit(some)
        crew.members[member].wounds = 0
        note(game, events.COMES_BACK, crew.seat, crew.members[member].fighter, member)


@inlined
def score(game: Game, crew: Crew, source: int, points: int) -> None:
    """No loss takes a crew below 0."""
    if points < 0:
        points = max(points, -total_points(crew))
    if points:
        crew.points[source] += points
        note(game, events.SCORES, crew.seat, source, points)


@inlined
def total_points(crew: Crew) -> int:
    total = 0
    for source in range(SOURCE_COUNT):
        total += crew.points[source]
    return total
