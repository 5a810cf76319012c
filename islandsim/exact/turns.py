"""One side's turn on the table, up to its roll and after it. The rules and choices of cards are the kernel's own."""

from islandsim.kernel import cards
from islandsim.kernel.card_play import ask, would_play
from islandsim.kernel.match import Match
from islandsim.kernel.pairing import duel_of
from islandsim.kernel.records import FLEE, MORE_DICE, NOBODY, WITH_DICE, Duel
from islandsim.kernel.view import NO_CARD, UNPROVOKED, Threat
from simcore.jit.decorators import inlined, shared

# How the cards of a turn leave it, if they do not end the fight with a winner or `NOBODY`.
ROLLS, PASSES = -1, -2


@inlined
def is_stalemate(match: Match, duel: Duel) -> bool:
    if duel.attacks[0].can_hurt or duel.attacks[1].can_hurt:
        return False
    if match.sides[0].weakened or match.sides[1].weakened:
        return False
    first, pairing = match.first, match.pairing
    return not (would_play(match, pairing, duel, first) or would_play(match, pairing, duel, 1 - first))


@inlined
def open_round(match: Match) -> None:
    match.rounds += 1
    for turn in range(2):
        side = match.first ^ turn
        card = _spend(match, side, cards.to_open_round(match, side, match.rounds), UNPROVOKED)
        if card != NO_CARD and stands(match, Threat(side, card, 0)):
            match.sides[1 - side].weakened = max(match.sides[1 - side].weakened, match.cards[card].amount)


@inlined
def close_round(match: Match) -> None:
    for side in range(2):
        match.sides[side].weakened -= match.sides[side].weakened > 0


@inlined
def play_cards(match: Match, duel: Duel, side: int) -> int:
    """Healing, flight and a damage card."""
    me, enemy = match.sides[side], match.sides[1 - side]
    while True:
        card = _spend(match, side, cards.to_start_attack(match, side), UNPROVOKED)
        if card == NO_CARD:
            break
        if stands(match, Threat(side, card, 0)):
            if match.cards[card].kind == FLEE:
                return NOBODY
            me.wounds = max(0, me.wounds - match.cards[card].amount)
    card = _spend(match, side, cards.to_attack(match, side), UNPROVOKED)
    if card == NO_CARD:
        return ROLLS
    if stands(match, Threat(side, card, 0)):
        enemy.wounds += match.cards[card].amount
    if enemy.wounds >= duel.out_at[1 - side]:
        return side
    return ROLLS if match.rules.damage_card == WITH_DICE else PASSES


@inlined
def boost(match: Match, side: int) -> tuple[int, int]:
    """The dice and the pips that cards add to the coming roll."""
    me = match.sides[side]
    while True:
        card = _spend(match, side, cards.to_boost(match, side), UNPROVOKED)
        if card == NO_CARD:
            break
        amount = match.cards[card].amount if stands(match, Threat(side, card, 0)) else 0
        if match.cards[card].kind == MORE_DICE:
            me.more_dice += amount
        else:
            me.pips += amount
    added, me.more_dice, me.pips = (me.more_dice, me.pips), 0, 0
    me.has_rolled = True
    return added


@shared
def stands(match: Match, threat: Threat) -> bool:
    answers, last = 0, cards.ROLL if threat.card == NO_CARD else threat.card
    while True:
        side = (threat.side + answers + 1) % 2
        last = _spend(match, side, cards.to_answer(match, side, last), threat)
        if last == NO_CARD:
            return answers % 2 == 0
        answers += 1


@inlined
def _spend(match: Match, side: int, allowed: int, threat: Threat) -> int:
    if not allowed:
        return NO_CARD
    duel = match.pairing.duels[duel_of(match.sides[0].form, match.sides[1].form)]
    place = ask(match, match.pairing, duel, side, allowed, threat)
    return NO_CARD if place == NO_CARD else cards.spend(match, side, place)
