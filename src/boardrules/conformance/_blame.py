"""Which rules a port most likely gets wrong.

A failure points at the rules that its case cites, and at those behind its *symptoms*: what differs at the
first moment when anything does. Each spec's `fields.json` ties symptoms to rules. A rule is suspect if many
failures point at it, and few of the cases that cite it pass.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import zip_longest
from operator import getitem
from typing import Any

from ..core import Game, HasSpecs, parse_json
from ..core._codec.difference import first_difference
from ._cases import ExpectedError, Seat
from ._client import seats_of
from ._ports import LibraryPort, PortFault
from ._rules import specs_of, with_specs
from ._runner import QUESTIONS, CaseRunner, Result, ask, play_request, question

_MAX_EXAMINED = 12


def suspects(results: Sequence[Result], runner: CaseRunner) -> tuple[str, ...]:
    """The ids of the rules at fault, the likeliest first. It replays the shortest failures on the port."""
    failures = sorted((each for each in results if not each and each.step is not None), key=_length)
    traced = [_traced(each, runner) for each in failures[:_MAX_EXAMINED]]
    return _rank(results, failures, traced)


def likeliest_rule(failure: Result, runner: CaseRunner) -> tuple[str, ...]:
    """The rule, if any, to cite in a case that was made from a random game."""
    return suspects([failure], runner)[:1]


def _length(result: Result) -> tuple[int, int]:
    return result.step or 0, len(result.case.rules)


def _rank(
    results: Sequence[Result], failures: list[Result], traced: list[dict[str, float]]
) -> tuple[str, ...]:
    passed, failed = _shares((each for each in results if each), 1), _shares(failures, 1)
    cited = _shares(failures, 2)  # A failure that cites one rule says far more than one that cites five.
    most = max(cited.values(), default=1)

    def score(rule: str) -> float:
        by_cases = cited[rule] / most
        by_symptoms = sum(weights.get(rule, 0) for weights in traced) / len(traced)
        failing = (failed[rule] + 0.5) / (failed[rule] + passed[rule] + 1)
        return (by_cases + by_symptoms + 2 * by_cases * by_symptoms) * math.pow(failing, 0.25)

    found = dict.fromkeys([*(rule for weights in traced for rule in weights), *cited])
    return tuple(sorted(found, key=score, reverse=True))


def _shares(results: Iterable[Result], power: int) -> defaultdict[str, float]:
    """How many of these cases cite each rule, where one that cites several counts less for each."""
    shares: defaultdict[str, float] = defaultdict(float)
    for each in results:
        for rule in each.case.rules:
            shares[rule] += 1 / len(each.case.rules) ** power
    return shares


def _traced(failure: Result, runner: CaseRunner) -> dict[str, float]:
    """The rules behind a failure's symptoms, with weights."""
    symptoms: list[str] = []
    if failure.status == "wrong":
        with suppress(PortFault):
            symptoms = list(dict.fromkeys(_symptoms(failure, runner)))
    return _weigh(symptoms, _ties(runner.game or failure.case.game))


def _weigh(symptoms: list[str], ties: dict[str, list[str]]) -> dict[str, float]:
    weights: dict[str, float] = {}
    for place, symptom in enumerate(symptoms):
        for rank, rule in enumerate(_rules_behind(symptom, ties)):
            weights[rule] = max(weights.get(rule, 0), 0.6**rank * 0.7**place)
    return weights


def _rules_behind(symptom: str, ties: dict[str, list[str]]) -> list[str]:
    """`told view.held` falls back on `told view`, `told`, `view.held` and `view`, in that order."""
    how, _, place = symptom.rpartition(" ")
    if how == "rule":
        return [place]
    whole = place.partition(".")[0]
    names = [f"{how} {place}", f"{how} {whole}", how] if how else []
    return next((ties[name] for name in (*names, place, whole) if name in ties), [])


def _ties(game: Game | str) -> dict[str, list[str]]:
    ties: dict[str, list[str]] = {}
    specs: list[Game | str] = [*with_specs([game] if isinstance(game, str) else [])]
    for each in [*specs, game] if isinstance(game, HasSpecs) else specs:
        if (file := specs_of(each) / "fields.json").is_file():
            ties |= parse_json(file.read_text(encoding="utf-8"))
    return ties


def _symptoms(failure: Result, runner: CaseRunner) -> Iterator[str]:
    """Play a case on the port and on this library, with everyone looking at every step, until they part."""
    case, library = failure.case, LibraryPort(runner.game)
    sent = [({"op": "start", "header": case.header}, case.error)]
    sent += [
        (play_request(step), step.error) for step in case.steps[: failure.step] if step.action is not None
    ]
    for number, (request, expected) in enumerate(sent, 1):
        model, error = library(request).get("error"), ask(runner.port, request).get("error")
        is_judged = (expected is None) != (error is None) or (expected and "codes" in runner.checks)
        if is_judged and (found := list(_in_refusal(expected, model, error))):
            yield from found
            return
        if request["op"] == "start" and model:
            return
        if found := list(_in_looks(library, runner)):
            yield from ["refused"] * (expected is not None) + found
            return
        if number == len(sent) and case.twin is not None:
            yield "told"


def _in_refusal(expected: ExpectedError | None, model: Any, error: Any) -> Iterator[str]:
    got = error if isinstance(error, dict) else {}
    if expected is not None and got.get("code") == expected.code:
        details = got.get("details")
        if (
            first_difference(expected.details or {}, details or {}) is None
            and got.get("type") == expected.type
        ):
            if isinstance(details, dict) and model and details.keys() - model["details"].keys() - {"path"}:
                yield f"told {expected.code}"
            if expected.rule in (None, got.get("rule")):
                return
    for each in (model if expected else None, got):
        if each:
            yield f"rule {each['rule']}" if isinstance(each.get("rule"), str) else f"error.{each.get('code')}"


def _in_looks(library: LibraryPort, runner: CaseRunner) -> Iterator[str]:
    """What differs now. A wrong event explains whatever else does, so the events are asked for first."""

    def pairs(op: str, seats: Iterable[Seat]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
        for seat in seats if QUESTIONS[op][0] in runner.checks else ():
            yield library(question(op, seat)), ask(runner.port, question(op, seat))

    seats = seats_of(library.match)
    for place, (model, reply) in enumerate(pairs("events", reversed(seats))):
        if found := list(_in_events(model["events"], reply.get("events"), runner.strict)):
            # The host comes first, and has no secrets: only a field beyond the spec can be told to it.
            yield from (each.removeprefix("told ") if place == 0 and "." in each else each for each in found)
            return
    for model, reply in pairs("view", seats[:-1]):
        yield from _in_fields("view", model["view"], reply.get("view"), runner.strict)
    for op, askers in (("status", seats[:1]), ("legal", seats), ("active", seats[:1])):
        for model, reply in pairs(op, askers):
            for key in model:
                if first_difference(model[key], reply.get(key), exact=True):
                    yield key
                    return  # The later ones follow from it.


def _in_events(model: list[Any], events: Any, strict: bool) -> Iterator[str]:
    for wanted, got in zip_longest(model, events if isinstance(events, list) else ()):
        kinds = [each.get("type") if isinstance(each, dict) else None for each in (wanted, got)]
        if kinds[0] != kinds[1]:
            yield from (str(kind) for kind in kinds if kind)
            return
        if found := list(_in_fields(str(kinds[0]), wanted, got, strict)):
            yield from found
            return


def _in_fields(name: str, model: dict[str, Any], actual: Any, strict: bool) -> Iterator[str]:
    """Each field that differs. It is `told` if it has something where the rules have nothing."""
    if not isinstance(actual, dict):
        yield name
        return
    for key in {**model, **actual} if strict else model:
        if key not in model:
            yield f"told {name}"
        elif key not in actual:
            yield f"{name}.{key}"
        elif difference := first_difference(model[key], actual[key], exact=strict):
            holder = reduce(
                getitem,
                (step - 1 if isinstance(step, int) else step for step in difference.path[:-1]),
                model[key],
            )
            yield "told " * (difference.expected is None or holder == []) + f"{name}.{key}"
