"""Building and changing frozen values, cheaply enough to do it at every move.

To bypass a frozen class's `__setattr__`, attrs makes one call for each field. `quick` and `copier` instead
fill in an unfrozen subclass by plain assignment, and then change the object's class to the frozen one. They
run no converter, factory or validator, so use them only for classes that have none.
"""

import linecache
from collections.abc import Callable, Iterable, Sequence
from functools import update_wrapper
from typing import Any, TypeVar

import attrs

from .._arguments import blame_argument

T = TypeVar("T")


def quick(cls: type[T]) -> type[T]:
    """A decorator that makes a frozen attrs class's constructor two to four times as fast.

    Use it only for values that this package builds itself, because `to_data` then trusts their field types.
    """
    frozen: Any = cls
    fields, slow = attrs.fields(frozen), frozen.__init__
    names = ", ".join(field.alias for field in fields)
    keyword_only = "*, " if fields[0].kw_only else ""
    init = _generate(
        cls,
        f"def __init__(self, {keyword_only}{names}):",
        "    if _type(self) is not _frozen:  # A subclass, whose layout may differ.",
        f"        return __init__.__wrapped__(self, {', '.join(f'{f.alias}={f.alias}' for f in fields)})",
        "    _set_class(self, _unfrozen)",
        *(f"    self.{field.name} = {field.alias}" for field in fields),
        "    self.__class__ = _frozen",
    )
    init.__defaults__, init.__kwdefaults__ = slow.__defaults__, slow.__kwdefaults__
    frozen.__init__, frozen._is_well_typed = update_wrapper(init, slow), True
    return cls


def copier(cls: Any) -> Callable[..., Any]:
    """`attrs.evolve` for one frozen class, about eight times as fast.

    Under `TYPE_CHECKING`, bind the same name to `attrs.evolve` instead, so that mypy checks the keywords.
    """
    names = [field.name for field in attrs.fields(cls)]
    copy: Callable[..., Any] = _generate(
        cls,
        f"def changed(_old, {', '.join(f'{name}=...' for name in names)}):",
        "    _new = _unfrozen()",
        *(f"    _new.{name} = _old.{name} if {name} is ... else {name}" for name in names),
        "    _new.__class__ = _frozen",
        "    return _new",
    )
    return copy


def _generate(cls: type, *lines: str) -> Any:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    scope = {
        "_frozen": cls,
        "_unfrozen": type(f"Unfrozen{cls.__name__}", (cls,), {"__slots__": (), **plain}),
        "_type": type,
        "_set_class": vars(object)["__class__"].__set__,
    }
    name = lines[0].removeprefix("def ").partition("(")[0]
    source, file = "\n".join(lines), f"<generated {cls.__module__}.{cls.__name__}.{name}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)  # For tracebacks.
    exec(compile(source, file, "exec"), scope)
    return scope[name]


def lists_to_tuples(cls: type, fields: "list[attrs.Attribute[Any]]") -> "list[attrs.Attribute[Any]]":
    """An attrs `field_transformer` that turns lists into tuples, so that no caller can change a value.

    It checks nothing. `parse_data` reports a wrong value later, together with its place.
    """
    return [field.evolve(converter=field.converter or _list_to_tuple) for field in fields]


def _list_to_tuple(value: object) -> object:
    return tuple(value) if isinstance(value, list) else value


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    try:
        changed = [*items]
        changed[index] = item
        return tuple(changed)
    except Exception as error:
        blame_argument(error, replaced, items, index, item)
        raise


def seats_with(values: Sequence[T], value: T) -> tuple[int, ...]:
    """The seats whose entry equals `value`, ascending."""
    try:
        return tuple([seat for seat, each in enumerate(values) if each == value])
    except Exception as error:
        blame_argument(error, seats_with, values, value)
        raise


def one_hot(value: object, choices: Iterable[object]) -> list[float]:
    """1 for the choice that equals `value`, and 0 for the others."""
    try:
        return [1.0 if value == choice else 0.0 for choice in choices]
    except Exception as error:
        blame_argument(error, one_hot, value, choices)
        raise


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """The tuple without the first occurrence of an item, which must be in it."""
    rest = list(items)
    rest.remove(item)
    return tuple(rest)


def round_from(seat: int, players: int) -> list[int]:
    """Every seat in the order of play, starting with this one."""
    return [*range(seat, players), *range(seat)]
