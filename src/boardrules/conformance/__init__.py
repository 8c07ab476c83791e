"""The numbered rules and their cases, and a runner for this library or for a port in any language."""

from ._cases import Case, ExpectedError, Step, cases, read_cases, write_cases
from ._compare import compare
from ._from_match import case_from
from ._ports import CommandPort, LibraryPort, Port
from ._rules import Refusal, Rule, refusals, rules
from ._runner import CHECKS, CaseFailure, Result, check_case, run_case

__all__ = [
    "CHECKS",
    "Case",
    "CaseFailure",
    "CommandPort",
    "ExpectedError",
    "LibraryPort",
    "Port",
    "Refusal",
    "Result",
    "Rule",
    "Step",
    "case_from",
    "cases",
    "check_case",
    "compare",
    "read_cases",
    "refusals",
    "rules",
    "run_case",
    "write_cases",
]
