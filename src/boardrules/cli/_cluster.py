"""Running a simulation on a Dask cluster, with clear errors if the cluster is not usable."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from threading import Event, Thread
from typing import Any

from ..core import SetupError, quote
from ..core._errors import require_extra
from ._output import Output

_TIMEOUT_S = 10
# The workers send back this class. A version of boardrules that is too old does not have it.
_OUTCOME_CLASS = "boardrules.bots:Outcome"


@contextmanager
def cluster(address: str, own_code: Sequence[str], err: Output) -> Iterator[tuple[Executor, int]]:
    """Connect to the cluster, and yield its executor and the number of tasks to run at once.

    `own_code` names the user's game and bots, which the workers must be able to import.
    """
    require_extra("distributed", "dask")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_TIMEOUT_S)
    except (OSError, ValueError, RuntimeError):
        message = f"No Dask scheduler answers at {quote(address)}. Start one with: dask scheduler"
        raise SetupError("no_cluster", message, {"address": address}) from None
    with _logging_disabled(), client:
        _check_cluster(client, address, own_code)
        done = Event()
        Thread(target=_watch_workers, args=(client, address, done, err), daemon=True).start()
        try:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 8)
        except KilledWorker:
            raise BrokenExecutor from None
        finally:
            done.set()


@contextmanager
def _logging_disabled() -> Iterator[None]:
    """Silence logging. Dask logs many tracebacks for a lost scheduler, which we report in one line."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(before)


def _check_cluster(client: Any, address: str, own_code: Sequence[str]) -> None:
    """Check that the cluster has a worker, and that it can import this package and the user's code."""
    # The other machine may not have this package, so we send it a function from the standard library.
    try:
        client.run_on_scheduler(resolve_name, _OUTCOME_CLASS)
    except (ImportError, AttributeError):
        raise _import_error(f"scheduler at {address}", _OUTCOME_CLASS) from None
    try:
        client.wait_for_workers(1, timeout=_TIMEOUT_S)
    except TimeoutError:
        raise SetupError("no_workers", _no_worker_message(address), {"address": address}) from None
    for name in _OUTCOME_CLASS, *own_code:
        for worker, found in client.run(resolve_name, name, on_error="return").items():
            if isinstance(found, Exception):
                raise _import_error(f"worker at {worker}", name)


def _watch_workers(client: Any, address: str, done: Event, err: Output) -> None:
    """Print a message when the last worker leaves. The games wait for a new worker, so none is lost."""
    had_workers = True
    with suppress(Exception):  # The main thread reports a lost scheduler.
        while not done.wait(2):
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                err.line(f"Waiting. {_no_worker_message(address)}")
            had_workers = has_workers


def _no_worker_message(address: str) -> str:
    return f"The Dask cluster has no worker. Start one with: dask worker {address}"


def _import_error(machine: str, name: str) -> SetupError:
    what = "this version of boardrules" if name == _OUTCOME_CLASS else name
    message = f"The Dask {machine} cannot import {what}. Install it there, and restart that process."
    return SetupError("not_installed", message, {"name": name})
