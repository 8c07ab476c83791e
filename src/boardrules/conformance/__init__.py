"""The numbered rules and their cases, and a runner for this library or for a port in any language."""

from ._blame import suspects as suspects
from ._cases import KINDS as KINDS
from ._cases import Case, ExpectedError, Step, cases, read_cases, write_cases
from ._cases import check_unique as check_unique
from ._cases import parse_cases as parse_cases
from ._compare import compare
from ._ports import ENDING_SIGNALS as ENDING_SIGNALS
from ._ports import CommandPort, LibraryPort, Port
from ._ports import PortFault as PortFault
from ._rules import CORE as CORE
from ._rules import Refusal, Rule, refusals, rules
from ._rules import find_rules as find_rules
from ._rules import rules_text as rules_text
from ._rules import specs_of as specs_of
from ._runner import CHECKS, CaseFailure, Result, check_case, run_case
from ._runner import CaseRunner as CaseRunner
from ._runner import choose_checks as choose_checks
from ._runner import games_of as games_of
from ._runner import run_suite as run_suite
from ._story import shortest as shortest
from ._story import story_of as story_of
from ._summary import Summary as Summary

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
    "cases",
    "check_case",
    "compare",
    "read_cases",
    "refusals",
    "rules",
    "run_case",
    "write_cases",
]
