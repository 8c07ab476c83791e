"""Playing on a Dask cluster, and saying what to do about one that cannot play."""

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

_PATIENCE_S = 10
_OURS = "boardrules.bots:Outcome"  # What the workers send back, and a boardrules that is too old lacks.


@contextmanager
def cluster(address: str, own_bots: Sequence[str], err: Output) -> Iterator[tuple[Executor, int]]:
    """Where to play, and how many can play there at once. `own_bots` are names such as `mybots:Thrifty`."""
    require_extra("distributed", "dask")
    from distributed import Client, KilledWorker

    try:
        client = Client(address, timeout=_PATIENCE_S)
    except (OSError, ValueError, RuntimeError):
        message = f"No Dask scheduler answers at {quote(address)}. Start one with: dask scheduler"
        raise SetupError("no_cluster", message, {"address": address}) from None
    with _quietly(), client:
        _check(client, address, own_bots)
        done = Event()
        Thread(target=_watch, args=(client, address, done, err), daemon=True).start()
        try:
            yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 8)
        except KilledWorker:
            raise BrokenExecutor from None
        finally:
            done.set()


@contextmanager
def _quietly() -> Iterator[None]:
    """Dask logs a page of tracebacks for a lost scheduler, of which we tell in a line."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(before)


def _check(client: Any, address: str, own_bots: Sequence[str]) -> None:
    # Only a function of the standard library can be sent to a machine that may lack this package.
    try:
        client.run_on_scheduler(resolve_name, _OURS)
    except (ImportError, AttributeError):
        raise _lacks(f"scheduler at {address}", _OURS) from None
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_S)
    except TimeoutError:
        raise SetupError("no_workers", _no_worker(address), {"address": address}) from None
    for name in _OURS, *own_bots:
        for worker, found in client.run(resolve_name, name, on_error="return").items():
            if isinstance(found, Exception):
                raise _lacks(f"worker at {worker}", name)


def _watch(client: Any, address: str, done: Event, err: Output) -> None:
    """Say so when the last worker has gone. The games wait for another, so that none is lost."""
    had_workers = True
    with suppress(Exception):  # The main thread tells of a lost scheduler.
        while not done.wait(2):
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                err.line(f"Waiting. {_no_worker(address)}")
            had_workers = has_workers


def _no_worker(address: str) -> str:
    return f"The Dask cluster has no worker. Start one with: dask worker {address}"


def _lacks(machine: str, name: str) -> SetupError:
    what = "this version of boardrules" if name == _OURS else name
    message = f"The Dask {machine} cannot import {what}. Install it there, and start that again."
    return SetupError("not_installed", message, {"name": name})
