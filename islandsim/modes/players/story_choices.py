"""The choices of Story mode, and the estimates behind them. A sensible crew plays for the win, not for the margin."""

import math
from typing import NamedTuple

from islandsim.modes import events
from islandsim.modes.board import NEW_WORLD_PART, has, missions_in, missions_on
from islandsim.modes.players.chances import against_pile, fittest, state_of
from islandsim.modes.players.choices import MUST_DECIDE, NO, RESCUE, SAIL, YES, quick_choice
from islandsim.modes.rules import ALLOWED, FRESH, SQUARES
from islandsim.modes.state import NEW_WORLD_CREW, NONE, Crew, Game
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

_TOKEN_RISK = 0.4  # characters lost to a face-down token
_LEAST_VARIANCE = 1e-3

_FEW = 3  # characters still free
_WORTH_A_TURN = 0.5  # prisoners freed by a rescue, on average


class Prospects(NamedTuple):
    """Of the turns to come, in one part of the board."""

    missions: float  # for each turn of sailing, on average
    losses: float
    rescues: float  # the chance that a rescue succeeds
    down: int  # at the end, of those who are down now
    prisoners: int  # among them, who could be rescued


@inlined
def _down_at_the_end(game: Game, crew: Crew) -> int:
    down = count_bits(crew.in_prison)
    for member in range(crew.member_count):
        down += has(crew.face_down, member) and crew.members[member].back_in > game.last_round
    return down


@inlined
def by_sailing(game: Game, crew: Crew, ahead: Prospects) -> float:
    """The chance to win by sailing in every turn that is left."""
    return _chance_to_win(game, crew, ahead, _turns_left(game), 0)


@inlined
def by_rescue(game: Game, crew: Crew, ahead: Prospects) -> float:
    """The same, if this turn goes on a rescue."""
    if not ahead.prisoners:
        return 0.0
    if_freed = _chance_to_win(game, crew, ahead, _turns_left(game) - 1, ahead.prisoners)
    return ahead.rescues * if_freed + (1 - ahead.rescues) * _chance_to_win(game, crew, ahead, _turns_left(game) - 1, 0)


@inlined
def _turns_left(game: Game) -> int:
    return game.last_round - game.round_number + 1


@shared
def _chance_to_win(game: Game, crew: Crew, ahead: Prospects, voyages: int, freed: int) -> float:
    """Roughly, by the count at the end or by missions, whichever is likelier (normal approximations).

    A turn in port is charged with the losses of a voyage, so that it is never chosen as a way to avoid them.
    """
    done, gained = count_bits(crew.missions_done), voyages * ahead.missions
    lost = min(_turns_left(game), game.rounds_down) * ahead.losses  # those beaten earlier are back in time
    variance = gained * (1 - ahead.missions) + _LEAST_VARIANCE
    by_count = (done + gained - ahead.down + freed - lost - 0.5) / math.sqrt(variance + lost)
    by_missions = (done + gained - game.story.missions_to_win + 0.5) / math.sqrt(variance)
    return 0.5 * math.erfc(-max(by_count, by_missions) / math.sqrt(2))


@shared
def prospects(game: Game, crew: Crew, kind: int, waters: int) -> Prospects:
    """In these waters, with this side of the crew's cards up."""
    unseen = count_bits(missions_in(game, waters)) if waters != game.waters else 0
    to_be_drawn = min(1.0, game.story.new_world_missions / unseen) if unseen else 0.0
    cards, missions, losses, pair = 0, 0.0, 0.0, likely_pair(game, crew)
    for square in range(SQUARES):
        copies = game.pieces.log_pose[square] * has(waters, square)
        if copies:
            success, lost = visit_odds(game, crew, kind, pair, square)
            held = 1.0 if missions_on(game, crew, square) else to_be_drawn * (game.pieces.missions_at[square] > 0)
            cards, missions, losses = cards + copies, missions + copies * held * success, losses + copies * lost
    completes = 1 - (1 - missions / cards) ** game.pieces.crews[kind].ship.log_pose
    rescues = (1 - _loses(game, crew, kind, (pair[0], pair[0]), game.pieces.prison)) ** game.shared.rescue_fights
    if kind != crew.kind and game.story.new_world_crew == FRESH:
        return Prospects(completes, losses / cards, rescues, 0, 0)
    in_reach = 0 if kind == NEW_WORLD_CREW and game.story.new_world_rescue != ALLOWED else count_bits(crew.in_prison)
    return Prospects(completes, losses / cards, rescues, _down_at_the_end(game, crew), in_reach)


@inlined
def likely_pair(game: Game, crew: Crew) -> tuple[int, int]:
    """The two who would most likely fight."""
    first = fittest(game, crew, crew.free)
    others = crew.free & ~(1 << first)
    return first, fittest(game, crew, others) if others else first


@shared
def visit_odds(game: Game, crew: Crew, kind: int, pair: tuple[int, int], square: int) -> tuple[float, float]:
    """The chance to win enough fights on a square, and how many the visit would bring down."""
    loses, needed = _loses(game, crew, kind, pair, square), game.story.wins_for_mission
    losses = game.story.fights * loses + _TOKEN_RISK * (game.token_on[square] != NONE)
    for ship in range(game.pieces.marine_ship_count):
        if game.marines_on[ship] == square:
            losses += _loses(game, crew, kind, pair, game.pieces.marine_deck)
    return (1 - loses) ** needed * (1 + needed * loses), losses


@inlined
def _loses(game: Game, crew: Crew, kind: int, pair: tuple[int, int], pile: int) -> float:
    wins = 0.0
    for member in pair:
        fighter = game.pieces.crews[kind].fighters[member]
        wounds = min(crew.members[member].wounds, game.pieces.characters[fighter].most_wounds)
        wins += against_pile(game, state_of(game, fighter, wounds), pile, game.pieces.piles[pile].whole)[0] / len(pair)
    return max(0.0, 1 - wins)


@inlined
def hiding_place(game: Game, bare: int) -> int:
    """The Gamemaster's: where the crew is likeliest to come."""
    choice = quick_choice(game, game.rivals_policy, events.MOVES, bare)
    if choice != MUST_DECIDE:
        return choice
    best = lowest_bit(bare)
    for square in range(SQUARES):
        if has(bare, square) and game.knowledge.visit_weight[square] > game.knowledge.visit_weight[best]:
            best = square
    return best


@inlined
def enters(game: Game, crew: Crew) -> bool:
    """The New World, if its stronger crew and new missions promise more than the missions that are left here."""
    if game.story.entry_round:
        return game.round_number >= game.story.entry_round
    choice = quick_choice(game, crew.policy, events.MOVES, 1 << NO | 1 << YES)
    if choice != MUST_DECIDE:
        return choice == YES
    here, there = prospects(game, crew, crew.kind, game.waters), prospects(game, crew, NEW_WORLD_CREW, NEW_WORLD_PART)
    return by_sailing(game, crew, there) > max(by_sailing(game, crew, here), by_rescue(game, crew, here))


@inlined
def way(game: Game, crew: Crew, options: int) -> int:
    """A rescue is tried only for the prisoners' sake, and a repair waits until the ship is full.

    A crew that hid in port would gain by arrests, cannonballs and failed rescues, and so by stronger enemies.
    """
    choice = quick_choice(game, crew.policy, events.MOVES, options)
    if choice != MUST_DECIDE:
        return choice
    if not has(options, RESCUE):
        return SAIL
    here = prospects(game, crew, crew.kind, game.waters)
    needs_fighters = count_bits(crew.free) <= _FEW and game.round_number < game.last_round
    if needs_fighters and here.rescues * here.prisoners >= _WORTH_A_TURN:
        return RESCUE
    is_late = game.round_number + game.rounds_down > game.last_round  # till then, a rescue for the count can wait
    return RESCUE if is_late and by_rescue(game, crew, here) > by_sailing(game, crew, here) else SAIL


@inlined
def destination(game: Game, crew: Crew, offered: int) -> int:
    choice = quick_choice(game, crew.policy, events.MOVES, offered)
    if choice != MUST_DECIDE:
        return choice
    best, most, pair = NONE, 0.0, likely_pair(game, crew)
    while offered:
        square, offered = lowest_bit(offered), without_lowest_bit(offered)
        success, losses = visit_odds(game, crew, crew.kind, pair, square)
        worth = success * (missions_on(game, crew, square) > 0) - losses
        if best == NONE or worth > most:
            best, most = square, worth
    return best
