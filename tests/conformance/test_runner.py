import contextlib
import json
import re

import pytest
from hypothesis import given, settings

from boardrules import FormatError, game_names
from boardrules.conformance import (
    CHECKS,
    CaseFailure,
    LibraryPort,
    cases,
    check_case,
    compare,
    read_cases,
    run_case,
    write_cases,
)
from boardrules.conformance._cases import parse_cases
from tests.support import ROOT, damaged, error_of

SAFARI = cases("paper-safari")
CASE = {case.id: case for case in SAFARI}
EXAMPLE = re.search(
    r"```json\n(.*?)```", (ROOT / "specs/core/CASES.md").read_text(encoding="utf-8"), re.DOTALL
)[1]


def changed(op, change):
    """This library, but with its replies to one request passed through `change`."""
    library = LibraryPort()
    return lambda request: change(library(request)) if request["op"] == op else library(request)


FAULTS = {
    "outcomes": changed("status", lambda reply: {**reply, "over": 0}),
    "codes": changed("play", lambda reply: {"error": "no"} if "error" in reply else reply),
    "views": changed("view", lambda reply: {"view": {**reply["view"], "held": 3}}),
    "events": changed("events", lambda reply: {"events": reply["events"][:1]}),
    "legal": changed(
        "legal", lambda reply: {**reply, "legal": [{**each, "at": 0} for each in reply["legal"]]}
    ),
}


@pytest.mark.parametrize("check", CHECKS)
def test_each_check_finds_its_own_kind_of_fault_and_no_other(check):
    assert not all(check_case(case, FAULTS[check], checks=[check]) for case in SAFARI)
    assert all(check_case(case, FAULTS[check], checks=set(CHECKS) - {check}) for case in SAFARI)


def test_a_failure_is_an_assertion_error_that_names_the_case_its_rules_and_the_step():
    error = error_of(AssertionError, run_case, CASE["paper-safari/swap"], FAULTS["views"])
    assert isinstance(error, CaseFailure)
    assert error.details == {
        "case": "paper-safari/swap",
        "rules": list(CASE["paper-safari/swap"].rules),
        "step": 4,
    }
    assert "at view, held, expected null but got 3" in error.message


@pytest.mark.parametrize(
    ("port", "status"),
    [
        (lambda _: 1 / 0, "crashed"),
        (lambda _: None, "wrong"),
        (lambda _: {}, "wrong"),
        (lambda _: {"ok": {1}}, "wrong"),
    ],
)
def test_a_broken_callable(port, status):
    assert check_case(SAFARI[0], port).status == status


def test_a_port_is_told_no_answer_and_cannot_change_a_case():
    asked, library = [], LibraryPort()

    def spy(request):
        asked.append(set(request))
        reply = library(request)
        request.get("header", {}).clear()
        return reply

    assert all(check_case(case, spy) for case in SAFARI)
    assert set().union(*asked) == {"op", "header", "action", "by", "at", "seat"}
    assert cases("paper-safari") == SAFARI


def test_the_examples_in_the_specs_are_true():
    assert run_case(parse_cases(EXAMPLE)[0])
    talk = re.findall(
        r"^[<>] (.*)", (ROOT / "specs/core/PROTOCOL.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    library = LibraryPort()
    for request, reply in zip(map(json.loads, talk[2::2]), map(json.loads, talk[3::2]), strict=True):
        answer = library(request)
        answer.get("error", {}).pop("message", None)
        assert {"id": request["id"], **answer} == reply


def test_cases_survive_saving_in_any_encoding(tmp_path):
    write_cases(cases(), tmp_path / "all.json")
    assert read_cases(tmp_path / "all.json") == cases()
    (tmp_path / "one.json").write_text(EXAMPLE, encoding="utf-16", newline="\r\n")
    assert read_cases(tmp_path / "one.json") == parse_cases(EXAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"active"', '"activ"', 'cases, item 1, steps, item 1: There is no field "activ"'),
        ('"active": [1]', '"active": [true]', "steps, item 1, active, item 1"),
        ('"seed": "x", ', "", 'header: The field "seed"'),
        ('"version": 1', '"version": 2', "version 2 is newer"),
        ('"rules": ["PS-3.1"],', "", '"rules" is missing'),
        ('"seat": 0, "legal"', '"seat": "host", "legal"', "no view"),
        ('"steps"', '"steps": [], "steps"', "duplicate"),
    ],
)
def test_a_malformed_case_names_its_file_and_field(tmp_path, old, new, words):
    (tmp_path / "mine.json").write_text(EXAMPLE.replace(old, new), encoding="utf-8")
    message = error_of(FormatError, read_cases, tmp_path / "mine.json").message
    assert message.startswith(f"{tmp_path / 'mine.json'}: ")
    assert words in message


@settings(max_examples=300)
@given(damaged(json.loads(EXAMPLE)))
def test_a_damaged_case_is_refused_or_judged_but_never_crashes_the_library(data):
    with contextlib.suppress(FormatError):
        for case in parse_cases(json.dumps(data)):
            assert check_case(case).status in ("passed", "wrong")


@pytest.mark.parametrize("name", game_names())
def test_this_library_never_differs_from_itself(name):
    assert compare(name, LibraryPort(), games=1) is None


def test_the_first_difference_becomes_a_short_case_that_shows_it(tmp_path):
    def forgets_the_turn(reply):
        return {"view": {**reply["view"], "turn": None}} if reply["view"]["phase"] == "place" else reply

    port = changed("view", forgets_the_turn)
    result = compare("paper-safari", port)
    write_cases([result.case], tmp_path / "difference.json")
    (case,) = read_cases(tmp_path / "difference.json")
    assert [step.action["type"] for step in case.steps if step.action] == ["flip"] * len(
        case.header["players"]
    ) + ["draw"]
    assert (check_case(case).status, check_case(case, port).status) == ("passed", "wrong")


def test_a_secret_in_a_field_of_the_ports_own_is_found():
    library = LibraryPort()

    def leaky(request):
        reply = library(request)
        return reply if request["op"] == "start" else {**reply, "debug": list(library.match.state.deck)}

    assert compare("paper-safari", leaky).case.rules == ("CORE-6.3",)
