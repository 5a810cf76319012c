"""What one task costs a Dask scheduler and the command that feeds it, and so how many cores they can keep busy."""

import math
import runpy
import tempfile
import time
from pathlib import Path
from unittest import mock

import psutil

import bentosim.setup.variant
from bentosim.setup.seating import Seating
from bentosim.studies.run import Run
from simcore.run import runner
from simcore.run.budget import Budget
from simcore.run.cluster import Cluster
from timing import ROOT

started = runpy.run_path(ROOT / "tests/support/local_cluster.py")["started"]

TASKS = 500


def show():
    variant = bentosim.setup.variant.Variant.rulebook()
    study = Run(Seating.of(variant, bot="greedy"))
    with tempfile.TemporaryDirectory() as folder, started(Path(folder)) as cluster:
        cluster.add_workers(2)
        study.sample([variant], Budget(1000, scheduler=cluster.address))
        scheduler = psutil.Process(cluster.scheduler.pid)
        before = sum(scheduler.cpu_times()[:2]), time.process_time()
        with (
            mock.patch.object(Cluster, "task_seconds", 1e-9),
            mock.patch.multiple(runner, _FIRST_CHUNK=1, _BYTES_A_SECOND=math.inf),
            mock.patch.object(Cluster, "submit", autospec=True, side_effect=Cluster.submit) as submit,
        ):
            study.sample([variant], Budget(TASKS, scheduler=cluster.address))
        assert submit.call_count == TASKS, "each game was to be a task of its own"
        costs = (sum(scheduler.cpu_times()[:2]) - before[0]) / TASKS, (time.process_time() - before[1]) / TASKS
    print(
        f"\nA task costs the scheduler {1000 * costs[0]:.1f} ms and the command {1000 * costs[1]:.1f} ms. "
        f"With tasks of {Cluster.task_seconds:g} seconds, they can feed {Cluster.task_seconds / max(costs):,.0f} cores."
    )
