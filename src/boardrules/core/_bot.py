"""What a bot is shown, and what it answers."""

from collections.abc import Sequence
from typing import Generic, Protocol

from attrs import frozen

from ._typevars import ActionT, EventT, ViewT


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
    """Everyone has chosen to wait and no timer is running, so waiting would hang the game."""


@frozen
class Decision(Generic[ActionT]):
    """An action, and how long after `now` the bot would send it. In a race the quickest goes first."""

    action: ActionT
    delay_ms: int = 0


class Bot(Protocol):
    """A player for one seat of one match. It is asked afresh after every move, and may remember."""

    def act(self, sight: Sight, /) -> Decision | None:
        """What the bot would do if nobody were quicker, or `None` to wait."""
