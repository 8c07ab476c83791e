"""Fuzzing for any game: one small mutation of a header or an action, of a kind that ports often get wrong.

A mutation causes at most one format error, because a port may report any one of several errors.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, TypeAlias

from ..core._codec.typed import MAX_INTEGER

_Path: TypeAlias = tuple[str | int, ...]

# Boundary values of the common number types, and the limits in the games' rules.
_BOUNDARIES = (0, -1, 1, 2, 9, 10, 100, 10_000, 2**24 + 1, 2**31 - 1, 2**31, -(2**31) - 1, 2**52 - 1, 2**52)
_OFFSETS = (1, -1, 1, -1, 10, 1000, 2**8, 2**16, 2**32, -(2**32), 1000 * 2**32)
_LENGTHS = (67, 101, 200, 201, 1000, 1001)
_LETTERS = ("é", "e\u0301", "ß", "İ", "한", "😀", "\U00010400", " ", "\n", "\u2028", '"', "\\", "0", "\ufffd")
# JavaScript objects or arrays have these properties built in, which a port may mistake for data.
_JS_PROPERTIES = ("constructor", "__proto__", "toString", "length")
_DELETE = object()


def mutate(data: Any, rng: Random, is_well_formed: Callable[[Any], bool]) -> Any:
    """A copy of the data with one mutation. Each field is equally likely, however many items it holds."""
    places: dict[_Path, list[tuple[_Path, Any]]] = {}
    for path, value in _walk(data, ()):
        # The items of one list have the same keys and the same depth, so they form one group.
        keys = tuple(step for step in path if isinstance(step, str))
        places.setdefault((*keys, len(path)), []).append((path, value))
    while True:
        path, value = rng.choice(rng.choice(list(places.values())))
        probe, new = _change(value, rng) if rng.random() < 0.7 else (None, _other_type(value, rng))
        if (path or isinstance(new, dict)) and (probe is None or is_well_formed(_put(data, path, probe))):
            return _put(data, path, new)


def _walk(value: Any, path: _Path) -> Iterator[tuple[_Path, Any]]:
    yield path, value
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(item, (*path, step))


def _put(data: Any, path: _Path, value: Any) -> Any:
    """A copy of the data with the value at `path` replaced, or deleted if the value is `_DELETE`."""
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = _put(data[path[0]], path[1:], value)
    if copy[path[0]] is _DELETE:
        del copy[path[0]]
    return copy


def _other_type(value: Any, rng: Random) -> Any:
    others: list[Any] = [_DELETE, _DELETE, None, None, True, False, 0, 1, 1.5, "", "1", []]
    if not isinstance(value, dict | list):
        others += [{}, [value], str(value).lower()]
    return rng.choice(others)


def _change(value: Any, rng: Random) -> tuple[Any, Any]:
    """Return a probe and a mutated value of the same type.

    Some mutations could cause two format errors at once: a huge number may also be outside its field's range.
    The probe is then a similar value that lacks the intended error, and the mutation is used only if the
    probe is well formed. For all other mutations, the probe is `None`.
    """
    if isinstance(value, bool):
        return None, not value
    if isinstance(value, str):
        return _change_text(value, rng)
    if isinstance(value, list):
        some = rng.randrange(len(value) or 1)
        # Repeated items cause ties, and make rare cards frequent.
        repeated = [value[some] if rng.random() < 0.5 else item for item in value]
        longer = [*value, *value[some : some + 1]]
        return None, rng.choice((value[:some], value[:-1], value[::-1], longer, repeated, repeated))
    if isinstance(value, dict):
        key = rng.choice([*value, "extra"])
        alike = (key.title(), f"{key}0", f"{key}\n", f"{key[:-1]}0{key[-1:]}", f" {key}", key[:-1])
        name = rng.choice((*_JS_PROPERTIES, *alike, "at", "seat", ""))
        return None, {name: rng.choice((None, [], value.get(key, 0))), **value}
    sign, number = rng.choice((1, -1)), int(value or 0)
    if rng.random() < 0.1:
        return sign * MAX_INTEGER, sign * rng.choice((2**53, 2**63, 2**64 + number, 1e20))
    near = max(-MAX_INTEGER, min(number + rng.choice(_OFFSETS), MAX_INTEGER))
    return None, rng.choice((near, near, near, 0, rng.choice(_BOUNDARIES), sign * MAX_INTEGER, float(number)))


def _change_text(text: str, rng: Random) -> tuple[str | None, str]:
    place = rng.randrange(len(text) or 1)
    before, letter, after = text[:place], rng.choice(_LETTERS), text[place + 1 :]
    if rng.random() < 0.15:
        return before + "é" + after, before + rng.choice("\0\ud83d\udc00") + after
    if rng.random() < 0.15:
        return letter, letter * rng.choice(_LENGTHS)
    if rng.random() < 0.3:
        return "é", rng.choice((text.upper(), f" {text}\t", *_JS_PROPERTIES))
    is_word = text.isascii() and text.replace("_", "").isalpha() and len(text) > 3
    changes = [
        before + letter[0] + after,
        before + text[place : place + 1].swapcase() + after,
        before + after,
    ]
    return None, rng.choice([*changes, text + text[-1:], *(_JS_PROPERTIES[:1] if is_word else ())])
