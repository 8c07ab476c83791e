"""Judging a stored history again, move by move."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .._errors import BoardRulesError, FormatError, IllegalAction, SetupError
from .capabilities import Rejudges
from .values import HOST, Host

if TYPE_CHECKING:
    from .game import Game

# What the rules may raise on a typed event that was put together wrongly.
_BAD_EVENT_ERRORS = (BoardRulesError, AttributeError, LookupError, TypeError, ValueError)
_DEPENDS = " If this event depends on the shuffle before it, the game's `is_shuffle_of` must judge it too."


def misplaced_event(number: int, hint: str = "") -> FormatError:
    """The error for an event that cannot follow the earlier ones. Events are numbered from 1."""
    message = f"Event {number} does not follow from those before it. A history is typed, whole and in order."
    return FormatError("bad_history", message + hint, {"event": number})


def rejudge(
    game: Game, state: Any, history: Sequence[Any], *, by_seed: bool
) -> Iterator[tuple[Any, Any, Any]]:
    """Each move after the set-up event: its action, its events, and the state after them.

    The first item is the rest of the set-up, and has no action. With `by_seed`, each shuffle must be the one
    that the seed gives. Otherwise any order of the right cards is accepted, and the last move may be partial.
    """
    judge = game if isinstance(game, Rejudges) else None
    well_formed: Callable[[Any], Any] = lru_cache(maxsize=4096)(game.parse_action)
    index, action = 1, None
    try:
        due = game.first_events(state)
        while True:
            # Keep the events that the rules give, because an equal stored one may hold 1.0 instead of 1.
            told: list[Any] = []
            is_due_stale = False  # Whether `due` assumes the seed's shuffle, though the history has another.
            while due and index < len(history):
                event, due = due[0], due[1:]
                if history[index] == event:
                    state = game.evolve(state, event)
                elif judge and not by_seed and judge.is_shuffle_of(state, history[index], event):
                    event = game.parse_event(history[index])
                    state = game.evolve(state, event)
                    if due:
                        rest = _rest_of_move(game, state, action, [*told, event], due)
                        due, is_due_stale = rest, rest is due
                else:
                    hint = _DEPENDS if is_due_stale and type(history[index]) is type(event) else ""
                    raise misplaced_event(index + 1, hint)
                told.append(event)
                index += 1
            if due and by_seed:
                message = f"The history stops within a move: event {index + 1}, {due[0].type}, is missing."
                raise FormatError("bad_history", message, {"event": index + 1})
            yield action, told, state
            if index == len(history):
                return
            if judge:
                action = well_formed(judge.action_of(state, history[index]))
            else:
                action = _listed_action(game, state, history, index)
            due = game.decide(state, action)
            if not due:
                raise misplaced_event(index + 1)
    except _BAD_EVENT_ERRORS as error:
        if (
            isinstance(error, BoardRulesError)
            and error.code in ("bad_history", "unsupported")
            and error.details
        ):
            raise
        refusal = misplaced_event(index + 1)
        if isinstance(error, IllegalAction):
            refusal.rule, refusal.message = (
                error.rule,
                f"{refusal.message} {error.message} (rule {error.rule})",
            )
        raise refusal from error


def _rest_of_move(game: Game, state: Any, action: Any, told: Sequence[Any], due: Any) -> Any:
    """The events that must follow a shuffle whose order is not the seed's. `state` is the one after it.

    They may depend on the order, so the rules are asked again. Many games cannot continue a move or a set-up
    from its middle: they fail, or start it over. In that case, the result is `due`, unchanged.
    """
    try:
        again = game.decide(state, action) if action else game.first_events(state)
    except _BAD_EVENT_ERRORS:
        return due
    starts_over = [*map(type, again)] == [*map(type, [*told, *due])]
    return due if starts_over else again


def _listed_action(game: Game, state: Any, history: Sequence[Any], index: int) -> Any:
    """Of all the listed actions, the one whose events agree best with what comes next."""

    def agreement(action: Any) -> tuple[bool, int]:
        events = game.decide(state, action)
        same = [
            one == other for one, other in zip(events, history[index : index + len(events)], strict=False)
        ]
        count = [*same, False].index(False)
        return 0 < count == len(events), count

    actors: list[int | Host] = [*game.active_seats(state), HOST]
    listed = [action for actor in actors for action in game.legal_actions(state, actor)]
    best = max(listed, key=agreement, default=None)
    if best is None or not agreement(best)[1]:
        if {name for actor in actors for name in game.action_types(state, actor)} - {
            each.type for each in listed
        }:
            message = (
                f"{game.title} has actions that cannot be listed, and does not tell them from its events."
            )
            raise SetupError("unsupported", message, {"game": game.name})
        raise misplaced_event(index + 1)
    return best
