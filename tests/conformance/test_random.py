"""The requests that random games send, and how they report a difference."""

import json

import pytest

from boardrules import FormatError
from boardrules.conformance import LibraryPort, check_case, compare, read_cases, write_cases
from tests.conformance.ports import mishearing
from tests.support import error_of


def sent_in(game, **options):
    """Each request of some random games, with its reply."""
    talk, library = [], LibraryPort()

    def spy(request):
        talk.append((request, library(request)))
        return talk[-1][1]

    assert compare(game, spy, checks=["outcomes", "codes"], **options) is None
    return talk


def test_random_games_imitate_real_clients():
    talk = sent_in("pix", games=3)
    good = [request for request, reply in talk if reply.get("ok")]
    headers = [request["header"] for request in good if request["op"] == "start"]
    plays = [request for request in good if request["op"] == "play"]
    assert {0, 1, "host"} <= {request["by"] for request in plays}
    assert any(request.get("at") == 0 for request in plays)
    assert any(request.get("at", 0) > 2**32 for request in plays)
    assert any(request["action"].get("at") == 0 for request in plays)
    assert any(isinstance(header["seed"], int) for header in headers)
    assert any(max(str(header["seed"]), default="") > "\uffff" for header in headers)
    assert any(header.get("deal") == {} for header in headers)
    assert any((header.get("deal") or {}).get("deck") for header in headers)
    assert any(
        "\\ud83d\\ude00" in json.dumps(request["action"]) for request, _ in talk if "action" in request
    )
    codes = {reply["error"]["code"] for _, reply in talk if "error" in reply}
    assert codes >= {"spectator", "wrong_sender", "host_only", "wrong_type", "missing_field", "unknown_field"}
    assert codes >= {"huge_number", "bad_text", "unknown_word", "bad_option", "game_over"}


def test_games_of_the_kind_play_have_no_sender_and_no_bad_input():
    talk = sent_in("labyrinth", games=1, kind="play")
    assert {request.get("by", "host") for request, _ in talk} == {"host"}
    assert {reply["error"]["type"] for _, reply in talk if "error" in reply} == {"illegal_action"}


def test_random_games_use_one_rules_version():
    headers = [request["header"] for request, _ in sent_in("pix", games=1) if request["op"] == "start"]
    assert {header["rules_version"] for header in headers} == {1}
    assert (
        error_of(FormatError, compare, "labyrinth", LibraryPort(), rules_version=99).code == "newer_version"
    )


def refuses_setups(request):
    return {**request, "header": {**request["header"], "players": 0}} if "header" in request else request


@pytest.mark.parametrize(
    ("game", "change", "rule"),
    [
        ("labyrinth", refuses_setups, "CORE-1.3"),
        ("labyrinth", lambda request: {**request, "by": request.get("by") or "host"}, "CORE-3.1"),
        ("pix", lambda request: {**request, "at": request.get("at") or None}, "PIX-2.1"),
    ],
)
def test_a_difference_is_saved_as_a_case_that_shows_it_and_cites_a_rule(tmp_path, game, change, rule):
    write_cases([compare(game, mishearing(change)).case], tmp_path / "difference.json")
    (case,) = read_cases(tmp_path / "difference.json")
    assert (check_case(case).status, check_case(case, mishearing(change)).status) == ("passed", "wrong")
    assert case.rules == (rule,)
    assert len(case.steps) <= 6
