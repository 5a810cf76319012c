"""Finding a forced win: a way to play that wins however the dice fall, and whatever cards the enemy may hold.

It is a depth-first search of `worst_case.py`. Playing no card is each position's last option and takes that position's
place on the stack, which is therefore no deeper than the cards that can be played.
"""

from islandsim.fights import cards
from islandsim.fights.cards import ANY_CARD, ATTACK_CARD, ATTACK_STARTS, BOOST, ENEMY_ROLLED, places_at
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import (
    ADD_TO_DICE,
    ARMAMENT,
    ATTACK_DECK,
    CHOICES_KEPT,
    DAMAGE,
    FIRST_ROUND,
    HEAL,
    MAX_ENERGIES,
    MAX_HAND,
    MORE_DICE,
    NO_CARD,
    NOBODY,
    OBSERVATION,
    SHARED,
    VERDICTS_KEPT,
    WEAKNESS,
    WITH_DICE,
    Duel,
    Hand,
    Pairing,
    Position,
    Table,
    Threat,
    as_side,
)
from islandsim.fights.worst_case import (
    CARDS_IN_A_WORD,
    NOT_WON,
    OPEN,
    OWN,
    WON,
    effect_of,
    is_between_cards,
    least_damage,
    most_damage,
    options,
    order_own_hand,
    pass_on,
    play,
    set_up,
    suppose_hand,
    word_of_own_hand,
    words_of,
)
from simcore.jit.bits import (
    count_bits,
    either,
    high_product,
    lowest_bit,
    never_negative,
    without_lowest_bit,
    wrapping_product,
)
from simcore.jit.decorators import inlined, shared

MOST_STEPS = 200_000  # for one choice; a win that takes more to find is not seen
_LESS, _COUNTER, _ANYTHING = range(1, 4)  # `Duel.best_answer`; only Observation Haki beats such a Counter
_NOT_PLAIN = -2
_LAST_PLACE = 1 << MAX_HAND - 1  # looked at in place of none
_ENDLESS = 4 * MAX_ENERGIES
_SCATTER = 0x2545F4914F6CDD1D


@inlined
def find_sure_reach(table: Table, pairing: Pairing, duel: Duel, side: int) -> None:
    """Once the hand is sorted: what must have happened before a search can find anything."""
    if not duel.best_answer[side]:
        duel.best_answer[side] = _best_answer(table, pairing, side)
    table.hands[side].sure_reach, table.hands[side].sure_after = _sure_reach(table, duel, side)


@inlined
def _sure_reach(table: Table, duel: Duel, side: int) -> tuple[int, int]:
    """For the cards now held: the most energies that the enemy may have left, and the cards it must have played."""
    hand, strikes = table.hands[side], cards.to_attack(table, side)
    reach = table.cards[cards.number_at(hand, lowest_bit(strikes | _LAST_PLACE))].amount * count_bits(strikes)
    if without_lowest_bit(strikes):
        reach = _damage_of(table, hand, strikes)[0]
    needs_cards = not duel.has_sure_damage[side] | cards.to_boost(table, side)
    is_outbid = (duel.best_answer[side] == _COUNTER) & (places_at(ANY_CARD, hand.playable_answers) == 0)
    is_stopped = needs_cards & (table.rules.card_limit != SHARED) & (is_outbid | (duel.best_answer[side] == _ANYTHING))
    # While the enemy has a play left for each damage card, none need land.
    spent = min(cards.hand_size(table, 1 - side), table.rules.cards_per_fight - count_bits(strikes) + 1)
    return either(int(needs_cards), reach, _ENDLESS), either(int(is_stopped), spent, 0)


@shared
def _best_answer(table: Table, pairing: Pairing, side: int) -> int:
    """The best that the enemy may hold against every damage card."""
    if not suppose_hand(table, pairing, 1 - side):
        return _ANYTHING
    theirs = table.lookahead.hands[1 - side]
    if places_at(ANY_CARD, theirs.playable_answers):
        return _ANYTHING
    counters = places_at(ATTACK_CARD, theirs.playable_answers)
    if not counters or table.cards[cards.number_at(theirs, lowest_bit(counters))].deck == ATTACK_DECK:
        return _LESS
    for number in range(table.card_count):
        if table.cards[number].kind in (DAMAGE, ARMAMENT) and table.cards[number].deck != ATTACK_DECK:
            return _LESS
    return _COUNTER


@inlined
def _damage_of(table: Table, hand: Hand, places: int) -> tuple[int, int]:
    """Of these damage cards together, and of the highest."""
    total = highest = 0
    while places:
        amount, places = table.cards[cards.number_at(hand, lowest_bit(places))].amount, without_lowest_bit(places)
        total, highest = total + amount, max(highest, amount)
    return total, highest


@inlined
def may_be_forced(table: Table, duel: Duel, side: int) -> bool:
    """False if a search is sure to find nothing, as it mostly is."""
    hand, enemy = table.hands[side], table.sides[1 - side]
    return bool((duel.out_at[1 - side] - enemy.wounds <= hand.sure_reach) & (enemy.cards_played >= hand.sure_after))


@shared
def keep_sure_win(
    table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int, threat: Threat, wished: int
) -> int:
    """The wished place or `NO_CARD`, unless that would pass up a forced win. Then it is a choice that keeps the win."""
    me, enemy = table.sides[side], table.sides[1 - side]
    if threat.side != side and not me.more_dice | me.pips:  # so no card of the player's is still to take effect
        reach, after = _sure_reach(table, duel, side)
        if duel.out_at[1 - side] - enemy.wounds > reach or enemy.cards_played < after:
            return wished
    choice = _plain_choice(table, duel, side, allowed, threat, wished)
    return _look_ahead(table, pairing, duel, side, allowed, threat, wished) if choice == _NOT_PLAIN else choice


@inlined
def _plain_choice(table: Table, duel: Duel, side: int, allowed: int, threat: Threat, wished: int) -> int:
    """Spares the search where the very next blow decides, which is most of the times that it would be made."""
    hand, needed = table.hands[side], duel.out_at[1 - side] - table.sides[1 - side].wounds
    card = table.cards[cards.number_at(hand, max(0, wished))]
    if threat.side == NOBODY:
        knocks_out = wished != NO_CARD and card.kind in (DAMAGE, ARMAMENT) and card.amount >= needed
        return wished if knocks_out and _has_last_word(table, duel, side) else _NOT_PLAIN
    damage, ends_attack = threat.damage, True
    if threat.card != NO_CARD:
        blow = table.cards[never_negative(threat.card)]
        if blow.kind not in (DAMAGE, ARMAMENT):
            return _NOT_PLAIN
        damage, ends_attack = blow.amount, table.rules.damage_card != WITH_DICE
    if threat.side == side:
        return wished if wished != NO_CARD and card.kind == OBSERVATION and damage >= needed else _NOT_PLAIN
    if damage >= duel.out_at[side] - table.sides[side].wounds:
        return wished if wished != NO_CARD and not without_lowest_bit(allowed) else _NOT_PLAIN
    wins_next = _damage_of(table, hand, cards.to_attack(table, side))[1] >= needed
    return NO_CARD if ends_attack and wins_next and _has_last_word(table, duel, side) else _NOT_PLAIN


@inlined
def _has_last_word(table: Table, duel: Duel, side: int) -> bool:
    """True if the player's next damage card is sure to stand."""
    if cards.is_empty_handed(table, 1 - side):
        return True
    if duel.best_answer[side] == _ANYTHING or table.rules.card_limit == SHARED:
        return False
    return places_at(ANY_CARD, table.hands[side].playable_answers) != 0 and cards.plays_left(table, side) > 1


@shared
def _look_ahead(
    table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int, threat: Threat, wished: int
) -> int:
    """Fights between one pair meet the same positions again and again, so the choices of small hands are kept."""
    lookahead, side = table.lookahead, as_side(side)
    now, lookahead.side = lookahead.positions[0], side
    order_own_hand(table, side)
    set_up(table, now, side, allowed, threat)
    if now.plays_left[1 - side] and not suppose_hand(table, pairing, 1 - side):
        return wished
    size, first, others = count_bits(lookahead.hands[OWN].held), NO_CARD, 0
    for place in range(size):
        others |= (allowed >> lookahead.places[place] & 1) << place
        first = place if lookahead.places[place] == wished else first
    question = (pairing.preparations << 6 | duel_of(table.sides[0].form, table.sides[1].form)) << 1 | table.first
    question = ((question << MAX_HAND | others) << 4 | first - NO_CARD) << 4 | size
    one, other = words_of(now)
    words = one, other, word_of_own_hand(table), question
    kept = lookahead.choices[_slot(_scatter(_scatter(words[0], words[1]), words[2]), words[3], CHOICES_KEPT)]
    is_kept = size <= CARDS_IN_A_WORD
    for each in range(len(words)):
        is_kept &= kept.words[each] == words[each]
        kept.words[each] = words[each]
    if not is_kept:
        # Where no roll can hurt, waiting keeps a win too, but ends in a stalemate.
        must_act = threat.side == NOBODY and not duel.attacks[0].can_hurt | duel.attacks[1].can_hurt
        kept.place = _search(table, duel, first, others, must_act)
    return NO_CARD if kept.place == NO_CARD else int(lookahead.places[never_negative(kept.place)])


@shared
def _search(table: Table, duel: Duel, wished: int, allowed: int, must_act: bool) -> int:
    """Tries the wish, the other cards, and no card. Places are those of the ordered hand."""
    table.lookahead.steps_left = MOST_STEPS
    table.lookahead.searches += 1
    if (wished != NO_CARD or not must_act) and _wins(table, duel, wished):
        return wished
    while allowed:
        place, allowed = lowest_bit(allowed), without_lowest_bit(allowed)
        if place != wished and _wins(table, duel, place):
            return place
    return NO_CARD if wished != NO_CARD and _wins(table, duel, NO_CARD) else wished


@shared
def _wins(table: Table, duel: Duel, choice: int) -> bool:
    """Whether the win is forced after this choice in the position at the foot of the stack."""
    lookahead, depth = table.lookahead, 1
    verdict = _try(table, duel, 0, choice)
    while lookahead.steps_left > 0:
        at = lookahead.positions[never_negative(depth)]
        if verdict != OPEN:
            _remember(table, at, verdict)
            depth -= 1
            if depth == 0:
                return verdict == WON
            is_mine = lookahead.positions[never_negative(depth)].chooser == lookahead.side
            verdict = verdict if is_mine == (verdict == WON) else OPEN
        elif at.untried:
            verdict = _try(table, duel, depth, _next_option(table, at))
            depth += 1
        else:
            verdict = _go_on(table, duel, at)
    return False


@inlined
def _next_option(table: Table, at: Position) -> int:
    """Equal cards lie together, and only one of them is tried."""
    place, at.untried = lowest_bit(at.untried), without_lowest_bit(at.untried)
    if at.chooser == table.lookahead.side:
        own = table.lookahead.hands[OWN]
        while at.untried and effect_of(table, own, lowest_bit(at.untried)) == effect_of(table, own, place):
            at.untried = without_lowest_bit(at.untried)
    return place


@shared
def _try(table: Table, duel: Duel, depth: int, choice: int) -> int:
    """Puts the position after a choice on the stack. Gives its verdict, if that is plain or remembered."""
    lookahead = table.lookahead
    lookahead.positions[never_negative(depth + 1)] = lookahead.positions[never_negative(depth)]
    at = lookahead.positions[never_negative(depth + 1)]
    at.untried, at.slot = 0, -1
    if choice != NO_CARD:
        play(table, at, never_negative(choice))
        at.untried = options(table, at)
    verdict = OPEN if at.untried else _go_on(table, duel, at)
    return _recall(table, at) if verdict == OPEN else verdict


@shared
def _go_on(table: Table, duel: Duel, at: Position) -> int:
    """Without a card, as far as the next choice."""
    while True:
        table.lookahead.steps_left -= 1
        verdict = pass_on(table, duel, at)
        if verdict == OPEN and is_between_cards(at, ATTACK_STARTS):
            verdict = _judge_race(table, duel, at)
        if verdict != OPEN:
            return verdict
        at.untried = options(table, at)
        if at.untried:
            return OPEN


@inlined
def _scatter(one: int, other: int) -> int:
    scattered = wrapping_product(one, _SCATTER)
    return scattered ^ scattered >> 32 ^ other


@inlined
def _slot(one: int, other: int, slots: int) -> int:
    return never_negative(high_product(wrapping_product(_scatter(one, other), _SCATTER), slots))


@inlined
def _recall(table: Table, at: Position) -> int:
    at.words[0], at.words[1] = words_of(at)
    at.slot = _slot(at.words[0], at.words[1], VERDICTS_KEPT)
    kept = table.lookahead.verdicts[never_negative(at.slot)]
    if kept.search == table.lookahead.searches and kept.words[0] == at.words[0] and kept.words[1] == at.words[1]:
        return kept.verdict
    return OPEN


@inlined
def _remember(table: Table, at: Position, verdict: int) -> None:
    if at.slot >= 0:
        kept = table.lookahead.verdicts[never_negative(at.slot)]
        kept.search, kept.verdict = table.lookahead.searches, verdict
        kept.words[0], kept.words[1] = at.words[0], at.words[1]


@inlined
def _judge_race(table: Table, duel: Duel, at: Position) -> int:
    """As an attack starts: won if the dice alone are enough, and not won if even a generous count falls short."""
    side = as_side(table.lookahead.side)
    left, needed = duel.out_at[side] - at.wounds[side], duel.out_at[1 - side] - at.wounds[1 - side]
    roll, blow = least_damage(duel.extremes[side, 0, 0], 0, 0), most_damage(duel.extremes[1 - side, 0, 0], 0, 0)
    is_calm = not at.plays_left[1 - side] | at.weakened[0] | at.weakened[1]
    if is_calm and roll and ((needed - 1) // roll + (at.actor != side)) * blow < left:
        return WON
    if at.actor == side and not (at.plays_left[1 - side] and _may_stop_rolls(table)):
        now = duel.extremes[side, int(at.weakened[side] > 0), int(at.weakened[1 - side] > 0)]
        if least_damage(now, 0, 0) >= needed:
            return WON
    return OPEN if _most_sure_damage(table, duel, at, left, roll, blow) >= needed else NOT_WON


@inlined
def _may_stop_rolls(table: Table) -> int:
    return places_at(ENEMY_ROLLED, table.lookahead.hands[as_side(1 - table.lookahead.side)].playable)


@inlined
def _most_sure_damage(table: Table, duel: Duel, at: Position, left: int, roll: int, blow: int) -> int:
    """An upper bound, against an enemy who only rolls. `roll` and `blow` are the usual least and the enemy's most."""
    side, own = as_side(table.lookahead.side), table.lookahead.hands[OWN]
    plays, odd_rounds = at.plays_left[side], max(at.weakened[0], at.weakened[1])
    places = at.held if plays else 0
    guards, boosts = count_bits(places_at(ENEMY_ROLLED, own.playable) & places), places_at(BOOST, own.playable) & places
    gains = best_gain = dice = pips = 0
    while places:
        card, places = table.cards[cards.number_at(own, lowest_bit(places))], without_lowest_bit(places)
        if card.kind in (DAMAGE, ARMAMENT):
            gain = card.amount if table.rules.damage_card == WITH_DICE else max(0, card.amount - roll)
            gains, best_gain = gains + gain, max(best_gain, gain)
        elif card.kind == HEAL:
            left += card.amount
        elif card.kind == WEAKNESS and table.rules.weakness_window != FIRST_ROUND:
            odd_rounds += card.amount
        dice += card.amount if card.kind == MORE_DICE else 0
        pips += card.amount if card.kind == ADD_TO_DICE else 0
    odd_roll, boosted_roll, odd_blow = roll, roll, blow
    for mine in range(1 + (at.weakened[side] > 0)):
        for theirs in range(1 + (odd_rounds > 0)):
            odd_roll = max(odd_roll, least_damage(duel.extremes[side, mine, theirs], 0, 0))
            boosted_roll = max(boosted_roll, least_damage(duel.extremes[side, mine, theirs], dice, pips))
            odd_blow = min(odd_blow, most_damage(duel.extremes[1 - side, theirs, mine], 0, 0))
    attacks = (left - 1) // blow if blow else _ENDLESS
    attacks += min(guards, plays) + (odd_rounds if odd_blow < blow else 0) + (at.actor == side)
    by_dice = attacks * roll + min(attacks, odd_rounds) * (odd_roll - roll)
    by_boosts = min(attacks, plays, count_bits(boosts)) * (boosted_roll - roll)
    return int(by_dice + by_boosts + min(gains, min(attacks, plays) * best_gain))
