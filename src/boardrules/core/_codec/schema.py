"""JSON Schemas, made from the same types as `parse_data` reads."""

import inspect
import json
from collections.abc import Callable, Collection, Mapping
from enum import Enum
from functools import cache
from itertools import pairwise
from textwrap import dedent
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeAlias, Union, get_args, get_origin

import attrs

from .data import Tagged, to_data
from .typed import MAX_INTEGER, MAX_ITEMS, Form

Schema: TypeAlias = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"
KINDS = ("action", "event", "view", "rules")
INPUTS = ("action", "rules")
"""The kinds that people write, in which an unknown field is a mistake. The others may gain fields later."""

OWNERS: dict[type, str] = {}
"""For each class in a game's actions, events, view and options, the name of the first game to use it."""

_NAMED = {int: "integer", str: "text"}
_PLAIN: dict[Any, Schema] = {
    int: {"type": "integer", "minimum": -MAX_INTEGER, "maximum": MAX_INTEGER},
    str: {"type": "string", "pattern": r"^[^\x00]*$"},  # RE2 and PCRE2 do not know the escape \u0000.
    bool: {"type": "boolean"},
    float: {"type": "number"},
    NoneType: {"type": "null"},
}
# For each keyword that sets a limit, the function that picks the stricter of two values.
_STRICTER: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("minimum", "minLength", "minItems"), max),
    **dict.fromkeys(("maximum", "maxLength", "maxItems"), min),
}


def json_schema(shape: Any, title: str, *, closed: bool) -> Schema:
    """The JSON Schema of a type. If `closed`, no field may be unknown, and a null one may be left out."""
    document = _Document(lambda _: closed, compact=True)
    return document.finish(title, document.of(shape))


def joint_schema(shapes: Mapping[str, Any], title: str) -> Schema:
    """One document that defines `Action`, `Event`, `View` and `Rules`, and each type in them once."""
    inputs = classes_in(*(shapes[kind] for kind in INPUTS))
    document = _Document(inputs.__contains__, compact=False)
    document.names = {shape: kind.title() for kind, shape in shapes.items()}
    document.definitions = {kind.title(): {} for kind in shapes}  # So that these four come first.
    for kind, shape in shapes.items():
        document.definitions[kind.title()] = document.definition(shape)
    return document.finish(title, {"anyOf": [{"$ref": f"#/$defs/{kind.title()}"} for kind in shapes]})


def classes_in(*shapes: Any, resolve: bool = True) -> list[type]:
    """The attrs classes in these types, at any depth. Quoted annotations count only with `resolve`."""
    found, stack = [], list(shapes)
    while stack:
        shape = stack.pop()
        if not (isinstance(shape, type) and attrs.has(shape)):
            stack += get_args(shape)
        elif shape not in found:
            found.append(shape)
            stack += [field.type for field in (_fields(shape) if resolve else attrs.fields(shape))]
    return found


class SchemaBuilder:
    """Builds the JSON Schema of a type. `refer` gives the `$ref` for a class."""

    def __init__(self, is_closed: Callable[[type], bool], refer: Callable[[type], Schema]) -> None:
        self.is_closed, self.refer = is_closed, refer

    def of(self, shape: Any) -> Schema:
        """The schema for a type where it is used."""
        return self.refer(shape) if attrs.has(shape) else self.definition(shape)

    def definition(self, shape: Any) -> Schema:
        """The schema that defines a type."""
        origin, args = get_origin(shape) or shape, get_args(shape)
        if origin is Annotated:
            schema = self.of(args[0])
            for note in args[1:]:
                schema = self.extend(schema, note.schema) if isinstance(note, Form) else schema
            return schema
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(arg) for arg in args]}
        if origin is Literal:
            # Sorted, because `typing` may substitute an equal, cached type whose order differs.
            return {"enum": sorted(args, key=str)}
        if origin in _PLAIN:
            return dict(_PLAIN[origin])
        if not isinstance(origin, type):
            return {}
        if attrs.has(origin):
            return self._class_schema(origin)
        if issubclass(origin, Enum):
            return {"enum": [member.value for member in origin]}
        if issubclass(origin, Mapping) and args:
            # A Deal has one parameter, its card.
            values = self.of(args[1]) if args[1:] else {"type": "array", "items": self.of(args[0])}
            return {"type": "object", "additionalProperties": values}
        if origin is tuple and args:
            size = {"maxItems": MAX_ITEMS} if ... in args else {"minItems": len(args), "maxItems": len(args)}
            if len({arg for arg in args if arg is not ...}) > 1:
                return {"type": "array", "prefixItems": [self.of(arg) for arg in args], **size}
            return {"type": "array", "items": self.of(args[0]), **size}
        return {"type": "array", "items": self.of(args[0])} if issubclass(origin, Collection) and args else {}

    def extend(self, schema: Schema, more: Mapping[str, Any]) -> Schema:
        """A schema with more keywords."""
        # Code generators treat a `$ref` with other keywords as a new type, and add a number to its name.
        if "$ref" in schema and more:
            return {"allOf": [schema], **more}
        return self._merge(schema, more)

    def _merge(self, schema: Schema, more: Mapping[str, Any]) -> Schema:
        """One schema that allows only what both allow.

        Code generators take an `allOf` for an object, and then cannot read a list or a number. So it is used
        only for a keyword whose two values cannot be combined, and `type` stays outside it.
        """
        merged = dict(schema)
        for keyword, value in more.items():
            if merged.setdefault(keyword, value) == value:
                continue
            if keyword in _STRICTER:
                merged[keyword] = _STRICTER[keyword](merged[keyword], value)
            elif keyword == "items" and isinstance(value, Mapping):
                merged[keyword] = self.extend(merged[keyword], value)
            else:
                merged["allOf"] = [*merged.get("allOf", ()), {keyword: value}]
        return merged

    def _class_schema(self, cls: Any) -> Schema:
        closed, (about, docs) = self.is_closed(cls), _docs(cls)
        properties: Schema = {"type": {"const": cls.type}} if issubclass(cls, Tagged) else {}
        required = list(properties)
        for field in _fields(cls):
            notes: Schema = {}
            if field.default is attrs.NOTHING:
                required += [] if closed and NoneType in get_args(field.type) else [field.name]
                schema = self.of(field.type or Any)
            else:  # CORE-2.3
                schema = self.of(Union[field.type or Any, None])  # noqa: UP007  # Not every type has `|`.
                if not hasattr(field.default, "factory"):
                    notes["default"] = to_data(field.default)
            if field.name in docs:
                notes["description"] = docs[field.name]
            properties[field.name] = self.extend(schema, notes)
        record = {"type": "object", "properties": properties, "required": required}
        return (
            ({"description": about} if about else {})
            | record
            | ({"additionalProperties": False} if closed else {})
        )


class _Document(SchemaBuilder):
    """Gathers definitions. With `compact`, integers and text are also defined once, for easier reading."""

    def __init__(self, is_closed: Callable[[type], bool], *, compact: bool) -> None:
        super().__init__(is_closed, self._define)
        self.compact = compact
        self.names: dict[Any, str] = {}
        self.definitions: dict[str, Schema] = {}

    def of(self, shape: Any) -> Schema:
        return self._define(shape) if self.compact and shape in _NAMED else super().of(shape)

    def extend(self, schema: Schema, more: Mapping[str, Any]) -> Schema:
        return self._merge(schema, more) if self.compact else super().extend(schema, more)

    def finish(self, title: str, root: Schema) -> Schema:
        whole = {"$schema": DIALECT, "title": title, **root, "$defs": self.definitions}
        copy: Schema = json.loads(json.dumps(whole))  # Copied, because a `Form` shares its schema.
        return copy

    def _define(self, shape: type) -> Schema:
        if shape not in self.names:
            name = _NAMED.get(shape, shape.__name__)
            while name in self.names.values():
                name += "Value"
            self.names[shape] = name
            self.definitions[name] = self.definition(shape)
        return {"$ref": f"#/$defs/{self.names[shape]}"}


def _fields(cls: Any) -> list[Any]:
    return [field for field in attrs.fields(attrs.resolve_types(cls, include_extras=True)) if field.init]


def field_docs(cls: type) -> dict[str, str]:
    """Each documented field's docstring, on one line."""
    return dict(_docs(cls)[1])


@cache
def _docs(cls: type) -> tuple[str | None, dict[str, str]]:
    """The docstrings of a class and of its fields. Python keeps those of fields only in the source code."""
    import ast

    try:
        node: Any = ast.parse(dedent(inspect.getsource(cls))).body[0]
    except (OSError, TypeError, SyntaxError):
        return _published_docs(cls)
    docs = {}
    for field, following in pairwise(getattr(node, "body", ())):
        match field, following:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                docs[name] = " ".join(text.split())
    return inspect.getdoc(cls) or _published_docs(cls)[0], docs


def _published_docs(cls: type) -> tuple[str | None, dict[str, str]]:
    """The same docstrings, read from the schemas in `specs/`, because a bundled app has no source code."""
    from importlib.resources import files

    for kind in KINDS if cls in OWNERS else ():
        path = files("boardrules.specs").joinpath(OWNERS[cls], "schemas", f"{kind}.json")
        if path.is_file() and (record := json.loads(path.read_bytes())["$defs"].get(cls.__name__)):
            fields = record["properties"].items()
            return record["description"], {
                name: each["description"] for name, each in fields if "description" in each
            }
    return inspect.getdoc(cls), {}
