"""Against a real `dask scheduler` and `dask worker`s on 127.0.0.1, which these tests start and stop."""

import contextlib
import functools
import logging
import os
import shutil
import signal
import socket
import sys
from pathlib import Path
from types import SimpleNamespace

import distributed
import pytest

import simcore
import toy
from local_cluster import HOME, started
from simcli.main import main
from simcore.inputs.errors import InputError, showing_notices
from simcore.run import cluster
from simcore.run.budget import Budget

SUPPORT = Path(toy.__file__).parent


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory):
    with started(tmp_path_factory.mktemp("dask")) as local:
        local.add_workers(2, SUPPORT)
        yield local


@pytest.fixture
def no_workers(tmp_path):
    with started(tmp_path) as local:
        yield local


def digits(tables=3, **budget):
    measured = toy.Tables(tables).sample([toy.variant(), toy.variant(bonus=1)], Budget(**budget))
    return [(each.games, each.tally.sums, each.tally.differing) for each in measured.samples[0]]


@pytest.mark.parametrize(
    "command",
    [
        "bento run -n 2500 --set nami.grabs=7",  # the practised network travels with the games
        "bento characters --players 4 --bots greedy --precision 3%",
        "bento train --from casual --against greedy --players 3 -n 1000",
        "island matchups --only Garp,Kaido,Luffy,Moria -n 5k",
        "island matchups --only Garp,Kaido,Luffy,Moria --cards none --exact",
    ],
)
def test_a_cluster_gives_the_digits_of_one_thread(two_workers, capsys, monkeypatch, command):
    assert main([*command.split(), "--json", "--threads", "1"]) == 0
    alone = capsys.readouterr().out
    monkeypatch.delattr("simcore.run.pools.Threads")
    assert main([*command.split(), "--json", "--scheduler", two_workers.address]) == 0
    assert capsys.readouterr().out == alone


def test_a_huge_run_has_few_tasks_in_flight_and_ctrl_c_keeps_what_came_back(two_workers, ctrl_c, monkeypatch):
    flying, finished = [], cluster.Cluster.finished
    monkeypatch.setattr(cluster.Cluster, "task_seconds", 0.01)
    monkeypatch.setattr(
        cluster.Cluster, "finished", lambda self, tasks: flying.append(len(tasks)) or finished(self, tasks)
    )
    cut = digits(1, games=10**11, scheduler=two_workers.address, progress=lambda played, _: played > 10**6 and ctrl_c())
    assert max(flying) == 4  # two for each thread
    assert cut == digits(1, games=cut[0][0])


def test_a_worker_killed_in_mid_run_loses_nothing_and_counts_nothing_twice(two_workers, monkeypatch):
    victim = two_workers.workers[0]
    monkeypatch.setattr(cluster.Cluster, "task_seconds", 0.02)

    def kill_on_the_way(played, expected):
        if expected / 4 < played < expected / 2:
            victim.kill()

    assert digits(games=3 * 10**6, scheduler=two_workers.address, progress=kill_on_the_way) == digits(games=3 * 10**6)
    assert victim.wait(10) != 0


def test_dask_keeps_its_warnings_to_itself(two_workers):
    digits(games=10, scheduler=two_workers.address)
    logs = [name for name in logging.root.manager.loggerDict if name.startswith("distributed")]
    assert "distributed.client" in logs  # which warns of each task that a dead worker took with it
    assert [name for name in logs if logging.getLogger(name).isEnabledFor(logging.WARNING)] == []


def test_no_workers_and_unfit_workers_are_clear_errors(no_workers, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "JOIN_SECONDS", 0.2)
        with pytest.raises(InputError, match="has no workers"):
            digits(games=10, scheduler=no_workers.address)

    other = shutil.copytree(Path(simcore.__file__).parent, tmp_path / "other" / "simcore")
    with (other / "run" / "tally.py").open("a", encoding="utf-8") as file:
        file.write("EDITED = True\n")
    no_workers.add_workers(1, other.parent)
    with pytest.raises(InputError, match="cannot run Grandline: No module named 'toy'"):
        digits(games=10, scheduler=no_workers.address)
    shutil.copy(toy.__file__, other.parent)
    os.utime(other.parent, (0, 0))  # so that Python looks into the folder again
    with pytest.raises(InputError, match=f"The worker at tcp://{HOME}:.* has another version"):
        digits(games=10, scheduler=no_workers.address)


@pytest.mark.parametrize(("lost", "error"), [("workers", "has no workers"), ("scheduler", "no longer answers")])
def test_a_cluster_lost_in_mid_run_is_a_clear_error(no_workers, monkeypatch, lost, error):
    no_workers.add_workers(1, SUPPORT)
    victim = no_workers.scheduler if lost == "scheduler" else no_workers.workers[0]
    monkeypatch.setattr(cluster, "COMEBACK_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 3)
    with pytest.raises(InputError, match=error):
        digits(games=10**11, scheduler=no_workers.address, progress=lambda played, _: played and victim.kill())


@contextlib.contextmanager
def stalling(local, how):
    """Gives a function that stalls the only worker, which goes on once a notice has named it."""

    def set_going(is_going):
        if how == "frozen":
            local.workers[0].send_signal(signal.SIGCONT if is_going else signal.SIGSTOP)
        else:  # as its own check of memory would
            status = distributed.Status.running if is_going else distributed.Status.paused
            client.run(lambda dask_worker: setattr(dask_worker, "status", status))

    def heed(notice):
        if name in notice:
            told.append(notice)
            set_going(True)

    with distributed.Client(local.address, set_as_default=False) as client, showing_notices(heed):
        [name], told = client.nthreads(), []
        client.run(lambda dask_worker: dask_worker.periodic_callbacks["memory_monitor"].stop())
        yield functools.cache(lambda: set_going(False)), told


@pytest.mark.parametrize("how", ["paused", *(["frozen"] if hasattr(signal, "SIGSTOP") else [])])
def test_a_stalled_worker_is_named_and_the_run_goes_on_when_it_does(no_workers, monkeypatch, how):
    no_workers.add_workers(1, SUPPORT)
    digits(games=10, scheduler=no_workers.address)  # so that no silence is the compiler's
    cluster.hang_up()
    monkeypatch.setattr(cluster, "STALL_SECONDS", 2)
    monkeypatch.setattr(cluster.Cluster, "task_seconds", 0.002)
    for is_midway in (False, True):
        with stalling(no_workers, how) as (stall, told):
            if not is_midway:
                stall()
            found = digits(1, games=10**5, scheduler=no_workers.address, progress=lambda played, _: played and stall())
        assert how in told[0]
        assert found == digits(1, games=10**5)


def test_each_stall_is_told_once_and_a_beating_heart_is_none(caplog):
    watch, told_at = cluster._Watch("there"), []
    for second in range(100):
        heartbeat = 5000 + (10 if 10 <= second < 50 else second)  # by another clock
        status = "paused" if second > 70 else "running"
        watch.look({"one": {"last_seen": heartbeat, "status": status}}, second)
        told_at += [second] * (len(caplog.messages) - len(told_at))
    assert told_at == [26, 50, 86]


def test_a_scheduler_that_fails_for_its_version_is_not_called_missing(no_workers, monkeypatch):
    def refuse(*_, **__):
        raise TypeError("Scheduler.identity() got an unexpected keyword argument 'n_workers'")  # as 2025.1 does

    theirs = distributed.__version__
    monkeypatch.setattr(cluster, "metadata", SimpleNamespace(version=lambda _: "2099.1.0"))
    monkeypatch.setattr(distributed, "Client", refuse)
    with pytest.raises(InputError, match=f"2099.1.0, but the scheduler has {theirs}"):
        digits(games=10, scheduler=no_workers.address)


def test_a_worker_of_another_version_is_named_when_it_is_lost(no_workers, monkeypatch):
    no_workers.add_workers(1, SUPPORT)
    monkeypatch.setattr(cluster, "metadata", SimpleNamespace(version=lambda _: "2099.1.0"))
    monkeypatch.setattr(cluster, "COMEBACK_SECONDS", 0.2)
    monkeypatch.setattr(cluster, "_VERSIONS_SECONDS", 60)
    with pytest.raises(InputError, match=rf"2099.1.0, but .* the worker at \S+ has {distributed.__version__}"):
        digits(games=10**11, scheduler=no_workers.address, progress=lambda *_: no_workers.workers[0].kill())


@pytest.mark.parametrize("listens", [False, True])
def test_no_scheduler_is_a_clear_error(monkeypatch, listens):
    monkeypatch.setattr(cluster, "ANSWER_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind((HOME, 0))
        if listens:
            ours.listen()
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            digits(games=10, scheduler=f"tcp://{HOME}:{ours.getsockname()[1]}")


@pytest.mark.parametrize("address", ["", "cluster", "inproc://x", "tcp://"])
def test_a_bad_address_is_a_clear_error(address):
    with pytest.raises(InputError, match="not the address"):
        digits(games=10, scheduler=address)


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pip install \"\.\[cluster\]\""):
        digits(games=10, scheduler=f"tcp://{HOME}:1")
