"""The example host's requests, and what a crash leaves."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from boardrules import game_names, to_data
from boardrules.log import from_lines, read_record, tell
from boardrules.maze import Maze
from tests.heavy.host.support import HOST, NAMES, QUICK, TableClient, news, refusal, until
from tests.support import ROOT

pytestmark = pytest.mark.heavy

SHORT = {"paper-safari": {"tokens_to_win": 1}, "pix": {"rounds": 1, "timer_ms": 150}}


def everything(table, who):
    """All that a link can get before the end."""
    routes = ("state", "replay", "record", "about")
    with table.live(who) as socket:
        return socket.recv() + "".join(
            table.http.get(f"{table.links[who]}/{route}").raise_for_status().text for route in routes
        )


def test_it_is_typed(tmp_path):
    flags = ["--strict", "--follow-imports=silent"]  # Plain `mypy` reports on the library itself.
    command = [sys.executable, "-m", "mypy", *flags, "--cache-dir", tmp_path, HOST.parent]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("game", game_names())
def test_bots_finish_a_game_and_only_then_does_everyone_get_the_log(server, game):
    table = TableClient(server, game, **SHORT.get(game, {}))
    log = f"{table.links['owner']}/log"
    for link in table.links.values():
        assert refusal(server.http.get(f"{link}/log")) == (409, "not_over")
    for seat in table.seats:
        table.bot(seat, "random:reaction_ms=5").raise_for_status()
    match = from_lines(until(lambda: (reply := server.http.get(log)).is_success and reply.text))
    assert match.is_over
    assert match == table.stored()
    assert table.state()["winners"] == list(match.winners)
    for link in table.links.values():
        assert from_lines(server.http.get(f"{link}/log").text) == match


@pytest.mark.parametrize("game", game_names())
def test_a_link_shows_its_own_view_and_story_and_no_secret(server, game):
    table = TableClient(server, game)
    for _ in range(3):
        match = table.stored()
        seat = match.active_seats[0]
        listed = match.legal_actions(seat)
        table.play(seat, **to_data(listed[0]) if listed else {"type": "build", "picture": ["#R"]})
    match = table.stored()
    secrets = [match.events[0].seed, *(link.removeprefix("/t/") for link in table.links.values())]
    assert len(set(secrets)) == len(match.players) + 3
    for who in table.links:
        seat, state = who if who in table.seats else None, table.state(who)
        assert state["view"] == to_data(match.view(seat))
        assert state["story"] == [list(scene.sentences) for scene in tell(match, seat)]
        assert state["svg"] == match.svg(seat)
        assert table.state(who, since=3)["story"] == state["story"][3:]
        assert table.state(who, since=4).keys() == {"ms_left", "bots"}
        sent = everything(table, who)
        assert not [secret for secret in secrets if secret in sent + server.output.read_text()]


def test_a_subject_and_a_draft_reach_only_those_who_may_know_them(server):
    deck = [{side: {"subject": f"zebra{n}", "hint": "animal"} for side in ("upper", "lower")} for n in (1, 2)]
    table = TableClient(server, "pix", deck=deck, rounds=1)
    table.play(0, "start_round", side="upper")
    table.play(0, "build", picture=["#R#.#.#^#"], done=False)
    subject = table.view(0)["subjects"][0]
    for who in table.links:
        sent = everything(table, who)
        assert (subject in sent) == (who in (0, 3))
        assert ("#R#.#.#^#" in sent) == (who == 0)


def test_nobody_acts_for_another(server):
    table = TableClient(server, "pix").guessing()
    table.play(1, "guess", text="qqq")
    before = table.stored()
    assert refusal(table.send(1, "guess", seat=2, text="x")) == (409, "wrong_sender")
    assert refusal(table.send("spectator", "guess", seat=2, text="x")) == (409, "spectator")
    assert refusal(table.send("owner", "guess", seat=2, text="x")) == (403, "seat_only")
    for who in (1, "spectator"):
        assert refusal(table.bot(2, "random", who)) == (403, "owner_only")
    accept = {"id": "a", "action": {"type": "accept", "guesser": 1}}
    assert refusal(server.http.post(f"{table.links[1]}/move", json=accept)) == (409, "host_only")
    assert table.stored() == before
    table.play("owner", "accept", guesser=1)
    assert table.view()["scores"] == [1, 1, 0, 0]


def test_no_client_sets_the_clock(server):
    table = TableClient(server, "pix", timer_ms=10**9).guessing()
    assert refusal(table.send("owner", "timeout", at=10**12)) == (409, "time_not_up")
    table.play(1, "guess", text="qqq", at=10**8)
    table.play("owner", "accept", guesser=1, at=10**8)
    assert table.view()["now"] < 10**7


def test_a_race_has_one_winner_and_a_late_call_costs_nothing(server):
    table = TableClient(server, "labyrinth", NAMES)
    table.play(0, "draw")
    seen = [table.state(seat)["offers"][0]["fixed"] for seat in table.seats]
    assert seen == [{"type": "call", "seat": seat, "hunt": 1} for seat in table.seats]
    count = Maze(table.view()["maze"]).count_chests([])
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda call: table.send(call["seat"], **call, count=count), seen))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    table.play(table.view()["turn"], "draw")
    assert refusal(table.send(1, **seen[1], count=count)) == (409, "stale_hunt")
    late = table.post(1, "move", id="late", action={"type": "call", "seat": 1, "count": 99}, moves_seen=1)
    assert refusal(late) == (409, "too_late")
    assert table.view()["out"] == []


def test_a_resent_request_is_played_once_even_after_a_crash(doomed):
    table = TableClient(
        doomed, "pix"
    ).guessing()  # Five moves. A wrong guess could be played any number of times.
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: table.play(1, "guess", id="r", text="qqq"), range(8))) == {6}
    assert table.play(2, "guess", id="r", text="qqq") == 7
    assert table.play("owner", "accept", id="r", guesser=1) == 8
    doomed.restart()
    assert table.play(1, "guess", id="r", text="qqq") == 6
    assert table.play("owner", "accept", id="r", guesser=1) == 8
    assert refusal(table.send(1, "guess", id="r", text="zzz")) == (409, "id_reused")
    assert [(move.meta["by"], move.meta["id"]) for move in table.stored().moves[5:]] == [
        (by, "r") for by in (1, 2, "owner")
    ]


def test_no_confirmed_move_is_lost_when_it_is_killed_in_mid_stream(doomed):
    table, confirmed = TableClient(doomed, "pix", timer_ms=10**9).guessing(), []

    def guess(number):
        confirmed.append(table.play(1, "guess", id=str(number), text=f"q{number}"))

    def stream():
        with suppress(httpx.TransportError):
            while True:
                guess(len(confirmed))

    with ThreadPoolExecutor(1) as pool:
        streaming = pool.submit(stream)
        until(lambda: len(confirmed) > 20)
        doomed.kill()
        streaming.result()
    doomed.start()
    guess(len(confirmed))  # The one that got no answer, whether or not it was stored.
    assert [action.text for action in table.stored().actions[5:]] == [f"q{n}" for n in range(len(confirmed))]
    assert confirmed == list(range(6, 6 + len(confirmed)))


def test_a_move_that_cannot_be_stored_is_neither_confirmed_nor_shown(doomed):
    table = TableClient(doomed, "paper-safari")
    before = table.state()
    doomed.sql("CREATE TRIGGER broken BEFORE INSERT ON lines BEGIN SELECT RAISE(ABORT, 'full'); END")
    assert refusal(table.send(0, "flip", id="r", slot=0)) == (503, "not_stored")
    table.bot(1, QUICK)
    until(lambda: "will try again" in doomed.output.read_text())
    assert table.view() == before["view"]
    doomed.sql("DROP TRIGGER broken")
    table.play(0, "flip", id="r", slot=0)
    until(lambda: {action.seat for action in table.stored().actions} == {0, 1})


def test_timers_and_bots_carry_on_after_a_crash_and_a_bad_log_stops_only_its_own_table(doomed):
    broken = TableClient(doomed, "labyrinth", ["Broken", "Bo"])
    safari = TableClient(doomed, "paper-safari")
    safari.play(0, "flip", slot=0)
    safari.bot(1, QUICK)
    until(lambda: safari.moves() == 2)
    pix = TableClient(doomed, "pix", timer_ms=2000)
    pix.play(0, "start_round", side="upper")
    pix.play(0, "build", picture=["#"])
    doomed.kill()
    waiting = pix.stored()
    doomed.sql("UPDATE lines SET line = substr(line, 1, 99) WHERE line LIKE '%Broken%'")
    doomed.start()
    timeout = until(lambda: pix.stored().actions[len(waiting.moves) :])[0]  # With no request to wake it.
    assert timeout.type == "timeout"
    assert timeout.at >= waiting.deadline
    assert pix.view()["shown"] == [0]
    safari.play(0, "draw", source="deck")
    safari.play(0, "discard")
    until(lambda: [action.seat for action in safari.stored().actions[4:]] == [1, 1])
    assert refusal(broken.send(0, "draw")) == (404, "no_such_link")
    assert "stays closed" in doomed.output.read_text()


def test_a_bot_stands_in_and_hands_the_seat_back(server):
    table = TableClient(server, "paper-safari")
    table.play(0, "flip", slot=0)
    assert table.bot(1, "heuristic").json() == {"bots": [None, "heuristic"]}
    until(lambda: table.moves() == 2)
    assert refusal(table.send(1, "flip", slot=0)) == (409, "bot_in_seat")
    assert refusal(table.bot(1, "search:samples=1000000000")) == (400, "bad_setting")
    assert refusal(table.bot(1, "heuristc")) == (400, "unknown_bot")
    assert {table.bot(seat, "random").status_code for seat in (-1, 2, True, None)} <= {400, 409}
    assert table.bot(1, None).json() == {"bots": [None, None]}
    table.play(0, "draw", source="deck")
    table.play(0, "discard")
    assert table.play(1, "draw", source="deck") == 5


def test_a_program_that_polls_can_move_when_its_seat_is_handed_back(server):
    table = TableClient(server, "labyrinth", lobby={"bots": ["random", None], "wait": True})
    (offer,) = table.state(0)["offers"]
    table.bot(0, None)
    assert table.state(0, since=1) == {"ms_left": None, "bots": [None, None]}
    assert table.post(0, "move", id="1", action=offer["fixed"]).json() == {"move": 1}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (400, "empty")),
        (b"[]", (400, "wrong_type")),
        (b"[" * 5000, (400, "too_deep")),
        (b'{"id": "\xff", "action": {}}', (400, "bad_text")),
        (rb'{"id": "\ud800", "action": {}}', (400, "bad_text")),
        (b'{"id": "a", "id": "b"}', (400, "duplicate_key")),
        (b'{"id": "a"}', (400, "missing_field")),
        (b'{"id": "", "action": {}}', (400, "bad_id")),
        (b'{"id": "' + b"a" * 101 + b'", "action": {}}', (400, "bad_id")),
        (b'{"id": "a", "action": 7}', (400, "wrong_type")),
        (b'{"id": "a", "action": {"type": "cheat"}}', (400, "unknown_type")),
        (b'{"id": "a", "action": {"type": "flip", "seat": false, "slot": 0}}', (400, "wrong_type")),
        (b'{"id": "a", "action": {"type": "flip", "seat": 0, "slot": 6}}', (409, "no_such_slot")),
        (b'{"id": "a", "at": 5, "action": {"type": "flip", "seat": 0, "slot": 0}}', (400, "unknown_field")),
        (b" " * 70_000, (413, "too_large")),
        ([b" " * 1000] * 70, (413, "too_large")),  # In chunks, with no length given.
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_a_bad_move_gets_the_error_as_json(server, body, expected):
    table = TableClient(server, "paper-safari")
    headers = {"Content-Type": "application/json"}
    assert refusal(server.http.post(f"{table.links[0]}/move", content=body, headers=headers)) == expected
    assert not table.stored().moves


def test_a_request_that_is_cut_off_plays_nothing(server):
    table = TableClient(server, "labyrinth")
    head = f"POST {table.links[0]}/move HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    body = json.dumps({"id": "a", "action": {"type": "draw", "seat": 0}})
    with socket.create_connection(("127.0.0.1", server.port)) as wire:
        wire.sendall(f"{head}Content-Length: 999\r\n\r\n{body}".encode())
    assert table.view()["hunt"] == 0
    assert table.play(0, "draw") == 1
    assert "Traceback" not in server.output.read_text()


def test_other_bad_requests(server):
    http, link = server.http, TableClient(server, "pix").links[0]
    for change, code in [
        ({"game": "chess"}, "unknown_game"),
        ({"players": ["Ana"]}, "player_count"),
        ({"players": "Ana"}, "wrong_type"),
        ({"rules": {"timer_ms": 0}}, "bad_option"),
        ({"rules": []}, "wrong_type"),
        ({"language": "kr"}, "unknown_word"),
        ({"bots": [None]}, "bot_count"),
        ({"bots": [None, None, None, ""]}, "unknown_bot"),
        ({"bots": [None, None, None, f"random:reaction_ms={10**20}"]}, "bad_setting"),
        ({"seed": "mine"}, "unknown_field"),
        ({"deal": {"deck": [0]}}, "unknown_field"),
    ]:
        assert refusal(http.post("/tables", json={"game": "pix", "players": NAMES} | change)) == (400, code)
    for since in ("-1", "x", "1.5", "9" * 5000, ""):
        assert refusal(http.get(f"{link}/state?since={since}"))[0] == 400
    assert refusal(http.post("/tables", data={"game": "pix"})) == (415, "not_json")
    assert refusal(http.get(f"{link}x/state")) == (404, "no_such_link")
    assert refusal(http.get("/host.db")) == (404, "no_such_route")
    assert refusal(http.get(f"{link}/move")) == (405, "no_such_route")
    assert http.get("/games", headers={"Host": "elsewhere.invalid"}).status_code == 400


@pytest.mark.parametrize("kind", ["Application/JSON", "application/json ; charset=UTF-8"])
def test_the_content_type_may_be_written_in_any_case(server, kind):
    body = json.dumps({"game": "pix", "players": NAMES, "language": "ko-KR"})
    link = server.http.post("/tables", content=body, headers={"Content-Type": kind}).json()["owner"]
    assert server.http.get(f"{link}/about").json()["language"] == "ko"


def test_the_host_accepts_a_near_miss_only_if_no_person_knows_the_word(server):
    card = {side: {"subject": "key", "hint": "it opens"} for side in ("upper", "lower")}
    table = TableClient(server, "pix", deck=[card, card], rounds=1, timer_ms=10**9).guessing()
    table.bot(0, "random:reaction_ms=1000000000")
    table.play(1, "guess", text="a key")
    table.bot(3, "random:reaction_ms=1000000000")
    table.play(1, "guess", text="a monkey")
    assert table.view()["scores"] == [0, 0, 0, 0]
    assert [table.play(2, "guess", id="r", text="a key") for _ in range(2)] == [8, 8]
    assert (table.moves(), table.view()["scores"]) == (9, [1, 0, 1, 0])


def test_a_near_miss_is_for_the_team_that_knows_the_word_to_accept(server):
    table = TableClient(server, "pix").guessing()
    table.play(1, "guess", text="qqq")
    offered = [
        seat
        for seat in table.seats
        if "accept" in [each["fixed"]["type"] for each in table.state(seat)["offers"]]
    ]
    assert offered == [0, 3]
    accept = {"type": "accept", "guesser": 1}
    for who, code in [(1, "host_only"), (2, "host_only"), ("spectator", "spectator")]:
        assert refusal(table.post(who, "move", id="a", action=accept)) == (409, code)
    assert refusal(table.post(3, "move", id="a", action={"type": "timeout"})) == (409, "host_only")
    table.post(3, "move", id="a", action=accept).raise_for_status()
    assert table.view()["scores"] == [1, 1, 0, 0]


def test_each_link_gets_its_own_record(server, tmp_path):
    table = TableClient(server, "pix").guessing()
    for who, link in table.links.items():
        (tmp_path / "record.jsonl").write_bytes(server.http.get(f"{link}/record").content)
        record, seat = read_record(tmp_path / "record.jsonl"), who if who in table.seats else None
        assert (record.seat, record.view) == (seat, table.stored().view(seat))


def test_a_refusal_comes_in_the_language_asked_for(server):
    table = TableClient(server, "labyrinth")
    action = {"type": "draw", "seat": 1}
    reply = table.post(1, "move?language=ko", id="a", action=action)
    assert reply.json()["message"] == table.stored().check(action).message_in("ko")
    assert refusal(table.post(1, "move?language=kr", id="a", action=action)) == (400, "unknown_word")


def test_playing_again_deals_one_new_game_and_gives_each_link_its_own_place_at_it(doomed):
    table = TableClient(doomed, "paper-safari", lobby={"language": "ko"}, tokens_to_win=1, turn_limit=1)
    assert refusal(table.post(0, "again")) == (409, "not_over")
    table.bot(1, QUICK)
    table.play(0, "flip", slot=0)
    until(lambda: table.view()["phase"] == "draw")
    table.play(0, "draw", source="deck")
    table.play(0, "discard")
    assert table.post("spectator", "again").json() == {"link": table.links["spectator"]}  # They only follow.
    with table.live("spectator") as socket:
        assert news(socket)["again"] is False
        first = table.post(0, "again").json()["link"]
        assert news(socket)["again"] is True
    doomed.restart()
    links = {who: table.post(who, "again").json()["link"] for who in table.links}
    assert links[0] == first
    assert len({*links.values(), *table.links.values()}) == 8
    sequel = TableClient.at(doomed, links | {"seats": [links[0], links[1]]})
    old, new = table.stored(), sequel.stored()
    assert (new.players, new.rules, new.is_over) == (old.players, old.rules, False)
    assert new.events[0].seed != old.events[0].seed
    assert [(sequel.state(who)["seat"], sequel.state(who)["owner"]) for who in links] == [
        (0, False),
        (1, False),
        (None, False),
        (None, True),
    ]
    assert sequel.state()["bots"] == [None, QUICK]
    assert doomed.http.get(f"{first}/about").json()["language"] == "ko"
    assert len(doomed.sql("SELECT * FROM lines WHERE number = 0")) == 2
