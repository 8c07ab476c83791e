"""Running many cases, and reporting them by rule."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree

from attrs import frozen

from ..render import visible
from ._cases import Case
from ._library import LibraryPort, Port
from ._runner import PortFault, Result, ask, check_case

MAX_TIMEOUTS = 5


def games_of(port: Port) -> list[str] | None:
    """The games that a port says it plays, if it says. A port that cannot say hello raises `PortFault`."""
    games = ask(port, {"op": "hello"}).get("games")
    return [str(name) for name in games] if isinstance(games, list) else None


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
