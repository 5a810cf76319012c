"""The course of a fight, a round and a turn; and which function does each task."""

from islandsim.abilities import MAX_TOKENS, Span, When
from islandsim.exact.card_steps import close_round, duel_on, open_round
from islandsim.exact.scripted import attacks, moments
from islandsim.exact.scripted.agenda import UNDECIDED, Task, To, Walk, next_task, put_in_order, then
from islandsim.exact.scripted.in_force import blocked_slots, standing
from islandsim.exact.scripted.moments import moment
from islandsim.fights.deadlock import is_stalemate
from islandsim.fights.match import Match
from islandsim.fights.records import NOBODY, SLOTS
from simcore.jit.bits import each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.records import Array


@shared
def walk_on(match: Match, walk: Walk, branches: Array) -> None:
    """Until the next node, or the end of the fight."""
    while walk.winner == UNDECIDED and next_task(walk).to < To.OPEN_ROUND.value:
        task = next_task(walk)
        walk.depth = older = walk.depth - 1
        if task.to < To.WAKE.value:
            _do_stage(match, walk, branches, task)
        else:
            _do_effects(match, walk, task)
        put_in_order(walk, older)


@inlined
def _do_stage(match: Match, walk: Walk, branches: Array, task: Task) -> None:  # a table
    to, side, number, _ = task
    if to == To.START_FIGHT:
        _start_fight(match, walk)
    elif to == To.TEST_STALEMATE:
        _test_stalemate(match, walk)
    elif to == To.BEGIN_ROUND:
        _begin_round(match, walk)
    elif to == To.START_TURNS:
        _start_turns(match, walk)
    elif to == To.START_TURN:
        _start_turn(match, walk, side)
    elif to == To.ATTACK:
        attacks.attack(match, walk, side)
    elif to == To.BOOST:
        attacks.before_roll(match, walk, side)
    elif to == To.FOLLOW_BRANCH:
        attacks.follow_branch(match, walk, branches, side, number)
    elif to == To.SUM_UP_ATTACK:
        attacks.sum_up_attack(match, walk, side, number)
    elif to == To.END_WAITS:
        attacks.end_waits_for_roll(match, side)
    elif to == To.ATTACK_AGAIN:
        _attack_again(match, walk, side, number)
    elif to == To.END_ROUND:
        _end_round(match, walk)
    else:
        _close_round(match, walk)


@inlined
def _do_effects(match: Match, walk: Walk, task: Task) -> None:
    to, side, number, effects = task
    if to == To.WAKE:
        moments.wake(match, walk, side, number, effects)
    elif to == To.OFFER_CARDS:
        moments.offer_first_card(match, walk, side, effects)
    elif to == To.TAKE_EFFECT:
        moments.take_effect(match, walk, side, effects)
    elif to == To.DO:
        moments.do_first(match, walk, side, effects)
    elif to == To.ACT:
        moments.act(match, walk, side, number, lowest_bit(effects))
    elif to == To.CHECK_OTHER:
        moments.check_other(match, walk, side)
    else:
        moments.judge(match, walk)


@inlined
def _start_fight(match: Match, walk: Walk) -> None:
    for side in range(2):
        script, blocked = match.pairing.fighters[side].scripts[match.sides[side].form], blocked_slots(match, side)
        memory = match.effects.memories[side]
        for slot in range(SLOTS):
            memory.tokens = min(memory.tokens + script.tokens[slot] * (1 - (blocked >> slot & 1)), MAX_TOKENS)
    match.first = first_attacker(match, walk.usual_first)
    _shared_moment(match, walk, When.FIGHT_START)
    then(walk, To.TEST_STALEMATE, 0, 0, 0)


@shared
def first_attacker(match: Match, by_initiative: int) -> int:
    hurried = 0
    for side in range(2):
        hurried |= int(standing(match, side, match.effects.kits[side].strikes_first) != 0) << side
    return hurried - 1 if hurried in (1, 2) else by_initiative


@inlined
def _shared_moment(match: Match, walk: Walk, when: When) -> None:
    for turn in range(2):
        moment(match, walk, match.first ^ turn, when)


@inlined
def _test_stalemate(match: Match, walk: Walk) -> None:
    if is_stalemate(match, match.pairing, duel_on(match)):
        walk.winner = NOBODY
    then(walk, To.OPEN_ROUND, 0, 0, 0)


@inlined
def _begin_round(match: Match, walk: Walk) -> None:
    match.rounds += 1
    match.first = first_attacker(match, walk.usual_first)
    open_round(match)
    _shared_moment(match, walk, When.ROUND_START)
    then(walk, To.START_TURNS, 0, 0, 0)


@inlined
def _start_turns(match: Match, walk: Walk) -> None:
    """The pause gathers all that the first turn can lead to, so that the second's cards are weighed only once."""
    match.first = first_attacker(match, walk.usual_first)
    then(walk, To.START_TURN, match.first, 0, 0)
    then(walk, To.PAUSE, 0, 0, 0)
    then(walk, To.START_TURN, 1 - match.first, 0, 0)
    then(walk, To.END_ROUND, 0, 0, 0)


@inlined
def _start_turn(match: Match, walk: Walk, side: int) -> None:
    moments.lose(match, walk, side, match.effects.memories[side].poison)
    moment(match, walk, side, When.TURN_START)
    moment(match, walk, 1 - side, When.ENEMY_TURN_START)
    then(walk, To.ATTACK, side, 0, 0)
    then(walk, To.ATTACK_AGAIN, side, 0, 0)


@inlined
def _attack_again(match: Match, walk: Walk, side: int, has_ended: int) -> None:
    """Attacks that are owed are made before the moment at which the turn ends, and after it."""
    memory = match.effects.memories[side]
    memory.is_attacking_again = memory.again > 0
    if memory.again:
        memory.again -= 1
        then(walk, To.ATTACK, side, 0, 0)
        then(walk, To.ATTACK_AGAIN, side, has_ended, 0)
    elif not has_ended:
        moment(match, walk, side, When.TURN_END)
        moment(match, walk, 1 - side, When.ENEMY_TURN_END)
        then(walk, To.ATTACK_AGAIN, side, 1, 0)


@inlined
def _end_round(match: Match, walk: Walk) -> None:
    for side in range(2):
        moments.wear_off(match, side, Span.ROUNDS)
    _shared_moment(match, walk, When.ROUND_END)
    then(walk, To.CLOSE_ROUND, 0, 0, 0)


@inlined
def _close_round(match: Match, walk: Walk) -> None:
    close_round(match)
    for side in range(2):
        memory = match.effects.memories[side]
        moments.end_waits(match, side, Span.ROUNDS)
        for place in each_bit(walk.limited[side] | memory.waiting):
            memory.traces[place].uses_this_round = 0
        walk.in_play[side] = 0
    then(walk, To.TEST_STALEMATE, 0, 0, 0)
