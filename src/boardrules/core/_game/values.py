"""The bases of actions and events, the phases that games share, and the type parameters."""

from collections.abc import Mapping
from enum import Enum
from typing import TYPE_CHECKING, Any, Final, Self, final

import attrs
from attrs import field, frozen

from .._arguments import blame_argument
from .._codec.data import Deal, Tagged
from .._errors import FormatError
from .chance import Chance

# With the default, a bare `Match` passes `mypy --strict`. Only the type checker needs typing_extensions.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    StateT = TypeVar("StateT", default=Any)
    ActionT = TypeVar("ActionT", default=Any)
    EventT = TypeVar("EventT", default=Any)
    ViewT = TypeVar("ViewT", default=Any)
    RulesT = TypeVar("RulesT", default=Any)
    # For the capabilities, which use a type only in arguments (`In`) or only in results (`Out`).
    StateIn = TypeVar("StateIn", contravariant=True, default=Any)
    EventIn = TypeVar("EventIn", contravariant=True, default=Any)
    ViewIn = TypeVar("ViewIn", contravariant=True, default=Any)
    ActionIn = TypeVar("ActionIn", contravariant=True, default=Any)
    RulesIn = TypeVar("RulesIn", contravariant=True, default=Any)
    ActionOut = TypeVar("ActionOut", covariant=True, default=Any)
    RulesOut = TypeVar("RulesOut", covariant=True, default=Any)
else:
    from typing import TypeVar

    StateT, ActionT, EventT, ViewT, RulesT = map(TypeVar, ["StateT", "ActionT", "EventT", "ViewT", "RulesT"])
    StateIn, EventIn, ViewIn, RulesIn = map(TypeVar, ["StateIn", "EventIn", "ViewIn", "RulesIn"])
    ActionIn, ActionOut, RulesOut = map(TypeVar, ["ActionIn", "ActionOut", "RulesOut"])

# State, action, event, view and rules again, without defaults, for a function from a game to its match.
S = TypeVar("S")
A = TypeVar("A")
E = TypeVar("E")
V = TypeVar("V")
R = TypeVar("R")


class Host(Enum):
    """The type of `HOST`."""

    HOST = "host"

    def __repr__(self) -> str:
        return "HOST"


HOST: Final = Host.HOST
"""The sender who runs the table, and may send any action."""


class BaseAction(Tagged):
    """Something that a seat or the host asks to do."""

    __slots__ = ()
    _omits_defaults = True


class BaseEvent(Tagged):
    """Something that happened. If chance played a part, the event holds the outcome."""

    __slots__ = ()


@frozen(kw_only=True)
class BaseSetup(BaseEvent):
    """The first event. Each game derives its `Setup` from it, and narrows `rules` and `deal`."""

    game: str
    rules_version: int
    players: int
    rules: Any
    seed: str | None = field(repr=False)
    deal: Deal[Any] | None = field(repr=False)

    def without_secrets(self, **options: Any) -> Self:
        """The set-up as a seat sees it: no seed, no deal, and these `options` in place of secret ones."""
        return attrs.evolve(self, seed=None, deal=None, rules=attrs.evolve(self.rules, **options))

    def without_deck(self) -> Self:
        """`without_secrets`, for a game whose option `deck` is a public name or a secret list (CORE-6.1)."""
        return self.without_secrets(deck=self.rules.deck if isinstance(self.rules.deck, str) else ())

    def chance(self) -> Chance:
        """The source of the game's shuffles."""
        if self.seed is None:
            raise FormatError("bad_history", "A redacted set-up has no seed to shuffle with.", {"event": 1})
        return Chance(self.seed, self.deal)


@final
@frozen
class Dealing:
    """The phase in which cards are about to be dealt. It lasts only between two events."""


@final
@frozen
class Over:
    """The phase after the end."""

    winners: tuple[int, ...]


@frozen
class Guide:
    """What a newcomer needs beside the table, in one language."""

    title: str
    lines: tuple[str, ...] = ()
    """A few short sentences on how to play."""
    key: tuple[tuple[str, str], ...] = ()
    """Each symbol in the game's pictures, as a small SVG document, and what it means."""
    options: Mapping[str, str] = field(factory=dict, hash=False)
    """Labels for a form. The key is an option, such as `"edition"`, or a value, such as `"edition.full"`."""
    from_memory: bool = False
    """Whether the game tests the players' memory, so that a live table should show only the latest scene."""
    summary: str = ""
    """What the game is, in one line for a lobby."""
    prompts: Mapping[str, str] = field(factory=dict, hash=False)
    """For each `type` of action, a sentence that tells a player how to make it on a touch screen."""


def default_names(players: int) -> tuple[str, ...]:
    """`Player 1`, `Player 2` and so on."""
    try:
        return tuple(f"Player {seat + 1}" for seat in range(players))
    except Exception as error:
        blame_argument(error, default_names, players)
        raise
