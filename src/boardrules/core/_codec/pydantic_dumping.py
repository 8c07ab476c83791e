"""Writes a game's values for pydantic, and honours its options for dumping, such as `exclude`."""

import sys
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import attrs

from .data import to_data


def serialization_of(cls: type) -> Any:
    """The part of a class's core schema that says how to dump its values."""
    from pydantic_core import core_schema

    return core_schema.plain_serializer_function_ser_schema(partial(_write, cls), info_arg=True)


class LazySerializer:
    """A class's `__pydantic_serializer__`, which is made on first use.

    pydantic asks a value for it when it has no schema: for a field of type `Any`, or with `serialize_as_any`.
    """

    def __init__(self, cls: type) -> None:
        self._cls = cls

    def __get__(self, value: object, cls: type) -> Any:
        if "pydantic_core" not in sys.modules:  # A tool that lists attributes must not import pydantic.
            raise AttributeError("__pydantic_serializer__")
        return _undeclared_serializer(cls)

    # An older `TypeAdapter` for the class takes this object from its `__dict__`, and calls these two.

    def to_python(self, value: object, **options: Any) -> Any:
        return _serializer(self._cls).to_python(value, **options)

    def to_json(self, value: object, **options: Any) -> Any:
        return _serializer(self._cls).to_json(value, **options)


@cache
def _serializer(cls: Any) -> Any:
    from pydantic_core import SchemaSerializer, core_schema

    return SchemaSerializer(core_schema.any_schema(serialization=serialization_of(cls)))


@cache
def _undeclared_serializer(cls: Any) -> Any:
    from pydantic_core import SchemaSerializer, core_schema

    # In Python mode this schema returns an object as it is. A plain `any_schema` would ask us again.
    kept = core_schema.any_schema(serialization=core_schema.to_string_ser_schema(when_used="json"))
    result = core_schema.union_schema([core_schema.dict_schema(), kept])
    serialization = core_schema.plain_serializer_function_ser_schema(
        partial(_keep_or_write, cls), info_arg=True, return_schema=result
    )
    return SchemaSerializer(core_schema.any_schema(serialization=serialization))


def _keep_or_write(cls: type, value: object, options: Any) -> Any:
    """In Python mode, a value with no declared type stays an object, unless a selection removes a part."""
    is_whole = (options.include is None and options.exclude is None) or (
        _select(data := to_data(value), options) == data
    )
    return value if is_whole and options.mode == "python" else _write(cls, value, options)


def _write(cls: type, value: object, options: Any) -> Any:
    """The JSON form, without the parts that the options leave out."""
    from pydantic_core import PydanticSerializationUnexpectedValue

    if not isinstance(value, cls):
        raise PydanticSerializationUnexpectedValue(f"Expected a {cls.__name__}.")
    data = to_data(value)
    # Our values do not remember which fields were given, so a field that has its default counts as unset.
    drops_defaults = options.exclude_defaults or options.exclude_unset
    if drops_defaults or options.exclude_none:
        _drop_fields(value, data, drops_defaults, options.exclude_none)
    return _select(data, options)


def _select(data: Any, options: Any) -> Any:
    """The parts of some JSON data that `include` and `exclude` leave."""
    from pydantic_core import to_jsonable_python

    if options.include is None and options.exclude is None:
        return data
    include, exclude = _without_false(options.include), _without_false(options.exclude)
    return to_jsonable_python(data, include=include, exclude=exclude)


def _without_false(selection: Any) -> Any:
    """In `include` or `exclude`, `False` does not select a key. pydantic's own filter would refuse it."""
    if not isinstance(selection, Mapping):
        return selection
    return {key: _without_false(part) for key, part in selection.items() if part is not False}


def _drop_fields(value: Any, data: Any, drops_defaults: bool, drops_none: bool) -> None:
    """Remove fields from `data`, the JSON form of `value`. As in pydantic, no item of a list is removed."""
    if isinstance(data, list):
        parts = dict(enumerate(value))
    elif attrs.has(type(value)):
        parts = {}
        for field in attrs.fields(type(value)):
            part = getattr(value, field.name)
            if (drops_none and part is None) or (drops_defaults and part == _default(field, value)):
                data.pop(field.name, None)
            elif field.name in data:
                parts[field.name] = part
    else:
        parts = dict(value) if isinstance(value, Mapping) else {}
    for key, part in parts.items():
        _drop_fields(part, data[key], drops_defaults, drops_none)


def _default(field: Any, owner: object) -> object:
    """A field's default, or `attrs.NOTHING` if it has none."""
    default = field.default
    if not hasattr(default, "factory"):
        return default
    return default.factory(owner) if default.takes_self else default.factory()
