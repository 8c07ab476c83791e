"""Running cases on a port, and reporting them by rule. A port is never sent the answers or a case's id."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any, ClassVar, Literal, TypeAlias
from xml.etree import ElementTree

from attrs import frozen

from ..core import BoardRulesError, FormatError, first_difference, parse_data, parse_field, quote, to_data
from ..render import visible
from ._cases import Case, ExpectedError, Step
from ._ports import CannotRun, LibraryPort, Port, PortFault, Status, brief

Check: TypeAlias = Literal["outcomes", "codes", "views", "events", "legal"]

CHECKS: tuple[Check, ...] = ("outcomes", "codes", "views", "events", "legal")

# For each request: the check that it belongs to, and the fields of a step that its reply answers.
QUESTIONS: dict[str, tuple[Check, tuple[str, ...]]] = {
    "status": ("outcomes", ("over", "scores", "winners")),
    "active": ("legal", ("active",)),
    "view": ("views", ("view",)),
    "events": ("events", ("events",)),
    "legal": ("legal", ("legal", "types")),
}


@frozen
class Result:
    """How a case went. It is true if the case passed. `step` counts from 1; the set-up is 0."""

    case: Case
    status: Status
    step: int | None = None
    message: str = ""

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __str__(self) -> str:
        if self:
            return f"{self.case.id}: passed"
        place = {None: ", not run", 0: " at the set-up"}.get(self.step, f" at step {self.step}")
        rules = f" [{', '.join(self.case.rules)}]" if self.case.rules else ""
        return f"{self.case.id}{rules}: {self.status.replace('_', ' ')}{place}: {self.message}"


class CaseFailure(BoardRulesError, AssertionError):
    """A case did not pass. Its `code` is `wrong`, `crashed` or `timed_out`."""

    type: ClassVar[str] = "case_failure"


def run_case(case: Case, port: Port | None = None, *, checks: Iterable[str] | None = None) -> Result:
    """Run a case on this library or on a port. A failure raises `CaseFailure`, an `AssertionError`."""
    __tracebackhide__ = True
    result = check_case(case, port, checks=checks)
    if not result:
        details = {"case": case.id, "rules": list(case.rules), "step": result.step}
        raise CaseFailure(result.status, str(result), details)
    return result


def check_case(case: Case, port: Port | None = None, *, checks: Iterable[str] | None = None) -> Result:
    """Like `run_case`, but a failure is returned."""
    chosen = choose_checks(checks)
    port = LibraryPort() if port is None else port
    number = 0
    try:
        _expect(case.error, ask(port, {"op": "start", "header": case.header}), "the set-up", chosen)
        for number, step in enumerate(case.steps, 1):  # noqa: B007 (the number is read after a fault)
            _run_step(step, port, chosen)
    except PortFault as fault:
        return Result(case, fault.status, number, fault.message)
    return Result(case, "passed")


def choose_checks(checks: Iterable[str] | None) -> tuple[Check, ...]:
    if checks is None:
        return CHECKS
    words = [word.strip() for word in checks.split(",")] if isinstance(checks, str) else list(checks)
    chosen: tuple[Check, ...] = parse_field("checks", words, tuple[Check, ...])
    return chosen


def ask(port: Port, request: dict[str, Any]) -> dict[str, Any]:
    """A port's reply. Both ways go through JSON, so a callable is held to what a pipe could carry."""
    try:
        reply = port(json.loads(json.dumps(request)))
    except (PortFault, CannotRun):
        raise
    except TimeoutError as error:
        raise PortFault("timed_out", str(error)) from error
    except Exception as error:
        raise PortFault("crashed", f"{type(error).__name__}: {error}") from error
    try:
        reply = json.loads(json.dumps(reply, allow_nan=False))
    except (TypeError, ValueError, RecursionError):
        raise PortFault("wrong", f"the reply to {request['op']} is not JSON.") from None
    if not isinstance(reply, dict):
        raise PortFault("wrong", f"the reply to {request['op']} is {quote(reply)}, not an object.")
    return reply


def play_request(step: Step) -> dict[str, Any]:
    request = {"op": "play", "action": step.action, "by": step.by}
    return request if step.at is None else {**request, "at": step.at}


def question(op: str, step: Step) -> dict[str, Any]:
    return {"op": op} if op in ("status", "active") else {"op": op, "seat": step.seat}


def _run_step(step: Step, port: Port, checks: Collection[Check]) -> None:
    if step.action is not None:
        _expect(step.error, ask(port, play_request(step)), brief(step.action), checks)
    for op, (check, fields) in QUESTIONS.items():
        expected = {name: to_data(value) for name in fields if (value := getattr(step, name)) is not None}
        if expected and check in checks:
            request = question(op, step)
            reply = ask(port, request)
            answers = {name: reply[name] for name in expected if name in reply}
            if difference := first_difference(expected, answers, exact=op == "legal"):
                viewer = f"seat {step.seat}" if isinstance(step.seat, int) else f"the {step.seat}"
                whose = f"for {viewer}, " if "seat" in request else ""
                if step.action is not None:
                    whose = f"after {brief(step.action)}, {whose}"
                said = f" The reply was the error {brief(reply['error'])}" if "error" in reply else ""
                raise PortFault("wrong", whose + difference.describe() + said)


def _expect(
    expected: ExpectedError | None, reply: dict[str, Any], what: str, checks: Collection[Check]
) -> None:
    error = reply.get("error")
    if error is None and reply.get("ok") is not True:
        raise PortFault("wrong", f'the reply to {what} has neither "ok": true nor an "error": {brief(reply)}')
    if expected is None:
        if error is not None:
            raise PortFault("wrong", f"{what} must be accepted, but was refused: {brief(error)}")
    elif error is None:
        raise PortFault("wrong", f"{what} must be refused ({expected.code}), but was accepted.")
    elif "codes" in checks:
        wanted = {key: value for key, value in to_data(expected).items() if value is not None}
        if difference := first_difference(wanted, error, ["error"]):
            raise PortFault("wrong", f"{what} is rightly refused, but {difference.describe()}")


MAX_TIMEOUTS = 5


def games_of(port: Port) -> dict[str, int]:
    """The games that a port plays, each with its newest `rules_version`. A bad hello is a `PortFault`."""
    reply = ask(port, {"op": "hello"})
    try:
        versions = reply.get("rules_versions")
        if versions is not None and not isinstance(versions, dict):
            raise FormatError("wrong_type", "Expected an object.")
        games = {
            str(name): parse_data((versions or {}).get(str(name)), int | None) for name in reply["games"]
        }
        if any(version is not None and version < 1 for version in games.values()):
            raise FormatError("bad_version", "Versions start at 1.")
    except FormatError as error:
        raise PortFault("wrong", f'the reply to hello has bad "rules_versions". {error.message}') from None
    return {name: version or 1 for name, version in games.items()}


def run_suite(
    found: Iterable[Case], port: Port | None, checks: Iterable[str] | None, fault: PortFault | None = None
) -> Iterator[Result]:
    """Each case's result. After a `fault`, or several timeouts in a row, the rest fail without being run."""
    port, timeouts = LibraryPort() if port is None else port, 0
    for case in found:
        if fault is not None:
            yield Result(case, fault.status, None, fault.message)
            continue
        result = check_case(case, port, checks=checks)
        timeouts = timeouts + 1 if result.status == "timed_out" else 0
        if timeouts == MAX_TIMEOUTS:
            fault = PortFault("timed_out", f"the port timed out in {MAX_TIMEOUTS} cases in a row.")
        yield result


@frozen
class Summary:
    """The results of a run, with the ids of the cases that are `known` to fail."""

    results: tuple[Result, ...]
    known: frozenset[str]

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if not result and result.case.id not in self.known]

    @property
    def fixed(self) -> list[str]:
        return [result.case.id for result in self.results if result and result.case.id in self.known]

    @property
    def counts(self) -> dict[str, int]:
        passed, failed = sum(map(bool, self.results)), len(self.failures)
        return {"passed": passed, "failed": failed, "known": len(self.results) - passed - failed}

    def by_rule(self) -> dict[str, dict[str, int]]:
        """For each rule, how many of the cases that cite it passed, and how many did not."""
        ran = [result for result in self.results if result or result.step is not None]
        tally = Counter((rule, bool(result)) for result in ran for rule in result.case.rules)
        ids = sorted(
            {rule for rule, _ in tally}, key=lambda id: [part.zfill(9) for part in re.split("[-.]", id)]
        )
        return {rule: {"passed": tally[rule, True], "failed": tally[rule, False]} for rule in ids}

    def to_json(self) -> dict[str, Any]:
        cases = [
            {
                "id": result.case.id,
                "rules": list(result.case.rules),
                "status": result.status,
                "known": result.case.id in self.known,
                "step": result.step,
                "message": result.message,
            }
            for result in self.results
        ]
        return {**self.counts, "rules": self.by_rule(), "cases": cases}

    def to_junit(self) -> str:
        kinds = Counter(self._junit_kind(result) for result in self.results)
        totals = {
            "tests": len(self.results),
            "failures": kinds["failure"],
            "errors": kinds["error"],
            "skipped": kinds["skipped"],
        }
        root = ElementTree.Element("testsuites")
        suite = ElementTree.SubElement(
            root, "testsuite", {key: str(n) for key, n in totals.items()}, name="boardrules"
        )
        for result in self.results:
            case = result.case
            node = ElementTree.SubElement(
                suite, "testcase", classname=visible(case.game), name=visible(case.id)
            )
            if kind := self._junit_kind(result):
                ElementTree.SubElement(node, kind, type=result.status, message=visible(str(result)))
        ElementTree.indent(root)
        return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode")

    def _junit_kind(self, result: Result) -> str:
        if result:
            return ""
        if result.case.id in self.known:
            return "skipped"
        return "failure" if result.status == "wrong" else "error"
