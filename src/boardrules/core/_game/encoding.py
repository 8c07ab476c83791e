"""The base of the games' encoders. An observation takes the same short time at any length of game."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Sequence
from functools import lru_cache
from struct import Struct
from typing import Any, Generic

from .values import EventT, ViewT


def packed(*numbers: float) -> bytes:
    """The numbers as C doubles. Bytes are fast to cache and to join, and NumPy reads them in place."""
    return _struct_of(len(numbers)).pack(*numbers)


@lru_cache(maxsize=64)
def _struct_of(count: int) -> Struct:
    return Struct(f"{count}d")


class PackingEncoder(ABC, Generic[EventT, ViewT]):
    """The base of an `Encoder` that works incrementally, so that an adapter reads each event only once.

    A *memory* is the encoder's summary of a seat's events so far. It must be immutable, because a search
    continues one episode in several ways.
    """

    blank: Any
    """The memory before any events."""

    @abstractmethod
    def remember(self, memory: Any, events: Sequence[EventT], /) -> Any:
        """The memory after some more events."""

    @abstractmethod
    def pack(self, view: ViewT, memory: Any, /) -> bytes:
        """The observation, in the form that `packed` returns."""

    def pack_in_parts(self, view: ViewT, memory: Any, /) -> tuple[bytes, bytes]:
        """The result of `pack`, split into a head that seldom changes and the rest.

        An adapter may cache the work that it does on the head. By default, the head is empty.
        """
        return b"", self.pack(view, memory)

    def observe(self, view: ViewT, events: Sequence[EventT], /) -> list[float]:
        """Numbers from 0 to 1, made from a seat's view and all of its events."""
        return array("d", self.pack(view, self.remember(self.blank, events))).tolist()


def from_latest(kind: type, events: Sequence[EventT]) -> Sequence[EventT]:
    """The latest event of this kind and those after it. If there is no such event, all of them."""
    for index in reversed(range(len(events))):
        if type(events[index]) is kind:
            return events[index:]
    return events
