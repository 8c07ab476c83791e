"""Lets pydantic, and so FastAPI, take a game's types. Only pydantic calls this, so it is loaded by then.

Values are read by `parse_data` and written by `to_data`: pydantic adds no leniency of its own.
"""

import re
import sys
from collections.abc import Mapping
from functools import cache, partial
from typing import Annotated, Any, Literal, Union, get_args

import attrs

from .._errors import FormatError, quote
from .data import Tagged, to_data
from .json_text import check_json
from .schema import INPUTS, OWNERS, Schema, Speller, classes_in
from .typed import parse_data

_HOOK = "__get_pydantic_core_schema__"


def adopt(game: str, shapes: Mapping[str, Any]) -> None:
    """Give the hook to each class in a game's types, so that no game has to ask for it."""
    for kind in sorted(shapes, key=INPUTS.__contains__, reverse=True):
        for cls in classes_in(shapes[kind], resolve=False):
            if cls not in OWNERS:
                OWNERS[cls] = game
                if isinstance(getattr(cls, _HOOK, None), _Hook | None):
                    setattr(cls, _HOOK, _Hook(game, kind))


@attrs.frozen
class _Hook:
    game: str
    kind: str

    def __call__(self, cls: Any, handler: Any) -> Any:
        from pydantic import GetPydanticSchema, Tag
        from pydantic_core import core_schema

        schema = core_schema.no_info_wrap_validator_function(
            partial(self._read, cls, self._fellows(cls)),
            handler.generate_schema(_stand_in(cls, self)),
            serialization=core_schema.plain_serializer_function_ser_schema(partial(_write, cls)),
        )
        # In a union, the tag begins an error's place. Without it, that would be the name of a function.
        return handler.generate_schema(Annotated[Any, GetPydanticSchema(lambda *_: schema), Tag(self.kind)])

    def _fellows(self, cls: Any) -> tuple[Any, ...]:
        """The classes of this game and kind in the union that pydantic is building, or else `cls` alone.

        A plain union can carry no hook, and pydantic does not tell a member that it is one, so we look in
        the calls that led here. Should pydantic rename its variable, each member reports its own error.
        """
        frame: Any = sys._getframe(1)
        for _ in range(4):
            frame = frame.f_back or frame
            members = get_args(frame.f_locals.get("union_type"))
            if cls in members and issubclass(cls, Tagged):
                hooked = [each for each in members if getattr(each, _HOOK, None) == self]
                return tuple(each for each in hooked if issubclass(each, Tagged))
        return (cls,)

    def _read(self, cls: Any, fellows: tuple[Any, ...], data: object, _: object) -> Any:
        from pydantic_core import PydanticCustomError, ValidationError

        shape = cls
        if len(fellows) > 1:
            # One member answers for the union: the one that the data names, or else the first.
            tag = data.get("type") if isinstance(data, Mapping) else getattr(data, "type", None)
            if cls is not next(
                (each for each in fellows if isinstance(tag, str) and each.type == tag), fellows[0]
            ):
                raise ValidationError.from_exception_data(cls.__name__, [])
            shape = Union[fellows]  # noqa: UP007
        try:
            return parse_data(data, shape, ignore_unknown=self.kind not in INPUTS)
        except FormatError as error:
            fault: Any = {
                "type": PydanticCustomError(error.code, error.message),
                # Our items count from 1, and pydantic's from 0.
                "loc": tuple(
                    step - 1 if isinstance(step, int) else step for step in error.details.get("path", ())
                ),
                "input": _fit_to_echo(data),
            }
            raise ValidationError.from_exception_data(cls.__name__, [fault]) from None


def _fit_to_echo(data: object) -> object:
    """FastAPI sends bad input back with the error, and would fail on NaN or a lone surrogate."""
    try:
        check_json(data)
    except FormatError:
        return quote(data)
    return data


def _write(cls: type, value: object) -> Any:
    from pydantic_core import PydanticSerializationUnexpectedValue

    if not isinstance(value, cls):
        raise PydanticSerializationUnexpectedValue(f"Expected a {cls.__name__}.")
    return to_data(value)


@cache
def _stand_in(cls: Any, hook: _Hook) -> Any:
    """A model that never validates. It gives a class's schema a name, and references to the classes in it."""
    from pydantic import ConfigDict, create_model

    parts = {f"part{number}": part for number, part in enumerate(classes_in(cls)[1:])}
    fields: dict[str, Any] = {}
    for field, part in parts.items():
        part_hook = getattr(part, _HOOK, None)
        fields[field] = (_stand_in(part, part_hook if isinstance(part_hook, _Hook) else hook), ...)
    if issubclass(cls, Tagged):
        fields["type"] = (Literal[cls.type], ...)  # For those who ask pydantic for a discriminator.

    def rewrite(schema: Schema) -> None:
        references = {part: schema["properties"][field] for field, part in parts.items()}
        record = Speller(lambda _: hook.kind in INPUTS, lambda part: dict(references[part])).spell(cls)
        schema.clear()
        schema.update(record, title=name)

    name = re.sub(r"[\W_]", "", hook.game.title()) + cls.__name__
    return create_model(name, __config__=ConfigDict(json_schema_extra=rewrite), **fields)
