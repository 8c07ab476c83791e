"""What the laws share: how a law fails, and how it compares two values or two states."""

from collections.abc import Callable, Sequence
from functools import reduce
from random import Random
from typing import Any, TypeAlias

from ..core import HOST, Game, Host, IllegalAction, Match, to_data
from ..core._codec.difference import first_difference

Law: TypeAlias = Callable[[Match, Random], None]
"""A law checks one position. It raises `NotChecked` if it cannot, and any other exception if it is broken."""


class NotChecked(Exception):
    """The game does not supply what this law needs."""


class Violation(Exception):
    """The law does not hold here."""


def demand(condition: object, complaint: str) -> None:
    # This is not an `assert`, because `python -O` would remove that.
    if not condition:
        raise Violation(complaint)


def demand_equal(one: Any, other: Any, complaint: str) -> None:
    if one != other:
        raise Violation(f"{complaint}: {difference(one, other)}")


def demand_same_state(match: Match, state: Any, complaint: str) -> None:
    """Require that a state is the match's. The game's own `==` is not enough, as it may ignore a field."""
    demand_equal(state, match.state, complaint)
    visible = visible_state(match, match.state)
    other = visible_state(match, state)
    if other != visible and visible == visible_state(match, match.state):  # Else the law `pure` reports it.
        raise Violation(f"{complaint}: {difference(other, visible)}")


def difference(one: Any, other: Any) -> str:
    try:
        found = first_difference(to_data(one), to_data(other), exact=True)
    except Exception:  # A state need not have a JSON form.
        found = None
    return found.describe("one has", "the other has") if found else f"{one!r:.200} is not {other!r:.200}."


def viewers(match: Match) -> list[int | None]:
    return [*range(len(match.players)), None]


def actors(match: Match) -> list[int | Host]:
    return [*range(len(match.players)), HOST]


def visible_state(match: Match, state: Any) -> dict[str, object]:
    """What the match's seats can see and do in a state. It comes from the game, and not from any cache."""
    game = match.game
    return {
        "views": [game.view(state, seat) for seat in viewers(match)],
        "legal_actions": [list(game.legal_actions(state, actor)) for actor in actors(match)],
        "active_seats": list(game.active_seats(state)),
        "scores": list(game.scores(state)),
        "winners": list(game.winners(state)),
        "deadline": game.deadline(state),
    }


def refusal_of(match: Match, state: Any, action: Any) -> IllegalAction | None:
    try:
        match.game.decide(state, action)
    except IllegalAction as refusal:
        return refusal
    return None


def evolved(game: Game, events: Sequence[Any]) -> Any:
    """A new state, made from a history by `evolve` alone. `from_events` may also call `decide`."""
    setup, *rest = events
    return reduce(game.evolve, rest, game.first_state(setup))
