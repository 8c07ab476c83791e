"""Small parts from which games build their states and encodings."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import ParamSpec, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")


def shared(make: Callable[P, T]) -> Callable[P, T]:
    """`make`, giving the same frozen value again for the same arguments.

    A game has few different moves. Looking one up is several times quicker than building it, and a long
    match then holds each only once. The cache is typed, so that `True` can never come back for 1.
    """
    return cast(Callable[P, T], lru_cache(maxsize=8192, typed=True)(make))


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def seats_with(values: Sequence[T], value: T) -> tuple[int, ...]:
    """The seats whose entry equals `value`, ascending."""
    return tuple([seat for seat, each in enumerate(values) if each == value])


def one_hot(value: object, choices: Iterable[object]) -> list[float]:
    """1 for the choice that equals `value`, and 0 for the others."""
    return [1.0 if value == choice else 0.0 for choice in choices]
