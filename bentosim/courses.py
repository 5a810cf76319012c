"""What the bots are taught, and in which order. `docs/bots.md` gives the reasons."""

from collections.abc import Sequence
from dataclasses import replace

from bentosim.bots.catalogue import find_bot
from bentosim.bots.player import Player
from bentosim.training import Classroom, Course, train
from bentosim.variant import Variant
from simcore.run.budget import Budget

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
_LONG_BOUTS: dict[Band, int] = {(4, 5, 6): 1, (7, 8, 9): 2}
_PARTNERS_KEPT = 3
_NOVICE = Player("novice")


def band_of(players: int) -> Band:
    return next(band for band in BANDS if players in band)


def self_play(pupil: Player, variant: Variant, budget: Budget, bands: Sequence[Band]) -> Player:
    """`budget.games` for each band. A pupil that knows nothing starts each further band from the first."""
    novice = _knows_nothing(pupil, bands[0][0])
    for band in bands:
        rooms = _usual_tables(band, share=0.9)
        left, fresh = 1.0, _knows_nothing(pupil, band[0])
        if fresh:
            pupil, left = train(pupil, rooms, variant, _part(budget, 0.2), _FIRST_STEPS, "first steps"), 0.8
        if band == (3,):
            pupil = train(pupil, rooms, variant, _part(budget, 0.2 * left), _SELF_PLAY, "self-play")
            pupil = _spar(pupil, band, variant, _part(budget, 0.8 * left), bouts=5, partners_share=0.45)
        else:
            pupil = train(pupil, rooms, variant, _part(budget, left), _SELF_PLAY, "self-play")
        if fresh:
            pupil = pupil.with_weights(pupil.weights_for(band[0]))
    return _graduate(pupil, variant, budget, bands) if novice else pupil


def _graduate(pupil: Player, variant: Variant, budget: Budget, bands: Sequence[Band]) -> Player:
    """At a larger table a partner needs many games to find anything, so bouts are few and long, on further games."""
    for band in bands:
        if bouts := _LONG_BOUTS.get(band):
            pupil = _spar(pupil, band, variant, _part(budget, 0.65 * bouts), bouts, partners_share=0.7)
    return pupil


def _spar(pupil: Player, band: Band, variant: Variant, budget: Budget, bouts: int, partners_share: float) -> Player:
    """Self-play alone never meets what it does not try. So novices learn to exploit the pupil, and it to stop them."""
    partners: list[Player] = []
    for_partner, for_pupil = (_part(budget, share / bouts) for share in (partners_share, 1 - partners_share))
    for bout in range(bouts):
        partner = train(
            _NOVICE, [Classroom(_middle(band), pupil)], variant, for_partner, _FRESH_REPLY, f"partner {bout}"
        )
        partners = [*partners, partner][-_PARTNERS_KEPT:]
        rooms = _usual_tables(band, share=0.35)
        rooms += [Classroom(_middle(band), share=0.55 / len(partners), intruder=each) for each in partners]
        pupil = train(pupil, rooms, variant, for_pupil, _SPARRING, f"sparring {bout}")
    return pupil


def best_reply(pupil: Player, among: Player, variant: Variant, budget: Budget, counts: Sequence[int]) -> Player:
    """`budget.games` for each player count."""
    for players in counts:
        course = _FRESH_REPLY if _knows_nothing(pupil, players) else _WARM_REPLY
        pupil = train(pupil, [Classroom(players, among)], variant, budget, course, "reply")
    return pupil


def _usual_tables(band: Band, share: float) -> list[Classroom]:
    """Self-play, and a few games among `greedy`, so that the bot can also punish plain play."""
    among_greedy = Classroom(_middle(band), find_bot("greedy"), share=0.1)
    return [*(Classroom(players, share=share / len(band)) for players in band), among_greedy]


def _middle(band: Band) -> int:
    return band[len(band) // 2]


def _knows_nothing(pupil: Player, players: int) -> bool:
    return not pupil.weights_for(players).any()


def _part(budget: Budget, share: float) -> Budget:
    return replace(budget, games=max(1, round((budget.games or 0) * share)))
