"""Logs of playtests that bots played, in both shapes. Run this file to make `examples/playtests.csv` again."""

import csv
import random
import tempfile
from pathlib import Path
from typing import NamedTuple

from bentosim.bots.catalogue import LADDER, find_bot
from bentosim.kernel.state import ENDINGS, Outcome
from bentosim.logs.evidence import Evidence
from bentosim.logs.log import Log
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.training.trainer import Trainer
from simcore.jit.streams import luck_key
from simcore.run.budget import Budget
from simcore.run.tally import copy_of

RULEBOOK = Variant.rulebook()
PACE = {3: 25, 4: 30, 5: 36, 6: 40}  # the true seconds for a round


class Played(NamedTuple):
    line_up: list[str]
    scores: list[int]
    rounds: int
    seconds: int
    ending: str


def evening(bot, seed, games=24, counts=(3, 4, 5), variant=RULEBOOK, line_ups=None):
    """Each game's pace is up to 30% off the true one."""
    luck, played = random.Random(seed), []
    for number in range(games):
        line_up = luck.choice(line_ups) if line_ups else luck.sample(variant.characters, luck.choice(counts))
        setup, outcomes = Seating.of(variant, None, line_up, bot).setup(variant), Outcome.array(1)
        setup.kernel(copy_of(setup.packed), luck_key(seed, ("people", number)), 0, outcomes)
        [outcome], players = outcomes, len(line_up)
        seconds = round(outcome["rounds"] * PACE[players] * luck.uniform(0.7, 1.3))
        scores, ending = outcome["scores"][:players].tolist(), ENDINGS[outcome["ended_by"].argmax()]
        played.append(Played([name.title() for name in line_up], scores, int(outcome["rounds"]), seconds, ending))
    return played


def by_game(played):
    yield ["game", "characters", "scores", "rounds", "minutes", "ended"]
    for number, game in enumerate(played, 1):
        yield [number, " / ".join(game.line_up), " / ".join(map(str, game.scores)), *_whole_game(game)]


def by_player(played):
    yield ["Game", "Character", "Score", "Rounds", "Duration", "How it ended"]
    for number, game in enumerate(played, 1):
        for seat, row in enumerate(zip(game.line_up, game.scores, strict=True)):
            yield [number, *row, *(["", "", ""] if seat else _whole_game(game))]


def _whole_game(game):
    return [game.rounds, f"{game.seconds // 60}:{game.seconds % 60:02}", game.ending]


def saved(rows, path):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    return Path(path)


def evidence_of(rows, bots=LADDER, twins=100):
    with tempfile.TemporaryDirectory() as folder:
        log = Log.read(saved(rows, Path(folder, "log.csv")), [], RULEBOOK)
    return Evidence.of(log, list(map(find_bot, bots)), Trainer(), Budget(twins))


if __name__ == "__main__":
    headings, *rows = by_game(evening("casual", seed=1))
    rows = [[*headings, "notes"], *([*row, "played by bots, not people"] for row in rows)]
    saved(rows, Path(__file__).parents[2] / "examples" / "playtests.csv")
