import json
import os
import stat

import pytest

from boardrules import FormatError, Match, read_log, write_log
from boardrules.games import paper_safari as safari
from boardrules.log import _log_file, tell, to_lines
from tests.support import bot_game, error_of

MATCH = bot_game("paper-safari", ["Ana", "민지"], max_actions=150, meta={"room": 7})


def test_the_header_spells_out_every_option_and_each_line_has_its_events():
    header, *moves = map(json.loads, to_lines(MATCH))
    assert header["rules"] == {
        "edition": "basic",
        "deck": "standard",
        "first": 0,
        "tokens_to_win": 3,
        "turn_limit": None,
    }
    assert (header["meta"], header["rules_version"]) == ({"room": 7}, 1)
    assert [event["type"] for event in header["events"]] == ["setup", "dealt"]
    assert sum(len(line["events"]) for line in (header, *moves)) == len(MATCH.events)


def test_appending_move_by_move_gives_the_same_log():
    lines = []
    for n in range(len(MATCH.actions) + 1):
        lines += to_lines(MATCH.after(n), since=len(lines))
    assert lines == to_lines(MATCH)
    assert to_lines(MATCH, since=len(lines)) == to_lines(MATCH, since=10**6) == []
    error_of(FormatError, to_lines, MATCH, since=-1)


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    write_log(MATCH.after(3), tmp_path / "game.jsonl")
    monkeypatch.setattr(os, "fsync", fail)
    error_of(type(failure), write_log, MATCH, tmp_path / "game.jsonl")
    assert read_log(tmp_path / "game.jsonl") == MATCH.after(3)
    assert os.listdir(tmp_path) == ["game.jsonl"]


def test_a_log_too_large_to_read_back_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(_log_file, "MAX_FILE_BYTES", 1000)
    assert error_of(FormatError, write_log, MATCH, tmp_path / "game.jsonl").code == "too_large"
    assert os.listdir(tmp_path) == []


def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write_log(MATCH, tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o600
    assert read_log(tmp_path / "real") == MATCH


def test_a_missing_folder_is_reported_by_the_name_that_was_asked_for(tmp_path):
    path = tmp_path / "nowhere" / "game.jsonl"
    assert error_of(FileNotFoundError, write_log, MATCH, path).filename == str(path)


def test_a_story_holds_only_what_its_viewer_saw_unless_it_reveals():
    match = Match.start(
        safari.GAME, ["Ana", "Bo"], seed="hush", deal={"round-1": [1] * 4 + [2] * 4 + [3] * 4 + [4, 9]}
    )
    match = match.play(safari.Flip(0, 0)).play(safari.Flip(1, 0)).play(safari.Draw(0, "deck"))
    told = {
        seat: [(scene.sentences, scene.hidden) for scene in tell(match, seat, since=3)] for seat in (0, 1)
    }
    assert told == {
        0: [(("Ana draws a 9 from the deck.",), ())],
        1: [(("Ana draws a card from the deck.",), ())],
    }
    first, *_, last = tell(match, reveal=True)
    assert first.hidden[0] == 'The seed is "hush".'
    assert last.hidden == ("It is a 9.",)  # A hidden line adds only the secret.
    error_of(FormatError, list, tell(match, since=-1))
