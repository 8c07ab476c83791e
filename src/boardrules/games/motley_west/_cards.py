"""The cards, the standard deck, which two make an arrest, and what they are worth."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal, TypeAlias, final

from attrs import frozen

from ...core import Form, FormatError, Tagged, parse_data, parse_field, read_spec

Color: TypeAlias = Literal["red", "green", "blue"]

COLORS: tuple[Color, ...] = ("red", "green", "blue")
MAX_REWARD = 10**14  # The longest list of these still scores a number that JSON can carry.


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
    """Null for a gun, and only then."""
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
Cards: TypeAlias = tuple[Card, ...]
CheckedCard: TypeAlias = Outlaw | Annotated[Bounty, _COLOR]  # For cards that come from a user.


@cache
def standard_deck() -> Cards:
    """MW-1.4."""
    deck: Cards = parse_data(read_spec("motley-west/decks/standard.json"), tuple[CheckedCard, ...])
    return deck


def is_arrest(one: Card, other: Card) -> bool:
    """Whether two cards, in either order, are a bounty and an outlaw whom it catches (MW-5.1)."""
    if type(one) is Bounty:
        return type(other) is Outlaw and _catches(one, other)
    return type(other) is Bounty and _catches(other, one)


def _catches(bounty: Bounty, outlaw: Outlaw) -> bool:
    if bounty.shows == "gun":
        return outlaw.armed  # MW-5.3
    if outlaw.armed:
        return False  # MW-5.2
    return bounty.color == (outlaw.hat if bounty.shows == "hat" else outlaw.scarf)


def worth(card: Card) -> int:
    """MW-8.1."""
    return card.reward // 1000 if type(card) is Bounty else 1


def total(card_points: int, fame: int) -> int:
    """MW-8.1."""
    return card_points + 2 * fame


def score(cards: Sequence[Card | Mapping[str, Any]], fame: int) -> int:
    """The points for the cards that a player has taken and their fame, for a game played at a real table."""
    taken: Cards = parse_field("cards", cards, tuple[CheckedCard, ...])
    tokens: int = parse_field("fame", fame, int)
    if tokens < 0:
        raise FormatError("wrong_type", f"fame: Expected 0 or more, not {tokens}.", {"path": ["fame"]})
    points: int = parse_field("fame", total(sum(map(worth, taken)), tokens), int)  # Not past 2^53 - 1.
    return points
