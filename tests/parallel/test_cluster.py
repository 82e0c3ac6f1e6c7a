"""A real scheduler and its workers, all on the loopback address."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from support import cli

import sudoku_cp as scp
from sudoku_cp.core.deadline import Deadline
from sudoku_cp.parallel.workers import Workers, WorkersLost

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")

LOCAL = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.file, self.processes = folder, folder / "scheduler.json", []
        self.scheduler = self.start("dask_scheduler", "--port", "0")

    def start(self, program, *args, first_on_path=None):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *LOCAL, *args]
        command += ["--scheduler-file", self.file]
        folder = first_on_path or self.folder
        self.processes.append(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    @contextmanager
    def workers(self, count, first_on_path=None):
        options = "--no-nanny", "--nthreads", "1"
        started = [
            self.start("dask_worker", *options, first_on_path=first_on_path) for _ in range(count)
        ]
        with distributed.Client(scheduler_file=str(self.file), timeout=90) as client:
            client.wait_for_workers(count, timeout=90)
        try:
            yield started
        finally:
            kill(*started)

    @property
    def address(self):
        return json.loads(self.file.read_text())["address"]

    def map(self, job, items, **options):
        return Workers(scheduler=self.address).map(job, items, **options)


def kill(*processes):
    for process in processes:
        process.kill()
        process.wait()


def started_cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    yield cluster
    kill(*cluster.processes)


cluster = pytest.fixture(started_cluster, scope="module", name="cluster")
own_cluster = pytest.fixture(started_cluster, name="own_cluster")


def test_a_cluster_keeps_the_order_of_the_items(cluster):
    with cluster.workers(1):
        assert list(cluster.map(abs, range(0, -20, -1))) == list(range(20))


@pytest.mark.slow
def test_a_cluster_gives_the_same_output_and_survives_a_lost_worker(cluster, tmp_path):
    file, died = tmp_path / "puzzles.txt", tmp_path / "died"
    file.write_text(cli("generate", "-n", 100, "--seed", 1).stdout)

    def die_once(number):
        if number == 20 and not died.exists():
            died.touch()
            os._exit(1)
        return number

    with cluster.workers(2):
        for command in (
            ["solve", file],
            ["check", file],
            ["generate", "-n", 8, "--seed", 1, "--difficulty", "hard"],
            ["hunt", "--rounds", 1, "-n", 1, "--seed", 1],
        ):
            here, there = cli(*command, "--jobs", 1), cli(*command, "--scheduler", cluster.address)
            assert (there.returncode, there.stdout) == (0, here.stdout)
        with pytest.raises(scp.InputError):
            list(cluster.map(scp.parse, ["123"]))
        assert list(cluster.map(die_once, range(60))) == list(range(60))
        assert died.exists()


@pytest.mark.slow
def test_without_its_last_worker_a_run_says_so_and_ends(cluster, monkeypatch, caplog):
    monkeypatch.setattr("sudoku_cp.parallel.cluster.NO_WORKERS_SECONDS", 0.2)
    with cluster.workers(1) as [worker]:
        results = cluster.map(abs, range(1000))
        assert next(results) == 0
        kill(worker)
        with pytest.raises(WorkersLost, match="has had no workers"):
            list(results)
    assert "has no workers; waiting 0.2 s" in caplog.text
    with pytest.raises(scp.UsageError, match="no workers"):
        list(cluster.map(abs, [1]))
    with pytest.raises(scp.LimitError, match="time limit"):
        list(cluster.map(abs, [1], deadline=Deadline(0.1)))


@pytest.mark.slow
def test_an_unfit_worker_is_named(cluster, tmp_path):
    package = tmp_path / "sudoku_cp.py"
    with cluster.workers(1, first_on_path=tmp_path):
        for code, message in (
            ("import no_such_module", r"cannot load sudoku-cp \(No module named"),
            ("__version__ = '0.1'", f"has sudoku-cp 0.1; install sudoku-cp {scp.__version__}"),
        ):
            package.write_text(code)
            with pytest.raises(WorkersLost, match=f"worker at tcp://127.0.0.1:[0-9]+ {message}"):
                list(cluster.map(abs, [1]))


@pytest.mark.slow
def test_a_killed_scheduler_ends_the_run_without_a_traceback(own_cluster, capfd):
    with own_cluster.workers(1):
        results = own_cluster.map(time.sleep, [0, *[60] * 9])
        next(results)
        kill(own_cluster.scheduler)
        with pytest.raises(WorkersLost, match="lost the connection"):
            list(results)
    assert "Traceback" not in capfd.readouterr().err


def test_a_malformed_address_is_a_usage_error():
    done = cli("generate", "--scheduler", "nonsense://127.0.0.1")
    assert done.returncode == 2
    assert "cannot reach a Dask scheduler" in done.stderr
