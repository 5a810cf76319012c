"""Story mode and Battle Crews: games a second on one thread, where the time goes, and how long the commands take.

A compiled game cannot be timed from within. So its fights are timed apart, between pairs taken from real games, and
the players' thinking is what sensible players need beyond random ones, once the fights of both are taken out.
"""

import os
import tempfile
from dataclasses import replace

import numpy as np

from islandsim.content.game_packing import Players
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.modes.fights import pair_up
from islandsim.studies.battle.study import Battle
from islandsim.studies.story.study import Story
from simcore.jit.decorators import kernel
from simcore.run.budget import Budget
from simcore.run.tally import plan_for, play_chunk
from timing import SIMULATE, Ratio, command_seconds, cpu_seconds, heading

TURNS = 5
GAMES = {Story: 10_000, Battle: 3000}
PAIRS, REPEATS = 200, 1000
RANDOM = Players("random", "random")


@kernel
def pair_up_all(game, pairs, times):
    for _ in range(times):
        for pair in range(len(pairs)):
            pair_up(game, (pairs[pair, 0], pairs[pair, 1]))


def least_seconds(work, *arguments):
    """The parts are told apart by subtracting, so each is timed at its least disturbed."""
    return min(cpu_seconds(work, *arguments) for _ in range(TURNS))


def last_fights(setup, variant):
    """Of some games: the same two fighters, unhurt, and with cards newly dealt."""
    combatants = [Combatant(name, hand=None) for name in list(variant.fighters)[:2]]
    matches, row = Match.array(PAIRS), setup.row.array(1)
    for game in range(PAIRS):
        setup.kernel(setup.packed, 1, game, row)
        matches[game] = variant.packer.match(combatants, Match)
        matches["pairing"]["fighters"][game] = setup.packed["pairing"]["fighters"]
    return matches


def numbers_of(matches, game):
    """Of each match's fighters, in the game's cast."""
    numbers = {fighter["forms"][0].tobytes(): number for number, fighter in enumerate(game["pieces"]["fighters"])}
    return np.array([[numbers[each["forms"][0].tobytes()] for each in pair] for pair in matches["pairing"]["fighters"]])


def fight_all(matches, rows):
    for match in matches:
        play_fights(match, 1, 0, rows)


def play_all(setup, rows, games):
    for first in range(0, games, len(rows)):
        setup.kernel(setup.packed, 1, first, rows)


def kernel_seconds(setup, variant, games):
    """Of one game: the whole of it, its fights, and preparing their pairings."""
    rows = setup.row.array(PAIRS)
    whole = least_seconds(play_all, setup, rows, games) / games
    matches, count = last_fights(setup, variant), rows["fights"].mean()
    fight = least_seconds(fight_all, list(matches), FightRow.array(REPEATS))
    pairing = least_seconds(pair_up_all, setup.packed, numbers_of(matches, setup.packed), REPEATS)
    return whole, *(count * each / (PAIRS * REPEATS) for each in (fight, pairing))


def breakdown(kind, variant):
    study, games = kind(), GAMES[kind]
    cell = study.headline(variant)
    setup = study.setup(cell, variant)
    whole, fights, pairings = kernel_seconds(setup, variant, games)
    unthinking, *its_fights = kernel_seconds(kind(playing=RANDOM).setup(cell, variant), variant, games)
    board = unthinking - sum(its_fights)
    unplayed, plan = replace(setup, kernel=lambda *_: None), plan_for(cell.metrics, cell.histograms, 1)
    parts = {
        "the fights": fights,
        "preparing their pairings": pairings,
        "the board, cards and scoring": board,
        "the sensible players' thinking": whole - fights - pairings - board,
        "the statistics": least_seconds(play_chunk, [unplayed], plan, 1, 0, games) / games,
    }
    speed = games / least_seconds(study.play, [cell], [variant], Budget(games, threads=1))
    shares = {f"  {part}": f"{each / sum(parts.values()):z.0%}" for part, each in parts.items()}
    return {"Games a second": f"{speed:,.0f}", **shares}


def default_run(command):
    """Its processor seconds, after a short run that leaves its kernels compiled."""
    with tempfile.TemporaryDirectory() as folder:
        asked = *SIMULATE, *command.split(), "--out", folder
        command_seconds(*asked, "-n", "100")
        before = os.times()
        command_seconds(*asked)
    return os.times().children_user + os.times().children_system - before.children_user - before.children_system


def ratios():
    story, battle = (breakdown(kind, Variant.read()) for kind in GAMES)
    print(f"\n{'Whole games, 4 players':<42}{'story':>12}{'crews':>12}")
    for line in story:
        print(f"{line:<42}{story[line]:>12}{battle[line]:>12}", flush=True)
    heading("Default runs, processor seconds", "the mode", "the two")
    allowed = default_run("island matchups") + default_run("bento tracker")
    for command in ("island story", "island crews"):
        taken = default_run(command)
        yield Ratio(f"{command}, against matchups + tracker", taken / allowed, most=1, sides=(taken, allowed))
