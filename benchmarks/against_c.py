"""The studies' `sample`, which plays the games and sums their statistics, against hand-tuned C for the same games.

Ours is timed from the packing of the settings to the last sum. That leaves out starting, wording, writing files, and
the further fights with which `island fight` gives its reasons. The C side is the CPU time that it reports.
"""

import json
import os
import statistics
import subprocess
import sys
from functools import partial

import bentosim.setup.variant
import islandsim.content.variant
from bentosim.setup.pirates import STRAW_HATS
from bentosim.setup.seating import Seating
from bentosim.studies.run import Run
from islandsim.content.conditions import Conditions
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from simcore.run.budget import Budget
from simcore.run.pools import usable_cores
from timing import ROOT, Ratio, by_turns, cpu_seconds, heading, wall_seconds

ROSTER = ROOT / "examples" / "roster.csv"
NINE = ",".join(STRAW_HATS)
BENTO_TABLES = [
    ("zoro,nami,usopp", "random", 60_000),
    ("sanji,chopper,robin,franky,brook", "greedy", 200_000),
    (NINE, "random", 80_000),
    (NINE, "greedy", 200_000),
]
FIGHTS = [("Aster", "Birch"), ("Cobalt", "Dune"), ("Aster", "Dune")]
FIGHT_COUNT = 6_000_000


def build(name, *flags):
    program = ROOT / "build" / name
    program.parent.mkdir(exist_ok=True)
    source = ROOT / "benchmarks" / "baselines" / f"{name}.c"
    try:
        subprocess.run([os.environ.get("CC", "gcc"), *flags, "-o", program, source, "-lm"], check=True)
    except FileNotFoundError as error:
        sys.exit(f"The baselines need a C compiler, and {error.filename} was not found. Name one with CC=...")
    return program


def our_speed(study, variant, games):
    cells = len(study.cells(variant))
    return cells * games / cpu_seconds(study.sample, [variant], Budget(games, threads=1))


def c_speed(command, games):
    return games / json.loads(subprocess.check_output([*command, str(games), "1"]))["seconds"]


def our_gain(study, variant, games):
    """Each core gets as many games as one thread plays alone, as each C process does."""
    one, all_cores = (
        wall_seconds(study.sample, [variant], Budget(games * cores, threads=cores)) for cores in (1, usable_cores())
    )
    return usable_cores() * one / all_cores


def c_gain(command, games):
    def side_by_side(count):
        processes = [subprocess.Popen([*command, str(games), "1"], stdout=subprocess.DEVNULL) for _ in range(count)]
        for process in processes:
            process.wait()

    return usable_cores() * wall_seconds(side_by_side, 1) / wall_seconds(side_by_side, usable_cores())


def bento_races():
    program, variant = build("bento_native", "-O3", "-march=native"), bentosim.setup.variant.Variant.rulebook()
    for characters, bot, games in BENTO_TABLES:
        seating = Seating.of(variant, characters=characters.split(","), bot=bot)
        label = f"Bento Panic, {seating.players} {bot} bots"
        yield label, Run(seating), variant, [program, characters, bot, "0", "1"], games


def fight_races():
    program, variant = build("fight_native", "-O2"), islandsim.content.variant.Variant.read(ROSTER)
    for a, b in FIGHTS:
        study = Fight(a, b, Conditions(cards="none"))
        yield f"Fight without cards, {a} v {b}", study, variant, [program, ROSTER, a, b], FIGHT_COUNT


def race(races, ours, theirs, least):
    return [
        by_turns(label, partial(ours, study, variant, games), partial(theirs, command, games), least=least)
        for label, study, variant, command, games in races
    ]


def the_defaults():
    heading("The default players, games a second", "default", "plain")
    variant = bentosim.setup.variant.Variant.rulebook()
    skilled, greedy = (Run(Seating.of(variant, bot=bot)) for bot in ("skilled", "greedy"))
    speeds = partial(our_speed, skilled, variant, 20_000), partial(our_speed, greedy, variant, 150_000)
    yield by_turns("5 skilled bots, against greedy", *speeds, least=1 / 8)
    roster = islandsim.content.variant.Variant.read()
    dealt, none = (Matchups(Conditions(cards=cards), also_without_cards=False) for cards in ("dealt", "none"))
    speeds = partial(our_speed, dealt, roster, 10_000), partial(our_speed, none, roster, 40_000)
    yield by_turns("All pairs, careful cards against none", *speeds, turns=3, least=1 / 4)


def ratios():
    bento, fights = list(bento_races()), list(fight_races())
    heading("Games a second, one thread", "Grandline", "C")
    yield from (tables := race(bento, our_speed, c_speed, least=0.85))
    yield Ratio("Bento Panic, geometric mean", statistics.geometric_mean(each.value for each in tables), least=1)
    yield from (pairs := race(fights, our_speed, c_speed, least=0.85))
    yield Ratio("Fights, geometric mean", statistics.geometric_mean(each.value for each in pairs), least=1)
    heading(f"The gain from {usable_cores()} cores", "Grandline", "C")
    yield from race([bento[1], fights[0]], our_gain, c_gain, least=0.9)
    yield from the_defaults()
