"""What the example host pushes to its pages, and how its bots wait for them."""

import time

import pytest
from websockets import InvalidStatus

from boardrules.log import tell
from tests.heavy.host.support import NAMES, QUICK, Table, news, until

pytestmark = pytest.mark.heavy


def stays_at(table, moves):
    """Whether bots that take no time to think make no more than so many moves."""
    until(lambda: table.moves() >= moves)
    time.sleep(0.3)
    return table.moves() == moves


def test_each_page_is_pushed_its_own_picture_and_only_the_scenes_that_it_lacks(server):
    table = Table(server, "paper-safari")
    table.play(0, "flip", slot=0)
    table.play(1, "flip", slot=0)
    with table.live(0, "?since=2") as ana, table.live(1, "?language=ko") as bo:
        assert [len(news(socket)["story"]) for socket in (ana, bo)] == [1, 3]
        table.play(0, "draw", source="deck")
        match = table.stored()
        for seat, (socket, language) in enumerate([(ana, "en"), (bo, "ko")]):
            pushed = news(socket, lambda each: "story" in each)
            assert pushed["svg"] == match.svg(seat, language=language)
            assert pushed["story"] == [
                list(scene.sentences) for scene in tell(match, seat, since=3, language=language)
            ]
        ana.send("ping")
        assert "story" not in news(ana)


def test_a_game_of_memory_pushes_no_covered_card(server):
    table = Table(server, "motley-west")
    for seat in table.seats:
        table.play(seat, "flip")
    with table.live(0) as socket:
        assert news(socket)["story"] == table.state(0)["story"][3:]


def test_a_socket_needs_a_link(server):
    table = Table(server, "labyrinth")
    table.links["stranger"] = "/t/guess"
    for who, query, status in [("stranger", "", 404), (0, "?since=-1", 400), (0, "?language=kr", 400)]:
        with pytest.raises(InvalidStatus) as refusal, table.live(who, query):
            pass
        assert refusal.value.response.status_code == status


def test_bots_wait_for_the_rules_and_each_result_to_be_read_even_through_a_crash(doomed):
    table = Table(doomed, "labyrinth", lobby={"bots": [QUICK, None], "wait": True})
    assert stays_at(table, 0)
    table.bot(0, "heuristic:reaction_ms=0")
    table.post(1, "seen", scene=0)
    assert stays_at(table, 2)  # The bot draws and calls, and either way the card is taken.
    table.bot(0, None)
    table.play(table.view()["turn"], "draw")
    table.play(1, "call", count=99)
    table.bot(0, QUICK)  # It has the card, and so the next draw.
    doomed.restart()
    table.post(1, "seen", scene=2)
    table.post("spectator", "seen", scene=4)
    assert stays_at(table, 4)
    table.post(1, "seen", scene=4)
    assert stays_at(table, 6)


def test_bots_wait_for_a_page_once_it_has_been_opened_but_not_for_a_program_that_polls(server):
    watched, polled = Table(server, "labyrinth"), Table(server, "labyrinth")
    with watched.live(0) as socket:
        assert news(socket)["unread"] == {"0": 0}
    for table in (watched, polled):
        table.play(0, "draw")
        table.play(0, "call", count=99)
        table.bot(1, QUICK)
    until(lambda: polled.moves() > 2)
    assert stays_at(watched, 2)
    watched.bot(0, QUICK)  # Nobody waits for someone who has left.
    until(lambda: watched.stored().is_over)


def test_the_clock_does_not_wait_for_a_reader(server):
    table = Table(server, "pix", NAMES, {"wait": True}, rounds=1, timer_ms=50)
    table.play(0, "start_round", side="upper")
    table.play(0, "build", picture=["#"])
    until(lambda: table.stored().is_over)
