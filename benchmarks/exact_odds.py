"""Exact odds against icepool and against sampling, on one thread. Run by `make bench`, or alone."""

import math
import runpy
import statistics
import sys
from functools import partial

from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant
from islandsim.studies.fight.study import Fight
from islandsim.studies.matchups.study import Matchups
from islandsim.studies.pairs import WIN_RATES
from simcore.run.budget import Budget
from timing import ROOT, cpu_seconds

chance_to_win = runpy.run_path(ROOT / "tests/support/icepool_fight.py")["chance_to_win"]

TURNS = 3
FLOOR, WHOLE_FLOOR = 300, 50  # for the odds alone, and for the whole answer
EXACT, SAMPLED = Budget(exact=True, threads=1), Budget(precision=0.01, threads=1)
NO_CARDS = Conditions(cards="none")

# The first attacker comes first. For icepool: dice, the worth of each face against this enemy, and energies.
FIGHTS = [
    {"Crocodile": (4, [3, 0, 3, 1, 3, 1], 14), "Bentham": (3, [0, 0, 0, 3, 3, 3], 7)},
    {"Fujitora": (6, [3, 0, 3, 3, 3, 1], 16), "Mihawk": (6, [0, 0, 0, 3, 3, 3], 17)},
    {"Whitebeard": (7, [0, 0, 0, 3, 3, 3], 22), "Garp": (7, [0, 0, 0, 3, 3, 3], 20)},
]


def seconds(work, repeats=1):
    def repeated():
        for _ in range(repeats):
            work()

    return cpu_seconds(repeated) / repeats


def race(label, ours, theirs, repeats=1):
    """Prints both times, and gives how many times as fast ours is."""
    ours()
    turns = [(seconds(ours, repeats), seconds(theirs)) for _ in range(TURNS)]
    ratio = statistics.median(slow / quick for quick, slow in turns)
    quick, slow = (1000 * statistics.median(times) for times in zip(*turns, strict=True))
    print(f"{label:<40}{quick:>14,.2f}{slow:>14,.2f}{ratio:>8,.1f}")
    return ratio


def first_wins(variant, name, enemy):
    sample = Fight(name, enemy, NO_CARDS).sample([variant], EXACT).samples[0][0]
    return sample[WIN_RATES[sample.cell.labels["second"] == name].name].value


def against_icepool(variant):
    """Each of icepool's runs makes its own dice, so it reuses nothing; nor do ours."""
    print(f"\n{'Exact fight without cards, ms':<40}{'Grandline':>14}{'icepool':>14}{'ratio':>8}")
    for fight in FIGHTS:
        ours, theirs = partial(first_wins, variant, *fight), partial(chance_to_win, *fight.values())
        if not math.isclose(ours(), theirs(), rel_tol=1e-12):
            sys.exit(f"Grandline gives {ours()} and icepool {theirs()} for {' v '.join(fight)}.")
        yield race(" v ".join(fight), ours, theirs, repeats=200)


def whole_against_icepool(variant):
    """Ours has its reasons and its words too. The sheets were read before."""
    print(f"\n{'The same with its reasons, ms':<40}{'Grandline':>14}{'icepool':>14}{'ratio':>8}")
    for fight in FIGHTS:
        ours = partial(Fight(*fight, NO_CARDS).run, variant, EXACT)
        yield race(" v ".join(fight), ours, partial(chance_to_win, *fight.values()), repeats=20)


def against_sampling(variant):
    print(f"\n{'All bundled matchups, ms':<40}{'exact':>14}{'to ±1%':>14}{'ratio':>8}")
    sample = partial(Matchups(conditions=NO_CARDS).sample, [variant])
    sample(SAMPLED)
    return race("Without cards", partial(sample, EXACT), partial(sample, SAMPLED))


def time_dealt_cards(variant):
    Fight("Crocodile", "Bentham").sample([variant], EXACT)  # so that no compiling is measured
    for card_play in ("eager", "careful"):
        study = Matchups(conditions=Conditions(card_play=card_play), also_without_cards=False)
        taken = 1000 * seconds(partial(study.sample, [variant], EXACT))
        print(f"{f'Dealt cards, {card_play}':<40}{taken:>14,.0f}")


def shortfalls():
    variant = Variant.read()
    if min(against_icepool(variant)) < FLOOR:
        yield f"An exact fight is less than {FLOOR} times as fast as icepool's."
    if min(whole_against_icepool(variant)) < WHOLE_FLOOR:
        yield f"A whole exact fight is less than {WHOLE_FLOOR} times as fast as icepool's odds."
    if against_sampling(variant) < 1:
        yield "The exact matchups without cards are slower than sampling them."
    time_dealt_cards(variant)


if __name__ == "__main__":
    sys.exit("\n".join(shortfalls()) or None)
