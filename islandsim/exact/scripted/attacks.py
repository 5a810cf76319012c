"""One attack: the cards before it, the roll with the choices made during it, and what the outcome wakes."""

from islandsim.abilities import Span, When
from islandsim.exact.card_steps import boost, duel_on, flees, place_to_play, stands
from islandsim.exact.scripted.agenda import To, Walk, then
from islandsim.exact.scripted.in_force import can_afford, holding, pay, standing
from islandsim.exact.scripted.moments import (
    can_play,
    end_waits,
    lose,
    moment,
    offer_cards,
    play,
    wear_off,
)
from islandsim.fights import cards
from islandsim.fights.kits import of_card
from islandsim.fights.match import Match
from islandsim.fights.records import NO_CARD, NOBODY, UNPROVOKED, WITH_DICE, Threat
from islandsim.fights.scripts import KIT_SIZE
from islandsim.fights.spending import takes_step
from simcore.jit.bits import each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.records import Array


@inlined
def attack(match: Match, walk: Walk, side: int) -> None:
    kit, memory = match.effects.kits[side], match.effects.memories[side]
    if memory.skips:
        memory.skips -= 1
        return
    if flees(match, side):
        walk.winner = NOBODY
        return
    place = place_to_play(match, side, cards.to_attack(match, side), UNPROVOKED)
    if place != NO_CARD:
        card, rules = cards.spend(match, side, place), kit.offered_at[When.PLAYED.value] & of_card(place)
        if stands(match, Threat(side, card, 0)):
            _hit(match, walk, side, match.cards[card].amount)
            walk.in_play[side] |= rules
            then(walk, To.TAKE_EFFECT, side, 0, rules)
    rolls = place == NO_CARD or match.rules.damage_card == WITH_DICE
    if rolls:
        then(walk, To.BOOST, side, 0, 0)
    then(walk, To.SUM_UP_ATTACK, side, int(rolls), 0)


@inlined
def _hit(match: Match, walk: Walk, side: int, damage: int) -> None:
    walk.has_hit |= damage > 0
    lose(match, walk, 1 - side, damage)


@inlined
def before_roll(match: Match, walk: Walk, side: int) -> None:
    dice, pips = boost(match, side)
    moment(match, walk, side, When.OWN_ROLL_STARTS)
    moment(match, walk, 1 - side, When.ENEMY_ROLL_STARTS)
    then(walk, To.ROLL, side, dice * 2**16 + pips, 0)


@inlined
def read_roll(match: Match, walk: Walk, roller: int, boosts: int) -> None:
    """Notes all that bears on the roll, with the conditions as they now stand."""
    roll = walk.roll
    roll.side, roll.more_dice, roll.pips = roller, boosts >> 16, boosts % 2**16
    for side in range(2):
        kit, memory = match.effects.kits[side], match.effects.memories[side]
        bearing, in_hand = kit.on_roll[side ^ roller], kit.offered_at[When.ALWAYS.value]
        effects = standing(match, side, bearing) | holding(match, side, bearing & in_hand)
        roll.sure[side] = roll.offered[side] = 0
        for place in each_bit(effects):
            if memory.running >> place & 1 or not kit.effects[place].is_choice:
                roll.sure[side] |= 1 << place
            elif _can_use(match, side, place):
                roll.offered[side] |= 1 << place
        watching = kit.at_moment[When.OWN_DICE.value if side == roller else When.ENEMY_DICE.value]
        watching, roll.watching[side] = watching & (kit.abilities | memory.waiting), 0
        while watching:
            roll.watching[side] |= 1 << lowest_bit(watching)
            watching &= ~kit.effects[lowest_bit(watching)].rule


@inlined
def _is_card(match: Match, side: int, place: int) -> bool:
    return bool(match.effects.kits[side].offered_at[When.ALWAYS.value] >> place & 1)


@shared
def _can_use(match: Match, side: int, place: int) -> bool:
    return can_afford(match, side, place) and (not _is_card(match, side, place) or can_play(match, side, place))


@inlined
def go_to_fork(walk: Walk, branches: Array, side: int, fork: int) -> None:
    then(walk, To.DRAW_BRANCH if branches[fork].fork_size > 1 else To.FOLLOW_BRANCH, side, fork, 0)


@inlined
def follow_branch(match: Match, walk: Walk, branches: Array, roller: int, number: int) -> None:
    branch = branches[number]
    side, place, damage = int(branch.side), int(branch.place), int(branch.damage)
    if not branch.gain:
        _finish_roll(match, walk, branches, roller, number)
        return
    leads = branch.declined
    if _can_use(match, side, place) and takes_step(match, duel_on(match), side, place, branch.gain, damage):
        pay(match, side, place)
        leads = branch.taken
        if _is_card(match, side, place) and not play(match, walk, side, place):
            leads = branch.wasted
        elif match.effects.kits[side].effects[place].tries:
            then(walk, To.TRY_OFFER, side, 2 * number + roller, 1 << place)
            return
    go_to_fork(walk, branches, roller, number + int(leads))


@inlined
def _finish_roll(match: Match, walk: Walk, branches: Array, roller: int, number: int) -> None:
    branch = branches[number]
    lands = stands(match, Threat(roller, NO_CARD, int(branch.damage)))
    wear_off(match, roller, Span.OWN_ATTACK)
    wear_off(match, 1 - roller, Span.ENEMY_ATTACK)
    if not lands:
        return
    _hit(match, walk, roller, int(branch.damage))
    for turn in range(2):
        side = roller ^ turn
        for place in range(KIT_SIZE if branch.wakes_any else 0):
            if branch.counts[side, place]:
                then(walk, To.WAKE, side, int(branch.counts[side, place]), match.effects.kits[side].effects[place].rule)
        offer_cards(match, walk, side, When.ENEMY_DICE if turn else When.OWN_DICE)


@inlined
def sum_up_attack(match: Match, walk: Walk, side: int, has_rolled: int) -> None:
    moment(match, walk, side, When.HIT if walk.has_hit else When.MISS)
    moment(match, walk, 1 - side, When.HURT if walk.has_hit else When.ENEMY_MISS)
    walk.has_hit = False
    if has_rolled and match.has_scripted_cards:
        then(walk, To.END_WAITS, side, 0, 0)


@inlined
def end_waits_for_roll(match: Match, roller: int) -> None:
    end_waits(match, roller, Span.OWN_ATTACK)
    end_waits(match, 1 - roller, Span.ENEMY_ATTACK)
