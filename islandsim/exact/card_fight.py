"""A fight with cards, between two given forms, solved as an absorbing Markov chain.

Chance flows forward, through the card states in order of rank. Within a state wounds only grow, so one pass over its
table will do, except that a whole round may change nothing. Such rounds are summed as a geometric series.
"""

from islandsim.exact.card_steps import boost, close_round, flees, open_round, spend, stands
from islandsim.exact.rolls import roll_out
from islandsim.exact.states import Progress, Workspace, lay_out, restore, side_word, state_of
from islandsim.exact.totals import (
    COLUMNS,
    ENDS,
    ENERGIES_LEFT,
    FAINT,
    OUT_OF_ROUNDS,
    ROUNDS,
    SOLVED,
    TOO_LARGE,
    TOO_LONG,
    UNFINISHED,
)
from islandsim.fights import cards
from islandsim.fights.card_play import would_play
from islandsim.fights.match import Match
from islandsim.fights.pairing import prepare_attack
from islandsim.fights.records import FACES, NO_CARD, NOBODY, UNPROVOKED, WITH_DICE, Duel, Threat
from simcore.jit.decorators import inlined, kernel, shared
from simcore.jit.records import Array, Record

KEPT_ROLLS = 64
_NO_RANK = 2**62
_STEPS_A_CALL = 500_000  # so that Ctrl-C is noticed

# How the cards of a turn leave it, if they do not end the fight with a winner or `NOBODY`.
_ROLLS, _PASSES = -1, -2


class Roll(Record):
    """A roll that has been worked out."""

    case: int  # who rolls, and what cards have changed; 0 if there is none yet
    damages: int  # how many different ones can happen


@kernel
def advance(match: Match, progress: Progress, work: Workspace, deals: Array, deal_chances: Array, totals: Array) -> int:
    """Solves on for a while. It starts from the deals, each a pair of hand words, if `progress` has no states yet."""
    out_at = match.pairing.duels[progress.duel].out_at
    for deal in range(0 if progress.states else len(deals)):
        lay_out(match, (deals[deal, 0], deals[deal, 1]))
        match.rounds = 0
        wounds = match.starting_wounds[0], match.starting_wounds[1]
        work.tables[_place(out_at, state_of(match, progress, work), wounds)] += deal_chances[deal]
    for row in range(1 + _STEPS_A_CALL // (out_at[1] * work.damages.shape[1])):
        if progress.wounds == 0 and not _find_next_state(progress, work):
            return SOLVED
        if progress.wounds == 0 or row == 0:
            state = work.states[progress.state]
            lay_out(match, (state.sides[0], state.sides[1]))
        for other in range(out_at[1]):
            place = _place(out_at, progress.state, (progress.wounds, other))
            is_reached = work.tables[place] or work.tables[place + 1]
            if is_reached and not _empty_cell(match, progress, work, (progress.wounds, other), totals):
                return TOO_LONG
        if progress.is_full:
            return TOO_LARGE
        progress.wounds = (progress.wounds + 1) % out_at[0]
        progress.state += progress.wounds == 0
    return UNFINISHED


@inlined
def _place(out_at: Array, state: int, wounds: tuple[int, int]) -> int:
    """Of the first turn of a round, in the tables. That of the second comes next."""
    return int(2 * ((state * out_at[0] + wounds[0]) * out_at[1] + wounds[1]))


@inlined
def _find_next_state(progress: Progress, work: Workspace) -> bool:
    """Another of the same rank, or else the first of the next rank."""
    while progress.state < progress.states:
        if work.states[progress.state].rank == progress.rank:
            return True
        progress.state += 1
    while progress.oldest < progress.states and work.states[progress.oldest].rank <= progress.rank:
        progress.oldest += 1
    lowest = _NO_RANK
    for state in range(progress.oldest, progress.states):
        if progress.rank < work.states[state].rank < lowest:
            progress.state, lowest = state, work.states[state].rank
    progress.rank = lowest
    return lowest != _NO_RANK


@inlined
def _empty_cell(match: Match, progress: Progress, work: Workspace, wounds: tuple[int, int], totals: Array) -> bool:
    """Passes on all the chance of being here. False if the fight lingers so long that the round limit may matter."""
    place = _place(match.pairing.duels[progress.duel].out_at, progress.state, wounds)
    arrivals = work.tables[place], work.tables[place + 1]
    early = int(arrivals[0] == 0)
    one = _outcomes(match, progress, work, wounds, early)
    other = _outcomes(match, progress, work, wounds, 1 - early) if one[1] or arrivals[1 - early] else (0, 0.0, 1.0)
    (count0, stays0, moves0), (count1, stays1, moves1) = (other, one) if early else (one, other)
    changes = moves0 + stays0 * moves1  # a sum, since 1 less the chance of no change could round to 0
    if changes < progress.least_change:
        return False
    first_turns = (arrivals[0] + stays1 * arrivals[1]) / changes
    work.tables[place] = work.tables[place + 1] = 0.0
    for turn, (visits, count) in enumerate(((first_turns, count0), (arrivals[1] + stays0 * first_turns, count1))):
        if visits:
            for outcome in range(count):
                work.tables[work.targets[turn, outcome]] += max(visits * work.shares[turn, outcome], FAINT)
            for column in range(COLUMNS):
                totals[column] += visits * work.endings[turn, column]
    return True


@shared
def _outcomes(
    match: Match, progress: Progress, work: Workspace, wounds: tuple[int, int], turn: int
) -> tuple[int, float, float]:
    """Lists where a turn leads. Gives the length of the list, and the chances that nothing changes and that it does."""
    state, duel, side = work.states[progress.state], match.pairing.duels[progress.duel], match.first ^ turn
    endings = work.endings[turn]
    result = _up_to_roll(match, progress, (state.sides[0], state.sides[1]), state.rounds, wounds, turn, endings)
    if result >= 0:
        _end(match, result, 1.0, endings)
        return 0, 0.0, 1.0
    rolls = result == _ROLLS
    roll = _roll(match, work, side, boost(match, side)) if rolls else 0
    words, before = (side_word(match, 0), side_word(match, 1)), (match.sides[0].wounds, match.sides[1].wounds)
    may_answer = rolls and cards.to_answer(match, 1 - side, cards.ROLL) != 0
    unanswered = _next_state(match, progress, work, turn)
    unchanged = _place(duel.out_at, progress.state, wounds)
    count, stays, moves = 0, 0.0, 0.0
    restore(match, words, before)
    for outcome in range(work.rolls[roll].damages if rolls else 1):
        damage, chance = (work.damages[roll, outcome], work.chances[roll, outcome]) if rolls else (0, 1.0)
        target = unanswered
        if may_answer:
            damage *= stands(match, Threat(side, NO_CARD, damage))
            if side_word(match, 1 - side) != words[1 - side]:
                target = _next_state(match, progress, work, turn)
                restore(match, words, before)
        after = before[0] + damage * side, before[1] + damage * (1 - side)
        place = _place(duel.out_at, target, after)
        if after[1 - side] >= duel.out_at[1 - side]:
            _end(match, side, chance, endings)
        elif place == unchanged:
            stays += chance
            continue
        else:
            work.targets[turn, count], work.shares[turn, count] = place + 1 - turn, chance
            count += 1
        moves += chance
    return count, stays, moves


@inlined
def _up_to_roll(
    match: Match,
    progress: Progress,
    words: tuple[int, int],
    rounds: int,
    wounds: tuple[int, int],
    turn: int,
    endings: Array,
) -> int:
    duel = match.pairing.duels[progress.duel]
    restore(match, words, wounds)
    match.rounds = rounds
    for column in range(COLUMNS):
        endings[column] = 0.0
    if turn == 0:
        if _is_stalemate(match, duel):
            return NOBODY
        if progress.counts_rounds and rounds == match.rules.round_limit:
            endings[OUT_OF_ROUNDS] = 1.0
            return NOBODY
        endings[ROUNDS] = 1.0
        match.rounds += 1
        open_round(match)
    return _play_cards(match, duel, match.first ^ turn)


@inlined
def _next_state(match: Match, progress: Progress, work: Workspace, turn: int) -> int:
    if turn:
        close_round(match)
    return state_of(match, progress, work)


@inlined
def _end(match: Match, winner: int, chance: float, endings: Array) -> None:
    endings[ENDS + winner] += chance
    if winner != NOBODY:
        victor = match.sides[winner]
        energies = match.pairing.fighters[winner].forms[victor.form].energies
        endings[ENERGIES_LEFT + winner] += chance * (energies - victor.wounds)


@inlined
def _roll(match: Match, work: Workspace, side: int, added: tuple[int, int]) -> int:
    """Where the chances of this roll are kept."""
    me, enemy = match.sides[side], match.sides[1 - side]
    case = (added[0] * FACES + min(added[1], FACES - 1)) * 8 + side * 4 + (me.weakened > 0) * 2 + (enemy.weakened > 0)
    place = case % KEPT_ROLLS
    roll, chances = work.rolls[place], work.chances[place]
    if roll.case != case + 1:
        fighters = match.pairing.fighters
        form, enemy_form = fighters[side].forms[me.form], fighters[1 - side].forms[enemy.form]
        prepare_attack(match.altered_attack, form, enemy_form, (me.weakened, enemy.weakened), added)
        roll_out(match.altered_attack, work.pools, chances, len(chances) - 1)
        roll.case, roll.damages = case + 1, 0
        for damage in range(len(chances)):
            if chances[damage]:
                work.damages[place, roll.damages], chances[roll.damages] = damage, chances[damage]
                roll.damages += 1
    return place


@inlined
def _is_stalemate(match: Match, duel: Duel) -> bool:
    if duel.attacks[0].can_hurt or duel.attacks[1].can_hurt:
        return False
    if match.sides[0].weakened or match.sides[1].weakened:
        return False
    first, pairing = match.first, match.pairing
    return not (would_play(match, pairing, duel, first) or would_play(match, pairing, duel, 1 - first))


@inlined
def _play_cards(match: Match, duel: Duel, side: int) -> int:
    """Healing, flight and a damage card."""
    if flees(match, side):
        return NOBODY
    enemy, card = match.sides[1 - side], spend(match, side, cards.to_attack(match, side), UNPROVOKED)
    if card == NO_CARD:
        return _ROLLS
    if stands(match, Threat(side, card, 0)):
        enemy.wounds += match.cards[card].amount
    if enemy.wounds >= duel.out_at[1 - side]:
        return side
    return _ROLLS if match.rules.damage_card == WITH_DICE else _PASSES
