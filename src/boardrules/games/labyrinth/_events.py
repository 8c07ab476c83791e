"""What happens."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from ...core import BaseEvent, BaseSetup, Deal
from ._cards import Key, Rows, Solution
from ._options import Rules


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[int] | None = field(repr=False)


@frozen
class Shuffled(BaseEvent):
    """The cards are shuffled and covered."""

    deck: tuple[int, ...] | None
    """Their positions in the unshuffled deck, in the order of drawing. Hidden from all."""


@frozen
class Drew(BaseEvent):
    """A card is laid on the table, and hunt number `hunt` begins."""

    seat: int
    hunt: int
    maze: Rows


@frozen
class Called(BaseEvent):
    """A player calls a number and looks at the back. One who is not `right` is out for this card."""

    seat: int
    count: int
    right: bool
    solution: Solution | None
    """The back of the card. After a wrong call it is hidden from all but the caller."""


@frozen
class Took(BaseEvent):
    """A player takes the card, for a right call or as the last one left in the hunt."""

    seat: int
    reason: Literal["right_call", "last_left"]
    cards: int
    """How many the player now has."""
    key: Key | None
    """The key that this card brings, if any."""


@frozen
class GameEnded(BaseEvent):
    """The game is won."""

    winners: tuple[int, ...]


Event: TypeAlias = Setup | Shuffled | Drew | Called | Took | GameEnded
