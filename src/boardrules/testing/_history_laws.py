"""The laws for event histories, and for the records of what one viewer saw."""

import io
from random import Random
from typing import Any, cast

import attrs

from ..core import FormatError, IllegalAction, Match, Rejudges
from ..log import read_record
from ..log._record import record_lines
from ._laws import demand, demand_equal, viewers


def damage_is_refused(match: Match, rng: Random) -> None:
    """`from_events` refuses a corrupted history, unless real play could have produced it."""
    game, events = match.game, list(match.events)
    demand_equal(Match.from_events(game, events).events, events, "Match.from_events gave other events")
    if len(events) == 1:
        return
    for _ in range(4):
        place = rng.randrange(1, len(events))
        history = [*events[:place], *_damaged(events, place, rng), *events[place + 2 : place + 5]]
        try:
            game.from_events(history)
        except FormatError as error:
            demand(error.details["event"] > place, f"Event {error.details['event']} is refused, but is good.")
        else:
            demand(
                _can_be_played(match, history), f"Damage at event {place + 1} is accepted: {history[place:]}"
            )


def _damaged(events: list[Any], place: int, rng: Random) -> list[Any]:
    """Corrupt the two events at `place`: drop, repeat or alter the first one, or swap them."""
    event, after = events[place], events[place + 1 : place + 2]
    altered = [
        attrs.evolve(event, **{name: value})
        for name in attrs.fields_dict(type(event))
        for value in _replacements(
            getattr(event, name), [getattr(each, name) for each in events if type(each) is type(event)], rng
        )
    ]
    dropped, repeated, swapped = after, [event, event, *after], [*after, event]
    changed = [rng.choice(altered or [event]), *after]
    return rng.choice([dropped, repeated, swapped, changed, changed])


def _replacements(value: Any, seen: list[Any], rng: Random) -> list[Any]:
    """Replacements for a field's value. `seen` has that field's values in events of the same type."""
    others = [rng.choice(seen), None]
    if isinstance(value, bool):
        return [not value, *others]
    if isinstance(value, int):
        return [value - 1, value + 1, *others]
    if isinstance(value, tuple):
        return [*others, value[1:], value[::-1]]
    return others


def _can_be_played(match: Match, history: list[Any]) -> bool:
    """Whether `Match.play` can produce this history. The check ends at the first shuffle that differs."""
    game, played = cast(Rejudges, match.game), match.after(0)
    state = match.game.first_state(history[0])
    for index, event in enumerate(history[1:], 1):
        if index == len(played.events):
            try:
                played = played.play(game.action_of(state, event))
            except (IllegalAction, FormatError):
                return False
        if event != (expected := played.events[index]):
            return game.is_shuffle_of(state, event, expected)
        state = match.game.evolve(state, event)
    return True


def records_are_good(match: Match, rng: Random) -> None:
    """A viewer's record reads back with the same events, view and result as the match."""
    seat = rng.choice(viewers(match))
    record = read_record(io.BytesIO("\n".join(record_lines(match, seat)).encode()), game=match.game)
    demand_equal(record.events, match.events_for(seat), f"The record of seat {seat} has other events")
    demand_equal(record.view, match.view(seat), f"The record of seat {seat} gives another view")
    standing = [(each.scores, each.winners, each.is_over) for each in (record, match)]
    demand_equal(standing[0], standing[1], f"The record of seat {seat} has another result")
