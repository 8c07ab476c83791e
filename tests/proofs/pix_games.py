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
from tests.proofs.induction import Seats, Shuffle, every, fixed_if_seat, outcome, same
from tests.proofs.pix import ACCEPT, CARD, DONE, DRAFT, HIT, MISS, START
from tests.proofs.proving import integers, played, proof, put

IN_A_ROUND = {n: played(GAME, n, START, rules={"deck": [CARD] * 4, "rounds": 1}) for n in range(4, 10)}


class Position(NamedTuple):
    phase: str
    round: int
    window: int
    now: int
    deadline: int | None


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


def refusal_in_time(action, at, finished, team, guesses):
    """The code with which an action that comes in time must be refused, or `None`."""
    if type(action) is StartRound:
        return None if at.phase == "ready" else "round_in_progress"
    if type(action) is Build:
        return "not_building" if at.phase != "build" else "already_done" if finished[action.seat] else None
    if type(action) is Timeout:
        return None
    if at.phase != "guess":
        return "not_guessing"
    if action.window is not None and action.window != at.window:
        return "stale_window"
    if type(action) is Guess:
        return "own_team" if action.seat in team else None
    return "no_wrong_guess" if guesses[action.guesser] is None else None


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
    """The rules find that any team comes next, or none, and that any picture does, or none."""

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


@proof(
    *("PIX-2.1", "PIX-2.2", "PIX-2.3", "PIX-2.4", "PIX-2.5", "PIX-4.3", "PIX-5.7", "PIX-7.7"),
    starts=moves(4),
    slow_starts=moves(5, 6),
)
def each_move_keeps_time_by_the_rules(
    start,
    wrong,
    options: integers(2),
    clock: integers(4),
    done: integers(9),
    fields: integers(5),
    order: integers(3),
):
    players, phase, has_deadline, up, action = start
    (rounds, timer), (round, window, now, deadline), (team, artist, missed) = options, clock, order
    before = Position(phase, round, window, now, deadline if has_deadline else None)
    if not invariant(before, rounds, timer):
        return True

    sample, finished = IN_A_ROUND[players], tuple([number > 0 for number in done[:players]])
    guesses = ("cow" if up and type(action) is Accept and missed > 0 else None,) * players
    phases = {"ready": Ready(), "build": Building(before.deadline), "over": Over((0,))}
    cards = Shuffle(rounds * (players // 2), CARD)  # PIX-1.5
    state = put(
        sample,
        phase=Guessing(*up, deadline, guesses) if up else phases[phase],
        context__cards=cards,
        context__rounds=rounds,
        context__rules__rounds=rounds,
        context__rules__timer_ms=timer,
        round__number=round,
        round__finished=Seats(finished),
        window=window,
        now=now,
    )

    seat, has_time, time, has_window, named = fields
    action = put(action, at=time if has_time > 0 else None)
    if type(action) in (Guess, Accept):
        action = put(action, window=named if has_window > 0 else None)
    if type(action) is not Timeout:
        seat = fixed_if_seat(seat, players)
        action = put(action, **{"guesser" if type(action) is Accept else "seat": seat})
    with any_order(team, artist, players):
        answer, state_after = outcome(GAME, state, action)

    if phase == "over":
        return answer == "game_over"
    if type(action) is not Timeout and seat not in tuple(range(players)):
        return answer == "no_such_seat"
    guessed_team = sample.round.teams[up[0]] if up else ()
    if code := refusal_for_time(action, before) or refusal_in_time(
        action, before, finished, guessed_team, guesses
    ):
        return answer == code
    if state_after is None:
        return False
    after = position_of(state_after)
    first_card = (after.round - 1) * (players // 2)
    return every(
        same(after, after_accepting(action, before, answer, rounds, timer + wrong)),
        invariant(after, rounds, timer),
        after.now >= before.now,
        same(
            (state_after.context.rounds, state_after.rules.rounds, state_after.rules.timer_ms),
            (rounds, rounds, timer),
        ),
        *[place == first_card + read % (players // 2) for read, place in enumerate(cards.read)],  # PIX-4.3
    )
