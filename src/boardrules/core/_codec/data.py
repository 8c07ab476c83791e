"""Converting typed values to JSON data, and the two types with a special JSON form: `Tagged` and `Deal`."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

import attrs

from .._arguments import names_wrong_arguments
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

    @names_wrong_arguments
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
    """The JSON form of an action, event, view, options or error, or of a list of them.

    >>> to_data(Match.start("motley-west", 3).legal_actions(0))
    [{'type': 'flip', 'seat': 0}]
    """
    cls: Any = type(value)
    if write := _writer(cls):
        return write(value)
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, Mapping):
        return {key: to_data(item) for key, item in value.items()}
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return [to_data(item) for item in value]
    if isinstance(value, BoardRulesError):
        # Leave out `match`, because it would give every secret to whoever receives the error.
        parts = {
            name: getattr(value, name) for name in ("type", "code", "rule", "message", "details", "line")
        }
        return {name: to_data(part) for name, part in parts.items() if part is not None}
    raise FormatError("wrong_type", f"{quote(value)} has no JSON form.")


_SCALARS = (int, str, bool, float, NoneType)
_PLAIN = frozenset(_SCALARS)


def _to_list(items: Iterable[Any]) -> list[Any]:
    data = []
    for item in items:  # Most tuples are short, and for those a loop is faster than a comprehension.
        cls: Any = type(item)
        data.append(item if cls in _PLAIN else (_writer(cls) or to_data)(item))
    return data


@cache
def _writer(cls: Any) -> Callable[[Any], Any] | None:
    """The function that gives the JSON form of a tuple, or of an attrs class's values."""
    if issubclass(cls, tuple):
        return _to_list
    return _generate_writer(cls) if attrs.has(cls) else None


def _generate_writer(cls: Any) -> Any:
    """The writer for an attrs class. Generated code is about 50% faster than a loop over the fields."""
    is_tagged = issubclass(cls, Tagged)
    # We trust the field types of a `quick` class. An event is an exception, since a record may leave any of
    # its fields `None`.
    is_trusted = vars(cls).get("_is_well_typed") and not is_tagged
    fields = {each.name: each for each in attrs.fields(cls) if each.init}
    # Copying a dictionary that already has all the keys is faster than building a new one.
    template = ({"type": cls.type} if is_tagged else {}) | dict.fromkeys(fields)
    lines = ["def write(value):", "data = template.copy()"]
    for name, field in fields.items():
        lines.append(f"part = value.{name}")
        lines += _statements(f"data[{name!r}]", field.type if is_trusted else Any)
        if is_tagged and cls._omits_defaults and field.default is not attrs.NOTHING:
            lines.append(f"if part is fields[{name!r}].default: del data[{name!r}]")
    scope = {"template": template, "fields": fields, "to_data": to_data, "PLAIN": _PLAIN}
    exec("\n    ".join([*lines, "return data"]), scope)
    return scope["write"]


def _statements(target: str, shape: Any) -> list[str]:
    """Python code that sets `target` to the JSON form of `part`."""
    if get_origin(shape) is tuple and ... in get_args(shape):
        item = _expression("item", get_args(shape)[0])
        if item != "item":  # For a few items, a loop is faster than a comprehension.
            return [f"{target} = items = []", f"for item in part: items.append({item})"]
    return [f"{target} = {_expression('part', shape)}"]


def _expression(value: str, shape: Any) -> str:
    """Python code for the JSON form of `value`. If its type is known, the code need not check each item."""
    origin, parts = get_origin(shape), [part for part in get_args(shape) if part is not ...]
    if shape in _SCALARS or origin is Literal:
        return value
    if origin is tuple and len(items := {_expression("item", part) for part in parts}) == 1:
        return f"[*{value}]" if items == {"item"} else f"[{items.pop()} for item in {value}]"
    if origin in (Union, UnionType):
        forms = {_expression(value, part) for part in parts if part is not NoneType}
        if len(forms) == 1:
            return value if forms == {value} else f"(None if {value} is None else {forms.pop()})"
    return f"({value} if type({value}) in PLAIN else to_data({value}))"
