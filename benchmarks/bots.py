"""How strong `expert` is, and how far its verdicts can be trusted, in fair shares. Run by `make bench-bots`.

It takes some hours, and goes on where it was stopped. Name some parts to run only those:
`python benchmarks/bots.py ladder speed`. The parts `replies` and `seeds` rewrite the record that answers warn by.
"""

import hashlib
import json
import os
import statistics
import subprocess
import sys
from dataclasses import replace
from functools import partial

import numpy as np

from against_c import our_speed
from bentosim.bots.catalogue import EXPERT, LIMITS, NAMES, find_bot
from bentosim.bots.player import PLAYER_COUNTS
from bentosim.setup.seating import Seating
from bentosim.setup.variant import Variant
from bentosim.studies.characters.study import Characters
from bentosim.studies.run import Run
from bentosim.training.curriculum import Curriculum
from bentosim.training.league import STAGES, train_expert
from bentosim.training.networks import Classroom, Course, by_itself
from bentosim.training.optimiser import Optimiser
from bentosim.training.practice import PRACTICE, practised
from bentosim.training.trainer import Trainer
from examiner import best_reply, kept, weights_of
from simcore.inputs.settings import split_assignment
from simcore.run.budget import Budget
from timing import ROOT, Ratio, by_turns, heading

RULEBOOK, BOT = Variant.rulebook(), find_bot(EXPERT)
FRESH_LUCK, AGREEMENT = 102, 0.15
REPLY_TARGETS = {3: 1.4, 5: 1.12, 8: 1.12}
# As the last stage of expert's own training.
LONG_TRAINING = Course(500_000, batch=1024, rate=(0.0006, 0.0001), variety=(0.005, 0.0015), averaged=0.2)

# With the player count. Training never drew the first thirteen; it drew games like the rest, which get no practice.
VARIANTS = {
    "nami.grabs=7": 7,
    "brook.grabs=7": 5,
    "nami.tokens_per_grab=6": 5,
    "brook.meals=3": 5,
    "usopp.piles_per_eater=3": 4,
    "zoro.steal_hands=5": 3,
    "robin.piles_from_leader=3": 6,
    "brook.points=12": 5,
    "chopper.meals_per_attacker=4": 8,
    "jinbe.piles_per_attacker=3": 5,
    "sanji.tracker_steps=-5": 4,
    "franky.sleep=2 franky.swap_piles=yes franky.keeps_plate=yes": 8,
    "usopp.grabs=3 *.grabs=3": 5,
    "nami.grabs=4": 7,
    "brook.sleep=2": 5,
    "brook.piles_from_leader=2": 5,
}


class AsTheyAre(Trainer):
    def bot(self, name, variant, players):
        return find_bot(name)


def alone_among(bot, among, players, games):
    """One bot's wins, in each seat in turn."""
    shares = []
    for seat in range(players):
        table = Run(Seating(tuple(find_bot(bot if each == seat else among) for each in range(players))))
        ((sample,),) = table.sample([RULEBOOK], Budget(games // players, seed=FRESH_LUCK + seat)).samples
        shares.append(sample[f"win_rate.seat{seat}"].value * players)
    return statistics.fmean(shares)


def characters(weights, variant, players, games=40_000):
    """Each character's wins at a table of `expert` with these weights."""
    study = Characters([players], [replace(BOT, network=weights.tobytes())], trainer=AsTheyAre())
    ((sample,),) = study.sample([variant], Budget(games, seed=FRESH_LUCK)).samples
    return {name: sample[f"win_rate.{name}"].value * players for name in variant.characters}


def gap(label, ours, theirs):
    return Ratio(label, abs(ours - theirs), most=AGREEMENT, sides=(ours, theirs))


def widest_gaps(other):
    for players in REPLY_TARGETS:
        ours, theirs = (characters(each, RULEBOOK, players) for each in (weights_of(BOT), other))
        name = max(ours, key=lambda name: abs(ours[name] - theirs[name]))
        yield gap(f"{players} players, widest for {name}", ours[name], theirs[name])


def examiner():
    heading("The examiner among skilled", "fresh", "gentle")
    for players, least in {5: 1.7, 3: 2.3}.items():
        shares = tuple(best_reply(find_bot("skilled"), players, start) for start in ("fresh", "gentle"))
        yield Ratio(f"{players} players", max(shares), least=least, sides=shares)


def replies():
    heading("The best reply to a table of expert", "bold", "gentle")
    ratios = []
    for players, most in REPLY_TARGETS.items():
        fresh, warm, gentle = (best_reply(BOT, players, start) for start in ("fresh", "warm", "gentle"))
        shares = max(fresh, warm), gentle
        ratios.append(Ratio(f"{players} players", max(shares), most=most, sides=shares))
    return recorded("best_reply", ratios)


def recorded(measure, ratios):
    """For the answers, which warn of a table that misses its target."""
    tables = [
        {"players": players, "found": round(each.value, 2), "target": each.most}
        for players, each in zip(REPLY_TARGETS, ratios, strict=True)
    ]
    LIMITS.write_text(json.dumps(json.loads(LIMITS.read_bytes()) | {measure: tables}, indent=2) + "\n", "utf-8")
    return ratios


def ladder():
    heading("Among other bots", "expert", "skilled")
    for players in PLAYER_COUNTS:
        yield Ratio(
            f"{players} players, expert among skilled", alone_among(EXPERT, "skilled", players, 20_000), least=1.1
        )
        ours, theirs = (alone_among(bot, "greedy", players, 40_000) for bot in (EXPERT, "skilled"))
        yield Ratio(f"{players} players, among greedy", ours / theirs, least=1, sides=(ours, theirs))
        # A glimpse finds the best, which is then measured on other games.
        best = max(
            (name for name in NAMES if name != EXPERT),
            key=partial(alone_among, among=EXPERT, players=players, games=3000),
        )
        yield Ratio(f"{players} players, {best} among expert", alone_among(best, EXPERT, players, 20_000), most=1.05)


def seeds():
    heading("Two trainings", "seed 1", "seed 2")
    checkpoint = ROOT / "build" / "expert-seed-2.npz"
    second = kept(partial(train_expert, checkpoint, seed=2, told=lambda *_: None), STAGES, Curriculum.broad())
    checkpoint.unlink(missing_ok=True)
    return recorded("second_training", list(widest_gaps(second)))


def idle_practice():
    heading("Practice under unchanged rules", "before", "after")
    printed = replace(Curriculum.of(RULEBOOK), edits={0: 4, 1: 1, 3: 1})
    yield from widest_gaps(np.frombuffer(practised(printed, 1, Budget()), np.float32))


def variants():
    heading("The changed character", "default", "long")
    for changes, players in VARIANTS.items():
        variant, name = RULEBOOK.changed(map(split_assignment, changes.split())), changes.partition(".")[0]
        trained = weights_of(Trainer().bot(EXPERT, variant, players)), _long_training(variant, players, name)
        yield gap(
            f"{changes[:28]}, {players} players",
            *(characters(each, variant, players, 25_000)[name] for each in trained),
        )


def _long_training(variant, players, name):
    alone = Curriculum.of(variant, [players])
    curriculum = replace(alone, favoured=(alone.cast[variant.characters.index(name)],))

    def train():
        learner = Optimiser.starting_from(weights_of(BOT))
        Classroom(None).teach(learner, LONG_TRAINING, curriculum, by_itself(BOT), "long training")
        return learner.average

    return kept(train, LONG_TRAINING, curriculum, BOT.network)


def digits():
    """A hash of a short practice, and of games that it then plays."""
    learner = Optimiser.starting_from(weights_of(BOT))
    Classroom(None).teach(learner, replace(PRACTICE, games=5000), Curriculum.broad(), by_itself(BOT), "digits")
    shares = [characters(learner.average, RULEBOOK, players, 500) for players in REPLY_TARGETS]
    return hashlib.sha256(learner.average.tobytes() + repr(shares).encode()).hexdigest()


def processors():
    """This processor's own vector instructions, against the plainest of its family."""
    heading("Digits that differ on another processor", "", "")
    plainest = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    command = [sys.executable, "-c", "import bots; print(bots.digits())"]
    theirs = subprocess.check_output(command, cwd=ROOT / "benchmarks", env=plainest, text=True).strip()
    yield Ratio("a practice, and its games", float(digits() != theirs), most=0)


def speed():
    heading("Games a second, one thread", "expert", "skilled")
    for players in REPLY_TARGETS:
        ours, theirs = (Run(Seating.of(RULEBOOK, players, bot=bot)) for bot in (EXPERT, "skilled"))
        speeds = partial(our_speed, ours, RULEBOOK, 3000), partial(our_speed, theirs, RULEBOOK, 20_000)
        yield by_turns(f"{players} players", *speeds, least=0.1)


PARTS = {part.__name__: part for part in (speed, processors, ladder, examiner, replies, idle_practice, variants, seeds)}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part called {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    ratios = [ratio for name in names or PARTS for ratio in PARTS[name]()]
    sys.exit("\n".join(f"Missed: {each.label}, at {each.value:.3g}." for each in ratios if each.is_missed) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
