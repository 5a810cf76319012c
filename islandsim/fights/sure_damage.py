"""Bounds on the damage that a player can be sure to deal, which spare or shorten the search of `sure_wins.py`.

They change no verdict of a search that runs to its end. Each upper bound holds against one simple way for the enemy to
play, and so against its best.
"""

from islandsim.abilities import COSTS, Do
from islandsim.fights import cards
from islandsim.fights.cards import (
    ANY_CARD,
    ATTACK_CARD,
    ATTACK_STARTS,
    BOOST,
    ENEMY_ROLLED,
    LOWER_ARMAMENT,
    ROUND_OPENS,
    STRIKE,
    every_place,
    places_at,
)
from islandsim.fights.records import (
    ADD_TO_DICE,
    ARMAMENT,
    ATTACK_DECK,
    DAMAGE,
    FACES,
    FIRST_ROUND,
    FLEE,
    HEAL,
    MAX_ENERGIES,
    MAX_HAND,
    MORE_DICE,
    SHARED,
    WEAKNESS,
    WITH_DICE,
    Duel,
    Hand,
    Pairing,
    Position,
    Table,
)
from islandsim.fights.scripts import STEPS, set_of
from islandsim.fights.worst_case import NOT_WON, OPEN, OWN, WON, least_damage, most_damage, suppose_hand
from simcore.jit.bits import count_bits, either, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

_LESS, _COUNTER, ANYTHING = range(1, 4)  # `Duel.best_answer`; only Observation Haki beats such a Counter
_LAST_PLACE = 1 << MAX_HAND - 1  # looked at in place of none
_ENDLESS = 4 * MAX_ENERGIES

# The search knows only plain effects. A win that it finds is still forced beside these kinds, and no others.
_KEEP_THE_EXTREMES = set_of({*STEPS[: STEPS.index(Do.DODGE)], Do.GAIN_TOKENS} - {Do.EXPLODE})
_CAN_ONLY_HELP = ~set_of(
    (Do.ADD_TO_DICE, Do.SUBTRACT_FROM_DICE, Do.FEWER_DICE, Do.LOSE_DEFENCE, Do.BLOCKS, Do.STRIKE_FIRST, *COSTS)
)


@inlined
def find_sure_reach(table: Table, pairing: Pairing, duel: Duel, side: int) -> None:
    """Once the hand is sorted: what must have happened before a search can find anything."""
    if not duel.best_answer[side]:
        duel.best_answer[side] = _best_answer(table, pairing, side)
    table.hands[side].sure_reach, table.hands[side].sure_after = reach_of_hand(table, duel, side)
    mine, theirs = table.effects.kits[side].kinds, table.effects.kits[1 - side].kinds
    if table.effects.has_scripted_form and mine & ~_CAN_ONLY_HELP | theirs & ~_KEEP_THE_EXTREMES:
        table.hands[side].sure_after = _ENDLESS


@inlined
def reach_of_hand(table: Table, duel: Duel, side: int) -> tuple[int, int]:
    """For the cards now held: the most energies that the enemy may have left, and the cards it must have played."""
    hand, strikes = table.hands[side], cards.to_attack(table, side)
    reach = table.cards[cards.number_at(hand, lowest_bit(strikes | _LAST_PLACE))].amount * count_bits(strikes)
    if without_lowest_bit(strikes):
        reach = damage_of(table, hand, strikes)[0]
    needs_cards = not duel.has_sure_damage[side]
    if needs_cards and cards.to_boost(table, side):
        needs_cards = not _pips_make_sure(table, duel, side)
    is_outbid = (duel.best_answer[side] == _COUNTER) & (places_at(ANY_CARD, hand.playable_answers) == 0)
    is_stopped = needs_cards & (table.rules.card_limit != SHARED) & (is_outbid | (duel.best_answer[side] == ANYTHING))
    # While the enemy has a play left for each damage card, none need land.
    spent = min(cards.hand_size(table, 1 - side), table.rules.cards_per_fight - count_bits(strikes) + 1)
    return either(int(needs_cards), reach, _ENDLESS), either(int(is_stopped), spent, 0)


@shared
def _pips_make_sure(table: Table, duel: Duel, side: int) -> bool:
    """Whether the boosts that are held can leave no face of a die worthless. More dice cannot."""
    pips = min(_boosts_of(table, table.hands[side], cards.to_boost(table, side))[1], FACES - 1)
    for mine in range(2):
        for theirs in range(2):
            if duel.extremes[side, mine, theirs].least_worth[pips]:
                return True
    return False


@shared
def _best_answer(table: Table, pairing: Pairing, side: int) -> int:
    """The best that the enemy may hold against every damage card."""
    if not suppose_hand(table, pairing, 1 - side):
        return ANYTHING
    theirs = table.lookahead.hands[1 - side]
    if places_at(ANY_CARD, theirs.playable_answers):
        return ANYTHING
    counters = places_at(ATTACK_CARD, theirs.playable_answers)
    if not counters or table.cards[cards.number_at(theirs, lowest_bit(counters))].deck == ATTACK_DECK:
        return _LESS
    for number in range(table.card_count):
        if table.cards[number].kind in (DAMAGE, ARMAMENT) and table.cards[number].deck != ATTACK_DECK:
            return _LESS
    return _COUNTER


@inlined
def damage_of(table: Table, hand: Hand, places: int) -> tuple[int, int]:
    """Of these damage cards together, and of the highest."""
    total = highest = 0
    while places:
        amount, places = table.cards[cards.number_at(hand, lowest_bit(places))].amount, without_lowest_bit(places)
        total, highest = total + amount, max(highest, amount)
    return total, highest


@inlined
def _boosts_of(table: Table, hand: Hand, places: int) -> tuple[int, int]:
    """The dice and the pips of these boosts together."""
    dice = pips = 0
    while places:
        card, places = table.cards[cards.number_at(hand, lowest_bit(places))], without_lowest_bit(places)
        dice += card.amount if card.kind == MORE_DICE else 0
        pips += card.amount if card.kind == ADD_TO_DICE else 0
    return dice, pips


@inlined
def may_be_forced(table: Table, duel: Duel, side: int) -> bool:
    """False if a search is sure to find nothing, as it mostly is."""
    hand, enemy = table.hands[side], table.sides[1 - side]
    return bool((duel.out_at[1 - side] - enemy.wounds <= hand.sure_reach) & (enemy.cards_played >= hand.sure_after))


@inlined
def judge_race(table: Table, duel: Duel, at: Position) -> int:
    """As an attack starts: won if the dice alone are enough, and not won if even a generous count falls short."""
    side = table.lookahead.side
    left, needed = duel.out_at[side] - at.wounds[side], duel.out_at[1 - side] - at.wounds[1 - side]
    if duel.has_sure_damage[side] and _dice_are_enough(table, duel, at, left, needed):
        return WON
    return NOT_WON if _falls_short(table, duel, at, left, needed) else OPEN


@shared
def _dice_are_enough(table: Table, duel: Duel, at: Position, left: int, needed: int) -> bool:
    """Whether the player wins by only rolling, if each of the enemy's plays costs as many energies as any could."""
    side = table.lookahead.side
    plays, theirs = at.plays_left[1 - side], table.lookahead.hands[1 - side]
    playable = theirs.playable if plays else 0
    now = duel.extremes[side, int(at.weakened[side] > 0), int(at.weakened[1 - side] > 0)]
    if at.actor == side and not places_at(ENEMY_ROLLED, playable) and least_damage(now, 0, 0) >= needed:
        return True
    cases = 2 if at.weakened[0] | at.weakened[1] | places_at(ROUND_OPENS, playable) else 1
    roll, blow, die = needed, 0, 0
    for weakened in range(cases):
        for enemy_weakened in range(cases):
            roll = min(roll, least_damage(duel.extremes[side, weakened, enemy_weakened], 0, 0))
            enemy_roll = duel.extremes[1 - side, enemy_weakened, weakened]
            blow, die = max(blow, most_damage(enemy_roll, 0, 0)), max(die, int(enemy_roll.most_worth[0]))
    if not roll:
        return False
    cost = blow if places_at(ENEMY_ROLLED, playable) else 0
    for place in range(count_bits(theirs.held) if plays else 0):
        card = table.cards[cards.number_at(theirs, place)]
        if card.kind == FLEE:
            return False
        if card.kind == HEAL:
            cost = max(cost, (card.amount + roll - 1) // roll * blow)
        elif card.kind == MORE_DICE:
            cost = max(cost, card.amount * die)
        elif card.kind in (DAMAGE, ARMAMENT):
            cost = max(cost, card.amount - _replaced(table, blow))
    return bool(((needed - 1) // roll + (at.actor != side)) * blow + plays * cost < left)


@inlined
def _replaced(table: Table, roll: int) -> int:
    """What a damage card gives up of this roll."""
    return 0 if table.rules.damage_card == WITH_DICE else roll


@inlined
def _falls_short(table: Table, duel: Duel, at: Position, left: int, needed: int) -> bool:
    """Against an enemy who spends some plays on its best damage card, at once, and the rest on cancelling."""
    side, own = table.lookahead.side, table.lookahead.hands[OWN]
    plays, enemy_plays = at.plays_left[side], at.plays_left[1 - side]
    held = at.held if plays else 0
    heals, odd_rounds = _heals_and_rounds(table, held)
    odd_rounds += max(at.weakened[0], at.weakened[1])  # in which somebody may be weakened
    dice, pips = _boosts_of(table, own, places_at(BOOST, own.playable) & held)
    roll, blow = least_damage(duel.extremes[side, 0, 0], 0, 0), most_damage(duel.extremes[1 - side, 0, 0], 0, 0)
    odd_roll, boosted_roll, odd_blow = roll, roll, blow
    for mine in range(1 + (at.weakened[side] > 0)):
        for theirs in range(1 + (odd_rounds > 0)):
            odd_roll = max(odd_roll, least_damage(duel.extremes[side, mine, theirs], 0, 0))
            boosted_roll = max(boosted_roll, least_damage(duel.extremes[side, mine, theirs], dice, pips))
            odd_blow = min(odd_blow, most_damage(duel.extremes[1 - side, theirs, mine], 0, 0))
    free_attacks = (odd_rounds if odd_blow < blow else 0) + (at.actor == side)
    card_blow = _best_enemy_card(table, at) + blow - _replaced(table, blow)
    for strikes in range(1 + (enemy_plays if card_blow > blow else 0)):
        answers = every_place(own.playable_answers) if strikes else places_at(ENEMY_ROLLED, own.playable)
        stopped = min(plays, count_bits(answers & held))
        attacks = free_attacks + stopped + _blows_survived(left + heals, max(0, strikes - stopped), card_blow, blow)
        most = _damage_past_answers(table, duel, at, attacks, enemy_plays - strikes, roll, boosted_roll - roll)
        if most + min(attacks, odd_rounds) * (odd_roll - roll) < needed:
            return True
    return False


@inlined
def _heals_and_rounds(table: Table, held: int) -> tuple[int, int]:
    """What these cards of the player's heal together, and for how many rounds they can still weaken."""
    own, heals, rounds = table.lookahead.hands[OWN], 0, 0
    places = held & (places_at(ATTACK_STARTS, own.playable) | places_at(ROUND_OPENS, own.playable))
    while places:
        card, places = table.cards[cards.number_at(own, lowest_bit(places))], without_lowest_bit(places)
        heals += card.amount if card.kind == HEAL else 0
        rounds += card.amount if card.kind == WEAKNESS else 0
    return heals, 0 if table.rules.weakness_window == FIRST_ROUND else rounds


@inlined
def _best_enemy_card(table: Table, at: Position) -> int:
    """Its damage. Under a shared limit the player could use up the plays first, so none is counted on."""
    enemy = 1 - table.lookahead.side
    if not at.plays_left[enemy] or table.rules.card_limit == SHARED:
        return 0
    theirs = table.lookahead.hands[enemy]
    return damage_of(table, theirs, places_at(STRIKE, theirs.playable))[1]


@inlined
def _blows_survived(left: int, strikes: int, card_blow: int, blow: int) -> int:
    """If the first `strikes` deal `card_blow` each, and the rest `blow`."""
    if strikes * card_blow >= left:
        return (left - 1) // card_blow
    return strikes + (left - 1 - strikes * card_blow) // blow if blow else _ENDLESS


@inlined
def _damage_past_answers(
    table: Table, duel: Duel, at: Position, attacks: int, answers: int, roll: int, boost_gain: int
) -> int:
    """The most that so many attacks deal, if the enemy has so many plays to cancel them with."""
    side, own = table.lookahead.side, table.lookahead.hands[OWN]
    with_dice = table.rules.damage_card == WITH_DICE
    strikes = count_bits(places_at(STRIKE, own.playable) & at.held)
    boosts = count_bits(places_at(BOOST, own.playable) & at.held) if boost_gain else 0
    played = min(at.plays_left[side], attacks + (min(attacks, boosts) if with_dice else 0))
    cancelled = 0
    if answers and table.rules.card_limit == SHARED:
        if duel.best_answer[side] == ANYTHING:
            played = min(played, 1)  # only the last play of the fight gets no answer
    elif duel.best_answer[side] == ANYTHING:
        cancelled = answers  # the greatest blows, and any others once no more are to come than it can cancel
    elif duel.best_answer[side] == _COUNTER:
        saved = count_bits(places_at(ANY_CARD, own.playable_answers) & at.held)
        played = min(played, boosts + saved + max(0, min(at.plays_left[side], strikes) - answers))
    gains = _best_gains(table, at, played, roll, boost_gain)
    lost_gains = _best_gains(table, at, min(played, cancelled), roll, boost_gain) if cancelled else 0
    lost_rolls = min(attacks, cancelled) * roll
    return attacks * roll + gains - (max(lost_gains, lost_rolls) if with_dice else lost_gains + lost_rolls)


@shared
def _best_gains(table: Table, at: Position, count: int, roll: int, boost_gain: int) -> int:
    """What so many of the best damage cards and boosts add to plain rolls. Each kind lies in falling order."""
    own = table.lookahead.hands[OWN]
    armaments = places_at(LOWER_ARMAMENT, own.playable_answers) & at.held
    others = places_at(STRIKE, own.playable) & at.held & ~armaments
    boosts = places_at(BOOST, own.playable) & at.held
    replaced, total = _replaced(table, roll), 0
    for _ in range(count):
        armament, other = _first_amount(table, own, armaments) - replaced, _first_amount(table, own, others) - replaced
        gain = max(armament, other, boost_gain if boosts else 0)
        if gain == 0:
            break
        if gain == armament:
            armaments = without_lowest_bit(armaments)
        elif gain == other:
            others = without_lowest_bit(others)
        else:
            boosts = without_lowest_bit(boosts)
        total += gain
    return total


@inlined
def _first_amount(table: Table, hand: Hand, places: int) -> int:
    return table.cards[cards.number_at(hand, lowest_bit(places))].amount if places else 0
