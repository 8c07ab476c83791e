"""Bots as a researcher would write them, good and bad. Tests copy this file to `mybots.py`."""

import os
import sys
import time
from pathlib import Path

from boardrules.bots import Decision


class First:
    def __init__(self, rng, *, delay=0):
        self.delay = delay

    def act(self, sight):
        return Decision(sight.legal_actions[0], self.delay)


nameless = lambda rng: First(rng)  # noqa: E731  # Pickle cannot send this to another process.
not_a_bot = 3


def stops(rng):
    """Fails in about one game in ten."""
    if rng.random() < 0.1:
        raise StopIteration
    return First(rng)


def exits_when_made(rng):
    sys.exit(0)


def forgets_to_return(rng):
    First(rng)


class ExitsInPlay(First):
    def act(self, sight):
        sys.exit(0)


class StopsInPlay(First):
    def act(self, sight):
        return next(iter(()))


class KillsItsProcess(First):
    def act(self, sight):
        os._exit(1)


class Thinks(First):
    """For a minute. It first leaves a file that is named after its process."""

    def act(self, sight):
        Path(f"{os.getpid()}.pid").touch()
        time.sleep(60)


class Deaf(Thinks):
    def act(self, sight):
        while True:
            try:  # noqa: SIM105
                super().act(sight)
            except BaseException:
                pass
