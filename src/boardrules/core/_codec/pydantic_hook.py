"""Lets pydantic, and so FastAPI, validate and serialise a game's types.

Values are read by `parse_data` and written by `to_data`, so pydantic's own type coercion does not apply.
Only pydantic calls the functions that import pydantic, so it need not be installed.
"""

import re
from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any, Literal, Union

import attrs

from .._errors import FormatError, quote
from .data import Tagged
from .json_text import check_json
from .pydantic_dumping import LazySerializer, serialization_of
from .pydantic_union import enclosing_union
from .schema import INPUTS, OWNERS, Schema, SchemaBuilder, classes_in
from .typed import parse_data

_HOOK = "__get_pydantic_core_schema__"
_SERIALIZER = "__pydantic_serializer__"


def add_pydantic_hooks(game: str, shapes: Mapping[str, Any]) -> None:
    """Give the hook to each class in a game's types, so that no game has to ask for it."""
    for kind in sorted(shapes, key=INPUTS.__contains__, reverse=True):
        for cls in classes_in(shapes[kind], resolve=False):
            if cls not in OWNERS:
                OWNERS[cls] = game
                if isinstance(getattr(cls, _HOOK, None), _Hook | None):
                    setattr(cls, _HOOK, _Hook(game, kind))
                    setattr(cls, _SERIALIZER, LazySerializer(cls))


@attrs.frozen
class _Hook:
    game: str
    kind: str

    def __call__(self, cls: Any, handler: Any) -> Any:
        from pydantic import GetPydanticSchema, Tag
        from pydantic_core import core_schema

        schema = core_schema.no_info_wrap_validator_function(
            partial(self._read, cls, self._members(cls, enclosing_union(cls))),
            handler.generate_schema(_schema_model(cls, self)),
            serialization=serialization_of(cls),
        )
        # In a union, an error's location starts with this tag. Without it, pydantic uses a function's name.
        return handler.generate_schema(Annotated[Any, GetPydanticSchema(lambda *_: schema), Tag(self.kind)])

    def _members(self, cls: Any, union: tuple[Any, ...]) -> tuple[Any, ...]:
        """The members of the union that are tagged classes of this game and kind, or else `cls` alone."""
        if not (union and issubclass(cls, Tagged)):
            return (cls,)
        hooked = [each for each in union if getattr(each, _HOOK, None) == self]
        return tuple(each for each in hooked if issubclass(each, Tagged))

    def _read(self, cls: Any, members: tuple[Any, ...], data: object, _: object) -> Any:
        from pydantic_core import PydanticCustomError, ValidationError

        shape = cls
        if len(members) > 1:
            # Only one member validates for the whole union: the one that the data names, or else the first.
            tag = data.get("type") if isinstance(data, Mapping) else getattr(data, "type", None)
            if cls is not next(
                (each for each in members if isinstance(tag, str) and each.type == tag), members[0]
            ):
                raise ValidationError.from_exception_data(cls.__name__, [])
            shape = Union[members]  # noqa: UP007
        try:
            return parse_data(data, shape, ignore_unknown=self.kind not in INPUTS)
        except FormatError as error:
            fault: Any = {
                "type": PydanticCustomError(error.code, error.message),
                # Our items count from 1, and pydantic's from 0.
                "loc": tuple(
                    step - 1 if isinstance(step, int) else step for step in error.details.get("path", ())
                ),
                "input": _safe_to_echo(data),
            }
            raise ValidationError.from_exception_data(cls.__name__, [fault]) from None


def _safe_to_echo(data: object) -> object:
    """FastAPI sends bad input back with the error, and would fail on NaN or a lone surrogate."""
    try:
        check_json(data)
    except FormatError:
        return quote(data)
    return data


@cache
def _schema_model(cls: Any, hook: _Hook) -> Any:
    """A model that never validates. It gives a class's schema a name, and references to the classes in it."""
    from pydantic import ConfigDict, create_model

    parts = {f"part{number}": part for number, part in enumerate(classes_in(cls)[1:])}
    fields: dict[str, Any] = {}
    for field, part in parts.items():
        part_hook = getattr(part, _HOOK, None)
        fields[field] = (_schema_model(part, part_hook if isinstance(part_hook, _Hook) else hook), ...)
    if issubclass(cls, Tagged):
        fields["type"] = (Literal[cls.type], ...)  # So that `type` can be a discriminator.

    def rewrite(schema: Schema) -> None:
        references = {part: schema["properties"][field] for field, part in parts.items()}
        record = SchemaBuilder(lambda _: hook.kind in INPUTS, lambda part: dict(references[part])).definition(
            cls
        )
        schema.clear()
        schema.update(record, title=name)

    name = re.sub(r"[\W_]", "", hook.game.title()) + cls.__name__
    return create_model(name, __config__=ConfigDict(json_schema_extra=rewrite), **fields)
