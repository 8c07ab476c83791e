"""What happens. A field that may be `None` is `None` only in a redacted event."""

from typing import TypeAlias

from attrs import field, frozen

from ...core import BaseEvent, BaseSetup, Deal
from ._actions import Source
from ._cards import Card, Cards
from ._options import Rules


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[Card] | None = field(repr=False)


@frozen
class Dealt(BaseEvent):
    """A round is dealt. `deck` is what is left to draw, the top first."""

    round: int
    starter: int
    grids: tuple[Cards, ...] | None
    discard: Card
    deck: Cards | None
    deck_size: int


@frozen
class Flipped(BaseEvent):
    """A player opens by turning a card face up."""

    seat: int
    slot: int
    card: Card


@frozen
class Reshuffled(BaseEvent):
    """All discards but the top one become the `deck`, the top first."""

    deck: Cards | None
    deck_size: int


@frozen
class Drew(BaseEvent):
    """A player takes a card in hand."""

    seat: int
    source: Source
    card: Card | None


@frozen
class Peeked(BaseEvent):
    """A player looks at a face-down card of their own."""

    seat: int
    slot: int
    card: Card | None


@frozen
class Swapped(BaseEvent):
    """The drawn `card` goes face up into a slot, and the one that lay there is `discarded`."""

    seat: int
    slot: int
    card: Card
    discarded: Card


@frozen
class Swung(BaseEvent):
    """Tarzan goes into a slot. `moved` are the cards that leave that slot, from `seat` round to the left."""

    seat: int
    slot: int
    moved: Cards


@frozen
class Discarded(BaseEvent):
    """The drawn card goes on the discard pile."""

    seat: int
    card: Card


@frozen
class RoundEnded(BaseEvent):
    """All cards are shown, and each of the `winners` takes a token."""

    round: int
    grids: tuple[Cards, ...]
    sums: tuple[int, ...]
    winners: tuple[int, ...]


@frozen
class GameEnded(BaseEvent):
    """The game is won."""

    winners: tuple[int, ...]


Event: TypeAlias = (
    Setup
    | Dealt
    | Flipped
    | Reshuffled
    | Drew
    | Peeked
    | Swapped
    | Swung
    | Discarded
    | RoundEnded
    | GameEnded
)
