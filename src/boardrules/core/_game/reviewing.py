"""The optional capability of reviewing a seat's play, and what a review consists of."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Literal, Protocol, runtime_checkable

from attrs import frozen

from .capabilities import _Capability
from .values import EventT, ViewT


@frozen
class Note:
    """What a review says about one move."""

    move: int
    """The move's number, as in `Scene.number`."""
    kind: Literal["mistake", "good_luck", "bad_luck"]
    sentence: str
    """What to tell the player."""
    better: Any = None
    """For a mistake, the action that would have been better. Otherwise `None`."""
    cost: float = 0
    """What a mistake lost: in Paper Safari a chance from 0 to 1, and in Motley West points. Otherwise 0."""


@frozen
class Review:
    """All that a game has to say about one seat's play."""

    notes: tuple[Note, ...]
    chances: tuple[dict[int, float], ...] = ()
    """For each round, the seat's chance of winning it after some of its moves, by the number of the move."""


@frozen
class SeenMove(Generic[EventT, ViewT]):
    """One move as a seat saw it. Move 0 is the set-up."""

    number: int
    events: Sequence[EventT]
    view: ViewT
    """The view after the move."""


@runtime_checkable
class Reviews(Protocol[EventT, ViewT], metaclass=_Capability):
    """The game can tell a player where they went wrong. It is given only what that player saw."""

    def review_moves(
        self, moves: Iterable[SeenMove[EventT, ViewT]], seat: int, names: Sequence[str], /
    ) -> Review:
        """A review in the game's language. Options that cannot be reviewed are the error `unsupported`."""
