"""All that a fight works in: the rules, the fighters, the hands, the state of play, and what a player sees of it."""

from typing import NamedTuple

import numpy as np

from islandsim.fights.scripts import KIT_SIZE, CardScript, Effects, Script
from islandsim.fights.scripts import MAX_HAND as MAX_HAND
from islandsim.fights.scripts import SLOTS as SLOTS
from simcore.inputs.settings import number, ruling
from simcore.jit.records import Array, Record, stored
from simcore.jit.streams import Stream

FACES = 6
WEAKNESSES = ("vanity", "treasure", "greed", "naivety", "fear", "seastone")
ANY_WEAKNESS = -1  # one of the six, drawn for each fight
DECKS = ("attack", "defence", "weakness")
DECK_COUNT = len(DECKS)
ATTACK_DECK, DEFENCE_DECK = range(2)
ARMAMENT_HAKI, OBSERVATION_HAKI, ALL_HAKI = 0b001, 0b010, 0b111

# Together these keep a roll within what a pool in `dice.py` can hold.
MAX_DICE = 30  # of a fighter, with those that abilities add
MAX_BOOST_DICE = 8  # of one boost card
MAX_DAMAGE = 999  # of one die or card

MAX_ENERGIES = 999
MAX_CARDS = 200  # different ones, in all decks
MAX_PLAYS = 2 * MAX_HAND
VERDICTS_KEPT, CHOICES_KEPT = 1024, 1024
PLANS_KEPT = 16  # for each side

DAMAGE, ARMAMENT, COUNTER, OBSERVATION, WEAKNESS, MORE_DICE, ADD_TO_DICE, HEAL, FLEE, SCRIPTED = range(10)
KINDS = 10
NO_CARD = -1

NOBODY = 2  # the winner of a draw
KNOCKOUT, STALEMATE, FLIGHT, ROUND_LIMIT, BOTH_OUT, DEADLOCK = range(6)  # how a fight ends

# Each is the second reading of its ruling.
BELOW_ZERO = BASE_INITIATIVE = WITH_DICE = FIRST_ROUND = SHARED = CARDS_AND_DICE = 1


class Rules(Record):
    cards_per_fight: int = number(5, 0, MAX_PLAYS, "The most cards that may be played in a fight, answers included.")
    round_limit: int = number(100_000, 1, 1_000_000, "A fight still undecided after so many rounds is a draw.")

    knockout: int = ruling("at_zero", "below_zero", meaning="Out with no energies left, or only on more damage still.")
    initiative_from: int = ruling("form", "base", meaning="Whose initiative counts after a transformation.")
    damage_card: int = ruling("instead_of_dice", "with_dice", meaning="Whether a damage card replaces the roll.")
    weakness_window: int = ruling("any_round", "first_round", meaning="When a weakness card may be played.")
    card_limit: int = ruling("each", "shared", meaning="Whether cards_per_fight is for each side or for both.")
    counter_stops: int = ruling("cards", "cards_and_dice", meaning="Whether Counter also cancels a roll.")


class Ability(Record):
    """One slot of a card. Effects that it lacks are 0."""

    damage: Array = stored(np.int64, FACES + 1)  # by face, from 1
    add_to_dice: int
    more_dice: int
    reroll_all: int
    reroll: int
    enemy_rerolls_all: int
    enemy_rerolls_any: int
    enemy_loses_dice: int
    enemy_loses_defence: int
    dodge: int
    less_damage: int
    blocks: int  # a bit for each of the enemy's slots


class Form(Record):
    transformation: int  # 0 for the base form
    initiative: int
    attack: int
    defence: int
    energies: int
    haki: int  # a bit for each
    weaknesses: int  # a bit for each, or ANY_WEAKNESS
    crew: int  # numbered as the cards number them; 0 if no card asks for it
    abilities: list[Ability] = stored(Ability, SLOTS)


class Fighter(Record):
    forms: list[Form] = stored(Form, FACES)  # by rising transformation number
    form_count: int
    is_scripted: int  # in any form
    scripts: list[Script] = stored(Script, FACES)  # by form


class Attack(Record):
    """One fighter's roll against another, with every ability worked in. Dice of equal worth share a level."""

    dice: int
    dice_due: int  # the same, before it is raised to at least 1
    par: int  # six times the mean worth of the whole roll, so that it compares in whole numbers
    reroll_all: int
    reroll: int
    enemy_rerolls_all: int
    enemy_rerolls_any: int
    dodge: int
    less_damage: int
    is_plain: int  # none of the six above
    can_hurt: int
    levels: int
    poor_levels: int  # the levels before this one are worth less than the mean
    first_good_level: int  # and from this one on, more
    die_showing: Array = stored(np.int64, FACES)  # a pool of one die, by face
    die_of_level: Array = stored(np.int64, FACES)  # the same, by level
    worth: Array = stored(np.int64, FACES)  # by face
    pool_of_throw: Array = stored(np.int64, 1 + FACES + FACES**2)  # by the way that no die, one or two can fall


class Step(Record):
    """One thing that is done to a roll."""

    _whole = np.int16

    rank: int
    do: int
    owner: int  # the side whose effect it is
    place: int  # in that side's kit
    is_offered: int  # its owner may choose
    amount: int
    dice: int  # to be rolled and added to the amount
    # The dice that it is about.
    levels: int  # a bit for each
    most: int
    is_poorest_first: int


class Plan(Record):
    """A roll in a scripted fight. Each face has a level of its own, and the steps stand for the attack's rerolls."""

    made_for: int
    attack: Attack
    shifts: Array = stored(np.int64, 4)  # of the dice, their faces, the defence and each die's worth
    damage: Array = stored(np.int64, FACES)  # of abilities, by the face after those shifts
    all_faces: int  # their worth together
    hit_levels: int  # a bit for each
    level_of: Array = stored(np.int64, FACES)
    face_of: Array = stored(np.int64, FACES)
    length: int
    steps: list[Step] = stored(Step, 2 * KIT_SIZE)


class Extremes(Record):
    """What the least and the most damage of a roll follow from, whatever boosts are added."""

    dice: int  # as `Attack.dice_due`
    dodge: int
    less_damage: int
    least_worth: Array = stored(np.int16, FACES)  # of a die, by the pips that are added
    most_worth: Array = stored(np.int16, FACES)


class Duel(Record):
    """What follows once both forms are known. Arrays go by side."""

    attacks: list[Attack] = stored(Attack, 2)
    out_at: Array = stored(np.int64, 2)  # the wounds that end the fight
    first: Array = stored(np.int64, 2)  # who attacks first, by the toss of a coin
    # What a careful player expects of a roll: by side, whether it is weakened, and whether its enemy is.
    mean_damage: Array = stored(np.float64, 2, 2, 2)
    damage_spread: Array = stored(np.float64, 2, 2, 2)
    extremes: Array = stored(Extremes, 2, 2, 2)
    has_sure_damage: Array = stored(np.int64, 2)  # in any of those cases
    best_answer: Array = stored(np.int64, 2)  # to this side's damage cards, in `sure_damage.py`; 0 until it is needed
    scripted_damage: Array = stored(np.float64, 2)  # what scripts add to the usual `mean_damage`


class Pairing(Record):
    """Two fighters. `prepare` works out the rest, once for any number of fights."""

    fighters: list[Fighter] = stored(Fighter, 2)
    form_on_die: Array = stored(np.int64, 2, FACES)
    is_scripted: int  # either of them
    preparations: int  # so far, which tells these fighters from those before them
    duels: list[Duel] = stored(Duel, FACES * FACES)
    # The latest rolls that cards have changed, and what each was worked out for.
    altered_attacks: list[Attack] = stored(Attack, 16)
    altered_for: Array = stored(np.int64, 16)


class Card(Record):
    kind: int
    amount: int  # damage, rounds, dice, pips or energies
    deck: int
    copies: int
    needs: int  # see `cards.needs_of`
    aftermath: int  # of a damage card: roughly what its script is worth, in energies


class Hand(Record):
    """What only its owner sees. A set of its cards is a word with a bit for each place."""

    card_play: int
    held: int  # not yet spent
    cards: Array = stored(np.int64, MAX_HAND)
    # Words of several sets each: see `cards.py`.
    usable: int  # in this fight, by moment; spent ones stay in
    usable_answers: int  # the same, by the cards that they answer
    playable: int  # of each, the unspent ones, and none once the limit is reached
    playable_answers: int
    reach: int  # see `card_play.may_strike`
    sure_reach: int  # no win is forced while the enemy has more energies left
    sure_after: int  # or has played fewer cards


class Side(Record):
    """What both players see of one fighter."""

    wounds: int
    form: int
    weaknesses: int
    weakened: int  # rounds for which the abilities stay off
    cards_played: int
    has_rolled: int
    # What boosts add to the coming roll; 0 except while they are being played.
    more_dice: int
    pips: int


class Position(Record):
    """A point in a fight that the search for a forced win has reached. Arrays go by side."""

    wounds: Array = stored(np.int64, 2)
    weakened: Array = stored(np.int64, 2)
    plays_left: Array = stored(np.int64, 2)
    held: int  # by the player who looks ahead
    actor: int  # the side whose moment it is
    moment: int
    chooser: int  # the side that may now play a card
    kind: int  # of the card that opened a chain of answers
    amount: int  # of that card, or the damage of the roll
    last: int  # the card or roll to be answered
    more_dice: int
    pips: int
    has_changed: int  # since the round opened
    untried: int  # the chooser's options
    words: Array = stored(np.int64, 2)  # what its verdict is to be kept under
    slot: int  # and where; below 0 for nowhere


class KeptVerdict(Record):
    """Whether one position is won, kept for the rest of a search."""

    words: Array = stored(np.int64, 2)
    search: int
    verdict: int


class KeptChoice(Record):
    """What a whole search came to."""

    words: Array = stored(np.int64, 5)  # the position and the hand
    question: int  # the duel, the allowed cards and the wish
    place: int  # in the ordered hand


class Lookahead(Record):
    """Room to search for a forced win. Nothing that is left in it changes a later choice."""

    side: int  # that looks ahead
    searches: int
    steps_left: int
    hands: list[Hand] = stored(Hand, 3)  # all that each side may hold, and then the player's own
    supposed_for: Array = stored(np.int64, 2)  # the traits of each side, for which those were gathered
    places: Array = stored(np.int64, MAX_HAND)  # where the player's own cards lie in the real hand
    positions: list[Position] = stored(Position, MAX_HAND + MAX_PLAYS + 2)
    verdicts: list[KeptVerdict] = stored(KeptVerdict, VERDICTS_KEPT)  # within one search
    choices: list[KeptChoice] = stored(KeptChoice, CHOICES_KEPT)  # from fight to fight


class Table(Record):
    """A fight's surroundings. The caller fills in rules, cards, wounds, hands and streams."""

    rules: Rules
    sides: list[Side] = stored(Side, 2)
    opening_luck: Stream  # forms, the coin and unknown weaknesses
    dice_luck: list[Stream] = stored(Stream, 2)
    first: int  # the side that strikes first
    rounds: int
    ending: int
    hands: list[Hand] = stored(Hand, 2)
    hand_sizes: Array = stored(np.int64, 2)  # before the fight, which both players see; below 0 if dealt
    dealt_size: int  # of a dealt hand
    card_count: int
    altered_attack: Attack  # room for a solver to work out a roll that cards have changed
    cards: list[Card] = stored(Card, MAX_CARDS)
    lookahead: Lookahead
    has_scripted_cards: int
    effects: Effects
    plans: Array = stored(Plan, 2, PLANS_KEPT)  # by side. Nothing that is left in them changes a later roll
    card_scripts: list[CardScript] = stored(CardScript, MAX_CARDS)


class View(NamedTuple):
    """What a player is shown when choosing a card, besides their own hand. The enemy's hand is no part of it."""

    side: int
    first: int  # the side that strikes first
    me: Side
    enemy: Side
    enemy_is_empty_handed: bool
    cards: list[Card]
    pairing: Pairing
    duel: Duel
    rules: Rules


class Threat(NamedTuple):
    """The card or roll that opened a chain of answers. It stays the same all along the chain."""

    side: int  # whose it is
    card: int  # its number, or `NO_CARD` for a roll
    damage: int  # of a roll; 0 for a card


UNPROVOKED = Threat(NOBODY, NO_CARD, 0)
