"""What players may ask to do."""

from typing import Literal, TypeAlias, final

from attrs import frozen

from ...core import BaseAction

Source: TypeAlias = Literal["deck", "discard"]


@final
@frozen
class Flip(BaseAction):
    """Turn one of your cards face up, to open a round. Slots 0 1 2 lie above 3 4 5."""

    seat: int
    slot: int


@final
@frozen
class Draw(BaseAction):
    """Take the top card of the deck or of the discard pile."""

    seat: int
    source: Source


@final
@frozen
class Peek(BaseAction):
    """With an elephant in hand, look at one of your face-down cards."""

    seat: int
    slot: int


@final
@frozen
class Swap(BaseAction):
    """Put the card that you drew in place of one of your six."""

    seat: int
    slot: int


@final
@frozen
class Discard(BaseAction):
    """Throw away the card that you drew."""

    seat: int


Action: TypeAlias = Flip | Draw | Peek | Swap | Discard
