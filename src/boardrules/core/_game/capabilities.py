"""What a game may offer beyond its rules. A tool asks with `isinstance(game, Narrates)` and so on.

A game has a capability if it has the methods. If it also derives from the protocol, as in
`Narrates[Event, View]`, mypy checks their names and their types.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeAlias, TypeVar, runtime_checkable

from attrs import frozen

from .._errors import check_language
from .._language import names_in
from .frozen import quick
from .values import (
    ActionIn,
    ActionOut,
    ActionT,
    EventIn,
    EventT,
    RulesIn,
    RulesOut,
    StateIn,
    StateT,
    ViewIn,
    ViewT,
)

if TYPE_CHECKING:
    from abc import ABCMeta as _ProtocolMeta
    from importlib.resources.abc import Traversable
    from random import Random

    from .._codec.files import Source
    from .._hidden.follower import Follower
    from .._match.match import Match
else:
    _ProtocolMeta = type(Protocol)

Span: TypeAlias = tuple[str, str]
"""Some text, and a style for it in words such as `"bold red"`, `"dim"` or `""`."""
Line: TypeAlias = list[Span]
"""One line for a terminal."""
GameT = TypeVar("GameT")


class _Capability(_ProtocolMeta):
    """Lets a subclass drop a capability with `method = None`, even if it derives from the protocol."""

    def __instancecheck__(cls, game: object) -> bool:
        if not vars(cls).get("_is_protocol"):  # This is a game's own class, and not a protocol.
            return super().__instancecheck__(game)
        for name in _methods(cls):  # noqa: SIM110  # `all` with a generator takes twice as long.
            if not getattr(game, name, None):
                return False
        return True


@cache
def _methods(protocol: type) -> list[str]:
    return [name for name in dir(protocol) if not name.startswith("_")]


@runtime_checkable
class Narrates(Protocol[EventIn, ViewIn], metaclass=_Capability):
    """The game can describe its events in sentences."""

    def narrate(self, event: EventIn, view: ViewIn, names: Sequence[str], /) -> str:
        """One line for an event, redacted or whole, given the view after its move. It may be empty."""


@runtime_checkable
class Draws(Protocol[EventIn, ViewIn], metaclass=_Capability):
    """The game draws a view."""

    def draw_text(self, view: ViewIn, names: Sequence[str], /) -> list[Line]:
        """The table for a terminal. It must be readable without its styles."""

    def draw_svg(self, view: ViewIn, names: Sequence[str], /) -> str:
        """The table as an SVG document."""

    def is_milestone(self, event: EventIn, /) -> bool:
        """Whether a replay should stop to draw the table after this event's move."""


@runtime_checkable
class Labels(Protocol[ActionIn, ViewIn], metaclass=_Capability):
    """The game has labels for the buttons that send its actions."""

    def label_action(self, action: ActionIn, view: ViewIn, names: Sequence[str], /) -> str:
        """A few words for any well-formed action, legal or not, given a spectator's view."""


@runtime_checkable
class HasResults(Protocol[EventIn], metaclass=_Capability):
    """The game knows which events take time to read."""

    def is_result(self, event: EventIn, /) -> bool:
        """Whether an event, as the viewer gets it, gives a verdict or a score."""


@runtime_checkable
class Translates(Protocol, metaclass=_Capability):
    """The game's text is translated into other languages."""

    def in_language(self, language: str, /) -> Self:
        """The same game, whose sentences, labels and pictures are in one of `LANGUAGES`."""


def in_language(game: GameT, language: str) -> GameT:
    """The game with its text in this language. A game that has no translations is returned unchanged."""
    language = check_language(language)
    return game.in_language(language) if isinstance(game, Translates) else game


def game_and_names_in(game: GameT, names: Sequence[str], language: str) -> tuple[GameT, Sequence[str]]:
    """The game as `in_language` gives it, and the players' names in the same language."""
    return in_language(game, language), names_in(language, names) if isinstance(game, Translates) else names


@runtime_checkable
class HasSpecs(Protocol, metaclass=_Capability):
    """The game has numbered rules and conformance cases."""

    def specs(self) -> Traversable:
        """The folder that holds its `RULES.md` and `cases/`."""


@quick
@frozen(kw_only=True)
class Sight(Generic[ActionT, EventT, ViewT]):
    """All that a bot is told when its seat may act."""

    seat: int
    view: ViewT
    events: Sequence[EventT]
    """The seat's events since this bot was last asked; the first time, all of them."""
    legal_actions: Sequence[ActionT]
    action_types: Sequence[str]
    now: int = 0
    """The table's clock, in milliseconds."""
    must_act: bool = False
    """Whether the bot must act, because everyone has chosen to wait and no timer is running."""
    active_seats: Sequence[int] = ()
    """The seats that may act now, this one included."""
    is_excused: bool = False
    """Whether the bot may wait in spite of `must_act`, because the game waits for another seat."""


@quick
@frozen
class Decision(Generic[ActionT]):
    """An action, and how long after `now` the bot would send it. In a race the quickest goes first."""

    action: ActionT
    delay_ms: int = 0


class Bot(Protocol):
    """A player for one seat of one match. It is asked again after every move, and may keep state."""

    def act(self, sight: Sight, /) -> Decision | None:
        """What the bot would do if nobody were quicker, or `None` to wait."""


@runtime_checkable
class HasBots(Protocol, metaclass=_Capability):
    """The game has bots of its own."""

    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        """A factory for each bot, by name. It takes a `Random`, and then any settings as keywords."""


@runtime_checkable
class DealsForBots(Protocol, metaclass=_Capability):
    """The game's bots play well only with certain options, such as a deck that they know."""

    def rules_for_bots(self, rules: Mapping[str, Any], language: str, /) -> Mapping[str, Any]:
        """The options that were asked for, as JSON data, with whatever the bots need in that language."""


@runtime_checkable
class ReadsDecks(Protocol, metaclass=_Capability):
    """The game reads decks from files in its own format."""

    def read_deck(self, source: Source, /, *, encoding: str | None = None) -> Sequence[Any]:
        """A value for the option `deck`."""


@runtime_checkable
class SamplesActions(Protocol[ActionOut, ViewIn], metaclass=_Capability):
    """The game can give examples of its open-ended actions, such as guesses, which cannot be listed."""

    def sample_actions(self, view: ViewIn, seat: int, rng: Random, /) -> Sequence[ActionOut]:
        """Acceptable actions, at least one of each open-ended type that the seat may send now."""


@runtime_checkable
class SamplesHistories(Protocol[EventT], metaclass=_Capability):
    """The game can sample the cards that a seat has not seen, for search."""

    def sample_history(self, events: Sequence[EventT], seat: int | None, rng: Random, /) -> Sequence[EventT]:
        """A whole history, with a new seed, in which the seat would have seen exactly these `events`."""


@runtime_checkable
class Rejudges(Protocol[StateIn, ActionOut, EventIn], metaclass=_Capability):
    """The game can work out an action from its events, so that `from_events` judges every move again."""

    def action_of(self, state: StateIn, event: EventIn, /) -> ActionOut | None:
        """The simplest action whose move would begin with this event; `None` if no move begins so."""

    def is_shuffle_of(self, state: StateIn, event: EventIn, due: EventIn, /) -> bool:
        """Whether an event is the one that is `due`, except for the order of a shuffle.

        If the move goes on after it, its action is judged again on the state after the shuffle. If that
        fails or starts the move over, this method must also accept any later event that depends on the order.
        """


@runtime_checkable
class KeepsRecords(
    Rejudges[StateT, ActionOut, EventT], Protocol[StateT, ActionOut, EventT], metaclass=_Capability
):
    """The game can be checked against the rules from only what one viewer saw of it."""

    def follower(self, seat: int | None, /) -> Follower[StateT, EventT]:
        """A new follower of one game, for a seat or a spectator."""


@runtime_checkable
class SamplesSetups(Protocol[RulesOut], metaclass=_Capability):
    """The game proposes set-ups for tests."""

    def sample_setup(self, rng: Random, /) -> tuple[int, RulesOut]:
        """A player count and options. Every option varies, and most games are short."""


@runtime_checkable
class HasCandidates(Protocol[StateIn, ActionT], metaclass=_Capability):
    """The game proposes actions to try, from its rules and never from `legal_actions`."""

    def candidate_actions(self, state: StateIn, rng: Random, /) -> Iterable[ActionT]:
        """Well-formed actions for every seat and the host: all that could be listed, and illegal ones."""

    def listed_form(self, state: StateIn, action: ActionT, /) -> ActionT | None:
        """The form in which an accepted action must be listed, or `None` if it is open-ended."""


@runtime_checkable
class HasTwins(Protocol, metaclass=_Capability):
    """The game can make twins: matches that differ only in their secrets, for tests that look for leaks.

    It must know what is secret from its rules, and never from `view` or `redact`.
    """

    def twin(self, match: Match, seat: int | None, rng: Random, /) -> Match:
        """A match that differs from this one in what the seat may not know, and in nothing else."""


class HasLookAlikes(HasTwins):
    """A base for built-in games that have secrets which no legal twin can vary.

    A subclass that overrides `twin` may keep other secrets, so the laws then use its twins alone.
    """

    @abstractmethod
    def _look_alike(self, twin: Match, seat: int | None, rng: Random, /) -> Match:
        """The twin with those secrets changed too. No deal gives this match, so it must not be played on."""

    def _null_fields(self, match: Match, seat: int | None, /) -> tuple[str, ...]:
        """The fields of the seat's view that must be `None`, although public facts determine them."""
        return ()


class Encoder(Protocol[ActionOut, EventIn, ViewIn]):
    """Turns actions and views into numbers, for one player count and one set of options."""

    @property
    def size(self) -> int:
        """The length of every observation."""

    def actions(self, seat: int, /) -> Sequence[ActionOut]:
        """Every action that could be listed for a seat. Its position is its id, the same for all seats."""

    def observe(self, view: ViewIn, events: Sequence[EventIn], /) -> list[float]:
        """Numbers from 0 to 1, made from a seat's view and all of its events."""


@runtime_checkable
class Encodes(Protocol[ActionOut, EventIn, ViewIn, RulesIn], metaclass=_Capability):
    """The game has fixed action ids and fixed-length observations, for learning."""

    def encoder(self, players: int, rules: RulesIn, /) -> Encoder[ActionOut, EventIn, ViewIn]:
        """The encoder for a player count and typed options."""
