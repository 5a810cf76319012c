"""Every number and ruling of Bento Panic, and every power that a character may have."""

from simcore.inputs.settings import choice, number, ruling, switch
from simcore.jit.records import Record

MIN_PLAYERS, MAX_PLAYERS = 3, 9
MAX_CHARACTERS = 24
MAX_PILE = 250  # a pile is counted in a byte
MAX_POINTS = 99
MAX_HANDS = 7  # of each kind; a pirate's own, looked and lent hands together still fit a seat's count
MAX_TRACKER = 99

RULEBOOK_TRACKER = {3: 5, 4: 5, 5: 6, 6: 7, 7: 7, 8: 8, 9: 8}


class Rules(Record):
    food_points: int = number(2, 0, MAX_POINTS, "Points for each food token in the box.")
    meat_points: int = number(3, 0, MAX_POINTS, "Points for each meat token in the box.")
    food_tokens: int = number(15, 2, MAX_PILE, "Tokens of each of the nine foods.")
    meat_tokens: int = number(35, 0, MAX_PILE, f"Plain meat tokens; with the juicy ones, {MAX_PILE} at most.")
    juicy_tokens: int = number(20, 0, MAX_PILE, "Juicy meat tokens, which move the Luffy Tracker.")
    starting_tokens: int = number(4, 2, MAX_PILE, "Favourites that each pirate takes at set-up, before trading.")
    meat_minimum: int = number(5, 1, MAX_PILE, "Tokens that a meal of meat needs, favourites included.")
    grab_tokens: int = number(2, 1, 50, "Tokens drawn for each GRAB.")
    attacks: int = number(3, 1, 99, "Luffy's attacks that end the game.")
    last_call_step: int = number(2, 1, 99, "Steps of the tracker for each juicy meat before the last attack.")
    specials: int = switch(True, "Whether pirates have their SPECIALs.")
    stall_rounds: int = number(200, 1, 10_000, "Rounds after which a game is stopped and counted as stalled.")

    # House rules. The first of each is the rulebook's.
    luffy_takes: int = choice("plate", "meat", "largest_pile", meaning="What Luffy takes from those he attacks.")
    luffy_attacks: int = choice(
        "most_meat", "most_tokens", "leader", meaning="Whom Luffy attacks; a leader has most points."
    )

    setup_trade: int = ruling("two_each", "one_each", meaning="Favourites given to each neighbour at set-up.")
    block_order: int = ruling(
        "first", "after_cancel", meaning="Whether BLOCK acts before or after facing STEALs cancel each other."
    )
    jinbe_takes: int = ruling("each", "one", meaning="Whether Jinbe takes a pile from each attacker, or one in all.")
    ready_on: int = ruling(
        "steal", "any_loss", meaning="Whether losing food to Usopp, Jinbe or Nami also makes a pirate READY."
    )
    sanji_lone_meat: int = ruling("yes", "no", meaning="Whether Sanji may treat a lone meat token as a favourite.")
    nami_takes: int = ruling(
        "chosen", "grabbed", meaning="Whether Nami picks her tokens, or takes those that were just drawn."
    )


# How a kernel sees each ruling's other reading: as its place in the list above.
ONE_EACH = AFTER_CANCEL = ONE_PILE_IN_ALL = ANY_LOSS = NOT_LONE_MEAT = JUST_GRABBED = 1
WHOLE_PLATE, ONLY_MEAT, LARGEST_PILE = MOST_MEAT, MOST_TOKENS, LEADER = range(3)  # and so each house rule

# Each reading of each ruling, in words that can follow "if" and are few enough to label a chart's bar.
READINGS = {
    "setup_trade=two_each": "each neighbour is given two favourites",
    "setup_trade=one_each": "each neighbour is given one favourite",
    "block_order=first": "BLOCK acts before facing STEALs cancel",
    "block_order=after_cancel": "BLOCK acts after facing STEALs cancel",
    "jinbe_takes=each": "Jinbe takes a pile from each attacker",
    "jinbe_takes=one": "Jinbe takes one pile in all",
    "ready_on=steal": "only a STEAL makes its victim READY",
    "ready_on=any_loss": "Usopp, Jinbe and Nami make victims READY",
    "sanji_lone_meat=yes": "Sanji may count lone meat as a favourite",
    "sanji_lone_meat=no": "Sanji's lone meat is never a favourite",
    "nami_takes=chosen": "Nami picks from the whole plate",
    "nami_takes=grabbed": "Nami takes only tokens just drawn",
}


class Powers(Record):
    """What a character's SPECIAL does, and when it may be used."""

    steal_hands: int = number(0, 0, MAX_HANDS, "Stealing hands at each side.")
    look_hands: int = number(0, 0, MAX_HANDS, "Hands that go where the pirate looks: left, right or to the bag.")
    lent_hands: int = number(0, 0, MAX_HANDS, "Hands lent to a neighbour who steals from someone else, for the loot.")
    shield: int = switch(False, "Stops every STEAL at the pirate, and swap_piles and piles_from_leader too.")
    grabs: int = number(0, 0, 7, "GRABs.")
    meals: int = number(0, 0, 7, "EATs.")
    lone_favourites: int = switch(False, "Piles of one token count as favourites in the SPECIAL's meals.")
    meals_per_attacker: int = number(0, 0, 7, "EATs for each neighbour who tried to STEAL from the pirate.")
    piles_per_attacker: int = number(0, 0, 7, "Piles taken from each neighbour who tried to STEAL from the pirate.")
    piles_per_eater: int = number(0, 0, 7, "Piles taken straight into the box from each neighbour who EATs.")
    tokens_per_grab: int = number(0, 0, 50, "Tokens taken from a neighbour for each of their GRABs.")
    freeze: int = switch(False, "Next round, each neighbour repeats the nearer hand.")

    # No Straw Hat has these.
    sleep: int = number(0, 0, 2, "Next round, each neighbour's nearer hand (1) or both hands (2) do nothing.")
    piles_from_leader: int = number(0, 0, 7, "Piles taken from the plate of the rival with the most points.")
    swap_piles: int = switch(False, "The pirate gives a pile to a neighbour, and takes one of theirs.")
    points: int = number(0, 0, 50, "Points scored with each SPECIAL.")
    tracker_steps: int = number(0, -5, 5, "Steps of the Luffy Tracker, down if negative, and never above its start.")
    keeps_plate: int = switch(False, "In any round: if READY, the pirate goes inactive to keep the plate from Luffy.")
    ready_after_luffy: int = switch(False, "In any round: the pirate goes READY whenever Luffy attacks.")

    special: int = switch(True, "Whether the character has a SPECIAL at all, and so can be READY.")
    starts_ready: int = switch(False, "The character starts the game READY.")


class Character(Record):
    powers: Powers
    bonus_points: int = number(0, -MAX_POINTS, MAX_POINTS, "Points added to the character's score.")
