"""Comparing JSON with what was recorded or expected of it."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from attrs import frozen

from .._errors import describe_path, quote
from .json_text import dump_json

_ABSENT = object()


@frozen
class Difference:
    """Where two JSON values first differ, and what each has there. List items are counted from 1."""

    path: list[str | int]
    expected: Any
    actual: Any

    def describe(self, expected: str = "expected", actual: str = "got") -> str:
        """The place and both values, as text. Each argument is the phrase that introduces that value."""
        return f"at {describe_path(self.path)}, {self.values(expected, actual)}."

    def values(self, expected: str, actual: str) -> str:
        """Both values, without the place."""
        return f"{expected} {_show(self.expected)} but {actual} {_show(self.actual)}"


def first_difference(
    expected: Any, actual: Any, path: Sequence[str | int] = (), *, exact: bool = False
) -> Difference | None:
    """The first place at which `actual` differs from `expected`, or `None`.

    Unless `exact`, objects in `actual` may have extra keys. Unlike `==`, this treats `true` and 1 as
    different. It recurses no deeper than the shallower of the two values.
    """
    pairs: list[tuple[str | int, Any, Any]]
    if isinstance(expected, dict) and isinstance(actual, dict):
        keys = {**expected, **actual} if exact else expected
        pairs = [(key, expected.get(key, _ABSENT), actual.get(key, _ABSENT)) for key in keys]
    elif isinstance(expected, list) and isinstance(actual, list):
        # The item after the end of the shorter list is compared with `_ABSENT`.
        pairs = list(zip(count(1), [*expected, _ABSENT], [*actual, _ABSENT], strict=False))
    elif expected == actual and isinstance(expected, bool) == isinstance(actual, bool):
        return None
    else:
        return Difference(list(path), expected, actual)
    for step, wanted, found in pairs:
        if wanted is not found and (
            difference := first_difference(wanted, found, (*path, step), exact=exact)
        ):
            return difference
    return None


def _show(value: object) -> str:
    if value is _ABSENT:
        return "nothing"
    try:
        text = dump_json(value) if isinstance(value, dict | list) else quote(value)
    except (TypeError, ValueError):
        return quote(value)
    return text if len(text) <= 120 else text[:117] + "..."
