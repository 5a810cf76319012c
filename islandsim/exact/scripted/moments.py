"""Rules that a moment wakes, cards that are played at one, and what their effects do."""

from islandsim.abilities import MAX_TOKENS, Do, Span, When
from islandsim.exact.card_steps import duel_on, stands
from islandsim.exact.scripted.agenda import To, Walk, then
from islandsim.exact.scripted.in_force import able, can_afford, energies_of, holding, is_out, pay
from islandsim.fights import cards
from islandsim.fights.kits import hand_place_of, of_card
from islandsim.fights.match import Match
from islandsim.fights.records import NOBODY, Threat
from islandsim.fights.scripts import MOST_ATTACKS_OWED, MOST_STRENGTH, PILES_UP
from islandsim.fights.spending import chosen_option, wants_card
from simcore.jit.bits import each_bit, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared


@shared
def moment(match: Match, walk: Walk, side: int, when: When) -> None:
    """Puts it on the agenda: this side's rules, and then its cards."""
    kit = match.effects.kits[side]
    if kit.at_moment[when.value]:
        then(walk, To.WAKE, side, 1, kit.at_moment[when.value])
    offer_cards(match, walk, side, when)


@inlined
def offer_cards(match: Match, walk: Walk, side: int, when: When) -> None:
    if match.effects.kits[side].offered_at[when.value]:
        then(walk, To.OFFER_CARDS, side, 0, match.effects.kits[side].offered_at[when.value])


@inlined
def wake(match: Match, walk: Walk, side: int, times: int, effects: int) -> None:
    """Wakes the first rule among the effects that is able to act, once of so many times."""
    kit = match.effects.kits[side]
    awake = effects & (able(match, side) | kit.at_moment[When.PLAYED.value])
    if not awake:
        return
    place = lowest_bit(awake)
    rule = kit.effects[place].rule
    chosen = holding(match, side, awake & rule) if can_afford(match, side, place) else 0
    if chosen and kit.effects[place].is_choice:
        chosen = _choose(match, side, chosen)
    if chosen:
        pay(match, side, place)
        tries = int(kit.effects[place].tries)
        then(walk, To.TRY_RULE if tries else To.DO, side, tries, chosen)
    later = effects if times > 1 else effects >> place << place & ~rule
    if later:
        then(walk, To.WAKE, side, max(1, times - 1), later)


@inlined
def _choose(match: Match, side: int, effects: int) -> int:
    """A player tells a card that stands from one in hand by whether its rules are waiting."""
    memory, waiting = match.effects.memories[side], match.effects.memories[side].waiting
    played = match.effects.kits[side].at_moment[When.PLAYED.value]
    if effects & played:
        memory.waiting |= played & of_card(hand_place_of(lowest_bit(effects)))
    chosen, memory.waiting = chosen_option(match, duel_on(match), side, effects), waiting
    return chosen


@inlined
def can_play(match: Match, side: int, place: int) -> bool:
    """Whether the card that has this effect is still in hand, and the limit on cards allows it."""
    return bool(match.hands[side].held >> hand_place_of(place) & 1 and cards.plays_left(match, side) > 0)


@shared
def play(match: Match, walk: Walk, side: int, place: int) -> bool:
    """Plays the card that has this effect. True if it stands."""
    walk.in_play[side] |= of_card(hand_place_of(place))
    return stands(match, Threat(side, cards.spend(match, side, hand_place_of(place)), 0))


@inlined
def offer_first_card(match: Match, walk: Walk, side: int, effects: int) -> None:
    place = lowest_bit(effects)
    card = effects & of_card(hand_place_of(place))
    if (
        can_play(match, side, place)
        and wants_card(match, duel_on(match), side, card)
        and play(match, walk, side, place)
    ):
        then(walk, To.TAKE_EFFECT, side, 0, card)
    if effects != card:
        then(walk, To.OFFER_CARDS, side, 0, effects & ~card)


@inlined
def take_effect(match: Match, walk: Walk, side: int, card: int) -> None:
    """A card stands. Some of its rules act now, and the others wait."""
    kit, memory = match.effects.kits[side], match.effects.memories[side]
    now = card & kit.at_moment[When.PLAYED.value]
    memory.waiting |= card & ~now
    for place in each_bit(card & ~now):
        memory.traces[place].wait_rounds = kit.effects[place].wait_rounds
    then(walk, To.WAKE, side, 1, now)


@inlined
def do_first(match: Match, walk: Walk, side: int, effects: int) -> None:
    place = lowest_bit(effects)
    effect = match.effects.kits[side].effects[place]
    then(walk, To.THROW_AMOUNT if effect.dice else To.ACT, side, int(effect.amount), 1 << place)
    if without_lowest_bit(effects):
        then(walk, To.DO, side, 0, without_lowest_bit(effects))


@inlined
def act(match: Match, walk: Walk, side: int, amount: int, place: int) -> None:
    """One effect, with the dice of its amount thrown."""
    effect, me, energies = match.effects.kits[side].effects[place], match.sides[side], energies_of(match, side)
    mine, theirs = match.effects.memories[side], match.effects.memories[1 - side]
    if effect.span:
        _start(match, side, amount, place)
    elif effect.do in (Do.DEAL.value, Do.LOSE.value):
        lose(match, walk, side ^ int(effect.do == Do.DEAL), amount)
    elif effect.do == Do.HEAL:
        me.wounds = max(0, min(me.wounds, energies) - amount)
    elif effect.do == Do.SURVIVE and is_out(match, side):
        me.wounds = max(0, energies - amount)
    elif effect.do == Do.POISON:
        theirs.poison = min(theirs.poison + amount, MOST_STRENGTH)
    elif effect.do == Do.ATTACK_AGAIN and not mine.is_attacking_again:
        mine.again = min(mine.again + amount, MOST_ATTACKS_OWED)
    elif effect.do == Do.ENEMY_SKIPS:
        theirs.skips = min(theirs.skips + amount, MOST_ATTACKS_OWED)
    elif effect.do == Do.SKIP:
        mine.skips = min(mine.skips + amount, MOST_ATTACKS_OWED)
    elif effect.do == Do.GAIN_TOKENS:
        mine.tokens = min(mine.tokens + amount, MAX_TOKENS)


@inlined
def _start(match: Match, side: int, amount: int, place: int) -> None:
    effect, memory = match.effects.kits[side].effects[place], match.effects.memories[side]
    trace = memory.traces[place]
    if effect.span == Span.ROUNDS or not memory.running >> place & 1:
        trace.strength, trace.rounds = amount, effect.rounds
    elif PILES_UP >> int(effect.do) & 1:
        trace.strength = min(trace.strength + amount, MOST_STRENGTH)
    memory.running |= 1 << place


@shared
def wear_off(match: Match, side: int, span: Span) -> None:
    """An attack or a round has gone by, for the effects that were started to last for such a span."""
    kit, memory = match.effects.kits[side], match.effects.memories[side]
    for place in each_bit(memory.running):
        trace = memory.traces[place]
        if kit.effects[place].span == span.value:
            trace.rounds -= trace.rounds > 0
            if not trace.rounds:
                memory.running, trace.strength = memory.running & ~(1 << place), 0


@shared
def end_waits(match: Match, side: int, span: Span) -> None:
    """The same for the rules of cards that wait."""
    kit, memory = match.effects.kits[side], match.effects.memories[side]
    for place in each_bit(memory.waiting):
        trace = memory.traces[place]
        if kit.effects[place].wait_span == span.value:
            trace.wait_rounds -= trace.wait_rounds > 0
            if not trace.wait_rounds:
                memory.waiting, trace.uses, trace.uses_this_round = memory.waiting & ~(1 << place), 0, 0


@shared
def lose(match: Match, walk: Walk, side: int, energies: int) -> None:
    """One who is out has a last say; then the other, if that puts them out too."""
    me = match.sides[side]
    me.wounds = min(me.wounds + energies, duel_on(match).out_at[side])
    if is_out(match, side) and not walk.is_falling:
        walk.is_falling = True
        moment(match, walk, side, When.KNOCKED_OUT)
        then(walk, To.CHECK_OTHER, 1 - side, 0, 0)


@inlined
def check_other(match: Match, walk: Walk, side: int) -> None:
    if is_out(match, side):
        moment(match, walk, side, When.KNOCKED_OUT)
    then(walk, To.JUDGE, 0, 0, 0)


@inlined
def judge(match: Match, walk: Walk) -> None:
    walk.is_falling = False
    if is_out(match, 0):
        walk.winner = NOBODY if is_out(match, 1) else 1
    elif is_out(match, 1):
        walk.winner = 0
