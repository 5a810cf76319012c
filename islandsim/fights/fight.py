"""One fight, in the order of the rulebook.

1. Each fighter rolls to transform.
2. The higher initiative attacks first, and the two then take turns.
3. Each round opens with each side's chance to play a weakness card.
4. An attack is a roll of the dice or a damage card, and may be answered with a card.
5. A fighter is out when their wounds reach their energies.
"""

from islandsim.fights import cards, events
from islandsim.fights.answers import blow_stands, card_stands, choose, choose_rare_card
from islandsim.fights.card_play import find_reach, may_strike, would_play
from islandsim.fights.dice import roll, roll_among_cards
from islandsim.fights.pairing import alter_attack, duel_of
from islandsim.fights.records import (
    ANY_WEAKNESS,
    FACES,
    FLEE,
    FLIGHT,
    KNOCKOUT,
    MORE_DICE,
    NO_CARD,
    NOBODY,
    ROUND_LIMIT,
    STALEMATE,
    UNPROVOKED,
    WEAKNESSES,
    WITH_DICE,
    Duel,
    Pairing,
    Table,
    Threat,
    as_side,
)
from simcore.jit.bits import never_negative
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import below, random_word, split_off
from simcore.jit.tape import UNSCRIPTED, is_taped, note, scripted

_UNDECIDED = -1
_WEAKNESS_COUNT = len(WEAKNESSES)


@inlined
def fight(table: Table, pairing: Pairing) -> int:
    """The side that wins, or `NOBODY`. The wounds and the unspent cards are left on the table.

    The pairing must be prepared, and the wounds that a fighter brings must be fewer than the energies of any form.
    """
    luck = random_word(table.opening_luck)
    luck = _transform(table, pairing, 0, luck)
    luck = _transform(table, pairing, 1, luck)
    duel = pairing.duels[duel_of(table.sides[0].form, table.sides[1].form)]
    first = _first_attacker(table, duel, luck)
    table.rounds, table.ending = 0, KNOCKOUT
    if table.hands[0].held | table.hands[1].held:
        winner = _rounds_with_cards(table, pairing, duel, first)
        if winner != _UNDECIDED:
            return winner
    return _rounds_of_dice(table, duel, first)


@inlined
def _transform(table: Table, pairing: Pairing, side: int, luck: int) -> int:
    """Takes the form with the highest number that a die reaches. Gives back the luck that is left."""
    face, luck = split_off(luck, FACES)
    given = scripted(table, events.OPENING)
    face = face if given == UNSCRIPTED else given - 1
    table.sides[side].form = pairing.form_on_die[side, face]
    note(table, events.TRANSFORMS, side, face + 1, table.sides[side].form)
    return luck


@inlined
def _first_attacker(table: Table, duel: Duel, luck: int) -> int:
    given = scripted(table, events.OPENING)
    first = as_side(duel.first[split_off(luck, 2)[0] if given == UNSCRIPTED else given])
    note(table, events.STARTS, first, int(duel.first[0] != duel.first[1]))
    return first


@inlined
def _rounds_of_dice(table: Table, duel: Duel, first: int) -> int:
    """The rest of a fight in which no card can be played."""
    if not _dice_can_hurt(duel):
        return _draw(table, STALEMATE)
    second = 1 - first
    while table.rounds < table.rules.round_limit:
        _count_round(table)
        if _hit(table, duel, second, roll(table, first, duel.attacks[first])):
            return first
        if _hit(table, duel, first, roll(table, second, duel.attacks[second])):
            return second
    return _draw(table, ROUND_LIMIT)


@inlined
def _rounds_with_cards(table: Table, pairing: Pairing, duel: Duel, first: int) -> int:
    """Plays until the fight ends or cards no longer matter."""
    table.first, second = first, 1 - first
    _take_up_cards(table, pairing, duel)
    while cards.cards_still_matter(table):
        if not _dice_can_hurt(duel) and _is_stalemate(table, pairing, duel):
            return _draw(table, STALEMATE)
        if table.rounds == table.rules.round_limit:
            return _draw(table, ROUND_LIMIT)
        _count_round(table)
        _exploit_weakness(table, pairing, duel, first)
        _exploit_weakness(table, pairing, duel, second)
        winner = _attack(table, pairing, duel, first)
        if winner == _UNDECIDED:
            winner = _attack(table, pairing, duel, second)
        if winner != _UNDECIDED:
            return winner
        for side in range(2):
            table.sides[side].weakened = max(0, table.sides[side].weakened - 1)
    return _UNDECIDED


@inlined
def _take_up_cards(table: Table, pairing: Pairing, duel: Duel) -> None:
    for side in range(2):
        me = table.sides[side]
        me.weakened = me.cards_played = me.has_rolled = 0
        me.weaknesses = pairing.fighters[side].forms[never_negative(me.form)].weaknesses
        drawn = below(table.opening_luck, _WEAKNESS_COUNT)
        if me.weaknesses == ANY_WEAKNESS:
            me.weaknesses = 1 << drawn
            note(table, events.DRAWS_WEAKNESS, side, drawn)
    for side in range(2):
        cards.sort_hand(table, side, pairing.fighters[side].forms[never_negative(table.sides[side].form)])
    cards.find_playable(table)
    for side in range(2):
        find_reach(table, pairing, duel, side)


@shared
def _is_stalemate(table: Table, pairing: Pairing, duel: Duel) -> bool:
    """When no roll can deal damage: no weakness card is running, and neither side would play a card."""
    if table.sides[0].weakened | table.sides[1].weakened:
        return False
    return not (would_play(table, pairing, duel, table.first) or would_play(table, pairing, duel, 1 - table.first))


@inlined
def _exploit_weakness(table: Table, pairing: Pairing, duel: Duel, side: int) -> None:
    card = choose(table, pairing, duel, side, cards.to_open_round(table, side, table.rounds), UNPROVOKED)
    if card != NO_CARD and card_stands(table, pairing, duel, side, card):
        enemy = table.sides[1 - side]
        enemy.weakened = max(enemy.weakened, table.cards[card].amount)
        note(table, events.IS_WEAKENED, 1 - side, enemy.weakened)


@inlined
def _attack(table: Table, pairing: Pairing, duel: Duel, side: int) -> int:
    """One side's turn: healing or flight, then a damage card or the dice. Gives the winner, if it ends the fight."""
    if cards.to_start_attack(table, side) and _heal_or_flee(table, pairing, duel, side):
        return _draw(table, FLIGHT)
    if is_taped(table) or may_strike(table, duel, side):  # a script has its say at every chance
        card = choose(table, pairing, duel, side, cards.to_attack(table, side), UNPROVOKED)
        if card != NO_CARD:
            stands = blow_stands(table, pairing, duel, Threat(side, card, 0))
            if stands and _hit(table, duel, 1 - side, table.cards[card].amount):
                return side
            if table.rules.damage_card != WITH_DICE:
                return _UNDECIDED
    damage = _boost_and_roll(table, pairing, duel, side)
    if blow_stands(table, pairing, duel, Threat(side, NO_CARD, damage)) and _hit(table, duel, 1 - side, damage):
        return side
    return _UNDECIDED


@shared
def _heal_or_flee(table: Table, pairing: Pairing, duel: Duel, side: int) -> bool:
    """True if the fighter flees."""
    me = table.sides[side]
    while True:
        card = choose_rare_card(table, pairing, duel, side, cards.to_start_attack(table, side))
        if card == NO_CARD:
            return False
        if card_stands(table, pairing, duel, side, card):
            if table.cards[card].kind == FLEE:
                return True
            healed = min(me.wounds, table.cards[card].amount)
            me.wounds -= healed
            note(table, events.HEALS, side, healed, me.wounds)


@inlined
def _boost_and_roll(table: Table, pairing: Pairing, duel: Duel, side: int) -> int:
    me, enemy = table.sides[side], table.sides[1 - side]
    dice, pips = _boost(table, pairing, duel, side) if cards.to_boost(table, side) else (0, 0)
    me.has_rolled = True
    attack = duel.attacks[side]
    if dice | pips | me.weakened | enemy.weakened:
        attack = pairing.altered_attacks[alter_attack(pairing, side, me, enemy, (dice, pips))]
    return roll_among_cards(table, side, attack)


@shared
def _boost(table: Table, pairing: Pairing, duel: Duel, side: int) -> tuple[int, int]:
    """The dice and the pips that cards add to the coming roll."""
    me = table.sides[side]
    while True:
        card = choose_rare_card(table, pairing, duel, side, cards.to_boost(table, side))
        if card == NO_CARD:
            boost, me.more_dice, me.pips = (me.more_dice, me.pips), 0, 0
            return boost
        if card_stands(table, pairing, duel, side, card):
            if table.cards[card].kind == MORE_DICE:
                me.more_dice += table.cards[card].amount
            else:
                me.pips += table.cards[card].amount


@inlined
def _hit(table: Table, duel: Duel, side: int, damage: int) -> bool:
    """True if the damage puts this side out."""
    me = table.sides[side]
    me.wounds += damage
    note(table, events.IS_HIT, side, damage, me.wounds)
    return bool(me.wounds >= duel.out_at[side])


@inlined
def _dice_can_hurt(duel: Duel) -> int:
    return duel.attacks[0].can_hurt | duel.attacks[1].can_hurt


@inlined
def _count_round(table: Table) -> None:
    table.rounds += 1
    note(table, events.ROUND, 0, table.rounds)


@inlined
def _draw(table: Table, ending: int) -> int:
    table.ending = ending
    return NOBODY
