"""Converting JSON data to typed values. cattrs builds the classes; the hooks here make it strict."""

from __future__ import annotations

import math
import operator
import typing
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from numbers import Number
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

import attrs
from attrs import field, frozen

from .._arguments import blame_argument, wrong_argument
from .._errors import FormatError, describe_path, quote, suggest
from .data import Deal, Tagged
from .json_text import check_json

if TYPE_CHECKING:
    from cattrs import Converter

MAX_INTEGER = 2**53 - 1
MAX_ITEMS = 10_000

# These are for `isinstance`. A union would be built again at each use, and `dict` is checked faster than
# `Mapping`, so it comes first.
_OBJECTS, _LISTS = (dict, Mapping), (list, tuple)

_Hook: TypeAlias = Callable[[Any, Any], Any]


@frozen
class Form:
    """An extra constraint on a field, as in `Annotated[tuple[str, ...], Form(check, {"maxItems": 9})]`.

    `check` gets the typed value and raises `FormatError`. `schema` says the same in JSON Schema.
    """

    check: Callable[[Any], object]
    schema: Mapping[str, Any] = field(factory=dict, eq=False)


def parse_data(data: object, shape: Any, *, ignore_unknown: bool = False) -> Any:
    """The value of type `shape` for a JSON form, or a `FormatError` that names the place.

    Typed values may appear anywhere in `data`, and are checked like their JSON forms.
    """
    try:
        return _hook(shape, ignore_unknown)(data, shape)
    except FormatError as error:
        if path := error.details.get("path"):
            error.within(describe_path(path))
        raise error from None
    except Exception as error:
        from cattrs import StructureHandlerNotFoundError

        is_type = isinstance(shape, type) or get_origin(shape)
        if isinstance(error, StructureHandlerNotFoundError) or not is_type:
            raise wrong_argument(parse_data, "shape", "a type that has a JSON form", quote(shape)) from error
        blame_argument(error, parse_data, data, shape, ignore_unknown=ignore_unknown)
        raise


def parse_field(name: str, data: object, shape: Any) -> Any:
    """`parse_data` for an argument or a field, whose `name` is put at the start of any error message."""
    if shape is int and type(data) is int and abs(data) <= MAX_INTEGER:  # Fast path for seats and counts.
        return data
    try:
        return parse_data(data, shape)
    except FormatError as error:
        raise _prefix_path(name, error).within(name) from None


def check_count(name: str, value: int, most: int | None = None) -> int:
    """Check that an argument such as `since` is a whole number from 0 to `most`, and return it."""
    count: int = parse_field(name, value, int)
    if count < 0 or (most is not None and count > most):
        span = "0 or more" if most is None else f"from 0 to {most}"
        raise FormatError("out_of_range", f"{name}: Expected {span}, not {count}.", {"path": [name]})
    return count


@cache
def _hook(shape: Any, ignore_unknown: bool) -> _Hook:
    return _converter(ignore_unknown).get_structure_hook(shape)


@cache
def _converter(ignore_unknown: bool) -> Converter:
    from cattrs import Converter  # Imported on first use, because the import is slow.

    converter = Converter(forbid_extra_keys=not ignore_unknown)
    converter.register_structure_hook(int, _integer)
    converter.register_structure_hook(bool, _boolean)
    converter.register_structure_hook(str, _text)
    converter.register_structure_hook_factory(attrs.has, _class_hook)
    factories = {
        Literal: _literal_hook,
        tuple: _tuple_hook,
        Deal: _deal_hook,
        Annotated: _annotated_hook,
        Union: _union_hook,
        UnionType: _union_hook,
    }
    converter.register_structure_hook_factory(
        lambda shape: get_origin(shape) in factories,
        lambda shape: factories[get_origin(shape)](shape, converter),
    )
    return converter


def _prefix_path(step: str | int, error: FormatError) -> FormatError:
    error.details["path"] = [step, *error.details.get("path", ())]
    return error


def _wrong_type(wanted: str, data: object) -> FormatError:
    return FormatError("wrong_type", f"Expected {wanted}, not {quote(data)}.")


def as_int(value: Any) -> Any:
    """Convert a whole number of any numeric type to an `int`. Any other value, even `True`, is unchanged.

    For example, a bot may give NumPy's numbers, and DynamoDB gives `Decimal`.
    """
    if type(value) is not int and not isinstance(value, bool):
        with suppress(TypeError):
            return int(operator.index(value))
        # `isfinite` comes first. It rejects 1E+999999999 at once, while `int` would compute every digit.
        with suppress(ArithmeticError, TypeError, ValueError):
            if math.isfinite(value) and value == int(value) and isinstance(value, Number):
                return int(typing.cast(Any, value))
    return value


def _integer(data: Any, _: object) -> int:
    if type(data) is not int and type(data := as_int(data)) is not int:
        raise _wrong_type("a whole number", data)
    if not -MAX_INTEGER <= data <= MAX_INTEGER:
        raise FormatError("huge_number", f"The number is too large: the limit is {MAX_INTEGER} either way.")
    return data


def _boolean(data: object, _: object) -> bool:
    if not isinstance(data, bool):
        raise _wrong_type("true or false", data)
    return data


def _text(data: object, _: object) -> str:
    if not isinstance(data, str):
        raise _wrong_type("text", data)
    if not data.isprintable():
        check_json(data)
    return str.__str__(data)


def _literal_hook(shape: Any, _: Converter) -> _Hook:
    words = {word: word for word in get_args(shape)}

    def hook(data: object, _: object) -> Any:
        if not isinstance(data, str):
            raise _wrong_type(_describe(shape), data)
        if data not in words:
            _text(data, str)
            message = f"{quote(data)} is not a known word. {suggest(data, words)}"
            raise FormatError("unknown_word", message, {"word": data})
        return words[data]

    return hook


def _check_size(data: Any) -> None:
    if len(data) > MAX_ITEMS:
        message = f"There are more entries than the limit of {MAX_ITEMS:,}."
        raise FormatError("too_large", message, {"limit": MAX_ITEMS})


def _tuple_hook(shape: Any, converter: Converter) -> _Hook:
    parts = [(converter.get_structure_hook(arg), arg) for arg in get_args(shape) if arg is not ...]
    any_length = ... in get_args(shape)

    def hook(data: object, _: object) -> Any:
        if not isinstance(data, _LISTS):
            if not isinstance(data, Iterable) or isinstance(data, str | bytes | Mapping | set | frozenset):
                raise _wrong_type("a list", data)
            data = list(islice(data, MAX_ITEMS + 1))
        _check_size(data)
        if not any_length and len(data) != len(parts):
            raise FormatError("wrong_length", f"Expected {len(parts)} items, not {len(data)}.")
        items: list[Any] = []
        try:
            for item, (item_hook, item_shape) in zip(data, parts * len(data), strict=False):
                items.append(item_hook(item, item_shape))
        except FormatError as error:
            raise _prefix_path(len(items) + 1, error) from None
        return tuple(items)

    return hook


def _deal_hook(shape: Any, converter: Converter) -> _Hook:
    cards: Any = tuple.__class_getitem__((*get_args(shape), ...))
    cards_hook = converter.get_structure_hook(cards)

    def hook(data: object, _: object) -> Any:
        if not isinstance(data, Mapping):
            raise _wrong_type("an object", data)
        _check_size(data)
        tops = {}
        for key, top in data.items():
            label = _text(key, str)
            try:
                tops[label] = cards_hook(top, cards)
            except FormatError as error:
                raise _prefix_path(label, error) from None
        return Deal(tops)

    return hook


def _annotated_hook(shape: Any, converter: Converter) -> _Hook:
    base, *notes = get_args(shape)
    base_hook = converter.get_structure_hook(base)

    def hook(data: object, _: object) -> Any:
        value = base_hook(data, base)
        for note in notes:
            if isinstance(note, Form):
                note.check(value)
        return value

    return hook


def _class_hook(cls: Any, converter: Converter) -> _Hook:
    from cattrs import ClassValidationError
    from cattrs.gen import make_dict_structure_fn

    attrs.resolve_types(cls, include_extras=True)
    build = make_dict_structure_fn(cls, converter, _cattrs_forbid_extra_keys=False)
    fields = [each for each in attrs.fields(cls) if each.init]
    names = [each.name for each in fields]
    optional = {each.name for each in fields if each.default is not attrs.NOTHING}
    # A field that may be null may also be left out: people do that, and so do many stores.
    nulls = dict.fromkeys({each.name for each in fields if NoneType in get_args(each.type)} - optional)
    tag = cls.type if issubclass(cls, Tagged) else None
    known = {*names, "type"} if tag else set(names)

    def hook(data: Any, _: object) -> Any:
        if isinstance(data, cls):
            data = {name: getattr(data, name) for name in names}
        elif not isinstance(data, _OBJECTS):
            raise _wrong_type("an object", data)
        elif tag and data.get("type") != tag:
            raise _unknown_type(data, [tag])
        elif converter.forbid_extra_keys and not known.issuperset(data):
            key = next(str(key) for key in data if key not in known)
            raise FormatError(
                "unknown_field", f"There is no field {quote(key)}. {suggest(key, names)}", {"field": key}
            )
        if optional:
            data = {key: value for key, value in data.items() if value is not None or key not in optional}
        try:
            return build({**nulls, **data} if nulls else data, cls)
        except ClassValidationError as group:
            raise _first_error(group) from None

    return hook


def _first_error(group: Any) -> Exception:
    in_fields, in_constructor = group.group_exceptions()
    if not in_fields:
        return typing.cast(Exception, in_constructor[0])
    error, note = in_fields[0]
    if isinstance(error, KeyError):
        return _missing(note.name)
    del error.__notes__
    return _prefix_path(note.name, error) if isinstance(error, FormatError) else typing.cast(Exception, error)


def _missing(name: str) -> FormatError:
    return FormatError("missing_field", f"The field {quote(name)} is missing.", {"field": name})


def _unknown_type(data: Mapping[str, Any], tags: list[str]) -> FormatError:
    if "type" not in data:
        return _missing("type")
    tag = data["type"]
    if not isinstance(tag, str):
        return _prefix_path("type", _wrong_type("text", tag))
    return FormatError("unknown_type", f"There is no type {quote(tag)}. {suggest(tag, tags)}", {"type": tag})


def _base(shape: Any) -> Any:
    return _base(get_args(shape)[0]) if get_origin(shape) is Annotated else shape


def _union_hook(shape: Any, converter: Converter) -> _Hook:
    """A union. Its members are told apart by their `type`, or else by their kind of JSON value."""
    members = [member for member in get_args(shape) if member is not NoneType]
    nullable = len(members) < len(get_args(shape))
    hooks = [(_base(member), converter.get_structure_hook(member), member) for member in members]
    if len(hooks) == 1:
        only = hooks[0][1]
        return lambda data, _: None if data is None else only(data, members[0])
    by_class = {base: rest for base, *rest in hooks if attrs.has(base)}
    by_tag = {cls.type: rest for cls, rest in by_class.items() if issubclass(cls, Tagged)}
    # Text is iterable too, so a list is the last thing to try.
    by_kind = sorted([(_kind(base)[0], rest) for base, *rest in hooks], key=lambda each: each[0] is Iterable)

    def hook(data: Any, _: object) -> Any:
        if data is None and nullable:
            return None
        if by_tag and isinstance(data, _OBJECTS):
            tag = data.get("type")
            if not isinstance(tag, str) or tag not in by_tag:
                raise _unknown_type(data, list(by_tag))
            chosen = by_tag[tag]
        else:
            chosen = by_class.get(type(data)) or by_kind_of(data)
        return chosen[0](data, chosen[1])

    def by_kind_of(data: object) -> list[Any]:
        for kinds, chosen in by_kind:
            if isinstance(data, kinds):
                if type(data) in (int, str):  # Cache this: `isinstance` is slow for abstract classes.
                    by_class[type(data)] = chosen
                return chosen
        if attrs.has(type(data)):
            cls = type(data)
            raise FormatError(
                "wrong_type", f"A {cls.__module__.split('._')[0]}.{cls.__name__} does not belong here."
            )
        raise _wrong_type(_describe(shape), data)

    return hook


def _kind(shape: Any) -> tuple[Any, str]:
    """The Python type that the data for a shape must have, and its name in an error message."""
    if get_origin(shape) is Literal:
        return str, " or ".join(map(quote, get_args(shape)))
    if get_origin(shape) is tuple:
        return Iterable, "a list"
    if shape is int:
        return Number, "a whole number"
    return {str: (str, "text"), bool: (bool, "true or false")}.get(shape) or (Mapping, "an object")


def _describe(shape: Any) -> str:
    members = get_args(shape) if get_origin(shape) in (Union, UnionType) else [shape]
    return " or ".join(dict.fromkeys(_kind(_base(member))[1] for member in members if member is not NoneType))
