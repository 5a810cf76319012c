"""What a designer waits for, beside the last release, on the same machine and by turns."""

import contextlib
import os
import runpy
import subprocess
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from growth import roster_of
from islandsim.content.conditions import Conditions
from islandsim.content.variant import Variant
from islandsim.studies.matchups.study import Matchups
from simcore.run.budget import Budget
from timing import ROOT, Ratio, by_turns, heading, wall_seconds

RELEASE = "7847eb5"


@dataclass(frozen=True)
class Clone:
    """Of one commit, with its own `.venv` and its own kernels."""

    folder: Path

    @classmethod
    def of(cls, commit, folder):
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=folder, check=True)
        return cls(folder)

    def start(self, *command, cache="kernels"):
        environment = os.environ | {"GRANDLINE_CACHE": str(self.folder.with_name(f"{self.folder.name}-{cache}"))}
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):  # a designer sets neither
            environment.pop(name, None)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return psutil.Popen(list(map(str, command)), cwd=self.folder, env=environment, **quiet)

    def run(self, *command, **keywords):
        _succeed(self.start(*command, **keywords))

    def seconds(self, *command, **keywords):
        return wall_seconds(self.run, *command, **keywords)

    def simulate(self, line, **keywords):
        return self.seconds(".venv/bin/simulate", *line.split(), **keywords)

    def megabytes(self, line):
        """The most that the command and its helpers held together, of twenty readings a second."""
        process, peak = self.start(".venv/bin/simulate", *line.split()), 0
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.05)
        _succeed(process)
        return peak / 2**20


def _succeed(process):
    if status := process.wait():
        raise subprocess.CalledProcessError(status, process.args)


def once(label, measure, sides, most):
    """Too slow to repeat."""
    ours, theirs = map(measure, sides)
    return Ratio(label, ours / theirs, most=most, sides=(ours, theirs))


def waits(clones):
    heading("Seconds", "now", RELEASE)
    for label in ("make run, from a fresh clone", "make run, warm"):
        yield once(label, lambda clone: clone.seconds("make", "run"), clones, 0.5)
    for line in ("island matchups", "bento tracker"):
        yield once(f"the first {line}", partial(Clone.simulate, line=line, cache=line.split()[0]), clones, 0.6)
    small = "island fight Crocodile Bentham -n 1000"
    yield by_turns(
        "a small command, with files", *(partial(each.simulate, small) for each in clones), turns=3, most=0.7
    )
    for clone in clones:
        clone.run(".venv/bin/simulate", "island", "fight", "Crocodile", "Luffy (New World)", "--exact")  # compiles
        clone.simulate("island fight Crocodile Luffy --exact")
    yield once("all matchups, exact", partial(Clone.simulate, line="island matchups --exact --json"), clones, 0.4)


def large_rosters(clones, folder):
    few, many = (roster_of(count, folder) for count in (40, 400))
    heading("400 fighters", "now", "beside")
    line = f"island matchups -n 100 --roster {many}"
    yield once(f"matchups, peak MB, beside {RELEASE}", partial(Clone.megabytes, line=line), clones, 1 / 3)
    report = "report island --quick --roster {}".format
    yield once("a quick report, seconds, beside 40", clones[0].simulate, map(report, (many, few)), 15)


def the_tests(clones):
    heading("Seconds", "now", RELEASE)
    for clone in clones:
        clone.run("make", "test")
    yield once("make test, warm", lambda clone: clone.seconds("make", "test"), clones, 0.7)


def a_cluster():
    started = runpy.run_path(ROOT / "tests/support/local_cluster.py")["started"]
    sweep = partial(wall_seconds, Matchups(Conditions()).sample, [Variant.read()])
    heading("Many small cases, seconds", "cluster", "threads")
    with tempfile.TemporaryDirectory() as folder, started(Path(folder)) as cluster:
        cluster.add_workers(2)
        sides = (partial(sweep, Budget(10_000, **where)) for where in ({"scheduler": cluster.address}, {"threads": 2}))
        yield by_turns("all matchups, two of each", *sides, turns=3, most=1.5)


def ratios():
    """Of the last commit, not of the working tree."""
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    with tempfile.TemporaryDirectory() as folder:
        clones = Clone.of(head, Path(folder, "now")), Clone.of(RELEASE, Path(folder, "release"))
        yield from waits(clones)
        yield from large_rosters(clones, folder)
        yield from the_tests(clones)
    yield from a_cluster()
