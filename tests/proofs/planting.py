"""Plant a fault by wrapping a game's real `decide` and `evolve`, and find the proofs that can reach it."""

from contextlib import ExitStack, contextmanager
from functools import wraps
from unittest.mock import patch

from crosshair import NoTracing, smt
from crosshair.statespace import context_statespace
from crosshair.util import CrossHairValue

from boardrules import IllegalAction, get_game
from tests.proofs.counters import numbers_in, value_at
from tests.proofs.faults import raised
from tests.proofs.induction import same
from tests.proofs.proving import ask

LARGE = 1_000_003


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
                after = raised(after, fault.field, errors)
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
