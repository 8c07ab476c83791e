"""The way out to JSON, and the two kinds of value that have a form of their own."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, TypeVar

import attrs

from .._errors import BoardRulesError, FormatError, quote

CardT = TypeVar("CardT", bound=Hashable)


class Tagged:
    """A value whose JSON form has a `type`: the name of its class in snake_case."""

    __slots__ = ()
    type: ClassVar[str]
    _omits_defaults: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "type" not in vars(cls):
            cls.type = re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


class Deal(Mapping[str, tuple[CardT, ...]]):
    """For each shuffle's label, the cards to put on top. Frozen and hashable; its `repr` shows no card."""

    def __init__(self, tops: Mapping[str, Iterable[CardT]]) -> None:
        self._tops = {label: tuple(cards) for label, cards in tops.items()}

    def __getitem__(self, label: str) -> tuple[CardT, ...]:
        return self._tops[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tops)

    def __len__(self) -> int:
        return len(self._tops)

    def __hash__(self) -> int:
        return hash(frozenset(self._tops.items()))

    def __repr__(self) -> str:
        return "Deal(...)"


def to_data(value: object) -> Any:
    """The JSON form of an action, event, view, options or error, or of a list of them."""
    if isinstance(value, tuple):
        return _to_list(value)
    if isinstance(value, _SCALARS):
        return value
    cls: Any = type(value)
    if (layout := _layout(cls)) is not None:
        data, fields = layout[0].copy(), layout[1]
        for name, unset in fields:
            item = getattr(value, name)
            if item is not unset:
                kind = type(item)
                data[name] = item if kind in _PLAIN else _to_list(item) if kind is tuple else to_data(item)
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


def _to_list(items: tuple[Any, ...]) -> list[Any]:
    for item in items:  # Most hold only scalars, and looking is much quicker than converting.
        if type(item) not in _PLAIN:
            return [_to_list(each) if type(each) is tuple else to_data(each) for each in items]
    return [*items]


@cache
def _layout(cls: Any) -> tuple[dict[str, Any], list[tuple[str, object]]] | None:
    """How a class's JSON form begins, and each field with the value for which it is left out."""
    if not attrs.has(cls):
        return None
    fields = [
        (each.name, each.default if issubclass(cls, Tagged) and cls._omits_defaults else attrs.NOTHING)
        for each in attrs.fields(cls)
        if each.init
    ]
    return {"type": cls.type} if issubclass(cls, Tagged) else {}, fields
