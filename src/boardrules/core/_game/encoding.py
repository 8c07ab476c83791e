"""Observations that cost the same at any length of game, and little at that."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from struct import pack
from typing import Any, Generic

from .values import EventT, ViewT


def packed(*numbers: float) -> bytes:
    """The numbers as doubles. Such pieces are quick to keep and to join, and NumPy reads them in place."""
    return pack(f"{len(numbers)}d", *numbers)


class PackingEncoder(ABC, Generic[EventT, ViewT]):
    """The base of an `Encoder` whose work an adapter can do a step at a time.

    A *memory* is what the encoder needs of a seat's events. It is immutable, since episodes fork.
    """

    blank: Any
    """The memory of no events."""

    @abstractmethod
    def remember(self, memory: Any, events: Sequence[EventT], /) -> Any:
        """The memory after some more events."""

    @abstractmethod
    def pack(self, view: ViewT, memory: Any, /) -> bytes:
        """The observation, `packed`."""

    def observe(self, view: ViewT, events: Sequence[EventT], /) -> list[float]:
        """Numbers from 0 to 1, made from a seat's view and all of its events."""
        return array("d", self.pack(view, self.remember(self.blank, events))).tolist()


def from_latest(kind: type, events: Sequence[EventT]) -> Sequence[EventT]:
    """The events from the latest of this kind on, or all of them if there is none."""
    for index in reversed(range(len(events))):
        if type(events[index]) is kind:
            return events[index:]
    return events
