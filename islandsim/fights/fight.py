"""One fight, in the order of the rulebook.

1. Each fighter rolls to transform.
2. The higher initiative attacks first, and the two then take turns.
3. Each round opens with each side's chance to play a weakness card.
4. An attack is a roll of the dice or a damage card, and may be answered with a card.
5. A fighter is out when their wounds reach their energies.

Abilities and cards that are more than plain have scripts, which `wake` runs at each moment.
"""

from islandsim.abilities import When
from islandsim.fights import cards, events
from islandsim.fights.answers import blow_stands, card_stands, choose, choose_rare_card
from islandsim.fights.card_play import find_reach, may_strike
from islandsim.fights.cards import ROUND_OPENS, places_at
from islandsim.fights.deadlock import is_stalemate, last_round, may_stall
from islandsim.fights.dice import roll, roll_among_cards
from islandsim.fights.in_force import take_tokens
from islandsim.fights.kits import lay_out_effects, of_card
from islandsim.fights.moments import (
    attacks_again,
    end_attack,
    end_round,
    end_running,
    settle_order,
    skips_attack,
    stays_out,
    take_effect,
    wake,
)
from islandsim.fights.pairing import alter_attack, duel_of
from islandsim.fights.records import (
    ANY_WEAKNESS,
    BOTH_OUT,
    DEADLOCK,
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
)
from islandsim.fights.scripts import CARDS, LAST_WORDS, LASTING, POISON, SCRIPTS
from islandsim.fights.steps import scripted_roll
from simcore.jit.bits import lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.streams import below, random_word, split_off, start
from simcore.jit.tape import UNSCRIPTED, is_taped, note, scripted

_UNDECIDED = _ENDED = -1
_WEAKNESS_COUNT = len(WEAKNESSES)


@inlined
def fight(table: Table, pairing: Pairing) -> int:
    """The side that wins, or `NOBODY`. The wounds and the unspent cards are left on the table.

    The pairing must be prepared, and the wounds that a fighter brings must be fewer than the energies of any form.
    """
    duel = _open_fight(table, pairing)
    first = table.first
    if table.hands[0].held | table.hands[1].held | pairing.is_scripted:
        _take_up_cards(table, pairing, duel)
        if table.effects.is_scripted:
            return _scripted_fight(table, pairing, duel, first)
        winner = _full_rounds(table, pairing, duel, first, int(CARDS))
        if winner != _UNDECIDED:
            return winner
    return _rounds_of_dice(table, duel, first)


@inlined
def fight_with_dice_alone(table: Table, pairing: Pairing) -> int:
    """The same, for a caller who knows that there are no cards and no scripts."""
    duel = _open_fight(table, pairing)
    return _rounds_of_dice(table, duel, table.first)


@inlined
def _open_fight(table: Table, pairing: Pairing) -> Duel:
    """Settles the forms, and who attacks first."""
    luck = random_word(table.opening_luck)
    luck = _transform(table, pairing, 0, luck)
    luck = _transform(table, pairing, 1, luck)
    duel = pairing.duels[duel_of(table.sides[0].form, table.sides[1].form)]
    table.first, table.rounds, table.ending = _first_attacker(table, duel, luck), 0, KNOCKOUT
    return duel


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
    first = int(duel.first[split_off(luck, 2)[0] if given == UNSCRIPTED else given])
    note(table, events.STARTS, first, int(duel.first[0] != duel.first[1]))
    return first


@inlined
def _rounds_of_dice(table: Table, duel: Duel, first: int) -> int:
    """The rest of a fight with no script, in which no card can be played."""
    if not duel.attacks[0].can_hurt | duel.attacks[1].can_hurt:
        return _draw(table, STALEMATE)
    second = 1 - first
    while table.rounds < table.rules.round_limit:
        _count_round(table)
        if _hit(table, duel, second, roll(table, first, duel.attacks[first])):
            return first
        if _hit(table, duel, first, roll(table, second, duel.attacks[second])):
            return second
    return _draw(table, ROUND_LIMIT)


@shared
def _scripted_fight(table: Table, pairing: Pairing, duel: Duel, first: int) -> int:
    for side in range(2):
        start(table.effects.luck[side], table.opening_luck.state, 0, side)
        take_tokens(table, side, pairing.fighters[side].scripts[table.sides[side].form])
    cues = table.effects.cues | SCRIPTS
    if wake(table, pairing, duel, settle_order(table, first, cues), When.FIGHT_START, cues):
        return _survivor(table, duel)
    if table.hands[0].held | table.hands[1].held:
        return _full_rounds(table, pairing, duel, first, cues | CARDS)
    return _full_rounds(table, pairing, duel, first, cues & ~CARDS)


@inlined
def _full_rounds(table: Table, pairing: Pairing, duel: Duel, first: int, cues: int) -> int:
    """Plays until the fight ends, or until only plain dice matter.

    `cues` has a bit for each thing that can happen in this fight, so that all else costs next to nothing. Where a
    caller fixes a bit, the compiler leaves out what it rules out.
    """
    can_stall, last = may_stall(table, duel), last_round(table) if cues & SCRIPTS else table.rules.round_limit
    while cues & SCRIPTS or cards.cards_still_matter(table):
        if can_stall and is_stalemate(table, pairing, duel):
            return _draw(table, STALEMATE)
        if table.rounds == last:
            return _draw(table, ROUND_LIMIT if last == table.rules.round_limit else DEADLOCK)
        if _play_round(table, pairing, duel, first, cues):
            return _survivor(table, duel)
    return _UNDECIDED


@inlined
def _take_up_cards(table: Table, pairing: Pairing, duel: Duel) -> None:
    for side in range(2):
        me = table.sides[side]
        me.weakened = me.cards_played = me.has_rolled = 0
        me.weaknesses = pairing.fighters[side].forms[me.form].weaknesses
        drawn = below(table.opening_luck, _WEAKNESS_COUNT)
        if me.weaknesses == ANY_WEAKNESS:
            me.weaknesses = 1 << drawn
            note(table, events.DRAWS_WEAKNESS, side, drawn)
    for side in range(2):
        cards.sort_hand(table, side, pairing.fighters[side].forms[table.sides[side].form])
    cards.find_playable(table)
    if pairing.is_scripted | table.has_scripted_cards | table.effects.is_scripted:
        lay_out_effects(table, pairing, duel)
    for side in range(2):
        if table.hands[side].held:
            find_reach(table, pairing, duel, side)


@inlined
def _play_round(table: Table, pairing: Pairing, duel: Duel, by_initiative: int, cues: int) -> bool:
    """This, and each step below that gives a truth, is true if it ends the fight."""
    _count_round(table)
    first = settle_order(table, by_initiative, cues)
    if cues & CARDS and places_at(ROUND_OPENS, table.hands[0].playable | table.hands[1].playable):
        for turn in range(2):
            _exploit_weakness(table, pairing, duel, first ^ turn, cues)
    if wake(table, pairing, duel, first, When.ROUND_START, cues):
        return True
    first = settle_order(table, by_initiative, cues)
    if first != by_initiative:
        note(table, events.STRIKES_FIRST, first)
    if _take_turns(table, pairing, duel, first, cues) or end_round(table, pairing, duel, first, cues):
        return True
    if cues & CARDS:
        for side in range(2):
            table.sides[side].weakened = max(0, table.sides[side].weakened - 1)
    return False


@inlined
def _exploit_weakness(table: Table, pairing: Pairing, duel: Duel, side: int, cues: int) -> None:
    card = choose(table, pairing, duel, side, cards.to_open_round(table, side, table.rounds), UNPROVOKED, cues)
    if card != NO_CARD and card_stands(table, pairing, duel, side, card):
        enemy = table.sides[1 - side]
        enemy.weakened = max(enemy.weakened, table.cards[card].amount)
        note(table, events.IS_WEAKENED, 1 - side, enemy.weakened)


@inlined
def _take_turns(table: Table, pairing: Pairing, duel: Duel, first: int, cues: int) -> bool:
    """A turn is its start, its attacks and its end, which may grant further attacks.

    Both turns are one loop, since the compiler would unroll two into several copies of an attack.
    """
    turn, has_started, has_ended = 0, False, False
    while turn < 2:
        side = first ^ turn
        if not has_started and _start_turn(table, pairing, duel, side, cues):
            return True
        if not skips_attack(table, side, cues) and _attack(table, pairing, duel, side, cues):
            return True
        goes_on = attacks_again(table, side, cues)
        if not (goes_on or has_ended):
            if wake(table, pairing, duel, side, When.TURN_END, cues):
                return True
            goes_on = has_ended = attacks_again(table, side, cues)
        turn, has_started, has_ended = turn + (not goes_on), goes_on, has_ended and goes_on
    return False


@inlined
def _start_turn(table: Table, pairing: Pairing, duel: Duel, side: int, cues: int) -> bool:
    if cues & POISON and table.effects.memories[side].poison:
        note(table, events.IS_POISONED, side)
        if _puts_out(table, duel, side, table.effects.memories[side].poison, cues):
            return True
    return wake(table, pairing, duel, side, When.TURN_START, cues)


@inlined
def _attack(table: Table, pairing: Pairing, duel: Duel, side: int, cues: int) -> bool:
    """Healing or flight, then a damage card or the dice, and then all that a hit or a miss wakes."""
    if cues & CARDS and cards.to_start_attack(table, side) and _heal_or_flee(table, pairing, duel, side):
        table.ending = FLIGHT
        return True
    dealt, rolls, held = 0, True, table.hands[side].held
    strikes = cards.to_attack(table, side) if cues & CARDS else 0
    if strikes and (is_taped(table) or may_strike(table, duel, side)):  # a test has its say at every chance
        card = choose(table, pairing, duel, side, strikes, UNPROVOKED, cues)
        if card != NO_CARD:
            rolls, place = table.rules.damage_card == WITH_DICE, lowest_bit(held ^ table.hands[side].held)
            if blow_stands(table, pairing, duel, Threat(side, card, 0), cues):
                dealt = table.cards[card].amount
                if _puts_out(table, duel, 1 - side, dealt, cues):
                    return True
                if cues & SCRIPTS and take_effect(table, duel, side, of_card(place)):
                    return True
    if rolls:
        damage = _roll(table, pairing, duel, side, cues)
        if damage == _ENDED:
            return True
        dealt += damage
    return end_attack(table, pairing, duel, side, dealt, rolls, cues)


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
def _roll(table: Table, pairing: Pairing, duel: Duel, side: int, cues: int) -> int:
    """The damage that it deals, or `_ENDED`."""
    boost = _boost(table, pairing, duel, side) if cues & CARDS and cards.to_boost(table, side) else (0, 0)
    table.sides[side].has_rolled = True
    if wake(table, pairing, duel, side, When.OWN_ROLL_STARTS, cues):
        return _ENDED
    if cues & SCRIPTS and table.effects.needs_plan[side]:
        damage = scripted_roll(table, pairing, duel, side, boost)
    else:
        damage = _plain_roll(table, pairing, duel, side, boost, cues)
    stands = not cues & CARDS or blow_stands(table, pairing, duel, Threat(side, NO_CARD, damage), cues)
    if cues & LASTING and table.effects.memories[0].running | table.effects.memories[1].running:
        end_running(table, side)
    if not stands:
        return 0
    if _puts_out(table, duel, 1 - side, damage, cues):
        return _ENDED
    return _ENDED if wake(table, pairing, duel, side, When.OWN_DICE, cues) else damage


@inlined
def _plain_roll(table: Table, pairing: Pairing, duel: Duel, side: int, boost: tuple[int, int], cues: int) -> int:
    me, enemy, attack = table.sides[side], table.sides[1 - side], duel.attacks[side]
    if cues & CARDS and boost[0] | boost[1] | me.weakened | enemy.weakened:
        attack = pairing.altered_attacks[alter_attack(pairing, side, me, enemy, boost)]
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
def _puts_out(table: Table, duel: Duel, side: int, damage: int, cues: int) -> bool:
    """The same, where a script may have a last word."""
    return _hit(table, duel, side, damage) and (not cues & LAST_WORDS or stays_out(table, duel))


@inlined
def _survivor(table: Table, duel: Duel) -> int:
    """Of a fight that has ended."""
    is_out = table.sides[0].wounds >= duel.out_at[0], table.sides[1].wounds >= duel.out_at[1]
    if is_out[0] & is_out[1]:
        table.ending = BOTH_OUT
    return NOBODY if is_out[0] == is_out[1] else int(is_out[0])


@inlined
def _count_round(table: Table) -> None:
    table.rounds += 1
    note(table, events.ROUND, 0, table.rounds)


@inlined
def _draw(table: Table, ending: int) -> int:
    table.ending = ending
    return NOBODY
