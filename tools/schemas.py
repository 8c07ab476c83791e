"""Write the JSON Schemas in specs/ from the types that the library reads: `python -m tools.schemas`."""

import inspect
import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from boardrules import get_game, to_data
from boardrules.conformance._cases import CaseFile
from boardrules.core import MAX_INTEGER, MAX_ITEMS, Deal, Form, Tagged, field_docs

SPECS = Path(__file__).parent.parent / "specs"
DIALECT = "https://json-schema.org/draft/2020-12/schema"

Schema = dict[str, Any]

_SHARED: dict[Any, tuple[str, Schema]] = {
    int: ("integer", {"type": "integer", "minimum": -MAX_INTEGER, "maximum": MAX_INTEGER}),
    str: ("text", {"type": "string", "pattern": "^[^\\u0000]*$"}),
}


class _Builder:
    """`closed` schemas are for input, which may have no unknown field. Output may gain fields later."""

    def __init__(self, *, closed: bool) -> None:
        self.closed = closed
        self.definitions: dict[str, Schema] = {}

    def of(self, shape: Any) -> Schema:
        origin, args = get_origin(shape), get_args(shape)
        if origin is Annotated:
            notes = [note.schema for note in args[1:] if isinstance(note, Form)]
            schema = self.of(args[0])
            for note in notes:
                schema = (
                    {"allOf": [schema, dict(note)]} if schema.keys() & note.keys() else {**schema, **note}
                )
            return schema
        if origin in (Union, UnionType):
            return {"anyOf": [self.of(arg) for arg in args]}
        if origin is Literal:
            return {"enum": sorted(args)}  # typing may swap a union for an equal one in another order.
        if origin is Deal:
            return {"type": "object", "additionalProperties": {"type": "array", "items": self.of(args[0])}}
        if origin is tuple:
            size = {"maxItems": MAX_ITEMS} if ... in args else {"minItems": len(args), "maxItems": len(args)}
            if len({arg for arg in args if arg is not ...}) > 1:
                return {"type": "array", "prefixItems": [self.of(arg) for arg in args], **size}
            return {"type": "array", "items": self.of(args[0]), **size}
        if shape in _SHARED:
            return self._define(*_SHARED[shape])
        if attrs.has(shape):
            return self._define(shape.__name__, self._record(shape))
        return {bool: {"type": "boolean"}, NoneType: {"type": "null"}, Any: {}}[shape]

    def _define(self, name: str, schema: Schema) -> Schema:
        self.definitions[name] = schema
        return {"$ref": f"#/$defs/{name}"}

    def _record(self, cls: Any) -> Schema:
        attrs.resolve_types(cls, include_extras=True)
        docs = field_docs(cls)
        properties: Schema = {"type": {"const": cls.type}} if issubclass(cls, Tagged) else {}
        required = list(properties)
        for field in attrs.fields(cls):
            if not field.init:
                continue
            if field.default is attrs.NOTHING:
                required += [] if self.closed and NoneType in get_args(field.type) else [field.name]
                schema = self.of(field.type)
            else:  # CORE-2.3
                schema = {**self.of(field.type | None), "default": to_data(field.default)}
            properties[field.name] = schema | (
                {"description": docs[field.name]} if field.name in docs else {}
            )
        record = {
            "description": inspect.getdoc(cls),
            "type": "object",
            "properties": properties,
            "required": required,
        }
        return record | ({"additionalProperties": False} if self.closed else {})


def _document(title: str, shape: Any, *, closed: bool) -> str:
    builder = _Builder(closed=closed)
    root = builder.of(shape)
    return _layout({"$schema": DIALECT, "title": title, **root, "$defs": builder.definitions}) + "\n"


def _layout(value: Any, indent: str = "") -> str:
    """JSON with one property a line."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict) or (len(flat) < 100 and "properties" not in value) or len(indent) >= 8:
        return flat
    inner = indent + "  "
    lines = [f"{inner}{json.dumps(key)}: {_layout(item, inner)}" for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def schemas() -> dict[Path, str]:
    """The text of each generated file."""
    files = {SPECS / "core/schemas/cases.json": _document("Conformance cases", CaseFile, closed=True)}
    for rules in sorted(SPECS.glob("*/RULES.md")):
        if rules.parent.name != "core":
            game, folder = get_game(rules.parent.name), rules.parent / "schemas"
            for kind in ("action", "event", "view", "rules"):
                shape, closed = getattr(game, f"{kind}_type"), kind in ("action", "rules")
                files[folder / f"{kind}.json"] = _document(f"{game.title}: {kind}", shape, closed=closed)
    return files


if __name__ == "__main__":
    for path, text in schemas().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
