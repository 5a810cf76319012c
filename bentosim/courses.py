"""What the bots are taught, and in which order. `docs/bots.md` gives the reasons."""

from collections.abc import Sequence
from dataclasses import replace

from bentosim.bots.catalogue import find_bot
from bentosim.bots.player import Player
from bentosim.training import Classroom, Course, train
from bentosim.variant import Variant
from simcore.budget import Budget

Band = tuple[int, ...]

# Tables that share their weights. Three is a game of its own, since there everyone is everyone's neighbour.
BANDS: tuple[Band, ...] = ((4, 5, 6), (3,), (7, 8, 9))
FULL_GAMES = 1_600_000
REFRESHER_GAMES = 200_000

_IMPATIENCE = 0.004
_FIRST_STEPS = Course(60, rate=(12, 5), stride=(1, 0.1), mixing=(0.01, 0.004), impatience=_IMPATIENCE)
_SELF_PLAY = Course(100, rate=(6, 3), stride=(0.2, 0.05), mixing=(0.004, 0.003), impatience=_IMPATIENCE)
_SPARRING = Course(30, rate=(4, 3), stride=(0.15, 0.05), mixing=(0.004, 0.004), impatience=_IMPATIENCE)
_FRESH_REPLY = Course(100, rate=(20, 6), stride=(1, 0.1), mixing=(0.002, 0.0005), averaged=0.25)
_WARM_REPLY = Course(100, rate=(8, 4), stride=(0.3, 0.05), mixing=(0.002, 0.0005))
_SPARRING_ROUNDS, _PARTNERS_KEPT = 5, 3
_NOVICE = Player("novice")


def band_of(players: int) -> Band:
    return next(band for band in BANDS if players in band)


def self_play(pupil: Player, variant: Variant, budget: Budget, bands: Sequence[Band]) -> Player:
    """`budget.games` for each band. A pupil that knows nothing starts each further band from the first."""
    for band in bands:
        rooms = [*(Classroom(players, share=0.9 / len(band)) for players in band), _among_greedy(band)]
        left, fresh = 1.0, _knows_nothing(pupil, band[0])
        if fresh:
            pupil, left = train(pupil, rooms, variant, _part(budget, 0.2), _FIRST_STEPS, "first steps"), 0.8
        if band == (3,):
            pupil = train(pupil, rooms, variant, _part(budget, 0.2 * left), _SELF_PLAY, "self-play")
            pupil = _spar(pupil, band, variant, _part(budget, 0.8 * left))
        else:
            pupil = train(pupil, rooms, variant, _part(budget, left), _SELF_PLAY, "self-play")
        if fresh:
            pupil = pupil.with_weights(pupil.weights_for(band[0]))
    return pupil


def _spar(pupil: Player, band: Band, variant: Variant, budget: Budget) -> Player:
    """Self-play alone never meets what it does not try. So novices learn to exploit the pupil, and it to stop them."""
    partners: list[Player] = []
    for bout in range(_SPARRING_ROUNDS):
        for_partner, for_pupil = (_part(budget, share / _SPARRING_ROUNDS) for share in (0.45, 0.55))
        partner = train(_NOVICE, [Classroom(band[0], pupil)], variant, for_partner, _FRESH_REPLY, f"partner {bout}")
        partners = [*partners, partner][-_PARTNERS_KEPT:]
        rooms = [Classroom(band[0], share=0.35), _among_greedy(band)]
        rooms += [Classroom(band[0], share=0.55 / len(partners), intruder=each) for each in partners]
        pupil = train(pupil, rooms, variant, for_pupil, _SPARRING, f"sparring {bout}")
    return pupil


def best_reply(pupil: Player, among: Player, variant: Variant, budget: Budget, counts: Sequence[int]) -> Player:
    """`budget.games` for each player count."""
    for players in counts:
        course = _FRESH_REPLY if _knows_nothing(pupil, players) else _WARM_REPLY
        pupil = train(pupil, [Classroom(players, among)], variant, budget, course, "reply")
    return pupil


def _among_greedy(band: Band) -> Classroom:
    """A few games, so that the bot can also punish plain play."""
    return Classroom(band[len(band) // 2], find_bot("greedy"), share=0.1)


def _knows_nothing(pupil: Player, players: int) -> bool:
    return not pupil.weights_for(players).any()


def _part(budget: Budget, share: float) -> Budget:
    return replace(budget, games=max(1, round((budget.games or 0) * share)))
