"""The two tricks that make frozen values cheap enough to build at every move."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

import attrs

T = TypeVar("T")
P = ParamSpec("P")


def quick(cls: Callable[P, T]) -> Callable[P, T]:
    """A constructor for a frozen attrs class that gives the same value three times as quickly.

    attrs must go round a frozen class's own `__setattr__`, with a call for each field. This fills in an
    unfrozen subclass, by plain assignment, and only then makes it the frozen class. It takes every field,
    and runs no converter or validator.
    """
    frozen: Any = cls
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    fields = attrs.fields(frozen)
    source = [
        f"def build({', '.join(field.alias for field in fields)}):",
        "    _new = _unfrozen()",
        *(f"    _new.{field.name} = {field.alias}" for field in fields),
        "    _new.__class__ = _frozen",
        "    return _new",
    ]
    scope = {
        "_frozen": frozen,
        "_unfrozen": type(f"Unfrozen{frozen.__name__}", (frozen,), {"__slots__": (), **plain}),
    }
    exec("\n".join(source), scope)
    return cast(Callable[P, T], scope["build"])


def shared(make: Callable[P, T]) -> Callable[P, T]:
    """`make`, giving the same frozen value again for the same arguments.

    For a value that takes few different forms, looking it up is quicker than building it. The cache is
    typed, so that `True` can never come back for 1.
    """
    return cast(Callable[P, T], lru_cache(maxsize=8192, typed=True)(make))
