"""The rest of a fight as one player can foresee it, if all goes as badly as it may.

The player's rolls deal their least and the enemy's their most. An enemy who has any cards left is supposed to hold as
many as the limit allows, of whatever it can use in the decks. The enemy's real hand is never read.
"""

from islandsim.fights import cards
from islandsim.fights.cards import (
    ATTACK_STARTS,
    BOOST,
    ENEMY_ROLLED,
    ROUND_OPENS,
    STRIKE,
    by_use,
    every_place,
    is_usable,
    moment_of,
    places_at,
    traits_of,
)
from islandsim.fights.records import (
    ADD_TO_DICE,
    ATTACK_DECK,
    DECK_COUNT,
    FACES,
    FIRST_ROUND,
    FLEE,
    MAX_DAMAGE,
    MAX_HAND,
    MORE_DICE,
    NO_CARD,
    NOBODY,
    SHARED,
    WEAKNESS,
    WITH_DICE,
    Card,
    Duel,
    Extremes,
    Hand,
    Pairing,
    Position,
    Table,
    Threat,
)
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

OPEN, WON, NOT_WON = range(3)
OWN = 2  # the player's own hand, in `Lookahead.hands`
_CARDS_IN_A_WORD = MAX_HAND // 3
_NOTHING = -2  # to be answered


@inlined
def least_damage(roll: Extremes, dice: int, pips: int) -> int:
    """The least that a roll can deal, with so many dice and pips from boosts."""
    return _damage(roll, dice, int(roll.least_worth[min(pips, FACES - 1)]))


@inlined
def most_damage(roll: Extremes, dice: int, pips: int) -> int:
    return _damage(roll, dice, int(roll.most_worth[min(pips, FACES - 1)]))


@inlined
def _damage(roll: Extremes, dice: int, worth: int) -> int:
    """Every die is worth the same. No reroll can rule that out."""
    return max(0, max(0, max(1, roll.dice + dice) - roll.dodge) * worth - roll.less_damage)


@inlined
def suppose_hand(table: Table, pairing: Pairing, side: int) -> bool:
    """Fills this side's place in `Lookahead.hands`. False if the different cards are too many for a hand."""
    form = pairing.fighters[side].forms[table.sides[side].form]
    weaknesses = pairing.fighters[1 - side].forms[table.sides[1 - side].form].weaknesses
    traits = traits_of(form.haki, form.crew, weaknesses)
    if table.lookahead.supposed_for[side] != traits:
        table.lookahead.supposed_for[side] = traits
        _gather_best_cards(table, table.lookahead.hands[side], form.haki, form.crew, weaknesses)
    return bool(table.lookahead.hands[side].held >= 0)


@shared
def _gather_best_cards(table: Table, hand: Hand, haki: int, crew: int, weaknesses: int) -> None:
    size = 0
    for number in range(table.card_count):
        card = table.cards[number]
        if not (card.copies and is_usable(card, haki, crew, weaknesses)):
            continue
        kept, is_needed = 0, True
        for place in range(size):
            other = table.cards[cards.number_at(hand, place)]
            is_needed &= not _is_as_good(other, card)
            if not (is_needed and _is_as_good(card, other)):
                hand.cards[kept] = hand.cards[place]
                kept += 1
        size = kept
        if is_needed:
            if size == MAX_HAND:
                hand.held = -1
                return
            hand.cards[size] = number
            size += 1
    _take_up(table, hand, size)


@inlined
def _is_as_good(card: Card, other: Card) -> bool:
    """A card of the attack deck can be countered. More pips or more rounds of weakness are not always better."""
    if card.kind != other.kind or (card.deck == ATTACK_DECK and other.deck != ATTACK_DECK):
        return False
    return card.amount == other.amount if card.kind in (WEAKNESS, ADD_TO_DICE) else card.amount >= other.amount


@inlined
def _take_up(table: Table, hand: Hand, size: int) -> None:
    usable = answers = 0
    for place in range(size):
        at_moment, as_answer = by_use(1 << place, table.cards[cards.number_at(hand, place)].kind)
        usable, answers = usable | at_moment, answers | as_answer
    cards.keep_sorted(hand, usable, answers, table.rules)
    hand.held, hand.playable, hand.playable_answers = (1 << size) - 1, hand.usable, hand.usable_answers


@inlined
def order_own_hand(table: Table, side: int) -> None:
    """Copies the playable cards in order of effect, so that the order of the hand does not count. Flight never wins."""
    hand, own, places = table.hands[side], table.lookahead.hands[OWN], table.lookahead.places
    unordered, size = every_place(hand.playable | hand.playable_answers), 0
    while unordered:
        place, unordered = lowest_bit(unordered), without_lowest_bit(unordered)
        card = table.cards[cards.number_at(hand, place)]
        if card.kind != FLEE:
            at = size
            while at and effect_of(table, own, at - 1) > _effect(card):
                own.cards[at], places[at] = own.cards[at - 1], places[at - 1]
                at -= 1
            own.cards[at], places[at] = hand.cards[place], place
            size += 1
    _take_up(table, own, size)


@inlined
def effect_of(table: Table, hand: Hand, place: int) -> int:
    return _effect(table.cards[cards.number_at(hand, place)])


@inlined
def _effect(card: Card) -> int:
    """The same for equal cards, and lower for the greater amount."""
    return (card.kind * (MAX_DAMAGE + 1) + MAX_DAMAGE - card.amount) * DECK_COUNT + card.deck


@inlined
def words_of_own_hand(table: Table) -> tuple[int, int, int]:
    """All that tells one hand from another."""
    return _word_from(table, 0), _word_from(table, _CARDS_IN_A_WORD), _word_from(table, 2 * _CARDS_IN_A_WORD)


@inlined
def _word_from(table: Table, start: int) -> int:
    own, word = table.lookahead.hands[OWN], 0
    for place in range(start, min(count_bits(own.held), start + _CARDS_IN_A_WORD)):
        word = word << 15 | effect_of(table, own, place) + 1
    return word


@inlined
def set_up(table: Table, at: Position, side: int, allowed: int, threat: Threat) -> None:
    """The position in which this side is now asked for a card."""
    for each in range(2):
        at.wounds[each], at.weakened[each] = table.sides[each].wounds, table.sides[each].weakened
        at.plays_left[each] = cards.plays_left(table, each)
    if cards.is_empty_handed(table, 1 - side):
        at.plays_left[1 - side] = 0
    at.held, at.chooser, at.has_changed = table.lookahead.hands[OWN].held, side, True
    at.kind = at.amount = 0
    if threat.side == NOBODY:
        card = table.cards[cards.number_at(table.hands[side], lowest_bit(allowed))]
        at.actor, at.moment, at.last = side, moment_of(card.kind), _NOTHING
    elif threat.card == NO_CARD:
        at.actor, at.moment, at.last, at.amount = threat.side, ENEMY_ROLLED, cards.ROLL, threat.damage
    else:
        card = table.cards[threat.card]
        at.actor, at.moment, at.last = threat.side, moment_of(card.kind), cards.ROLL  # `allowed` has the answers
        at.kind, at.amount = card.kind, card.amount
    at.more_dice, at.pips = table.sides[at.actor].more_dice, table.sides[at.actor].pips


@inlined
def words_of(at: Position) -> tuple[int, int]:
    """All that tells one position from another."""
    one = (at.held << 6 | at.moment) << 1 | at.has_changed
    for side in range(2):
        one = (one << 7 | at.weakened[side]) << 5 | at.plays_left[side]
    one = ((one << 1 | at.actor) << 1 | at.chooser) << 9 | at.last - _NOTHING
    other = ((at.wounds[0] << 10 | at.wounds[1]) << 10 | at.more_dice) << 3 | min(at.pips, FACES - 1)
    return one, (other << 4 | at.kind) << 20 | at.amount


@inlined
def options(table: Table, at: Position) -> int:
    """The places of the cards that the chooser may play."""
    chooser = at.chooser
    if at.plays_left[chooser] <= 0:
        return 0
    hand, held = _hand_of(table, chooser), at.held if chooser == table.lookahead.side else -1
    if at.last == _NOTHING:
        return places_at(at.moment, hand.playable) & held
    return cards.answers_in(table, hand, at.last) & held


@inlined
def _hand_of(table: Table, side: int) -> Hand:
    return table.lookahead.hands[OWN if side == table.lookahead.side else side]


@inlined
def play(table: Table, at: Position, place: int) -> None:
    chooser = at.chooser
    number = cards.number_at(_hand_of(table, chooser), place)
    if chooser == table.lookahead.side:
        at.held &= ~(1 << place)
    at.plays_left[chooser] -= 1
    if table.rules.card_limit == SHARED:
        at.plays_left[1 - chooser] = max(0, at.plays_left[1 - chooser] - 1)
    if at.last == _NOTHING:
        at.kind, at.amount = table.cards[number].kind, table.cards[number].amount
    at.last, at.chooser, at.has_changed = number, 1 - chooser, True


@inlined
def is_between_cards(at: Position, moment: int) -> bool:
    return at.last == _NOTHING and at.moment == moment


@shared
def pass_on(table: Table, duel: Duel, at: Position) -> int:
    """The chooser plays nothing, and the fight goes on to the next chance of a card. Gives `OPEN`, or how it ends."""
    actor, was_played, stands = at.actor, at.last != _NOTHING, at.chooser != at.actor
    kind, amount = at.kind, at.amount if stands else 0
    at.last, at.chooser, at.kind, at.amount = _NOTHING, actor, 0, 0
    if at.moment == ROUND_OPENS:
        at.weakened[1 - actor] = max(at.weakened[1 - actor], amount)
        _turn_to(at, 1 - actor, ROUND_OPENS if actor == table.first else ATTACK_STARTS)
    elif not was_played:
        _next_moment(table, duel, at)
    elif at.moment == BOOST:
        at.more_dice += amount if kind == MORE_DICE else 0
        at.pips += amount if kind == ADD_TO_DICE else 0
    elif at.moment == ATTACK_STARTS:
        if kind == FLEE and stands:
            return NOT_WON
        at.wounds[actor] = max(0, at.wounds[actor] - amount)
    else:
        return _land_blow(table, duel, at, amount)
    return OPEN


@inlined
def _next_moment(table: Table, duel: Duel, at: Position) -> None:
    actor = at.actor
    if at.moment != BOOST:
        at.moment = STRIKE if at.moment == ATTACK_STARTS else BOOST
        return
    roll = duel.extremes[actor, int(at.weakened[actor] > 0), int(at.weakened[1 - actor] > 0)]
    if actor == table.lookahead.side:
        at.amount = least_damage(roll, at.more_dice, at.pips)
    else:
        at.amount = most_damage(roll, at.more_dice, at.pips)
    at.moment, at.last, at.chooser, at.more_dice, at.pips = ENEMY_ROLLED, cards.ROLL, 1 - actor, 0, 0


@inlined
def _land_blow(table: Table, duel: Duel, at: Position, damage: int) -> int:
    actor = at.actor
    at.wounds[1 - actor] += damage
    at.has_changed |= damage > 0
    if at.wounds[1 - actor] >= duel.out_at[1 - actor]:
        return WON if actor == table.lookahead.side else NOT_WON
    if at.moment == STRIKE and table.rules.damage_card == WITH_DICE:
        at.moment = BOOST
    elif actor == table.first:
        _turn_to(at, 1 - actor, ATTACK_STARTS)
    elif at.has_changed:
        at.has_changed = at.weakened[0] | at.weakened[1] != 0
        for side in range(2):
            at.weakened[side] = max(0, at.weakened[side] - 1)
        _turn_to(at, 1 - actor, ATTACK_STARTS if table.rules.weakness_window == FIRST_ROUND else ROUND_OPENS)
    else:
        return NOT_WON  # the same round could come again for ever
    return OPEN


@inlined
def _turn_to(at: Position, side: int, moment: int) -> None:
    at.actor, at.chooser, at.moment = side, side, moment
