"""What users hold and store: cards, options, actions, events and the view.

A field of an event is `None` only if it is hidden from the viewer.
"""

from functools import cache
from typing import Literal, TypeAlias, final

from attrs import field, frozen

from ...core import BaseAction, BaseEvent, BaseSetup, Deal
from ...core._game.built_in import picture_of, read_spec
from ...core._game.frozen import lists_to_tuples, quick

Card: TypeAlias = int | Literal["elephant", "tarzan", "wild"]
"""A number, or one of the full edition's three special cards."""
Edition: TypeAlias = Literal["basic", "full"]
Cards: TypeAlias = tuple[Card, ...]
Source: TypeAlias = Literal["deck", "discard"]


SLOTS = range(6)


@cache
def standard_deck(edition: Edition) -> Cards:
    """The cards that come with an edition (PS-1.3)."""
    return tuple(read_spec(f"paper-safari/decks/{edition}.json"))


def value(card: Card) -> int:
    """What a card other than a wild is worth (PS-8.2)."""
    return card if isinstance(card, int) else 10


@frozen(kw_only=True, field_transformer=lists_to_tuples)
class Rules:
    """The options of a game of Paper Safari."""

    edition: Edition = "basic"
    """`full` adds pairs, elephants, Tarzans and wilds."""
    deck: Literal["standard"] | Cards = "standard"
    """`standard`, or a list of cards. It needs at least six cards for each player, plus two."""
    first: int = 0
    """The seat that starts round 1."""
    tokens_to_win: int = 3
    """How many rounds a player must win."""
    turn_limit: int | None = None
    """The most turns that a round may have, counting all seats. The round is then scored as it stands."""


def deck_of(rules: Rules) -> Cards:
    return standard_deck(rules.edition) if rules.deck == "standard" else rules.deck


@final
@frozen
class Flip(BaseAction):
    """Turn one of your cards face up, at the start of a round. Slots 0 to 2 are the top row."""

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
"""Any of the game's actions."""


@frozen(kw_only=True)
class Setup(BaseSetup):
    """A game begins."""

    rules: Rules
    deal: Deal[Card] | None = field(repr=False)


@quick
@frozen
class Dealt(BaseEvent):
    """A round is dealt. `deck` has the cards that are left to draw, with the top card first."""

    round: int
    starter: int
    grids: tuple[Cards, ...] | None
    discard: Card
    deck: Cards | None
    deck_size: int


@quick
@frozen
class Flipped(BaseEvent):
    """A player turns a card face up at the start of a round."""

    seat: int
    slot: int
    card: Card


@frozen
class Reshuffled(BaseEvent):
    """All discards except the top one are shuffled into a new `deck`, which has its top card first."""

    deck: Cards | None
    deck_size: int


@quick
@frozen
class Drew(BaseEvent):
    """A player draws a card, and holds it."""

    seat: int
    source: Source
    card: Card | None


@frozen
class Peeked(BaseEvent):
    """A player looks at a face-down card of their own."""

    seat: int
    slot: int
    card: Card | None


@quick
@frozen
class Swapped(BaseEvent):
    """The drawn `card` goes face up into a slot, and the one that lay there is `discarded`."""

    seat: int
    slot: int
    card: Card
    discarded: Card


@frozen
class Swung(BaseEvent):
    """Tarzan goes into a slot. `moved` has each seat's old card in that slot, from `seat` to the left."""

    seat: int
    slot: int
    moved: Cards


@quick
@frozen
class Discarded(BaseEvent):
    """The drawn card goes on the discard pile."""

    seat: int
    card: Card


@quick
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
"""Any of the game's events."""


@quick
@frozen
class RoundResult:
    """How a finished round was scored."""

    grids: tuple[Cards, ...]
    sums: tuple[int, ...]
    winners: tuple[int, ...]


@quick
@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it."""

    seat: int | None
    """The viewer."""
    edition: Edition
    tokens_to_win: int
    round: int
    phase: Literal["opening", "draw", "place", "over"]
    turn: int | None
    """The seat that must draw or place a card."""
    turns_left: int | None
    """How many turns remain before the turn limit ends this round, or `None` if there is no limit."""
    grids: tuple[tuple[Card | None, ...], ...]
    """Six entries for each seat: the card if it is face up, and otherwise `None`."""
    held: Card | None
    """The drawn card, if the viewer may see it."""
    source: Source | None
    """Where the drawn card came from."""
    peeked: tuple[Card | None, ...]
    """The viewer's own cards that they have peeked at, and that are still face down."""
    peeked_slots: tuple[tuple[int, ...], ...]
    """For each seat, the slots that it has peeked at, and that are still face down."""
    discard: Card | None
    deck_size: int
    tokens: tuple[int, ...]
    last_round: RoundResult | None
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str | None:
        return picture_of("paper-safari", self, len(self.tokens))
