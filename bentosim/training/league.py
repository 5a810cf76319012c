"""How `expert` is made: self-play in seasons, among earlier selves, other bots, and networks trained to exploit it.

The exploiters are those of league training (Vinyals et al., 2019): plain self-play never meets the play that beats it.
"""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bentosim.bots.catalogue import find_bot
from bentosim.bots.player import Player
from bentosim.kernel.lessons import LEARNER
from bentosim.training.curriculum import BONUS_MET, POWERS_MET, RULES_MET, TRACKER_MET, Curriculum, Dice
from bentosim.training.networks import Classroom, Company, Course, Seat, alone_among
from bentosim.training.optimiser import Optimiser, novice
from simcore.atomic import write_atomically
from simcore.jit.records import Array

_EXPLOITERS_LIFE, _EXPLOITERS_MET = 4, 3  # in seasons: until it starts again from the learner; the latest so many
_EARLIER_SELF, _EXPLOITER = 1, 2  # places in the pool
_STEPS_WITH_A_RIVAL = 20


@dataclass(frozen=True)
class Stage:
    name: str
    seasons: int
    course: Course
    exploiting: Course  # before each season
    companies: Mapping[str, int]  # each with its share of the tables
    more_of: Mapping[int, int]  # player counts that get another share than usual


STAGES = (
    Stage(
        "league",
        16,
        Course(7_200_000, batch=512, rate=(0.0015, 0.0001), variety=(0.03, 0.006), averaged=0.05),
        Course(99_000, batch=512, rate=(0.001, 0.0004), variety=(0.015, 0.006), impatience=0.002),
        {"itself": 58, "earlier selves": 8, "an exploiter": 12, "greedy": 10, "skilled": 7, "anyone": 5},
        {},
    ),
    # Variety finds good moves, but then makes poor ones in every round, and three players play the most rounds.
    Stage(
        "finals",
        8,
        Course(2_400_000, batch=1024, rate=(0.0006, 0.0001), variety=(0.005, 0.0015), averaged=0.2),
        Course(90_000, batch=512, rate=(0.001, 0.0004), variety=(0.006, 0.002), impatience=0),
        {"itself": 53, "earlier selves": 5, "an exploiter": 26, "greedy": 7, "skilled": 5, "anyone": 4},
        {3: 10},
    ),
)


def _company(bot: Player, shares: Mapping[str, int]) -> Company:
    learner, earlier, exploiter = Seat(bot, LEARNER, learns=True), Seat(bot, _EARLIER_SELF), Seat(bot, _EXPLOITER)
    others = {name: Seat(find_bot(name)) for name in ("random", "greedy", "skilled")}
    anyone = [learner, learner, learner, earlier, *others.values()]

    def seats(dice: Dice, players: int) -> list[Seat]:
        choices = {"itself": [learner], "earlier selves": [learner, earlier], "anyone": anyone}
        company = dice.weighted(shares)
        if company == "an exploiter":
            return dice.shuffled([exploiter, *[learner] * (players - 1)])
        among = choices.get(company) or [others[company]]
        return dice.shuffled([learner, *(dice.pick(among) for _ in range(players - 1))])

    return seats


def train_expert(
    checkpoint: Path,
    seed: int,
    stages: Sequence[Stage] = STAGES,
    threads: int | None = None,
    told: Callable[[int, int], None] = print,
) -> Array:
    """The network's weights. It goes on from the last whole season in `checkpoint`, and says how many are over."""
    ranges = RULES_MET, POWERS_MET, BONUS_MET, TRACKER_MET
    bot, room, recipe = find_bot("expert"), Classroom(threads), repr((seed, stages, ranges))
    learner, selves, exploiters = Optimiser.starting_from(novice(seed)), [novice(seed)], [novice(seed)]
    if checkpoint.exists():
        with np.load(checkpoint) as kept:
            if kept["recipe"].item() != recipe:
                raise ValueError(f"{checkpoint} is of another training. Remove it to start again.")
            learner, selves, exploiters = Optimiser(*kept["learner"]), list(kept["selves"]), list(kept["exploiters"])
    broad, seasons = Curriculum.broad(), [(stage, nth) for stage in stages for nth in range(stage.seasons)]
    for stage, nth in seasons[len(selves) - 1 :]:
        if (last_season := len(selves) - 2) >= 0:
            start = exploiters[-1] if last_season % _EXPLOITERS_LIFE else selves[-1]
            luck = f"exploiter {seed} {last_season}"
            exploiters.append(_exploiter(room, bot, start, selves[-1], stage.exploiting, luck))
        curriculum = replace(broad, player_counts={**broad.player_counts, **stage.more_of})
        first, last = (stage.course.steps * each // stage.seasons for each in (nth, nth + 1))
        for step in range(first, last, _STEPS_WITH_A_RIVAL):
            dice = Dice("rivals", seed, step)
            room.seat_rival(_EARLIER_SELF, dice.pick(selves[len(selves) // 2 :]))
            room.seat_rival(_EXPLOITER, dice.pick(exploiters[-_EXPLOITERS_MET:]))
            steps = range(step, min(step + _STEPS_WITH_A_RIVAL, last))
            room.teach(learner, stage.course, curriculum, _company(bot, stage.companies), f"{stage.name} {seed}", steps)
        selves.append(learner.average.copy())
        stored, state = io.BytesIO(), np.array([learner.weights, learner.momentum, learner.average])
        np.savez(stored, recipe=recipe, learner=state, selves=selves, exploiters=exploiters)
        write_atomically(checkpoint, stored.getvalue())
        told(len(selves) - 1, len(seasons))
    return learner.average


def _exploiter(room: Classroom, bot: Player, start: Array, victim: Array, course: Course, luck: str) -> Array:
    """It spends most of its games at the smallest table, where there is most to find."""
    curriculum = replace(Curriculum.broad(), player_counts={3: 4, 4: 1, 5: 2, 8: 1}, edits={0: 3, 2: 1})
    exploiter = Optimiser.starting_from(start)
    room.seat_rival(_EARLIER_SELF, victim)
    room.teach(exploiter, course, curriculum, alone_among(bot, Seat(bot, _EARLIER_SELF)), luck)
    return exploiter.average
