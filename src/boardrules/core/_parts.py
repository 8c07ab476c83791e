"""Small parts from which games build their states and encodings."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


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
