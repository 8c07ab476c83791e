"""Following a game from what one viewer saw of it, with no seed: for records and search.

The rules run on a state that has a placeholder, or *stand-in*, for everything that the viewer has not seen.
Each line of a record first replaces the stand-ins that it reveals. Then the rules judge its move, and the
result must agree with the line.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic

import attrs
from attrs import define

from .._errors import FormatError, ReplayError, describe_path
from .._game.values import EventT, StateT
from .wording import player


def impossible(rule: str, message: str, code: str = "impossible", /, **details: Any) -> ReplayError:
    """The error for a line that breaks a rule."""
    error = ReplayError(code, f"{message} (rule {rule})", details)
    error.rule = rule
    return error


@define
class Entry(Generic[EventT]):
    """A line of a record: an event that holds `None` in the fields that are `missing`."""

    event: EventT
    missing: Collection[str] = ()
    line: int = 0

    @staticmethod
    def of(cls: Any, fields: Mapping[str, Any], line: int = 0) -> Entry:
        """The entry for an event of this class, of which only these fields are given."""
        missing = [name for name in attrs.fields_dict(cls) if name not in fields]
        return Entry(cls(**dict.fromkeys(missing), **fields), missing, line)

    def need(self, name: str) -> Any:
        """The value of a field that this line must give, because the earlier lines do not determine it."""
        if name in self.missing:
            message = f'The field "{name}" is missing, and no earlier line shows it.'
            raise FormatError("missing_field", message, {"field": name})
        if (value := getattr(self.event, name)) is None:
            raise impossible(
                "CORE-6.2", f'The field "{name}" is null, but this viewer sees it.', "diverged", path=[name]
            )
        return value


class Follower(ABC, Generic[StateT, EventT]):
    """What one viewer knows of one game so far. A game that has records creates its followers."""

    rules: ClassVar[Mapping[str, str]] = {}
    """The id of the rule for each type of event, and for any `type.field` that has its own rule."""
    required: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For each type of event, the fields that a line must always give. `learn` may ask for more."""
    rivals: ClassVar[Collection[str]] = ()
    """Types of event that can come at the same point in a move, where a secret decides which one does."""
    player_names: Sequence[str] = ()
    """The names by seat, for messages. The library sets them."""

    def __init__(self, game: Any, seat: int | None) -> None:
        self.game, self.seat = game, seat

    @abstractmethod
    def first_state(self, setup: Any, /) -> StateT:
        """The state after a set-up that has no seed, and perhaps a secret deck."""

    @abstractmethod
    def learn(self, state: StateT, told: Sequence[EventT], entry: Entry[EventT], /) -> StateT:
        """The state before a move, updated with what a line reveals. `told` is the move's earlier events.

        It calls `entry.need` before it changes anything. It raises a `ReplayError` if no deal could give
        this line.
        """

    def decide(self, state: StateT, event: EventT, /) -> Sequence[EventT]:
        """The events of the move that begins with this one."""
        events: Sequence[EventT] = self.game.decide(state, self.game.action_of(state, event))
        return events

    def name_of(self, state: StateT, due: Any, /) -> str:
        """The type of the event that is due, joined by "or" to any `rivals` that could come instead."""
        return str(due.type)

    def standard_form(self, event: EventT, /) -> EventT:
        """The set-up or a line's event, in one fixed form if there are several ways to write the same thing.

        A record is compared with a log in this form. A field that the line leaves out stays `None`.
        """
        return event

    def place_of(self, entry: Entry[EventT], path: Sequence[Any], /) -> str:
        """A phrase for a place in a line, such as "Ana's top left card". Any field may be `None` or wrong.

        `path` is the name of a field, and then the positions within it, which are counted from 1.
        """
        event: Any = entry.event
        seat = getattr(event, "seat", None)
        owner = "" if seat is None else f"{player(self.player_names, seat)}'s "
        return f'{owner}"{event.type}", {describe_path(path)}'

    def advice_on(self, state: StateT, entry: Entry[EventT], topic: str, /) -> str:
        """What the person who typed a wrong line should check, in whole sentences. It may be empty.

        `topic` is the code of a refusal, the `type.field` that is wrong or missing, or else the type of the
        event that is missing or out of place. `state` is the state before the move.
        """
        return ""
