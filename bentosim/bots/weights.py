"""Every feature that the weighing bot looks at, with a name and a meaning for each.

The same records hold three things: the features (about 0 to 2 each), the weight that the bot gives to each, and in
training the gradient of each. A choice appeals by the sum of each feature times its weight.
"""

from collections.abc import Iterator
from typing import Any

from simcore.jit.records import Record


def feature(meaning: str) -> Any:
    """Declares a field by its meaning, which a bot file shows as a comment."""
    return meaning


class PowerKinds(Record):
    stealing: float = feature("stealing hands (Zoro, Franky)")
    shield: float = feature("a shield (Chopper, Jinbe)")
    feeding: float = feature("meals for each attacker (Chopper)")
    revenge: float = feature("piles from each attacker (Jinbe)")
    cooking: float = feature("meals (Sanji)")
    snatching: float = feature("piles from each eater (Usopp)")
    taxing: float = feature("tokens for each GRAB (Nami)")
    lending: float = feature("lent hands (Robin)")
    freezing: float = feature("freezing (Brook)")


class Grab(Record):
    liking: float = feature("in itself")
    plate: float = feature("the worth of my plate")
    meat_nearly: float = feature("my meat is nearly enough to eat")
    luffy: float = feature("Luffy may attack now")
    luffy_on_me: float = feature("Luffy may attack, and I have the most meat")
    ending: float = feature("the game may end now")
    lead: float = feature("my lead in points")
    lead_at_ending: float = feature("my lead, as the end nears")
    thieves: float = feature("READY neighbours with stealing hands")
    taxed: float = feature("READY neighbours who take from a GRAB")
    frozen: float = feature("READY neighbours who freeze a hand")


class Eat(Record):
    liking: float = feature("in itself")
    any_meal: float = feature("there is something to eat")
    meal: float = feature("the worth of the meal")
    fair_meal: float = feature("its worth, up to about three tokens")
    favourites: float = feature("the favourites that it would use up")
    meat: float = feature("my meat may be eaten")
    coveted: float = feature("what my neighbours would gain by robbing me")
    luffy: float = feature("the meal, when Luffy may attack")
    luffy_on_me: float = feature("the meal, when Luffy may attack me")
    ending: float = feature("the meal, when the game may end")
    lead: float = feature("my lead in points")
    could_wake: float = feature("the meal, when being robbed would make me READY")
    thieves: float = feature("the meal, beside READY neighbours with stealing hands")
    snatcher: float = feature("READY neighbours who take from an eater")
    snatched: float = feature("what they would take")
    taxed: float = feature("the meal, beside READY neighbours who take from a GRAB")
    frozen: float = feature("READY neighbours who freeze a hand")


class EatAgain(Record):
    liking: float = feature("in itself")
    any_meal: float = feature("there is a second meal")
    meal: float = feature("its worth")
    first_meal: float = feature("the worth of the first")
    luffy_on_me: float = feature("the second meal, when Luffy may attack me")
    ending: float = feature("the second meal, when the game may end")
    snatcher: float = feature("READY neighbours who take from an eater")


class GrabAgain(Record):
    liking: float = feature("in itself")
    plate: float = feature("the worth of my plate")
    luffy: float = feature("Luffy may attack now")
    ending: float = feature("the game may end now")
    taxed: float = feature("READY neighbours who take from a GRAB")


class Steal(Record):
    liking: float = feature("in itself")
    any_loot: float = feature("their plate is not empty")
    loot: float = feature("the worth of their best pile")
    feast: float = feature("how much it would add to my meal")
    my_food: float = feature("my favourites on their plate")
    their_meal: float = feature("the meal that they could eat")
    their_lead: float = feature("their lead over me")
    at_stake: float = feature("my best pile, which the same hand would guard")
    coveted: float = feature("what they would gain by robbing me")
    scuffle: float = feature("what their other neighbour would gain by robbing them")
    rival_thief: float = feature("their other neighbour is READY with stealing hands")
    other_threat: float = feature("what my other neighbour would gain by robbing me")
    luffy: float = feature("their meat, when Luffy may attack")
    ending: float = feature("the loot, when the game may end")
    lender: float = feature("my other neighbour is READY to take the loot in my place")
    frozen: float = feature("READY neighbours who freeze a hand")
    just_grabbed: float = feature("their GRABs last round")
    just_attacked: float = feature("they pointed at me last round")
    ready: PowerKinds = feature("they are READY, with")
    wakes: PowerKinds = feature("robbing them makes them READY, with")


class StealAgain(Record):
    liking: float = feature("in itself")
    loot: float = feature("the worth of their best pile")
    coveted: float = feature("what they would gain by robbing me")
    scuffle: float = feature("what their other neighbour would gain by robbing them")
    thief: float = feature("they are READY with stealing hands")


class StealAndEat(Record):
    liking: float = feature("in itself")
    feast: float = feature("how much the loot would add to my meal")
    loot: float = feature("the worth of their best pile")
    no_meal: float = feature("I have nothing else to eat")
    ending: float = feature("the game may end now")


class StealBothWays(Record):
    liking: float = feature("in itself")
    at_stake: float = feature("my best pile")


class Block(Record):
    liking: float = feature("in itself")
    at_stake: float = feature("my best pile")
    coveted: float = feature("what they would gain by robbing me")
    thief: float = feature("my best pile, when they are READY with stealing hands")
    could_wake: float = feature("being robbed would make me READY")
    just_attacked: float = feature("they pointed at me last round")


class BlockAndEat(Record):
    liking: float = feature("in itself")
    meal: float = feature("the worth of my meal")


class Special(Record):
    liking: float = feature("in itself")
    at_stake: float = feature("my best pile")
    ending: float = feature("the game may end now")
    luffy_on_me: float = feature("Luffy may attack, and I have the most meat")
    loot: float = feature("stealing hands, by my neighbours' best piles")
    guarded_loot: float = feature("stealing hands, by the piles of READY neighbours with a shield")
    parry: float = feature("stealing hands, by my best pile")
    loot_at_ending: float = feature("stealing hands, when the game may end")
    sheltered: float = feature("a shield, by my best pile")
    thieves: float = feature("a shield, by READY neighbours with stealing hands")
    fed: float = feature("meals for each attacker, by my meal")
    avenged: float = feature("piles from each attacker, by the loot and by how they covet mine")
    meal: float = feature("meals, by my meal")
    lone_piles: float = feature("lone piles that would join it")
    snatched: float = feature("piles from each eater, by my neighbours' best piles")
    eaters: float = feature("piles from each eater, by my neighbours' meals")
    snatched_at_ending: float = feature("piles from each eater, when the game may end")
    free_tokens: float = feature("tokens from GRABs, my own or my neighbours'")
    busy_neighbours: float = feature("tokens for each GRAB, by the meals that keep my neighbours from grabbing")
    borrowed: float = feature("lent hands, by the best piles two seats away")
    frozen_meals: float = feature("freezing, by my neighbours' meals")
    has: PowerKinds = feature("my SPECIAL has")


class Look(Record):
    at_bag: float = feature("at the bag, in itself")
    at_bag_at_ending: float = feature("at the bag, when the game may end")
    at_bag_at_stake: float = feature("at the bag, by my best pile")
    loot: float = feature("at a neighbour, by their best pile")
    coveted: float = feature("at a neighbour, by what they would gain by robbing me")
    scuffle: float = feature("at a neighbour, by what their other neighbour would gain")


class Loot(Record):
    worth: float = feature("the worth of the pile")
    merges: float = feature("the worth of my own pile of that kind")
    meal: float = feature("how much it adds to a meal that I am about to eat")
    favourite: float = feature("its worth, if it is my favourite")
    meat: float = feature("it is meat")
    short_meat: float = feature("its worth, if it is meat that I still could not eat")
    luffy: float = feature("its worth, if it is meat and Luffy may attack")
    boxed: float = feature("its worth, if it goes straight into my box")
    boxed_meat: float = feature("it is meat, and goes straight into my box")
    by_the_token: float = feature("its worth, if I take only one token of it")


class Meal(Record):
    worth: float = feature("the worth of the pile")
    meat: float = feature("it is meat")
    only_favourites: float = feature("it is my favourites, with nothing else")
    coveted: float = feature("it is a neighbour's favourite")


class Picks(Record):
    """The last of the `Weights`: those of the smaller choices."""

    look: Look
    loot: Loot
    meal: Meal


class Weights(Record):
    grab: Grab = feature("GRAB")
    grab_again: GrabAgain = feature("GRAB with the other hand too")
    eat: Eat = feature("EAT")
    eat_again: EatAgain = feature("EAT with the other hand too")
    steal: Steal = feature("STEAL from a neighbour")
    steal_again: StealAgain = feature("STEAL from that neighbour with the other hand too")
    steal_and_eat: StealAndEat = feature("STEAL and EAT together")
    steal_both_ways: StealBothWays = feature("STEAL from both neighbours together")
    block: Block = feature("BLOCK a neighbour")
    block_and_eat: BlockAndEat = feature("BLOCK and EAT together")
    special: Special = feature("SPECIAL")
    look: Look = feature("Where to look")
    loot: Loot = feature("Which pile to take")
    meal: Meal = feature("Which pile to eat")


def _named(record: type, prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, kind in record.__annotations__.items():
        yield prefix + name, vars(record)[name]
        if kind is not float:
            yield from _named(kind, f"{prefix}{name}.")


MEANINGS = dict(_named(Weights))  # of each group, such as `eat`, and of each weight, such as `eat.meal`
NAMES = tuple(name for name in MEANINGS if not any(other.startswith(f"{name}.") for other in MEANINGS))
PICK_WEIGHTS = Picks.dtype.itemsize // 8
FIRST_PICK = len(NAMES) - PICK_WEIGHTS
