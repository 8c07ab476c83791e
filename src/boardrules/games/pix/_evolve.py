"""Applying events. Nothing here refuses or shuffles."""

from collections.abc import Callable
from typing import Any

import attrs

from ...core import replaced
from ._events import (
    Accepted,
    Built,
    Drafted,
    Event,
    GameEnded,
    Guessed,
    HintGiven,
    PictureShown,
    RoundEnded,
    RoundStarted,
    Scored,
    Shuffled,
    TimedOut,
    TurnEnded,
)
from ._pictures import EMPTY
from ._setup import tasks_in
from ._state import Building, Finished, Guessing, Ready, Round, State


def evolve(state: State, event: Event) -> State:
    """The state after an event."""
    return _APPLY[type(event)](state, event)


def _shuffled(state: State, event: Shuffled) -> State:
    return attrs.evolve(state, table=attrs.evolve(state.table, cards=event.cards))


def _round_started(state: State, event: RoundStarted) -> State:
    assert type(state.phase) is Ready
    assert None not in event.subjects
    tasks = tasks_in(event.round, state.table, event.side)
    round = Round(event.round, event.teams, (EMPTY,) * state.players, event.side, tasks)
    return State(state.table, round, Building(None), state.window, event.at)


def _drafted(state: State, event: Drafted) -> State:
    assert event.seat is not None
    assert event.picture is not None
    round = attrs.evolve(state.round, boards=replaced(state.round.boards, event.seat, event.picture))
    return State(state.table, round, state.phase, state.window, event.at)


def _built(state: State, event: Built) -> State:
    assert event.picture is not None
    assert event.seat not in state.round.finished
    boards = replaced(state.round.boards, event.seat, event.picture)
    round = attrs.evolve(state.round, boards=boards, finished=(*state.round.finished, event.seat))
    return State(state.table, round, Building(event.deadline), state.window, event.at)


def _time_passed(state: State, event: TimedOut | Accepted) -> State:
    return attrs.evolve(state, now=event.at)


def _picture_shown(state: State, event: PictureShown) -> State:
    round = attrs.evolve(state.round, shown=(*state.round.shown, event.artist))
    phase = Guessing(event.team, event.artist, event.deadline, (None,) * state.players)
    return State(state.table, round, phase, event.window, state.now)


def _hint_given(state: State, event: HintGiven) -> State:
    phase = Guessing(event.team, None, event.deadline, (None,) * state.players)
    return State(state.table, state.round, phase, event.window, state.now)


def _guessed(state: State, event: Guessed) -> State:
    up = state.phase
    assert type(up) is Guessing
    if not event.right:
        up = Guessing(up.team, up.artist, up.deadline, replaced(up.guesses, event.seat, event.text))
    return State(state.table, state.round, up, state.window, event.at)


def _scored(state: State, event: Scored) -> State:
    scorers = (event.guesser, event.artist)
    scores = tuple(points + (seat in scorers) for seat, points in enumerate(state.table.scores))
    return attrs.evolve(state, table=attrs.evolve(state.table, scores=scores))


def _turn_ended(state: State, event: TurnEnded) -> State:
    assert event.team not in state.round.ended
    return attrs.evolve(state, round=attrs.evolve(state.round, ended=(*state.round.ended, event.team)))


def _round_ended(state: State, _: RoundEnded) -> State:
    return attrs.evolve(state, phase=Ready())


def _game_ended(state: State, event: GameEnded) -> State:
    return attrs.evolve(state, phase=Finished(event.winners))


_APPLY: dict[type, Callable[[State, Any], State]] = {
    Shuffled: _shuffled,
    RoundStarted: _round_started,
    Drafted: _drafted,
    Built: _built,
    TimedOut: _time_passed,
    PictureShown: _picture_shown,
    HintGiven: _hint_given,
    Guessed: _guessed,
    Accepted: _time_passed,
    Scored: _scored,
    TurnEnded: _turn_ended,
    RoundEnded: _round_ended,
    GameEnded: _game_ended,
}
