"""Rules, cases, properties and refusals all point at each other, and at nothing that does not exist."""

import ast
import re

import pytest

from boardrules import game_names, get_game
from boardrules.conformance import cases, refusals, rules
from boardrules.conformance._rules import rules_text
from boardrules.core._game import checks
from tests.support import ROOT

FOLDERS = ("core", *game_names())
RULES = {rule.id: rule for folder in FOLDERS for rule in rules(folder)}
CASES = cases(rules_version=None)
ID = re.compile(rf"\b(?:{'|'.join({id.partition('-')[0] for id in RULES})})-\d+\.\d+")


def package_of(folder):
    return "boardrules.core" if folder == "core" else f"boardrules.games.{folder.replace('-', '_')}"


def calls(paths, name):
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).removeprefix("self.") == name:
                yield node


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_rule_is_read_once_with_its_mark(folder):
    assert re.findall(r"^\s*- \*\*([A-Z]+-[^*]*)\*\*", rules_text(folder), re.MULTILINE) == [
        rule.id for rule in rules(folder)
    ]
    assert len({rule.id for rule in rules(folder)}) == len(rules(folder)) > 0


def test_every_rule_has_a_case_and_every_case_a_rule():
    assert {id for case in CASES for id in case.rules} == set(RULES)
    assert all(case.rules and case.about for case in CASES)
    assert len({case.id for case in CASES}) == len(CASES)


def test_every_invariant_has_a_property_and_no_property_cites_an_unknown_rule():
    # The state machines cite nearly every rule, and would make this true whatever the properties covered.
    tests = [path for path in (ROOT / "tests").rglob("test_*.py") if path.name != "test_model.py"]
    cited = {
        arg.value
        for call in calls(tests, "pytest.mark.rules")
        for arg in call.args
        if isinstance(arg, ast.Constant)
    }
    assert {id for id, rule in RULES.items() if rule.invariant} <= cited <= set(RULES)


def test_no_code_test_or_doc_cites_an_unknown_rule():
    folders = (ROOT / folder for folder in ("src", "tests", "docs", "specs", "examples"))
    paths = [
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in (".py", ".md", ".js", ".json")
    ]
    unknown = {
        (path.name, id)
        for path in paths
        for id in ID.findall(path.read_text(encoding="utf-8"))
        if id not in RULES
    }
    assert unknown == set()


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_refusals_in_the_code_are_those_in_the_spec(folder):
    sources = (ROOT / "src").joinpath(*package_of(folder).split(".")).rglob("*.py")
    made = {
        (call.args[0].value, call.args[1].value, frozenset(keyword.arg for keyword in call.keywords))
        for call in calls(sources, "refuse")
    }
    assert made == {
        (each.code, rule, frozenset(each.details)) for each in refusals(folder) for rule in each.rules
    }
    refuse = checks.refuse if folder == "core" else get_game(folder).refuse
    assert list(refuse.messages) == [each.code for each in refusals(folder)]


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_refusal_has_a_case_with_its_rule_and_its_details(folder):
    pool = CASES if folder == "core" else cases(folder, rules_version=None)
    errors = [step.error for case in pool for step in case.steps if step.error]
    expected = {(error.code, error.rule, frozenset(error.details or ())) for error in errors}
    assert {
        (each.code, rule, frozenset(each.details)) for each in refusals(folder) for rule in each.rules
    } <= expected
