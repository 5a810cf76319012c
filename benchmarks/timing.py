"""Timing on a noisy machine: the two sides take turns, and a ratio is the median of the turns' ratios."""

import math
import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
TURNS = 7
SIMULATE = [str(Path(sys.executable).with_name("simulate"))]


@dataclass(frozen=True)
class Ratio:
    """Printed as it is made. It is on target from `least` to `most`."""

    label: str
    value: float
    least: float = 0.0
    most: float = math.inf
    sides: tuple[float, ...] = ()

    def __post_init__(self):
        sides = "".join(f"{side:>12,.0f}" if side >= 100 else f"{side:>12.2f}" for side in self.sides)
        target = f">= {self.least:.3g}" if self.least else f"<= {self.most:.3g}" * (self.most < math.inf)
        line = f"{self.label:<42}{sides:>24}{self.value:>8.3g}  {target}{'  MISSED' * self.is_missed}"
        print(line.rstrip(), flush=True)

    @property
    def is_missed(self):
        return not self.least <= self.value <= self.most


def heading(title, ours, theirs):
    print(f"\n{title:<42}{ours:>12}{theirs:>12}{'ratio':>8}  target")


def by_turns(label, ours, theirs, turns=TURNS, **target):
    """Each side is a function that gives one figure. Its first call, which may compile, is not counted."""
    ours(), theirs()
    figures = [(ours(), theirs()) for _ in range(turns)]
    sides = tuple(statistics.median(side) for side in zip(*figures, strict=True))
    return Ratio(label, statistics.median(a / b for a, b in figures), sides=sides, **target)


def cpu_seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def wall_seconds(work, *arguments, **keywords):
    started = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - started


def command_seconds(*command, **environment):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return wall_seconds(subprocess.run, command, env=os.environ | environment, check=True, **quiet)
