"""What the bots are taught, and in which order."""

from collections.abc import Sequence

from bentosim.bots.player import Player
from bentosim.training import Classroom, Course, train
from bentosim.variant import Variant
from simcore.budget import Budget

Band = tuple[int, ...]

# Tables that share their weights. Three is a game of its own, since there everyone is everyone's neighbour.
BANDS: tuple[Band, ...] = ((4, 5, 6), (3,), (7, 8, 9))
FULL_GAMES = 1_000_000
REFRESHER_GAMES = 200_000

_FROM_NOTHING = Course()
_REFRESHER = Course(steps=30, rate=(6.0, 4.0), stride=(0.3, 0.05), mixing=(0.003, 0.003))
_REPLY = Course(steps=50, rate=(20.0, 8.0), stride=(1.0, 0.1), mixing=(0.002, 0.0005), averaged=0.25)


def band_of(players: int) -> Band:
    return next(band for band in BANDS if players in band)


def self_play(pupil: Player, variant: Variant, budget: Budget, bands: Sequence[Band], fresh: bool) -> Player:
    """`budget.games` for each band. A `fresh` pupil starts each further band from what it learnt in the first."""
    for place, band in enumerate(bands):
        rooms = [Classroom(players) for players in band]
        pupil = train(pupil, rooms, variant, budget, _FROM_NOTHING if fresh else _REFRESHER)
        if fresh and not place:
            pupil = pupil.with_weights(pupil.weights_for(band[0]))
    return pupil


def best_reply(pupil: Player, among: Player, variant: Variant, budget: Budget, counts: Sequence[int]) -> Player:
    """`budget.games` for each player count."""
    for players in counts:
        pupil = train(pupil, [Classroom(players, among)], variant, budget, _REPLY)
    return pupil
