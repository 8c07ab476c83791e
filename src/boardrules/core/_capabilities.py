"""What a game may offer beyond its rules. A tool asks with `isinstance(game, Narrates)` and so on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, runtime_checkable

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable
    from random import Random

    from ._bot import Bot
    from ._match import Match
    from ._text import Source

Span: TypeAlias = tuple[str, str]
"""Some text, and a style for it in words such as `"bold red"`, `"dim"` or `""`."""
Line: TypeAlias = list[Span]


@runtime_checkable
class Narrates(Protocol):
    """The game tells its events in sentences."""

    def narrate(self, event: Any, view: Any, names: Sequence[str], /) -> str:
        """One line for an event, redacted or whole, given the view after its move; empty for nothing."""


@runtime_checkable
class Draws(Protocol):
    """The game draws a view."""

    def draw_text(self, view: Any, names: Sequence[str], /) -> list[Line]:
        """The table for a terminal. It must read without its styles."""

    def draw_svg(self, view: Any, names: Sequence[str], /) -> str:
        """The table as an SVG document."""

    def is_milestone(self, event: Any, /) -> bool:
        """Whether a replay should stop to draw the table after this event's move."""


@runtime_checkable
class HasSpecs(Protocol):
    """The game has numbered rules and conformance cases."""

    def specs(self) -> Traversable:
        """The folder that holds its `RULES.md` and `cases/`."""


@runtime_checkable
class HasBots(Protocol):
    """The game has bots of its own."""

    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        """By name, makers that take a `Random` and then any settings as keywords."""


@runtime_checkable
class ReadsDecks(Protocol):
    """The game reads decks from files in a form of its own."""

    def read_deck(self, source: Source, /, *, encoding: str | None = None) -> Sequence[Any]:
        """A value for the option `deck`."""


@runtime_checkable
class SamplesActions(Protocol):
    """The game has open-ended actions, which cannot be listed, and makes up examples of them."""

    def sample_actions(self, view: Any, seat: int, rng: Random, /) -> Sequence[Any]:
        """Acceptable actions, at least one of each open-ended type that the seat may send now."""


@runtime_checkable
class SamplesHistories(Protocol):
    """The game can imagine the cards that a seat has not seen, for search."""

    def sample_history(self, events: Sequence[Any], seat: int | None, rng: Random, /) -> Sequence[Any]:
        """A whole history, with a new seed, in which the seat would have seen exactly these `events`."""


@runtime_checkable
class SamplesSetups(Protocol):
    """The game proposes set-ups for tests."""

    def sample_setup(self, rng: Random, /) -> tuple[int, Any]:
        """A player count and options. Every option varies, and most games are short."""


@runtime_checkable
class HasCandidates(Protocol):
    """The game proposes actions to try, from its rules and never from `legal_actions`."""

    def candidate_actions(self, state: Any, rng: Random, /) -> Iterable[Any]:
        """Well-formed actions for every seat and the host: all that could be listed, and illegal ones."""

    def listed_form(self, state: Any, action: Any, /) -> Any:
        """The form in which an accepted action must be listed, or `None` if it is open-ended."""


@runtime_checkable
class HasTwins(Protocol):
    """The game knows what is secret, from its rules and never from `view` or `redact`."""

    def twin(self, match: Match, seat: int | None, rng: Random, /) -> Match:
        """A match that differs from this one in what the seat may not know, and in nothing else."""


class Encoder(Protocol):
    """Numbers for one player count and one set of options."""

    @property
    def size(self) -> int:
        """The length of every observation."""

    def actions(self, seat: int, /) -> Sequence[Any]:
        """Every action that could be listed for a seat. Its position is its id, the same for all seats."""

    def observe(self, view: Any, events: Sequence[Any], /) -> list[float]:
        """Numbers from 0 to 1, made from a seat's view and all of its events."""


@runtime_checkable
class Encodes(Protocol):
    """The game has fixed action ids and fixed-length observations, for learning."""

    def encoder(self, players: int, rules: Any, /) -> Encoder:
        """The encoder for a player count and typed options."""
