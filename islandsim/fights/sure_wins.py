"""Finding a forced win: a way to play that wins however the dice fall, and whatever cards the enemy may hold.

It is a depth-first search of `worst_case.py`. Playing no card is each position's last option and takes that position's
place on the stack, which is therefore no deeper than the cards that can be played. The bounds of `sure_damage.py` cut
it short. Verdicts are not kept from one search to the next, or earlier fights would decide where a search gives up.
"""

from islandsim.fights import cards
from islandsim.fights.cards import ANY_CARD, ATTACK_STARTS, places_at
from islandsim.fights.hashing import scatter, slot_of
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import (
    ARMAMENT,
    CHOICES_KEPT,
    DAMAGE,
    MAX_HAND,
    NO_CARD,
    NOBODY,
    OBSERVATION,
    SCRIPTED,
    SHARED,
    VERDICTS_KEPT,
    WITH_DICE,
    Duel,
    Pairing,
    Position,
    Table,
    Threat,
)
from islandsim.fights.sure_damage import ANYTHING, damage_of, judge_race, reach_of_hand
from islandsim.fights.worst_case import (
    OPEN,
    OWN,
    WON,
    effect_of,
    is_between_cards,
    options,
    order_own_hand,
    pass_on,
    play,
    set_up,
    suppose_hand,
    words_of,
    words_of_own_hand,
)
from simcore.jit.bits import (
    count_bits,
    lowest_bit,
    without_lowest_bit,
)
from simcore.jit.decorators import inlined, shared

MOST_STEPS = 200_000  # for one choice; a win that takes more to find is not seen
_NOT_PLAIN = -2


@shared
def keep_sure_win(
    table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int, threat: Threat, wished: int
) -> int:
    """The wished place or `NO_CARD`, unless that would pass up a forced win. Then it is a choice that keeps the win."""
    choice = _plain_choice(table, duel, side, allowed, threat, wished)
    if choice != _NOT_PLAIN:
        return choice
    me, enemy = table.sides[side], table.sides[1 - side]
    if threat.side != side and not me.more_dice | me.pips:  # so no card of the player's is still to take effect
        reach, after = reach_of_hand(table, duel, side)
        if duel.out_at[1 - side] - enemy.wounds > reach or enemy.cards_played < after:
            return wished
    return _look_ahead(table, pairing, duel, side, allowed, threat, wished)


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
        blow = table.cards[threat.card]
        if blow.kind not in (DAMAGE, ARMAMENT):
            return wished if blow.kind == SCRIPTED else _NOT_PLAIN
        damage, ends_attack = blow.amount, table.rules.damage_card != WITH_DICE
    if threat.side == side:
        return wished if wished != NO_CARD and card.kind == OBSERVATION and damage >= needed else _NOT_PLAIN
    if damage >= duel.out_at[side] - table.sides[side].wounds:
        return wished if wished != NO_CARD and not without_lowest_bit(allowed) else _NOT_PLAIN
    wins_next = damage_of(table, hand, cards.to_attack(table, side))[1] >= needed
    return NO_CARD if ends_attack and wins_next and _has_last_word(table, duel, side) else _NOT_PLAIN


@inlined
def _has_last_word(table: Table, duel: Duel, side: int) -> bool:
    """True if the player's next damage card is sure to stand."""
    if cards.is_empty_handed(table, 1 - side):
        return True
    if duel.best_answer[side] == ANYTHING or table.rules.card_limit == SHARED:
        return False
    return places_at(ANY_CARD, table.hands[side].playable_answers) != 0 and cards.plays_left(table, side) > 1


@shared
def _look_ahead(
    table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int, threat: Threat, wished: int
) -> int:
    """Fights between one pair meet the same positions again and again, so the choices are kept."""
    lookahead = table.lookahead
    now, lookahead.side = lookahead.positions[0], side
    order_own_hand(table, side)
    set_up(table, now, side, allowed, threat)
    if now.plays_left[1 - side] and not suppose_hand(table, pairing, 1 - side):
        return wished
    first, others = NO_CARD, 0
    for place in range(count_bits(lookahead.hands[OWN].held)):
        others |= (allowed >> lookahead.places[place] & 1) << place
        first = place if lookahead.places[place] == wished else first
    question = (pairing.preparations << 6 | duel_of(table.sides[0].form, table.sides[1].form)) << 1 | table.first
    question = (question << MAX_HAND | others) << 4 | first - NO_CARD
    words = words_of(now) + words_of_own_hand(table)
    mixed = 0
    for word in words:
        mixed = scatter(mixed, word)
    kept = lookahead.choices[slot_of(scatter(mixed, question), CHOICES_KEPT)]
    is_kept, kept.question = kept.question == question, question
    for each in range(len(words)):
        is_kept &= kept.words[each] == words[each]
        kept.words[each] = words[each]
    if not is_kept:
        # Where no roll can hurt, waiting keeps a win too, but ends in a stalemate.
        must_act = threat.side == NOBODY and not duel.attacks[0].can_hurt | duel.attacks[1].can_hurt
        kept.place = _search(table, duel, first, others, must_act)
    return NO_CARD if kept.place == NO_CARD else int(lookahead.places[kept.place])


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
        at = lookahead.positions[depth]
        if verdict != OPEN:
            _remember(table, at, verdict)
            depth -= 1
            if depth == 0:
                return verdict == WON
            is_mine = lookahead.positions[depth].chooser == lookahead.side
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
    lookahead.positions[depth + 1] = lookahead.positions[depth]
    at = lookahead.positions[depth + 1]
    at.untried, at.slot = 0, -1
    if choice != NO_CARD:
        play(table, at, choice)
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
            verdict = judge_race(table, duel, at)
        if verdict != OPEN:
            return verdict
        at.untried = options(table, at)
        if at.untried:
            return OPEN


@inlined
def _recall(table: Table, at: Position) -> int:
    at.words[0], at.words[1] = words_of(at)
    at.slot = slot_of(scatter(at.words[0], at.words[1]), VERDICTS_KEPT)
    kept = table.lookahead.verdicts[at.slot]
    if kept.search == table.lookahead.searches and kept.words[0] == at.words[0] and kept.words[1] == at.words[1]:
        return kept.verdict
    return OPEN


@inlined
def _remember(table: Table, at: Position, verdict: int) -> None:
    if at.slot >= 0:
        kept = table.lookahead.verdicts[at.slot]
        kept.search, kept.verdict = table.lookahead.searches, verdict
        kept.words[0], kept.words[1] = at.words[0], at.words[1]
