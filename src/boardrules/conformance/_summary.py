"""The results of a run, by rule, as JSON and as JUnit XML."""

import re
from collections import Counter
from functools import cached_property
from typing import Any
from xml.etree import ElementTree

from attrs import frozen

from ..core import Game
from ..render import visible
from ._cases import line_of, without_defaults
from ._ports import brief
from ._rules import rule_texts
from ._runner import Result


def _natural_order(rule_id: str) -> list[str]:
    """A sort key that puts `PS-9.1` before `PS-10.1`."""
    return [part.zfill(9) for part in re.split("[-.]", rule_id)]


@frozen
class Summary:
    """The results of a run, with the ids of the cases that are `known` to fail."""

    results: tuple[Result, ...]
    known: frozenset[str]
    suspects: tuple[str, ...]
    """The ids of the rules that are probably wrong, the likeliest first."""
    strict: bool
    game: Game | None = None
    """The game that was played, if it is not an installed one."""

    @cached_property
    def rules(self) -> dict[str, str]:
        """The common rules and those of the games that were played, each with the start of its text."""
        return rule_texts({result.case.game for result in self.results}, self.game)

    @property
    def untested(self) -> list[str]:
        tested = self.by_rule()
        return [id for id in self.rules if id not in tested]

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
        ids = sorted({rule for rule, _ in tally}, key=_natural_order)
        return {rule: {"passed": tally[rule, True], "failed": tally[rule, False]} for rule in ids}

    def to_json(self) -> dict[str, Any]:
        cases = [
            {
                "id": result.case.id,
                "rules": list(result.case.rules),
                "kind": result.case.kind,
                "status": result.status,
                "known": result.case.id in self.known,
                "step": result.step,
                **({"line": line} if (line := line_of(result.case, result.step)) else {}),
                "message": result.message,
            }
            for result in self.results
        ]
        return {
            **self.counts,
            "strict": self.strict,
            "suspects": list(self.suspects),
            "untested": self.untested,
            "rules": self.by_rule(),
            "cases": cases,
        }

    def to_junit(self) -> str:
        kinds = Counter(self._junit_kind(result) for result in self.results)
        totals = {
            "tests": len(self.results),
            "failures": kinds["failure"],
            "errors": kinds["error"],
            "skipped": kinds["skipped"],
            "time": f"{sum(result.seconds for result in self.results):.3f}",
        }
        root = ElementTree.Element("testsuites")
        suite = ElementTree.SubElement(
            root, "testsuite", {key: str(n) for key, n in totals.items()}, name="boardrules"
        )
        for result in self.results:
            case = result.case
            node = ElementTree.SubElement(
                suite,
                "testcase",
                classname=visible(case.game),
                name=visible(case.id),
                time=f"{result.seconds:.3f}",
            )
            if kind := self._junit_kind(result):
                fault = ElementTree.SubElement(node, kind, type=result.status, message=visible(str(result)))
                fault.text = "\n".join(map(visible, self._body(result)))
        ElementTree.indent(root)
        return '<?xml version="1.0" encoding="utf-8"?>\n' + ElementTree.tostring(root, encoding="unicode")

    def _body(self, result: Result) -> list[str]:
        """The text of a JUnit failure: the error, the case's description and rules, and its steps."""
        case = result.case
        cited = [f"{id}: {self.rules[id]}" for id in case.rules if id in self.rules]
        played = [
            f"Step {number}: {brief(without_defaults(step))}"
            for number, step in enumerate(case.steps[: result.step or 0], 1)
        ]
        return [
            *str(result).split("\n"),
            "",
            case.about,
            *cited,
            "",
            f"Header: {brief(case.header)}",
            *played,
        ]

    def _junit_kind(self, result: Result) -> str:
        if result:
            return ""
        if result.case.id in self.known:
            return "skipped"
        return "failure" if result.status == "wrong" else "error"
