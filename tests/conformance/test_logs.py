"""From a log to a test: `conform LOG`, `replay --case` and `case_from`."""

import gzip
import json
import re
from contextlib import nullcontext
from pathlib import Path
from xml.etree import ElementTree

import pytest

from boardrules import FormatError, Match, game_names, get_game, write_log
from boardrules.conformance import LibraryPort, case_from, check_case, read_cases, run_case, write_cases
from boardrules.core import seats_with
from boardrules.games import paper_safari as safari
from boardrules.log import Record, to_lines, write_record
from tests.conformance.ports import changed, mishearing
from tests.support import bot_game, error_of


class FirstSeatWinsTies(safari.PaperSafari):
    """A faulty engine, under the name of the real game."""

    def decide(self, state, action):
        events = super().decide(state, action)
        if len(events) > 1 and (ended := events[1]).type == "round_ended":
            first = seats_with(ended.sums, min(ended.sums))[:1]
            return events[0], safari.RoundEnded(ended.round, ended.grids, ended.sums, first), *events[2:]
        return events


def tie(game=safari.GAME):
    """Every card is a 1, so the first round is a tie. It ends with action 8, which is on line 9."""
    match = Match.start(
        game, ["Ana", "Bo"], seed="tie", rules={"deck": [1] * 20, "turn_limit": 3}, meta="private"
    )
    turns = [action for seat in (0, 1, 0) for action in (safari.Draw(seat, "deck"), safari.Discard(seat))]
    for action in safari.Flip(0, 0), safari.Flip(1, 0), *turns, safari.Flip(0, 0):
        match = match.play(action, meta="private")
    return match


def save(lines, name="game.jsonl"):
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return name


@pytest.fixture
def conform(run, monkeypatch):
    """Run `conform --command` on a port in this process."""

    def conform(port, *words, **keywords):
        monkeypatch.setattr("boardrules.cli._conform._running_port", lambda *_: nullcontext(port))
        return run("conform", "--command", "port", *words, **keywords)

    return conform


def test_a_difference_is_named_with_its_line_and_rule_and_saved_as_a_short_case(conform):
    header, *moves = to_lines(tie())
    log, faulty = save([header, "", *moves]), LibraryPort(FirstSeatWinsTies())
    ran = conform(faulty, log, "--json", "--junit", "report.xml")
    report = json.loads(ran.out)
    assert (ran.status, report["cases"][0]["line"], report["suspects"][0]) == (1, 10, "PS-6.3")
    assert conform(faulty, log).out.startswith("game.jsonl [PS-6.3]: wrong at line 10: after ")

    (case,) = read_cases("difference.json")
    assert (case.id, case.rules, len(case.steps)) == ("paper-safari/game-line-10", ("PS-6.3",), 8)
    assert (check_case(case).status, check_case(case, faulty).step) == ("passed", 8)
    assert "private" not in Path("difference.json").read_text()
    times = [node.get("time") for node in ElementTree.parse("report.xml").iterfind(".//*[@time]")]
    assert [bool(re.fullmatch(r"\d+\.\d{3}", time)) for time in times] == [True, True]


def test_the_saved_case_is_shrunk(conform):
    def loses_slot_five(request):
        is_lost = request.get("action") == {"type": "swap", "seat": 0, "slot": 5}
        return {**request, "action": {"type": "discard", "seat": 0}} if is_lost else request

    match = Match.start(safari.GAME, 2).play(safari.Flip(0, 0)).play(safari.Flip(1, 0))
    for seat in (0, 1) * 10:
        match = match.play(safari.Draw(seat, "deck")).play(safari.Discard(seat))
    log = save(to_lines(match.play(safari.Draw(0, "deck")).play(safari.Swap(0, 5))))
    assert "wrong at line 45" in conform(mishearing(loses_slot_five), log, "--save", "short.json").out
    (case,) = read_cases("short.json")
    assert len(case.steps) <= 4  # Two flips, a draw and the swap.
    assert (bool(check_case(case)), bool(check_case(case, mishearing(loses_slot_five)))) == (True, False)


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_every_viewer_is_compared_at_every_step(conform, viewer):
    def wrong_once(reply, match):
        is_chosen = reply["view"]["seat"] == viewer and len(match.actions) == 3
        return {"view": {**reply["view"], "deck_size": 99}} if is_chosen else reply

    log = save(to_lines(tie()))
    assert "wrong at line 4" in conform(changed("view", wrong_once), log).out
    assert not check_case(read_cases("difference.json")[0], changed("view", wrong_once))
    assert conform(changed("view", wrong_once), log, "--checks", "events").status == 0


def test_a_faulty_engines_events_are_not_trusted(conform):
    log = save(to_lines(tie(FirstSeatWinsTies())))
    ran = conform(LibraryPort(), log)
    assert (ran.status, Path("difference.json").exists()) == (0, False)
    assert "game.jsonl: line 9: The log's events break the rules" in ran.err
    assert conform(LibraryPort(FirstSeatWinsTies()), log).status == 1


@pytest.mark.parametrize("line", ['{"type": "flip", "seat": 0, "slot": 1}', '{"type": "jump"}'])
def test_an_illegal_action_must_be_refused_and_the_log_goes_on(conform, line):
    lines = to_lines(tie())
    log = save([*lines[:2], line, *lines[2:]])
    ran = conform(LibraryPort(), log)
    assert (ran.status, "line 3: This library refuses" in ran.err, "10 actions" in ran.out) == (0, True, True)
    ran = conform(changed("play", lambda *_: {"ok": True}), log)
    assert re.search("wrong at line 3: .* must be refused", ran.out)
    assert read_cases("difference.json")[0].steps[-1].error is not None


def test_an_illegal_set_up_must_be_refused(conform):
    log = save([json.dumps({**json.loads(to_lines(tie())[0]), "players": 9})])
    assert conform(LibraryPort(), log).status == 0
    ran = conform(
        mishearing(lambda request: {**request, "header": {**request.get("header", {}), "players": 2}}), log
    )
    assert "wrong at line 1: the set-up must be refused (player_count)" in ran.out
    assert read_cases("difference.json")[0].error.code == "player_count"


def test_a_port_that_crashes_is_reported_with_the_line(conform):
    ran = conform(
        changed("status", lambda reply, match: (1 // (len(match.actions) - 2) and reply) or reply),
        save(to_lines(tie())),
    )
    assert "crashed at line 3: ZeroDivisionError" in ran.out


def test_only_the_first_difference_is_saved(conform):
    logs = [save(to_lines(tie()), name) for name in ("a.jsonl", "b.jsonl")]
    ran = conform(LibraryPort(FirstSeatWinsTies()), *logs, "--random", 3)
    assert ran.err.count("is saved") == 1
    assert [case.id for case in read_cases("difference.json")] == ["paper-safari/a-line-9"]


def test_a_torn_log_is_run_up_to_its_tear(run):
    text = "\n".join(to_lines(tie()))
    Path("packed.jsonl.gz").write_bytes(gzip.compress(text.encode(), compresslevel=0)[:-20])
    for ran in run("conform", "-", stdin=text[:-10]), run("conform", "packed.jsonl.gz"):
        assert (ran.status, "8 actions" in ran.out) == (0, True)
        assert re.search("line 10: .* cut off.* run up to that line", ran.err)


def test_a_log_that_ends_in_zeros_is_run_up_to_them(run):
    ran = run("conform", "-", stdin="\n".join(to_lines(tie()))[:-10] + "\0" * 100)
    assert (ran.status, "8 actions" in ran.out, "run up to that line" in ran.err) == (0, True, True)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{oops}", "The JSON breaks"),
        ("null", "Expected an object"),
        (to_lines(tie())[0], "second header"),
        ("\0\0", "zero byte"),
    ],
    ids=["broken", "null", "header", "zeros"],
)
def test_a_line_that_is_no_action_is_refused(run, line, words):
    lines = to_lines(tie())
    ran = run("conform", save([*lines[:2], line, *lines[2:]]))
    assert (ran.status, "game.jsonl: line 3: " in ran.err, words in ran.err) == (2, True, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[" + ",".join(to_lines(tie())) + "]", "not a list of them"),
        ('{"game": "pix", "players": 4, "seed": 1}\n{}', 'must start with a header that has "format"'),
        (to_lines(tie())[0][:50], "cut off"),
    ],
    ids=["list", "no format", "torn header"],
)
def test_a_log_with_a_bad_header_gets_a_logs_error(run, text, words):
    ran = run("conform", "-", stdin=text)
    assert (ran.status, words in ran.err) == (2, True)


def test_a_log_may_be_indented_with_its_keys_sorted(run):
    log = save([json.dumps(json.loads(line), indent=2, sort_keys=True) for line in to_lines(tie())])
    assert "no difference in the set-up and 9 actions" in run("conform", log).out


def test_a_record_is_refused_since_it_has_no_seed(run):
    write_record(tie(), "seen.jsonl")
    for ran in run("conform", "seen.jsonl"), run("replay", "seen.jsonl", "--case", "case.json"):
        assert (ran.status, "This is a record, which has no seed" in ran.err) == (2, True)
    record = Record.from_events(safari.GAME, tie().events_for(None))
    assert error_of(FormatError, lambda: case_from(record, id="x")).code == "not_a_log"


def test_a_folder_means_its_cases_alone_and_the_report_says_what_was_run(run):
    write_log(tie(), "game.jsonl")
    write_cases([case_from(tie(), id="mine", rules=["PS-6.3", "PS-6.4"])], "mine.json")
    assert run("conform", ".").out.splitlines() == ["PS  2 of 2 tested rules hold", "1 passed, 0 failed"]


def test_no_output_replaces_a_log_or_other_cases(conform, run):
    log, other = save(to_lines(tie())), save(to_lines(tie()), "other.jsonl")
    write_cases([case_from(tie().after(0), id="by-hand")], "mine.json")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for target in log, other:
        assert conform(LibraryPort(FirstSeatWinsTies()), log, "--save", target).status == 2
    for target in log, other, "mine.json":
        assert run("replay", log, "--case", target).status == 2
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_replay_writes_a_case_with_the_files_name_and_stops_where_asked(run):
    log = save(to_lines(tie()))
    for _ in range(2):
        assert run("replay", log, "--case", "tie.v2.json.gz", "--to", 8).status == 0
    (case,) = read_cases("tie.v2.json.gz")
    played = [step for step in case.steps if step.action]
    assert (case.id, len(played), played[-1].scores, "meta" in case.header) == ("tie.v2", 8, (1, 1), False)
    assert not check_case(case, LibraryPort(FirstSeatWinsTies()))


@pytest.mark.parametrize("name", game_names())
def test_any_game_becomes_a_case_that_checks_every_viewer(name, run):
    match = bot_game(name, max_actions=15)
    write_cases([case := case_from(match, id="mine", about="A short game.")], "mine.json")
    assert read_cases("mine.json") == [case]
    run_case(case, strict=True)
    assert len(case.steps) == (len(match.actions) + 1) * (get_game(name).min_players + 2)
    assert run("conform", save(to_lines(match)), "--strict").status == 0


@pytest.mark.parametrize(("limit", "steps"), [(39, 30), (10, 10), (9, 9)])
def test_a_long_game_keeps_every_action_and_checks_fewer_viewers(monkeypatch, limit, steps):
    monkeypatch.setattr("boardrules.conformance._from_match.MAX_ITEMS", limit)
    case = case_from(tie(), id="long")
    assert (len(case.steps), sum(bool(step.action) for step in case.steps)) == (steps, 9)
    assert {step.seat for step in case.steps} == {0, 1, "spectator", "host"}


def test_a_game_that_cannot_fit_is_too_large(monkeypatch):
    monkeypatch.setattr("boardrules.conformance._from_match.MAX_ITEMS", 8)
    assert error_of(FormatError, lambda: case_from(tie(), id="long")).code == "too_large"
