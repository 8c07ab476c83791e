"""Working out which rules a port most likely gets wrong.

A failure is evidence against the rules that its case cites, and against the rules linked to its symptoms. A
*symptom* is something that differs between the port and this library, at the first step where anything
differs. Each spec's `fields.json` maps symptoms to rules. A rule ranks high if there is much evidence against
it, and few of the cases that cite it pass.

A symptom is a string. `view.held` means that this field differs. With the prefix `told`, the port shows
something that should be hidden, and with `short`, its list has too few items. `refused` means that a refused
action changed something, and `rule PS-4.2` that a refusal under this rule differs.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import Any

from ..core import Game, parse_json
from ..core._codec.difference import first_difference
from ._answers import seats_of
from ._cases import ExpectedError, LogCase, Seat
from ._ports import LibraryPort, PortFault
from ._rules import specs_of, with_specs
from ._runner import QUERIES, CaseRunner, Result, ask, play_request, query

_MAX_EXAMINED = 12


def suspects(results: Sequence[Result], runner: CaseRunner) -> tuple[str, ...]:
    """The ids of the rules that are probably wrong, the likeliest first.

    To find their symptoms, this replays the shortest failures on the port.
    """
    failures = sorted((each for each in results if not each and each.step is not None), key=_length)
    weights = [_symptom_weights(each, runner) for each in failures[:_MAX_EXAMINED]]
    return _rank(results, failures, weights)


def likeliest_rule(failure: Result, runner: CaseRunner) -> tuple[str, ...]:
    """The rule, if any, to cite in a case that was made from a random game or a log."""
    return suspects([failure], runner)[:1]


def _length(result: Result) -> tuple[int, int]:
    return result.step or 0, len(result.case.rules)


def _rank(
    results: Sequence[Result], failures: list[Result], symptom_weights: list[dict[str, float]]
) -> tuple[str, ...]:
    """Sort the rules by the evidence against them. `symptom_weights` has one item for each replay."""
    passed = _citation_counts((each for each in results if each), power=1)
    failed = _citation_counts(failures, power=1)
    # A failed case that cites one rule is much stronger evidence than one that cites five.
    cited = _citation_counts(failures, power=2)
    most = max(cited.values(), default=1)

    def score(rule: str) -> float:
        by_cases = cited[rule] / most
        by_symptoms = sum(weights.get(rule, 0) for weights in symptom_weights) / len(symptom_weights)
        failure_rate = (failed[rule] + 0.5) / (failed[rule] + passed[rule] + 1)
        return (by_cases + by_symptoms + 2 * by_cases * by_symptoms) * math.pow(failure_rate, 0.25)

    found = dict.fromkeys([*(rule for weights in symptom_weights for rule in weights), *cited])
    return tuple(sorted(found, key=score, reverse=True))


def _citation_counts(results: Iterable[Result], power: int) -> defaultdict[str, float]:
    """For each rule, a weighted count of the cases that cite it. A case with n rules adds 1 / n**power."""
    shares: defaultdict[str, float] = defaultdict(float)
    for each in results:
        for rule in each.case.rules:
            shares[rule] += 1 / len(each.case.rules) ** power
    return shares


def _symptom_weights(failure: Result, runner: CaseRunner) -> dict[str, float]:
    """Replay a failure, and return a weight for each rule that is linked to its symptoms."""
    symptoms: list[str] = []
    if failure.status == "wrong":
        with suppress(PortFault):
            symptoms = list(dict.fromkeys(_symptoms(failure, runner)))
    return _weigh(symptoms, _symptom_table(failure.case.game, runner.game))


def _weigh(symptoms: list[str], table: dict[str, list[str]]) -> dict[str, float]:
    """A weight for each rule. Earlier symptoms weigh more, and so do the earlier rules of each symptom."""
    weights: dict[str, float] = {}
    for place, symptom in enumerate(symptoms):
        for rank, rule in enumerate(_rules_behind(symptom, table)):
            weights[rule] = max(weights.get(rule, 0), 0.6**rank * 0.7**place)
    return weights


def _rules_behind(symptom: str, table: dict[str, list[str]]) -> list[str]:
    """The rules linked to a symptom, or else to the nearest more general symptom.

    For `told view.held`, that is the first of `told view`, `told`, `view.held` and `view` that has an entry.
    """
    prefix, _, subject = symptom.rpartition(" ")
    if prefix == "rule":
        return [subject]
    parent = subject.partition(".")[0]
    with_prefix = [f"{prefix} {subject}", f"{prefix} {parent}", prefix] if prefix else []
    return next((table[name] for name in (*with_prefix, subject, parent) if name in table), [])


def _symptom_table(name: str, own: Game | None) -> dict[str, list[str]]:
    """The map from symptoms to rules, merged from the core's `fields.json` and the game's."""
    table: dict[str, list[str]] = {}
    for each in with_specs([name], own):
        if (file := specs_of(each) / "fields.json").is_file():
            table |= parse_json(file.read_text(encoding="utf-8"))
    return table


def _symptoms(failure: Result, runner: CaseRunner) -> Iterator[str]:
    """Play a case on the port and on this library, and yield the symptoms of the first difference.

    After every step, this compares what every seat sees, and not only what the case checks.
    """
    case, library = failure.case, LibraryPort(runner.game)
    sent = [({"op": "start", "header": case.header}, case.error)]
    sent += [
        (play_request(step), step.error) for step in case.steps[: failure.step] if step.action is not None
    ]
    for number, (request, expected) in enumerate(sent, 1):
        reference, error = library(request).get("error"), ask(runner.port, request).get("error")
        is_compared = (expected is None) != (error is None) or (expected and "codes" in runner.checks)
        if is_compared and (found := list(_refusal_symptoms(expected, reference, error))):
            yield from found
            return
        if request["op"] == "start" and reference:
            return
        if isinstance(case, LogCase) and number < len(sent):
            continue  # A log's earlier positions have already been compared for every viewer.
        if found := list(_position_symptoms(library, runner)):
            if expected is not None:
                yield "refused"
            yield from found
            return
        if number == len(sent) and case.twin is not None:
            yield "told"


def _refusal_symptoms(expected: ExpectedError | None, reference: Any, error: Any) -> Iterator[str]:
    """The symptoms in the port's `error`. `reference` is this library's error for the same request."""
    got = error if isinstance(error, dict) else {}
    if expected is not None and got.get("code") == expected.code:
        details = got.get("details")
        details_agree = first_difference(expected.details or {}, details or {}) is None
        if details_agree and got.get("type") == expected.type:
            if reference and isinstance(details, dict) and details.keys() - {*reference["details"], "path"}:
                yield f"told {expected.code}"
            if expected.rule in (None, got.get("rule")):
                return
    for each in (reference if expected else None, got):
        if each:
            yield f"rule {each['rule']}" if isinstance(each.get("rule"), str) else f"error.{each.get('code')}"


def _position_symptoms(library: LibraryPort, runner: CaseRunner) -> Iterator[str]:
    """The symptoms in the current position. Events come first, since a wrong event explains the rest."""

    def pairs(op: str, seats: Iterable[Seat]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
        for seat in seats if QUERIES[op][0] in runner.checks else ():
            yield library(query(op, seat)), ask(runner.port, query(op, seat))

    seats = seats_of(library.match)
    for place, (reference, reply) in enumerate(pairs("events", reversed(seats))):
        if found := list(_event_symptoms(reference["events"], reply.get("events"), runner.strict)):
            # The host is asked first. Nothing is hidden from the host, so a known field that differs is a
            # wrong value, and not a leak.
            yield from (each.removeprefix("told ") if place == 0 and "." in each else each for each in found)
            return
    for reference, reply in pairs("view", seats[:-1]):
        yield from _field_symptoms("view", reference["view"], reply.get("view"), runner.strict)
    for op, askers in (("status", seats[:1]), ("legal", seats), ("active", seats[:1])):
        for reference, reply in pairs(op, askers):
            for key in reference:
                if first_difference(reference[key], reply.get(key), exact=True):
                    yield key
                    return  # Any later difference is a result of this one.


def _event_symptoms(reference: list[Any], events: Any, strict: bool) -> Iterator[str]:
    for wanted, got in zip_longest(reference, events if isinstance(events, list) else ()):
        kinds = [each.get("type") if isinstance(each, dict) else None for each in (wanted, got)]
        if kinds[0] != kinds[1]:
            yield from (str(kind) for kind in kinds if kind)
            return
        if found := list(_field_symptoms(str(kinds[0]), wanted, got, strict)):
            yield from found
            return


def _field_symptoms(name: str, reference: dict[str, Any], actual: Any, strict: bool) -> Iterator[str]:
    """The fields that differ. A field gets the prefix `told` if it has a value that should be absent."""
    if not isinstance(actual, dict):
        yield name
        return
    for key in {**reference, **actual} if strict else reference:
        if key not in reference:
            yield f"told {name}"
        elif key not in actual:
            yield f"{name}.{key}"
        elif difference := first_difference(reference[key], actual[key], exact=strict):
            parent = reference[key]
            for step in difference.path[:-1]:
                parent = parent[step - 1 if isinstance(step, int) else step]  # A path counts items from 1.
            is_leak = difference.expected is None or parent == []
            if is_leak:
                yield f"told {name}.{key}"
            elif _is_short(actual[key], reference[key]):
                yield f"short {name}.{key}"
            else:
                yield f"{name}.{key}"


def _is_short(actual: Any, reference: Any) -> bool:
    """Whether a list is right except that it lacks items, as when a port breaks a tie between winners."""
    are_lists = isinstance(actual, list) and isinstance(reference, list)
    return are_lists and len(actual) < len(reference) and all(item in reference for item in actual)
