"""The optional capabilities that only `boardrules.hosting.Table` asks a game for."""

from collections.abc import Mapping
from typing import Protocol, runtime_checkable

from .capabilities import _Capability
from .values import StateIn


@runtime_checkable
class HasRaces(Protocol, metaclass=_Capability):
    """The game has actions that several seats race to send, and it numbers those races."""

    def race_field(self) -> str:
        """The name of the field that holds the race's number, both in the view and in those actions."""


@runtime_checkable
class HasOptionalMoves(Protocol[StateIn], metaclass=_Capability):
    """The game has moves that a seat may make, but that nobody waits for."""

    def expected_seats(self, state: StateIn, /) -> tuple[int, ...]:
        """The active seats that are expected to move, ascending."""


@runtime_checkable
class HasJudges(Protocol[StateIn], metaclass=_Capability):
    """The game lets some players at a `Table` send the host's actions, except for `timeout`."""

    def judges(self, state: StateIn, /) -> tuple[int, ...]:
        """The seats that may do so now, ascending."""


@runtime_checkable
class LimitsBots(Protocol, metaclass=_Capability):
    """The game's bots have settings that make them slow, which a `Table` must limit."""

    def bot_limits(self) -> Mapping[str, float]:
        """The highest value that a table allows for each such setting, by the setting's name."""
