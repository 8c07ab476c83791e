"""What a proof is, and how CrossHair checks one.

A proof is a claim and a list of starts. The claim is a function of a start, of `wrong`, and of integers,
and it returns whether a rule holds for them. It returns true where its premise does not hold. When `wrong`
is true, it states the rule with one deliberate mistake, which CrossHair must find.
"""

import inspect
import math
from collections.abc import Callable
from typing import NamedTuple

import attrs
from crosshair import NoTracing, deep_realize, statespace
from crosshair.core import explore_paths
from crosshair.core_and_libs import standalone_statespace  # noqa: F401  This loads the symbolic built-ins.
from crosshair.options import DEFAULT_OPTIONS

from boardrules import IllegalAction, Match

PROOFS = []

# The limits count paths and the solver's steps, never seconds, so a busy machine gives the same verdicts.
OPTIONS = DEFAULT_OPTIONS.overlay(
    max_iterations=20_000,
    max_uninteresting_iterations=0,  # This means no limit.
    per_condition_timeout=math.inf,
    per_path_timeout=math.inf,
)
statespace.CROSSHAIR_SMT_RLIMIT = 100_000_000


class Proof(NamedTuple):
    claim: Callable
    rules: tuple
    starts: list
    slow_starts: list = ()

    def __str__(self):
        return f"{self.claim.__module__.rpartition('.')[2]}.{self.claim.__name__}"


class Verdict(NamedTuple):
    """`kind` is "confirmed", "false", "crashed" or "undecided". `example` has the numbers that failed."""

    kind: str
    paths: int
    example: str = ""


def proof(*rules, starts, slow_starts=()):
    """Register a claim about these rules. It is proved from each start, and with `--all` from slow ones."""

    def register(claim):
        PROOFS.append(Proof(claim, rules, list(starts), list(slow_starts)))
        return claim

    return register


def integers(count):
    """The annotation for a tuple of symbolic integers. A parameter with no annotation is one integer."""
    return tuple[(int,) * count]


def ask(claim, start, wrong=False):
    """CrossHair's verdict on a claim, from one start."""
    parameters = list(inspect.signature(claim).parameters.values())[2:]
    signature = inspect.Signature(
        [each.replace(annotation=int) if each.annotation is each.empty else each for each in parameters]
    )

    def failure(space, numbers, _, holds, error, stack):
        if holds:
            return None
        space.detach_path()
        numbers = deep_realize(numbers.arguments)
        with NoTracing():
            example = ", ".join(f"{name}={value}" for name, value in numbers.items())
            if error is None:
                return "false", example
            return "crashed", f"{example} ({type(error).__name__} at {stack[-1].filename}:{stack[-1].lineno})"

    # CrossHair's `analyze_function` also looks for a contract at every call, which takes three times as long.
    tree = statespace.RootNode()
    paths = explore_paths(
        lambda numbers: claim(start, wrong, *numbers.args), signature, OPTIONS, tree, failure
    )
    for kind, example in paths:
        return Verdict(kind, paths.iterations, example)
    is_known = tree.child.get_result().verification_status is statespace.VerificationStatus.CONFIRMED
    return Verdict("confirmed" if paths.exhausted and is_known else "undecided", paths.iterations)


def can_fail(proof):
    """Whether the claim's deliberate mistake is found. A crash does not count, since it shows no rule."""
    return any(ask(proof.claim, start, wrong=True).kind == "false" for start in proof.starts)


def started(game, players, *actions, **given):
    """A real match after these actions."""
    match = Match.start(game, players, seed="proof", **given)
    for action in actions:
        match = match.play(action)
    return match


def played(game, players, *actions, **given):
    """The state that these actions reach in a real match."""
    return started(game, players, *actions, **given).state


def put(value, **fields):
    """The value with other fields. `context__scores` is the field `scores` of its field `context`."""
    with NoTracing():  # Nothing here depends on a number, and tracing is slow.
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
