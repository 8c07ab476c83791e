"""The five type parameters of `Game` and `Match`."""

from typing import TYPE_CHECKING, Any

# With the default, a bare `Match` passes `mypy --strict`. Only the type checker needs typing_extensions.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    StateT = TypeVar("StateT", default=Any)
    ActionT = TypeVar("ActionT", default=Any)
    EventT = TypeVar("EventT", default=Any)
    ViewT = TypeVar("ViewT", default=Any)
    RulesT = TypeVar("RulesT", default=Any)
else:
    from typing import TypeVar

    StateT, ActionT, EventT, ViewT, RulesT = map(TypeVar, ["StateT", "ActionT", "EventT", "ViewT", "RulesT"])

# The same five, for a function that takes a game and gives its match.
S = TypeVar("S")
A = TypeVar("A")
E = TypeVar("E")
V = TypeVar("V")
R = TypeVar("R")
