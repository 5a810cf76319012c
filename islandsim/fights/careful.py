"""Careful card play. Each function gives the wish to play a card: the strongest is played, and at 0 a card is kept.

Only the last blow wins, so a card loses little by waiting for it, and by then the dice have shown whether it is needed.
"""

from islandsim.fights.cards import ANY_CARD, ENEMY_ROLLED, STRIKE, places_at
from islandsim.fights.pairing import RollEstimate, alter_attack, chance_to_deal, expected_roll
from islandsim.fights.records import (
    ADD_TO_DICE,
    ARMAMENT,
    CARDS_AND_DICE,
    COUNTER,
    DAMAGE,
    FACES,
    FIRST_ROUND,
    FLEE,
    HEAL,
    MAX_DAMAGE,
    NO_CARD,
    OBSERVATION,
    OBSERVATION_HAKI,
    SHARED,
    WEAKNESS,
    WITH_DICE,
    Card,
    Duel,
    Hand,
    Rules,
    Threat,
    View,
)
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared

_EVEN, _LIKELY = 0.5, 0.9  # chances that the enemy holds a Counter
_WELL_ABOVE = 1.5  # times the mean roll
_KNOCKOUT_WISH = 4 * (MAX_DAMAGE + 1)


@inlined
def careful_move(card: Card, hand: Hand, view: View) -> int:
    """The wish to play a card unprovoked."""
    if card.kind in (DAMAGE, ARMAMENT):
        return _strike(card, hand, view)
    if card.kind == WEAKNESS:
        return card.amount * (_has_play_to_spare(hand, view) and _should_weaken(card, hand, view))
    return _lesser_move(card, hand, view)


@inlined
def waits_for_the_last_blow(hand: Hand, rules: Rules, duel: Duel, side: int) -> bool:
    """True if `_should_strike_early` is sure to say no, in any round in which nobody is weakened."""
    is_harmless = expected_roll(duel, side, 0, 0).mean == 0
    may_hurry = rules.damage_card == WITH_DICE or rules.card_limit == SHARED or is_harmless
    return not may_hurry and count_bits(_damage_cards(hand)) <= 1


@shared
def _lesser_move(card: Card, hand: Hand, view: View) -> int:
    if card.kind == HEAL:
        return card.amount * _should_heal(card, hand, view)
    if card.kind == FLEE or not _has_play_to_spare(hand, view):
        return 0
    if card.kind == ADD_TO_DICE and _gain_from_pips(card.amount, view) <= 0:
        return 0
    return card.amount * _should_boost(view)


@inlined
def careful_answer(card: Card, hand: Hand, threat: Threat, view: View) -> int:
    """The cheapest answer: the lowest Armament Haki, then Counter, then Observation Haki."""
    if card.kind == ARMAMENT:
        return _KNOCKOUT_WISH - card.amount
    stops_rolls = card.kind == OBSERVATION or view.rules.counter_stops == CARDS_AND_DICE
    if (stops_rolls or not _has_play_to_spare(hand, view)) and not _matters(hand, threat, view):
        return 0
    return 2 if card.kind == COUNTER else 1


@inlined
def _strike(card: Card, hand: Hand, view: View) -> int:
    """The least card that knocks out, or else the highest. Armament Haki is last among equals."""
    plain = int(card.kind == DAMAGE)
    if card.amount >= _enemy_left(view):
        return (_KNOCKOUT_WISH - 2 * card.amount + plain) * _should_finish(hand, view)
    return (2 * card.amount + plain) * _should_strike_early(card, hand, view)


@inlined
def _should_finish(hand: Hand, view: View) -> bool:
    """Weighs the card now and the dice next against the dice now. A Counter would waste the attack."""
    if view.rules.damage_card == WITH_DICE or _dice_are_harmless(view):
        return True
    lands = 1 - _counter_risk(hand, view)
    if lands == 1:
        return True
    at_once = chance_to_deal(_my_roll(view), _enemy_left(view), 1)
    in_two = chance_to_deal(_usual_roll(view, view.side), _enemy_left(view), 2)
    survives = 1.0 if _guards(hand) else 1 - chance_to_deal(_enemy_roll(view), _my_left(view), 1)
    card_first = lands + (1 - lands) * survives * at_once
    dice_first = at_once + survives * max((1 - at_once) * lands, in_two - at_once)
    return card_first >= dice_first


@inlined
def _should_strike_early(card: Card, hand: Hand, view: View) -> bool:
    if view.rules.damage_card == WITH_DICE or _dice_are_harmless(view):
        return True
    now, usual = _my_roll(view).mean, _usual_roll(view, view.side).mean
    if card.aftermath > 0:  # which would be lost on the last blow
        return card.amount + card.aftermath > now
    if now < usual:
        return card.amount * (1 - _counter_risk(hand, view)) > now
    cannot_wait = count_bits(_damage_cards(hand)) > 1 or (view.rules.card_limit == SHARED and _plays_left(view) <= 2)
    return cannot_wait and card.amount > now


@inlined
def _counter_risk(hand: Hand, view: View) -> float:
    """A guess from the open table, as if an enemy with any cards had one from each deck."""
    if view.enemy_is_empty_handed or _enemy_plays_left(view) <= 0:
        return 0.0
    if places_at(ANY_CARD, hand.playable_answers) and _plays_left(view) > 1:
        return 0.0
    if not _enemy_observes(view):
        return _EVEN if view.enemy.cards_played < 3 else 0.0
    # This enemy can use either defence card, and will most likely have played its attack card first.
    return _LIKELY if view.enemy.cards_played < 2 else 1 - _LIKELY


@inlined
def _should_weaken(card: Card, hand: Hand, view: View) -> bool:
    if view.enemy.weakened or _weakening_worth(view, 1 - view.side) <= 0:
        return False
    if view.rules.weakness_window == FIRST_ROUND or card.amount > 1 or _dice_are_harmless(view):
        return True
    # An enemy who has yet to attack may open with a damage card, which needs no abilities. But one who
    # may hold Observation Haki is welcome to waste it on this card.
    has_attacked = view.enemy.has_rolled or view.enemy.cards_played
    return bool(has_attacked or view.enemy_is_empty_handed or _in_danger(view) or _enemy_observes(view))


@inlined
def _should_boost(view: View) -> bool:
    """Not while a weakness card spoils the roll, unless there may be no later one."""
    return _my_roll(view).mean >= _usual_roll(view, view.side).mean or _in_danger(view)


@shared
def _gain_from_pips(pips: int, view: View) -> int:
    """Summed over the faces of a die. Higher faces can be worse, as for `3 damage on 1/3/5`."""
    place = alter_attack(view.pairing, view.side, view.me, view.enemy, (0, view.me.pips))
    worth, gain = view.pairing.altered_attacks[place].worth, 0
    for face in range(FACES):
        gain += worth[min(face + pips, FACES - 1)] - worth[face]
    return gain


@inlined
def _should_heal(card: Card, hand: Hand, view: View) -> bool:
    if view.me.wounds and _in_danger(view):
        return True
    return card.amount <= view.me.wounds and _has_play_to_spare(hand, view)


@inlined
def _matters(hand: Hand, threat: Threat, view: View) -> bool:
    """Whether the threat is worth an answer that could otherwise be saved for a blow to come."""
    if threat.card == NO_CARD:
        damage = threat.damage
    else:
        card = view.cards[threat.card]
        if card.kind not in (DAMAGE, ARMAMENT):
            return _lesser_card_matters(card, threat.side, view)
        damage = card.amount
    if threat.side == view.side:
        return damage >= _enemy_left(view) or damage > _WELL_ABOVE * _my_roll(view).mean
    return damage >= _my_left(view) or (damage > 0 and _is_the_blow(damage, hand, view))


@inlined
def _lesser_card_matters(card: Card, owner: int, view: View) -> bool:
    enemy_roll = _usual_roll(view, 1 - view.side)
    if card.kind == FLEE:
        return _my_left(view) * _my_roll(view).mean > _enemy_left(view) * enemy_roll.mean
    if card.kind == WEAKNESS:
        return card.amount * _weakening_worth(view, 1 - owner) > enemy_roll.mean
    return card.amount > enemy_roll.mean


@inlined
def _is_the_blow(damage: int, hand: Hand, view: View) -> bool:
    theirs, mine = _usual_roll(view, 1 - view.side), _usual_roll(view, view.side)
    left, after = _my_left(view), _my_left(view) - damage
    if after > 3 * theirs.mean or count_bits(_guards(hand)) > 1:
        return damage > theirs.mean + theirs.spread
    return _is_better_cancelled(left, after, _enemy_left(view), mine, theirs)


@shared
def _is_better_cancelled(left: int, after: int, needed: int, mine: RollEstimate, theirs: RollEstimate) -> bool:
    """Compares the chance to outlast the next blows if this one is cancelled, and if the answer is saved for them."""
    in_one, in_two = chance_to_deal(mine, needed, 1), chance_to_deal(mine, needed, 2)
    in_three = chance_to_deal(mine, needed, 3)
    # What cancelling gains when one, two or three more blows must be survived. A saved answer stops the worst of them.
    one_blow = -chance_to_deal(theirs, left, 1)
    two_blows = chance_to_deal(theirs, after, 1) ** 2 - chance_to_deal(theirs, left, 2)
    three_blows = chance_to_deal(theirs, after + theirs.spread, 2) - chance_to_deal(theirs, left, 3)
    return (in_two - in_one) * one_blow + (in_three - in_two) * two_blows + (1 - in_three) * three_blows > 0


@inlined
def _has_play_to_spare(hand: Hand, view: View) -> bool:
    """Whether the card limit leaves room for a lesser card beside the damage cards and the answers to rolls."""
    strikes = count_bits(_damage_cards(hand))
    if _dice_are_harmless(view):
        return _plays_left(view) > strikes or strikes * _best_damage(hand, view.cards) < _enemy_left(view)
    return _plays_left(view) > strikes + count_bits(_guards(hand))


@inlined
def _weakening_worth(view: View, victim: int) -> float:
    """The damage that a round without abilities costs the victim, dealt and taken."""
    dealt = _usual_roll(view, victim).mean - expected_roll(view.duel, victim, 1, 0).mean
    taken = expected_roll(view.duel, 1 - victim, 0, 1).mean - _usual_roll(view, 1 - victim).mean
    return dealt + taken


@inlined
def _in_danger(view: View) -> bool:
    roll = _enemy_roll(view)
    return roll.mean > 0 and _my_left(view) <= roll.mean + 2 * roll.spread


@inlined
def _dice_are_harmless(view: View) -> bool:
    return _usual_roll(view, view.side).mean == 0


@inlined
def _enemy_observes(view: View) -> bool:
    return view.pairing.fighters[1 - view.side].forms[view.enemy.form].haki & OBSERVATION_HAKI != 0


@inlined
def _damage_cards(hand: Hand) -> int:
    return places_at(STRIKE, hand.playable)


@shared
def _best_damage(hand: Hand, cards: list[Card]) -> int:
    best, places = 0, _damage_cards(hand)
    while places:
        best, places = max(best, cards[hand.cards[lowest_bit(places)]].amount), without_lowest_bit(places)
    return best


@inlined
def _guards(hand: Hand) -> int:
    """The cards held that can cancel a roll."""
    return places_at(ENEMY_ROLLED, hand.playable)


@inlined
def _plays_left(view: View) -> int:
    others = view.enemy.cards_played if view.rules.card_limit == SHARED else 0
    return view.rules.cards_per_fight - view.me.cards_played - others


@inlined
def _enemy_plays_left(view: View) -> int:
    """Once the card in question is played."""
    others = view.me.cards_played + 1 if view.rules.card_limit == SHARED else 0
    return view.rules.cards_per_fight - view.enemy.cards_played - others


@inlined
def _my_left(view: View) -> int:
    return int(view.duel.out_at[view.side] - view.me.wounds)


@inlined
def _enemy_left(view: View) -> int:
    return int(view.duel.out_at[1 - view.side] - view.enemy.wounds)


@inlined
def _usual_roll(view: View, side: int) -> RollEstimate:
    return expected_roll(view.duel, side, 0, 0)


@inlined
def _my_roll(view: View) -> RollEstimate:
    return expected_roll(view.duel, view.side, view.me.weakened, view.enemy.weakened)


@inlined
def _enemy_roll(view: View) -> RollEstimate:
    """At the enemy's next attack, which for the second attacker falls in the next round."""
    passed = int(view.side != view.first)
    return expected_roll(view.duel, 1 - view.side, view.enemy.weakened - passed, view.me.weakened - passed)
