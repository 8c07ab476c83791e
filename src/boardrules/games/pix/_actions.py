"""What players and the host may ask to do. `at` is the host's time; left out, it is the earliest allowed."""

from typing import Literal, TypeAlias, final

from attrs import frozen

from ...core import BaseAction
from ._pictures import Picture

SideName: TypeAlias = Literal["upper", "lower"]


@final
@frozen
class StartRound(BaseAction):
    """Tell the table's choice of the upper or the lower subjects, and so deal a card to each team."""

    seat: int
    side: SideName
    at: int | None = None


@final
@frozen
class Build(BaseAction):
    """Replace your board: up to nine rows of `.` empty, `#` black, `R` red, and `^ > v <` for the L."""

    seat: int
    picture: Picture
    done: bool = True
    """Whether it is final. If not, it is a draft, which counts if the hourglass runs out."""
    at: int | None = None


@final
@frozen
class Guess(BaseAction):
    """Name another team's subject."""

    seat: int
    text: str
    window: int | None = None
    """The picture or hint that the sender saw. Left out, the one that is up."""
    at: int | None = None


@final
@frozen
class Timeout(BaseAction):
    """The host says that the hourglass has run out."""

    at: int | None = None


@final
@frozen
class Accept(BaseAction):
    """The host tells the table's verdict that a near miss counts."""

    guesser: int
    window: int | None = None
    """The picture or hint that the table saw. Left out, the one that is up."""
    at: int | None = None


Action: TypeAlias = StartRound | Build | Guess | Timeout | Accept
