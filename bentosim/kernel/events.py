"""What a game notes for its tape or its ledger, and what a script can dictate."""

from bentosim.kernel.state import Game
from bentosim.table.seats import Seats, each
from simcore.jit.decorators import inlined
from simcore.jit.tape import is_followed, note

# Each event names a seat, then the numbers given here.
(
    ROUND,  # the round's number
    SHOWED,  # left action, right action, whether each hand was frozen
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
    LOST_PLATE,  # tokens, of which meat
    LAST_CALL,
    WENT_READY,
) = range(19)

BY_STEALING, BY_LENDING, FROM_EATER, FROM_ATTACKER = range(4)  # why a pile was taken

# The script's channels. Hands come three numbers to a seat: left action, right action, and whether to use SPECIAL.
HANDS, LOOKS, PICKS, VICTIMS, FAVOURITES_KEPT, DRAWS = range(6)


@inlined
def note_each(game: Game, what: int, seats: Seats, detail: int = 0) -> None:
    if is_followed(game):
        for seat in each(seats):
            note(game, what, seat, detail)
