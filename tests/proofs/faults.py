"""Faults that show at one large value only. They measure the proofs, since no other test would meet them.

A fault is planted by wrapping a game's real `decide` and `evolve`.
"""

from contextlib import ExitStack, contextmanager
from functools import reduce, wraps
from itertools import accumulate, repeat
from random import Random
from typing import NamedTuple, get_args
from unittest.mock import patch

from crosshair import NoTracing, smt
from crosshair.statespace import context_statespace
from crosshair.util import CrossHairValue

from boardrules import IllegalAction, get_game
from boardrules.bots import random_action, random_match
from tests.proofs.counters import (
    SEAT_FIELDS,
    SEATS,
    check_seats,
    counters,
    integer_paths,
    numbers_in,
    value_at,
)
from tests.proofs.induction import same
from tests.proofs.proving import ask, put

LARGE = 1_000_003

# What goes wrong in each kind of fault, when `field` holds the large value.
KINDS = {
    "miscounted": "{subject} leaves {field} one too high",
    "blocked": "{subject} is refused because of {field}",
    "refused": "{subject} is refused because of its {field}",
    "accepted": "{subject} is accepted in spite of its {field}",
}

# The faults that no proof catches, each with the reason. There may be four at most.
EXCUSED = {}


class Fault(NamedTuple):
    """`subject` is the `type` of an event or an action. `field` is a path in the state or in the action."""

    game: str
    kind: str
    subject: str
    field: str

    def __str__(self):
        return f"{self.game}: {KINDS[self.kind].format(**self._asdict())}"


def all_faults():
    return sorted(fault for name in SEATS for fault in (*in_counters(name), *in_actions(name)))


def in_actions(name):
    for action in get_args(get_game(name).action_type):
        for field in integer_paths(action):
            yield Fault(name, "accepted", action.type, field)
            if field not in SEAT_FIELDS:
                yield Fault(name, "refused", action.type, field)


def in_counters(name):
    """The faults in every counter. Seeded random play shows which actions and events can meet it."""
    game, rng, faults, seen = get_game(name), Random(0), set(), set()
    for _ in range(60):
        match = random_match(game, rng)
        while len(match.actions) < 150 and (action := random_action(match, rng)):
            state, match = match.state, match.play(action)
            check_seats(name, state)
            faults.update(_in_move(game, state, match.moves[-1], known=faults))
        seen.update(map(type, (*match.actions, *match.events)))
    assert seen == {*get_args(game.action_type), *get_args(game.event_type)}, (
        f"{name}: play reached too little."
    )
    assert {fault.field for fault in faults} == set(counters(name)), f"{name}: a counter never had a value."
    return faults


def _in_move(game, state, move, known):
    """The faults that this move could show. A miscount that a later event of it overwrites is no fault."""
    states = list(accumulate(move.events, game.evolve, initial=state))
    for path in counters(game.name):
        if value_at(state, path) is not None:
            yield Fault(game.name, "blocked", move.action.type, path)
        for index, event in enumerate(move.events):
            fault, before, after = (
                Fault(game.name, "miscounted", event.type, path),
                *states[index : index + 2],
            )
            if fault not in known and None not in (value_at(before, path), value_at(after, path)):
                wrong = _raised(after, path, repeat(1))
                if reduce(game.evolve, move.events[index + 1 :], wrong) != states[-1]:
                    yield fault


def _raised(state, path, amounts):
    """The state with a counter raised. There is one amount for each of the counter's numbers."""
    right = value_at(state, path)
    wrong = [number + amount for number, amount in zip(numbers_in(right), amounts, strict=False)]
    return put(state, **{path.replace(".", "__"): tuple(wrong) if type(right) is tuple else wrong[0]})


@contextmanager
def wrapped(faults, is_triggered):
    """Wrap the reducers, so that a fault strikes wherever `is_triggered(fault, number)` is true."""
    with ExitStack() as stack:
        for name in {fault.game for fault in faults}:
            game = type(get_game(name))
            own = [fault for fault in faults if fault.game == name]
            stack.enter_context(patch.object(game, "decide", _decide(game.decide, own, is_triggered)))
            stack.enter_context(patch.object(game, "evolve", _evolve(game.evolve, own, is_triggered)))
        yield


def _candidates(faults, subject, holders):
    """The faults that could strike here, each with its numbers. `holders` has the state or action by kind."""
    with NoTracing():
        return [
            (fault, numbers_in(value_at(holders[fault.kind], fault.field)))
            for fault in faults
            if fault.subject == subject.type and fault.kind in holders
        ]


def _decide(real, faults, is_triggered):
    def strikes(action, **holders):
        candidates = _candidates(faults, action, holders)
        return any(is_triggered(fault, number) for fault, numbers in candidates for number in numbers)

    def decide(game, state, action):
        try:
            events = real(game, state, action)
        except IllegalAction:
            if strikes(action, accepted=action):
                return ()
            raise
        if strikes(action, blocked=state, refused=action):
            raise IllegalAction("planted", "This refusal is a planted fault.", rule="CORE-3.2")
        return events

    return decide


def _evolve(real, faults, is_triggered):
    def evolve(game, state, event):
        after = real(game, state, event)
        for fault, numbers in _candidates(faults, event, {"miscounted": state}):
            errors = [int(is_triggered(fault, number)) for number in numbers]
            if any(errors) and value_at(after, fault.field) is not None:
                after = _raised(after, fault.field, errors)
        return after

    return evolve


def planted(fault):
    """While this context is open, the game has the fault."""
    return wrapped([fault], lambda _, number: bool(number == LARGE))


def ask_and_watch(claim, start, faults):
    """The verdict on a claim with no fault planted, and an example for each fault that could have struck.

    An example is a value for each of the claim's numbers, with which the large value reaches the fault.
    """
    examples, inputs, solved = {}, [], {}

    @wraps(claim)
    def watched(start, wrong, *numbers):
        with NoTracing():
            inputs[:] = numbers_in(numbers)
            solved.clear()
        return claim(start, wrong, *numbers)

    def note(fault, number):
        with NoTracing():
            if fault not in examples and isinstance(number, CrossHairValue):
                if number.var not in solved:  # Many faults depend on the same number.
                    solved[number.var] = _example(number, inputs)
                if solved[number.var]:
                    examples[fault] = solved[number.var]
        return False

    with wrapped(faults, note):
        return ask(watched, start), examples


def _example(number, inputs):
    """Values for the inputs that lead along the current path and make this number large, or `None`."""
    model = context_statespace().witness(smt.eq(number.var, smt.int_val(LARGE)))
    if model is None:
        return None
    return tuple([smt.to_python(smt.model_eval(model, each.var)) for each in inputs])


def only_for(example, claim):
    """The claim for these values of its numbers alone. If that is false, the whole claim is too."""

    @wraps(claim)
    def narrowed(start, wrong, *numbers):
        with NoTracing():
            inputs = tuple(numbers_in(numbers))
        return not same(inputs, example) or claim(start, wrong, *numbers)

    return narrowed
