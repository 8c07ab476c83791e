"""Comparing a port with this library in seeded random games, and shrinking a difference to a short case."""

from collections.abc import Iterable

import attrs

from ..core import Game, as_game, parse_field
from ..core._arguments import names_wrong_arguments
from ..core._codec.typed import as_int
from ..core._game.game import check_version
from ._answers import LibraryAnswers
from ._blame import likeliest_rule
from ._cases import Kind, Step
from ._ports import Port
from ._random_cases import RandomCases
from ._runner import CaseRunner, Result, choose_checks

_LONG_EVERY = 10
_MAX_REPLAYED_STEPS = 20_000


@names_wrong_arguments
def compare(
    game: Game | str,
    port: Port,
    *,
    games: int = 20,
    seed: str | int = 0,
    checks: Iterable[str] | None = None,
    strict: bool = False,
    kind: str | None = None,
    rules_version: int = 1,
) -> Result | None:
    """The first difference in random games, as the failed result of a short case; `None` if there is none.

    The games imitate real clients. They have actions from seats and spectators, times, unusual seeds, stacked
    deals, boundary values and malformed input. Every tenth game is long. Each game is also played with other
    hidden cards (its twin), and a seat must be shown the same in both. With `kind="play"`, all input is well
    formed and comes from the host. `checks` and `strict` are as for `run_case`.

    >>> from boardrules.conformance import LibraryPort
    >>> compare("labyrinth", LibraryPort(), games=1, strict=True) is None
    True
    """
    game = as_game(game)
    version = parse_field("rules_version", rules_version, int)
    check_version("rules_version", version, game.rules_version)
    runner = CaseRunner(port, choose_checks(checks), strict, game)
    games, seed = parse_field("games", games, int), as_int(seed)
    for number in range(1, games + 1):
        name = f"{game.name}/random-{seed}-{number}"
        generator = RandomCases(game, name, version, parse_field("kind", kind, Kind | None), strict)
        for case in generator.cases(is_long=number % _LONG_EVERY == 0):
            if not (result := runner.check(case)):
                if case.twin is not None and result.step == len(case.steps):
                    return result
                return shrink(result, generator, runner)
    return None


def shrink(failure: Result, library: LibraryAnswers, runner: CaseRunner) -> Result:
    """The failure of a shorter case, which cites the rule that the port most likely breaks."""
    short = _shorten(failure, library, runner)
    return attrs.evolve(short, case=attrs.evolve(short.case, rules=likeliest_rule(short, runner)))


def _shorten(failure: Result, library: LibraryAnswers, runner: CaseRunner) -> Result:
    """Remove runs of steps, longest first, while the port fails in the same way."""
    if failure.case.error is not None:
        return failure
    steps = failure.case.steps[: failure.step or 1]
    best = attrs.evolve(failure, case=attrs.evolve(failure.case, steps=steps, twin=None))
    # A crash or a timeout is slow to repeat, so it gets only the first two attempts.
    budget = _MAX_REPLAYED_STEPS if failure.status == "wrong" else 0

    def attempt(steps: Iterable[Step]) -> None:
        nonlocal best, budget
        case = library.answered(attrs.evolve(best.case, steps=tuple(steps)), every_step=False)
        budget -= len(case.steps)
        if (result := runner.check(case)).status == failure.status:
            best = attrs.evolve(result, case=attrs.evolve(case, steps=case.steps[: result.step or 1]))

    moves = [step for step in steps[:-1] if step.action is not None]
    attempt([*moves, steps[-1]])
    attempt([*(step for step in moves if step.error is None), steps[-1]])
    for size in (128, 64, 32, 16, 12, 10, 8, 6, 4, 3, 2, 1):
        start = len(best.case.steps) - 1 - size
        while start >= 0 and budget > 0:
            attempt([*best.case.steps[:start], *best.case.steps[start + size :]])
            start = min(start - (size + 3) // 4, len(best.case.steps) - 1 - size)
    if budget > 0:
        attempt(attrs.evolve(step, by="host", at=None) for step in best.case.steps)
    return best
