"""The laws for event histories, and for the records of what one viewer saw."""

import io
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, cast

import attrs

from ..core import BoardRulesError, FormatError, IllegalAction, Match, Rejudges
from ..log import read_record
from ..log._record import record_lines
from ._demands import demand, demand_equal, evolved, viewers

_SEEDS = 500  # If this many shuffles agree on something, we assume that all shuffles do.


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
            return game.is_shuffle_of(state, event, expected) and _could_be_chance(played, index, event)
        state = match.game.evolve(state, event)
    return True


def _could_be_chance(played: Match, index: int, event: Any) -> bool:
    """Whether an event differs from the match's event at `index` only in ways in which a shuffle can.

    `from_events` asks the game's `is_shuffle_of`, so that method cannot be the only judge of its answer. This
    tries the match's latest move with other seeds, to see what they change.
    """
    real = _traits(played.events[index])
    unexplained = {name for name, trait in _traits(event).items() if trait != real.get(name)}
    for other in _with_other_seeds(played, index):
        unexplained -= {name for name, trait in _traits(other).items() if trait != real.get(name)}
        if not unexplained:
            return True
    return False


def _with_other_seeds(played: Match, index: int) -> Iterator[Any]:
    """The event at `index`, which is part of the match's latest move, as other seeds would give it."""
    game, (setup, *rest) = played.game, played.events
    move = played.moves[-1] if played.moves else None
    earlier = rest[: len(rest) - len(move.events)] if move else []
    for number in range(_SEEDS):
        state = evolved(game, [attrs.evolve(setup, seed=str(number)), *earlier])
        events = game.decide(state, move.action) if move else game.first_events(state)
        yield from events[index - 1 - len(earlier) :][:1]


def _traits(event: Any) -> dict[str, object]:
    """What to compare between shuffles: an event's type, all its cards, and each field's value and size."""
    fields = attrs.asdict(event, recurse=False)
    return {
        "type": type(event),
        "items": Counter(_items_in(tuple(fields.values()))),
        **{f"value of {name}": value for name, value in fields.items()},
        **{f"size of {name}": len(_items_in(value)) for name, value in fields.items()},
    }


def _items_in(value: object) -> list[object]:
    if isinstance(value, tuple):
        return [item for part in value for item in _items_in(part)]
    return [] if value is None else [value]


def records_are_good(match: Match, rng: Random) -> None:
    """A viewer's record reads back with the same events, view and result as the match."""
    seat = rng.choice(viewers(match))
    lines = record_lines(match, seat)
    record = read_record(_file_of(lines), game=match.game)
    demand_equal(record.events, match.events_for(seat), f"The record of seat {seat} has other events")
    demand_equal(record.view, match.view(seat), f"The record of seat {seat} gives another view")
    standing = [(each.scores, each.winners, each.is_over) for each in (record, match)]
    demand_equal(standing[0], standing[1], f"The record of seat {seat} has another result")
    # A follower that believes every line would pass the checks above. No game can repeat its last move.
    if match.is_over and match.moves:
        last_move = lines[len(match.after(len(match.moves) - 1).events_for(seat)) :]
        try:
            read_record(_file_of(lines + last_move), game=match.game)
        except BoardRulesError:
            return
        demand(not last_move, f"The record of seat {seat} is accepted with a move after the end.")


def _file_of(lines: list[str]) -> io.BytesIO:
    return io.BytesIO("\n".join(lines).encode())
