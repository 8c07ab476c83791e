"""What users hold and store: cards, options, actions, events and the view.

A field of an event is `None` only when it is redacted, which means that it is hidden from the viewer.
"""

from functools import cache
from typing import Annotated, Literal, TypeAlias, final

from attrs import field, frozen

from ...core import BaseAction, BaseEvent, BaseSetup, Deal, Form, FormatError, Tagged, parse_data
from ...core._game.built_in import picture_of, read_spec
from ...core._game.frozen import lists_to_tuples, quick

Color: TypeAlias = Literal["red", "green", "blue"]

COLORS: tuple[Color, ...] = ("red", "green", "blue")
MAX_REWARD = 10**14  # So that every score is small enough for JSON to hold exactly.


def _check_reward(reward: int) -> None:
    if reward % 1000 or not 0 < reward <= MAX_REWARD:  # MW-1.3
        message = f"Expected a multiple of 1,000, from 1,000 to {MAX_REWARD:,}, not {reward}."
        raise FormatError("wrong_type", message)


_REWARD = Form(_check_reward, {"multipleOf": 1000, "minimum": 1000, "maximum": MAX_REWARD})


@final
@frozen
class Outlaw(Tagged):
    """A bandit in a hat and a scarf, perhaps with a gun."""

    hat: Color
    scarf: Color
    armed: bool


@final
@frozen
class Bounty(Tagged):
    """A poster that offers a reward for a hat or a scarf of one colour, or for a gun."""

    shows: Literal["hat", "scarf", "gun"]
    color: Color | None
    """Null for a gun. A hat or a scarf always has a colour."""
    reward: Annotated[int, _REWARD]


def _check_color(bounty: Bounty) -> None:
    if (bounty.shows == "gun") != (bounty.color is None):  # MW-1.3
        demand = "has a color" if bounty.color is None else "has no color"
        raise FormatError("wrong_type", f"A {bounty.shows} bounty {demand}.", {"path": ["color"]})


_COLOR = Form(
    _check_color,
    {
        "if": {"properties": {"shows": {"const": "gun"}}},
        "then": {"properties": {"color": {"type": "null"}}},
        "else": {"properties": {"color": {"type": "string"}}, "required": ["color"]},
    },
)

Card: TypeAlias = Outlaw | Bounty
"""An outlaw or a bounty."""
Cards: TypeAlias = tuple[Card, ...]
CheckedCard: TypeAlias = Outlaw | Annotated[Bounty, _COLOR]  # For cards that come from a user.


@cache
def standard_deck() -> Cards:
    """The 72 cards of the boxed game, in their fixed order (MW-1.4)."""
    deck: Cards = parse_data(read_spec("motley-west/decks/standard.json"), tuple[CheckedCard, ...])
    return deck


@frozen(kw_only=True, field_transformer=lists_to_tuples)
class Rules:
    """The options of a game of Motley West."""

    deck: Literal["standard"] | tuple[CheckedCard, ...] = "standard"
    """The standard deck, or a list of cards with at least one for each player."""
    first: int = 0
    """The seat that flips first."""
    lost_fame: Literal["pool", "discard"] = "pool"
    """Whether lost fame waits for the next good arrest, or leaves the game."""
    last_call: bool = False
    """Whether arrests continue after the last flip, until everyone is out."""


def deck_of(rules: Rules) -> Cards:
    return standard_deck() if rules.deck == "standard" else rules.deck


@final
@frozen
class Flip(BaseAction):
    """Turn the top card of your deck onto your pile."""

    seat: int


@final
@frozen
class Slap(BaseAction):
    """Take the sheriff's badge. You must then accuse."""

    seat: int
    window: int | None = None
    """The view's `window` when you slapped. If it is left out, the current window is used."""


@final
@frozen(field_transformer=lists_to_tuples)
class Accuse(BaseAction):
    """Name the two seats whose piles you think have a bounty and its outlaw on top."""

    seat: int
    suspects: tuple[int, int]
    """The two seats, in either order."""


@final
@frozen
class Pass(BaseAction):
    """At the last call, say that you see no more arrests."""

    seat: int
    window: int | None = None
    """The view's `window` when you passed. If it is left out, the current window is used."""


Action: TypeAlias = Flip | Slap | Accuse | Pass
"""Any of the game's actions."""


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[CheckedCard] | None = field(repr=False)


@frozen
class Dealt(BaseEvent):
    """Each seat gets a deck of `deck_size` cards, listed from the top. The `left_over` cards are not used."""

    decks: tuple[Cards, ...] | None
    deck_size: int
    left_over: Cards | None


@quick
@frozen
class Flipped(BaseEvent):
    """A player turns a card onto their pile. A new window opens, and nobody is out any more."""

    seat: int
    card: Card


@quick
@frozen
class Slapped(BaseEvent):
    """A player takes the badge."""

    seat: int


@quick
@frozen
class Arrested(BaseEvent):
    """A good arrest: `seat` takes the suspects' top `cards`, worth `points`, and `fame` from the pool."""

    seat: int
    suspects: tuple[int, int]
    """The lower seat comes first. `cards` has the same order."""
    cards: tuple[Card, Card]
    points: int
    fame: int


@quick
@frozen
class ArrestFailed(BaseEvent):
    """A false arrest. The suspects' top `cards` are shown, and stay on their piles."""

    seat: int
    suspects: tuple[int, int]
    """The lower seat comes first. `cards` has the same order."""
    cards: tuple[Card, Card]
    penalty: Literal["pool", "discard", "out"]
    """Where the accuser's lost fame token goes, or `out` if they had none to lose."""


@frozen
class Passed(BaseEvent):
    """A player passes at the last call, and is then out."""

    seat: int


@frozen
class GameEnded(BaseEvent):
    """The game is over, and the points are counted."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]


Event: TypeAlias = Setup | Dealt | Flipped | Slapped | Arrested | ArrestFailed | Passed | GameEnded
"""Any of the game's events."""


@quick
@frozen
class Shown:
    """A card that is uncovered for now, and the seat on whose pile it lay."""

    seat: int
    card: Card


@quick
@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it. Everyone sees the same table."""

    seat: int | None
    """The viewer."""
    phase: Literal["play", "accuse", "last_call", "over"]
    turn: int | None
    """The seat that flips next, or null once all cards are played."""
    window: int
    """Goes up by one with each flip and each accusation."""
    badge: int | None
    """The seat that has slapped, and must accuse."""
    showing: tuple[Shown, ...]
    """The card that was just flipped, or the two that were just compared, in the order of their seats."""
    deck_sizes: tuple[int, ...]
    pile_sizes: tuple[int, ...]
    fame: tuple[int, ...]
    pool: int
    """The lost fame that waits for the next good arrest."""
    out: tuple[int, ...]
    """The seats that may not slap or pass for now, ascending."""
    arrests: tuple[int, ...]
    """How many good arrests each seat has made. Each of them took two cards."""
    scores: tuple[int, ...]
    lost_fame: Literal["pool", "discard"]
    last_call: bool
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str | None:
        return picture_of("motley-west", self, len(self.fame))
