"""The weighing bot's smaller choices: where to look, and which pile to take or eat, by its worth to the bot itself."""

from bentosim.bots.bot import Bot, Mind
from bentosim.bots.chance import weigh_up
from bentosim.bots.survey import best_worth
from bentosim.kernel.plates import ALL_PILES, MEAT, Piles, Plate, count, just, nth_of, piles_on
from bentosim.kernel.seats import at, doing
from bentosim.kernel.table import BAG, EAT, LEFT, POSE, RIGHT, Table, edible, favourite, neighbour
from simcore.compiled.bits import count_bits
from simcore.compiled.jit import inlined, shared
from simcore.compiled.streams import Stream


@shared
def look(table: Table, seat: int, bot: Bot, mind: Mind, luck: Stream) -> int:
    me, seen = mind.glances[seat], mind.seen.look
    for side in range(2):
        victim = neighbour(table, seat, side)
        seen[side].loot = mind.glances[victim].best_pile
        seen[side].coveted = mind.glances[victim].feast[LEFT + RIGHT - side]
        seen[side].scuffle = mind.glances[neighbour(table, victim, side)].feast[LEFT + RIGHT - side]
    seen[BAG].at_bag, seen[BAG].at_bag_at_ending, seen[BAG].at_bag_at_stake = 1, mind.ending, me.best_pile
    return weigh_up(bot, mind, bot.weights.look, mind.lessons[seat].look, seen, BAG + 1, luck)


@shared
def loot(table: Table, seat: int, bot: Bot, mind: Mind, luck: Stream, plate: Plate) -> int:
    piles, mine, own = piles_on(plate), table.plates[seat], favourite(seat)
    if count_bits(piles) == 1:
        return nth_of(piles, 0)
    posing = at(doing(table.left_hands & table.right_hands, POSE), seat)
    eating = at(doing(table.left_hands | table.right_hands, EAT), seat)
    boxing, taxing = posing * mind.glances[seat].powers.snatching > 0, posing * mind.glances[seat].powers.taxing > 0
    my_meal = best_worth(mind, mine, edible(table, mine, count(mine, own)) & ~just(own))
    short_of_meat = count(plate, MEAT) + count(mine, MEAT) + count(mine, own) < table.rules.meat_minimum
    for option in range(count_bits(piles)):
        pile, seen = nth_of(piles, option), mind.seen.loot[option]
        price = _price(mind, pile)
        seen.worth = worth = count(plate, pile) * price
        seen.merges = count(mine, pile) * price * (not boxing)
        seen.meat = pile == MEAT
        seen.favourite = worth * (pile == own) * (not boxing)
        seen.short_meat = worth * seen.meat * short_of_meat * (not boxing)
        gain = max(0.0, worth + seen.merges - my_meal) * (seen.short_meat == 0)
        seen.meal = eating * (worth if pile == own else gain)
        seen.luffy = worth * seen.meat * mind.luffy * (not boxing)
        seen.boxed, seen.boxed_meat, seen.by_the_token = worth * boxing, seen.meat * boxing, worth * taxing
    lesson = mind.lessons[seat].loot
    return nth_of(piles, weigh_up(bot, mind, bot.weights.loot, lesson, mind.seen.loot, count_bits(piles), luck))


@inlined
def victim(table: Table, seat: int, mind: Mind) -> int:
    on_left = best_worth(mind, table.plates[neighbour(table, seat, LEFT)], ALL_PILES)
    return LEFT if on_left >= best_worth(mind, table.plates[neighbour(table, seat, RIGHT)], ALL_PILES) else RIGHT


@shared
def meal(table: Table, seat: int, bot: Bot, mind: Mind, luck: Stream, allowed: Piles, favourites: Piles) -> int:
    if count_bits(allowed) == 1:
        return nth_of(allowed, 0)
    coveted = just(favourite(neighbour(table, seat, LEFT))) | just(favourite(neighbour(table, seat, RIGHT)))
    for option in range(count_bits(allowed)):
        pile, seen = nth_of(allowed, option), mind.seen.meal[option]
        seen.only_favourites = favourites >> pile & 1
        seen.worth = count(table.plates[seat], pile) * _price(mind, pile) * (1 - seen.only_favourites)
        seen.meat = pile == MEAT
        seen.coveted = coveted >> pile & 1
    lesson = mind.lessons[seat].meal
    return nth_of(allowed, weigh_up(bot, mind, bot.weights.meal, lesson, mind.seen.meal, count_bits(allowed), luck))


@inlined
def _price(mind: Mind, pile: int) -> float:
    return mind.meat_worth if pile == MEAT else mind.food_worth
