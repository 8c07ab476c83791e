"""Small operations on the tuples that states are made of."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def seats_with(values: Sequence[T], value: T) -> tuple[int, ...]:
    """The seats whose entry equals `value`, ascending."""
    return tuple(seat for seat, each in enumerate(values) if each == value)
