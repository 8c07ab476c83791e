"""What happens. A field that may be `None` is `None` only in a redacted event."""

from typing import Literal, TypeAlias

from attrs import field, frozen

from ...core import BaseEvent, BaseSetup, Deal
from ._cards import Card, Cards, CheckedCard
from ._options import Rules


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[CheckedCard] | None = field(repr=False)


@frozen
class Dealt(BaseEvent):
    """Each seat gets a deck of `deck_size` cards, the top first. The `left_over` stay out of the game."""

    decks: tuple[Cards, ...] | None
    deck_size: int
    left_over: Cards | None


@frozen
class Flipped(BaseEvent):
    """A player turns a card onto their pile. A new window opens, and nobody is out."""

    seat: int
    card: Card


@frozen
class Slapped(BaseEvent):
    """A player takes the badge."""

    seat: int


@frozen
class Arrested(BaseEvent):
    """A good arrest: `seat` takes the suspects' top `cards`, worth `points`, and `fame` from the pool."""

    seat: int
    suspects: tuple[int, int]
    """Ascending, and `cards` in the same order."""
    cards: tuple[Card, Card]
    points: int
    fame: int


@frozen(slots=False)  # The commonest event in random play, and attrs builds it more quickly so.
class ArrestFailed(BaseEvent):
    """A false arrest. The suspects' top `cards` are shown, and stay."""

    seat: int
    suspects: tuple[int, int]
    """Ascending, and `cards` in the same order."""
    cards: tuple[Card, Card]
    penalty: Literal["pool", "discard", "out"]
    """Where one of the accuser's fame goes, or `out` if they had none."""


@frozen
class Passed(BaseEvent):
    """A player puts themselves out, at the last call."""

    seat: int


@frozen
class GameEnded(BaseEvent):
    """The points are counted."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = Setup | Dealt | Flipped | Slapped | Arrested | ArrestFailed | Passed | GameEnded
