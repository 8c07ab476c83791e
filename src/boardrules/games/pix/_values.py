"""What users hold and store: cards, pictures, options, actions, events and the view.

An action's `at` is the time on the host's clock. If it is left out, the earliest allowed time is used. A
picture in an event always has all nine rows of nine squares.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, final, get_args

from attrs import field, frozen

from ...core import BaseAction, BaseEvent, BaseSetup, Deal, Form, FormatError, quote
from ...core._game.built_in import picture_of, read_spec
from ...core._game.frozen import lists_to_tuples, quick

DeckName: TypeAlias = Literal["en", "ko", "zh-Hant"]
DECK_NAMES: tuple[DeckName, ...] = get_args(DeckName)


@frozen(field_transformer=lists_to_tuples)
class Side:
    """Half a card: what to picture, the hint given if nobody guesses it, and other names that count."""

    subject: str
    hint: str
    aliases: tuple[str, ...] = ()


@frozen
class Card:
    """A card has two subjects. In each round, the players choose the upper or the lower one."""

    upper: Side
    lower: Side


@cache
def built_in_deck(name: DeckName) -> tuple[Card, ...]:
    """The cards of a built-in deck, in their fixed order."""
    cards = read_spec(f"pix/decks/{name}.json")
    return tuple(Card(_side(card["upper"]), _side(card["lower"])) for card in cards)


def _side(data: dict[str, Any]) -> Side:
    return Side(data["subject"], data["hint"], tuple(data.get("aliases", ())))


SIZE = 9
SQUARES = ".#R^>v<"
EMPTY = ("." * SIZE,) * SIZE


def _check_row(row: str) -> None:
    if len(row) > SIZE:
        raise FormatError("long_row", f"A row has at most {SIZE} squares, not {len(row)}.", {"limit": SIZE})
    if rest := row.lstrip(SQUARES):  # The rest of the row, from the first unknown square.
        column, square = len(row) - len(rest) + 1, rest[0]
        message = (
            f"Column {column} has {quote(square)}. Use . for empty, # black, R red, or ^ > v < for the L."
        )
        raise FormatError("unknown_square", message, {"column": column, "square": square})


def _check_rows(rows: tuple[str, ...]) -> None:
    if len(rows) > SIZE:
        raise FormatError("wrong_length", f"A picture has at most {SIZE} rows, not {len(rows)}.")


_Row: TypeAlias = Annotated[str, Form(_check_row, {"maxLength": SIZE, "not": {"pattern": f"[^{SQUARES}]"}})]
Picture: TypeAlias = Annotated[tuple[_Row, ...], Form(_check_rows, {"maxItems": SIZE})]
"""Up to nine rows of up to nine squares: `.` empty, `#` black, `R` red, and `^ > v <` for the L."""


def filled(rows: Iterable[str]) -> Picture:
    """The picture, padded with empty squares to nine rows of nine (PIX-5.1)."""
    return (*[row.ljust(SIZE, ".") for row in rows], *EMPTY)[:SIZE]


@frozen(kw_only=True, field_transformer=lists_to_tuples)
class Rules:
    """The options of a game of Pix."""

    deck: DeckName | tuple[Card, ...] = "en"
    """The name of a built-in deck, or a list of cards with at least one for each team in each round."""
    rounds: int | None = None
    """If it is not set, it is 4 for four or five players, 3 for six or seven, and 2 for eight or nine."""
    timer_ms: int = 30_000
    """How long the hourglass runs, in milliseconds."""


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return built_in_deck(rules.deck) if isinstance(rules.deck, str) else rules.deck


SideName: TypeAlias = Literal["upper", "lower"]


@final
@frozen
class StartRound(BaseAction):
    """Start a round with the upper or the lower subjects, as the players agreed. Each team gets a card."""

    seat: int
    side: SideName
    at: int | None = None


@final
@frozen(field_transformer=lists_to_tuples)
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
    """The view's `window` when the guess was sent. If it is left out, the current window is used."""
    at: int | None = None


@final
@frozen
class Timeout(BaseAction):
    """The host says that the hourglass has run out."""

    at: int | None = None


@final
@frozen
class Accept(BaseAction):
    """The host says that the players accept a guess that was nearly right."""

    guesser: int
    window: int | None = None
    """The view's `window` when the players agreed. If it is left out, the current window is used."""
    at: int | None = None


Action: TypeAlias = StartRound | Build | Guess | Timeout | Accept
"""Any of the game's actions."""


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[int] | None = field(repr=False)


@frozen
class Shuffled(BaseEvent):
    """The deck is shuffled. No seat gets this event."""

    cards: tuple[int, ...]
    """The positions in the deck of the cards that the game will use, listed from the top."""


@frozen
class RoundStarted(BaseEvent):
    """Each team gets a card. Another team's subject and hint are redacted to null."""

    seat: int
    at: int
    round: int
    side: SideName
    teams: tuple[tuple[int, ...], ...]
    subjects: tuple[str | None, ...]
    hints: tuple[str | None, ...]


@frozen
class Drafted(BaseEvent):
    """A player saves an unfinished board. For everyone else, `seat` and `picture` are redacted to null."""

    seat: int | None
    at: int
    picture: Picture | None


@frozen
class Built(BaseEvent):
    """A player is done. For everyone else, `picture` is redacted to null."""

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
    """The players let a wrong guess count as right."""

    guesser: int
    at: int


@frozen
class Scored(BaseEvent):
    """The guesser and the artist score. If the guess was at a hint, there is no artist."""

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
    """One for each of `seats`; null for an empty board."""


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
"""Any of the game's events."""


@quick
@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it. A round stays in view until the next one starts."""

    seat: int | None
    """The viewer."""
    deck: DeckName | None
    """The name of the built-in deck, or null for a list of cards."""
    rounds: int
    timer_ms: int
    round: int
    """How many rounds have been started."""
    phase: Literal["ready", "build", "guess", "over"]
    side: SideName | None
    teams: tuple[tuple[int, ...], ...]
    """The seats of each team, ascending."""
    subjects: tuple[str | None, ...]
    """Each team's subject, or null if the viewer may not know it."""
    hints: tuple[str | None, ...]
    """Each team's hint, or null if the viewer may not know it."""
    pictures: tuple[Picture | None, ...]
    """Each seat's board as nine rows of nine, or null if it is empty or the viewer may not see it."""
    finished: tuple[int, ...]
    """The seats that are done, in order."""
    shown: tuple[int, ...]
    """The seats whose pictures have been put up, in order."""
    ended: tuple[int, ...]
    """The teams whose turns have ended, in order."""
    team: int | None
    """The team whose subject is being guessed."""
    artist: int | None
    """The seat whose picture is up; null during a hint."""
    guesses: tuple[str | None, ...]
    """For each seat, its latest wrong guess at the picture or hint that is up."""
    window: int
    """How many pictures and hints have been put up in the game."""
    now: int
    """The time of the latest accepted action."""
    deadline: int | None
    """When the hourglass runs out."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str | None:
        return picture_of("pix", self, len(self.scores))
