"""What a law is made of."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

from ..core import Match, first_difference, to_data

Law: TypeAlias = Callable[[Match, Random], None]
"""Checks one position. It raises `NotChecked` if it could not, and anything else if the law is broken."""


class NotChecked(Exception):
    """The game does not supply what this law needs."""


class Violation(Exception):
    """The law does not hold here."""


def demand(condition: object, complaint: str) -> None:
    # Not `assert`, which `python -O` would remove.
    if not condition:
        raise Violation(complaint)


def demand_equal(one: Any, other: Any, complaint: str) -> None:
    if one != other:
        raise Violation(f"{complaint}: {difference(one, other)}")


def difference(one: Any, other: Any) -> str:
    try:
        found = first_difference(to_data(one), to_data(other), exact=True)
    except Exception:  # A state need not have a JSON form.
        found = None
    return found.describe("one has", "the other has") if found else f"{one!r:.200} is not {other!r:.200}."


def viewers(match: Match) -> list[int | None]:
    return [*range(len(match.players)), None]
