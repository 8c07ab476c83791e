"""Simulation on a real Dask cluster, on this machine."""

import json
import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster

from boardrules.bots import simulate

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        yield client


def test_the_command_gives_the_same_on_a_cluster_and_writes_the_logs_here(client, run):
    words = ("simulate", "labyrinth", "--bots", "heuristic,random", "--games", 40, "--json")
    there = run(*words, "--dask", client.scheduler.address, "--logs", "logs")
    assert (there.status, json.loads(there.out)) == (0, json.loads(run(*words).out))
    assert len(os.listdir("logs")) == 40


def test_a_worker_killed_on_the_way_loses_no_game(client):
    victim, done = next(iter(client.run(os.getpid).values())), []

    def progress(count):
        done.append(count)
        if len(done) == 2:
            os.kill(victim, signal.SIGKILL)

    bots = ["heuristic", "random"]
    results = simulate(
        "paper-safari", bots, games=320, executor=client.get_executor(pure=False), progress=progress
    )
    assert results == simulate("paper-safari", bots, games=320)
    assert victim not in client.run(os.getpid).values()


def test_a_scheduler_that_is_not_there_is_one_line(run):
    with socket.socket() as ours:  # Bound but not listening, so that the port is surely nobody else's.
        ours.bind(("127.0.0.1", 0))
        ran = run("simulate", "labyrinth", "--dask", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (ran.status, ran.err.count("\n")) == (2, 1)
