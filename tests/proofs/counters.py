"""The counters of each game's state, and the integer fields of its actions, as their types give them.

Every integer in a state is a counter, unless this file says that it is a seat or part of a card. So a new
field gets its planted faults without being listed anywhere. Limits such as `turn_limit` count as counters.
"""

import typing
from functools import cache

import attrs

from boardrules import Match, get_game

# These never have a large value. `check_seats` confirms that in real play. A slot or a team counts as a seat.
SEATS = {
    "labyrinth": ["phase.seat", "hunters", "context.rules.first"],
    "motley-west": [
        *("phase.turn", "phase.badge", "phase.paused.turn", "out", "piles.non_empty", "context.rules.first")
    ],
    "paper-safari": [
        *("phase.seat", "phase.waiting", "phase.starter", "context.peeked", "context.last_round.winners"),
        "context.rules.first",
    ],
    "pix": [
        *("phase.team", "phase.artist", "round.teams", "round.finished", "round.shown", "round.ended"),
        "context.rules_version",
    ],
}
SEATS_IN_EVERY_GAME = ["phase.winners", "context.players"]

# These hold cards, or numbers that are printed on cards. A name covers all the fields under it.
CARDS = {
    "labyrinth": ["context.deck", "context.order"],
    "motley-west": ["context.rules.deck", "context.order", "piles.cards", "showing"],
    "paper-safari": [
        *("context.rules.deck", "context.dealt", "context.last_round.grids", "context.last_round.sums"),
        *("phase.card", "face_up", "deck", "discards"),
    ],
    "pix": [],
}

# The rules never accept a large value in these fields of an action.
SEAT_FIELDS = "seat", "guesser", "suspects", "slot"


def integer_paths(shape, rules_type=None, path=()):
    """The dotted path of each field in a type that can hold an integer."""
    if isinstance(shape, typing.TypeVar):
        shape = rules_type
    if shape is int:
        return {".".join(path)}
    if attrs.has(shape):
        types = typing.get_type_hints(shape)
        parts = [(types[field.name], (*path, field.name)) for field in attrs.fields(shape)]
    else:
        parts = [(member, path) for member in typing.get_args(shape)]
    return {found for part, place in parts for found in integer_paths(part, rules_type, place)}


@cache
def counters(name):
    """The paths of a game's counters."""
    game = get_game(name)
    paths = integer_paths(type(Match.start(game, game.min_players).state), game.rules_type)
    for other in (*SEATS[name], *SEATS_IN_EVERY_GAME, *CARDS[name]):
        covered = {path for path in paths if f"{path}.".startswith(f"{other}.")}
        assert covered, f"The state of {name} has no integer in {other}."
        paths -= covered
    return sorted(paths)


def value_at(holder, path):
    """The value at a dotted path, or `None` if this phase has no such field."""
    for name in path.split("."):
        holder = getattr(holder, name, None)
    return holder


def numbers_in(value):
    """The integers in a value, which is `None`, an integer, or a collection of those."""
    if isinstance(value, tuple | frozenset):
        return [number for item in value for number in numbers_in(item)]
    return [] if value is None else [value]


def check_seats(name, state):
    """Fail if a field that is listed as a seat holds a larger number, as a counter would."""
    for path in (*SEATS[name], *SEATS_IN_EVERY_GAME):
        numbers = numbers_in(value_at(state, path))
        assert all(0 <= number <= max(state.players, 5) for number in numbers), f"{name}: {path} is no seat."
