"""Playing a card, and the chain of answers that a card or a roll must outlast."""

from islandsim.fights import cards, events
from islandsim.fights.card_play import ask, ask_quickly
from islandsim.fights.records import MAX_HAND, NO_CARD, NOBODY, UNPROVOKED, Duel, Pairing, Table, Threat
from islandsim.fights.scripts import CARDS, SCRIPTS
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import UNSCRIPTED, note, scripted


@inlined
def choose(table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int, threat: Threat, cues: int) -> int:
    """Lets a player spend one of the allowed cards. Gives that card, or `NO_CARD`."""
    if not allowed:
        return NO_CARD
    place = scripted(table, events.CHOICES + side)
    if place == UNSCRIPTED and cues & SCRIPTS:  # where a further copy of the quick way is not worth compiling
        place = ask(table, pairing, duel, side, allowed, threat)
    elif place == UNSCRIPTED:
        place = ask_quickly(table, pairing, duel, side, allowed, threat)
    elif not (0 <= place < MAX_HAND and allowed >> place & 1):
        place = NO_CARD
    if place == NO_CARD:
        return NO_CARD
    card = cards.spend(table, side, place)
    note(table, events.PLAYS if threat.side == NOBODY else events.ANSWERS, side, card)
    return card


@shared
def choose_rare_card(table: Table, pairing: Pairing, duel: Duel, side: int, allowed: int) -> int:
    """One copy of `choose` serves healing, flight and boosts."""
    return choose(table, pairing, duel, side, allowed, UNPROVOKED, SCRIPTS)


@inlined
def blow_stands(table: Table, pairing: Pairing, duel: Duel, threat: Threat, cues: int) -> bool:
    """A damage card or a roll stands unless it gets an answer that stands."""
    enemy, played = 1 - threat.side, cards.ROLL if threat.card == NO_CARD else threat.card
    answer = choose(table, pairing, duel, enemy, cards.to_answer(table, enemy, played), threat, cues)
    return answer == NO_CARD or not _stands(table, pairing, duel, threat, enemy, answer)


@inlined
def card_stands(table: Table, pairing: Pairing, duel: Duel, side: int, card: int) -> bool:
    return _stands(table, pairing, duel, Threat(side, card, 0), side, card)


@inlined
def _stands(table: Table, pairing: Pairing, duel: Duel, threat: Threat, side: int, card: int) -> bool:
    return not cards.to_answer(table, 1 - side, card) or _outlasts_answers(table, pairing, duel, threat, side, card)


@shared
def _outlasts_answers(table: Table, pairing: Pairing, duel: Duel, threat: Threat, side: int, card: int) -> bool:
    """The sides answer each other in turn. The card stands if the number of answers is even."""
    answering = 1 - side
    while True:
        answers = cards.to_answer(table, answering, card)
        card = choose(table, pairing, duel, answering, answers, threat, CARDS)
        if card == NO_CARD:
            return answering != side
        answering = 1 - answering
