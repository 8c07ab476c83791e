"""Playing in other processes, and stopping them at once."""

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

_MOST_ON_WINDOWS = 61  # The limit that Python sets for its own pools there.
_GRACE_S = 1  # How long anything gets to end by itself.


class Terminated(KeyboardInterrupt):
    """SIGTERM, which must pass through a bot's code as Ctrl-C does."""


@contextmanager
def stopping_promptly() -> Iterator[None]:
    """Ctrl-C or SIGTERM starts the tidying up. More of them cannot spoil it, and if it drags we exit."""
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
    """Processes that can be killed in the middle of their work. A thread waits on each one's own pipe.

    A `ProcessPoolExecutor` has one pipe for all, and waits for ever if a worker dies while writing to it.
    """

    def __init__(self, jobs: int) -> None:
        self.count = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
        super().__init__(self.count)
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._processes: list[multiprocessing.Process] = []

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            for _ in range(self.count):
                ours, theirs = multiprocessing.Pipe()
                with theirs:  # Once the worker alone holds this end, its death is the end of the pipe.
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
        return super().submit(self._ask, partial(function, *args, **kwargs))

    def _ask(self, task: Callable[[], object]) -> object:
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every worker, and is left to the parent.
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
            print(end="", flush=True)  # What a bot has printed would be lost when we are killed.
            pipe.send(answer)


def _die_with_parent() -> NoReturn:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
