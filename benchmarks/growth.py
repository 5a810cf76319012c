"""How time and memory grow with the games and with the fighters."""

import math
import random
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import bentosim.setup.variant
import islandsim.content.variant
from bentosim.setup.seating import Seating
from bentosim.studies.run import Run
from islandsim.studies.fight.study import Fight
from simcore.run.budget import Budget
from timing import SIMULATE, Ratio, by_turns, cpu_seconds, heading

FEW_FIGHTERS = 15
# A child inherits its parent's peak, so the command is started by a small process.
_WATCH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""


def seconds_and_megabytes(*command):
    printed = subprocess.check_output([sys.executable, "-c", _WATCH, *SIMULATE, *map(str, command), "--json"])
    return tuple(map(float, printed.split()))


def mean_seconds(study, variant, games, runs):
    """The shorter run is repeated, so that the machine's moods weigh on both sides alike."""
    return statistics.mean(cpu_seconds(study.sample, [variant], Budget(games, threads=1)) for _ in range(runs))


def with_the_games():
    bento, island = bentosim.setup.variant.Variant.rulebook(), islandsim.content.variant.Variant.read()
    studies = {
        "bento run --bots greedy": (Run(Seating.of(bento, bot="greedy")), bento, 100_000),
        "island fight Crocodile Bentham": (Fight("Crocodile", "Bentham"), island, 1_000_000),
    }
    heading("Ten times the games, seconds", "more", "fewer")
    for command, (study, variant, games) in studies.items():
        timed = partial(mean_seconds, study, variant)
        yield by_turns(command, partial(timed, 10 * games, runs=1), partial(timed, games, runs=10), most=10.5)
    heading("Ten times the games, peak MB", "more", "fewer")
    for command, (_, _, games) in studies.items():
        _, more, fewer = (seconds_and_megabytes(*command.split(), "-n", each)[1] for each in (1, 10 * games, games))
        yield Ratio(command, more / fewer, most=1.02, sides=(more, fewer))


def roster_of(count, folder):
    luck, path = random.Random(1), Path(folder, f"{count}.csv")
    rows = [
        f"Fighter {number},{luck.randint(5, 20)},{luck.randint(3, 7)},5,{luck.randint(8, 22)},3 damage on 4+"
        for number in range(count)
    ]
    path.write_text("\n".join(["name,initiative,attack,defence,energies,ability 1", *rows]), encoding="utf-8")
    return path


def with_the_fighters():
    counts = 2, 2, FEW_FIGHTERS, 10 * FEW_FIGHTERS
    with tempfile.TemporaryDirectory() as folder:
        command = "island", "matchups", "--threads", 1, "--roster"
        _, fixed, fewer, more = (seconds_and_megabytes(*command, roster_of(count, folder)) for count in counts)
    pairs = math.comb(counts[-1], 2) / math.comb(counts[-2], 2)
    heading(f"Ten times the fighters: {pairs:.0f} times the pairs", "more", "fewer")
    for place, what in enumerate(("seconds", "peak MB")):
        sides = more[place], fewer[place]
        yield Ratio(f"island matchups, {what}", sides[0] / sides[1], most=pairs, sides=sides)
    print(f"Of that, {fixed[0]:.1f} seconds and {fixed[1]:.0f} MB are the cost of starting.")


def ratios():
    yield from with_the_games()
    yield from with_the_fighters()
