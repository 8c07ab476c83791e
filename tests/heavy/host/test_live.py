"""What the example host pushes to its pages, and how its bots wait for them."""

import time

import pytest
from websockets import InvalidStatus

from boardrules.log import tell
from tests.heavy.host.support import NAMES, QUICK, TableClient, news, until

pytestmark = pytest.mark.heavy


def stays_at(table, moves):
    """Whether bots that take no time to think make no more than so many moves."""
    until(lambda: table.moves() >= moves)
    time.sleep(0.3)
    return table.moves() == moves


def test_each_page_is_pushed_its_own_picture_and_only_the_scenes_that_it_lacks(server):
    table = TableClient(server, "paper-safari")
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
    table = TableClient(server, "motley-west")
    for seat in table.seats:
        table.play(seat, "flip")
    with table.live(0) as socket:
        assert news(socket)["story"] == table.state(0)["story"][3:]


def test_a_socket_needs_a_link(server):
    table = TableClient(server, "labyrinth")
    table.links["stranger"] = "/t/guess"
    for who, query, status in [("stranger", "", 404), (0, "?since=-1", 400), (0, "?language=kr", 400)]:
        with pytest.raises(InvalidStatus) as refusal, table.live(who, query):
            pass
        assert refusal.value.response.status_code == status


def test_bots_wait_for_the_rules_and_each_result_to_be_read_even_through_a_crash(doomed):
    table = TableClient(doomed, "labyrinth", lobby={"bots": [QUICK, None], "wait": True})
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
    watched, polled = TableClient(server, "labyrinth"), TableClient(server, "labyrinth")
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


def after_a_turn(server, timer_ms):
    """A game of Pix whose first turn has just ended, and in which nobody has read that yet."""
    table = TableClient(server, "pix", NAMES, {"wait": True}, rounds=1, timer_ms=timer_ms)
    for seat in table.seats:
        table.post(seat, "seen", scene=0)
    table.play(0, "start_round", side="upper")
    table.play(0, "build", picture=["#"])  # Nobody else builds or guesses, so three timeouts end the turn.
    until(lambda: table.view()["ended"])
    return table


def test_the_hourglass_stands_still_until_everyone_has_read_a_result(server):
    table = after_a_turn(server, 50)
    assert stays_at(table, 5)
    table.play(0, "guess", text="qqq")  # A guess by one reader does not start it for the others.
    table.post(1, "seen", scene=5)
    table.post(2, "seen", scene=5)
    assert stays_at(table, 6)
    assert table.state()["ms_left"] == 50
    table.post(3, "seen", scene=5)
    until(lambda: table.stored().is_over)


def test_a_result_holds_the_hourglass_and_the_bots_for_a_short_time_only(impatient):
    pix = after_a_turn(impatient, 50)
    until(lambda: pix.stored().is_over)
    maze = TableClient(impatient, "labyrinth", lobby={"wait": True})
    maze.play(0, "draw")
    began = time.monotonic()
    maze.play(0, "call", count=99)
    maze.bot(1, QUICK)
    until(lambda: maze.moves() > 2)
    assert time.monotonic() - began >= impatient.hold


@pytest.mark.parametrize("hunts", [0, 1], ids=["the rules", "a result"])
def test_a_bot_does_not_sit_out_a_live_maze_while_someone_reads(server, hunts):
    table = TableClient(server, "labyrinth", NAMES[:3], {"bots": [None, None, QUICK], "wait": True})
    if hunts:
        table.bot(2, None)
        table.win_hunt(0)
        table.bot(2, QUICK)
    table.play(0, "draw")
    until(lambda: table.stored().actions[-1].seat == 2)


def test_the_sums_of_a_round_outlast_the_first_flip_of_the_next(server):
    table = TableClient(server, "paper-safari", lobby={"wait": True}, turn_limit=1)
    for seat in table.seats:
        table.play(seat, "flip", slot=0)
    while (view := table.view())["round"] == 1:
        table.play(view["turn"], "draw", source="deck")
        result = table.play(view["turn"], "discard")
    table.play(0, "flip", slot=0)
    with table.live(1) as socket:
        assert news(socket).items() >= {"unread": {"1": result}, "held": True}.items()


def test_in_a_game_of_memory_a_verdict_outlasts_both_a_flip_and_the_hold(impatient):
    table = TableClient(impatient, "motley-west", NAMES, {"wait": True})
    table.arrest()
    table.play(flipper := table.view()["turn"], "flip")
    with table.live(3) as socket:
        first = news(socket)
        assert first["result"] == table.state(3)["story"][4]
        last = news(socket, lambda each: not each["held"]) if first["held"] else first
        assert last["unread"] == {str(seat): 4 for seat in table.seats if seat != flipper}
