"""Seeded random games on a port and on this library, with the first difference cut down to a case."""

from collections.abc import Collection, Iterable
from random import Random
from typing import Any

import attrs

from ..bots import random_action, random_match
from ..core import Game, HasCandidates, HasTwins, Match, as_game, first_difference, parse_data, to_data
from ..log import header_of, start_match
from ._cases import Case, ExpectedError, Seat, Step
from ._ports import LibraryPort, Port, PortFault
from ._runner import (
    QUESTIONS,
    Check,
    Result,
    ask,
    check_case,
    choose_checks,
    play_request,
    question,
)

_MAX_ACTIONS = 300
_MAX_TRIES = 400


def compare(
    game: Game | str,
    port: Port,
    *,
    games: int = 20,
    seed: str | int = 0,
    checks: Iterable[str] | None = None,
    rules_version: int = 1,
) -> Result | None:
    """The first difference in random games, as the failed result of a short case; `None` if there is none."""
    game, chosen = as_game(game), choose_checks(checks)
    for number in range(1, games + 1):
        name = f"{game.name}/random-{seed}-{number}"
        rng = Random(name)
        match, moves = _random_game(game, rng, rules_version)
        about = "This library and a port differed in a random game."
        draft = Case(id=name, about=about, rules=(), header=_header(match), steps=tuple(moves))
        result = check_case(_answered(game, draft, moves, everywhere=True), port, checks=chosen)
        if not result:
            # Only one seat looked at each step, so another may have had a difference sooner.
            looks = [Step(seat=seat) for seat in _seats(match)]
            thorough = [each for step in moves[: result.step] for each in (step, *looks)]
            earliest = check_case(_answered(game, draft, thorough, everywhere=True), port, checks=chosen)
            return _shorten(game, result if earliest else earliest, port, chosen)
        if (leak := _leak(match, draft, port, chosen, rng)) is not None:
            return leak
    return None


def _random_game(game: Game, rng: Random, rules_version: int) -> tuple[Match, list[Step]]:
    """A match, and its steps without answers: accepted actions, refused ones, and looks by one seat."""
    match = start_match({**_header(random_match(game, rng)), "rules_version": rules_version}, game)
    seats = _seats(match)
    steps = [Step(seat=seat) for seat in seats]
    while len(match.actions) < _MAX_ACTIONS and (action := random_action(match, rng)) is not None:
        if rng.random() < 0.3 and isinstance(game, HasCandidates):
            attempt = rng.choice(list(game.candidate_actions(match.state, rng)))
            if match.check(attempt) is not None:
                steps.append(Step(action=to_data(attempt), seat=rng.choice(seats)))
        match = match.play(action)
        steps.append(Step(action=to_data(action), seat=rng.choice(seats)))
    return match, steps


def _seats(match: Match) -> list[Seat]:
    return [*range(len(match.players)), "spectator", "host"]


def _header(match: Match) -> dict[str, Any]:
    return {key: value for key, value in header_of(match).items() if key != "events"}


def _leak(match: Match, draft: Case, port: Port, checks: Collection[Check], rng: Random) -> Result | None:
    """A port may add fields, which no case can judge. They must be the same in a match and in its twin."""
    game, match = match.game, match.after(rng.randint(0, len(match.actions)))
    if not isinstance(game, HasTwins):
        return None
    seat = rng.randrange(len(match.players))
    questions = [{"op": op, "seat": seat} for op in ("view", "events") if QUESTIONS[op][0] in checks]
    steps = (*(Step(action=to_data(action)) for action in match.actions), Step(seat=seat))
    case = attrs.evolve(draft, rules=("CORE-6.3",), steps=steps)
    shown = []
    try:
        for each in (match, game.twin(match, seat, rng)):
            ask(port, {"op": "start", "header": _header(each)})
            for action in each.actions:
                ask(port, play_request(Step(action=to_data(action))))
            shown.append({key: value for request in questions for key, value in ask(port, request).items()})
    except PortFault as fault:
        return Result(case, fault.status, len(steps), fault.message)
    if difference := first_difference(shown[0], shown[1], exact=True):
        told = difference.describe("it is shown", "with other hidden cards")
        return Result(case, "wrong", len(steps), f"a secret reaches seat {seat}: {told}")
    return None


def _answered(game: Game, case: Case, steps: list[Step], *, everywhere: bool) -> Case:
    """The case with these steps and this library's answers: to all of them, or else only to the last."""
    library, done, rules = LibraryPort(game), [], tuple[str, ...]()
    library({"op": "start", "header": case.header})
    for number, step in enumerate(steps, 1):
        answers: dict[str, Any] = {"action": step.action}
        is_last = number == len(steps)
        if step.action is not None and (error := library(play_request(step)).get("error")):
            answers["error"] = ExpectedError(code=error["code"], rule=error["rule"], details=error["details"])
            rules = (error["rule"],) if is_last else rules
        if everywhere or is_last:
            answers["seat"] = step.seat
            for op in QUESTIONS:
                if (op, step.seat) != ("view", "host"):
                    answers |= library(question(op, step))
        elif "error" in answers or step.action is None:
            continue
        done.append(parse_data(answers, Step))
    return attrs.evolve(case, rules=rules, steps=tuple(done))


def _shorten(game: Game, failure: Result, port: Port, checks: Iterable[str]) -> Result:
    """Leave out runs of steps, long ones first, for as long as the port still fails in the same way."""
    best = attrs.evolve(
        failure, case=attrs.evolve(failure.case, steps=failure.case.steps[: failure.step or 1])
    )

    def try_without(start: int, size: int) -> None:
        nonlocal best
        steps = [*best.case.steps[:start], *best.case.steps[start + size :]]
        result = check_case(_answered(game, best.case, steps, everywhere=False), port, checks=checks)
        if result.status == failure.status:
            best = result

    try_without(0, 0)
    tries = _MAX_TRIES if failure.status == "wrong" else 0  # A crash or a timeout is slow to repeat.
    for size in (128, 64, 32, 16, 12, 10, 8, 6, 4, 3, 2, 1):
        start = len(best.case.steps) - 1 - size
        while start >= 0 and tries:
            tries -= 1
            try_without(start, size)
            start = min(start - (size + 3) // 4, len(best.case.steps) - 1 - size)
    return best
