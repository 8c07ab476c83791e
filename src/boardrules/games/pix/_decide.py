"""The referee: judges an action, and says what follows from it."""

from ...core import game_over, no_such_seat, seats_with
from ._actions import Accept, Action, Build, Guess, StartRound, Timeout
from ._cards import answers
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
    TimedOut,
    TurnEnded,
)
from ._evolve import evolve
from ._folding import MAX_GUESS, fold
from ._legal import deadline
from ._pictures import EMPTY, SUPPLY, cost, filled, magnets
from ._refusals import refuse
from ._setup import tasks_in
from ._state import TIME_LIMIT, Building, Finished, Guessing, Ready, State
from ._teams import picture_order, team_order, teams_in


def decide(state: State, action: Action) -> tuple[Event, ...]:
    """The events that an action causes, or an `IllegalAction`."""
    if type(state.phase) is Finished:
        raise game_over()
    if type(action) is Timeout:
        return _timeout(state, action)
    seat = action.guesser if type(action) is Accept else action.seat
    if not 0 <= seat < state.players:
        raise no_such_seat(seat)
    at, ends = _time(state, action, state.now), deadline(state)
    if ends is not None and at >= ends:
        raise refuse("time_up", "PIX-2.3", at=at, deadline=ends)
    if type(action) is StartRound:
        return _start_round(state, action, at)
    if type(action) is Build:
        return _build(state, action, at)
    if type(state.phase) is not Guessing:
        raise refuse("not_guessing", "PIX-7.1")
    if action.window is not None and action.window != state.window:
        raise refuse("stale_window", "CORE-5.1", window=action.window, current=state.window)
    if type(action) is Guess:
        return _guess(state, state.phase, action, at)
    if state.phase.guesses[seat] is None:
        raise refuse("no_wrong_guess", "PIX-7.6", guesser=seat)
    return _score(state, state.phase, Accepted(seat, at), seat)


def _time(state: State, action: Action, earliest: int) -> int:
    at = earliest if action.at is None else action.at  # PIX-2.5
    if at < state.now:
        raise refuse("time_backwards", "PIX-2.1", at=at, now=state.now)
    if at >= TIME_LIMIT:
        raise refuse("time_too_large", "PIX-2.2", at=at, limit=TIME_LIMIT)
    return at


def _timeout(state: State, action: Timeout) -> tuple[Event, ...]:
    ends = deadline(state)
    at = _time(state, action, state.now if ends is None else ends)
    if ends is None:
        raise refuse("no_deadline", "PIX-2.4")
    if at < ends:
        raise refuse("time_not_up", "PIX-2.4", at=at, deadline=ends)
    event = TimedOut(at)
    state = evolve(state, event)
    if type(state.phase) is not Guessing:
        return event, *_next_turn(state)  # PIX-5.8
    if state.phase.artist is None:
        return event, *_end_turn(state, state.phase.team)  # PIX-7.5
    return event, _put_up(state, state.phase.team)


def _start_round(state: State, action: StartRound, at: int) -> tuple[Event, ...]:
    if type(state.phase) is not Ready:
        raise refuse("round_in_progress", "PIX-4.2", seat=action.seat)
    number = state.round.number + 1
    tasks = tasks_in(number, state.table, action.side)
    subjects, hints = tuple(task.subject for task in tasks), tuple(task.hint for task in tasks)
    teams = teams_in(number, state.players)
    return (RoundStarted(action.seat, at, number, action.side, teams, subjects, hints),)


def _build(state: State, action: Build, at: int) -> tuple[Event, ...]:
    seat, picture = action.seat, filled(action.picture)
    if type(state.phase) is not Building:
        raise refuse("not_building", "PIX-5.8", seat=seat)
    if seat in state.round.finished:
        raise refuse("already_done", "PIX-5.6", seat=seat)
    for kind, count in magnets(picture).items():
        if count > SUPPLY[kind]:
            raise refuse(
                "too_many_magnets", "PIX-5.3", seat=seat, magnet=kind, count=count, limit=SUPPLY[kind]
            )
    if not action.done:
        return (Drafted(seat, at, picture),)
    if picture == EMPTY:
        raise refuse("empty_picture", "PIX-5.6", seat=seat)
    event = Built(seat, at, picture, state.phase.deadline or at + state.rules.timer_ms)  # PIX-5.7
    if len(state.round.finished) + 1 < state.players:
        return (event,)
    return event, *_next_turn(evolve(state, event))  # PIX-5.8


def _guess(state: State, up: Guessing, action: Guess, at: int) -> tuple[Event, ...]:
    seat, text = action.seat, action.text
    if seat in state.round.teams[up.team]:
        raise refuse("own_team", "PIX-7.1", seat=seat)
    if len(text) > MAX_GUESS:
        raise refuse("guess_too_long", "PIX-8.5", seat=seat, length=len(text), limit=MAX_GUESS)
    folded = fold(text)
    if not folded:
        raise refuse("empty_guess", "PIX-8.5", seat=seat)
    event = Guessed(seat, at, text, folded in answers(state.round.tasks[up.team]))  # PIX-8.1
    return _score(state, up, event, seat) if event.right else (event,)  # PIX-7.3


def _score(state: State, up: Guessing, cause: Event, guesser: int) -> tuple[Event, ...]:
    scored = Scored(guesser, up.artist)  # PIX-7.2, PIX-7.4
    return cause, scored, *_end_turn(evolve(evolve(state, cause), scored), up.team)


def _end_turn(state: State, team: int) -> tuple[Event, ...]:
    seats, task, boards = state.round.teams[team], state.round.tasks[team], state.round.boards
    pictures = tuple(None if boards[seat] == EMPTY else boards[seat] for seat in seats)
    event = TurnEnded(team, seats, task.subject, task.hint, pictures)  # PIX-7.5
    return event, *_next_turn(evolve(state, event))


def _next_turn(state: State) -> tuple[Event, ...]:
    """The start of the next team's turn, or else the end of the round, and perhaps of the game."""
    for team in team_order(state.round):
        if team not in state.round.ended:
            return (_put_up(state, team),)
    scores = state.table.scores
    ended = RoundEnded(state.round.number, scores)  # PIX-9.1
    if state.round.number < state.table.rounds:
        return (ended,)
    return ended, GameEnded(seats_with(scores, max(scores)))  # PIX-9.2


def _put_up(state: State, team: int) -> Event:
    """The team's next picture, or else its hint."""
    round, window, ends = state.round, state.window + 1, state.now + state.rules.timer_ms  # PIX-7.7, PIX-2.4
    for seat in picture_order(round, team):
        if seat not in round.shown:
            return PictureShown(window, team, seat, round.boards[seat], cost(round.boards[seat]), ends)
    return HintGiven(window, team, round.tasks[team].hint, ends)  # PIX-7.4
