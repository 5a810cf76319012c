"""A real `dask scheduler` and `dask worker`s, bound to 127.0.0.1."""

import contextlib
import json
import os
import subprocess
import sys
import time

from distributed import Client

from simcore.run import cluster

HOME = "127.0.0.1"
QUIET = ["--host", HOME, "--no-dashboard", "--dashboard-address", f"{HOME}:0"]


class LocalCluster:
    def __init__(self, folder):
        self.folder, self.workers = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", *QUIET, "--port", "0", "--scheduler-file", str(file))
        self.address = self._wait_for(lambda: json.loads(file.read_text(encoding="utf-8"))["address"])

    def add_workers(self, count, *paths):
        worker = ["worker", self.address, *QUIET, "--no-nanny", "--nthreads", "1", "--local-directory", self.folder]
        self.workers += [self._start(*worker, paths=paths) for _ in range(count)]
        alive = sum(each.poll() is None for each in self.workers)
        with Client(self.address, set_as_default=False) as client:
            self._wait_for(lambda: len(client.nthreads()) == alive)

    def stop(self):
        for process in (*self.workers, self.scheduler):
            process.kill()
            process.wait()

    def _start(self, *arguments, paths=()):
        path = os.pathsep.join(map(str, [*paths, *filter(None, [os.environ.get("PYTHONPATH")])]))
        return subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments],
            env=os.environ | {"PYTHONPATH": path},
            cwd=self.folder,
            stderr=subprocess.DEVNULL,
        )

    def _wait_for(self, condition):
        for _ in range(2400):
            with contextlib.suppress(OSError, ValueError):
                if found := condition():
                    return found
            time.sleep(0.05)
        self.stop()
        raise TimeoutError("The cluster did not start.")


@contextlib.contextmanager
def started(folder):
    local = LocalCluster(folder)
    try:
        yield local
    finally:
        cluster.hang_up()
        local.stop()
