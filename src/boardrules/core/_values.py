"""The bases of actions and events, and the way out to JSON."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from typing import Any, ClassVar, Final, Self

import attrs
from attrs import field, frozen

from ._chance import Deal
from ._errors import BoardRulesError, FormatError, quote


class Host(Enum):
    """The type of `HOST`."""

    HOST = "host"

    def __repr__(self) -> str:
        return "HOST"


HOST: Final = Host.HOST
"""The sender who runs the table, and may send any action."""


class Tagged:
    """A value whose JSON form has a `type`: the name of its class in snake_case."""

    __slots__ = ()
    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "type" not in vars(cls):
            cls.type = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


class BaseAction(Tagged):
    """Something that a seat or the host asks to do."""

    __slots__ = ()


class BaseEvent(Tagged):
    """Something that happened, with the outcome of any chance in it."""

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


def default_names(players: int) -> tuple[str, ...]:
    """`Player 1`, `Player 2` and so on."""
    return tuple(f"Player {seat + 1}" for seat in range(players))


def to_data(value: object) -> Any:
    """The JSON form of an action, event, view, options or error, or of a list of them."""
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, tuple):
        return [item if type(item) in _PLAIN else to_data(item) for item in value]
    cls: Any = type(value)
    layout = _layout(cls)
    if layout is not None:
        data, fields = layout[0].copy(), layout[1]
        for name, unset in fields:
            item = getattr(value, name)
            if item is not unset:
                data[name] = item if type(item) in _PLAIN else to_data(item)
        return data
    if isinstance(value, Mapping):
        return {key: to_data(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return [to_data(item) for item in value]
    if isinstance(value, BoardRulesError):
        # Never `match`, which would carry every secret to whoever is told of the error.
        parts = {
            name: getattr(value, name) for name in ("type", "code", "rule", "message", "details", "line")
        }
        return {name: to_data(part) for name, part in parts.items() if part is not None}
    raise FormatError("wrong_type", f"{quote(value)} has no JSON form.")


_SCALARS = (int, str, bool, float, type(None))
_PLAIN = frozenset(_SCALARS)


@cache
def _layout(cls: Any) -> tuple[dict[str, Any], list[tuple[str, object]]] | None:
    """How a class's JSON form begins, and each field with the value for which it is left out."""
    if not attrs.has(cls):
        return None
    fields = [
        (each.name, each.default if issubclass(cls, BaseAction) else attrs.NOTHING)
        for each in attrs.fields(cls)
        if each.init
    ]
    return {"type": cls.type} if issubclass(cls, Tagged) else {}, fields
