"""Running a case on a port. A port is never sent the answers or a case's id."""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Literal, TypeAlias

from attrs import field, frozen

from ..core import BoardRulesError, FormatError, Game, get_game, parse_data, parse_field, quote, to_data
from ..core._arguments import names_wrong_arguments
from ..core._codec.difference import first_difference
from ._cases import Case, ExpectedError, Seat, Step, Twin, line_of
from ._ports import CannotRun, LibraryPort, Port, PortFault, Status, brief, game_given_to

Check: TypeAlias = Literal["outcomes", "codes", "views", "events", "legal"]

CHECKS: tuple[Check, ...] = ("outcomes", "codes", "views", "events", "legal")
"""The things that a run can compare. An unfinished port can be tested on only some of them."""

# For each query of the protocol: the check that it belongs to, and the fields of `Step` that it answers.
QUERIES: dict[str, tuple[Check, tuple[str, ...]]] = {
    "status": ("outcomes", ("over", "scores", "winners")),
    "active": ("legal", ("active",)),
    "view": ("views", ("view",)),
    "events": ("events", ("events",)),
    "legal": ("legal", ("legal", "types")),
}


@frozen
class Result:
    """The result of one case. It is true if the case passed. `step` counts from 1, and the set-up is 0."""

    case: Case
    status: Status
    step: int | None = None
    message: str = ""
    seconds: float = field(default=0.0, eq=False, repr=False, kw_only=True)

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __str__(self) -> str:
        if self:
            return f"{self.case.id}: passed"
        place = {None: ", not run", 0: " at the set-up"}.get(self.step, f" at step {self.step}")
        if line := line_of(self.case, self.step):
            place = f" at line {line}"
        rules = f" [{', '.join(self.case.rules)}]" if self.case.rules else ""
        return f"{self.case.id}{rules}: {self.status.replace('_', ' ')}{place}: {self.message}"


class CaseFailure(BoardRulesError, AssertionError):
    """A case did not pass. Its `code` is `wrong`, `crashed` or `timed_out`."""

    type: ClassVar[str] = "case_failure"


@names_wrong_arguments
def run_case(
    case: Case, port: Port | None = None, *, checks: Iterable[str] | None = None, strict: bool = False
) -> Result:
    """Run a case on this library or on a port. A failure raises `CaseFailure`, an `AssertionError`.

    `checks` are some of `CHECKS`. If `strict`, a view, an event or a refusal's `details` may have no field
    that the spec lacks, since such a field may leak a secret. That needs the game to be installed.

    >>> from boardrules.conformance import cases
    >>> run_case(cases("pix")[0], strict=True).status
    'passed'
    """
    __tracebackhide__ = True
    result = check_case(case, port, checks=checks, strict=strict)
    if not result:
        details = {"case": case.id, "rules": list(case.rules), "step": result.step}
        raise CaseFailure(result.status, str(result), details)
    return result


@names_wrong_arguments
def check_case(
    case: Case, port: Port | None = None, *, checks: Iterable[str] | None = None, strict: bool = False
) -> Result:
    """Like `run_case`, but a failure is returned."""
    game = game_given_to(port)
    return CaseRunner(LibraryPort() if port is None else port, choose_checks(checks), strict, game).check(
        case
    )


@frozen
class CaseRunner:
    """Runs cases on a port, with the chosen checks. `game` is needed for a game without an entry point."""

    port: Port
    checks: tuple[Check, ...]
    strict: bool
    game: Game | None = None

    def check(self, case: Case) -> Result:
        return self.run(case, lambda step: [step])

    def run(self, case: Case, expected_after: Callable[[Step], Iterable[Step]]) -> Result:
        """Play a case. After each step's action, `expected_after` gives the answers to compare."""
        # A case lists only some fields. To find the fields that are not in the spec, a strict run also plays
        # the case on this library.
        library = LibraryPort(self.game) if self.strict else None
        if self.strict and self.game is None and case.error is None:
            get_game(case.game)  # This raises if the game is not installed.
        number, began = 0, time.perf_counter()
        try:
            self._send({"op": "start", "header": case.header}, case.error, library)
            for number, step in enumerate(case.steps, 1):  # noqa: B007 (the number is read after a fault)
                if step.action is not None:
                    self._send(play_request(step), step.error, library)
                for expected in expected_after(step):
                    self._check_answers(expected, library)
            if case.twin is not None:
                self._compare_twin(case, case.twin)
        except PortFault as fault:
            return Result(case, fault.status, number, fault.message, seconds=time.perf_counter() - began)
        return Result(case, "passed", seconds=time.perf_counter() - began)

    def _send(self, request: dict[str, Any], expected: ExpectedError | None, library: Port | None) -> None:
        """Send a set-up or an action, and check that it is accepted or refused as expected."""
        reply = ask(self.port, request)
        error = reply.get("error")
        reference = library(request).get("error") if library else None
        fault = None
        if error is None and reply.get("ok") is not True:
            fault = f'got a reply with neither "ok": true nor an "error": {brief(reply)}'
        elif expected is None:
            fault = None if error is None else f"must be accepted, but was refused: {brief(error)}"
        elif error is None:
            fault = f"must be refused ({expected.code}), but was accepted."
        elif "codes" in self.checks:
            wanted = {key: value for key, value in to_data(expected).items() if value is not None}
            if difference := first_difference(wanted, error, ["error"]):
                fault = f"is rightly refused, but {difference.describe()}"
            elif reference and reference["code"] == expected.code:
                extra = _first_extra(reference["details"], error.get("details"), ["error", "details"])
                fault = extra and f"is rightly refused, but {extra}"
        if fault:
            raise PortFault("wrong", f"{describe_request(request)} {fault}")
        if library and reference and request["op"] == "start" and expected is None:
            raise PortFault("wrong", f"the set-up is accepted, but the rules refuse it: {brief(reference)}")

    def _check_answers(self, step: Step, library: Port | None) -> None:
        """Ask the port about each field that the step checks, and compare the answers."""
        for op, (check, fields) in QUERIES.items():
            expected = {name: to_data(value) for name in fields if (value := getattr(step, name)) is not None}
            if not expected or check not in self.checks:
                continue
            request = query(op, step.seat)
            reply = ask(self.port, request)
            answers = {name: reply[name] for name in expected if name in reply}
            fault = None
            if difference := first_difference(expected, answers, exact=op == "legal"):
                said = f" The reply was the error {brief(reply['error'])}" if "error" in reply else ""
                fault = difference.describe() + said
            elif library and op in ("view", "events"):
                fault = _first_extra(library(request).get(op), reply[op], [op])
            if fault:
                after = "" if step.action is None else f"after {describe_request(play_request(step))}, "
                whose = f"for {name_of(step.seat)}, " if "seat" in request else ""
                raise PortFault("wrong", after + whose + fault)

    def _compare_twin(self, case: Case, twin: Twin) -> None:
        """CORE-6.3: whatever a port adds to its replies must be the same in both matches."""
        seat = case.steps[-1].seat
        moves = [number for number, step in enumerate(case.steps, 1) if step.action and not step.error]
        after_last_move = case.steps[max(moves, default=0) :]
        refused = [step for step in after_last_move if step.error] if "codes" in self.checks else []
        requests = [query(op, seat) for op in ("view", "events", "legal") if QUERIES[op][0] in self.checks]
        requests += map(play_request, refused)
        first = [_without_message(ask(self.port, request)) for request in requests]
        self._send({"op": "start", "header": twin.header}, None, None)
        for action in twin.actions:
            self._send(play_request(Step(action=action)), None, None)
        for request, shown in zip(requests, first, strict=True):
            if difference := first_difference(shown, _without_message(ask(self.port, request)), exact=True):
                told = difference.describe("it is shown", "with other hidden cards")
                raise PortFault("wrong", f"a secret reaches {name_of(seat)}: {told}")


def _without_message(reply: dict[str, Any]) -> dict[str, Any]:
    error = reply.get("error")
    return {**reply, "error": {**error, "message": None}} if isinstance(error, dict) else reply


def name_of(seat: Seat) -> str:
    return f"seat {seat}" if isinstance(seat, int) else f"the {seat}"


def describe_request(request: dict[str, Any]) -> str:
    if request["op"] == "start":
        return "the set-up"
    sender = "" if request["by"] == "host" else f" from {name_of(request['by'])}"
    when = f" at {request['at']}" if "at" in request else ""
    return brief(request["action"]) + sender + when


def _first_extra(reference: Any, actual: Any, path: list[str | int]) -> str | None:
    """Describe the first field, at any depth, that is in `actual` but not in `reference`."""
    pairs: Iterator[tuple[str | int, Any, Any]] = iter(())
    if isinstance(reference, dict) and isinstance(actual, dict):
        extra = {key: value for key, value in actual.items() if key not in reference}
        if difference := first_difference({}, extra, path, exact=True):
            return difference.describe("the spec has")
        pairs = ((key, reference[key], value) for key, value in actual.items())
    elif isinstance(reference, list) and isinstance(actual, list) and reference != actual:
        pairs = zip(range(1, len(reference) + 1), reference, actual, strict=False)
    found = (_first_extra(wanted, got, [*path, step]) for step, wanted, got in pairs if wanted != got)
    return next(filter(None, found), None)


def choose_checks(checks: Iterable[str] | None) -> tuple[Check, ...]:
    if checks is None:
        return CHECKS
    words = [word.strip() for word in checks.split(",")] if isinstance(checks, str) else list(checks)
    chosen: tuple[Check, ...] = parse_field("checks", words, tuple[Check, ...])
    return chosen


def ask(port: Port, request: dict[str, Any]) -> dict[str, Any]:
    """Send a request, and return the reply.

    Both are converted to JSON and back, so that a Python callable has the same limits as a process.
    """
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


def query(op: str, seat: Seat) -> dict[str, Any]:
    return {"op": op} if op in ("status", "active") else {"op": op, "seat": seat}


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


def run_suite(found: Iterable[Case], runner: CaseRunner, fault: PortFault | None = None) -> Iterator[Result]:
    """Yield each case's result. After a `fault` or several timeouts in a row, the rest fail at once."""
    timeouts = 0
    for case in found:
        if fault is not None:
            yield Result(case, fault.status, None, fault.message)
            continue
        result = runner.check(case)
        timeouts = timeouts + 1 if result.status == "timed_out" else 0
        if timeouts == MAX_TIMEOUTS:
            fault = PortFault("timed_out", f"the port timed out in {MAX_TIMEOUTS} cases in a row.")
        yield result
