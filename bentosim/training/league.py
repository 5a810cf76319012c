"""How `expert` is made: self-play in seasons, among earlier selves, other bots, and networks trained to exploit it.

The exploiters are those of league training (Vinyals et al., 2019): plain self-play never meets the play that beats it.
"""

import io
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from bentosim.bots.catalogue import find_bot
from bentosim.bots.player import Player
from bentosim.kernel.lessons import LEARNER
from bentosim.training.curriculum import Curriculum, Dice
from bentosim.training.networks import Classroom, Company, Course, Seat, alone_among
from bentosim.training.optimiser import Optimiser, novice
from simcore.atomic import write_atomically
from simcore.jit.records import Array

SEASONS, GAMES = 16, 7_200_000
_COURSE = Course(GAMES, batch=512, rate=(0.0015, 0.0001), variety=(0.03, 0.006), averaged=0.05)
_EXPLOITING = Course(0, batch=512, rate=(0.001, 0.0004), variety=(0.015, 0.006), impatience=0.002)
_EXPLOITERS_SHARE = 0.22  # of the games, played on top of them
_EXPLOITERS_LIFE, _EXPLOITERS_MET = 4, 3  # in seasons: until it starts again from the learner; the latest so many
_EARLIER_SELF, _EXPLOITER = 1, 2  # places in the pool
_STEPS_WITH_A_RIVAL = 20
_COMPANIES = {"itself": 58, "earlier selves": 8, "an exploiter": 12, "greedy": 10, "skilled": 7, "anyone": 5}


def _company(bot: Player) -> Company:
    learner, earlier, exploiter = Seat(bot, LEARNER, learns=True), Seat(bot, _EARLIER_SELF), Seat(bot, _EXPLOITER)
    others = {name: Seat(find_bot(name)) for name in ("random", "greedy", "skilled")}
    anyone = [learner, learner, learner, earlier, *others.values()]

    def seats(dice: Dice, players: int) -> list[Seat]:
        choices = {"itself": [learner], "earlier selves": [learner, earlier], "anyone": anyone}
        company = dice.weighted(_COMPANIES)
        if company == "an exploiter":
            return dice.shuffled([exploiter, *[learner] * (players - 1)])
        among = choices.get(company) or [others[company]]
        return dice.shuffled([learner, *(dice.pick(among) for _ in range(players - 1))])

    return seats


def train_expert(
    checkpoint: Path, seed: int, games: int = GAMES, threads: int | None = None, told: Callable[[int], None] = print
) -> Array:
    """The network's weights. It goes on from the last whole season in `checkpoint`, and says when each is over."""
    bot, course, room = find_bot("expert"), replace(_COURSE, games=games), Classroom(threads)
    learner, selves, exploiters = Optimiser.starting_from(novice(seed)), [novice(seed)], [novice(seed)]
    if checkpoint.exists():
        with np.load(checkpoint) as kept:
            if kept["recipe"].item() != repr((seed, course)):
                raise ValueError(f"{checkpoint} is of another training. Remove it, or name another file.")
            learner, selves, exploiters = Optimiser(*kept["learner"]), list(kept["selves"]), list(kept["exploiters"])
    curriculum, company = Curriculum.broad(), _company(bot)
    for season in range(len(selves) - 1, SEASONS):
        first, last = (course.steps * each // SEASONS for each in (season, season + 1))
        for step in range(first, last, _STEPS_WITH_A_RIVAL):
            dice = Dice("rivals", seed, step)
            room.seat_rival(_EARLIER_SELF, dice.pick(selves[len(selves) // 2 :]))
            room.seat_rival(_EXPLOITER, dice.pick(exploiters[-_EXPLOITERS_MET:]))
            steps = range(step, min(step + _STEPS_WITH_A_RIVAL, last))
            room.teach(learner, course, curriculum, company, f"league {seed}", steps)
        selves.append(learner.average.copy())
        if season < SEASONS - 1:
            start = exploiters[-1] if season % _EXPLOITERS_LIFE else selves[-1]
            exploiters.append(_exploiter(room, bot, start, selves[-1], games, f"exploiter {seed} {season}"))
        stored = io.BytesIO()
        state = np.array([learner.weights, learner.momentum, learner.average])
        np.savez(stored, recipe=repr((seed, course)), learner=state, selves=selves, exploiters=exploiters)
        write_atomically(checkpoint, stored.getvalue())
        told(season + 1)
    return learner.average


def _exploiter(room: Classroom, bot: Player, start: Array, victim: Array, games: int, luck: str) -> Array:
    """It spends most of its games at the smallest table, where there is most to find."""
    course = replace(_EXPLOITING, games=round(games * _EXPLOITERS_SHARE / SEASONS))
    curriculum = replace(Curriculum.broad(), player_counts={3: 4, 4: 1, 5: 2, 8: 1}, edits={0: 3, 2: 1})
    exploiter = Optimiser.starting_from(start)
    room.seat_rival(_EARLIER_SELF, victim)
    room.teach(exploiter, course, curriculum, alone_among(bot, Seat(bot, _EARLIER_SELF)), luck)
    return exploiter.average
