"""Kinds, versions, blame, and the rules that a run did not test."""

import json
from typing import get_args

import attrs
import pytest

from boardrules import FormatError, game_names, get_game
from boardrules.conformance import CHECKS, LibraryPort, cases, refusals, rules
from boardrules.conformance._blame import suspects
from boardrules.conformance._ports import PortFault
from boardrules.conformance._rules import specs_of
from boardrules.conformance._runner import CaseRunner, games_of, run_suite
from tests.conformance.ports import changed, mishearing
from tests.support import error_of

CASE = {case.id: case for case in cases()}


@pytest.mark.parametrize(
    ("id", "kind"),
    [
        ("labyrinth/negative-count", "play"),
        ("labyrinth/players-1", "setup"),
        ("core/missing-card-in-reshuffle", "setup"),
        ("labyrinth/no-entrance", "form"),
        ("labyrinth/malformed-calls", "form"),
        ("core/senders", "sender"),
    ],
)
def test_kinds(id, kind):
    assert CASE[id].kind == kind
    assert CASE[id] in cases(CASE[id].game, kind=kind)


def test_an_unknown_kind_or_version_is_refused():
    assert error_of(FormatError, lambda: cases(kind="plays")).code == "unknown_word"
    assert error_of(FormatError, cases, rules_version=0).code == "bad_version"


def test_a_case_needs_its_headers_version_unless_that_must_be_refused():
    case = CASE["pix/hint"]
    assert attrs.evolve(case, header={**case.header, "rules_version": 2}).rules_version == 2
    assert (case.rules_version, CASE["core/newer-rules"].rules_version) == (1, 1)


@pytest.mark.parametrize(("said", "version"), [(None, 1), ({}, 1), ({"pix": 2}, 2), ({"chess": 3}, 1)])
def test_a_port_plays_version_1_unless_it_says_more(said, version):
    assert games_of(lambda _: {"games": ["pix"], "rules_versions": said}) == {"pix": version}


@pytest.mark.parametrize("said", [2, [2], {"pix": "2"}, {"pix": 0}, {"pix": True}])
def test_malformed_versions_are_the_ports_fault(said):
    with pytest.raises(PortFault, match="rules_versions"):
        games_of(lambda _: {"games": ["pix"], "rules_versions": said})


# Labyrinth has no turns that pass to the left, and Paper Safari has no action that can arrive too late.
@pytest.mark.parametrize(
    ("name", "idle"),
    [("labyrinth", {"CORE-1.2"}), ("motley-west", set()), ("paper-safari", {"CORE-5.1"}), ("pix", set())],
)
def test_every_game_is_tested_on_the_common_rules_that_it_uses(name, idle):
    cited = {id for case in cases(name) for id in case.rules}
    assert {rule.id for rule in rules("core")} - cited == idle
    assert {case.game for case in cases("core")} == {"paper-safari"}


def test_a_report_names_the_rules_that_were_not_tested(run):
    words = ("conform", "--game", "paper-safari", "--only", "paper-safari/tie")
    lines = run(*words).out.splitlines()
    assert "1 of 1 tested rule holds. Not tested: PS-1.1 to PS-6.2, PS-6.4 to " in lines[1]
    assert lines[0].startswith("CORE  Not tested: CORE-1.1 to ")
    untested = json.loads(run(*words, "--json").out)["untested"]
    assert set(untested) == {rule.id for name in ("core", "paper-safari") for rule in rules(name)} - {
        "PS-6.3"
    }


def trims_seeds(request):
    seed = request.get("header", {}).get("seed")
    return (
        {**request, "header": {**request["header"], "seed": seed.strip()}}
        if isinstance(seed, str)
        else request
    )


@pytest.mark.parametrize(
    ("game", "port", "rule"),
    [
        ("motley-west", changed("view", lambda reply, _: {"view": {**reply["view"], "window": 0}}), "MW-4.6"),
        ("motley-west", changed("view", lambda reply, _: {"view": {**reply["view"], "tops": []}}), "MW-3.5"),
        (
            "paper-safari",
            changed("legal", lambda reply, _: {**reply, "legal": reply["legal"][::-1]}),
            "PS-10.1",
        ),
        ("paper-safari", mishearing(trims_seeds), "CORE-4.1"),
    ],
)
def test_the_rule_at_fault_comes_first(game, port, rule):
    runner = CaseRunner(port, CHECKS, strict=True)
    assert suspects(list(run_suite(cases(game), runner)), runner)[0] == rule


def test_a_good_port_has_no_suspect():
    runner = CaseRunner(LibraryPort(), CHECKS, strict=True)
    assert suspects(list(run_suite(cases("core"), runner)), runner) == ()


@pytest.mark.parametrize("name", game_names())
def test_every_symptom_names_a_field_that_exists(name):
    game = get_game(name)
    shapes = {"view": game.view_type} | {cls.type: cls for cls in get_args(game.event_type)}
    known = {f"{key}.{field.name}" for key, cls in shapes.items() for field in attrs.fields(cls)}
    known |= {*shapes, *(each.code for each in refusals(name)), "told", "over", "scores", "winners", "legal"}
    tied = {key.rpartition(" ")[2] for key in json.loads((specs_of(name) / "fields.json").read_bytes())}
    assert {key for key in tied - known if not key.startswith("error.")} == set()
    assert set(shapes) - {"setup", "timed_out"} <= tied
