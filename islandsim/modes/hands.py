"""The attack, defence and weakness cards between fights: the decks, the crews' hands, and what an enemy draws."""

from islandsim.fights.cards import is_usable
from islandsim.fights.records import (
    ALL_HAKI,
    ARMAMENT_HAKI,
    ATTACK_DECK,
    DECK_COUNT,
    DEFENCE_DECK,
    HEAL,
    OBSERVATION_HAKI,
    Hand,
)
from islandsim.modes import events
from islandsim.modes.crew import wound
from islandsim.modes.luck import draw
from islandsim.modes.players import choices
from islandsim.modes.players.choices import PASS
from islandsim.modes.state import NONE, Crew, Game
from simcore.jit.bits import count_bits, lowest_bit, without_lowest_bit
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import note, scripted


@inlined
def shuffle_decks(game: Game) -> None:
    for card in range(game.pieces.first_card[DECK_COUNT]):
        game.in_deck[card], game.discarded[card] = game.cards[card].copies, 0


@inlined
def deal_hand(game: Game, crew: Crew) -> None:
    crew.hand_size = 0
    for deck in range(DECK_COUNT):
        for _ in range(game.shared.starting_cards):
            _draw_into_hand(game, crew, deck)


@shared
def draw_cards(game: Game, crew: Crew, cards: int) -> None:
    """Each from the deck of the crew's choice."""
    for _ in range(cards):
        _draw_into_hand(game, crew, choices.deck(game, crew))


@shared
def _draw_into_hand(game: Game, crew: Crew, deck: int) -> None:
    card = _draw(game, deck)
    if card == NONE:
        return
    crew.hand[crew.hand_size] = card
    crew.hand_size += 1
    note(game, events.DRAWS_CARD, crew.seat, card)
    if crew.hand_size > game.shared.hand_limit:
        place = choices.discard(game, crew)
        note(game, events.DISCARDS, crew.seat, crew.hand[place])
        keep_only(game, crew, ~(1 << place))


@shared
def _draw(game: Game, deck: int) -> int:
    """An empty deck is made anew from its discards."""
    first, end = game.pieces.first_card[deck], game.pieces.first_card[deck + 1]
    card = draw(game.in_deck, first, end, game.card_luck, scripted(game, events.CARDS))
    if card == NONE:
        for each in range(first, end):
            game.in_deck[each], game.discarded[each] = game.discarded[each], 0
        card = draw(game.in_deck, first, end, game.card_luck, scripted(game, events.CARDS))
    return card


@shared
def keep_only(game: Game, crew: Crew, places: int) -> None:
    """The other cards of the hand are discarded."""
    kept = 0
    for place in range(crew.hand_size):
        card, stays = int(crew.hand[place]), places >> place & 1
        crew.hand[kept] = card
        kept += stays
        game.discarded[card] += 1 - stays
    crew.hand_size = kept


@inlined
def draw_for_foe(game: Game, crew: Crew, fighter: int, hand: Hand) -> int:
    """A card for each Haki, but at least one and at most two. Gives how many were drawn.

    Armament draws an attack card and Observation a defence card. King Haki, no Haki and all three leave the choice.
    """
    haki = game.pieces.characters[fighter].haki
    bound = 0 if haki == ALL_HAKI else haki & (ARMAMENT_HAKI | OBSERVATION_HAKI)
    size = 0
    for nth in range(min(2, max(1, count_bits(haki)))):
        if bound:
            deck, bound = ATTACK_DECK if bound & ARMAMENT_HAKI else DEFENCE_DECK, without_lowest_bit(bound)
        else:
            deck = choices.deck_for_foe(game, crew, fighter, nth * (haki == ALL_HAKI))
        card = _draw(game, deck)
        if card != NONE:
            hand.cards[size] = card
            size += 1
            note(game, events.FOE_DRAWS_CARD, crew.seat, card)
    return size


@inlined
def heal_at_sea(game: Game, crew: Crew) -> None:
    """At the start of its turn, a crew may play its healing cards on those who are free."""
    for place in range(crew.hand_size - 1, -1, -1):
        if game.cards[crew.hand[place]].kind == HEAL:
            _offer_healing(game, crew, place)


@shared
def _offer_healing(game: Game, crew: Crew, place: int) -> None:
    card, patients, free = game.cards[crew.hand[place]], 0, crew.free
    while free:
        member, free = lowest_bit(free), without_lowest_bit(free)
        form = game.pieces.fighters[crew.members[member].fighter].forms[0]
        if crew.members[member].wounds and is_usable(card, form.haki, form.crew, 0):
            patients |= 1 << member
    member = choices.patient(game, crew, patients, card.amount) if patients else PASS
    if member != PASS:
        me = crew.members[member]
        wound(game, crew, member, me.wounds - card.amount)
        note(game, events.HEALS_AT_SEA, crew.seat, me.fighter, member, crew.hand[place], me.wounds)
        keep_only(game, crew, ~(1 << place))
