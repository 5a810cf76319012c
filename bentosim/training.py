"""Training the weighing bot, by natural policy gradient. `docs/bots.md` gives the reasons for the method.

What the bots are taught, and in which order. `docs/bots.md` gives the reasons.

Hands a study its bots: as they are, or trained anew for the rules in force.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from bentosim.bots.catalogue import DEFAULT_BOT, bot_files, find_bot, second_opinion
from bentosim.bots.player import Player
from bentosim.bots.weights import NAMES
from bentosim.kernel.gradients import GRAIN, Lesson, LessonGame, play_lessons
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from simcore.inputs.errors import notices
from simcore.jit.records import Array
from simcore.jit.streams import luck_key
from simcore.run import runner
from simcore.run.budget import Budget
from simcore.run.tally import GAMES, Plan, Setup
from simcore.words import listed

_SLOPES = [Lesson.column("slope", weight) for weight in range(len(NAMES))]
_DIRECTIONS = [Lesson.column("direction", weight) for weight in range(len(NAMES))]
_DECIMALS = 3
_LEAST_BATCH = 2500  # games to a step: with fewer, a step is mostly noise


@dataclass(frozen=True)
class Course:
    """How to learn. Each pair is the value at the first step and at the last."""

    most_steps: int
    rate: tuple[float, float]
    stride: tuple[float, float]  # the most that a step may change a game's play (Kullback-Leibler)
    mixing: tuple[float, float]  # the pull towards playing at random
    impatience: float = 0.0  # what the pupil would give, in fair shares, for a game to be a round shorter
    memory: float = 0.93  # how much a choice answers for each further round (the λ of advantage estimation)
    averaged: float = 0.5  # the share of the last steps whose weights are averaged


@dataclass(frozen=True)
class Classroom:
    """A table to learn at: in every seat, as the Captain among `opponent`s, or in every seat but an `intruder`'s."""

    players: int
    opponent: Player | None = None
    share: float = 1.0  # of the games
    intruder: Player | None = None

    @property
    def learners(self) -> int:
        return 1 if self.opponent else self.players - bool(self.intruder)


def train(
    pupil: Player, rooms: Sequence[Classroom], variant: Variant, budget: Budget, course: Course, stage: str
) -> Player:
    """The pupil, with new weights for the player counts of these tables. `stage` keys the games' luck."""
    counts, games = tuple(dict.fromkeys(room.players for room in rooms)), budget.games or 0
    steps = max(1, min(course.most_steps, games // _LEAST_BATCH))
    shares = np.array([room.share for room in rooms]) / sum(room.share for room in rooms)
    weights, together, late = pupil.weights_for(counts[0]), np.zeros((len(NAMES),) * 2), []
    for step in range(steps):
        budget.progress(games * step // steps, games)
        so_far, slope, seen = pupil.with_weights(weights, counts), np.zeros_like(weights), np.zeros_like(together)
        for place, (room, share) in enumerate(zip(rooms, shares, strict=True)):
            lesson = budget.aside(max(1, round(games * share / steps)))
            key = luck_key(budget.seed, ("training", stage, step, place, room.players))
            slope += share * _slope(_setup(so_far, room, variant, course), key, lesson) / room.learners
            seen += share * _fisher_matrix(_setup(so_far, room, variant, replace(course, memory=1.0)), key, lesson)
        together += (seen - together) * max(0.25, 1 / (step + 1))
        weights = weights + _step(weights, slope, together, course, step / max(1, steps - 1))
        weights = weights.round(2 * _DECIMALS)  # or the last digits of one computer's algebra would grow
        if step >= steps * (1 - course.averaged) - 1:
            late.append(weights)
    return pupil.with_weights(np.mean(late, axis=0).round(_DECIMALS), counts)


def _step(weights: Array, slope: Array, together: Array, course: Course, progress: float) -> Array:
    rate, stride, mixing = (a * (b / a) ** progress for a, b in (course.rate, course.stride, course.mixing))
    steadied = together + np.diag(0.01 * np.diag(together) + 0.003)
    step = rate * (np.linalg.solve(steadied, slope) - mixing * weights)
    change = step @ steadied @ step / 2
    return np.asarray(step * min(1.0, np.sqrt(stride / max(change, 1e-12))))


def _slope(setup: Setup, key: int, budget: Budget) -> Array:
    """How the learners' rewards grow with each weight."""
    return _means(setup, key, _plans()[0], budget) / GRAIN


def _fisher_matrix(setup: Setup, key: int, budget: Budget) -> Array:
    """How much each weight, and each two together, change the play. It is dear, and need not be precise."""
    few = replace(budget, games=max(50, (budget.games or 0) // 12))
    lower = np.zeros((len(NAMES),) * 2)
    lower[np.tril_indices(len(NAMES))] = _means(setup, key, _plans()[1], few) / GRAIN**2
    return np.asarray(lower + np.tril(lower, -1).T)


@functools.cache
def _plans() -> tuple[Plan, Plan]:
    sums, products = itertools.product(_SLOPES, [GAMES]), itertools.combinations_with_replacement(_DIRECTIONS, 2)
    return Plan((), (), 1, sums), Plan((), (), 1, products)


def _means(setup: Setup, key: int, plan: Plan, budget: Budget) -> Array:
    (tally,), interrupted = runner.run([runner.Job(lambda: [setup], plan, key)], budget)
    if interrupted:
        raise KeyboardInterrupt
    return np.asarray(np.array(tally.sums, float) / tally.games)


def _setup(pupil: Player, room: Classroom, variant: Variant, course: Course) -> Setup:
    game = LessonGame.new()
    game.memory, game.impatience, game.has_intruder = course.memory, course.impatience, bool(room.intruder)
    others = [room.opponent or room.intruder or pupil] * (room.players - room.learners)
    Seating((*[pupil] * room.learners, *others)).pack(game, variant)
    for seat in range(room.learners):
        game.bots[seat].is_learning = True
    return Setup(play_lessons, game, Lesson)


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


@dataclass(frozen=True)
class Trainer:
    retrain: bool = False
    budget: Budget = field(default_factory=Budget)
    _trained: dict[Any, Player] = field(default_factory=dict, compare=False, repr=False)

    def bot(self, name: str | Player, variant: Variant, players: int) -> Player:
        """With `retrain`, the bot that it is based on first practises these rules against itself."""
        player = find_bot(name)
        if not self.retrain or player.is_yardstick:
            return player
        key = (player.root, _rules(variant), band_of(players))
        if key not in self._trained:
            notices.info(f"Training {player.root.name} for {listed(band_of(players), 'or')} players.")
            self._trained[key] = self_play(player.root, variant, self._lessons, [band_of(players)])
        return player.rooted_in(self._trained[key])

    def seated(self, seating: Seating, variant: Variant) -> Seating:
        return replace(seating, seated=tuple(self.bot(player, variant, seating.players) for player in seating.seated))

    def adapted(self, player: Player, among: Player, variant: Variant, players: int) -> Player:
        """With `retrain`, the player first practises against that table."""
        if not self.retrain or player.is_yardstick:
            return player
        key = (player, among, _rules(variant), players)
        if key not in self._trained:
            self._trained[key] = best_reply(player, among, variant, self._lessons, [players])
        return self._trained[key]

    def caveats(
        self, names: Iterable[str | Player], variant: Variant, also_without_specials: bool = False
    ) -> list[str]:
        """What a reader must know of these bots to trust a finding."""
        trained = [player for player in map(find_bot, dict.fromkeys(names)) if not player.is_yardstick]
        if self.retrain and trained:
            sentences = [
                "The bots were trained anew for these rules, and judged on other games than they learnt from. That "
                "changes their play even under the rulebook's rules, so compare only with other runs under --retrain."
            ]
        else:
            sentences = list(_what_was_learnt(trained, variant, also_without_specials))
        if any(player.root == find_bot(DEFAULT_BOT) for player in trained):
            sentences.append(f"The {DEFAULT_BOT} bots can be outplayed, and stronger players may find other results.")
        return sentences

    def as_json(self, bots: Iterable[Player]) -> dict[str, Any]:
        return {"retrain": self.retrain, **bot_files(bots)}

    @property
    def _lessons(self) -> Budget:
        return replace(self.budget, games=REFRESHER_GAMES, precision=None)


def _what_was_learnt(trained: Sequence[Player], variant: Variant, also_without_specials: bool) -> Iterator[str]:
    """The bundled bots learnt the rulebook. A file with weights of its own does not record its rules."""
    roots = (find_bot(DEFAULT_BOT), second_opinion())
    if bundled := listed(player.name for player in trained if player.root in roots):
        if _rules(variant) != _rules(Variant.rulebook()):
            yield (
                f"The {bundled} bots learnt the rulebook's game, not this one. "
                "Add --retrain to let them learn your changes."
            )
        elif also_without_specials:
            yield f"The {bundled} bots learnt to play with SPECIALs, not without. Add --retrain to let them learn both."
    if own := listed(player.name for player in trained if player.root not in roots):
        yield f"It is not known which rules {own} learnt."


def _rules(variant: Variant) -> tuple[Any, ...]:
    return tuple((name, variant.settings[name]) for name in variant.settings.declared)
