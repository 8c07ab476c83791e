"""A match keeps its `rules_version` wherever it goes, and folds by it."""

from random import Random

import pytest

from boardrules import Match, ReplayError, SetupError, read_log, write_log
from boardrules.games.pix import GAME, Build, Guess, StartRound, Timeout
from boardrules.log import Record, read_record, write_record
from boardrules.testing._laws import pure

each_version = pytest.mark.parametrize("version", [1, 2])


def picture_up(version, subject="ışık"):
    card = {"upper": {"subject": subject, "hint": "?"}, "lower": {"subject": "x", "hint": "y"}}
    match = Match.start(GAME, 4, seed=1, rules={"deck": [card] * 2, "rounds": 1}, rules_version=version)
    return match.play(StartRound(0, "upper")).play(Build(0, ["#"])).play(Timeout())


def test_a_new_match_plays_version_2():
    assert picture_up(None).play(Guess(1, "IŞIK")).scores == (1, 1, 0, 0)


def test_version_1_forgives_none_of_what_version_2_adds():
    assert picture_up(1).play(Guess(1, "IŞIK")).scores == (0, 0, 0, 0)
    assert picture_up(1, "ʻ").play(Guess(1, "ʻ")).scores == (1, 1, 0, 0)
    assert picture_up(2).check(Guess(1, "ʻ")).code == "empty_guess"
    with pytest.raises(SetupError, match="can never be guessed"):
        picture_up(2, "ʻ")


@each_version
def test_logs_records_and_events_keep_the_version(version, tmp_path):
    match = picture_up(version).play(Guess(1, "IŞIK"))
    if version == 1:
        match = match.play(Guess(1, "ʻ")).play(Timeout()).play(Timeout())
    write_log(match, tmp_path / "log")
    write_record(match, tmp_path / "record", 1)
    assert read_log(tmp_path / "log").events == Match.from_events(GAME, match.events).events == match.events
    assert read_record(tmp_path / "record").view == match.view(1)
    pure(match, Random(0))


def test_a_record_may_not_call_wrong_what_its_version_forgives():
    events = picture_up(1).play(Guess(1, "IŞIK")).events_for(0)
    newer = [picture_up(2).events_for(0)[0], *events[1:]]
    with pytest.raises(ReplayError) as raised:
        Record.from_events(GAME, newer, seat=0)
    assert raised.value.rule == "PIX-8.1"


@each_version
def test_a_twin_keeps_the_version(version):
    twin = GAME.twin(picture_up(version), 0, Random(0))
    assert twin.play(Guess(1, "IŞIK")).scores[1] == (version == 2)
