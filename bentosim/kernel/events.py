"""What a game notes for its tape or its ledger, and what a script can dictate."""

from bentosim.kernel.state import Game
from bentosim.table.seats import Seats, each
from simcore.jit.decorators import inlined
from simcore.jit.tape import is_followed, note

# Each event names a seat, then the numbers given here.
(
    ROUND,  # the round's number
    SHOWED,  # left action, right action, whether each hand was FREE, FROZEN or ASLEEP
    USED_SPECIAL,
    LOOKED,  # where
    WAS_LENT,  # the side stolen from
    WAS_BLOCKED,  # the side stolen from
    FACED_LEFT,  # cancelled hands with the left neighbour
    SCUFFLED_OVER,
    TOOK_PILE,  # victim, pile, tokens, why
    FOUND_NOTHING,  # victim
    ATE,  # pile, its tokens, the favourites that joined it, points
    WENT_HUNGRY,
    DREW,  # kind of token
    TRACKER_MOVED,  # to where
    TOOK_TOKEN,  # victim, kind of token
    LUFFY_ATTACKED,  # which attack this is
    LOST_PLATE,  # or the part that Luffy takes: tokens, how much of what tempted him, the set of piles
    LAST_CALL,
    WENT_READY,
    GAVE_PILE,  # to whom, pile, tokens
    WAS_STOPPED,  # by whose shield, from taking a pile; why it would have been taken
    SCORED,  # points
    PUSHED_TRACKER,  # from where, to where
    KEPT_PLATE,
) = range(24)

BY_STEALING, BY_LENDING, FROM_EATER, FROM_ATTACKER, FROM_LEADER, BY_SWAPPING = range(6)  # why a pile was taken
FREE, FROZEN, ASLEEP = range(3)

# The script's channels. Hands come three numbers to a seat: left action, right action, and whether to use SPECIAL.
HANDS, LOOKS, PICKS, VICTIMS, FAVOURITES_KEPT, DRAWS = range(6)


@inlined
def note_each(game: Game, what: int, seats: Seats, detail: int = 0) -> None:
    if is_followed(game):
        for seat in each(seats):
            note(game, what, seat, detail)
