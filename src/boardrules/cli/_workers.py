"""Worker processes for `simulate`, which stop promptly on Ctrl-C or SIGTERM."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from traceback import format_exc
from typing import Any, NoReturn

_MAX_WINDOWS_WORKERS = 61  # Python sets the same limit for its own process pools.
_GRACE_S = 1  # After a signal, the clean-up gets this many seconds before the process exits.


class Terminated(KeyboardInterrupt):
    """Raised on SIGTERM. Like Ctrl-C, it passes through an `except Exception` in a bot's code."""


@contextmanager
def stopping_promptly() -> Iterator[None]:
    """Raise an exception at the first Ctrl-C or SIGTERM, so that the clean-up runs.

    Later signals are ignored, so that they cannot interrupt the clean-up. If it takes too long, the process
    exits.
    """
    deadlines: list[threading.Timer] = []

    def stop(number: int, _frame: object) -> None:
        if not deadlines:
            deadlines.append(threading.Timer(_GRACE_S, os._exit, [128 + number]))
            deadlines[0].start()
            raise KeyboardInterrupt if number == signal.SIGINT else Terminated

    numbers = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    before = {each: signal.signal(each, stop) for each in numbers if signal.getsignal(each) != signal.SIG_IGN}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        for deadline in deadlines:
            deadline.cancel()


class Workers(ThreadPoolExecutor):
    """A pool of processes that can be killed in the middle of a task.

    Each process has its own pipe, and a thread waits on it. `ProcessPoolExecutor` shares one pipe between all
    its workers, and hangs if a worker dies while writing to it.
    """

    def __init__(self, jobs: int) -> None:
        self.count = min(jobs, _MAX_WINDOWS_WORKERS) if sys.platform == "win32" else jobs
        super().__init__(self.count)
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._processes: list[multiprocessing.Process] = []

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            for _ in range(self.count):
                ours, theirs = multiprocessing.Pipe()
                with theirs:  # We close our copy of the worker's end, so that we read EOF if the worker dies.
                    process = multiprocessing.Process(target=_serve, args=(theirs,))
                    process.start()
                self._processes.append(process)
                self._idle.put(ours)
            yield
        finally:
            for process in self._processes:
                process.kill()
            for process in self._processes:
                process.join()
            self.shutdown(cancel_futures=True)

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._run_in_worker, partial(function, *args, **kwargs))

    def _run_in_worker(self, task: Callable[[], object]) -> object:
        pipe = self._idle.get()
        try:
            pipe.send(task)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor from None
        finally:
            self._idle.put(pipe)
        if error is not None:
            raise error
        return result


def _serve(pipe: Connection) -> None:
    # Ctrl-C reaches every worker, but only the parent handles it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            task = pipe.recv()
            try:
                answer: tuple[object, Exception | None] = task(), None
            except Exception as error:
                error.add_note(f"In a worker: {format_exc()}")
                answer = None, error
            # Flush what a bot has printed, or it would be lost when this worker is killed.
            print(end="", flush=True)
            pipe.send(answer)


def _die_with_parent() -> NoReturn:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
