import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import (
    BoardRulesError,
    FormatError,
    Match,
    ReplayError,
    SetupError,
    game_names,
    read_log,
    to_data,
)
from boardrules.games import paper_safari as safari
from boardrules.games import pix
from boardrules.log import _log_file, from_lines, to_lines
from tests.support import bot_game, damaged, error_of

HEADER = {
    "format": "boardrules",
    "version": 1,
    "game": "paper-safari",
    "players": ["Ana", "민\u2028지"],
    "seed": "demo",
}
MOVES = [
    {"type": "flip", "seat": 0, "slot": 2},
    {"type": "flip", "seat": 1, "slot": 0, "meta": {"id": 2**63, "events": []}},
    {"type": "draw", "seat": 0, "source": "deck"},
]
MATCH = (
    Match.start(safari.GAME, HEADER["players"], seed="demo")
    .play(MOVES[0])
    .play(safari.Flip(1, 0), meta=MOVES[1]["meta"])
    .play(MOVES[2])
)


def text_of(*objects, **options):
    return "".join(json.dumps(each, ensure_ascii=False, **options) + "\n" for each in objects)


def read(data, **options):
    return read_log(io.BytesIO(data if isinstance(data, bytes) else data.encode()), **options)


CLEAN = text_of(HEADER, *MOVES)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.rstrip(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        "\n \n" + CLEAN.replace("\n", "  \n\t\n"),
        text_of(HEADER, *MOVES, indent=2),
        text_of(*map(json.loads, to_lines(MATCH)), indent=0),
        text_of(*map(json.loads, to_lines(MATCH)), sort_keys=True, separators=(",", ":")),
        CLEAN.replace(', "seat"', ',\n "seat"').replace(": 1,", ": 1.0,"),
        text_of({**HEADER, "dealer": "Ana", "rules": None, "deal": None}, *MOVES),
    ],
    ids=range(10),
)
def test_a_log_as_people_save_it_reads_like_a_clean_one(data):
    assert read(data) == MATCH


def test_lines_may_keep_their_endings_or_be_one_string():
    assert from_lines(io.StringIO(CLEAN, newline="\n")) == from_lines(CLEAN) == MATCH
    assert error_of(FormatError, from_lines, [b"{}"]).line == 1


def without(key):
    return {name: value for name, value in HEADER.items() if name != key}


@pytest.mark.parametrize(
    ("data", "kind", "code", "words"),
    [
        ("", FormatError, "empty", "empty"),
        ("\ufeff \r\n", FormatError, "empty", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", FormatError, "bad_encoding", "binary"),
        (b"\0" * 9, FormatError, "binary", "binary"),
        (text_of([HEADER]), FormatError, "not_a_log", "one JSON object a line"),
        (text_of(MOVES[0]), FormatError, "not_a_log", "header"),
        (text_of({"format": "boardrules", "version": 2}), FormatError, "newer_version", "version 2"),
        (text_of({**HEADER, "rules_version": 7}), FormatError, "newer_version", "rules_version 7"),
        (text_of({**HEADER, "version": True}), FormatError, "wrong_type", "version"),
        (text_of({**HEADER, "game": "paper safary"}), SetupError, "unknown_game", '"paper-safari"'),
        (text_of(without("seed")), FormatError, "missing_field", "seed"),
        (text_of({**HEADER, "seed": None}), FormatError, "wrong_type", "seed"),
        (text_of({**HEADER, "seed": 2**53}), FormatError, "huge_number", "seed"),
        (text_of({**HEADER, "players": 10**12}), SetupError, "player_count", "2 to 5"),
        (text_of({**HEADER, "rule": {}}), FormatError, "unknown_field", '"rules"'),
        (text_of({**HEADER, "edition": "full"}), FormatError, "unknown_field", 'inside "rules"'),
        (text_of({**HEADER, "rules": {"deck": ["wild"] * 14}}), SetupError, "bad_option", "basic"),
        (text_of(HEADER)[:40], FormatError, "torn", "cut off"),
    ],
    ids=range(18),
)
def test_a_bad_header(data, kind, code, words):
    error = error_of(kind, read, data)
    assert (error.code, error.line, error.match) == (code, 1, None)
    assert words in error.message


@pytest.mark.parametrize(
    ("line", "kind", "code"),
    [
        ('{"type": "discard", "seat": 1}', ReplayError, "not_your_turn"),
        ('{"type": "discard", "seat": 0, "events": []}', ReplayError, "diverged"),
        ('{"type": "discard", "seat": 0, "events": [{"seat": false}]}', ReplayError, "diverged"),
        ('{"type": "discard", "seat": 0, "events": [{"colour": 1}]}', ReplayError, "diverged"),
        ('{"type": "discard", "seat": 0, "events": 3}', FormatError, "wrong_type"),
        ('{"type": "discard", "seat": 0, "seat": 0}', FormatError, "duplicate_key"),
        ('{"type": "discard", "seat": 0, "meta": 1, "meta": 1}', FormatError, "duplicate_key"),
        ('{"type": "discard", "seat": 0, "meta": "\\udead"}', FormatError, "bad_text"),
        ('{"type": "discard", "seat": 0, "meta": ' + "[" * 5000 + "]" * 5000 + "}", FormatError, "too_deep"),
        ('{"type": "discard", "seat": ' + "9" * 5000 + "}", FormatError, "huge_number"),
        ('{"type": "discard", "seat": 0', FormatError, "bad_json"),
        ('{"type": "discard", "se', FormatError, "bad_json"),
        ("discard 0", FormatError, "bad_json"),
        ("null", FormatError, "wrong_type"),
        (json.dumps(HEADER), FormatError, "not_a_log"),
    ],
    ids=range(15),
)
def test_a_bad_line_is_named_and_the_match_before_it_is_kept(line, kind, code):
    error = error_of(kind, read, f"{CLEAN}\n{line}\n{text_of(*MOVES)}")
    assert (error.code, error.line, error.match) == (code, 6, MATCH)
    assert error.message.startswith("line 6: ")
    assert kind is FormatError or error.rule in error.message
    assert "match" not in to_data(error)


def test_a_log_torn_at_any_byte_of_its_last_line_says_how_to_recover():
    whole = MATCH.play(safari.Discard(0), meta=["민지", True, -1.5e20, None, '"\x01'])
    good, last = (f"{lines}\n".encode() for lines in ("\n".join(to_lines(MATCH)), to_lines(whole)[-1]))
    for length in range(1, len(last) - 1):
        error = error_of(FormatError, read, good + last[:length])
        assert (error.code, error.line, error.match) == ("torn", 5, MATCH), last[:length]
        assert "delete from line 5" in error.message


def test_a_changed_seed_diverges_at_the_header():
    header, *moves = to_lines(MATCH)
    error = error_of(ReplayError, from_lines, [header.replace('"demo"', '"other"', 1), *moves])
    assert (error.line, error.details) == (1, {"path": ["events", 1, "seed"]})


def test_an_older_log_may_lack_a_field_that_events_have_gained():
    assert len(read(CLEAN + '{"type": "discard", "seat": 0, "events": [{"type": "discarded"}]}').actions) == 4


def test_an_older_rules_version_replays_by_the_older_rules():
    class Revised(type(safari.GAME)):
        rules_version = 2

    assert Match.start(Revised(), 2).events[0].rules_version == 2
    for log in (CLEAN, "\n".join(to_lines(MATCH))):
        assert read(log, game=Revised()).events[0].rules_version == 1


def test_another_games_log_is_refused():
    assert read(CLEAN, game=safari.GAME) == read(CLEAN, game="paper-safari") == MATCH
    assert error_of(FormatError, read, CLEAN, game=pix.GAME).code == "wrong_game"


def test_a_reshuffle_that_lacks_a_dealt_card_is_a_set_up_error_on_its_line():
    header = {**HEADER, "rules": {"deck": [1] * 14}, "deal": {"round-1-reshuffle-1": [2]}}
    error = error_of(
        SetupError, read, text_of(header, *MOVES, {"type": "discard", "seat": 0}, {**MOVES[2], "seat": 1})
    )
    assert (error.line, len(error.match.actions)) == (6, 4)


def outcome(lines):
    try:
        return from_lines(lines)
    except BoardRulesError as error:
        return to_data(error), error.match


@pytest.mark.parametrize("name", game_names())
def test_the_fast_path_agrees_with_the_full_check_on_damaged_logs(name):
    match = bot_game(name, max_actions=12)
    lines = to_lines(match.after(len(match.actions) - 1).play(match.actions[-1], meta={"id": 1}))

    @settings(max_examples=150)
    @given(st.sampled_from(range(len(lines))), st.data())
    def check(index, data):
        line = lines[index]
        if data.draw(st.booleans()):
            line = json.dumps(data.draw(damaged(json.loads(line))))
        else:
            start = data.draw(st.integers(0, len(line)))
            piece = st.text(max_size=3) | st.sampled_from(
                [', "events": []', ', "meta": 1', ', "seat": 0', "}", "\n"]
            )
            line = line[:start] + data.draw(piece) + line[start + data.draw(st.integers(0, 3)) :]
        changed = [*lines[:index], line, *lines[index + 1 :]]
        quick = outcome(changed)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(_log_file._FastReader, "move", lambda *_: None)
            assert outcome(changed) == quick

    check()


def test_a_line_that_was_good_in_one_game_is_judged_again_in_the_next():
    def lines(card):
        start = Match.start(safari.GAME, 2, seed="s", deal={"round-1": [card]})
        return to_lines(start.play(safari.Flip(0, 0)))

    from_lines(lines(7))
    assert error_of(ReplayError, from_lines, [lines(3)[0], lines(7)[1]]).code == "diverged"
    assert error_of(ReplayError, from_lines, [*lines(7), lines(7)[1]]).line == 3
