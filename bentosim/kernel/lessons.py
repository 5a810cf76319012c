"""Games played to train a network: which way each of its weights should move, for its bots to win more.

This is an advantage actor-critic (Mnih et al., 2016). A choice is credited with how the network's own outlook changed
after it, by generalised advantage estimation (Schulman et al., 2016), and the credit is carried back through the
layers.
"""

import math
from collections.abc import Sequence

import numpy as np

from bentosim.bots.lanes import nth_float, set_nth_float
from bentosim.bots.network import NEAR, PICK_SCALE, SEEN, FirstLayer, Hunch, Network, SecondLayer, Thoughts, seat_seen
from bentosim.bots.prospects import guess_prospects
from bentosim.bots.records import Learning
from bentosim.bots.weighing import OPTIONS
from bentosim.bots.weights import FIRST_PICK, PICK_WEIGHTS
from bentosim.kernel.decisions import let_bots_look
from bentosim.kernel.game import lay_table, start_game
from bentosim.kernel.round import play_round
from bentosim.kernel.state import STILL_PLAYING, Game
from bentosim.rules import MAX_PLAYERS
from bentosim.table.seats import each, only
from simcore.jit.bits import count_bits
from simcore.jit.decorators import inlined, kernel
from simcore.jit.matrices import (
    Matrix,
    add_outer,
    add_product,
    add_row,
    clear_row,
    copy_row,
    keep_where_positive,
    matrix,
)
from simcore.jit.records import Array, Record, gap_after, stored

LEARNER, NETWORKS = 0, 3  # the learner's place among the networks that may share a table
MOST_ROUNDS = 100  # a longer game is scored as it stands

_MEMORY = 0.7  # how much a choice answers for each further round (the λ of advantage estimation)
_NEAR_MISS = 0.75  # as `guess_prospects` takes it, for the final reward
_OUTLOOK_WEIGHT = 0.5  # of the outlook's error, beside the choices' credit
_CURIOSITY = 0.1  # beside entropy, a pull towards even chances, which keeps a rare move from being lost for good
_RESTRAINT = 0.0003  # a pull on the hunches for picks, which would else grow without end


class RoundLesson(Record):
    """By seat."""

    if_good: Sequence[Hunch] = stored(Hunch, MAX_PLAYERS)  # which way the hunch would make the choices likelier
    for_variety: Sequence[Hunch] = stored(Hunch, MAX_PLAYERS)  # and which way it would mix them more
    outlooks: Array = stored(np.float64, MAX_PLAYERS)  # in fair shares


class _School(Game):
    learning: Learning
    variety: float  # the worth of entropy, in fair shares
    impatience: float  # what a learner would give, in fair shares, for the game to be a round shorter
    learners: int  # a set of seats
    rewards: Array = stored(np.float64, MAX_PLAYERS)


class School(_School):
    another_gap: Array = gap_after(_School)
    pool: Sequence[Network] = stored(Network, NETWORKS)
    slopes: Network  # summed over the games
    back_to_second: Matrix = matrix(Hunch, SecondLayer)  # the learner's last two matrices, transposed
    back_to_first: Matrix = matrix(SecondLayer, FirstLayer)
    second_credit: SecondLayer
    first_credit: FirstLayer
    settled_credit: Sequence[FirstLayer] = stored(FirstLayer, MAX_PLAYERS)
    remembered: Sequence[Thoughts] = stored(Thoughts, MOST_ROUNDS)
    lessons: Sequence[RoundLesson] = stored(RoundLesson, MOST_ROUNDS)


@kernel
def play_lessons(school: School, key: int, first: int, games: int, most_rounds: int) -> None:
    """Plays games `first`, `first + 1`, ... and adds to `school.slopes`. None starts after `most_rounds` in all."""
    lay_table(school)
    table, school.learners = school.table, 0
    for seat in range(table.players):
        school.learners |= only(seat) * (school.bots[seat].learns != 0)
    for number in range(first, first + games):
        start_game(school, key, number)
        playing = True
        while playing:
            thoughts, lesson = school.remembered[table.round_number], school.lessons[table.round_number]
            let_bots_look(school, school.pool, thoughts)
            playing = play_round(school) == STILL_PLAYING
            playing &= table.round_number < min(table.rules.stall_rounds, MOST_ROUNDS)
            for seat in each(school.learners):
                _note_choices(school, seat, thoughts.hunches[seat], lesson)
        guess_prospects(table, False, _NEAR_MISS, school.rewards)
        for seat in each(school.learners):
            _credit_choices(school, seat)
        _carry_credit_back(school)
        most_rounds -= table.round_number
        if most_rounds <= 0:
            return


@inlined
def _note_choices(school: School, seat: int, hunch: Hunch, lesson: RoundLesson) -> None:
    """The entropy is Tsallis's, of order 7/8: near Shannon's, but it needs only square roots, which never vary."""
    if_good, for_variety, learning = lesson.if_good[seat], lesson.for_variety[seat], school.learning
    chances, all_raised = learning.chances[seat], 0.0
    for option in range(OPTIONS):
        chance = np.float32(chances[option])
        for_variety.hands[option] = chance / max(np.sqrt(np.sqrt(np.sqrt(chance))), np.float32(1e-6))
    for option in range(OPTIONS):
        all_raised += for_variety.hands[option]
    allowed = school.scratch.allowed[seat]
    even = _CURIOSITY / count_bits(allowed)
    for option in range(OPTIONS):
        towards_even = even * (allowed >> option & 1) - _CURIOSITY * chances[option]
        for_variety.hands[option] = 7 * (for_variety.hands[option] - chances[option] * all_raised) + towards_even
        if_good.hands[option] = -chances[option]
    if_good.hands[learning.chosen[seat]] += 1
    for weight in range(PICK_WEIGHTS):
        if_good.picks[weight] = PICK_SCALE * nth_float(learning.gradients[seat], FIRST_PICK + weight)
        set_nth_float(learning.gradients[seat], FIRST_PICK + weight, 0.0)
    prospect = school.scratch.prospects[seat]
    doubt = math.sqrt(max(0.0, prospect * (1 - prospect / school.table.players))) + 0.1
    lesson.outlooks[seat] = prospect + doubt * hunch.outlook


@inlined
def _credit_choices(school: School, seat: int) -> None:
    """From the last round back. Each hunch that is remembered is replaced by the way that it should move."""
    later, advantage = school.rewards[seat], 0.0
    for played in range(school.table.round_number - 1, -1, -1):
        lesson, credit = school.lessons[played], school.remembered[played].hunches[seat]
        if_good, for_variety = lesson.if_good[seat], lesson.for_variety[seat]
        advantage = later - school.impatience - lesson.outlooks[seat] + _MEMORY * advantage
        later = lesson.outlooks[seat]
        for option in range(OPTIONS):
            credit.hands[option] = advantage * if_good.hands[option] + school.variety * for_variety.hands[option]
        for weight in range(PICK_WEIGHTS):
            credit.picks[weight] = advantage * if_good.picks[weight] - _RESTRAINT * credit.picks[weight]
        credit.outlook, credit.spare = _OUTLOOK_WEIGHT * advantage, 0


@inlined
def _carry_credit_back(school: School) -> None:
    """Backpropagation. A matrix at a time, as in `think`; each layer that is remembered gives way to its credit."""
    table, slopes, rounds = school.table, school.slopes, range(school.table.round_number)
    for played in rounds:
        thoughts = school.remembered[played]
        for seat in each(school.learners):
            add_outer(slopes.to_hunch, thoughts.second[seat], thoughts.hunches[seat])
            clear_row(school.second_credit)
            add_product(school.second_credit, thoughts.hunches[seat], school.back_to_second)
            keep_where_positive(school.second_credit, thoughts.second[seat])
            copy_row(thoughts.second[seat], school.second_credit)
    for played in rounds:
        thoughts = school.remembered[played]
        for seat in each(school.learners):
            add_outer(slopes.to_second, thoughts.first[seat], thoughts.second[seat])
    for played in rounds:
        thoughts = school.remembered[played]
        for seat in each(school.learners):
            clear_row(school.first_credit)
            add_product(school.first_credit, thoughts.second[seat], school.back_to_first)
            keep_where_positive(school.first_credit, thoughts.first[seat])
            copy_row(thoughts.first[seat], school.first_credit)
            add_row(school.settled_credit[seat], school.first_credit)
    for played in rounds:
        thoughts = school.remembered[played]
        for seat in each(school.learners):
            add_outer(slopes.from_table, thoughts.seen.table, thoughts.first[seat])
            for place in range(NEAR, SEEN):
                seen = thoughts.seen.seats[seat_seen(table, seat, place)]
                add_outer(slopes.from_far[place - NEAR], seen.glance, thoughts.first[seat])
    for place in range(NEAR):
        for played in rounds:
            thoughts = school.remembered[played]
            for seat in each(school.learners):
                add_outer(
                    slopes.from_near[place], thoughts.seen.seats[seat_seen(table, seat, place)], thoughts.first[seat]
                )
    for seat in each(school.learners):
        credit = school.settled_credit[seat]
        add_outer(slopes.from_rules, school.mind.rules, credit)
        for place in range(SEEN):
            add_outer(slopes.from_powers[place], school.mind.powers[seat_seen(table, seat, place)], credit)
        clear_row(credit)
