"""How the writer spells a move's line: the action's fields, then any `meta`, then the events."""

from collections.abc import Callable, Iterable
from functools import cache
from json.encoder import encode_basestring
from operator import attrgetter
from typing import Any

import attrs

from ..core import dump_json, to_data

META, EVENTS = ', "meta": ', ', "events": '


def spell_events(events: Iterable[Any]) -> str:
    """`dump_json(to_data(events))`, but quicker: most of an event's text depends on its class alone."""
    texts = []
    for event in events:
        template, values_of = _template(event.__class__)
        texts.append(
            template % tuple([value if type(value) is int else _spell(value) for value in values_of(event)])
        )
    return f"[{', '.join(texts)}]"


@cache
def _template(cls: Any) -> tuple[str, Callable[[Any], tuple[Any, ...]]]:
    names = [field.name for field in attrs.fields(cls) if field.init]
    fields = "".join(f", {dump_json(name)}: %s" for name in names)
    getter = (
        attrgetter(*names) if len(names) > 1 else lambda event: tuple(getattr(event, name) for name in names)
    )
    return f'{{"type": {dump_json(cls.type)}{fields}}}', getter


def _spell(value: Any) -> str:
    kind = type(value)
    if kind is str and value.isprintable():  # So it has nothing that `dump_json` escapes and json does not.
        return encode_basestring(value)
    if kind is bool or value is None:
        return _WORDS[value]
    if kind is tuple:
        return f"[{', '.join([str(item) if type(item) is int else _spell(item) for item in value])}]"
    return dump_json(to_data(value))


_WORDS = {True: "true", False: "false", None: "null"}
