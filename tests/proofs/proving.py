"""What a proof is, and how CrossHair is asked about one.

A proof is a function of a start, of `wrong`, and of integers, which says whether a rule holds for them.
Where its premise fails it says True. With `wrong` set it states the rule with one slip: that is its twin.
"""

import inspect
from collections.abc import Callable
from typing import NamedTuple

import attrs
from crosshair.core_and_libs import MessageType, analyze_function, run_checkables
from crosshair.options import AnalysisKind, AnalysisOptionSet

from boardrules import IllegalAction, Match

PROOFS = []
OPTIONS = AnalysisOptionSet(
    analysis_kind=[AnalysisKind.PEP316], per_condition_timeout=120, per_path_timeout=60
)


class Proof(NamedTuple):
    claim: Callable
    rules: tuple
    starts: list

    def __str__(self):
        return f"{self.claim.__module__.rpartition('.')[2]}.{self.claim.__name__}"


def proof(*rules, starts):
    """Register a claim about these rules, to be proved from each of the starts."""

    def register(claim):
        PROOFS.append(Proof(claim, rules, list(starts)))
        return claim

    return register


def ask(claim, start, wrong):
    """CrossHair's verdict on a claim: its kind and its words."""

    def holds(*numbers):
        """post: _"""
        return claim(start, wrong, *numbers)

    names = list(inspect.signature(claim).parameters)[2:]
    holds.__signature__ = inspect.Signature(
        [inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY, annotation=int) for name in names]
    )
    (message,) = run_checkables(analyze_function(holds, OPTIONS))
    return message.state, message.message


def fault_in(proof):
    """None if the claim is confirmed from every start, and its twin is refuted. Otherwise, what happened."""
    for number, start in enumerate(proof.starts):
        verdict, words = ask(proof.claim, start, wrong=False)
        if verdict is not MessageType.CONFIRMED:
            return f"From start {number}: {words}"
    # Only a false result refutes. A twin that crashes would show nothing about the premise.
    if not any(ask(proof.claim, start, wrong=True)[0] is MessageType.POST_FAIL for start in proof.starts):
        return "Its wrong twin was not refuted."
    return None


def played(game, players, *actions, **given):
    """The state that these actions reach in a real match."""
    match = Match.start(game, players, seed="proof", **given)
    for action in actions:
        match = match.play(action)
    return match.state


def put(value, **fields):
    """The value with other fields. `context__scores` is the field `scores` of its field `table`."""
    for path, new in fields.items():
        name, _, rest = path.partition("__")
        value = attrs.evolve(value, **{name: put(getattr(value, name), **{rest: new}) if rest else new})
    return value


def refusal(game, state, action):
    """The code, the rule and the details with which an action is refused, or None."""
    try:
        game.decide(state, action)
    except IllegalAction as error:
        return error.code, error.rule, error.details
    return None


def view_after(game, state, action):
    """What a spectator sees after an action."""
    return game.view(game.reduce(state, action), None)
