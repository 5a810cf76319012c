"""A fight within a whole game: who steps up with which wounds and cards, and what is won or lost by it."""

from islandsim.fights.fight import fight
from islandsim.fights.pairing import duel_of, prepare_duel, prepare_forms
from islandsim.fights.records import NOBODY
from islandsim.modes import events
from islandsim.modes.board import has
from islandsim.modes.crew import imprison, may_fight, score, total_points, turn_face_down, wound
from islandsim.modes.hands import draw_cards, draw_for_foe, keep_only
from islandsim.modes.luck import any_of
from islandsim.modes.players import choices
from islandsim.modes.state import DUELS_KEPT, FIGHTS, STOLEN, Crew, Game
from simcore.jit.decorators import inlined, shared
from simcore.jit.tape import UNSCRIPTED, note, scripted

WON, LOST, DRAWN = 0, 1, NOBODY  # by the crew whose turn it is, which is side 0
NOT_FOUGHT = DRAWN + 1


@shared
def meet(game: Game, crew: Crew, pile: int, among: int) -> tuple[int, int]:
    """One of these cards of a pile is drawn, and the crew sends someone. Gives the outcome, and the card as a set."""
    if not (crew.free and among):
        return NOT_FOUGHT, 0
    card = draw_foe(game, among)
    member = choices.fighter(game, crew, may_fight(game, crew), game.pieces.piles[pile].fighters[card], 0)
    return face(game, crew, member, pile, card), 1 << card


@inlined
def meet_any(game: Game, crew: Crew, pile: int) -> int:
    """From a deck of enemies, to which every card returns."""
    return meet(game, crew, pile, game.pieces.piles[pile].whole)[0]


@inlined
def draw_foe(game: Game, among: int) -> int:
    given = scripted(game, events.FOES)
    return any_of(among, game.foe_luck) if given == UNSCRIPTED else given


@shared
def face(game: Game, crew: Crew, member: int, pile: int, card: int) -> int:
    """Whoever loses to a Marine goes to prison, and whoever loses to another is turned face down."""
    outcome = fight_foe(game, crew, member, pile, card)
    game.counts.fights_with[pile] += 1
    if outcome == LOST:
        game.counts.beaten_by[pile] += 1
        if has(game.pieces.piles[pile].marines, card):
            imprison(game, crew, member)
        else:
            turn_face_down(game, crew, member)
    return outcome


@shared
def fight_foe(game: Game, crew: Crew, member: int, pile: int, card: int) -> int:
    """The enemy comes unhurt, with cards that are drawn for this fight and discarded after it."""
    foe, hand = game.pieces.piles[pile].fighters[card], game.hands[1]
    note(game, events.FIGHTS_FOE, crew.seat, crew.members[member].fighter, member, foe, pile)
    _step_up(game, 0, crew, member)
    size = draw_for_foe(game, crew, foe, hand)
    _take_side(game, 1, 0, size)
    outcome = _fight(game, crew, (crew.members[member].fighter, foe))
    _step_down(game, 0, crew, member, outcome)
    for place in range(size):
        game.discarded[hand.cards[place]] += 1
    if outcome == WON:
        reward(game, crew, game.pieces.characters[foe].points)
    return outcome


@shared
def fight_rival(game: Game, crew: Crew, member: int, rival: Crew, enemy: int) -> int:
    """Two crews, each with its own hand. What becomes of the loser is for the caller to say."""
    note(
        game,
        events.FIGHTS_RIVAL,
        crew.seat,
        crew.members[member].fighter,
        member,
        rival.members[enemy].fighter,
        rival.seat,
    )
    _step_up(game, 0, crew, member)
    _step_up(game, 1, rival, enemy)
    outcome = _fight(game, crew, (crew.members[member].fighter, rival.members[enemy].fighter))
    _step_down(game, 0, crew, member, outcome)
    _step_down(game, 1, rival, enemy, outcome)
    if outcome == WON:
        _steal(game, 0, crew, member, rival)
    elif outcome == LOST:
        _steal(game, 1, rival, enemy, crew)
    return outcome


@inlined
def reward(game: Game, crew: Crew, points: int) -> None:
    score(game, crew, FIGHTS, points)
    draw_cards(game, crew, game.shared.cards_for_a_win)


@inlined
def _steal(game: Game, side: int, winner: Crew, member: int, loser: Crew) -> None:
    """The book does not say when points are stolen. Here it is on beating a character of another crew."""
    steals = game.pieces.characters[winner.members[member].fighter].steals[game.sides[side].form]
    points = min(steals, total_points(loser))
    score(game, winner, STOLEN, points)
    score(game, loser, STOLEN, -points)


@inlined
def _step_up(game: Game, side: int, crew: Crew, member: int) -> None:
    for place in range(crew.hand_size):
        game.hands[side].cards[place] = crew.hand[place]
    _take_side(game, side, crew.members[member].wounds, crew.hand_size)
    crew.last_fighter = 1 << member


@inlined
def _take_side(game: Game, side: int, wounds: int, cards: int) -> None:
    game.sides[side].wounds = wounds
    game.hand_sizes[side] = cards
    game.hands[side].held, game.hands[side].card_play = (1 << cards) - 1, game.card_play


@shared
def _fight(game: Game, crew: Crew, pair: tuple[int, int]) -> int:
    pair_up(game, pair)
    winner = fight(game, game.pairing)
    game.counts.fights += 1
    note(game, events.FIGHT_ENDS, crew.seat, winner, game.sides[0].wounds, game.sides[1].wounds, game.rounds)
    return winner


@inlined
def _step_down(game: Game, side: int, crew: Crew, member: int, winner: int) -> None:
    """Whoever still stands keeps the wounds. A loser's stay as they were before the fight."""
    keep_only(game, crew, game.hands[side].held)
    if winner != 1 - side:
        wound(game, crew, member, game.sides[side].wounds)


@inlined
def pair_up(game: Game, pair: tuple[int, int]) -> None:
    """Makes two fighters ready. Working out a duel takes longer than fighting it, so duels are remembered."""
    pairing, pieces = game.pairing, game.pieces
    needs_scripts = (
        pieces.fighters[pair[0]].is_scripted | pieces.fighters[pair[1]].is_scripted | game.has_scripted_cards
    )
    for side in range(2):
        printed, placed = pieces.fighters[pair[side]], pairing.fighters[side]
        placed.form_count, placed.is_scripted = printed.form_count, printed.is_scripted
        for form in range(printed.form_count):
            placed.forms[form] = printed.forms[form]
            if needs_scripts:
                placed.scripts[form] = printed.scripts[form]
    prepare_forms(pairing)
    first, first_other = pieces.characters[pair[0]].first_form, pieces.characters[pair[1]].first_form
    for form in range(pairing.fighters[0].form_count):
        for other in range(pairing.fighters[1].form_count):
            wanted = 1 + (first_other + other) * pieces.form_count + first + form
            place = wanted & DUELS_KEPT - 1
            if game.kept_for[place] != wanted:
                game.kept_for[place] = wanted
                prepare_duel(game.kept_duels[place], pairing, (form, other), game.rules)
            pairing.duels[duel_of(form, other)] = game.kept_duels[place]
