"""A rough guess at who will win, from the boxes and the plates. Networks see it, and training is steadied by it."""

import math

from bentosim.bots.lanes import odds_of
from bentosim.table.plates import ALL_PILES
from bentosim.table.seats import at
from bentosim.table.view import Table, points, score
from simcore.jit.decorators import shared
from simcore.jit.records import Array

_LUCK_TO_COME, _READY_WORTH, _PLATE_SHARE = 5.0, 1.0, 0.7  # the first two in tokens
NEAR_MISS = 1.5  # tokens behind the leader, at which a pirate's odds are those of the leader over e


@shared
def guess_prospects(table: Table, playing: bool, near_miss: float, prospects: Array) -> None:
    """Each seat's chance to win, in fair shares. Even when the game is over, a near miss earns part of a win."""
    token = max(1, table.rules.food_points + table.rules.meat_points) / 2.5  # in points
    attacks_left = table.rules.attacks - table.attacks - 1 + table.tracker / table.tracker_start
    to_come = playing * attacks_left / table.rules.attacks
    best, all_odds = -1e9, 0.0
    for seat in range(table.players):
        on_plate = _PLATE_SHARE * points(table, table.plates[seat], ALL_PILES) / token
        unsafe = on_plate + _READY_WORTH * at(table.ready, seat)
        prospects[seat] = score(table, seat) / token + playing * unsafe
        best = max(best, prospects[seat])
    doubt = near_miss + _LUCK_TO_COME * math.sqrt(to_come)
    for seat in range(table.players):
        prospects[seat] = odds_of((prospects[seat] - best) / doubt)
        all_odds += prospects[seat]
    for seat in range(table.players):
        prospects[seat] = table.players * prospects[seat] / all_odds
