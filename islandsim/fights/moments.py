"""What scripts do between rolls: the rules that a moment wakes, their deeds, and how long effects last."""

from islandsim.abilities import MAX_TOKENS, Do, Span, When
from islandsim.fights import events
from islandsim.fights.in_force import acting, can_afford, can_play, in_force
from islandsim.fights.kits import FOR_THE_ENEMY, hand_place_of, of_card
from islandsim.fights.records import Duel, Pairing, Table
from islandsim.fights.scripts import (
    ATTACKS_OWED,
    KNOCKED_OUT,
    LASTING,
    MOST_ATTACKS_OWED,
    MOST_STRENGTH,
    ORDER,
    PILES_UP,
    PLAYED,
    TIMED,
    Effect,
    has,
    set_of,
)
from islandsim.fights.spending import chosen_option, wants_card
from islandsim.fights.steps import count_pattern
from islandsim.fights.uses import cast, pay_and_try, play_card
from simcore.jit.bits import each_bit, lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note

_HIT_OR_MISS = set_of((When.HIT, When.MISS))


@inlined
def wake(table: Table, pairing: Pairing, duel: Duel, side: int, moment: When, cues: int) -> bool:
    """A moment as this side calls it, for this side and then for the other. True if it ends the fight."""
    return has(cues, moment.value) != 0 and _wake_if_due(table, pairing, duel, side, moment.value)


@inlined
def _wake_if_due(table: Table, pairing: Pairing, duel: Duel, side: int, moment: int) -> bool:
    return has(table.effects.moments[side], moment) != 0 and _wake(table, pairing, duel, side, moment)


@shared
def _wake(table: Table, pairing: Pairing, duel: Duel, side: int, moment: int) -> bool:
    for _ in range(2):
        kit = table.effects.kits[side]
        if kit.at_moment[moment] and _wake_rules(table, duel, side, kit.at_moment[moment]):
            return True
        if kit.offered_at[moment] and _offer_cards(table, pairing, duel, side, kit.offered_at[moment]):
            return True
        side, moment = 1 - side, FOR_THE_ENEMY[moment]
    return False


@shared
def _offer_cards(table: Table, pairing: Pairing, duel: Duel, side: int, offered: int) -> bool:
    while offered:
        place = lowest_bit(offered)
        effects = offered & of_card(hand_place_of(place))
        offered &= ~effects
        is_played = can_play(table, side, place) and wants_card(table, duel, side, effects)
        if is_played and play_card(table, pairing, duel, side, place) and take_effect(table, duel, side, effects):
            return True
    return False


@shared
def take_effect(table: Table, duel: Duel, side: int, effects: int) -> bool:
    """Of a card that stands: some of its rules act at once, and the others wait. True if it ends the fight."""
    kit, memory = table.effects.kits[side], table.effects.memories[side]
    effects &= kit.remembered
    at_once = effects & kit.at_moment[PLAYED]
    memory.waiting |= effects
    for place in each_bit(effects):
        memory.traces[place].wait_rounds = kit.effects[place].wait_rounds
    is_over = _wake_rules(table, duel, side, at_once)
    memory.waiting &= ~at_once
    return is_over


@shared
def _wake_rules(table: Table, duel: Duel, side: int, due: int) -> bool:
    while due:
        first = table.effects.kits[side].effects[lowest_bit(due)]
        rule, due = due & first.rule, due & ~first.rule
        for _ in range(count_pattern(table, first.woken_by) if first.woken_by.kind else 1):
            chosen, times = _use(table, duel, side, rule)
            for _ in range(times):
                for place in each_bit(chosen):
                    _act(table, side, place)
                    if _is_out(table, duel, 0) | _is_out(table, duel, 1) and stays_out(table, duel):
                        return True
    return False


@inlined
def _use(table: Table, duel: Duel, side: int, rule: int) -> tuple[int, int]:
    """The effects of a woken rule that act, and how often."""
    effects = in_force(table, side, rule)
    if not effects:
        return 0, 0
    place = lowest_bit(effects)
    first = table.effects.kits[side].effects[place]
    if first.is_choice:
        effects = chosen_option(table, duel, side, effects) if can_afford(table, side, place) else 0
    return effects, pay_and_try(table, side, place) if effects and first.is_choice | first.tries else 1


@shared
def _act(table: Table, side: int, place: int) -> None:
    effect = table.effects.kits[side].effects[place]
    mine, theirs = table.effects.memories[side], table.effects.memories[1 - side]
    do, amount = effect.do, int(effect.amount)
    if effect.dice:
        amount += cast(table, side, int(effect.dice), effect)
    if do == Do.ATTACK_AGAIN and mine.is_attacking_again:
        return
    note(table, events.ACTS, side, do, amount, place, effect.slot)
    if effect.span:
        _start(table, side, place, effect, amount)
    elif do == Do.DEAL or do == Do.LOSE:
        victim = side if do == Do.LOSE else 1 - side
        table.sides[victim].wounds += amount
        note(table, events.IS_HIT, victim, amount, table.sides[victim].wounds)
    elif do == Do.HEAL or do == Do.SURVIVE:
        me, energies = table.sides[side], table.effects.kits[side].energies
        before = me.wounds
        me.wounds = max(0, min(before, energies - amount) if do == Do.SURVIVE else min(before, energies) - amount)
        note(table, events.HEALS, side, before - me.wounds, me.wounds)
    elif do == Do.POISON:
        theirs.poison = min(theirs.poison + amount, MOST_STRENGTH)
    elif do == Do.ATTACK_AGAIN:
        mine.again = min(mine.again + 1, MOST_ATTACKS_OWED)
    elif do == Do.ENEMY_SKIPS or do == Do.SKIP:
        idler = mine if do == Do.SKIP else theirs
        idler.skips = min(idler.skips + amount, MOST_ATTACKS_OWED)
    elif do == Do.GAIN_TOKENS:
        mine.tokens = min(mine.tokens + amount, MAX_TOKENS)


@inlined
def _start(table: Table, side: int, place: int, effect: Effect, amount: int) -> None:
    memory = table.effects.memories[side]
    trace = memory.traces[place]
    if effect.span != Span.ROUNDS and has(PILES_UP, effect.do):
        amount += int(trace.strength)
    trace.strength, trace.rounds = min(amount, MOST_STRENGTH), effect.rounds
    memory.running |= 1 << place


@inlined
def _is_out(table: Table, duel: Duel, side: int) -> bool:
    return bool(table.sides[side].wounds >= duel.out_at[side])


@shared
def stays_out(table: Table, duel: Duel) -> bool:
    """Whoever has just been put out has a last word, and so has the other, if that puts them out too."""
    side = int(_is_out(table, duel, 1))
    for _ in range(2):
        due = table.effects.kits[side].at_moment[KNOCKED_OUT] * _is_out(table, duel, side)
        while due:
            rule = due & table.effects.kits[side].effects[lowest_bit(due)].rule
            due &= ~rule
            chosen, times = _use(table, duel, side, rule)
            for _ in range(times):
                for place in each_bit(chosen):
                    _act(table, side, place)
        side = 1 - side
    return _is_out(table, duel, 0) or _is_out(table, duel, 1)


@inlined
def settle_order(table: Table, by_initiative: int, cues: int) -> int:
    """Whoever alone strikes first goes first. Gives that side."""
    first = by_initiative
    if cues & ORDER:
        first ^= _strikes_first(table, 1 - by_initiative) and not _strikes_first(table, by_initiative)
        table.first = first
    return first


@shared
def _strikes_first(table: Table, side: int) -> bool:
    return acting(table, side, table.effects.kits[side].strikes_first) != 0


@inlined
def skips_attack(table: Table, side: int, cues: int) -> bool:
    if not (cues & ATTACKS_OWED and table.effects.memories[side].skips):
        return False
    table.effects.memories[side].skips -= 1
    note(table, events.SKIPS, side)
    return True


@inlined
def attacks_again(table: Table, side: int, cues: int) -> bool:
    """Takes up one further attack, if any is owed."""
    memory = table.effects.memories[side]
    if not cues & ATTACKS_OWED:
        return False
    memory.is_attacking_again = memory.again > 0
    memory.again -= memory.is_attacking_again
    return memory.is_attacking_again != 0


@shared
def end_running(table: Table, roller: int) -> None:
    """Once a roll is made, for the effects that last for one attack."""
    for side in range(2):
        memory = table.effects.memories[side]
        effects = memory.running & table.effects.kits[side].run_for_roll[side ^ roller]
        memory.running &= ~effects
        for place in each_bit(effects):
            memory.traces[place].strength = 0


@inlined
def end_attack(table: Table, pairing: Pairing, duel: Duel, side: int, dealt: int, has_rolled: bool, cues: int) -> bool:
    """Wakes what a hit or a miss does. Then a card's rules that waited for one roll are over."""
    if cues & _HIT_OR_MISS and wake(table, pairing, duel, side, When.HIT if dealt else When.MISS, cues):
        return True
    if cues & LASTING and has_rolled:
        for each in range(2):
            table.effects.memories[each].waiting &= ~table.effects.kits[each].wait_for_roll[each ^ side]
    return False


@inlined
def end_round(table: Table, pairing: Pairing, duel: Duel, first: int, cues: int) -> bool:
    if cues & TIMED and table.effects.memories[0].running | table.effects.memories[1].running:
        _count_down_running(table)
    if wake(table, pairing, duel, first, When.ROUND_END, cues):
        return True
    if cues & TIMED:
        _close_round(table)
    return False


@shared
def _count_down_running(table: Table) -> None:
    """After both turns, so that what the end of a round starts lasts for as many whole rounds."""
    for side in range(2):
        memory = table.effects.memories[side]
        for place in each_bit(memory.running & table.effects.kits[side].timed):
            trace = memory.traces[place]
            if trace.rounds == 1:
                memory.running, trace.strength = memory.running & ~(1 << place), 0
            trace.rounds = max(0, trace.rounds - 1)


@inlined
def _close_round(table: Table) -> None:
    """Waiting effects lose a round, and the uses of a round come back."""
    for side in range(2):
        memory = table.effects.memories[side]
        for place in each_bit(table.effects.kits[side].timed):
            trace = memory.traces[place]
            memory.waiting &= ~(int(trace.wait_rounds == 1) << place)
            trace.uses_this_round, trace.wait_rounds = 0, max(0, trace.wait_rounds - 1)
