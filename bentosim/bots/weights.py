"""All that the weighing bot pays heed to, with a name and a meaning for each.

The same records hold three things: what the bot sees (about 0 to 2 each), the weight that it gives to each, and in
training the lesson for each. A choice appeals by the sum of what is seen times its weight.
"""

from collections.abc import Iterator
from typing import Any

from simcore.jit.records import Record


def heed(meaning: str) -> Any:
    return meaning


class PowerKinds(Record):
    stealing: float = heed("stealing hands (Zoro, Franky)")
    shield: float = heed("a shield (Chopper, Jinbe)")
    feeding: float = heed("meals for each attacker (Chopper)")
    revenge: float = heed("piles from each attacker (Jinbe)")
    cooking: float = heed("meals (Sanji)")
    snatching: float = heed("piles from each eater (Usopp)")
    taxing: float = heed("tokens for each GRAB (Nami)")
    lending: float = heed("lent hands (Robin)")
    freezing: float = heed("freezing (Brook)")


class Grab(Record):
    liking: float = heed("in itself")
    plate: float = heed("the worth of my plate")
    meat_nearly: float = heed("my meat is nearly enough to eat")
    luffy: float = heed("Luffy may attack now")
    luffy_on_me: float = heed("Luffy may attack, and I have the most meat")
    ending: float = heed("the game may end now")
    lead: float = heed("my lead in points")
    lead_at_ending: float = heed("my lead, as the end nears")
    thieves: float = heed("READY neighbours with stealing hands")
    taxed: float = heed("READY neighbours who take from a GRAB")
    frozen: float = heed("READY neighbours who freeze a hand")


class Eat(Record):
    liking: float = heed("in itself")
    any_meal: float = heed("there is something to eat")
    meal: float = heed("the worth of the meal")
    fair_meal: float = heed("its worth, up to about three tokens")
    favourites: float = heed("the favourites that it would use up")
    meat: float = heed("my meat may be eaten")
    coveted: float = heed("what my neighbours would gain by robbing me")
    luffy: float = heed("the meal, when Luffy may attack")
    luffy_on_me: float = heed("the meal, when Luffy may attack me")
    ending: float = heed("the meal, when the game may end")
    lead: float = heed("my lead in points")
    could_wake: float = heed("the meal, when being robbed would make me READY")
    thieves: float = heed("the meal, beside READY neighbours with stealing hands")
    snatcher: float = heed("READY neighbours who take from an eater")
    snatched: float = heed("what they would take")
    taxed: float = heed("the meal, beside READY neighbours who take from a GRAB")
    frozen: float = heed("READY neighbours who freeze a hand")


class EatAgain(Record):
    liking: float = heed("in itself")
    any_meal: float = heed("there is a second meal")
    meal: float = heed("its worth")
    first_meal: float = heed("the worth of the first")
    luffy_on_me: float = heed("the second meal, when Luffy may attack me")
    ending: float = heed("the second meal, when the game may end")
    snatcher: float = heed("READY neighbours who take from an eater")


class GrabAgain(Record):
    liking: float = heed("in itself")
    plate: float = heed("the worth of my plate")
    luffy: float = heed("Luffy may attack now")
    ending: float = heed("the game may end now")
    taxed: float = heed("READY neighbours who take from a GRAB")


class Steal(Record):
    liking: float = heed("in itself")
    any_loot: float = heed("their plate is not empty")
    loot: float = heed("the worth of their best pile")
    feast: float = heed("how much it would add to my meal")
    my_food: float = heed("my favourites on their plate")
    their_meal: float = heed("the meal that they could eat")
    their_lead: float = heed("their lead over me")
    at_stake: float = heed("my best pile, which the same hand would guard")
    coveted: float = heed("what they would gain by robbing me")
    scuffle: float = heed("what their other neighbour would gain by robbing them")
    rival_thief: float = heed("their other neighbour is READY with stealing hands")
    other_threat: float = heed("what my other neighbour would gain by robbing me")
    luffy: float = heed("their meat, when Luffy may attack")
    ending: float = heed("the loot, when the game may end")
    lender: float = heed("my other neighbour is READY to take the loot in my place")
    frozen: float = heed("READY neighbours who freeze a hand")
    just_grabbed: float = heed("their GRABs last round")
    just_attacked: float = heed("they pointed at me last round")
    ready: PowerKinds = heed("they are READY, with")
    wakes: PowerKinds = heed("robbing them makes them READY, with")


class StealAgain(Record):
    liking: float = heed("in itself")
    loot: float = heed("the worth of their best pile")
    coveted: float = heed("what they would gain by robbing me")
    scuffle: float = heed("what their other neighbour would gain by robbing them")
    thief: float = heed("they are READY with stealing hands")


class StealAndEat(Record):
    liking: float = heed("in itself")
    feast: float = heed("how much the loot would add to my meal")
    loot: float = heed("the worth of their best pile")
    no_meal: float = heed("I have nothing else to eat")
    ending: float = heed("the game may end now")


class StealBothWays(Record):
    liking: float = heed("in itself")
    at_stake: float = heed("my best pile")


class Block(Record):
    liking: float = heed("in itself")
    at_stake: float = heed("my best pile")
    coveted: float = heed("what they would gain by robbing me")
    thief: float = heed("my best pile, when they are READY with stealing hands")
    could_wake: float = heed("being robbed would make me READY")
    just_attacked: float = heed("they pointed at me last round")


class BlockAndEat(Record):
    liking: float = heed("in itself")
    meal: float = heed("the worth of my meal")


class Special(Record):
    liking: float = heed("in itself")
    at_stake: float = heed("my best pile")
    ending: float = heed("the game may end now")
    luffy_on_me: float = heed("Luffy may attack, and I have the most meat")
    loot: float = heed("stealing hands, by my neighbours' best piles")
    guarded_loot: float = heed("stealing hands, by the piles of READY neighbours with a shield")
    parry: float = heed("stealing hands, by my best pile")
    loot_at_ending: float = heed("stealing hands, when the game may end")
    sheltered: float = heed("a shield, by my best pile")
    thieves: float = heed("a shield, by READY neighbours with stealing hands")
    fed: float = heed("meals for each attacker, by my meal")
    avenged: float = heed("piles from each attacker, by the loot and by how they covet mine")
    meal: float = heed("meals, by my meal")
    lone_piles: float = heed("lone piles that would join it")
    snatched: float = heed("piles from each eater, by my neighbours' best piles")
    eaters: float = heed("piles from each eater, by my neighbours' meals")
    snatched_at_ending: float = heed("piles from each eater, when the game may end")
    free_tokens: float = heed("tokens from GRABs, my own or my neighbours'")
    busy_neighbours: float = heed("tokens for each GRAB, by the meals that keep my neighbours from grabbing")
    borrowed: float = heed("lent hands, by the best piles two seats away")
    frozen_meals: float = heed("freezing, by my neighbours' meals")
    has: PowerKinds = heed("my SPECIAL has")


class Look(Record):
    at_bag: float = heed("at the bag, in itself")
    at_bag_at_ending: float = heed("at the bag, when the game may end")
    at_bag_at_stake: float = heed("at the bag, by my best pile")
    loot: float = heed("at a neighbour, by their best pile")
    coveted: float = heed("at a neighbour, by what they would gain by robbing me")
    scuffle: float = heed("at a neighbour, by what their other neighbour would gain")


class Loot(Record):
    worth: float = heed("the worth of the pile")
    merges: float = heed("the worth of my own pile of that kind")
    meal: float = heed("how much it adds to a meal that I am about to eat")
    favourite: float = heed("its worth, if it is my favourite")
    meat: float = heed("it is meat")
    short_meat: float = heed("its worth, if it is meat that I still could not eat")
    luffy: float = heed("its worth, if it is meat and Luffy may attack")
    boxed: float = heed("its worth, if it goes straight into my box")
    boxed_meat: float = heed("it is meat, and goes straight into my box")
    by_the_token: float = heed("its worth, if I take only one token of it")


class Meal(Record):
    worth: float = heed("the worth of the pile")
    meat: float = heed("it is meat")
    only_favourites: float = heed("it is my favourites, with nothing else")
    coveted: float = heed("it is a neighbour's favourite")


class Weights(Record):
    grab: Grab = heed("GRAB")
    grab_again: GrabAgain = heed("GRAB with the other hand too")
    eat: Eat = heed("EAT")
    eat_again: EatAgain = heed("EAT with the other hand too")
    steal: Steal = heed("STEAL from a neighbour")
    steal_again: StealAgain = heed("STEAL from that neighbour with the other hand too")
    steal_and_eat: StealAndEat = heed("STEAL and EAT together")
    steal_both_ways: StealBothWays = heed("STEAL from both neighbours together")
    block: Block = heed("BLOCK a neighbour")
    block_and_eat: BlockAndEat = heed("BLOCK and EAT together")
    special: Special = heed("SPECIAL")
    look: Look = heed("Where to look")
    loot: Loot = heed("Which pile to take")
    meal: Meal = heed("Which pile to eat")


def _named(record: type, prefix: str = "") -> Iterator[tuple[str, str]]:
    for name, kind in record.__annotations__.items():
        yield prefix + name, vars(record)[name]
        if kind is not float:
            yield from _named(kind, f"{prefix}{name}.")


MEANINGS = dict(_named(Weights))  # of each group, such as `eat`, and of each weight, such as `eat.meal`
NAMES = tuple(name for name in MEANINGS if not any(other.startswith(f"{name}.") for other in MEANINGS))
