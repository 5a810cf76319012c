"""Grandline against hand-tuned C on one thread, its memory as the games grow, and its exact odds. Run by `make bench`.

It times the public studies with all their statistics. Machines are noisy, so the two sides take turns, and each figure
is the median of the ratios of processor time.
"""

import json
import os
import platform
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import bentosim.variant
import exact_odds
import islandsim.variant
from bentosim.characters import STRAW_HATS
from bentosim.seating import Seating
from bentosim.studies.run import Run
from islandsim.conditions import Conditions
from islandsim.studies.fight import Fight
from simcore.budget import Budget

ROOT = Path(__file__).parent.parent
ROSTER = ROOT / "examples" / "roster.csv"
TURNS = 5
FLOOR = 0.35

NINE = ",".join(STRAW_HATS)
BENTO_TABLES = [
    ("zoro,nami,usopp", "random", 100_000),
    ("sanji,chopper,robin,franky,brook", "greedy", 300_000),
    (NINE, "random", 100_000),
    (NINE, "greedy", 300_000),
]
FIGHTS = [("Aster", "Birch"), ("Cobalt", "Dune"), ("Aster", "Dune")]
FIGHT_COUNT = 5_000_000


def build(name, *flags):
    program = ROOT / "build" / name
    program.parent.mkdir(exist_ok=True)
    source = ROOT / "benchmarks" / "baselines" / f"{name}.c"
    try:
        subprocess.run([os.environ.get("CC", "gcc"), *flags, "-o", program, source, "-lm"], check=True)
    except FileNotFoundError as error:
        sys.exit(f"The baselines need a C compiler, and {error.filename} was not found. Name one with CC=...")
    return program


def race(label, study, games, baseline):
    """Prints both speeds, and gives ours as a ratio to the baseline's."""
    study(Budget(1000, threads=1))
    ours, theirs = [], []
    for _ in range(TURNS):
        started = time.process_time()
        study(Budget(games, threads=1))
        ours.append(games / (time.process_time() - started))
        theirs.append(games / json.loads(subprocess.check_output([*baseline, str(games), "1"]))["seconds"])
    ratio = statistics.median(a / b for a, b in zip(ours, theirs, strict=True))
    print(f"{label:<40}{statistics.median(ours):>14,.0f}{statistics.median(theirs):>14,.0f}{ratio:>8.2f}")
    return ratio


def bento_ratios():
    program, variant = build("bento_native", "-O3", "-march=native"), bentosim.variant.Variant.rulebook()
    for characters, bot, games in BENTO_TABLES:
        seating = Seating.of(variant, characters=characters.split(","), bot=bot)
        label = f"Bento Panic, {seating.players} {bot} bots"
        yield race(label, partial(Run(seating).run, variant), games, [program, characters, bot, "0", "1"])


def fight_ratios():
    program, variant = build("fight_native", "-O2"), islandsim.variant.Variant.read(ROSTER)
    for a, b in FIGHTS:
        study = Fight(a, b, Conditions(cards="none"))
        yield race(f"Fight without cards, {a} v {b}", partial(study.run, variant), FIGHT_COUNT, [program, ROSTER, a, b])


def peak_megabytes(*command):
    """Of one `simulate` command. It is started by a small process, since a child inherits its parent's peak."""
    report = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True); "
    report += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    peak = int(subprocess.check_output([sys.executable, "-c", report, sys.executable, "-m", "simcli", *command]))
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def memory_growth():
    print(f"\n{'Peak memory, MB':<40}{'-n 100k':>14}{'-n 10M':>14}{'ratio':>8}")
    for command in (["bento", "run", "--bots", "greedy"], ["island", "fight", "Crocodile", "Bentham"]):
        peak_megabytes(*command, "--json", "-n", "1")  # so that no compiling is measured
        few, many = (peak_megabytes(*command, "--json", "-n", games) for games in ("100k", "10M"))
        print(f"{' '.join(command):<40}{few:>14.0f}{many:>14.0f}{many / few:>8.2f}")
        yield many / few


def main():
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores\n")
    print(f"{'Games a second, one thread':<40}{'Grandline':>14}{'C':>14}{'ratio':>8}")
    slowest = min([*bento_ratios(), *fight_ratios()])
    growth = max(memory_growth())
    if shortfalls := list(exact_odds.shortfalls()):
        sys.exit("\n".join(shortfalls))
    if slowest < FLOOR:
        sys.exit(f"A ratio is below the floor of {FLOOR}.")
    if growth > 1.05:
        sys.exit("Memory grows with the number of games.")


if __name__ == "__main__":
    main()
