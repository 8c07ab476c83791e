"""Writing, reading, telling and checking records. Each game's folder has tests of cheating in that game."""

import io
import json
import re
from random import Random

import pytest
from jsonschema import Draft202012Validator

from boardrules import FormatError, Match, ReplayError, SetupError, game_names, get_game, to_data, write_log
from boardrules.bots import random_action, random_match
from boardrules.core import SamplesHistories
from boardrules.core._game.built_in import read_spec
from boardrules.log import Record, read_record, replay_page, tell, to_lines, write_record
from boardrules.log._record import record_lines
from high_card import HighCard
from tests.support import ROOT, bot_game, error_of

SPEC = (ROOT / "specs/core/RECORDS.md").read_text(encoding="utf-8")
TABLE = {
    (game, event): (set(re.findall(r"`(\w+)`", always)), set(re.findall(r"`(\w+)`", sometimes)))
    for game, event, always, sometimes in re.findall(r"^\| `(.+?)` \| `(\w+)` \|(.*?)\|(.*?)\|$", SPEC, re.M)
}


def read(lines):
    text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
    return read_record(io.BytesIO(text.encode()))


def seen_games(name, count, length):
    """Random matches, each with a viewer and that viewer's record as JSON."""
    game, rng = get_game(name), Random(name)
    for _ in range(count):
        match = random_match(game, rng)
        while len(match.actions) < length and (action := random_action(match, rng)) is not None:
            match = match.play(action)
        seat = rng.choice([None, *range(len(match.players))])
        yield match, seat, list(map(json.loads, record_lines(match, seat)))


@pytest.mark.parametrize("name", game_names())
def test_a_record_gives_its_viewers_story_and_page_and_fits_its_schema(name):
    schema = Draft202012Validator(read_spec("core/schemas/record.json"))
    for match, seat, lines in seen_games(name, 4, 40):
        record = read(lines)
        assert all(map(schema.is_valid, lines))
        assert (record.seat, record.players, record.awaited) == (seat, match.players, None)
        assert record == Record.from_events(
            name, to_data(match.events_for(seat)), seat=seat, players=match.players
        )
        assert list(tell(record)) == list(tell(match, seat))
        assert list(tell(record, since=3, language="ko")) == list(tell(match, seat, since=3, language="ko"))
        assert record.after(1).view == match.after(1).view(seat)
        assert match.events[0].seed not in json.dumps(lines)
    assert replay_page(record) == replay_page(match, seat)


@pytest.mark.parametrize("name", game_names())
def test_only_what_the_table_names_is_needed_and_nothing_that_is_left_out_changes_the_record(name):
    needed = set()
    for _, _, lines in seen_games(name, 3, 22):
        whole = read(lines)
        for index, line in enumerate(lines[1:], 1):
            always, sometimes = TABLE.get((name, line["type"]), (set(), set()))
            for field in line.keys() - {"type", "at"}:
                shorter = [
                    *lines[:index],
                    {key: line[key] for key in line if key != field},
                    *lines[index + 1 :],
                ]
                try:
                    record, error = read(shorter), None
                except FormatError as caught:
                    error = caught
                if error:
                    assert (error.code, error.line, error.details) == (
                        "missing_field",
                        index + 1,
                        {"field": field},
                    )
                    assert field in always | sometimes
                    needed.add(field)
                else:
                    assert (record.events, record.view) == (whole.events, whole.view)
                    assert field not in always
    assert "seat" in needed


@pytest.mark.parametrize("name", game_names())
def test_the_events_that_follow_from_the_rules_may_be_left_out(name):
    fixed = {"shuffled", "took", "reshuffled", "scored", "game_ended", *["round_ended"] * (name == "pix")}
    dropped = 0
    for match, seat, lines in seen_games(name, 8, 300):
        kept = [line for line in lines if line.get("type") not in fixed]
        dropped += len(lines) - len(kept)
        assert read(kept).events == match.events_for(seat)
    assert dropped


@pytest.mark.parametrize(
    "name", [name for name in game_names() if isinstance(get_game(name), SamplesHistories)]
)
def test_an_altered_record_is_accepted_only_if_a_real_deal_gives_it(name):
    rng, verdicts = Random(0), set()
    for match, seat, lines in seen_games(name, 12, 40):
        for _ in range(12):
            index = rng.randrange(1, len(lines))
            like = rng.choice([line for line in lines if line.get("type") == lines[index]["type"]])
            field = rng.choice(sorted(like))
            altered = [*lines[:index], lines[index] | {field: like[field]}, *lines[index + 1 :]]
            try:
                record, error = read(altered), None
            except (ReplayError, FormatError) as caught:
                error = caught
            verdicts.add(error is None)
            if error:
                assert error.line > index
                assert error.record is None or error.record == read(altered[: error.line - 1]).after(
                    len(list(tell(error.record))) - 1
                )
            else:
                real = Match.from_events(name, match.game.sample_history(record.events, seat, rng))
                assert (real.events_for(seat), real.view(seat)) == (record.events, record.view)
    assert verdicts == {True, False}


ROUND = bot_game("paper-safari", 2, rules={"turn_limit": 1, "tokens_to_win": 1})
LINES = record_lines(ROUND, 0)


def test_a_record_that_stops_within_a_move_stands_after_the_last_whole_one():
    record = read(LINES[:-2])
    assert (record.awaited, record.scores, record.is_over) == ("round_ended", (0, 0), False)
    assert (record.view, record.events) == (ROUND.after(3).view(0), ROUND.after(3).events_for(0))
    assert len(list(tell(record))) == 4
    assert record_lines(record) == LINES[:-2]


@pytest.mark.parametrize("name", ["paper-safari", "motley-west", "labyrinth"])
def test_one_that_stops_within_the_set_up_is_refused(name):
    error = error_of(FormatError, read, record_lines(bot_game(name, max_actions=0))[:1])
    assert (error.code, error.line, error.record) == ("torn", 1, None)


def test_a_record_is_told_from_its_own_seat_alone():
    record = read(LINES)
    assert list(tell(record, 0)) == list(tell(record))
    for tool in (lambda *given, **more: list(tell(*given, **more)), replay_page):
        assert error_of(FormatError, tool, record, 1).code == "not_in_record"
        assert error_of(FormatError, tool, record, reveal=True).code == "not_in_record"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"seed": "x"}, "unknown_field"),
        ({"Seat": 0}, "unknown_field"),
        ({"turn_limit": 1}, "unknown_field"),
        ({"seat": True}, "wrong_type"),
        ({"version": 2}, "newer_version"),
        ({"format": "boardrules"}, "not_a_record"),
        ({"players": 10**15}, "player_count"),
        ({"seat": 2}, "out_of_range"),
    ],
)
def test_a_bad_header_is_refused_at_its_line(change, code):
    error = error_of((FormatError, SetupError), read, ["", json.loads(LINES[0]) | change, *LINES[1:]])
    assert (error.code, error.line) == (code, 2)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('{"type": "drew", "seat": 0, "sou', "torn"),
        ('{"type": "draw", "seat": 0, "source": "deck"}', "unknown_type"),
        ('{"type": "drew", "seat": 0, "source": "discard", "crad": 1}', "unknown_field"),
        ('{"type": "drew", "seat": "0", "source": "deck"}', "wrong_type"),
        ("[]", "wrong_type"),
        (LINES[0], "not_a_record"),
    ],
)
def test_an_unreadable_line_gives_back_the_good_part(line, code):
    error = error_of(FormatError, read, [*LINES[:4], line])
    assert (error.code, error.line, error.record.view) == (code, 5, ROUND.after(2).view(0))


def test_a_record_reads_as_people_save_it(tmp_path):
    text = "\r\n\r\n".join(json.dumps(json.loads(line), indent=2) for line in LINES)
    (tmp_path / "record").write_text(text, encoding="utf-16", newline="")
    write_record(ROUND, tmp_path / "record.gz", seat=0)
    assert read_record(tmp_path / "record") == read_record(tmp_path / "record.gz") == read(LINES)


def test_a_game_that_has_not_opted_in_has_no_records(tmp_path):
    game = type("NoFollower", (HighCard,), {"follower": None})()
    match = Match.start(game, 2)
    assert error_of(SetupError, write_record, match, tmp_path / "record").code == "unsupported"
    error = error_of(SetupError, Record.from_events, game, match.events_for(None))
    assert (error.code, error.message.endswith("does not define: follower.")) == ("unsupported", True)


def test_the_commands_write_replay_and_verify_a_record(run, tmp_path):
    write_log(ROUND, "log.jsonl")
    assert run("replay", "log.jsonl", "--seat", 0, "--to", 2, "--record", "mine.jsonl").status == 0
    assert run("verify", "log.jsonl", "--against", "mine.jsonl").status == 0
    assert run("replay", "log.jsonl", "--seat", 0, "--record", "mine.jsonl").status == 0
    assert (tmp_path / "mine.jsonl").read_text().splitlines() == LINES
    assert run("replay", "mine.jsonl").out == run("replay", "log.jsonl", "--seat", 0).out
    result = json.loads(run("replay", "log.jsonl", "--seat", 0, "--json").out)
    assert json.loads(run("replay", "mine.jsonl", "--json").out) == result | {"awaited": None}
    assert run("verify", ".").out.endswith("2 good, 0 bad.\n")
    for words in (["--seat", 1], ["--reveal"], ["--record", "log.jsonl"]):
        assert run("replay", "mine.jsonl", *words).status == 2
    for words in (["--seat", 1], ["--seat", 0, "--to", 1]):  # Each would overwrite the file.
        assert run("replay", "log.jsonl", *words, "--record", "mine.jsonl").status == 2
    assert run("verify", "mine.jsonl", "--pledges", "ab").status == 2


def test_the_commands_say_what_is_awaited_and_what_is_impossible(run):
    assert '"round_ended"' in run("replay", "-", stdin="\n".join(LINES[:-2])).out
    ran = run("replay", "-", stdin="\n".join([*LINES[:3], LINES[2]]))
    assert (ran.status, "line 4" in ran.err, "PS-3.1" in ran.err, "flips" in ran.out) == (1, True, True, True)


def test_a_log_that_is_not_what_the_viewer_saw_fails_against_the_record(run, tmp_path):
    write_record(ROUND, "mine.jsonl", seat=0)
    start = {"seed": "test", "rules": ROUND.rules}
    other_move = ROUND.after(3).play(
        next(each for each in ROUND.after(3).legal_actions(0) if each != ROUND.actions[3])
    )
    renamed = Match.from_events(ROUND.game, ROUND.events, players=["Bo", "Ana"])
    for match in (
        ROUND.after(3),
        other_move,
        bot_game("paper-safari", 2, **start | {"seed": "other"}),
        bot_game("pix"),
    ):
        assert run("verify", "-", "--against", "mine.jsonl", stdin="\n".join(to_lines(match))).status == 1
    write_record(Match.from_events(ROUND.game, ROUND.events, players=["Ana", "Bo"]), "named.jsonl")
    assert run("verify", "-", "--against", "named.jsonl", stdin="\n".join(to_lines(renamed))).status == 1
    (tmp_path / "cut.jsonl").write_text("\n".join(LINES[:-2]))  # Half a move counts too.
    assert run("verify", "-", "--against", "cut.jsonl", stdin="\n".join(to_lines(other_move))).status == 1
