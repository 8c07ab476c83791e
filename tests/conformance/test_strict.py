"""Strict mode finds fields that are not in the spec, and the secrets that they leak."""

import pytest

from boardrules import SetupError, game_names
from boardrules.conformance import LibraryPort, cases, check_case, compare, read_cases, run_case, write_cases
from tests.conformance.ports import changed
from tests.support import error_of


def in_refusals(change):
    return changed(
        "play",
        lambda reply, match: {"error": change(reply["error"], match)} if "error" in reply else reply,
    )


EXTRAS = {
    "view": lambda: changed("view", lambda reply, _: {"view": {**reply["view"], "extra": None}}),
    "event": lambda: changed(
        "events", lambda reply, _: {"events": [{**e, "extra": 1} for e in reply["events"]]}
    ),
    "details": lambda: in_refusals(lambda error, _: {**error, "details": {**error["details"], "extra": 1}}),
}


@pytest.mark.parametrize("place", EXTRAS)
@pytest.mark.parametrize("name", game_names())
def test_only_a_strict_run_sees_an_extra_field(name, place):
    port = EXTRAS[place]()
    failure = next(r for case in cases(name, kind="play") if not (r := check_case(case, port, strict=True)))
    assert "extra, the spec has nothing but got" in failure.message
    assert run_case(failure.case, port)


def test_a_field_deep_inside_a_view_is_seen():
    def with_tops(reply, _):
        return {
            "view": {**reply["view"], "showing": [{**each, "under": 1} for each in reply["view"]["showing"]]}
        }

    port = changed("view", with_tops)
    assert "view, showing, item 1, under" in compare("motley-west", port, strict=True).message


def test_a_reply_may_have_extra_fields_at_its_top_level():
    port = changed("view", lambda reply, _: {**reply, "took_ms": 1})
    assert all(check_case(case, port, strict=True) for case in cases("core"))


def test_a_strict_run_needs_the_game(tmp_path):
    case = next(case for case in cases("pix") if case.steps)
    case.header["game"] = "chess"
    assert error_of(SetupError, check_case, case, lambda _: {"ok": True}, strict=True).code == "unknown_game"


LEAKS = {
    "view": lambda: changed(
        "view", lambda reply, match: {"view": {**reply["view"], "x": match.events[0].seed}}
    ),
    "reply": lambda: changed("legal", lambda reply, match: {**reply, "debug": match.events[0].seed}),
    "refusal": lambda: in_refusals(lambda error, match: {**error, "next": match.events[0].seed}),
}


@pytest.mark.parametrize("place", LEAKS)
def test_a_saved_leak_fails_on_the_port_that_leaked_and_on_no_other(tmp_path, place):
    write_cases([compare("motley-west", LEAKS[place]()).case], tmp_path / "leak.json")
    (case,) = read_cases(tmp_path / "leak.json")
    assert case.rules == ("CORE-6.3",)
    assert "a secret reaches" in check_case(case, LEAKS[place]()).message
    assert check_case(case, LibraryPort())
    assert check_case(case, EXTRAS["view"]())
