"""The cards of a round and of a turn. Which may be played, and which a player picks, is asked of `fights/`."""

from islandsim.fights import cards
from islandsim.fights.card_play import ask
from islandsim.fights.match import Match
from islandsim.fights.pairing import duel_of
from islandsim.fights.records import FLEE, MORE_DICE, NO_CARD, UNPROVOKED, Duel, Threat
from simcore.jit.decorators import inlined, shared


@inlined
def open_round(match: Match) -> None:
    for turn in range(2):
        side = match.first ^ turn
        card = spend(match, side, cards.to_open_round(match, side, match.rounds), UNPROVOKED)
        if card != NO_CARD and stands(match, Threat(side, card, 0)):
            match.sides[1 - side].weakened = max(match.sides[1 - side].weakened, match.cards[card].amount)


@inlined
def close_round(match: Match) -> None:
    for side in range(2):
        match.sides[side].weakened -= match.sides[side].weakened > 0


@inlined
def flees(match: Match, side: int) -> bool:
    """Healing and flight, as an attack starts."""
    me = match.sides[side]
    while True:
        card = spend(match, side, cards.to_start_attack(match, side), UNPROVOKED)
        if card == NO_CARD:
            return False
        if stands(match, Threat(side, card, 0)):
            if match.cards[card].kind == FLEE:
                return True
            me.wounds = max(0, me.wounds - match.cards[card].amount)


@inlined
def boost(match: Match, side: int) -> tuple[int, int]:
    """The dice and the pips that cards add to the coming roll."""
    me = match.sides[side]
    while True:
        card = spend(match, side, cards.to_boost(match, side), UNPROVOKED)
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
        last = spend(match, side, cards.to_answer(match, side, last), threat)
        if last == NO_CARD:
            return answers % 2 == 0
        answers += 1


@inlined
def spend(match: Match, side: int, allowed: int, threat: Threat) -> int:
    place = place_to_play(match, side, allowed, threat)
    return NO_CARD if place == NO_CARD else cards.spend(match, side, place)


@inlined
def place_to_play(match: Match, side: int, allowed: int, threat: Threat) -> int:
    return ask(match, match.pairing, duel_on(match), side, allowed, threat) if allowed else NO_CARD


@inlined
def duel_on(match: Match) -> Duel:
    return match.pairing.duels[duel_of(match.sides[0].form, match.sides[1].form)]
