"""What happens. A picture in an event has all nine rows of nine."""

from typing import TypeAlias

from attrs import field, frozen

from ...core import BaseEvent, BaseSetup, Deal
from ._actions import SideName
from ._options import Rules
from ._pictures import Picture


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[int] | None = field(repr=False)


@frozen
class Shuffled(BaseEvent):
    """The deck is shuffled. No seat gets this event."""

    cards: tuple[int, ...]
    """The positions in the deck of the cards that the game will use, the top first."""


@frozen
class RoundStarted(BaseEvent):
    """Each team gets a card. Another team's subject and hint are redacted to `None`."""

    seat: int
    at: int
    round: int
    side: SideName
    teams: tuple[tuple[int, ...], ...]
    subjects: tuple[str | None, ...]
    hints: tuple[str | None, ...]


@frozen
class Drafted(BaseEvent):
    """A player saves an unfinished board. For everyone else, `seat` and `picture` are redacted to `None`."""

    seat: int | None
    at: int
    picture: Picture | None


@frozen
class Built(BaseEvent):
    """A player is done. For everyone else, `picture` is redacted to `None`."""

    seat: int
    at: int
    picture: Picture | None
    deadline: int
    """When building ends, at the latest."""


@frozen
class TimedOut(BaseEvent):
    """The hourglass has run out."""

    at: int


@frozen
class PictureShown(BaseEvent):
    """A picture is put up to be guessed."""

    window: int
    team: int
    artist: int
    picture: Picture
    cost: int
    deadline: int


@frozen
class HintGiven(BaseEvent):
    """A team has no more pictures to show, and gives its hint."""

    window: int
    team: int
    hint: str
    deadline: int


@frozen
class Guessed(BaseEvent):
    """A player guesses. `text` is as they typed it."""

    seat: int
    at: int
    text: str
    right: bool


@frozen
class Accepted(BaseEvent):
    """The table lets a wrong guess count."""

    guesser: int
    at: int


@frozen
class Scored(BaseEvent):
    """The guesser takes a point, and so does the artist. At a hint there is no artist."""

    guesser: int
    artist: int | None


@frozen
class TurnEnded(BaseEvent):
    """A team's subject, hint and boards become public."""

    team: int
    seats: tuple[int, ...]
    subject: str
    hint: str
    pictures: tuple[Picture | None, ...]
    """One for each of `seats`; `None` for an empty board."""


@frozen
class RoundEnded(BaseEvent):
    """Every team has had its turn."""

    round: int
    scores: tuple[int, ...]


@frozen
class GameEnded(BaseEvent):
    """The last round is over."""

    winners: tuple[int, ...]


Event: TypeAlias = (
    Setup
    | Shuffled
    | RoundStarted
    | Drafted
    | Built
    | TimedOut
    | PictureShown
    | HintGiven
    | Guessed
    | Accepted
    | Scored
    | TurnEnded
    | RoundEnded
    | GameEnded
)
