"""Who may act, what they may do, and how the game stands."""

from ...core import HOST, Host
from ._actions import Accept, Action, Build, Guess, StartRound, Timeout
from ._state import TIME_LIMIT, Building, Finished, Guessing, Ready, State


def active_seats(state: State) -> tuple[int, ...]:
    """The seats that may act now, ascending."""
    phase = state.phase
    if type(phase) is Finished:
        return ()
    idle = state.round.finished if type(phase) is Building else ()
    if type(phase) is Guessing:
        idle = state.round.teams[phase.team]
    return tuple([seat for seat in range(state.players) if seat not in idle])


def legal_actions(state: State, seat: int | Host) -> tuple[Action, ...]:
    """What a seat may do now, in the order of PIX-10.1. Pictures and guesses cannot be listed."""
    phase = state.phase
    if seat is HOST:
        ends = deadline(state)
        timeout = [Timeout()] if ends is not None and ends < TIME_LIMIT else []  # PIX-2.2
        guesses = phase.guesses if type(phase) is Guessing else ()
        return (*timeout, *[Accept(guesser) for guesser, text in enumerate(guesses) if text is not None])
    if type(phase) is Ready and seat in active_seats(state):
        return StartRound(seat, "upper"), StartRound(seat, "lower")
    return ()


def action_types(state: State, seat: int | Host) -> tuple[str, ...]:
    """The `type` names that a seat may send now, `build` and `guess` included."""
    if seat is HOST:
        return tuple(dict.fromkeys(action.type for action in legal_actions(state, seat)))
    return (_SEATS_SEND[type(state.phase)],) if seat in active_seats(state) else ()


_SEATS_SEND: dict[type, str] = {Ready: StartRound.type, Building: Build.type, Guessing: Guess.type}


def deadline(state: State) -> int | None:
    """When the hourglass runs out, if it is running."""
    return state.phase.deadline if isinstance(state.phase, Building | Guessing) else None


def scores(state: State) -> tuple[int, ...]:
    """Each seat's points."""
    return state.table.scores


def winners(state: State) -> tuple[int, ...]:
    """The winning seats, ascending; empty until the end."""
    return state.phase.winners if type(state.phase) is Finished else ()
