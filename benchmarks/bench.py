"""Every speed and memory target, side by side. Run by `make bench`, which fails if one is missed.

Name some parts to run only those: `python benchmarks/bench.py against_c start_up`.
"""

import os
import platform
import sys

import abilities
import against_c
import against_release
import evening
import exact_odds
import growth
import start_up
import task_cost
import whole_games


def missed(ratios):
    return [f"Missed: {ratio.label}, at {ratio.value:.3g}." for ratio in ratios if ratio.is_missed]


PARTS = {
    "against_c": lambda: missed(against_c.ratios()),
    "abilities": lambda: missed(abilities.ratios()),
    "evening": lambda: missed(evening.ratios()),
    "growth": lambda: missed(growth.ratios()),
    "start_up": lambda: missed(start_up.ratios()),
    "exact_odds": exact_odds.shortfalls,
    "whole_games": lambda: missed(whole_games.ratios()),
    "task_cost": task_cost.show,
    "against_release": lambda: missed(against_release.ratios()),
}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part called {', '.join(unknown)}. Choose from {', '.join(PARTS)}.")
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    shortfalls = [each for name in names or PARTS for each in PARTS[name]() or ()]
    sys.exit("\n".join(["", *shortfalls]) if shortfalls else None)


if __name__ == "__main__":
    main(sys.argv[1:])
