"""Abilities that are more than plain: the speed of their fights, what careful play gains, and the time to compile."""

import os
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from against_c import our_speed
from islandsim.content.conditions import Conditions
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.fights.match import FightRow, Match, play_fights
from islandsim.studies.fight.study import Fight
from timing import ROOT, Ratio, by_turns, heading

TIMED = [
    "roll 2 more dice when below half energies",
    "add 1 to dice against South",
    "reroll misses",
    "6s explode",
    "2 extra damage on doubles",
    "double damage in round 1",
    "take half damage",
    "save on 5+",
    "at the end of each round, heal 1",
    "once per fight, when you hit, poison 1",
    "when hurt, deal 1 damage",
    "when you miss, roll 2 more dice on your next attack",
    "3 times per fight, reroll any",
    "reroll all or enemy rerolls any",
]
CHOICES = [
    "once per fight, reroll any",
    "once per fight, reroll all",
    "3 times per fight, reroll misses",
    "once per fight, double damage",
    "once per fight, take no damage",
    "2 times per fight, take half damage",
    "2 times per fight, enemy rerolls 2 dice",
    "once per fight, roll 3 more dice",
    "once per fight, at the start of your turn, heal 6",
    "once per fight, when hurt, gain 2 defence for 2 rounds",
    "once per fight, when you hit, poison 1",
    "start with 3 tokens. once per round, pay 1 token to turn 1 die to 6",
    "start with 2 tokens. pay 1 token to take 1 less damage. pay 1 token to double damage",
    "when hurt, gain 1 token. pay 2 tokens to reroll any",
    "at the start of your turn, heal 1 or deal 2 damage",
    "at the start of your turn, deal 1 damage or heal 3",
    "reroll all or enemy rerolls any",
    "1 extra damage or take half damage",
]
CARDS = [
    "double damage",
    "reroll misses",
    "take no damage",
    "enemy rerolls any",
    "play at the end of your turn: heal 5",
    "roll 1 more die for 2 rounds",
    "poison 1",
    "6 damage and enemy skips an attack",
    "4 damage and poison 1",
]
# A's initiative, against 10; and the dice, the energies and the second ability of both fighters.
BUILDS = [
    (first, *rest) for first in (9, 11) for rest in ((4, 12, ""), (5, 20, "3 damage on 5+"), (6, 18, "3 damage on 4+"))
]
FIGHTS = 400_000

BEFORE_SCRIPTS = "02da1d1"  # the last commit whose fights had only plain abilities
_COMPILE = """
import time
from islandsim.content.packing import Combatant
from islandsim.content.variant import Variant
from islandsim.fights.match import FightRow, Match, play_fights
match, started = Variant.read().packer.match([Combatant("Garp")] * 2, Match), time.process_time()
play_fights(match, 1, 0, FightRow.array(1))
print(time.process_time() - started)
"""


def variant_with(build, ability="", card="flee", fewer_dice=0):
    initiative, dice, energies, other = build
    with tempfile.TemporaryDirectory() as folder:
        roster, decks = Path(folder, "roster.csv"), Path(folder, "decks.csv")
        roster.write_text(
            "name,crew,initiative,attack,defence,energies,ability 1,ability 2\n"
            f'A,North,{initiative},{dice - fewer_dice},4,{energies},"{ability}",{other}\n'
            f"B,South,10,{dice},4,{energies},,{other}\n"
        )
        decks.write_text(f'name,deck,count,effect\nIt,attack,0,"{card}"\n')
        return Variant.read(roster, decks)


def speeds():
    heading("Fights a second, against the same with none", "ability", "none")
    speed = partial(our_speed, Fight("A", "B", Conditions(cards="none")), games=FIGHTS)
    plain = partial(speed, variant_with(BUILDS[0], fewer_dice=1))
    for ability in TIMED:
        scripted = partial(speed, variant_with(BUILDS[0], ability, fewer_dice=1))
        yield by_turns(ability[:41], scripted, plain, turns=3, least=1 / 4)


def wins(variant, hand, card_play):
    rows = FightRow.array(FIGHTS // 4)
    play_fights(variant.packer.match([Combatant("A", hand, card_play), Combatant("B")], Match), 1, 0, rows)
    return 100 * rows["ends"][:, 0].mean()


def gains():
    """Each figure is within about 0.3 of a point."""
    heading("Points that careful gains on eager", "mean", "best")
    cases = [(each, (), {"ability": each}) for each in CHOICES]
    for label, hand, text in cases + [(f"card: {each}", ("It",), {"card": each}) for each in CARDS]:
        variants = [variant_with(build, **text) for build in BUILDS]
        gained = [wins(each, hand, "careful") - wins(each, hand, "eager") for each in variants]
        yield Ratio(f"{label[:35]}; worst", min(gained), least=-1, sides=(statistics.mean(gained), max(gained)))


def seconds_to_compile(checkout):
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"GRANDLINE_CACHE": cache, "PYTHONPATH": str(checkout)}
        return float(subprocess.check_output([sys.executable, "-c", _COMPILE], cwd=checkout, env=environment))


def compiling():
    heading("Compiling the fight, seconds", "now", BEFORE_SCRIPTS)
    with tempfile.TemporaryDirectory() as before:
        archive = subprocess.check_output(["git", "archive", BEFORE_SCRIPTS], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", before], input=archive, check=True)
        now, then = (partial(seconds_to_compile, each) for each in (ROOT, before))
        return by_turns("With scripts, against without", now, then, turns=2, most=1.2)


def ratios():
    yield from speeds()
    yield from gains()
    yield compiling()
