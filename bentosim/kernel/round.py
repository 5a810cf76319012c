"""One round of Bento Panic, in the order of play. A character's power applies only in a round of their SPECIAL.

The numbered steps are the rulebook's. Those of `more_powers` are for a designer's own SPECIALs.
"""

from bentosim.kernel import more_powers
from bentosim.kernel.bag import grab, take_from_grabbers
from bentosim.kernel.events import ROUND, WENT_READY, note_each
from bentosim.kernel.hands import Hands, show_hands
from bentosim.kernel.luffy import luffy_attacks
from bentosim.kernel.meals import eat_meals, take_from_eaters
from bentosim.kernel.state import BY_BAG, BY_LUFFY, STILL_PLAYING, Game
from bentosim.kernel.steals import cancel_hands, count_stealing_hands, steal, take_from_attackers
from bentosim.table.seats import passed_left, passed_right
from simcore.jit.decorators import inlined
from simcore.jit.tape import note


@inlined
def play_round(game: Game) -> int:
    """Returns how the game ended, or `STILL_PLAYING`."""
    table = game.table
    table.round_number += 1
    game.roused = 0
    note(game, ROUND, 0, table.round_number)

    hands = show_hands(game)  # 1. 3, 2, 1, Go!
    take_from_eaters(game, hands)  # 2. Usopp
    attempts = count_stealing_hands(game, hands)  # 3. with Zoro's, Franky's and Robin's
    thieves = cancel_hands(game, hands, attempts)  # 4. BLOCKs, facing hands and scuffles
    steal(game, thieves, attempts)  # 5.
    take_from_attackers(game, hands, attempts)  # 6. Jinbe
    more_powers.take_and_swap_piles(game, hands)
    eat_meals(game, hands, attempts)  # 7. with Sanji's and Chopper's
    more_powers.score_points(game, hands)
    grab(game, hands)  # 8.
    if not table.bag_size:
        return BY_BAG
    take_from_grabbers(game, hands)  # 9. Nami
    more_powers.push_tracker(game, hands)
    if table.tracker <= 0:  # 10.
        luffy_attacks(game)
        if table.attacks == table.rules.attacks:
            return BY_LUFFY
    _flip_abilities(game, hands)  # 11.
    _freeze_neighbours(game, hands)  # Brook, for the next round
    more_powers.put_neighbours_to_sleep(game, hands)
    return STILL_PLAYING


@inlined
def _flip_abilities(game: Game, hands: Hands) -> None:
    """Whoever used SPECIAL goes inactive; then whoever was robbed goes READY."""
    table = game.table
    kept, gained = table.ready & ~hands.special, game.roused & table.powers.special
    table.ready = kept | gained
    note_each(game, WENT_READY, gained & ~kept)


@inlined
def _freeze_neighbours(game: Game, hands: Hands) -> None:
    table = game.table
    freezers = hands.special & table.powers.freeze
    table.frozen_right = passed_left(table, freezers)
    table.frozen_left = passed_right(table, freezers)
