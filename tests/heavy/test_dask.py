"""Simulation on a real Dask cluster, on this machine."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from boardrules.bots import simulate
from boardrules.cli import _cluster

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


@pytest.fixture
def start(tmp_path):
    """Starts a scheduler or a worker in a folder of its own, perhaps as if boardrules were not installed."""
    with ExitStack() as stack:

        def start(role, *words, has_package=True):
            hide = "" if has_package else "import sys; sys.modules['boardrules'] = None; "
            code = f"{hide}from dask.cli import run_cli; run_cli()"
            local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            (folder := tmp_path / role).mkdir(exist_ok=True)
            command = [sys.executable, "-c", code, role, *words, *local]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        yield start


def scheduler(start, **how):
    process, file = (
        start("scheduler", "--port", "0", "--scheduler-file", "at.json", **how),
        Path("scheduler/at.json"),
    )
    while not (file.exists() and file.read_text(encoding="utf-8").endswith("}")):
        assert process.poll() is None
        time.sleep(0.1)
    return json.loads(file.read_text(encoding="utf-8"))["address"]


def refusal(run, address, *words):
    ran = run("simulate", "labyrinth", "--games", 4, "--dask", address, *words)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    return ran.err


def test_a_scheduler_without_the_package_is_one_line(run, start):
    address = scheduler(start, has_package=False)
    assert f"scheduler at {address} cannot import this version of boardrules" in refusal(run, address)


def test_no_worker_is_one_line_and_so_is_a_worker_without_the_package(run, start, monkeypatch):
    address = scheduler(start)
    with monkeypatch.context() as hurried:
        hurried.setattr(_cluster, "_TIMEOUT_S", 2)
        assert f"dask worker {address}" in refusal(run, address)
    start("worker", address, "--no-nanny", has_package=False)
    assert "The Dask worker at tcp://127.0.0.1:" in refusal(run, address)


def test_a_worker_without_the_users_bot_is_one_line(client, run, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("only_here.py").write_text("class Bot: ...", encoding="utf-8")
    assert "cannot import only_here:Bot" in refusal(
        run, client.scheduler.address, "--bots", "only_here:Bot,random"
    )
