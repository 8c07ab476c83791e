"""What the author of a new game meets: records, set-ups of several events, and cases, with no package."""

import json
from pathlib import Path

import attrs
import pytest

from boardrules import FormatError, Match, ReplayError, core, write_log
from boardrules.log import read_record, write_record
from boardrules.testing import LawBroken, check_laws
from high_card import GAME, Event, Follower, HighCard, Keep, Redraw
from tests.support import error_of

HEADER = {"format": "boardrules-record", "version": 1, "game": "high-card", "players": 2, "seat": 0}
LINES = [
    {"type": "dealt", "cards": [3, *[None] * 9]},
    {"type": "played", "seat": 0, "redrew": True, "card": 7},
    {"type": "played", "seat": 1, "redrew": False},
    {"type": "shown", "hands": [7, 9]},
]


def record_file(folder, lines, **header):
    path = folder / "record.jsonl"
    path.write_text("\n".join(map(json.dumps, [{**HEADER, **header}, *lines])))
    return path


def test_a_record_written_by_hand(tmp_path):
    assert read_record(record_file(tmp_path, LINES), game=GAME).winners == (1,)
    seen_by_spectator = [{"type": "played", "seat": 0, "redrew": True}, *LINES[2:]]
    assert read_record(record_file(tmp_path, seen_by_spectator, seat=None), game=GAME).winners == (1,)


@pytest.mark.parametrize(
    ("place", "change", "rule"),
    [
        (0, {"cards": [11, *[None] * 9]}, "HC-1"),
        (0, {"cards": [3, 4, *[None] * 8]}, "HC-1"),
        (1, {"card": 3}, "HC-1"),
        (1, {"seat": 1}, "HC-2"),
        (3, {"hands": [7, 3]}, "HC-1"),
        (3, {"hands": [8, 9]}, "HC-3"),
        (3, {"hands": [7]}, "HC-3"),
    ],
)
def test_an_impossible_record_is_refused_with_its_line_and_rule(tmp_path, place, change, rule):
    lines = core.replaced(tuple(LINES), place, LINES[place] | change)
    error = error_of(ReplayError, read_record, record_file(tmp_path, lines), game=GAME)
    assert (error.line, error.rule) == (place + 2, rule)


class Careless(HighCard):
    def follower(self, seat):
        return type("NoRequired", (Follower,), {"required": {}})(self, seat)


@pytest.mark.parametrize(
    ("place", "line", "field"),
    [
        (2, {"type": "played", "redrew": False}, "seat"),
        (2, {"type": "played", "seat": None, "redrew": False}, "seat"),
        (3, {"type": "shown"}, "hands"),
    ],
)
def test_a_follower_without_required_fields_gets_an_error_that_names_them(run, tmp_path, place, line, field):
    path = record_file(tmp_path, core.replaced(tuple(LINES), place, line))
    status, out, _ = run("verify", path, "--game", f"{__name__}:Careless")
    assert status == 2
    assert f'line {place + 2}: This "{line["type"]}" has no "{field}"' in out
    assert "`required`" in out


def test_a_follower_without_required_fields_reads_a_record_that_stops_within_a_move(tmp_path):
    assert read_record(record_file(tmp_path, LINES[:3]), game=Careless()).awaited == "shown"


@attrs.frozen
class Announced(core.BaseEvent):
    number: int


class Announces(HighCard):
    """Its set-up has a second event, which does not depend on the deal."""

    event_type = Event | Announced

    def first_events(self, state):
        return (*super().first_events(state), Announced(1))


class CannotDealTwice(Announces):
    def first_events(self, state):
        if any(state.hands):
            raise ValueError("The cards are dealt already.")
        return super().first_events(state)


class ResumesTheSetUp(Announces):
    """It announces the lowest card. Asked again after the deal, it gives only the rest of the set-up."""

    def first_events(self, state):
        deal = () if any(state.hands) else HighCard.first_events(self, state)
        return (*deal, Announced(min((self.evolve(state, *deal) if deal else state).hands)))


class AnnouncesTheLowest(Announces):
    def first_events(self, state):
        (dealt,) = HighCard.first_events(self, state)
        return dealt, Announced(min(dealt.cards[: len(state.hands)]))


class JudgesTheLowest(AnnouncesTheLowest):
    def is_shuffle_of(self, state, event, due):
        if isinstance(due, Announced):
            return event == Announced(min(state.hands))
        return super().is_shuffle_of(state, event, due)


@pytest.mark.parametrize("cls", [Announces, CannotDealTwice, ResumesTheSetUp, JudgesTheLowest])
def test_a_set_up_may_have_two_events(cls):
    game = cls()
    assert check_laws(game, games=5, laws=["events_rebuild"]).not_checked == ()
    match = Match.start(game, 2, deal={"deck": [4, 5]}).play(Keep(0))
    setup, dealt, announced, played = match.events
    assert game.view(game.from_events(match.events), 0) == match.view(0)
    for wrong in [], [Announced(5)], [dealt, announced]:
        error = error_of(FormatError, game.from_events, [setup, dealt, *wrong, played])
        assert error.details == {"event": 3}


def test_an_event_that_depends_on_the_shuffle_is_never_trusted_and_the_error_says_what_to_do():
    error = error_of(LawBroken, check_laws, AnnouncesTheLowest(), laws=["events_rebuild"])
    assert "`is_shuffle_of` must judge it" in error.message


def test_a_set_up_of_two_events_has_records(tmp_path):
    match = Match.start(Announces(), 2).play(Redraw(0))
    write_record(match, tmp_path / "record.jsonl", seat=0)
    assert read_record(tmp_path / "record.jsonl", game=match.game).view == match.view(0)


def test_a_game_without_a_package_gets_its_first_case_from_a_log(run):
    match = Match.start(GAME, 2, deal={"deck": [4, 5, 6]}).play(Redraw(0)).play(Keep(1))
    write_log(match, "game.jsonl")
    game = ("--game", "high_card:GAME")
    assert run("replay", "game.jsonl", "--case", "redraw.json", *game).status == 0
    assert json.loads(Path("redraw.json").read_text())["cases"][0]["steps"][-4]["winners"] == [0]
    ran = run("conform", "redraw.json", "game.jsonl", "--strict", *game)
    assert ran.out.splitlines() == [
        "game.jsonl: no difference in the set-up and 2 actions.",
        "2 passed, 0 failed",
    ]
    assert "HC    3 of 3 rules hold" in run("conform", *game).out
    assert "The shortest, high-card/redraw-wins" in run("rules", "high_card:HighCard", "HC-2").out
