"""The clock in whole games of Pix, by induction.

The invariant holds after the set-up. From any state that meets it, the real reducers keep time as the rules
say, and keep the invariant. So the clock never goes back, never passes a deadline that still stands, and
every time fits in JSON. There is no rank: a game need not end, since nobody has to finish a picture.

Which team and which picture come next is left open. The teams, the boards and the scores keep sample values.
"""

from contextlib import contextmanager
from typing import NamedTuple

from crosshair import NoTracing

from boardrules.core import Over
from boardrules.games.pix import (
    GAME,
    Accept,
    Build,
    Guess,
    HintGiven,
    PictureShown,
    StartRound,
    Timeout,
    _rules,
)
from boardrules.games.pix._state import Building, Guessing, Ready
from tests.proofs.induction import Seats, Shuffle, Unused, every, fixed_if_seat, outcome, same
from tests.proofs.pix import ACCEPT, CARD, DONE, DRAFT, HIT, MISS, START
from tests.proofs.proving import integers, played, proof, put

IN_A_ROUND = {n: played(GAME, n, START, rules={"deck": [CARD] * 4, "rounds": 1}) for n in range(4, 10)}


class Position(NamedTuple):
    phase: str
    round: int
    window: int
    now: int
    deadline: int | None


class Misses:
    """Stands for each seat's latest wrong guess. A move looks at one seat, which may have one or not."""

    def __init__(self, has_missed, players):
        self.has_missed, self.players = has_missed, players

    def __getitem__(self, seat):
        return "cow" if self.has_missed else None

    def __iter__(self):
        return iter([Unused()] * self.players)


def invariant(at, rounds, timer):
    conditions = [timer > 0, timer < 2**52, at.now >= 0, at.now < 2**52, at.window >= 0]
    conditions += {
        "ready": [at.round >= 0, at.round < rounds, at.deadline is None],
        "build": [at.round > 0, at.round <= rounds],
        "guess": [at.round > 0, at.round <= rounds, at.deadline is not None],
        "over": [at.round == rounds, at.deadline is None],
    }[at.phase]
    if at.deadline is not None:
        conditions += [at.now < at.deadline, at.deadline <= at.now + timer, at.deadline < 2**53]
    return every(*conditions)


def time_of(action, at):
    """When an action happens (PIX-2.5)."""
    if action.at is not None:
        return action.at
    return at.deadline if type(action) is Timeout and at.deadline is not None else at.now


def refusal_for_time(action, at):
    """The code with which an action must be refused because of its time, or `None`."""
    time = time_of(action, at)
    if time < at.now:
        return "time_backwards"
    if time >= 2**52:
        return "time_too_large"
    if type(action) is not Timeout:
        return "time_up" if at.deadline is not None and time >= at.deadline else None
    if at.deadline is None:
        return "no_deadline"
    return "time_not_up" if time < at.deadline else None


def refusal_in_time(action, at, state):
    """The code with which an action that comes in time must be refused, or `None`."""
    if type(action) is StartRound:
        return None if at.phase == "ready" else "round_in_progress"
    if type(action) is Build:
        if at.phase != "build":
            return "not_building"
        return "already_done" if action.seat in state.round.finished else None
    if type(action) is Timeout:
        return None
    if at.phase != "guess":
        return "not_guessing"
    if action.window is not None and action.window != at.window:
        return "stale_window"
    if type(action) is Guess:
        return "own_team" if action.seat in state.round.teams[state.phase.team] else None
    return "no_wrong_guess" if state.phase.guesses[action.guesser] is None else None


def after_accepting(action, at, events, rounds, timer):
    """The next position. The last event tells whether something went up, or whether the round ended."""
    at, last = at._replace(now=time_of(action, at)), events[-1]
    if type(action) is StartRound:
        return at._replace(phase="build", round=at.round + 1)
    if type(last) in (PictureShown, HintGiven):
        return at._replace(phase="guess", window=at.window + 1, deadline=at.now + timer)  # PIX-2.4, PIX-7.7
    if any(event.type == "round_ended" for event in events):
        return at._replace(phase="over" if at.round == rounds else "ready", deadline=None)
    if type(action) is Build and action.done and at.deadline is None:
        return at._replace(deadline=at.now + timer)  # PIX-5.7
    return at


def position_of(state):
    phase = {Ready: "ready", Building: "build", Guessing: "guess", Over: "over"}[type(state.phase)]
    return Position(phase, state.round.number, state.window, state.now, GAME.deadline(state))


@contextmanager
def any_order(team, artist, players):
    """While this context is open, these numbers choose the next team and picture. They may choose none."""

    def choice(number, count):
        return [each for each in range(count) if each == number]

    real = _rules.team_order, _rules.picture_order
    _rules.team_order = lambda round: choice(team, players // 2)
    _rules.picture_order = lambda round, team: [round.teams[team][each] for each in choice(artist, 2)]
    try:
        yield
    finally:
        _rules.team_order, _rules.picture_order = real


@proof("PIX-2.1", starts=range(4, 10))
def the_invariant_holds_after_the_set_up(players, wrong):
    with NoTracing():
        state = played(GAME, players)
    return invariant(position_of(state), 0 if wrong else state.context.rounds, state.rules.timer_ms)


def moves(*sizes):
    """A start for each phase and each kind of action. `up` is the team and the artist that are guessed."""
    starts = []
    for players in sizes:
        teams = IN_A_ROUND[players].round.teams
        ups = [(team, artist) for team, seats in enumerate(teams) for artist in (seats[0], None)]
        phases = [
            ("ready", False, None),
            ("build", False, None),
            ("build", True, None),
            ("over", False, None),
        ]
        for phase in [*phases, *[("guess", True, up) for up in ups]]:
            for action in (START, DRAFT, DONE, MISS, HIT, ACCEPT, Timeout()):
                starts.append((players, *phase, action))
    return starts


class Numbers(NamedTuple):
    """The symbolic numbers of a state. One that stands for a boolean is true if it is above 0."""

    rounds: int
    timer: int
    round: int
    window: int
    now: int
    deadline: int
    is_done: integers(6)
    has_missed: int


class Fields(NamedTuple):
    """The symbolic numbers of an action. An optional field is given if its `has_` number is above 0."""

    seat: int
    has_at: int
    at: int
    has_window: int
    window: int


def state_at(at, up, numbers, players):
    """The real state for a position. `up` is the team and the artist that are being guessed."""
    if up:
        phase = Guessing(*up, at.deadline, guesses=Misses(numbers.has_missed > 0, players))
    else:
        phase = {"ready": Ready(), "build": Building(at.deadline), "over": Over((0,))}[at.phase]
    return put(
        IN_A_ROUND[players],
        phase=phase,
        context__cards=Shuffle(numbers.rounds * (players // 2), CARD),  # PIX-1.5
        context__rounds=numbers.rounds,
        context__rules__rounds=numbers.rounds,
        context__rules__timer_ms=numbers.timer,
        round__number=at.round,
        round__finished=Seats([number > 0 for number in numbers.is_done[:players]]),
        window=at.window,
        now=at.now,
    )


def with_fields(action, fields, seat):
    action = put(action, at=fields.at if fields.has_at > 0 else None)
    if type(action) in (Guess, Accept):
        action = put(action, window=fields.window if fields.has_window > 0 else None)
    if type(action) is Timeout:
        return action
    return put(action, guesser=seat) if type(action) is Accept else put(action, seat=seat)


@proof(
    *("PIX-2.1", "PIX-2.2", "PIX-2.3", "PIX-2.4", "PIX-2.5", "PIX-4.3", "PIX-5.7", "PIX-7.7"),
    starts=moves(4),
    slow_starts=moves(5, 6),
)
def each_move_keeps_time_by_the_rules(start, wrong, numbers: Numbers, fields: Fields, next_team, next_artist):
    players, phase, has_deadline, up, action = start
    rounds, timer, teams = numbers.rounds, numbers.timer, players // 2
    before = Position(
        phase, numbers.round, numbers.window, numbers.now, numbers.deadline if has_deadline else None
    )
    if not invariant(before, rounds, timer):
        return True
    seat = 0 if type(action) is Timeout else fixed_if_seat(fields.seat, players)
    state, action = state_at(before, up, numbers, players), with_fields(action, fields, seat)
    with any_order(next_team, next_artist, players):
        answer, state_after = outcome(GAME, state, action)

    if phase == "over":
        return answer == "game_over"
    if seat not in tuple(range(players)):
        return answer == "no_such_seat"
    if code := refusal_for_time(action, before) or refusal_in_time(action, before, state):
        return answer == code
    if state_after is None:
        return False
    after, context = position_of(state_after), state_after.context
    first_card = (after.round - 1) * teams  # PIX-4.3
    return every(
        same(after, after_accepting(action, before, answer, rounds, timer + wrong)),
        invariant(after, rounds, timer),
        after.now >= before.now,
        same((context.rounds, context.rules.rounds, context.rules.timer_ms), (rounds, rounds, timer)),
        context.cards is state.context.cards,
        *[place == first_card + read % teams for read, place in enumerate(context.cards.read)],
    )
