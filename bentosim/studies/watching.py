"""Tables whose games keep a ledger."""

from bentosim.kernel.ledger import WatchedGame, WatchedOutcome, play_watched_games
from bentosim.seating import Seating
from bentosim.variant import Variant
from simcore.run.tally import Setup


def watched_setup(seating: Seating, variant: Variant, tracker: int | None = None) -> Setup:
    """The very games of `seating.setup`, each reported as a `WatchedOutcome`."""
    game = WatchedGame.new()
    seating.pack(game, variant, tracker)
    return Setup(play_watched_games, game, WatchedOutcome)
