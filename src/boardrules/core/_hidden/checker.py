"""Checking the lines of a record against the rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from .._codec.data import to_data
from .._codec.difference import Difference, first_difference
from .._errors import BoardRulesError, FormatError, IllegalAction, ReplayError, SetupError
from .._game.capabilities import KeepsRecords
from .._game.game import Game
from .._game.values import default_names
from .follower import Entry, impossible
from .wording import CHECK_SEAT, player, seat_numbers, sentences


class Step(NamedTuple):
    """A whole move as the viewer saw it. The `state` has placeholder cards, so show only its view."""

    events: tuple[Any, ...]
    state: Any


# What a game's code raises if it uses a field that a line has left out. That happens if its follower neither
# lists the field in `required` nor reads it with `entry.need`.
_BLANK_FIELD_ERRORS = (AttributeError, LookupError, TypeError, ValueError)


class RecordChecker:
    """Checks a record's lines against the rules, one after another."""

    def __init__(self, game: Game, setup: Any, seat: int | None, names: Sequence[str] | None = None) -> None:
        if not isinstance(game, KeepsRecords):
            lacking = [
                name for name in ("follower", "action_of", "is_shuffle_of") if not getattr(game, name, None)
            ]
            message = f"{game.title} has no records. Its class does not define: {', '.join(lacking)}."
            raise SetupError("unsupported", message, {"game": game.name})
        self._game, self._seat, self._names = game, seat, names or ()
        self.follower = game.follower(seat)
        self._before = self.follower.first_state(setup)
        self.follower.player_names = self._names or default_names(setup.players)
        if seat is not None and not 0 <= seat < setup.players:
            message = f"seat: There is no seat {seat} at this table. {seat_numbers(self._names)}"
            raise FormatError("out_of_range", message, {"path": ["seat"]})
        self._first: Any = None  # The event that began the move, once the set-up is over.
        self._events: Sequence[Any] = game.first_events(self._before)
        self._done = 0
        self.partial: list[Any] = [game.redact(setup, seat)]
        """What the viewer has seen of the move that is not yet whole."""
        self.awaited: Any = None
        """The event that must come next in that move. It has placeholders for what is not yet known."""

    @property
    def due(self) -> str | None:
        """The type of the awaited event, worded so that it gives no secret away."""
        return None if self.awaited is None else self.follower.name_of(self._before, self.awaited)

    def steps(self, entries: Iterable[Entry]) -> Iterator[Step]:
        """Yield the set-up and then each whole move. Raise an error at the first impossible line."""
        yield from self._advance()
        entry = None
        for entry in entries:
            try:
                yield from self._take(entry)
            except IllegalAction as refusal:
                raise self._refused(entry, refusal).at_line(entry.line) from refusal
            except BoardRulesError as error:
                if error.code == "missing_field" and "field" in error.details:
                    self._explain_missing(entry, error)
                raise error.at_line(entry.line) from None
            except _BLANK_FIELD_ERRORS as cause:
                if (blank := _blank_fields_error(entry)) is None:
                    raise
                raise blank.at_line(entry.line) from cause
        if entry:
            yield from self._fill_in(None)
        if self.awaited and self._first is None:
            message = f'The record stops within the set-up: it needs a line of type "{self.awaited.type}".'
            raise FormatError("torn", message).at_line(entry.line if entry else 1)

    def _take(self, entry: Entry) -> Iterator[Step]:
        event, rivals = entry.event, self.follower.rivals
        yield from self._fill_in(type(event))
        if self.awaited is None:
            if self._game.action_of(self._before, event) is None:
                raise self._out_of_place(entry)
            self._first, self._events, self._done = event, (), 0
        elif type(self.awaited) is not type(event) and not (
            event.type in rivals and self.awaited.type in rivals
        ):
            raise self._out_of_place(entry)
        self._learn(entry)
        yield from self._advance()
        if not self._done:
            yield from self._fill_in(type(event))
        if type(self.awaited) is not type(event):
            raise self._out_of_place(entry)
        self._compare(entry)
        yield from self._accept_awaited()

    def _learn(self, entry: Entry) -> None:
        for name in self.follower.required.get(entry.event.type, ()):
            entry.need(name)
        seat = getattr(entry.event, "seat", None)
        # Learn nothing from a move out of turn. `decide` below refuses it, with the right reason.
        if self._events or seat is None or seat in self._game.active_seats(self._before):
            self._before = self.follower.learn(self._before, self._events[: self._done], entry)
        if self._first is None:
            self._events = self._game.first_events(self._before)
        else:
            self._first = entry.event if not self._events else self._first
            self._events = self.follower.decide(self._before, self._first)

    def _fill_in(self, until: type | None) -> Iterator[Step]:
        """Supply the events that the record leaves out, as long as the earlier lines determine them."""
        while (
            self.awaited and type(self.awaited) is not until and self.awaited.type not in self.follower.rivals
        ):
            try:
                self._learn(Entry.of(type(self.awaited), {}))
            except (FormatError, *_BLANK_FIELD_ERRORS):
                return
            yield from self._advance()
            yield from self._accept_awaited()

    def _accept_awaited(self) -> Iterator[Step]:
        """Mark the awaited event as seen, and go on to the next one."""
        self.partial.append(self.awaited)
        self._done += 1
        yield from self._advance()

    def _advance(self) -> Iterator[Step]:
        """Find the next event that the viewer sees. If there is none, end the move."""
        while self._done < len(self._events):
            self.awaited = self._game.redact(self._events[self._done], self._seat)
            if self.awaited is not None:
                return
            self._done += 1
        for event in self._events:
            self._before = self._game.evolve(self._before, event)
        yield Step(tuple(self.partial), self._before)
        self.partial, self.awaited, self._events = [], None, ()

    def _compare(self, entry: Entry) -> None:
        if entry.event == self.awaited:
            return
        if difference := first_difference(stated_fields(entry), to_data(self.awaited)):
            raise self._diverged(entry, difference)

    # These methods make the errors. People type records, so an error names the player, place and cause.

    def _advice(self, entry: Entry, topic: str) -> str:
        return self.follower.advice_on(self._before, entry, topic)

    def _refused(self, entry: Entry, refusal: IllegalAction) -> ReplayError:
        advice, seat = self._advice(entry, refusal.code), getattr(entry.event, "seat", None)
        active = self._game.active_seats(self._before)
        if refusal.code == "no_such_seat":
            advice = seat_numbers(self._names)
        elif active and seat is not None and (seat not in active or refusal.code == "not_your_turn"):
            advice = sentences(advice or CHECK_SEAT, seat_numbers(self._names))
        message = sentences(refusal.with_names(self._names).message, advice)
        return impossible(refusal.rule, message, refusal.code, **refusal.details)

    def _explain_missing(self, entry: Entry, error: BoardRulesError) -> None:
        name = error.details["field"]
        if name == "seat":
            error.message = sentences(error.message, seat_numbers(self._names))
        else:
            error.message = sentences(error.message, self._advice(entry, f"{entry.event.type}.{name}"))
            error.within(self.follower.place_of(entry, [name]))

    def _diverged(self, entry: Entry, difference: Difference) -> ReplayError:
        kind, name, rules = entry.event.type, str(difference.path[0]), self.follower.rules
        real = getattr(self._events[self._done], name, None)
        if difference.actual is None and real != getattr(self.awaited, name):
            viewer = "a spectator" if self._seat is None else player(self._names, self._seat)
            advice = f'It is hidden from {viewer}. Leave it out, or check the "seat" in the header.'
        else:
            advice = self._advice(entry, f"{kind}.{name}")
        values = difference.values("The record has", "the rules and the earlier lines give")
        message = sentences(f"{self.follower.place_of(entry, difference.path)}: {values}.", advice)
        rule = rules.get(f"{kind}.{name}") or rules.get(kind, "CORE-6.2")
        return impossible(rule, message, "diverged", path=difference.path)

    def _out_of_place(self, entry: Entry) -> ReplayError:
        kind, due, rules = entry.event.type, self.due, self.follower.rules
        is_begun = self._done or self._first is None  # No action is needed to begin the set-up.
        rule = (due and is_begun and rules.get(self.awaited.type)) or rules.get(kind)
        if not due:
            cause = "the move before it is complete. The line of a move may be missing before it."
        elif is_begun:
            cause = f'a line of type "{due}" must come first. It may have been skipped.'
        else:
            cause = f'the rules give "{due}" for this move.'
        seat = getattr(entry.event, "seat", None)
        by = "" if seat is None else f" by {player(self._names, seat)}"
        advice = self._advice(entry, self.awaited.type if due else kind)
        message = sentences(f'There can be no "{kind}"{by} here: {cause}', advice)
        return impossible(rule or "CORE-6.2", message, "out_of_place", type=kind, awaited=due)


def stated_fields(entry: Entry) -> dict[str, Any]:
    """The JSON form of a line, without the fields that it leaves out."""
    return {name: value for name, value in to_data(entry.event).items() if name not in entry.missing}


def _blank_fields_error(entry: Entry) -> FormatError | None:
    """The error for a line on which the game's code has failed, if the line has missing or null fields."""
    blanks = [name for name, value in attrs.asdict(entry.event, recurse=False).items() if value is None]
    if not blanks:
        return None
    names = " or ".join(f'"{name}"' for name in blanks)
    message = (
        f'This "{entry.event.type}" has no {names}, and the game cannot follow it. '
        "The game's follower should list the fields that it needs in `required`."
    )
    return FormatError("missing_field", message, {"field": blanks[0]})
